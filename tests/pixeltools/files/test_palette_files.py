"""Palette files as Paint.NET, Photoshop and Aseprite write them."""

import struct
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from PIL import Image

from pixeltools import PixeltoolsError, load, load_palette
from pixeltools.files import PALETTE_SUFFIXES, read_palette
from tests.locations import ROOT
from tests.scenes import blocks, centres, write

pytestmark = pytest.mark.usefixtures("folder")
RUST, LEAF, WHITE, BLACK = (221, 34, 17), (34, 170, 68), (255, 255, 255), (0, 0, 0)
HEADER = "; paint.net Palette File\r\n; Farben: aarrggbb\r\n"
LEVELS = st.integers(0, 255)


def read(name, data):
    Path(name).write_bytes(data.encode() if isinstance(data, str) else data)
    return read_palette(name)


def paint_net(*words):
    return "\ufeff" + HEADER + "\r\n".join([*words, *["FFFFFFFF"] * (96 - len(words))]) + "\r\n\r\n"


def aco(*swatches, versions=(1, 2)):
    data = b""
    for version in versions:
        name = struct.pack(">I", 4) + "Röt\0".encode("utf-16-be") if version == 2 else b""
        data += struct.pack(">2H", version, len(swatches))
        for swatch in swatches:
            data += struct.pack(">5H", *(value % 65536 for value in (*swatch, 0, 0, 0)[:5])) + name
    return data


def rgb(color, scale=257):
    return 0, *(scale * level for level in color)


def act(colors, *count_and_transparent, filler=b"\0"):
    table = b"".join(map(bytes, colors)).ljust(768, filler)
    return table + b"".join(number.to_bytes(2) for number in count_and_transparent)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", paint_net("FFDD2211", "00000000", "8022AA44 ; half")),
        ("a.hex", HEADER + "80dd2211\n8022aa44"),
        ("a.txt", "ffdd2211\n00ffffff\nff22aa44"),
        ("a.txt", "#dd2211ff\n#00000000\n#22aa44ff"),
        ("a.hex", "dd2211ff\n22aa4480"),
        ("a.txt", "dd2211\n22aa44"),
        (
            "a.gpl",
            "GIMP Palette\nChannels: RGBA\n#\n  0   0   0   0\tUntitled\n221 34 17 255\ta\n34 170 68 9\tb",
        ),
        ("a.gpl", "GIMP Palette\n221 34 17\t0\n34 170 68\t500 Green"),
        ("a.pal", "JASC-PAL\n0100\n3\n0 0 0 0\n221 34 17 255\n34 170 68 255\n"),
        ("a.aco", aco(rgb(RUST), rgb(LEAF), versions=[1])),
        ("a.aco", aco(rgb(RUST), rgb(LEAF), versions=[2])),
        ("a.ACO", aco(rgb(RUST, 256), rgb(LEAF, 256)) + b"8BIMphry\0\0\0\0"),
        ("a.aco", aco(versions=[1]) + aco(rgb(RUST), rgb(LEAF), versions=[2])),
        ("a.act", act([RUST, LEAF], 2, 0xFFFF)),
        ("a.act", act([RUST, BLACK, LEAF, WHITE], 3, 1)),
        ("a.act", act([RUST, LEAF])),
        ("a.act", act([RUST, LEAF], filler=b"\xff")),
    ],
    ids=range(17),
)
def test_two_colours_however_they_are_written(name, data):
    assert read(name, data).colors == [RUST, LEAF]


def test_padding_is_left_out_with_a_note_only_if_a_colour_may_be_lost():
    assert read("a.txt", paint_net("FFFFFFFF", "FFDD2211")) == ([WHITE, RUST], ())
    assert read("a.txt", paint_net(*["FFDD2211"] * 95)) == ([*[RUST] * 95, WHITE], ())
    assert read("a.txt", HEADER + "FFDD2211\nFFFFFFFF\nFFFFFFFF") == ([RUST, WHITE, WHITE], ())
    assert read("a.txt", paint_net()) == ([WHITE], ())
    assert read("a.act", act([RUST], 3, 0xFFFF)) == ([RUST, BLACK, BLACK], ())
    assert "last 95 entries, all #ffffff" in read("a.txt", paint_net("FFDD2211")).notes[0]


def test_a_colour_table_may_start_with_any_bytes():
    colors = [(0xFF, 0xFE, 0), (0, 0xE0, 0xA5)]  # a byte-order mark, and Aseprite's
    assert read("a.act", act(colors, 2, 0xFFFF)).colors == colors


def test_a_first_colour_that_is_marked_transparent_is_named():
    colors, (note,) = read("a.act", act([RUST, LEAF], 2, 0))
    assert colors == [LEAF]
    assert "#dd2211" in note


