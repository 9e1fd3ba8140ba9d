import os
import re
import sys
from pathlib import Path

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image, JpegImagePlugin

from pixeltools import PixeltoolsError, load, recolor_file, save
from pixeltools.files.formats.avif import boxes
from pixeltools.files.safety.atomic import write_file
from tests.scenes import BLACK, BLUE, GREEN, RED, WHITE, blocks, centres, noise, read, write

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize("extension", ["PNG", "webp", "Tif", "avif"])
def test_lossless_formats_keep_every_sample_even_under_transparency(extension):
    pixels = noise(17, 23, 4)
    pixels[:5, :, 3] = 0
    save(pixels, f"in.{extension}")
    recolor_file(f"in.{extension}", f"out.{extension}", "#010203", exact=True)
    assert np.array_equal(read(f"out.{extension}", "RGBA"), pixels)


def test_a_jpeg_of_many_strips_numbers_its_restart_markers_in_turn():
    y, x = np.mgrid[:2600, :4000]
    pixels = np.dstack([x % 251, y % 241, (x + y) // 26]).astype(np.uint8)
    save(pixels, "strips.jpg", quality=90)
    coded = Path("strips.jpg").read_bytes().partition(b"\xff\xda")[2]
    markers = [marker[0] - 0xD0 for marker in re.findall(rb"\xff([\xd0-\xd7])", coded)]
    assert markers == [0, 1, 2, 3, 4, 5, 6, 7, 0, 1]
    write("whole.jpg", pixels, quality=90, subsampling=JpegImagePlugin.get_sampling(Image.open("strips.jpg")))
    assert np.abs(read("strips.jpg").astype(np.int16) - read("whole.jpg")).mean() < 0.1


def test_content_decides_the_input_and_format_the_output():
    write("in.jpg", blocks(RED), format="PNG")
    recolor_file("in.jpg", "out.dat", format="BMP")
    assert (Image.open("out.dat").format, centres(read("out.dat"))) == ("BMP", [BLUE])


def test_lossy_webp_stays_lossy():
    write("in.webp", blocks(RED), quality=80)
    recolor_file("in.webp", "out.webp")
    assert Path("out.webp").read_bytes()[12:16] == b"VP8 "


def test_cmyk_is_converted_with_a_warning():
    Image.fromarray(blocks(RED, WHITE)).convert("CMYK").save("in.jpg", quality=100)
    assert "CMYK" in recolor_file("in.jpg", "out.png").warnings[0]
    assert centres(read("out.png")) == [BLUE, WHITE]


def test_a_phones_multi_picture_file_is_one_still():
    write("in.jpg", blocks(RED), format="MPO", save_all=True, append_images=[Image.new("L", (8, 8))])
    assert "HDR" in recolor_file("in.jpg", "out.jpg").warnings[0]
    assert Image.open("out.jpg").format == "JPEG"


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"planarconfig": "separate"},
        {"byteorder": ">", "compression": "lzw"},
        {"tile": (16, 16)},
        {"bigtiff": True},
    ],
)
def test_deep_tiff(layout):
    pixels = noise(20, 30, dtype=np.uint16)
    tifffile.imwrite(
        "in.tif",
        pixels.transpose(2, 0, 1) if "planarconfig" in layout else pixels,
        photometric="rgb",
        **layout,
    )
    assert recolor_file("in.tif", "out.tif", exact=True).warnings == []
    assert np.array_equal(tifffile.imread("out.tif"), pixels)
    assert "16-bit depth" in recolor_file("in.tif", "out.webp").warnings[0]


def test_tiff_white_is_zero_and_premultiplied_alpha():
    tifffile.imwrite("in.tif", np.array([[0, 65000]], np.uint16), photometric="miniswhite")
    assert load("in.tif")[0, :, 0].tolist() == [65535, 535]
    tifffile.imwrite(
        "in.tif", np.array([[[51, 0, 17, 51]]], np.uint8), photometric="rgb", extrasamples=["assocalpha"]
    )
    assert load("in.tif").tolist() == [[[255, 0, 85, 51]]]


def test_every_tiff_page_is_recoloured_at_its_own_size():
    write(
        "in.tif",
        blocks(RED),
        save_all=True,
        append_images=[Image.fromarray(blocks(GREEN, RED)), Image.new("1", (16, 16))],
    )
    recolor_file("in.tif", "out.tif")
    with tifffile.TiffFile("out.tif") as file:
        assert [centres(page.asarray()) for page in file.pages[:2]] == [[BLUE], [GREEN, BLUE]]
        assert file.pages[2].bitspersample == 1


@pytest.mark.parametrize("extension", ["bmp", "tif", "gif"])
def test_palettes_keep_their_order(extension):
    image = Image.fromarray(blocks((2,), (0,), (1,))[..., 0])
    image.putpalette([*GREEN, *WHITE, *RED])
    image.save(f"in.{extension}", optimize=False)
    recolor_file(f"in.{extension}", f"out.{extension}")
    with Image.open(f"out.{extension}") as after:
        assert np.array_equal(after, image)
        assert after.getpalette()[:9] == [*GREEN, *WHITE, *BLUE]


def test_an_eight_bit_bmp_with_a_black_and_white_table():
    image = Image.fromarray(blocks((1,), (0,))[..., 0])
    image.putpalette([*BLACK, *WHITE])
    image.save("in.bmp")
    recolor_file("in.bmp", "out.bmp")
    assert centres(read("out.bmp")) == [WHITE, BLACK]


def test_ten_bit_hdr_avif_keeps_its_depth_and_curve():
    samples = noise(16, 16, dtype=np.uint16) >> 6
    Path("in.avif").write_bytes(
        imagecodecs.avif_encode(samples, level=100, bitspersample=10, primaries=9, transfer=16, matrix=0)
    )
    assert recolor_file("in.avif", "out.avif", exact=True).warnings == []
    assert np.array_equal(imagecodecs.avif_decode(Path("out.avif").read_bytes()), samples)
    assert boxes.read_cicp(Path("out.avif").read_bytes())[:2] == (9, 16)
    assert "HDR" in recolor_file("in.avif", "out.jpg").warnings[0]


def test_heic_is_read_with_its_extra_and_named_without(monkeypatch):
    sample = Path(__file__).with_name("red_and_green.heic")
    recolor_file(sample, "out.png")
    assert np.abs(np.subtract(centres(read("out.png"), 64), [BLUE, GREEN])).max() <= 4
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(PixeltoolsError, match=r"HEIC needs the heic extra"):
        load(sample)


def test_save_warns_of_what_it_drops():
    with pytest.warns(UserWarning, match="transparency"):
        save(blocks((*RED, 0), (*RED, 255)), "out.jpg", quality=100)
    assert centres(read("out.jpg")) == [WHITE, (254, 0, 0)]  # JPEG's nearest to red


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and links")
def test_replacing_keeps_permissions_and_links_and_a_failure_keeps_the_file():
    def failing():
        yield b"half"
        raise OSError(28, "No space left on device")

    Path("real").write_text("old")
    os.chmod("real", 0o640)
    os.symlink("real", "link")
    with pytest.raises(PixeltoolsError, match="No space"):
        write_file("link", failing())
    assert (sorted(os.listdir()), Path("real").read_text()) == (["link", "real"], "old")
    write_file("link", [b"new"])
    assert (Path("real").read_text(), os.stat("real").st_mode & 0o777) == ("new", 0o640)
