from unittest import mock

import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image
from scipy import ndimage
from skimage import data

from pixeltools import PixeltoolsError, recolor
from pixeltools.arrays import grids
from pixeltools.color import oklab
from pixeltools.color.inks import ink_for
from pixeltools.recoloring.engine import Recolorer
from pixeltools.recoloring.layers import compositing
from pixeltools.recoloring.options.recipe import make_recipe
from pixeltools.recoloring.select import peaks
from tests.scenes import BLACK, BLUE, GREEN, RED, WHITE, blocks, centres, emblem, fine_print, noise, paint

colors = st.tuples(*[st.integers(0, 255)] * 3)
seeds = st.integers(0, 999)


def use_strips_of(rows, monkeypatch):
    def strips(pixels):
        return [range(top, min(top + rows, len(pixels))) for top in range(0, len(pixels), rows)]

    monkeypatch.setattr(compositing, "_strips", strips)


@given(colors, colors, seeds)
def test_the_source_itself_becomes_exactly_the_target(source, target, seed):
    before = noise(12, 12, 4, seed=seed)
    before[3, 4], before[8:, 8:] = (*source, 90), (*source, 255)
    after = recolor(before, source, target)
    assert tuple(after[3, 4, :3]) == target
    assert (after[8:, 8:, :3] == target).all()
    assert np.array_equal(after[..., 3], before[..., 3])


@given(colors, seeds, st.sampled_from([np.uint8, np.uint16]))
def test_a_colour_mapped_to_itself_changes_nothing(color, seed, dtype):
    before = noise(20, 20, dtype=dtype, seed=seed)
    assert np.array_equal(recolor(before, color, color), before)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"source": "black"},
        {"target": "transparent"},
        {"mapping": {"red": "blue", "blue": "gold"}, "keep_lightness": True},
    ],
)
def test_strips_and_threads_do_not_show(options, monkeypatch):
    text = [paint(fine_print(), ink, "yellow") for ink in ("red", "black")]
    picture = np.vstack([data.astronaut()[100:400, :320], np.hstack(text)])
    recolorer = Recolorer(make_recipe(**options), picture)
    whole = recolorer.apply(picture, threads=1).pixels
    for rows, threads in ((7, 3), (61, 2)):
        use_strips_of(rows, monkeypatch)
        assert np.array_equal(recolorer.apply(picture, threads=threads).pixels, whole)


@pytest.mark.parametrize(
    ("dtype", "white"), [(np.uint8, 255), (np.uint16, 65535), (np.float32, 1), (np.float64, 1)]
)
def test_each_sample_type_comes_back_with_its_precision(dtype, white):
    before = (np.array([[[0.61803, 0, 0], [0.1234, 0.7, 0.3]]]).repeat(5, 1) * white).astype(dtype)
    kept = before.copy()
    after = recolor(before)
    assert after.dtype == dtype
    assert np.allclose(after[:, :5], before[:, :5, ::-1], atol=1e-6, rtol=0)
    assert np.array_equal(after[:, 5:], before[:, 5:])
    assert np.array_equal(before, kept)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "CMYK"])
def test_a_pillow_image_gives_a_pillow_image(mode):
    image = Image.fromarray(blocks(RED, WHITE)).convert(mode)
    image.info["dpi"] = (300, 300)
    after = recolor(image)
    assert centres(after.convert("RGB")) == [BLUE, WHITE]
    assert after.info["dpi"] == (300, 300)


@pytest.mark.parametrize(
    "image",
    [
        np.zeros((4, 4)),
        np.zeros((0, 4, 3), np.uint8),
        np.zeros((2, 2, 3), int),
        np.full((2, 2, 3), 255.0),
        np.full((2, 2, 3), np.nan),
        "a.png",
    ],
)
def test_other_things_are_refused(image):
    with pytest.raises(PixeltoolsError):
        recolor(image)


def test_tolerance_narrows_and_widens():
    before = blocks(RED, WHITE, "crimson", WHITE, "orangered", WHITE, "gold")
    moved = [
        [a != b for a, b in zip(centres(before), centres(recolor(before, tolerance=t)), strict=True)][::2]
        for t in (0, 30, 80)
    ]
    assert moved == [[True, False, False, False], [True, True, False, False], [True, True, True, False]]


def test_exact_is_flat_and_its_tolerance_is_oklab_distance():
    before = blocks(RED, (254, 0, 0), (200, 0, 0))  # (200, 0, 0) is 11.4 from red
    assert centres(recolor(before, exact=True)) == [BLUE, (254, 0, 0), (200, 0, 0)]
    assert centres(recolor(before, exact=True, tolerance=11)) == [BLUE, BLUE, (200, 0, 0)]
    assert centres(recolor(before, exact=True, tolerance=12)) == [BLUE] * 3


def test_mappings_do_not_chain_and_near_sources_keep_their_own_targets():
    mapping = {"red": "blue", "blue": "lime", "crimson": "black"}
    for exact in (False, True):
        assert centres(recolor(blocks(RED, BLUE, "crimson"), mapping=mapping, exact=exact)) == [
            BLUE,
            (0, 255, 0),
            BLACK,
        ]


