"""Lines and Bézier curves, held as arrays."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Indices, Mask

from .affine import NOWHERE, Affine, Bounds, Points, expand_bounds

MAX_PIECES = 2048  # a curve
_PRINTED_CURVES = 8


def next_in_loop(counts: Indices) -> Indices:
    """Return the index of each point's successor, for loops of these lengths that are stored end to end."""
    ends = counts.cumsum()
    index = np.arange(1, ends[-1] + 1)
    index[ends - 1] = ends - counts
    return index


def concat_ranges(counts: Indices) -> Indices:
    """Concatenate `range(n)` for each n of the counts."""
    ends = counts.cumsum()
    steps: Indices = np.arange(ends[-1]) - (ends - counts).repeat(counts)
    return steps


@dataclass(frozen=True, eq=False, repr=False)
class Chains:
    """Several chains of points or curves, end to end."""

    points: Points
    counts: Indices
    """The length of each chain."""
    closed: Mask

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def _content(self) -> tuple[bytes, ...]:
        return self.points.tobytes(), self.counts.tobytes(), self.closed.tobytes()

    def __iter__(self) -> Iterator[tuple[Points, bool]]:
        """Yield each chain, and whether it is closed."""
        end = 0
        for count, closed in zip(self.counts.tolist(), self.closed.tolist(), strict=True):
            yield self.points[end : end + count], closed
            end += count

    def __len__(self) -> int:
        return len(self.counts)

    def bounds(self, margin: float = 0) -> Bounds:
        if not len(self):
            return NOWHERE
        x, y = self.points.real, self.points.imag
        return expand_bounds((float(x.min()), float(y.min()), float(x.max()), float(y.max())), margin)


class Lines(Chains):
    """Polylines."""

    @staticmethod
    def through(points: Points, *, closed: bool) -> "Lines":
        return Lines(points, np.array([len(points)]), np.array([closed]))

    def __repr__(self) -> str:
        return f"Lines({self.as_curves().summary()})"

    def flattened(self, tolerance: float) -> "Lines":
        return self

    def as_curves(self) -> "Curves":
        if not len(self):
            return NO_CURVES
        ends, last = np.roll(self.points, -1), self.counts.cumsum() - 1
        ends[last] = self.points[last]
        return Curves(np.linspace(self.points, ends, 4, axis=1), self.counts, self.closed)


class Curves(Chains):
    """Cubic Béziers, `(N, 4)`. Each chain ends with a curve of no length, which stands for its last point."""

    @staticmethod
    def of(parts: Iterable["Curves"]) -> "Curves":
        arrays = [(part.points, part.counts, part.closed) for part in parts]
        return Curves(*map(np.concatenate, zip(*arrays, strict=True))) if arrays else NO_CURVES

    def __repr__(self) -> str:
        return f"Curves({self.summary()})"

    def summary(self) -> str:
        """Describe the curves for a repr: as path data, if there are few."""
        if len(self.points) > _PRINTED_CURVES:
            return f"<{len(self.points) - len(self)} pieces in {len(self)} chains>"
        words = []
        for command, points in self.commands():
            words += [command, *(f"{point.real:g},{point.imag:g}" for point in points)]
        return repr(" ".join(words))

    def commands(self) -> Iterator[tuple[str, list[complex]]]:
        """Yield SVG's commands M, L, C and Z, each with its points."""
        for chain, closed in self:
            first, second, third, last = chain[:-1].T
            bend = np.abs(first - 2 * second + third) + np.abs(second - 2 * third + last)
            is_straight = bend <= 1e-6 * np.abs(last - first)
            yield "M", [complex(chain[0, 0])]
            for curve, straight in zip(chain[:-1].tolist(), is_straight.tolist(), strict=True):
                yield ("L", curve[3:]) if straight else ("C", curve[1:])
            if len(chain) == 1:  # A single point strokes as a dot.
                yield "L", [complex(chain[0, 0])]
            if closed:
                yield "Z", []

    def as_curves(self) -> "Curves":
        return self

    def flattened(self, tolerance: float) -> Lines:
        """Approximate the curves by polylines that lie within `tolerance` of them."""
        first, second, third, last = self.points.T
        bend, other_bend = first - 2 * second + third, second - 2 * third + last
        pieces = np.sqrt(np.maximum(np.abs(bend), np.abs(other_bend)) * (0.75 / tolerance))
        counts = np.minimum(pieces, MAX_PIECES).astype(np.intp) + 1
        t = concat_ranges(counts) / counts.repeat(counts)
        points = (other_bend - bend).repeat(counts)
        for coefficient in (3 * bend, 3 * (second - first), first):  # Horner's rule, in place.
            points *= t
            points += coefficient.repeat(counts)
        return Lines(points, np.add.reduceat(counts, self.counts.cumsum() - self.counts), self.closed)

    def transformed(self, affine: Affine) -> "Curves":
        moved = Curves(affine(self.points), self.counts, self.closed)
        # A mirror image winds the other way, and would cancel the original where they overlap.
        return moved.reversed() if affine.mirrors else moved

    def reversed(self) -> "Curves":
        if not len(self):
            return self
        backward = np.concatenate([self.points[-2::-1, ::-1], self.points[-1:]])
        last = self.counts[::-1].cumsum() - 1
        backward[last] = self.points[self.counts.cumsum() - self.counts, :1][::-1]
        return Curves(backward, self.counts[::-1], self.closed[::-1])

    def clockwise(self) -> "Curves":
        """Reverse the curves if they mostly wind anticlockwise, so that they can be joined without cancelling."""
        if not len(self):
            return self
        points = self.points.ravel()
        area = (points.conj() * points[next_in_loop(4 * self.counts)]).imag.sum()
        return self.reversed() if area < 0 else self


NO_CURVES = Curves(np.zeros((0, 4), complex), np.zeros(0, np.intp), np.zeros(0, bool))
