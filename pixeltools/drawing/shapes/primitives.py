"""The regions that are not made of others, as frozen values. `basic` checks arguments and makes them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.drawing.rasterizer import Edges, Sampled, ScanWindow, Traced
from pixeltools.errors import PixeltoolsError
from pixeltools.geometry.affine import EVERYWHERE, Affine, Bounds, Points
from pixeltools.geometry.curves import Curves, Lines
from pixeltools.geometry.path_data import Pen

from .paths import Shape
from .region import Region, within
from .winding import WindingRegion

_HANDLE = 0.55228  # of the radius: the Bézier curve nearest to a quarter circle


def _polygon_edges(points: Points) -> Edges:
    return Edges(points, np.concatenate([points[1:], points[:1]]))


@dataclass(frozen=True)
class Rectangle(WindingRegion, Shape):
    bounds: Bounds

    def _contains(self, x: Floats, y: Floats) -> Mask:
        return within(self.bounds, x, y)

    @property
    def _point_count(self) -> float:
        return 4

    def _flatten(self, tolerance: float) -> Edges:
        return _polygon_edges(self._corners()[:-1])

    @cached_property
    def curves(self) -> Curves:
        return Lines.through(self._corners(), closed=True).as_curves()

    def _corners(self) -> Points:
        left, top, right, bottom = self.bounds
        corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
        return np.array([complex(x, y) for x, y in corners])


@dataclass(frozen=True)
class RoundedRectangle(WindingRegion, Shape):
    """Everything within `radius` of a box, which for a circle has no size."""

    centre: complex
    half: complex
    """From the centre to the box's bottom right corner."""
    radius: float

    def __post_init__(self) -> None:
        reach = self.half + complex(self.radius, self.radius)
        first, last = self.centre - reach, self.centre + reach
        self._set_bounds((first.real, first.imag, last.real, last.imag))

    def _contains(self, x: Floats, y: Floats) -> Mask:
        across, down = x - self.centre.real, y - self.centre.imag
        if self.half:
            across = np.maximum(np.abs(across) - self.half.real, 0)
            down = np.maximum(np.abs(down) - self.half.imag, 0)
        across *= across
        across += np.square(down, out=down)
        return (across <= self.radius**2) & (self.radius > 0)

    @property
    def _point_count(self) -> float:
        return 4

    def _flatten(self, tolerance: float) -> Edges:
        pieces = min(int(0.5 * math.sqrt(self.radius / tolerance)) + 3, 4096)
        # Corners a little outside the circle and edges a little inside give the true area.
        step = math.pi / 2 / pieces
        quarter = self.radius * math.sqrt(step / math.sin(step)) * np.exp(1j * step * np.arange(pieces + 1))
        if not self.half:
            return _polygon_edges(self.centre + np.multiply.outer([1, 1j, -1, -1j], quarter[:-1]).ravel())
        quarter[0], quarter[-1] = self.radius, 1j * self.radius
        lower = np.concatenate([quarter + self.half, 1j * quarter - self.half.conjugate()])
        return _polygon_edges(self.centre + np.concatenate([lower, -lower]))

    @cached_property
    def curves(self) -> Curves:
        """The outline, clockwise. A circle starts on its right, and a box at the left of its top side."""
        half, radius, pen = self.half, self.radius, Pen()
        corners = [(half.conjugate(), -1j), (half, 1), (-half.conjugate(), 1j), (-half, -1)]
        if not half:
            corners = corners[1:] + corners[:1]
        pen.move(self.centre - half + radius * corners[0][1])
        for corner, outward in corners:
            pivot, spoke = self.centre + corner, radius * outward
            if abs(pivot + spoke - pen.at) > 1e-9 * radius:
                pen.line(pivot + spoke)
            pen.cubic(pivot + spoke * (1 + 1j * _HANDLE), pivot + spoke * (1j + _HANDLE), pivot + spoke * 1j)
        pen.close()
        return pen.curves()


@dataclass(frozen=True)
class HalfPlane(Region):
    bounds = EVERYWHERE

    def _contains(self, x: Floats, y: Floats) -> Mask:
        return x >= 0

    def _trace(self, view: Affine, window: ScanWindow) -> Traced:
        left, top, right, bottom = view.inverse().bounds((0, 0, window.width, window.height))
        return Rectangle((max(left - 1, 0), top - 1, max(right + 1, 0), bottom + 1))._trace(view, window)


class _SampledRegion(Region):
    """A region without edges, known only by testing points."""

    def _trace(self, view: Affine, window: ScanWindow) -> Traced:
        back = view.inverse()

        def contains(pixels: Points) -> Mask:
            points = back(pixels).ravel()
            return self._contains(points.real, points.imag).reshape(pixels.shape)

        return Sampled(contains)


@dataclass(frozen=True, eq=False, repr=False)
class MaskRegion(_SampledRegion):
    """The true pixels of a mask, as unit squares from (0, 0)."""

    mask: Mask

    def __post_init__(self) -> None:
        self._set_bounds((0, 0, self.mask.shape[1], self.mask.shape[0]))

    def _contains(self, x: Floats, y: Floats) -> Mask:
        inside = within(self.bounds, x, y)
        inside[inside] = self.mask[y[inside].astype(np.intp), x[inside].astype(np.intp)]
        return inside

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MaskRegion) and np.array_equal(self.mask, other.mask)

    def __hash__(self) -> int:
        return hash(self.bounds)

    def __repr__(self) -> str:
        return f"MaskRegion({self.mask.shape[1]}×{self.mask.shape[0]})"


@dataclass(frozen=True)
class Predicate(_SampledRegion):
    predicate: Callable[[Floats, Floats], ArrayLike]
    bounds: Bounds

    def _contains(self, x: Floats, y: Floats) -> Mask:
        inside = within(self.bounds, x, y)
        if count := np.count_nonzero(inside):
            answer = np.asarray(self.predicate(x[inside], y[inside]))
            if answer.shape not in ((), (count,)):
                raise PixeltoolsError(
                    f"a predicate must give one answer a point: {count}, not {answer.shape}."
                )
            inside[inside] = answer.astype(bool)
        return inside
