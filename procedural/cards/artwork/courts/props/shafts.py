"""The part that a hand closes around."""

from pixeltools import rect
from procedural.art import patterns
from procedural.cards.artwork.easel import Easel, Fill


def shaft(easel: Easel, top: float, paint: Fill, width: float = 15) -> None:
    easel.shape(rect(-width / 2, top, width, 70 - top, 5), paint)


def binding(ribbon: str, wood: str, degrees: float = 55) -> Fill:
    """Return a paint that looks like a ribbon wound around a shaft."""
    return patterns.stripes(20, ribbon, wood, weight=0.35).rotated(degrees)
