"""A picture looks the same afterwards, whatever its file says about colour and crop, or a warning says why not."""

import io
import struct
import zlib
from pathlib import Path

import imagecodecs
import numpy as np
import png
import pytest
import tifffile
from PIL import Image, ImageCms

from pixeltools import PixeltoolsError, load, recolor_file
from pixeltools.files.document import Metadata
from pixeltools.files.formats.avif import boxes
from tests.scenes import BLUE, GREEN, RED, blocks, centres, noise, read, write

pytestmark = pytest.mark.usefixtures("folder")
GREY, DULL = (128, 128, 128), (90, 160, 120)
SRGB = ImageCms.createProfile("sRGB")
ADOBE_PROFILE = b"Adobe\0\0" + zlib.compress(bytes(imagecodecs.cms_profile("adobergb")))
P3_POINTS = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
C2PA_UUID = bytes.fromhex("d8fec3d61b0e483c92975828877ec481")


def tagged_png(pixels, **chunks):
    write("in.png", pixels)
    first, *rest = chunks_of("in.png").items()
    with open("in.png", "wb") as file:
        png.write_chunks(file, [first, *((kind.encode(), body) for kind, body in chunks.items()), *rest])


def chunks_of(name):
    return dict(png.Reader(bytes=Path(name).read_bytes()).chunks())


def shown(name):
    with Image.open(name) as image:
        if icc := image.info.get("icc_profile"):
            return np.asarray(ImageCms.profileToProfile(image, io.BytesIO(icc), SRGB, outputMode="RGB"))
        return np.asarray(image.convert("RGB"))


def tagged_avif(pixels, *properties, **options):
    data = bytes(imagecodecs.avif_encode(pixels, level=100, matrix=0, **options))
    data = bytearray(boxes.with_metadata(data, Metadata(avif_properties=properties)))
    if b"clap" in dict(properties):
        links = data.index(b"ipma") + 14
        data[links + data[links]] |= 0x80  # It must be marked as essential.
    Path("in.avif").write_bytes(data)


@pytest.mark.parametrize("target", ["jpg", "webp", "tif", "bmp", "gif", "png --strip"])
@pytest.mark.parametrize(
    ("chunks", "in_chromium"),
    [
        ({"cICP": bytes([1, 8, 0, 1])}, [(188, 188, 188), (160, 208, 182)]),
        ({"gAMA": struct.pack(">I", 100_000)}, [(188, 188, 188), (160, 208, 182)]),
        ({"cICP": bytes([9, 14, 0, 1])}, [(121, 121, 121), (0, 161, 108)]),
        ({"cICP": bytes([1, 1, 0, 1])}, [(121, 121, 121), (81, 155, 113)]),
        ({"gAMA": struct.pack(">I", 45455), "cHRM": P3_POINTS}, [(129, 129, 129), (59, 164, 117)]),
        ({"cICP": bytes([1, 13, 0, 1]), "iCCP": ADOBE_PROFILE}, [GREY, DULL]),
    ],
    ids=["linear", "gamma", "Rec. 2020", "video", "chromaticities", "cICP before iCCP"],
)
def test_colour_tags_are_kept_as_a_profile_or_applied(chunks, in_chromium, target, cli):
    tagged_png(blocks(GREY, DULL), **chunks)
    assert cli(f"recolor in.png out.{target}").status == 0
    assert np.abs(np.subtract(centres(shown(f"out.{target.split()[0]}")), in_chromium)).max() <= 3


@pytest.mark.parametrize("numbers", [(1, 1, 0, 1), (1, 13, 0, 0), (9, 16, 0, 0), (12, 13, 0, 1)])
def test_a_png_keeps_its_own_colour_chunks(numbers):
    own = {"cICP": bytes(numbers), "iCCP": ADOBE_PROFILE, "cLLI": struct.pack(">II", 12345678, 4000000)}
    tagged_png(blocks(RED), **own)
    assert recolor_file("in.png", "out.png").warnings == []
    assert {kind: chunks_of("out.png")[kind.encode()] for kind in own} == own


