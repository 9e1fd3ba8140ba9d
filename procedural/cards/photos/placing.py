"""Where a picture lies in a box on a card."""

import math

import numpy as np
from PIL import Image, ImageFilter

from pixeltools import Paint, image_paint, rect
from pixeltools.arrays import Floats, Pixels
from pixeltools.drawing import Layer
from procedural.boxes import Box
from procedural.cards.sizes import WIDEST_BLEED, Size

from .loading import Art

MIDDLE = (0.5, 0.5)
_GRID_SIDE = 64
_MAX_SKIN = 0.4  # of a picture. Any more of that colour does not stand out.
_NO_CROP = 0.98  # the share of a picture that stays
_HEADROOM = 0.5  # of a head's size, kept around it where there is room
_BLURRED_SIDE, _BLUR_RADIUS = 96, 6  # pixels
_OVERLAP = 1  # dots, so that no seam shows


def cover_box(art: Art, box: Box, focus: tuple[float, float] | None, zoom: float = 1) -> Box:
    """Return where the whole picture lies when it covers the box, `zoom` times as large as it must be.

    The `focus`, in shares of the picture, comes as near the middle as it can. Without one, the subject is looked for.
    """
    width, height = art.size
    scale = zoom * max(box.width / width, box.height / height)
    width, height = width * scale, height * scale
    wide, high = box.width / width, box.height / height
    if focus:
        across, down = (
            min(max(at - seen / 2, 0), 1 - seen) for at, seen in zip(focus, (wide, high), strict=True)
        )
    else:
        across, down = _find_subject(art.pixels, wide, high)
    return Box(box.left - across * width, box.top - down * height, width, height)


def keep_heads_in_box(art: Art, shown: Box, box: Box) -> Box:
    """Move a covering picture just enough to bring every head into the box, and shrink it if that is not enough."""
    if min(box.width / shown.width, box.height / shown.height) > _NO_CROP or not art.heads:
        return shown
    corners = np.array([head.bounds for head in art.heads]).reshape(-1, 2)
    first, last = corners.min(axis=0), corners.max(axis=0)
    room, size = np.array(box[2:]), np.array(shown[2:])
    size *= min(1, *(room / (size * (last - first))))
    lowest, highest = -first * size, room - last * size
    largest_head = np.max([head[2:] for head in art.heads], axis=0)
    margin = np.minimum(_HEADROOM * largest_head * size, (highest - lowest) / 2)
    offset = np.clip(np.subtract(shown[:2], box[:2]), lowest + margin, highest - margin)
    offset = np.where(size < room, (room - size) / 2, np.clip(offset, np.minimum(room - size, 0), 0))
    return Box(*(box[:2] + offset).tolist(), *size.tolist())


def blurred_backdrop(art: Art, shown: Box, box: Box, size: Size) -> list[Layer]:
    """Return a blurred copy of a photo to go behind it, if it was made too small to cover its box."""
    if shown.width > box.width - _OVERLAP and shown.height > box.height - _OVERLAP:
        return []
    small = Image.fromarray(np.ascontiguousarray(art.pixels[..., :3]))
    small.thumbnail((_BLURRED_SIDE, _BLURRED_SIDE))
    blurred = Art(np.asarray(small.filter(ImageFilter.GaussianBlur(_BLUR_RADIUS))))
    behind = cover_box(blurred, box, MIDDLE)
    return with_bleed(image_paint(blurred.pixels, *behind), behind, size)


def contain(art: Art, box: Box, pixel: float, alignment: tuple[float, float]) -> Box:
    """Return where the picture lies when all of it is shown in the box.

    `pixel` is the size of a rendered pixel. `alignment` is the share of the spare room to the left, and above.
    """
    width, height = art.size
    scale = min(box.width / width, box.height / height)
    if art.is_crisp and scale > pixel:  # Each of its pixels takes the same whole number of the card's.
        scale = math.floor(scale / pixel) * pixel
    width, height = width * scale, height * scale
    left, top = box.left + (box.width - width) * alignment[0], box.top + (box.height - height) * alignment[1]
    return Box(left, top, width, height)


def with_bleed(paint: Paint, shown: Box, size: Size) -> list[Layer]:
    """Return a picture's layers, with mirrored copies where its own pixels do not reach through the bleed."""
    left, top, right, bottom = shown.bounds

    def mirrors(start: float, end: float, length: float) -> list[float]:
        before = [start + _OVERLAP] if -WIDEST_BLEED < start < _OVERLAP else []
        after = [end - _OVERLAP] if -WIDEST_BLEED < length - end < _OVERLAP else []
        return before + after

    xs, ys = mirrors(left, right, size.width), mirrors(top, bottom, size.height)
    # Each copy lies a little under the next: the corners, then the sides, then the picture itself.
    corners = [(x, y) for x in xs for y in ys]
    sides = [*((x, None) for x in xs), *((None, y) for y in ys)]
    area = rect(*shown)
    copies = [Layer(area.mirrored(x=x, y=y), paint.mirrored(x=x, y=y)) for x, y in (*corners, *sides)]
    return [*copies, Layer(area, paint)]


def saliency_map(pixels: Pixels) -> Floats:
    """Return a saliency map: how much each part of a picture stands out, on a square grid stretched over it."""
    step = max(1, min(pixels.shape[:2]) // (3 * _GRID_SIDE))
    sample = Image.fromarray(np.ascontiguousarray(pixels[::step, ::step, :3]))
    small = sample.resize((_GRID_SIDE, _GRID_SIDE), Image.Resampling.BOX)
    colors = np.asarray(small.convert("YCbCr"), np.float32)
    luma, blue, red = colors.transpose(2, 0, 1)
    detail = np.hypot(*np.gradient(luma))
    # Sky above and ground below differ from each other, but a subject differs from its own row too.
    from_whole = np.linalg.norm(colors - np.median(colors, axis=(0, 1)), axis=2)
    from_row = np.linalg.norm(colors - np.median(colors, axis=1, keepdims=True), axis=2)
    oddness = np.minimum(from_whole, from_row)
    skin = (abs(blue - 108) < 18) & (abs(red - 152) < 15) & (luma > 50)
    if skin.mean() >= _MAX_SKIN:
        skin[:] = False
    interest: Floats = np.square(detail + 0.6 * oddness + 25 * skin) + 1
    return interest


def _find_subject(pixels: Pixels, wide: float, high: float) -> tuple[float, float]:
    """Find where a window of these shares of the picture should start, to hold the most of what stands out."""
    interest = saliency_map(pixels)

    def best_start(profile: Floats, share: float) -> float:
        length = min(max(round(share * _GRID_SIDE), 1), _GRID_SIDE)
        held = np.convolve(profile, 1 + 0.5 * np.sin(np.linspace(0, np.pi, length)), "valid")
        if len(held) < 3:
            return (1 - share) / 2
        places = np.linspace(0, 1, len(held))
        return float(places[(held * (1 - 0.5 * np.square(places - 0.5))).argmax()]) * (1 - share)

    return best_start(interest.sum(axis=0), wide), best_start(interest.sum(axis=1), high)
