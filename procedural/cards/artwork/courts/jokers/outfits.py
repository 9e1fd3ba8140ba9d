"""What jesters wear."""

from pixeltools import circle, ellipse, path, star
from procedural.art.ornaments import scalloped, symmetric
from procedural.cards.artwork.courts.contours import Part, draw_decorated, draw_striped
from procedural.cards.artwork.courts.costume.robes import ruff
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel


def bells(easel: Easel, inks: Inks, places: list[complex], radius: float = 15) -> None:
    easel.shape(circle(0, 0, radius).at(places), inks.gold, 0.8)
    easel.detail(path("M -14 -2 H 14 M 0 6 V 14").at(places, radius / 15))


def _band(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -78 Q 44 -84 77 -66 L 72 -38 Q 40 -58 0 -50"), inks.gold)
    easel.fill(path("M -60 -58 Q 0 -74 60 -58").strung(circle(0, 0, 4), 7), inks.deep)


def three_horns(easel: Easel, inks: Inks) -> None:
    peak = path("M -44 -70 C -56 -150 -20 -214 44 -226 C 20 -190 52 -140 44 -70 Z")
    draw_striped(easel, peak, inks.light, path("M -60 0 L 60 -24").at([-110j, -144j, -178j]), inks.main, 15)
    horn = path("M 0 -70 C 14 -170 150 -196 172 -64 C 134 -116 86 -100 72 -48 Z")
    easel.shape(horn, inks.main)
    easel.shape(horn.mirrored(), inks.deep)
    easel.fill(path("M 36 -96 C 66 -146 126 -146 150 -104").strung(circle(0, 0, 6), 6).paired(), inks.gold)
    bells(easel, inks, [173 - 50j, -173 - 50j, 54 - 230j])
    _band(easel, inks)


def two_horns(easel: Easel, inks: Inks) -> None:
    horn = path("M 0 -70 V -118 C 30 -210 130 -232 178 -150 C 120 -172 84 -130 74 -56 Z")
    hoops = path("M 0 0 V -150").around(4, 84).rotated(-30).moved(132, -88)
    draw_striped(easel, horn, inks.deep, hoops, inks.light, 13)
    draw_striped(easel, horn.mirrored(), inks.main, hoops.mirrored(), inks.gold, 13)
    bells(easel, inks, [184 - 138j, -184 - 138j])
    _band(easel, inks)


def coxcomb(easel: Easel, inks: Inks) -> None:
    """Draw a hood with a crest and a donkey's ears."""
    easel.shape(scalloped(path("M -44 -116 C -64 -226 64 -226 44 -116"), 6, 0.9), inks.gold)
    ear = path("M 56 -74 C 60 -130 110 -170 160 -176 C 156 -120 120 -76 70 -60 Z")
    easel.shape(ear.paired(), inks.deep)
    easel.fill(ear.scaled(0.6, about=(86, -92)).paired(), inks.pale)
    hood, half = symmetric("M 0 -142 C 50 -142 76 -110 74 -56 H 0"), easel.blank()
    half.shape(path("M 0 0 V -200 H 100 V 0 Z"), inks.deep)
    draw_decorated(easel, hood, inks.main, half)
    bells(easel, inks, [168 - 184j, -168 - 184j])
    _band(easel, inks)


def cone(easel: Easel, inks: Inks) -> None:
    cap = symmetric("M 0 -236 Q 26 -150 72 -62 H 0")
    draw_striped(
        easel, cap, inks.main, path("M -90 20 L 90 -30").at([-100j, -140j, -180j, -220j]), inks.light, 16
    )
    easel.shape(scalloped(circle(0, -238, 17), 9), inks.gold, 0.8)
    easel.shape(scalloped(ellipse(0, -66, 76, 14), 18, 0.6), inks.light)


def dagged_collar(easel: Easel, inks: Inks) -> None:
    """Draw a collar that is cut into five points, with bells."""
    points = "Q 100 138 76 144 Q 84 170 74 194 Q 52 172 30 168 Q 20 196 0 214"
    collar, yoke = symmetric(f"M 0 116 Q 26 114 33 90 C 60 102 104 98 132 128 {points}"), easel.blank()
    yoke.shape(star(0, 0, 92, 64, 10).rotated(18).scaled(1.1, 0.9).moved(0, 80), inks.light, 0.8)
    draw_decorated(easel, collar, inks.gold, yoke)
    bells(easel, inks, [222j, 76 + 202j, -76 + 202j, 138 + 134j, -138 + 134j], 12)


def frilled_collar(easel: Easel, inks: Inks) -> None:
    easel.shape(scalloped(ellipse(0, 126, 106, 48), 20, 0.6), inks.gold)
    ruff(easel, inks)


def rouge(easel: Easel, inks: Inks) -> None:
    easel.fill(circle(0, 0, 11).at([-38 + 25j, 40 + 25j]), inks.lips)


def mask(easel: Easel, inks: Inks) -> None:
    cloth = symmetric("M 0 -20 C 20 -36 50 -26 76 -36 C 72 4 52 22 30 18 C 16 16 10 6 0 6")
    holes = ellipse(29, -5, 19, 11.5).paired().moved(1, 0)
    easel.fill(cloth - holes, inks.deep)
    easel.line(cloth + holes, inks.gold, 0.6)


def spangles(easel: Easel, inks: Inks) -> None:
    easel.shape(star(0, 0, 12, 5.5, 5).at([-36 + 27j, 38 + 27j]), inks.gold, 0.4)


CAPS: tuple[Part, ...] = (three_horns, two_horns, coxcomb, cone)
COLLARS: tuple[Part, ...] = (dagged_collar, frilled_collar)
MAKEUP: tuple[Part, ...] = (rouge, mask, spangles)
