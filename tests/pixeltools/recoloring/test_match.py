"""The colour that was asked for, with its folds."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image
from skimage import color

import pixeltools
from pixeltools.color import cielab
from tests.photos import (
    SHIRT,
    assert_folds_kept,
    assert_only,
    box,
    cloth,
    core,
    false_contours,
    lab,
    photo,
    typical_error,
)
from tests.scenes import blocks, centres, difference, emblem, fine_print, noise, paint, through_jpeg, write

recolor = partial(pixeltools.recolor, include_skin=True)


@pytest.mark.parametrize("own", ["#c81e23", "#6e141e", "#f06470"])
@pytest.mark.parametrize("swatch", ["#e1ad01", "#0f766e", "#1e2a5a"])
def test_one_swatch_gives_one_colour_whatever_the_red(own, swatch):
    before = photo((SHIRT, cloth(own)))
    after = recolor(before, target=swatch, match=True)
    assert_only(SHIRT, before, after)
    assert typical_error(after, SHIRT, swatch) < 2
    assert_folds_kept(SHIRT, before, after)


@settings(max_examples=15)
@given(st.tuples(*[st.integers(50, 205)] * 3))
def test_any_swatch_is_met(swatch):
    after = recolor(photo((SHIRT, cloth("#b42828"))), target=swatch, match=True)
    assert typical_error(after, SHIRT, f"rgb{swatch}") < 1.5


@pytest.mark.parametrize("match", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        "red #c81e23 black",
        "red #c81e23 white",
        "black #242426 red",
        "black #242426 white",
        "white #fafaf8 black",
    ],
)
def test_folds_stay_visible_from_and_to_black_and_white(change, match):
    source, own, target = change.split()
    before = photo((SHIRT, cloth(own)), backdrop="#5a8c6e", grain=0.7)
    after = recolor(before, source, target, match=match)
    assert_only(SHIRT, before, after)
    assert_folds_kept(SHIRT, before, after)
    assert abs(np.median(lab(after)[core(SHIRT)][:, 0]) - lab(blocks(target))[0, 0, 0]) < (
        16 if match else 35
    )


def test_a_deep_blue_gains_no_edges_from_faint_folds():
    ribs = 1 + 0.1 * np.sign(np.sin(np.arange(260) / 2))[:, None]
    before = photo((SHIRT, cloth("#5a1e28") * ribs), blur=0.4)
    assert false_contours(before, recolor(before, target="#00005a", match=True)) == 0


def test_a_grey_zip_keeps_its_colour_and_jpeg_leaves_no_red_rim():
    zip_ = box(124, 40, 1, 120)
    large = Image.fromarray(photo((SHIRT, cloth("#c81e23")), backdrop="#f0f0f0")).resize((1300, 1000))
    before = np.array(large)
    before[300:700, 620:622] = 110
    assert np.abs(recolor(before, target="gold", match=True)[300:700, 620:622] - 110.0).max() <= 2
    after = recolor(
        through_jpeg(photo((SHIRT & ~zip_, cloth("#c81e23")), blur=0)), target="teal", match=True
    ).astype(int)
    assert (after[..., 0] - after[..., 1]).max() < 30


@pytest.mark.parametrize(("draw", "bar"), [(emblem, 0.5), (fine_print, 2)])
@pytest.mark.parametrize("page", ["white", "#ffe9a8", None])
def test_a_logo_gets_the_exact_brand_colour(draw, bar, page):
    shape = draw()
    after = recolor(paint(shape, "#d7262e", page), target="#6b21a8", match=True)
    assert difference(after, paint(shape, "#6b21a8", page))[shape[0][..., 0] > 0].mean() < bar


def test_a_grainy_stamp_matched_to_white_disappears():
    frame = box(80, 60, 100, 60) & ~box(85, 65, 90, 50)
    before = photo((frame, "#d22a2e"), backdrop="#fafafa", blur=0.9, grain=3)
    assert np.median(recolor(before, target="white", match=True)[frame]) >= 245


def test_match_changes_all_that_the_source_selects():
    after = recolor(blocks((150, 220, 0), (150, 220, 0), "white", (0, 200, 120)), "green", "red", match=True)
    assert all(red > 150 > green for red, green, _ in centres(after)[::3])


def test_a_grey_panel_is_matched_apart_from_its_black_page():
    before = blocks("#282828", "#282828", "white", "black", side=30)
    assert centres(recolor(before, "black", "teal", match=True), 30)[::3] == [(40, 40, 40), (0, 128, 128)]


def test_flat_colour_goes_all_the_way_to_white_and_black():
    for target in ((255, 255, 255), (0, 0, 0)):
        assert centres(recolor(blocks("firebrick", "green"), target=target, match=True))[0] == target


def test_without_match_dark_red_is_still_dark_blue(cli):
    write("in.png", blocks("#700000", "white"))
    assert (
        "It came out as #000070; add --match to get blue itself."
        in cli("recolor in.png out.png --to blue").err
    )
    write("in.png", blocks("#f80000", "white"))
    assert "--match" not in cli("recolor in.png out.png --to blue").err


def test_every_frame_of_an_animation_is_matched_alike(folder):
    first, second = (
        blocks("#b00000", "#b00000", "#700000", "white"),
        blocks("#700000", "#700000", "#b00000", "white"),
    )
    write("in.png", first, save_all=True, append_images=[Image.fromarray(second)])
    pixeltools.recolor_file("in.png", "out.png", target="#00b000", match=True)
    with Image.open("out.png") as result:
        result.seek(1)
        assert centres(result.convert("RGB"))[1:3] == [(0, 112, 0), (0, 176, 0)]


def test_cielab_agrees_with_scikit_image_and_inverts():
    colors = noise(1, 500)[0]
    assert np.abs(cielab.from_rgb(colors.T).T - color.rgb2lab(colors / 255)).max() < 0.05
    assert np.abs(cielab.to_rgb(cielab.from_rgb(colors.T)).T - colors).max() < 0.1