@pytest.mark.parametrize(
    ("numbers", "words"), [((1, 13, 0, 0), "narrow range"), ((10, 17, 0, 1), "colour tags")]
)
def test_tags_that_no_profile_can_replace_are_named(numbers, words):
    tagged_png(blocks(RED), cICP=bytes(numbers))
    assert words in recolor_file("in.png", "out.jpg").warnings[0]


def test_an_avifs_video_curve_looks_like_srgb():
    tagged_avif(blocks(GREY, RED), primaries=1, transfer=1)
    recolor_file("in.avif", "out.avif")
    assert b"nclx\0\1\0\1" in Path("out.avif").read_bytes()
    recolor_file("in.avif", "out.png")
    assert (centres(shown("out.png")), b"cICP" in chunks_of("out.png")) == ([GREY, BLUE], False)


def test_light_levels_travel_between_avif_and_png():
    levels = struct.pack(">HH", 1000, 400)
    tagged_avif(blocks(RED), (b"clli", levels), primaries=9, transfer=16)
    recolor_file("in.avif", "middle.png")
    assert chunks_of("middle.png")[b"cLLI"] == struct.pack(">II", 10_000_000, 4_000_000)
    recolor_file("middle.png", "out.avif")
    assert b"clli" + levels in Path("out.avif").read_bytes()


@pytest.mark.parametrize("bits", [8, 10])
def test_an_avifs_crop_holds(bits):
    pixels = blocks(GREEN, RED, GREEN, GREEN)
    aperture = struct.pack(">IIIIiIiI", 32, 1, 16, 1, 0, 1, 0, 1)
    tagged_avif(
        pixels if bits == 8 else pixels.astype(np.uint16) * 4, (b"clap", aperture), bitspersample=bits
    )
    recolor_file("in.avif", "out.bmp")
    assert np.abs(np.subtract(centres(read("out.bmp")), [BLUE, GREEN])).max() <= 1


@pytest.mark.parametrize("order", "<>")
def test_a_tiff_keeps_its_private_tags(order):
    tags = [
        (33550, "d", 3, (0.5, 0.25, 0.0), False),
        (34735, "H", 4, (1, 1, 0, 0), False),
        (42113, "s", 0, "-9999", False),
        (65000, "2I", 1, (1, 3), False),
    ]
    tifffile.imwrite("in.tif", blocks(RED), byteorder=order, extratags=tags)
    assert recolor_file("in.tif", "out.tif").warnings == []
    with Image.open("in.tif") as before, Image.open("out.tif") as after:
        assert [after.tag_v2[tag[0]] for tag in tags] == [before.tag_v2[tag[0]] for tag in tags]
    assert "GeoTIFF" in recolor_file("in.tif", "out.png").warnings[0]


@pytest.mark.parametrize("suffix", ["png", "jpg", "gif", "webp", "tif", "avif"])
def test_content_credentials_go_with_a_warning(suffix):
    claim = b"\0\0\0\x20jumb\0\0\0\x18jumdc2pa"
    write(name := f"in.{suffix}", blocks(RED), **({"tiffinfo": {52545: claim}} if suffix == "tif" else {}))
    data = Path(name).read_bytes()
    signed = {
        "jpg": data[:2] + b"\xff\xeb\0\x1eJP\0\1\0\0\0\1" + claim + data[2:],
        "gif": data[:-1] + b"!\xff\x0bC2PA_GIF\1\0\0\x14" + claim + b"\0;",
        "webp": b"RIFF" + struct.pack("<I", len(data) + 20) + data[8:] + b"C2PA\x14\0\0\0" + claim,
        "avif": data + b"\0\0\0\x2cuuid" + C2PA_UUID + claim,
    }
    Path(name).write_bytes(signed.get(suffix, data))
    if suffix == "png":
        tagged_png(blocks(RED), caBX=claim)
    (warning,) = recolor_file(name, f"out.{suffix}").warnings
    assert "credentials" in warning
    assert b"c2pa" not in Path(f"out.{suffix}").read_bytes()


