"""A sum with its answer. No two sums have the same one, so every right pairing counts."""

import math
from functools import partial

from pixeltools import Region, circle, path, rect, union
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.themes.colors import mix_colors

from .crayon import RED, SHINE, YELLOW, Crayon
from .handwriting import CAPITAL, PEN, handwritten
from .numerals import draw_numeral
from .pairs import Pair, SetCard
from .panels import rimmed_panel, within_rim

_MAX_TERM = 10
_GAP = 20
_HEADING = 276  # the height of the room for the terms
_CELL, _LARGEST_PITCH = 70, 200  # of a counter, as it is drawn and on the card


def pairs(design: Design) -> list[Pair]:
    random, result = design.random("sums"), []
    for answer in range(2, 2 * _MAX_TERM + 1):
        first = int(random.integers(max(1, answer - _MAX_TERM), min(answer - 1, _MAX_TERM) + 1))
        question = SetCard(f"{first} plus {answer - first}", partial(_draw_sum, first, answer - first))
        result.append(Pair(question.name, question, SetCard(str(answer), partial(draw_numeral, answer))))
    return result


def _draw_sum(first: int, second: int, easel: Easel, design: Design) -> None:
    """Draw each term over a tray with that many counters, which are as large as the card allows."""
    _, ink = rimmed_panel(easel, design, design.theme.cool)
    room, page = within_rim(design).inset(_GAP), easel.blank()
    heading = _HEADING * (1.45 if room.is_wide else 1)
    columns = _columns(max(first, second), room.is_wide)
    rows = math.ceil(max(first, second) / columns)
    widest = (room.width - _GAP) / 2
    pitch = min((widest - _GAP) / columns, (room.height - heading - _GAP) / rows, _LARGEST_PITCH)
    width, height = min(widest, max(columns * pitch + _GAP, 1.1 * heading)), rows * pitch + _GAP
    middle = (width + _GAP) / 2
    page.fill(_terms(first, second, middle, heading, design).moved(0, -(heading + _GAP / 2) / 2), ink)
    for x, count, color in ((-middle, first, RED), (middle, second, YELLOW)):
        tint = design.washed(mix_colors(design.theme.paper, color, 0.2))
        page.fill(rect(x - width / 2, 0, width, height, 36), tint)
        page.add(_counters(count, columns, color, design).scaled(pitch / _CELL).moved(x, (pitch + _GAP) / 2))
    easel.add(page.moved(0, (heading - height) / 2))


def _columns(count: int, is_wide: bool) -> int:
    """Return how many columns of counters there are. Up to three make one line, and more make two."""
    lines = 1 if count <= 3 else 2
    return math.ceil(count / lines) if is_wide else lines


def _terms(first: int, second: int, middle: float, height: float, design: Design) -> Region:
    """Return the terms, centred on x = -middle and x = middle, with the plus between them."""
    left, plus, right = (
        handwritten(sign, design).moved(0, -CAPITAL / 2) for sign in (str(first), "+", str(second))
    )
    before, after = left.bounds[2], right.bounds[2]
    scale = min(height / (3 * PEN - CAPITAL), middle / (plus.bounds[2] + PEN + (before + after) / 2))
    signs = (
        left.moved(-middle / scale, 0),
        plus.moved((before - after) / 2, 0),
        right.moved(middle / scale, 0),
    )
    return union(signs).scaled(scale)


def _counters(count: int, columns: int, color: str, design: Design) -> Easel:
    """Return counters in rows, of which the first is centred on the origin."""
    pen, across = Crayon(design.small), min(count, columns)
    for number in range(count):
        x, y = _CELL * (number % columns - (across - 1) / 2), _CELL * (number // columns)
        pen.solid(circle(x, y, 0.42 * _CELL), color)
        pen.detail(path(f"M {x - 19} {y - 4} q 2 -12 14 -15"), SHINE, 1.8)
    return pen
