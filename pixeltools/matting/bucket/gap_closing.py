"""Closing the gaps in an outline, by the trapped-ball method. A core is where a ball too large for them can roll."""

import numpy as np
from scipy import ndimage
from skimage.segmentation import watershed

from pixeltools.arrays.grids import dilate
from pixeltools.arrays.pixels import Floats, Indices, Mask, Point
from pixeltools.arrays.tiles import BitMask, Tile, expand_window, in_tiles

_MAX_PASSAGE = 48  # pixels: how far a tile looks for the core that a narrow passage opens on


def close_gaps(area: Mask, point: Point, gap: float) -> Mask:
    """Return the part of `area` that `point` reaches without passing a gap up to `gap` pixels wide."""
    clearance = ndimage.distance_transform_edt(area)
    labels, _ = ndimage.label(clearance > (gap + 1) / 2, np.ones((3, 3)))
    labels = _grow_cores(labels, area, clearance)
    x, y = point
    kept: Mask = area & (labels == labels[y, x])
    return kept


def close_gaps_in_tiles(area: BitMask, point: Point, gap: float) -> BitMask:
    """Do as `close_gaps`, for a large picture. Only a long, narrow passage may be divided at another place."""
    radius = int(gap / 2) + 3
    cores = BitMask(area.shape)

    def mark_cores(tile: Tile) -> None:
        inside = area[tile.padded]
        if inside.any():
            cores[tile.own] = _ball_fits(inside, gap)[tile.inner]

    in_tiles(mark_cores, area.shape, radius)
    if not cores.bits.any():
        return area
    start, reach = _find_core_point(area, cores, point, radius + _MAX_PASSAGE)
    own_core = cores.part_at(*start, diagonal=True)
    kept = BitMask(area.shape)

    def mark_kept(tile: Tile) -> None:
        inside = area[tile.padded]
        others = cores[tile.padded] & ~own_core[tile.padded]
        if others.any():
            labels = own_core[tile.padded] + np.int32(2) * others
            inside &= _grow_cores(labels, inside, ndimage.distance_transform_edt(inside)) != 2
        kept[tile.own] = inside[tile.inner]

    in_tiles(mark_kept, area.shape, reach)
    return kept.parts_touching(own_core)


def _ball_fits(area: Mask, gap: float) -> Mask:
    """Find where the ball's centre can be."""
    return area if area.all() else ndimage.distance_transform_edt(area) > (gap + 1) / 2


def _grow_cores(labels: Indices, area: Mask, clearance: Floats) -> Indices:
    """Give each pixel where the ball does not fit the label of the core that it opens on."""
    narrows = area & dilate(labels == 0)
    return np.where(narrows, watershed(-clearance, labels * narrows, mask=narrows), labels)


def _find_core_point(area: BitMask, cores: BitMask, point: Point, reach: int) -> tuple[Point, int]:
    """Find a pixel of the core that `point` belongs to, and how far around the point it had to be sought."""
    x, y = point
    if cores.contains(x, y):
        return point, reach
    while True:
        rows, columns = window = expand_window(np.s_[y : y + 1, x : x + 1], reach, area.shape)
        inside, is_core = area[window], cores[window]
        labels = ndimage.label(is_core, np.ones((3, 3)))[0]
        labels = _grow_cores(labels, inside, ndimage.distance_transform_edt(inside))
        if own := labels[y - rows.start, x - columns.start]:
            down, across = divmod(int((is_core & (labels == own)).argmax()), inside.shape[1])
            return (columns.start + across, rows.start + down), reach
        reach *= 2
