"""What queens wear: light, jewelled, and set on the hair."""

from pixeltools import circle, ellipse, path, star
from pixeltools.geometry import direction
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_striped, draw_union
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

_FANNED = [direction(degrees) for degrees in (-54, -30, 30, 54)]


def tiara(easel: Easel, inks: Inks) -> None:
    points = (
        "M 0 -150 Q 10 -118 24 -116 Q 36 -118 42 -140 Q 44 -110 54 -102 Q 66 -100 78 -114 Q 72 -90 68 -58"
    )
    easel.shape(symmetric(f"{points} C 50 -76 26 -84 0 -84"), inks.gold)
    easel.shape(circle(0, 0, 8).at([43 - 146j, 82 - 119j]).paired(), inks.light, 0.7)
    easel.shape(inks.pip(46).moved(0, -160), inks.main, 0.8)
    easel.shape(path("M -54 -83 C -34 -102 34 -102 54 -83").strung(circle(0, 0, 5), 7), inks.light, 0.4)


def peaked(easel: Easel, inks: Inks) -> None:
    rim = path("M 0 -196 C 30 -150 136 -150 100 -22")
    easel.shape(symmetric("M 0 -196 C 30 -150 136 -150 100 -22 L 72 -18 C 74 -66 40 -82 0 -82"), inks.gold)
    easel.shape(symmetric("M 0 -166 C 34 -132 108 -134 88 -42 C 78 -82 44 -98 0 -98"), inks.main, 0.7)
    easel.shape(circle(0, 0, 7).at(rim.along(11)[0][1:]).paired() + circle(0, -198, 8), inks.light, 0.6)
    easel.shape(circle(0, -126, 22), inks.light, 0.6)
    easel.fill(inks.pip(28).moved(0, -126), inks.main)
    easel.fill(path("M 38 -114 Q 66 -108 80 -80").strung(star(0, 0, 10, 4, 4), 3).paired(), inks.gold)


def sun(easel: Easel, inks: Inks) -> None:
    ray = symmetric("M 0 -166 L 13 -112 L 0 -84")
    easel.shape(ray.scaled(0.8, 0.88).around(6, 110).moved(0, -18), inks.light, 0.8)
    easel.shape(ray.around(7, 132).moved(0, -18), inks.gold, 0.8)
    band = path("M -70 -40 C -56 -98 56 -98 70 -40").joined(path("M -92 -54 C -70 -136 70 -136 92 -54"))
    easel.shape(band, inks.gold)
    easel.shape(inks.pip(44).moved(0, -100), inks.main, 0.8)


def crescent(easel: Easel, inks: Inks) -> None:
    rays = path("M 0 -80 V -116").at([-18j], _FANNED)
    draw_cord(easel, rays, 4, inks.gold, 0.7)
    easel.shape(star(0, -124, 19, 9, 5).at([-18j], _FANNED), inks.gold, 0.7)
    easel.shape(symmetric("M 0 -128 C 26 -128 36 -158 22 -184 C 60 -160 46 -100 0 -100"), inks.light, 0.9)
    draw_cord(easel, path("M -74 -44 C -58 -108 58 -108 74 -44"), 15, inks.main)
    easel.fill(path("M -72 -50 C -54 -106 54 -106 72 -50").strung(circle(0, 0, 4), 11), inks.light)


def wreath(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -166 L 16 -130 L 40 -154 L 44 -122 L 68 -136 L 56 -76 H 0"), inks.gold)
    easel.shape(circle(0, -170, 7) + circle(0, 0, 6).at([41 - 158j, 71 - 139j]).paired(), inks.light, 0.6)
    garland = path("M -72 -56 C -50 -96 50 -96 72 -56")
    easel.shape(garland.strung(leaf(40, 22), 6), inks.pale, 0.7)
    places, _ = garland.along(7)
    for blossoms, color in ((places[1::2], inks.main), (places[::2], inks.light)):
        easel.shape(scalloped(circle(0, 0, 12), 6, 0.8).at(blossoms), color, 0.7)
    easel.shape(circle(0, 0, 5).at(places), inks.gold, 0.5)


def coronet(easel: Easel, inks: Inks) -> None:
    places, turns = [-112j, 50 - 104j, -50 - 104j], [1, 0.85 + 0.3j, 0.85 - 0.3j]
    leaves = [leaf(62, 28), leaf(44, 22).rotated(46), leaf(44, 22).rotated(-46)]
    rim = symmetric("M 0 -128 L 46 -120 L 64 -102 L 62 -74 H 0")
    draw_union(easel, [rim, *(piece.at(places, turns) for piece in leaves)], inks.gold, 0.85)
    easel.shape(circle(0, -68, 7).at(places, turns), inks.light, 0.6)
    easel.shape(symmetric("M 0 -96 Q 40 -96 68 -84 L 66 -62 Q 36 -74 0 -74"), inks.main)
    easel.fill(path("M -54 -77 Q 0 -93 54 -77").strung(circle(0, 0, 4.5), 7), inks.light)


def wrapped(easel: Easel, inks: Inks) -> None:
    """Draw a padded roll, wound with ribbon, under a small crown."""
    easel.shape(symmetric("M 0 -182 L 13 -146 L 32 -170 L 35 -140 L 56 -154 L 44 -104 H 0"), inks.gold)
    easel.shape(circle(0, -186, 6) + circle(0, 0, 5.5).at([33 - 174j, 59 - 157j]).paired(), inks.light, 0.6)
    roll = symmetric("M 0 -122 C 50 -124 100 -104 96 -66 C 92 -42 72 -42 60 -52 C 44 -66 20 -72 0 -72")
    winding = path("M -86 -62 C -60 -108 60 -108 86 -62").strung(path("M -14 40 Q -12 0 14 -40"), 6)
    draw_striped(easel, roll, inks.main, winding, inks.light, 9)
    easel.shape(circle(0, -92, 17), inks.gold, 0.8)
    easel.shape(circle(0, -92, 8) + ellipse(0, -60, 7, 10), inks.light, 0.55)
