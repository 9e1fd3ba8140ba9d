"""A sum with its answer. No two sums have the same one, so every right pairing counts."""

from functools import partial

from pixeltools import circle
from procedural.cards.artwork.easel import Design, Easel

from .handwriting import CAPITAL, PEN, written
from .numerals import draw_numeral
from .pairs import Pair, SetCard
from .panels import rimmed_panel

_MAX_TERM = 10
_GAP = 13
_BEAD_PITCH, _BEADS_TOP = 31, 38


def pairs(design: Design) -> list[Pair]:
    random, made = design.random("sums"), []
    for answer in range(2, 2 * _MAX_TERM + 1):
        first = int(random.integers(max(1, answer - _MAX_TERM), min(answer - 1, _MAX_TERM) + 1))
        question = SetCard(f"{first} plus {answer - first}", partial(_draw_sum, first, answer - first))
        made.append(Pair(question.name, question, SetCard(str(answer), partial(draw_numeral, answer))))
    return made


def _draw_sum(first: int, second: int, easel: Easel, design: Design) -> None:
    room, ink = rimmed_panel(easel, design, design.theme.cool)
    page, plus = easel.blank(), written("+", design)
    page.fill(plus, ink)
    ends = []
    for side, term in ((-1, first), (1, second)):
        figures = written(str(term), design)
        reach = max(figures.bounds[2], _BEAD_PITCH)
        x = side * (plus.bounds[2] + _GAP + reach)
        page.fill(figures.moved(x, 0), ink)
        page.add(_beads(page.blank(), term, design.theme.gold, ink).moved(x, _BEADS_TOP))
        ends.append(x + side * reach)
    rows = (max(first, second) + 1) // 2
    bounds = ends[0], CAPITAL - PEN, ends[1], _BEADS_TOP + _BEAD_PITCH * (rows - 0.5)
    easel.add(room.holding(page, bounds, most=4))


def _beads(easel: Easel, count: int, color: str, ink: str) -> Easel:
    """To count on, two by two."""
    across = _BEAD_PITCH if count > 1 else 0
    places = [complex(across * (number % 2 - 0.5), _BEAD_PITCH * (number // 2)) for number in range(count)]
    easel.fill(circle(0, 0, 13).at(places), ink)
    easel.fill(circle(0, 0, 10.5).at(places), color)
    return easel
