"""The colours that people call by each name."""

import colorsys
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.color.inks import MIN_CHROMA
from pixeltools.color.parsing import parse_color


class Family(NamedTuple):
    """Colours that people call by one name, as ranges of HSV."""

    hue: tuple[float, float]
    saturation: tuple[float, float]
    value: tuple[float, float]

    def contains(self, colors: Floats) -> Mask:
        red, green, blue = colors
        top = colors.max(axis=0)
        hue = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))
        saturation, value = np.ptp(colors, axis=0) / np.maximum(top, 1), top / 255
        result: Mask = (hue - self.hue[0]) % 360 <= self.hue[1] - self.hue[0]
        result &= (self.saturation[0] <= saturation) & (saturation <= self.saturation[1])
        result &= (self.value[0] <= value) & (value <= self.value[1])
        return result


MISLEADING = {"brown"}
"""Names whose CSS colour is not what people mean: CSS's brown is a red. The picture's own version is taken instead."""

_ANY_HUE = (0, 360)
PASTEL_WARM = Family((-45, 45), (0, 0.55), (0, 1))  # Pink, beige and skin, which have names of their own.
EARTHY = Family((-5, 36), (0, 1), (0, 1))  # Wood, brick and skin, which most pictures have a lot of.
_NAVY = [Family((195, 265), (0.2, 1), (0.1, 0.55))]
_GREY = [Family(_ANY_HUE, (0, 0.15), (0.28, 0.8))]
_FAMILIES = {
    # Toward orange lie skin, wood and brick walls, so there only a deep colour is red.
    "red": [
        Family((-25, 3), (0.4, 1), (0.25, 1)),  # Chocolate is as dark, but duller.
        Family((-25, 3), (0.33, 1), (0.45, 1)),
        Family((-25, 0), (0.24, 1), (0.85, 1)),
        Family((3, 14.5), (0.68, 1), (0.35, 1)),
    ],
    "pink": [Family((-55, 5), (0.18, 0.95), (0.5, 1))],
    "orange": [Family((11, 42), (0.6, 1), (0.6, 1))],
    "yellow": [Family((38, 70), (0.35, 1), (0.5, 1))],
    "green": [Family((65, 172), (0.2, 1), (0.15, 1))],
    "blue": [Family((188, 262), (0.25, 1), (0.2, 1))],
    "purple": [Family((255, 325), (0.2, 1), (0.15, 1))],
    "brown": [Family((8, 42), (0.3, 1), (0.15, 0.72))],
    "navy": _NAVY,
    "navyblue": _NAVY,
    "black": [Family(_ANY_HUE, (0, 0.3), (0, 0.27))],
    "white": [Family(_ANY_HUE, (0, 0.14), (0.66, 1))],
    "gray": _GREY,
    "grey": _GREY,
}


def in_family(name: str, colors: Floats) -> Mask:
    """Return whether people call each of the `(3, ...)` RGB colours by this name."""
    families = _FAMILIES.get(name) or [_family_around(name)]
    result: Mask = np.any([family.contains(colors) for family in families], axis=0)
    return result


def _family_around(name: str) -> Family:
    """Return the family of a name that is more exact than the basic ones."""
    color = parse_color(name)[:3]
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in color))
    if max(color) - min(color) < MIN_CHROMA:
        return Family(hue=_ANY_HUE, saturation=(0, saturation + 0.12), value=(value - 0.15, value + 0.15))
    # Real things are duller and darker than their swatch, so the ranges reach further down than up.
    return Family(
        hue=(360 * hue - 20, 360 * hue + 20),
        saturation=(0.45 * saturation, saturation + 0.3),
        value=(value - 0.28, value + 0.2),
    )
