"""Faces: a jaw, a nose and an expression, each chosen from a few, and seen from three sides.

A face that is turned looks to the right.
"""

from typing import Literal, NamedTuple

from pixeltools import circle, ellipse, path
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Affine
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.courts.contours import draw_decorated
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

from .expressions import BROWS, EYES, Expression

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
_UNDER_THE_CHIN = {
    "front": "M -40 50 H 40 C 36 120 -36 120 -40 50 Z",
    "three-quarter": "M -40 50 H 40 V 100 C 10 106 -30 96 -40 50 Z",
    "profile": "M -12 48 H 40 V 104 C 10 100 -10 84 -12 48 Z",
}
_EYE_LEVEL, _MOUTH_LEVEL = -4, 54
_CREASE, _BAG = path("M -13 -6 C -6 -14 8 -14 16 -7"), path("M -6 13 Q 6 16 16 9")
_CROWS_FEET, _LASHES = path("M -8 9 Q 2 5 11 9 M 19 -1 L 24 -4"), path("M 15 -1 Q 20 -1 22 -7")
_DIMPLE = path("M -2 -4 Q 3 -3 4 3")
_FRECKLES = [-9 - 3j, -1 - 6j, 7 - 3j, -4 + 3j, 4 + 4j]


class Features(NamedTuple):
    skin: str
    jaw: str
    nose: str
    expression: Expression
    has_makeup: bool = False
    """With lashes and full lips."""
    freckled: bool = False
    is_wrinkled: bool = False


def draw_neck(easel: Easel, inks: Inks, view: View) -> None:
    nape = "C -30 112 -28 84 -32 64 Q -36 52 -54 42" if view == "profile" else "C -30 112 -29 98 -32 40"
    neck, shadow = path(f"M 32 40 C 29 98 30 112 80 128 L 84 220 H -84 L -80 128 {nape} Z"), easel.blank()
    shadow.fill(path(_UNDER_THE_CHIN[view]), inks.shade)
    draw_decorated(easel, neck, inks.skin, shadow)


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
    """Return an ear on the left of a face, and its fold."""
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
    _eyes(easel, inks, face, [(-28, -1.06), (30, 1.06)])
    easel.line(path(NOSES[face.nose].front), weight=0.75)
    easel.add(_mouth(easel.blank(), inks, face).moved(1, _MOUTH_LEVEL))


def _three_quarter(easel: Easel, inks: Inks, face: Features) -> None:
    brow_and_cheek = "M 0 -88 C 40 -88 61 -62 62 -26 C 62 -18 59 -12 59 -4 C 60 6 63 14 61 26"
    _head(easel, inks, path(f"{brow_and_cheek} {JAWS[face.jaw].three_quarter} C -72 0 -72 -88 0 -88 Z"))
    draw_ears(easel, inks, *ear_at(-60))
    _cheeks(easel, inks, face, [-18 + 28j, 51 + 27j], [1.1, 0.5])
    _eyes(easel, inks, face, [(-7, -1.06), (43, 0.74)])
    easel.line(path(NOSES[face.nose].three_quarter), weight=0.75)
    easel.add(_mouth(easel.blank(), inks, face).scaled(0.9, 1).moved(THREE_QUARTER_SHIFT, _MOUTH_LEVEL))


def _profile(easel: Easel, inks: Inks, face: Features) -> None:
    forehead = "M -40 44 C -84 10 -80 -88 0 -88 C 34 -88 56 -66 59 -30 C 60 -22 61 -16 58 -9"
    lips = "C 64 40 67 44 68 48 Q 67 52 63 54 Q 67 56 66 60 C 65 64 60 64 59 69"
    outline = path(f"{forehead} {NOSES[face.nose].profile} {lips} {JAWS[face.jaw].profile}")
    easel.fill(outline, inks.skin)
    mouth = face.expression.mouth
    corner = f"{63 - mouth.half_width} {_MOUTH_LEVEL + 1 - mouth.rise[1]}"
    easel.fill(
        path(f"M {corner} Q 58 51 67 45 L 68 49 L 63 54 L 66 59 Q 62 68 {corner} Z"),
        inks.lips if face.has_makeup else inks.shade,
    )
    if mouth.gap:
        easel.shape(path(f"M {corner} Q 54 52 65 51 L 64 58 Q 48 62 {corner} Z"), inks.light, 0.55)
    easel.line(outline)
    parting = "Q 54 52 65 51" if mouth.gap else "Q 54 56 63 54"
    easel.line(path(f"M {corner} {parting} M 68 30 C 62 33 54 33 57 24"), weight=0.62)
    _cheeks(easel, inks, face, [28 + 28j], [1.15])
    _eye_in_profile(easel, inks, face)