@pytest.mark.parametrize(
    ("swatch", "color"),
    [
        ((1, 21845, 65535, 65535), (0, 255, 0)),
        ((1, 43690, 39321, 52428), (82, 82, 204)),  # 240°, 60%, 80%
        ((2, 0, 65535, 65535, 65535), (0, 255, 255)),
        ((2, 65535, 65535, 65535, 0), BLACK),
        ((9, 0, 10000, 10000, 0), (255, 0, 0)),
        ((7, 5429, 8081, 6989), (255, 0, 0)),  # This and the next as CSS Color 4 gives them.
        ((7, 4628, -4755, 4859), (0, 128, 0)),
        ((8, 10000), BLACK),
        ((8, 2000), (204, 204, 204)),
    ],
)
def test_photoshops_colour_spaces(swatch, color):
    colors, notes = read("a.aco", aco(swatch))
    assert colors == [color]
    assert ["CMYK" in note for note in notes] == [True] * (swatch[0] in (2, 9))


def test_aseprites_picture_of_a_palette():
    image = Image.frombytes("P", (2, 2), bytes([0, 1, 2, 0]))
    image.putpalette([*BLACK, *RUST, *LEAF])
    image.save("a.png", transparency=bytes([0, 255, 128]))
    assert load_palette("a.png") == [RUST, LEAF]
    write("b.png", blocks((*RUST, 255), (*LEAF, 128)))
    assert load_palette("b.png") == [RUST]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.txt", "dd2211ff\n22aa44ff", "RRGGBBAA, or AARRGGBB"),
        ("a.txt", "; mine\ndd2211ff", "RRGGBBAA, or AARRGGBB"),
        ("a.txt", "ff0000ff", "RRGGBBAA, or AARRGGBB"),
        ("a.txt", "#ffdd2211", "RRGGBBAA, or AARRGGBB"),
        ("a.hex", "ffdd2211", "RRGGBBAA, or AARRGGBB"),
        ("a.txt", HEADER + "00000000", "0 colours"),
        ("a.aco", aco(rgb(RUST), (3, 1, 2, 3, 4)), "Pantone"),
        ("a.aco", aco((10, 1)), "HKS"),
        ("a.aco", aco(rgb(RUST), rgb(LEAF))[:20], "cut short"),
        ("a.aco", "GIMP Palette", "does not start"),
        ("a.act", bytes(700), "768 or 772"),
        ("a.aseprite", b"\0\0\0\0\xe0\xa5" + bytes(3_000_000), "Aseprite.*Save Palette"),
        ("a.acb", b"8BCB\0\1", "no palette format"),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_rightly_is_refused(name, data, words):
    with pytest.raises(PixeltoolsError, match=words):
        read(name, data)


@given(st.lists(st.tuples(LEVELS, LEVELS, LEVELS, st.sampled_from([0, 128, 255])), max_size=20))
def test_every_format_gives_the_visible_entries_in_order(entries):
    entries = [*entries, (*RUST, 255)]
    visible = [entry[:3] for entry in entries if entry[3]]
    rows = "".join("{} {} {} {}\n".format(*entry) for entry in entries)
    files = {
        "a.gpl": f"GIMP Palette\nChannels: RGBA\n#\n{rows}",
        "a.pal": f"JASC-PAL\n0100\n{len(entries)}\n{rows}",
        "a.txt": paint_net(*(bytes([entry[3], *entry[:3]]).hex() for entry in entries)),
        "a.aco": aco(*map(rgb, visible)),
        "a.act": act(visible, len(visible), 0xFFFF),
    }
    assert {name: read(name, data).colors for name, data in files.items()} == dict.fromkeys(files, visible)


@given(st.sampled_from(["a.txt", "a.aco", "a.act"]), st.data())
def test_any_damage_gives_colours_or_the_error(name, data):
    swatches = aco(rgb(RUST), (1, 9), (2, 9), (7, 9), (8, 9), versions=[2])
    whole = {"a.txt": paint_net("FFDD2211").encode(), "a.aco": swatches, "a.act": act([RUST], 1, 0)}[name]
    file = bytearray(whole)
    for _ in range(3):
        file[data.draw(st.integers(-len(file), len(file) - 1))] = data.draw(LEVELS)
    with suppress(PixeltoolsError):
        assert all(0 <= level <= 255 for color in read(name, bytes(file)).colors for level in color)


def test_a_doubt_is_one_warning(cli):
    Path("a.txt").write_text(paint_net("FFDD2211"), encoding="utf-8")
    with pytest.warns(UserWarning, match="a.txt: its last 95"):
        load_palette("a.txt")
    write("in.png", blocks(WHITE))
    said = cli("recolor in.png out.png --palette a.txt -q").err
    assert (said.startswith("warning: a.txt: its last 95"), said.count("\n")) == (True, 1)
    assert centres(load("out.png")) == [RUST]


@pytest.mark.parametrize("suffix", PALETTE_SUFFIXES)
def test_the_studio_the_help_and_the_manual_name_each_format(suffix, cli):
    assert f"{suffix}," in (ROOT / "demos/studio/page/index.html").read_text(encoding="utf-8")
    assert f"| `{suffix}` |" in (ROOT / "docs/graphics.md").read_text(encoding="utf-8")
    assert suffix in cli("recolor --help").out
