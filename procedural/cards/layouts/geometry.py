"""Boxes and shapes on a card."""

import math
from functools import lru_cache

from pixeltools import PixeltoolsError, circle, path, rect, star
from pixeltools.drawing import Path, Shape
from pixeltools.errors import suggestion
from pixeltools.geometry import Affine
from procedural.art.ornaments import scalloped, symmetric
from procedural.boxes import Box
from procedural.cards.sizes import MM, SAFE_MARGIN, USUAL_BLEED, WIDEST_BLEED, Size

from .reading import join_choices

# People write a poker card as 63×88, and it is 63.5×88.9.
_EDGE_TOLERANCE = 0.95 * MM
_SHAPES: dict[str, Shape] = {
    "ellipse": circle(0, 0, 1),
    "circle": circle(0, 0, 1),
    "star": star(0, 0, 1, 0.46),
    "diamond": star(0, 0, 1, 1, 2),
    "hexagon": star(0, 0, 1, 1, 3),
    "shield": symmetric("M 0 -96 Q 40 -78 84 -86 C 92 10 64 66 0 102"),
    "seal": scalloped(circle(0, 0, 51), 16, 0.45),
}


def named_boxes(size: Size) -> dict[str, Box]:
    card = Box(0, 0, *size)
    return {"card": card, "safe": card.inset(SAFE_MARGIN + 1), "bleed": card.inset(-USUAL_BLEED)}


def stretch_box(box: Box, written_for: Size, size: Size) -> Box:
    """Stretch a box that was scaled evenly over a card of another shape. A square one stays square."""
    across, down = size.width / written_for.width, size.height / written_for.height
    across, down = across / min(across, down), down / min(across, down)
    wide = Box(box.left * across, box.top * down, box.width * across, box.height * down)
    if math.isclose(box.width, box.height):
        return wide.inset((wide.width - box.width) / 2, (wide.height - box.height) / 2)
    return wide


def extend_to_edges(box: Box, size: Size, margin: float) -> Box:
    """Move each side that touches the trim to at least `margin` beyond it."""
    left, top, right, bottom = box.bounds
    left, top = (min(side, -margin) if side < _EDGE_TOLERANCE else side for side in (left, top))
    right, bottom = (
        max(side, end + margin) if side > end - _EDGE_TOLERANCE else side
        for side, end in zip((right, bottom), size, strict=True)
    )
    return box if (left, top, right, bottom) == box.bounds else Box.of((left, top, right, bottom))


def extend_into_bleed(box: Box, size: Size) -> Box:
    return extend_to_edges(box, size, WIDEST_BLEED + MM)


def parse_shape(value: object) -> str:
    """Check a shape's name or its path data, and return it as `shape_in` takes it."""
    text, names = str(value).strip(), ["rect", *_SHAPES]
    if text.lower() in names:
        return text.lower()
    if text[:1] not in "Mm" or text.isalpha():
        hint = suggestion(text, names) or f" Use {join_choices(names)}, or path data."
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
