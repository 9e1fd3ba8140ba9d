"""Drawing a figure's parts with one clean contour each."""

from collections.abc import Callable, Sequence

from pixeltools import stroke, union
from pixeltools.drawing import Path, Shape
from procedural.cards.artwork.easel import Easel, Fill

from .inks import Inks

Part = Callable[[Easel, Inks], None]
"""Draws one part of a figure, such as a crown or a prop."""


def draw_union(easel: Easel, pieces: Sequence[Shape], paint: Fill, weight: float = 1) -> None:
    """Draw pieces that overlap as one shape, with one contour."""
    easel.line(Path.of(pieces), weight=2 * weight)
    easel.fill(union(pieces), paint)


def draw_decorated(easel: Easel, outline: Shape, paint: Fill, ornament: Easel) -> None:
    """Draw a shape with an ornament that is clipped to it, and then its contour."""
    easel.fill(outline, paint)
    easel.add(ornament.clipped(outline))
    easel.line(outline)


def draw_striped(easel: Easel, outline: Shape, paint: Fill, stripes: Shape, color: str, width: float) -> None:
    """Draw a shape with stripes along the given lines, clipped to it."""
    ornament = easel.blank()
    ornament.fill(stroke(stripes, width), color)
    draw_decorated(easel, outline, paint, ornament)


def draw_cord(easel: Easel, line: Shape, width: float, paint: Fill, weight: float = 0.85) -> None:
    """Draw a band along a line, with a contour."""
    easel.fill(stroke(line, width + 2 * weight * easel.weight), easel.ink)
    easel.fill(stroke(line, width), paint)
