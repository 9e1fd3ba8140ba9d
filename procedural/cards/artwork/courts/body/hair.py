"""Hairstyles. Each draws on two easels, behind the head and over it, from the front and in profile."""

from collections.abc import Callable
from typing import NamedTuple

from pixeltools import circle, ellipse, path
from pixeltools.drawing import Path, Shape
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.courts.contours import draw_cord, draw_union
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

from .faces import draw_ears, ear_at

DrawHair = Callable[[Easel, Easel, Inks], None]
"""Draws on one easel behind the head, and on another in front of it."""
_SPIRAL = path("M -.62 .1 C -.62 -.7 .6 -.75 .6 0 C .6 .55 -.2 .6 -.2 .1 C -.2 -.15 .1 -.2 .18 0")
_COIL = path("M -7 3 C -7 -8 7 -8 7 0 C 7 5 0 6 0 1")
# In profile: from the forehead to the temple, and from the forehead over the skull.
_HAIRLINE = "M 55 -58 C 32 -56 16 -34 8 -6"
_SKULL = "M 55 -58 C 52 -104 -50 -118 -80 -50"
_EARRING = circle(0, 0, 4.5) + ellipse(0, 17, 7, 11)


class Hair(NamedTuple):
    front: DrawHair
    profile: DrawHair
    nape: float = 0
    """How far down it hangs behind the neck."""


def _lock(easel: Easel, inks: Inks, inner: str, outer: str, strands: int, *, paired: bool = True) -> None:
    """Draw the hair between two lines, with strands along them."""
    first, last = path(inner), path(outer)
    outline, combing = first.joined(last), first.toward(last, strands)
    if paired:
        outline, combing = outline.paired(), combing.paired()
    easel.fill(outline, inks.hair)
    easel.detail(combing, inks.strand)
    easel.line(outline)


def _curls(
    easel: Easel, inks: Inks, places: list[complex], radius: float, layers: int = 2, *, paired: bool = False
) -> None:
    """Draw round curls, dealt in turn into so many layers. Curls that overlap must lie in different ones."""
    for layer in (places[start::layers] for start in range(layers)):
        curls, spirals = circle(0, 0, radius).at(layer), _SPIRAL.scaled(radius).at(layer)
        easel.shape(curls.paired() if paired else curls, inks.hair)
        easel.detail(spirals.paired() if paired else spirals, inks.strand)


def _on_both_sides(easel: Easel, half: Easel) -> None:
    easel.add(half)
    easel.add(half.mirrored())


def _parting(easel: Easel, inks: Inks) -> None:
    _lock(easel, inks, "M 0 -66 C 14 -44 48 -44 61 4", "M 0 -100 C 60 -102 94 -50 61 4", 4)


def _temples(easel: Easel, inks: Inks) -> None:
    _lock(easel, inks, "M 42 -68 C 52 -50 56 -30 59 -4", "M 68 -72 C 78 -50 74 -26 66 -10", 2)


def _short_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    inner, outer = f"{_HAIRLINE} C -6 -24 -22 20 -42 54", f"{_SKULL} C -94 -8 -72 30 -48 56"
    _lock(front, inks, inner, outer, 6, paired=False)
    draw_ears(front, inks, *ear_at(-10))


def _falling_in_profile(front: Easel, inks: Inks, inner: str, outer: str) -> None:
    _lock(front, inks, f"{_HAIRLINE} {inner}", f"{_SKULL} {outer}", 8, paired=False)


def _earrings(easel: Easel, places: list[complex], color: str) -> None:
    easel.shape(_EARRING.at(places), color, 0.7)


def _cropped(back: Easel, front: Easel, inks: Inks) -> None:
    back.shape(symmetric("M 0 -76 H 68 C 84 -44 78 10 52 52 H 0"), inks.hair)
    _temples(front, inks)


def _mane(back: Easel, front: Easel, inks: Inks) -> None:
    inner = "M 40 -70 C 40 -30 40 0 40 30 C 40 70 36 100 44 128"
    _lock(back, inks, inner, "M 70 -70 C 92 -44 80 -10 94 20 C 110 56 84 84 108 122", 6)
    _temples(front, inks)


def _mane_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    inner = "C 0 20 -8 40 -12 62 C -16 86 -14 106 -28 128"
    outer = "C -94 -20 -82 10 -94 40 C -106 70 -86 92 -106 120"
    _falling_in_profile(front, inks, inner, outer)


def _ringlets(back: Easel, front: Easel, inks: Inks) -> None:
    _curls(back, inks, [72 - 46j, 82 - 18j, 84 + 12j, 86 + 42j, 78 + 70j, 52 + 82j], 21, paired=True)
    _temples(front, inks)


def _ringlets_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    _short_in_profile(back, front, inks)
    places = [-74 - 34j, -48 - 18j, -80 - 2j, -50 + 14j, -80 + 30j, -44 + 46j, -70 + 62j, -40 + 78j]
    _curls(front, inks, places, 20, layers=4)


