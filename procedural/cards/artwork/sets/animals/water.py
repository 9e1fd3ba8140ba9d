"""Animals of the pond and the sea."""

from pixeltools import circle, ellipse, path, stroke
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.sets.crayon import CREAM, GREEN, INK, ORANGE, WHITE, YELLOW, Crayon, paired

from .parts import open_mouth


def fish(pen: Crayon) -> None:
    pen.solid("M 44 0 C 60 -30 80 -46 96 -44 Q 96 -14 84 0 Q 96 14 96 44 C 80 46 60 30 44 0 Z", YELLOW)
    pen.mark("M 64 -8 L 84 -28 M 64 8 L 84 28", "#d9932a")
    pen.solid("M -42 -44 C -28 -88 20 -84 36 -28 Z", YELLOW)
    pen.solid("M -22 46 C -14 78 14 76 24 34 Z", YELLOW)
    bands = stroke("M -22 -60 Q 2 0 -22 60 M 22 -60 Q 40 0 22 60", 15)
    pen.solid("M -94 4 C -84 -70 30 -76 60 0 C 30 72 -80 72 -94 4 Z", ORANGE, (bands, WHITE))
    pen.flat("M -22 14 C -6 2 16 4 18 14 C 14 34 -10 32 -22 14 Z", YELLOW)
    pen.flat(circle(-54, -12, 15), WHITE)
    pen.eye(-56, -12, 8.5)
    pen.cheek(-46, 17)
    pen.mark("M -84 15 Q -75 26 -63 19")


def frog(pen: Crayon) -> None:
    pen.flat("M 0 103 L -4 113 C -126 113 -126 76 0 76 C 120 76 126 109 22 113 Z", "#3f9c5e")
    pen.solid(paired(ellipse(0, 0, 22, 36).rotated(32).moved(58, 62)), GREEN)
    pen.limb(paired("M 58 94 L 88 88 M 58 94 L 88 99 M 58 94 L 74 102"), 7, GREEN)
    pen.solid(ellipse(0, 48, 48, 48), GREEN, (ellipse(0, 56, 30, 38), "#e9f5b5"))
    pen.limb(paired("M 38 18 Q 42 62 26 92 M 26 92 L 13 99 M 26 92 L 26 102 M 26 92 L 39 99"), 8, GREEN)
    pen.cluster([ellipse(0, -14, 74, 46), circle(-38, -56, 26), circle(38, -56, 26)], GREEN)
    pen.flat(paired(circle(38, -57, 17)), WHITE)
    pen.eyes(36, -56, 9)
    pen.cheeks(54, -12, 10)
    pen.fill(paired(circle(7, -27, 2)), INK)
    open_mouth(pen, "M 0 -8 Q 22 -8 39 -14 Q 30 18 0 18", ellipse(0, 19, 19, 14))


def whale(pen: Crayon) -> None:
    skin = "#4a86d4"
    spout = symmetric("M 0 -44 C 10 -66 40 -58 38 -38 Q 36 -28 28 -34 C 14 -46 6 -22 4 4 H 0")
    pen.flat(spout.moved(-32, -38), "#a6e4fa")
    pen.flat(circle(0, 0, 4).at([-78 - 62j, 14 - 62j, -32 - 102j]), "#a6e4fa")
    body = (
        "M -96 22 C -96 -58 16 -58 36 4 C 44 26 64 16 64 -14 C 46 -20 40 -38 44 -52 Q 64 -50 72 -34 "
        "Q 80 -50 98 -50 C 100 -34 96 -20 82 -14 C 88 50 40 76 -20 76 C -70 76 -96 58 -96 22 Z"
    )
    belly = path("M -100 32 Q -60 54 -10 46 Q 30 44 60 70 L 0 90 H -100 Z")
    grooves = stroke("M -76 44 Q -66 64 -44 76 M -56 48 Q -44 66 -22 78 M -34 48 Q -22 66 0 76", 1.8)
    pen.solid(body, skin, (belly, "#e4f3fd"), (grooves, "#9dc0e6"))
    pen.flat("M -2 38 C 0 62 18 74 34 72 C 36 56 28 42 18 34", skin)
    pen.eye(-42, 10, 7.5)
    pen.cheek(-26, 26, 9)
    pen.mark("M -94 34 Q -66 50 -46 34")


