import io
import struct
from pathlib import Path

import imagecodecs
import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms, ImageOps, IptcImagePlugin, JpegImagePlugin

from pixeltools import load, recolor, recolor_file, save
from pixeltools.files.metadata.color_tags import profile_for
from tests.scenes import BLUE, GREEN, RED, WHITE, blocks, centres, noise, read, write

pytestmark = pytest.mark.usefixtures("folder")
RICH_FORMATS = ["png", "jpg", "webp", "tif", "avif"]
DISPLAY_P3 = profile_for((12, 13))
RED_IN_P3, BLUE_IN_P3 = (234, 51, 35), (0, 0, 245)  # published values
XMP = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:Description tiff:Orientation="6" dc:title="Hi"/></x:xmpmeta>'


def camera_exif(orientation=1):
    exif = Image.Exif()
    exif.update(
        {0x010F: "Maker", 0x0112: orientation, 0x8769: {0x9003: "2020:01:02 03:04:05"}, 0x8825: {1: "N"}}
    )
    return exif.tobytes()


@pytest.mark.parametrize("middle", RICH_FORMATS)
@pytest.mark.parametrize("last", RICH_FORMATS)
def test_profile_exif_and_xmp_survive_any_two_formats(middle, last):
    write("in.jpg", blocks(GREEN), exif=camera_exif(), xmp=XMP, icc_profile=DISPLAY_P3)
    recolor_file("in.jpg", f"middle.{middle}", keep_location=True)
    recolor_file(f"middle.{middle}", f"out.{last}", keep_location=True)
    with Image.open(f"out.{last}") as image:
        exif = image.getexif()
        assert (exif[0x010F], exif.get_ifd(0x8769)[0x9003], exif.get_ifd(0x8825)[1]) == (
            "Maker",
            "2020:01:02 03:04:05",
            "N",
        )
        assert (image.info["icc_profile"], image.info["xmp"]) == (DISPLAY_P3, XMP)


@pytest.mark.parametrize("target", ["png", "webp", "avif"])
def test_an_animation_keeps_its_metadata_and_is_turned_upright(target):
    rest = [Image.fromarray(blocks(RED, GREEN))]
    write(
        "in.webp",
        blocks(GREEN, RED),
        save_all=True,
        append_images=rest,
        exif=camera_exif(6),
        icc_profile=DISPLAY_P3,
    )
    recolor_file("in.webp", f"out.{target}")
    with Image.open(f"out.{target}") as image:
        assert (image.n_frames, image.size, image.getexif().get(0x0112, 1)) == (2, (16, 32), 1)
        assert (image.getexif()[0x010F], image.info["icc_profile"]) == ("Maker", DISPLAY_P3)


@pytest.mark.parametrize("target", ["png", "jpg", "tif", "bmp"])
def test_dpi(target):
    write("in.png", blocks(RED), dpi=(300, 150))
    recolor_file("in.png", f"out.{target}")
    assert [float(value) for value in Image.open(f"out.{target}").info["dpi"]] == pytest.approx(
        [300, 150], abs=0.02
    )


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("source", "target"), [("jpg", "jpg"), ("jpg", "png"), ("tif", "tif"), ("png", "webp"), ("avif", "bmp")]
)
def test_coordinates_and_results_follow_the_displayed_image(orientation, source, target):
    stored = np.vstack([blocks(RED, RED, GREEN), blocks(RED, WHITE, RED)])
    write(
        f"in.{source}", stored, exif=camera_exif(orientation), quality=100, subsampling="4:4:4"
    ) if source != "tif" else write("in.tif", stored, tiffinfo={274: orientation})
    shown = Image.fromarray(stored)
    shown.getexif()[0x0112] = orientation
    right = np.array(ImageOps.exif_transpose(shown))
    right[:16][(right[:16] == RED).all(axis=2)] = BLUE
    recolor_file(f"in.{source}", f"out.{target}", box=(0, 0, 48, 16))
    got = np.asarray(
        ImageOps.exif_transpose(Image.open(io.BytesIO(Path(f"out.{target}").read_bytes()))).convert("RGB")
    )
    assert np.abs(got[8::16, 8::16].astype(int) - right[8::16, 8::16]).max() <= 4


def test_the_users_colours_are_converted_into_the_images_space():
    wide_green = (0, 255, 0)
    write("in.png", blocks(RED_IN_P3, wide_green), icc_profile=DISPLAY_P3)
    recolor_file("in.png", "out.png", exact=True)
    assert centres(read("out.png")) == [BLUE_IN_P3, wide_green]
    assert np.abs(np.subtract(centres(load("in.png"))[0], RED)).max() <= 2


def test_the_colour_at_a_point_is_told_in_srgb(cli):
    write("in.png", blocks(BLUE_IN_P3), icc_profile=DISPLAY_P3)
    assert "the point 1,1 is #0000ff" in cli("recolor in.png out.png --at 1,1").err


