"""Text as a region: split by direction and font, shaped by HarfBuzz, and drawn from the glyphs' outlines."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb

from pixeltools import PixeltoolsError, Region, union
from pixeltools.regions.affine import check_sizes
from pixeltools.regions.paths import Path, Shape

from .fonts import Font, fallbacks

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_JOINERS = "\u200c\u200d"


class Line(NamedTuple):
    """One em high, starting at the origin, on the baseline."""

    glyphs: tuple[tuple[Font, int, complex], ...]
    width: float

    def outline(self) -> Shape:
        return Path.of(Path(font.glyph(number)).moved(at.real, at.imag) for font, number, at in self.glyphs)

    def region(self) -> Region:
        # Fonts differ in which way they wind, so each is filled by itself.
        runs = (Line(tuple(run), 0) for _, run in groupby(self.glyphs, lambda glyph: glyph[0]))
        return union(run.outline() for run in runs)


def text(
    words: str, x: float, y: float, size: float, *, font: str = "sans-bold", align: str = "left"
) -> Region:
    """One line of text, with its baseline at `y` and its left, center or right at `x`.

    `font` is slab, serif, round, sans, sans-bold or a font file. Other fonts fill in for characters that it lacks.
    """
    check_sizes(size=size)
    if align not in _ALIGNMENTS:
        raise PixeltoolsError(f"align must be left, center or right, not {align!r}.")
    line = shape(words, font)
    return line.region().scaled(size).moved(x - _ALIGNMENTS[align] * line.width * size, y)


@lru_cache(maxsize=4096)
def shape(words: str, font: str, right_to_left: bool | None = None) -> Line:
    """`right_to_left` is the paragraph's direction, by default that of the first letter."""
    words = "".join(
        " " if one.isspace() else one for one in unicodedata.normalize("NFC", words) if _is_kept(one)
    )
    runs = []
    marked = zip(words, _levels(words, right_to_left), _fonts(words, font), _scripts(words), strict=True)
    for (level, face, _), run in groupby(marked, lambda one: one[1:]):
        runs.append((level, face, "".join(one[0] for one in run)))
    runs = _in_display_order(runs)

    glyphs, pen = [], 0.0
    for level, face, characters in runs:
        buffer = hb.Buffer()
        buffer.add_str(characters)
        buffer.direction, buffer.language = "rtl" if level % 2 else "ltr", "und"
        buffer.guess_segment_properties()
        hb.shape(face.shaper, buffer, {"lnum": True})
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append((face, glyph.codepoint, pen + complex(place.x_offset, -place.y_offset) * face.em))
            pen += place.x_advance * face.em
    return Line(tuple(glyphs), pen)


def _in_display_order(runs: list[tuple[int, Font, str]]) -> list[tuple[int, Font, str]]:
    depth = max((run[0] for run in runs), default=0)
    while depth:
        groups = [(deep, list(group)) for deep, group in groupby(runs, lambda run: run[0] >= depth)]  # noqa: B023
        runs = [run for deep, group in groups for run in (group[::-1] if deep else group)]
        depth -= 1
    return runs


def check_characters(words: str, font: str) -> None:
    for character in dict.fromkeys(unicodedata.normalize("NFC", words)):
        if _is_kept(character) and not character.isspace() and character not in _JOINERS:
            _font_for(character, font)


def is_right_to_left(words: str) -> bool:
    return (
        next((kind for kind in map(unicodedata.bidirectional, words) if kind in ("L", "R", "AL")), "L") != "L"
    )


def _is_kept(character: str) -> bool:
    is_invisible = unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f"
    return character.isspace() or character in _JOINERS or not is_invisible


def _levels(words: str, right_to_left: bool | None) -> list[int]:
    """Unicode's embedding levels: odd ones run right to left."""
    if not right_to_left and not any(unicodedata.bidirectional(one) in ("R", "AL", "AN") for one in words):
        return [0] * len(words)
    from bidi import algorithm

    base = int(is_right_to_left(words) if right_to_left is None else right_to_left)
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    # The algorithm drops joiners; as marks they take their neighbour's level.
    algorithm.get_embedding_levels(words.translate(dict.fromkeys(map(ord, _JOINERS), 0x300)), storage)
    for step in (
        "explicit_embed_and_overrides",
        "resolve_weak_types",
        "resolve_neutral_types",
        "resolve_implicit_levels",
    ):
        getattr(algorithm, step)(storage, False)
    return [one["level"] for one in storage["chars"]]


def _fonts(words: str, name: str) -> list[Font]:
    """A word is set in one font where it can be."""
    found: list[Font] = []
    for _, group in groupby(words, lambda one: unicodedata.category(one)[0] in "LM" or one in _JOINERS):
        word = "".join(group)
        faces = [_font_for(one, name) for one in word if one not in _JOINERS]
        shared = next(
            (face for face in faces if all(face.has(one) for one in word if one not in _JOINERS)), None
        )
        if shared and word[0].isalpha():
            found += [shared] * len(word)
        else:
            for one in word:
                found.append(
                    found[-1]
                    if one in _JOINERS and found
                    else _font_for(" " if one in _JOINERS else one, name)
                )
    return found


@lru_cache(maxsize=8192)
def _font_for(character: str, name: str) -> Font:
    if face := next((face for face in fallbacks(name) if face.has(character)), None):
        return face
    raise PixeltoolsError(
        f"no font has the character {character!r} (U+{ord(character):04X}). Give one with --font FILE."
    )


def _scripts(words: str) -> list[str]:
    """HarfBuzz shapes one script at a time. Anything but a letter goes with the letter before it."""
    scripts = [""]
    for one in words:
        scripts.append(unicodedata.name(one, "").partition(" ")[0] if one.isalpha() else scripts[-1])
    return scripts[1:]
