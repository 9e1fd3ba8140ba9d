"""Things to count. Each is one plain object, in a square from -50 to 50."""

from collections.abc import Callable
from typing import NamedTuple

from pixeltools import circle, ellipse, path, star, stroke
from procedural.art.ornaments import symmetric

from .crayon import BLUE, BROWN, CREAM, GREEN, ORANGE, PINK, PURPLE, RED, SHINE, WHITE, YELLOW, Crayon


class CountedObject(NamedTuple):
    one: str
    many: str
    draw: Callable[[Crayon], None]


def apple(pen: Crayon) -> None:
    pen.limb("M 0 -22 Q 0 -34 -5 -42", 4, BROWN)
    pen.solid(symmetric("M 0 -22 C 22 -38 44 -20 41 6 C 38 32 20 50 0 41"), RED)
    pen.flat("M 2 -31 Q 8 -48 28 -43 Q 22 -27 2 -31 Z", GREEN)
    pen.mark("M -29 0 Q -29 -12 -20 -16", SHINE, 2)


def _star(pen: Crayon) -> None:
    pen.solid(star(0, 4, 47, 24), YELLOW)
    pen.eyes(9, 1, 3.2)
    pen.smile(0, 10, 6)


def _fish(pen: Crayon) -> None:
    pen.flat("M 20 0 L 45 -22 Q 38 0 45 22 Z", YELLOW)
    pen.flat("M -20 -22 Q -4 -44 14 -16 Z", YELLOW)
    pen.solid("M -45 2 C -34 -34 12 -34 28 0 C 12 36 -34 36 -45 2 Z", ORANGE)
    pen.eye(-25, -4, 4.5)
    pen.mark("M -6 -8 Q 4 2 -6 12")


def _balloon(pen: Crayon) -> None:
    pen.mark("M 0 30 Q -6 38 0 41 T 2 48", BROWN)
    pen.flat("M 0 22 L 6 32 H -6 Z", PURPLE)
    pen.solid(symmetric("M 0 -46 C 44 -46 40 12 0 26"), PURPLE)
    pen.mark("M -20 -18 Q -19 -30 -9 -34", SHINE, 2)


def _flower(pen: Crayon) -> None:
    pen.cluster([circle(0, -26, 18).rotated(72 * petal) for petal in range(5)], PINK)
    pen.solid(circle(0, 0, 15), YELLOW)


def _ball(pen: Crayon) -> None:
    band = stroke("M -44 -6 Q 0 22 44 -6", 22).rotated(-25)
    pen.solid(circle(0, 0, 41), BLUE, (band, WHITE))


def _pear(pen: Crayon) -> None:
    pen.limb("M 0 -32 Q 1 -40 7 -44", 4, BROWN)
    pen.solid(symmetric("M 0 -35 C 20 -35 14 -12 26 0 C 44 22 28 45 0 45"), GREEN)
    pen.mark("M -22 22 Q -24 12 -17 5", SHINE, 2)


def _toadstool(pen: Crayon) -> None:
    pen.solid(symmetric("M 0 0 H 12 C 22 40 20 43 0 43"), CREAM)
    spots = ellipse(0, 0, 8, 7).at([-24 - 8j, -2 - 27j, 22 - 10j])
    pen.solid(symmetric("M 0 -41 C 26 -41 44 -16 44 0 Q 44 11 0 11"), RED, (spots, WHITE))


def _boat(pen: Crayon) -> None:
    pen.flat("M 2 -45 Q 34 -20 38 12 H 2 Z", YELLOW)
    pen.flat("M -2 -36 L -34 12 H -2 Z", WHITE)
    pen.mark("M 0 -45 V 20", BROWN, 2)
    pen.solid(symmetric("M 0 18 H 44 Q 38 42 22 42 H 0"), BLUE)


def _carrot(pen: Crayon) -> None:
    pen.limb("M 16 -16 L 20 -41 M 16 -16 L 36 -36 M 16 -16 L 41 -20", 8, GREEN)
    pen.solid(path("M -6 -22 C 10 -36 36 -10 22 6 Q -8 34 -40 43 Q -44 44 -43 40 Q -34 8 -6 -22 Z"), ORANGE)
    pen.mark("M -14 -10 L -5 -2 M 2 20 L -6 13")


THINGS = (
    CountedObject("apple", "apples", apple),
    CountedObject("fish", "fish", _fish),
    CountedObject("balloon", "balloons", _balloon),
    CountedObject("boat", "boats", _boat),
    CountedObject("star", "stars", _star),
    CountedObject("toadstool", "toadstools", _toadstool),
    CountedObject("ball", "balls", _ball),
    CountedObject("pear", "pears", _pear),
    CountedObject("carrot", "carrots", _carrot),
    CountedObject("flower", "flowers", _flower),
)
