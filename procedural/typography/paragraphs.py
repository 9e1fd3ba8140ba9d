"""`paragraph`: text that wraps, and shrinks until it fits its box."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple, TypeAlias

from pixeltools import Picture, PixeltoolsError, Region, union
from pixeltools.arrays import ImageLike
from pixeltools.color import RGBA, parse_color
from pixeltools.drawing import Layer, PaintLike, Solid, as_paint, sized_paint
from pixeltools.files import PathLike
from pixeltools.geometry import Affine, Bounds, check_numbers, check_sizes

from .characters import check_is_text
from .directions import is_right_to_left
from .families import FontFamily, FontLike, resolve_family
from .lines import ALIGNMENTS
from .lists import direction_mark, find_items, indent_items, marker_offset
from .marks import Span, parse_marks
from .shaping import Glyph, Inset, ItemizedText, ShapedLine, region_of
from .wrapping import WrappedLine, split_into_fragments, split_wide_fragments, wrap_lines

InlinePicture: TypeAlias = "Picture | ImageLike | PathLike"
_TextBox = tuple[float, float, float, float | None]  # left, top, width, and height if it is limited
ALIGNS = (*ALIGNMENTS, "start", "end")
VALIGNS = {"top": 0.0, "middle": 0.5, "bottom": 1.0}
LINE_HEIGHT = 1.22
_TOP_TO_BASELINE = 0.86  # ems, which leaves capitals in the middle of their line
_SIZE_PRECISION = 1.002
_FIT_TOLERANCE = 1.01  # Text that is this much too large still counts as fitting.


@dataclass(frozen=True)
class Paragraph:
    """Text as `paragraph` has set it.

    Attributes:
        lines: What stands on each line.
        size: The size that it came to.
        width, height: How much room it takes.
        fits: False if it spills over its box even at `min_size`.
        region: The letters, without pictures and emoji: for an outline or a shadow.
    """

    lines: tuple[str, ...]
    size: float
    width: float
    height: float
    fits: bool
    region: Region = field(repr=False)
    uncolored: Region = field(repr=False)
    own_layers: tuple[Layer, ...] = field(repr=False)

    def draw(self, picture: Picture, paint: PaintLike = "black") -> Picture:
        """Add the text to a picture.

        Args:
            picture: It gets the new layers.
            paint: For the letters. Coloured words, pictures and emoji keep their own colours.

        Returns:
            That picture.
        """
        return picture.extend(self.layers(paint))

    def layers(self, paint: PaintLike) -> list[Layer]:
        return [Layer(self.uncolored, as_paint(paint)), *self.own_layers]


def paragraph(
    words: str,
    x: float,
    y: float,
    width: float,
    height: float | None = None,
    *,
    size: float,
    min_size: float = 0,
    font: FontLike = "sans",
    align: str = "start",
    valign: str = "top",
    line_height: float = LINE_HEIGHT,
    pictures: Mapping[str, InlinePicture] | None = None,
    marks: bool = True,
) -> Paragraph:
    """Set text in a box. It wraps, then shrinks until it fits. Only at `min_size` is a word ever split.

    Args:
        words: With `**bold**`, `*italic*`, `<color=red>…</color>`, `:name:` for a picture, line breaks and lists.
        x, y: The box's top left corner.
        width, height: Its size. Without a height, the text takes as many lines as it needs.
        size: The font size (the height of an em) to start from.
        min_size: The smallest size that it may shrink to.
        font: slab, serif, round, sans, sans-bold, a font file, a `FontFamily`, or a list, which is asked in turn.
        align: left, center, right, or start or end, which follow the text's direction.
        valign: top, middle or bottom.
        line_height: From one baseline to the next, in ems.
        pictures: By a name of letters, digits, `-` and `_`. Each is a `Picture`, an image, or an image or SVG file,
            and is drawn one em high.
        marks: False takes every character as typed.

    Returns:
        A `Paragraph`, to measure or to draw.

    >>> paragraph("Draw **two** cards.", 0, 0, 100, size=20).lines
    ('Draw two', 'cards.')
    """
    check_is_text(words)
    pictures = pictures or {}
    if not isinstance(pictures, Mapping) or not all(re.fullmatch(r"[\w-]+", str(name)) for name in pictures):
        raise PixeltoolsError('pictures go by names of letters, digits, - and _, as in {"gem": "gem.svg"}.')
    spans = parse_marks(words, pictures, parse_color) if marks else [Span(words)]
    insets = {name: _inset_of(pictures[name]) for name in {span.picture for span in spans} - {""}}
    style = ParagraphStyle(resolve_family(font), size, min_size, align, valign, line_height, has_lists=marks)
    return typeset_spans(spans, insets, (x, y, width, height), style)


@dataclass(frozen=True)
class ParagraphStyle:
    family: FontFamily
    size: float
    min_size: float = 0
    align: str = "center"
    valign: str = "middle"
    line_height: float = LINE_HEIGHT
    legible_size: float = 0
    """A word is split rather than set smaller than this, or than `min_size`."""
    has_lists: bool = False
    """Whether lines that start with a bullet or a number are set as a list."""

    def __post_init__(self) -> None:
        check_sizes(size=self.size, min_size=self.min_size, line_height=self.line_height)
        if not self.size or self.min_size > self.size:
            raise PixeltoolsError(
                f"the size must be above 0 and no less than min_size, and is {self.size:g}."
            )
        if self.align not in ALIGNS:
            raise PixeltoolsError(f"align is left, center, right, start or end, not {self.align!r}.")
        if self.valign not in VALIGNS:
            raise PixeltoolsError(f"valign is top, middle or bottom, not {self.valign!r}.")

    def height_of(self, lines: int) -> float:
        """Return the height of so many lines, in ems."""
        return (lines - 1) * self.line_height + 1

    def left_share(self, text: ItemizedText) -> float:
        """Return the share of a line's spare room that lies to its left."""
        if self.align in ALIGNMENTS:
            return ALIGNMENTS[self.align]
        return float(is_right_to_left(text.characters) == (self.align == "start"))


