"""From characters to placed glyphs: split by direction, font and script, and shaped by HarfBuzz."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby, repeat
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from pixeltools import Paint, PixeltoolsError, rect
from pixeltools.color import RGBA
from pixeltools.drawing import Layer, Path, Shape
from pixeltools.geometry import Affine, Curves
from pixeltools.messages import Message

from .characters import clusters, han_language, is_emoji, is_ignorable, normalize_text
from .directions import embedding_levels, reorder_runs
from .families import (
    FontFamily,
    FontLike,
    FontRequest,
    emoji_font_for,
    given_fonts,
    resolve_family,
    text_font_for,
)
from .font_files import load_face
from .fonts import Font, load_font
from .marks import Span

_PICTURE_TOP, _PICTURE_MARGIN = -0.84, 0.04  # ems
_ADVICE = 'Install one, or add its file to the font, as in font=["sans", "FILE"].'


class Glyph(NamedTuple):
    font: Font
    number: int
    at: complex


class Inset(NamedTuple):
    """A picture in a line, one em high."""

    paint: Paint
    width: float


class ShapedLine(NamedTuple):
    """Shaped glyphs and pictures, in ems, starting at the origin on the baseline."""

    glyphs: tuple[Glyph, ...]
    width: float
    pictures: tuple[Layer, ...] = ()
    """Inline pictures and emoji."""
    colored: tuple[tuple[RGBA, Glyph], ...] = ()
    """The glyphs that have a colour of their own. They are not among `glyphs`."""

    def region(self) -> Shape:
        return region_of(self.glyphs)


def region_of(glyphs: Iterable[Glyph]) -> Shape:
    placed = [(font.glyph(number), at) for font, number, at in glyphs]
    curves = Curves.of(own for own, _ in placed)
    shifts = np.repeat([at for _, at in placed], [len(own.points) for own, _ in placed] or 0)
    return Path(Curves(curves.points + shifts[:, None], curves.counts, curves.closed))


class GlyphSource(NamedTuple):
    """The font or the picture that draws a character."""

    font: Font | Inset
    in_color: bool = False


class _RunProperties(NamedTuple):
    """What neighbouring characters must share to be shaped together."""

    level: int
    source: GlyphSource
    script: str
    language: str
    color: RGBA | None


class _TextRun(NamedTuple):
    characters: str
    properties: _RunProperties
    before: str = ""
    after: str = ""


class ItemizedText:
    """One paragraph, with a direction and a font for each character, of which any stretch can be shaped."""

    marker = (0, 0)
    """In an item of a list: where its bullet or number starts and ends."""
    body_start = 0
    """Where the text after that starts."""
    indent = 0.0
    """How far that text is indented, in ems."""

    def __init__(
        self, spans: Iterable[Span], family: FontFamily, insets: Mapping[str, Inset], in_color: bool = True
    ) -> None:
        self.characters = ""
        sources: list[GlyphSource] = []
        colors: list[RGBA | None] = []
        for span in spans:
            self.characters += (own := normalize_text(span.text))
            colors += [span.color] * len(own)
            if span.picture:
                sources.append(GlyphSource(insets[span.picture]))
            else:
                sources += _choose_sources(own, FontRequest(family, span.bold, span.italic), in_color)
        levels, scripts = embedding_levels(self.characters), _scripts_of(self.characters)
        languages = repeat(han_language(self.characters))
        self._properties = list(map(_RunProperties, levels, sources, scripts, languages, colors))

    def width(self, start: int, end: int, suffix: str = "") -> float:
        return sum(_shape_run(run).width for run in self._runs(start, end, suffix))

    def line(self, start: int, end: int, suffix: str = "") -> ShapedLine:
        glyphs: list[Glyph] = []
        pictures: list[Layer] = []
        colored: list[tuple[RGBA, Glyph]] = []
        pen = 0.0
        for _, run in reorder_runs([(run.properties.level, run) for run in self._runs(start, end, suffix)]):
            shaped = _shape_run(run)
            placed = [Glyph(font, number, at + pen) for font, number, at in shaped.glyphs]
            if color := run.properties.color:
                colored += [(color, glyph) for glyph in placed]
            else:
                glyphs += placed
            pictures += [layer.transformed(Affine(shift=pen)) for layer in shaped.pictures]
            pen += shaped.width
        return ShapedLine(tuple(glyphs), pen, tuple(pictures), tuple(colored))

    def _runs(self, start: int, end: int, suffix: str) -> Iterator[_TextRun]:
        at = start
        for properties, group in groupby(self._properties[start:end]):
            stop, font = at + len(list(group)), properties.source.font
            takes_suffix = suffix and stop == end and isinstance(font, Font) and font.has(suffix)
            run = _TextRun(self.characters[at:stop] + (suffix if takes_suffix else ""), properties)
            if properties.script == "ARABIC":
                before = self.characters[max(at - 3, start) : at]
                after = self.characters[stop : min(stop + 3, end)]
                run = run._replace(before=before, after=after)
            yield run
            at = stop


@lru_cache(maxsize=8192)
def _shape_run(run: _TextRun) -> ShapedLine:
    characters, properties = run.characters, run.properties
    font, in_color = properties.source
    if isinstance(font, Inset):
        pitch = font.width + 2 * _PICTURE_MARGIN
        one = Layer(rect(0, 0, font.width, 1), font.paint)
        corners = (complex(_PICTURE_MARGIN + place * pitch, _PICTURE_TOP) for place in range(len(characters)))
        return ShapedLine(
            (), pitch * len(characters), tuple(one.transformed(Affine(shift=at)) for at in corners)
        )
    buffer = hb.Buffer()
    # Told what lies on either side, Arabic letters join across a change of style.
    whole = "".join(" " if one.isspace() else one for one in run.before + characters + run.after)
    buffer.add_codepoints([ord(one) for one in whole], len(run.before), len(characters))
    buffer.direction, buffer.language = "rtl" if properties.level % 2 else "ltr", properties.language
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer, {"lnum": True})
    glyphs, pictures, pen = [], [], 0.0
    for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
        at = pen + complex(place.x_offset, -place.y_offset) * font.em
        if in_color and (layers := font.color_layers(glyph.codepoint)):
            pictures += [layer.transformed(Affine(shift=at)) for layer in layers]
        else:
            glyphs.append(Glyph(font, glyph.codepoint, at))
        pen += place.x_advance * font.em
    return ShapedLine(tuple(glyphs), pen, tuple(pictures))


@lru_cache(maxsize=4096)
def _shape_line(words: str, family: FontFamily, in_color: bool) -> ShapedLine:
    text = ItemizedText([Span(" ".join(words.splitlines()))], family, {}, in_color)
    return text.line(0, len(text.characters))


def shape_line(words: str, font: FontLike, *, in_color: bool = False) -> ShapedLine:
    """Shape one line of plain text. Unless it is `in_color`, every glyph is an outline."""
    return _shape_line(words, resolve_family(font), in_color)


def clear_font_caches() -> None:
    """Clear all that is cached of fonts, after a font's file has changed."""
    for cached in (
        load_face,
        load_font,
        text_font_for,
        emoji_font_for,
        _find_source,
        _shape_run,
        _shape_line,
    ):
        cached.cache_clear()


