"""Shapes that decoration is made of."""

from functools import lru_cache

import numpy as np

from pixeltools import path
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Curves, Lines, Points


@lru_cache(maxsize=256)
def symmetric(right_half: str) -> Shape:
    """Return a closed shape from the path of its right half, which starts and ends on x = 0."""
    half = path(right_half)
    return half.joined(Path(half.mirrored().curves.reversed()))


def polyline(points: Points, *, closed: bool = True) -> Shape:
    """Return straight lines through complex points."""
    return Path(Lines.through(points, closed=closed))


def scalloped(line: Shape, count: int, bulge: float = 0.55) -> Shape:
    """Turn a line into a chain of bumps on its left hand, for curls, lace and clouds."""
    places, _ = line.along(count)
    places = np.append(places, places[0]) if line.curves.closed[0] else places
    step = np.append(np.diff(places), 0)
    lift = step * -1j * bulge
    controls = np.column_stack([places, places + lift, places + step + lift, places + step])
    return Path(Curves(controls, np.array([len(places)]), line.curves.closed[:1]))


def leaf(length: float, width: float) -> Shape:
    """Return a leaf that points up from the origin."""
    return _LEAF.scaled(width, length)


def leaf_pair(length: float, width: float, degrees: float) -> Shape:
    """Return two leaves on a stem that runs along x, the upper one `degrees` clockwise from straight up."""
    return leaf(length, width).rotated(degrees) + leaf(length, width).rotated(180 - degrees)


_LEAF = symmetric("M 0 -1 C .5 -.72 .82 -.3 0 0")
