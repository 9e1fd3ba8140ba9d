"""The theme's back on a piece of any size and shape."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pixeltools import Picture, outline
from procedural.cards.artwork.easel import Design
from procedural.cards.card import Card, Drawing
from procedural.cards.pieces import Piece
from procedural.cards.sizes import Size

from .back import BackDesign, make_back
from .field import field_of

_SQUARE = Size(1050, 1050)
_SHOWN_SIDE = 780  # of that square, well inside its border
_RIM, _WIDEST_RIM = 0.06, 30  # as a share of the shorter side, and in dots


def make_piece_back(design: Design, piece: Piece, tint: str | None = None) -> Card:
    """Make the back of a piece. One that is no card gets the middle of the design, and a rim along its cut."""
    reverse = piece.reverse()
    card = make_back(design._replace(size=piece.size), tint)
    assert isinstance(card.face, Drawing)
    if piece.is_card or card.face.sources:
        return Card(card.name, card.face._replace(cut=reverse.cut))
    return Card(card.name, Drawing(piece.size, partial(_draw, design, reverse), cut=reverse.cut))


def give_backs(
    cards: Sequence[Card], back: Card, design: Design, tint: str | None = None
) -> tuple[list[Card], Card]:
    """Return the cards and the deck's back. That is for the first kind of piece, and other kinds get their own."""
    first = cards[0].piece
    if back.piece != first.reverse():
        back = make_piece_back(design, first, tint)
    others = {card.piece for card in cards if not card.back} - {first}
    backs = {piece: replace(make_piece_back(design, piece, tint), name=str(piece)) for piece in others}
    return [card if card.back else replace(card, back=backs.get(card.piece)) for card in cards], back


def _draw(design: Design, piece: Piece, width: float) -> Picture:
    scale, (across, down) = max(piece.size) / _SHOWN_SIDE, piece.size
    square = BackDesign(design._replace(size=_SQUARE))(width * scale * _SQUARE.width / across)
    art = square.moved(-_SQUARE.width / 2, -_SQUARE.height / 2).scaled(scale).moved(across / 2, down / 2)
    rim = min(_RIM * min(piece.size), _WIDEST_RIM)
    field, colors = piece.grown(-rim), field_of(design)
    picture = Picture(*piece.size, colors.deep).fill(field, art)
    return picture.fill(outline(field, rim / 4), colors.accent)
