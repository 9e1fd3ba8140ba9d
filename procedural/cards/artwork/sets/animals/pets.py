"""Animals of the house."""

from pixeltools import circle, ellipse, path, stroke
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.sets.crayon import (
    CREAM,
    GREEN,
    ORANGE,
    PINK,
    RED,
    WHITE,
    YELLOW,
    Crayon,
    paired,
)

from .parts import arms, nose_and_mouth, sitting_body, teddy_body, whiskers


def cat(pen: Crayon) -> None:
    fur, stripe = "#a3aebf", "#6c778d"
    rings = stroke("M 60 62 l 34 10 M 60 48 h 34 M 62 34 h 34", 6)
    pen.limb("M 44 86 C 88 88 68 50 82 26", 13, fur, (rings, stripe))
    sitting_body(pen, fur, WHITE, WHITE, (stroke(paired("M 56 66 h -14 M 56 78 h -14"), 5), stripe))
    with pen.tilted(-6):
        pen.flat(paired("M 16 -68 Q 36 -94 56 -100 Q 66 -74 58 -42 Z"), fur)
        pen.fill(paired("M 30 -66 Q 40 -82 51 -87 Q 56 -72 52 -54 Z"), PINK)
        stripes = stroke(paired("M 0 -76 v 22 M 15 -76 l -2 17 M 70 -34 l -16 2"), 6)
        head = symmetric("M 0 -74 C 42 -74 66 -46 66 -16 C 66 16 32 26 0 26")
        pen.solid(head, fur, (stripes, stripe), (ellipse(0, 10, 28, 23), WHITE))
        pen.eyes(27, -24, 8)
        pen.cheeks(40, -6)
        nose_and_mouth(pen, -7, 6, PINK)
        whiskers(pen, 50, -4)


def dog(pen: Crayon) -> None:
    fur, dark = "#e9b877", "#8f5a35"
    pen.flat("M 44 82 C 76 80 88 56 80 34 C 70 54 60 62 42 64 Z", fur, (circle(82, 36, 16), WHITE))
    sitting_body(pen, fur, WHITE, WHITE)
    pen.limb("M -26 22 Q 0 38 26 22", 8, RED)
    pen.flat(circle(0, 39, 7), YELLOW)
    with pen.tilted(7):
        blaze = symmetric("M 0 -90 H 6 C 6 -40 12 -34 24 -24 C 46 -2 30 26 0 26")
        head = symmetric("M 0 -86 C 38 -86 52 -60 54 -26 C 56 10 30 22 0 22")
        pen.solid(head, fur, (ellipse(27, -42, 17, 20), "#bd8149"), (blaze, WHITE))
        pen.solid(paired("M 32 -80 C 62 -94 88 -50 84 -18 C 82 6 56 4 52 -20 C 48 -42 48 -62 32 -80 Z"), dark)
        pen.eyes(25, -40, 7)
        pen.flat(symmetric("M 0 -2 L 9 1 C 12 22 4 22 0 22"), "#f47c8a")
        pen.detail(path("M 0 2 v 10"))
        nose_and_mouth(pen, -17, 11)


def rabbit(pen: Crayon) -> None:
    pen.cluster([circle(52, 62, 9), circle(61, 70, 9), circle(54, 78, 10)], WHITE)
    teddy_body(pen, WHITE, "#fde9ec", PINK)
    _carrot(pen)
    arms(pen, WHITE)
    ear = path("M -9 0 C -24 -30 -18 -70 0 -70 C 18 -70 24 -30 9 0 Z")
    for x, lean in ((-20, -9), (19, 18)):
        lining = ellipse(0, -36, 7.5, 24).rotated(lean).moved(x, -44)
        pen.solid(ear.rotated(lean).moved(x, -44), WHITE, (lining, PINK))
    pen.solid(symmetric("M 0 -58 C 34 -58 56 -26 56 0 C 56 26 26 33 0 33"), WHITE)
    pen.eyes(23, -13, 7)
    pen.cheeks(34, 5)
    pen.flat(symmetric("M 0 9 L 6 14 V 22 Q 6 24 0 24"), WHITE)
    nose_and_mouth(pen, 0, 6, PINK)
    whiskers(pen, 46, 4)


def _carrot(pen: Crayon) -> None:
    pen.limb("M -5 50 l -9 -12 M -5 50 l 1 -13 M 2 50 l 10 -12", 5, GREEN)
    pen.flat("M 0 46 C 30 46 12 76 2 96 Q 0 99 -2 96 C -12 76 -30 46 0 46 Z", ORANGE)
    pen.mark("M -10 72 h 8 M 6 82 h -5", "#b85a1c")


def mouse(pen: Crayon) -> None:
    fur = "#bfb0ab"
    pen.limb("M 36 86 C 96 100 94 56 76 56 C 60 56 66 30 88 30", 4, PINK)
    teddy_body(pen, fur, CREAM, PINK)
    holes = circle(0, 0, 1).at([-10 + 68j, 12 + 62j, 6 + 77j, 25 + 72j], [4.5, 4, 3, 5])
    pen.flat("M -26 58 L 14 40 Q 24 44 26 54 V 82 L -26 80 Z", YELLOW, (holes, "#e5a21f"))
    pen.mark("M -26 58 L 26 54", weight=0.7)
    arms(pen, fur)
    with pen.tilted(-5):
        pen.solid(paired(circle(54, -62, 37)), fur, (paired(circle(54, -60, 26)), PINK))
        pen.solid(symmetric("M 0 -62 C 36 -62 52 -36 50 -14 C 48 10 18 32 0 32"), fur)
        pen.eyes(20, -18, 7)
        pen.cheeks(31, -1, 7)
        nose_and_mouth(pen, 6, 7, PINK)
        whiskers(pen, 34, 6)
