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
    assert typical_error(after, SHIRT, "#9f1239" if own != "#c81e23" else "teal") < 2
    assert_folds_kept(SHIRT, before, after)


def test_each_of_several_things_lands_on_the_target():
    before = photo((SHIRT, cloth("#202022")), (HAT, cloth("#e8d060")))
    after = recolor(before, target="teal", object=[(120, 100), (225, 35), (100, 140)])
    assert_only(SHIRT | HAT, before, after)
    assert max(typical_error(after, thing, "teal") for thing in (SHIRT, HAT)) < 2


def test_a_point_takes_the_astronauts_suit_and_not_her_face():
    before = data.astronaut()
    changed = moved(before, recolor(before, target="teal", object=(120, 300)))
    assert changed[400:440, 90:135].all()
    assert changed[360:410, 145:195].mean() < 0.5  # Her purple badge.
    assert changed[260:320, 60:150].mean() > 0.99
    assert not changed[20:190, 150:300].any()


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
    assert typical_error(after, SHIRT, "#9f1239") < 2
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
        ({"object": (1, 1), "at": (2, 2)}, "--object and --at"),
        ({"except_": "3,4"}, 'write "@3,4"'),
        ({"except_": "bleu"}, "Did you mean 'blue'"),
        ({"except_": "transparent"}, "must be opaque"),
    ],
)
def test_what_cannot_be_done_is_named(options, words):
    with pytest.raises(PixeltoolsError, match=words):
        recolor(blocks(RED, WHITE), **options)


@pytest.mark.parametrize("exact", [False, True])
def test_two_points_paint_nothing_twice(exact):
    before = blocks(RED, (150, 0, 0), WHITE, RED)
    after = recolor(before, target=TEAL, object=[(2, 2), (9, 9), (24, 8)], exact=exact)
    assert centres(after) == [TEAL, TEAL, WHITE, RED]


@pytest.mark.parametrize(
    "options",
    [{"source": "red", "object": (72, 8)}, {"except_": "@8,8"}, {"at": (72, 8)}, {"box": (64, 0, 16, 16)}],
)
def test_only_what_changes_counts_toward_the_typical_colour(options):
    before = blocks(RED, RED, RED, WHITE, (150, 0, 0))
    assert centres(recolor(before, target=TEAL, match=True, **options))[::4] == [RED, TEAL]


def test_an_excepted_name_finds_its_own_version_too():
    before = photo((SHIRT, cloth("#ff5a82")), (HAT, cloth("#dc1414")))
    assert_only(HAT, before, recolor(before, except_="pink", include_skin=True))


def test_a_mask_thinner_than_the_proxy_keeps_its_shading():
    before = np.asarray(Image.fromarray(photo(backdrop=cloth("#606060"))).resize((1820, 1400)))
    assert recolor(before, "any", "teal", box=(0, 700, 1820, 1))[700, :, 1].std() > 5


def test_a_point_works_in_a_palette_and_is_refused_for_an_animation(folder):
    frames = [Image.fromarray(blocks(BLACK, WHITE, BLACK, last)).quantize() for last in (GREEN, RED)]
    frames[0].save("in.png")
    recolor_file("in.png", "in.png", target=TEAL, object=(3, 3))
    assert centres(read("in.png")) == [TEAL, WHITE, BLACK, GREEN]
    frames[0].save("in.gif", save_all=True, append_images=frames[1:])
    with pytest.raises(PixeltoolsError, match="things move in an animation"):
        recolor_file("in.gif", "out.gif", object=(3, 3))


def test_any_gives_a_colour_one_result_in_every_frame(folder):
    first, second = blocks("gray", "gray", "gray", BLACK), blocks("gray", BLACK, BLACK, BLACK)
    write("in.png", first, save_all=True, append_images=[Image.fromarray(second)])
    recolor_file("in.png", "out.png", "any", TEAL, box=(0, 0, 64, 16))
    with Image.open("out.png") as result:
        result.seek(1)
        assert centres(result.convert("RGB"))[0] == TEAL


def test_a_picked_colour_serves_a_later_page_that_is_smaller(folder):
    page = photo((SHIRT, cloth("#c81e23")))
    write("in.tif", page, save_all=True, append_images=[Image.fromarray(page[50:90, 80:120])])
    assert recolor_file("in.tif", "out.tif", "@120,100").changed >= SHIRT.sum() + 40 * 40


def test_a_point_on_nothing_is_refused():
    before = np.dstack([photo((SHIRT, cloth("#c81e23"))), 255 * SHIRT]).astype(np.uint8)
    with pytest.raises(PixeltoolsError, match="5,5 is transparent"):
        recolor(before, object=(5, 5))


def test_the_flags_and_a_saved_mask(cli):
    write("in.png", before := photo((SHIRT, cloth("#202022")), (HAT, cloth("#202022"))))
    flags = "--object 120,100 --object 225,35 --except @225,35 --include-skin --to teal --save-mask m.png"
    assert cli(f"recolor in.png out.png {flags}").status == 0
    assert_only(SHIRT, before, read("out.png"))
    assert (read("m.png", "L")[core(SHIRT)] == 255).all()
    assert cli("recolor in.png again.png --from any --mask m.png --to gold").status == 0
    assert_only(SHIRT, before, read("again.png"))


def test_a_point_on_the_last_pixel_of_a_cut_out_takes_that_thing():
    before = np.zeros((600, 600, 4), np.uint8)
    before[100:400, 20:200], before[100:400, 300:501] = (40, 160, 60, 255), (90, 180, 220, 255)
    before[..., :3] += np.random.default_rng(0).integers(6, size=(600, 600, 3), dtype=np.uint8)
    assert (recolor(before, "blue", "red", at=(500, 200))[110:390, 310:490, :3].argmax(axis=2) == 0).all()


def test_a_point_on_a_hairline_with_nothing_around_it():
    before = np.zeros((600, 600, 4), np.uint8)
    before[100] = 255, 0, 0, 255
    assert recolor(before, "red", object=(60, 100))[100, 60].tolist() == [0, 0, 255, 255]