def _inset_of(picture: InlinePicture) -> Inset:
    if isinstance(picture, Picture):
        return Inset(picture.scaled(1 / picture.height), picture.width / picture.height)
    paint, width, height = sized_paint(picture)
    return Inset(paint.scaled(1 / height), width / height)


def typeset_spans(
    spans: Iterable[Span], insets: Mapping[str, Inset], box: _TextBox, style: ParagraphStyle
) -> Paragraph:
    """Set styled text in a box, wrapping and shrinking it as `paragraph` does."""
    x, y, width, height = box
    check_numbers(x=x, y=y)
    check_sizes(width=width, height=height or 0)
    if not width or height == 0:
        raise PixeltoolsError("a paragraph's box must have a width and a height above 0.")
    if not (texts := _itemize(spans, insets, style)):
        return Paragraph((), style.size, 0, 0, True, union([]), union([]), ())
    size, lines = _find_size(texts, width, height or math.inf, style)
    return _place_lines(lines, size, box, style)


def overflows(
    spans: Iterable[Span], insets: Mapping[str, Inset], width: float, height: float, style: ParagraphStyle
) -> bool:
    """Tell whether the lines are too many even at `min_size`. It is quicker than setting them."""
    if not style.min_size:
        return False
    max_width = width / style.min_size
    lines = 0
    for text in _itemize(spans, insets, style):
        fragments = split_wide_fragments(text, split_into_fragments(text), max_width)
        lines += len(list(wrap_lines(text, fragments, max_width)))
    return bool(lines) and style.height_of(lines) * style.min_size > _FIT_TOLERANCE * height


def _itemize(spans: Iterable[Span], insets: Mapping[str, Inset], style: ParagraphStyle) -> list[ItemizedText]:
    """Split spans at their line breaks and choose their fonts. Empty lines at either end are dropped."""
    paragraphs = _split_at_line_breaks(spans)
    plain = ["".join(span.text for span in own) for own in paragraphs] if style.has_lists else []
    items = find_items(plain)
    whole_list = "".join(plain[place] for place in items)
    for place in items:
        paragraphs[place].insert(0, Span(direction_mark(plain[place], whole_list)))
    texts = [ItemizedText(own, style.family, insets) for own in paragraphs]
    indent_items([texts[place] for place in items])
    filled = [number for number, text in enumerate(texts) if text.characters.strip()]
    return texts[filled[0] : filled[-1] + 1] if filled else []


def _split_at_line_breaks(spans: Iterable[Span]) -> list[list[Span]]:
    paragraphs: list[list[Span]] = [[]]
    for span in spans:
        for line in span.text.splitlines(keepends=True):
            bare = line.splitlines()[0]
            paragraphs[-1].append(span._replace(text=bare))
            if bare != line:
                paragraphs.append([])
    return paragraphs


def _find_size(
    texts: list[ItemizedText], width: float, height: float, style: ParagraphStyle
) -> tuple[float, list[WrappedLine]]:
    """Bisect for the largest size that fits, or else take the smallest allowed. Return it with its lines."""
    fragments = {text: split_into_fragments(text) for text in texts}

    def lines_at(size: float) -> list[WrappedLine]:
        return [line for text in texts for line in wrap_lines(text, fragments[text], width / size)]

    def fits(size: float) -> bool:
        return style.height_of(len(lines_at(size))) * size <= height

    widest = max(text.indent + fragment.last_width for text in texts for fragment in fragments[text])
    large = min(style.size, width / widest if widest else math.inf)
    if large < (least := min(max(style.min_size, style.legible_size), style.size)):
        large = least
        fragments = {text: split_wide_fragments(text, fragments[text], width / large) for text in texts}
    small = large
    while small > style.min_size and not fits(small):
        small, large = max(small / 2, style.min_size), small
    while large > small * _SIZE_PRECISION:
        middle = math.sqrt(small * large)
        small, large = (middle, large) if fits(middle) else (small, middle)
    return small, lines_at(small)