def _pageboy(back: Easel, front: Easel, inks: Inks) -> None:
    _lock(back, inks, "M 40 -70 C 40 0 36 50 34 84", "M 68 -70 C 88 -30 84 20 96 62", 6)
    _curls(back, inks, [80 + 68j, 52 + 82j], 19, paired=True)
    fringe = path("M -68 -78 C -74 -60 -72 -44 -66 -26 Q 0 -52 66 -26 C 72 -44 74 -60 68 -78 Z")
    front.shape(fringe, inks.hair)
    front.detail(
        path("M 0 -72 V -46").at([-50 + 10j, -30 + 4j, -10 + 2j, 10 + 2j, 30 + 4j, 50 + 10j]), inks.strand
    )


def _pageboy_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    _falling_in_profile(front, inks, "C 0 20 -6 46 -12 72", "C -92 -20 -84 20 -92 60")
    _curls(front, inks, [-78 + 66j, -52 + 76j, -24 + 78j], 18)


def _tousled(back: Easel, front: Easel, inks: Inks) -> None:
    tufts = path(
        "M 40 -70 H 72 C 86 -50 80 -30 94 -12 L 80 -12 Q 82 10 96 26 L 76 24 Q 76 44 84 58 Q 56 60 40 44 Z"
    )
    back.shape(tufts.paired(), inks.hair)
    fringe = path(
        "M -70 -76 L -66 -8 Q -54 -26 -50 -46 Q -34 -36 -14 -38"
        "L -22 -52 Q 6 -36 34 -40 L 26 -52 Q 52 -42 64 -10 L 70 -76 Z"
    )
    front.shape(fringe, inks.hair)


def _tousled_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    tufts = path(
        f"{_SKULL} Q -86 -26 -100 -12 L -84 -10 Q -82 10 -94 28 L -74 24 Q -70 44 -76 62 Q -46 62 -30 44"
        "L -20 0 L 8 6 Q 8 -22 18 -42 Q 32 -34 46 -36 L 40 -48 Q 56 -38 72 -40 Z"
    )
    front.shape(tufts, inks.hair)
    front.detail(path("M -36 -40 Q -46 0 -54 40 M -58 -44 Q -62 -20 -70 4"), inks.strand)
    draw_ears(front, inks, *ear_at(-10))


def _twists(easel: Easel, inks: Inks, twists: list[Shape], *, paired: bool = False) -> None:
    """Draw ropes of hair, each with a bead at its end."""
    ropes = [twist.paired() if paired else twist for twist in twists]
    turns = Path.of(twist.strung(path("M -2 -5 L 2 5"), 11) for twist in twists)
    beads = circle(0, 0, 8).at([twist.curves.points[-1, -1] for twist in twists])
    for rope in ropes:
        draw_cord(easel, rope, 14, inks.hair, 0.7)
    easel.detail(turns.paired() if paired else turns, inks.strand)
    easel.shape(beads.paired() if paired else beads, inks.gold, 0.6)


def _locs(back: Easel, front: Easel, inks: Inks) -> None:
    twists = [
        "M 64 -66 C 96 -30 92 30 102 84",
        "M 60 -60 C 80 -20 76 50 84 106",
        "M 54 -50 C 62 0 58 60 64 118",
    ]
    _twists(back, inks, [*map(path, twists), path("M 44 0 C 44 40 42 70 45 104")], paired=True)
    _parting(front, inks)


def _locs_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    _short_in_profile(back, front, inks)
    twists = [
        "M -66 -60 C -96 -20 -88 30 -102 84",
        "M -50 -60 C -76 -20 -72 50 -84 106",
        "M -34 -60 C -58 -10 -54 60 -64 118",
        "M -18 -60 C -42 -10 -38 60 -44 110",
    ]
    _twists(front, inks, list(map(path, twists)))


def _waves(back: Easel, front: Easel, inks: Inks) -> None:
    inner = "M 20 -90 C 20 -60 34 -30 34 0 C 34 30 30 60 36 90 C 42 120 74 130 70 160 C 68 184 84 200 104 204"
    outer = "M 20 -100 C 84 -100 84 -50 96 -20 C 108 6 96 28 112 56 C 128 84 108 104 124 134 C 138 162 112 180 104 204"
    _lock(back, inks, inner, outer, 7)
    _parting(front, inks)


def _waves_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    inner = "C -4 20 -18 40 -18 70 C -18 104 -52 116 -52 150 C -52 180 -70 198 -94 204"
    outer = "C -98 -16 -84 10 -102 42 C -120 74 -100 96 -118 128 C -134 158 -104 178 -94 204"
    _falling_in_profile(front, inks, inner, outer)


