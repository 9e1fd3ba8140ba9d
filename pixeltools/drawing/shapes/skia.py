"""Skia's path operations, on our curves.

Skia works in single precision, and to a tolerance meant for pixels, so shapes are first scaled to suit it.
"""

from collections.abc import Sequence
from typing import Any

import pathops

from pixeltools.geometry.affine import Affine, Bounds, longer_side
from pixeltools.geometry.curves import NO_CURVES, Curves
from pixeltools.geometry.path_data import Pen

_WORKING_SIZE = 8192


def stroke_to_fill(
    curves: Curves, width: float, cap: str, join: str, miter_limit: float, dashes: Sequence[float]
) -> Curves:
    view = _working_view(curves.bounds(width))
    scale, path = view.stretch, _to_skia(curves, view)
    path.stroke(
        width * scale,
        pathops.LineCap[f"{cap.upper()}_CAP"],
        pathops.LineJoin[f"{join.upper()}_JOIN"],
        miter_limit,
        [length * scale for length in dashes] or None,
    )
    return _from_skia(path, view)


def combine(operator: str, parts: Sequence[Curves]) -> Curves | None:
    """Apply `|`, `&` or `-` to the parts, giving curves that cross nowhere. Return None if Skia gives up."""
    if not any(parts):
        return NO_CURVES
    view = _working_view(Curves.of(parts).bounds())
    operation = pathops.PathOp[{"|": "UNION", "&": "INTERSECTION", "-": "DIFFERENCE"}[operator]]
    result, *others = (_to_skia(part, view, is_filled=True) for part in parts)
    try:
        for other in others or [pathops.Path()]:
            result = pathops.op(result, other, operation, fix_winding=True, keep_starting_points=False)
    except pathops.PathOpsError:
        return None
    return _from_skia(result, view).clockwise()


def even_odd_to_nonzero(curves: Curves) -> Curves | None:
    """Return curves whose non-zero fill is the even-odd fill of these, or None if Skia gives up."""
    view = _working_view(curves.bounds())
    path = _to_skia(curves, view)
    path.fillType = pathops.FillType.EVEN_ODD
    try:
        path.simplify(fix_winding=True, keep_starting_points=False)
    except pathops.PathOpsError:
        return None
    return _from_skia(path, view)


def _working_view(bounds: Bounds) -> Affine:
    scale = _WORKING_SIZE / (longer_side(bounds) or 1)
    return Affine(scale, 0, -scale * complex(*bounds[:2]))


def _to_skia(curves: Curves, view: Affine, *, is_filled: bool = False) -> Any:
    """Convert curves. Those of a fill are closed, since Skia hands a simple shape back as it came."""
    path = pathops.Path()
    draw = {"M": path.moveTo, "L": path.lineTo, "C": path.cubicTo, "Z": path.close}
    for command, points in curves.transformed(view).commands():
        if is_filled and command == "M":
            path.close()
        draw[command](*(number for point in points for number in (point.real, point.imag)))
    if is_filled:
        path.close()
    return path


def _from_skia(path: Any, view: Affine) -> Curves:
    path.convertConicsToQuads(0.2)
    pen = Pen()
    draw: dict[Any, Any] = {
        pathops.PathVerb.MOVE: pen.move,
        pathops.PathVerb.LINE: pen.line,
        pathops.PathVerb.QUAD: pen.quadratic,
        pathops.PathVerb.CUBIC: pen.cubic,
        pathops.PathVerb.CLOSE: pen.close,
    }
    for verb, points in path:
        draw[verb](*(complex(*point) for point in points))
    return pen.curves().transformed(view.inverse())
