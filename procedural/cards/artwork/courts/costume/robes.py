"""What covers the body. Each rank has three cuts of its own. The arms come out from under it."""

from collections.abc import Callable
from typing import NamedTuple

from pixeltools import circle, ellipse, path, rect, star, stroke
from pixeltools.drawing import Shape
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_decorated, draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel, Fill


class Cloths(NamedTuple):
    outer: Fill
    inner: Fill


Robe = Callable[[Easel, Inks, Cloths], None]

_HEM = 620
# From the tip of the shoulder, in to the waist, and down.
_KINGS_SIDE = f"140 138 C 156 190 146 236 130 270 C 118 296 110 326 110 364 L 118 {_HEM}"
_QUEENS_SIDE = f"126 140 C 140 180 136 220 120 252 C 104 286 80 320 80 364 L 96 {_HEM}"
_JACKS_SIDE = f"134 136 C 146 180 138 226 122 262 C 108 294 94 324 94 364 L 104 {_HEM}"
_BROAD = f"C 70 110 110 120 {_KINGS_SIDE} H 0"
_SLIM = f"C 96 126 112 130 {_QUEENS_SIDE} H 0"
_ERMINE_TAIL = symmetric("M 0 -8 C 3 2 9 10 0 20") + circle(0, -13, 2.6) + circle(6, -8, 2.6).paired()
_BEAD = circle(0, 0, 4)


def _braid(easel: Easel, line: Shape, color: str, bead_color: str, beads: int, bead: Shape = _BEAD) -> None:
    """Draw a beaded band along a line, and its mirror image."""
    draw_cord(easel, line.paired(), 20, color)
    if not easel.small:
        easel.fill(line.strung(bead, beads).paired(), bead_color)


def _chain(easel: Easel, inks: Inks, line: Shape, links: int) -> None:
    easel.shape(line.strung(ellipse(0, 0, 10, 8), links), inks.gold, 0.7)


def _badge(easel: Easel, inks: Inks, level: float) -> None:
    easel.shape(circle(0, level, 27), inks.gold, 0.8)
    if not easel.small:
        easel.shape(circle(0, level, 19), inks.light, 0.5)
    easel.fill(inks.pip(24).moved(0, level), inks.main)


