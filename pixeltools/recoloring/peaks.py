"""Where an ink occurs at full size, however small the speck. The proxy's averages hide fine print and hairlines."""

from collections.abc import Callable

import numpy as np

from ..arrays import Bytes, Indices, Pixels, to_depth
from ..parallel import in_threads
from .inks import LIMIT, Ink

_STRIP_PIXELS = 500_000
_DROPPED_BITS = 3
_LEVELS = 256 >> _DROPPED_BITS


def peak_amounts(pixels: Pixels, ink: Ink, step: int, threads: int | None) -> Bytes:
    """For each cell of the proxy, the most ink that one of its clear pixels holds."""
    width = pixels.shape[1]

    def of_strip(planes: Bytes) -> Bytes:
        amounts = ink.clear_amounts(planes).reshape(-1, width)
        lines = [amounts[start : start + step].max(axis=0) for start in range(0, len(amounts), step)]
        peaks: Bytes = np.maximum.reduceat(lines, np.arange(0, width, step), axis=1)
        return peaks

    return np.concatenate(_over_strips(pixels, of_strip, step, threads))


def peak_amounts_of_many(pixels: Pixels, inks: list[Ink], step: int, threads: int | None) -> Bytes:
    """A plane for each ink, in one pass. A pixel counts only for the nearest ink that would take it."""
    width = pixels.shape[1]
    columns = -(-width // step)
    owners = _owners(inks)

    def of_strip(planes: Bytes) -> Bytes:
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

    return np.concatenate(_over_strips(pixels, of_strip, step, threads), axis=1)


def _owners(inks: list[Ink]) -> Indices:
    """For each colour of a coarse cube, the number of the nearest ink, if possible among those that hold it."""
    cube = (np.indices((_LEVELS,) * 3).reshape(3, -1) << _DROPPED_BITS) + (1 << _DROPPED_BITS) // 2
    colors, exact = cube.astype(np.uint8), cube.astype(np.float32)
    owners, least = np.zeros(cube.shape[1], np.uint16), np.full(cube.shape[1], np.inf, np.float32)
    for number, ink in enumerate(inks):
        cost = np.square(exact - np.array(ink.color, np.float32)[:, None]).sum(axis=0)
        cost[ink.read(colors).distance >= LIMIT] += 3 * 255**2
        owners[cost < least] = number
        np.minimum(least, cost, out=least)
    return owners


def _over_strips(
    pixels: Pixels, work: Callable[[Bytes], Bytes], step: int, threads: int | None
) -> list[Bytes]:
    """`work` gets `(3, N)` planes of whole rows of cells."""
    rows = step * max(1, _STRIP_PIXELS // (step * pixels.shape[1]))

    def of_strip(top: int) -> Bytes:
        planes = np.ascontiguousarray(pixels[top : top + rows, :, :3].transpose(2, 0, 1))
        return work(to_depth(planes, np.uint8).reshape(3, -1))

    return list(in_threads(of_strip, range(0, len(pixels), rows), threads))