def test_exifs_resolution_beats_a_screens_in_the_jfif_header():
    exif = Image.Exif()
    exif.update({0x011A: 300, 0x011B: 300, 0x0128: 2})
    write("in.jpg", blocks(RED), dpi=(72, 72), exif=exif)
    recolor_file("in.jpg", "out.png")
    assert Image.open("out.png").info["dpi"] == pytest.approx((300, 300), abs=0.02)


@pytest.mark.parametrize("name", ["a.jpg", "a.webp", "a.avif", "moving.webp"])
def test_a_lossy_file_with_no_pixel_changed_is_copied(name, cli):
    pixels = noise(32, 32) // 2 * np.uint8([0, 1, 2])
    more = {"save_all": True, "append_images": [Image.fromarray(pixels[::-1])]} if "moving" in name else {}
    write(name, pixels, quality=70, **more)
    assert "No pixels changed" in cli(f"recolor {name} out{name}").err
    assert Path(f"out{name}").read_bytes() == Path(name).read_bytes()
    cli(f"recolor {name} out{name} --quality 30")
    assert Path(f"out{name}").read_bytes() != Path(name).read_bytes()


@pytest.mark.parametrize(
    "options", [{}, {"progressive": True}, {"restart_marker_blocks": 1}, {"format": "PNG"}], ids=str
)
def test_a_missing_end_marker_only_warns_but_missing_pixels_do_not(options):
    write("in.jpg", np.vstack([blocks(RED, GREEN), noise(16, 32)]), **options)
    data, whole = Path("in.jpg").read_bytes(), load("in.jpg")
    end = len(data) - (12 if "format" in options else 2)
    Path("in.jpg").write_bytes(data[:end])
    assert "end marker" in recolor_file("in.jpg", "out.png").warnings[0]
    assert np.array_equal(load("in.jpg"), whole)
    for length in range(end // 2, end - 1):
        for padding in (b"", bytes(end - length + 8)):
            Path("in.jpg").write_bytes(data[:length] + padding)
            with pytest.raises(PixeltoolsError, match="damaged"):
                load("in.jpg")


def test_a_cut_jpeg_is_refused_even_with_an_end_marker():
    write("in.jpg", np.vstack([noise(32, 32), blocks(GREY, GREY)]), quality=90)
    assert load("in.jpg")[-1, -1].tolist() == list(GREY)
    Path("in.jpg").write_bytes(Path("in.jpg").read_bytes()[:-300] + b"\xff\xd9")
    with pytest.raises(PixeltoolsError, match="cut short"):
        load("in.jpg")


def bmp(width, height, bits, compression, extra, body):
    header = struct.pack("<IiiHHI20x", 40, width, height, 1, bits, compression) + extra
    start = 14 + len(header)
    Path("in.bmp").write_bytes(struct.pack("<2sI4xI", b"BM", start + len(body), start) + header + body)


def test_a_bmp_keeps_its_alpha():
    pixels = noise(5, 7, 4) & np.uint8([0, 255, 255, 255])
    write("in.png", pixels)
    assert recolor_file("in.png", "out.bmp").warnings == []
    assert np.array_equal(read("out.bmp", "RGBA"), pixels)
    assert np.array_equal(load("out.bmp"), pixels)


def test_a_bmp_with_any_bit_fields():
    bmp(2, -1, 32, 3, struct.pack("<3I", 0x3FF, 0xFFC00, 0x3FF00000), struct.pack("<2I", 1023, 512 << 20))
    assert load("in.bmp").tolist() == [[[255, 0, 0], [0, 0, 128]]]


def test_a_bmp_with_odd_runs_of_four_bits():
    table = b"".join(bytes([0, 0, level, 0]) for level in range(16))
    runs = bytes.fromhex("0003 1230 0345 0000 0005 6789a000 01b0 0001")
    bmp(6, 2, 4, 2, table, runs)
    assert load("in.bmp")[..., 0].tolist() == [[6, 7, 8, 9, 10, 11], [1, 2, 3, 4, 5, 4]]
    bmp(6, 2, 4, 2, table, runs[:11])
    with pytest.raises(PixeltoolsError, match="cut short"):
        load("in.bmp")
