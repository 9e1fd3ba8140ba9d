"""Cutting the part of a picture that a card shows, and placing it in head coordinates."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from pixeltools import Paint, image_paint
from pixeltools.arrays import Pixels
from pixeltools.color import to_hex
from pixeltools.svg import SvgImage
from procedural.boxes import Box
from procedural.cards.photos.face_finding.finding import find_heads_any_way_up
from procedural.cards.photos.face_finding.heads import Head
from procedural.cards.photos.face_finding.skin import SKIN_DENSITY, SKIN_VIEW, is_grey, predict_skin_and_hair
from procedural.cards.photos.loading import PictureFile
from procedural.cards.photos.sitters import OVAL, PAINTED

_SEARCHED_SIDE, _DRAWING_SIDE = 700, 1600  # pixels: the least that is searched, and an SVG's
_DENSITY = 2.0  # pixels a unit, at most: about 600 dpi on a poker card
_KEPT = PAINTED.inset(-2)  # An image's own edge is soft.
_MIN_TILT = 4  # degrees. Less may be the finder's error.
_MAX_TILT = 55  # degrees. With more, it is the photo that is turned.
_MIN_RELATIVE_SIZE = 0.65
_PALE, _DEEP = (244, 239, 228), (70, 78, 96)  # behind a cut-out
_CHEEKS = Box(-40, 8, 80, 36)


class FramedPhoto(NamedTuple):
    """The part of a photo that a card shows, in head coordinates, and how it was chosen."""

    paint: Paint
    skin: str | None
    scale: float
    """The file's pixels for each unit."""
    faces: tuple[Box, ...]
    """The crops of the face that was taken, then of others of its size. None was looked for in a given crop."""
    is_sure: bool
    """That what was taken is a face."""
    is_turned: bool
    """The file lies on its side or its head, so a crop of it would too."""


@lru_cache(maxsize=64)
def frame_photo(file: PictureFile, crop: Box | None) -> FramedPhoto:
    """Frame a photo on its crop, or else its main face or subject. It is cached, for `--watch` and seed sheets."""
    width, height = file.read_info().size
    pixels = _load_pixels(file, _SEARCHED_SIDE / min(width, height))
    shrink = pixels.shape[1] / width
    detections = [] if crop else find_heads_any_way_up(pixels)
    if crop:
        head = _fit_to_crop(crop)
    else:
        head = (_ignore_slight_tilt(detections[0].head) if detections else _fit_to_subject(pixels)).scaled(
            1 / shrink
        )
    is_sure = bool(detections) and detections[0].is_sure
    skin = _skin_color(_flatten(pixels), head.scaled(shrink), is_sure) if crop or detections else None
    if head.scale * shrink < _DENSITY:
        pixels = _load_pixels(file, _DENSITY / head.scale)
    is_crisp = file.read_info().is_sharp_at_any_size and file.art(width, height).is_crisp
    paint = _cut_paint(pixels, head.scaled(pixels.shape[1] / width), is_crisp)
    alike = [one.head for one in detections if one.head.scale > _MIN_RELATIVE_SIZE * detections[0].head.scale]
    faces = tuple(_crop_of(one.scaled(1 / shrink), width, height) for one in alike)
    return FramedPhoto(paint, skin, head.scale, faces, is_sure, abs(head.degrees) > _MAX_TILT)


def _load_pixels(file: PictureFile, scale: float) -> Pixels:
    """Load RGB or RGBA pixels, at that scale or more if the file has it."""
    width, height = file.read_info().size
    source = file.art(width * scale, height * scale).source
    return source.fitted(_DRAWING_SIDE) if isinstance(source, SvgImage) else source


def _fit_to_crop(crop: Box) -> Head:
    scale = min(crop.width / OVAL.width, crop.height / OVAL.height)
    return Head(complex(*crop.centre) - scale * complex(*OVAL.centre), scale)


def _crop_of(head: Head, width: float, height: float) -> Box:
    """Return the crop that gives this framing, as nearly as fits in the picture."""
    scale = min(head.scale, width / OVAL.width, height / OVAL.height)
    middle, across, down = head.at(complex(*OVAL.centre)), OVAL.width * scale, OVAL.height * scale
    left = min(max(middle.real - across / 2, 0), width - across)
    top = min(max(middle.imag - down / 2, 0), height - down)
    return Box(int(left), int(top), int(across), int(down))


def _ignore_slight_tilt(head: Head) -> Head:
    quarter_turns = round(head.degrees / 90)
    is_tilted = abs(head.degrees - 90 * quarter_turns) > _MIN_TILT
    return head if is_tilted else Head(head.eyes, head.scale * 1j**quarter_turns)


