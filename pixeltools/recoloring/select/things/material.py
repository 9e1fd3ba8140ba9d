"""A thing's main material, and the parts of it that are something else: a buckle, a window, lettering."""

from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.grids import dilate, erode, label, local_range
from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.recoloring.select.segmentation import color_distance

SAME_COLOR, VERY_SAME_COLOR = 0.17, 0.1  # `color_distance`
_MOST_SAMPLES = 300
# These are chromaticities, as in `features_of`.
_COLORFUL, _VIVID = 0.25, 0.45
_OTHER_HUE = 0.16  # No light or shade on a material moves it this far aside.
_HUE_DRIFT = 0.15  # A stronger colour may stray further, by this much of its chromaticity.
_LEAST_TINT = 0.13  # Glare with less of the material's colour than this could be a grey part.
_TINT_DEGREES = 14
_SAME_HUE = 0.4  # of `_OTHER_HUE`
_LEAST_SATURATION = 0.3  # of the material's
_MOST_SHADING = 1.0  # of log lightness, on a material with little colour
_CRISP = 0.55  # The share of its difference that a separate part makes within a cell of its outline.
_MOST_FADED = 0.05  # of a colourful thing. Glare or shadow takes all colour from no more.
_LEAST_PART = 4  # cells
_PATTERN_SHARE = 0.6  # of a thing
_PATTERN_GAP = 0.05  # of a thing's width: how near a pattern's colours are to each other
_PATTERN_SPREAD, _TONE_PATTERN_SPREAD = 0.7, 0.85  # The share of each colour that is so near.


@dataclass(frozen=True)
class Material:
    """Its methods take `(3, ...)` colours as `features_of` gives them."""

    color: Floats

    @classmethod
    def commonest_in(cls, features: Floats, cells: Mask) -> "Material":
        """The colour that most of the cells are near."""
        inner = erode(cells)
        places = np.flatnonzero(inner if inner.any() else cells)
        samples = features.reshape(3, -1)[:, places[:: 1 + len(places) // _MOST_SAMPLES]]
        are_alike = color_distance(samples[:, :, None], samples[:, None]) < SAME_COLOR
        return cls(np.median(samples[:, are_alike[are_alike.sum(axis=1).argmax()]], axis=1))

    @property
    def chroma(self) -> float:
        return float(np.hypot(*self.color[:2]))

    @property
    def is_colorful(self) -> bool:
        return self.chroma > _COLORFUL

    @property
    def is_vivid(self) -> bool:
        """More so than skin, wood or stone, so that its colour alone tells it from other things."""
        return self.chroma > _VIVID

    @property
    def is_warm(self) -> bool:
        return bool(self.color[0] > _LEAST_TINT)

    def is_like(self, features: Floats, within: float = SAME_COLOR) -> Mask:
        return color_distance(features, self.color.reshape(3, *[1] * (features.ndim - 1))) < within

    def is_same(self, features: Floats) -> Mask:
        """Like it, and close in hue too. Cream is like white, but is not the same paint."""
        return self.is_like(features) & (self.differences(features)[0] < _SAME_HUE)

    def is_its_glare(self, features: Floats) -> Mask:
        """Lighter than the material, and still tinted by it. Never true for a material with little colour."""
        along, aside = self._project(features)
        is_tinted = (along > _LEAST_TINT) & (np.abs(aside) < along * np.tan(np.radians(_TINT_DEGREES)))
        result: Mask = is_tinted & (features[2] > self.color[2]) & self.is_colorful
        return result

    def differences(self, features: Floats) -> tuple[Floats, Floats]:
        """How far colours are from the material in hue, and in tone. Above 1, they may be another material."""
        along, aside = self._project(features)
        beyond = along - along.clip(0, 1 if self.is_colorful else 2 * self.chroma)
        hue = np.sqrt(aside * aside + beyond * beyond) / (_OTHER_HUE + _HUE_DRIFT * np.maximum(along, 0))
        if self.is_colorful:
            return hue, (1 - along / self.chroma) / (1 - _LEAST_SATURATION)
        return hue, np.abs(features[2] - self.color[2]) / _MOST_SHADING

    def could_be(self, features: Floats) -> Mask:
        """Whether light or shade on the material explains these colours."""
        return (np.maximum(*self.differences(features)) <= 1) | self.is_its_glare(features)

    def _project(self, features: Floats) -> tuple[Floats, Floats]:
        """The chromaticity along the material's hue, and across it."""
        hue = np.arctan2(self.color[1], self.color[0])
        cosine, sine = np.cos(hue), np.sin(hue)
        return features[0] * cosine + features[1] * sine, features[1] * cosine - features[0] * sine


def is_patterned(features: Floats, thing: Mask, material: Material) -> bool:
    """Whether the material and other colours are mingled all over a thing."""
    inner = erode(thing, 2)
    area, others = np.count_nonzero(inner), inner & ~material.could_be(features)
    own, gap = inner & ~others, max(1, round(_PATTERN_GAP * area**0.5))
    # A bus has dark windows, tyres and trim nearly all over. So a pattern in tone alone must be more even.
    is_in_hue = 2 * np.count_nonzero(others & (material.differences(features)[0] > 1)) > np.count_nonzero(
        others
    )
    least = _PATTERN_SPREAD if is_in_hue else _TONE_PATTERN_SPREAD
    if np.count_nonzero(others) > _PATTERN_SHARE * area:  # A pattern of many colours has little of each.
        return bool(np.count_nonzero(own & dilate(others, gap)) > least * np.count_nonzero(own))
    return all(
        np.count_nonzero(one & dilate(other, gap)) > least * np.count_nonzero(one)
        for one, other in ((own, others), (others, own))
    )


def find_other_parts(features: Floats, thing: Mask, material: Material) -> Mask:
    """The cells of a thing that are not its material.

    Another hue is another material. Another tone is one only behind a crisp edge, since glare and shadows fade in.
    """
    hue, tone = material.differences(features)
    tone = tone.clip(0, 2)
    others = thing & ~material.could_be(features)
    parts = label(others, diagonal=True)
    count = int(parts.max()) + 1

    def mean(values: Floats | Mask, where: Mask) -> Floats:
        sums, sizes = np.bincount(parts[where], values[where], count), np.bincount(parts[where], None, count)
        means: Floats = sums / np.maximum(sizes, 1)
        return means

    outline = others & dilate(thing & ~others)
    is_crisp = mean(local_range(tone), outline) > _CRISP * mean(tone, others)
    sizes = np.bincount(parts[others], None, count)
    is_large = (sizes > _MOST_FADED * np.count_nonzero(thing)) & material.is_colorful
    is_other = (is_crisp | is_large | (mean(hue > 1, others) > 0.5)) & (sizes >= _LEAST_PART)
    result: Mask = is_other.take(parts) & others
    return result