def test_strip_keeps_the_look():
    write(
        "in.jpg",
        blocks(RED_IN_P3, WHITE),
        exif=camera_exif(6),
        xmp=XMP,
        icc_profile=DISPLAY_P3,
        comment="note",
        quality=100,
    )
    recolor_file("in.jpg", "out.jpg", strip=True)
    with Image.open("out.jpg") as image:
        assert not {"exif", "xmp", "icc_profile", "comment"} & set(image.info)
        assert image.size == (16, 32)
        assert np.abs(np.subtract(image.getpixel((8, 6)), BLUE)).max() <= 6


def test_a_grey_profile_stays_only_while_the_image_is_grey():
    profile = bytes(imagecodecs.cms_profile("gray", gamma=1.8))
    write("in.png", blocks((0,))[..., 0], icc_profile=profile)
    recolor_file("in.png", "out.png", "black", "gray")
    assert Image.open("out.png").info["icc_profile"] == profile
    assert "grey profile" in recolor_file("in.png", "out.png", "black", "red").warnings[0]
    assert "icc_profile" not in Image.open("out.png").info


def test_an_srgb_profile_leaves_colours_exact():
    write(
        "in.png", blocks(RED), icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    )
    recolor_file("in.png", "out.png", exact=True)
    assert centres(read("out.png")) == [BLUE]


def test_the_exif_thumbnail_is_dropped():
    thumbnail = b"\xff\xd8old colours\xff\xd9"
    first = struct.pack("<HHHI4sI", 1, 0x010F, 2, 4, b"Abc\0", 26)
    second = struct.pack("<HHHIIHHIII", 2, 0x0201, 4, 1, 56, 0x0202, 4, 1, len(thumbnail), 0)
    write("in.jpg", blocks(RED), exif=b"Exif\0\0II*\0\x08\0\0\0" + first + second + thumbnail)
    recolor_file("in.jpg", "out.jpg")
    assert b"old colours" not in Path("out.jpg").read_bytes()
    assert Image.open("out.jpg").getexif()[0x010F] == "Abc"


@pytest.mark.parametrize("subsampling", [0, 1, 2])
@pytest.mark.parametrize(
    "options",
    [
        {"quality": 61},
        {"qtables": [list(range(2, 66)), list(range(5, 69))]},
        {"quality": 85, "progressive": True},
    ],
)
def test_jpeg_is_coded_as_its_source_was(subsampling, options):
    picture = noise(130, 113, 1).repeat(9, 0).repeat(9, 1) * np.array(
        [0, 1, 1], np.uint8
    )  # more than one strip
    write("in.jpg", picture, subsampling=subsampling, comment="note", **options)
    recolor_file("in.jpg", "out.jpg", "any", "white", exact=True, box=(0, 0, 4, 4))
    right = read("in.jpg").copy()
    right[:4, :4] = 255
    write("right.jpg", right, subsampling=subsampling, **options)
    with Image.open("in.jpg") as before, Image.open("out.jpg") as after:
        assert after.quantization == before.quantization
        assert JpegImagePlugin.get_sampling(after) == subsampling
        assert (after.info.get("progressive"), after.info["comment"]) == (
            before.info.get("progressive"),
            b"note",
        )
    assert np.array_equal(read("out.jpg"), read("right.jpg"))


def test_quality_overrides():
    write("in.jpg", blocks(RED), quality=95)
    write("right.jpg", blocks(RED), quality=40)
    recolor_file("in.jpg", "out.jpg", quality=40)
    assert Image.open("out.jpg").quantization == Image.open("right.jpg").quantization


def test_iptc_travels_between_tiff_and_jpeg():
    keyword = b"\x1c\x02\x19\x00\x03cat"
    tifffile.imwrite("in.tif", blocks(RED), extratags=[(33723, 7, len(keyword), keyword, False)])
    recolor_file("in.tif", "middle.jpg")
    assert IptcImagePlugin.getiptcinfo(Image.open("middle.jpg")) == {(2, 25): b"cat"}
    recolor_file("middle.jpg", "out.tif")
    assert keyword in Path("out.tif").read_bytes()


def test_a_pillow_image_is_saved_as_it_is_displayed():
    write("in.jpg", blocks(RED, WHITE), exif=camera_exif(6))
    save(recolor(Image.open("in.jpg")), "out.png")
    assert Image.open("out.png").size == (16, 32)


@pytest.mark.parametrize("name", ["in.tif", "in.jpg"])
def test_a_resolution_in_centimetres_keeps_the_printed_size(name):
    if name == "in.tif":
        tifffile.imwrite(name, blocks(RED), resolution=(100, 100), resolutionunit="centimeter")
    else:
        exif = Image.Exif()
        exif.update({0x011A: 100.0, 0x011B: 100.0, 0x0128: 3})  # across, down, and centimetres
        Image.fromarray(blocks(RED)).save(name, exif=exif)
    recolor_file(name, "out.png")
    with Image.open("out.png") as image:
        assert image.info["dpi"] == pytest.approx((254, 254), abs=0.1)
