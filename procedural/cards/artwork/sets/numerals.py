"""A card with one number."""

from pixeltools import stroke
from procedural.cards.artwork.easel import Design, Easel

from .handwriting import CAPITAL, PEN, handwritten
from .panels import rimmed_panel


def draw_numeral(number: int, easel: Easel, design: Design) -> None:
    """Draw a number on a line, so that a 6 is no 9 from across the table."""
    room, ink = rimmed_panel(easel, design, design.theme.warm)
    page, figures = easel.blank(), handwritten(str(number), design)
    reach = max(figures.bounds[2], 44)
    page.fill(figures, ink)
    page.fill(stroke([(-reach, 22), (reach, 22)], 7), design.theme.gold)
    easel.add(room.fit(page, (-reach - 4, CAPITAL - 2 * PEN, reach + 4, 34), max_scale=4.8))
