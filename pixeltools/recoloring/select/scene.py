"""One picture together with what is asked of it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pixeltools.arrays.grids import label_components
from pixeltools.arrays.pixels import Bytes, Mask, Pixels, checked_point
from pixeltools.color.inks import Ink
from pixeltools.matting.proxy import Cell, Proxy, make_proxy
from pixeltools.recoloring.options.recipe import Box, Recipe

from .peaks import find_cells_above, measure_peak_amounts, sample_cells_above
from .scope import checked_box

_FEW_INKS = 8
_LARGE_STEP = 6  # pixels across a cell, from about 4 megapixels
_MOST_FLAT = 0.1  # share of a photo's cells. With more, it may hold drawn dots.


@dataclass(frozen=True)
class Scene:
    recipe: Recipe
    pixels: Pixels
    proxy: Proxy
    allowed: Mask
    """The visible cells that may change."""
    threads: int | None = None

    _peaks: dict[Ink, Bytes] = field(default_factory=dict, repr=False)

    def cells_above(self, ink: Ink, floor: Bytes) -> Mask:
        """Find the cells in which a clear pixel holds more ink than the floor."""
        if ink in self._peaks:
            return self._peaks[ink] > floor
        is_large_photo = self.proxy.step >= _LARGE_STEP and self.proxy.flat.mean() < _MOST_FLAT
        search = sample_cells_above if is_large_photo else find_cells_above
        return search(self.pixels, ink, floor, self.proxy.step, self.threads)

    def find_peaks(self, inks: list[Ink]) -> None:
        """Prepare `cells_above` for many inks in one pass. A few are quicker one by one, when they are asked for."""
        if len(inks) > _FEW_INKS:
            planes = measure_peak_amounts(self.pixels, inks, self.proxy.step, self.threads)
            self._peaks.update(zip(inks, planes, strict=True))

    def cell(self, point: Sequence[float]) -> Cell:
        x, y = checked_point(point, self.pixels)
        return y // self.proxy.step, x // self.proxy.step

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.pixels.data)

    def cell_box(self, box: Box) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom of the cells that a box touches."""
        (rows, columns), step = checked_box(box, self.pixels), self.proxy.step
        return columns.start // step, rows.start // step, -(-columns.stop // step), -(-rows.stop // step)

    def parts_under(self, cells: Mask, points: Sequence[Sequence[float]]) -> Mask:
        """Find the connected parts of `cells` that hold one of the points."""
        parts = label_components(cells, diagonal=True)
        return cells & np.isin(parts, [parts[self.cell(point)] for point in points])

    def without(self, cells: Mask) -> "Scene":
        return replace(self, allowed=self.allowed & ~cells)


def make_scene(
    recipe: Recipe, pixels: Pixels, allowed: Bytes | None = None, threads: int | None = None
) -> Scene:
    """Make the scene and its proxy. `allowed` holds the weights of the mask and the box, at full size."""
    proxy = make_proxy(pixels)
    if allowed is None:
        return Scene(recipe, pixels, proxy, proxy.visible, threads)
    weights = proxy.sample(allowed)
    if not weights.any():  # The area is thinner than a cell.
        for axis, length in enumerate(allowed.shape):
            allowed = np.maximum.reduceat(allowed, np.arange(0, length, proxy.step), axis)
        weights = allowed
    return Scene(recipe, pixels, proxy, proxy.visible & (weights > weights.max() // 2), threads)
