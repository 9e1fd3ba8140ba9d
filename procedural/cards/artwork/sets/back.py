"""The sets' back: a sun in a round rainbow, in a sky of stars and hearts."""

import math
from dataclasses import replace

import numpy as np

from pixeltools import Picture, circle, path, rect, star, stroke
from pixeltools.color import ColorLike
from pixeltools.geometry import Points
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.backs.back import BackDesign
from procedural.cards.artwork.backs.field import INNER_RADIUS, field_of
from procedural.cards.artwork.backs.lettering import fit_in_upper_half
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.card import Card, Drawing
from procedural.cards.sizes import Size
from procedural.cards.themes.theme import Theme
from procedural.typography.families import font_names, last_resort

from .crayon import BLUE, GREEN, INK, ORANGE, PINK, PURPLE, RED, WHITE, YELLOW, Crayon
from .handwriting import own_font
from .panels import SetPanel, whole_panel

_SKY = "#2f9fdc"
_SCALE = 2.4  # of the crayon's units
_RAINBOW = 98  # its radius, in those units
_BAND, _SUN = 6, 62
_PITCH = 130
_POKER_REACH = 375  # half of its width
_STAR = star(0, 0, 44, 23).rotated(12)
_HEART = symmetric("M 0 -17 C 8 -38 36 -33 36 -9 C 36 8 15 20 0 34").rotated(-14)
_RAY = path("M -9 -32 Q -8 -48 0 -57 Q 8 -48 9 -32 Z")
_SWIRL = path("M 0 0 A 5 5 0 0 1 10 0 A 15 15 0 0 1 -20 0 A 23 23 0 0 1 3 -24")
_CLOUD = path(
    "M -111 10 a 10 10 0 0 1 0 -20 a 13 13 0 0 1 23 -6 a 10 10 0 0 1 17 6 "
    "a 10 10 0 0 1 0 20 a 13 13 0 0 1 -23 6 a 10 10 0 0 1 -17 -6 Z"
)


def back_of_set(design: Design, usual: Card, color: ColorLike | None) -> Card:
    """Return the sets' own back, unless the usual one is a picture. The default theme's red becomes sky blue."""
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
    """The same upside down. It has no face, since a smile would then be a frown."""

    def __call__(self, width: float) -> Picture:
        design = self.design.at_width(width)
        easel, panel = design.easel(), whole_panel(design)
        easel.fill(panel.shape, design.theme.back_color)
        _draw_stitches(easel, design, panel.inset(20))
        zoom = min(min(design.right, design.bottom) / _POKER_REACH, 1.18)
        room, art = panel.inset(20 + 66 * zoom), easel.blank()
        _draw_confetti(art, design, _grid(room.right / zoom, room.bottom / zoom), clear=_SCALE * _RAINBOW)
        art.add(_rainbow(design).scaled(_SCALE))
        easel.add(art.scaled(zoom))
        return design.picture(easel)

    def pattern(self, size: Size) -> Picture:
        """Draw the stars and hearts alone."""
        design, confetti = self.design, self.design.easel()
        right, bottom = (_PITCH * math.ceil(side / (2 * design.unit * _PITCH)) for side in size)
        _draw_confetti(confetti, design, _grid(right, bottom), clear=-math.inf)
        return self._pattern_picture(confetti, size, design.theme.back_color)


def _draw_stitches(easel: Easel, design: Design, border: SetPanel) -> None:
    zoom = 1.6 if design.small else 1
    count = 2 * round((border.width + border.height) / (38 * zoom))
    stitches = border._replace(radius=28).shape.strung(rect(-10, -3.5, 20, 7, 3.5).scaled(zoom), count)
    easel.fill(stitches, field_of(design).light)


def _grid(right: float, bottom: float) -> Points:
    """Return places from edge to edge, as (rows, columns), with one at the centre."""
    x, y = (np.linspace(-reach, reach, 2 * round(reach / _PITCH) + 1) for reach in (right, bottom))
    places: Points = np.add.outer(1j * y, x)
    return places


def _draw_confetti(easel: Easel, design: Design, places: Points, clear: float) -> None:
    """Draw stars and hearts by turns, and dots, outside the radius `clear`. The lower ones are upside down."""
    pen, colors = Crayon(design.small), field_of(design)
    pen.weight *= 2
    is_star = np.indices(places.shape).sum(axis=0) % 2 == 0
    is_shown = np.hypot(0.88 * places.real, places.imag) > clear + 46  # The clouds stand out at the sides.
    turns = np.where(np.arange(places.size) > places.size // 2, -1, 1).reshape(places.shape)
    for motif, color, chosen in (
        (_STAR, colors.metal, is_star & is_shown),
        (_HEART, PINK, ~is_star & is_shown),
    ):
        pen.flat(motif.at(places[chosen], turns[chosen]), color)
    dots = (places[1:, 1:] + places[:-1, :-1]) / 2
    pen.fill(circle(0, 0, 9).at(dots[np.abs(dots) > clear + 16]), colors.light)
    easel.add(pen)


def _rainbow(design: Design) -> Easel:
    """Return a round rainbow with two clouds on it, around a sun that holds the back's text."""
    pen = Crayon(design.small)
    pen.weight *= 0.85
    colors = (ORANGE, YELLOW, GREEN, BLUE, PURPLE, WHITE)
    pen.flat(
        circle(0, 0, _RAINBOW),
        RED,
        *((circle(0, 0, _RAINBOW - _BAND * band), color) for band, color in enumerate(colors, 1)),
    )
    if words := design.theme.back_text.strip():
        pen.flat(circle(0, 0, _SUN), YELLOW)
        name = pen.blank()
        name.write(fit_in_upper_half(words, design.theme.title_font), INK)
        pen.add_two_way(name.scaled(_SUN / INNER_RADIUS))
    else:
        pen.flat(_RAY.around(12), ORANGE)
        pen.flat(circle(0, 0, 36), YELLOW)
        pen.fill(stroke(_SWIRL.around(2), 4), ORANGE)
    pen.flat(_CLOUD.around(2), WHITE)
    return pen
