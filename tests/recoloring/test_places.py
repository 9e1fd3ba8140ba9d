"""Choosing by place: `object`, `except_` and "any"."""

import numpy as np
import pytest
from PIL import Image
from skimage import data

from pixeltools import PixeltoolsError, recolor, recolor_file
from tests.photos import (
    SHIRT,
    assert_folds_kept,
    assert_only,
    box,
    cloth,
    core,
    disc,
    moved,
    photo,
    typical_error,
)
from tests.scenes import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    blocks,
    centres,
    difference,
    emblem,
    paint,
    read,
    write,
)

HAT, TEAL = disc(225, 35, 22), (0, 128, 128)


@pytest.mark.parametrize("own", ["#202022", "#f0f0ee", "#c81e23", "#2850a0"])
def test_one_point_takes_a_thing_of_any_colour(own):
    before = photo((SHIRT, cloth(own)), (HAT, cloth("#c8a028")), backdrop="#7d8c78")
    after = recolor(before, target="#9f1239" if own != "#c81e23" else "teal", object=(120, 100))
    assert_only(SHIRT, before, after)
    assert typical_error(after, SHIRT, "#9f1239" if own != "#c81e23" else "teal") < 1
    assert_folds_kept(SHIRT, before, after)


def test_each_of_several_things_lands_on_the_target():
    before = photo((SHIRT, cloth("#202022")), (HAT, cloth("#e8d060")))
    after = recolor(before, target="teal", object=[(120, 100), (225, 35), (100, 140)])
    assert_only(SHIRT | HAT, before, after)
    assert max(typical_error(after, thing, "teal") for thing in (SHIRT, HAT)) < 1


def test_a_point_takes_the_astronauts_suit_and_not_her_face():
    before = data.astronaut()
    changed = moved(before, recolor(before, target="teal", object=(120, 300)))
    assert changed[400:440, 90:150].all()
    assert changed[260:320, 60:150].mean() > 0.99
    assert not changed[:200].any()


def test_a_thing_on_a_thing_stays():
    badge = disc(150, 70, 14)
    before = photo((SHIRT, cloth("#2850a0")), (badge, "#f0d028"))
    assert_only(SHIRT & ~badge, before, recolor(before, target="crimson", object=(100, 120)))


@pytest.mark.parametrize("ink", ["black", "#3060c0"])
def test_in_flat_art_a_point_takes_one_shape_exactly(ink):
    shape = emblem()
    before = paint(shape, ink, "#ffe9a8")
    after = recolor(before, target="teal", object=(41, 18))
    assert difference(after, paint(shape, "teal", "#ffe9a8"))[:76, :80].max() < 3
    assert np.array_equal(after[:, 80:], before[:, 80:])


def test_a_source_narrows_a_thing_to_that_colour():
    before = photo((SHIRT, cloth("#c81e23")), (box(70, 95, 110, 8), "#f0f0f0"), (HAT, cloth("#c81e23")))
    assert_only(SHIRT & ~box(70, 95, 110, 8), before, recolor(before, "red", "teal", object=(120, 70)))
    assert not moved(before, recolor(before, "green", "teal", object=(120, 70))).any()


@pytest.mark.parametrize("exact", [False, True])
def test_except_in_flat_art(exact):
    before = blocks(RED, WHITE, RED, WHITE, "crimson")
    options = {"exact": exact, "tolerance": 30}
    assert centres(recolor(before, except_="@40,8", **options))[:3] == [BLUE, WHITE, RED]
    assert centres(recolor(before, except_=(220, 20, 60), **options))[::2] == [BLUE, BLUE, (220, 20, 60)]
    assert centres(recolor(before, except_=["crimson", "@1,1"], **options))[::2] == [RED, BLUE, (220, 20, 60)]


def test_excepting_a_neighbour_of_another_colour_spoils_no_edge():
    before = paint(emblem(), "red", "green")
    assert np.array_equal(recolor(before, except_="@0,0"), recolor(before))


@pytest.mark.parametrize("spared", ["@225,35", "burgundy"])
def test_except_in_a_photo(spared):
    before = photo((SHIRT, cloth("#e01e1e")), (HAT, cloth("#8c1428")))
    assert_only(SHIRT, before, recolor(before, except_=spared))


def test_any_colours_all_of_a_mask():
    before = photo((SHIRT, cloth("#202022")), (box(70, 90, 110, 10), "#283c28"))
    after = recolor(before, "any", "#9f1239", mask=SHIRT)
    assert moved(before, after)[SHIRT].mean() > 0.99
    assert np.array_equal(after[~SHIRT], before[~SHIRT])
    assert typical_error(after, SHIRT, "#9f1239") < 1
    assert_folds_kept(SHIRT, before, after)


@pytest.mark.parametrize("exact", [False, True])
def test_any_with_a_box_an_exception_and_transparency(exact):
    before = blocks(BLACK, BLACK, WHITE, GREEN)
    after = recolor(before, "any", TEAL, box=(0, 0, 48, 16), except_="white", exact=exact)
    assert centres(after) == [TEAL, TEAL, WHITE, GREEN]
    assert [alpha for *_, alpha in centres(recolor(before, "any", "transparent", box=(16, 0, 32, 9), exact=exact))] == [
        255, 0, 0, 255
    ]  # fmt: skip


def test_any_spares_a_photographed_thing():
    before = photo((SHIRT, cloth("#c81e23")))
    after = recolor(before, "any", "gold", box=(0, 0, 260, 200), except_="@120,100")
    assert_only(~SHIRT, before, after)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"source": "any"}, "--mask or --box"),
        ({"mapping": {"any": "red"}}, "--from any"),
        ({"object": (99, 0)}, "outside the 32×16"),
        ({"except_": "@99,0"}, "outside the 32×16"),
        ({"except_": "bleu"}, "Did you mean 'blue'"),
        ({"except_": "transparent"}, "must be opaque"),
    ],
)
def test_what_cannot_be_done_is_named(options, words):
    with pytest.raises(PixeltoolsError, match=words):
        recolor(blocks(RED, WHITE), **options)


@pytest.mark.parametrize("name", ["in.gif", "in.png"])
def test_a_point_works_in_palettes_and_animations(folder, name):
    frames = [Image.fromarray(blocks(BLACK, WHITE, BLACK, last)).quantize() for last in (GREEN, RED)]
    frames[0].save(name, save_all=name == "in.gif", append_images=frames[1:] * (name == "in.gif"))
    recolor_file(name, name, target=TEAL, object=(3, 3))
    assert centres(read(name)) == [TEAL, WHITE, BLACK, GREEN]


def test_the_flags_and_a_saved_mask(cli):
    write("in.png", before := photo((SHIRT, cloth("#202022")), (HAT, cloth("#202022"))))
    flags = "--object 120,100 --object 225,35 --except @225,35 --include-skin --to teal --save-mask m.png"
    assert cli(f"recolor in.png out.png {flags}").status == 0
    assert_only(SHIRT, before, read("out.png"))
    assert (read("m.png", "L")[core(SHIRT)] == 255).all()
    assert cli("recolor in.png again.png --from any --mask m.png --to gold").status == 0
    assert_only(SHIRT, before, read("again.png"))
