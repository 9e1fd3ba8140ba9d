"""Kings wear tall crowns, queens wide and low headdresses, and jacks a hat with a feather."""

from pixeltools import circle, ellipse, path, star

from ...art import patterns
from ...art.ornaments import leaf, scalloped, symmetric
from ..easel import Easel, Fill
from ..pips import pip
from .inks import Inks

_BROW_LINE = path("M -70 -60 Q 0 -78 70 -60")
_LOZENGE = path("M -9 0 L 0 -7 L 9 0 L 0 7 Z")


def _circlet(easel: Easel, inks: Inks, cloth: Fill, jewel: str) -> None:
    easel.shape(symmetric("M 0 -86 Q 44 -86 77 -74 L 73 -44 Q 40 -56 0 -56"), cloth)
    course = _BROW_LINE.scaled(0.82, 0.8, about=(0, -74))
    easel.shape(course.strung(_LOZENGE, 5), jewel, 0.5)


def spiked_crown(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -156 C 50 -156 76 -120 70 -76 H 0"), inks.second)
    easel.shape(
        symmetric(
            "M 0 -188 Q 8 -130 26 -116 Q 46 -130 56 -174 Q 54 -124 66 -108 Q 86 -116 104 -150 L 75 -72 H 0"
        ),
        inks.gold,
    )
    easel.shape(
        circle(0, -194, 11) + (circle(57, -180, 10) + circle(106, -155, 10)).paired(), inks.light, 0.8
    )
    easel.fill(pip("spades", 36).moved(0, -112), inks.line)
    easel.shape(circle(47, -103, 6).paired(), inks.second, 0.5)
    _circlet(easel, inks, inks.main, inks.light)


def arched_crown(easel: Easel, inks: Inks) -> None:
    arch = path("M 0 -150 C 40 -184 112 -160 70 -80")
    easel.shape(symmetric("M 0 -150 C 40 -184 112 -160 70 -76 H 0"), inks.main)
    ribs = arch.paired() + path("M 0 -156 V -84")
    easel.line(ribs, weight=1 + 22 / easel.weight)
    easel.line(ribs, inks.gold, 22 / easel.weight - 1)
    easel.shape(arch.strung(circle(0, 0, 5.5), 9).paired(), inks.light, 0.45)
    easel.shape(
        symmetric("M 0 -216 H 10 L 5 -200 L 21 -205 V -185 L 5 -190 L 9 -172 H 0") + circle(0, -164, 13),
        inks.gold,
        0.8,
    )
    easel.shape(pip("hearts", 40).moved(0, -106), inks.light, 0.7)
    easel.shape(symmetric("M 0 -88 C 50 -88 84 -84 84 -62 C 84 -32 50 -54 0 -54"), inks.light)
    easel.fill(leaf(18, 10).at([-58 - 54j, -30 - 61j, -62j, 30 - 61j, 58 - 54j]), inks.line)


def turban(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -214 L 16 -180 L 38 -204 L 44 -174 L 72 -192 L 56 -136 H 0"), inks.gold)
    lower, upper = path("M -18 -60 C 20 -56 52 -48 66 -24"), path("M -18 -154 C 90 -176 146 -74 66 -24")
    for side in (-1, 1):
        wrap = easel.blank()
        wrap.fill(lower.joined(upper), inks.light)
        wrap.line(lower.toward(upper, 3), inks.main, 2)
        wrap.line(lower + upper)
        if side > 0:
            wrap.line(path("M -18 -60 V -154"))
        easel.add(wrap.scaled(side, 1))
    easel.shape(scalloped(ellipse(0, -104, 27, 38), 12), inks.gold)
    easel.shape(pip("diamonds", 52).moved(0, -104), inks.warm, 0.6)


def trefoil_crown(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -140 Q 50 -140 74 -110 L 70 -76 H 0"), inks.second)
    trefoils = pip("clubs", 66).moved(0, -176) + pip("clubs", 52).rotated(20).moved(80, -152).paired()
    easel.shape(trefoils, inks.gold)
    easel.shape(symmetric("M 0 -146 H 12 C 16 -106 54 -104 62 -134 L 82 -126 L 75 -72 H 0"), inks.gold)
    easel.shape(
        ellipse(0, -110, 10, 13) + circle(0, -178, 6) + circle(81, -153, 5).paired(), inks.second, 0.5
    )
    _circlet(easel, inks, inks.dark, inks.gold)


def pearl_tiara(easel: Easel, inks: Inks) -> None:
    hoops = scalloped(path("M -74 -72 C -56 -134 56 -134 74 -72"), 8, -0.55)
    easel.shape(hoops.joined(path("M -62 -62 C -40 -92 40 -92 62 -62")), inks.gold)
    easel.shape(path("M -80 -77 C -60 -144 60 -144 80 -77").strung(circle(0, 0, 8), 8), inks.light, 0.7)
    easel.shape(pip("hearts", 52).moved(0, -126), inks.warm)
    easel.fill(path("M -52 -78 C -34 -98 34 -98 52 -78").strung(circle(0, 0, 3.5), 7), inks.second)


def peaked_headdress(easel: Easel, inks: Inks) -> None:
    rim = path("M 0 -196 C 30 -150 136 -150 100 -22")
    easel.shape(symmetric("M 0 -196 C 30 -150 136 -150 100 -22 L 72 -18 C 74 -66 40 -82 0 -82"), inks.gold)
    easel.shape(symmetric("M 0 -166 C 34 -132 108 -134 88 -42 C 78 -82 44 -98 0 -98"), inks.main, 0.7)
    easel.shape(rim.strung(circle(0, 0, 7), 11).paired(), inks.light, 0.6)
    easel.fill(pip("spades", 44).moved(0, -126), inks.light)
    easel.fill(path("M 32 -114 Q 66 -108 80 -80").strung(star(0, 0, 10, 4, 4), 3).paired(), inks.gold)


def sun_diadem(easel: Easel, inks: Inks) -> None:
    ray = symmetric("M 0 -166 L 13 -112 L 0 -70")
    easel.shape(ray.scaled(0.8, 0.86).around(6, 110).moved(0, -18), inks.light, 0.8)
    easel.shape(ray.around(7, 132).moved(0, -18), inks.gold, 0.8)
    easel.shape(
        path("M -72 -40 C -56 -100 56 -100 72 -40").joined(path("M -88 -52 C -66 -126 66 -126 88 -52")),
        inks.gold,
    )
    easel.shape(pip("diamonds", 50).moved(0, -96), inks.warm, 0.8)


def flower_wreath(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -172 L 16 -134 L 40 -158 L 44 -126 L 68 -140 L 54 -92 H 0"), inks.gold)
    easel.shape(circle(0, -176, 7) + (circle(41, -162, 6) + circle(71, -143, 6)).paired(), inks.light, 0.6)
    garland = path("M -80 -34 C -66 -118 66 -118 80 -34")
    easel.shape(garland.strung(leaf(46, 24), 8), inks.cool, 0.7)
    places, _ = garland.along(7)
    for blossoms, color in ((places[1::2], inks.second), (places[::2], inks.light)):
        easel.shape(scalloped(circle(0, 0, 14), 6, 0.8).at(blossoms), color, 0.7)
    easel.shape(circle(0, 0, 6).at(places), inks.gold, 0.5)


def _plume(easel: Easel, color: str, quill: str, edge: str) -> None:
    spine, fringe = path(quill), path(edge)
    easel.shape(scalloped(fringe, 11, -0.4).joined(spine), color)
    easel.detail(spine.toward(fringe, 2))


def beret(easel: Easel, inks: Inks) -> None:
    _plume(
        easel, inks.light, "M 30 -110 C 10 -160 -70 -170 -136 -120", "M 44 -112 C 44 -216 -120 -226 -136 -120"
    )
    easel.shape(
        path("M -68 -66 C -130 -80 -96 -132 -10 -140 C 70 -148 136 -104 106 -66 C 98 -56 82 -54 68 -58 Z"),
        inks.main,
    )
    easel.detail(
        path("M -66 -78 Q -84 -94 -72 -112").toward(path("M 84 -72 Q 104 -92 92 -112"), 4), inks.gold, 1
    )
    _circlet(easel, inks, inks.gold, inks.second)


def helmet(easel: Easel, inks: Inks) -> None:
    _plume(
        easel, inks.second, "M -4 -140 C -30 -176 -104 -160 -126 -84", "M 14 -146 C 0 -246 -170 -206 -126 -84"
    )
    dome = symmetric("M 0 -152 C 30 -140 72 -116 72 -56 H 0")
    easel.fill(dome, inks.light)
    easel.fill(
        dome - dome.moved(20, -2),
        patterns.stripes(7, inks.line, inks.light, weight=0.3).rotated(50),
    )
    easel.line(dome)
    easel.shape(symmetric("M 0 -160 Q 10 -150 10 -66 H 0"), inks.gold, 0.8)
    easel.shape(symmetric("M 0 -80 C 40 -66 76 -58 112 -84 C 100 -30 40 -40 0 -52"), inks.gold)
    easel.fill(path("M 14 -62 Q 60 -48 88 -58").strung(circle(0, 0, 3.2), 5).paired(), inks.line)


def brimmed_hat(easel: Easel, inks: Inks) -> None:
    hat = easel.blank()
    _plume(hat, inks.main, "M 20 -100 C 0 -150 -80 -150 -140 -90", "M 40 -112 C 30 -226 -150 -206 -140 -90")
    hat.shape(path("M -62 -76 L -52 -146 Q 4 -164 56 -146 L 66 -76 Z"), inks.dark)
    hat.shape(path("M -62 -76 L -58 -108 Q 4 -122 62 -108 L 66 -76 Z"), inks.gold)
    hat.shape(
        path("M -128 -46 C -90 -96 60 -86 126 -112 C 136 -56 40 -60 0 -54 C -50 -48 -90 -32 -128 -46 Z"),
        inks.dark,
    )
    hat.line(path("M -112 -47 C -70 -44 -40 -58 0 -62 C 50 -68 112 -66 118 -98"), inks.gold, 0.9)
    hat.shape(pip("diamonds", 36).moved(24, -106), inks.warm, 0.6)
    easel.add(hat.moved(0, 4))


def archers_cap(easel: Easel, inks: Inks) -> None:
    easel.shape(path("M -72 -60 C -66 -116 -30 -150 -14 -176 C 20 -150 64 -110 76 -60 Z"), inks.main)
    easel.detail(path("M -14 -168 Q 8 -120 12 -80"), inks.gold, 0.9)
    feather = easel.blank()
    feather.shape(leaf(160, 44), inks.second)
    feather.detail(
        path("M 0 0 V -146") + path("M -12 -12 L 0 0 L 12 -12").at([-40j, -58j, -76j, -94j, -112j]),
        inks.light,
    )
    easel.add(feather.rotated(-34).moved(-44, -74))
    easel.shape(path("M -92 -104 C -40 -84 50 -84 118 -56 C 60 -46 -30 -60 -76 -40 Z"), inks.gold)
    easel.fill(pip("clubs", 30).moved(-52, -71), inks.line)
