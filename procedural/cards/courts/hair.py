"""Hair and beards. A hairstyle draws on two easels: behind the head, and in front of it."""

from pixeltools import circle, ellipse, path, stroke
from pixeltools.regions.paths import Shape

from ...art.ornaments import leaf, scalloped, symmetric
from ..easel import Easel
from .inks import Inks


def _lock(easel: Easel, inks: Inks, inner: str, outer: str, strands: int = 4) -> None:
    """The hair between two lines, combed along them, on both sides of the head."""
    first, last = path(inner), path(outer)
    easel.fill(first.joined(last).paired(), inks.hair)
    easel.detail(first.toward(last, strands).paired(), inks.strand)
    easel.line(first.joined(last).paired())


def _curls(easel: Easel, inks: Inks, places: list[complex], radius: float) -> None:
    spiral = path("M -.62 .1 C -.62 -.7 .6 -.75 .6 0 C .6 .55 -.2 .6 -.2 .1 C -.2 -.15 .1 -.2 .18 0").scaled(
        radius
    )
    for layer in (places[::2], places[1::2]):
        easel.shape(circle(0, 0, radius).at(layer).paired(), inks.hair)
        easel.detail(spiral.at(layer).paired(), inks.strand)


def _parting(easel: Easel, inks: Inks) -> None:
    _lock(easel, inks, "M 0 -66 C 14 -44 48 -44 61 4", "M 0 -100 C 56 -102 86 -56 74 10")


def mane(back: Easel, front: Easel, inks: Inks) -> None:
    _lock(
        back,
        inks,
        "M 40 -70 C 40 -30 40 0 40 30 C 40 70 40 100 44 128",
        "M 70 -70 C 92 -44 80 -10 94 20 C 110 56 84 84 108 122",
        6,
    )
    _lock(front, inks, "M 46 -66 C 52 -46 58 -30 60 -6", "M 70 -70 C 80 -46 78 -20 74 14", 2)


def ringlets(back: Easel, front: Easel, inks: Inks) -> None:
    _curls(back, inks, [72 - 46j, 82 - 18j, 84 + 12j, 86 + 42j, 78 + 70j, 56 + 84j], 21)


def cropped(back: Easel, front: Easel, inks: Inks) -> None:
    _lock(front, inks, "M 40 -66 C 52 -50 54 -30 58 4", "M 66 -72 C 78 -50 72 -24 65 -2", 2)


def pageboy(back: Easel, front: Easel, inks: Inks) -> None:
    _lock(back, inks, "M 40 -70 C 40 0 40 50 40 84", "M 68 -70 C 88 -30 84 20 96 62", 6)
    _curls(back, inks, [80 + 68j, 54 + 82j], 19)
    _lock(front, inks, "M 0 -80 C 0 -66 0 -54 0 -42", "M 66 -78 C 72 -60 70 -44 66 -30", 6)


def tousled(back: Easel, front: Easel, inks: Inks) -> None:
    _lock(back, inks, "M 40 -70 C 44 -20 44 20 50 56", "M 72 -70 C 92 -36 74 4 98 30", 4)
    fringe = path(
        "M -70 -76 L -66 -8 Q -54 -26 -50 -46 Q -34 -36 -14 -38"
        "L -22 -52 Q 6 -36 34 -40 L 26 -52 Q 52 -42 64 -10 L 70 -76 Z"
    )
    front.shape(fringe, inks.hair)


def waves(back: Easel, front: Easel, inks: Inks) -> None:
    inner = "M 20 -90 C 20 -60 30 -30 30 0 C 30 30 24 60 30 90 C 36 120 74 130 70 160 C 68 184 84 200 104 204"
    outer = "M 20 -102 C 84 -100 84 -50 96 -20 C 108 6 96 28 112 56 C 128 84 108 104 124 134 C 138 162 112 180 104 204"
    _lock(back, inks, inner, outer, 7)
    _parting(front, inks)


def sleek(back: Easel, front: Easel, inks: Inks) -> None:
    _lock(back, inks, "M 20 -90 C 24 0 20 60 32 104", "M 40 -98 C 104 -70 92 40 78 112", 6)
    _parting(front, inks)
    _earrings(front, inks, circle(0, 0, 5) + ellipse(0, 19, 8, 12), inks.light)


