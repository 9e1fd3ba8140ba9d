"""Region: a set of points, and the ways to combine them."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.drawing.rasterizer import NO_EDGES, Combined, CoverageRuns, ScanWindow, Traced, rasterize
from pixeltools.drawing.values import DrawingValue
from pixeltools.errors import PixeltoolsError
from pixeltools.geometry.affine import NOWHERE, Affine, Bounds, Transformable, intersect_bounds


def checked_coordinates(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Check x and y, and return them as float arrays of one shape."""
    try:
        across, down = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
    except (TypeError, ValueError):
        raise PixeltoolsError("x and y must be numbers, or arrays of numbers with matching shapes.") from None
    if np.isnan(across).any() or np.isnan(down).any():
        raise PixeltoolsError("x and y cannot be NaN.")
    return across, down


def within(bounds: Bounds, x: Floats, y: Floats) -> Mask:
    left, top, right, bottom = bounds
    inside: Mask = (x >= left) & (x < right) & (y >= top) & (y < bottom)
    return inside


class Region(DrawingValue, Transformable):
    """A shape. Combine regions with `|` (either), `&` (both) and `-` (the first without the second).

    Attributes:
        bounds: Left, top, right and bottom of a box around it.
    """

    bounds: Bounds

    @overload
    def contains(self, x: float, y: float) -> bool: ...
    @overload
    def contains(self, x: ArrayLike, y: ArrayLike) -> Mask: ...
    def contains(self, x: ArrayLike, y: ArrayLike) -> bool | Mask:
        """Whether a point lies inside.

        Args:
            x, y: Two numbers, or two arrays.

        Returns:
            A bool for numbers, and a bool array for arrays.

        >>> from pixeltools import circle
        >>> circle(0, 0, 2).contains([1, 3], 0).tolist()
        [True, False]
        """
        across, down = checked_coordinates(x, y)
        inside = self._contains(across.ravel(), down.ravel()).reshape(across.shape)
        return inside if inside.ndim else bool(inside)

    @abstractmethod
    def _contains(self, x: Floats, y: Floats) -> Mask:
        """Test points, which are given as flat arrays."""

    @abstractmethod
    def _trace(self, view: Affine, window: ScanWindow) -> Traced:
        """Describe the region for the rasteriser, in pixels. It needs to be right only inside the window."""

    def _rasterize(self, view: Affine, window: ScanWindow) -> CoverageRuns:
        return rasterize(self._trace(view, window), window)

    @property
    def _point_count(self) -> float:
        """How many points define it. Infinite if it depends on more than points, as on a function or a mask."""
        return math.inf

    def _set_bounds(self, bounds: Bounds) -> None:
        object.__setattr__(self, "bounds", bounds)

    def transformed(self, affine: Affine) -> "Region":
        return PlacedRegion(self, affine)

    def __or__(self, other: "Region") -> "Region":
        return Combination("|", (self, other)) if isinstance(other, Region) else NotImplemented

    def __and__(self, other: "Region") -> "Region":
        return Combination("&", (self, other)) if isinstance(other, Region) else NotImplemented

    def __sub__(self, other: "Region") -> "Region":
        return Combination("-", (self, other)) if isinstance(other, Region) else NotImplemented


def union(regions: Iterable[Region]) -> Region:
    """Make one region of everything that is in any of the regions.

    Args:
        regions: Any number of them, also none.

    Returns:
        One region, whose parts meet without a seam.

    >>> from pixeltools import circle
    >>> union(circle(x, 0, 1) for x in (0, 5)).contains(5, 0)
    True
    """
    if not isinstance(regions, Iterable):
        raise PixeltoolsError(f"union() takes a list of regions, not {type(regions).__name__}.")
    parts = tuple(regions)
    for part in parts:
        check_region(part, "union")
    return Combination("|", parts)


def check_region(region: object, function: str) -> None:
    if not isinstance(region, Region):
        raise PixeltoolsError(
            f"{function}() takes a region first, such as circle(...), not {type(region).__name__}."
        )


@dataclass(frozen=True)
class PlacedRegion(Region):
    region: Region
    affine: Affine

    def __post_init__(self) -> None:
        if self.region.nesting:
            self._set_nesting(self.region.nesting)

    @cached_property
    def bounds(self) -> Bounds:  # type: ignore[override]
        """The bounds, computed lazily, since most shapes are placed several times before they are drawn."""
        return self.affine.bounds(self.region.bounds)

    @property
    def _point_count(self) -> float:
        return self.region._point_count

    def _contains(self, x: Floats, y: Floats) -> Mask:
        points = self.affine.inverse()(x + 1j * y)
        return self.region._contains(points.real, points.imag)

    def _trace(self, view: Affine, window: ScanWindow) -> Traced:
        return self.region._trace(view.after(self.affine), window)

    def transformed(self, affine: Affine) -> Region:
        return PlacedRegion(self.region, affine.after(self.affine))


@dataclass(frozen=True)
class Combination(Region):
    operator: Literal["|", "&", "-"]
    parts: tuple[Region, ...]

    def __post_init__(self) -> None:
        self._set_bounds(self._combined_bounds())
        # A chain such as a | b | c stays one level deep, however long it gets.
        flat: list[Region] = []
        nesting = 0
        for part in self.parts:
            can_merge = self.operator != "-" or not flat  # a - (b - c) is not a - b - c.
            if can_merge and isinstance(part, Combination) and part.operator == self.operator:
                flat += part.parts
                nesting = max(nesting, part.nesting)
            else:
                flat.append(part)
                nesting = max(nesting, part.nesting + 1)
        object.__setattr__(self, "parts", tuple(flat))
        self._set_nesting(nesting)

    def __repr__(self) -> str:
        return f"Combination({self.operator!r}, {self._repr_parts(self.parts)})"

    @property
    def _point_count(self) -> float:
        return sum(part._point_count for part in self.parts)

    def _combined_bounds(self) -> Bounds:
        if not self.parts:
            return NOWHERE
        if self.operator == "-":
            return self.parts[0].bounds
        if self.operator == "&":
            return intersect_bounds(*(part.bounds for part in self.parts))
        lefts, tops, rights, bottoms = zip(*(part.bounds for part in self.parts), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def _contains(self, x: Floats, y: Floats) -> Mask:
        inside = self.parts[0]._contains(x, y) if self.parts else np.zeros(len(x), bool)
        for part in self.parts[1:]:
            other = part._contains(x, y)
            if self.operator == "|":
                inside = inside | other
            elif self.operator == "&":
                inside = inside & other
            else:
                inside = inside & ~other
        return inside

    def _trace(self, view: Affine, window: ScanWindow) -> Traced:
        parts: list[Traced] = []
        for part in self.parts:
            traced = part._trace(view, window)
            if isinstance(traced, Combined) and traced.operator == self.operator == "|":
                parts += traced.parts
            else:
                parts.append(traced)
        return Combined(self.operator, parts) if parts else NO_EDGES
