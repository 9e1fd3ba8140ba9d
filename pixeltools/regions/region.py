"""Region: a set of points, and the ways to combine them."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..errors import PixeltoolsError
from .affine import NOWHERE, Affine, Bounds, Transformable
from .raster import Combined, Edges, Traced, Window

NO_EDGES = Edges(np.zeros(0, complex), np.zeros(0, complex))


def coordinates(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Checked float arrays of one shape."""
    try:
        across, down = np.broadcast_arrays(np.asarray(x, float), np.asarray(y, float))
    except (TypeError, ValueError):
        raise PixeltoolsError("x and y must be numbers, or arrays of numbers with matching shapes.") from None
    if np.isnan(across).any() or np.isnan(down).any():
        raise PixeltoolsError("x and y cannot be NaN.")
    return across, down


def within(bounds: Bounds, x: Array, y: Array) -> Array:
    left, top, right, bottom = bounds
    inside: Array = (x >= left) & (x < right) & (y >= top) & (y < bottom)
    return inside


class Region(Transformable["Region"]):
    """A shape. Combine regions with `|` (either), `&` (both) and `-` (the first without the second)."""

    bounds: Bounds
    """Left, top, right and bottom of a box around it."""

    @overload
    def contains(self, x: float, y: float) -> bool: ...
    @overload
    def contains(self, x: ArrayLike, y: ArrayLike) -> Array: ...
    def contains(self, x: ArrayLike, y: ArrayLike) -> bool | Array:
        across, down = coordinates(x, y)
        inside = self._contains(across.ravel(), down.ravel()).reshape(across.shape)
        return inside if inside.ndim else bool(inside)

    @abstractmethod
    def _contains(self, x: Array, y: Array) -> Array:
        """For flat arrays."""

    @abstractmethod
    def _trace(self, view: Affine, window: Window) -> Traced:
        """The region in pixels. It needs to be right only inside the window."""

    def transformed(self, affine: Affine) -> "Region":
        return _Transformed(self, affine)

    def __or__(self, other: "Region") -> "Region":
        return _Combination("|", (self, other)) if isinstance(other, Region) else NotImplemented

    def __and__(self, other: "Region") -> "Region":
        return _Combination("&", (self, other)) if isinstance(other, Region) else NotImplemented

    def __sub__(self, other: "Region") -> "Region":
        return _Combination("-", (self, other)) if isinstance(other, Region) else NotImplemented


def union(regions: Iterable[Region]) -> Region:
    """Everything that is in any of the regions."""
    return _Combination("|", tuple(regions))


class _Transformed(Region):
    def __init__(self, region: Region, affine: Affine) -> None:
        self._region, self._affine = region, affine
        self.bounds = affine.bounds(region.bounds)

    def _contains(self, x: Array, y: Array) -> Array:
        points = self._affine.inverse()(x + 1j * y)
        return self._region._contains(points.real, points.imag)

    def _trace(self, view: Affine, window: Window) -> Traced:
        return self._region._trace(view.after(self._affine), window)

    def transformed(self, affine: Affine) -> Region:
        return _Transformed(self._region, affine.after(self._affine))


class _Combination(Region):
    def __init__(self, operator: str, parts: tuple[Region, ...]) -> None:
        lefts, tops, rights, bottoms = (
            zip(*(part.bounds for part in parts), strict=True) if parts else zip(NOWHERE)
        )
        if operator == "|":
            self.bounds = min(lefts), min(tops), max(rights), max(bottoms)
        elif operator == "&":
            left, top, right, bottom = max(lefts), max(tops), min(rights), min(bottoms)
            self.bounds = (left, top, right, bottom) if left <= right and top <= bottom else NOWHERE
        else:
            self.bounds = parts[0].bounds
        # A chain such as a | b | c stays one level deep, however long it gets.
        self._operator: str = operator
        self._parts: tuple[Region, ...] = ()
        flat: list[Region] = []
        for part in parts:
            if (
                isinstance(part, _Combination)
                and part._operator == operator
                and (operator != "-" or not flat)
            ):
                flat += part._parts
            else:
                flat.append(part)
        self._parts = tuple(flat)

    def _contains(self, x: Array, y: Array) -> Array:
        inside = self._parts[0]._contains(x, y) if self._parts else np.zeros(len(x), bool)
        for part in self._parts[1:]:
            other = part._contains(x, y)
            inside = (
                inside | other
                if self._operator == "|"
                else inside & (other if self._operator == "&" else ~other)
            )
        return inside

    def _trace(self, view: Affine, window: Window) -> Traced:
        parts: list[Traced] = []
        for part in self._parts:
            traced = part._trace(view, window)
            is_alike = isinstance(traced, Combined) and traced.operator == self._operator == "|"
            parts += traced.parts if isinstance(traced, Combined) and is_alike else [traced]
        return Combined(self._operator, parts) if parts else NO_EDGES
