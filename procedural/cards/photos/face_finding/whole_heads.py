"""The heads that a crop must keep. It runs on every photo of a deck, so it searches less than `find_heads`."""

from collections.abc import Iterator

import numpy as np

from pixeltools.arrays import Floats, Pixels, label
from procedural.boxes import Box

from .finding import find_upright_heads, prepare_image
from .heads import resize_to_area
from .skin import SKIN_PIXELS, predict_skin_and_hair

_WITH_HAIR = Box(-115, -135, 230, 250)  # in head coordinates
_LEAST_PIXELS = 60  # of a patch of skin and hair, at the skin network's size
_LEAST_SKIN = 0.06  # of a head's box. Fur has none.
_LEAST_HAIR = 0.1  # of its top third. A hand has none.
_TRACE_OF_SKIN = 0.2  # likelihood
_HEAD_HEIGHT = 1.35  # times its width
_MARGIN = 0.15  # of a head's width
_LEAST_RELATIVE_WIDTH = 0.4  # of the largest head. A smaller one is a passer-by.


def find_whole_heads(pixels: Pixels) -> list[Box]:
    """Find a box around each main head of a photo, with its hair, in shares of the photo's sides.

    The cascade finds faces that look ahead, also in grey. The skin network finds any head that has hair.
    """
    image, _ = prepare_image(pixels)
    small = resize_to_area(image, SKIN_PIXELS)
    skin, hair = predict_skin_and_hair(small)
    tops = list(_find_patch_tops(skin, hair))
    boxes = [
        box.inset(-_MARGIN * box.width)
        for box in tops
        if hair[_slices(box.rows(1, 2)[0])].mean() > _LEAST_HAIR
    ]
    may_hold_a_face = image.mode == "L" or skin.max() > _TRACE_OF_SKIN
    for head in find_upright_heads(image, skin) if may_hold_a_face else []:
        (x, y), scale = (head.eyes.real, head.eyes.imag), head.scale
        left, top, width, height = (side * scale for side in _WITH_HAIR)
        boxes.append(Box(*(side * small.width / image.width for side in (x + left, y + top, width, height))))
    # Of someone in a hat, the highest skin is the face.
    if not boxes and tops and small.height > small.width:
        highest = min(tops, key=lambda box: box.top)
        boxes = [highest.inset(-highest.width / 2)] if highest.top < small.height / 2 else []
    widest = max((box.width for box in boxes), default=0)
    sides = np.tile(small.size, 2)
    return [
        Box.of(tuple(np.clip(box.bounds / sides, 0, 1).tolist()))
        for box in boxes
        if box.width >= _LEAST_RELATIVE_WIDTH * widest
    ]


def _find_patch_tops(skin: Floats, hair: Floats) -> Iterator[Box]:
    """Yield the top of each patch of skin and hair, cut off at a head's proportions, if it holds some skin."""
    patches = label(skin + hair > 0.5, diagonal=True)
    for patch in np.flatnonzero(np.bincount(patches.ravel())[1:] >= _LEAST_PIXELS) + 1:
        rows, columns = np.nonzero(patches == patch)  # from the top down
        lefts, rights = np.minimum.accumulate(columns), np.maximum.accumulate(columns) + 1
        heights = rows - rows[0] + 1
        is_past_chin = (heights > _HEAD_HEIGHT * (rights - lefts)) & (np.arange(len(rows)) >= _LEAST_PIXELS)
        last = int(is_past_chin.argmax()) if is_past_chin.any() else -1
        box = Box(*map(int, (lefts[last], rows[0], rights[last] - lefts[last], heights[last])))
        if skin[_slices(box)].mean() > _LEAST_SKIN:
            yield box


def _slices(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = map(int, box.bounds)
    return slice(top, max(bottom, top + 1)), slice(left, right)
