"""The basic regions. Points are `(x, y)` with y down; angles are degrees, clockwise from the x axis."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, full_scale
from ..errors import PixeltoolsError
from .affine import EVERYWHERE, Affine, Bounds, check_numbers, check_sizes, direction, to_complex
from .curves import Curves, Lines, following, stroke_outline
from .path_data import parse_path
from .raster import Edges, Sampled, Traced, Window
from .region import NO_EDGES, Region, union, within

_FEW_EDGES = 12

PointList = Sequence[Sequence[float]] | Array


def circle(cx: float, cy: float, r: float) -> Region:
    """
    >>> circle(0, 0, 5).contains(3, 3)
    True
    """
    check_numbers(cx=cx, cy=cy)
    check_sizes(r=r)
    return _RoundedBox(cx, cy, 0, 0, r)


def ellipse(cx: float, cy: float, rx: float, ry: float) -> Region:
    check_sizes(rx=rx, ry=ry)
    return (circle(0, 0, 1).scaled(rx, ry) if rx * ry else union([])).moved(cx, cy)


def rect(x: float, y: float, w: float, h: float, radius: float = 0) -> Region:
    """A rectangle by its top left corner and size, with corners rounded to `radius`."""
    check_numbers(x=x, y=y)
    check_sizes(w=w, h=h, radius=radius)
    if radius := min(radius, w / 2, h / 2):
        return _RoundedBox(x + w / 2, y + h / 2, w / 2 - radius, h / 2 - radius, radius)
    return _Box((x, y, x + w, y + h))


def polygon(points: PointList) -> Region:
    corners = _corners(points, 3)
    return _Polygon(Lines(corners, np.array([len(corners)]), np.array([True])))


def star(cx: float, cy: float, r: float, inner: float | None = None, points: int = 5) -> Region:
    """A star with one tip straight up. Its notches are `inner` from the centre, 0.4 r by default."""
    check_sizes(r=r, inner=inner or 0)
    if points not in range(2, 10_001):
        raise PixeltoolsError(f"a star has a whole number of points from 2 to 10,000, not {points}.")
    tips = np.tile([r, 0.4 * r if inner is None else inner], int(points)) * np.exp(
        1j * np.pi * (np.arange(2 * points) / points - 0.5)
    )
    return polygon(np.column_stack([tips.real, tips.imag])).moved(cx, cy)


def half_plane(x: float, y: float, angle: float) -> Region:
    """Everything on one side of a line through `(x, y)`: the side that `angle` points to. 90 is below."""
    return _HalfPlane().rotated(angle).moved(x, y)


def sector(cx: float, cy: float, r: float, start: float, end: float) -> Region:
    """A slice of a circle, clockwise from the angle `start` to `end`."""
    check_numbers(start=start, end=end)
    if abs(end - start) >= 360:
        return circle(cx, cy, r)
    sweep = (end - start) % 360
    spokes = [0, *(2 * r * direction(start + sweep * step / 4) for step in range(5))]
    return circle(cx, cy, r) & polygon([(cx + spoke.real, cy + spoke.imag) for spoke in spokes])


def path(data: str) -> Region:
    """What SVG path data encloses, by the non-zero rule.

    >>> path("M 0 0 H 10 A 10 10 0 0 1 0 10 Z").contains(7, 7)
    True
    """
    return filled(_parsed(data))


def filled(curves: Curves) -> Region:
    return _Polygon(curves) if len(curves.counts) else union([])


def stroke(line: str | PointList, width: float, *, closed: bool = False) -> Region:
    """A line with round ends and corners, along SVG path data or through points."""
    check_sizes(width=width)
    if isinstance(line, str):
        course: Curves | Lines = _parsed(line)
        if closed:
            course = course._replace(closed=np.ones_like(course.closed))
    else:
        corners = _corners(line, 1)
        course = Lines(corners, np.array([len(corners)]), np.array([closed]))
    return stroked(course, width)


def stroked(course: Curves | Lines, width: float) -> Region:
    return _Polygon(course, width / 2) if width and len(course.counts) else union([])


def mask(array: ArrayLike) -> Region:
    """The pixels of a 2-D array that are true, or more than half lit. Each is a unit square, from (0, 0)."""
    values = np.asarray(array)
    if values.ndim != 2 or not values.size or values.dtype.kind not in "buif" or np.isnan(values).any():
        raise PixeltoolsError(
            f"a mask is a 2-D array of numbers without NaN; this one has the shape {values.shape}."
        )
    white = 1 if values.max() <= 1 else full_scale(values.dtype) if values.dtype == np.uint16 else 255
    lit = values > white / 2
    return where(lambda x, y: lit[y.astype(np.intp), x.astype(np.intp)], (0, 0, lit.shape[1], lit.shape[0]))


def where(predicate: Callable[[Array, Array], ArrayLike], bounds: Bounds | None = None) -> Region:
    """The points for which a function of two arrays is true. `bounds` limits it, which saves time."""
    if not callable(predicate):
        raise PixeltoolsError("where() takes a function of x and y, such as lambda x, y: x > y.")
    if bounds is not None:
        check_sizes(width=bounds[2] - bounds[0], height=bounds[3] - bounds[1])
    return _Predicate(predicate, bounds or EVERYWHERE)


def _parsed(data: str) -> Curves:
    if not isinstance(data, str):
        raise PixeltoolsError(f"path data is text such as 'M 0 0 L 9 9', not {type(data).__name__}.")
    return parse_path(data)


def _corners(points: PointList, least: int) -> Array:
    try:
        pairs = np.array(points if isinstance(points, np.ndarray) else list(points), float, order="C")
    except (TypeError, ValueError):
        pairs = np.zeros(0)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or len(pairs) < least:
        raise PixeltoolsError(f"expected a list of at least {least} points, each (x, y).")
    to_complex(np.abs(pairs).max(axis=0).tolist())
    return pairs.view(complex)[:, 0]


def _loop(points: Array) -> Edges:
    return Edges(points, np.concatenate([points[1:], points[:1]]))


class _Outlined(Region):
    @abstractmethod
    def _edges(self, tolerance: float) -> Edges: ...

    def _trace(self, view: Affine, window: Window) -> Traced:
        starts, ends = self._edges(window.tolerance / view.stretch)
        return Edges(view(starts), view(ends))


class _Box(_Outlined):
    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds

    def _contains(self, x: Array, y: Array) -> Array:
        return within(self.bounds, x, y)

    def _edges(self, tolerance: float) -> Edges:
        left, top, right, bottom = self.bounds
        return _loop(np.array([left + 1j * top, right + 1j * top, right + 1j * bottom, left + 1j * bottom]))


class _RoundedBox(_Outlined):
    """Everything within `radius` of a box, which for a circle has no size."""

    def __init__(self, cx: float, cy: float, half_width: float, half_height: float, radius: float) -> None:
        self._centre, self._half, self._radius = (
            complex(cx, cy),
            complex(half_width, half_height),
            float(radius),
        )
        across, down = half_width + radius, half_height + radius
        self.bounds = cx - across, cy - down, cx + across, cy + down

    def _contains(self, x: Array, y: Array) -> Array:
        across, down = x - self._centre.real, y - self._centre.imag
        if self._half:
            across, down = (
                np.maximum(np.abs(across) - self._half.real, 0),
                np.maximum(np.abs(down) - self._half.imag, 0),
            )
        across *= across
        across += np.square(down, out=down)
        return (across <= self._radius**2) & (self._radius > 0)

    def _edges(self, tolerance: float) -> Edges:
        pieces = min(int(0.5 * math.sqrt(self._radius / tolerance)) + 3, 4096)
        # Corners a little outside the circle and edges a little inside give the true area.
        step = math.pi / 2 / pieces
        quarter = self._radius * math.sqrt(step / math.sin(step)) * np.exp(1j * step * np.arange(pieces + 1))
        if not self._half:
            return _loop(self._centre + np.multiply.outer([1, 1j, -1, -1j], quarter[:-1]).ravel())
        quarter[0], quarter[-1] = self._radius, 1j * self._radius
        lower = np.concatenate([quarter + self._half, 1j * quarter - self._half.conjugate()])
        return _loop(self._centre + np.concatenate([lower, -lower]))


class _Polygon(_Outlined):
    """The inside of lines or curves, or with a radius, a stroke along them."""

    def __init__(self, course: Curves | Lines, radius: float = 0) -> None:
        self._course, self._radius = course, radius
        self._cached: tuple[float, Edges] = (0, NO_EDGES)
        x, y = course[0].real, course[0].imag
        self.bounds = (
            float(x.min() - radius),
            float(y.min() - radius),
            float(x.max() + radius),
            float(y.max() + radius),
        )

    def _edges(self, tolerance: float) -> Edges:
        known, edges = self._cached
        if known != tolerance:
            lines = self._course.flattened(tolerance) if isinstance(self._course, Curves) else self._course
            if self._radius:
                edges = Edges(*stroke_outline(lines, self._radius, tolerance))
            else:
                edges = Edges(lines.points, lines.points[following(lines.counts)])
            self._cached = tolerance, edges
        return edges

    def _contains(self, x: Array, y: Array) -> Array:
        inside = within(self.bounds, x, y)
        near = inside.nonzero()[0]
        if len(near):
            left, top, right, bottom = self.bounds
            starts, ends = self._edges(2e-5 * max(right - left, bottom - top))
            inside[near] = _winding(starts, ends, x[near], y[near]) != 0
        return inside


def _winding(starts: Array, ends: Array, x: Array, y: Array) -> Array:
    """How often the edges wind around each point. Sorted by y, the points beside an edge are one slice."""
    winding = np.zeros(len(x), np.int32)
    if len(starts) <= _FEW_EDGES:
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            if start.imag != end.imag:
                crosses = ((y >= start.imag) != (y >= end.imag)) & _is_right_of(start, end, x, y)
                winding += crosses if end.imag > start.imag else -crosses.view(np.int8)
        return winding
    order = y.argsort()
    x, y = x[order], y[order]
    begin, finish = y.searchsorted(starts.imag), y.searchsorted(ends.imag)
    for edge in (begin != finish).nonzero()[0].tolist():
        beside = slice(*sorted((begin[edge], finish[edge])))
        crosses = _is_right_of(starts[edge], ends[edge], x[beside], y[beside])
        winding[beside] += crosses if finish[edge] > begin[edge] else -crosses.view(np.int8)
    winding[order] = winding.copy()
    return winding


def _is_right_of(start: complex, end: complex, x: Array, y: Array) -> Array:
    return x >= start.real + (y - start.imag) * ((end.real - start.real) / (end.imag - start.imag))


class _HalfPlane(Region):
    bounds = EVERYWHERE

    def _contains(self, x: Array, y: Array) -> Array:
        return x >= 0

    def _trace(self, view: Affine, window: Window) -> Traced:
        left, top, right, bottom = view.inverse().bounds((0, 0, window.width, window.height))
        return _Box((max(left - 1, 0), top - 1, max(right + 1, 0), bottom + 1))._trace(view, window)


class _Predicate(Region):
    def __init__(self, predicate: Callable[[Array, Array], ArrayLike], bounds: Bounds) -> None:
        self._predicate, self.bounds = predicate, bounds

    def _contains(self, x: Array, y: Array) -> Array:
        inside = within(self.bounds, x, y)
        if count := np.count_nonzero(inside):
            answer = np.asarray(self._predicate(x[inside], y[inside]))
            if answer.shape not in ((), (count,)):
                raise PixeltoolsError(
                    f"a predicate must give one answer a point: {count}, not {answer.shape}."
                )
            inside[inside] = answer.astype(bool)
        return inside

    def _trace(self, view: Affine, window: Window) -> Traced:
        back = view.inverse()

        def contains(pixels: Array) -> Array:
            points = back(pixels).ravel()
            return self._contains(points.real, points.imag).reshape(pixels.shape)

        return Sampled(contains)
