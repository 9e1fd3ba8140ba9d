"""Regalia."""

from pixeltools import circle, ellipse, path, rect
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_union
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

from .shafts import binding, shaft


def sword(easel: Easel, inks: Inks) -> None:
    blade = symmetric("M 0 -384 L 20 -342 L 18 -56 H 0")
    easel.fill(blade, inks.light)
    easel.fill(path("M 0 -384 L 20 -342 L 18 -56 H 0"), inks.pale)
    easel.line(blade)
    easel.detail(path("M 0 -380 V -56"))
    shaft(easel, -50, inks.deep, 18)
    guard = symmetric("M 0 -80 Q 14 -62 40 -66 C 48 -86 68 -70 58 -56 C 44 -44 16 -52 0 -42")
    easel.shape(guard + circle(0, 66, 15), inks.gold)
    easel.shape(circle(0, -60, 7), inks.main, 0.5)


def sceptre(easel: Easel, inks: Inks) -> None:
    shaft(easel, -250, binding(inks.main, inks.gold), 18)
    draw_union(easel, [leaf(70, 28).rotated(turn).moved(0, -246) for turn in (-52, 52)], inks.gold)
    easel.shape(leaf(44, 22).moved(0, -340), inks.gold)
    easel.shape(circle(0, -304, 46), inks.gold)
    easel.shape(circle(0, -304, 35), inks.light, 0.6)
    easel.fill(inks.pip(46).moved(0, -304), inks.main)
    easel.shape(ellipse(0, -248, 19, 11) + ellipse(0, -130, 16, 9) + circle(0, 68, 14), inks.gold)


def axe(easel: Easel, inks: Inks) -> None:
    shaft(easel, -336, binding(inks.gold, inks.deep, 90), 16)
    blade = path("M 8 -300 Q 32 -300 44 -340 C 78 -306 78 -244 44 -212 Q 32 -252 8 -252 Z")
    easel.shape(blade.paired(), inks.light)
    easel.detail(path("M 46 -320 C 63 -296 63 -256 46 -232").paired())
    easel.fill(inks.pip(28).moved(35, -276).paired(), inks.main)
    easel.shape(leaf(52, 24).moved(0, -330) + rect(-14, -310, 28, 68, 6), inks.gold)


def orb(easel: Easel, inks: Inks) -> None:
    shaft(easel, -190, inks.gold, 16)
    cross = [
        rect(-7, -372, 14, 90),
        rect(-28, -344, 56, 14),
        circle(0, 0, 11).at([-372j, 28 - 337j, -28 - 337j]),
    ]
    draw_union(easel, [*cross, *(leaf(58, 24).rotated(turn).moved(0, -172) for turn in (-56, 56))], inks.gold)
    easel.shape(circle(0, -244, 54), inks.main)
    straps = (
        "M -54 -254 Q -30 -248 -10 -247 V -298 H 10 V -247 Q 30 -248 54 -254 L 53 -232 Q 0 -218 -53 -232 Z"
    )
    easel.shape(path(straps), inks.gold, 0.8)
    easel.shape(path("M -42 -241 Q 0 -231 42 -241").strung(circle(0, 0, 4.5), 5), inks.light, 0.4)
    easel.detail(path("M -40 -264 Q -36 -280 -22 -286"), inks.light, 1.3)


def mace(easel: Easel, inks: Inks) -> None:
    shaft(easel, -240, binding(inks.gold, inks.main, 90), 18)
    easel.shape(leaf(44, 22).moved(0, -340), inks.gold)
    for width, color in ((58, inks.gold), (36, inks.light), (13, inks.gold)):
        flange = f"M 0 -348 Q {width / 3} -316 {width} -298 Q {width * 0.55} -260 10 -226 H 0"
        easel.shape(symmetric(flange), color, 0.9)
    easel.shape(ellipse(0, -224, 21, 11) + circle(0, 68, 14), inks.gold)


def key(easel: Easel, inks: Inks) -> None:
    bit = path("M 0 -362 H 62 V -344 H 44 V -330 H 62 V -310 H 44 V -296 H 62 V -278 H 0 Z")
    draw_union(easel, [rect(-10, -380, 20, 450, 10), bit], inks.gold)
    easel.shape(scalloped(circle(0, -130, 38), 8, 0.7), inks.gold)
    easel.shape(circle(0, -130, 28), inks.light, 0.6)
    easel.fill(inks.pip(36).moved(0, -130), inks.main)
    easel.shape(rect(-17, 0, 34, 12, 6).at([-252j, -204j]), inks.main, 0.7)


def trident(easel: Easel, inks: Inks) -> None:
    shaft(easel, -240, binding(inks.light, inks.main))
    draw_cord(easel, path("M -46 -326 C -50 -220 50 -220 46 -326 M 0 -240 V -344"), 11, inks.gold)
    easel.shape(symmetric("M 0 -46 L 18 4 L 0 -2").at([-46 - 316j, -338j, 46 - 316j]), inks.light, 0.9)
    easel.shape(circle(0, -238, 16), inks.gold)
    easel.shape(circle(0, -238, 7), inks.main, 0.5)
