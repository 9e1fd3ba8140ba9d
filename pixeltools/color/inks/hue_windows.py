"""Which hues count as an ink's, and the table of each hue's distance from it."""

import colorsys
from functools import cache, lru_cache

import numpy as np

from pixeltools.arrays.pixels import Bytes, Indices

from .base import CORE_DISTANCE, DEFAULT_TOLERANCE, LIMIT_DISTANCE, Color, Conversion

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
_CHUNK_PIXELS = 2**17
_DISTANCE_PER_DEGREE = 4  # outside the core


def hue_window(color: Color, tolerance: float, from_srgb: Conversion | None) -> tuple[float, float]:
    """Return how many degrees below and above an sRGB colour's hue still count, in the image's own space."""
    hue = hue_of(color)
    below, above = (float(np.interp(hue, _HUE_WINDOWS[:, 0], _HUE_WINDOWS[:, side])) for side in (1, 2))
    if from_srgb:
        below, above = (
            abs(signed_angle(hue_of(from_srgb(_at_hue(color, hue + offset))) - hue_of(from_srgb(color))))
            for offset in (-below, above)
        )
        below, above = max(below, 14), max(above, 6)
    width = tolerance / DEFAULT_TOLERANCE
    return min(1 + (below - 1) * width, 90), min(1 + (above - 1) * width, 90)


def hue_of(color: Color) -> float:
    return 360 * colorsys.rgb_to_hsv(*color)[0]


def _at_hue(color: Color, hue: float) -> Color:
    return colorsys.hsv_to_rgb(hue / 360 % 1, *colorsys.rgb_to_hsv(*color)[1:])


def weakest_channel(hue: float, below: float, above: float) -> tuple[int, float]:
    """Find the channel that stays lowest throughout a hue window, and its largest share of the chroma."""
    hues = np.linspace(hue - below - 1, hue + above + 1, 32)
    most = np.max([colorsys.hsv_to_rgb(one / 360 % 1, 1, 1) for one in hues], axis=0)
    return int(most.argmin()), float(most.min())


def signed_angle(degrees: float) -> float:
    """Wrap an angle into −180 to 180 degrees."""
    return (degrees + 180) % 360 - 180


def look_up_distances(table: Bytes, planes: Bytes) -> Bytes:
    """Look `(3, N)` colours up in a `distance_table`. In chunks, the indices stay in the processor's cache."""
    found = np.empty(planes.shape[1], np.uint8)
    for start in range(0, len(found), _CHUNK_PIXELS):
        red, green, blue = planes[:, start : start + _CHUNK_PIXELS].astype(np.int16)
        index = (red - green + 255).astype(np.int32)
        index *= 511
        index += green - blue + 255
        table.take(index, mode="wrap", out=found[start : start + _CHUNK_PIXELS])
    return found


@lru_cache(maxsize=16)
def distance_table(hue: float, below: float, above: float) -> Bytes:
    """Tabulate `distance` for each pair of red − green and green − blue, with `side` in the lowest bit."""
    offsets = (np.arange(360 * _STEPS_PER_DEGREE) / _STEPS_PER_DEGREE - hue + 180) % 360 - 180
    limit = np.where(offsets < 0, below, above)
    per_degree = _DISTANCE_PER_DEGREE * np.maximum(1, 9 / limit)
    core = limit - (LIMIT_DISTANCE - CORE_DISTANCE) / per_degree
    away = np.abs(offsets)
    distances = np.where(
        away < core, away * CORE_DISTANCE / core, LIMIT_DISTANCE + (away - limit) * per_degree
    )
    coded = distances.clip(0, 254).astype(np.uint8) & 254 | (offsets > 0)

    table: Bytes = coded.take(_hue_steps(), mode="wrap")
    table[len(table) // 2] = 255  # Greys have no hue.
    return table


@cache
def _hue_steps() -> Indices:
    """Tabulate the hue of each pair of red − green and green − blue, which is all that it depends on."""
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
