"""Overlays that show a card's trim, safe zone and slots."""

from dataclasses import replace
from functools import partial

from pixeltools import Picture, path, rect, stroke
from procedural.boxes import Box
from procedural.typography.lines import text
from procedural.typography.shaping import replace_missing_characters

from .card import Card, Drawing, Guide
from .pieces import inner_outline
from .sizes import SAFE_MARGIN

_TRIM, _SAFE, _SLOT = "#ff1f3d", "#00b050", "#0a7cff"
_LABEL = 17  # dots


def with_guides(card: Card) -> Card:
    """Return the card with its trim, safe zone and slots outlined on its face."""
    own = card.face if isinstance(card.face, Drawing) else Drawing(card.size, card.picture)
    bare = replace(card, back=None)
    return replace(card, face=own._replace(draw=partial(_draw, bare, own.guides), two_way=False))


def _draw(card: Card, guides: tuple[Guide, ...], width: float) -> Picture:
    face, whole = card.picture(width).snapshot(), Box(0, 0, *card.size)
    picture = Picture(*card.size, face.background if face.background[3] else "white").extend(face.layers)
    weight = max(2, whole.width / width)
    labelled: dict[tuple[int, int, float], float] = {}
    for name, box, degrees in guides:
        picture.fill(stroke(rect(*box), weight).rotated(degrees, about=box.centre), _SLOT)
        # Slots that start at one corner have their names side by side.
        left, top = max(box.left, SAFE_MARGIN / 3), max(box.top, SAFE_MARGIN / 3)
        corner = round(left / _LABEL), round(top / _LABEL), degrees
        left = labelled.get(corner, left)
        label = text(replace_missing_characters(name, "sans-bold"), left + 4, top + _LABEL, _LABEL)
        labelled[corner] = right = max(label.bounds[2], left) + 4
        plate = rect(left, top, right - left, 1.3 * _LABEL)
        picture.fill(plate.rotated(degrees, about=box.centre), _SLOT, opacity=0.8)
        picture.fill(label.rotated(degrees, about=box.centre), "white")
    piece = card.piece
    if piece.is_rectangular:
        safe, trim = rect(*whole.inset(piece.safe_margin)), rect(*whole)
    else:
        inner = inner_outline(piece, piece.safe_margin)
        safe, trim = path(inner[0]) if inner else piece.outline(), piece.outline()
    # Over white, so that they show on a card of any colour.
    picture.fill(stroke(safe, 1.5 * weight), "white")
    picture.fill(stroke(safe, 1.5 * weight, cap="butt", dashes=(14, 7)), _SAFE)
    return picture.fill(stroke(trim, 6 * weight), "white").fill(stroke(trim, 4 * weight), _TRIM)
