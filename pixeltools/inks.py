"""How much a pixel resembles a source colour.

An ink is a colour with all its shades and tints. Two 8-bit measures place a pixel:
`distance` is how far its hue is from the ink's, and `amount` is how much of the ink it holds.
"""

import colorsys
from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from .arrays import Bytes, Floats, Indices, Mask

DEFAULT_TOLERANCE = 30.0

# Landmarks on the scale of `distance`.
CORE = 50  # clearly this colour
LIMIT = 64  # the edge of the hue window
NEAR = 100  # a near miss, which changes only as part of an object
RELATED = 180  # a neighbouring colour, whose shadows can pass for this one
_DISTANCE_PER_DEGREE = 4  # outside the core

VIVID = 0.68  # Of the ink's full amount: more than a neighbouring colour's shadow holds.

# A hue, and how many degrees below and above it people still give the same name.
_HUE_WINDOWS = np.array(
    [
        (0, 22, 10),  # red: tight above, where wood and skin lie
        (15, 10, 12),
        (30, 13, 13),
        (39, 19, 9),  # orange
        (60, 15, 12),  # yellow
        (90, 20, 35),
        (120, 42, 40),  # green
        (150, 35, 20),
        (180, 18, 15),  # cyan
        (210, 18, 30),
        (240, 38, 18),  # blue
        (270, 18, 22),
        (300, 28, 22),  # magenta
        (330, 20, 16),
        (348, 18, 20),  # crimson
        (360, 22, 10),
    ]
)
_STEPS_PER_DEGREE = 8
_PIECE = 2**17
LEAST_CHROMA = 20  # Below this, a colour's hue is mostly noise.

Color = tuple[float, float, float]
Conversion = Callable[[Color], Color]


class Reading(NamedTuple):
    distance: Bytes
    amount: Bytes
    clear: Mask
    """Unmistakably the source colour, even as a lone pixel."""
    side: Bytes
    """Which way the pixel is off, 0 or 1. Colours on opposite sides blend into a lookalike."""
    richer: Mask | None = None
    """For a pale ink, the full colour of its hue, whose soft edges pass through the ink."""


class HueInk:
    """A source colour that has a hue. Its amount is chroma: largest channel minus smallest."""

    def __init__(self, color: Color, tolerance: float, window: tuple[float, float]) -> None:
        self.color = color
        self.full_amount = max(color) - min(color)
        self.window = window
        """Degrees below and above its hue."""
        self._distances = _distance_table(hue_of(color), *window)
        self._weakest_channel = _weakest_channel(hue_of(color), *window)
        saturation = self.full_amount / max(color)
        width = tolerance / DEFAULT_TOLERANCE
        # Pale warm hues have names of their own (pink, skin, beige); pale green is still green.
        usual = np.interp(hue_of(color), (50, 90, 270, 320), (0.5, 0.3, 0.3, 0.5))
        self._least_saturation = round(256 * saturation * np.interp(width, (0, 1, 3.4), (0.96, usual, 0.12)))
        self._most_saturation = round(256 * min(1, saturation + 0.02 + min(0.3, 0.8 * saturation) * width))
        # The offset asks more of dark pixels, where noise alone makes for high saturation.
        self._offset = round(256 * self.full_amount * np.interp(width, (0, 1, 3.4), (0, 0.06, 0.03)))
        self._least_amount = max(round(self.full_amount * np.interp(width, (0, 1), (0.95, 0))), 12)

    def read(self, planes: Bytes) -> Reading:
        red, green, blue = planes
        top = np.maximum(np.maximum(red, green), blue)
        amount = top - np.minimum(np.minimum(red, green), blue)
        coded = _look_up(self._distances, planes.reshape(3, -1)).reshape(top.shape)
        side = coded & np.uint8(1)
        richer = None
        if self._most_saturation < 256:
            # To a pale ink, the full colour is another colour: pink does not select red.
            richer = (amount * np.uint16(256) > top * np.uint16(self._most_saturation)) & (coded < RELATED)
            coded |= richer * np.uint8(255)
        return Reading(coded, amount, self._is_saturated(amount, top) & (coded < LIMIT), side, richer)

    def clear_amounts(self, planes: Bytes, floor: Bytes | int = 0) -> Bytes:
        """`amount` where a pixel is clear and above the floor, else 0. It looks up far fewer hues than `read`."""
        red, green, blue = planes
        top, bottom = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
        amount = top - bottom
        # Divisions in bytes are rougher than the true tests of saturation and hue, and many times faster.
        could_be = amount > floor
        could_be &= amount >= top // np.uint8(min(-(-256 // max(self._least_saturation, 1)), 255))
        channel, most_share = self._weakest_channel
        could_be &= planes[channel] - bottom <= amount // np.uint8(min(1 / max(most_share, 1e-6), 255))
        candidates = np.flatnonzero(could_be)
        could_be[candidates] = self.read(planes.take(candidates, axis=1)).clear
        amounts: Bytes = amount * could_be
        return amounts

    def drawn_in(self, color: Color) -> "HueInk":
        """It takes the same pixels, but thin strokes are known to be of this colour."""
        known = copy(self)
        known.color = color
        return known

    def _is_saturated(self, amount: Bytes, top: Bytes) -> Mask:
        least = top * np.uint16(self._least_saturation) + np.uint16(self._offset)
        result: Mask = (amount * np.uint16(256) >= least) & (amount >= self._least_amount)
        return result


