"""The matte of photographed objects: the proxy's coverage, carried to full size along the picture's own edges.

The unit of work is a block: the pixels between the centres of four cells. Blocks far from any chosen cell are
never looked at, and those deep inside need no arithmetic.
"""

import numpy as np

from pixeltools.arrays.grids import dilate, erode, upsample_cells
from pixeltools.arrays.pixels import Array, Bytes, Indices, Mask, Pixels, has_alpha

from .color_lines import ColorLines, EdgeSides, FitSettings, fit_color_lines
from .matte import EMPTY, Blends, Coverage, Matte, as_colors, concatenate, samples_at
from .proxy import Proxy

_CHUNK_PIXELS = 64_000


def photographed_matte(
    proxy: Proxy, coverage: Bytes, spared: Mask, follows_hue: bool, drawn: Matte | None = None
) -> "ColorLineMatte":
    """Make the matte of objects that were chosen by colour, whose edges are known to within a cell."""
    least = erode(coverage)
    most = np.maximum(dilate(coverage) >> spared, dilate(coverage, 2) // 2 * ~dilate(spared))
    sides, settings = EdgeSides(coverage == 255, coverage < 255), FitSettings(follows_hue=follows_hue)
    lines = fit_color_lines(proxy, sides, coverage / np.float32(255), edge_cells(least, most), settings)
    return ColorLineMatte(proxy.step, least, most, lines, drawn)


def edge_cells(least: Bytes, most: Bytes) -> Indices:
    """Return the flat indices of the cells that need a colour line."""
    return np.flatnonzero(dilate(most > 0) & dilate(least < 255))


class ColorLineMatte:
    """A matte from the `lines` of the `edge_cells`. `least` and `most` bound each cell's share, of 255.

    In a picture that also has drawn objects, their matte, `drawn`, goes first, and this one takes what it leaves.
    """

    def __init__(
        self, step: int, least: Bytes, most: Bytes, lines: ColorLines, drawn: Matte | None = None
    ) -> None:
        self._step, self._drawn = step, drawn

        # Block (i, j) has the cells (i - 1, j - 1) to (i, j) at its corners.
        self._solid = np.all(_corners(least == 255), axis=0)
        self._on_edge = np.any(_corners(most > 0), axis=0) & ~self._solid
        cells = edge_cells(least, most)
        slots = np.zeros(least.shape, np.int32)
        slots.ravel()[cells] = np.arange(len(cells))
        self._corner_slots = _corners(slots)
        bounds = [plane.take(cells) / np.float32(255) for plane in (least, most)]
        self._table = np.vstack([*lines[:3], *bounds, *lines[3:]], dtype=np.float32)

        self._in_block = np.arange(self._step) - (self._step + 1) // 2
        fraction = ((self._in_block + 0.5) / self._step + 0.5).astype(np.float32)
        along_a_side = np.stack([1 - fraction, fraction], axis=1)
        self._corner_weights = np.kron(along_a_side, along_a_side)
        """`(pixels of a block, corners)`, for bilinear interpolation."""

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        other = self._drawn.coverage(pixels, top, bottom) if self._drawn else EMPTY
        free = _free_pixels(other, pixels, top, bottom)
        width, start = pixels.shape[1], top * pixels.shape[1]
        # Both are counted from the first block's corner, which lies outside the picture.
        down, across = np.arange(top, bottom) - self._in_block[0], np.arange(width) - self._in_block[0]
        is_solid = upsample_cells(self._solid, self._step, down, across).ravel()
        if free is not None:
            is_solid &= free
        is_solid[other.solid - start] = True

        blends, first_row = [other.blends], down[0] // self._step
        blocks = np.argwhere(self._on_edge[first_row : down[-1] // self._step + 1]) + np.array([first_row, 0])
        count = max(1, _CHUNK_PIXELS // self._step**2)
        for first in range(0, len(blocks), count):
            rows, columns = blocks[first : first + count].T
            y = rows * self._step + self._in_block[:, None, None]
            x = columns * self._step + self._in_block[:, None]
            places = y * width + x  # (step, step, blocks)
            exists = ((y >= top) & (y < bottom)) & ((x >= 0) & (x < width))
            if free is not None:
                exists &= free.take(places - start, mode="clip")
            part = self._edge(pixels, rows, columns, places, exists)
            is_solid[part.solid - start] = True
            blends.append(part.blends)
        solid = np.flatnonzero(is_solid)
        solid += start
        return Coverage(solid, concatenate(blends))

    def _edge(
        self, pixels: Pixels, rows: Indices, columns: Indices, places: Indices, exists: Mask
    ) -> Coverage:
        colors = as_colors(samples_at(pixels, places))
        corners = [self._table.take(slots[rows, columns], axis=1) for slots in self._corner_slots]
        values = (self._corner_weights @ np.stack(corners, axis=1)).reshape(-1, *places.shape)
        slope, (offset, grain, least, most), foreground, background = np.split(values, [3, 7, 10])

        measured = (slope * colors).sum(axis=0) + offset
        share = np.minimum(np.maximum((measured - grain) / (1 - 2 * grain), least), most)
        # A trace of the foreground is enough to make the residual its spill, and not the background's texture.
        spill = np.minimum(12 * np.maximum(measured - grain / 2, least), 4 * most)
        is_solid = share >= 1
        mixed = np.flatnonzero(exists & ~is_solid & (spill > 0))
        share = share.take(mixed)
        colors, foreground, background = (
            planes.reshape(3, -1).take(mixed, axis=1) for planes in (colors, foreground, background)
        )
        residual = colors - background - share * (foreground - background)
        residual *= np.minimum(spill.take(mixed), 1)
        blends = Blends(places.take(mixed), share, foreground, background, residual)
        return Coverage(places[exists & is_solid], blends)


def _free_pixels(other: Coverage, pixels: Pixels, top: int, bottom: int) -> Mask | None:
    """Return the strip's visible pixels that the other matte leaves. None if that is all of them."""
    taken = np.concatenate([other.solid, other.blends.places]) - top * pixels.shape[1]
    if not len(taken) and not has_alpha(pixels):
        return None
    strip = pixels[top:bottom]
    free: Mask = strip[..., 3].ravel() > 0 if has_alpha(pixels) else np.ones(strip[..., 0].size, bool)
    free[taken] = False
    return free


def _corners(plane: Array) -> list[Array]:
    padded = np.pad(plane, 1, mode="edge")
    return [padded[:-1, :-1], padded[:-1, 1:], padded[1:, :-1], padded[1:, 1:]]
