"""Arms: an upper sleeve from under the robe, and a forearm that passes in front of it."""

from collections.abc import Iterable
from typing import NamedTuple

from pixeltools import circle, path
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Affine
from procedural.art.ornaments import scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel, Fill

CUFFS = ("turned", "lace", "flared")
MIRROR = Affine(0, -1)
_ELBOW, _WRIST = 35, 23  # radii
_TURNED_CUFF = symmetric("M 0 -4 Q 16 -4 28 0 L 32 30 Q 16 26 0 26")


class Arm(NamedTuple):
    shoulder: complex
    elbow: complex
    wrist: complex


class Sleeve(NamedTuple):
    cloth: Fill
    cuff: str
    puffed: bool


def pointing(start: complex, end: complex, *, at: complex) -> Affine:
    """Return the transform that aims an upright drawing from `start` toward `end`, with its origin `at` a place."""
    return Affine(1j * (end - start) / abs(end - start), 0, at)


def at_each(part: Shape, places: Iterable[Affine]) -> Shape:
    """Return one shape with a copy of `part` at each place. It is quicker to draw than the copies are."""
    return Path.of(part.transformed(place) for place in places)


def draw_upper_arms(easel: Easel, inks: Inks, arms: tuple[Arm, Arm], sleeve: Sleeve) -> None:
    """Draw both upper sleeves. They never meet, so they share their layers, which is quicker."""
    places = [pointing(arm.elbow, arm.shoulder, at=arm.shoulder) for arm in arms]
    limbs = (_upper_arm(arm).transformed(place) for arm, place in zip(arms, places, strict=True))
    easel.shape(Path.of(limbs), sleeve.cloth)
    if sleeve.puffed:
        left, right = path("M -4 -50 C -68 -48 -72 30 -44 60"), path("M 4 -50 C 68 -48 72 30 44 60")
        puffs, slashes = at_each(left.joined(right), places), at_each(left.toward(right, 4), places)
        draw_striped(easel, puffs, inks.main, slashes, inks.light, 8)
        draw_cord(easel, at_each(path("M -42 60 Q 0 70 42 60"), places), 11, inks.gold)


def _upper_arm(arm: Arm) -> Shape:
    length = abs(arm.elbow - arm.shoulder)
    return symmetric(
        f"M 0 -44 A 44 44 0 0 1 44 0 Q 47 {length / 2} {_ELBOW} {length} A {_ELBOW} {_ELBOW} 0 0 1 0 {length + _ELBOW}"
    )


def draw_forearm(easel: Easel, arm: Arm, sleeve: Sleeve) -> None:
    """Draw a forearm. Its contours stop short of the elbow, so that the arm looks like one piece."""
    length = abs(arm.wrist - arm.elbow)
    place = pointing(arm.elbow, arm.wrist, at=arm.elbow)
    if place.inverse()(arm.shoulder).real <= 0:  # The crook is drawn on the right.
        place = place.after(MIRROR)
    outer = path(f"M {-_ELBOW} 0 Q {-_ELBOW - 8} {-length / 2} {-_WRIST} {-length}")
    inner = path(f"M {_ELBOW - 12} -12 Q {_ELBOW + 4} {-length / 3} {_WRIST} {-length}")
    easel.fill(outer.joined(inner).transformed(place), sleeve.cloth)
    easel.line((outer + inner).transformed(place))


def draw_cuff(easel: Easel, inks: Inks, arm: Arm, style: str) -> None:
    cuff = easel.blank()
    if easel.small:
        cuff.shape(_TURNED_CUFF, inks.gold if style == "turned" else inks.light, 0.8)
    elif style == "lace":
        frill: Shape = scalloped(path("M -34 0 Q 0 -10 34 0"), 6, 0.7).joined(path("M -24 20 H 24"))
        cuff.shape(frill, inks.light, 0.8)
        draw_cord(cuff, path("M -23 21 H 23"), 9, inks.gold, 0.8)
    elif style == "flared":
        cuff.shape(symmetric("M 0 -4 Q 14 -4 24 0 L 42 40 Q 20 32 0 32"), inks.light)
        cuff.fill(circle(0, 0, 3.4).at([-24 + 25j, -8 + 22j, 8 + 22j, 24 + 25j]), inks.main)
    else:
        cuff.shape(_TURNED_CUFF, inks.gold)
        cuff.shape(circle(0, 12, 4.5).at([-16 + 1j, 0, 16 + 1j]), inks.light, 0.4)
    easel.add(cuff.transformed(pointing(arm.elbow, arm.wrist, at=arm.wrist)))
