"""Curves as straight pieces, and the outline of a stroke along them."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array

_MOST_PIECES = 2048  # a curve


class Lines(NamedTuple):
    """Several polylines, end to end."""

    points: Array
    counts: Array
    closed: Array


def following(counts: Array) -> Array:
    """The index of each point's successor in its own loop."""
    ends = counts.cumsum()
    index = np.arange(1, ends[-1] + 1)
    index[ends - 1] = ends - counts
    return index


def ramps(counts: Array) -> Array:
    """0 to n − 1 for each count in turn."""
    ends = counts.cumsum()
    steps: Array = np.arange(ends[-1]) - (ends - counts).repeat(counts)
    return steps


class Curves(NamedTuple):
    """Several chains of cubic Béziers. Each chain ends with a curve of no length, which stands for its last point."""

    controls: Array
    """`(N, 4)`"""
    counts: Array
    closed: Array

    def flattened(self, tolerance: float) -> Lines:
        first, second, third, last = self.controls.T
        bend, other_bend = first - 2 * second + third, second - 2 * third + last
        pieces = np.sqrt(np.maximum(np.abs(bend), np.abs(other_bend)) * (0.75 / tolerance))
        counts = np.minimum(pieces, _MOST_PIECES).astype(np.intp) + 1
        t = ramps(counts) / counts.repeat(counts)
        a, b, c, d = np.array([other_bend - bend, 3 * bend, 3 * (second - first), first]).repeat(
            counts, axis=1
        )
        points = ((a * t + b) * t + c) * t + d
        return Lines(points, np.add.reduceat(counts, self.counts.cumsum() - self.counts), self.closed)


def stroke_outline(lines: Lines, radius: float, tolerance: float) -> tuple[Array, Array]:
    """Edges that wind around everything within `radius` of the lines, with round ends and corners.

    Each line is walked there and back, keeping to one side, so its ends are simply the sharpest corners.
    """
    points, counts = _there_and_back(lines)
    ahead = following(counts)
    step = points[ahead] - points
    length = np.abs(step)
    leaving = np.where(length > 0, step, 1) / np.where(length > 0, length, 1)
    arriving, before = np.empty_like(leaving), np.empty_like(length)
    arriving[ahead], before[ahead] = leaving, length
    turn = np.angle(leaving * arriving.conj())
    turn[turn < 1e-9 - np.pi] = np.pi
    turn[length == 0] = 2 * np.pi  # A single point: a dot.

    # Outside a corner the outline is an arc. Inside it is one point, where the two sides cross,
    # unless they are too short to cross: then it passes through the corner itself, so that no hole opens.
    arc_step = 2 * np.arccos(max(1 - tolerance / radius, 0.7))
    half = np.minimum(np.abs(turn) / 2, 1.5)
    sharp = (turn < 0) & (radius * np.tan(half) * 2 > np.minimum(length, before))
    single = (turn < arc_step) & ~sharp
    repeats = np.where(
        single, 1, np.where(sharp, 3, np.minimum(turn / arc_step, _MOST_PIECES).astype(np.intp) + 2)
    )
    place = ramps(repeats)
    start = np.where(single, turn / 2, 0).repeat(repeats)
    angle = start + place * (turn / np.maximum(repeats - 1, 1)).repeat(repeats)
    offset = (arriving * np.where(single, radius / np.cos(half), radius) * -1j).repeat(repeats) * np.exp(
        1j * angle
    )
    outline = points.repeat(repeats) + offset * ~(sharp.repeat(repeats) & (place == 1))
    return outline, outline[following(np.add.reduceat(repeats, counts.cumsum() - counts))]


def _there_and_back(lines: Lines) -> tuple[Array, Array]:
    """Loops without repeated points: one for an open line, and one each way for a closed one."""
    loops = []
    end = 0
    for count, closed in zip(lines.counts.tolist(), lines.closed.tolist(), strict=True):
        line = lines.points[end : end + count]
        end += count
        loops += [line, line[::-1]] if closed else [np.concatenate([line, line[::-1]])]
    points, counts = np.concatenate(loops), np.array([len(loop) for loop in loops])
    moves = np.abs(points[following(counts)] - points) > 1e-9
    starts = counts.cumsum() - counts
    moves[starts] |= ~np.logical_or.reduceat(moves, starts)
    return points[moves], np.add.reduceat(moves.astype(np.intp), starts)
