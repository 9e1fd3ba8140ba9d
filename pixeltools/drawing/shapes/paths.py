"""Shape: a region that is given by curves, which can be repeated, blended and stroked as well as filled."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pixeltools.drawing.rasterizer import NO_EDGES, Edges
from pixeltools.geometry.affine import Affine, Bounds, Points
from pixeltools.geometry.curves import Curves, Lines

from .region import PlacedRegion, Region
from .winding import WindingRegion, edges_of


class Shape(Region):
    """A region that has curves. Its methods take places and turns as complex numbers, many at once."""

    @property
    @abstractmethod
    def curves(self) -> Curves: ...

    def transformed(self, affine: Affine) -> "Shape":
        return PlacedShape(self, affine)

    def __add__(self, other: "Shape") -> "Shape":
        """Join both into one path. Unlike `|`, that keeps each one's line where they overlap."""
        return Path.of([self, other])

    def paired(self) -> "Shape":
        """Add its mirror image in x = 0."""
        return self + self.mirrored()

    def at(self, places: ArrayLike, turns: ArrayLike = 1) -> "Shape":
        """Put a copy at each place, multiplied by its turn, which rotates and scales."""
        shifts, factors = np.broadcast_arrays(np.asarray(places, complex), turns)
        curves, count = self.curves, shifts.size
        copies = curves.points * factors.reshape(-1, 1, 1) + shifts.reshape(-1, 1, 1)
        counts, closed = np.tile(curves.counts, count), np.tile(curves.closed, count)
        return Path(Curves(copies.reshape(-1, 4), counts, closed))

    def around(self, count: int, spread: float = 360) -> "Shape":
        """Make copies turned about the origin: all the way round, or fanned over `spread` degrees."""
        half = spread / 2
        angles = np.arange(count) * 360 / count if spread == 360 else np.linspace(-half, half, count)
        return self.at([0], np.exp(1j * np.radians(angles)))

    def along(self, count: int) -> tuple[Points, Points]:
        """Return evenly spaced places on a single line, and its direction at each."""
        points = self.curves.flattened(0.1).points
        distance = np.concatenate([[0], np.abs(np.diff(points)).cumsum()])
        marks = np.linspace(0, distance[-1], count, endpoint=not self.curves.closed[0])
        step = np.interp(marks + 0.5, distance, points) - np.interp(marks - 0.5, distance, points)
        return np.interp(marks, distance, points), step / np.abs(step)

    def strung(self, bead: "Shape", count: int) -> "Shape":
        """Put copies of `bead` along this line, each turned so that its x axis follows it."""
        return bead.at(*self.along(count))

    def joined(self, other: "Shape") -> "Shape":
        """Make one closed shape: along this single line, across, and back along the other."""
        own, back = self.curves.points, other.curves.reversed().points
        # This line ends in a curve of no length, which becomes the straight link to the other.
        link = np.linspace(own[-1, 0], back[0, 0], 4)
        points = np.concatenate([own[:-1], [link], back])
        return Path(Curves(points, np.array([len(points)]), np.array([True])))

    def toward(self, other: "Shape", count: int) -> "Shape":
        """Interpolate `count` lines strictly between this one and another made of as many curves."""
        start, end = self.curves.points, other.curves.points
        steps = np.linspace(0, 1, count + 2)[1:-1]
        return Path(Curves.of(replace(self.curves, points=start + (end - start) * step) for step in steps))


@dataclass(frozen=True)
class PlacedShape(PlacedRegion, Shape):
    region: Shape

    @cached_property
    def curves(self) -> Curves:
        return self.region.curves.transformed(self.affine)

    def transformed(self, affine: Affine) -> Shape:
        return PlacedShape(self.region, affine.after(self.affine))


@dataclass(frozen=True)
class Path(WindingRegion, Shape):
    """The non-zero fill of lines or curves."""

    chains: Curves | Lines

    @cached_property
    def bounds(self) -> Bounds:  # type: ignore[override]
        return self.chains.bounds()

    @staticmethod
    def of(shapes: Iterable[Shape]) -> "Path":
        return Path(Curves.of(shape.curves for shape in shapes))

    @cached_property
    def curves(self) -> Curves:
        return self.chains.as_curves()

    @property
    def _point_count(self) -> float:
        return self.chains.points.size

    def _flatten(self, tolerance: float) -> Edges:
        return edges_of(self.chains.flattened(tolerance)) if len(self.chains) else NO_EDGES