class GreyInk:
    """Black, white or a grey. Any tint is distance, and its amount falls toward black and toward white."""

    full_amount = 255.0

    def __init__(self, color: Color, tolerance: float) -> None:
        self.color = color
        self.tolerance = tolerance
        self.most_tint = 1.5 + 0.45 * tolerance
        self._level = (max(color) + min(color)) / 2
        self._tint = np.array([round(channel - self._level) for channel in color], np.int16)
        self._distances = (np.arange(512) * LIMIT / self.most_tint).clip(0, 255).astype(np.uint8)
        self._amounts = np.rint(255 * self.share(np.arange(256.0))).astype(np.uint8)
        # The eye tells dark greys apart less well than light ones.
        self._slack = 0.5 + tolerance * float(np.interp(self._level, (0, 96), (1.4, 0.7)))

    def apart_from(self, flat_colors: Bytes) -> "GreyInk":
        """A narrower ink, if the picture has this grey and also a distinct one close to it: a page and a panel."""
        gaps = np.abs(flat_colors.mean(axis=0) - self._level)[np.ptp(flat_colors, axis=0) < LEAST_CHROMA]
        others = gaps[(gaps > 6) & (gaps < 2 * self._slack)]
        if self.tolerance > DEFAULT_TOLERANCE or len(others) < 16 or not (gaps < 2).any():
            return self
        narrower = copy(self)
        narrower._slack = float(np.percentile(others, 10)) / 2
        return narrower

    def share(self, level: Floats) -> Floats:
        """How much of a grey is this ink, the rest being black or white."""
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
        clear = (level >= max(lowest, 0)) & (level <= highest) & (distance < LIMIT)
        return Reading(distance, self._amounts.take(level), clear, (level > self._level).view(np.uint8))

    def clear_amounts(self, planes: Bytes, floor: Bytes | int = 0) -> Bytes:
        """`amount` where a pixel is clear and above the floor, else 0."""
        reading = self.read(planes)
        amounts: Bytes = reading.amount * (reading.clear & (reading.amount > floor))
        return amounts


Ink = HueInk | GreyInk


@lru_cache(maxsize=64)
def ink_for(color: Color, tolerance: float, from_srgb: Conversion | None = None) -> Ink:
    """The ink of a colour. With `from_srgb`, an sRGB colour and its hue window move into the image's space."""
    stored = from_srgb(color) if from_srgb else color
    if max(stored) - min(stored) < LEAST_CHROMA:
        return GreyInk(stored, tolerance)
    hue = hue_of(color)
    below, above = (float(np.interp(hue, _HUE_WINDOWS[:, 0], _HUE_WINDOWS[:, side])) for side in (1, 2))
    if from_srgb:
        below, above = (
            abs(turn(hue_of(from_srgb(_at_hue(color, hue + offset))) - hue_of(stored)))
            for offset in (-below, above)
        )
        below, above = max(below, 14), max(above, 6)
    width = tolerance / DEFAULT_TOLERANCE
    return HueInk(stored, tolerance, (min(1 + (below - 1) * width, 90), min(1 + (above - 1) * width, 90)))


def hue_of(color: Color) -> float:
    return 360 * colorsys.rgb_to_hsv(*color)[0]


def _at_hue(color: Color, hue: float) -> Color:
    return colorsys.hsv_to_rgb(hue / 360 % 1, *colorsys.rgb_to_hsv(*color)[1:])


def _weakest_channel(hue: float, below: float, above: float) -> tuple[int, float]:
    """The channel that stays lowest throughout a hue window, and the most of the chroma that it takes."""
    hues = np.linspace(hue - below - 1, hue + above + 1, 32)
    most = np.max([colorsys.hsv_to_rgb(one / 360 % 1, 1, 1) for one in hues], axis=0)
    return int(most.argmin()), float(most.min())


def turn(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def _look_up(table: Bytes, planes: Bytes) -> Bytes:
    """Hue depends only on two channel differences. In pieces, the wide indices stay in the processor's cache."""
    found = np.empty(planes.shape[1], np.uint8)
    for start in range(0, len(found), _PIECE):
        red, green, blue = planes[:, start : start + _PIECE].astype(np.int16)
        index = (red - green + 255).astype(np.int32)
        index *= 511
        index += green - blue + 255
        table.take(index, mode="wrap", out=found[start : start + _PIECE])
    return found


@lru_cache(maxsize=16)
def _distance_table(hue: float, below: float, above: float) -> Bytes:
    """`distance` for each pair of red − green and green − blue, with `side` in the lowest bit."""
    offsets = (np.arange(360 * _STEPS_PER_DEGREE) / _STEPS_PER_DEGREE - hue + 180) % 360 - 180
    limit = np.where(offsets < 0, below, above)
    per_degree = _DISTANCE_PER_DEGREE * np.maximum(1, 9 / limit)
    core = limit - (LIMIT - CORE) / per_degree
    away = np.abs(offsets)
    distances = np.where(away < core, away * CORE / core, LIMIT + (away - limit) * per_degree)
    coded = distances.clip(0, 254).astype(np.uint8) & 254 | (offsets > 0)

    table: Bytes = coded.take(_hue_steps(), mode="wrap")
    table[len(table) // 2] = 255  # Greys have no hue.
    return table


@cache
def _hue_steps() -> Indices:
    """The hue of each pair of red − green and green − blue."""
    red = np.arange(-255, 256, dtype=np.int16)[:, None]  # both relative to green
    blue = -red.T
    top = np.maximum(np.maximum(red, blue), 0)
    chroma = top - np.minimum(np.minimum(red, blue), 0)
    along = np.where(
        top == red, 6 * chroma - blue, np.where(top == 0, 2 * chroma + blue - red, 4 * chroma + red)
    )
    position = along * np.float32(60 * _STEPS_PER_DEGREE) / np.maximum(chroma, 1) + np.float32(0.5)
    steps: Indices = position.astype(np.int32).ravel()
    return steps
