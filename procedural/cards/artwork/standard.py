"""The 54 faces of the standard deck."""

from collections.abc import Mapping
from functools import partial

from pixeltools import Picture
from procedural.cards.card import Card, Drawing
from procedural.cards.photos.sitters import Sitter, Sitting
from procedural.cards.playing_cards import JOKER, PACK, PlayingCard

from .aces import draw_ace
from .courts.figure import draw_court
from .courts.jokers import draw_joker
from .easel import Design
from .indices import add_indices
from .numbers import draw_number

_COURTS = ("jack", "queen", "king")
# The other ranks have pips on the middle row, or one without a partner.
_TWO_WAY_RANKS = ("2", "4", "10", *_COURTS)


def standard_cards(design: Design, sittings: Mapping[PlayingCard, Sitting]) -> list[Card]:
    return [Card(card.name, _drawing(design, card, sittings.get(card)), card.match) for card in PACK]


def _drawing(design: Design, card: PlayingCard, sitting: Sitting | None) -> Drawing:
    sitter, sources, warnings = sitting or Sitting(Sitter())
    draw = partial(_face, design, card, sitter)
    return Drawing(design.size, draw, card.rank in _TWO_WAY_RANKS, sources, warnings=warnings)


def _face(design: Design, card: PlayingCard, sitter: Sitter, width: float) -> Picture:
    design = design.at_width(width)
    easel = design.easel()
    if card.rank in _COURTS:
        draw_court(easel, design, card, sitter)
    elif card.rank == JOKER:
        draw_joker(easel, design, card, sitter)
    elif card.rank == "ace":
        draw_ace(easel, design, card)
    else:
        draw_number(easel, design, card)
    add_indices(easel, design, card)
    return design.picture(easel)
