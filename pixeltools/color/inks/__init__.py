"""How much a pixel resembles a source colour.

An ink is a colour with all its shades and tints. Two 8-bit measures place a pixel:
`distance` is how far its hue is from the ink's, and `amount` is how much of the ink it holds.
"""

from functools import lru_cache

from .base import (
    CORE_DISTANCE as CORE_DISTANCE,
    DEFAULT_TOLERANCE as DEFAULT_TOLERANCE,
    LIMIT_DISTANCE as LIMIT_DISTANCE,
    MIN_CHROMA as MIN_CHROMA,
    NEAR_DISTANCE as NEAR_DISTANCE,
    RELATED_DISTANCE as RELATED_DISTANCE,
    VIVID_AMOUNT as VIVID_AMOUNT,
    Color as Color,
    Conversion as Conversion,
    Ink as Ink,
    Reading as Reading,
    distinct_share as distinct_share,
)
from .grey import GreyInk as GreyInk
from .hue import HueInk as HueInk
from .hue_windows import hue_of as hue_of, hue_window


@lru_cache(maxsize=64)
def ink_for(color: Color, tolerance: float, from_srgb: Conversion | None = None) -> Ink:
    """Make a colour's ink. With `from_srgb`, an sRGB colour and its hue window move into the image's space."""
    stored = from_srgb(color) if from_srgb else color
    if max(stored) - min(stored) < MIN_CHROMA:
        return GreyInk(stored, tolerance)
    return HueInk(stored, tolerance, hue_window(color, tolerance, from_srgb))
