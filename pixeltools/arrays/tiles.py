"""Working on a large picture piece by piece, with masks that take one bit a pixel."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from pixeltools.runtime.parallel import cores, in_threads

from .grids import label_graph
from .pixels import Indices, Mask

Result = TypeVar("Result")
Window = tuple[slice, slice]
"""Rows and columns, each with its start and its stop."""

TILE_SIDE = 1024  # pixels: whole bytes of a `BitMask`, so that threads never write to the same one
STRIP_PIXELS = 2**19
SMALL_STRIP_PIXELS = 2**17  # for work with many temporary planes, which then stay in the cache
_MAX_TILES_AT_ONCE = 2  # Each takes tens of megabytes.


class Tile(NamedTuple):
    own: Window
    padded: Window
    """`own`, with the margin that is read around it."""

    @property
    def inner(self) -> Window:
        """Where `own` lies within `padded`."""
        rows, columns = self.padded
        return shift_window(self.own, -rows.start, -columns.start)


def shift_window(window: Window, down: int, across: int) -> Window:
    rows, columns = window
    return np.s_[rows.start + down : rows.stop + down, columns.start + across : columns.stop + across]


def expand_window(window: Window, margin: int, shape: tuple[int, ...]) -> Window:
    """Add a margin on all sides, as far as the picture goes."""
    rows, columns = (
        slice(max(span.start - margin, 0), min(span.stop + margin, length))
        for span, length in zip(window, shape[:2], strict=True)
    )
    return rows, columns


def strips(shape: tuple[int, ...], pixels: int = STRIP_PIXELS) -> list[Window]:
    """Split a picture into full-width windows of about `pixels` each, from the top."""
    height, width = shape[:2]
    rows = max(1, pixels // width)
    return [np.s_[top : min(top + rows, height), 0:width] for top in range(0, height, rows)]


def in_tiles(work: Callable[[Tile], Result], shape: tuple[int, ...], margin: int) -> list[Result]:
    """Call `work` on each tile of a picture, in threads. Return the results in reading order."""
    height, width = shape[:2]
    squares = [
        np.s_[top : min(top + TILE_SIDE, height), left : min(left + TILE_SIDE, width)]
        for top in range(0, height, TILE_SIDE)
        for left in range(0, width, TILE_SIDE)
    ]
    tiles = [Tile(square, expand_window(square, margin, shape)) for square in squares]
    return list(in_threads(work, tiles, min(cores(), _MAX_TILES_AT_ONCE)))


def _bytes_for(bits: int) -> int:
    return (bits + 7) // 8


class BitMask:
    """A mask of one bit a pixel, which is read and written in windows. It starts out false."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        height, width = self.shape = shape[:2]
        self.bits = np.zeros((height, _bytes_for(width)), np.uint8)

    @classmethod
    def of(cls, mask: Mask) -> "BitMask":
        packed = cls(mask.shape)
        packed[packed.whole] = mask
        return packed

    @property
    def whole(self) -> Window:
        return np.s_[0 : self.shape[0], 0 : self.shape[1]]

    def __getitem__(self, window: Window) -> Mask:
        rows, columns = window
        first, skipped = divmod(columns.start, 8)
        unpacked = np.unpackbits(self.bits[rows, first : _bytes_for(columns.stop)], axis=1)
        return np.ascontiguousarray(unpacked[:, skipped : columns.stop - 8 * first]).view(bool)

    def __setitem__(self, window: Window, mask: Mask) -> None:
        """Write a window, which must be a strip or a tile."""
        rows, columns = window
        self.bits[rows, columns.start // 8 : _bytes_for(columns.stop)] = np.packbits(mask, axis=1)

    def contains(self, x: int, y: int) -> bool:
        return bool(self[y : y + 1, x : x + 1].item())

    def bounds(self) -> Window:
        """Return the bounding box of the true pixels. There must be some."""
        rows = np.flatnonzero(self.bits.any(axis=1)).tolist()
        columns = np.flatnonzero(np.unpackbits(np.bitwise_or.reduce(self.bits, axis=0))).tolist()
        return np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]

    def cropped(self, window: Window) -> "BitMask":
        rows, columns = window
        part = BitMask((rows.stop - rows.start, columns.stop - columns.start))
        for strip in strips(part.shape):
            part[strip] = self[shift_window(strip, rows.start, columns.start)]
        return part

    def part_at(self, x: int, y: int, *, diagonal: bool = False) -> "BitMask":
        """Return the connected component that holds this pixel."""
        runs = _Runs(self, diagonal)
        return runs.mask_of(runs.parts == runs.part_of(y * runs.pitch + x))

    def parts_touching(self, *seeds: "BitMask") -> "BitMask":
        """Keep the 4-connected components that overlap every one of the seed masks."""
        runs = _Runs(self, diagonal=False)
        is_wanted = np.ones(len(runs.parts), bool)
        for some in seeds:
            is_touched = np.zeros_like(is_wanted)
            for strip in strips(self.shape):
                is_touched[runs.part_of(_run_ends(self[strip] & some[strip], strip)[::2])] = True
            is_wanted &= is_touched.take(runs.parts)
        return runs.mask_of(is_wanted)


def _run_ends(mask: Mask, strip: Window) -> Indices:
    """Find where runs start and stop, in turn. Each row counts one column more, so that no run wraps around."""
    changes = np.diff(mask, axis=1, prepend=False, append=False)
    ends: Indices = np.flatnonzero(changes) + strip[0].start * changes.shape[1]
    return ends


class _Runs:
    """A mask's horizontal runs, and the connected component that each belongs to."""

    def __init__(self, mask: BitMask, diagonal: bool) -> None:
        self.shape, self.pitch = mask.shape, mask.shape[1] + 1
        self._kind = np.int32 if (mask.shape[0] + 1) * self.pitch < 2**31 else np.int64
        found = [_run_ends(mask[strip], strip).astype(self._kind) for strip in strips(mask.shape)]
        self.starts: Indices = np.concatenate([ends[::2] for ends in found])
        self.stops: Indices = np.concatenate([ends[1::2] for ends in found])
        del found
        self.parts = label_graph(
            len(self.starts), *map(np.concatenate, zip(*self._contacts(diagonal), strict=True))
        )

    def _contacts(self, diagonal: bool) -> Iterator[tuple[Indices, Indices]]:
        """Find the pairs of runs that touch. In each pair, one is the first that the other meets in that row."""
        slack = 1 if diagonal else 0
        for shift in (-self.pitch, self.pitch):
            first = self.stops.searchsorted(self.starts + (shift - slack), "right").astype(np.int32)
            meets = self.starts.take(first, mode="clip") < self.stops + (shift + slack)
            meets &= first < len(first)
            yield np.flatnonzero(meets).astype(np.int32), first[meets]

    def part_of(self, places: Indices | int) -> Indices:
        return self.parts.take(self.starts.searchsorted(np.asarray(places, self._kind), "right") - 1)

    def mask_of(self, is_wanted: Mask) -> BitMask:
        mask = BitMask(self.shape)
        starts, stops = self.starts[is_wanted], self.stops[is_wanted]
        for strip in strips(self.shape):
            limits = np.array([strip[0].start, strip[0].stop], self._kind) * self.pitch
            some = slice(*starts.searchsorted(limits))
            ends = np.column_stack([starts[some], stops[some]]).ravel()
            lengths = np.diff(ends, prepend=limits[0], append=limits[1])
            is_run = np.arange(len(lengths)) % 2 == 1  # Gaps and runs take turns.
            mask[strip] = is_run.repeat(lengths).reshape(-1, self.pitch)[:, :-1]
        return mask
