"""A back: paper margin, beaded border, a field in some style or a picture, and a medallion."""

import os
import pkgutil
from functools import partial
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
from ...typography.paragraphs import fitted_text
from ...typography.shaping import check_characters
from ..card import SMALL_WIDTH, Card, Drawing
from ..easel import Design, Easel
from ..theme import contrast, mixed
from . import styles
from .field import Field

if TYPE_CHECKING:
    from ..photos import Art

_BORDER = 34
_MEDALLION = 150  # its radius: 40% of a poker card's width across
_LONGEST_TEXT = 40


def style_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(styles.__path__))


def make_back(design: Design, tint: str | None = None) -> Card:
    """`tint` replaces a picture's main colour."""
    theme = design.theme
    if len(theme.back_text) > _LONGEST_TEXT:
        raise PixeltoolsError(
            f"the back's text is too long for its medallion. Use at most {_LONGEST_TEXT} characters."
        )
    check_characters(theme.back_text, theme.title_font)
    if theme.back_style.lower() in style_names():
        return Card("Back", Drawing(design.size, partial(_draw, design, None), two_way=True))
    if not Path(without_fragment(theme.back_style)).is_file():
        hint = (
            suggestion(theme.back_style, style_names())
            or f" Give a picture file, or one of {', '.join(style_names())}."
        )
        raise PixeltoolsError(f"there is no back style or file {theme.back_style!r}.{hint}")
    draw = partial(_draw, design, _own_picture(theme.back_style, tint))
    return Card("Back", Drawing(design.size, draw, sources=(Path(theme.back_style).absolute(),)))


def _own_picture(path: str | os.PathLike[str], tint: str | None) -> "Art":
    from pixeltools import palette

    from ..photos import load_whole

    art = load_whole(path)
    step = max(1, max(art.pixels.shape) // 500)
    if tint and (colors := palette(art.pixels[::step, ::step], 5)):
        main = max(colors, key=lambda swatch: swatch.share * (float(np.ptp(swatch.color)) + 4))
        return art.recolored(main.color, tint)
    return art


def _draw(design: Design, own: "Art | None", width: float) -> Picture:
    design = design._replace(small=width < SMALL_WIDTH)
    easel, field = design.easel(), _field(design)
    if own is not None:
        from ..photos import covering

        easel.fill(
            rect(-design.right - 1, -design.bottom - 1, 2 * design.right + 2, 2 * design.bottom + 2),
            covering(own, design),
        )
        if design.theme.back_text:
            _medallion(easel, design, field)
        return design.picture(easel, "transparent")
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
