"""The new colour of a pixel that is the source colour, shaded or not.

A pixel is read as some ink, some white and some black. Only the ink is replaced, so shadows, highlights
and blends with neutrals come out right for any pair of colours.

A change is `(4, N)`: what to add to the three premultiplied channels (0 to 255) and to alpha (0 to 1).
Changes scale and add, which is how masks, edges and several mappings combine.
"""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..oklab import mix
from .inks import Color, GreyInk, Ink

Repaint = Callable[[Array], Array]

_HUE_VARIATION = 0.4  # How much of a pixel's own hue difference carries over to a distant target.


def repainter(ink: Ink, target: Color | None, solid_strength: float) -> Repaint:
    """A function from `(3, N)` colours to their change. No target means removal."""
    if target is None:
        return lambda colors: _removal(ink, colors, solid_strength)
    if isinstance(ink, GreyInk):
        shift = np.append(np.subtract(target, ink.color), 0).astype(np.float32)[:, None]
        return lambda colors: shift * _grey_share(ink, colors)
    matrix = _hue_matrix(ink.color, target)
    return lambda colors: mix(matrix, [*colors, colors.max(axis=0), colors.min(axis=0)])


def _grey_share(ink: GreyInk, colors: Array) -> Array:
    return ink.share((colors.max(axis=0) + colors.min(axis=0)) / 2)


@lru_cache(maxsize=64)
def _hue_matrix(color: Color, target: Color) -> Array:
    """The change as a linear function of red, green, blue, their largest and their smallest."""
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
    change = np.outer(goal - source, amount) + (kept * turn - np.eye(3)) @ leftover
    return np.vstack([change, np.zeros(5)])


def _removal(ink: Ink, colors: Array, solid_strength: float) -> Array:
    """Take the ink out, and leave the pixel's white and black as a translucent grey."""
    top, bottom = colors.max(axis=0), colors.min(axis=0)
    if isinstance(ink, GreyInk):
        share = _grey_share(ink, colors)
        white = ((top + bottom) / 2 > (max(ink.color) + min(ink.color)) / 2) * np.float32(255)
        removed = np.minimum(share * (255.01 / solid_strength), 1)
    else:
        share = (top - bottom) / ink.full_strength
        removed = np.minimum((top - bottom + 0.01) / solid_strength, 1)
        white = ((bottom - share * min(ink.color)) / np.maximum(1 - share, 1e-3)).clip(0, 255)
    return np.vstack([white * (1 - removed) - colors, -removed[None]])
