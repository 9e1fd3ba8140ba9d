"""What the skin network knows of heads."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image

from pixeltools.arrays import Array, Floats, label_components
from pixeltools.recoloring import predict_skin
from procedural.boxes import Box

from .heads import Head

# The part of a head that the network is shown, and its pixels a unit. It knows faces best at this size.
SKIN_VIEW, SKIN_DENSITY = Box(-160, -150, 320, 320), 0.3
SKIN_PIXELS = 100_000  # of a whole picture that it is shown

_MIN_CHROMA = 4  # levels, between a pixel's channels
_SKIN_TINT = np.array([1, 0.88, 0.8], np.float32)
_MIN_SKIN, _MIN_HAIR = 0.6, 0.3
_MIN_FACE, _SCALE_STEP = 9, 1.15  # pixels across
_FACE_WIDTH, _FACE_MIDDLE = 100, 20  # in head coordinates, of the square that is all skin
_MIN_PATCH = 60  # pixels of skin and hair
_MIN_TOP_SKIN = 0.06  # of the top of a patch. Fur has none.
_HEAD_HEIGHT = 1.35  # times its width


def is_grey(image: Image.Image) -> bool:
    """Say whether a picture is grey, or toned in one colour as sepia is, so that lightness predicts colour."""
    colors = np.asarray(image.resize((48, 48), Image.Resampling.BOX), float).reshape(-1, 3)
    powers = np.vander(colors.mean(axis=1) / 255, 4)
    toned = powers @ np.linalg.lstsq(powers, colors)[0]
    return bool(np.percentile(np.ptp(colors - toned, axis=1), 98) < _MIN_CHROMA)


def predict_skin_and_hair(image: Image.Image) -> Floats:
    """Return `(2, H, W)` likelihoods. A picture in mode L is tinted, and so judged by its shapes alone."""
    view = np.asarray(image)[..., None] * _SKIN_TINT if image.mode == "L" else np.asarray(image)
    return predict_skin(view).likelihoods


def find_head_under_hair(likelihoods: Floats) -> Head | None:
    """Find the best round patch of skin with hair above it. This finds a profile, which the cascade cannot."""
    skin, hair = (np.pad(plane.cumsum(0, float).cumsum(1), ((1, 0), (1, 0))) for plane in likelihoods)
    shape = likelihoods.shape[1:]
    best, best_score = None, 0.0
    for level in range(math.ceil(math.log(min(shape) / _MIN_FACE, _SCALE_STEP))):
        side = _MIN_FACE * _SCALE_STEP**level
        inner = _box_means(skin, side / 2, -side / 2, side / 2)
        around = _box_means(skin, side, -side, side / 2)
        above = _box_means(hair, side / 2, -1.1 * side, -0.6 * side)
        scores = (inner - around + above / 2) * (inner > _MIN_SKIN) * (above > _MIN_HAIR) * side**0.3
        if scores.max() > best_score:
            row, column = np.unravel_index(scores.argmax(), shape)
            unit = side / _FACE_WIDTH
            best, best_score = Head(complex(column, row - _FACE_MIDDLE * unit), unit), scores.max()
    return best


def _box_means(sums: Array, reach: float, top: float, bottom: float) -> Array:
    """Return the mean over a rectangle placed at each pixel, from a summed-area table."""

    def moved(by: float, axis: int, table: Array) -> Array:
        return table.take(np.arange(sums.shape[axis] - 1) + round(by), axis, mode="clip")

    strips = moved(bottom, 0, sums) - moved(top, 0, sums)
    area = 2 * round(reach) * (round(bottom) - round(top))
    means: Array = (moved(reach, 1, strips) - moved(-reach, 1, strips)) / area
    return means


def find_patch_tops(skin: Floats, hair: Floats) -> Iterator[Box]:
    """Yield the top of each patch of skin and hair, cut off at a head's proportions, if it holds some skin."""
    patches = label_components(skin + hair > 0.5, diagonal=True)
    for patch in np.flatnonzero(np.bincount(patches.ravel())[1:] >= _MIN_PATCH) + 1:
        rows, columns = np.nonzero(patches == patch)  # from the top down
        lefts, rights = np.minimum.accumulate(columns), np.maximum.accumulate(columns) + 1
        heights = rows - rows[0] + 1
        is_past_chin = (heights > _HEAD_HEIGHT * (rights - lefts)) & (np.arange(len(rows)) >= _MIN_PATCH)
        last = int(is_past_chin.argmax()) if is_past_chin.any() else -1
        box = Box(*map(int, (lefts[last], rows[0], rights[last] - lefts[last], heights[last])))
        if skin[slices_of(box)].mean() > _MIN_TOP_SKIN:
            yield box


def slices_of(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = map(int, box.bounds)
    return slice(top, max(bottom, top + 1)), slice(left, right)
