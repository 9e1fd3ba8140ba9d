"""A back: paper margin, beaded border, a field in some style or a picture, and a medallion."""

import pkgutil
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pixeltools import Picture, PixeltoolsError, circle, path, rect, star
from pixeltools.color import parse_color
from pixeltools.errors import suggestion
from pixeltools.files.formats import without_fragment
from pixeltools.regions.paths import Shape

from ...art.ornaments import leaf, scalloped
from ...boxes import Box
from ...typography.families import family_of
from ...typography.shaping import check_characters
from ..card import SMALL_WIDTH, Card, Drawing
from ..easel import Design, Easel
from ..sizes import Size, own_bleed
from ..theme import contrast, mixed
from . import styles
from .field import Field

if TYPE_CHECKING:
    from ..photos import Art, PictureFile

_BORDER = 34
_MEDALLION = 150  # its radius: 40% of a poker card's width across
_LONGEST_TEXT = 40


def style_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(styles.__path__))


@dataclass(frozen=True)
class BackDesign:
    """Draws a back, and lends its colours and pattern to whatever goes with the deck."""

    design: Design
    art: "Art | None" = None
    """The picture, if the back is one."""

    def __call__(self, width: float) -> Picture:
        return _draw_picture(self.design, self.art, width) if self.art else _draw_style(self.design, width)

    def colors(self) -> Field:
        """Its `ground`, `deep`, `soft`, `accent` and `light`. A picture back has the theme's."""
        return _field(self.design)

    def pattern(self, size: Size) -> Picture:
        """The pattern alone, at the back's own scale, over so many dots. A picture back has only its ground."""
        design, easel = self.design, self.design.easel()
        field = _field(design)._replace(
            right=size.width / design.unit / 2, bottom=size.height / design.unit / 2
        )
        if not self.art:
            import_module(f"{styles.__name__}.{design.theme.back_style.lower()}").draw(easel, field)
        centred = easel.scaled(design.unit).moved(size.width / 2, size.height / 2)
        area = rect(0, 0, *size)
        return Picture(*size, field.ground).extend(
            layer._replace(region=layer.region & area) for layer in centred.layers
        )


def make_back(design: Design, tint: str | None = None) -> Card:
    """`tint` replaces a picture's main colour."""
    theme = design.theme
    if len(theme.back_text) > _LONGEST_TEXT:
        raise PixeltoolsError(
            f"the back's text is too long for its medallion. Use at most {_LONGEST_TEXT} characters."
        )
    check_characters(theme.back_text, family_of(theme.title_font))
    if theme.back_style.lower() in style_names():
        return Card("Back", Drawing(design.size, BackDesign(design), two_way=True))
    if not Path(without_fragment(theme.back_style)).is_file():
        hint = (
            suggestion(theme.back_style, style_names())
            or f" Give a picture file, or one of {', '.join(style_names())}."
        )
        raise PixeltoolsError(f"there is no back style or file {theme.back_style!r}.{hint}")
    from ..photos import PictureFile

    path = Path(theme.back_style).absolute()
    file = PictureFile.of(path)
    warnings = tuple(file.warnings(*design.size))
    draw = BackDesign(design, _own_picture(file, tint))
    return Card("Back", Drawing(design.size, draw, sources=(path,), warnings=warnings))


