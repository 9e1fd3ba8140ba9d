"""What hides the join between a figure and its double: a sash in the suit's colour, and a clasp.

Neither carries the suit's pip, which would be upside down for one of the two.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pixeltools import circle, ellipse, path, star
from pixeltools.arrays import Floats
from pixeltools.drawing import Shape
from pixeltools.geometry import Points
from procedural.art.flourishes import lily, spline
from procedural.art.ornaments import leaf, leaf_pair, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

_PITCH, _EDGING, _TRUNK_REACH = 36, 8, 280
ORNAMENTS = {
    "beads": circle(0, 0, 8) + circle(18, 0, 3.2),
    "leaves": leaf_pair(26, 11, 58).moved(-10, 0),
    "stars": star(0, 0, 13, 5, 4) + circle(18, 0, 2.6),
    "rope": ellipse(0, 0, 14, 4.6).rotated(-50).at([0, 18]),
    "chevrons": path("M -10 -11 H -1 L 10 0 L -1 11 H -10 L 1 0 Z").at([0, 18]),
    "flowers": circle(0, -7, 4.2).around(6) + circle(18, 0, 2.6),
}
CLASPS = ("sun", "flower", "boss", "compass")


class Cut(NamedTuple):
    """The right half of a sash."""

    centre_line: str
    half_widths: tuple[float, ...]
    """At even steps along it."""
    clasp_size: float


CUTS = {
    "wave": Cut("M 0 0 C 80 32 170 36 250 4 C 370 -44 460 -44 680 30", (30, 30), 1.05),
    "tasselled": Cut("M 0 0 C 70 -30 150 -26 220 6 C 260 24 296 24 322 8", (36, 32, 22, 11), 1.15),
    "streamer": Cut("M 0 0 C 80 26 150 30 220 12 C 264 2 290 -14 324 -14", (28, 28), 1),
    "girdle": Cut("M 0 0 H 290", (48, 34, 18, 10), 1.5),
}


class Sash(NamedTuple):
    cut: str
    ornament: str
    clasp: str


def _half_widths(cut: Cut, count: int) -> Floats:
    return np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(cut.half_widths)), cut.half_widths)


def _edge(cut: Cut, inset: float) -> Points:
    """Return points on a sash's upper edge, from left to right."""
    places, headings = path(cut.centre_line).along(13)
    across = 1j * headings * (_half_widths(cut, len(places)) - inset)
    return np.concatenate([-(places + across)[:0:-1], places - across])


@cache
def _band(cut: Cut, inset: float) -> Shape:
    edge = _edge(cut, inset)
    return spline(edge, closed=False).joined(spline(-edge[::-1], closed=False))


@cache
def area_above(sash: Sash, weight: float) -> Shape:
    """Return the area above a sash whose contour has that weight. A robe is clipped to it."""
    edge = _edge(CUTS[sash.cut], -weight / 4)
    near = np.abs(edge.real) < _TRUNK_REACH
    return spline(edge[near], closed=False).joined(path("M -500 -400 H 500"))


def draw_sash(easel: Easel, inks: Inks, sash: Sash) -> None:
    cut = CUTS[sash.cut]
    centre_line = path(cut.centre_line)
    places, headings = centre_line.along(round(centre_line.bounds[2] / _PITCH) + 1)
    end = easel.blank()
    if sash.cut == "tasselled":
        fringe = symmetric("M 0 -8 C 16 -14 22 -40 24 -62 Q 12 -68 0 -68")
        draw_striped(end, fringe, inks.gold, path("M 0 0 V -90").around(4, 30).moved(0, 14), inks.line, 1.8)
        end.shape(circle(0, 0, 15), inks.light)
    elif sash.cut == "streamer":
        end.fill(path("M -28 2 L -34 -46 L 0 -16 L 34 -46 L 28 2 Z"), inks.gold)
        end.line(path("M -28 0 L -34 -46 L 0 -16 L 34 -46 L 28 0"))
    elif sash.cut == "girdle":
        end.shape(lily(76).moved(0, -26), inks.light, 0.8)
    end = end.rotated(90 + np.angle(headings[-1], deg=True)).moved(places[-1].real, places[-1].imag)

    easel.shape(_band(cut, 0), inks.gold)
    easel.fill(_band(cut, _EDGING), inks.unwashed)
    if not easel.small:
        turns = headings * np.minimum((_half_widths(cut, len(places)) - _EDGING) / 17, 1.1)
        easel.fill(ORNAMENTS[sash.ornament].at(places[1:-1], turns[1:-1]).around(2), inks.light)
    easel.add_two_way(end)


def draw_clasp(easel: Easel, inks: Inks, sash: Sash) -> None:
    clasp, size = easel.blank(), CUTS[sash.cut].clasp_size
    clasp.weight /= size
    if sash.clasp == "sun":
        clasp.shape(scalloped(circle(0, 0, 41), 16), inks.gold)
        clasp.shape(circle(0, 0, 31), inks.main, 0.8)
        clasp.fill(star(0, 0, 26, 11, 8), inks.light)
    elif sash.clasp == "flower":
        clasp.shape(scalloped(circle(0, 0, 34), 6, 0.62), inks.light)
        clasp.shape(leaf(34, 15).moved(0, -6).rotated(30).around(6), inks.main, 0.6)
    elif sash.clasp == "boss":
        clasp.shape(circle(0, 0, 44), inks.gold)
        clasp.shape(circle(0, -34, 5).around(12), inks.light, 0.4)
        clasp.shape(circle(0, 0, 23), inks.main, 0.8)
    else:
        clasp.shape(circle(0, 0, 36), inks.deep)
        clasp.shape(star(0, 0, 42, 15, 4).rotated(45), inks.light, 0.7)
        clasp.shape(star(0, 0, 52, 16, 4), inks.gold, 0.8)
    if not easel.small:
        clasp.shape(circle(0, 0, 8), inks.gold, 0.6)
    easel.add(clasp.scaled(size))
