"""What a jester does: a stance, and the things that go with it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pixeltools import circle, ellipse, path, rect, star
from pixeltools.drawing import Shape
from procedural.art.flourishes import lozenge, sparkle, spoke
from procedural.art.ornaments import polyline
from procedural.cards.artwork.courts.body import expressions
from procedural.cards.artwork.courts.body.expressions import Expression
from procedural.cards.artwork.courts.contours import Part, draw_cord, draw_decorated, draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.courts.props import jacks
from procedural.cards.artwork.easel import Easel

from . import toys
from .skeleton import Bend, Stance

Scenery = Callable[[Easel, Inks, Stance], None]


class Act(NamedTuple):
    stance: Stance
    expressions: tuple[Expression, ...]
    scenery: Scenery
    """Behind the jester."""
    props: tuple[Part, ...] = ()
    """One of them goes in the fist."""
    flight: Shape | None = None
    """The line that things fly along."""


def _drum(easel: Easel, inks: Inks, stance: Stance) -> None:
    drum = easel.blank()
    drum.shape(path("M -150 0 V 92 A 150 24 0 0 0 150 92 V 0 Z"), inks.main)
    across = np.linspace(-1.4, 1.4, 11)
    lacing = 150 * np.sin(across) + 1j * (24 * np.cos(across) + 12 + 72 * (np.arange(11) % 2))
    drum.line(polyline(lacing, closed=False), inks.light, 1.3)
    draw_cord(drum, path("M -148 0 A 148 24 0 0 0 148 0").at([8j, 88j]), 12, inks.gold)
    drum.shape(ellipse(0, 0, 152, 24), inks.light)
    foot = stance.legs[1].tip
    easel.add(drum.moved(foot.real + 20, foot.imag + 44))


def _unicycle(easel: Easel, inks: Inks, stance: Stance) -> None:
    pedals = np.array([leg.tip + 52j for leg in stance.legs])
    hub, wheel = pedals.mean(), easel.blank()
    wheel.line(spoke(0, 130).around(20), inks.gold, 1.1)
    draw_cord(wheel, circle(0, 0, 136), 24, inks.deep)
    draw_cord(wheel, circle(0, 0, 120), 8, inks.gold)
    wheel.fill(circle(0, -137, 4).around(30), inks.light)
    easel.add(wheel.moved(hub.real, hub.imag))
    draw_cord(easel, polyline(np.array([stance.pelvis, hub]), closed=False), 16, inks.light)
    draw_cord(easel, polyline(pedals, closed=False), 11, inks.light)
    easel.shape(rect(-34, -7, 68, 16, 6).at(pedals) + circle(hub.real, hub.imag, 20), inks.gold)


def _moon(easel: Easel, inks: Inks, stance: Stance) -> None:
    crescent = path("M -130 -330 C -470 -170 -440 330 -30 350 C 160 358 320 220 350 30 C 250 170 60 190 -80 140"
                    "C -290 60 -300 -200 -130 -330 Z")  # fmt: skip
    shading = easel.blank()
    shading.detail(
        circle(0, 0, 15).at([-296 + 20j, -190 + 220j, 190 + 226j], [1.2, 1.6, 1]) + circle(-262, 130, 10)
    )
    shading.line(crescent.scaled(0.95, about=(-60, 100)), inks.light, 1)
    moon = easel.blank()
    draw_decorated(moon, crescent, inks.gold, shading)
    easel.add(moon.scaled(0.86, 1).moved(10, -70))
    places = [-230 - 580j, 250 - 560j, 370 - 450j, 120 - 610j, -360 + 340j, -260 + 440j, -370 + 500j]
    easel.shape(star(0, 0, 30, 13, 5).at(places, [1.1, 1.3, 0.8j, 0.6, 1.2j, 0.7, 0.9]), inks.gold, 0.7)


def _box(easel: Easel, inks: Inks, stance: Stance) -> None:
    lid = path("M -180 290 L -350 130 L -290 88 L -128 248 Z")
    easel.shape(lid, inks.gold)
    easel.shape(lid.scaled(0.72, about=(-237, 189)), inks.main, 0.8)
    easel.shape(path("M -180 290 L -128 248 H 138 L 180 290 Z"), inks.deep)
    places, headings = path(f"M 0 296 Q -40 170 {stance.pelvis.real} {stance.pelvis.imag}").along(7)
    draw_cord(easel, ellipse(0, 0, 20, 66).at(places, headings), 12, inks.light)
    easel.shape(rect(-180, 290, 360, 250), inks.gold)
    harlequin = easel.blank()
    harlequin.fill(
        lozenge(32, 52).at(np.add.outer([363j, 467j], np.arange(-128, 129, 64)).ravel()), inks.deep
    )
    draw_decorated(easel, rect(-160, 310, 320, 210), inks.main, harlequin)
    easel.shape(circle(0, 415, 70), inks.light)
    easel.fill(inks.pip(88).moved(0, 415), inks.unwashed)
    draw_cord(easel, path("M 186 390 H 214 V 456 H 236"), 10, inks.light)
    easel.shape(ellipse(252, 456, 22, 16), inks.main)


def _tightrope(easel: Easel, inks: Inks, stance: Stance) -> None:
    foot = stance.legs[1].tip + 30 + 54j
    rope = polyline(np.array([foot - 800 - 130j, foot, foot + 800 - 130j]), closed=False)
    places, headings = rope.along(23)
    pennant = path("M -28 0 H 28 L 0 66 Z")
    for start, color in enumerate((inks.main, inks.gold, inks.light)):
        easel.shape(pennant.at(places[start::3], headings[start::3]), color, 0.8)
    draw_cord(easel, rope, 8, inks.light)


def _ball(easel: Easel, inks: Inks, stance: Stance) -> None:
    ball = easel.blank()
    gores = path("M 0 -206 C -410 -160 -410 160 0 206").toward(path("M 0 -206 C 410 -160 410 160 0 206"), 6)
    draw_striped(ball, circle(0, 0, 204), inks.light, gores, inks.gold, 24)
    draw_cord(ball, path("M -176 60 Q 0 130 176 60"), 40, inks.main)
    ball.fill(path("M -168 63 Q 0 127 168 63").strung(sparkle(16), 9), inks.light)
    easel.add(ball.rotated(-10).moved(stance.pelvis.real, stance.pelvis.imag + 250))


# fmt: off
DANCING = Act(
    Stance(0 + 14j, -7, (Bend(158, 44, 12, "flat"), Bend(34, -44, -84, "fist")),
           (Bend(172, 66, 145), Bend(78, 100, 0))),
    (expressions.GLEEFUL, expressions.WINKING, expressions.LAUGHING), _drum, toys.STICKS,
)
JUGGLING = Act(
    Stance(30 + 50j, 3, (Bend(128, 250, 235), Bend(42, -56, -48)), (Bend(152, 56, 175), Bend(60, 108, 5))),
    (expressions.GLEEFUL,), _unicycle, flight=path("M -240 -370 C -330 -700 450 -716 370 -340"),
)
SERENADING = Act(
    Stance(-30 + 70j, -6, (Bend(122, 4, -14, "flat"), Bend(62, -40, -24, "fist")),
           (Bend(52, 112, 50), Bend(12, 100, 34))),
    (expressions.SINGING, expressions.SLY), _moon, (jacks.lute,),
)
SPRINGING = Act(
    Stance(10 + 40j, 7, (Bend(140, 246, 236), Bend(40, -52, -88, "fist"))),
    (expressions.LAUGHING, expressions.GLEEFUL, expressions.IMPISH), _box, toys.STICKS,
)
BALANCING = Act(
    Stance(4 + 60j, -9, (Bend(126, 150, 165), Bend(28, -50, -91, "fist")),
           (Bend(124, 182, 120), Bend(76, 98, 4))),
    (expressions.IMPISH, expressions.MERRY), _tightrope, (toys.parasol, toys.balloons),
)
CONJURING = Act(
    Stance(-20 + 86j, -6, (Bend(128, 100, 70, "flat"), Bend(14, -46, -56)), (Bend(166, 34, 80), Bend(14, 150, 105))),
    (expressions.SLY, expressions.WINKING), _ball, flight=path("M 366 -330 C 390 -510 280 -590 140 -570"),
)
# fmt: on
ACTS = (DANCING, JUGGLING, SERENADING, SPRINGING, BALANCING, CONJURING)
