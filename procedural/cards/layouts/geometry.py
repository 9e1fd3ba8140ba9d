"""Boxes on a card."""

import math

from procedural.boxes import Box
from procedural.cards.pieces import Piece
from procedural.cards.sizes import MM, USUAL_BLEED, WIDEST_BLEED, Size

# People write a poker card as 63×88, and it is 63.5×88.9.
_EDGE_TOLERANCE = 0.95 * MM


def named_boxes(piece: Piece) -> dict[str, Box]:
    card = Box(0, 0, *piece.size)
    return {"card": card, "safe": piece.safe_box(), "bleed": card.inset(-USUAL_BLEED)}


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
