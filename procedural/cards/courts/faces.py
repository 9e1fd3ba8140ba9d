"""Faces: a jaw, eyes, brows, a nose and a mouth, each chosen from a few."""

from typing import NamedTuple

from pixeltools import circle, ellipse, path
from pixeltools.regions.paths import Shape

from ...art.ornaments import symmetric
from ..easel import Easel
from .inks import Inks

_CROWN_OF_HEAD = "M 0 -88 C 42 -88 63 -60 63 -16"
_JAWS = {
    "oval": "C 63 38 40 86 0 88",
    "heart": "C 63 26 46 56 22 77 Q 10 87 0 87",
    "square": "C 63 20 62 46 49 65 C 37 81 18 88 0 88",
    "round": "C 70 46 42 85 0 85",
}
# The right eye and brow, around the pupil. An eye is its upper and lower lid.
_EYES = {
    "open": ("M -15 3 C -10 -12 9 -13 16 1", "M -15 3 C -7 9 8 9 16 1"),
    "almond": ("M -15 4 C -8 -9 8 -11 18 -3", "M -15 4 C -5 8 10 7 18 -3"),
    "hooded": ("M -15 2 C -8 -7 8 -8 16 1", "M -15 2 C -7 8 8 8 16 1"),
}
_BROWS = {
    "arched": "M -17 -19 C -6 -30 12 -31 23 -17 C 11 -26 -5 -25 -17 -15 Z",
    "level": "M -18 -22 C -4 -27 12 -27 22 -18 C 10 -21 -4 -20 -18 -15 Z",
    "stern": "M -20 -17 C -6 -26 10 -32 25 -19 C 10 -22 -4 -16 -19 -9 Z",
    "raised": "M -17 -26 C -6 -40 14 -37 23 -19 C 12 -31 -4 -33 -17 -21 Z",
}
# A nose's bridge and tip, for a face turned to the right.
_NOSES = {
    "straight": "M 7 -10 C 6 4 11 17 14 27 C 14 33 6 35 1 35 C -4 32 -9 35 -11 30",
    "fine": "M 6 -6 C 5 8 8 18 11 26 C 11 31 5 33 1 33 C -3 31 -7 32 -8 29",
    "broad": "M 7 -6 C 6 8 11 16 16 24 C 19 32 10 33 2 35 C -6 32 -17 35 -14 25",
    "hooked": "M 6 -12 C 12 0 18 14 17 28 C 15 35 7 37 2 36 C -4 32 -10 35 -12 29",
}
_EYE_SPACING, _EYE_LEVEL, _MOUTH_LEVEL = 29, -4, 54


class Face(NamedTuple):
    skin: str
    jaw: str
    eyes: str
    brows: str
    nose: str
    smile: float
    """How far the corners of the mouth rise."""
    turn: float
    """Toward the right, from −1 to 1."""
    painted: bool = False
    """With lashes and full lips."""

    @property
    def shift(self) -> float:
        return 6 * self.turn


def draw_neck(easel: Easel, inks: Inks) -> None:
    easel.shape(symmetric("M 0 50 H 29 C 27 100 30 116 70 130 L 60 190 H 0"), inks.skin)
    easel.fill(symmetric("M 0 60 H 27 V 84 Q 16 102 0 104"), inks.shade)


def draw_face(easel: Easel, inks: Inks, face: Face) -> None:
    head = symmetric(_CROWN_OF_HEAD + _JAWS[face.jaw])
    easel.shape(ellipse(65, 6, 10, 17).paired(), inks.skin)
    easel.fill(head, inks.skin)
    easel.fill(head - head.moved(11 if face.turn >= 0 else -11, -3), inks.shade)
    easel.line(head)

    features = easel.blank()
    features.fill(ellipse(36, 29, 13, 10).paired(), inks.blush)
    _eyes(features, inks, face)
    nose = path(_NOSES[face.nose])
    features.line(nose if face.turn >= 0 else nose.mirrored(), weight=0.75)
    _mouth(features, inks, face)
    easel.add(features.moved(face.shift, 0))


def _eyes(easel: Easel, inks: Inks, face: Face) -> None:
    def both(part: Shape) -> Shape:
        return part.moved(_EYE_SPACING, _EYE_LEVEL).paired()

    upper, lower = map(path, _EYES[face.eyes])
    opening = both(upper.joined(lower))
    pupils = [complex(side * _EYE_SPACING + 3.5 * face.turn, _EYE_LEVEL - 1) for side in (-1, 1)]
    easel.fill(opening, inks.light)
    easel.fill(circle(0, 0, 7.6).at(pupils) & opening, inks.line)
    easel.line(both(upper + path("M 14 -2 Q 20 -1 23 -7") if face.painted else upper), weight=1.05)
    easel.detail(both(lower + upper.scaled(0.85, 0.8).moved(0, -8)), weight=0.42)
    if not easel.small:
        easel.fill(circle(2.4, -2, 2).at(pupils), inks.light)
    easel.fill(both(path(_BROWS[face.brows])), inks.line)


def _mouth(easel: Easel, inks: Inks, face: Face) -> None:
    width, full, rise = (18, 1, face.smile) if face.painted else (19, 0.62, face.smile)
    upper = f"M 0 {-4 * full} Q 5 {-9 * full} 9 {-5 * full - rise / 3} L {width} {-rise}"
    lips = symmetric(f"{upper} C 12 {9 * full} 6 {11 * full} 0 {11 * full}")
    parting = path(f"M {-width - 1} {-rise} C -9 2 9 2 {width + 1} {-rise}")
    easel.fill(
        lips.moved(0, _MOUTH_LEVEL), inks.lips if face.painted else inks.blush if easel.small else inks.shade
    )
    easel.line(parting.moved(0, _MOUTH_LEVEL), weight=0.62)
