"""Text that wraps and shrinks until it fits its box."""

import re
import unicodedata
from itertools import accumulate
from typing import NamedTuple

from pixeltools import Region, union

from .lettering import is_right_to_left, shape

_LEADING = 1.22
_MIDDLE_TO_BASELINE = 0.36
_SHRINKING = 0.94
_WORD_SHRINKS_TO = 0.3  # Of the largest size. A word that would have to be smaller is broken instead.
# Chinese and Japanese may break after any character, but not before closing punctuation.
_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_FIRST_UNHYPHENATED = "\u0590"  # Latin, Greek and Cyrillic come before it.
_PIECE = re.compile(
    rf"[{_WIDE}][、。，！？：；）」』ー]*[ \t]*|[^ \t{_WIDE}-]*-+[ \t]*|[^ \t{_WIDE}-]+[ \t]*"
)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.left + self.width and self.top <= y < self.top + self.height

    def rows(self, *weights: float) -> list["Box"]:
        """The box cut into rows, their heights in these proportions."""
        scale = self.height / sum(weights)
        tops = accumulate(weights, initial=0.0)
        return [
            Box(self.left, self.top + top * scale, self.width, own * scale)
            for own, top in zip(weights, tops, strict=False)
        ]

    def columns(self, *weights: float) -> list["Box"]:
        turned = Box(self.top, self.left, self.height, self.width).rows(*weights)
        return [Box(top, left, height, width) for left, top, width, height in turned]

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)


def fitted_text(words: str, box: Box, largest: float, font: str) -> Region:
    """Centred in the box, as large as fits, up to `largest`."""
    paragraphs = words.strip().splitlines()
    if not paragraphs:
        return union([])
    size = largest
    while True:
        lines = _wrapped(paragraphs, box.width / size, font, may_split=size <= _WORD_SHRINKS_TO * largest)
        if lines is not None and (len(lines) - 1) * _LEADING + 1 <= box.height / size:
            break
        size *= _SHRINKING
    rows = []
    for number, (line, right_to_left) in enumerate(lines):
        shaped = shape(line, font, right_to_left)
        baseline = (number - (len(lines) - 1) / 2) * _LEADING + _MIDDLE_TO_BASELINE
        rows.append(shaped.region().moved(-shaped.width / 2, baseline))
    block = union(rows)
    # Accents and tails can reach past a line's usual height, so the ink itself has the last word.
    left, top, right, bottom = block.bounds
    if left < right:
        size = min(size, box.width / 2 / max(-left, right), box.height / 2 / max(-top, bottom))
    return block.scaled(size).moved(box.left + box.width / 2, box.top + box.height / 2)


def _wrapped(paragraphs: list[str], room: float, font: str, may_split: bool) -> list[tuple[str, bool]] | None:
    """Each line and its paragraph's direction, or None if a word is too wide."""
    lines = []
    for paragraph in paragraphs:
        direction, line, used = is_right_to_left(paragraph), "", 0.0
        for word in _PIECE.findall(paragraph):
            fits = shape(word.rstrip(), font).width <= room
            if not (fits or may_split):
                return None
            for place, piece in enumerate([word] if fits else _characters(word)):
                if (
                    line
                    and used + shape(piece.rstrip() + ("" if fits else "-"), font).width > room
                    and piece.strip()
                ):
                    hyphen = "-" if place and line[-1].isalpha() and line[-1] < _FIRST_UNHYPHENATED else ""
                    lines.append((line.rstrip() + hyphen, direction))
                    line, used = "", 0.0
                line, used = line + piece, used + shape(piece, font).width
        lines.append((line.rstrip(), direction))
    return lines


def _characters(word: str) -> list[str]:
    """Letters with their marks, and conjuncts whole."""
    pieces: list[str] = []
    for one in word:
        joins = pieces and (unicodedata.category(one)[0] == "M" or unicodedata.combining(pieces[-1][-1]) == 9)
        pieces[-1:] = [pieces[-1] + one] if joins else [*pieces[-1:], one]
    return pieces
