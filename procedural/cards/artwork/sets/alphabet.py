"""A picture for each letter: an animal where one fits, or else a thing of the same size."""

from pixeltools import circle, ellipse, path, rect, star, stroke
from procedural.art.ornaments import symmetric

from . import animals, things
from .crayon import (
    BLUE,
    BROWN,
    CHARCOAL,
    CREAM,
    GREEN,
    INK,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SHINE,
    WHITE,
    YELLOW,
    Crayon,
    paired,
)
from .scenes import Scene, grass, ice, sand, sea_bed

_GLASS, _ROSE = "#c9ecfb", "#f77fae"


def _face(pen: Crayon, x: float, y: float, scale: float) -> None:
    face = Crayon(pen.small)
    face.eyes(21, 0, 7)
    face.cheeks(33, 16)
    face.smile(0, 15, 11)
    pen.add(face.scaled(scale).moved(x, y))


def _apple(pen: Crayon) -> None:
    half_size = Crayon(pen.small)
    half_size.weight /= 2
    things.apple(half_size)
    pen.add(half_size.scaled(2.1).moved(0, 8))
    _face(pen, 0, 20, 1.2)


def _grapes(pen: Crayon) -> None:
    pen.limb("M 0 -50 Q -2 -80 -16 -96", 7, BROWN)
    pen.mark("M -6 -74 C -30 -66 -52 -72 -50 -86 C -48 -98 -32 -92 -40 -80 Q -50 -68 -68 -74", "#4c9a3d", 1.4)
    for y, count in ((78, 1), (48, 2), (17, 3), (-44, 3), (-15, 4)):
        for place in range(count):
            x = 38 * (place - (count - 1) / 2)
            pen.solid(circle(x, y, 22), "#9a5fd0" if (place + count) % 2 else "#b07be0")
            pen.mark(f"M {x - 13} {y - 3} q 1 -8 9 -10", SHINE, 1.5)
    leaf = (
        "M 0 -70 Q 2 -100 28 -102 L 32 -95 Q 48 -104 60 -96 L 57 -87 Q 72 -82 78 -70 "
        "Q 66 -60 54 -60 L 54 -51 Q 40 -46 30 -54 L 24 -48 Q 4 -52 0 -70 Z"
    )
    pen.solid(leaf, GREEN)
    pen.mark("M 2 -70 Q 30 -78 62 -72 M 22 -74 L 40 -89 M 24 -74 L 40 -61", "#3d8436", 0.8)


def _house(pen: Crayon) -> None:
    pen.solid(rect(38, -82, 22, 50, 2), "#d98452")
    pen.flat(rect(34, -88, 30, 10, 3), "#b5653b")
    pen.solid(symmetric("M 0 -60 L 70 -10 V 100 H 0"), "#ffe9a8")
    tiles = path("M 0 0" + " q 10 14 20 0" * 10).at([-100 - 66j, -110 - 46j, -100 - 26j])
    pen.solid(symmetric("M 0 -92 L 88 -14 Q 94 -2 82 -2 H 0"), RED, (stroke(tiles, 2), "#b93330"))
    pen.flat(circle(0, -40, 15), _GLASS)
    pen.mark("M -15 -40 h 30 M 0 -55 v 30")
    pen.solid(symmetric("M 0 30 Q 18 30 18 50 V 100 H 0"), BLUE)
    pen.flat(circle(9, 70, 3.5), YELLOW)
    pen.flat(paired(rect(28, 20, 32, 34, 3)), _GLASS)
    pen.mark(paired("M 44 20 v 34 M 28 37 h 32"))
    pen.flat(paired(rect(25, 54, 38, 7, 3)), WHITE)
    for side in (-1, 1):
        pen.cluster(
            [circle(side * x, y, size) for x, y, size in ((54, 90, 11), (69, 84, 15), (83, 91, 10))], GREEN
        )
    pen.fill(paired(circle(0, 0, 3).at([56 + 90j, 69 + 80j, 79 + 92j])), _ROSE)


