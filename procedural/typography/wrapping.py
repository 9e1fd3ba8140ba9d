"""Filling lines with words. Widths are in ems."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from .breaks import break_places
from .characters import SOFT_HYPHEN, ZERO_WIDTH_SPACE, clusters
from .shaping import Text

_LONGEST_WORD = 100  # characters. What is longer is no word, and may end a line anywhere.
_FIRST_UNHYPHENATED = "\u0590"  # Latin, Greek and Cyrillic come before it.


class Piece(NamedTuple):
    """What cannot be broken."""

    start: int
    end: int
    """Before its spaces."""
    suffix: str
    """A hyphen, if a line that ends here needs one."""
    last_width: float
    """At the end of a line."""
    width: float
    """Within one."""


class Row(NamedTuple):
    text: Text
    start: int
    end: int
    suffix: str

    def __str__(self) -> str:
        own = self.text.characters[self.start : self.end] + self.suffix
        return own.replace(SOFT_HYPHEN, "").replace(ZERO_WIDTH_SPACE, "")


def pieces_of(text: Text) -> list[Piece]:
    pieces = []
    for start, stop in pairwise([0, *break_places(text.characters)]):
        piece = _piece(text, start, stop, "-" if text.characters[start:stop].endswith(SOFT_HYPHEN) else "")
        pieces += _letters(text, piece, hyphenate=False) if piece.end - start > _LONGEST_WORD else [piece]
    return pieces


def with_wide_ones_split(text: Text, pieces: list[Piece], room: float) -> list[Piece]:
    return [
        part for piece in pieces for part in (_letters(text, piece) if piece.last_width > room else [piece])
    ]


def _piece(text: Text, start: int, stop: int, suffix: str) -> Piece:
    end = start + len(text.characters[start:stop].rstrip())
    last_width = text.width(start, end, suffix)
    return Piece(
        start, end, suffix, last_width, text.width(start, stop) if stop > end or suffix else last_width
    )


def _letters(text: Text, word: Piece, *, hyphenate: bool = True) -> list[Piece]:
    characters = text.characters
    places = accumulate(map(len, clusters(characters[word.start : word.end])), initial=word.start)
    letters = []
    for start, stop in pairwise(places):
        around = characters[start] + characters[stop : stop + 1]
        takes_hyphen = (
            hyphenate and stop < word.end and around.isalpha() and max(around) < _FIRST_UNHYPHENATED
        )
        letters.append(_piece(text, start, stop, "-" if takes_hyphen else ""))
    spaces = word.width - word.last_width
    return (
        [*letters[:-1], letters[-1]._replace(width=letters[-1].width + max(spaces, 0))] if letters else [word]
    )


def rows_of(text: Text, pieces: list[Piece], room: float) -> Iterator[Row]:
    """Each takes as many pieces as fit, and at least one."""
    start, used, previous = 0, 0.0, None
    for piece in pieces:
        if previous and used + piece.last_width > room:
            yield Row(text, start, previous.end, previous.suffix)
            start, used = piece.start, 0.0
        used, previous = used + piece.width, piece
    yield Row(text, start, pieces[-1].end, "")
