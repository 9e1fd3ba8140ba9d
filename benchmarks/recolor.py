"""One large file, beside the threshold recipes that people use instead. Those repair no edges."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from skimage import data

import pixeltools

from .measuring import PIXELTOOLS, Command, Row, megabytes, peak_megabytes, python, race

PYVIPS = """import pyvips, sys
from concurrent.futures import ThreadPoolExecutor
def recolor(source, output):
    image = pyvips.Image.new_from_file(source, access="sequential")
    is_red = (image[0] > 150) & (image[1] < 100) & (image[2] < 100)
    options = {"Q": 92, "subsample_mode": "on"} if output.endswith(".jpg") else {}
    is_red.ifthenelse([0, 0, 255], image).write_to_file(output, **options)
list(ThreadPoolExecutor(2).map(recolor, sys.argv[1::2], sys.argv[2::2]))"""
OPENCV = """import cv2, sys
image = cv2.imread(sys.argv[1])
hsv = cv2.cvtColor(image, cv2.COLOR_BGR2HSV)
is_red = cv2.inRange(hsv, (0, 80, 50), (8, 255, 255)) | cv2.inRange(hsv, (170, 80, 50), (180, 255, 255))
hsv[..., 0] = 120
result = cv2.copyTo(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR), is_red, image)
cv2.imwrite(sys.argv[2], result, [cv2.IMWRITE_JPEG_QUALITY, 92])"""


def photo(seed: int = 0) -> np.ndarray:
    """4000×3000, patched together from sample photos, each patch in its own light."""
    random = np.random.default_rng(seed)
    samples = [data.astronaut(), data.coffee(), data.chelsea(), data.stereo_motorcycle()[0], data.rocket()]
    picture = np.empty((3000, 4000, 3), np.uint8)
    for row, column in np.ndindex(10, 10):
        sample = samples[random.integers(len(samples))]
        top, left = random.integers(np.subtract(sample.shape[:2], (299, 399)))
        patch = sample[top:, left:][:300, :400] * random.uniform(0.8, 1.1, 3) + random.random((300, 400, 3))
        picture[300 * row :, 400 * column :][:300, :400] = patch.clip(0, 255)
    return picture


def portrait() -> np.ndarray:
    """4000×3000: one real photo of a person, enlarged and given a camera's grain."""
    enlarged = Image.fromarray(data.astronaut()[:384]).resize((4000, 3000), Image.Resampling.LANCZOS)
    grain = np.random.default_rng(0).normal(0, 2.5, (3000, 4000, 1)).astype(np.float32)
    return (np.asarray(enlarged) + grain).clip(0, 255).astype(np.uint8)


def recolor(source: str) -> Command:
    return [PIXELTOOLS, "recolor", source, f"ours-{source}"]


def _image_magick() -> str | None:
    """Other programs are called convert too."""
    for program in filter(None, map(shutil.which, ("magick", "convert"))):
        if subprocess.run([program, "-version"], capture_output=True).stdout.startswith(
            b"Version: ImageMagick"
        ):
            return program
    return None


def _photos_of_people() -> Iterator[Row]:
    """The portrait, and your own JPEGs, if $PHOTOS names a folder of them."""
    Image.fromarray(portrait()).save("portrait.jpg", quality=92)
    own = sorted(Path(os.environ["PHOTOS"]).glob("*.jpg")) if "PHOTOS" in os.environ else []
    for name in ["portrait.jpg", *(shutil.copy(path, f"own-{path.name}") for path in own)]:
        ours, vips, opencv = race(recolor(name), python(PYVIPS, name, "a.jpg"), python(OPENCV, name, "b.jpg"))
        yield Row(f"{name}: time / pyvips", ours, vips, "s", 1.5)
        yield Row(f"{name}: time / OpenCV", ours, opencv, "s", 1)
    os.mkdir("batch")
    copies = [shutil.copy("portrait.jpg", f"batch/{number}.jpg") for number in range(24)]
    pairs = [path for number, copy in enumerate(copies) for path in (copy, f"theirs-{number}.jpg")]
    times = race([PIXELTOOLS, "recolor", "batch", "--out-dir", "made"], python(PYVIPS, *pairs), rounds=3)
    yield Row("24 portraits: time / pyvips", *times, "s", 1.2)


def rows() -> Iterator[Row]:
    pixels = photo()
    magick = _image_magick()
    for name, bars in (("12.png", {"pyvips": 0.8, "OpenCV": 0.9}), ("12.jpg", {"OpenCV": 1, "pyvips": 1.5})):
        Image.fromarray(pixels).save(name, quality=92)
        peers = {"pyvips": python(PYVIPS, name, f"a{name}"), "OpenCV": python(OPENCV, name, f"b{name}")}
        if magick:
            peers["ImageMagick"] = [
                magick,
                name,
                "-fuzz",
                "30%",
                "-fill",
                "blue",
                "-opaque",
                "red",
                f"c{name}",
            ]
        ours, *theirs = race(recolor(name), *peers.values())
        title = f"12 MP {name[3:].upper()}"
        for peer, seconds in zip(peers, theirs, strict=True):
            yield Row(f"{title}: time / {peer}", ours, seconds, "s", bars.get(peer))
        yield Row(f"{title}: file size / input", megabytes(f"ours-{name}"), megabytes(name), "MB", 1.2)
        yield Row(f"{title}: peak memory / budget", peak_megabytes(recolor(name)), 250, "MB", 1)

    yield from _photos_of_people()

    for name, tiles in (("small.png", (1, 1, 1)), ("large.png", (5, 2, 1))):
        pixeltools.save(np.tile(pixels, tiles), name)
    large, small = recolor("large.png"), recolor("small.png")
    yield Row("120 MP PNG: time / 12 MP", *race(large, small, rounds=3), "s", 11)
    yield Row("120 MP PNG: peak memory / 12 MP", peak_megabytes(large), peak_megabytes(small), "MB", 11)

    Image.new("RGB", (64, 64), "red").save("icon.png")
    times = race(recolor("icon.png"), python("import numpy, PIL.Image"))
    yield Row("64 px icon: time / importing numpy and Pillow", *times, "s", 1.6)
