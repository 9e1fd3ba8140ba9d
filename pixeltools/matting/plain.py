"""Mattes with no edges to un-mix."""

from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Indices, Mask, Pixels, has_alpha
from pixeltools.color import oklab
from pixeltools.color.inks import Color

from .matte import NO_BLENDS, Coverage, Matte, as_colors, samples_at

_HALF_A_STEP = 0.002  # of 16 bits, on the scale of 255


def visible_places(pixels: Pixels, top: int, bottom: int) -> Indices:
    """Return the flat indices of the pixels in these rows that are not wholly transparent."""
    width = pixels.shape[1]
    if has_alpha(pixels):
        places: Indices = np.flatnonzero(pixels[top:bottom, :, 3]) + top * width
        return places
    return np.arange(top * width, bottom * width)


class FullMatte:
    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        return Coverage(visible_places(pixels, top, bottom), NO_BLENDS)


@dataclass(frozen=True)
class AreaMatte:
    """All that is visible of an area at full size."""

    area: Mask

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        places = visible_places(pixels, top, bottom)
        return Coverage(places[self.area.take(places)], NO_BLENDS)


@dataclass(frozen=True)
class ExactMatte:
    """The pixels within an Oklab distance of one colour, unless they are nearer to a rival."""

    color: Color
    rivals: list[Color]
    tolerance: float

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        if self.tolerance:
            places = visible_places(pixels, top, bottom)
            colors = as_colors(samples_at(pixels, places))
            distance = oklab.distance(colors, np.array(self.color))
            matches = distance <= self.tolerance
            for rival in self.rivals:
                matches &= distance < oklab.distance(colors, np.array(rival))
            return Coverage(places[matches], NO_BLENDS)

        strip = pixels[top:bottom].reshape(-1, pixels.shape[2])
        matches = strip[:, 3] > 0 if has_alpha(pixels) else np.ones(len(strip), bool)
        for plane, value in zip(as_colors(strip.T[:3]), self.color, strict=True):
            matches &= np.abs(plane - np.float32(value)) < _HALF_A_STEP
        return Coverage(np.flatnonzero(matches) + top * pixels.shape[1], NO_BLENDS)


@dataclass(frozen=True)
class PinnedMatte:
    """A matte with single pixels overruled: they are left out, unless they are `taken` whole."""

    matte: Matte
    taken: list[int]
    overruled: list[int]

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        solid, blends = self.matte.coverage(pixels, top, bottom)
        strip = range(top * pixels.shape[1], bottom * pixels.shape[1])
        if not (places := [place for place in self.overruled if place in strip]):
            return Coverage(solid, blends)
        taken = np.array([place for place in self.taken if place in strip], solid.dtype)
        solid = np.concatenate([solid[~np.isin(solid, places, kind="sort")], taken])
        return Coverage(solid, blends.where(~np.isin(blends.places, places, kind="sort")))
