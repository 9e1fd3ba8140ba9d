"""Animals of hot countries."""

from pixeltools import circle, ellipse, path, rect
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.sets.crayon import BROWN, CREAM, INK, PINK, WHITE, YELLOW, Crayon, paired

from .parts import nose_and_mouth, open_mouth, sitting_body, teddy_body


def lion(pen: Crayon) -> None:
    fur, mane = "#fbc555", "#cf6a2b"
    pen.limb("M 44 88 Q 84 90 82 60", 6, fur)
    pen.flat("M 82 66 C 66 58 76 44 86 36 C 94 48 96 64 82 66 Z", mane)
    sitting_body(pen, fur, CREAM, fur)
    with pen.tilted(-4):
        locks = [circle(0, -58, 21).rotated(30 * lock).moved(0, -30) for lock in range(12)]
        pen.cluster([circle(0, -30, 60), *locks], mane)
        pen.flat(paired(circle(37, -66, 14)), fur, (paired(circle(37, -66, 7)), "#e8923f"))
        head = symmetric("M 0 -74 C 34 -74 50 -50 50 -24 C 50 6 24 18 0 18")
        pen.solid(head, fur, (ellipse(0, -2, 25, 19), CREAM))
        pen.eyes(22, -34, 6.5)
        pen.cheeks(34, -16, 7)
        nose_and_mouth(pen, -14, 9, "#7b4030")


def elephant(pen: Crayon) -> None:
    skin, hide = "#aebfdc", "#8fa3c7"
    pen.limb("M 44 50 Q 66 54 68 74", 3, hide)
    pen.flat(ellipse(68, 78, 4, 7), "#5f7096")
    pen.solid(paired(rect(22, 50, 30, 46, 9)), "#7c90b6")
    nails = paired(circle(0, 0, 5.5).at([11 + 100j, 22 + 100j, 33 + 100j])), CREAM
    pen.solid(
        symmetric("M 0 0 C 60 0 56 56 41 72 V 96 Q 41 102 35 102 H 9 Q 3 102 3 96 V 76 H 0"), hide, nails
    )
    ears = paired("M 30 -66 C 60 -104 102 -80 97 -36 C 94 0 72 24 52 14 Q 38 6 30 -10 Z")
    pen.solid(ears, skin, (paired("M 40 -56 C 62 -86 88 -70 85 -36 C 83 -10 68 8 54 0 Z"), "#f6c3cb"))
    pen.flat(paired("M 17 4 Q 18 28 38 30 Q 30 18 32 0 Z"), WHITE)
    trunk = path(
        "M 17 0 C 18 44 4 68 -30 68 C -58 68 -74 56 -76 38 Q -68 30 -58 34 C -52 54 -12 58 -15 24 L -17 0 Z"
    )
    pen.cluster([ellipse(0, -34, 49, 48), trunk], skin)
    pen.mark("M -8 0 q 8 4 16 0 M -7 12 q 7 4 14 0 M -6 24 q 6 4 12 1", "#6f82a5", 0.8)
    pen.mark("M 0 -83 q -2 -8 -8 -10 M 0 -83 q 2 -8 7 -12")
    pen.eyes(23, -34, 7)
    pen.cheeks(33, -16)


def monkey(pen: Crayon) -> None:
    fur, skin = "#96603c", "#fbd7ac"
    pen.limb("M 40 84 C 96 92 100 28 76 28 C 60 28 62 50 76 48", 7, fur)
    teddy_body(pen, fur, skin, skin)
    pen.limb("M 24 14 C 52 30 52 58 26 56 M -24 14 Q -44 54 -68 42", 13, fur)
    banana = "M -76 0 l 6 3 l -3 7 C -80 30 -74 50 -56 66 Q -54 72 -62 72 C -98 66 -104 26 -79 7 Z"
    pen.solid(banana, YELLOW, (circle(-73, 0, 6) + circle(-55, 71, 6), BROWN))
    pen.detail(path("M -80 16 C -92 34 -84 56 -68 65"), "#c98d1c")
    pen.flat(circle(22, 56, 9) + circle(-70, 41, 9), skin)
    with pen.tilted(6):
        pen.solid(paired(circle(61, -30, 21)), fur, (paired(circle(62, -30, 13)), skin))
        tuft = path("M -14 -74 Q -14 -92 -4 -98 Q -4 -90 0 -86 Q 6 -96 16 -96 Q 10 -88 14 -74 Z")
        face = paired(circle(19, -38, 24)) | circle(0, -30, 20) | ellipse(0, -4, 41, 26)
        pen.cluster([ellipse(0, -28, 56, 54), tuft], fur, (face, skin))
        pen.eyes(19, -36, 7)
        pen.cheeks(30, -12, 7)
        pen.fill(paired(ellipse(4.5, -17, 2, 2.8)), INK)
        open_mouth(pen, "M 0 -4 Q 10 -4 19 -7 Q 16 13 0 13", ellipse(0, 14, 11, 9))


def giraffe(pen: Crayon) -> None:
    fur, spot = "#fbcd55", "#c9782f"
    pen.limb("M 58 40 Q 76 44 76 62", 3, fur)
    pen.flat(ellipse(76, 68, 5, 9), spot)
    hooves = rect(-100, 92, 200, 20), "#6d4630"
    pen.limb("M 4 60 V 94 M 38 60 V 94", 9, "#eab545", hooves)
    pen.limb("M -3 -48 L 6 0 Q 8 16 18 22", 9, spot)
    body = path(
        "M -30 -50 L -22 46 L -20 100 H -7 L -3 68 Q 22 74 46 66 L 50 100 H 63 L 65 48 "
        "C 64 22 30 26 18 22 Q 6 18 4 0 L -4 -50 Z"
    )
    places = [-6 - 14j, -22 + 2j, -2 + 16j, -14 + 38j, 12 + 40j, 36 + 32j, 30 + 57j, 56 + 48j, -2 + 60j]
    spots = rect(-7.5, -7, 15, 14, 5).at(places, [1, 0.9 + 0.3j, 0.9 - 0.4j] * 3)
    pen.solid(body, fur, (spots, spot), hooves)
    head = Crayon(pen.small)
    _giraffe_head(head, fur, spot)
    pen.add(head.scaled(1.1).rotated(-8).moved(-18, -53))


def _giraffe_head(pen: Crayon, fur: str, spot: str) -> None:
    pen.limb(paired("M 11 -24 L 14 -44"), 5, fur)
    pen.flat(paired(circle(14, -46, 6)), spot)
    pen.flat(paired("M 26 -14 Q 40 -34 60 -26 Q 52 -4 28 -4 Z"), fur, (paired(ellipse(43, -18, 8, 4)), PINK))
    pen.solid(symmetric("M 0 -31 C 36 -31 38 0 28 20 L 0 30"), fur, (ellipse(0, -28, 9, 9), spot))
    pen.solid(ellipse(0, 21, 31, 18), CREAM)
    pen.eyes(16, -7, 5.5)
    pen.fill(paired(ellipse(9, 14, 2, 2.8)), INK)
    pen.smile(0, 24, 10)