def _igloo(pen: Crayon) -> None:
    joint = "#7fb2d9"
    pen.limb("M 8 -44 V -96", 3, BROWN)
    pen.flat("M 11 -96 Q 30 -94 50 -82 Q 30 -72 11 -70 Z", RED)
    courses = (
        "M -100 58 Q 0 78 100 58 M -100 18 Q 0 42 100 18 M -90 -20 Q 0 6 90 -20 M -60 -46 Q 6 -20 70 -46"
    )
    joints = (
        "M 44 66 L 45 102 M 78 62 L 80 98 M 22 30 L 23 68 M 58 26 L 63 64 M -68 24 L -74 62 "
        "M 38 -9 L 44 28 M 68 -14 L 79 22 M -2 -7 V 30 M -42 -10 L -49 26 "
        "M 18 -33 L 21 -7 M -20 -35 L -25 -8 M 46 -38 L 56 -12"
    )
    dome = "M -92 92 C -102 -104 106 -104 96 92 Q 2 112 -92 92 Z"
    pen.solid(dome, WHITE, (stroke(f"{courses} {joints}", 2.4), joint))
    blocks = path("M 0 -28 V -50").around(5, 150).moved(-28, 68)
    pen.solid("M -74 102 V 66 A 46 46 0 0 1 18 66 V 102 Z", "#eaf6ff", (stroke(blocks, 2.4), joint))
    pen.flat("M -55 102 V 68 A 27 27 0 0 1 -1 68 V 102 Z", "#3f5c96")


def _jellyfish(pen: Crayon) -> None:
    with pen.tilted(8):
        pen.limb(paired("M 48 4 C 42 28 68 36 60 54 C 56 64 62 72 70 72"), 8, "#c99af0")
        pen.limb(paired("M 28 4 C 18 30 44 42 34 62 C 28 74 34 84 42 86"), 9, PINK)
        pen.limb("M 0 4 C -14 30 14 40 2 62 C -6 76 -2 86 4 92", 10, "#c99af0")
        pen.cluster([circle(x, 4, 14) for x in range(-60, 61, 24)], "#fdd0e2")
        spots = circle(0, 0, 1).at([28 - 68j, 46 - 54j, 10 - 78j], [8, 5, 4])
        pen.solid(symmetric("M 0 -92 C 52 -92 76 -48 74 -12 Q 74 4 0 4"), _ROSE, (spots, "#fdd0e2"))
        _face(pen, 0, -34, 1.1)


def _kite(pen: Crayon) -> None:
    pen.mark("M -16 50 C -24 86 8 92 30 76 C 52 60 76 64 88 86", weight=1.1)
    bow = paired("M 0 0 L 13 -9 Q 16 0 13 9 Z")
    for place, turn, color in ((-9 + 79j, -50, RED), (30 + 76j, 55, YELLOW), (70 + 69j, 115, BLUE)):
        pen.flat(bow.rotated(turn).moved(place.real, place.imag), color)
    sail = Crayon(pen.small)
    quarters = (rect(0, -90, 70, 66), YELLOW), (rect(-70, -24, 70, 110), GREEN), (rect(0, -24, 70, 110), BLUE)
    sail.solid(symmetric("M 0 -80 Q 28 -48 64 -24 Q 26 24 0 80"), RED, *quarters)
    sail.limb("M 0 -82 V 80 M -66 -24 H 66", 2.5, CREAM)
    pen.add(sail.rotated(16).moved(6, -25))


