import struct
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image

from pixeltools import PixeltoolsError, flood_fill, load, load_palette, recolor, recolor_file, save_palette
from pixeltools.arrays.pixel_art import is_pixel_art
from tests.scenes import BLACK, BLUE, GREEN, RED, WHITE, blocks, centres, emblem, noise, paint, write

pytestmark = pytest.mark.usefixtures("folder")
SUFFIXES = st.sampled_from(["gpl", "hex", "pal", "ase", "png"])
COLORS = st.lists(st.tuples(*[st.integers(0, 255)] * 3), min_size=1, max_size=20, unique=True)
MAGENTAS = [(64, 0, 64), (160, 0, 160), (255, 0, 255)]


@given(COLORS, SUFFIXES)
def test_a_saved_palette_loads_in_its_order(colors, suffix):
    save_palette(colors, f"a.{suffix}")
    assert load_palette(f"a.{suffix}") == colors


@given(SUFFIXES, st.data())
def test_any_damage_gives_colours_or_the_error(suffix, data):
    save_palette(MAGENTAS, f"a.{suffix}")
    file = bytearray(Path(f"a.{suffix}").read_bytes())
    file[data.draw(st.integers(0, len(file) - 1))] = data.draw(st.integers(0, 255))
    Path(f"a.{suffix}").write_bytes(file[: data.draw(st.integers(len(file) - 9, len(file)))])
    with suppress(PixeltoolsError):
        assert all(0 <= level <= 255 for color in load_palette(f"a.{suffix}") for level in color)


def ase(*colors):
    bodies = [
        b"\0\2\0a\0\0" + model + struct.pack(f">{len(values)}fH", *values, 0) for model, *values in colors
    ]
    group = struct.pack(">HI", 0xC001, 4) + b"\0\1\0\0"
    return (
        b"ASEF\0\1\0\0"
        + struct.pack(">I", len(bodies) + 1)
        + group
        + b"".join(struct.pack(">HI", 1, len(body)) + body for body in bodies)
    )


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "a.gpl",
            b"\xef\xbb\xbfGIMP Palette\r\nName: 1 2 3\r\nColumns: 4\r\n# x\r\n255   0   0\tRot \xe4\r\n255 255 255",
        ),
        ("a.gpl", b"GIMP Palette\nChannels: RGBA\n255 0 0 255 a\n255 255 255 255 b\n"),
        ("a.pal", b"JASC-PAL\r\n0100\r\n2\r\n255 0 0\r\n255 255 255\r\n"),
        ("a.hex", "; mine\n#FF0000 // red\n\nfff\n".encode("utf-16")),
        ("a.ase", ase((b"RGB ", 1, 0, 0), (b"Gray", 1))),
        ("a.ase", ase((b"LAB ", 0.5429, 80.81, 69.89), (b"LAB ", 1, 0, 0))),  # Red as CSS Color 4 gives it.
    ],
    ids=range(6),
)
def test_files_as_programs_write_them(name, data):
    Path(name).write_bytes(data)
    assert load_palette(name) == [RED, WHITE]


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.gpl", b"GIMP Palette\n1 2 300", "line 2"),
        ("a.pal", b"JASC-PAL\n0100\n2\n1 2 3", "third line"),
        ("a.hex", b"ff0000\nred", "line 2"),
        ("a.ase", b"\0\0\0\0\xe0\xa5", "Aseprite"),
        ("a.ase", ase((b"CMYK", 0, 1, 1, 0)), "CMYK"),
    ],
    ids=range(5),
)
def test_what_could_be_misread_is_refused(name, data, words):
    Path(name).write_bytes(data)
    with pytest.raises(PixeltoolsError, match=words):
        load_palette(name)


def test_a_ramp_goes_to_a_ramp_or_to_shades_of_a_colour():
    sprite, other = blocks(*MAGENTAS, (250, 0, 255)), (250, 0, 255)
    save_palette(MAGENTAS, "old.hex")
    save_palette([WHITE, BLACK, RED], "same.gpl")
    save_palette([WHITE, (0, 20, 0), GREEN, (0, 50, 0), (200, 255, 200)], "longer.pal")
    assert centres(recolor(sprite, "old.hex", "same.gpl")) == [WHITE, BLACK, RED, other]
    assert centres(recolor(sprite, "old.hex", Path("longer.pal"))) == [(0, 20, 0), GREEN, WHITE, other]
    dark, middle, light, _ = centres(recolor(sprite, "old.hex", "teal"))
    assert np.abs(np.subtract(middle, (0, 128, 128))).max() <= 1
    assert sum(dark) < sum(middle) < sum(light)


def test_of_a_ramps_repeated_entry_the_first_counts():
    Path("old.hex").write_text("ff0000\n000000\nff0000\n")
    Path("new.hex").write_text("0000ff\n000000\nffffff\n")
    assert centres(recolor(blocks(RED, BLACK), "old.hex", "new.hex")) == [BLUE, BLACK]


