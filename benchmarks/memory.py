"""The peak memory of a whole process on a 96 MP JPEG, in bytes a pixel."""

from collections.abc import Iterator

import imagecodecs
import numpy as np
from PIL import Image, ImageDraw

from .measuring import PIXELTOOLS, Row, peak_megabytes
from .recolor import photo

_WIDTH, _HEIGHT = 8000, 12000
_ORIENTATION, _QUARTER_TURN = 274, 6
_FILL = "out.jpg --at 5,5 --color gold"
CASES = [
    ("recolor", "recolor photo.jpg out.jpg", 5),
    ("recolor, turned and with a profile", "recolor camera.jpg out.jpg", 5),
    ("palette", "palette photo.jpg", 5),
    ("palette, turned and with a profile", "palette camera.jpg", 5),
    ("fill", f"fill photo.jpg {_FILL}", 8),
    ("fill, turned and with a profile", f"fill camera.jpg {_FILL}", 8),
    ("fill, a whole backdrop", f"fill drawing.jpg {_FILL}", 8),
    ("fill, a whole backdrop, closing gaps", f"fill drawing.jpg {_FILL} --close-gaps 6", 8),
    ("fill, a whole backdrop, to transparent", "fill drawing.jpg out.png --at 5,5 --color transparent", 8),
]


def drawing(seed: int = 0) -> Image.Image:
    """Discs and rings with soft edges, on a flat backdrop."""
    random = np.random.default_rng(seed)
    small = Image.new("RGB", (_WIDTH // 4, _HEIGHT // 4), "#f0f0eb")
    for number in range(60):
        left, top, size = random.integers((50, 50, 30), (1700, 2700, 250)).tolist()
        color = tuple(random.integers(0, 200, 3).tolist()) if number % 2 else None
        ImageDraw.Draw(small).ellipse((left, top, left + size, top + size), color, "black", 2)
    return small.resize((_WIDTH, _HEIGHT), Image.Resampling.BILINEAR)


def rows() -> Iterator[Row]:
    exif = Image.Exif()
    exif[_ORIENTATION] = _QUARTER_TURN
    with Image.fromarray(np.tile(photo(), (4, 2, 1))) as large:
        large.save("photo.jpg", quality=92)
        large.save("camera.jpg", quality=92, exif=exif, icc_profile=imagecodecs.cms_profile("adobergb"))
    drawing().save("drawing.jpg", quality=92)
    for title, command, bar in CASES:
        peak = 1e6 * peak_megabytes([PIXELTOOLS, *command.split()])
        yield Row(f"96 MP: {title} / budget", peak / (_WIDTH * _HEIGHT), bar, "B", 1)
