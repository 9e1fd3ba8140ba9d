"""Closing the gaps in an outline. A ball too large for them can roll around several rooms."""

import numpy as np
from scipy import ndimage
from skimage.segmentation import watershed

from pixeltools.arrays.grids import dilate
from pixeltools.arrays.pixels import Floats, Indices, Mask, Point
from pixeltools.arrays.tiles import BitMask, Tile, grown, in_tiles

_LONGEST_NOOK = 48  # pixels: how far a tile looks for the room that a nook opens on


def room_at(area: Mask, point: Point, gap: float) -> Mask:
    clearance = ndimage.distance_transform_edt(area)
    rooms, _ = ndimage.label(clearance > (gap + 1) / 2, np.ones((3, 3)))
    rooms = _with_nooks(rooms, area, clearance)
    x, y = point
    room: Mask = area & (rooms == rooms[y, x])
    return room


def room_in_tiles(area: BitMask, point: Point, gap: float) -> BitMask:
    """For a large picture. Only a long, narrow passage between two rooms may be divided elsewhere."""
    radius = int(gap / 2) + 3
    open_floor = BitMask(area.shape)

    def mark_floor(tile: Tile) -> None:
        inside = area[tile.padded]
        if inside.any():
            open_floor[tile.own] = _is_open(inside, gap)[tile.inner]

    in_tiles(mark_floor, area.shape, radius)
    if not open_floor.bits.any():
        return area
    start, reach = _floor_beside(area, open_floor, point, radius + _LONGEST_NOOK)
    own_floor = open_floor.part_at(*start, diagonal=True)
    room = BitMask(area.shape)

    def mark_room(tile: Tile) -> None:
        inside = area[tile.padded]
        others = open_floor[tile.padded] & ~own_floor[tile.padded]
        if others.any():
            rooms = own_floor[tile.padded] + np.int32(2) * others
            inside &= _with_nooks(rooms, inside, ndimage.distance_transform_edt(inside)) != 2
        room[tile.own] = inside[tile.inner]

    in_tiles(mark_room, area.shape, reach)
    return room.parts_touching(own_floor)


def _is_open(area: Mask, gap: float) -> Mask:
    """Where the ball fits."""
    return area if area.all() else ndimage.distance_transform_edt(area) > (gap + 1) / 2


def _with_nooks(rooms: Indices, area: Mask, clearance: Floats) -> Indices:
    """Each nook goes to the room that it opens on."""
    nooks = area & dilate(rooms == 0)
    return np.where(nooks, watershed(-clearance, rooms * nooks, mask=nooks), rooms)


def _floor_beside(area: BitMask, open_floor: BitMask, point: Point, reach: int) -> tuple[Point, int]:
    """A place in the point's room where the ball fits, and how far around the point it had to be sought."""
    x, y = point
    if open_floor.holds(x, y):
        return point, reach
    while True:
        rows, columns = window = grown(np.s_[y : y + 1, x : x + 1], reach, area.shape)
        inside, is_open = area[window], open_floor[window]
        rooms = ndimage.label(is_open, np.ones((3, 3)))[0]
        rooms = _with_nooks(rooms, inside, ndimage.distance_transform_edt(inside))
        if own := rooms[y - rows.start, x - columns.start]:
            down, across = divmod(int((is_open & (rooms == own)).argmax()), inside.shape[1])
            return (columns.start + across, rows.start + down), reach
        reach *= 2
