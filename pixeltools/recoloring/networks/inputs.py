"""What the skin network sees. Training uses this same function."""

import numpy as np

from ...arrays import Floats, Samples

_DARK = 24  # Added to each channel, because the ratios of a nearly black pixel are noise.


def skin_input(view: Samples) -> Floats:
    """`(H, W, 3)` RGB from 0 to 255, as `(H, W, 3)` float32: lightness and two axes of chromaticity."""
    red, green, blue = np.log(view.astype(np.float32) + _DARK).transpose(2, 0, 1)
    return np.stack([(red + green + blue) / 2 - 7, 4 * (red - green), 4 * (green - blue)], axis=2)
