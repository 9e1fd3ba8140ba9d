"""Each capital with its small letter, on ruled lines, which tell c from C and b from q."""

from functools import partial
from string import ascii_uppercase

from pixeltools import rect, stroke
from procedural.cards.artwork.courts.brush import inside
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.themes.colors import mix_colors

from .handwriting import CAPITAL, PEN, TAIL, WAIST, own_font, written
from .pairs import Pair, SetCard
from .panels import rimmed_panel, within_rim

_REACH = 66  # half of a W
_FAR = 400  # beyond the edge of any card


def pairs(design: Design) -> list[Pair]:
    return [
        Pair(
            f"Capital {letter}",
            SetCard(f"Capital {letter}", partial(_draw, letter)),
            SetCard(f"Small {letter.lower()}", partial(_draw, letter.lower())),
        )
        for letter in ascii_uppercase
    ]


def _draw(letter: str, easel: Easel, design: Design) -> None:
    room, ink = rimmed_panel(easel, design, design.theme.warm if letter.isupper() else design.theme.cool)
    page, sign = easel.blank(), written(letter, design)
    _rule(page, design, ink)
    page.fill(sign, ink)
    reach = max(_REACH, sign.bounds[2])
    inside(easel, within_rim(design), room.holding(page, (-reach, CAPITAL - PEN, reach, TAIL + PEN)))


def _rule(page: Easel, design: Design, ink: str) -> None:
    """The letter stands on the ground, which shows which way up the card goes."""

    def across(y: float) -> list[tuple[float, float]]:
        return [(-_FAR, y), (_FAR, y)]

    paper, gold, ground = design.theme.paper, design.theme.gold, PEN / 2 + 1
    faint = mix_colors(paper, ink, 0.3)
    page.fill(stroke(across(CAPITAL - PEN / 2), 1.2), faint)
    if not own_font(design):  # Another font's x has another height.
        page.fill(stroke(across(WAIST - PEN / 2), 1.2, dashes=(4, 5)), faint)
    page.fill(rect(-_FAR, ground, 2 * _FAR, _FAR), design.washed(mix_colors(paper, gold, 0.25)))
    page.fill(stroke(across(ground), 3), gold)
