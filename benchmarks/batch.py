"""Many small files, and many frames."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from .measuring import PIXELTOOLS, Row, peak_megabytes, python, race

PILLOW_LOOP = """import numpy, pathlib, PIL.Image
for path in pathlib.Path("icons").iterdir():
    pixels = numpy.array(PIL.Image.open(path).convert("RGBA"))
    pixels[(pixels[..., 0] > 150) & (pixels[..., 1] < 100) & (pixels[..., 2] < 100), :3] = 0, 0, 255
    PIL.Image.fromarray(pixels).save(f"theirs/{path.name}")"""


def icon(seed: int, side: int) -> Image.Image:
    """Overlapping discs with soft edges, on white or on nothing."""
    image = Image.new("RGBA", (2 * side, 2 * side), "white" if seed % 2 else (0, 0, 0, 0))
    centres = np.random.default_rng(seed).uniform(0.4, 1.6, (4, 2)) * side
    for centre, color in zip(centres.tolist(), ("red", "seagreen", "gold", "red"), strict=True):
        ImageDraw.Draw(image).circle(centre, 0.4 * side, color)
    return image.reduce(2)


def rows() -> Iterator[Row]:
    for folder in ("icons", "theirs"):
        Path(folder).mkdir()
    for seed in range(1000):
        icon(seed, 64).save(f"icons/{seed}.png")
    times = race([PIXELTOOLS, "recolor", "icons", "--out-dir", "ours"], python(PILLOW_LOOP), rounds=5)
    yield Row("1,000 icons: time / a Pillow loop", *times, "s", 2)

    frames = [icon(seed, 500) for seed in range(200)]
    peaks = []
    for count in (200, 20):
        frames[0].save("moving.png", save_all=True, append_images=frames[1:count], compress_level=1)
        peaks.append(peak_megabytes([PIXELTOOLS, "recolor", "moving.png", "moving.webp"]))
    yield Row("200 frames: peak memory / 20 frames", *peaks, "MB", 1.5)
