"""Pictures from files, placed on cards."""

import numpy as np

from pixeltools import Paint, image_paint
from pixeltools.arrays import Array, flatten, to_depth
from pixeltools.color import parse_color

from .easel import Design


def covering(pixels: Array, design: Design) -> Paint:
    """The picture centred over the whole card, cropped as little as can be."""
    opaque = flatten(to_depth(pixels, np.uint8), parse_color(design.theme.paper))
    height, width = opaque.shape[:2]
    scale = 2 * max(design.right / width, design.bottom / height)
    return image_paint(opaque, -width * scale / 2, -height * scale / 2, width * scale)
