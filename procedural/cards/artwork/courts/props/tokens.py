"""Small things that rest on an open hand, at the origin. They rise to about −125."""

from pixeltools import circle, ellipse, path, rect
from procedural.art.ornaments import leaf, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_union
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel


def pip(easel: Easel, inks: Inks) -> None:
    easel.line(path("M 0 -58 V -72").around(5, 110).moved(0, -46), inks.gold, 1.3)
    easel.shape(circle(0, -44, 46), inks.light)
    easel.fill(inks.pip(58).moved(0, -45), inks.main)


def globe(easel: Easel, inks: Inks) -> None:
    draw_union(easel, [rect(-5, -124, 10, 48), rect(-17, -112, 34, 10)], inks.gold, 0.8)
    easel.shape(circle(0, -40, 42), inks.main)
    straps = "M -42 -46 Q -20 -40 -7 -40 V -82 H 7 V -40 Q 20 -40 42 -46 L 41 -31 Q 0 -20 -41 -31 Z"
    easel.shape(path(straps), inks.gold, 0.8)


def goblet(easel: Easel, inks: Inks) -> None:
    cup = "M 0 -116 H 34 C 36 -80 24 -62 6 -56 V -44 C 14 -40 14 -32 6 -28 C 6 -14 26 -14 28 0 H 0"
    easel.shape(symmetric(cup), inks.gold)
    easel.shape(ellipse(0, -116, 34, 8), inks.deep, 0.8)
    easel.shape(circle(0, -88, 6).at([-19, 0, 19]), inks.main, 0.45)


def dove(easel: Easel, inks: Inks) -> None:
    easel.shape(path("M 36 -88 L 54 -80 L 36 -74 Z"), inks.gold, 0.7)
    body = (
        "M 38 -84 C 34 -108 4 -106 2 -84 C 0 -66 -24 -58 -58 -66 L -50 -40"
        "C -30 -8 10 2 30 -24 C 44 -42 38 -66 38 -84 Z"
    )
    easel.shape(path(body), inks.light)
    easel.shape(path("M 18 -54 C 8 -70 -20 -76 -44 -98 C -46 -50 -14 -20 14 -36"), inks.pale, 0.8)
    easel.fill(circle(24, -86, 3.2), inks.line)


def fruit(easel: Easel, inks: Inks) -> None:
    draw_cord(easel, path("M 0 -62 Q 0 -80 8 -90"), 3, inks.deep, 0.7)
    easel.shape(leaf(46, 22).rotated(-52).moved(0, -74), inks.main, 0.8)
    easel.shape(symmetric("M 0 -66 C 30 -84 48 -54 38 -26 C 30 -2 14 4 0 0"), inks.gold)
    easel.detail(path("M -27 -42 Q -26 -56 -16 -59"), inks.light, 1.2)


def hourglass(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -100 H 22 C 24 -70 4 -62 4 -54 C 4 -46 24 -38 22 -8 H 0"), inks.light, 0.8)
    easel.fill(symmetric("M 0 -80 H 15 L 1 -58 V -30 L 18 -12 H 0"), inks.main)
    draw_cord(easel, path("M 30 -102 V -6").paired(), 3, inks.gold, 0.7)
    easel.shape(rect(-37, -12, 74, 12, 5).at([0, -98j]), inks.gold, 0.8)
