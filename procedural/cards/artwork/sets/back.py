"""The sets' back: a sun and a rainbow on either side of a cloud, in a sky of stars and hearts."""

from dataclasses import replace

from pixeltools import Picture, circle, ellipse, stroke
from pixeltools.color import ColorLike
from procedural.boxes import Box
from procedural.cards.artwork.backs.back import BackDesign
from procedural.cards.artwork.backs.lettering import set_text
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.card import SMALL_WIDTH, Card, Drawing
from procedural.cards.themes.theme import Theme
from procedural.typography.families import font_names, last_resort

from .crayon import GREEN, INK, ORANGE, PURPLE, RED, WHITE, YELLOW, Crayon
from .handwriting import own_font
from .panels import whole_panel

_SKY = "#2f9fdc"
_SCALE = 3  # of the crayon's units


def back_of_set(design: Design, usual: Card, color: ColorLike | None) -> Card:
    """The sets' own back, unless the usual one is a picture. The default theme's red gives way to a sky blue."""
    if isinstance(usual.face, Drawing) and usual.face.sources:
        return usual
    theme = design.theme
    if theme.back_accent == (default := Theme.load()).back_accent:
        theme = replace(theme, back_accent=YELLOW)
    if color is None and theme.back_color == default.back_color:
        theme = replace(theme, back_color=_SKY)
    if not own_font(design):
        theme = replace(theme, title_font=("round", *last_resort(font_names(theme.title_font))))
    return Card("Back", Drawing(design.size, SetBack(design._replace(theme=theme)), two_way=True))


class SetBack(BackDesign):
    def __call__(self, width: float) -> Picture:
        design = self.design._replace(small=width < SMALL_WIDTH)
        easel, panel = design.easel(), whole_panel(design)
        easel.fill(panel.shape, design.theme.back_color)
        _draw_rainbow(easel, design)
        return design.picture(easel)


def _draw_rainbow(easel: Easel, design: Design) -> None:
    pen = Crayon(design.small)
    for band, color in enumerate((RED, ORANGE, YELLOW, GREEN, PURPLE)):
        pen.fill(stroke(circle(0, 0, 95 - 8 * band), 8.2), design.washed(color))
    pen.solid(circle(0, 0, 50), YELLOW)
    pen.solid(ellipse(0, 0, 100, 26), WHITE)
    easel.add(pen.scaled(_SCALE))
    if words := design.theme.back_text.strip():
        name = easel.blank()
        name.write(set_text(words, design.theme.title_font, Box(-220, -70, 440, 66), 62, 24), INK)
        easel.add(name)
        easel.add(name.rotated(180))
