"""The ink of black, white or a grey."""

from copy import copy

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats, Mask

from .base import LIMIT_DISTANCE, MIN_CHROMA, NEAR_DISTANCE, Color, Ink, Reading, distinct_share, hue_plane

_OTHER_GREY = 216  # An amount under this is a grey of its own.


class GreyInk(Ink):
    """An ink without hue. Any tint counts as distance, and its amount falls toward black and toward white."""

    full_amount = 255.0
    has_hue = False
    could_be_human = True
    blend_radius, follow_steps, text_radius = 2, 20, 8  # Grey text has few seeds, so it is followed further.

    def __init__(self, color: Color, tolerance: float) -> None:
        self.color = color
        self.tolerance = tolerance
        self.max_tint = 1.5 + 0.45 * tolerance
        self._level = (max(color) + min(color)) / 2
        self._tint = np.array([round(channel - self._level) for channel in color], np.int16)
        self._distances = (np.arange(512) * LIMIT_DISTANCE / self.max_tint).clip(0, 255).astype(np.uint8)
        self._amounts = np.rint(255 * self.share(np.arange(256.0))).astype(np.uint8)
        # The eye tells dark greys apart less well than light ones.
        self._slack = 0.5 + tolerance * float(np.interp(self._level, (0, 96), (1.4, 0.7)))

    def apart_from(self, flat_colors: Bytes) -> Ink:
        """Narrow the ink, if the picture has this grey and a distinct one close to it: a page and a panel."""
        gaps = np.abs(flat_colors.mean(axis=0) - self._level)[np.ptp(flat_colors, axis=0) < MIN_CHROMA]
        others = gaps[(gaps > 6) & (gaps < 2 * self._slack)]
        if len(others) < 16 or not (gaps < 2).any():
            return self
        narrower = copy(self)
        halfway = float(np.percentile(others, 10)) / 2
        narrower._slack = halfway + distinct_share(self.tolerance) * (self._slack - halfway)
        return narrower

    def share(self, level: Floats) -> Floats:
        """Return how much of a grey level is this ink, the rest being black or white."""
        # A short run to black or white would turn slight noise into large swings.
        darker = (self._level - level) / max(self._level, 60)
        lighter = (level - self._level) / max(255 - self._level, 60)
        result: Floats = (1 - np.maximum(darker, lighter)).clip(0, 1)
        return result

    def read(self, planes: Bytes) -> Reading:
        level = (planes.max(axis=0).astype(np.uint16) + planes.min(axis=0)) >> 1
        untinted = planes - self._tint.reshape(3, *[1] * level.ndim) if self._tint.any() else planes
        distance = self._distances.take(untinted.max(axis=0) - untinted.min(axis=0))
        lowest, highest = round(self._level - self._slack), round(self._level + self._slack)
        clear = (level >= max(lowest, 0)) & (level <= highest) & (distance < LIMIT_DISTANCE)
        return Reading(distance, self._amounts.take(level), clear, (level > self._level).view(np.uint8))

    def clear_amounts(self, planes: Bytes, floor: Bytes | int = 0) -> Bytes:
        reading = self.read(planes)
        amounts: Bytes = reading.amount * (reading.clear & (reading.amount > floor))
        return amounts

    def is_other_color(self, reading: Reading) -> Mask:
        return (reading.distance < NEAR_DISTANCE) & (reading.amount < _OTHER_GREY) & ~reading.clear

    def affinity(self, colors: Floats, noise: float = 0) -> Floats:
        across, up = hue_plane(colors - np.array(self.color, np.float32)[:, None])
        foreign = (np.sqrt(across * across + up * up) - (self.max_tint + 15)) / 25
        result: Floats = 1 - foreign.clip(0, 1)
        return result

    def separated(self, colors: Floats, solid_amount: float) -> tuple[Floats, Floats]:
        level = (colors.max(axis=0) + colors.min(axis=0)) / 2
        rest = (level > self._level) * np.float32(255)
        return np.minimum(self.share(level) * (255.01 / solid_amount), 1), rest
