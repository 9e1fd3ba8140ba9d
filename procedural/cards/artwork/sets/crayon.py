"""The sets' one manner of drawing: round shapes, a soft shadow at the lower right, and a dark edge."""

from collections.abc import Iterator
from contextlib import contextmanager

from pixeltools import Region, circle, ellipse, path, stroke, union
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Affine, direction
from procedural.cards.artwork.easel import Easel
from procedural.cards.themes.colors import mix_colors

INK = "#33222b"
WHITE, CREAM, PINK = "#ffffff", "#fff1d8", "#f8a9b2"
RED, ORANGE, YELLOW = "#ea4b43", "#f7902f", "#fdd13e"
GREEN, BLUE, PURPLE, BROWN = "#6cbf4b", "#4a9fe3", "#a578d6", "#a96f42"
CHARCOAL = "#48424f"
SHINE, _SHADOW = "#ffffffa0", "#5a2a5522"

Line = str | Shape
"""SVG path data, or a shape."""
Patch = tuple[Region, str]


def paired(line: Line) -> Shape:
    """Return a shape with its mirror image in x = 0."""
    return _shape(line).paired()


class Crayon(Easel):
    def __init__(self, small: bool) -> None:
        super().__init__(INK, 3.0 if small else 2.2, small)

    @contextmanager
    def tilted(self, degrees: float) -> Iterator[None]:
        """Turn what is drawn inside the `with` block about the origin, which is at an animal's chin."""
        first = len(self.layers)
        yield
        self.layers[first:] = [layer.transformed(Affine(direction(degrees))) for layer in self.layers[first:]]

    def solid(self, outline: Line, color: str, *patches: Patch) -> None:
        """Draw a shaded body with a contour. Its patches are clipped to it."""
        shape = _shape(outline)
        self._color_in(shape, color, patches)
        self.line(shape, _edge(color))

    def cluster(self, pieces: list[Shape], color: str, *patches: Patch) -> None:
        """Draw pieces that overlap as one shaded body."""
        self.line(Path.of(pieces), _edge(color), 2)
        self._color_in(union(pieces), color, patches)

    def flat(self, outline: Line, color: str, *patches: Patch) -> None:
        """Draw a part that is too small for a shadow, with a contour."""
        shape = _shape(outline)
        self._color_in(shape, color, patches, shaded=False)
        self.line(shape, _edge(color))

    def limb(self, line: Line, width: float, color: str, *patches: Patch) -> None:
        """Draw a thick line with a contour, as for a leg or a tail."""
        self.fill(stroke(line, width + 2 * self.weight), _edge(color))
        self._color_in(stroke(line, width), color, patches, shaded=False)

    def mark(self, line: Line, color: str = INK, weight: float = 1) -> None:
        self.line(_shape(line), color, weight)

    def eye(self, x: float, y: float, size: float) -> None:
        self.fill(ellipse(x, y, size, 1.15 * size), INK)
        self.fill(circle(x - 0.3 * size, y - 0.42 * size, 0.36 * size), WHITE)
        if not self.small:
            self.fill(circle(x + 0.36 * size, y + 0.45 * size, 0.16 * size), WHITE)

    def eyes(self, x: float, y: float, size: float) -> None:
        self.eye(-x, y, size)
        self.eye(x, y, size)

    def cheek(self, x: float, y: float, size: float = 8) -> None:
        self.fill(ellipse(x, y, size, 0.7 * size), "#ff8d98c0")

    def cheeks(self, x: float, y: float, size: float = 8) -> None:
        self.cheek(-x, y, size)
        self.cheek(x, y, size)

    def smile(self, x: float, y: float, reach: float) -> None:
        self.mark(f"M {x - reach} {y} Q {x} {y + reach} {x + reach} {y}")

    def _color_in(self, body: Region, color: str, patches: tuple[Patch, ...], shaded: bool = True) -> None:
        self.fill(body, color)
        for patch, patch_color in patches:
            self.fill(patch & body, patch_color)
        if shaded and not self.small:
            self.fill(body - body.moved(-4, -5), _SHADOW)


def _shape(line: Line) -> Shape:
    return path(line) if isinstance(line, str) else line


def _edge(color: str) -> str:
    return mix_colors(color, INK, 0.85)
