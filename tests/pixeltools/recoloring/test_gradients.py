"""The right answer is the same icon, drawn with its red stop replaced."""

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from pixeltools import load, recolor, recolor_file
from pixeltools.color.inks import ink_for
from pixeltools.matting.proxy import make_proxy
from pixeltools.recoloring.select.gradients.extent import find_gradient
from tests.scenes import through_jpeg, write

RED, ORANGE, PURPLE = "#e5322d", "#ff9a3c", "#6b21a8"
WAYS = {
    "across": lambda x, y: x,
    "slanted": lambda x, y: (x + y) / 2,
    "round": lambda x, y: 1.8 * np.hypot(x - 0.5, y - 0.5),
}


def icon(stops, side=128, way="slanted", ring="white", page=None, dither=0):
    y, x = np.mgrid[:side, :side] / side
    colors = np.array([ImageColor.getrgb(stop) for stop in stops])
    planes = [np.interp(WAYS[way](x, y), np.linspace(0.15, 0.85, len(stops)), plane) for plane in colors.T]
    grain = np.random.default_rng(0).uniform(-dither, dither, (side, side, 1))
    picture = Image.fromarray((np.dstack(planes) + grain).clip(0, 255).round().astype(np.uint8))
    shape, circle = Image.new("L", (4 * side,) * 2), Image.new("L", (4 * side,) * 2)
    ImageDraw.Draw(shape).rounded_rectangle([side // 4] * 2 + [15 * side // 4] * 2, side, 255)
    ImageDraw.Draw(circle).ellipse([side] * 2 + [3 * side] * 2, outline=255, width=side // 4)
    picture.paste(ring, mask=circle.reduce(4))
    if page is None:
        picture.putalpha(shape.reduce(4))
        return np.array(picture)
    return np.array(Image.composite(picture, Image.new("RGB", picture.size, page), shape.reduce(4)))


def errors(found, right):
    shown = right[..., 3:] / 255 if right.shape[2] == 4 else 1
    return (np.abs(found.astype(int) - right) * shown).max(axis=2)


@pytest.mark.parametrize(
    "stops", [[RED, ORANGE], ["#ffee55", RED], [RED, "#2060e0"], ["#ffcc00", RED, "#8a2be2"]], ids="-".join
)
@pytest.mark.parametrize(
    "look",
    [
        {"side": 64},
        {"side": 700, "way": "across"},
        {"page": "white", "way": "round", "side": 256},
        {"page": "#10305a", "ring": "#20c070"},
        {"page": "black", "dither": 1},
    ],
    ids=str,
)
def test_only_the_stop_of_that_colour_changes(stops, look):
    right = icon([PURPLE if stop == RED else stop for stop in stops], **look)
    off = errors(recolor(icon(stops, **look), "red", PURPLE, match=True), right)
    assert off.mean() < 3
    assert np.percentile(off, 99) < 12
    assert off.max() < 20


def test_flat_colours_beside_it_change_or_stay_as_they_would_alone():
    def sheet(brand):
        flats = [icon([color, color], page="white") for color in (brand, ORANGE, "#f26635")]
        return np.hstack([icon([brand, ORANGE], page="white"), *flats])

    before = sheet(RED)
    after = recolor(before, RED, PURPLE)
    assert errors(after, sheet(PURPLE)).max() < 12
    assert np.array_equal(after[:, 256:], before[:, 256:])


def test_a_jpeg_of_it_has_no_contour_either():
    after = recolor(through_jpeg(icon([RED, ORANGE], 400, page="white"), 85), "red", PURPLE, match=True)
    off = errors(after, icon([PURPLE, ORANGE], 400, page="white"))
    assert off.mean() < 5
    assert np.percentile(off, 99) < 30


def test_the_holes_of_small_letters_on_it_change_once():
    def lettered(stop):
        picture = Image.fromarray(icon([stop, ORANGE], 300, page="white"))
        ImageDraw.Draw(picture).text((50, 40), "a deep good page", "white", font_size=24)
        return np.array(picture)

    assert errors(recolor(lettered(RED), RED, PURPLE), lettered(PURPLE)).max() < 20


def test_its_middle_colours_stay_in_other_shapes():
    def sheet(stop):
        page = np.hstack(
            [icon([stop, "#ffcc00"], 200, "across", page="white"), np.full((200, 200, 3), 255, np.uint8)]
        )
        page[20:80, 280:380] = icon(["#f06a20", "#f6901a"], 200, "across", "#f06a20", "white")[15:75, 50:150]
        page[150:190, 70:130] = (242, 127, 22)
        return page

    before = sheet(RED)
    after = recolor(before, RED, PURPLE)
    assert np.array_equal(after[:, 200:], before[:, 200:])
    assert np.array_equal(after[153:187, 73:127], before[153:187, 73:127])
    assert errors(after, sheet(PURPLE))[:140].max() < 20


def test_separate_letters_share_their_gradient():
    def word(stop):
        ramp = np.linspace(ImageColor.getrgb(stop), ImageColor.getrgb(ORANGE), 300).round().astype(np.uint8)
        return (
            np.where((np.arange(300) % 50 < 38)[:, None], ramp, 255).astype(np.uint8)[None].repeat(60, axis=0)
        )

    assert errors(recolor(word(RED), RED, PURPLE), word(PURPLE)).max() < 12


def test_an_enlarged_icon_gets_no_red_outline():
    def soft(stop):
        return np.array(
            Image.fromarray(icon([stop, ORANGE], 300, page="white")).filter(ImageFilter.GaussianBlur(3))
        )

    assert errors(recolor(soft(RED), RED, PURPLE), soft(PURPLE)).max() < 20


@pytest.mark.parametrize(("end", "is_skin"), [("#f8d0a8", True), ("#8d5524", True), (ORANGE, False)])
def test_red_that_fades_into_skin_is_a_blush_and_no_gradient(end, is_skin):
    proxy = make_proxy(icon([RED, end], way="round", page="white"))
    assert (find_gradient(proxy, ink_for((255, 0, 0), 30)) is None) == is_skin


def test_brown_lettering_on_it_stays_brown():
    def lettered(stop):
        picture = icon([stop, "#ffcc00"], 300, "across", page="white")
        picture[40:60, 50:90:8] = picture[40:60, 51:90:8] = (120, 72, 30)
        return picture

    assert errors(recolor(lettered(RED), RED, PURPLE), lettered(PURPLE)).max() < 20


def test_a_gradient_of_other_colours_stays():
    before = np.hstack([icon([RED, "#701010"]), icon(["#ff8020", "#ffee55"])])
    assert np.array_equal(recolor(before)[:, 128:], before[:, 128:])


@pytest.mark.usefixtures("folder")
def test_colourways_and_later_frames_have_it_too(cli):
    write("in.png", icon([RED, ORANGE]))
    cli(f"recolor in.png --colorway teal --colorway brand={PURPLE} --out-dir ways")
    assert errors(load("ways/in-brand.png"), icon([PURPLE, ORANGE])).mean() < 3

    first, second = (Image.fromarray(icon([RED, end], page="white")) for end in (RED, ORANGE))
    first.save("moving.png", save_all=True, append_images=[second])
    recolor_file("moving.png", "out.png", RED, PURPLE)
    with Image.open("out.png") as result:
        result.seek(1)
        assert errors(np.array(result.convert("RGB")), icon([PURPLE, ORANGE], page="white")).mean() < 3
