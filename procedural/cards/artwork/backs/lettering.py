"""A back's text, set in the heart of a medallion."""

import math

from procedural.boxes import Box
from procedural.typography.families import FontLike, resolve_family
from procedural.typography.marks import Span
from procedural.typography.paragraphs import Paragraph, ParagraphStyle, typeset_spans

from .field import HEART

_CLEAR = HEART - 7  # the radius that letters keep within
_DIVIDER = 9  # half the gap between a text and its upside-down copy
_LINE_HEIGHT = 1.08


def set_text(words: str, font: FontLike, box: Box, size: float, legible_size: float) -> Paragraph:
    """A word that would be smaller than `legible_size` is split."""
    style = ParagraphStyle(resolve_family(font), size, line_height=_LINE_HEIGHT, legible_size=legible_size)
    return typeset_spans([Span(words)], {}, box, style)


def in_whole_heart(words: str, font: FontLike) -> Paragraph:
    boxes = (Box(-_half_chord(top), -top, 2 * _half_chord(top), 2 * top) for top in (34, 52, 68, 80))
    return _best([set_text(words, font, box, 150, 20) for box in boxes], words)


def in_upper_heart(words: str, font: FontLike) -> Paragraph:
    boxes = (Box(-_half_chord(top), -top, 2 * _half_chord(top), top - _DIVIDER) for top in (48, 62, 76, 96))
    return _best([set_text(words, font, box, 90, 14) for box in boxes], words)


def _half_chord(height: float) -> float:
    return math.sqrt(_CLEAR**2 - height**2)


def _best(settings: list[Paragraph], words: str) -> Paragraph:
    """The largest, of those that split no word if there are any."""

    def is_whole(text: Paragraph) -> bool:
        return " ".join(text.lines).split() == words.split()

    return max(settings, key=lambda text: text.size * (2 if is_whole(text) else 1))
