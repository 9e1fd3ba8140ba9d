"""The 54 faces of the standard deck."""

from collections.abc import Mapping
from functools import partial

from pixeltools import Picture
from procedural.cards.card import SMALL_WIDTH, Card, Drawing
from procedural.cards.photos.sitters import Sitter, Sitting
from procedural.cards.playing_cards import JOKER, PACK, PlayingCard

from .aces import draw_ace
from .courts.figure import draw_court
from .courts.jokers import draw_joker
from .easel import Design
from .indices import add_indices
from .numbers import draw_number, is_two_way

_COURTS = ("jack", "queen", "king")


def standard_cards(design: Design, sittings: Mapping[PlayingCard, Sitting]) -> list[Card]:
    return [Card(card.name, _drawing(design, card, sittings.get(card)), card.match) for card in PACK]


def _drawing(design: Design, card: PlayingCard, sitting: Sitting | None) -> Drawing:
    sitter, sources, warnings = sitting or (None, (), ())
    draw = partial(_face, design, card, sitter)
    return Drawing(design.size, draw, _is_two_way(card), sources, warnings=warnings)


def _is_two_way(card: PlayingCard) -> bool:
    return card.rank in _COURTS or (card.rank not in ("ace", JOKER) and is_two_way(card))


def _face(design: Design, card: PlayingCard, sitter: Sitter | None, width: float) -> Picture:
    design = design._replace(small=width < SMALL_WIDTH)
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
