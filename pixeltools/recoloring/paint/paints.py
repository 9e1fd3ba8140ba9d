"""Paints by the dichromatic model: a pixel is some ink, some white and some black, and only the ink changes.

So shadows, highlights and blends with neutrals come out right for any pair of colours.
"""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.color.inks import Color, GreyInk, Ink
from pixeltools.color.oklab import apply_matrix
from pixeltools.matting.matte import Blends

_HUE_VARIATION = 0.4  # How much of a pixel's own hue difference carries over to a distant target.


class RecolorPaint(Protocol):
    def change(self, colors: Floats) -> Floats:
        """Return the change for `(3, N)` colours that are wholly chosen."""

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        """Return the change for pixels that are partly chosen."""


@dataclass(frozen=True)
class HuePaint:
    """A paint that replaces the ink of a hue, and keeps the pixel's white and black."""

    ink: Ink
    color: Color
    """The shade of the ink that becomes the target itself."""
    target: Color

    def change(self, colors: Floats) -> Floats:
        matrix = _hue_matrix(self.color, self.target)
        change: Floats = apply_matrix(matrix, [*colors, colors.max(axis=0), colors.min(axis=0)])
        change *= self.ink.affinity(colors)
        return change

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        return self.change(blends.share * blends.foreground + blends.residual)


@dataclass(frozen=True)
class GradientPaint:
    """A paint for mixtures of a stop with other colours. Only the stop's part of each changes."""

    paint: RecolorPaint
    stop: Color
    ends: list[Color]
    """No two are on the same side of the stop's hue."""

    def change(self, colors: Floats) -> Floats:
        off_hue = np.cross(self.stop, np.ones(3))  # Gives 0 for any shade of the stop, and for any grey.
        own_part = colors
        for end in self.ends:
            amount = np.maximum(apply_matrix(off_hue[None] / (off_hue @ end), list(colors)), 0)
            own_part = own_part - amount * np.array(end, np.float32)[:, None]
        return self.paint.change(own_part)

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        return self.change(blends.share * blends.foreground + blends.residual)


@dataclass(frozen=True)
class GreyPaint:
    """A paint that moves a grey toward the target, by how much of that grey a pixel holds."""

    ink: GreyInk
    target: Color

    def change(self, colors: Floats) -> Floats:
        shift = np.subtract(self.target, self.ink.color).astype(np.float32)[:, None]
        level = (colors.max(axis=0) + colors.min(axis=0)) / 2
        return shift * (self.ink.share(level) * self.ink.affinity(colors))

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        return blends.share * self.change(blends.foreground)


@dataclass(frozen=True)
class FlatPaint:
    """A paint of the target itself, with no shading. None removes."""

    target: Color | None

    def change(self, colors: Floats) -> Floats:
        if self.target is None:
            return np.vstack([-colors, -np.ones_like(colors[:1])])
        return np.array(self.target, np.float32)[:, None] - colors

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        if self.target is None:
            return _erase_blends(colors, blends)
        return blends.share * self.change(blends.foreground)


class BackdropEraser:
    """A paint that removes, for a matte that knows exactly what remains of each blend."""

    def change(self, colors: Floats) -> Floats:
        return FlatPaint(None).change(colors)

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        return np.vstack([(1 - blends.share) * blends.background - colors, -blends.share[None]])


@dataclass(frozen=True)
class Eraser:
    """A paint that takes the ink out, and leaves the pixel's white and black as a translucent grey."""

    ink: Ink
    solid_amount: float
    """From this amount of ink up, nothing is left."""

    def change(self, colors: Floats) -> Floats:
        removed, grey = self.ink.separated(colors, self.solid_amount)
        return np.vstack([grey * (1 - removed) - colors, -removed[None]]) * self.ink.affinity(colors)

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        return _erase_blends(colors, blends)


def _erase_blends(colors: Floats, blends: Blends) -> Floats:
    """Leave only the background. Where little is left, the neighbours know its colour better than the pixel."""
    share = np.where(blends.share > 0.98, np.float32(1), blends.share)
    unmixed = colors - share * blends.foreground
    left = unmixed + share * ((1 - share) * blends.background - unmixed)
    return np.vstack([left - colors, -share[None]])


@lru_cache(maxsize=64)
def _hue_matrix(color: Color, target: Color) -> Floats:
    """Return the change as a linear function of red, green, blue, their largest and their smallest."""
    source, goal = np.array(color), np.array(target)
    amount = np.array([0, 0, 0, 1, -1]) / np.ptp(source)
    white = np.array([0, 0, 0, 0, 1]) - amount * source.min()
    leftover = np.eye(3, 5) - np.outer(source, amount) - white

    # What is neither ink nor neutral turns with the hue, so a colour mapped to itself changes nothing.
    axis = np.ones(3) / math.sqrt(3)
    start, end = source - source.mean(), goal - goal.mean()
    angle = math.atan2(np.cross(start, end) @ axis, start @ end)
    turn = math.cos(angle) * np.eye(3) + math.sin(angle) * np.cross(np.eye(3), axis)
    turn += (1 - math.cos(angle)) * np.outer(axis, axis)
    kept = min(np.ptp(goal) / np.ptp(source), 1) * np.interp(abs(angle), (0, 1), (1, _HUE_VARIATION))
    matrix: Floats = np.outer(goal - source, amount) + (kept * turn - np.eye(3)) @ leftover
    return matrix
