"""Outline: curves that can be mirrored, repeated and blended before they are filled or stroked.

Line art needs each shape twice, as a fill and as its contour, and ornament needs many copies as one shape.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from pixeltools import Region
from pixeltools.arrays import Array
from pixeltools.regions.affine import Affine, Transformable
from pixeltools.regions.curves import Curves
from pixeltools.regions.path_data import Pen, parse_path
from pixeltools.regions.shapes import filled, stroked


class Outline(Transformable["Outline"]):
    def __init__(self, curves: Curves | str) -> None:
        self.curves = parse_path(curves) if isinstance(curves, str) else curves

    @staticmethod
    def of(parts: Iterable["Outline"]) -> "Outline":
        every = [part.curves for part in parts] or [Pen().curves()]
        return Outline(Curves(*map(np.concatenate, zip(*every, strict=True))))

    def __add__(self, other: "Outline") -> "Outline":
        return Outline.of([self, other])

    @cached_property
    def region(self) -> Region:
        return filled(self.curves)

    def line(self, width: float) -> Region:
        return stroked(self.curves, width)

    def transformed(self, affine: Affine) -> "Outline":
        moved = Outline(self.curves._replace(controls=affine(self.curves.controls)))
        # A mirror image winds the other way, and would cancel the original where they overlap.
        return moved._reversed() if abs(affine.flip) > abs(affine.turn) else moved

    def _reversed(self) -> "Outline":
        controls, counts, closed = self.curves
        backward = np.roll(controls[::-1, ::-1], -1, axis=0)
        last = counts[::-1].cumsum() - 1
        backward[last] = backward[last - 1, 3:]
        return Outline(Curves(backward, counts[::-1], closed[::-1]))

    def paired(self) -> "Outline":
        """With its mirror image in x = 0."""
        return self + self.mirrored()

    def at(self, places: Array | list[complex], turns: Array | complex = 1) -> "Outline":
        """A copy at each place, each multiplied by its turn: a complex number that rotates and scales."""
        places, turns = np.broadcast_arrays(np.asarray(places, complex), turns)
        controls, counts, closed = self.curves
        copies = controls * turns.reshape(-1, 1, 1) + places.reshape(-1, 1, 1)
        return Outline(
            Curves(copies.reshape(-1, 4), np.tile(counts, places.size), np.tile(closed, places.size))
        )

    def around(self, count: int, spread: float = 360) -> "Outline":
        """Copies turned about the origin: all the way round, or fanned over `spread` degrees."""
        angles = (
            np.arange(count) * 360 / count if spread == 360 else np.linspace(-spread / 2, spread / 2, count)
        )
        return self.at([0], np.exp(1j * np.radians(angles)))

    def along(self, count: int) -> tuple[Array, Array]:
        """Evenly spaced places on a single line, and its direction at each."""
        points = self.curves.flattened(0.1).points
        distance = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
        marks = np.linspace(0, distance[-1], count, endpoint=not self.curves.closed[0])
        step = np.interp(marks + 0.5, distance, points) - np.interp(marks - 0.5, distance, points)
        return np.interp(marks, distance, points), step / np.abs(step)

    def strung(self, bead: "Outline", count: int) -> "Outline":
        """Beads on this line, each turned so that its x axis follows it."""
        return bead.at(*self.along(count))

    def joined(self, other: "Outline") -> "Outline":
        """One closed shape: along this single line, across, and back along the other."""
        return _closed(self.curves.controls, other._reversed().curves.controls)

    def toward(self, other: "Outline", count: int) -> "Outline":
        """Lines that step evenly from this one to another made of as many curves, without those two."""
        start, end = self.curves.controls, other.curves.controls
        steps = np.linspace(0, 1, count + 2)[1:-1]
        return Outline.of(
            Outline(self.curves._replace(controls=start + (end - start) * step)) for step in steps
        )


def _closed(*runs: Array) -> Outline:
    controls = np.concatenate(runs)
    # Each run ends in a curve of no length, which becomes the straight link to the next.
    for end, following in zip(np.cumsum([len(run) for run in runs[:-1]]), runs[1:], strict=True):
        controls[end - 1] = np.linspace(controls[end - 1, 0], following[0, 0], 4)
    return Outline(Curves(controls, np.array([len(controls)]), np.array([True])))


def symmetric(right_half: str) -> Outline:
    """A closed shape from its right half, which starts and ends on x = 0."""
    half = Outline(right_half)
    return _closed(half.curves.controls, half.mirrored().curves.controls)


def oval(x: float, y: float, across: float, down: float | None = None) -> Outline:
    controls = _UNIT_CIRCLE.controls
    stretched = controls.real * across + 1j * controls.imag * (across if down is None else down)
    return Outline(_UNIT_CIRCLE._replace(controls=stretched + complex(x, y)))


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> Outline:
    pen = Pen()
    corners = [complex(x + width, y), complex(x + width, y + height), complex(x, y + height), complex(x, y)]
    pen.move(complex(x + radius, y))
    for corner, heading in zip(corners, (1, 1j, -1, -1j), strict=True):
        pen.line(corner - heading * radius)
        if radius:
            handle = heading * radius * 0.4477
            pen.cubic(corner - handle, corner + 1j * handle, corner + 1j * heading * radius)
    pen.close()
    return Outline(pen.curves())


def through(points: Array, *, closed: bool = True) -> Outline:
    """Straight lines through complex points."""
    ends = np.concatenate([points[1:], points[-1:]])
    return Outline(Curves(np.linspace(points, ends, 4, axis=1), np.array([len(points)]), np.array([closed])))


def starburst(points: int, outer: float, inner: float) -> Outline:
    turns = np.exp(1j * np.pi * (np.arange(2 * points) / points - 0.5))
    return through(turns * np.tile([outer, inner], points))


def scalloped(line: Outline, count: int, bulge: float = 0.55) -> Outline:
    """The line as a chain of bumps on its left hand: curls, lace, clouds."""
    places, _ = line.along(count)
    places = np.append(places, places[0]) if line.curves.closed[0] else places
    step = np.append(np.diff(places), 0)
    lift = step * -1j * bulge
    controls = np.column_stack([places, places + lift, places + step + lift, places + step])
    return Outline(Curves(controls, np.array([len(places)]), line.curves.closed[:1]))


def leaf(length: float, width: float) -> Outline:
    """Pointing up from the origin."""
    return _LEAF.scaled(width, length)


_UNIT_CIRCLE = parse_path("M 1 0 C 1 .5523 .5523 1 0 1 S -1 .5523 -1 0 S -.5523 -1 0 -1 S 1 -.5523 1 0 Z")
_LEAF = symmetric("M 0 -1 C .5 -.72 .82 -.3 0 0")
