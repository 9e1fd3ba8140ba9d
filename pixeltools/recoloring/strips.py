"""A band of rows with enough margin around it to be worked on alone."""

import numpy as np

from ..arrays import Array, full_scale, has_alpha, to_depth
from .bitplane import Bitplanes

BORDER = 4  # Repeated pixels around the strip, so that looking at a neighbour needs no bounds check.


class Strip:
    """Pixels are addressed by one flat index into the bordered planes."""

    def __init__(self, pixels: Array, top: int, bottom: int, margin: int) -> None:
        self.first_row = max(top - margin, 0)
        part = pixels[self.first_row : bottom + margin]
        self.rows, self.columns = part.shape[:2]
        self.width = self.columns + 2 * BORDER
        self.own = slice(*((row - self.first_row + BORDER) * self.width for row in (top, bottom)))
        self.bits = Bitplanes(self.rows + 2 * BORDER, self.width)

        self.exact = self.bordered(part.transpose(2, 0, 1))
        """Every channel at the image's own depth."""
        self.planes = to_depth(self.exact[:3], np.uint8)
        self.visible = self.exact[3] > 0 if has_alpha(pixels) else None
        inside = np.zeros((self.rows + 2 * BORDER, self.width), bool)
        inside[BORDER:-BORDER, BORDER:-BORDER] = True
        self.changeable = self.bits.pack(
            inside.ravel() if self.visible is None else inside.ravel() & self.visible
        )

    def bordered(self, planes: Array) -> Array:
        """`(..., rows, columns)` values with the border added, flattened to `(..., pixels)`."""
        padded = np.empty((*planes.shape[:-2], self.rows + 2 * BORDER, self.width), planes.dtype)
        middle = padded[..., BORDER:-BORDER, :]
        middle[..., BORDER:-BORDER] = planes
        middle[..., :BORDER] = middle[..., BORDER : BORDER + 1]
        middle[..., -BORDER:] = middle[..., -BORDER - 1 : -BORDER]
        padded[..., :BORDER, :] = middle[..., :1, :]
        padded[..., -BORDER:, :] = middle[..., -1:, :]
        return padded.reshape(*planes.shape[:-2], -1)

    def from_grid(self, grid: Array, step: int) -> Array:
        """A survey's cell values for each pixel."""
        rows = np.arange(-BORDER, self.rows + BORDER).clip(0, self.rows - 1) + self.first_row
        columns = np.arange(-BORDER, self.columns + BORDER).clip(0, self.columns - 1)
        first, last = rows[0] // step, rows[-1] // step
        wide: Array = grid[first : last + 1].take(columns // step, axis=1)
        return wide.take(rows // step - first, axis=0).ravel()

    def colors(self, index: Array) -> Array:
        """`(3, N)` float32 from 0 to 255, at full precision."""
        colors: Array = self.exact[:3].take(index, axis=1).astype(np.float32)
        if self.exact.dtype != np.uint8:
            colors *= 255 / full_scale(self.exact.dtype)
        return colors

    def in_image(self, index: Array) -> Array:
        """Flat indices into the whole image."""
        row = index // self.width
        result: Array = index - row * (2 * BORDER) + ((self.first_row - BORDER) * self.columns - BORDER)
        return result

    def offsets(self, steps: list[tuple[int, int]]) -> Array:
        """`(K, 1)` index offsets of `(x, y)` steps."""
        return np.array([[y * self.width + x] for x, y in steps])
