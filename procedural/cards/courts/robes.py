"""Clothes. Each rank has its own cut, and each suit its own cloth."""

from pixeltools import circle, ellipse, path, star
from pixeltools.regions.paths import Shape

from ...art import patterns
from ...art.ornaments import scalloped, symmetric
from ..easel import Easel, Fill
from ..pips import pip
from .inks import Inks


def cloth(easel: Easel, kind: str, size: float, ink: str, ground: str) -> Fill:
    """A small card gets the plain ground."""
    if easel.small:
        return ground
    match kind:
        case "dots":
            return patterns.dots(size * 0.8, ink, ground, weight=0.36).rotated(45)
        case "scales":
            return patterns.scales(size * 1.2, ink, ground, weight=0.18)
        case "chevrons":
            return patterns.chevrons(size * 1.3, ink, ground, weight=0.22)
        case "checks":
            return patterns.checks(size, ink, ground).rotated(45).scaled(0.8, 1.25)
        case "stripes":
            return patterns.stripes(size * 0.6, ink, ground, weight=0.25)
    return patterns.lattice(size, ink, ground)


def _trim(
    easel: Easel, inks: Inks, inner: str, outer: str, color: Fill, bead: Shape, bead_color: str, count: int
) -> None:
    """A beaded band between two lines, on both sides."""
    first, last = path(inner), path(outer)
    easel.shape(first.joined(last).paired(), color)
    places, headings = first.toward(last, 1).along(2 * count + 1)
    easel.fill(bead.at(places[1::2], headings[1::2]).paired(), bead_color)


def mantle(easel: Easel, inks: Inks, suit: str, outer: Fill, inner: Fill) -> None:
    """A king's: broad, with an ermine cape and a chain of office."""
    easel.shape(symmetric("M 0 96 C 90 96 200 112 262 160 C 306 196 316 290 316 520 H 0"), outer)
    easel.shape(symmetric("M 0 110 H 84 L 92 520 H 0"), inner)
    _trim(
        easel,
        inks,
        "M 216 134 C 246 200 246 300 240 520",
        "M 246 150 C 274 210 274 300 268 520",
        inks.gold,
        star(0, 0, 10, 4.5, 4),
        inks.line,
        14,
    )
    cape = path("M 46 88 C 100 90 160 102 196 120 C 200 200 140 220 136 520 H 78 C 84 260 84 170 46 88 Z")
    easel.shape(cape.paired(), inks.light)
    tail = symmetric("M 0 -8 C 3 2 9 10 0 20") + circle(0, -13, 2.6) + circle(6, -8, 2.6).paired()
    easel.fill(
        tail.at(
            [104 + 124j, 162 + 142j, 126 + 178j, 108 + 236j, 110 + 296j, 108 + 356j, 106 + 416j]
        ).paired(),
        inks.line,
    )
    chain = path("M 76 136 C 70 200 30 222 0 224")
    easel.shape(chain.strung(ellipse(0, 0, 10, 8), 7).paired(), inks.gold, 0.7)


def gown(easel: Easel, inks: Inks, suit: str, outer: Fill, inner: Fill) -> None:
    """A queen's: sloping shoulders, a low neckline and pearls."""
    easel.shape(
        symmetric("M 0 176 C 40 176 62 150 66 122 C 150 136 214 168 250 232 C 276 284 284 380 286 520 H 0"),
        outer,
    )
    easel.shape(symmetric("M 0 176 C 40 176 62 150 66 122 L 128 138 C 120 240 84 330 70 520 H 0"), inner)
    _trim(
        easel,
        inks,
        "M 116 134 C 112 240 76 330 62 520",
        "M 146 144 C 142 246 104 336 90 520",
        inks.gold,
        circle(0, 0, 5),
        inks.line,
        20,
    )
    _trim(
        easel,
        inks,
        "M 204 178 C 190 240 190 330 200 520",
        "M 222 196 C 210 250 210 330 220 520",
        inks.light,
        circle(0, 0, 3.5),
        inks.main,
        22,
    )
    neckline = path("M 70 120 C 66 156 42 180 0 180")
    easel.shape(
        scalloped(path("M 90 126 C 86 170 52 198 0 198"), 7, 0.6).joined(neckline).paired(),
        inks.light,
        0.8,
    )
    easel.shape(path("M -34 108 C -24 146 24 146 34 108").strung(circle(0, 0, 5.6), 9), inks.light, 0.5)
    easel.shape(pip(suit, 30).moved(0, 157), inks.gold, 0.6)


def standing_collar(easel: Easel, inks: Inks) -> None:
    """The fan of lace behind a queen's head."""
    rim, base = path("M 60 -30 C 150 -70 214 30 130 146"), path("M 20 60 C 30 70 40 100 60 130")
    easel.shape(scalloped(rim, 12).joined(base).paired(), inks.light)
    tips, roots = rim.along(12)[0], base.along(12)[0]
    easel.detail(path("M 0 0 H 1").at(roots, tips - roots).paired(), weight=0.45)
    easel.fill(circle(0, 0, 4).at((tips[1:] + tips[:-1]) / 2 * 0.95 + 3j).paired(), inks.main)


def doublet(easel: Easel, inks: Inks, suit: str, outer: Fill, inner: Fill) -> None:
    """A jack's: a buttoned tunic with slashed, puffed sleeves."""
    easel.shape(path("M 130 200 H 262 L 272 520 H 130 Z").paired(), inner)
    near, far = path("M 136 128 C 120 170 124 230 150 268"), path("M 136 128 C 250 84 330 210 250 272")
    easel.fill(near.joined(far).paired(), inks.gold)

    easel.line(near.toward(far, 3).paired(), inks.second, 17 / easel.weight)
    easel.line(near.joined(far).paired())
    _trim(
        easel,
        inks,
        "M 146 260 Q 200 278 258 258",
        "M 146 284 Q 204 302 266 282",
        inks.light,
        circle(0, 0, 4),
        inks.line,
        7,
    )
    easel.shape(symmetric("M 0 108 C 60 108 110 114 150 126 C 134 220 150 330 156 520 H 0"), outer)
    _trim(
        easel,
        inks,
        "M 130 120 C 114 220 130 330 136 520",
        "M 152 126 C 136 220 152 330 158 520",
        inks.dark,
        circle(0, 0, 4),
        inks.gold,
        22,
    )
    easel.shape(symmetric("M 0 120 H 19 V 520 H 0"), inks.gold)
    easel.fill(pip(suit, 22).at([1j * level for level in range(176, 400, 30)]), inks.line)


def ruff(easel: Easel, inks: Inks) -> None:
    rim = path("M 62 78 C 110 92 84 148 0 148 C -84 148 -110 92 -62 78")
    easel.shape(scalloped(rim, 16), inks.light)
    tips = rim.along(16)[0]
    easel.detail(path("M 0 0 H 1").at([70j], tips - 70j))


def falling_collar(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 112 L 32 84 L 36 112 L 0 140"), inks.dark)
    flap = path("M 0 118 Q 22 108 34 86 L 104 122 Q 80 164 28 170 Z")
    easel.shape(flap.paired(), inks.light)
    easel.fill(path("M 88 126 Q 68 154 34 158").strung(circle(0, 0, 3.4), 6).paired(), inks.second)
