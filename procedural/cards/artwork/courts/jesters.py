"""What jesters wear."""

from pixeltools import circle, ellipse, path, star
from procedural.art.ornaments import scalloped, symmetric
from procedural.cards.artwork.easel import Easel

from .brush import Part, adorned, inside, striped
from .costume.robes import ruff
from .inks import Inks
from .props.shafts import shaft, wound


def _bells(easel: Easel, inks: Inks, places: list[complex]) -> None:
    easel.shape(circle(0, 0, 15).at(places), inks.gold, 0.8)
    easel.line(path("M -14 -2 H 14 M 0 6 V 14").at(places), weight=0.6)


def _band(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -78 Q 44 -84 77 -66 L 72 -38 Q 40 -58 0 -50"), inks.gold)
    easel.fill(path("M -60 -58 Q 0 -74 60 -58").strung(circle(0, 0, 4), 7), inks.deep)


def three_horns(easel: Easel, inks: Inks) -> None:
    peak = path("M -44 -70 C -56 -150 -20 -214 44 -226 C 20 -190 52 -140 44 -70 Z")
    striped(easel, peak, inks.light, path("M -60 0 L 60 -24").at([-110j, -144j, -178j]), inks.main, 15)
    horn = path("M 0 -70 C 14 -170 150 -196 172 -64 C 134 -116 86 -100 72 -48 Z")
    easel.shape(horn, inks.main)
    easel.shape(horn.mirrored(), inks.deep)
    easel.fill(path("M 36 -96 C 66 -146 126 -146 150 -104").strung(circle(0, 0, 6), 6).paired(), inks.gold)
    _bells(easel, inks, [173 - 50j, -173 - 50j, 54 - 230j])
    _band(easel, inks)


def two_horns(easel: Easel, inks: Inks) -> None:
    horn = path("M 0 -70 V -118 C 30 -210 130 -232 178 -150 C 120 -172 84 -130 74 -56 Z")
    hoops = path("M 0 0 V -150").around(4, 84).rotated(-30).moved(132, -88)
    striped(easel, horn, inks.deep, hoops, inks.light, 13)
    striped(easel, horn.mirrored(), inks.main, hoops.mirrored(), inks.gold, 13)
    _bells(easel, inks, [184 - 138j, -184 - 138j])
    _band(easel, inks)


def coxcomb(easel: Easel, inks: Inks) -> None:
    """A hood with a crest and a donkey's ears."""
    easel.shape(scalloped(path("M -44 -116 C -64 -226 64 -226 44 -116"), 6, 0.9), inks.gold)
    ear = path("M 56 -74 C 60 -130 110 -170 160 -176 C 156 -120 120 -76 70 -60 Z")
    easel.shape(ear.paired(), inks.deep)
    easel.fill(ear.scaled(0.6, about=(86, -92)).paired(), inks.pale)
    hood, half = symmetric("M 0 -142 C 50 -142 76 -110 74 -56 H 0"), easel.blank()
    half.shape(path("M 0 0 V -200 H 100 V 0 Z"), inks.deep)
    adorned(easel, hood, inks.main, half)
    _bells(easel, inks, [168 - 184j, -168 - 184j])
    _band(easel, inks)


def cone(easel: Easel, inks: Inks) -> None:
    cap = symmetric("M 0 -236 Q 26 -150 72 -62 H 0")
    striped(easel, cap, inks.main, path("M -90 20 L 90 -30").at([-100j, -140j, -180j, -220j]), inks.light, 16)
    easel.shape(scalloped(circle(0, -238, 17), 9), inks.gold, 0.8)
    easel.shape(scalloped(ellipse(0, -66, 76, 14), 18, 0.6), inks.light)


def dagged_collar(easel: Easel, inks: Inks) -> None:
    """One piece of cloth, cut into five points."""
    points = "Q 124 146 100 150 Q 108 180 96 208 Q 68 182 38 178 Q 24 214 0 232"
    collar, yoke = symmetric(f"M 0 116 Q 26 114 33 90 C 70 106 130 104 166 150 {points}"), easel.blank()
    yoke.shape(star(0, 0, 112, 76, 10).rotated(18).scaled(1.1, 0.9).moved(0, 80), inks.light, 0.8)
    adorned(easel, collar, inks.gold, yoke)
    _bells(easel, inks, [242j, 98 + 218j, -98 + 218j, 172 + 160j, -172 + 160j])


def frilled_collar(easel: Easel, inks: Inks) -> None:
    easel.shape(scalloped(ellipse(0, 134, 140, 54), 20, 0.6), inks.gold)
    ruff(easel, inks)


def grin(easel: Easel, inks: Inks) -> None:
    mouth, within = symmetric("M 0 48 Q 15 48 25 42 C 22 62 11 69 0 69"), easel.blank()
    within.fill(ellipse(0, 70, 13, 8), inks.blush)
    within.fill(ellipse(0, 44, 30, 11), inks.light)
    easel.fill(mouth, inks.line)
    inside(easel, mouth, within)
    easel.line(mouth, weight=0.65)
    easel.detail(path("M 22 38 Q 28 39 30 45").paired(), weight=0.5)


def mask(easel: Easel, inks: Inks) -> None:
    cloth = symmetric("M 0 -20 C 20 -36 50 -26 76 -36 C 72 4 52 22 30 18 C 16 16 10 6 0 6")
    holes = ellipse(29, -5, 18, 10.5).paired().moved(1, 0)
    easel.fill(cloth - holes, inks.deep)
    easel.line(cloth + holes, inks.gold, 0.6)


def spangles(easel: Easel, inks: Inks) -> None:
    easel.shape(star(0, 0, 12, 5.5, 5).at([-36 + 27j, 38 + 27j]), inks.gold, 0.4)


def bauble(easel: Easel, inks: Inks) -> None:
    """A jester's own small head, on a stick."""
    shaft(easel, -250, wound(inks.main, inks.light))
    easel.shape(symmetric("M 0 -222 L 14 -246 L 38 -232 L 30 -268 H 0"), inks.gold, 0.8)
    easel.shape(circle(0, -288, 30), inks.light, 0.9)
    easel.line(path("M -15 -280 Q 0 -262 15 -280"), weight=0.7)
    easel.fill(circle(11, -291, 3.6).paired(), inks.line)
    horns = "M 0 -372 Q 14 -350 14 -330 C 30 -352 54 -344 58 -318 Q 40 -322 31 -298 Q 16 -306 0 -306"
    easel.shape(symmetric(horns), inks.main, 0.9)
    easel.shape(circle(0, 0, 8).at([-376j, 59 - 312j, -59 - 312j]), inks.gold, 0.6)


def whirligig(easel: Easel, inks: Inks) -> None:
    shaft(easel, -300, wound(inks.deep, inks.gold))
    sail = path("M 0 0 C -34 -16 -30 -52 8 -66 C 4 -46 30 -26 0 0 Z")
    for turn, color in ((0, inks.main), (60, inks.light)):
        easel.shape(sail.rotated(turn).around(3).moved(0, -306), color, 0.8)
    easel.shape(circle(0, -306, 10), inks.gold, 0.7)


def jingles(easel: Easel, inks: Inks) -> None:
    shaft(easel, -350, wound(inks.light, inks.main))
    easel.shape(symmetric("M 0 -372 Q 12 -330 54 -318 Q 30 -304 0 -304"), inks.gold)
    easel.line(path("M 46 -314 V -290 M 24 -306 V -256").paired(), weight=0.6)
    _bells(easel, inks, [46 - 278j, -46 - 278j, 26 - 242j, -26 - 242j])


TOYS: tuple[Part, ...] = (bauble, whirligig, jingles)
CAPS: tuple[Part, ...] = (three_horns, two_horns, coxcomb, cone)
COLLARS: tuple[Part, ...] = (dagged_collar, frilled_collar)
TRICKS: tuple[Part, ...] = (grin, mask, spangles)
