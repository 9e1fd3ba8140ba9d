"""A thing's main material, and the parts of it that are something else: a buckle, a window, lettering."""

from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.grids import dilate, erode, label_components, local_range
from pixeltools.arrays.pixels import Floats, Mask
from pixeltools.recoloring.select.segmentation import color_distance
from pixeltools.recoloring.tuning import TuningTable


class MaterialThresholds(TuningTable):
    same_color: float = 0.17  # `color_distance`
    very_same_color: float = 0.1  # `color_distance`
    max_samples: int = 300  # cells
    colorful: float = 0.25  # chromaticity, as in `features_of`
    vivid: float = 0.45  # chromaticity
    other_hue: float = 0.16  # chromaticity. No light or shade on a material moves it this far aside.
    hue_drift: float = 0.15  # share of its chromaticity, by which a stronger colour may stray further
    min_tint: float = 0.13  # chromaticity. Glare with less could be a grey part.
    tint_degrees: float = 14
    min_saturation: float = 0.3  # share of the material's
    max_shading: float = 1.0  # log lightness, on a material with little colour
    same_hue: float = 0.4  # as `Material.differences` gives it
    shade_hue: float = 0.375  # likewise
    shade_tone: float = 0.75  # likewise
    crisp: float = 0.55  # share of its difference that a separate part makes within a cell of its outline
    max_faded: float = 0.05  # share of a colourful thing, from which glare or shadow takes all colour
    min_part: int = 4  # cells
    pattern_share: float = 0.6  # of a thing
    pattern_gap: float = 0.05  # share of a thing's width: how near a pattern's colours are to each other
    hue_mingling: float = 0.7  # share of each colour that is so near
    tone_mingling: float = 0.85  # the same, for a pattern in tone alone


MATERIAL = MaterialThresholds()


@dataclass(frozen=True)
class Material:
    """What a thing is made of, known by its colour. The methods take `(3, ...)` colours from `features_of`."""

    color: Floats

    @classmethod
    def commonest_in(cls, features: Floats, cells: Mask) -> "Material":
        """Find the colour that most of the cells are near."""
        inner = erode(cells)
        places = np.flatnonzero(inner if inner.any() else cells)
        samples = features.reshape(3, -1)[:, places[:: 1 + len(places) // MATERIAL.max_samples]]
        are_alike = color_distance(samples[:, :, None], samples[:, None]) < MATERIAL.same_color
        return cls(np.median(samples[:, are_alike[are_alike.sum(axis=1).argmax()]], axis=1))

    @property
    def chroma(self) -> float:
        return float(np.hypot(*self.color[:2]))

    @property
    def is_colorful(self) -> bool:
        return self.chroma > MATERIAL.colorful

    @property
    def is_vivid(self) -> bool:
        """Whether it has more colour than skin, wood or stone, so that its colour alone tells it from other things."""
        return self.chroma > MATERIAL.vivid

    @property
    def is_warm(self) -> bool:
        return bool(self.color[0] > MATERIAL.min_tint)

    def is_like(self, features: Floats, within: float | None = None) -> Mask:
        color = self.color.reshape(3, *[1] * (features.ndim - 1))
        return color_distance(features, color) < (within or MATERIAL.same_color)

    def is_same(self, features: Floats) -> Mask:
        """Find the colours that are like it, and close in hue too. Cream is like white, but is not the same paint."""
        return self.is_like(features) & (self.differences(features)[0] < MATERIAL.same_hue)

    def is_its_shade(self, features: Floats) -> Mask:
        hue, tone = self.differences(features)
        return (hue < MATERIAL.shade_hue) & (tone < MATERIAL.shade_tone)

    def is_its_glare(self, features: Floats) -> Mask:
        """Find the colours that are lighter, and still tinted by it. A material with little colour has none."""
        along, aside = self._project(features)
        has_its_hue = np.abs(aside) < along * np.tan(np.radians(MATERIAL.tint_degrees))
        is_lighter = features[2] > self.color[2]
        result: Mask = has_its_hue & is_lighter & (along > MATERIAL.min_tint) & self.is_colorful
        return result

    def differences(self, features: Floats) -> tuple[Floats, Floats]:
        """Measure how far colours are from it in hue, and in tone. Above 1, they may be another material."""
        along, aside = self._project(features)
        beyond = along - along.clip(0, 1 if self.is_colorful else 2 * self.chroma)
        allowed = MATERIAL.other_hue + MATERIAL.hue_drift * np.maximum(along, 0)
        hue = np.sqrt(aside * aside + beyond * beyond) / allowed
        if self.is_colorful:
            return hue, (1 - along / self.chroma) / (1 - MATERIAL.min_saturation)
        return hue, np.abs(features[2] - self.color[2]) / MATERIAL.max_shading

    def could_be(self, features: Floats) -> Mask:
        """Return whether light or shade on the material explains these colours."""
        return (np.maximum(*self.differences(features)) <= 1) | self.is_its_glare(features)

    def _project(self, features: Floats) -> tuple[Floats, Floats]:
        """Return the chromaticity along the material's hue, and across it."""
        hue = np.arctan2(self.color[1], self.color[0])
        cosine, sine = np.cos(hue), np.sin(hue)
        return features[0] * cosine + features[1] * sine, features[1] * cosine - features[0] * sine


def is_patterned(features: Floats, thing: Mask, material: Material) -> bool:
    """Return whether the material and other colours are mingled all over a thing."""
    inner = erode(thing, 2)
    area, others = np.count_nonzero(inner), inner & ~material.could_be(features)
    own, gap = inner & ~others, max(1, round(MATERIAL.pattern_gap * area**0.5))
    # A bus has dark windows, tyres and trim nearly all over. So a pattern in tone alone must be more even.
    other_hues = others & (material.differences(features)[0] > 1)
    least = MATERIAL.hue_mingling if 2 * other_hues.sum() > others.sum() else MATERIAL.tone_mingling

    def is_amid(one: Mask, other: Mask) -> bool:
        return bool(np.count_nonzero(one & dilate(other, gap)) > least * np.count_nonzero(one))

    has_many_colors = bool(others.sum() > MATERIAL.pattern_share * area)  # Then it has little of each.
    return is_amid(own, others) and (has_many_colors or is_amid(others, own))


def find_other_parts(features: Floats, thing: Mask, material: Material) -> Mask:
    """Find the cells of a thing that are not its material.

    Another hue is another material. Another tone is one only behind a crisp edge, since glare and shadows fade in.
    """
    hue, tone = material.differences(features)
    tone = tone.clip(0, 2)
    others = thing & ~material.could_be(features)
    parts = label_components(others, diagonal=True)
    count = int(parts.max()) + 1

    def mean(values: Floats | Mask, where: Mask) -> Floats:
        sums, sizes = np.bincount(parts[where], values[where], count), np.bincount(parts[where], None, count)
        return sums / np.maximum(sizes, 1)

    outline = others & dilate(thing & ~others)
    is_crisp = mean(local_range(tone), outline) > MATERIAL.crisp * mean(tone, others)
    sizes = np.bincount(parts[others], None, count)
    is_large = (sizes > MATERIAL.max_faded * np.count_nonzero(thing)) & material.is_colorful
    is_other = (is_crisp | is_large | (mean(hue > 1, others) > 0.5)) & (sizes >= MATERIAL.min_part)
    return is_other.take(parts) & others