def test_a_picture_moves_onto_a_palette():
    pixels = noise(40, 40, 4)
    pixels[:8, :8] = (250, 10, 10, 200)
    pixels[8:, :, 3][::2] = 0
    for dither in (False, True):
        after = recolor(pixels, palette=[RED, BLUE, WHITE], dither=dither)
        assert set(map(tuple, after[pixels[..., 3] > 0][:, :3].tolist())) == {RED, BLUE, WHITE}
        assert np.array_equal(after[pixels[..., 3] == 0], pixels[pixels[..., 3] == 0])
        assert after[0, 0].tolist() == [*RED, 200]


def test_dithering_keeps_a_gradients_tones():
    ramp = blocks(*((level,) * 3 for level in range(96, 161, 8)))
    after = recolor(ramp, palette=[(96,) * 3, (160,) * 3], dither=True)
    assert np.abs(after.reshape(16, -1, 48).mean(axis=(0, 2)) - np.arange(96, 161, 8)).max() < 3


def test_an_indexed_picture_keeps_its_indices():
    image = Image.fromarray(blocks((2,), (0,))[..., 0])
    image.putpalette([250, 0, 0, 9, 9, 9, 0, 0, 200])
    image.save("in.png")
    recolor_file("in.png", "out.png", palette=[RED, BLUE])
    assert np.array_equal(Image.open("out.png"), image)
    assert centres(load("out.png")) == [BLUE, RED]


def test_the_commands(cli, refused):
    write("in.png", blocks(*((level, 0, 0) for level in range(0, 200, 10))))
    cli("palette in.png --save all.gpl")
    cli("palette in.png --save some.png -n 3")
    assert [len(load_palette(name)) for name in ("all.gpl", "some.png")] == [20, 3]
    assert "in the palette already" in cli("recolor in.png out.png --palette all.gpl").err
    assert "overwrite the input" in refused("recolor in.png some.png --palette some.png", status=2)
    assert "overwrite the input" in refused("palette in.png --save in.png", status=2)
    assert "use --palette" in refused("recolor in.png out.png --to all.gpl", status=2)
    assert "--palette FILE" in refused("recolor in.png out.png --dither", status=2)


def test_from_transparent_flattens():
    pixels = blocks((9, 9, 9, 0), (*RED, 102), (*BLUE, 255))
    assert centres(recolor(pixels, "transparent", "white")) == [WHITE, (255, 153, 153), BLUE]
    assert centres(recolor(pixels, "transparent", "white", box=(0, 0, 16, 16)))[:2] == [
        (*WHITE, 255),
        (*RED, 102),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_in_pixel_art_each_colour_has_one_result(seed):
    random = np.random.default_rng(seed)
    inks = np.uint8(
        [(30, 20, 24), (110, 16, 24), (190, 30, 36), (240, 110, 90), (232, 170, 130), (250, 220, 90)]
    )
    cells = random.integers(0, 6, (12, 12)).repeat(4, 0).repeat(4, 1)
    cells = np.where(random.random(cells.shape) < 0.3, random.integers(0, 6, cells.shape), cells)
    after = recolor(inks[cells])
    assert [len(np.unique(after[cells == ink], axis=0)) for ink in range(6)] == [1] * 6
    assert after[cells == 2][0].argmax() == 2


def test_fill_takes_no_shade_of_pixel_art_for_a_soft_edge():
    sprite = blocks(WHITE, (170,) * 3, (85,) * 3, BLACK, side=1).repeat(5, 0)
    assert np.array_equal(flood_fill(sprite, (0, 0), "red", tolerance=0)[:, 1:], sprite[:, 1:])
    assert not is_pixel_art(paint(emblem(), "black", "white"))


@pytest.mark.parametrize(
    ("colors", "name"),
    [([RED, RED], "a.png"), ([(n % 256, n // 256, 0) for n in range(300)], "a.png"), ([RED] * 5000, "a.hex")],
)
def test_a_palette_that_would_not_load_again_is_not_saved(colors, name):
    with pytest.raises(PixeltoolsError, match="up to"):
        save_palette(colors, name)
    assert not Path(name).exists()


def test_decimal_rows_are_not_read_as_short_hex():
    Path("a.hex").write_text("255 128 100\n")
    with pytest.raises(PixeltoolsError, match="line 1 could be red, green and blue"):
        load_palette("a.hex")


def test_a_sheet_with_a_long_ramp_of_greys_is_still_pixel_art():
    greys = np.random.default_rng(0).integers(1, 15, (60, 60)).astype(np.uint8) * 16
    greys[::2, ::2] = greys[1::2, 1::2] = 0  # Dithered with black, but for one strip of the ramp itself.
    greys[30:34, :14] = np.arange(1, 15) * 16
    sheet = np.full((80, 80, 3), 255, np.uint8)
    sheet[10:70, 10:70] = greys[..., None]
    for after in (
        recolor(sheet, "white", "transparent"),
        flood_fill(sheet, (0, 0), "transparent", tolerance=0),
    ):
        assert np.array_equal(after[10:70, 10:70, :3], sheet[10:70, 10:70])
        assert np.array_equal(after[..., 3] == 255, sheet[..., 0] < 255)
