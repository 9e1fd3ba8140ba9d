"""The tolerance says how different a colour may be and still count, so more of it takes more in every use."""

from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from pixeltools import connected_area, recolor, recolor_file, select
from pixeltools.color.parsing import to_hex
from tests.photos import SHIRT, box, cloth, core, photo, rgb
from tests.scenes import blocks

TOLERANCES = (0, 10, 20, 29, 30, 31, 40, 60, 100)
PLACES = [box(20 + 80 * column, 20 + 90 * row, 60, 70) for row in range(2) for column in range(3)]
seeds = pytest.mark.parametrize("seed", range(3))


def colors_near(color, spread, seed):
    offsets = np.random.default_rng(seed).normal(0, spread, (len(PLACES), 3))
    return [tuple(one) for one in (rgb(color) + offsets).clip(0, 255).astype(int).tolist()]


def assert_grows(take):
    """`take` says which things are taken at a tolerance."""
    taken = np.array([take(tolerance) for tolerance in TOLERANCES], int)
    assert (np.diff(taken, axis=0) >= 0).all(), taken
    assert taken[0].sum() < taken[-1].sum()


def places_in(mask):
    return [mask[core(place)].mean() > 0.5 for place in PLACES]


def removed(before, source, tolerance):
    return recolor(before, source, "transparent", tolerance=tolerance)[..., 3] == 0


@seeds
@pytest.mark.parametrize(("name", "own"), [("red", "#a03a1c"), ("blue", "#14a0dc"), ("brown", "#70482a")])
def test_a_name_takes_more_of_a_photo(name, own, seed):
    paints = [cloth(to_hex(color)) for color in colors_near(own, 12, seed)]
    before = photo(*zip(PLACES, paints, strict=True), backdrop="#508c50")
    assert_grows(
        lambda tolerance: places_in(select(before, name, tolerance=tolerance, include_skin=True) > 127)
    )


@seeds
@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(("name", "own"), [("red", "#e03020"), ("blue", "#14b4dc"), ("black", "#282828")])
def test_a_name_takes_more_of_flat_art(name, own, exact, seed):
    paints = map(to_hex, colors_near(own, 12, seed))
    before = photo(*zip(PLACES, paints, strict=True), backdrop="white", blur=0, grain=0)
    assert_grows(lambda tolerance: places_in(select(before, name, tolerance=tolerance, exact=exact) > 127))


@seeds
@pytest.mark.parametrize("exact", [False, True])
def test_a_name_takes_more_of_an_svg(folder, exact, seed):
    fills = [to_hex(color) for color in colors_near("#14b4dc", 12, seed)]
    shapes = "".join(
        f'<rect x="{9 * x}" width="8" height="8" fill="{fill}"/>' for x, fill in enumerate(fills)
    )
    Path("in.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{shapes}</svg>')

    def take(tolerance):
        report = recolor_file("in.svg", "out.svg", "blue", "red", tolerance=tolerance, exact=exact)
        assert bool(report.changed) != bool(report.remarks.unmatched)
        return [fill not in Path("out.svg").read_text() for fill in fills]

    assert_grows(take)


@seeds
@pytest.mark.parametrize(("blur", "grain"), [(0, 0), (0.7, 0), (0.7, 1)])
def test_more_goes_with_a_backdrop(blur, grain, seed):
    paints = map(to_hex, colors_near("#e6e6e6", 12, seed))
    before = photo(*zip(PLACES, paints, strict=True), backdrop="white", blur=blur, grain=grain)
    assert_grows(lambda tolerance: places_in(removed(before, "white", tolerance)))


@seeds
def test_the_paint_bucket_fills_more(seed):
    before = ndimage.gaussian_filter(np.random.default_rng(seed).random((24, 24, 3)), (1, 1, 0))
    assert_grows(lambda tolerance: connected_area(before, (12, 12), tolerance=tolerance))


@pytest.mark.parametrize("blur", [0, 0.7])
def test_a_pale_thing_needs_more_than_a_step_above_the_default(blur):
    before = photo((SHIRT, "#eeeeee"), backdrop="white", blur=blur, grain=0)
    assert [removed(before, "white", tolerance)[100, 120] for tolerance in (31, 50)] == [False, True]


def test_a_grey_panel_needs_more_than_a_step_above_the_default():
    before = blocks("#282828", "#282828", "white", "black", side=30)
    assert [select(before, "black", tolerance=tolerance)[15, 15] for tolerance in (31, 50)] == [0, 255]


@pytest.mark.parametrize(("name", "own"), [("red", "#a03a1c"), ("brown", "#70482a")])
def test_a_name_keeps_its_meaning_a_step_below_the_default(name, own):
    before = photo((SHIRT, cloth(own)))
    chosen = [select(before, name, tolerance=tolerance, include_skin=True) for tolerance in (5, 29)]
    assert [one[100, 120] for one in chosen] == [0, 255]
