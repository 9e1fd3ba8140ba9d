"""A band of rows with enough margin around it to be worked on alone."""

from functools import lru_cache

import numpy as np

from ...arrays import Array, Floats, Indices, has_alpha, to_depth
from .bitplane import WORD, Bitplanes
from .blends import as_colors

BORDER = 4  # Repeated pixels around the strip, so that looking at a neighbour needs no bounds check.


class Strip:
    """Some columns of some rows, side by side. Pixels are addressed by one flat index into the bordered planes."""

    def __init__(self, pixels: Array, rows: range, own_rows: range, columns: Indices) -> None:
        """`own_rows` are the `rows` without their margin."""
        self._rows, self._image_width = rows, pixels.shape[1]
        self.width = -(-(len(columns) + 2 * BORDER) // WORD) * WORD
        self._columns = columns.take(np.arange(self.width) - BORDER, mode="clip")
        self.own = slice(
            *((row - rows.start + BORDER) * self.width for row in (own_rows.start, own_rows.stop))
        )
        self.bits = Bitplanes(self.width)

        part = pixels[rows.start : rows.stop]
        part = part if len(columns) == pixels.shape[1] else part.take(columns, axis=1)
        self._exact = self._bordered(part.transpose(2, 0, 1))
        self.planes = to_depth(self._exact[:3], np.uint8)
        inside = np.zeros((len(rows) + 2 * BORDER, self.width), bool)
        inside[BORDER:-BORDER, BORDER : BORDER + len(columns)] = True
        self.changeable = self.bits.pack(
            inside.ravel() & (self._exact[3] > 0) if has_alpha(pixels) else inside.ravel()
        )

    def _bordered(self, planes: Array) -> Array:
        """`(channels, rows, columns)` values with the border added, as `(channels, pixels)`."""
        channels, rows, columns = planes.shape
        padded = np.empty((channels, rows + 2 * BORDER, self.width), planes.dtype)
        middle, end = padded[:, BORDER:-BORDER], BORDER + columns
        middle[..., BORDER:end] = planes
        middle[..., :BORDER] = middle[..., BORDER : BORDER + 1]
        middle[..., end:] = middle[..., end - 1 : end]
        padded[:, :BORDER] = middle[:, :1]
        padded[:, -BORDER:] = middle[:, -1:]
        return padded.reshape(channels, -1)

    def from_grid(self, grid: Array, step: int) -> Array:
        """The proxy's cell values for each pixel."""
        rows = np.arange(self._rows.start - BORDER, self._rows.stop + BORDER)
        return at_pixels(grid, step, rows, self._columns).ravel()

    def colors(self, index: Indices) -> Floats:
        return as_colors(self._exact[:3].take(index, axis=1))

    def in_image(self, index: Indices) -> Indices:
        """Flat indices into the whole image."""
        row = index // self.width
        column = self._columns.take(index - row * self.width)
        result: Indices = (row + (self._rows.start - BORDER)) * self._image_width + column
        return result

    def offsets(self, steps: tuple[tuple[int, int], ...]) -> Indices:
        """`(K, 1)` index offsets of `(x, y)` steps."""
        return _offsets(steps, self.width)


def at_pixels(grid: Array, step: int, rows: Indices, columns: Indices) -> Array:
    """`(rows, columns)`: the value of each pixel's cell."""
    cell_rows = rows // step
    first = max(cell_rows[0], 0)
    wide = grid[first : cell_rows[-1] + 1].take(columns // step, axis=1)
    values: Array = wide.take(cell_rows - first, axis=0, mode="clip")
    return values


@lru_cache(maxsize=64)
def _offsets(steps: tuple[tuple[int, int], ...], width: int) -> Indices:
    return np.array([[y * width + x] for x, y in steps])
