"""The rank and suit in a card's corners."""

from typing import NamedTuple

from pixeltools import Region, union

from ..typography.shaping import shape
from .easel import Design, Easel
from .pips import pip
from .playing_cards import JOKER, PlayingCard

_CAP_HEIGHT = 0.712  # of an em


class Corner(NamedTuple):
    """The box that the top left index stands in."""

    left: float
    top: float
    width: float
    letter: float
    pip: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + 1.26 * self.letter + self.pip


def corner(design: Design, *, joker: bool = False) -> Corner:
    left, top = design.margin - design.right, design.margin - design.bottom + 8
    if joker:  # A column of letters, and no pip.
        return Corner(left, top, 96, 0, 410) if design.is_jumbo else Corner(left, top, 76, 0, 340)
    return Corner(left, top, 156, 186, 128) if design.is_jumbo else Corner(left, top, 76, 92, 70)


def suit_color(design: Design, card: PlayingCard) -> str:
    suit = {"red": "hearts", "black": "spades"}.get(card.suit, card.suit)
    return str(getattr(design.theme, suit))


def add_indices(easel: Easel, design: Design, card: PlayingCard) -> None:
    place = corner(design, joker=card.rank == JOKER)
    middle = place.left + place.width / 2
    label = getattr(design.theme, f"{card.rank}_index", card.rank).strip()
    if card.rank == JOKER:
        pitch = min(place.pip / len(label), place.width * 1.2)
        index = union(
            _letters(letter, design, pitch * 0.82, place.width).moved(
                middle, place.top + pitch * (row + 0.82)
            )
            for row, letter in enumerate(label)
        )
    else:
        index = _letters(label, design, place.letter, place.width).moved(middle, place.top + place.letter)
        index |= pip(card.suit, place.pip).moved(middle, place.bottom - place.pip / 2)
    for turn in (0, 180):
        easel.fill(index.rotated(turn), suit_color(design, card))


def _letters(label: str, design: Design, height: float, room: float) -> Region:
    """Centred on the origin's baseline, and condensed if too wide, as a 10 is."""
    line = shape(label, design.theme.index_font)
    if label.isdigit():  # Set tight, which leaves the figures more width.
        glyphs = tuple(glyph._replace(at=glyph.at - 0.07 * place) for place, glyph in enumerate(line.glyphs))
        line = line._replace(glyphs=glyphs)
    if not (region := line.region()).bounds[0] < region.bounds[2]:
        return region
    left, _, right, tail = region.bounds
    size = height / _CAP_HEIGHT
    if tail > 0.08:  # A long-tailed J or Q is lifted clear of what stands below it.
        region = region.moved(0, 0.08 - tail).scaled(
            1, (_CAP_HEIGHT + 0.08) / (_CAP_HEIGHT + tail), about=(0, 0.08)
        )
    return region.moved(-(left + right) / 2, 0).scaled(min(size * 0.92, room / (right - left)), size)
