"""The ink of a colour that has a hue."""

import math
from copy import copy
from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Array, Bytes, Floats, Mask

from .base import (
    DEFAULT_TOLERANCE,
    LIMIT_DISTANCE,
    NEAR_DISTANCE,
    RELATED_DISTANCE,
    Color,
    Ink,
    Reading,
    hue_plane,
)
from .hue_windows import distance_table, hue_of, look_up_distances, signed_angle, weakest_channel


@dataclass(frozen=True)
class HueThresholds:
    """Tuning for `HueInk`. Saturations and amounts are shares of the ink's own. Triples follow the `widths`."""

    widths: tuple[float, ...] = (0, 1, 3.4)  # tolerances, over the default one
    # Pale warm hues have names of their own (pink, skin, beige), but pale green is still green.
    hues: tuple[float, ...] = (50, 90, 270, 320)  # degrees
    usual_saturations: tuple[float, ...] = (0.5, 0.3, 0.3, 0.5)  # the least, at each of those hues
    strictest_saturation: float = 0.96
    loosest_saturation: float = 0.12
    richer_share: float = 0.8  # by which a pixel may be more saturated than a pale ink,
    max_richer: float = 0.3  # up to this much saturation,
    richer_slack: float = 0.02  # and this much at any tolerance
    dark_offsets: tuple[float, ...] = (0, 0.06, 0.03)  # amount. In dark pixels, noise alone is saturated.
    min_amounts: tuple[float, ...] = (0.95, 0, 0)
    noise_amount: int = 12  # levels
    print_degrees: tuple[float, float] = (16, 36)  # beyond the window: from partly another colour to wholly
    human_hues: tuple[float, float] = (-35, 65)  # degrees, from pink lips to blond hair


HUE = HueThresholds()


class HueInk(Ink):
    """An ink with a window of hues. Its amount is chroma: the largest channel minus the smallest."""

    has_hue = True
    blend_radius, follow_steps, text_radius = 1, 6, 0

    def __init__(self, color: Color, tolerance: float, window: tuple[float, float]) -> None:
        self.color = color
        self.full_amount = max(color) - min(color)
        self.window = window
        """Degrees below and above its hue."""
        self._distances = distance_table(hue_of(color), *window)
        self._weakest_channel = weakest_channel(hue_of(color), *window)
        saturation = self.full_amount / max(color)
        width = tolerance / DEFAULT_TOLERANCE
        usual = np.interp(hue_of(color), HUE.hues, HUE.usual_saturations)
        min_share = np.interp(width, HUE.widths, (HUE.strictest_saturation, usual, HUE.loosest_saturation))
        highest = saturation + HUE.richer_slack + min(HUE.max_richer, HUE.richer_share * saturation) * width
        # These three are in 256ths, for tests in whole numbers.
        self._min_saturation = round(256 * saturation * min_share)
        self._max_saturation = round(256 * min(1, highest))
        self._offset = round(256 * self.full_amount * np.interp(width, HUE.widths, HUE.dark_offsets))
        min_amount = self.full_amount * np.interp(width, HUE.widths, HUE.min_amounts)
        self._min_amount = max(round(min_amount), HUE.noise_amount)

    def read(self, planes: Bytes) -> Reading:
        red, green, blue = planes
        top = np.maximum(np.maximum(red, green), blue)
        amount = top - np.minimum(np.minimum(red, green), blue)
        coded = look_up_distances(self._distances, planes.reshape(3, -1)).reshape(top.shape)
        side = coded & np.uint8(1)
        richer = None
        if self._max_saturation < 256:
            # To a pale ink, the full colour is another colour: pink does not select red.
            richer = (amount * np.uint16(256) > top * np.uint16(self._max_saturation)) & (
                coded < RELATED_DISTANCE
            )
            coded |= richer * np.uint8(255)
        return Reading(
            coded, amount, self._is_saturated(amount, top) & (coded < LIMIT_DISTANCE), side, richer
        )

    def clear_amounts(self, planes: Bytes, floor: Bytes | int = 0) -> Bytes:
        red, green, blue = planes
        top, bottom = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
        amount = top - bottom
        # Rough tests in bytes come first, since they are many times faster than `read`.
        could_be = amount > floor
        could_be &= amount >= top // np.uint8(min(-(-256 // max(self._min_saturation, 1)), 255))
        channel, max_share = self._weakest_channel
        could_be &= planes[channel] - bottom <= amount // np.uint8(min(1 / max(max_share, 1e-6), 255))
        candidates = np.flatnonzero(could_be)
        could_be[candidates] = self.read(planes.take(candidates, axis=1)).clear
        amounts: Bytes = amount * could_be
        return amounts

    def is_other_color(self, reading: Reading) -> Mask:
        return (reading.distance > NEAR_DISTANCE) & (reading.amount > round(self.full_amount / 2))

    def affinity(self, colors: Floats, noise: float = 0) -> Floats:
        across, up = hue_plane(colors)
        below, above = self.window
        centre = math.radians(hue_of(self.color) + (above - below) / 2)
        starts, ends = (math.cos(math.radians((below + above) / 2 + beyond)) for beyond in HUE.print_degrees)
        chroma = np.sqrt(across * across + up * up)
        along = across * math.cos(centre) + up * math.sin(centre)
        foreign = (starts * chroma - along) / ((starts - ends) * chroma + 1)
        if noise:
            foreign = np.minimum(foreign, chroma / noise - 1)
        result: Floats = 1 - foreign.clip(0, 1)
        return result

    def separated(self, colors: Floats, solid_amount: float) -> tuple[Floats, Floats]:
        top, bottom = colors.max(axis=0), colors.min(axis=0)
        share = (top - bottom) / self.full_amount
        grey = ((bottom - share * min(self.color)) / np.maximum(1 - share, 1e-3)).clip(0, 255)
        return np.minimum((top - bottom + 0.01) / solid_amount, 1), grey

    @property
    def could_be_human(self) -> bool:
        return HUE.human_hues[0] <= signed_angle(hue_of(self.color)) <= HUE.human_hues[1]

    def drawn_in(self, color: Color) -> Ink:
        known = copy(self)
        known.color = color
        return known

    def saturation_ratio(self, amount: Bytes, top: Array) -> Floats:
        needed = (top * np.float32(self._min_saturation) + self._offset) / 256
        ratio: Floats = amount / np.maximum(needed, self._min_amount)
        return ratio

    def _is_saturated(self, amount: Bytes, top: Bytes) -> Mask:
        needed = top * np.uint16(self._min_saturation) + np.uint16(self._offset)
        result: Mask = (amount * np.uint16(256) >= needed) & (amount >= self._min_amount)
        return result
