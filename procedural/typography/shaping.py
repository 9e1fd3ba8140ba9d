"""From characters to placed glyphs: split by direction, font and script, and shaped by HarfBuzz."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from pixeltools import Paint, PixeltoolsError, rect
from pixeltools.regions.affine import Affine
from pixeltools.regions.curves import Curves
from pixeltools.regions.layers import Layer
from pixeltools.regions.paths import Path, Shape

from .characters import asks_for_color, cleaned, clusters, is_unseen
from .directions import in_display_order, levels_of
from .families import Face, FontFamily, FontLike, emoji_font_for, family_of, text_font_for
from .fonts import Font, font_at
from .marks import Span

_PICTURE_TOP, _PICTURE_MARGIN = -0.84, 0.04  # ems


class Glyph(NamedTuple):
    font: Font
    number: int
    at: complex


class Inset(NamedTuple):
    """A picture in a line, one em high."""

    paint: Paint
    width: float


class Line(NamedTuple):
    """In ems, starting at the origin, on the baseline."""

    glyphs: tuple[Glyph, ...]
    width: float
    pictures: tuple[Layer, ...] = ()
    """Emoji too."""

    def region(self) -> Shape:
        return region_of(self.glyphs)


def region_of(glyphs: Iterable[Glyph]) -> Shape:
    placed = [(font.glyph(number), at) for font, number, at in glyphs]
    curves = Curves.of(own for own, _ in placed)
    shifts = np.repeat([at for _, at in placed], [len(own.points) for own, _ in placed] or 0)
    return Path(Curves(curves.points + shifts[:, None], curves.counts, curves.closed))


class _Setting(NamedTuple):
    """Characters that share one are shaped together."""

    level: int
    source: Font | Inset
    script: str
    in_color: bool


class Text:
    """One paragraph, with a direction and a font for each character, of which any stretch can be shaped."""

    def __init__(
        self, spans: Iterable[Span], family: FontFamily, insets: Mapping[str, Inset], in_color: bool = True
    ) -> None:
        self.characters = ""
        sources: list[tuple[Font | Inset, bool]] = []
        for span in spans:
            self.characters += (own := cleaned(span.text))
            if span.picture:
                sources.append((insets[span.picture], False))
            else:
                sources += _fonts_of(own, Face(family, span.bold, span.italic), in_color)
        levels, scripts = levels_of(self.characters), _scripts_of(self.characters)
        self._settings = [
            _Setting(level, source, script, is_colored)
            for level, (source, is_colored), script in zip(levels, sources, scripts, strict=True)
        ]

    def width(self, start: int, end: int, suffix: str = "") -> float:
        return sum(_shaped(run, setting).width for setting, run in self._runs(start, end, suffix))

    def line(self, start: int, end: int, suffix: str = "") -> Line:
        glyphs: list[Glyph] = []
        pictures: list[Layer] = []
        pen = 0.0
        runs = [(setting.level, _shaped(run, setting)) for setting, run in self._runs(start, end, suffix)]
        for _, run in in_display_order(runs):
            glyphs += [Glyph(font, number, at + pen) for font, number, at in run.glyphs]
            pictures += [layer.transformed(Affine(shift=pen)) for layer in run.pictures]
            pen += run.width
        return Line(tuple(glyphs), pen, tuple(pictures))

    def _runs(self, start: int, end: int, suffix: str) -> Iterator[tuple[_Setting, str]]:
        for setting, group in groupby(self._settings[start:end]):
            stop = start + len(list(group))
            takes_suffix = (
                suffix and stop == end and isinstance(setting.source, Font) and setting.source.has(suffix)
            )
            yield setting, self.characters[start:stop] + (suffix if takes_suffix else "")
            start = stop


@lru_cache(maxsize=8192)
def _shaped(characters: str, setting: _Setting) -> Line:
    font = setting.source
    if isinstance(font, Inset):
        pitch = font.width + 2 * _PICTURE_MARGIN
        one = Layer(rect(0, 0, font.width, 1), font.paint)
        corners = (complex(_PICTURE_MARGIN + place * pitch, _PICTURE_TOP) for place in range(len(characters)))
        return Line((), pitch * len(characters), tuple(one.transformed(Affine(shift=at)) for at in corners))
    buffer = hb.Buffer()
    buffer.add_str("".join(" " if one.isspace() else one for one in characters))
    buffer.direction, buffer.language = "rtl" if setting.level % 2 else "ltr", "und"
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer, {"lnum": True})
    glyphs, pictures, pen = [], [], 0.0
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        at = pen + complex(place.x_offset, -place.y_offset) * font.em
        if setting.in_color and (layers := font.colored(glyph.codepoint)):
            pictures += [layer.transformed(Affine(shift=at)) for layer in layers]
        else:
            glyphs.append(Glyph(font, glyph.codepoint, at))
        pen += place.x_advance * font.em
    return Line(tuple(glyphs), pen, tuple(pictures))


@lru_cache(maxsize=4096)
def _shaped_line(words: str, family: FontFamily, in_color: bool) -> Line:
    text = Text([Span(" ".join(words.splitlines()))], family, {}, in_color)
    return text.line(0, len(text.characters))


def shape(words: str, font: FontLike, *, in_color: bool = False) -> Line:
    """One plain line. Unless it is `in_color`, every glyph is an outline."""
    return _shaped_line(words, family_of(font), in_color)


def forget_fonts() -> None:
    """For when a font's file has changed."""
    for remembering in (font_at, text_font_for, emoji_font_for, _font_of, _shaped, _shaped_line):
        remembering.cache_clear()


