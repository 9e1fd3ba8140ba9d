"""Faces: a jaw, eyes, brows, a nose and a mouth, each chosen from a few, and seen from three sides.

A face that is turned looks to the right.
"""

from typing import Literal, NamedTuple

from pixeltools import circle, ellipse, path
from pixeltools.drawing import Path, Shape
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.courts.brush import adorned
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

View = Literal["front", "three-quarter", "profile"]
THREE_QUARTER_SHIFT = 22
"""How far the middle of the face moves."""


class FeaturePaths(NamedTuple):
    """A feature's path in each view."""

    front: str
    three_quarter: str
    profile: str


JAWS = {
    "oval": FeaturePaths(
        "C 63 38 40 86 0 88",
        "C 58 52 44 85 22 88 C -4 90 -46 68 -57 28",
        "C 63 80 57 89 44 88 C 24 86 0 74 -10 50",
    ),
    "heart": FeaturePaths(
        "C 63 26 46 56 22 77 Q 10 87 0 87",
        "C 57 48 42 86 24 87 C 4 88 -44 58 -57 26",
        "C 65 79 59 87 48 86 C 28 82 2 68 -10 46",
    ),
    "square": FeaturePaths(
        "C 63 20 62 46 49 65 C 37 81 18 88 0 88",
        "C 60 52 54 86 26 88 C 4 89 -26 80 -43 65 C -52 56 -55 42 -57 28",
        "C 66 80 62 90 46 90 C 30 89 8 84 -4 74 L -12 46",
    ),
    "round": FeaturePaths(
        "C 70 46 42 85 0 85",
        "C 62 58 46 84 18 86 C -16 87 -52 68 -58 28",
        "C 61 78 55 86 42 87 C 20 90 -4 78 -12 50",
    ),
}
NOSES = {
    "straight": FeaturePaths(
        "M 7 -10 C 6 4 11 17 14 27 C 14 33 6 35 1 35 C -4 32 -9 35 -11 30",
        "M 28 -12 C 28 2 36 16 42 27 C 41 33 33 35 27 35 C 22 31 16 35 13 29",
        "C 63 2 75 17 81 26 C 82 32 72 35 65 36",
    ),
    "fine": FeaturePaths(
        "M 6 -6 C 5 8 8 18 11 26 C 11 31 5 33 1 33 C -3 31 -7 32 -8 29",
        "M 27 -8 C 26 6 32 16 39 24 C 39 30 32 33 27 33 C 23 30 18 33 16 28",
        "C 59 4 68 15 76 22 C 80 29 71 34 64 36",
    ),
    "broad": FeaturePaths(
        "M 7 -6 C 6 8 11 16 16 24 C 19 32 10 33 2 35 C -6 32 -17 35 -14 25",
        "M 27 -8 C 27 6 35 14 41 23 C 44 32 34 34 27 35 C 19 31 8 36 10 24",
        "C 60 4 70 12 76 21 C 81 31 73 35 65 36",
    ),
    "hooked": FeaturePaths(
        "M 6 -12 C 12 0 18 14 17 28 C 15 35 7 37 2 36 C -4 32 -10 35 -12 29",
        "M 27 -14 C 36 -4 45 14 44 29 C 41 36 33 37 28 36 C 22 32 15 35 13 28",
        "C 72 -2 82 16 83 30 C 80 37 72 36 65 36",
    ),
}
# The right eye and brow, around the pupil. An eye is its upper and lower lid.
EYES = {
    "open": ("M -15 3 C -10 -12 9 -13 16 1", "M -15 3 C -7 9 8 9 16 1"),
    "almond": ("M -15 4 C -8 -9 8 -11 18 -3", "M -15 4 C -5 8 10 7 18 -3"),
    "hooded": ("M -15 2 C -8 -7 8 -8 16 1", "M -15 2 C -7 8 8 8 16 1"),
    "merry": ("M -15 4 C -9 -10 9 -11 16 3", "M -15 4 C -6 5 7 4 16 3"),
}
BROWS = {
    "arched": "M -17 -19 C -6 -30 12 -31 23 -17 C 11 -26 -5 -25 -17 -15 Z",
    "level": "M -18 -22 C -4 -27 12 -27 22 -18 C 10 -21 -4 -20 -18 -15 Z",
    "stern": "M -20 -19 C -6 -26 10 -32 25 -19 C 10 -22 -4 -17 -19 -11 Z",
    "raised": "M -17 -24 C -6 -36 14 -34 23 -19 C 12 -28 -4 -29 -17 -19 Z",
}
_UNDER_THE_CHIN = {
    "front": "M -40 50 H 40 C 36 120 -36 120 -40 50 Z",
    "three-quarter": "M -40 50 H 40 V 100 C 10 106 -30 96 -40 50 Z",
    "profile": "M -12 48 H 40 V 104 C 10 100 -10 84 -12 48 Z",
}
_EYE_LEVEL, _MOUTH_LEVEL = -4, 54
_FRECKLES = [-9 - 3j, -1 - 6j, 7 - 3j, -4 + 3j, 4 + 4j]


