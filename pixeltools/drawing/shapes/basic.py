"""The basic regions. Points are `(x, y)` with y down; angles are degrees, clockwise from the x axis."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from pixeltools.arrays.pixels import Floats
from pixeltools.errors import PixeltoolsError
from pixeltools.geometry.affine import EVERYWHERE, Bounds, Points, check_numbers, check_sizes, direction
from pixeltools.geometry.curves import NO_CURVES, Curves, Lines
from pixeltools.geometry.path_data import parse_path

from .paths import Path, PlacedShape, Shape
from .primitives import HalfPlane, MaskRegion, Predicate, Rectangle, RoundedRectangle
from .region import Region, union
from .strokes import Stroke, StrokeStyle

PointList = Sequence[Sequence[float]] | Floats


def circle(cx: float, cy: float, r: float) -> Shape:
    """Make a disc.

    Args:
        cx, cy: Its centre.
        r: Its radius.

    Returns:
        A region.

    >>> circle(0, 0, 5).contains(3, 3)
    True
    """
    check_numbers(cx=cx, cy=cy)
    check_sizes(r=r)
    return RoundedRectangle(complex(cx, cy), 0j, float(r))


def ellipse(cx: float, cy: float, rx: float, ry: float) -> Shape:
    """Make an upright ellipse.

    Args:
        cx, cy: Its centre.
        rx, ry: Half its width, and half its height.

    Returns:
        A region.

    >>> ellipse(0, 0, 8, 2).bounds
    (-8.0, -2.0, 8.0, 2.0)
    """
    check_sizes(rx=rx, ry=ry)
    return (circle(0, 0, 1).scaled(rx, ry) if rx * ry else Path(NO_CURVES)).moved(cx, cy)


def rect(x: float, y: float, w: float, h: float, radius: float = 0) -> Shape:
    """Make a rectangle.

    Args:
        x, y: Its top left corner.
        w, h: Its width and height.
        radius: Rounds its corners.

    Returns:
        A region.

    >>> rect(0, 0, 9, 9).contains(0.5, 0.5), rect(0, 0, 9, 9, radius=4).contains(0.5, 0.5)
    (True, False)
    """
    check_numbers(x=x, y=y)
    check_sizes(w=w, h=h, radius=radius)
    if radius := min(radius, w / 2, h / 2):
        centre, half = complex(x + w / 2, y + h / 2), complex(w / 2 - radius, h / 2 - radius)
        return RoundedRectangle(centre, half, float(radius))
    return Rectangle((float(x), float(y), float(x + w), float(y + h)))


def polygon(points: PointList) -> Shape:
    """Make the region that straight lines enclose.

    Args:
        points: At least three corners, each `(x, y)`.

    Returns:
        A region.

    >>> polygon([(0, 0), (9, 0), (0, 9)]).contains(2, 2)
    True
    """
    return Path(Lines.through(_checked_points(points, 3), closed=True))


def star(cx: float, cy: float, r: float, inner: float | None = None, points: int = 5) -> Shape:
    """Make a star with one tip straight up.

    Args:
        cx, cy: Its centre.
        r: How far its tips are from there.
        inner: How far its notches are, 0.4 r by default.
        points: How many tips it has.

    Returns:
        A region.

    >>> star(0, 0, 10).contains(0, -9), star(0, 0, 10).contains(0, 9)
    (True, False)
    """
    check_sizes(r=r, inner=inner or 0)
    if points not in range(2, 10_001):
        raise PixeltoolsError(f"a star has a whole number of points from 2 to 10,000, not {points}.")
    radii = np.tile([r, 0.4 * r if inner is None else inner], int(points))
    directions = np.exp(1j * np.pi * (np.arange(2 * points) / points - 0.5))
    return Path(Lines.through(radii * directions, closed=True)).moved(cx, cy)


def half_plane(x: float, y: float, angle: float) -> Region:
    """Make the region on one side of a straight line.

    Args:
        x, y: A point on the line.
        angle: Points away from the line, to the side that is meant. 90 is below.

    Returns:
        A region without bounds.

    >>> half_plane(0, 5, 90).contains(-100, 6)
    True
    """
    return HalfPlane().rotated(angle).moved(x, y)


def sector(cx: float, cy: float, r: float, start: float, end: float) -> Region:
    """Make a slice of a circle.

    Args:
        cx, cy, r: As for `circle`.
        start, end: The angles that it runs between, clockwise.

    Returns:
        A region.

    >>> sector(0, 0, 9, 0, 90).contains(3, 3)
    True
    """
    check_numbers(start=start, end=end)
    if abs(end - start) >= 360:
        return circle(cx, cy, r)
    sweep = (end - start) % 360
    spokes = [0, *(2 * r * direction(start + sweep * step / 4) for step in range(5))]
    return circle(cx, cy, r) & polygon([(cx + spoke.real, cy + spoke.imag) for spoke in spokes])


def path(data: str) -> Shape:
    """Make the region that curves enclose, by the non-zero rule.

    Args:
        data: SVG path data.

    Returns:
        A region.

    >>> path("M 0 0 H 10 A 10 10 0 0 1 0 10 Z").contains(7, 7)
    True
    """
    if not isinstance(data, str):
        raise PixeltoolsError(f"path data is text such as 'M 0 0 L 9 9', not {type(data).__name__}.")
    return Path(parse_path(data))


def stroke(
    line: str | PointList | Shape,
    width: float,
    *,
    closed: bool = False,
    cap: str = "round",
    join: str = "round",
    dashes: Sequence[float] | None = None,
) -> Region:
    """Make a line of some width.

    Args:
        line: SVG path data, points, or a path, circle, ellipse, rect, polygon or star.
        width: How thick the line is.
        closed: Leads it back to its start.
        cap: Its ends: round, butt (cut off) or square.
        join: Its corners: round, miter (pointed) or bevel. A point longer than four widths is bevelled.
        dashes: The lengths of a dash, a gap, and so on. Caps add to a dash, so `(0, 8)` gives dots.

    Returns:
        The line, as a region.

    >>> dashed = stroke("M 0 0 H 20", 2, cap="butt", dashes=(6, 4))
    >>> dashed.contains(3, 0), dashed.contains(8, 0)
    (True, False)
    """
    style = StrokeStyle.of(width, cap, join, dashes)
    if isinstance(line, str):
        line = path(line)
    if isinstance(line, PlacedShape) and line.affine.keeps_angles and not closed:
        # A fill and its line then share their curves, which a vector file holds once.
        unscaled = style.scaled(1 / line.affine.stretch)
        return _make_stroke(line.region.curves, unscaled).transformed(line.affine)
    if isinstance(line, Shape):
        return _make_stroke(replace(line.curves, closed=line.curves.closed | bool(closed)), style)
    if isinstance(line, Region):
        raise PixeltoolsError("this region is not one path. To draw along its edge, use outline().")
    return _make_stroke(Lines.through(_checked_points(line, 1), closed=bool(closed)), style)


def _make_stroke(chains: Curves | Lines, style: StrokeStyle) -> Region:
    return Stroke(chains, style) if style.width and len(chains) else union([])


def mask(array: ArrayLike) -> Region:
    """Make a region of some pixels of an array. Each is a unit square, from (0, 0).

    Args:
        array: 2-D. Its pixels count if they are true, or more than half lit.

    Returns:
        A region.

    >>> mask([[0, 1]]).contains(1.5, 0.5)
    True
    """
    try:
        values = np.asarray(array)
    except ValueError:
        raise PixeltoolsError("a mask's rows must all be of one length.") from None
    if values.ndim != 2 or not values.size or values.dtype.kind not in "buif" or np.isnan(values).any():
        raise PixeltoolsError(
            f"a mask is a 2-D array of numbers without NaN; this one has the shape {values.shape}."
        )
    if values.max() <= 1:
        return MaskRegion(values > 0.5)
    white = 65535 if values.dtype == np.uint16 else 255
    return MaskRegion(values > white / 2)


def where(predicate: Callable[[Floats, Floats], ArrayLike], bounds: Bounds | None = None) -> Region:
    """Make a region of the points for which a function is true.

    Args:
        predicate: Takes arrays of x and y, and gives one answer a point.
        bounds: Left, top, right and bottom. They limit the region, which saves time.

    Returns:
        A region.

    >>> where(lambda x, y: x > y).contains(2, 1)
    True
    """
    if not callable(predicate):
        raise PixeltoolsError("where() takes a function of x and y, such as lambda x, y: x > y.")
    if bounds is None:
        return Predicate(predicate, EVERYWHERE)
    try:
        left, top, right, bottom = bounds
        width, height = right - left, bottom - top
    except (TypeError, ValueError):
        raise PixeltoolsError(
            f"bounds are four numbers, (left, top, right, bottom), not {bounds!r}."
        ) from None
    check_sizes(width=width, height=height)
    return Predicate(predicate, (left, top, right, bottom))


def _checked_points(points: PointList, min_count: int) -> Points:
    try:
        pairs = np.array(points if isinstance(points, np.ndarray) else list(points), float, order="C")
    except (TypeError, ValueError):
        pairs = np.zeros(0)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or len(pairs) < min_count:
        raise PixeltoolsError(f"expected a list of at least {min_count} points, each (x, y).")
    x, y = np.abs(pairs).max(axis=0).tolist()
    check_numbers(x=x, y=y)
    return pairs.view(complex)[:, 0]
