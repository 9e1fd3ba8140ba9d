"""A deck's back: one of the styles, or a picture."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from pixeltools import Picture, PixeltoolsError, palette, rect
from pixeltools.drawing import Layer
from pixeltools.errors import check_name_length, suggestion
from pixeltools.files import without_fragment
from procedural.boxes import Box
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.card import Card, Drawing
from procedural.cards.sizes import Size, infer_bleed
from procedural.cards.themes.theme import check_theme_font

from .field import Field, field_of
from .styled import AUTO, draw_back, draw_pattern, style_names

# The modules for photos and lettering are slow to import, so they are imported where a back needs them.
if TYPE_CHECKING:
    from procedural.cards.photos.loading import Art, PictureFile

__all__ = ["BackDesign", "make_back", "style_names"]

_LONGEST_TEXT = 40
_SAMPLED_SIDE = 500  # pixels, which are enough to find a main colour


@dataclass(frozen=True)
class BackDesign:
    """Draws a back, and lends its colours and pattern to whatever goes with the deck."""

    design: Design
    art: "Art | None" = None
    """The picture, if the back is one."""
    shown: Box | None = None
    """Where all of the picture lies, with what is cropped off."""

    def __call__(self, width: float) -> Picture:
        if self.art and self.shown:
            return _draw_picture(self.design, self.art, self.shown).extend(self._label)
        design = self.design.at_width(width)
        easel = design.easel()
        draw_back(easel, design)
        return design.picture(easel)

    @cached_property
    def _label(self) -> list[Layer]:
        """The ribbon with a picture back's text. It is cached, as placing it takes longer than drawing."""
        if not (self.art and self.shown and self.design.theme.back_text.strip()):
            return []
        from .label import label_for

        return label_for(_draw_picture(self.design, self.art, self.shown), self.design)

    def colors(self) -> Field:
        """Return its `ground`, `deep`, `soft`, `accent` and `light`. A picture back has the theme's."""
        return field_of(self.design)

    def pattern(self, size: Size) -> Picture:
        """Draw the pattern alone, at the back's own scale, over `size` dots. A picture back has only its ground."""
        design, easel = self.design, self.design.easel()
        right, bottom = size.width / design.unit / 2, size.height / design.unit / 2
        field = field_of(design)._replace(right=right, bottom=bottom)
        if not self.art:
            draw_pattern(easel, design, field)
        return self._pattern_picture(easel, size, field.ground)

    def _pattern_picture(self, pattern: Easel, size: Size, ground: str) -> Picture:
        centred = pattern.scaled(self.design.unit).moved(size.width / 2, size.height / 2)
        return Picture(*size, ground).extend(centred.clipped(rect(0, 0, *size)).layers)


def make_back(design: Design, tint: str | None = None) -> Card:
    """Make the theme's back, from a style or a picture file. `tint` replaces a picture's main colour."""
    theme = design.theme
    if len(theme.back_text) > _LONGEST_TEXT:
        raise PixeltoolsError(
            f"the back's text is too long for its medallion. Use at most {_LONGEST_TEXT} characters."
        )
    check_theme_font(theme.back_text, theme)
    if theme.back_style.lower() in (AUTO, *style_names()):
        return Card("Back", Drawing(design.size, BackDesign(design), two_way=True))
    if not Path(without_fragment(theme.back_style)).is_file():
        check_name_length(theme.back_style)
        hint = (
            suggestion(theme.back_style, [AUTO, *style_names()])
            or f" Give a picture file, {AUTO}, or one of {', '.join(style_names())}."
        )
        raise PixeltoolsError(f"there is no back style or file {theme.back_style!r}.{hint}")
    from procedural.cards.photos.loading import PictureFile

    path = Path(theme.back_style).absolute()
    file = PictureFile.of(path)
    warnings = tuple(file.warnings(*design.size))
    art = _load_picture(file, tint)
    draw = BackDesign(design, art, _picture_box(art, design.size))
    return Card("Back", Drawing(design.size, draw, sources=(path,), warnings=warnings))


def _load_picture(file: "PictureFile", tint: str | None) -> "Art":
    """Read a picture, and change its main colour to `tint` if that is given."""
    art = file.art(*file.read_info().size)
    if not tint:
        return art
    step = max(1, max(art.pixels.shape) // _SAMPLED_SIDE)
    if not (colors := palette(art.pixels[::step, ::step], 5)):
        return art
    # A vivid colour counts for more than a dull one, but a grey picture has a main colour too.
    main = max(colors, key=lambda swatch: swatch.share * (float(np.ptp(swatch.color)) + 4))
    return art.recolored([(main.color, tint)], match=False)


def _picture_box(art: "Art", size: Size) -> Box:
    """Return where a picture lies on the back: in the middle, or moved so that no head is cropped."""
    from procedural.cards.photos.placing import MIDDLE, cover_box, keep_heads_in_box

    card, bleed = Box(0, 0, *size), infer_bleed(art.size, size)
    shown = cover_box(art, card.inset(-bleed), MIDDLE)
    return shown if bleed else keep_heads_in_box(art, shown, card)


def _draw_picture(design: Design, art: "Art", shown: Box) -> Picture:
    from procedural.cards.photos.placing import blurred_backdrop, with_bleed

    behind = blurred_backdrop(art, shown, Box(0, 0, *design.size), design.size)
    return Picture(*design.size, design.theme.paper).extend(
        [*behind, *with_bleed(art.paint_in(shown), shown, design.size)]
    )