def _own_picture(file: "PictureFile", tint: str | None) -> "Art":
    from pixeltools import palette

    art = file.art(*file.survey().size)
    if tint:
        step = max(1, max(art.pixels.shape) // 500)
        if colors := palette(art.pixels[::step, ::step], 5):
            main = max(colors, key=lambda swatch: swatch.share * (float(np.ptp(swatch.color)) + 4))
            return art.recolored([(main.color, tint)], match=False)
    return art


def _draw_picture(design: Design, art: "Art", width: float) -> Picture:
    from ..placing import MIDDLE, covering, with_bleed

    design = design._replace(small=width < SMALL_WIDTH)
    shown = covering(art, Box(0, 0, *design.size).inset(-own_bleed(art.size, design.size)), MIDDLE)
    picture = Picture(*design.size, design.theme.paper).extend(
        with_bleed(art.paint_in(shown), shown, design.size)
    )
    if design.theme.back_text:
        easel = design.easel()
        _medallion(easel, design, _field(design))
        picture.extend(design.picture(easel).snapshot().layers)
    return picture


def _draw_style(design: Design, width: float) -> Picture:
    design = design._replace(small=width < SMALL_WIDTH)
    easel, field = design.easel(), _field(design)
    easel.fill(field.area, field.ground)
    import_module(f"{styles.__name__}.{design.theme.back_style.lower()}").draw(easel, field)
    _border(easel, design, field)
    _medallion(easel, design, field)
    return design.picture(easel)


def _field(design: Design) -> Field:
    theme = design.theme
    ground, accent = theme.back_color, theme.back_accent
    is_pale = min(parse_color(ground)[:3]) > 200 or contrast(ground, "white") < 1.6
    if contrast(ground, accent) < 1.8:
        accent = mixed(ground, "black" if contrast(ground, "black") > 7 else "white", 0.62)
    return Field(
        right=design.right - design.margin - _BORDER,
        bottom=design.bottom - design.margin - _BORDER,
        span=2 * (design.right - design.margin - _BORDER),
        ground=ground,
        deep=mixed(ground, accent, 0.08) if is_pale else mixed(ground, "black", 0.32),
        soft=mixed(ground, accent, 0.42),
        accent=accent,
        light=accent if is_pale else theme.light,
        random=design.random("back"),
        zoom=1.6 if design.small else 1,
    )


def _border(easel: Easel, design: Design, field: Field) -> None:
    def frame(outset: float, radius: float) -> Shape:
        right, bottom = field.right + outset, field.bottom + outset
        return rect(-right, -bottom, 2 * right, 2 * bottom, radius)

    easel.fill(
        rect(-3 * design.right, -3 * design.bottom, 6 * design.right, 6 * design.bottom) - field.area,
        design.theme.paper,
    )
    easel.fill(frame(_BORDER, 20) - frame(0, 4), field.ground)
    easel.line(frame(0, 4), field.accent, 1.4)
    easel.detail(frame(_BORDER - 5, 15), field.accent)
    beads = 2 * round((field.right + field.bottom) / (22 if design.small else 10))
    easel.fill(frame(15.5, 10).strung(circle(0, 0, 4.2 * field.zoom), beads), field.light)


def _medallion(easel: Easel, design: Design, field: Field) -> None:
    petals = 2 * int(design.random("medallion").integers(4, 9))
    rim = scalloped(circle(0, 0, _MEDALLION - 10), 32, 0.5)
    easel.fill(circle(0, 0, _MEDALLION + 8), field.deep)
    easel.fill(rim, design.washed(field.accent))
    easel.line(rim, field.accent)
    easel.fill(circle(0, 18 - _MEDALLION, 4.6).around(32), field.accent if design.theme.wash else field.deep)
    easel.fill(circle(0, 0, _MEDALLION - 31), field.deep)
    easel.line(circle(0, 0, _MEDALLION - 31), field.accent)
    if words := design.theme.back_text.strip():
        from ...typography.paragraphs import fitted_text

        # Twice, so that the back is still the same upside down.
        room = Box(-66, -90, 132, 82) if len(words) <= 3 else Box(-86, -74, 172, 66)
        name = easel.blank()
        name.write(fitted_text(words, room, 90, design.theme.title_font), field.light)
        easel.add(name)
        easel.add(name.rotated(180))
        easel.fill(star(0, 0, 92, 2.5, 2).rotated(90) + star(0, 0, 9, 5, 4), field.accent)
        return
    easel.fill(leaf(62, 300 / petals).moved(0, -48).rotated(180 / petals).around(petals), field.soft)
    easel.fill(leaf(80, 330 / petals).moved(0, -26).around(petals), field.accent)
    easel.detail(path("M 0 -36 V -84").around(petals), field.deep)
    easel.fill(circle(0, 0, 31), field.deep)
    easel.fill(star(0, 0, 25, 12, 8), field.light)
