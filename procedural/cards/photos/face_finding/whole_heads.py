"""The heads that a crop must keep. It runs on every photo of a deck, so it searches less than `find_heads`."""

import numpy as np

from pixeltools.arrays import Pixels
from procedural.boxes import Box

from .finding import find_upright_heads, prepare_image
from .heads import resize_to_area
from .skin import SKIN_PIXELS, find_patch_tops, predict_skin_and_hair, slices_of

_WITH_HAIR = Box(-115, -135, 230, 250)  # in head coordinates
_MIN_HAIR = 0.1  # of the top third of a head's box. A hand has none.
_TRACE_OF_SKIN = 0.2  # likelihood
_MARGIN = 0.15  # of a head's width
_MIN_RELATIVE_WIDTH = 0.4  # of the largest head. A smaller one is a passer-by.


def find_whole_heads(pixels: Pixels) -> list[Box]:
    """Find a box around each main head of a photo, with its hair, in shares of the photo's sides.

    The cascade finds faces that look ahead, also in grey. The skin network finds any head that has hair.
    """
    image, _ = prepare_image(pixels)
    small = resize_to_area(image, SKIN_PIXELS)
    skin, hair = likelihoods = predict_skin_and_hair(small)
    tops = list(find_patch_tops(skin, hair))
    boxes = [
        box.inset(-_MARGIN * box.width)
        for box in tops
        if hair[slices_of(box.rows(1, 2)[0])].mean() > _MIN_HAIR
    ]
    may_hold_a_face = image.mode == "L" or skin.max() > _TRACE_OF_SKIN
    for head in find_upright_heads(image, likelihoods) if may_hold_a_face else []:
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
        if box.width >= _MIN_RELATIVE_WIDTH * widest
    ]
