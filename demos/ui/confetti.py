"""A celebration. With reduced motion, the confetti lies still around the window's edges."""

import math
import random
from functools import cache, partial
from typing import NamedTuple

from pixeltools import Region, circle, polygon, rect, star
from procedural.boxes import Box

from .screen import Screen
from .style import GOLD, PLAYER_COLORS

SECONDS = 4.5
_PIECES, _FALL, _SIDE = 110, 2.6, 20
_STILL_PIECES = 44
_COLORS = (GOLD, *PLAYER_COLORS[:6])


class _ConfettiPiece(NamedTuple):
    across: float
    delay: float
    phase: float
    kind: int
    color: str


@cache
def _pieces() -> list[_ConfettiPiece]:
    rng = random.Random(1)
    return [
        _ConfettiPiece(rng.random(), rng.random(), rng.uniform(0, math.tau), n % 4, rng.choice(_COLORS))
        for n in range(_PIECES)
    ]


def _shape(kind: int, side: int, _height: int) -> Region:
    shapes = (
        star(0.5, 0.52, 0.5),
        rect(0.1, 0.32, 0.8, 0.36).rotated(30, about=(0.5, 0.5)),
        circle(0.5, 0.5, 0.3),
        polygon([(0.15, 0.2), (0.9, 0.4), (0.35, 0.9)]),
    )
    return shapes[kind].scaled(side)


def paint_confetti(screen: Screen, since: float) -> None:
    """Draw the confetti. `since` is the screen's clock at the win; call `screen.animate(SECONDS)` then."""
    stage, is_still = screen.stage, screen.window.options.reduce_motion
    side = max(round(_SIDE * stage.unit), 1)
    for number, piece in enumerate(_pieces()[:_STILL_PIECES] if is_still else _pieces()):
        if is_still:  # Down both edges, clear of the text and of each other.
            inward = side * (0.55 + 0.5 * piece.across)
            x = inward if number < _STILL_PIECES / 2 else stage.width - inward
            y, squeeze = (2 * number + 1) % _STILL_PIECES / _STILL_PIECES * stage.height, 1.0
        else:
            fallen = (screen.clock - since - piece.delay * (SECONDS - _FALL - 0.1)) / _FALL
            if not 0 < fallen < 1:
                continue
            x = piece.across * stage.width + 1.5 * side * math.sin(piece.phase + 7 * fallen)
            y, squeeze = fallen * (stage.height + 2 * side) - side, abs(math.cos(piece.phase + 12 * fallen))

        box = Box(x - side / 2, y - side / 2, side, side)
        stage.mark(("confetti", piece.kind), box, partial(_shape, piece.kind), piece.color, squeeze=squeeze)
