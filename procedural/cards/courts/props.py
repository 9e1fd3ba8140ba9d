"""What the figures hold. Each prop stands upright with the hand at the origin, and may rise to about −380."""

from pixeltools import circle, ellipse, path, rect, star

from ...art import patterns
from ...art.ornaments import leaf, scalloped, symmetric
from ..easel import Easel
from ..pips import pip
from .inks import Inks


def forearm(easel: Easel, inks: Inks) -> None:
    """It rises from behind the sash."""
    inner, outer = path("M 22 58 C 30 100 10 150 -20 220"), path("M 72 8 C 108 60 96 150 70 220")
    easel.shape(inner.joined(outer), inks.second)
    easel.detail(inner.toward(outer, 3), inks.gold, 1.1)


def hand(easel: Easel, inks: Inks) -> None:
    """A fist around the prop, out of a cuff."""
    easel.shape(path("M 8 -24 C 30 -26 46 -6 52 18 L 22 44 L -4 26 Z"), inks.skin)
    easel.shape(rect(-24, -22, 40, 14, 7).at([0, -2 + 13j, -1 + 26j, 3 + 39j]), inks.skin, 0.75)
    easel.shape(
        path("M 34 -14 C 28 -32 8 -40 -10 -35 C -18 -32 -16 -22 -8 -22 C 4 -23 12 -20 18 -10"),
        inks.skin,
        0.75,
    )
    easel.shape(path("M 46 -2 L 78 6 C 76 38 54 62 24 68 L 16 40 C 32 34 44 18 46 -2 Z"), inks.light)
    easel.detail(path("M 52 12 L 68 18 M 44 26 L 58 38 M 32 38 L 42 54"))


def _shaft(easel: Easel, top: float, color: str, width: float = 14) -> None:
    easel.shape(rect(-width / 2, top, width, 64 - top, 5), color)


def sword(easel: Easel, inks: Inks) -> None:
    blade = symmetric("M 0 -384 L 19 -342 L 17 -56 H 0")
    easel.fill(blade, inks.light)
    easel.fill(path("M 0 -384 L 19 -342 L 17 -56 H 0"), inks.cool)
    easel.line(blade + path("M 0 -380 V -56"))
    _shaft(easel, -50, inks.dark, 18)
    easel.shape(
        symmetric("M 0 -76 Q 14 -58 42 -62 C 50 -82 70 -66 60 -52 C 46 -40 16 -48 0 -36") + circle(0, 62, 15),
        inks.gold,
    )
    easel.shape(circle(0, -55, 7), inks.warm, 0.5)


def sceptre(easel: Easel, inks: Inks) -> None:
    easel.shape(
        rect(-9, -250, 18, 314, 5), patterns.stripes(18, inks.second, inks.gold, weight=0.35).rotated(55)
    )
    easel.shape(leaf(70, 28).around(2, 96).moved(0, -246), inks.gold)
    easel.shape(pip("hearts", 92).moved(0, -306), inks.gold)
    easel.shape(pip("hearts", 54).moved(0, -309), inks.warm, 0.6)
    easel.shape(
        ellipse(0, -246, 19, 11) + ellipse(0, -130, 16, 9) + circle(0, 66, 14) + leaf(44, 20).moved(0, -334),
        inks.gold,
    )


def axe(easel: Easel, inks: Inks) -> None:
    easel.shape(
        rect(-8, -336, 16, 400, 5), patterns.stripes(30, inks.gold, inks.dark, weight=0.25).rotated(90)
    )
    easel.shape(
        path("M 8 -300 Q 34 -300 48 -340 C 84 -306 84 -244 48 -212 Q 34 -252 8 -252 Z").paired(),
        inks.light,
    )
    easel.detail(path("M 49 -320 C 68 -296 68 -256 49 -232").paired())
    easel.fill(pip("diamonds", 32).moved(37, -276).paired(), inks.warm)
    easel.shape(rect(-14, -310, 28, 68, 6) + leaf(52, 24).moved(0, -330), inks.gold)


def orb(easel: Easel, inks: Inks) -> None:
    _shaft(easel, -150, inks.gold, 16)
    easel.shape(leaf(56, 24).around(2, 110).moved(0, -126) + pip("clubs", 84).moved(0, -290), inks.gold)
    easel.shape(circle(0, -196, 56), inks.second)
    easel.shape(
        path("M -56 -206 Q 0 -192 56 -206 L 55 -184 Q 0 -170 -55 -184 Z M -10 -252 H 10 V -199 H -10 Z"),
        inks.gold,
        0.8,
    )
    easel.shape(path("M -42 -193 Q 0 -183 42 -193").strung(circle(0, 0, 4.5), 5), inks.light, 0.4)
    easel.detail(path("M -40 -216 Q -36 -232 -22 -238"), inks.light, 1.3)


def _stem(easel: Easel, inks: Inks, top: float) -> None:
    easel.shape(leaf(78, 38).rotated(46).moved(3, -84) + leaf(70, 34).rotated(-44).moved(0, -132), inks.cool)
    easel.detail(path("M 3 -84 l 42 -40 M 0 -132 l -36 -38"), inks.light)
    easel.shape(path(f"M -5 64 C -8 -40 6 -120 -5 {top} h 10 C 16 -120 2 -40 5 64 Z"), inks.gold, 0.8)