def check_characters(words: str, family: FontFamily, advice: str = _ADVICE, noun: str = "character") -> None:
    """Refuse text with a character that no font has. The advice says how a font is added where this one is from."""
    request = FontRequest(family)
    for cluster in dict.fromkeys(clusters(normalize_text(words))):
        if not _find_source(cluster, request, in_color=True):
            raise _missing_character_error(cluster, request, advice, noun)


def replace_missing_characters(words: str, font: FontLike) -> str:
    """Replace each character that no font has by a question mark."""
    request = FontRequest(resolve_family(font))
    return "".join(
        one if _find_source(one, request, in_color=True) else "?" for one in clusters(normalize_text(words))
    )


def _choose_sources(text: str, request: FontRequest, in_color: bool) -> list[GlyphSource]:
    """Choose a source for each character, keeping a word in one font where it can be."""
    all_clusters = clusters(text)
    sources: dict[str, GlyphSource] = {}
    for cluster in dict.fromkeys(all_clusters):
        if (source := _find_source(cluster, request, in_color=in_color)) is None:
            raise _missing_character_error(cluster, request)
        sources[cluster] = source
    if len(set(sources.values())) == 1:
        return [sources[all_clusters[0]]] * len(text)
    found = []
    for is_word, group in groupby(all_clusters, lambda cluster: cluster[0].isalpha()):
        own = list(group)
        shared = _shared_source(own, sources) if is_word else None
        found += [shared or sources[cluster] for cluster in own for _ in cluster]
    return found


def _shared_source(word: list[str], sources: dict[str, GlyphSource]) -> GlyphSource | None:
    letters = [one for one in "".join(word) if not is_ignorable(one)]
    candidates = dict.fromkeys(sources[cluster] for cluster in word)
    complete = (one for one in candidates if isinstance(one.font, Font) and all(map(one.font.has, letters)))
    return next(complete, None)


@lru_cache(maxsize=8192)
def _find_source(cluster: str, request: FontRequest, *, in_color: bool) -> GlyphSource | None:
    visible = [" " if one.isspace() else one for one in cluster if not is_ignorable(one)] or [" "]
    if in_color and is_emoji(cluster) and (font := emoji_font_for(visible[0], request.family)):
        return GlyphSource(font, in_color=True)
    fonts = [text_font_for(one, request) for one in visible]
    if all(fonts):
        whole = (font for font in fonts if font and all(map(font.has, visible)))
        if font := next(whole, fonts[0]):
            return GlyphSource(font)
    font = emoji_font_for(visible[0], request.family) if in_color else None
    return GlyphSource(font, in_color=True) if font else None


def _missing_character_error(
    cluster: str, request: FontRequest, advice: str = _ADVICE, noun: str = "character"
) -> PixeltoolsError:
    lacking = (one for one in cluster if not is_ignorable(one) and not text_font_for(one, request))
    missing = next(lacking, cluster[0])
    name = f"{missing!r} (U+{ord(missing):04X})"
    if emoji_font_for(missing, request.family):
        return PixeltoolsError(
            f"{name} is there only in colour, and this text has one colour. Use paragraph()."
        )
    if font := next((font for font in given_fonts(request) if font.has_undrawable(missing)), None):
        return PixeltoolsError(
            f"{font.file} has {name} only as COLRv1 or SVG, which are not drawn. "
            "Use a font with bitmaps, COLRv0 layers or plain outlines."
        )
    return PixeltoolsError(
        Message(f"no font has the {'emoji' if is_emoji(cluster) else noun} {name}. {advice}", advice)
    )


def _scripts_of(text: str) -> list[str]:
    """Return each character's script, since HarfBuzz shapes one at a time. Non-letters take the one before them."""
    if text.isascii():
        return ["LATIN"] * len(text)
    scripts = [""]
    for one in text:
        scripts.append(unicodedata.name(one, "").partition(" ")[0] if one.isalpha() else scripts[-1])
    return scripts[1:]
