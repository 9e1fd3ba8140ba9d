"""A scene is drawn in two colours. Recolouring the first must give the second."""

import numpy as np
import pytest
from PIL import Image
from skimage import color, data

from pixeltools import load, recolor
from pixeltools.arrays.pixels import flatten_alpha
from procedural import Deck
from tests.locations import ROOT
from tests.scenes import (
    BLUE,
    RED,
    blocks,
    centres,
    difference,
    emblem,
    fine_print,
    paint,
    sphere,
    through_jpeg,
)

SKIN_TONES = "#f6ede4 #ffdbac #f1c27d #e0ac69 #c68642 #a07e56 #8d5524 #825c43 #604134 #3a312a #292420".split()  # noqa: SIM905


def assert_alike(got, right, shape, mean=0.5, worst=3):
    error = difference(got, right)[shape[0][..., 0] > 0]
    assert error.mean() <= mean
    assert np.percentile(error, 99) <= worst


@pytest.mark.parametrize("draw", [emblem, sphere, fine_print])
@pytest.mark.parametrize(
    "background", ["white", "black", "gray", "#00a000", "yellow", "cyan", "#e0ac69", "magenta", None]
)
def test_red_turns_blue_without_a_halo(draw, background):
    shape = draw()
    before = paint(shape, "red", background)
    after = recolor(before)
    assert_alike(after, paint(shape, "blue", background), shape)
    untouched = shape[0][..., 0] == 0
    assert np.array_equal(after[untouched], before[untouched])


@pytest.mark.parametrize("draw", [emblem, sphere])
@pytest.mark.parametrize(
    "pair",
    ["red white gray", "red black white", "#d32f2f #1976d2 #00a000", "green purple yellow", "orange teal red",
     "navy gold white", "pink lightblue white", "skyblue red black"],
)  # fmt: skip
def test_any_colour_to_any_colour(draw, pair):
    source, target, background = pair.split()
    shape = draw()
    assert_alike(
        recolor(paint(shape, source, background), source, target), paint(shape, target, background), shape
    )


@pytest.mark.parametrize(
    "pair",
    [
        "black red white",
        "black red yellow",
        "black blue gray",
        "white blue black",
        "white red green",
        "gray red white",
    ],
)
def test_black_white_and_grey_sources(pair):
    source, target, background = pair.split()
    shape = emblem()
    assert_alike(
        recolor(paint(shape, source, background), source, target), paint(shape, target, background), shape
    )


# No pixel of 11 px text shows its true grey, so there it can only be estimated.
@pytest.mark.parametrize(("draw", "bounds"), [(emblem, (0.5, 3)), (fine_print, (1.5, 12))])
@pytest.mark.parametrize("ink", ["black", "#555555"])
def test_grey_lettering_on_a_changed_page_keeps_its_colour(draw, bounds, ink):
    shape = draw()
    assert_alike(
        recolor(paint(shape, ink, "white"), "white", "gold"), paint(shape, ink, "gold"), shape, *bounds
    )


@pytest.mark.parametrize("pair", ["pink red", "lightgreen green", "salmon red", "silver black", "gray black"])
def test_soft_edges_that_pass_through_the_source_colour_stay(pair):
    source, ink = pair.split()
    before = np.vstack([blocks(source, side=160), blocks("white", side=160), paint(emblem(), ink, "white")])
    after = recolor(before, source, "blue")
    assert (after[:160] == BLUE).all()
    assert np.count_nonzero((after[160:] != before[160:]).any(axis=2)) <= 3


@pytest.mark.parametrize("pair", ["#eeeeee white", "#222222 #444444", "white #eeeeee"])
def test_a_panel_and_its_page_are_different_greys(pair):
    source, other = pair.split()
    assert np.array_equal(
        recolor(blocks(source, other, side=30), source, "gold"), blocks("gold", other, side=30)
    )


def test_a_jpeg_logo_leaves_no_red_ringing():
    shape = emblem()
    after = recolor(through_jpeg(paint(shape, "red", "white")))
    right = paint(shape, "blue", "white")
    assert difference(after, right).mean() < 1.25 * difference(through_jpeg(right), right).mean()
    assert (after[..., 0].astype(int) - after[..., 1:].max(axis=2)).max() < 30


@pytest.mark.parametrize("pair", ["white red", "white black", "lime #c02040", "red white"])
def test_removing_a_background_leaves_clean_soft_edges(pair):
    background, ink = pair.split()
    shape = emblem()
    cut_out = recolor(paint(shape, ink, background), background, "transparent")
    assert not cut_out[shape[0][..., 0] == 0, 3].any()
    assert_alike(flatten_alpha(cut_out, (0, 90, 200)), paint(shape, ink, "#005ac8"), shape)


