"""The tools of a soldier, a herald or a minstrel."""

from pixeltools import circle, ellipse, path, rect
from procedural.art import patterns
from procedural.art.ornaments import leaf, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

from .shafts import binding, shaft


def halberd(easel: Easel, inks: Inks) -> None:
    shaft(easel, -300, inks.gold)
    blade = path("M 7 -270 Q 34 -272 50 -300 C 74 -270 72 -226 46 -198 Q 34 -230 7 -234 Z")
    hook = path("M -7 -268 Q -34 -266 -58 -232 Q -30 -244 -7 -238 Z")
    easel.shape(blade + hook + symmetric("M 0 -384 L 18 -318 L 7 -296 H 0"), inks.light)
    easel.fill(inks.pip(28).moved(40, -251), inks.main)
    tassel = symmetric("M 0 -206 C 14 -204 18 -180 20 -150 H 0")
    easel.shape(tassel, patterns.stripes(8, inks.deep, inks.main, weight=0.3))


def lute(easel: Easel, inks: Inks) -> None:
    """Draw a lute. It is held by the neck to be played, so its body lies below the hand."""
    draw_cord(easel, path("M -24 0 H 24").at([-68j, -86j, -104j]), 7, inks.light, 0.7)
    easel.shape(symmetric("M 0 -124 Q 13 -124 14 -114 L 16 -54 H 0"), inks.gold)
    easel.shape(symmetric("M 0 134 H 12 C 20 184 76 204 76 268 C 76 318 40 342 0 342"), inks.gold)
    easel.detail(symmetric("M 0 160 C 20 200 65 214 65 268 C 65 312 34 331 0 331"))
    easel.shape(rect(-13, -54, 26, 228), inks.deep)
    easel.shape(circle(0, 230, 26), inks.light, 0.7)
    easel.fill(circle(0, 230, 19), inks.deep)
    easel.shape(rect(-28, 294, 56, 12, 5), inks.deep, 0.5)
    easel.detail(path("M -11 0 H 11").at([-52j, 60j, 84j, 108j, 130j, 150j]), inks.gold)
    easel.detail(path("M -7 -68 V 298 M 0 -104 V 298 M 7 -86 V 298"), inks.light, 0.5)


def banner(easel: Easel, inks: Inks) -> None:
    flag = symmetric("M 0 -322 H 52 V -150 L 0 -184")
    shaft(easel, -346, binding(inks.gold, inks.deep), 13)
    easel.shape(flag, inks.light)
    easel.detail(flag.scaled(0.82, 0.88, about=(0, -246)), inks.gold, 1.2)
    easel.fill(inks.pip(70).moved(0, -254), inks.main)
    easel.shape(rect(-62, -330, 124, 12, 6) + leaf(48, 26).moved(0, -338), inks.gold)


def bow(easel: Easel, inks: Inks) -> None:
    """Draw a bow. Its string is pale inside its contour, so that it shows on any ground."""
    draw_cord(easel, path("M 60 -362 V 230"), 0.8 * easel.weight, inks.light, 0.5)
    stave = (
        "M 66 -378 C 66 -300 4 -280 9 -140 L 10 64 C 12 150 60 170 66 244 H 54"
        "C 44 176 -8 160 -10 64 L -11 -140 C -16 -290 52 -304 55 -378 Z"
    )
    easel.shape(path(stave), inks.gold)
    easel.shape(rect(-14, -10, 28, 20, 6).at([-1 - 62j, -1 - 132j]), inks.main, 0.7)


def arrow(easel: Easel, inks: Inks) -> None:
    easel.shape(rect(-5, -340, 10, 410, 4), inks.gold, 0.8)
    vane = path("M 5 -150 L 30 -126 V -62 L 5 -86 Z").paired()
    draw_striped(easel, vane, inks.main, path("M -32 26 L 0 -4 L 32 26").at([-128j, -108j]), inks.light, 6)
    easel.shape(symmetric("M 0 -384 C 12 -350 28 -322 34 -296 L 0 -314"), inks.light)
    easel.detail(path("M 0 -376 V -316"))


def torch(easel: Easel, inks: Inks) -> None:
    flame = path(
        "M 6 -384 C 4 -344 62 -320 44 -256 Q 36 -232 0 -230 C -50 -232 -58 -280 -36 -326"
        "Q -32 -306 -20 -302 C -30 -336 -14 -364 6 -384 Z"
    )
    easel.shape(flame, inks.gold)
    easel.fill(flame.scaled(0.5, 0.56, about=(0, -236)), inks.light)
    shaft(easel, -190, binding(inks.gold, inks.deep), 17)
    cup = symmetric("M 0 -240 H 40 C 38 -204 14 -200 10 -168 H 0")
    draw_striped(easel, cup, inks.main, path("M 0 0 V -130").around(4, 32).moved(0, -136), inks.light, 4)
    easel.shape(rect(-46, -248, 92, 13, 6) + ellipse(0, -166, 17, 8), inks.gold, 0.8)


def trumpet(easel: Easel, inks: Inks) -> None:
    easel.shape(path("M 0 -262 H 74 L 60 -196 L 74 -130 H 0 Z"), inks.main)
    easel.shape(circle(34, -196, 21), inks.light, 0.5)
    easel.fill(inks.pip(27).moved(34, -196), inks.main)
    easel.shape(symmetric("M 0 -362 H 48 C 14 -334 8 -300 7 -240 L 6 58 L 14 72 H 0"), inks.gold)
    easel.shape(ellipse(0, -364, 48, 12), inks.deep)
    easel.shape(ellipse(0, 0, 14, 8).at([-264j, -128j]), inks.light, 0.7)


def lantern(easel: Easel, inks: Inks) -> None:
    shaft(easel, -220, binding(inks.gold, inks.deep, 90))
    draw_cord(easel, circle(0, -368, 11), 4, inks.gold, 0.7)
    easel.shape(symmetric("M 0 -316 H 42 L 28 -226 H 0"), inks.light)
    easel.shape(leaf(56, 26).moved(0, -238), inks.gold, 0.6)
    easel.line(path("M 25 -316 L 17 -226").paired(), weight=0.6)
    easel.shape(symmetric("M 0 -360 Q 14 -334 52 -322 V -312 H 0"), inks.main)
    easel.shape(symmetric("M 0 -228 H 34 V -218 Q 12 -214 8 -196 H 0"), inks.main)
