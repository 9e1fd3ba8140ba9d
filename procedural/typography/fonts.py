"""One font file: its glyphs as curves, or for emoji as coloured layers."""

import pathlib
from collections.abc import Callable
from functools import cache

import uharfbuzz as hb

from pixeltools import PixeltoolsError, image_paint, rect
from pixeltools.arrays import expand_grey
from pixeltools.drawing import Layer, Path, Solid
from pixeltools.geometry import Curves, Pen

_SLANT, _EMBOLDENING = 0.2, 0.028  # of an em
_MIN_BOLD_WEIGHT = 600
_TEXT_COLOR = 0xFFFF
_MAX_COPIED = 1_000_000  # bytes


class Font:
    """A loaded font, measured in ems with y down. It can synthesise a bold or an italic that its family lacks."""

    def __init__(self, path: pathlib.Path, synthetic_bold: bool, synthetic_italic: bool) -> None:
        # A mapped file that is overwritten would crash the process, so all but very large fonts are copied.
        is_small = path.stat().st_size < _MAX_COPIED
        self._face = hb.Face(hb.Blob(path.read_bytes()) if is_small else hb.Blob.from_file_path(str(path)))
        if not self._face.glyph_count:
            raise PixeltoolsError(f"{path} is not a font. Give a .ttf, .otf or .ttc file.")
        self.shaper, self.em = hb.Font(self._face), 1 / self._face.upem
        self.is_bold = self.shaper.get_style_value(hb.StyleTag.WEIGHT) >= _MIN_BOLD_WEIGHT
        self.has_color = self._face.has_color_png or self._face.has_color_layers
        if synthetic_bold and not self.has_color:
            self.shaper.synthetic_bold = (_EMBOLDENING, _EMBOLDENING / 2, False)
        if synthetic_italic and not self.has_color:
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
def load_font(path: pathlib.Path, synthetic_bold: bool = False, synthetic_italic: bool = False) -> Font:
    return Font(path, synthetic_bold, synthetic_italic)
