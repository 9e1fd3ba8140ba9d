"""The 54 faces of the standard deck."""

from functools import partial

from pixeltools import Picture

from .aces import draw_ace
from .card import SMALL_WIDTH, Card, Drawing
from .courts.figure import draw_court
from .courts.jokers import draw_joker
from .easel import Design
from .indices import add_indices
from .numbers import draw_number, is_two_way
from .playing_cards import JOKER, PACK, PlayingCard

_ARTISTS = {"ace": draw_ace, "jack": draw_court, "queen": draw_court, "king": draw_court, JOKER: draw_joker}


def standard_cards(design: Design) -> list[Card]:
    return [
        Card(card.name, Drawing(design.size, partial(_face, design, card), _is_two_way(card)), card.match)
        for card in PACK
    ]


def _is_two_way(card: PlayingCard) -> bool:
    return _ARTISTS[card.rank] is draw_court if card.rank in _ARTISTS else is_two_way(card)


def _face(design: Design, card: PlayingCard, width: float) -> Picture:
    design = design._replace(small=width < SMALL_WIDTH)
    easel = design.easel()
    _ARTISTS.get(card.rank, draw_number)(easel, design, card)
    add_indices(easel, design, card)
    return design.picture(easel)
