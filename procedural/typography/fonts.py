"""One font file: its glyphs as curves, or for emoji as coloured layers."""

import pathlib
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import uharfbuzz as hb

from pixeltools import image_paint, rect
from pixeltools.arrays import expand_grey
from pixeltools.drawing import Layer, Path, Solid
from pixeltools.geometry import Curves, Pen

from .font_files import load_face, split_style
from .variations import MIN_BOLD_WEIGHT, Axes

_SLANT, _EMBOLDENING = 0.2, 0.028  # of an em
_TEXT_COLOR = 0xFFFF


class Emphasis(NamedTuple):
    bold: bool = False
    italic: bool = False


PLAIN = Emphasis()


class Font:
    """A loaded font, measured in ems with y down.

    Args:
        name: Its file, and perhaps a style after `#`.
        wanted: What a variable font's axes are set to.
        lacking: What of that its family has no file for. It is synthesised if no axis gives it.
    """

    def __init__(self, name: str, wanted: Emphasis, lacking: Emphasis) -> None:
        self.file, style = split_style(name)
        self._face = load_face(pathlib.Path(self.file))
        self.shaper, self.em = hb.Font(self._face), 1 / self._face.upem
        self.has_color = self._face.has_color_png or self._face.has_color_layers
        self.is_variable = self._face.has_var_data

        axes = Axes(self._face, self.file)
        plain = axes.named(style) if style else axes.regular()
        # `bold="Lora.ttf#600"` has chosen its weight.
        weighted = axes.bolder(plain) if lacking.bold or (wanted.bold and not style) else plain
        location = axes.slanted(weighted) if wanted.italic else weighted
        self.shaper.set_variations(location)
        self.is_bold = self.shaper.get_style_value(hb.StyleTag.WEIGHT) >= MIN_BOLD_WEIGHT
        if lacking.bold and weighted == plain and not self.has_color:
            self.shaper.synthetic_bold = (_EMBOLDENING, _EMBOLDENING / 2, False)
        is_upright = not (location.get("ital") or location.get("slnt"))
        if lacking.italic and is_upright and not self.has_color:
            self.shaper.synthetic_slant = _SLANT
        self._glyphs: dict[int, Curves] = {}
        self._color_layers: dict[int, list[Layer]] = {}

    def has(self, character: str) -> bool:
        """Tell whether the font has an outline for a character."""
        number = self.shaper.get_nominal_glyph(ord(character))
        if not number or self._face.has_color_png:
            return False
        return character.isspace() or len(self.glyph(number)) > 0

    def has_in_color(self, character: str) -> bool:
        return self.has_color and bool(self.shaper.get_nominal_glyph(ord(character)))

    def has_undrawable(self, character: str) -> bool:
        """Tell whether the font has a character in a kind of colour that is not drawn."""
        is_painted = self._face.has_color_paint or self._face.has_color_svg
        return is_painted and bool(self.shaper.get_nominal_glyph(ord(character)))

    def glyph(self, number: int) -> Curves:
        """Return a glyph's outline, wound clockwise whatever its font does, so that any glyphs can share a path."""
        if number not in self._glyphs:
            pen = _GlyphPen(self.em)
            self.shaper.draw_glyph_with_pen(number, pen)
            self._glyphs[number] = pen.pen.curves().clockwise()
        return self._glyphs[number]

    def color_layers(self, number: int) -> list[Layer]:
        """Return a glyph's coloured layers, or none if it has no colours of its own."""
        if number not in self._color_layers:
            self._color_layers[number] = self._bitmap_layers(number) or self._outline_layers(number)
        return self._color_layers[number]

    def _bitmap_layers(self, number: int) -> list[Layer]:
        from imagecodecs import png_decode  # slow to import

        if not (data := self.shaper.get_glyph_color_png(number).data):
            return []
        left, top, width, height = (side * self.em for side in self.shaper.get_glyph_extents(number))
        place = left, -top, width, -height
        return [Layer(rect(*place), image_paint(expand_grey(png_decode(data)), *place))]

    def _outline_layers(self, number: int) -> list[Layer]:
        layers = []
        for part in self._face.get_glyph_color_layers(number):
            color = (0, 0, 0, 255)
            if part.color_index != _TEXT_COLOR:
                own = self._face.get_color_palette(0).colors[part.color_index]
                color = own.red, own.green, own.blue, own.alpha
            layers.append(Layer(Path(self.glyph(part.glyph)), Solid(color)))
        return layers


class _GlyphPen:
    """The pen protocol that HarfBuzz draws with."""

    def __init__(self, em: float) -> None:
        def in_ems(draw: Callable[..., object]) -> Callable[..., object]:
            """A font's points are in its own units, with y up."""
            return lambda *points: draw(*(complex(x, -y) * em for x, y in points))

        self.pen = Pen()
        self.moveTo = in_ems(self.pen.move)
        self.lineTo = in_ems(self.pen.line)
        self.qCurveTo = in_ems(self.pen.quadratic)
        self.curveTo = in_ems(self.pen.cubic)
        self.closePath = self.pen.close


@cache
def load_font(name: str, wanted: Emphasis = PLAIN, lacking: Emphasis = PLAIN) -> Font:
    return Font(name, wanted, lacking)
