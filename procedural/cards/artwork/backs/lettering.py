"""A back's text, set in the middle of a medallion."""

import math

from procedural.boxes import Box
from procedural.typography.families import FontLike, resolve_family
from procedural.typography.marks import Span
from procedural.typography.paragraphs import Paragraph, ParagraphStyle, typeset_spans

from .field import INNER_RADIUS

_CLEAR = INNER_RADIUS - 7  # the radius that letters keep within
_DIVIDER = 9  # half the gap between a text and its upside-down copy
_LINE_HEIGHT = 1.08


def set_text(words: str, font: FontLike, box: Box, size: float, legible_size: float) -> Paragraph:
    """Fit words into a box. A word that would be smaller than `legible_size` is split."""
    style = ParagraphStyle(resolve_family(font), size, line_height=_LINE_HEIGHT, legible_size=legible_size)
    return typeset_spans([Span(words)], {}, box, style)


def fit_in_medallion(words: str, font: FontLike) -> Paragraph:
    """Set words as large as fits in the whole of a medallion's plain middle."""
    boxes = (Box(-_half_chord(top), -top, 2 * _half_chord(top), 2 * top) for top in (34, 52, 68, 80))
    return _largest([set_text(words, font, box, 150, 20) for box in boxes], words)


def fit_in_upper_half(words: str, font: FontLike) -> Paragraph:
    """Set words as large as fits in the upper half, which leaves room for a copy upside down."""
    boxes = (Box(-_half_chord(top), -top, 2 * _half_chord(top), top - _DIVIDER) for top in (48, 62, 76, 96))
    return _largest([set_text(words, font, box, 90, 14) for box in boxes], words)


def _half_chord(height: float) -> float:
    return math.sqrt(_CLEAR**2 - height**2)


def _largest(texts: list[Paragraph], words: str) -> Paragraph:
    """Return the largest text. One that splits a word must be twice as large as those that do not."""

    def is_whole(text: Paragraph) -> bool:
        return " ".join(text.lines).split() == words.split()

    return max(texts, key=lambda text: text.size * (2 if is_whole(text) else 1))