def rose(easel: Easel, inks: Inks) -> None:
    _stem(easel, inks, -230)
    bloom = easel.blank()
    bloom.shape(leaf(78, 34).rotated(36).around(5), inks.cool, 0.8)
    for size, turn, color in ((1, 0, inks.warm), (0.6, 36, inks.light)):
        bloom.shape(
            symmetric("M 0 -58 C 18 -76 50 -52 30 -38 L 0 0").scaled(size).rotated(turn).around(5),
            color,
            0.85,
        )
    bloom.shape(circle(0, 0, 14), inks.gold, 0.8)
    easel.add(bloom.moved(0, -262))


def lily(easel: Easel, inks: Inks) -> None:
    _stem(easel, inks, -220)
    easel.line(path("M 0 0 V -118").around(2, 40).moved(0, -220), weight=0.7)
    easel.shape(circle(0, -122, 7).around(2, 40).moved(0, -220), inks.gold, 0.6)
    easel.shape(leaf(146, 54).moved(0, -212), inks.light)
    easel.shape(path("M 0 -208 C 44 -214 30 -282 76 -272 C 70 -318 4 -316 0 -208 Z").paired(), inks.light)
    easel.detail(path("M 8 -224 Q 20 -290 54 -288").paired() + path("M 0 -262 V -330"), inks.gold, 1)
    easel.shape(ellipse(0, -208, 16, 10), inks.gold)


def mirror(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 -150 H 16 C 2 -120 16 -90 8 -60 V 50 L 14 62 L 0 80"), inks.gold)
    easel.shape(pip("spades", 50).moved(0, -316), inks.dark)
    easel.shape(scalloped(ellipse(0, -218, 56, 74), 20), inks.gold)
    easel.shape(ellipse(0, -218, 43, 61), inks.light)
    easel.line(path("M -24 -222 L 10 -258 M -20 -198 L 24 -244 M 4 -196 L 22 -215"), inks.cool, 0.9)


def fan(easel: Easel, inks: Inks) -> None:
    leaves = easel.blank()
    pleat = symmetric("M 0 -232 Q 16 -232 20 -214 L 0 0")
    leaves.shape(pleat.around(3, 21), inks.light, 0.8)
    for count, spread, color in ((3, 42, inks.second), (2, 21, inks.light)):
        leaves.shape(pleat.around(count, spread), color, 0.8)
    leaves.fill(pip("diamonds", 30).moved(0, -196).around(5, 42), inks.gold)
    leaves.shape(symmetric("M 0 -110 Q 12 -110 10 -100 L 0 0").around(5, 42), inks.gold, 0.6)
    easel.add(leaves.rotated(-4).moved(0, -14))
    _shaft(easel, -40, inks.gold)


def halberd(easel: Easel, inks: Inks) -> None:
    _shaft(easel, -300, inks.gold)
    blade = path("M 7 -270 Q 34 -272 50 -300 C 74 -270 72 -226 46 -198 Q 34 -230 7 -234 Z")
    easel.shape(blade + path("M -7 -268 Q -34 -266 -58 -232 Q -30 -244 -7 -238 Z"), inks.light)
    easel.shape(pip("spades", 88).scaled(0.7, 1).moved(0, -338), inks.light)
    easel.fill(circle(38, -251, 6) + pip("spades", 44).scaled(0.7, 1).moved(0, -336), inks.line)
    easel.shape(
        symmetric("M 0 -206 C 14 -204 18 -180 20 -150 H 0"),
        patterns.stripes(8, inks.line, inks.second, weight=0.25),
    )


def lute(easel: Easel, inks: Inks) -> None:
    """Held by the neck, with the body up."""
    easel.shape(rect(-11, -150, 22, 214, 4), inks.dark)
    easel.shape(symmetric("M 0 -342 C 44 -342 68 -306 66 -266 C 64 -208 18 -190 12 -132 H 0"), inks.gold)
    easel.detail(symmetric("M 0 -331 C 38 -331 57 -300 55 -267 C 53 -216 14 -200 0 -150"))
    easel.shape(pip("hearts", 46).moved(0, -240), inks.warm, 0.7)
    easel.shape(rect(-26, -304, 52, 11, 5), inks.dark, 0.5)
    easel.detail(path("M 0 -298 V -134").at([-6, 0, 6]), weight=0.35)
    easel.detail(path("M -9 0 H 9").at([-116j, -98j, -80j, -62j]), inks.gold)


def banner(easel: Easel, inks: Inks) -> None:
    flag = path("M -34 -322 H 70 V -150 L 18 -184 L -34 -150 Z").moved(-18, 0)
    _shaft(easel, -346, inks.dark, 12)
    easel.shape(flag, inks.light)
    easel.detail(flag.scaled(0.82, 0.88, about=(0, -246)), inks.gold, 1.2)
    easel.fill(pip("diamonds", 86).moved(0, -254), inks.warm)
    easel.shape(
        rect(-62, -330, 124, 12, 6)
        + leaf(48, 26).moved(0, -338)
        + star(0, 0, 13, 7, 4).moved(52, -140).paired(),
        inks.gold,
    )


def bow(easel: Easel, inks: Inks) -> None:
    easel.line(path("M 56 -360 L 66 -20 L 58 190"), weight=0.6)
    easel.shape(
        path(
            "M 62 -378 C 62 -300 -4 -290 6 -140 L 10 64 C 12 130 44 150 62 196 H 50 C 30 156 -8 140 -10 64 L -12 -140"
            " C -20 -300 50 -304 54 -378 Z"
        ),
        inks.gold,
    )
    arrow = easel.blank()
    arrow.shape(rect(-4, -300, 8, 330, 3), inks.light, 0.7)
    arrow.shape(path("M 4 -296 L 22 -316 V -258 L 4 -234 Z").paired(), inks.second, 0.8)
    easel.add(arrow.rotated(-9))