def _sleek(back: Easel, front: Easel, inks: Inks) -> None:
    _lock(back, inks, "M 20 -90 C 34 0 30 80 44 150", "M 40 -94 C 104 -70 88 50 92 140", 6)
    _parting(front, inks)
    _earrings(front, [-66 + 28j, 66 + 28j], inks.light)


def _sleek_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    _falling_in_profile(front, inks, "C -4 24 -20 70 -34 150", "C -98 -10 -84 70 -98 142")
    _earrings(front, [-4 + 28j], inks.light)


def _cloud_of(easel: Easel, inks: Inks, x: float) -> None:
    easel.shape(scalloped(ellipse(x, -20, 104, 100), 22), inks.hair)
    easel.detail(ellipse(x, -20, 90, 86).strung(_COIL, 22), inks.strand)


def _cloud(back: Easel, front: Easel, inks: Inks) -> None:
    _cloud_of(back, inks, 0)
    hairline = scalloped(path("M 63 -8 C 58 -74 -58 -74 -63 -8"), 10, 0.4)
    front.fill(hairline.joined(path("M 70 -10 C 80 -124 -80 -124 -70 -10")), inks.hair)
    front.line(hairline, weight=0.7)
    _earrings(front, [-66 + 28j, 66 + 28j], inks.gold)


def _cloud_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    _cloud_of(back, inks, -26)
    hairline = scalloped(path("M 57 -54 C 20 -56 10 -30 -2 -8 C -20 0 -24 30 -24 66"), 10, 0.4)
    front.fill(hairline.joined(path("M 57 -56 C 40 -112 -80 -110 -86 -20 C -84 20 -70 50 -50 66")), inks.hair)
    front.line(hairline, weight=0.7)
    front.detail(_COIL.at([-44 - 30j, -56 + 4j, -50 + 38j, -16 - 44j, -70 - 54j]), inks.strand)
    draw_ears(front, inks, *ear_at(-10))
    _earrings(front, [-8 + 28j], inks.gold)


def _plait(easel: Easel, inks: Inks, course: Shape) -> None:
    places, headings = course.along(7)
    easel.shape(leaf(52, 34).rotated(90).at(places[-1:], headings[-1:]), inks.hair)
    tucks = (ellipse(-2, -7, 19, 11), ellipse(10, 7, 19, 11))
    draw_union(easel, [tuck.at(places, headings) for tuck in tucks], inks.hair, 0.8)
    weave = path("M -17 -14 Q -2 -10 6 3 M -5 14 Q 10 10 18 -3")
    easel.detail(weave.at(places[:-1], headings[:-1]), inks.strand, 0.7)
    easel.shape(ellipse(22, 0, 7, 16).at(places[-1:], headings[-1:]), inks.gold, 0.7)


def _braids(back: Easel, front: Easel, inks: Inks) -> None:
    half = back.blank()
    _plait(half, inks, path("M 68 14 C 80 60 78 110 88 160"))
    _on_both_sides(back, half)
    _parting(front, inks)


def _braids_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    _plait(front, inks, path("M -52 20 C -62 60 -66 110 -80 166"))
    _short_in_profile(back, front, inks)
    _earrings(front, [-8 + 28j], inks.light)


def _net(easel: Easel, inks: Inks, x: float, y: float, radius: float) -> None:
    """Draw a coil of hair in a net of pearls."""
    easel.shape(circle(x, y, radius), inks.hair)
    meridians = ellipse(0, 0, 0.36 * radius, 0.94 * radius).rotated(45)
    easel.line(meridians.paired().moved(x, y), inks.gold, 0.7)
    easel.shape(circle(x, y, radius).strung(circle(0, 0, 4.5), 12), inks.light, 0.4)


def _coils(back: Easel, front: Easel, inks: Inks) -> None:
    half = back.blank()
    _net(half, inks, 78, 14, 35)
    _on_both_sides(back, half)
    _parting(front, inks)


def _coils_in_profile(back: Easel, front: Easel, inks: Inks) -> None:
    _short_in_profile(back, front, inks)
    _net(front, inks, -74, 16, 42)
    _earrings(front, [-8 + 28j], inks.light)


CROPPED = Hair(_cropped, _short_in_profile)
MANE = Hair(_mane, _mane_in_profile, nape=126)
RINGLETS = Hair(_ringlets, _ringlets_in_profile, nape=88)
PAGEBOY = Hair(_pageboy, _pageboy_in_profile, nape=88)
TOUSLED = Hair(_tousled, _tousled_in_profile)
LOCS = Hair(_locs, _locs_in_profile, nape=126)
WAVES = Hair(_waves, _waves_in_profile, nape=130)
SLEEK = Hair(_sleek, _sleek_in_profile, nape=126)
CLOUD = Hair(_cloud, _cloud_in_profile)
BRAIDS = Hair(_braids, _braids_in_profile, nape=130)
COILS = Hair(_coils, _coils_in_profile)