def _fit_to_subject(pixels: Pixels) -> Head:
    """Frame all of what stands on a plain or clear backdrop, or else the picture's middle."""
    height, width = pixels.shape[:2]
    premultiplied = Image.fromarray(np.ascontiguousarray(pixels)).convert("RGBA").convert("RGBa")
    colors = np.asarray(premultiplied, np.int16)
    differs = np.abs(colors - colors[0, 0]).max(axis=2) > 24
    border = np.concatenate([differs[0], differs[-1], differs[:, 0], differs[:, -1]])
    is_cut_out = colors[0, 0, 3] == 0
    if not differs.any() or (border.mean() > 0.05 and not is_cut_out):
        return _fit_to_crop(Box(0, 0, width, height))
    rows, columns = np.nonzero(differs)
    subject = Box.of((columns.min(), rows.min(), columns.max() + 1, rows.max() + 1))
    x, y = subject.centre
    reach = np.hypot((columns + 0.5 - x) / OVAL.width, (rows + 0.5 - y) / OVAL.height)
    scale = max(2.1 * float(np.percentile(reach, 99)), 1 / OVAL.width)
    return Head(complex(x, y) - scale * complex(*OVAL.centre), scale)


def _flatten(pixels: Pixels) -> Image.Image:
    """Lay a cut-out on a pale ground, or on a dark one if it is white."""
    image = Image.fromarray(np.ascontiguousarray(pixels))
    if image.mode != "RGBA":
        return image.convert("RGB")
    sample = pixels[:: max(1, len(pixels) // 200)]
    visible = sample[sample[..., 3] > 127, :3]
    is_white = len(visible) > 0 and np.percentile(visible.mean(axis=1), 10) > 215
    backdrop = Image.new("RGBA", image.size, _DEEP if is_white else _PALE)
    return Image.alpha_composite(backdrop, image).convert("RGB")


def _cut_paint(pixels: Pixels, head: Head, is_crisp: bool) -> Paint:
    """Cut out no more than a card can show, so that the rest of the photo is in no exported file."""
    left, top, right, bottom = _KEPT.bounds
    corners = np.array([head.at(complex(x, y)) for x in (left, right) for y in (top, bottom)])
    spare = math.ceil(2 * head.scale) + 2
    columns, rows = (
        np.arange(int(along.min()) - spare, int(along.max()) + spare)
        for along in (corners.real, corners.imag)
    )
    near = _flatten(pixels.take(rows, 0, mode="clip").take(columns, 1, mode="clip"))
    corner = complex(columns[0], rows[0])
    if is_crisp:
        offset = corner - head.eyes
        placed = image_paint(near, smooth=False).moved(offset.real, offset.imag)
        return placed.scaled(1 / head.scale).rotated(-head.degrees)
    near = _blur_outside(near, Box(-corner.real, -corner.imag, *pixels.shape[1::-1]), 5 * head.scale)
    density = min(max(head.scale, 1), _DENSITY)
    # At twice the size, because a turn alone would blur it.
    large = Head(head.eyes - corner, head.unit).cut_from(near, _KEPT, 2 * density)
    size = round(_KEPT.width * density), round(_KEPT.height * density)
    return image_paint(large.resize(size, Image.Resampling.LANCZOS), *_KEPT)


def _blur_outside(image: Image.Image, photo: Box, radius: float) -> Image.Image:
    """Blur what lies past the photo, where its repeated edge would show as streaks."""
    is_inside = Image.new("L", image.size)
    left, top, right, bottom = map(int, photo.bounds)
    is_inside.paste(255, (left, top, right, bottom))
    return Image.composite(image, image.filter(ImageFilter.GaussianBlur(radius)), is_inside)


def _skin_color(image: Image.Image, head: Head, is_face: bool) -> str | None:
    """Measure the colour of the cheeks and nose, neither in shadow nor in glare. None for a pet or a grey photo."""
    seen = head.cut_from(image, SKIN_VIEW, SKIN_DENSITY)
    left, top, right, bottom = _CHEEKS.bounds
    y, x = np.indices((seen.height, seen.width)) / SKIN_DENSITY
    x, y = x + SKIN_VIEW.left, y + SKIN_VIEW.top
    on_cheeks = (left < x) & (x < right) & (top < y) & (y < bottom)
    colors, likelihood = np.asarray(seen, float)[on_cheeks], predict_skin_and_hair(seen)[0][on_cheeks]
    if likelihood.mean() > 0.4:
        colors = colors[likelihood >= np.percentile(likelihood, 30)]
    elif not is_face:
        return None
    by_lightness = colors[np.argsort(colors.sum(axis=1))]
    red, green, blue = by_lightness[len(colors) * 2 // 5 : len(colors) * 4 // 5].mean(axis=0).round()
    if is_grey(image) or red < max(green, blue) + 4:
        return None
    return to_hex((int(red), int(green), int(blue), 255))
