"""Whatever the bytes, the outcome is a picture or the one error type."""

import io
import struct
import tracemalloc
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import tifffile
from hypothesis import example, given, settings, strategies as st
from PIL import Image, PngImagePlugin

from pixeltools import PixeltoolsError, load, recolor_file
from tests.scenes import noise

pytestmark = [pytest.mark.usefixtures("folder"), pytest.mark.filterwarnings("ignore")]
KINDS = [
    "PNG",
    "PNG moving",
    "JPEG",
    "GIF moving",
    "WEBP",
    "WEBP moving",
    "TIFF",
    "TIFF moving",
    "BMP",
    "AVIF",
    "AVIF moving",
]


@cache
def sample(kind):
    first, *rest = (Image.fromarray(noise(8, 10, seed=seed) & 0x80) for seed in range(3))
    exif, text, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif.update({0x0112: 6, 0x8769: {0xA002: 10, 0xA003: 8}})
    if kind == "AVIF moving":
        del exif[0x0112]  # Pillow crashes on writing a turned sequence.
    text.add_itxt("Title", "a title", zip=True)
    moving = {"save_all": True, "append_images": rest, "duration": 50} if "moving" in kind else {}
    first.save(
        file, kind.split()[0], exif=exif.tobytes(), pnginfo=text, comment=b"note", dpi=(300, 300), **moving
    )
    return file.getvalue()


def with_png_checksums(data):
    """Without these, every change would stop at the first check."""
    at = 8
    while (end := at + 8 + int.from_bytes(data[at : at + 4])) + 4 <= len(data):
        data[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    return data


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=120)
@given(seed=st.integers(0, 10**6), target=st.sampled_from(["png", "jpg", "gif", "tif", "webp"]))
@example(seed=1024, target="png")  # An AVIF that plays more often than 32 bits can count.
def test_an_altered_file_gives_a_picture_or_the_error(kind, seed, target):
    data, random = bytearray(sample(kind)), np.random.default_rng(seed)
    for place in random.integers(len(data), size=random.integers(1, 4)):
        data[place] = random.choice([0, 255, random.integers(256)])
    Path("in").write_bytes(with_png_checksums(data) if "PNG" in kind else data)
    with suppress(PixeltoolsError):
        recolor_file("in", f"out.{target}", max_pixels=100_000)
        assert load(f"out.{target}").size


@pytest.mark.parametrize("kind", KINDS)
def test_a_cut_file_is_refused_or_still_whole(kind):
    Path("in").write_bytes(data := sample(kind))
    whole, refusals = load("in"), 0
    for length in range(0, len(data), 7):
        Path("in").write_bytes(data[:length])
        try:
            assert np.array_equal(load("in"), whole)
        except PixeltoolsError:
            refusals += 1
    assert refusals > len(data) / 7 * 0.9


def claiming(kind, side):
    data = bytearray(sample(kind))
    if kind == "PNG":
        data[16:24] = struct.pack(">II", side, side)
        return with_png_checksums(data)
    if kind == "JPEG":
        at = data.index(b"\xff\xc0") + 5
        data[at : at + 4] = struct.pack(">HH", side, side)
    elif kind == "BMP":
        data[18:26] = struct.pack("<II", side, side)
    else:
        for tag in tifffile.TiffFile(io.BytesIO(data)).pages[0].tags:
            if tag.code in (256, 257, 278):
                data[tag.valueoffset : tag.valueoffset + 4] = struct.pack("<I", side)
    return data


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP", "TIFF"])
@pytest.mark.parametrize(("side", "words"), [(60000, "over the limit"), (20000, "damaged")])
def test_a_small_file_that_claims_to_be_enormous_is_refused_unread(kind, side, words):
    Path("in").write_bytes(claiming(kind, side))
    tracemalloc.start()
    try:
        with pytest.raises(PixeltoolsError, match=words):
            load("in")
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("suffix", ["gif", "png", "webp", "tif", "avif"])
def test_all_frames_together_have_a_limit(suffix):
    first, *rest = (Image.new("L", (10, 10), 20 * level) for level in range(11))
    first.save(f"in.{suffix}", save_all=True, append_images=rest)
    with pytest.raises(PixeltoolsError, match="11 frames are over the limit of 1,000"):
        load(f"in.{suffix}", max_pixels=100)


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"8BPS\0\1", "Photoshop"),
        (b"%PDF-1.4", "PDF"),
        (b"<?xml?><svg/>", "SVG"),
        (b"%!PS", "EPS"),
        (b"", "empty"),
    ],
)
def test_other_formats_are_refused_by_name(start, name):
    Path("in.png").write_bytes(start)
    with pytest.raises(PixeltoolsError, match=name):
        load("in.png")


def test_a_float_tiff_is_refused_by_name():
    tifffile.imwrite("in.tif", np.zeros((4, 4), np.float32))
    with pytest.raises(PixeltoolsError, match="32-bit floating-point"):
        load("in.tif")
