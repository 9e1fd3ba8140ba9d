"""Many maps beside a few, and the paint bucket beside `recolor --at`."""

from collections.abc import Iterator

import numpy as np
from PIL import Image
from skimage import data

from .measuring import PIXELTOOLS, Command, Row, race


def maps(count: int) -> Command:
    colors = np.random.default_rng(1).integers(0, 2**24, (100, 2))
    pairs = [f"--map={source:06x}={target:06x}" for source, target in colors[:count]]
    return [PIXELTOOLS, "recolor", "cup.png", "mapped.png", *pairs]


def spiral(*, smooth: bool) -> Image.Image:
    """10 MP of one red path, between black walls that are 12 pixels apart."""
    y, x = np.mgrid[-1581:1581, -1581:1581].astype(np.float32)
    across = (np.hypot(x, y) - np.arctan2(y, x) * 12 / (2 * np.pi)) % 12
    wall = (np.abs(across - 6) - 4).clip(0, 1)
    pixels = np.zeros((*wall.shape, 3), np.uint8)
    pixels[..., 0] = 255 * (1 - wall if smooth else wall < 0.5)
    return Image.fromarray(pixels)


def rows() -> Iterator[Row]:
    Image.fromarray(data.coffee()).resize((1200, 800)).save("cup.png")
    yield Row("100 maps: time / 10 maps", *race(maps(100), maps(10), rounds=3), "s", 8)
    for name, bar in (("spiral", 1.5), ("smooth spiral", None)):
        spiral(smooth=name != "spiral").save("spiral.png")
        place = ["spiral.png", "out.png", "--at", "1599,1581"]
        times = race(
            [PIXELTOOLS, "fill", *place, "--color", "blue"], [PIXELTOOLS, "recolor", *place], rounds=3
        )
        yield Row(f"10 MP {name}: fill / recolor --at", *times, "s", bar)
