"""What kings wear: tall, golden, and on a broad band."""

from pixeltools import circle, ellipse, path, rect, star
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_striped, draw_union
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel, Fill

_BAND = symmetric("M 0 -86 Q 44 -86 77 -74 L 73 -44 Q 40 -56 0 -56")
_ALONG_THE_BAND = path("M -57 -63 Q 0 -78 57 -63")


def circlet(easel: Easel, cloth: Fill, jewel: str) -> None:
    easel.shape(_BAND, cloth)
    easel.shape(_ALONG_THE_BAND.strung(ellipse(0, 0, 8, 6), 5), jewel, 0.5)


def _ermine(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -88 C 50 -88 84 -84 84 -62 C 84 -32 50 -54 0 -54"), inks.light)
    easel.fill(leaf(18, 10).at([-58 - 54j, -30 - 61j, -62j, 30 - 61j, 58 - 54j]), inks.line)


def _cross(easel: Easel, inks: Inks, level: float) -> None:
    cross = symmetric("M 0 -50 H 10 L 5 -35 L 20 -40 V -21 L 5 -26 L 9 -8 H 0")
    draw_union(easel, [cross.moved(0, level), circle(0, level, 11)], inks.gold, 0.8)


def spiked(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -156 C 50 -156 76 -120 70 -76 H 0"), inks.main)
    spikes = "M 0 -188 Q 8 -130 26 -116 Q 46 -130 56 -174 Q 54 -124 66 -108 Q 86 -116 104 -150 L 75 -72 H 0"
    easel.shape(symmetric(spikes), inks.gold)
    easel.shape(circle(0, -194, 11) + circle(0, 0, 10).at([57 - 180j, 106 - 155j]).paired(), inks.light, 0.8)
    easel.fill(inks.pip(34).moved(0, -110), inks.deep)
    easel.shape(circle(47, -103, 6).paired(), inks.jewel, 0.5)
    circlet(easel, inks.deep, inks.light)


def arched(easel: Easel, inks: Inks) -> None:
    arch = path("M 0 -150 C 40 -184 112 -160 70 -80")
    easel.shape(symmetric("M 0 -150 C 40 -184 112 -160 70 -76 H 0"), inks.main)
    draw_cord(easel, arch.paired() + path("M 0 -156 V -84"), 18, inks.gold)
    easel.shape(arch.strung(circle(0, 0, 5.5), 9).paired(), inks.light, 0.45)
    _cross(easel, inks, -164)
    easel.shape(circle(0, -110, 22), inks.light, 0.7)
    easel.fill(inks.pip(28).moved(0, -110), inks.main)
    _ermine(easel, inks)


def turban(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -214 L 16 -180 L 38 -204 L 44 -174 L 72 -192 L 56 -136 H 0"), inks.gold)
    lower, upper = path("M 0 -60 C 24 -56 52 -48 68 -26"), path("M 0 -152 C 96 -178 142 -74 68 -26")
    outline = symmetric("M 0 -152 C 96 -178 142 -74 68 -26 C 52 -48 24 -56 0 -60")
    draw_striped(easel, outline, inks.light, lower.toward(upper, 3).paired(), inks.main, 8)
    easel.shape(scalloped(ellipse(0, -106, 28, 42), 12), inks.gold)
    easel.shape(inks.pip(40).moved(0, -106), inks.main, 0.6)


def trefoil(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -146 Q 54 -146 74 -110 L 70 -76 H 0"), inks.main)
    leaves = [circle(0, -20, 15), circle(-17, 2, 15), circle(17, 2, 15), rect(-9, -8, 18, 44)]
    places, turns = [-174j, 80 - 152j, -80 - 152j], [1, 0.78 + 0.26j, 0.78 - 0.26j]
    rim = symmetric("M 0 -146 H 9 C 14 -106 54 -104 63 -132 L 80 -126 L 75 -72 H 0")
    draw_union(easel, [rim, *(piece.at(places, turns) for piece in leaves)], inks.gold)
    easel.shape(ellipse(0, -110, 10, 13) + circle(0, -5, 6).at(places), inks.main, 0.5)
    circlet(easel, inks.deep, inks.gold)


def mural(easel: Easel, inks: Inks) -> None:
    """Draw a crown like a city's wall, with three towers."""
    easel.shape(symmetric("M 0 -150 C 50 -150 72 -120 70 -76 H 0"), inks.main)
    tower = symmetric("M 0 -98 H 6 V -84 H 13 V -98 H 24 V -68 L 18 -62 V 0 H 0")
    turns = [1.05, 0.86 + 0.13j, 0.86 - 0.13j]
    towers = tower.at([-92j, 58 - 76j, -58 - 76j], turns)
    draw_union(easel, [towers, symmetric("M 0 -122 Q 44 -122 72 -112 V -72 H 0")], inks.gold)
    window = symmetric("M 0 -56 Q 7 -54 7 -44 V -28 H 0")
    easel.fill(window.at([-96j, 58 - 76j, -58 - 76j], turns), inks.deep)
    easel.detail(path("M -70 -94 Q 0 -112 70 -94"))
    circlet(easel, inks.main, inks.light)


def lilied(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -146 C 50 -146 72 -116 70 -76 H 0"), inks.main)
    petal = path("M 0 -26 C 2 -62 34 -70 32 -46 C 30 -36 22 -36 20 -41 C 12 -44 9 -34 8 -24 L 12 14 H 0 Z")
    places, turns = [-122j, 62 - 106j, -62 - 106j], [1.05, 0.8 + 0.27j, 0.8 - 0.27j]
    bud = symmetric("M 0 -86 C 18 -66 12 -50 3 -26 H 0")
    lilies = [piece.at(places, turns) for piece in (petal, petal.mirrored(), bud)]
    rim = symmetric("M 0 -126 H 10 Q 30 -96 54 -114 L 76 -104 L 75 -72 H 0")
    draw_union(easel, [*lilies, rim], inks.gold, 0.9)
    easel.shape(circle(0, -20, 7).at(places, turns), inks.light, 0.5)
    _ermine(easel, inks)


def domed(easel: Easel, inks: Inks) -> None:
    """Draw a dome with a star, in a ring of golden petals."""
    easel.shape(symmetric("M 0 -172 C 20 -160 72 -156 66 -76 H 0"), inks.main)
    easel.shape(star(0, -194, 24, 11, 6), inks.gold, 0.8)
    points = "M 0 -152 Q 26 -134 26 -106 Q 36 -136 62 -150 Q 70 -128 62 -104 Q 78 -126 104 -130 Q 96 -96 76 -72 H 0"
    easel.shape(symmetric(points), inks.gold)
    easel.shape(
        ellipse(0, 0, 8, 12).at([-116j, 48 - 112j, -48 - 112j], [1.15, 0.8 + 0.3j, 0.8 - 0.3j]),
        inks.main,
        0.5,
    )
    easel.shape(scalloped(ellipse(0, -70, 80, 16), 18, 0.5), inks.light)
