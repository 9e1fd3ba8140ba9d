"""A selection that is made step by step, and the masks that let a command repeat it."""

import numpy as np
import pytest
from skimage import data

from pixeltools import PixeltoolsError, recolor, select
from pixeltools.recoloring import (
    BoxStep,
    ClickStep,
    ColorStep,
    StepSelector,
    StrokeStep,
    nearest_plain_steps,
    plain_keywords,
)
from tests.scenes import read, write

SQUARES = {(20, 20): "red", (60, 20): "red", (100, 20): "green", (140, 20): "black"}
INKS = {"red": (220, 20, 20), "green": (0, 160, 0), "black": (0, 0, 0)}
SUIT, HELMET = (80, 350), (400, 420)


@pytest.fixture
def squares():
    pixels = np.full((40, 160, 3), 255, np.uint8)
    for (x, y), name in SQUARES.items():
        pixels[y - 12 : y + 12, x - 12 : x + 12] = INKS[name]
    return pixels


def painted(selector, steps):
    """The result of the nearest keywords and the masks."""
    colors, keywords = plain_keywords(plain := nearest_plain_steps(steps))
    keywords |= {"mapping": dict.fromkeys(colors, "blue")} if colors else {}
    return recolor(selector.pixels, None if plain else "any", match=True, **keywords, **selector.masks(steps))


@pytest.mark.parametrize("seed", range(40))
def test_the_last_step_that_touches_a_square_decides_it(squares, seed):
    random, steps, chosen = np.random.default_rng(seed), [], {}
    for number in range(random.integers(2, 7)):
        (x, y), color = list(SQUARES.items())[random.integers(4)]
        spares = bool(number and random.random() < 0.4)
        kinds = (
            ClickStep((x, y), spares),
            BoxStep((x - 16, 4, 32, 32), spares),
            StrokeStep(((x, y),), 18, spares),
        )
        step = (*kinds, ColorStep(color, spares))[random.integers(4)]
        if isinstance(step, ColorStep):  # As on the page, a colour is named once.
            if any(isinstance(one, ColorStep) and one.color == color for one in steps):
                continue
            chosen |= {point: not spares for point, name in SQUARES.items() if name == color}
        chosen[x, y] = not spares
        steps.append(step)
    selector = StepSelector(squares)
    selection, result = selector.select(steps), painted(selector, steps)
    for x, y in SQUARES:
        spot = y + 3, x + 3
        assert selection[spot] == 255 * chosen.get((x, y), False), steps
        assert (result[spot] != squares[spot]).any() == chosen.get((x, y), False), steps


def test_a_stroke_covers_its_own_area_even_beyond_the_border(squares):
    selector = StepSelector(squares)
    area = selector.select([StrokeStep(((20, 10), (100, 30)), 6)]).sum() / 255
    assert area == pytest.approx(12 * np.hypot(80, 20) + np.pi * 36, rel=0.01)
    assert not selector.select([StrokeStep(((-50, -50), (-20, 500)), 6)]).any()


def test_in_a_photo_a_click_brings_back_what_was_spared_and_readings_grow():
    selector, suit = StepSelector(data.astronaut()), ClickStep(SUIT)
    whole, spared = selector.select([suit]), [suit, ClickStep((150, 460), spares=True)]
    assert whole[460, 150] == 255 and selector.select(spared)[460, 150] == 0
    back = selector.select([*spared, ClickStep((150, 460))])
    assert back[460, 150] == 255 and np.abs(back - whole.astype(int)).mean() < 1
    names = [name for name in selector.readings([suit]) if name != "color"]
    sizes = [np.count_nonzero(selector.select([ClickStep(SUIT, reading=name)]) > 127) for name in names]
    assert "usual" in names and len(names) > 1 and sizes == sorted(sizes)


def test_a_stroke_leaves_the_tones_of_two_things_as_they_were():
    selector, things = StepSelector(data.astronaut()), [ClickStep(SUIT), ClickStep(HELMET)]
    before, after = painted(selector, things), painted(selector, [*things, StrokeStep(((480, 30),), 9)])
    assert np.array_equal(before[60:], after[60:]) and (before[30, 480] != after[30, 480]).any()


def test_an_added_mask_changes_too_and_shows_no_seam(squares, cli):
    added = np.zeros((40, 160), np.uint8)
    added[:, 20:110] = 255
    write("in.png", squares)
    write("added.png", np.dstack([added] * 3))
    assert cli("recolor in.png out.png --match --add-mask added.png --box 0,0,100,40").status == 0
    result = read("out.png")
    assert (result[8:32, 8:100] == (0, 0, 255)).all() and np.array_equal(result[:, 100:], squares[:, 100:])
    assert select(squares, "red", except_="green", add_mask=added)[20, 100] == 255
    assert cli("recolor in.png added.png --add-mask added.png --force").status != 0
    with pytest.raises(PixeltoolsError, match="same size"):
        recolor(squares, add_mask=added[1:])


def test_an_added_piece_of_the_same_cloth_takes_its_tones():
    pixels, hole = data.astronaut(), np.zeros((512, 512), bool)
    hole[335:365, 65:95] = True
    whole = recolor(pixels, object=SUIT).astype(int)
    mended = recolor(pixels, object=SUIT, add_mask=hole)
    assert np.abs(mended - whole)[hole].mean() < 2
