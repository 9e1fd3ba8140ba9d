"""What hides the join between a figure and its double: a sash in the suit's colour, and a clasp.

Neither carries the suit's sign, which would be upside down for one of the two.
"""

from typing import NamedTuple

from pixeltools import circle, ellipse, path, rect, star
from procedural.art.ornaments import leaf, scalloped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

_HALF_WIDTH, _PITCH = 25, 36
ORNAMENTS = {
    "beads": circle(0, 0, 8) + circle(18, 0, 3.2),
    "leaves": (leaf(26, 11).rotated(58) + leaf(26, 11).rotated(122)).moved(-10, 0),
    "stars": star(0, 0, 13, 5, 4) + circle(18, 0, 2.6),
    "rope": ellipse(0, 0, 14, 4.6).rotated(-50).at([0, 18]),
    "chevrons": path("M -10 -11 H -1 L 10 0 L -1 11 H -10 L 1 0 Z").at([0, 18]),
    "flowers": circle(0, -7, 4.2).around(6) + circle(18, 0, 2.6),
}
CLASPS = ("sun", "flower", "boss", "compass")


class Sash(NamedTuple):
    ornament: str
    clasp: str
    tilt: float
    """In degrees."""


def draw_sash(easel: Easel, inks: Inks, sash: Sash, reach: float) -> None:
    band = easel.blank()
    for half, color in (
        (_HALF_WIDTH, inks.line),
        (_HALF_WIDTH - easel.weight, inks.gold),
        (16, inks.unwashed),
    ):
        band.fill(rect(-reach, -half, 2 * reach, 2 * half), color)
    if not easel.small:
        band.fill(ORNAMENTS[sash.ornament].at(range(66, int(reach), _PITCH)).around(2), inks.light)
    easel.add(band.rotated(sash.tilt))


def draw_clasp(easel: Easel, inks: Inks, sash: Sash) -> None:
    if sash.clasp == "sun":
        easel.shape(scalloped(circle(0, 0, 41), 16), inks.gold)
        easel.shape(circle(0, 0, 31), inks.main, 0.8)
        easel.fill(star(0, 0, 26, 11, 8), inks.light)
    elif sash.clasp == "flower":
        easel.shape(scalloped(circle(0, 0, 34), 6, 0.62), inks.light)
        easel.shape(leaf(34, 15).moved(0, -6).rotated(30).around(6), inks.main, 0.6)
    elif sash.clasp == "boss":
        easel.shape(circle(0, 0, 44), inks.gold)
        easel.shape(circle(0, -34, 5).around(12), inks.light, 0.4)
        easel.shape(circle(0, 0, 23), inks.main, 0.8)
    else:
        easel.shape(circle(0, 0, 36), inks.deep)
        easel.shape(star(0, 0, 42, 15, 4).rotated(45), inks.light, 0.7)
        easel.shape(star(0, 0, 52, 16, 4), inks.gold, 0.8)
    easel.shape(circle(0, 0, 8), inks.gold, 0.6)
