"""The scanline rasteriser, which finds how much of each pixel a region covers.

Each row of pixels is cut into thin slabs. Along a slab's middle, a region is a sorted list of the exact places
where it starts and stops. Regions combine on those lists, so shapes that share an edge leave no seam,
and the work grows with the length of the outline, not with the area.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Floats, Indices, Mask
from pixeltools.arrays.tiles import strips
from pixeltools.geometry.affine import Points

_SUBPIXELS = 256  # Places along a slab are whole numbers of 1/256 pixel.
_SAMPLES_AT_ONCE = 2**18
_CROSSINGS_AT_ONCE = 2**19
_LEVELS_PER_PIXEL = 1024
_BISECTIONS = 7


class ScanWindow(NamedTuple):
    """A rectangle of pixels from (0, 0), and how finely to scan it."""

    width: int
    height: int
    slabs: int
    """How many scanlines sample each row of pixels."""

    @property
    def tolerance(self) -> float:
        """How far a straight piece may lie from its curve: well under the scan's own error."""
        return 2 / self.slabs**2


class Edges(NamedTuple):
    """Closed outlines. What they wind around is inside."""

    starts: Points
    ends: Points


NO_EDGES = Edges(np.zeros(0, complex), np.zeros(0, complex))


class Sampled(NamedTuple):
    """A region known only by testing points."""

    contains: Callable[[Points], Mask]


class Combined(NamedTuple):
    operator: str
    parts: "list[Traced]"


Traced = Edges | Sampled | Combined


class CoverageRuns(NamedTuple):
    """Run-length encoded coverage. The runs follow one another through the whole window, row by row."""

    lengths: Indices
    shares: Floats

    def solid(self) -> Mask:
        """Return a flat mask of the pixels that are covered whole."""
        return (self.shares > 0.999).repeat(self.lengths)

    def flat(self) -> Floats:
        """Return every pixel's coverage, as a flat array."""
        return self.shares.clip(0, 1).astype(np.float32).repeat(self.lengths)

    def pixels(self, partial_only: bool) -> tuple[Indices, Floats]:
        """Return the flat indices of the covered pixels, and the coverage of each."""
        is_covered = self.shares > 0.001
        runs = (is_covered & (self.shares <= 0.999) if partial_only else is_covered).nonzero()[0]
        lengths, ends = self.lengths.take(runs), self.lengths.cumsum().take(runs)
        shifts = (ends - lengths.cumsum()).repeat(lengths)
        shares = np.minimum(self.shares.take(runs), 1, dtype=np.float32).repeat(lengths)
        return np.arange(len(shifts)) + shifts, shares


def rasterize(shape: Traced, window: ScanWindow) -> CoverageRuns:
    """Find how much of each pixel of the window the shape covers."""
    width, height, _ = window
    scan = _Scanner(shape, window)
    toggles = scan.toggles(shape)
    if not len(toggles):
        return CoverageRuns(np.array([width * height]), np.zeros(1))
    slab, place = toggles >> scan.shift, toggles & (1 << scan.shift) - 1
    weight = scan.heights.take(slab)
    weight[1::2] *= -1
    cell = (scan.middles.astype(np.intp) * width).take(slab) + (place >> 8)
    cell, number = _unique_with_inverse(cell, width * height + 1)

    # A toggle covers part of its own pixel, and all of those after it.
    after = np.bincount(number, weight).cumsum()
    shares, borders = np.zeros(2 * len(cell) + 1), np.empty(2 * len(cell) + 2, np.intp)
    shares[1::2] = after - np.bincount(number, weight * (place & 255)) / _SUBPIXELS
    shares[2::2] = after
    borders[0], borders[1:-1:2], borders[2:-1:2], borders[-1] = 0, cell, cell + 1, width * height
    borders[-2] = min(borders[-2], borders[-1])
    return CoverageRuns(borders[1:] - borders[:-1], shares)


def _unique_with_inverse(cells: Indices, limit: int) -> tuple[Indices, Indices]:
    """Do as `np.unique` with `return_inverse`, for values below `limit`, without sorting."""
    is_there, numbers = np.zeros(limit, bool), np.empty(limit, np.intp)
    is_there[cells] = True
    distinct = is_there.nonzero()[0]
    numbers[distinct] = np.arange(len(distinct))
    return distinct, numbers.take(cells)


def _all_edges(shape: Traced) -> Iterator[Edges]:
    if isinstance(shape, Edges):
        yield shape
    elif isinstance(shape, Combined):
        for part in shape.parts:
            yield from _all_edges(part)


def _join_edges(outlines: list[Edges]) -> Edges:
    return outlines[0] if len(outlines) == 1 else Edges(*map(np.concatenate, zip(*outlines, strict=True)))


def _find_toggles(coded: Indices, inside: Callable[[Indices], Mask]) -> Indices:
    """Sort places that carry +1 or −1 in their lowest bit, and keep those where `inside` of the sum flips."""
    coded.sort(kind="stable")  # This kind merges the edges' sorted runs, up to five times as fast.
    state = inside(((coded & 1) * 2 - 1).cumsum())
    flips = state.copy()
    flips[1:] ^= state[:-1]
    places: Indices = coded.compress(flips) >> 1
    return places


class _EdgeSpans(NamedTuple):
    """Edges, with the slabs that each crosses."""

    starts: Points
    ends: Points
    first: Indices
    last: Indices
    """The slab after the last."""
    tags: Indices
    """Whether the edge runs down, in the lowest bit, and which outline it belongs to, in the highest."""

    def within(self, top: int, bottom: int) -> "_EdgeSpans":
        first, last = np.maximum(self.first, top), np.minimum(self.last, bottom)
        kept = first < last
        return _EdgeSpans(self.starts[kept], self.ends[kept], first[kept], last[kept], self.tags[kept])


