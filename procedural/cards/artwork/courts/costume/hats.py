"""What jacks wear: no crown, and always a feather."""

from pixeltools import circle, path
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_decorated, draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

from .crowns import circlet


def _plume(easel: Easel, color: str, quill: str, edge: str) -> None:
    spine, fringe = path(quill), path(edge)
    easel.shape(scalloped(fringe, 11, -0.4).joined(spine), color)
    easel.detail(spine.toward(fringe, 1))


def _feather(easel: Easel, inks: Inks, color: str, x: float, y: float, degrees: float) -> None:
    feather = easel.blank()
    feather.shape(leaf(150, 44), color)
    barbs = path("M -11 -11 L 0 0 L 11 -11").at([-40j, -57j, -74j, -91j, -108j])
    feather.detail(path("M 0 0 V -136") + barbs, inks.line if color == inks.light else inks.light)
    easel.add(feather.rotated(degrees).moved(x, y))


def beret(easel: Easel, inks: Inks) -> None:
    _plume(
        easel, inks.light, "M 30 -110 C 10 -160 -70 -170 -136 -120", "M 44 -112 C 44 -216 -120 -226 -136 -120"
    )
    cap = path("M -68 -66 C -130 -80 -96 -132 -10 -140 C 70 -148 136 -104 106 -66 C 98 -56 82 -54 68 -58 Z")
    easel.shape(cap, inks.main)
    easel.detail(
        path("M -66 -78 Q -84 -94 -72 -112").toward(path("M 84 -72 Q 104 -92 92 -112"), 4), inks.gold, 1
    )
    circlet(easel, inks.deep, inks.light)


def helmet(easel: Easel, inks: Inks) -> None:
    _plume(
        easel, inks.main, "M -4 -140 C -30 -176 -104 -160 -126 -84", "M 14 -146 C 0 -246 -170 -206 -126 -84"
    )
    dome, shadow = symmetric("M 0 -152 C 30 -140 72 -116 72 -56 H 0"), easel.blank()
    shadow.fill(dome - dome.moved(20, -2), inks.pale)
    draw_decorated(easel, dome, inks.light, shadow)
    easel.shape(symmetric("M 0 -160 Q 10 -150 10 -66 H 0"), inks.gold, 0.8)
    easel.shape(symmetric("M 0 -80 C 40 -66 76 -58 112 -84 C 100 -30 40 -40 0 -52"), inks.gold)
    easel.fill(path("M 14 -62 Q 60 -48 88 -58").strung(circle(0, 0, 3.2), 5).paired(), inks.line)


def brimmed(easel: Easel, inks: Inks) -> None:
    _plume(easel, inks.light, "M 20 -96 C 0 -146 -80 -146 -140 -86", "M 40 -108 C 30 -222 -150 -202 -140 -86")
    easel.shape(path("M -64 -72 L -54 -142 Q 4 -160 56 -142 L 66 -72 Z"), inks.main)
    easel.shape(path("M -64 -72 L -60 -104 Q 4 -118 62 -104 L 66 -72 Z"), inks.gold)
    brim = "M -128 -42 C -90 -92 60 -82 126 -108 C 136 -52 40 -56 0 -50 C -50 -44 -90 -28 -128 -42 Z"
    easel.shape(path(brim), inks.deep)
    easel.line(path("M -112 -43 C -70 -40 -40 -54 0 -58 C 50 -64 112 -62 118 -94"), inks.gold, 0.9)
    easel.shape(inks.pip(30).moved(22, -104), inks.deep, 0.4)


def archers(easel: Easel, inks: Inks) -> None:
    easel.shape(path("M -76 -56 C -70 -116 -30 -150 -14 -176 C 20 -150 64 -110 76 -60 Z"), inks.main)
    easel.detail(path("M -14 -166 Q 8 -120 12 -80"), inks.gold, 0.9)
    _feather(easel, inks, inks.light, -44, -74, -34)
    easel.shape(path("M -94 -104 C -40 -84 50 -84 118 -56 C 60 -46 -30 -60 -80 -38 Z"), inks.deep)
    easel.shape(circle(-56, -70, 11), inks.gold, 0.6)


def tricorne(easel: Easel, inks: Inks) -> None:
    _plume(
        easel,
        inks.light,
        "M 10 -120 C -10 -164 -70 -166 -118 -120",
        "M 30 -122 C 20 -216 -120 -206 -118 -120",
    )
    easel.shape(symmetric("M 0 -146 C 40 -146 66 -130 68 -80 H 0"), inks.deep)
    brim, edging = symmetric("M 0 -78 C 30 -120 80 -140 124 -78 C 100 -50 50 -62 0 -44"), easel.blank()
    edging.line(path("M 0 -78 C 30 -120 80 -140 124 -78").paired(), inks.gold, 24 / easel.weight)
    draw_decorated(easel, brim, inks.main, edging)
    easel.shape(scalloped(circle(-58, -84, 13), 9), inks.light, 0.6)
    easel.fill(circle(-58, -84, 6), inks.deep)


def slashed(easel: Easel, inks: Inks) -> None:
    """Draw a gathered bonnet. It slumps to one side, so that nobody takes it for a crown."""
    _feather(easel, inks, inks.light, -50, -70, -24)
    left, right = path("M -66 -70 C -84 -120 -30 -160 44 -150"), path("M 66 -66 C 150 -60 140 -140 44 -150")
    draw_striped(easel, left.joined(right), inks.main, left.toward(right, 4), inks.deep, 10)
    easel.shape(symmetric("M 0 -82 Q 60 -84 96 -62 Q 98 -44 80 -46 Q 40 -58 0 -56"), inks.deep)
    easel.fill(path("M -76 -58 Q 0 -80 76 -58").strung(circle(0, 0, 3.6), 9), inks.gold)


def stocking(easel: Easel, inks: Inks) -> None:
    """Draw a soft cap, whose tip falls back."""
    _feather(easel, inks, inks.light, 40, -68, 14)
    cap = path(
        "M 72 -70 C 70 -150 0 -176 -60 -156 C -110 -138 -130 -90 -124 -40 C -110 -76 -92 -96 -72 -100 V -70 Z"
    )
    hoops = path(
        "M 80 -96 Q 10 -120 -70 -92 M 56 -150 Q -10 -140 -72 -100 M -30 -176 L -76 -100 M -120 -134 L -84 -92"
    )
    draw_striped(easel, cap, inks.main, hoops, inks.deep, 12)
    easel.shape(leaf(44, 26).moved(-124, 4) + circle(-124, -40, 9), inks.gold, 0.7)
    circlet(easel, inks.deep, inks.gold)
