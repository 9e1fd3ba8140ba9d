"""Flowers and finery."""

from pixeltools import circle, ellipse, path, star
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_cord
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

from .shafts import binding, shaft


def _stem(easel: Easel, inks: Inks, top: float) -> None:
    easel.shape(leaf(78, 38).rotated(46).moved(3, -84) + leaf(70, 34).rotated(-40).moved(0, -132), inks.deep)
    easel.detail(path("M 3 -84 l 42 -40 M 0 -132 l -33 -40"), inks.gold)
    draw_cord(easel, path(f"M 0 64 C -3 -40 8 -120 0 {top}"), 8, inks.gold)


def rose(easel: Easel, inks: Inks) -> None:
    _stem(easel, inks, -240)
    bloom = easel.blank()
    bloom.shape(leaf(74, 32).rotated(36).around(5), inks.gold, 0.8)
    petal = symmetric("M 0 -58 C 18 -76 50 -52 28 -38.6 L 0 0")
    for size, turn, color in ((1, 0, inks.main), (0.6, 36, inks.light)):
        bloom.shape(petal.scaled(size).rotated(turn).around(5), color, 0.85)
    bloom.shape(circle(0, 0, 14), inks.gold, 0.8)
    easel.add(bloom.moved(0, -280))


def lily(easel: Easel, inks: Inks) -> None:
    _stem(easel, inks, -220)
    draw_cord(easel, path("M 0 0 V -118").around(2, 40).moved(0, -220), 2, inks.gold, 0.5)
    easel.shape(circle(0, -122, 7).around(2, 40).moved(0, -220), inks.main, 0.6)
    easel.shape(leaf(146, 54).moved(0, -212), inks.light)
    easel.shape(path("M 0 -208 C 42 -214 28 -282 70 -272 C 66 -318 4 -316 0 -208 Z").paired(), inks.light)
    easel.detail(path("M 8 -224 Q 18 -290 50 -288").paired() + path("M 0 -280 V -330"), inks.main, 1)
    easel.shape(ellipse(0, -208, 16, 10), inks.gold)


def tulip(easel: Easel, inks: Inks) -> None:
    _stem(easel, inks, -240)
    easel.shape(leaf(124, 62).moved(0, -240), inks.deep)
    petal = path("M 0 -234 C -30 -280 16 -322 50 -350 C 44 -310 70 -240 0 -234 Z")
    for side in (petal.mirrored(), petal):
        easel.shape(side, inks.main)
    easel.detail(path("M 10 -248 Q 14 -290 36 -318 M 22 -250 Q 36 -270 38 -292"), inks.light, 0.9)


def sunflower(easel: Easel, inks: Inks) -> None:
    _stem(easel, inks, -240)
    petals = leaf(46, 21).moved(0, -26)
    easel.shape(petals.rotated(15).around(12).moved(0, -284), inks.light, 0.7)
    easel.shape(petals.around(12).moved(0, -284), inks.gold, 0.7)
    easel.shape(circle(0, -284, 33), inks.main)
    easel.fill((circle(0, -22, 3.2).around(12) + circle(0, -10, 3).around(6)).moved(0, -284), inks.light)


def mirror(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -160 H 16 C 2 -130 16 -90 8 -60 V 50 L 14 62 L 0 80"), inks.gold)
    easel.shape(inks.pip(48).moved(0, -326), inks.main, 0.8)
    easel.shape(scalloped(ellipse(0, -228, 54, 72), 20), inks.gold)
    easel.shape(ellipse(0, -228, 42, 60), inks.light)
    easel.line(path("M -24 -232 L 10 -268 M -20 -208 L 24 -254 M 4 -206 L 22 -225"), inks.pale, 1.2)


def fan(easel: Easel, inks: Inks) -> None:
    """Draw a folding fan, half open."""
    leaves = easel.blank()
    pleat = symmetric("M 0 -262 Q 13 -262 15 -246 L 0 0")
    for count, spread, color in ((3, 28, inks.main), (2, 14, inks.light)):
        leaves.shape(pleat.around(count, spread), color, 0.8)
    leaves.fill(circle(0, -236, 5).around(5, 28) + circle(0, -212, 3.4).around(5, 28), inks.gold)
    leaves.shape(symmetric("M 0 -150 Q 8 -150 8.4 -138 L 0 0").around(5, 28), inks.gold, 0.55)
    easel.add(leaves.moved(0, 6))
    shaft(easel, -40, inks.gold)


def wand(easel: Easel, inks: Inks) -> None:
    streamer = path("M 0 -250 C 60 -220 -4 -180 48 -130 L 52 -156 L 72 -150 C 30 -186 84 -236 0 -262 Z")
    easel.shape(streamer, inks.main, 0.8)
    shaft(easel, -270, binding(inks.main, inks.light), 13)
    easel.shape(star(0, 0, 50, 22, 4).rotated(45).moved(0, -304), inks.light, 0.8)
    easel.shape(star(0, -304, 70, 22, 4), inks.gold)
    easel.shape(circle(0, -304, 11), inks.main, 0.6)