def turtle(pen: Crayon) -> None:
    skin, shell = "#b5dc6a", "#3f9c5e"
    pen.flat("M 80 58 L 98 70 Q 86 76 72 70 Z", skin)
    pen.limb("M 0 66 V 86 M 40 66 V 86", 18, "#97c455")
    pen.limb("M -20 66 L -24 90 M 60 66 L 64 90", 22, skin)
    pen.solid("M -70 10 Q -66 62 -26 66 L -10 30 L -44 0 Z", skin)
    plate = path("M -17 0 L -9 -15 H 9 L 17 0 L 9 15 H -9 Z")
    middle = plate.at([24 + 2j, 24 + 38j, -8 + 20j, 56 + 20j])
    plates = middle + plate.at([-8 - 16j, 56 - 16j, 24 - 34j, -8 + 56j, 56 + 56j, 88 + 38j, -40 + 38j])
    pen.solid("M -36 58 C -42 -66 90 -66 84 58 Z", shell, (plates, "#7fcb72"))
    pen.limb("M -34 60 Q 24 70 82 60", 11, "#f2d675")
    pen.solid(ellipse(-57, -6, 39, 35), skin)
    pen.eye(-74, -10, 6.5)
    pen.eye(-44, -10, 6.5)
    pen.cheek(-82, 5, 6)
    pen.cheek(-34, 5, 6)
    pen.smile(-59, 6, 10)


def crab(pen: Crayon) -> None:
    shell = "#f0573f"
    pen.limb(paired("M 50 48 Q 82 42 92 64 M 48 60 Q 76 60 82 86 M 38 70 Q 60 78 60 100"), 8, shell)
    pen.limb(paired("M 48 30 Q 76 18 72 -14"), 10, shell)
    pen.solid(paired("M 70 -8 C 38 -14 38 -58 58 -72 L 70 -40 L 84 -70 C 106 -52 100 -10 70 -8 Z"), shell)
    pen.limb(paired("M 18 10 L 20 -14"), 7, shell)
    pen.solid(ellipse(0, 42, 62, 42), shell, (ellipse(0, 92, 54, 26), "#fbb08c"))
    pen.flat(paired(circle(20, -20, 15)), WHITE)
    pen.eyes(19, -19, 7.5)
    pen.cheeks(36, 38, 9)
    open_mouth(pen, "M 0 34 Q 10 34 19 31 Q 16 53 0 53", ellipse(0, 54, 11, 9))


def octopus(pen: Crayon) -> None:
    skin = "#b57fdf"
    behind = paired("M 34 6 C 66 26 96 6 86 -22 M 22 20 C 36 56 34 88 58 86")
    pen.limb(behind, 15, "#9c64cb")
    arms = paired("M 30 14 C 50 60 92 66 88 36 M 11 20 C 20 50 2 78 20 92")
    head = symmetric("M 0 -94 C 66 -94 68 -20 44 10 Q 34 32 0 32")
    pen.limb(arms, 16, skin)
    spots = circle(0, 0, 1).at([22 - 72j, 37 - 58j, 8 - 80j], [7, 4.5, 3.5])
    pen.solid(head, skin, (spots, "#d9b7f2"))
    pen.fill(
        paired(circle(0, 0, 2.8).at([52 + 43j, 66 + 51j, 81 + 50j, 14 + 50j, 12 + 66j, 13 + 82j])), CREAM
    )
    pen.eyes(22, -24, 8)
    pen.cheeks(35, -5)
    pen.smile(0, -4, 12)
