"""Mattes with no edges to un-mix."""

from dataclasses import dataclass

import numpy as np

from ... import oklab
from ...arrays import Indices, Pixels, has_alpha
from ..inks import Color
from .blends import NO_BLENDS, Matte, as_colors, samples_at

_HALF_A_STEP = 0.002  # of 16 bits, on the scale of 255


def _visible(pixels: Pixels, top: int, bottom: int) -> Indices:
    width = pixels.shape[1]
    if has_alpha(pixels):
        places: Indices = np.flatnonzero(pixels[top:bottom, :, 3]) + top * width
        return places
    return np.arange(top * width, bottom * width)


class Everything:
    def matte(self, pixels: Pixels, top: int, bottom: int) -> Matte:
        return Matte(_visible(pixels, top, bottom), NO_BLENDS)


@dataclass(frozen=True)
class ExactColor:
    """The pixels within an Oklab distance of one colour, unless they are nearer to a rival."""

    color: Color
    rivals: list[Color]
    tolerance: float

    def matte(self, pixels: Pixels, top: int, bottom: int) -> Matte:
        if self.tolerance:
            places = _visible(pixels, top, bottom)
            colors = as_colors(samples_at(pixels, places))
            distance = oklab.distance(colors, np.array(self.color))
            matches = distance <= self.tolerance
            for rival in self.rivals:
                matches &= distance < oklab.distance(colors, np.array(rival))
            return Matte(places[matches], NO_BLENDS)

        strip = pixels[top:bottom].reshape(-1, pixels.shape[2])
        matches = strip[:, 3] > 0 if has_alpha(pixels) else np.ones(len(strip), bool)
        for plane, value in zip(as_colors(strip.T[:3]), self.color, strict=True):
            matches &= np.abs(plane - np.float32(value)) < _HALF_A_STEP
        return Matte(np.flatnonzero(matches) + top * pixels.shape[1], NO_BLENDS)
