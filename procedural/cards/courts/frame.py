"""The panel that a figure stands in, with two corners cut away for the indices."""

from pixeltools import path, rect
from pixeltools.regions.paths import Shape

from ..easel import Design, Easel
from ..indices import corner

_CLEARANCE, _RADIUS = 18, 20


def inner_edges(design: Design) -> tuple[float, float]:
    """The panel's right and bottom."""
    return design.right - design.margin - 4, design.bottom - design.margin - 4


def notch(design: Design, *, joker: bool = False) -> tuple[float, float]:
    """The inner corner of what is cut away at the bottom right."""
    place = corner(design, joker=joker)
    return -place.right - _CLEARANCE, -place.bottom - _CLEARANCE - 4


def panel(design: Design, *, joker: bool = False) -> Shape:
    right, bottom = inner_edges(design)
    (x, y), r = notch(design, joker=joker), _RADIUS

    def half(sign: int) -> str:
        s, turn = sign * r, f"a {r} {r} 0 0"
        return (
            f"H {sign * right - s} {turn} 1 {s} {s} V {sign * y - s} {turn} 1 {-s} {s}"
            f"H {sign * x + s} {turn} 0 {-s} {s} V {sign * bottom - s} {turn} 1 {-s} {s}"
        )

    return path(f"M {r - x} {-bottom} {half(1)} {half(-1)} Z")


def add_frame(easel: Easel, design: Design, outline: Shape) -> None:
    """Covers whatever has strayed outside the panel."""
    easel.fill(
        rect(-2 * design.right, -2 * design.bottom, 4 * design.right, 4 * design.bottom) - outline,
        design.theme.paper,
    )
    easel.line(outline, design.theme.frame, 0.9)