class _Scanner:
    """Finds toggles: where a slab enters or leaves a shape, as `slab << shift | place`. The even ones enter."""

    def __init__(self, shape: Traced, window: ScanWindow) -> None:
        width, height, slabs_a_row = window
        self._width = width
        self.shift = (width * _SUBPIXELS).bit_length()
        borders = np.arange(height * slabs_a_row + 1) / slabs_a_row
        if outlines := list(_all_edges(shape)):
            # A level edge would be rounded to the nearest slab, so it gets a border of its own.
            starts, ends = _join_edges(outlines)
            step = ends - starts
            levels = starts.imag[(np.abs(step.imag) < 1e-6) & (np.abs(step.real) > 1)]
            if len(levels):
                # Letters share their levels, and a slab for each letter would take their number squared.
                levels = levels[(levels > 0) & (levels < height)]
                levels = np.rint(levels * _LEVELS_PER_PIXEL) / _LEVELS_PER_PIXEL
                borders = np.sort(np.concatenate([borders, levels]), kind="stable")
                borders = np.concatenate([borders[:1], borders[1:][borders[1:] > borders[:-1]]])
        self.heights = borders[1:] - borders[:-1]
        self.middles = borders[:-1] + self.heights / 2

    def toggles(self, shape: Traced) -> Indices:
        if isinstance(shape, Edges):
            return self._scan_outlines([shape])
        if isinstance(shape, Sampled):
            windows = strips((len(self.middles), self._width), _SAMPLES_AT_ONCE)
            return np.concatenate([self._scan_sampled(shape, slabs) for slabs, _ in windows])
        if shape.operator == "-":
            lists = [self.toggles(part) for part in shape.parts]
        else:
            outlines = [part for part in shape.parts if isinstance(part, Edges)]
            lists = [self.toggles(part) for part in shape.parts if not isinstance(part, Edges)]
            lists += [self._scan_outlines(outlines)] if outlines else []
        coded = np.concatenate(lists) << 1
        first = len(lists[0]) if shape.operator == "-" else len(coded)
        coded[:first:2] |= 1
        coded[first + 1 :: 2] |= 1
        needed = len(shape.parts) if shape.operator == "&" else 1
        return _find_toggles(coded, lambda count: count >= needed)

    def _scan_outlines(self, outlines: list[Edges]) -> Indices:
        """Return the toggles of each outline in turn. All are scanned at once, each in slabs of its own."""
        starts, ends = _join_edges(outlines)
        begin, end = self.middles.searchsorted(starts.imag), self.middles.searchsorted(ends.imag)
        tags = (end > begin).astype(np.int64)
        above = self.shift + len(self.middles).bit_length()
        if len(outlines) > 1:
            tags |= np.arange(len(outlines)).repeat([len(one.starts) for one in outlines]) << above + 1
        spans = _EdgeSpans(starts, ends, np.minimum(begin, end), np.maximum(begin, end), tags)
        return self._scan_spans(spans) & (1 << above) - 1

    def _scan_spans(self, spans: _EdgeSpans) -> Indices:
        starts, ends, first, last, tags = spans
        counts = last - first
        total = counts.sum()
        if not total:
            return np.zeros(0, np.int64)
        # A scribble crosses each slab thousands of times. Halving the slabs keeps its memory level.
        if total > _CROSSINGS_AT_ONCE and (top := first.min()) + 1 < (bottom := last.max()):
            middle = (top + bottom) // 2
            halves = (top, middle), (middle, bottom)
            return np.concatenate([self._scan_spans(spans.within(*half)) for half in halves])
        slab = np.arange(total) + (last - counts.cumsum()).repeat(counts)
        step = ends - starts
        slope = _SUBPIXELS * step.real / np.where(counts, step.imag, 1)
        place = (self.middles.take(slab) - starts.imag.repeat(counts)) * slope.repeat(counts)
        place += (_SUBPIXELS * starts.real + 0.5).repeat(counts)
        np.minimum(np.maximum(place, 0, out=place), self._width * _SUBPIXELS, out=place)
        coded = (slab << self.shift | place.astype(np.int64)) << 1
        coded |= tags.repeat(counts)
        return _find_toggles(coded, lambda winding: winding != 0)

    def _scan_sampled(self, shape: Sampled, slabs: slice) -> Indices:
        """Test every pixel along each slab, then bisect each change."""
        y = self.middles[slabs]
        x = np.concatenate([[1e-4], np.arange(self._width) + 0.5, [self._width - 1e-4]])
        inside = np.pad(shape.contains(x + 1j * y[:, None]), ((0, 0), (1, 1)))
        row, column = (inside[:, 1:] != inside[:, :-1]).nonzero()
        low, high = x[np.maximum(column - 1, 0)], x[np.minimum(column, len(x) - 1)]
        for _ in range(_BISECTIONS if len(row) else 0):
            middle = (low + high) / 2
            beyond = shape.contains(middle + 1j * y[row]) == inside[row, column]
            low, high = np.where(beyond, middle, low), np.where(beyond, high, middle)
        # Rounding to 1/32 puts a change that lies on a pixel's border exactly there.
        place = np.rint((low + high) * 16).astype(np.int64) * (_SUBPIXELS // 32)
        toggles: Indices = (row + slabs.start) << self.shift | place
        return toggles
