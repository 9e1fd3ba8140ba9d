"""An index's letters in any script, set to fill their place in the corner."""

import unicodedata
from typing import NamedTuple

from pixeltools import Region
from pixeltools.drawing import Layer
from pixeltools.geometry import Affine, Bounds, Transformable, is_empty
from procedural.cards.themes.theme import font_advice
from procedural.typography.characters import clusters, is_emoji, normalize_text
from procedural.typography.directions import is_right_to_left
from procedural.typography.families import FontLike, resolve_family
from procedural.typography.marks import Span
from procedural.typography.shaping import ItemizedText, ShapedLine, check_characters, shape_line

# In ems.
CAP_HEIGHT = 0.712
_HIGHEST, _LOWEST = 0.74, 0.08  # that a letter may reach above and below the baseline
_IDEOGRAPH_SIDE, _IDEOGRAPH_MIDDLE = 0.92, -0.35
_LONG_VOWEL = "ー"  # In a column of Japanese, it stands upright.


class IndexLabel(Transformable):
    """Outlines, which take the suit's colour, and emoji, which keep their own."""

    def __init__(self, outlines: Region, emoji: tuple[Layer, ...]) -> None:
        self.outlines, self.emoji = outlines, emoji

    def transformed(self, affine: Affine) -> "IndexLabel":
        return IndexLabel(
            self.outlines.transformed(affine), tuple(one.transformed(affine) for one in self.emoji)
        )


class _ShapedLabel(NamedTuple):
    """In ems, on the baseline."""

    label: IndexLabel
    ink: Bounds


def in_box(text: str, font: FontLike, height: float, width: float) -> IndexLabel:
    """Set text centred above the origin, with capitals of that height. Text that is too wide is condensed."""
    label, ink = _shape_label(text, font)
    if is_empty(ink):
        return label
    left, top, right, bottom = ink
    label, room = label.moved(-(left + right) / 2, 0), width / (right - left)
    if _stands_like_capitals(text):
        return _as_capitals(label, top, bottom, height / CAP_HEIGHT, room)
    if _is_ideographic(text):  # By its square, or 一 would be enlarged and ョ would be ヨ.
        middle, size = _IDEOGRAPH_MIDDLE, height / _IDEOGRAPH_SIDE
        narrowest = 0.92 if len(text) == 1 else 0.65
    else:
        middle, size = (top + bottom) / 2, min(1.06 * height / (bottom - top), 1.2 * height / CAP_HEIGHT)
        narrowest = 1 if label.emoji else 0.66
    size = min(size, room / narrowest)
    return label.moved(0, -middle).scaled(min(size, room), size).moved(0, -height / 2)


def in_column(text: str, font: FontLike, length: float, width: float) -> list[IndexLabel]:
    """Set text downward from the origin: letter under letter, or sideways in a script that is not written so."""
    letters = clusters(normalize_text(text))
    if not all(_stands_like_capitals(one) or _is_ideographic(one) or is_emoji(one) for one in letters):
        return [_sideways(text, font, length, width)]
    pitch = min(length / max(len(letters), 1), width * 1.2)
    height = pitch * (0.88 if _is_ideographic(text) else 0.82)
    column = []
    for row, letter in enumerate(letters):
        label = in_box(letter, font, height, width)
        if letter == _LONG_VOWEL:
            label = label.rotated(90, about=(0, -height / 2))
        column.append(label.moved(0, pitch * row + height))
    return column


def _as_capitals(label: IndexLabel, top: float, bottom: float, size: float, room: float) -> IndexLabel:
    """Scale a label to `size`, and condense it to at most the horizontal scale `room`."""
    if bottom > _LOWEST:  # A long-tailed J or Q is lifted clear of what stands below it.
        squeeze = (CAP_HEIGHT + _LOWEST) / (CAP_HEIGHT + bottom)
        label = label.moved(0, _LOWEST - bottom).scaled(1, squeeze, about=(0, _LOWEST))
        top = (top - bottom) * squeeze + _LOWEST
    if -top > _HIGHEST:  # An accent stays inside the margin.
        size *= _HIGHEST / -top
    size = min(size, room / 0.45)  # Any narrower, and VIII would be a bar code.
    return label.scaled(min(size * 0.92, room), size)


def _sideways(text: str, font: FontLike, length: float, width: float) -> IndexLabel:
    """Set text turned by a quarter, so that it begins at the top."""
    label, (left, top, right, bottom) = _shape_label(text, font)
    size = min(length / (right - left), width / (bottom - top))
    centred = label.moved(-(left + right) / 2, -(top + bottom) / 2).scaled(size)
    return centred.rotated(-90 if is_right_to_left(text) else 90).moved(0, size * (right - left) / 2)


def _stands_like_capitals(text: str) -> bool:
    """Whether the text is all Latin, Greek or Cyrillic, with their figures and marks."""
    return all(one < "\u0530" or "\u1e00" <= one < "\u2000" for one in text) and "\u20e3" not in text


def _is_ideographic(text: str) -> bool:
    return all(one.isalnum() and unicodedata.east_asian_width(one) in "WF" for one in normalize_text(text))


def _shape_label(text: str, font: FontLike) -> _ShapedLabel:
    line = _line(text, font)
    if text.isdigit() and text[0] < "\u0700":  # Set tight, which leaves the figures more width.
        glyphs = tuple(glyph._replace(at=glyph.at - 0.07 * place) for place, glyph in enumerate(line.glyphs))
        line = line._replace(glyphs=glyphs)
    outlines = line.region()
    lefts, tops, rights, bottoms = zip(
        outlines.bounds, *(layer.region.bounds for layer in line.pictures), strict=True
    )
    return _ShapedLabel(
        IndexLabel(outlines, line.pictures), (min(lefts), min(tops), max(rights), max(bottoms))
    )


def _line(text: str, font: FontLike) -> ShapedLine:
    check_characters(text, resolve_family(font), font_advice("index"), "index letter")
    line = shape_line(text, font, in_color=True)
    if text.isascii() or all(glyph.font.is_bold for glyph in line.glyphs):
        return line
    if not shape_line("A", font).glyphs[0].font.is_bold:
        return line
    # The system's stand-in is too light beside the theme's own font.
    thickened = ItemizedText([Span(text, bold=True)], resolve_family(font), {})
    return thickened.line(0, len(thickened.characters))
