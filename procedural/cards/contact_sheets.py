"""Small pictures of cards, side by side on one sheet."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from pixeltools.arrays import Bytes

_BACKGROUND = (38, 82, 62)
_SUIT_LENGTH = 13


def thumbnail_of(pixels: Bytes, shrink: int) -> Bytes:
    """Shrink a card's RGBA pixels so many times, onto the sheet's colour."""
    # As CMYK, Pillow averages the four channels as they are, without a slow premultiplied copy.
    small = Image.frombuffer("CMYK", pixels.shape[1::-1], pixels, "raw", "CMYK", 0, 1).reduce(shrink)
    rgba = Image.frombytes("RGBA", small.size, small.tobytes())
    thumbnail = Image.new("RGB", small.size, _BACKGROUND)
    thumbnail.paste(rgba, mask=rgba)
    return np.asarray(thumbnail)


def contact_sheet(thumbnails: Sequence[Bytes]) -> Bytes:
    """Lay thumbnails out in rows, in their order."""
    count, widths = len(thumbnails), [one.shape[1] for one in thumbnails]
    gap = max(1, widths[0] // 14)
    if 4 * _SUIT_LENGTH <= count <= 5 * _SUIT_LENGTH:  # A row for each suit, and one for the jokers and back.
        columns = _SUIT_LENGTH
    else:
        columns = min(count, math.ceil(math.sqrt(2 * count)))
    width = max(columns * (sum(widths) // count + gap), max(widths) + gap) + gap
    corners, left, top, bottom = [], gap, gap, gap
    for one in thumbnails:
        if left + one.shape[1] + gap > width:
            left, top = gap, bottom
        corners.append((left, top))
        left, bottom = left + one.shape[1] + gap, max(bottom, top + len(one) + gap)
    sheet = np.full((1, width, 3), _BACKGROUND, np.uint8).repeat(bottom, axis=0)
    for (left, top), one in zip(corners, thumbnails, strict=True):
        sheet[top : top + len(one), left : left + one.shape[1]] = one
    return sheet