def _nest(pen: Crayon) -> None:
    straw, twig = "#c98f4e", "#8a5730"
    pen.limb("M -92 96 Q 0 86 92 92", 12, "#7a5238")
    pen.flat("M 78 85 Q 76 65 96 59 Q 100 79 78 85 Z", GREEN)
    pen.solid(ellipse(0, 2, 82, 26), twig)
    egg = symmetric("M 0 -44 C 22 -44 31 -6 31 10 C 31 46 0 42 0 42")
    speckles = circle(0, 0, 1).at([-8 - 27j, 11 - 17j, -15 - 6j, 3 + 2j, 18 + 6j], [3, 2.4, 2.6, 3.2, 2.2])
    for x, y, lean in ((0, -21, 3), (-42, -6, -20), (42, -4, 18)):
        pen.solid(egg.rotated(lean).moved(x, y), "#a8e0ee", (speckles.rotated(lean).moved(x, y), "#5aa9c4"))
    falling = path("M 0 0 q 16 13 36 8").at([-78 + 28j, -38 + 37j, -66 + 46j, -24 + 54j, -48 + 66j])
    rising = path("M 0 0 q 20 3 35 -12").at([8 + 44j, 46 + 40j, 24 + 61j, -4 + 79j, 36 + 73j])
    pen.limb("M -78 22 L -98 12 M -72 46 L -92 50 M 78 20 L 97 6 M 76 38 L 96 38", 3, straw)
    bowl = symmetric("M 0 20 Q 56 20 86 0 C 92 66 52 92 0 92")
    pen.solid(bowl, straw, (stroke(falling + rising, 3), twig))
    pen.limb("M -85 3 Q -30 38 30 25", 5, "#e3b26c")
    pen.limb("M -24 19 Q 40 32 85 3", 5, "#e3b26c")


def _queen(pen: Crayon) -> None:
    skin, hair = "#e9b48a", "#5f3a2b"
    curls = [circle(side * x, y, 19) for side in (-1, 1) for x, y in ((38, -40), (47, -14), (46, 12))]
    pen.cluster([circle(0, -26, 48), *curls], hair)
    pen.solid(symmetric("M 0 20 H 26 Q 62 46 78 98 H 0"), RED)
    pen.solid(
        symmetric("M 0 18 H 20 L 20 52 Q 50 68 56 98 Q 30 104 0 104"),
        PURPLE,
        (symmetric("M 0 54 L 22 106 H 0"), "#e5d2f7"),
        (rect(-30, 48, 60, 7), YELLOW),
    )
    pen.limb("M -66 66 L -76 6", 4, YELLOW)
    pen.flat(star(-77, -4, 16, 8), YELLOW)
    pen.limb("M -22 32 Q -44 52 -66 46 M 22 32 Q 48 46 32 60", 11, PURPLE)
    pen.flat(circle(-69, 45, 8) + circle(28, 62, 8), skin)
    pen.cluster([circle(x, 28 - abs(x) / 4, 8) for x in range(-24, 25, 12)], WHITE)
    fringe = paired("M 0 -50 Q 14 -30 44 -28 V -70 H 0 Z")
    pen.solid(ellipse(0, -18, 40, 39), skin, (fringe, hair))
    _face(pen, 0, -16, 0.78)
    pen.flat(paired(circle(41, 2, 4)), YELLOW)
    pen.solid(symmetric("M 0 -98 L 13 -74 L 36 -92 L 30 -52 Q 16 -57 0 -57"), YELLOW)
    pen.flat(circle(0, 0, 4.5).at([-99j, -36 - 93j, 36 - 93j]), WHITE)
    pen.flat(ellipse(0, -69, 5, 6), RED)
    pen.fill(paired(circle(19, -64, 3.4)), BLUE)


