"""Test pictures whose right answers are known, drawn without the code under test."""

import io

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont
from skimage import color

RED, BLUE, GREEN, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (0, 160, 0), (255, 255, 255), (0, 0, 0)
_SIZE, _FINE = (160, 110), 8


def _coverage(draw):
    mask = Image.new("L", (_SIZE[0] * _FINE, _SIZE[1] * _FINE))
    draw(ImageDraw.Draw(mask))
    return np.asarray(mask.reduce(_FINE))[..., None] / 255


def emblem():
    def draw(pen):
        pen.regular_polygon((330, 330, 270), 5, rotation=11, fill=255)
        pen.ellipse((220, 230, 440, 430), fill=0)
        pen.arc((700, 60, 1220, 580), 200, 120, fill=255, width=18)
        pen.text((90, 610), "Sample 48", font=ImageFont.load_default(220), fill=255, stroke_width=4)

    return _coverage(draw), 1, 0


def fine_print():
    text = "Pack my box with five\ndozen liquor jugs, 1975\n" * 3
    return (
        _coverage(
            lambda pen: pen.text((50, 30), text, font=ImageFont.load_default(88), fill=255, spacing=40)
        ),
        1,
        0,
    )


def sphere():
    y, x = np.mgrid[: _SIZE[1], : _SIZE[0]][..., None]
    shade = np.clip(1.05 - np.hypot(x - 66, y - 40) / 85, 0.2, 1)
    gleam = 0.9 * np.exp(-((x - 66) ** 2 + (y - 40) ** 2) / 60)
    return _coverage(lambda pen: pen.ellipse((260, 60, 1020, 820), fill=255)), shade, gleam


def paint(shape, ink, background):
    """`background=None` is transparent."""
    coverage, shade, gleam = shape
    front = np.array(ImageColor.getrgb(ink)) * shade * (1 - gleam) + 255 * gleam
    if background is None:
        return np.rint(np.dstack([front * (coverage > 0), 255 * coverage])).astype(np.uint8)
    return np.rint(coverage * front + (1 - coverage) * ImageColor.getrgb(background)).astype(np.uint8)


def difference(first, second):
    """CIEDE2000 of each pixel, as seen over mid grey."""
    views = []
    for pixels in (first / 255, second / 255):
        alpha = pixels[..., 3:] if pixels.shape[2] == 4 else 1
        views.append(color.rgb2lab(pixels[..., :3] * alpha + 0.5 * (1 - alpha)))
    return color.deltaE_ciede2000(*views)


def through_jpeg(pixels, quality=75):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=quality)
    return np.asarray(Image.open(file))


def blocks(*colors, side=16):
    """A row of squares."""
    row = [ImageColor.getrgb(one) if isinstance(one, str) else one for one in colors]
    return np.array([row], np.uint8).repeat(side, 0).repeat(side, 1)


def centres(pixels, side=16):
    """The colours of `blocks`."""
    return [tuple(one) for one in np.asarray(pixels)[side // 2, side // 2 :: side].tolist()]


def noise(height, width, channels=3, dtype=np.uint8, seed=0):
    return np.random.default_rng(seed).integers(0, np.iinfo(dtype).max + 1, (height, width, channels), dtype)


def write(path, pixels, **options):
    Image.fromarray(pixels).save(path, **options)


def read(path, mode="RGB"):
    with Image.open(path) as image:
        return np.asarray(image.convert(mode))
