"""What the networks see. Training uses these same functions."""

import numpy as np

from ...arrays import Floats, Samples

_DARK = 24  # Added to each channel, because the ratios of a nearly black pixel are noise.
_DISTANCE_UNIT = 96  # pixels
_SPOT_RADIUS = 4


def skin_input(view: Samples) -> Floats:
    """`(H, W, 3)` RGB from 0 to 255, as `(H, W, 3)` float32: lightness and two axes of chromaticity."""
    red, green, blue = np.log(view.astype(np.float32) + _DARK).transpose(2, 0, 1)
    return np.stack([(red + green + blue) / 2 - 7, 4 * (red - green), 4 * (green - blue)], axis=2)


def object_input(view: Samples, x: int, y: int) -> Floats:
    """`(H, W, 8)` float32: each pixel's colour, how that differs from the colour at a point, and how far it is."""
    colors = skin_input(view)
    around_point = colors[max(y - 2, 0) : y + 3, max(x - 2, 0) : x + 3].reshape(-1, 3)
    difference = np.tanh(np.abs(colors - np.median(around_point, axis=0)) * np.float32(1.5))
    rows, columns = (np.arange(length, dtype=np.float32) for length in view.shape[:2])
    distance = np.hypot(rows[:, None] - y, columns - x)
    spot = np.maximum(1 - distance / _SPOT_RADIUS, 0) * 4
    return np.dstack([colors, 2 * difference - 1, np.tanh(distance / _DISTANCE_UNIT) * 3 - 1.5, spot])