def _eye_in_profile(easel: Easel, inks: Inks, face: Features) -> None:
    lid = 4 if face.expression.eyes[1] in ("hooded", "keen", "downcast") else 0
    upper = path(f"M 23 -2 C 30 {lid - 12} 41 {lid - 15} 50 {lid - 11}")
    lower = path("M 23 -2 C 31 3 40 5 47 3")
    opening = upper.joined(lower)
    easel.fill(opening, inks.light)
    easel.fill(ellipse(43, -4, 5.5, 8) & opening, inks.line)
    if face.has_makeup:
        upper += path("M 48 -10 Q 53 -10 55 -15")  # a lash
    easel.line(upper, weight=1.05)
    easel.detail(lower + path("M 27 -11 Q 35 -19 46 -17"), weight=0.42)
    if not easel.small:
        easel.fill(circle(44.5, -6, 1.7), inks.light)
    easel.fill(path(BROWS[face.expression.brows[1]]).scaled(-0.88, 1).moved(38, _EYE_LEVEL), inks.brow)


def _cheeks(easel: Easel, inks: Inks, face: Features, places: list[complex], widths: list[float]) -> None:
    def on_each(part: Shape) -> Shape:
        pairs = zip(places, widths, strict=True)
        return Path.of(part.scaled(width, 1).moved(place.real, place.imag) for place, width in pairs)

    easel.fill(on_each(ellipse(0, 0, 13, 10)), inks.blush)
    if face.freckled and not easel.small:
        easel.fill(on_each(circle(0, -6, 1.4).at(_FRECKLES)), inks.strand)


def _eyes(easel: Easel, inks: Inks, face: Features, places: list[tuple[float, float]]) -> None:
    """Draw both eyes and brows. Each place is an eye's x, and how it is stretched across."""
    look = face.expression
    openings, pupils, lids, creases, brows = [], [], [], [], []
    for (x, width), eye, brow in zip(places, look.eyes, look.brows, strict=True):
        place = Affine.of_matrix(width, 0, 0, 1.08, x, _EYE_LEVEL)
        upper, lower = EYES[eye]
        lid, crease = path(upper), _CREASE
        if lower:
            openings.append(lid.joined(path(lower)).transformed(place))
            pupils.append(complex(x + look.gaze.real * abs(width), _EYE_LEVEL - 1 + look.gaze.imag))
            crease = path(lower) + (_CREASE if eye == "hooded" else lid.scaled(0.85, 0.8).moved(0, -8))
        elif eye == "laughing":
            crease = _CROWS_FEET
        lids.append((lid + _LASHES if face.has_makeup else lid).transformed(place))
        creases.append((crease + _BAG if face.is_wrinkled else crease).transformed(place))
        brows.append(path(BROWS[brow]).scaled(width, 1).moved(x, _EYE_LEVEL))
    if openings:
        opening = Path.of(openings)
        easel.fill(opening, inks.light)
        easel.fill(circle(0, 0, 7.8).at(pupils) & opening, inks.line if easel.small else inks.iris)
        if not easel.small:
            easel.fill(circle(0, 0, 4.6).at(pupils) & opening, inks.line)
            easel.fill(circle(2.6, -1.6, 1.9).at(pupils), inks.light)
    easel.line(Path.of(lids), weight=1.05)
    easel.detail(Path.of(creases), weight=0.42)
    easel.fill(Path.of(brows), inks.brow)


def _mouth(easel: Easel, inks: Inks, face: Features) -> Easel:
    width, (left, right), gap = face.expression.mouth
    full, color = (1.0, inks.lips) if face.has_makeup else (0.6, inks.blush if easel.small else inks.shade)
    start, end = f"{-width} {-left}", f"{width} {-right}"
    sag, bow = 2 - gap / 3, -gap / 4 - 8 * full

    def down_to(depth: float) -> str:
        return f"C {width * 0.6} {depth} {-width * 0.6} {depth} {start} Z"

    parting = f"M {start} C {-width / 2} {sag} {width / 2} {sag} {end}"
    upper = f"M {start} Q -10 {bow / 2} -5 {bow} L 0 {bow + 3 * full} L 5 {bow} Q 10 {bow / 2} {end}"
    easel.fill(path(f"{upper} {down_to(15 * full + 1.2 * gap + (left + right) / 6)}"), color)
    if gap:
        opening = path(f"{parting} {down_to(1.3 * gap + 2)}")
        easel.fill(opening, inks.line)
        if gap > 12:
            easel.fill(ellipse(0, gap, width / 2, 7) & opening, inks.lips)
        easel.fill(ellipse(0, -12, 2.2 * width, 16 - gap / 8) & opening, inks.light)
        easel.line(opening, inks.lips if face.has_makeup else None, 0.55)
    else:
        easel.line(path(parting), weight=0.66)
    corners = [
        _DIMPLE.scaled(side, 1).moved(side * width, -rise)
        for side, rise in ((-1, left), (1, right))
        if rise > 6
    ]
    if corners:
        easel.detail(Path.of(corners), weight=0.45)
    return easel
