"""The outline and the offset of any region."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.drawing.rasterizer import ScanWindow, Traced
from pixeltools.geometry.affine import Affine, Bounds, check_numbers, expand_bounds, longer_side

from .boundaries import boundary
from .region import Region, check_region, union
from .strokes import Stroke, StrokeStyle


def outline(
    region: Region,
    width: float,
    *,
    cap: str = "round",
    join: str = "round",
    dashes: Sequence[float] | None = None,
) -> Region:
    """Make a line along a region's edge, half inside it and half outside. Where parts overlap, there is no edge.

    Args:
        region: Any region, also text or a mask.
        width: How thick the line is.
        cap, join, dashes: As for `stroke`.

    Returns:
        The line, as a region.

    >>> from pixeltools import circle
    >>> ring = outline(circle(0, 0, 10), 2)
    >>> ring.contains(10.5, 0), ring.contains(0, 0)
    (True, False)
    """
    check_region(region, "outline")
    style = StrokeStyle.of(width, cap, join, dashes)
    if not width:
        return union([])
    if longer_side(region.bounds) == math.inf:
        return UnboundedOutline(region, style)
    return _stroke_boundary(region, style, region.bounds)


def offset(region: Region, distance: float, *, join: str = "round") -> Region:
    """Grow or shrink a region by the same distance all round.

    Args:
        region: Any region, also text or a mask.
        distance: Outward. A negative one shrinks it.
        join: How corners grow: round, miter or bevel.

    Returns:
        The new region.

    >>> from pixeltools import rect
    >>> offset(rect(0, 0, 10, 10), 3).contains(-2, 5), offset(rect(0, 0, 10, 10), -3).contains(2, 5)
    (True, False)
    """
    check_region(region, "offset")
    check_numbers(distance=distance)
    band = outline(region, 2 * abs(distance), join=join)
    return region | band if distance >= 0 else region - band


def _stroke_boundary(region: Region, style: StrokeStyle, window: Bounds) -> Region:
    curves = boundary(region, window)
    return Stroke(curves, style) if curves else union([])


@dataclass(frozen=True)
class UnboundedOutline(Region):
    """The outline of a region without bounds. It is computed for each window that is asked for."""

    region: Region
    style: StrokeStyle

    def __post_init__(self) -> None:
        self._set_bounds(expand_bounds(self.region.bounds, self.style.reach))
        self._set_nesting(self.region.nesting + 1)

    def _within(self, window: Bounds) -> Region:
        # The edge that the window cuts into the region must lie too far out to show.
        return _stroke_boundary(self.region, self.style, expand_bounds(window, 2 * self.style.reach))

    def _trace(self, view: Affine, window: ScanWindow) -> Traced:
        return self._within(view.inverse().bounds((0, 0, window.width, window.height)))._trace(view, window)

    def _contains(self, x: Floats, y: Floats) -> Mask:
        if not (is_finite := np.isfinite(x + y)).any():
            return np.zeros(len(x), bool)
        across, down = x[is_finite], y[is_finite]
        return self._within((across.min(), down.min(), across.max(), down.max()))._contains(x, y)
