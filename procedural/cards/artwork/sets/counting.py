"""Each numeral with that many things: as on a die up to six, then in frames of ten."""

from functools import partial

from pixeltools import rect, stroke
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.themes.colors import mix_colors

from .crayon import Crayon
from .numerals import draw_numeral
from .pairs import Pair, SetCard
from .panels import rimmed_panel
from .things import THINGS, CountedObject

_MAX_NUMBER = 20
_CELL = 100  # A thing fits in a square of this side.
_CORNERS = [-1 - 1j, 1 - 1j, -1 + 1j, 1 + 1j]
_DICE = {
    1: [0j],
    2: [-0.3 - 0.55j, 0.3 + 0.55j],
    3: [-0.6 - 1j, 0j, 0.6 + 1j],
    4: [0.58 * corner for corner in _CORNERS],
    5: [0j, *(complex(0.82 * corner.real, 0.95 * corner.imag) for corner in _CORNERS)],
    6: [complex(x, y) for x in (-0.58, 0.58) for y in (-1.1, 0, 1.1)],
}


def pairs(design: Design) -> list[Pair]:
    result = []
    for number in range(1, _MAX_NUMBER + 1):
        thing = THINGS[(number - 1) % len(THINGS)]
        name = f"{number} {thing.one if number == 1 else thing.many}"
        numeral = SetCard(str(number), partial(draw_numeral, number))
        result.append(Pair(numeral.name, numeral, SetCard(name, partial(_draw_things, thing, number))))
    return result


def _draw_things(thing: CountedObject, number: int, easel: Easel, design: Design) -> None:
    room, ink = rimmed_panel(easel, design, design.theme.cool)
    one, table = Crayon(design.small), easel.blank()
    thing.draw(one)
    half = _CELL / 2
    if number in _DICE:
        cells, size = _DICE[number], 1.0
    else:
        cells = _ten_frames(1 if number <= 10 else 2, is_horizontal=room.is_wide)
        size = 0.88
        frames = rect(-half, -half, _CELL, _CELL).at([_CELL * cell for cell in cells])
        table.fill(stroke(frames, 3), mix_colors(design.theme.paper, ink, 0.4))
    for place in cells[:number]:
        table.add(one.scaled(size).moved(_CELL * place.real, _CELL * place.imag))
    across, down = [_CELL * cell.real for cell in cells], [_CELL * cell.imag for cell in cells]
    bounds = min(across) - half, min(down) - half, max(across) + half, max(down) + half
    easel.add(room.inset(-12).fit(table, bounds, max_scale=5))


def _ten_frames(count: int, *, is_horizontal: bool) -> list[complex]:
    """Return the cells of ten-frames in the order of filling: in rows of five, or of two if upright."""
    starts = [2.25 * frame for frame in range(count)]
    if is_horizontal:
        return [complex(along, start + row) for start in starts for row in (0, 1) for along in range(5)]
    return [complex(start + column, down) for start in starts for down in range(5) for column in (0, 1)]
