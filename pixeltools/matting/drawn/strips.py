"""Parts of a picture, with enough margin around them to be worked on alone."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import upsample_cells
from pixeltools.arrays.pixels import Array, Floats, Indices, Pixels, has_alpha, to_depth
from pixeltools.matting.matte import as_colors

from .bitplane import WORD, Bitplanes

BORDER = 4  # Repeated pixels around the strip, so that looking at a neighbour needs no bounds check.


class Band(NamedTuple):
    """Some columns of some rows. Both may run past the picture's edge."""

    top: int
    columns: Indices


class StripLayout(NamedTuple):
    bands: list[Band]
    height: int
    own_rows: range
    """Of each band, counted from its top. The others are margin."""

    @property
    def area(self) -> int:
        return self.height * sum(len(band.columns) for band in self.bands)


class PaddedStrip:
    """Bands laid side by side. Pixels are addressed by one flat index into the bordered planes."""

    def __init__(self, pixels: Pixels, layout: StripLayout) -> None:
        height, self._image_width = pixels.shape[:2]
        self._layout = layout
        columns = np.concatenate([band.columns for band in layout.bands])
        tops = np.concatenate([np.full(len(band.columns), band.top) for band in layout.bands])
        self.width = -(-(len(columns) + 2 * BORDER) // WORD) * WORD
        self._starts = (tops * self._image_width + columns).take(np.arange(self.width) - BORDER, mode="clip")
        own = layout.own_rows
        self.own = slice((own.start + BORDER) * self.width, (own.stop + BORDER) * self.width)
        self.bits = Bitplanes(self.width)

        parts = [_crop_band(pixels, band, layout.height).transpose(2, 0, 1) for band in layout.bands]
        self._exact = self._pad(parts)
        self.planes = to_depth(self._exact[:3], np.uint8)
        inside = np.zeros((layout.height + 2 * BORDER, self.width), bool)
        left = BORDER
        for top, own_columns in layout.bands:
            rows = slice(BORDER + max(-top, 0), BORDER + min(height - top, layout.height))
            exists = (own_columns >= 0) & (own_columns < pixels.shape[1])
            inside[rows, left : left + len(own_columns)] = exists
            left += len(own_columns)
        visible = inside.ravel() & (self._exact[3] > 0) if has_alpha(pixels) else inside.ravel()
        self.changeable = self.bits.pack(visible)

    def _pad(self, parts: list[Array]) -> Array:
        """Join `(channels, rows, columns)` parts and add the border, as `(channels, pixels)`."""
        channels, rows, _ = parts[0].shape
        padded = np.empty((channels, rows + 2 * BORDER, self.width), parts[0].dtype)
        middle, end = padded[:, BORDER:-BORDER], BORDER
        for part in parts:
            middle[..., end : end + part.shape[2]] = part
            end += part.shape[2]
        middle[..., :BORDER] = middle[..., BORDER : BORDER + 1]
        middle[..., end:] = middle[..., end - 1 : end]
        padded[:, :BORDER] = middle[:, :1]
        padded[:, -BORDER:] = middle[:, -1:]
        return padded.reshape(channels, -1)

    def from_grid(self, grid: Array, step: int) -> Array:
        """Return the proxy's cell values for each pixel."""
        rows = np.arange(self._layout.height)
        parts = [upsample_cells(grid, step, top + rows, columns)[None] for top, columns in self._layout.bands]
        return self._pad(parts).ravel()

    def colors(self, index: Indices) -> Floats:
        return as_colors(self._exact[:3].take(index, axis=1))

    def in_image(self, index: Indices) -> Indices:
        """Convert the strip's flat indices to the whole image's."""
        row = index // self.width
        result: Indices = self._starts.take(index - row * self.width) + (row - BORDER) * self._image_width
        return result

    def offsets(self, steps: tuple[tuple[int, int], ...]) -> Indices:
        """Convert `(x, y)` steps to `(K, 1)` offsets of the flat index."""
        return np.array([[y * self.width + x] for x, y in steps])


def _crop_band(pixels: Pixels, band: Band, height: int) -> Pixels:
    part = pixels[max(band.top, 0) : band.top + height]
    if not np.array_equal(band.columns, np.arange(pixels.shape[1])):
        part = part.take(band.columns, axis=1, mode="clip")
    if len(part) < height:
        part = part.take(np.arange(height) + min(band.top, 0), axis=0, mode="clip")
    return part
