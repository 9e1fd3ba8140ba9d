"""Filling lines with words. Widths are in ems."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from .breaks import find_breaks
from .characters import SOFT_HYPHEN, ZERO_WIDTH_SPACE, clusters
from .shaping import ItemizedText

_LONGEST_WORD = 100  # characters. What is longer is no word, and may end a line anywhere.
_FIRST_UNHYPHENATED = "\u0590"  # Latin, Greek and Cyrillic come before it.


class TextFragment(NamedTuple):
    """A stretch of text that no line may break."""

    start: int
    end: int
    """Where it ends, without its trailing spaces."""
    suffix: str
    """A hyphen, if a line that ends here needs one."""
    last_width: float
    """Its width at the end of a line: with its suffix, and without spaces."""
    width: float
    """Its width within a line."""


class WrappedLine(NamedTuple):
    text: ItemizedText
    start: int
    end: int
    suffix: str

    def __str__(self) -> str:
        own = self.text.characters[self.start : self.end] + self.suffix
        return own.replace(SOFT_HYPHEN, "").replace(ZERO_WIDTH_SPACE, "")


def split_into_fragments(text: ItemizedText) -> list[TextFragment]:
    fragments = []
    breaks = [text.body_start + place for place in find_breaks(text.characters[text.body_start :])]
    for start, stop in pairwise([text.body_start, *breaks]):
        suffix = "-" if text.characters[start:stop].endswith(SOFT_HYPHEN) else ""
        fragment = _measure_fragment(text, start, stop, suffix)
        is_word = fragment.end - start <= _LONGEST_WORD
        fragments += [fragment] if is_word else _split_into_letters(text, fragment, hyphenate=False)
    return fragments


def split_wide_fragments(
    text: ItemizedText, fragments: list[TextFragment], max_width: float
) -> list[TextFragment]:
    """Split each fragment that is wider than a line into its letters."""
    parts = []
    max_width -= text.indent
    for fragment in fragments:
        parts += _split_into_letters(text, fragment) if fragment.last_width > max_width else [fragment]
    return parts


def _measure_fragment(text: ItemizedText, start: int, stop: int, suffix: str) -> TextFragment:
    end = start + len(text.characters[start:stop].rstrip())
    last_width = text.width(start, end, suffix)
    width = text.width(start, stop) if stop > end or suffix else last_width
    return TextFragment(start, end, suffix, last_width, width)


def _split_into_letters(
    text: ItemizedText, word: TextFragment, *, hyphenate: bool = True
) -> list[TextFragment]:
    characters = text.characters
    places = accumulate(map(len, clusters(characters[word.start : word.end])), initial=word.start)
    letters = []
    for start, stop in pairwise(places):
        around = characters[start] + characters[stop : stop + 1]
        can_hyphenate = stop < word.end and around.isalpha() and max(around) < _FIRST_UNHYPHENATED
        letters.append(_measure_fragment(text, start, stop, "-" if hyphenate and can_hyphenate else ""))
    if not letters:
        return [word]
    spaces = max(word.width - word.last_width, 0)
    return [*letters[:-1], letters[-1]._replace(width=letters[-1].width + spaces)]


def wrap_lines(text: ItemizedText, fragments: list[TextFragment], max_width: float) -> Iterator[WrappedLine]:
    """Fill lines greedily: each takes as many fragments as fit, and at least one."""
    start, used, previous = 0, 0.0, None
    max_width -= text.indent
    for fragment in fragments:
        if previous and used + fragment.last_width > max_width:
            yield WrappedLine(text, start, previous.end, previous.suffix)
            start, used = fragment.start, 0.0
        used, previous = used + fragment.width, fragment
    yield WrappedLine(text, start, fragments[-1].end, "")