def _umbrella(pen: Crayon) -> None:
    drop = symmetric("M 0 -11 Q 7 -1 7 3 A 7 7 0 0 1 0 10")
    pen.flat(drop.at([-74 - 78j, -46 - 96j, 80 - 82j, -82 + 34j, 84 + 50j]), "#7cc6ea")
    with pen.tilted(10):
        pen.limb("M 0 -94 V 60", 4, "#aab3c2")
        pen.limb("M 0 52 V 76 C 0 102 -34 102 -34 76", 9, BROWN)
        canopy = symmetric("M 0 -80 C 56 -80 90 -42 92 4 Q 74 -10 58 8 Q 40 -10 21 10 Q 10 -2 0 -2")
        gores = paired("M 0 -80 Q 24 -50 21 12 H 58 Q 58 -58 0 -80 Z")
        pen.solid(canopy, RED, (gores, YELLOW))
        pen.mark(paired("M 0 -80 Q 24 -50 21 10 M 58 8 Q 57 -58 0 -80"), weight=0.8)
        pen.mark("M -76 -22 Q -70 -42 -58 -52", SHINE, 2)


def _van(pen: Crayon) -> None:
    body = (
        "M -96 70 V 34 Q -96 18 -78 14 L -58 -34 Q -54 -44 -40 -44 H 80 Q 96 -44 96 -28 "
        "V 70 Q 96 78 88 78 H -88 Q -96 78 -96 70 Z"
    )
    pen.solid(body, "#35b8ad", (rect(-100, 30, 200, 10), CREAM), (paired(circle(54, 78, 29)), "#23746f"))
    pen.flat("M -64 12 L -48 -26 Q -46 -30 -42 -30 H -14 V 12 Z", _GLASS)
    pen.mark("M -44 2 L -32 -20 M -33 2 L -28 -7", WHITE, 1.4)
    pen.mark("M -4 -32 V 68 M -24 22 h 11")
    pen.flat(symmetric("M 0 -10 C 6 -28 26 -22 26 -6 C 26 6 10 14 0 24").moved(46, -8), _ROSE)
    pen.flat(ellipse(-92, 35, 7, 10), YELLOW)
    pen.flat(rect(90, 26, 8, 18, 3), RED)
    pen.flat(paired(rect(82, 64, 19, 13, 5)), "#d5dae3")
    pen.solid(paired(circle(54, 78, 23)), CHARCOAL)
    pen.flat(paired(circle(54, 78, 11)), "#e6eaf0")
    pen.fill(paired(circle(54, 78, 3.5)), CHARCOAL)


def _xylophone(pen: Crayon) -> None:
    pen.limb("M -92 -22 L 92 4 M -92 74 L 92 48", 9, "#d9a566")
    for bar, color in enumerate((RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE)):
        x, reach = 30 * bar - 75, 68 - 5.5 * bar
        pen.solid(rect(x - 12, 26 - reach, 24, 2 * reach, 8), color)
        pen.flat(circle(0, 0, 3).at([complex(x, 26 + side * (46 - 4.3 * bar)) for side in (-1, 1)]), WHITE)
    for (x, y), end in (((-8, -58), "86 -92"), ((54, -42), "-22 -98")):
        pen.limb(f"M {x} {y} L {end}", 5, CREAM)
        pen.solid(circle(x, y, 13), RED)


def _yo_yo(pen: Crayon) -> None:
    pen.limb("M 40 20 C 84 -4 78 -50 40 -56 C 10 -60 -10 -60 -22 -76", 2.5, WHITE)
    pen.limb(ellipse(0, 0, 16, 10).rotated(40).moved(-34, -86), 2.5, WHITE)
    pen.solid(ellipse(14, 34, 56, 64), "#c73a3a")
    pen.flat(ellipse(1, 34, 48, 56), CREAM)
    pen.solid(
        ellipse(-14, 34, 56, 64), RED, (ellipse(-17, 34, 39, 46), WHITE), (ellipse(-17, 34, 32, 38), BLUE)
    )
    pen.flat(star(0, 0, 29, 13).moved(-17, 35), YELLOW)
    pen.mark("M -60 14 Q -54 -8 -38 -16", SHINE, 2)
    pen.mark("M -80 10 Q -86 34 -80 58 M -90 22 Q -93 34 -90 46", weight=1.1)


