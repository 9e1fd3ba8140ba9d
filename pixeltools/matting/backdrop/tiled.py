"""The cut-out of a large picture, tile by tile. What would show as a seam is decided for the whole picture."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pixeltools.arrays.grids import dilate, erode
from pixeltools.arrays.pixels import Indices, Mask, Pixels
from pixeltools.arrays.tiles import BitMask, Result, Tile, Window, in_tiles, strips

from . import fringe
from .distances import (
    RINGING_REACH,
    DistanceMap,
    beside_edges,
    evenly_spaced,
    floors_by_height,
    measure_distances,
)
from .unmixing import CutOut, has_own_colors, spill_free_slopes, unmix_fringe
from .walks import join_places

_MARGIN = fringe.WIDEST_EDGE + 32  # pixels


def cut_out_in_tiles(pixels: Pixels, area: BitMask, use: Callable[[Tile, CutOut], Result]) -> list[Result]:
    """Call `use` on each tile that has a fringe, with the padded tile's cut-out, and return the results."""
    distance_maps = _TiledDistances(pixels, area)
    shadows = _find_shadows(distance_maps, area)

    def has_fringe(tile: Tile) -> bool:
        inside = area[tile.padded]
        if inside.all() and distance_maps.is_bare(tile.padded):
            return False
        return bool(inside.any() or shadows[tile.padded].any())

    def spill_free(tile: Tile) -> Mask:
        if not has_fringe(tile):
            return np.zeros(0, bool)
        distances = distance_maps[tile.padded]
        slopes, lacks_spill = spill_free_slopes(distances, area[tile.padded], shadows[tile.padded])
        is_own = np.zeros(distances.values.shape, bool)
        is_own[tile.inner] = True
        return lacks_spill[is_own.take(slopes)]

    is_keyed = fringe.is_chroma_key(distance_maps.whole)
    has_spill = is_keyed and has_own_colors(np.concatenate(in_tiles(spill_free, area.shape, _MARGIN)))

    def cut(tile: Tile) -> list[Result]:
        if not has_fringe(tile):
            return []
        window = tile.padded
        return [use(tile, unmix_fringe(distance_maps[window], area[window], shadows[window], has_spill))]

    return [result for results in in_tiles(cut, area.shape, _MARGIN) for result in results]


class _TiledDistances:
    """A large picture's `DistanceMap`, made for one window at a time. Only the distances are stored whole."""

    def __init__(self, pixels: Pixels, area: BitMask) -> None:
        self.whole = measure_distances(pixels, _sample_places(area))
        distance = self.whole.values
        near_edges, outside = BitMask(area.shape), BitMask(area.shape)

        def mark(tile: Tile) -> None:
            inside = area[tile.padded]
            outside[tile.own] = ~inside[tile.inner]
            if inside.any():
                heights = dilate(distance[tile.padded], RINGING_REACH)
                near_edges[tile.own] = beside_edges(erode(inside, 2), heights)[tile.inner]

        in_tiles(mark, area.shape, RINGING_REACH)
        places = _sample_places(near_edges)
        heights = self._heights(places)
        self._floors = floors_by_height(self.whole, places, heights, lambda: _sample_places(outside))
        self._is_noisy = self.whole.is_noisy if self._floors is None else bool(self._floors[distance.max()])

    def _heights(self, places: Indices) -> Indices:
        """Return the height of the highest edge whose ringing reaches each place."""
        distance = self.whole.values
        around = np.arange(-RINGING_REACH, RINGING_REACH + 1)[:, None]
        rows, columns = np.divmod(places, distance.shape[1])
        rows = (rows + around).clip(0, distance.shape[0] - 1)
        columns = (columns + around).clip(0, distance.shape[1] - 1)
        heights: Indices = np.max([distance[row, columns].max(axis=0) for row in rows], axis=0)
        return heights

    def is_bare(self, window: Window) -> bool:
        return bool(self.whole.values[window].max() <= self.whole.grain)

    def __getitem__(self, window: Window) -> DistanceMap:
        whole = self.whole
        distance = np.ascontiguousarray(whole.values[window])
        if self._floors is None:
            floor = np.full_like(distance, round(whole.grain))
        else:
            floor = self._floors[dilate(distance, RINGING_REACH)]
        pixels, backdrop = np.ascontiguousarray(whole.pixels[window]), replace(whole.backdrop, window=window)
        return DistanceMap(pixels, backdrop, distance, whole.grain, floor, self._is_noisy)


def _sample_places(mask: BitMask) -> Indices:
    """Choose evenly spaced true places of a mask, without unpacking it whole."""
    windows = strips(mask.shape)
    before = np.cumsum([0, *(np.count_nonzero(mask[strip]) for strip in windows)])
    ranks = evenly_spaced(before[-1])
    shares = np.split(ranks, ranks.searchsorted(before[1:-1]))
    places = []
    for strip, own, first in zip(windows, shares, before[:-1], strict=True):
        places.append(np.flatnonzero(mask[strip])[own - first] + strip[0].start * mask.shape[1])
    return join_places(places)


def _find_shadows(distance_maps: _TiledDistances, area: BitMask) -> BitMask:
    """Do as `fringe.find_shadows`, in tiles. A shadow may reach across any number of them."""

    def parts(find: Callable[[Window], tuple[Mask, ...]], count: int, margin: int) -> BitMask:
        """Keep the parts of `find`'s first mask that touch all its others. It gives `count` masks, or none."""
        masks = [BitMask(area.shape) for _ in range(count)]

        def mark(tile: Tile) -> None:
            for mask, found in zip(masks, find(tile.padded), strict=False):
                mask[tile.own] = found[tile.inner]

        in_tiles(mark, area.shape, margin)
        return masks[0].parts_touching(*masks[1:])

    def translucent(window: Window) -> tuple[Mask, ...]:
        return fringe.translucent_and_seeds(distance_maps[window], area[window])

    def faint(window: Window) -> tuple[Mask, ...]:
        if distance_maps.is_bare(window):
            return ()
        return fringe.shade_and_seeds(distance_maps[window], area[window])

    def widened(window: Window) -> tuple[Mask, ...]:
        some = shade[window]
        return fringe.grow_shade(distance_maps[window], area[window], some) if some.any() else ()

    stride = distance_maps.whole.stride
    if distance_maps.whole.backdrop.is_clear:
        return parts(translucent, 2, RINGING_REACH + 2)
    if not fringe.can_show_shadows(distance_maps.whole):
        return BitMask(area.shape)
    shade = parts(faint, 3, 4 * stride + 2 * RINGING_REACH)
    return parts(widened, 2, 8 * stride + 3 * RINGING_REACH)