class _LineStack(NamedTuple):
    """Lines one under the other, in ems."""

    letters: Region
    uncolored: Region
    own_layers: list[Layer]
    """Coloured words, pictures and emoji."""
    bounds: Bounds
    """Around the lines' usual room, and any accents and tails that reach past it."""


def _align_lines(
    lines: list[WrappedLine], max_width: float, style: ParagraphStyle
) -> Iterator[tuple[int, float, ShapedLine]]:
    """Yield each line, and each marker of a list, with its line's number and its left edge.

    A list is aligned as a whole, and its lines start at the side where its direction does.
    """
    shares = {text: style.left_share(text) for text in {line.text for line in lines}}
    shaped = [
        (text, text.line(max(start, text.body_start), end, suffix)) for text, start, end, suffix in lines
    ]
    list_width = max((text.indent + line.width for text, line in shaped if text.indent), default=0)
    for number, (text, line) in enumerate(shaped):
        if not text.indent:
            yield number, (max_width - line.width) * shares[text], line
            continue
        parts = [(text.indent, line)]
        if lines[number].start == 0:
            parts.append((marker_offset(text), text.line(*text.marker)))
        for offset, part in parts:
            left = list_width - offset - part.width if is_right_to_left(text.characters) else offset
            yield number, (max_width - list_width) * shares[text] + left, part


def _stack_lines(lines: list[WrappedLine], max_width: float, style: ParagraphStyle) -> _LineStack:
    glyphs: list[Glyph] = []
    colored: dict[RGBA, list[Glyph]] = {}
    pictures: list[Layer] = []
    extents: list[Bounds] = []
    for number, left, line in _align_lines(lines, max_width, style):
        origin = complex(left, number * style.line_height + _TOP_TO_BASELINE)
        glyphs += [Glyph(font, glyph, at + origin) for font, glyph, at in line.glyphs]
        for color, (font, glyph, at) in line.colored:
            colored.setdefault(color, []).append(Glyph(font, glyph, at + origin))
        pictures += [layer.transformed(Affine(shift=origin)) for layer in line.pictures]
        extents.append((left, 0, left + line.width, style.height_of(len(lines))))
    uncolored = region_of(glyphs)
    letters = region_of(chain(glyphs, *colored.values())) if colored else uncolored
    extents += [letters.bounds, *(layer.region.bounds for layer in pictures)]
    lefts, tops, rights, bottoms = zip(*extents, strict=True)
    words = [Layer(region_of(own), Solid(color)) for color, own in colored.items()]
    return _LineStack(
        letters, uncolored, words + pictures, (min(lefts), min(tops), max(rights), max(bottoms))
    )


def _place_lines(lines: list[WrappedLine], size: float, box: _TextBox, style: ParagraphStyle) -> Paragraph:
    """Align the lines in the box. Ink that would reach out of it shifts the text, or shrinks it a little."""
    x, y, width, height = box
    max_width = width / size
    stack = _stack_lines(lines, max_width, style)
    left, top, right, bottom = stack.bounds
    ink_width, ink_height = right - left, bottom - top
    largest = min(width / ink_width if ink_width else math.inf, (height or math.inf) / ink_height)
    size = max(min(size, largest), style.min_size)

    # The spare room stays divided between left and right as the lines' alignment has it.
    spare = max_width - ink_width
    left_share = min(max(left / spare, 0), 1) if spare > 0 else style.left_share(lines[0].text)
    above = (height - ink_height * size) * VALIGNS[style.valign] if height else 0
    corner = complex(x + (width - ink_width * size) * left_share, y + above)
    place = Affine(size, 0, corner - complex(left, top) * size)
    letters = stack.letters.transformed(place)
    return Paragraph(
        lines=tuple(map(str, lines)),
        size=size,
        width=ink_width * size,
        height=ink_height * size,
        fits=size <= largest * _FIT_TOLERANCE,
        region=letters,
        uncolored=letters if stack.uncolored is stack.letters else stack.uncolored.transformed(place),
        own_layers=tuple(layer.transformed(place) for layer in stack.own_layers),
    )


def fit_text(words: str, box: tuple[float, float, float, float], size: float, font: FontLike) -> Paragraph:
    """Set plain words in the middle of a box, shrinking them to fit."""
    return typeset_spans([Span(words.strip())], {}, box, ParagraphStyle(resolve_family(font), size))
