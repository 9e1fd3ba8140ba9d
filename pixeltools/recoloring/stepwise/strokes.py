"""What a brush stroke covers."""

from itertools import pairwise

import numpy as np

from pixeltools.arrays.pixels import Bytes

from .steps import StrokeStep


def stroke_coverage(stroke: StrokeStep, height: int, width: int) -> Bytes:
    """Return how much of each pixel the stroke covers. Whole numbers are the middles of pixels."""
    coverage, reach = np.zeros((height, width), np.uint8), stroke.radius + 0.5
    for start, end in pairwise(np.array([stroke.points[0], *stroke.points], np.float32)):
        left, top = np.floor(np.minimum(start, end) - reach).clip(0, (width, height)).astype(int)
        right, bottom = np.ceil(np.maximum(start, end) + reach + 1).clip(0, (width, height)).astype(int)
        x = np.arange(left, right, dtype=np.float32) - start[0]
        y = np.arange(top, bottom, dtype=np.float32)[:, None] - start[1]
        across, down = end - start
        along = ((x * across + y * down) / max(across**2 + down**2, 1e-6)).clip(0, 1)
        share = (reach - np.hypot(x - along * across, y - along * down)).clip(0, 1)
        area = coverage[top:bottom, left:right]
        np.maximum(area, np.rint(255 * share).astype(np.uint8), out=area)
    return coverage
