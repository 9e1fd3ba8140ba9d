"""Colours as lightness, chroma and hue, and how far apart they look to different eyes."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from pixeltools.color import oklab, parse_color

_CHROMA_STEPS = np.linspace(1, 0, 41)
_LIGHTNESSES = np.arange(0.1, 1.001, 0.0125)
# On linear RGB: usual sight, then Machado, Oliveira and Fernandes's protanopia, deuteranopia and tritanopia.
_VISION_TYPES = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
)


class Oklch(NamedTuple):
    lightness: float
    """From 0 to 1."""
    chroma: float
    """0 is grey, and 0.2 is vivid."""
    hue: float
    """In degrees: red is at 28, yellow at 105, green at 145 and blue at 260."""

    @staticmethod
    def of(color: str) -> "Oklch":
        lightness, a, b = oklab.from_rgb(np.array(parse_color(color)[:3])[:, None])[:, 0].tolist()
        return Oklch(lightness, float(np.hypot(a, b)), float(np.degrees(np.arctan2(b, a)) % 360))


def oklch(lightness: float, chroma: float, hue: float) -> str:
    """Convert to hex, with as much of the chroma as sRGB can show."""
    chromas, angle = chroma * _CHROMA_STEPS, np.radians(hue)
    wanted = np.stack([np.full_like(chromas, lightness), chromas * np.cos(angle), chromas * np.sin(angle)])
    rgb = oklab.to_rgb(wanted)
    is_shown = np.abs(oklab.from_rgb(rgb) - wanted).max(axis=0) < 0.002
    return "#" + np.rint(rgb[:, is_shown.argmax()]).astype(np.uint8).tobytes().hex()


def hue_gap(first: float, second: float) -> float:
    """Return the angle between two hues, from 0 to 180 degrees."""
    return abs((first - second + 180) % 360 - 180)


def worst_case_distance(first: str, second: str) -> float:
    """Return the Oklab distance for the kind of colour vision that finds them most alike. Black to white is 1."""
    linear = oklab.srgb_to_linear(np.array([parse_color(first)[:3], parse_color(second)[:3]]).T)
    seen = oklab.from_rgb(oklab.linear_to_srgb((_VISION_TYPES @ linear).swapaxes(0, 1)))
    return float(np.linalg.norm(seen[..., 0] - seen[..., 1], axis=0).min())


def nearest_shade(color: str, *rules: Callable[[str], float]) -> str:
    """Return the colour itself, or its nearest shade or tint, for which each rule gives 1 or more.

    If there is none, it is the one that falls least short.
    """

    def score(trial: str) -> float:
        return min(rule(trial) for rule in rules)

    if score(color) >= 1:
        return color
    own, tried = Oklch.of(color), {}
    for lightness in sorted(_LIGHTNESSES.tolist(), key=lambda value: abs(value - own.lightness)):
        trial = oklch(lightness, own.chroma, own.hue)
        tried[trial] = score(trial)
        if tried[trial] >= 1:
            return trial
    return max(tried, key=tried.__getitem__)
