"""The curves around any region: for its outline, and for vector files."""

import numpy as np

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.drawing.rasterizer import ScanWindow
from pixeltools.geometry.affine import (
    Affine,
    Bounds,
    Points,
    expand_bounds,
    intersect_bounds,
    is_empty,
    longer_side,
)
from pixeltools.geometry.curves import NO_CURVES, Curves, Lines

from . import skia
from .paths import Path, Shape
from .primitives import HalfPlane, MaskRegion, Rectangle
from .region import Combination, PlacedRegion, Region
from .strokes import Stroke

_TRACED_SIDE, _CHECKED_SIDE = 1500, 96  # pixels
_TRACING_ERROR = 0.08  # of a pixel
_MAX_DISAGREEMENT = 0.3  # of a pixel's coverage, between Skia's result and the region
_MAX_CURVES = 150_000  # Skia's time grows with their square.


def enclosing_curves(region: Region, window: Bounds) -> Curves:
    """Return curves whose non-zero fill is the region, within a finite window. They may cross."""
    seen = intersect_bounds(region.bounds, window)
    if is_empty(seen):
        return NO_CURVES
    match region:
        case Rectangle(bounds):  # It may be vast, and viewers count in single precision.
            return Rectangle(intersect_bounds(bounds, expand_bounds(seen, longer_side(seen)))).curves
        case Shape():
            return region.curves
        case Stroke():
            return region.outline_curves
        case PlacedRegion(inner, affine):
            return enclosing_curves(inner, affine.inverse().bounds(seen)).transformed(affine)
        case HalfPlane():
            _, top, right, bottom = expand_bounds(seen, longer_side(seen))
            return Rectangle((0, top, right, bottom)).curves if right > 0 else NO_CURVES
        case MaskRegion(mask):
            return _trace_mask(mask)
        case Combination("|", [only]):
            return enclosing_curves(only, seen)
        case Combination("|", parts):
            return Curves.of(boundary(part, seen) for part in parts)
        case Combination(operator, parts):
            return _combine_checked(operator, [enclosing_curves(part, seen) for part in parts], seen)
    return _trace_contours(region, seen)


def boundary(region: Region, window: Bounds) -> Curves:
    """Return the region's true edge within a finite window: clockwise, and anticlockwise around holes."""
    curves = enclosing_curves(region, window)
    inner = region.region if isinstance(region, PlacedRegion) else region
    is_united = isinstance(inner, Combination) and inner.operator == "|"
    if curves and (is_united or isinstance(inner, Path | Stroke)):
        return _combine_checked("|", [curves], intersect_bounds(region.bounds, window))
    return curves


def _combine_checked(operator: str, parts: list[Curves], window: Bounds) -> Curves:
    """Combine curves with Skia. Now and then it fails, or errs in silence: then trace the region's pixels."""
    region = Combination(operator, tuple(map(Path, parts)))  # type: ignore[arg-type]
    if sum(len(part.points) for part in parts) <= _MAX_CURVES:
        curves = skia.combine(operator, parts)
        if curves is not None:
            expected, found = (
                _render_coverage(one, window, _CHECKED_SIDE)[0] for one in (region, Path(curves))
            )
            if np.abs(expected - found).max() < _MAX_DISAGREEMENT:
                return curves
    return _trace_contours(region, window)


def _render_coverage(region: Region, bounds: Bounds, side: int) -> tuple[Floats, Affine]:
    """Return the region's coverage as pixels with a margin, and the view that leads to them."""
    left, top, right, bottom = bounds
    scale = side / longer_side(bounds)
    view = Affine(scale, 0, 2 + 2j - scale * complex(left, top))
    window = ScanWindow(int((right - left) * scale) + 5, int((bottom - top) * scale) + 5, 6)
    return region._rasterize(view, window).flat().reshape(window.height, window.width), view


def _trace_contours(region: Region, bounds: Bounds) -> Curves:
    from skimage.measure import approximate_polygon  # Slow to import.

    shares, view = _render_coverage(region, bounds, _TRACED_SIDE)
    loops = []
    for loop in _contours(shares):
        kept = approximate_polygon(np.column_stack([loop.real, loop.imag]), _TRACING_ERROR)
        loops.append(kept[:, 0] + 1j * kept[:, 1])
    return _as_curves(loops).transformed(view.inverse())


def _trace_mask(mask: Mask) -> Curves:
    loops = []
    for middles in _contours(mask.astype(np.float32)):
        # The contour runs through the middle of each cell's side. Where it turns lies a corner.
        before, after = middles[:-1], middles[1:]
        is_upright = before.real % 1 == 0
        corners = np.where(is_upright, before.real + 1j * after.imag, after.real + 1j * before.imag)
        loops.append(corners[is_upright != (after.real % 1 == 0)])
    return _as_curves(loops)


def _contours(shares: Floats) -> list[Points]:
    from skimage.measure import find_contours  # Slow to import.

    return [loop[:, 1] + 1j * loop[:, 0] - (0.5 + 0.5j) for loop in find_contours(np.pad(shares, 1), 0.5)]


def _as_curves(loops: list[Points]) -> Curves:
    if not loops:
        return NO_CURVES
    lines = Lines(np.concatenate(loops), np.array([len(loop) for loop in loops]), np.ones(len(loops), bool))
    return lines.as_curves().clockwise()
