"""Each colour to change that the picture does not have is named."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import pixeltools
from tests.photos import SHIRT, cloth, moved, photo

MAPS = "--map red=blue --map Yellow=black --map 00a0a0=pink"
BOTH_MISSING = "Nothing matched Yellow. Nothing matched 00a0a0."


def flat(*colors):
    image = Image.new("RGB", (40 * (len(colors) + 1), 40), "white")
    for number, color in enumerate(colors):
        image.paste(color, (40 * number + 10, 10, 40 * number + 40, 30))
    return image


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("photo.jpg", Image.fromarray(photo((SHIRT, cloth("#c81e28"))))),
        ("logo.png", flat("red")),
        ("indexed.png", flat("red").quantize(2)),
        ("sprite.gif", flat("red").quantize(2)),
    ],
)
def test_each_colour_that_is_missing_is_named_as_it_was_typed(cli, name, image):
    image.save(name)
    result = cli(f"recolor {name} out-{name} {MAPS}")
    assert result.status == 0
    assert BOTH_MISSING in result.err
    assert "matched red" not in result.err


def test_in_an_svg(cli):
    Path("in.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="red"/></svg>'
    )
    assert cli(f"recolor in.svg out.svg {MAPS}").err == f"Changed 1 of 1 colour. {BOTH_MISSING}\n"


@pytest.mark.parametrize("name", ["in.gif", "in.tiff"])
def test_a_colour_in_a_later_frame_or_page_is_matched(folder, name):
    flat("red").save(name, save_all=True, append_images=[flat("yellow")])
    mapping = {"red": "blue", "yellow": "black", "teal": "pink"}
    assert pixeltools.recolor_file(name, f"out-{name}", mapping=mapping).remarks.unmatched == ("teal",)


@pytest.mark.parametrize("options", [{}, {"exact": True}])
def test_a_few_pixels_in_a_large_picture_are_a_match(folder, options):
    pixels = np.full((1200, 1600, 3), 255, np.uint8)
    pixels[:300] = 255, 0, 0
    pixels[700:702, 901:903] = 0, 128, 0
    Image.fromarray(pixels).save("in.png")
    mapping = {"red": "blue", "green": "black", "yellow": "pink"}
    assert pixeltools.recolor_file("in.png", "out.png", mapping=mapping, **options).remarks.unmatched == (
        "yellow",
    )


def test_a_colour_outside_the_box_is_not_matched(cli):
    flat("red", "yellow").save("in.png")
    assert (
        "Nothing matched yellow."
        in cli("recolor in.png out.png --map red=blue --map yellow=black --box 0,0,45,40").err
    )


def test_a_batch_names_the_files(cli):
    flat("red", "yellow").save("both.png")
    flat("red").save("one.png")
    told = cli("recolor both.png one.png --out-dir out --map red=blue --map yellow=black").err
    (line,) = (line for line in told.splitlines() if "matched" in line)
    assert line == "Nothing matched yellow in 1 file (one.png)."


def speckled(color):
    """A large photo of a green shirt, with specks of two pixels on the wall beside it."""
    pixels = photo((SHIRT, cloth("#2a8a40")), grain=4).repeat(5, axis=0).repeat(5, axis=1)
    for number in range(12):
        pixels[40 + 70 * number : 42 + 70 * number, 100:102] = color
    return pixels


def test_dull_specks_in_a_photo_are_no_match(cli):
    Image.fromarray(before := speckled((120, 34, 34))).save("in.png")
    assert "Nothing matched red." in cli("recolor in.png out.png --map red=blue --map green=yellow").err
    assert not moved(before, np.asarray(Image.open("out.png")))[:, :200].any()


def test_vivid_specks_in_a_photo_are():
    before = speckled((230, 20, 20))
    assert moved(before, pixeltools.recolor(before))[40:842:70, 100:102].all()