class Features(NamedTuple):
    skin: str
    jaw: str
    eyes: str
    brows: str
    nose: str
    smile: float
    """How far the corners of the mouth rise."""
    painted: bool = False
    """With lashes and full lips."""
    freckled: bool = False
    lined: bool = False


def draw_neck(easel: Easel, inks: Inks, view: View) -> None:
    nape = "C -30 112 -28 84 -32 64 Q -36 52 -54 42" if view == "profile" else "C -30 112 -29 98 -32 40"
    neck, shadow = path(f"M 32 40 C 29 98 30 112 80 128 L 84 220 H -84 L -80 128 {nape} Z"), easel.blank()
    shadow.fill(path(_UNDER_THE_CHIN[view]), inks.shade)
    adorned(easel, neck, inks.skin, shadow)


def draw_face(easel: Easel, inks: Inks, face: Features, view: View) -> None:
    if view == "front":
        _front(easel, inks, face)
    elif view == "three-quarter":
        _three_quarter(easel, inks, face)
    else:
        _profile(easel, inks, face)


def draw_ears(easel: Easel, inks: Inks, ears: Shape, folds: Shape) -> None:
    easel.shape(ears, inks.skin, 0.85)
    easel.detail(folds, weight=0.5)


def ear_at(x: float) -> tuple[Shape, Shape]:
    """An ear on the left of a face, and its fold."""
    ear = path("M 8 -2 C 4 -18 -14 -16 -13 2 C -12 14 -6 27 3 26 C 7 25 8 20 8 16")
    return ear.moved(x, 0), path("M 2 2 C 0 -8 -7 -6 -6 3 C -5 9 -2 14 1 15").moved(x, 0)


def _head(easel: Easel, inks: Inks, outline: Shape) -> None:
    easel.fill(outline, inks.skin)
    easel.fill(outline - outline.moved(10, -4), inks.shade)
    easel.line(outline)


def _front(easel: Easel, inks: Inks, face: Features) -> None:
    draw_ears(easel, inks, *(part.paired() for part in ear_at(-64)))
    _head(easel, inks, symmetric("M 0 -88 C 42 -88 63 -60 63 -16" + JAWS[face.jaw].front))
    _cheeks(easel, inks, face, [-35 + 28j, 37 + 28j], [1, 1])
    _eyes(easel, inks, face, [(-28, -1), (30, 1)], gaze=2)
    easel.line(path(NOSES[face.nose].front), weight=0.75)
    easel.add(_mouth(easel.blank(), inks, face).moved(1, _MOUTH_LEVEL))


def _three_quarter(easel: Easel, inks: Inks, face: Features) -> None:
    brow_and_cheek = "M 0 -88 C 40 -88 61 -62 62 -26 C 62 -18 59 -12 59 -4 C 60 6 63 14 61 26"
    _head(easel, inks, path(f"{brow_and_cheek} {JAWS[face.jaw].three_quarter} C -72 0 -72 -88 0 -88 Z"))
    draw_ears(easel, inks, *ear_at(-60))
    _cheeks(easel, inks, face, [-18 + 28j, 51 + 27j], [1.1, 0.5])
    _eyes(easel, inks, face, [(-7, -1), (43, 0.7)], gaze=3)
    easel.line(path(NOSES[face.nose].three_quarter), weight=0.75)
    easel.add(_mouth(easel.blank(), inks, face).scaled(0.9, 1).moved(THREE_QUARTER_SHIFT, _MOUTH_LEVEL))


