"""A rendered card's edge: round corners, a cut, or a bleed."""

from functools import lru_cache

import numpy as np

from pixeltools import Picture, Region, rect
from pixeltools.arrays import Bytes, Floats, Pixels, has_alpha

from .pieces import CORNER


@lru_cache(maxsize=8)
def _corner_alpha(radius: float) -> Floats:
    side = int(radius) + 1
    corner = Picture(side, side, "transparent").fill(rect(0, 0, 4 * side, 4 * side, radius), "black")
    return corner.render()[..., 3] / np.float32(255)


def round_corners(pixels: Bytes) -> None:
    """Make the corners of RGBA pixels round and transparent, in place."""
    shape = _corner_alpha(CORNER * min(pixels.shape[:2]))
    for down, across in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        alpha = pixels[::down, ::across][: len(shape), : len(shape), 3]
        alpha[:] = np.rint(alpha * shape)


def keep_only(pixels: Bytes, region: Region) -> None:
    """Make RGBA pixels transparent outside a region, in place."""
    mask = Picture(pixels.shape[1], len(pixels), "transparent").fill(region, "black").render()[..., 3]
    pixels[..., 3] = pixels[..., 3].astype(np.uint16) * mask // 255


def extend_edges(pixels: Bytes, bleed: float) -> None:
    """Repeat a face's edge into the bleed wherever that is not opaque, in place. A photo may stop at the trim."""
    depth = int(bleed) + 1
    for view in (pixels, pixels[::-1], pixels.swapaxes(0, 1), pixels.swapaxes(0, 1)[::-1]):
        if 2 * depth < len(view):
            np.copyto(view[:depth], view[depth], where=view[:depth, :, 3:] < 255)


def square_corners(pixels: Pixels) -> None:
    """Undo `round_corners`, in place. Exports keep the card's colours under its transparent corners."""
    if has_alpha(pixels):
        side = int(CORNER * min(pixels.shape[:2])) + 1
        for down, across in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner = pixels[::down, ::across][:side, :side]
            corner[~corner.any(axis=2)] = corner[-1, -1]  # An editor may have blanked them.
            corner[..., 3] = corner[-1, -1, 3]
