"""What jesters hold, upright with the fist at the origin, and what they juggle."""

from collections.abc import Callable
from itertools import pairwise

from pixeltools import circle, ellipse, path, rect, star
from pixeltools.drawing import Path
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.courts.contours import Part, draw_cord, draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.courts.props.shafts import binding, shaft
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.playing_cards import SUITS

from .outfits import bells

Juggled = Callable[[Easel, Design, Inks, str], None]
"""Draws one thing around the origin, for a suit."""


def bauble(easel: Easel, inks: Inks) -> None:
    """Draw a jester's own small head, on a stick."""
    shaft(easel, -250, binding(inks.main, inks.light))
    easel.shape(symmetric("M 0 -222 L 14 -246 L 38 -232 L 30 -268 H 0"), inks.gold, 0.8)
    easel.shape(circle(0, -288, 30), inks.light, 0.9)
    easel.line(path("M -15 -280 Q 0 -262 15 -280"), weight=0.7)
    easel.fill(circle(11, -291, 3.6).paired(), inks.line)
    horns = "M 0 -372 Q 14 -350 14 -330 C 30 -352 54 -344 58 -318 Q 40 -322 31 -298 Q 16 -306 0 -306"
    easel.shape(symmetric(horns), inks.main, 0.9)
    easel.shape(circle(0, 0, 8).at([-376j, 59 - 312j, -59 - 312j]), inks.gold, 0.6)


def whirligig(easel: Easel, inks: Inks) -> None:
    shaft(easel, -300, binding(inks.deep, inks.gold))
    sail = path("M 0 0 C -34 -16 -30 -52 8 -66 C 4 -46 30 -26 0 0 Z")
    for turn, color in ((0, inks.main), (60, inks.light)):
        easel.shape(sail.rotated(turn).around(3).moved(0, -306), color, 0.8)
    easel.shape(circle(0, -306, 10), inks.gold, 0.7)


def jingles(easel: Easel, inks: Inks) -> None:
    shaft(easel, -350, binding(inks.light, inks.main))
    easel.shape(symmetric("M 0 -372 Q 12 -330 54 -318 Q 30 -304 0 -304"), inks.gold)
    easel.line(path("M 46 -314 V -290 M 24 -306 V -256").paired(), weight=0.6)
    bells(easel, inks, [46 - 278j, -46 - 278j, 26 - 242j, -26 - 242j])


def parasol(easel: Easel, inks: Inks) -> None:
    shaft(easel, -392, inks.gold, 11)
    tips = (-125, -75, -25, 25, 75, 125)
    ribs = [path(f"M 0 -370 Q {0.9 * x} -360 {x} -270") for x in tips]
    gores = [left.joined(right) for left, right in pairwise(ribs)]
    easel.shape(Path.of(gores[::2]), inks.main)
    easel.shape(Path.of(gores[1::2]), inks.light)
    easel.shape(circle(0, -262, 8).at(tips), inks.gold, 0.7)


def balloons(easel: Easel, inks: Inks) -> None:
    balloon = symmetric("M 0 -124 C 70 -124 66 -30 6 -4 L 11 8 H 0")
    knots = (-40 - 250j, 76 - 240j, 22 - 160j)
    draw_cord(
        easel, Path.of(path(f"M 0 70 V -40 L {knot.real} {knot.imag}") for knot in knots), 2, inks.light, 0.5
    )
    for knot, color in zip(knots, (inks.gold, inks.deep, inks.main), strict=True):
        easel.shape(balloon.at([knot]), color)
    easel.line(path("M -32 -78 Q -30 -102 -10 -107").at(knots), inks.light, 1.5)


def pips(easel: Easel, design: Design, inks: Inks, suit: str) -> None:
    pip = design.pip(suit, 88)
    easel.line(pip, design.theme.paper, 3)
    easel.fill(pip, getattr(design.theme, suit))


def cards(easel: Easel, design: Design, inks: Inks, suit: str) -> None:
    card = rect(-34, -46, 68, 92, 8)
    easel.shape(card, design.theme.paper, 0.9, edge=design.theme.frame)
    easel.fill(design.pip(suit, 46), getattr(design.theme, suit))


def skittles(easel: Easel, design: Design, inks: Inks, suit: str) -> None:
    skittle = easel.blank()
    outline = symmetric("M 0 -68 C 20 -68 30 -36 22 -14 C 16 4 6 16 6 54 C 14 58 12 70 0 70")
    draw_striped(skittle, outline, inks.light, path("M -30 -42 H 30 M -30 -20 H 30"), inks.main, 13)
    skittle.shape(ellipse(0, 62, 11, 9), inks.gold, 0.8)
    easel.add(skittle.rotated(50 * SUITS.index(suit)))


def hoops(easel: Easel, design: Design, inks: Inks, suit: str) -> None:
    draw_cord(easel, circle(0, 0, 40), 15, inks.main if suit in ("spades", "diamonds") else inks.gold)
    easel.fill(star(0, -40, 6, 2.6, 4).around(8), inks.light)


STICKS: tuple[Part, ...] = (bauble, whirligig, jingles)
JUGGLED: tuple[Juggled, ...] = (pips, cards, skittles, hoops)
