"""Nothing private travels unasked: location, erased pixels and permissions."""

import os
import struct
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image, PngImagePlugin
from PIL.TiffImagePlugin import IFDRational

from pixeltools import recolor, recolor_file
from pixeltools.files.metadata.location import blank_location
from tests.scenes import GREEN, RED, blocks, noise, read, write

pytestmark = pytest.mark.usefixtures("folder")
FORMATS = ["png", "jpg", "webp", "tif", "avif"]
SECONDS = 123_457
XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="r"><rdf:Description xmlns:exif="e" xmlns:dc="d" '
    b"xmlns:drone-dji='j' exif:GPSLatitude=\"51,30.777N\" drone-dji:Longtitude='-0.777' dc:title=\"Hi\">"
    b"<exif:GPSLongitude>0,7.777W</exif:GPSLongitude></rdf:Description></rdf:RDF></x:xmpmeta>"
)


def located_exif(order="<"):
    exif = Image.Exif()
    exif.endian = order
    position = (IFDRational(51), IFDRational(30), IFDRational(SECONDS, 10_000))
    exif.update(
        {0x013B: "Owner", 0x8769: {0x9003: "2020:01:02"}, 0x8825: {1: "N", 2: position}, 0x9C9B: b"Title"}
    )
    return exif.tobytes()


def is_located(path):
    data = Path(path).read_bytes()
    traces = (struct.pack("<I", SECONDS), struct.pack(">I", SECONDS), b".777")
    with Image.open(path) as image:
        return 0x8825 in image.getexif() or any(trace in data for trace in traces)


@pytest.mark.parametrize("color", [RED, GREEN], ids=["changed", "unchanged"])
@pytest.mark.parametrize("command", ["recolor {} {}", "fill {} {} --at 1,1 --color 00a000"])
@pytest.mark.parametrize("suffix", FORMATS)
def test_a_copy_has_no_location(suffix, command, color, cli):
    write("first.jpg", blocks(color), exif=located_exif(), xmp=XMP)
    recolor_file("first.jpg", source := f"in.{suffix}", "gold", keep_location=True)
    assert "--keep-location" in cli(command.format(source, f"out.{suffix}")).err
    assert not is_located(f"out.{suffix}")
    with Image.open(f"out.{suffix}") as image:
        assert (image.getexif()[0x013B], image.getexif().get_ifd(0x8769)[0x9003]) == ("Owner", "2020:01:02")
        assert b'dc:title="Hi"' in image.info["xmp"]
    assert "GPS" not in cli(command.format(source, f"kept.{suffix}"), "--keep-location").err
    assert "GPS" not in cli(command.format(source, source)).err
    assert is_located(f"kept.{suffix}")
    assert is_located(source)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("suffix", ["jpg", "webp", "avif"])
def test_an_unchanged_photo_loses_its_location_and_keeps_its_pixels(suffix, order):
    write(f"in.{suffix}", noise(40, 40) * np.uint8([0, 1, 1]), exif=located_exif(order), xmp=XMP, quality=60)
    assert recolor_file(f"in.{suffix}", f"out.{suffix}").remarks.dropped_location
    assert not is_located(f"out.{suffix}")
    assert np.array_equal(read(f"in.{suffix}"), read(f"out.{suffix}"))


def test_a_second_view_and_a_video_lose_their_location_too():
    write("a.jpg", blocks(GREEN), exif=located_exif())
    Path("in.jpg").write_bytes(Path("a.jpg").read_bytes() * 2 + b"ftyp \xa9xyz+51.777-000.777/")
    recolor_file("in.jpg", "out.jpg")
    assert not is_located("out.jpg")


def test_an_animation_with_a_palette_loses_its_location():
    first = Image.fromarray(blocks(RED, GREEN)).quantize(2)
    first.save("in.png", save_all=True, append_images=[first.rotate(180)], exif=located_exif())
    assert is_located("in.png")
    assert recolor_file("in.png", "out.png").changed
    assert not is_located("out.png")


def test_a_position_in_a_pngs_text_goes():
    text = PngImagePlugin.PngInfo()
    text.add_text("exif:GPSLatitude", "51.777")
    text.add_text("Author", "Owner")
    write("in.png", blocks(RED), pnginfo=text)
    recolor_file("in.png", "out.png")
    assert Image.open("out.png").text == {"Author": "Owner"}


def test_a_batch_says_where_it_dropped_a_location(cli):
    write("a.jpg", blocks(RED), exif=located_exif())
    write("b.jpg", blocks(RED))
    assert (
        "GPS position is left out of 1 file (a.jpg)"
        in cli("recolor a.jpg b.jpg --colorway teal --out-dir o").err
    )
    assert not is_located("o/a-teal.jpg")