def _zebra(pen: Crayon) -> None:
    pen.limb("M 70 30 Q 86 36 86 56", 4, WHITE)
    pen.flat("M 86 52 C 74 62 82 74 88 80 C 96 70 96 58 86 52 Z", CHARCOAL)
    hooves = rect(-100, 91, 200, 20), CHARCOAL
    socks = stroke("M -40 72 H 90 M -40 82 H 90", 4.5), CHARCOAL
    pen.limb("M 0 60 V 93 M 42 60 V 93", 12, "#dedbe3", socks, hooves)
    pen.cluster([circle(x, y, 11) for x, y in ((2, -48), (10, -34), (13, -19), (15, -4), (20, 8))], CHARCOAL)
    body = (
        "M -44 -10 Q -36 30 -32 56 L -30 100 H -12 L -9 68 Q 22 74 50 66 L 55 100 H 73 "
        "L 76 44 C 76 4 40 14 24 12 Q 8 6 4 -30 Z"
    )
    flank = path("M -6 -8 Q -3 22 0 44 Q 8 22 6 -8 Z").at([12 + 12j, 31 + 16j, 50 + 14j, 68 + 14j])
    chest = path("M 0 -5 Q 20 0 36 -4 Q 22 10 0 6 Z").at([-40 + 22j, -38 + 40j, -42 + 56j])
    pen.solid(body, WHITE, (flank + chest, CHARCOAL), socks, hooves)
    head = Crayon(pen.small)
    head.flat(
        paired("M 14 -34 Q 18 -60 38 -64 Q 46 -42 30 -24 Z"),
        WHITE,
        (paired(ellipse(0, 0, 4.5, 11).rotated(28).moved(30, -45)), PINK),
    )
    brow = paired(
        "M 0 -28 Q 12 -28 20 -22 Q 10 -23 0 -21 Z M 42 -18 L 27 -12 L 42 -8 Z M 42 0 L 26 5 L 40 10 Z"
    )
    head.solid(symmetric("M 0 -42 C 42 -42 42 0 28 26 L 0 34"), WHITE, (brow, CHARCOAL))
    head.flat(symmetric("M 0 -60 L 5 -52 L 12 -57 Q 14 -38 0 -30"), CHARCOAL)
    head.solid(ellipse(0, 26, 31, 20), "#9b93a5")
    head.eyes(16, -5, 6)
    head.fill(paired(ellipse(10, 19, 2.4, 3.2)), INK)
    head.smile(0, 30, 11)
    pen.add(head.scaled(1.1).rotated(-8).moved(-30, -32))


_THINGS = {
    "Apple": Scene(_apple, "#fff0b3", grass),
    "Grapes": Scene(_grapes, "#e3f3c8", grass),
    "House": Scene(_house, "#cfe6fb", grass),
    "Igloo": Scene(_igloo, "#a5d2f2", ice),
    "Jellyfish": Scene(_jellyfish, "#b9ebe3", sea_bed),
    "Kite": Scene(_kite, "#d6f0fa", grass),
    "Nest": Scene(_nest, "#ffe3c7", grass),
    "Queen": Scene(_queen, "#ffd6df", grass),
    "Umbrella": Scene(_umbrella, "#d9e4fa", grass),
    "Van": Scene(_van, "#ffe9a8", grass),
    "Xylophone": Scene(_xylophone, "#e4dcf7", sand),
    "Yo-yo": Scene(_yo_yo, "#c8ecec", sand),
    "Zebra": Scene(_zebra, "#ffd9b0", grass),
}
_ANIMALS = [
    "Bear",
    "Cat",
    "Dog",
    "Elephant",
    "Fish",
    "Lion",
    "Monkey",
    "Octopus",
    "Pig",
    "Rabbit",
    "Snail",
    "Turtle",
    "Whale",
]
PICTURES = dict(sorted((_THINGS | {name: animals.PICTURES[name] for name in _ANIMALS}).items()))
"""By their English words, from A to Z."""
