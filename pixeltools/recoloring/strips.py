"""A band of rows with enough margin around it to be worked on alone."""

from functools import lru_cache

import numpy as np

from ..arrays import Array, full_scale, has_alpha, to_depth
from .bitplane import WORD, Bitplanes

BORDER = 4  # Repeated pixels around the strip, so that looking at a neighbour needs no bounds check.


class Strip:
    """Pixels are addressed by one flat index into the bordered planes."""

    def __init__(self, pixels: Array, top: int, bottom: int, margin: int) -> None:
        self.first_row = max(top - margin, 0)
        part = pixels[self.first_row : bottom + margin]
        self.rows, self.columns = part.shape[:2]
        self.width = -(-(self.columns + 2 * BORDER) // WORD) * WORD
        self.own = slice(*((row - self.first_row + BORDER) * self.width for row in (top, bottom)))
        self.bits = Bitplanes(self.width)

        self.exact = self.bordered(part.transpose(2, 0, 1))
        """Every channel at the image's own depth."""
        self.planes = to_depth(self.exact[:3], np.uint8)
        self.visible = self.exact[3] > 0 if has_alpha(pixels) else None
        inside = np.zeros((self.rows + 2 * BORDER, self.width), bool)
        inside[BORDER:-BORDER, BORDER : BORDER + self.columns] = True
        self.changeable = self.bits.pack(
            inside.ravel() if self.visible is None else inside.ravel() & self.visible
        )

    def bordered(self, planes: Array) -> Array:
        """`(..., rows, columns)` values with the border added, flattened to `(..., pixels)`."""
        padded = np.empty((*planes.shape[:-2], self.rows + 2 * BORDER, self.width), planes.dtype)
        middle = padded[..., BORDER:-BORDER, :]
        end = BORDER + self.columns
        middle[..., BORDER:end] = planes
        middle[..., :BORDER] = middle[..., BORDER : BORDER + 1]
        middle[..., end:] = middle[..., end - 1 : end]
        padded[..., :BORDER, :] = middle[..., :1, :]
        padded[..., -BORDER:, :] = middle[..., -1:, :]
        return padded.reshape(*planes.shape[:-2], -1)

    def from_grid(self, grid: Array, step: int) -> Array:
        """A survey's cell values for each pixel, or the one value that holds for all."""
        if grid.size == 1:
            return grid.reshape(1)
        rows = np.arange(self.first_row - BORDER, self.first_row + self.rows + BORDER) // step
        first = max(rows[0], 0)
        columns = np.arange(-BORDER, self.width - BORDER) // step
        wide = grid[first : rows[-1] + 1].take(columns, axis=1, mode="clip")
        values: Array = wide.take(rows - first, axis=0, mode="clip").ravel()
        return values

    def colors(self, index: Array) -> Array:
        """`(3, N)` float32 from 0 to 255, at full precision."""
        colors: Array = self.exact[:3].take(index, axis=1).astype(np.float32)
        if self.exact.dtype != np.uint8:
            colors *= 255 / full_scale(self.exact.dtype)
        return colors

    def in_image(self, index: Array) -> Array:
        """Flat indices into the whole image."""
        row = index // self.width
        result: Array = (
            index - row * (self.width - self.columns) + ((self.first_row - BORDER) * self.columns - BORDER)
        )
        return result

    def offsets(self, steps: tuple[tuple[int, int], ...]) -> Array:
        """`(K, 1)` index offsets of `(x, y)` steps."""
        return _offsets(steps, self.width)


@lru_cache(maxsize=64)
def _offsets(steps: tuple[tuple[int, int], ...], width: int) -> Array:
    return np.array([[y * width + x] for x, y in steps])