def tippet(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a king's short cape of ermine, with a chain of office."""
    ornament = easel.blank()
    ornament.shape(symmetric(f"M 0 100 H 84 Q 44 300 44 {_HEM} H 0"), cloths.inner)
    _braid(ornament, path(f"M 82 150 Q 50 300 50 {_HEM}"), inks.gold, inks.deep, 19, star(0, 0, 9, 4, 4))
    draw_decorated(easel, symmetric(f"M 0 110 H 30 {_BROAD}"), cloths.outer, ornament)
    cape = (
        "M 0 118 Q 24 116 34 98 C 80 108 130 116 164 138 C 186 154 202 180 210 204"
        "C 180 228 150 222 128 212 C 100 238 40 240 0 226"
    )
    easel.shape(symmetric(cape), inks.light)
    easel.fill(_ERMINE_TAIL.at([122 + 144j, 172 + 184j, 108 + 192j]).paired(), inks.line)
    _chain(easel, inks, path("M -92 116 C -90 252 90 252 92 116"), 17)
    _badge(easel, inks, 244)


def stole(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a king's open mantle, faced with ermine."""
    ornament = easel.blank()
    ornament.shape(symmetric(f"M 0 100 H 80 V {_HEM} H 0"), cloths.inner)
    _chain(ornament, inks, path("M -74 160 C -60 262 60 262 74 160"), 11)
    _braid(ornament, path(f"M {_KINGS_SIDE}"), inks.gold, inks.deep, 24)
    draw_decorated(easel, symmetric(f"M 0 122 Q 24 120 32 104 {_BROAD}"), cloths.outer, ornament)
    facing = f"M 36 86 C 80 94 130 112 160 146 C 130 220 80 280 76 {_HEM} H 28 C 30 270 84 190 36 86 Z"
    easel.shape(path(facing).paired(), inks.light)
    tails = [86 + 128j, 116 + 156j, 86 + 206j, 72 + 262j, 61 + 318j, 56 + 374j]
    easel.fill(_ERMINE_TAIL.at(tails).paired(), inks.line)


def armour(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a king's breastplate and shoulder plates, over a coat."""
    ornament = easel.blank()
    plate = symmetric("M 0 100 H 100 C 124 190 92 270 0 306")
    ornament.shape(plate.scaled(1.16, 1.1, about=(0, 100)), inks.gold)
    ornament.shape(plate, inks.deep)
    ornament.line(path("M 0 280 C 56 250 88 210 84 150").paired(), inks.gold, 0.9)
    ornament.fill(path("M 10 312 C 102 272 130 190 112 124").strung(_BEAD, 12).paired(), inks.deep)
    draw_decorated(easel, symmetric(f"M 0 110 H 30 {_BROAD}"), cloths.outer, ornament)
    easel.shape(symmetric("M 0 108 Q 22 106 34 92 L 92 116 C 80 156 40 170 0 172"), inks.gold)
    easel.detail(path("M -66 110 C -50 158 50 158 66 110"))
    for drop, color in ((36, inks.gold), (18, inks.light), (0, inks.gold)):
        lame = path("M 132 122 C 176 104 214 126 222 164 C 200 176 160 176 142 166 Q 132 146 132 122 Z")
        easel.shape(lame.rotated(16, about=(132, 122)).moved(drop / 2 - 22, drop - 4).paired(), color)
    easel.shape(circle(146, 152, 11).paired(), inks.main, 0.6)
    _badge(easel, inks, 226)


def _pearls(easel: Easel, inks: Inks) -> None:
    easel.shape(path("M -35 106 C -24 146 24 146 35 106").strung(circle(0, 0, 5.6), 9), inks.light, 0.5)
    easel.shape(inks.pip(28).moved(0, 156), inks.main, 0.5)


def gown(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a queen's gown, with a round neckline of lace."""
    ornament = easel.blank()
    edge = f"100 130 C 96 230 30 280 24 {_HEM}"
    ornament.fill(symmetric(f"M 0 130 L {edge} H 0"), cloths.inner)
    _braid(ornament, path(f"M {edge}"), inks.gold, inks.deep, 26)
    draw_decorated(easel, symmetric(f"M 0 182 C 40 182 64 156 70 120 {_SLIM}"), cloths.outer, ornament)
    neckline = path("M 68 120 C 64 156 40 180 0 180 C -40 180 -64 156 -68 120")
    lace = scalloped(path("M 90 124 C 86 172 52 200 0 200 C -52 200 -86 172 -90 124"), 14, 0.6)
    easel.shape(lace.joined(neckline), inks.light, 0.8)
    _pearls(easel, inks)


def bodice(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a queen's bodice, with a square neckline and lacing."""
    ornament = easel.blank()
    ornament.shape(symmetric(f"M 0 170 H 62 L 26 380 V {_HEM} H 0"), inks.light)
    lacing = path("M -54 204 L 48 236 L -42 268 L 36 300 L -30 332 L 26 364 L -26 396 L 26 428")
    ornament.line(lacing.paired(), inks.main, 1.2)
    _braid(ornament, path(f"M 70 190 L 34 380 V {_HEM}"), inks.deep, inks.gold, 22)
    draw_decorated(easel, symmetric(f"M 0 186 H 66 L 74 120 {_SLIM}"), cloths.outer, ornament)
    easel.shape(symmetric("M 0 178 H 58 L 66 118 L 90 124 L 80 202 H 0"), inks.gold)
    easel.shape(path("M -77 136 L -70 190 H 70 L 77 136").strung(circle(0, 0, 5.5), 13), inks.light, 0.4)
    _pearls(easel, inks)


def wrap(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a queen's robe that is crossed over the breast, with a shawl collar."""
    ornament = easel.blank()
    ornament.shape(path(f"M 70 120 L -150 400 V {_HEM} H -200 V 100 H -60 Z"), cloths.inner)
    _braid(ornament, path(f"M {_QUEENS_SIDE}"), inks.gold, inks.deep, 26)
    draw_decorated(easel, symmetric(f"M 0 196 C 26 176 50 146 56 114 {_SLIM}"), cloths.outer, ornament)
    under = path("M -52 110 C -46 146 -24 176 4 196 L -20 232 C -66 206 -94 166 -100 124 Z")
    over = path("M 52 110 C 40 190 -40 230 -88 316 L -80 376 C -20 260 86 230 100 124 Z")
    easel.shape(under, inks.light)
    easel.shape(over, inks.light)
    beads = path("M 76 130 C 60 204 -30 246 -76 330").strung(_BEAD, 13)
    easel.fill(beads + path("M -76 130 Q -64 176 -26 204").strung(_BEAD, 5), inks.main)
    _pearls(easel, inks)


def doublet(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a jack's doublet, buttoned down the front."""
    ornament = easel.blank()
    _braid(ornament, path(f"M 112 116 C 110 220 58 280 56 {_HEM}"), inks.deep, inks.gold, 26)
    ornament.shape(rect(-18, 100, 36, _HEM), inks.gold)
    ornament.shape(circle(0, 0, 7).at([1j * level for level in range(180, 480, 30)]), inks.light, 0.5)
    draw_decorated(easel, _jerkin(), cloths.outer, ornament)


def _jerkin() -> Shape:
    return symmetric(f"M 0 112 H 30 C 70 112 104 120 {_JACKS_SIDE} H 0")


def tabard(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a herald's tabard, in two cloths, with a shield."""
    ornament = easel.blank()
    ornament.shape(rect(0, 100, 200, _HEM), cloths.inner)
    ornament.fill(stroke(_jerkin(), 30 + 2 * easel.weight), inks.line)
    ornament.fill(stroke(_jerkin(), 30), inks.gold)
    draw_decorated(easel, _jerkin(), cloths.outer, ornament)
    easel.shape(symmetric("M 0 190 Q 24 198 46 192 C 50 244 30 272 0 286"), inks.light)
    easel.fill(inks.pip(52).moved(0, 232), inks.main)


def baldric(easel: Easel, inks: Inks, cloths: Cloths) -> None:
    """Draw a jack's slashed jerkin, with a belt across it."""
    ornament = easel.blank()
    ornament.shape(symmetric(f"M 0 100 H 70 L 30 300 V {_HEM} H 0"), cloths.inner)
    slashes = leaf(54, 17).at([84 + 204j, 112 + 208j, 68 + 274j, 94 + 272j, 62 + 346j])
    ornament.shape(slashes.paired(), inks.light, 0.5)
    belt = path("M 136 100 L -170 390")
    draw_cord(ornament, belt, 34, inks.gold)
    ornament.fill(belt.strung(_BEAD, 18), inks.deep)
    ornament.shape(rect(-20, -27, 40, 54, 8).rotated(-43).moved(14, 216), inks.light, 0.8)
    ornament.shape(rect(-9, -16, 18, 32, 3).rotated(-43).moved(14, 216), inks.deep, 0.5)
    draw_decorated(easel, _jerkin(), inks.main, ornament)


def ruff(easel: Easel, inks: Inks) -> None:
    rim = path("M 26 70 C 124 64 108 150 0 150 C -108 150 -124 64 -26 70")
    outline = scalloped(rim, 20)
    pleats = path("M 0 0 H 1").at([84j], rim.along(20)[0] - 84j)
    easel.fill(outline, inks.light)
    easel.detail(pleats)
    easel.line(outline)
    easel.fill(symmetric("M 0 60 H 30 V 82 Q 24 98 0 98"), inks.shade)
    easel.line(path("M -31 62 V 82 Q -24 98 0 98 Q 24 98 31 82 V 62"))


def falling_collar(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 112 L 32 88 L 36 112 L 0 140"), inks.deep)
    easel.shape(path("M 0 118 Q 22 108 32 88 L 104 120 Q 80 164 28 170 Z").paired(), inks.light)
    easel.fill(path("M 88 126 Q 68 154 34 158").strung(circle(0, 0, 3.4), 6).paired(), inks.main)


def cravat(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 104 Q 22 102 34 92 L 44 122 Q 22 134 0 134"), inks.light)
    frill = scalloped(path("M 38 166 C 24 190 -24 190 -38 166"), 6).joined(path("M 10 126 H -10"))
    easel.shape(frill, inks.light, 0.8)
    easel.detail(path("M 4 136 L 10 176 M 9 134 L 26 168").paired())
    easel.shape(circle(0, 124, 10), inks.gold, 0.7)


def lace_fan(easel: Easel, inks: Inks) -> None:
    """Draw a lace collar that stands behind a queen's head."""
    rim = path("M -126 140 C -216 30 -130 -66 0 -40 C 130 -66 216 30 126 140")
    tips = rim.along(25)[0]
    easel.shape(scalloped(rim, 25).joined(path("M -100 150 H 100")), inks.light)
    easel.detail(path("M 0 0 H 1").at([104j], tips - 104j), weight=0.45)
    easel.fill(circle(0, 0, 4).at(((tips[1:] + tips[:-1]) / 2 - 104j) * 0.94 + 104j), inks.main)


def wings(easel: Easel, inks: Inks) -> None:
    """Draw a stiff collar that rises to a point on each side."""
    collar = symmetric("M 0 20 C 70 24 120 0 164 -34 C 166 50 140 104 110 150 H 0")
    easel.shape(collar, inks.gold)
    ribs = path("M 0 0 V -200").around(9, 120).moved(0, 150)
    draw_striped(easel, collar.scaled(0.88, 0.87, about=(0, 150)), inks.deep, ribs, inks.gold, 2.5)


def veil(easel: Easel, inks: Inks) -> None:
    edge = path("M 0 -98 C 100 -100 104 -30 128 30 C 146 76 196 110 190 220")
    easel.shape(edge.joined(path("M 0 -98 V 220")).paired(), inks.light)
    easel.detail(
        edge.toward(path("M 0 -90 C 50 -90 60 -30 70 30 C 76 76 84 100 90 220"), 2).paired(), inks.pale, 1
    )
    easel.fill(edge.scaled(0.94, 0.98).strung(circle(0, 0, 3.2), 18).paired(), inks.gold)
