"""Cards in a grid on one texture."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pixeltools import PixeltoolsError
from pixeltools.arrays import Bytes
from procedural.cards.render_size import RenderSize

MAX_TEXTURE_SIDE = 4096


class TextureGrid(NamedTuple):
    columns: int
    rows: int
    cell: RenderSize
    padding: int

    def corner(self, slot: int) -> tuple[int, int]:
        row, column = divmod(slot, self.columns)
        x = self.padding + column * (self.cell.width + self.padding)
        y = self.padding + row * (self.cell.height + self.padding)
        return x, y

    def compose(self, cells: Iterable[tuple[int, Bytes]]) -> Bytes:
        """Paste (slot, RGBA pixels) pairs into one clear texture."""
        width = self.padding + self.columns * (self.cell.width + self.padding)
        height = self.padding + self.rows * (self.cell.height + self.padding)
        sheet = np.zeros((height, width, 4), np.uint8)
        for slot, pixels in cells:
            x, y = self.corner(slot)
            sheet[y : y + self.cell.height, x : x + self.cell.width] = pixels
        return sheet


def largest_grid(cell: RenderSize, padding: int, min_cells: int = 1) -> TextureGrid:
    """Return the grid with the most cells that fits a texture. It must have `min_cells` each way."""
    columns, rows = ((MAX_TEXTURE_SIDE - padding) // (side + padding) for side in cell[:2])
    if min(columns, rows) < min_cells:
        raise PixeltoolsError(
            f"{cell.width}×{cell.height} cards are too large for a {MAX_TEXTURE_SIDE} px sheet. Use a smaller width."
        )
    return TextureGrid(int(columns), int(rows), cell, padding)
