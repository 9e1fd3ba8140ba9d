"""Drawing very many round dots at once."""

import math
from typing import NamedTuple

import numpy as np

from pixeltools.arrays import Bytes, Floats, Indices, Mask, dilate

_FRAGMENTS_AT_ONCE = 2**20
_MIN_TRANSMITTANCE = 1 / 1024  # With less light left than this, nothing behind shows.


class Dots(NamedTuple):
    """Dots of one size, in the order in which they fall."""

    x: Floats
    y: Floats
    colors: Bytes
    """`(N, 4)` uint8"""
    size: float

    def select(self, which: slice | Mask | Indices) -> "Dots":
        return Dots(self.x[which], self.y[which], self.colors[which], self.size)


def draw_dots(pixels: Bytes, dots: Dots) -> None:
    """Draw the dots over RGBA pixels, in place.

    They are composited front to back, with each pixel's transmittance, so covered dots cost almost nothing.
    """
    height, width = pixels.shape[:2]
    if not len(dots.x):
        return
    transmittance = np.ones(height * width, np.float32)
    accumulated = np.zeros((3, height * width), np.float32)
    side = math.ceil(dots.size) + 2
    footprint = min(side, width) * min(side, height)
    batch = max(1, min(_FRAGMENTS_AT_ONCE, max(height * width, 2**14)) // footprint)
    visible_tiles, since_check = None, 0
    for end in range(len(dots.x), 0, -batch):
        some = dots.select(slice(max(end - batch, 0), end)).select(slice(None, None, -1))
        if visible_tiles is not None:
            rows, columns = (some.y // side).astype(np.intp), (some.x // side).astype(np.intp)
            some = some.select(visible_tiles[rows, columns])
        if len(some.x):
            _accumulate(transmittance, accumulated, some, width, side)
        if (since_check := since_check + len(some.x) * footprint) > 3 * height * width:
            visible_tiles, since_check = _find_visible_tiles(transmittance.reshape(height, width), side), 0
            if not visible_tiles.any():
                break
    flat = pixels.reshape(-1, 4)
    for start in range(0, len(transmittance), _FRAGMENTS_AT_ONCE):
        index = start + (transmittance[start : start + _FRAGMENTS_AT_ONCE] < 1).nonzero()[0]
        old = flat[index].T.astype(np.float32)
        through = transmittance[index] * old[3] / 255
        alpha = 1 - transmittance[index] + through
        rgb = (accumulated[:, index] + old[:3] * through) / alpha
        flat[index] = np.rint(np.vstack([rgb, 255 * alpha])).clip(0, 255).T


def _find_visible_tiles(transmittance: Floats, side: int) -> Mask:
    """Find the tiles in which a dot's centre could lie and the dot still show."""
    rows = np.maximum.reduceat(transmittance, np.arange(0, transmittance.shape[0], side), axis=0)
    tiles = np.maximum.reduceat(rows, np.arange(0, transmittance.shape[1], side), axis=1)
    return dilate(tiles > _MIN_TRANSMITTANCE)


def _accumulate(transmittance: Floats, accumulated: Floats, dots: Dots, width: int, side: int) -> None:
    """Composite dots, given front first, behind those so far. The images are flat: (pixels,) and (3, pixels)."""
    radius, height = dots.size / 2, len(transmittance) // width
    steps = []
    for centres, extent in ((dots.x, width), (dots.y, height)):
        span = min(side, extent)
        first = (centres - radius - 0.5).astype(np.int32).clip(0, extent - span)
        places = first[:, None] + np.arange(span, dtype=np.int32)
        steps.append((places, np.square(places + 0.5 - centres[:, None]).astype(np.float32)))
    (columns, across), (rows, down) = steps
    pixel = (rows[:, :, None] * width + columns[:, None, :]).ravel()
    squared = (down[:, :, None] + across[:, None, :]).ravel()
    shown = ((squared < (radius + 0.5) ** 2) & (transmittance.take(pixel) > _MIN_TRANSMITTANCE)).nonzero()[0]
    if not len(shown):
        return
    # Sorted by pixel and then by depth, each pixel's fragments form a run.
    keys = np.sort(pixel[shown].astype(np.int64) << 32 | shown)
    pixel, shown = keys >> 32, keys & 0xFFFFFFFF
    colors = dots.colors.T.astype(np.float32).take(shown // (rows.shape[1] * columns.shape[1]), axis=1)
    opacity = (radius + 0.5 - np.sqrt(squared[shown])).clip(0, min(1, dots.size**2)) * colors[3] / 255
    starts = np.concatenate([[True], pixel[1:] != pixel[:-1], [True]])
    front = starts[:-1].nonzero()[0]
    while len(front):
        at = pixel[front]
        left = transmittance[at]
        share = opacity[front] * left
        for total, channel in zip(accumulated, colors, strict=False):
            total[at] += channel[front] * share
        transmittance[at] = left = left - share
        front = front[(left > _MIN_TRANSMITTANCE) & ~starts[front + 1]] + 1
