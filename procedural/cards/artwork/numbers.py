"""The cards from 2 to 10."""

from pixeltools import rect
from pixeltools.drawing import Shape
from procedural.cards.playing_cards import PlayingCard
from procedural.cards.themes.colors import contrast, mix_colors

from .easel import Design, Easel
from .indices import corner, suit_color

# Each rank's rows in the two side columns and in the middle one, in card heights from the centre.
_ROWS = {
    "2": ((), (-0.3, 0.3)),
    "3": ((), (-0.3, 0, 0.3)),
    "4": ((-0.3, 0.3), ()),
    "5": ((-0.3, 0.3), (0,)),
    "6": ((-0.3, 0, 0.3), ()),
    "7": ((-0.3, 0, 0.3), (-0.15,)),
    "8": ((-0.3, 0, 0.3), (-0.15, 0.15)),
    "9": ((-0.3, -0.1, 0.1, 0.3), (0,)),
    "10": ((-0.3, -0.1, 0.1, 0.3), (-0.2, 0.2)),
}
_SIDE_COLUMN = 0.22  # of the card's width


def draw_number(easel: Easel, design: Design, card: PlayingCard) -> None:
    sides, middle = _ROWS[card.rank]
    color = suit_color(design, card)
    room = -corner(design).right - 18
    height, rows, column = 164.0, 2 * design.bottom, min(_SIDE_COLUMN * 2 * design.right, room - 79)
    if design.is_jumbo:
        # A panel sets the pips apart from the large ones in the corners.
        half_width, half_height = min(room + 4, 260), design.bottom - design.margin - 40
        theme = design.theme
        tint = theme.panel if contrast(theme.panel, color) > 3 else mix_colors(theme.paper, color, 0.08)
        easel.fill(rect(-half_width, -half_height, 2 * half_width, 2 * half_height, 22), tint)
        height, rows, column = min(116, 0.72 * half_width), 2.55 * half_height, 0.54 * half_width
    places = [complex(x, y * rows) for x in (-column, column) for y in sides]
    places += [complex(0, y * rows) for y in middle]
    pip = design.pip(card.suit, height)
    for place in places:
        paint_pip(easel, design, pip.at([place], -1 if place.imag > 0 else 1), color)


def paint_pip(easel: Easel, design: Design, pip: Shape, color: str) -> None:
    """Fill a pip. In a theme that saves ink, it is pale and has an outline."""
    easel.fill(pip, design.washed(color))
    if design.theme.wash:
        easel.line(pip, color, 1.8)
