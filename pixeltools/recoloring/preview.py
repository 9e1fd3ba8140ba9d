"""Before, selection and after, side by side."""

import numpy as np

from ..arrays import Array, from_samples, has_alpha, to_depth, with_alpha


def side_by_side(before: Array, selection: Array, after: Array) -> Array:
    panels = [to_depth(before, np.uint8), from_samples(selection), to_depth(after, np.uint8)]
    return np.hstack([with_alpha(panel) for panel in panels] if has_alpha(after) else panels)