def test_swapped_colours_swap_along_their_common_edge_too():
    shape = emblem()
    after = recolor(paint(shape, "red", "blue"), mapping={"red": "blue", "blue": "red"})
    assert_alike(after, paint(shape, "blue", "red"), shape)


def test_skin_wood_and_neighbouring_hues_stay_even_beside_red():
    others = [*SKIN_TONES, "orange", "orangered", "sienna", "saddlebrown", "pink", "magenta", "gray"]
    for other in others:
        before = blocks("red", other, "white", side=24)
        assert np.array_equal(recolor(before)[:, 24:], before[:, 24:]), other


def test_everyday_reds_change_fully():
    for red, _, blue in centres(
        recolor(blocks("crimson", "white", "firebrick", "white", "tomato", "white", "darkred"))
    )[::2]:
        assert blue - red > 100


@pytest.mark.parametrize("background", ["white", "black", "green", "orange", "#e0ac69"])
@pytest.mark.parametrize("level", [255, 128])
def test_a_lone_pixel_changes_alone(background, level):
    before = blocks(background, side=41)
    before[20, 20] = level, 0, 0
    right = before.copy()
    right[20, 20] = 0, 0, level
    assert np.array_equal(recolor(before), right)


def test_a_flat_highlight_inside_red_changes():
    before = blocks(RED, side=60)
    before[20:40, 20:40] = 255, 170, 170
    assert np.array_equal(recolor(before), before[..., ::-1])


def test_a_wide_fade_to_white_changes_all_the_way():
    fade = np.broadcast_to(np.linspace(RED, (255, 255, 255), 1500).round().astype(np.uint8), (300, 1500, 3))
    assert difference(recolor(fade), fade[..., ::-1]).max() < 3


def test_a_stripe_between_two_colours_is_not_taken_for_their_blend():
    before = np.array([[RED] * 6 + [(255, 128, 0)] * 2 + [(255, 255, 0)] * 6] * 9, np.uint8)
    after = recolor(before)
    assert (after[:, :6] == BLUE).all()
    assert np.array_equal(after[:, 6:], before[:, 6:])


def test_a_large_grainy_photo_has_no_halo_either():
    coverage = np.tile(emblem()[0], (12, 8, 1))
    grain = np.random.default_rng(0).normal(0, 1.5, (*coverage.shape[:2], 3))
    before, right = (
        (paint((coverage, 1, 0), ink, "#30a040") + grain).round().astype(np.uint8)
        for ink in ("#d01818", "#1818d0")
    )
    assert_alike(recolor(before)[:110, :160], right[:110, :160], emblem(), 1, 5)


def test_a_large_photos_soft_edges_keep_no_red_rim():
    flag = np.asarray(Image.fromarray(data.astronaut()).resize((2560, 2560), Image.Resampling.BICUBIC))
    grainy = (flag + np.random.default_rng(0).normal(0, 2, flag.shape)).clip(0, 255).astype(np.uint8)
    stripe = recolor(grainy)[700:900, 250:450].astype(int)
    assert (stripe[..., 0] - stripe[..., 1] > 45).mean() < 0.005


def changed(photo):
    return difference(recolor(photo), photo) > 5


def test_astronaut_keeps_her_face_and_the_folds_of_her_suit():
    moved = changed(data.astronaut())
    assert not moved[80:175, 185:262].any()
    assert moved[345:460, 50:140].mean() < 0.005
    assert moved[152:186, 56:68].all()


def test_saucer_changes_as_one_piece_and_the_table_stays():
    moved = changed(data.coffee())
    assert moved[150:300, 100:165].mean() > 0.97
    assert moved[310:370, 200:320].mean() > 0.99
    assert not moved[:, 500:].any()


def test_motorcycle_has_no_clear_red_left():
    def clear_red(pixels):
        hue, saturation, value = color.rgb2hsv(pixels).transpose(2, 0, 1)
        return np.count_nonzero(((hue < 0.014) | (hue > 0.972)) & (saturation > 0.7) & (value > 0.35))

    photo = data.stereo_motorcycle()[0]
    assert clear_red(recolor(photo)) < 0.01 * clear_red(photo)


def test_the_example_balloon_keeps_no_red_beside_its_cream_stripes():
    after = recolor(load(ROOT / "assets" / "example.png")).astype(int)[:300]
    assert (after[..., 0] - after[..., 1:].max(axis=2)).max() < 60


@pytest.mark.parametrize("style", ["fans", "lattice", "mosaic", "stars"])
def test_a_finely_patterned_card_back_keeps_no_red(style):
    red, green, blue = recolor(Deck.standard(back=style).back.render(400)).astype(int).transpose(2, 0, 1)[:3]
    assert np.count_nonzero((red > 2.2 * green) & (red > 90) & (green < blue + 6)) < 50
