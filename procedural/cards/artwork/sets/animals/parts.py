"""What animals share: a sitting body, and the parts of a face."""

from pixeltools import ellipse, path
from pixeltools.drawing import Shape
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.sets.crayon import INK, PINK, SHINE, Crayon, Patch, paired


def sitting_body(pen: Crayon, fur: str, bib: str, paws: str, *patches: Patch) -> None:
    """Draw a body on its haunches, as a cat sits."""
    pen.solid(paired(ellipse(34, 76, 18, 23)), fur, *patches)
    pen.flat(paired(ellipse(44, 94, 15, 8)), paws)
    trunk = symmetric("M 0 5 C 34 5 42 50 34 84 Q 30 97 0 96")
    pen.solid(trunk, fur, *patches, (ellipse(0, 36, 20, 34), bib))
    leg = paired("M 28 56 Q 27 76 24 88 C 34 106 -6 106 1 88 Q 3 78 4 68")
    pen.flat(leg, fur, (ellipse(0, 104, 50, 17), paws))
    pen.detail(paired("M 11 101 v -5 M 18 101 v -5"))


def teddy_body(pen: Crayon, fur: str, tummy: str, soles: str, *patches: Patch) -> None:
    """Draw a body with its legs out in front, as a toy sits."""
    pen.solid(
        symmetric("M 0 5 C 34 5 46 46 44 70 Q 42 97 0 97"), fur, (ellipse(0, 66, 24, 25), tummy), *patches
    )
    pen.solid(paired(ellipse(0, 0, 17, 19).rotated(24).moved(38, 84)), fur)
    pen.fill(paired(ellipse(0, 0, 9.5, 11).rotated(24).moved(38, 85)), soles)


def arms(pen: Crayon, fur: str, *patches: Patch, waving: bool = False) -> None:
    """Draw the arms of `teddy_body`, with the paws on its tummy or around what it holds."""
    resting = path("M 30 24 C 54 34 50 62 28 64 C 14 65 13 48 26 44")
    raised = "M 32 30 C 50 32 58 22 66 14 C 78 4 90 18 80 32 C 70 46 56 54 39 54"
    pen.flat(resting.mirrored(), fur, *patches)
    pen.flat(raised if waving else resting, fur, *patches)


def nose_and_mouth(pen: Crayon, y: float, size: float, color: str = INK) -> None:
    pen.mark(paired(f"M 0 {y} v {size * 0.7 + 3} c 1 8 11 8 13 1"))
    nose = symmetric("M 0 -0.6 C 1.5 -0.7 1.1 0.4 0 0.8").scaled(size).moved(0, y)
    pen.flat(nose, color)
    if size > 7:
        pen.detail(path(f"M -4 {y - 2} h 4"), SHINE, 1)


def open_mouth(pen: Crayon, right_half: str, tongue: Shape) -> None:
    pen.flat(symmetric(right_half), "#8f3340", (tongue, PINK))


def whiskers(pen: Crayon, x: float, y: float) -> None:
    pen.mark(paired(f"M {x} {y} l 28 -6 M {x} {y + 6} l 28 3"), weight=0.7)