def check_characters(words: str, font: FontLike) -> None:
    _fonts_of(cleaned(words), Face(family_of(font)), in_color=True)


def with_stand_ins(words: str, font: FontLike) -> str:
    """With a question mark for each character that no font has."""
    face = Face(family_of(font))
    return "".join(one if _font_of(one, face, True) else "?" for one in clusters(cleaned(words)))


def _fonts_of(text: str, face: Face, in_color: bool) -> list[tuple[Font, bool]]:
    """For each character, its font and whether that is asked for colours. A word is in one font where it can be."""
    found = []
    for is_word, group in groupby(clusters(text), lambda cluster: cluster[0].isalpha()):
        own = list(group)
        fonts = [_font_of(cluster, face, in_color) or _refuse(cluster, face) for cluster in own]
        if is_word and len(choices := dict.fromkeys(fonts)) > 1:
            letters = [one for one in "".join(own) if not is_unseen(one)]
            shared = next((choice for choice in choices if all(map(choice[0].has, letters))), None)
            fonts = [shared or font for font in fonts]
        found += [font for font, cluster in zip(fonts, own, strict=True) for _ in cluster]
    return found


@lru_cache(maxsize=8192)
def _font_of(cluster: str, face: Face, in_color: bool) -> tuple[Font, bool] | None:
    seen = [" " if one.isspace() else one for one in cluster if not is_unseen(one)] or [" "]
    if in_color and asks_for_color(cluster) and (font := emoji_font_for(seen[0], face.family)):
        return font, True
    fonts = [text_font_for(one, face) for one in seen]
    if all(fonts):
        whole = (font for font in fonts if font and all(map(font.has, seen)))
        if font := next(whole, fonts[0]):
            return font, False
    return (font, True) if in_color and (font := emoji_font_for(seen[0], face.family)) else None


def _refuse(cluster: str, face: Face) -> tuple[Font, bool]:
    missing = next(
        (one for one in cluster if not is_unseen(one) and not text_font_for(one, face)), cluster[0]
    )
    name = f"{missing!r} (U+{ord(missing):04X})"
    if emoji_font_for(missing, face.family):
        raise PixeltoolsError(
            f"{name} is there only in colour, and this text has one colour. Use paragraph()."
        )
    way_out = "Install a colour emoji font, or give one" if asks_for_color(cluster) else "Give one"
    raise PixeltoolsError(f"no font has the character {name}. {way_out} with --font FILE.")


def _scripts_of(text: str) -> list[str]:
    """HarfBuzz shapes one script at a time. Anything but a letter goes with the letter before it."""
    if text.isascii():
        return ["LATIN"] * len(text)
    scripts = [""]
    for one in text:
        scripts.append(unicodedata.name(one, "").partition(" ")[0] if one.isalpha() else scripts[-1])
    return scripts[1:]
