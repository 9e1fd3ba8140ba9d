"""The panel that a figure stands in, with two corners cut away for the indices."""

from pixeltools import path, rect
from pixeltools.drawing import Shape
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.indices import corner

_CLEARANCE, _RADIUS = 18, 20


def inner_edges(design: Design) -> tuple[float, float]:
    """Return the panel's right and bottom."""
    return design.right - design.margin - 4, design.bottom - design.margin - 4


def notch(design: Design, *, joker: bool = False) -> tuple[float, float]:
    """Return the inner corner of what is cut away for the index at the bottom right."""
    place = corner(design, joker=joker)
    return -place.right - _CLEARANCE, -place.bottom - _CLEARANCE - 4


def panel(design: Design, *, joker: bool = False) -> Shape:
    right, bottom = inner_edges(design)
    x, y = notch(design, joker=joker)
    convex, concave = f"a {_RADIUS} {_RADIUS} 0 0 1", f"a {_RADIUS} {_RADIUS} 0 0 0"

    def half(sign: int) -> str:
        """Return path data for the top, the right side and the notch. With −1, it is turned by half."""
        step = sign * _RADIUS
        return (
            f"H {sign * right - step} {convex} {step} {step} V {sign * y - step} {convex} {-step} {step}"
            f"H {sign * x + step} {concave} {-step} {step} V {sign * bottom - step} {convex} {-step} {step}"
        )

    return path(f"M {_RADIUS - x} {-bottom} {half(1)} {half(-1)} Z")


def add_frame(easel: Easel, design: Design, outline: Shape) -> None:
    """Cover whatever lies outside the panel with paper, and outline the panel."""
    easel.fill(
        rect(-2 * design.right, -2 * design.bottom, 4 * design.right, 4 * design.bottom) - outline,
        design.theme.paper,
    )
    easel.line(outline, design.theme.frame, 0.9)
