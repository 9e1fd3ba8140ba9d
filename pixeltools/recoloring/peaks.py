"""Where an ink occurs at full size, however small the speck. The proxy's averages hide fine print and hairlines."""

import numpy as np

from ..arrays import Array, Bytes, to_depth
from ..parallel import in_threads
from .inks import Ink

_STRIP_PIXELS = 500_000


def peak_amounts(pixels: Array, ink: Ink, step: int, threads: int | None) -> Bytes:
    """For each cell of the proxy, the most ink that one of its clear pixels holds."""
    height, width = pixels.shape[:2]
    rows = step * max(1, _STRIP_PIXELS // (step * width))

    def of_strip(top: int) -> Bytes:
        planes = np.ascontiguousarray(pixels[top : top + rows, :, :3].transpose(2, 0, 1))
        amounts = ink.clear_amounts(to_depth(planes, np.uint8).reshape(3, -1)).reshape(-1, width)
        lines = [amounts[start : start + step].max(axis=0) for start in range(0, len(amounts), step)]
        peaks: Bytes = np.maximum.reduceat(lines, np.arange(0, width, step), axis=1)
        return peaks

    return np.concatenate(list(in_threads(of_strip, range(0, height, rows), threads)))
