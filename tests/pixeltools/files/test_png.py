"""PNG, judged by pypng."""

import struct
import zlib
from pathlib import Path

import numpy as np
import png
import pytest
from PIL import Image, PngImagePlugin

from pixeltools import load, recolor_file, save
from tests.scenes import BLUE, GREEN, RED, WHITE, blocks, centres, noise, read, write

pytestmark = pytest.mark.usefixtures("folder")
LAYOUTS = [(1, bits) for bits in (1, 2, 4, 8, 16)] + [
    (planes, bits) for planes in (2, 3, 4) for bits in (8, 16)
]


def write_samples(path, samples, **options):
    height, width, planes = samples.shape
    layout = {} if "palette" in options else {"greyscale": planes < 3, "alpha": planes in (2, 4)}
    with open(path, "wb") as file:
        png.Writer(width, height, **layout, **options).write(file, samples.reshape(height, -1).tolist())


def read_samples(path):
    width, height, rows, info = png.Reader(bytes=Path(path).read_bytes()).read()
    return np.array([list(row) for row in rows]).reshape(height, width, -1), info


def chunks(path):
    return list(png.Reader(bytes=Path(path).read_bytes()).chunks())


def rewrite(path, parts):
    with open(path, "wb") as file:
        png.write_chunks(file, parts)


@pytest.mark.parametrize(("planes", "bits"), LAYOUTS)
@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("optimize", [False, True])
def test_every_layout_comes_through_as_it_was(planes, bits, interlace, optimize):
    samples = noise(11, 13, planes, np.uint16) >> 16 - bits
    write_samples("in.png", samples, bitdepth=bits, interlace=interlace)
    recolor_file("in.png", "out.png", "#010203", exact=True, optimize=optimize)
    after, info = read_samples("out.png")
    assert np.array_equal(after, samples)
    assert (info["bitdepth"], info["interlace"]) == (bits, interlace)


@pytest.mark.parametrize(
    ("planes", "color_type", "bits"), [(1, 0, 8), (3, 2, 8), (4, 6, 8), (2, 4, 16), (3, 2, 16)]
)
def test_a_large_file_with_every_filter_decodes_as_libpng_does(planes, color_type, bits):
    import imagecodecs

    rows = noise(2_600_000 // (900 * planes * bits // 8), 1 + 900 * planes * bits // 8, 1)[..., 0]
    rows[:, 0] %= 5
    header = struct.pack(">IIBBxxx", 900, len(rows), bits, color_type)
    rewrite("in.png", [(b"IHDR", header), (b"IDAT", zlib.compress(rows, 1)), (b"IEND", b"")])
    right = np.atleast_3d(imagecodecs.png_decode(Path("in.png").read_bytes()))
    pixels = load("in.png")
    assert np.array_equal(pixels[..., ::3] if planes < 3 else pixels, right)
    save(pixels, "out.png")
    zlib.decompress(
        b"".join(body for kind, body in chunks("out.png") if kind == b"IDAT")
    )  # checks the checksum
    assert np.array_equal(imagecodecs.png_decode(Path("out.png").read_bytes()), pixels)


def test_sixteen_bits_keep_their_shading():
    write_samples("in.png", np.array([[[40001, 0, 0], [65535, 0, 0]]]), bitdepth=16)
    recolor_file("in.png", "out.png")
    assert read_samples("out.png")[0].tolist() == [[[0, 0, 40001], [0, 0, 65535]]]


@pytest.mark.parametrize(
    ("bits", "values"),
    [(1, [[0], [1]]), (4, [[7], [8]]), (16, [[300], [301]]), (16, [[9, 9, 256], [9, 9, 257]])],
)
def test_a_colour_key_is_compared_at_its_own_depth(bits, values):
    key = tuple(values[0])
    write_samples("in.png", np.array([values]), bitdepth=bits, transparent=key if len(key) == 3 else key[0])
    assert (load("in.png")[0, :, 3] > 0).tolist() == [False, True]
    recolor_file("in.png", "out.png")
    assert read_samples("out.png")[1]["transparent"] == key


def test_recolouring_into_the_key_does_not_punch_a_hole():
    write_samples("in.png", blocks(RED, BLUE), transparent=BLUE)
    recolor_file("in.png", "out.png")
    assert centres(read("out.png", "RGBA")) == [(*BLUE, 255), (*BLUE, 0)]


def test_a_palette_keeps_its_indices_unless_a_box_splits_an_entry():
    indices = blocks((2,), (0,), (1,), (2,))
    entries = [(*WHITE, 0), (*GREEN, 255), (*RED, 255)]
    write_samples("in.png", indices, palette=entries, bitdepth=2)
    recolor_file("in.png", "out.png")
    after, info = read_samples("out.png")
    assert np.array_equal(after, indices)
    assert (info["palette"], info["bitdepth"]) == ([*entries[:2], (*BLUE, 255)], 2)
    recolor_file("in.png", "out.png", box=(0, 0, 16, 16))
    after, info = read_samples("out.png")
    assert (centres(after), info["palette"]) == ([(3,), (0,), (1,), (2,)], [*entries, (*BLUE, 255)])


def test_grey_becomes_colour_only_when_it_must():
    write("in.png", blocks((0,), (255,))[..., 0])
    for target, mode in (("gray", "L"), ("red", "RGB"), ("transparent", "LA")):
        recolor_file("in.png", "out.png", "black", target)
        assert Image.open("out.png").mode == mode


def test_chunks_are_carried_wherever_they_stood_and_false_ones_dropped():
    write("in.png", blocks(RED))
    header, *pixels, end = chunks("in.png")
    early = [
        (b"gAMA", struct.pack(">I", 45455)),
        (b"pHYs", struct.pack(">IIB", 11811, 5906, 1)),
        (b"cICP", b"\1\x0d\0\1"),
    ]
    late = [
        (b"tEXt", b"Title\0caf\xe9"),
        (b"zTXt", b"Big\0\0" + zlib.compress(b"x" * 3_000_000)),
        (b"myOn", b"mine"),
    ]
    false = [(b"sBIT", b"\5\5\5"), (b"myOX", b"depends on the pixels")]
    rewrite("in.png", [header, *early, *false, *pixels, *late, end])
    recolor_file("in.png", "out.png")
    assert {chunk for chunk in chunks("out.png") if chunk[0][:1].islower()} == {*early, *late}
    recolor_file("in.png", "out.png", strip=True)
    assert [kind for kind, _ in chunks("out.png")] == [b"IHDR", b"IDAT", b"IEND"]


def test_short_pixel_data_and_bad_checksums_are_refused(refused):
    write("in.png", noise(20, 20))
    header, (_, packed), end = chunks("in.png")
    rewrite("short.png", [header, (b"IDAT", zlib.compress(zlib.decompress(packed)[:-9])), end])
    assert "cut short" in refused("recolor short.png out.png")
    data = bytearray(Path("in.png").read_bytes())
    data[60] ^= 1
    Path("bad.png").write_bytes(data)
    assert "checksum" in refused("recolor bad.png out.png")


def test_a_text_bomb_is_refused(refused):
    info = PngImagePlugin.PngInfo()
    info.add_text("Big", "x" * 70_000_000, zip=True)
    write("in.png", blocks(RED), pnginfo=info)
    assert "limit of 64 MB" in refused("recolor in.png out.png")
