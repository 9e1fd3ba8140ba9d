"""A ribbon with a word on it."""

from pixeltools import path, rect

from ...boxes import Box
from ..easel import Design, Easel
from .inks import Inks

HEIGHT = 64
_MARGIN = 16


def draw_ribbon(easel: Easel, design: Design, inks: Inks, words: str, color: str, half_width: float) -> None:
    """Centred on the origin."""
    from ...typography.paragraphs import fitted_text

    tail = path(f"M {half_width - 20} -20 H {half_width + 44} l -18 25 l 18 25 H {half_width - 20} Z")
    easel.shape(tail.paired(), inks.gold)
    cloth = Box(-half_width, -HEIGHT / 2, 2 * half_width, HEIGHT)
    easel.shape(rect(*cloth, 4), design.theme.paper)
    room = Box(cloth.left + _MARGIN, cloth.top + 2, cloth.width - 2 * _MARGIN, cloth.height - 4)
    easel.write(fitted_text(words, room, 52, design.theme.title_font), color)