@given(st.integers(0, len(located_exif()) - 1), st.integers(0, 255), st.integers(0, 200))
def test_damaged_exif_keeps_its_length(place, value, cut):
    data = bytearray(located_exif())
    data[place] = value
    assert len(blank_location(bytes(data[: len(data) - cut]))) == len(data[: len(data) - cut])


@pytest.mark.parametrize("flags", ["", "--exact"])
@pytest.mark.parametrize("name", ["a.png", "palette.png", "a.webp", "a.tif", "a.bmp", "a.gif", "moving.png"])
def test_what_is_erased_is_gone(name, flags, cli):
    image = Image.fromarray(noise(32, 32) & 0xC0)
    more = {"save_all": True, "append_images": [image.rotate(90)]} if name == "moving.png" else {}
    (image.quantize(64) if name == "palette.png" else image).save(name, lossless=True, **more)
    assert cli(f"recolor {name} out-{name} --from any --box 0,0,16,32 --to transparent {flags}").status == 0
    stored = np.asarray(Image.open(f"out-{name}"))
    if name != "a.bmp":  # Pillow shows no alpha there.
        assert not read(f"out-{name}", "RGBA")[:, :16, 3].any()
    assert (stored[:, :16] == stored[0, 0]).all()
    assert np.array_equal(read(f"out-{name}")[:, 16:], read(name)[:, 16:])


def test_erased_shades_do_not_live_on_in_a_palettes_indices():
    Image.fromarray(blocks((255, 0, 0), (220, 0, 0), (180, 0, 0), GREEN)).quantize(4).save("in.png")
    recolor_file("in.png", "out.png", "red", "transparent")
    result = Image.open("out.png")
    assert result.mode == "P"
    assert len(np.unique(np.asarray(result)[:, :48])) == 1
    assert not read("out.png", "RGBA")[:, :48].any()


@pytest.mark.parametrize("scale", [np.uint8(1), np.uint16(257), np.float32(1 / 255)])
def test_erased_pixels_are_blank_at_any_depth(scale):
    result = recolor(noise(16, 16) * scale, "any", "transparent", box=(0, 0, 8, 16))
    assert not result[:, :8].any()


def test_a_thumbnail_in_xmp_goes():
    thumbnail = b"<xmp:Thumbnails><rdf:li>T0xE</rdf:li></xmp:Thumbnails></x:xmpmeta>"
    write("in.webp", blocks(RED), xmp=XMP.replace(b"</x:xmpmeta>", thumbnail))
    recolor_file("in.webp", "out.webp", "red", "transparent")
    assert b"T0xE" not in Path("out.webp").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
class TestPermissions:
    @pytest.fixture(autouse=True)
    def usual_umask(self):
        before = os.umask(0o022)
        yield
        os.umask(before)

    @pytest.mark.parametrize(
        ("given", "made"), [(0o600, 0o600), (0o640, 0o640), (0o444, 0o644), (0o777, 0o644)]
    )
    @pytest.mark.parametrize(
        "line",
        [
            "recolor in.png out.png --preview preview.png --save-mask mask.png",
            "recolor in.png --colorway teal --out-dir . --preview preview.png",
            "fill in.png out.png --at 1,1 --color gold",
            "dots out.png --image in.png",
            "deck out --cards in.csv --width 20",
            "deck out.pdf --cards in.csv --width 20",
            "roster deck in.csv out --width 20",
            "roster standings in.csv --csv out.csv",
        ],
    )
    def test_a_result_is_as_private_as_its_input(self, line, given, made, cli):
        write("in.png", blocks(RED))
        Path("in.csv").write_text("name\nAda")
        for name in ("in.png", "in.csv"):
            os.chmod(name, given)
        assert cli(line).status == 0
        results = [path for path in Path().rglob("*") if path.is_file() and path.stem != "in"]
        assert {path.stat().st_mode & 0o777 for path in results} == {made}

    def test_an_export_keeps_the_modes_that_it_finds(self, cli):
        Path("in.csv").write_text("name\nAda")
        cli("deck out --cards in.csv --width 20")
        os.chmod("out/ada.png", 0o600)
        os.chmod("out/back.png", 0o664)
        Path("in.csv").write_text("name\nAda\nBo")
        assert cli("deck out --cards in.csv --width 30").status == 0
        modes = [os.stat(f"out/{name}.png").st_mode & 0o777 for name in ("ada", "back", "bo")]
        assert modes == [0o600, 0o664, 0o600]
