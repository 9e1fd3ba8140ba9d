"""Animals of the woods and hedges."""

from pixeltools import circle, ellipse, path, stroke
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.sets.crayon import BLUE, ORANGE, PURPLE, WHITE, YELLOW, Crayon, paired

from .parts import arms, nose_and_mouth, sitting_body, teddy_body


def bear(pen: Crayon) -> None:
    fur, light = "#b57a48", "#f0d0a2"
    teddy_body(pen, fur, light, light)
    arms(pen, fur, waving=True)
    pen.fill(circle(73, 21, 5.5), light)
    with pen.tilted(-6):
        pen.solid(paired(circle(45, -72, 21)), fur, (paired(circle(45, -72, 11)), light))
        head = symmetric("M 0 -80 C 42 -80 62 -48 62 -18 C 62 16 32 28 0 28")
        pen.solid(head, fur, (ellipse(0, -4, 27, 23), light))
        pen.eyes(27, -32, 6.5)
        pen.cheeks(42, -10)
        nose_and_mouth(pen, -13, 10)


def fox(pen: Crayon) -> None:
    fur, socks = "#f47b2e", "#5b3a35"
    tip = path("M 50 40 L 66 48 L 72 36 L 82 48 L 100 38 V -10 H 50 Z")
    pen.solid("M 36 94 C 100 102 108 46 82 8 C 76 34 46 40 40 70 Z", fur, (tip, WHITE))
    sitting_body(pen, fur, WHITE, socks)
    with pen.tilted(-5):
        pen.flat(
            paired("M 14 -64 Q 30 -94 54 -108 Q 68 -78 56 -40 Z"), fur, (ellipse(0, -112, 120, 22), socks)
        )
        pen.fill(paired("M 28 -62 Q 36 -78 49 -87 Q 55 -70 50 -52 Z"), WHITE)
        head = symmetric("M 0 -70 C 38 -70 54 -52 60 -30 Q 64 -18 74 -12 C 54 12 22 18 0 28")
        cheeks = paired("M 0 8 C 12 0 12 -24 40 -22 Q 60 -20 80 -10 V 40 H 0 Z")
        pen.solid(head, fur, (cheeks, WHITE))
        pen.eyes(26, -28, 7)
        pen.cheeks(40, -7, 7)
        nose_and_mouth(pen, 2, 8)


def butterfly(pen: Crayon) -> None:
    with pen.tilted(-8):
        lower = paired("M 4 8 C 50 -6 88 22 78 56 C 66 90 14 76 4 30 Z")
        pen.solid(lower, "#f77fae", (paired(circle(47, 42, 16)), WHITE), (paired(circle(47, 42, 9)), PURPLE))
        upper = paired("M 4 -10 C 24 -70 80 -98 90 -56 C 99 -14 62 18 4 12 Z")
        dots = paired(circle(0, 0, 5).at([32 - 6j, 74 - 62j, 73 - 14j]))
        pen.solid(
            upper, BLUE, (paired(circle(55, -36, 17)) | dots, WHITE), (paired(circle(55, -36, 10)), ORANGE)
        )
        pen.mark(paired("M 7 -52 Q 10 -80 24 -90"), weight=1.3)
        pen.flat(paired(circle(25, -91, 5.5)), "#f77fae")
        pen.solid(
            ellipse(0, 22, 13, 46),
            YELLOW,
            (stroke("M -14 8 q 14 8 28 0 M -14 26 q 14 8 28 0 M -14 44 q 14 8 28 0", 6), ORANGE),
        )
        pen.solid(circle(0, -34, 25), YELLOW)
        pen.eyes(10, -37, 4.6)
        pen.cheeks(16, -27, 4.5)
        pen.smile(0, -26, 7)


def snail(pen: Crayon) -> None:
    skin, shell = "#f8dc8c", "#ee7f62"
    pen.limb("M -72 -10 L -82 -48 M -52 -10 L -46 -50", 5, skin)
    pen.flat(circle(-82, -52, 7) + circle(-46, -54, 7), shell)
    body = (
        "M -94 10 C -96 -32 -32 -32 -32 10 L 0 50 L 60 66 Q 80 88 94 94 "
        "Q 98 101 84 101 H -46 C -96 101 -84 50 -94 10 Z"
    )
    pen.solid(body, skin)
    spiral = path("M 26 82 C 70 76 76 30 62 4 C 44 -28 -10 -18 -10 22 C -10 60 42 60 42 26 C 42 4 14 6 18 26")
    pen.solid(circle(26, 20, 62), shell, (stroke(spiral, 15), "#f9b48c"))
    pen.mark(spiral, "#7d3434", 1.2)
    pen.eye(-77, 6, 5.5)
    pen.eye(-52, 6, 5.5)
    pen.cheek(-81, 21, 5)
    pen.cheek(-46, 21, 5)
    pen.smile(-64, 20, 8)