def test_keep_lightness():
    before = blocks(RED, (150, 0, 0), (255, 110, 110))
    after = recolor(before, keep_lightness=True)
    assert np.abs(oklab.from_rgb(after.T)[0] - oklab.from_rgb(before.T)[0]).max() < 0.005
    assert np.abs(np.subtract(centres(after)[0], (0x40, 0x7C, 0xFF))).max() < 10


def test_picking_the_source_from_the_image():
    assert centres(recolor(blocks(RED, GREEN), "@20,3", "white")) == [RED, WHITE]
    with pytest.raises(PixeltoolsError, match="outside the 32×16"):
        recolor(blocks(RED, GREEN), "@32,3")


def test_a_box_may_overhang_the_left_edge():
    after = recolor(np.full((1, 8, 3), RED, np.uint8), box=(-3, 0, 5, 1))
    assert after[0].tolist() == [list(BLUE)] * 2 + [list(RED)] * 6


def test_mask_and_box():
    before = blocks(RED, RED, RED)
    mask = blocks(WHITE, (51, 51, 51), BLACK)
    for form in (mask, mask[..., 0], mask[..., 0] / 255, Image.fromarray(mask).convert("L")):
        assert centres(recolor(before, mask=form)) == [BLUE, (204, 0, 51), RED]
    right = before.copy()
    right[:4, 10:30] = BLUE
    assert np.array_equal(recolor(before, box=(10, -2, 20, 6)), right)
    with pytest.raises(PixeltoolsError, match="same size"):
        recolor(before, mask=mask[1:])


def test_at_changes_one_object_with_its_soft_edge():
    shape = emblem()
    before, right = paint(shape, "red", "green"), paint(shape, "blue", "green")
    after = recolor(before, at=(41, 18))
    assert np.abs(after[:76, :80].astype(int) - right[:76, :80]).max() <= 2
    assert np.array_equal(after[:, 80:], before[:, 80:])
    assert np.array_equal(recolor(before, at=(0, 0)), before)


def test_colour_under_full_transparency_stays():
    before = blocks((*RED, 0), (*RED, 1))
    assert centres(recolor(before)) == [(*RED, 0), (*BLUE, 1)]


@given(seeds, st.booleans(), st.integers(1, 30), st.integers(1, 30))
def test_grid_operations_agree_with_scipy(seed, diagonal, height, width):
    values = noise(height, width, 1, seed=seed)[..., 0]
    ours, (theirs, count) = (
        grids.label_components(values > 110, diagonal=diagonal),
        ndimage.label(values > 110, np.ones((3, 3)) if diagonal else None),
    )
    assert np.array_equal(ours > 0, theirs > 0)
    assert len(set(zip(ours[ours > 0], theirs[ours > 0], strict=True))) == len(set(ours[ours > 0])) == count
    assert np.array_equal(grids.dilate(values, 2), ndimage.maximum_filter(values, 5, mode="nearest"))


@given(colors, st.floats(0, 100))
def test_the_quick_search_for_clear_pixels_misses_none(color, tolerance):
    ink = ink_for(tuple(map(float, color)), tolerance)
    planes = np.random.default_rng(0).integers(0, 256, (3, 40_000), np.uint8)
    reading = ink.read(planes)
    assert np.array_equal(ink.clear_amounts(planes), reading.amount * reading.clear)


@given(seeds, colors, st.integers(1, 9), st.integers(1, 40), st.integers(1, 40))
def test_a_cell_is_above_its_floor_when_one_of_its_clear_pixels_is(seed, color, step, height, width):
    ink = ink_for(tuple(map(float, color)), 60)
    pixels = noise(height, width, 3, seed=seed)
    floor = noise(-(-height // step), -(-width // step), 1, seed=seed + 1)[..., 0]
    reading = ink.read(pixels.reshape(-1, 3).T.copy())
    amounts = (reading.amount * reading.clear).reshape(height, width)
    expected = [
        [amounts[y : y + step, x : x + step].max() for x in range(0, width, step)]
        for y in range(0, height, step)
    ] > floor
    with mock.patch.object(peaks, "STRIP_PIXELS", 200):
        assert np.array_equal(peaks.find_cells_above(pixels, ink, floor, step, None), expected)


@pytest.mark.parametrize("rows", [None, 50])
def test_specks_on_a_large_photo_change_wherever_they_are(rows, monkeypatch):
    if rows:
        use_strips_of(rows, monkeypatch)
    grain = np.random.default_rng(0).normal(0, 2, (900, 1300, 3))
    pixels = (grain + np.array([120, 140, 130])).astype(np.uint8)
    pixels[300:600, 500:800] = grain[:300, :300] + (200, 30, 30)
    specks = ([0, 0, 899, 899, 68, 69, 449, 450, 700], [0, 1299, 0, 1299, 200, 900, 1000, 100, 650])
    pixels[specks] = (255, 0, 0)
    after = Recolorer(make_recipe("red", "blue"), pixels).apply(pixels).pixels
    assert (after[specks] == (0, 0, 255)).all()
    may_change = ndimage.maximum_filter(pixels[..., 0] == 255, 5)
    may_change[270:630, 470:830] = True  # The block, and as far as its glow is followed.
    assert not (after != pixels)[~may_change].any()