def cloud(back: Easel, front: Easel, inks: Inks) -> None:
    back.shape(scalloped(ellipse(0, -26, 106, 102), 22), inks.hair)
    coil = path("M -7 3 C -7 -8 7 -8 7 0 C 7 5 0 6 0 1")
    back.detail(ellipse(0, -26, 92, 88).strung(coil, 22), inks.strand)
    hairline = scalloped(path("M 63 -8 C 58 -74 -58 -74 -63 -8"), 10, 0.4)
    front.shape(hairline.joined(path("M 68 -10 C 78 -122 -78 -122 -68 -10")), inks.hair, 0.6)
    _earrings(front, inks, circle(0, 0, 5) + path("M 0 6 L 13 26 L 0 46 L -13 26 Z"), inks.gold)


def braids(back: Easel, front: Easel, inks: Inks) -> None:
    plait = path("M 74 18 C 88 60 86 120 100 176")
    back.shape(leaf(52, 34).rotated(166).moved(98, 180).paired(), inks.hair)
    tuck = leaf(44, 24).rotated(58).moved(-16, 14)
    for place, heading in reversed(list(zip(*plait.along(7), strict=True))):
        back.shape(tuck.mirrored(y=0).moved(12, 0).at([place], heading).paired(), inks.hair, 0.6)
        back.shape(tuck.at([place], heading).paired(), inks.hair, 0.6)
    back.shape(ellipse(102, 196, 14, 7).paired(), inks.gold, 0.7)
    _parting(front, inks)


def _earrings(easel: Easel, inks: Inks, earring: Shape, color: str) -> None:
    easel.shape(earring.moved(69, 28).paired(), color, 0.7)


def _beard(easel: Easel, inks: Inks, inner: str, outer: str) -> None:
    """It starts under the lip in the middle, and at the ear outside."""
    first, last = path(inner), path(outer)
    start, end = first.curves.points[[0, -1], 0]
    ear = last.curves.points[0, 0]
    edge = f"M 0 {start.imag} C 30 {start.imag} 22 44 38 42 C 52 38 56 20 {ear.real} {ear.imag}"
    cheek, whole = path(edge), path(f"{edge} L{outer[1:]} L 0 {end.imag}")
    easel.fill(whole.paired(), inks.hair)
    easel.fill(stroke(f"M 0 {start.imag} V {end.imag}", 2), inks.hair)
    if not easel.small:
        easel.fill(stroke((first + first.toward(last, 5)).paired(), 2.2) & whole.paired(), inks.strand)
    easel.line((cheek + path(f"{outer} L 0 {end.imag}")).paired())


def _moustache(easel: Easel, inks: Inks, half: str) -> None:
    easel.shape(path(half).paired(), inks.hair, 0.8)


def long_beard(easel: Easel, inks: Inks) -> None:
    _beard(
        easel,
        inks,
        "M 0 68 C 0 90 0 110 0 130 C 0 160 0 180 0 206",
        "M 64 0 C 74 40 60 64 64 96 C 66 140 22 156 0 206",
    )
    _moustache(easel, inks, "M 0 38 C 18 30 42 44 46 88 C 34 62 16 54 0 49 Z")


def forked_beard(easel: Easel, inks: Inks) -> None:
    _beard(
        easel,
        inks,
        "M 0 68 C 0 84 0 96 0 104 C 0 112 0 120 0 128",
        "M 64 0 C 72 40 68 66 58 94 C 50 120 60 146 36 166",
    )
    _moustache(easel, inks, "M 0 38 C 16 30 28 50 44 42 C 52 38 54 32 52 26 C 68 44 46 72 0 49 Z")


def round_beard(easel: Easel, inks: Inks) -> None:
    _beard(
        easel,
        inks,
        "M 0 69 C 0 80 0 90 0 100 C 0 110 0 120 0 130",
        "M 64 0 C 72 30 74 56 64 84 C 54 114 28 130 0 130",
    )
    _moustache(easel, inks, "M 0 39 C 18 34 34 42 36 62 C 24 54 12 51 0 49 Z")


def pointed_beard(easel: Easel, inks: Inks) -> None:
    _beard(
        easel,
        inks,
        "M 0 70 C 0 84 0 96 0 110 C 0 124 0 140 0 152",
        "M 64 0 C 66 30 64 52 50 78 C 36 104 12 116 0 152",
    )
    _moustache(easel, inks, "M 0 39 C 14 32 28 50 58 30 C 48 58 20 56 0 48 Z")


def thin_moustache(easel: Easel, inks: Inks) -> None:
    easel.fill(path("M 1 40 C 12 36 22 47 38 38 C 30 52 12 50 1 46 Z").paired(), inks.line)
    easel.fill(symmetric("M 0 70 H 7 L 0 84"), inks.line)