def _profile(easel: Easel, inks: Inks, face: Features) -> None:
    forehead = "M -40 44 C -84 10 -80 -88 0 -88 C 34 -88 56 -66 59 -30 C 60 -22 61 -16 58 -9"
    lips = "C 64 40 67 44 68 48 Q 67 52 63 54 Q 67 56 66 60 C 65 64 60 64 59 69"
    outline = path(f"{forehead} {NOSES[face.nose].profile} {lips} {JAWS[face.jaw].profile}")
    easel.fill(outline, inks.skin)
    corner = f"45 {_MOUTH_LEVEL + 1 - face.smile}"
    easel.fill(
        path(f"M {corner} Q 58 51 67 45 L 68 49 L 63 54 L 66 59 Q 62 68 {corner} Z"),
        inks.lips if face.painted else inks.shade,
    )
    easel.line(outline)
    easel.line(path(f"M {corner} Q 54 55 63 54 M 68 30 C 62 33 54 33 57 24"), weight=0.62)
    _cheeks(easel, inks, face, [28 + 28j], [1.15])
    _eye_in_profile(easel, inks, face)


def _eye_in_profile(easel: Easel, inks: Inks, face: Features) -> None:
    upper, lower = path("M 24 -2 C 30 -11 41 -14 50 -10"), path("M 24 -2 C 31 3 40 5 47 3")
    opening = upper.joined(lower)
    easel.fill(opening, inks.light)
    easel.fill(ellipse(43, -4, 5.5, 8) & opening, inks.line)
    if face.painted:
        upper += path("M 48 -10 Q 53 -10 55 -15")  # a lash
    easel.line(upper, weight=1.05)
    easel.detail(lower + path("M 27 -11 Q 35 -19 46 -17"), weight=0.42)
    if not easel.small:
        easel.fill(circle(44.5, -6, 1.7), inks.light)
    easel.fill(path(BROWS[face.brows]).scaled(-0.88, 1).moved(38, _EYE_LEVEL), inks.brow)


def _cheeks(easel: Easel, inks: Inks, face: Features, places: list[complex], widths: list[float]) -> None:
    def on_each(part: Shape) -> Shape:
        pairs = zip(places, widths, strict=True)
        return Path.of(part.scaled(width, 1).moved(place.real, place.imag) for place, width in pairs)

    easel.fill(on_each(ellipse(0, 0, 13, 10)), inks.blush)
    if face.freckled and not easel.small:
        easel.fill(on_each(circle(0, -6, 1.4).at(_FRECKLES)), inks.strand)


def _eyes(easel: Easel, inks: Inks, face: Features, places: list[tuple[float, float]], gaze: float) -> None:
    """Each place is an eye's x, and how it is stretched across."""

    def both(part: Shape) -> Shape:
        return Path.of(part.scaled(width, 1).moved(x, _EYE_LEVEL) for x, width in places)

    upper, lower = map(path, EYES[face.eyes])
    opening = both(upper.joined(lower))
    pupils = [complex(x + gaze * abs(width), _EYE_LEVEL - 1) for x, width in places]
    easel.fill(opening, inks.light)
    easel.fill(circle(0, 0, 7.3).at(pupils, [abs(width) ** 0.4 for _, width in places]) & opening, inks.line)
    creases = lower + upper.scaled(0.85, 0.8).moved(0, -8)
    if face.lined:
        creases += path("M -6 13 Q 6 16 16 9")
    if face.painted:
        upper += path("M 14 -1 Q 19 -1 21 -7")  # a lash
    easel.line(both(upper), weight=1.05)
    easel.detail(both(creases), weight=0.42)
    if not easel.small:
        easel.fill(circle(2.2, -2, 1.9).at(pupils), inks.light)
    easel.fill(both(path(BROWS[face.brows])), inks.brow)


def _mouth(easel: Easel, inks: Inks, face: Features) -> Easel:
    if face.painted:
        width, full, color = 18, 1.0, inks.lips
    else:
        width, full = 19, 0.62
        color = inks.blush if easel.small else inks.shade
    rise = face.smile
    upper = f"M 0 {-4 * full} Q 5 {-9 * full} 9 {-5 * full - rise / 3} L {width} {-rise}"
    lips = symmetric(f"{upper} C 12 {9 * full} 6 {11 * full} 0 {11 * full}")
    easel.fill(lips, color)
    easel.line(path(f"M {-width - 1} {-rise} C -9 2 9 2 {width + 1} {-rise}"), weight=0.62)
    return easel
