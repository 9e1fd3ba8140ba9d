"""The rank and suit in a card's corners."""

from typing import NamedTuple

from pixeltools import union
from procedural.cards.playing_cards import JOKER, PlayingCard
from procedural.cards.themes.theme import NUMERALS

from .easel import Design, Easel
from .labels import in_box, in_column


class Corner(NamedTuple):
    """The box that the top left index stands in."""

    left: float
    top: float
    width: float
    letter_height: float
    pip_height: float
    """A joker has no pip, and this is the length of its column of letters."""

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + 1.26 * self.letter_height + self.pip_height


def corner(design: Design, *, joker: bool = False) -> Corner:
    left, top = design.margin - design.right, design.margin - design.bottom + 8
    if joker:
        return Corner(left, top, 96, 0, 410) if design.is_jumbo else Corner(left, top, 76, 0, 340)
    return Corner(left, top, 156, 186, 128) if design.is_jumbo else Corner(left, top, 76, 92, 70)


def drawn_suit(card: PlayingCard) -> str:
    """Return the card's suit. The red joker is drawn as a heart, and the black one as a spade."""
    return {"red": "hearts", "black": "spades"}.get(card.suit, card.suit)


def suit_color(design: Design, card: PlayingCard) -> str:
    return str(getattr(design.theme, drawn_suit(card)))


def add_indices(easel: Easel, design: Design, card: PlayingCard) -> None:
    """Add the index at the top left, and again upside down at the bottom right."""
    place = corner(design, joker=card.rank == JOKER)
    middle, font = place.left + place.width / 2, design.theme.index_font
    text = _text_of(design, card.rank)
    if card.rank == JOKER:
        labels = [
            one.moved(middle, place.top) for one in in_column(text, font, place.pip_height, place.width)
        ]
        pips = []
    else:
        labels = [
            in_box(text, font, place.letter_height, place.width).moved(
                middle, place.top + place.letter_height
            )
        ]
        pips = [design.pip(card.suit, place.pip_height).moved(middle, place.bottom - place.pip_height / 2)]
    index = easel.blank()
    index.fill(union([*(label.outlines for label in labels), *pips]), suit_color(design, card))
    index.layers += [layer for label in labels for layer in label.emoji]
    easel.add_two_way(index)


def _text_of(design: Design, rank: str) -> str:
    if rank in NUMERALS:
        return design.theme.numerals_index[NUMERALS.index(rank)].strip()
    return str(getattr(design.theme, f"{rank}_index")).strip()
