"""Where an ink occurs at full size, however small the speck. The proxy's averages hide fine print and hairlines."""

from collections.abc import Callable

import numpy as np

from pixeltools.arrays.pixels import Bytes, Indices, Mask, Pixels, to_depth
from pixeltools.arrays.tiles import SMALL_STRIP_PIXELS, STRIP_PIXELS, strips
from pixeltools.color.inks import LIMIT_DISTANCE, Ink
from pixeltools.runtime.parallel import in_threads

_LATTICE = 5
_DROPPED_BITS = 3
_LEVELS = 256 >> _DROPPED_BITS


def find_cells_above(pixels: Pixels, ink: Ink, floor: Bytes, step: int, threads: int | None) -> Mask:
    """Find the cells of the proxy in which a clear pixel holds more ink than the cell's floor."""
    width = pixels.shape[1]

    def of_strip(planes: Bytes, cell_rows: slice) -> Bytes:
        floors = floor[cell_rows].repeat(step, axis=1)[:, :width].repeat(step, axis=0)
        amounts = ink.clear_amounts(planes, floors.ravel()[: planes.shape[1]]).reshape(-1, width)
        return _largest_of_rows(_largest_of_rows(amounts, step).T.copy(), step).T

    return np.concatenate(_map_strips(pixels, of_strip, step, threads)) > floor


def sample_cells_above(pixels: Pixels, ink: Ink, floor: Bytes, step: int, threads: int | None) -> Mask:
    """Do as `find_cells_above` on every fifth pixel, for a large photo, whose lens leaves nothing smaller.

    The samples lie a knight's move apart, so that they cross every row, column and diagonal.
    """
    found = np.zeros(floor.shape, bool)
    cell_rows, cell_columns = (np.arange(length) // step for length in pixels.shape[:2])

    def search(top: int) -> None:
        down, across = slice(top, None, _LATTICE), slice(2 * top % _LATTICE, None, _LATTICE)
        samples, rows, columns = pixels[down, across, :3], cell_rows[down], cell_columns[across]
        for strip, _ in strips(samples.shape, SMALL_STRIP_PIXELS) if samples.size else ():
            planes = to_depth(np.ascontiguousarray(samples[strip].transpose(2, 0, 1)), np.uint8)
            floors = floor[rows[strip]].take(columns, axis=1).ravel()
            hits = np.flatnonzero(ink.clear_amounts(planes.reshape(3, -1), floors) > floors)
            found[rows[strip][hits // len(columns)], columns[hits % len(columns)]] = True

    list(in_threads(search, range(_LATTICE), threads))
    return found


def measure_peak_amounts(pixels: Pixels, inks: list[Ink], step: int, threads: int | None) -> Bytes:
    """Find the most of each ink in one clear pixel of each cell. A pixel counts for the nearest ink that takes it."""
    width = pixels.shape[1]
    columns = -(-width // step)
    owners = _nearest_ink_table(inks)

    def of_strip(planes: Bytes, _: slice) -> Bytes:
        height = planes.shape[1] // width
        red, green, blue = (planes >> _DROPPED_BITS).astype(np.int32)
        owner = owners.take((red * _LEVELS + green) * _LEVELS + blue)
        order = np.argsort(owner, kind="stable")
        ends = np.cumsum(np.bincount(owner, minlength=len(inks)))
        cells = ((np.arange(height) // step * columns)[:, None] + np.arange(width) // step).ravel()
        peaks = np.zeros((len(inks), -(-height // step) * columns), np.uint8)
        for ink, own, plane in zip(inks, np.split(order, ends[:-1]), peaks, strict=True):
            if len(own):
                np.maximum.at(plane, cells.take(own), ink.clear_amounts(planes.take(own, axis=1)))
        return peaks.reshape(len(inks), -1, columns)

    return np.concatenate(_map_strips(pixels, of_strip, step, threads), axis=1)


def _largest_of_rows(plane: Bytes, step: int) -> Bytes:
    """Return the maximum of each `step` rows, of which the last may be fewer. `reduceat` takes five times as long."""
    whole = len(plane) // step * step
    groups = [plane[:whole].reshape(-1, step, plane.shape[1]).max(axis=1)]
    if whole < len(plane):
        groups.append(plane[whole:].max(axis=0, keepdims=True))
    return np.concatenate(groups)


def _nearest_ink_table(inks: list[Ink]) -> Indices:
    """Number the nearest ink for each colour of a coarse cube, if possible among those that hold it."""
    cube = (np.indices((_LEVELS,) * 3).reshape(3, -1) << _DROPPED_BITS) + (1 << _DROPPED_BITS) // 2
    colors, exact = cube.astype(np.uint8), cube.astype(np.float32)
    owners, least = np.zeros(cube.shape[1], np.uint16), np.full(cube.shape[1], np.inf, np.float32)
    for number, ink in enumerate(inks):
        cost = np.square(exact - np.array(ink.color, np.float32)[:, None]).sum(axis=0)
        cost[ink.read(colors).distance >= LIMIT_DISTANCE] += 3 * 255**2
        owners[cost < least] = number
        np.minimum(least, cost, out=least)
    return owners


def _map_strips(
    pixels: Pixels, work: Callable[[Bytes, slice], Bytes], step: int, threads: int | None
) -> list[Bytes]:
    """Call `work` with `(3, N)` planes of whole rows of cells, and which rows of cells those are."""
    rows = step * max(1, STRIP_PIXELS // (step * pixels.shape[1]))

    def of_strip(top: int) -> Bytes:
        planes = np.ascontiguousarray(pixels[top : top + rows, :, :3].transpose(2, 0, 1))
        return work(to_depth(planes, np.uint8).reshape(3, -1), slice(top // step, (top + rows) // step))

    return list(in_threads(of_strip, range(0, len(pixels), rows), threads))
