"""Other people's renderers, as the right answer for vector files."""

import io
import os
import shutil
import subprocess

import numpy as np
import pypdfium2
import pytest
from PIL import Image


def needs(is_there, what):
    """Skips a test on a machine that lacks something, but never in CI."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def on_white(pixels):
    pixels = np.asarray(pixels, float)
    if pixels.shape[2] == 3:
        return pixels
    return 255 + (pixels[..., :3] - 255) * pixels[..., 3:] / 255


def librsvg(path, width, height):
    needs(shutil.which("rsvg-convert"), "librsvg")
    data = subprocess.check_output(["rsvg-convert", "-w", str(width), "-h", str(height), str(path)])
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"))


def pdfium(path, scale, page=0):
    return np.asarray(pypdfium2.PdfDocument(str(path))[page].render(scale).to_pil().convert("RGB"))


def viewed(path, width, height):
    if str(path).endswith(".svg"):
        return on_white(librsvg(path, width, height))
    scale = width / pypdfium2.PdfDocument(str(path))[0].get_width()
    return on_white(pdfium(path, scale))[:height, :width]
