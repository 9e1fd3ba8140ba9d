"""Pictures from files, placed on cards."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from pixeltools import Paint, Picture, image_paint, load, rect
from pixeltools.arrays import Floats, Pixels, flatten, is_opaque, pack, to_depth
from pixeltools.color import ColorLike, parse_color
from pixeltools.files.atomic import PathLike
from pixeltools.files.formats import is_svg_name, without_fragment
from pixeltools.files.profiles import to_srgb
from pixeltools.files.reading import Embedded, open_image, open_svg
from pixeltools.files.svg import SvgImage
from pixeltools.regions.svg_paints import SvgPaint

from ..boxes import Box
from .easel import Design

_PIXEL_ART_SIDE, _PIXEL_ART_COLORS = 256, 64
_SURVEY_SIDE = 64


class Art(NamedTuple):
    pixels: Pixels
    """For an SVG, a small copy to judge it by."""
    drawing: SvgImage | None = None

    @property
    def size(self) -> tuple[float, float]:
        if self.drawing:
            return self.drawing.width, self.drawing.height
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def is_crisp(self) -> bool:
        return not self.drawing and is_pixel_art(self.pixels)

    def paint(self, left: float, top: float, scale: float, *, smooth: bool = True) -> Paint:
        own = SvgPaint(self.drawing) if self.drawing else image_paint(self.pixels, smooth=smooth)
        return own.scaled(scale).moved(left, top)

    def recolored(self, source: ColorLike, target: ColorLike) -> "Art":
        from pixeltools import recolor
        from pixeltools.recoloring.recipe import make_recipe
        from pixeltools.recoloring.vectors import recolored_markup

        if not self.drawing:
            return Art(recolor(self.pixels, source, target))
        markup = recolored_markup(make_recipe(source, target), self.drawing.markup)
        return _drawn(replace(self.drawing, markup=markup))


@lru_cache(maxsize=64)
def _drawn(drawing: SvgImage) -> Art:
    return Art(drawing.fitted(3 * _SURVEY_SIDE), drawing)


def is_svg(path: PathLike | Embedded) -> bool:
    return not isinstance(path, Embedded) and is_svg_name(without_fragment(path))


def load_whole(path: PathLike) -> Art:
    return _drawn(open_svg(path)) if is_svg(path) else Art(load(path))


def covering(art: Art, design: Design) -> Paint:
    """The picture centred over the whole card, on its paper, and cropped as little as can be."""
    width, height = art.size
    scale = 2 * max(design.right / width, design.bottom / height)
    left, top = -width * scale / 2, -height * scale / 2
    if art.drawing:
        page = Picture(width, height, design.theme.paper).fill(rect(0, 0, width, height), art.paint(0, 0, 1))
        return page.scaled(scale).moved(left, top)
    return Art(flatten(to_depth(art.pixels, np.uint8), parse_color(design.theme.paper))).paint(
        left, top, scale
    )


def load_for(path: PathLike | Embedded, width: float, height: float) -> Art:
    """8-bit sRGB pixels, no more than it takes to cover that size. They shrink before their colours are converted."""
    if is_svg(path) and not isinstance(path, Embedded):
        return _drawn(open_svg(path))
    document = open_image(path)
    own_width, own_height = document.size or document.first().pixels.shape[1::-1]
    factor = max(1, int(min(own_width / width, own_height / height)))
    frame = document.reduced(factor) if document.reduced else document.first()
    pixels = to_depth(frame.pixels, np.uint8)
    if (factor := int(min(pixels.shape[1] / width, pixels.shape[0] / height))) > 1 and not is_pixel_art(
        pixels
    ):
        pixels = np.asarray(Image.fromarray(np.ascontiguousarray(pixels)).reduce(factor))
    return Art(to_srgb(pixels, frame.metadata.icc))


def is_pixel_art(pixels: Pixels) -> bool:
    return (
        max(pixels.shape[:2]) <= _PIXEL_ART_SIDE
        and len(np.unique(pack(to_depth(pixels, np.uint8)))) <= _PIXEL_ART_COLORS
    )


def placed(art: Art, box: Box, fit: str | None, pixel: float) -> tuple[Paint, Box]:
    """The picture in a box, and the part of the box that it fills. `pixel` is the size of one that is rendered.

    Unless `fit` says otherwise, a photo covers the box, and a drawing is shown whole.
    """
    width, height = art.size
    is_crisp, is_cut_out = art.is_crisp, not is_opaque(art.pixels)
    if fit == "cover" or not (fit or is_crisp or is_cut_out or art.drawing):
        scale = max(box.width / width, box.height / height)
        across, down = _subject(art.pixels, box.width / scale / width, box.height / scale / height)
        left, top = box.left - across * width * scale, box.top - down * height * scale
        return art.paint(left, top, scale, smooth=not is_crisp), box
    room = box.inset(0.06 * min(box[2:])) if is_crisp or is_cut_out else box
    scale = min(room.width / width, room.height / height)
    if is_crisp and scale > pixel:  # Each of its pixels takes the same whole number of the card's.
        scale = math.floor(scale / pixel) * pixel
    shown = Box(
        box.centre[0] - width * scale / 2, box.centre[1] - height * scale / 2, width * scale, height * scale
    )
    return art.paint(shown.left, shown.top, scale, smooth=not is_crisp), shown


def _subject(pixels: Pixels, wide: float, high: float) -> tuple[float, float]:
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

    def best_start(profile: Floats, share: float) -> float:
        length = min(max(round(share * _SURVEY_SIDE), 1), _SURVEY_SIDE)
        held = np.convolve(profile, 1 + 0.5 * np.sin(np.linspace(0, np.pi, length)), "valid")
        if len(held) < 3:
            return (1 - share) / 2
        places = np.linspace(0, 1, len(held))
        return float(places[(held * (1 - 0.5 * np.square(places - 0.5))).argmax()]) * (1 - share)

    return best_start(interest.sum(axis=0), wide), best_start(interest.sum(axis=1), high)
