"""Ways of inking that leave no seam, and let nothing leak past an outline."""

from collections.abc import Callable, Sequence

from pixeltools import stroke, union
from pixeltools.drawing import Path, Shape
from procedural.cards.artwork.easel import Easel, Fill

from .inks import Inks

Part = Callable[[Easel, Inks], None]


def united(easel: Easel, pieces: Sequence[Shape], paint: Fill, weight: float = 1) -> None:
    """Pieces that overlap, as one shape with one contour."""
    easel.line(Path.of(pieces), weight=2 * weight)
    easel.fill(union(pieces), paint)


def adorned(easel: Easel, outline: Shape, paint: Fill, ornament: Easel) -> None:
    """A shape whose ornament ends at its contour."""
    easel.fill(outline, paint)
    easel.add(ornament.clipped(outline))
    easel.line(outline)


def striped(easel: Easel, outline: Shape, paint: Fill, stripes: Shape, color: str, width: float) -> None:
    ornament = easel.blank()
    ornament.fill(stroke(stripes, width), color)
    adorned(easel, outline, paint, ornament)


def cord(easel: Easel, line: Shape, width: float, paint: Fill, weight: float = 0.85) -> None:
    """A band along a line, with a contour."""
    easel.fill(stroke(line, width + 2 * weight * easel.weight), easel.ink)
    easel.fill(stroke(line, width), paint)
