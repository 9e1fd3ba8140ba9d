"""How much a pixel resembles a source colour.

An ink is a colour with all its shades and tints. Two 8-bit measures place a pixel:
`distance` is how far its hue is from the ink's, and `amount` is how much of the ink it holds.
"""

from functools import lru_cache

from .base import (
    CORE,
    DEFAULT_TOLERANCE,
    LEAST_CHROMA,
    LIMIT,
    NEAR,
    RELATED,
    VIVID,
    Color,
    Conversion,
    Ink,
    Reading,
)
from .grey import GreyInk
from .hue import HueInk
from .hue_windows import hue_of, hue_window

__all__ = [
    "CORE",
    "DEFAULT_TOLERANCE",
    "LEAST_CHROMA",
    "LIMIT",
    "NEAR",
    "RELATED",
    "VIVID",
    "Color",
    "Conversion",
    "GreyInk",
    "HueInk",
    "Ink",
    "Reading",
    "hue_of",
    "ink_for",
]


@lru_cache(maxsize=64)
def ink_for(color: Color, tolerance: float, from_srgb: Conversion | None = None) -> Ink:
    """The ink of a colour. With `from_srgb`, an sRGB colour and its hue window move into the image's space."""
    stored = from_srgb(color) if from_srgb else color
    if max(stored) - min(stored) < LEAST_CHROMA:
        return GreyInk(stored, tolerance)
    return HueInk(stored, tolerance, hue_window(color, tolerance, from_srgb))
