"""Pictures from files, placed on cards."""

import math
import os

import numpy as np
from PIL import Image

from pixeltools import Paint, image_paint
from pixeltools.arrays import Array, flatten, is_opaque, pack, to_depth
from pixeltools.color import parse_color
from pixeltools.files.profiles import to_srgb
from pixeltools.files.reading import Embedded, open_image

from ..typesetting import Box
from .easel import Design

_PIXEL_ART_SIDE, _PIXEL_ART_COLORS = 256, 64
_SURVEY_SIDE = 64


def covering(pixels: Array, design: Design) -> Paint:
    """The picture centred over the whole card, cropped as little as can be."""
    opaque = flatten(to_depth(pixels, np.uint8), parse_color(design.theme.paper))
    height, width = opaque.shape[:2]
    scale = 2 * max(design.right / width, design.bottom / height)
    return image_paint(opaque, -width * scale / 2, -height * scale / 2, width * scale)


def load_for(path: str | os.PathLike[str] | Embedded, width: float, height: float) -> Array:
    """8-bit sRGB pixels, no more than it takes to cover that size. They shrink before their colours are converted."""
    document = open_image(path)
    own_width, own_height = document.size or document.first().pixels.shape[1::-1]
    factor = max(1, int(min(own_width / width, own_height / height)))
    frame = document.reduced(factor) if document.reduced else document.first()
    pixels = to_depth(frame.pixels, np.uint8)
    if (factor := int(min(pixels.shape[1] / width, pixels.shape[0] / height))) > 1 and not is_pixel_art(
        pixels
    ):
        pixels = np.asarray(Image.fromarray(np.ascontiguousarray(pixels)).reduce(factor))
    return to_srgb(pixels, frame.metadata.icc)


def is_pixel_art(pixels: Array) -> bool:
    return (
        max(pixels.shape[:2]) <= _PIXEL_ART_SIDE
        and len(np.unique(pack(to_depth(pixels, np.uint8)))) <= _PIXEL_ART_COLORS
    )


def placed(pixels: Array, box: Box, fit: str | None, pixel: float) -> tuple[Paint, Box]:
    """The picture in a box, and the part of the box that it fills. `pixel` is the size of one that is rendered.

    Unless `fit` says otherwise, a photo covers the box, and a drawing is shown whole.
    """
    height, width = pixels.shape[:2]
    is_crisp, is_cut_out = is_pixel_art(pixels), not is_opaque(pixels)
    if fit == "cover" or not (fit or is_crisp or is_cut_out):
        scale = max(box.width / width, box.height / height)
        across, down = _subject(pixels, box.width / scale / width, box.height / scale / height)
        return image_paint(
            pixels,
            box.left - across * width * scale,
            box.top - down * height * scale,
            width * scale,
            smooth=not is_crisp,
        ), box
    room = box.inset(0.06 * min(box[2:])) if is_crisp or is_cut_out else box
    scale = min(room.width / width, room.height / height)
    if is_crisp and scale > pixel:  # Each of its pixels takes the same whole number of the card's.
        scale = math.floor(scale / pixel) * pixel
    shown = Box(
        box.centre[0] - width * scale / 2, box.centre[1] - height * scale / 2, width * scale, height * scale
    )
    return image_paint(pixels, *shown, smooth=not is_crisp), shown


def _subject(pixels: Array, wide: float, high: float) -> tuple[float, float]:
    """Where a window of these shares of the picture should start, to hold the most of what stands out."""
    step = max(1, min(pixels.shape[:2]) // (3 * _SURVEY_SIDE))
    small = Image.fromarray(np.ascontiguousarray(pixels[::step, ::step, :3])).resize(
        (_SURVEY_SIDE,) * 2, Image.Resampling.BOX
    )
    colors = np.asarray(small.convert("YCbCr"), np.float32)
    luma, blue, red = colors.transpose(2, 0, 1)
    detail = np.hypot(*np.gradient(luma))
    # Sky above and ground below differ from each other, but a subject differs from its own row too.
    oddness = np.minimum(
        *(
            np.linalg.norm(colors - np.median(colors, axis=axis, keepdims=True), axis=2)
            for axis in ((0, 1), 1)
        )
    )
    skin = (abs(blue - 108) < 18) & (abs(red - 152) < 15) & (luma > 50)
    interest = np.square(detail + 0.6 * oddness + 25 * skin * (skin.mean() < 0.4)) + 1

    def best_start(profile: Array, share: float) -> float:
        length = min(max(round(share * _SURVEY_SIDE), 1), _SURVEY_SIDE)
        held = np.convolve(profile, 1 + 0.5 * np.sin(np.linspace(0, np.pi, length)), "valid")
        if len(held) < 3:
            return (1 - share) / 2
        places = np.linspace(0, 1, len(held))
        return float(places[(held * (1 - 0.5 * np.square(places - 0.5))).argmax()]) * (1 - share)

    return best_start(interest.sum(axis=0), wide), best_start(interest.sum(axis=1), high)
