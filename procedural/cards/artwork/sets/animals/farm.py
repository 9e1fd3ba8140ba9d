"""Animals of the farm."""

from pixeltools import circle, ellipse, path
from pixeltools.drawing import Shape
from pixeltools.geometry import direction
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.sets.crayon import CHARCOAL, INK, PINK, WHITE, YELLOW, Crayon, paired

from .parts import arms, nose_and_mouth, teddy_body


def pig(pen: Crayon) -> None:
    skin, snout = "#fbb9c0", "#f28c9f"
    pen.limb("M 44 76 C 72 84 84 58 72 56 C 60 56 66 82 88 70", 4, skin)
    teddy_body(pen, skin, "#fdd8d8", "#d9738a")
    arms(pen, skin)
    pen.solid(
        paired("M 20 -70 Q 42 -98 72 -92 Q 76 -62 56 -42 Z"),
        skin,
        (paired("M 36 -66 Q 48 -84 64 -83 Q 66 -66 52 -50 Z"), snout),
    )
    pen.solid(symmetric("M 0 -76 C 42 -76 64 -46 64 -16 C 64 18 32 30 0 30"), skin)
    pen.eyes(29, -32, 7)
    pen.cheeks(44, -10, 9)
    pen.solid(ellipse(0, -11, 24, 17), snout)
    pen.fill(paired(ellipse(9, -11, 3.8, 6)), "#8f3c55")
    pen.smile(0, 13, 10)


def cow(pen: Crayon) -> None:
    pen.limb("M 42 82 Q 78 84 78 54", 4, WHITE)
    pen.flat("M 78 58 C 64 50 74 38 82 32 C 88 44 90 56 78 58 Z", CHARCOAL)
    teddy_body(pen, WHITE, WHITE, CHARCOAL, (ellipse(-7, 74, 11, 9) + ellipse(14, 95, 13, 10), CHARCOAL))
    arms(pen, WHITE, (ellipse(48, 36, 17, 15) + ellipse(-46, 58, 12, 12), CHARCOAL))
    pen.flat(circle(0, 51, 3.5), YELLOW)
    pen.flat(symmetric("M 0 30 C 11 30 7 42 12 49 H 0"), YELLOW)
    pen.flat(paired("M 20 -76 C 34 -82 38 -90 38 -104 C 56 -92 52 -72 36 -64 Z"), "#f3d9a0")
    ears = paired("M 42 -58 C 58 -74 80 -68 90 -54 C 78 -36 56 -34 42 -44 Z")
    pen.flat(ears, CHARCOAL, (paired(ellipse(65, -53, 14, 7)), PINK))
    patches = path("M 8 -90 C 2 -60 14 -52 30 -56 C 44 -58 44 -36 60 -34 V -90 Z") + ellipse(-50, -24, 14, 16)
    pen.solid(symmetric("M 0 -82 C 44 -82 52 -50 50 -10 L 0 10"), WHITE, (patches, CHARCOAL))
    pen.eyes(22, -38, 7)
    pen.solid(symmetric("M 0 -22 C 34 -22 56 -14 56 6 C 56 28 26 33 0 33"), "#fbbfc2")
    pen.fill(paired(ellipse(21, -2, 4.5, 6)), "#a9506a")
    pen.smile(0, 13, 14)


def sheep(pen: Crayon) -> None:
    skin = "#e8c3a0"
    pen.limb(paired("M 16 70 V 96 M 42 62 V 90"), 12, "#6d5a5c", (ellipse(0, 106, 90, 17), INK))
    pen.cluster(_fleece(0, 6, 68, 60, 13, 21), WHITE)
    pen.detail(path("M 0 0 a 6 6 0 1 0 10 -3").at([-62 + 28j, -30 + 56j, 18 + 58j, 52 + 32j]), "#b9aeb8", 0.9)
    with pen.tilted(-7):
        ears = paired("M 32 -44 C 50 -52 72 -40 78 -22 C 60 -14 40 -20 32 -30 Z")
        pen.flat(ears, skin, (paired(ellipse(0, 0, 13, 5).rotated(22).moved(56, -31)), PINK))
        pen.solid(symmetric("M 0 -66 C 48 -66 48 -14 35 10 Q 24 30 0 30"), skin)
        pen.cluster(_fleece(0, -66, 28, 12, 8, 14), WHITE)
        pen.eyes(19, -20, 6.5)
        pen.cheeks(26, -3, 6)
        nose_and_mouth(pen, 2, 6, "#d9738a")


def _fleece(x: float, y: float, across: float, down: float, curls: int, size: float) -> list[Shape]:
    turns = (direction(360 * curl / curls - 90) for curl in range(curls))
    return [
        ellipse(x, y, across, down),
        *(circle(x + across * turn.real, y + down * turn.imag, size) for turn in turns),
    ]
