"""Birds."""

from pixeltools import circle, ellipse, path
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.sets.crayon import CREAM, GREEN, ORANGE, RED, WHITE, YELLOW, Crayon, paired


def duck(pen: Crayon) -> None:
    for x in (-10, 24):
        pen.limb(f"M {x} 70 V 92", 6, ORANGE)
        pen.flat(f"M {x + 5} 90 Q {x - 14} 88 {x - 24} 101 H {x + 7} Z", ORANGE)
    body = path("M -46 -6 C -84 34 -54 80 6 80 C 66 80 96 40 90 -10 Q 66 16 40 8 Q 16 2 6 -14 Z")
    tuft = path("M -30 -82 Q -30 -98 -16 -102 Q -20 -94 -16 -90 Q -8 -96 0 -94 Q -8 -88 -8 -78 Z")
    pen.cluster([body, circle(-20, -42, 44), tuft], YELLOW)
    pen.flat("M -56 -30 Q -72 -28 -88 -26 C -84 -10 -60 -12 -50 -22 Z", "#e8772a")
    pen.flat("M -56 -46 C -68 -38 -80 -40 -92 -42 C -102 -28 -70 -20 -48 -24 Q -46 -38 -56 -46 Z", ORANGE)
    pen.solid("M -10 28 C 10 14 36 28 62 22 Q 62 34 52 38 Q 54 48 40 52 C 20 70 -22 54 -10 28 Z", "#fbbd2c")
    pen.eye(-28, -52, 7.5)
    pen.cheek(-16, -30, 9)


def owl(pen: Crayon) -> None:
    feathers, wing = "#b98050", "#85552f"
    body = symmetric("M 0 -76 Q 24 -76 36 -72 Q 50 -84 64 -94 Q 68 -72 62 -54 C 84 10 70 92 0 92")
    pen.solid(body, feathers, (ellipse(0, 52, 42, 46), CREAM))
    pen.mark(
        path("M -6 0 q 6 9 12 0").at([-18 + 30j, 30j, 18 + 30j, -9 + 46j, 9 + 46j, -18 + 62j, 62j, 18 + 62j]),
        feathers,
    )
    pen.solid(paired("M 62 -8 C 90 10 88 54 66 78 C 46 56 42 16 62 -8 Z"), wing)
    pen.cluster([circle(-28, -32, 32), circle(28, -32, 32)], CREAM)
    pen.flat(paired(circle(28, -32, 20)), YELLOW)
    pen.eyes(27, -32, 11.5)
    pen.flat(symmetric("M 0 -20 Q 10 -20 10 -12 Q 6 0 0 6"), ORANGE)
    pen.limb("M -86 98 Q 0 90 86 98", 13, "#7a5238")
    pen.flat("M 76 90 Q 74 70 94 64 Q 98 84 76 90 Z", GREEN)
    pen.limb(paired("M 14 86 v 9 M 22 85 v 11 M 30 85 v 9"), 5, ORANGE)


def penguin(pen: Crayon) -> None:
    coat = "#3c4660"
    pen.solid("M -50 -14 C -80 0 -92 34 -86 54 Q -64 46 -50 26 Z", coat)
    pen.solid("M 50 -4 C 70 -8 82 -26 92 -38 C 102 -6 82 24 54 32 Z", coat)
    front = paired(circle(19, -44, 25)) | ellipse(0, -28, 42, 24) | ellipse(0, 40, 49, 54)
    pen.solid(symmetric("M 0 -94 C 44 -94 54 -58 55 -24 C 76 40 72 96 0 96"), coat, (front, WHITE))
    pen.flat(paired("M 10 100 C 6 82 50 80 54 100 Q 46 104 40 101 Q 32 105 25 101 Q 16 104 10 100 Z"), ORANGE)
    pen.eyes(20, -46, 6.5)
    pen.cheeks(31, -29, 7)
    pen.flat(symmetric("M 0 -38 Q 10 -38 13 -32 Q 8 -22 0 -18"), ORANGE)
    pen.flat("M -42 0 L -46 42 L -26 44 L -22 4 Z", RED)
    pen.limb("M -50 -10 Q 0 12 50 -10", 14, RED)
