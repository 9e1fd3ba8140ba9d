"""Plain shapes, the best known first. Their colours only decorate: no two have one outline."""

from functools import partial

from pixeltools import circle, ellipse, path, polygon, rect, star
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import direction
from procedural.art.flourishes import lozenge
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.themes.colors import mix_colors

from .crayon import BLUE, GREEN, ORANGE, PURPLE, RED, WHITE, YELLOW, Crayon
from .panels import Illustration, SetPanel

_TEAL, _ROSE = "#2fb5ab", "#f272a8"


def _regular(sides: int, first: float) -> Shape:
    corners = (84 * direction(first + 360 * corner / sides) for corner in range(sides))
    return polygon([(corner.real, corner.imag) for corner in corners])


_SHAPES: dict[str, tuple[Shape, str]] = {
    "Circle": (circle(0, 0, 78), RED),
    "Square": (rect(-70, -70, 140, 140), BLUE),
    "Triangle": (polygon([(0, -72), (82, 70), (-82, 70)]), GREEN),
    "Star": (star(0, 0, 88, 38), YELLOW),
    "Heart": (symmetric("M 0 -40 C 18 -88 82 -74 82 -22 C 82 18 34 46 0 78"), _ROSE),
    "Rectangle": (rect(-84, -44, 168, 88), ORANGE),
    "Oval": (ellipse(0, 0, 54, 88), PURPLE),
    "Diamond": (lozenge(60, 90), _TEAL),
    "Crescent": (path("M 44 -72 A 80 80 0 1 0 72 48 A 64 64 0 0 1 44 -72 Z"), ORANGE),
    "Cross": (symmetric("M 0 -80 H 26 V -26 H 80 V 26 H 26 V 80 H 0"), PURPLE),
    "Arrow": (symmetric("M 0 -86 L 68 -8 H 28 V 82 H 0"), RED),
    "Ring": (circle(0, 0, 78) + Path(circle(0, 0, 42).curves.reversed()), GREEN),
    "Drop": (symmetric("M 0 -88 C 20 -50 60 -16 60 28 A 60 60 0 0 1 0 88"), BLUE),
    "Semicircle": (path("M -84 42 A 84 84 0 0 1 84 42 Z"), YELLOW),
    "Zigzag": (path("M -84 4 L -42 -42 L 0 4 L 42 -42 L 84 4 V 46 L 42 0 L 0 46 L -42 0 L -84 46 Z"), _TEAL),
    "Pentagon": (_regular(5, -90), _ROSE),
    "Hexagon": (_regular(6, 0), ORANGE),
    "Octagon": (_regular(8, 22.5), BLUE),
}


def _draw(name: str, easel: Easel, design: Design, panel: SetPanel) -> None:
    shape, color = _SHAPES[name]
    easel.fill(panel.shape, design.washed(mix_colors(WHITE, color, 0.2)))
    pen = Crayon(design.small)
    pen.weight *= 1.4
    pen.flat(shape, color)
    easel.add(panel.inset(44).fit(pen, shape.bounds, max_scale=min(panel.width, panel.height) / 200))


PICTURES: dict[str, Illustration] = {name: partial(_draw, name) for name in _SHAPES}
