"""A colour name finds the picture's own version of that colour."""

from functools import partial

import numpy as np
import pytest

import pixeltools
from pixeltools.color.parsing import parse_color
from tests.photos import SHIRT, X, Y, assert_only, box, cloth, core, disc, moved, photo, rgb, typical_error
from tests.scenes import blocks, centres, write

recolor = partial(pixeltools.recolor, include_skin=True)
BRICK, HAT = "#a03a1c", disc(225, 35, 18)


@pytest.mark.parametrize(
    ("name", "own"),
    [("red", BRICK), ("red", "#f596a5"), ("blue", "#14a0dc"), ("navy", "#2c293e"), ("pink", "#f0469b"),
     ("yellow", "#d8a020"), ("brown", "#70482a"), ("white", "#d2d0cc"), ("mustard", "#c8aa50"),
     ("charcoal", "#505356")],
)  # fmt: skip
def test_a_name_takes_the_large_thing_of_its_family(name, own):
    before = photo((SHIRT, cloth(own)), backdrop="#508c50")
    assert_only(SHIRT, before, recolor(before, name, "#7828c8"))


def test_the_own_version_lands_on_the_hue_of_the_target():
    red, green, blue = np.median(
        recolor(photo((SHIRT, cloth("#14a0dc"))), "blue", "red")[core(SHIRT)], axis=0
    )
    assert red > 150
    assert max(green, blue) < 0.2 * red


def test_an_object_between_the_name_and_its_own_version_gets_one_colour():
    shadow = box(70, 40, 110, 22)
    before = photo((SHIRT, cloth(BRICK)), (shadow, "#4a0c08"))
    after = recolor(before, target="teal", match=True)
    assert after[core(shadow)].mean() < 0.6 * after[core(SHIRT & ~shadow)].mean()


def test_a_hex_code_or_a_narrow_tolerance_means_the_colour_as_written():
    before = photo((SHIRT, cloth(BRICK)))
    assert not moved(before, recolor(before, "#ff0000")).any()
    assert not moved(before, recolor(before, "red", tolerance=10)).any()


def test_a_red_hat_before_a_brick_wall_leaves_the_wall():
    before = photo((SHIRT, cloth(BRICK)), (HAT, cloth("#e01424")))
    assert_only(HAT, before, recolor(before))


def test_an_own_version_found_on_a_pale_side_does_not_turn_black():
    pale, deep = box(20, 40, 70, 120), box(90, 40, 150, 120)
    deeper = np.where((Y // 24 % 2)[..., None], cloth("#5a82c3"), cloth("#4678be"))
    after = recolor(photo((pale, cloth("#a5bee1")), (deep, deeper), backdrop="#c8b464"), "blue", "green")
    red, green, blue = np.median(after[deep], axis=0)
    assert green > max(red, blue) + 50


def test_an_orange_hat_before_a_brick_wall_leaves_the_wall():
    hat = disc(130, 140, 22)
    before = photo((box(0, 0, 260, 90), cloth("#c85a28")), (hat, cloth("#ffa500")))
    assert_only(hat, before, recolor(before, "orange", "teal"))


def test_a_box_or_a_point_says_where_to_look():
    before = photo((SHIRT, cloth(BRICK)), (HAT, cloth("#e01424")))
    assert_only(SHIRT, before, recolor(before, box=(50, 20, 150, 160)))
    assert_only(SHIRT, before, recolor(before, at=(120, 100)))


def test_a_small_reddish_brown_thing_is_not_red():
    before = photo((disc(130, 100, 14), cloth(BRICK)))
    assert not moved(before, recolor(before)).any()


def test_a_sunset_is_no_object():
    glow = np.exp(-(((X - 130) / 60) ** 2))[..., None]
    before = photo(backdrop=rgb("#dc8c96") * glow + rgb("#5a5a8c") * (1 - glow), grain=1)
    assert not moved(before, recolor(before)).any()


@pytest.mark.parametrize("swatch", ["pink", "#ffaaaa", "#e0ac69", "orange", "orangered"])
def test_a_flat_swatch_of_another_name_stays(swatch):
    before = blocks("white", swatch, "white", side=60)
    assert np.array_equal(recolor(before), before)


def test_flat_art_has_an_own_version_only_if_it_lacks_the_name():
    sky = (0, 191, 255)
    assert centres(recolor(blocks("white", sky, side=40), "blue", "red"), 40) == [
        (255, 255, 255),
        (255, 0, 0),
    ]
    assert centres(recolor(blocks("blue", "white", sky, sky, side=40), "blue", "red"), 40)[::2] == [
        (255, 0, 0),
        sky,
    ]


def test_the_report_says_what_was_taken_and_how_to_get_the_target(cli):
    write("in.png", photo((SHIRT, cloth("#2c293e")), backdrop="#d8d0c0"))
    told = cli("recolor in.png out.png --from navy --to mustard").err
    taken = told.partition("Took ")[2][:7]
    assert f"Took {taken} for navy." in told
    assert typical_error(pixeltools.load("in.png")[..., :3], SHIRT, taken) < 2
    assert "add --match to get mustard itself" in told
    assert "--match" not in cli("recolor in.png out.png --from navy --to mustard --match").err
    assert "--match" not in cli("recolor in.png out.png --from navy").err
    assert pixeltools.recolor_file("in.png", "out.png", "navy").remarks.took == {"navy": taken}


def test_everyday_names():
    assert [parse_color(name)[:3] for name in ("Mustard", "burgundy", "off-white", "brick red")] == [
        (225, 173, 1), (128, 0, 32), (247, 245, 239), (166, 61, 42)
    ]  # fmt: skip
    assert pixeltools.palette(blocks((225, 173, 1)))[0].name == "goldenrod"


def test_the_reddest_panel_of_a_pink_umbrella_is_not_red():
    hues = ["#d78996", "#d789b9", "#d789be", "#d789c3"]
    panels = [(box(30 + 50 * number, 50, 50, 100), cloth(hue)) for number, hue in enumerate(hues)]
    before = photo(*panels, backdrop="#50a0a0")
    assert not moved(before, recolor(before)).any()


def test_a_maroon_door_beside_bright_leaves_is_red():
    door = box(150, 60, 50, 110)
    before = photo((box(0, 0, 150, 200), cloth("#e6b482")), (door, cloth("#693a3c")), backdrop="#e8e8ec")
    assert_only(door, before, recolor(before))


def test_dark_chocolate_is_not_red():
    before = photo((SHIRT, cloth("#543737")), backdrop="#c8ccd4")
    assert not moved(before, recolor(before)).any()


def test_brown_takes_leather_and_leaves_red():
    before = photo((SHIRT, cloth("#7b4a21")), (HAT, cloth("#c81e23")))
    assert_only(SHIRT, before, recolor(before, "brown", "green"))


@pytest.mark.parametrize("brown", ["#7b4a21", "brown"])
def test_in_flat_art_brown_is_the_pictures_own_or_that_of_css(brown):
    after = centres(recolor(blocks("#e30613", "white", brown, side=40), "brown", "blue"), 40)
    assert after[0] == (227, 6, 19)
    assert after[2][2] > 2 * max(after[2][:2])


def test_a_paler_shutter_changes_with_its_brick_red_door():
    shutter = box(200, 30, 40, 70)
    before = photo((SHIRT, cloth("#74331f")), (shutter, cloth("#8c4a35")))
    assert_only(SHIRT | shutter, before, recolor(before))
