"""Each capital with its small letter, on ruled lines, which tell c from C and b from q."""

from functools import partial
from string import ascii_uppercase

from pixeltools import rect, stroke

from ..easel import Design, Easel
from ..theme import mixed
from .handwriting import CAPITAL, PEN, TAIL, WAIST, own_font, written
from .pairs import Face, Pair
from .panels import rimmed_panel

_REACH = 66  # half of a W


def pairs(design: Design) -> list[Pair]:
    return [
        Pair(
            Face(f"Capital {letter}", partial(_draw, letter)),
            Face(f"Small {letter.lower()}", partial(_draw, letter.lower())),
        )
        for letter in ascii_uppercase
    ]


def _draw(letter: str, easel: Easel, design: Design) -> None:
    room, ink = rimmed_panel(easel, design, design.theme.warm if letter.isupper() else design.theme.cool)
    page, sign = easel.blank(), written(letter, design)
    _rule(page, design, ink)
    page.fill(sign, ink)
    reach = max(_REACH, sign.bounds[2])
    easel.add(room.holding(page, (-reach, CAPITAL - PEN, reach, TAIL + PEN)))


def _rule(page: Easel, design: Design, ink: str) -> None:
    def across(y: float) -> list[tuple[float, float]]:
        return [(-_REACH, y), (_REACH, y)]

    faint = mixed(design.theme.paper, ink, 0.35)
    page.fill(stroke(across(CAPITAL - PEN / 2), 1.4), faint)
    if not own_font(design):  # Another font's x has another height.
        page.fill(stroke(across(WAIST - PEN / 2), 1.4, dashes=(4, 4.53)), faint)
    earth = rect(-_REACH, PEN / 2 + 2, 2 * _REACH, TAIL + 4)
    page.fill(earth, design.washed(mixed(design.theme.paper, design.theme.gold, 0.3)))
    page.fill(stroke(across(PEN / 2 + 2), 4), design.theme.gold)
