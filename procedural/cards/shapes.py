"""The shapes that a slot or a piece can have: by name, or as SVG path data."""

from functools import lru_cache

from pixeltools import PixeltoolsError, circle, path, rect, star
from pixeltools.drawing import Path, Shape
from pixeltools.errors import series, suggestion
from pixeltools.geometry import Affine
from procedural.art.ornaments import scalloped, symmetric
from procedural.boxes import Box

_SHAPES: dict[str, Shape] = {
    "ellipse": circle(0, 0, 1),
    "circle": circle(0, 0, 1),
    "star": star(0, 0, 1, 0.46),
    "diamond": star(0, 0, 1, 1, 2),
    "hexagon": star(0, 0, 1, 1, 3),
    "shield": symmetric("M 0 -96 Q 40 -78 84 -86 C 92 10 64 66 0 102"),
    "seal": scalloped(circle(0, 0, 51), 16, 0.45),
}
SHAPE_NAMES = ("rect", *_SHAPES)


def parse_shape(value: object) -> str:
    """Check a shape's name or its path data, and return it as `shape_in` takes it."""
    text = str(value).strip()
    if text.lower() in SHAPE_NAMES:
        return text.lower().replace("ellipse", "circle")
    if text[:1] not in "Mm" or text.isalpha():
        hint = suggestion(text, SHAPE_NAMES) or f" Use {series(SHAPE_NAMES, 'or')}, or path data."
        raise PixeltoolsError(f"{value!r} is not a shape.{hint}")
    _in_unit_square(text)
    return text


def shape_in(box: Box, shape: str, radius: float) -> Shape:
    """Return a shape stretched to fill a box. Only a rect has a `radius`."""
    if shape == "rect":
        return rect(*box, radius)
    return Path(_in_unit_square(shape).curves.transformed(Affine.onto(box.bounds)))


@lru_cache(maxsize=256)
def _in_unit_square(shape: str) -> Shape:
    """Scale a shape to fill the unit square. A horizontal or vertical line lies in its middle."""
    own = _SHAPES[shape] if shape in _SHAPES else path(shape)
    if not own.curves:
        raise PixeltoolsError(f"{shape!r} draws nothing. Add a line or a curve.")
    left, top, right, bottom = own.bounds
    left, top, right, bottom = own.curves.flattened(max(right - left, bottom - top, 1e-6) / 1e4).bounds()
    if left == right:
        left, right = left - 1, right + 1
    if top == bottom:
        top, bottom = top - 1, bottom + 1
    return own.transformed(Affine.onto((left, top, right, bottom)).inverse())
