"""An object changes whole or not at all."""

from functools import partial

import numpy as np
import pytest
from PIL import Image, ImageColor
from scipy import ndimage
from skimage import data

import pixeltools
from tests.photos import (
    FOLDS,
    SHIRT,
    X,
    Y,
    assert_only,
    box,
    cloth,
    core,
    disc,
    false_contours,
    moved,
    photo,
    rgb,
)
from tests.scenes import difference, emblem, fine_print, paint, through_jpeg

recolor = partial(pixeltools.recolor, include_skin=True)
RED = "#c81e23"
HAT = disc(225, 35, 18)


def test_a_shirt_whose_lit_side_leaves_the_hue_window_changes_whole():
    lit = ((X - 70) / 110).clip(0, 1)[..., None]
    before = photo((SHIRT, cloth("#c8141e") * (1 - lit) + cloth("#e04a20") * lit))
    assert_only(SHIRT, before, recolor(before))


def test_a_rust_coat_keeps_its_redder_threads():
    threads = SHIRT & (X % 9 == 0) & (Y % 5 < 2)
    before = photo((SHIRT, cloth("#e0501e")), (threads, cloth("#e0281e")), (HAT, cloth(RED)), blur=0.3)
    assert_only(HAT, before, recolor(before))


def test_dull_cloth_of_the_true_hue_changes():
    before = photo((SHIRT, cloth("#9c4c52")), (HAT, cloth("#ff0a0a")))
    assert_only(SHIRT | HAT, before, recolor(before))


@pytest.mark.parametrize(("fold", "blur"), [("#70100a", 0.7), ("#f02c0a", 3)])
def test_the_red_folds_of_an_orange_suit_stay(fold, blur):
    before = photo((SHIRT, "#f05a14"), (box(110, 60, 16, 70), fold), blur=blur)
    assert not moved(before, recolor(before)).any()


def test_a_red_thing_that_only_touches_an_orange_one_changes():
    stripe = box(40, 20, 30, 170)
    before = photo((stripe, "#8c101c"), (SHIRT, "#f05a14"))
    assert_only(stripe, before, recolor(before))


def test_both_halves_of_a_jacket_share_a_verdict():
    left, right = box(50, 40, 60, 120), box(140, 40, 60, 120)
    before = photo((left, cloth("#961e42")), (right, cloth("#961e4f")))
    assert_only(left | right, before, recolor(before, "#ff0000"))


@pytest.mark.parametrize(
    ("part", "color"),
    [(box(150, 40, 30, 120), "#ffb4aa"), (disc(120, 100, 16), "#e8823c")],
    ids=["glare", "reflection"],
)
def test_light_on_an_object_changes_with_it(part, color):
    before = photo((SHIRT, cloth(RED)), (part, color))
    assert_only(SHIRT, before, recolor(before, "#ff0000"))


def test_a_print_of_another_colour_stays_even_where_it_is_finer_than_the_proxy():
    before = np.asarray(Image.fromarray(photo((SHIRT, cloth(RED)))).resize((2600, 2000))).copy()
    before[600:1400, 1200:1202] = 250, 220, 40
    for match in (False, True):
        after = recolor(before, match=match)
        assert np.abs(after[600:1400, 1200:1202].astype(int) - (250, 220, 40)).max() <= 2
        assert (after[600:1400, 1203, 2] > 100).all()


def test_a_warm_grey_skirt_is_no_shadow_of_a_pink_top():
    before = photo((SHIRT, cloth("#ff96aa")), (box(90, 160, 70, 40), "#665a5c"), backdrop="#e8ecf0")
    assert_only(SHIRT, before, recolor(before, "@120,100", "teal", match=True))


@pytest.mark.parametrize(
    ("source", "own", "thing", "place"),
    [
        ("red", "#c81e23", "#f0b4b4", box(180, 70, 25, 50)),
        ("#f0b4be", "#f0b4be", "#645048", box(130, 70, 45, 30)),
    ],
    ids=["pale behind a hard edge", "dim on a pastel"],
)
def test_a_paler_thing_is_neither_glare_nor_fold(source, own, thing, place):
    before = photo((SHIRT, cloth(own)), (place, cloth(thing)))
    assert_only(SHIRT & ~place, before, recolor(before, source, "teal"))


def test_a_redder_spot_with_no_edge_stays_with_its_orange_suit():
    before = photo(
        (SHIRT, cloth("#e6783c")), (ndimage.gaussian_filter(1.0 * disc(125, 100, 9), 3), "#e6402d")
    )
    assert not moved(before, recolor(before)).any()


def test_the_shading_of_a_drawn_black_ball_changes_with_it():
    shade = np.rint(110 - np.hypot(X - 130, Y - 100) * 110 / 70)
    before = np.where(disc(130, 100, 70), shade, 255).astype(np.uint8)[..., None].repeat(3, axis=2)
    assert moved(before, recolor(before, "black", "blue"))[disc(130, 100, 60)].all()


def test_a_sheen_on_black_cloth_changes_with_it():
    before = photo((SHIRT, cloth("#1c1c1e")), (box(110, 70, 14, 60), "#4c4c50"), backdrop="#d8d0b0", blur=0.4)
    assert_only(SHIRT, before, recolor(before, "#000000", "#d02020"))


def test_two_sources_share_out_the_surfaces_by_nearness():
    before = photo((SHIRT, cloth("#e01414")), (HAT, "#a01438"))
    after = recolor(before, mapping={"#e01414": "#1414e0", "#a01438": "#14a014"})
    assert (after[core(SHIRT)].argmax(axis=1) == 2).all()
    assert np.abs(after[core(HAT)].mean(axis=0) - rgb("#14a014")).max() < 6


def test_the_glow_of_an_object_on_a_wall_changes_with_it():
    glow = 0.2 * np.exp(-np.maximum(np.hypot(X - 130, Y - 100) - 50, 0) / 4)
    before = photo((glow, RED), (disc(130, 100, 50), cloth(RED)), backdrop="#c8c8c8")
    after = recolor(before).astype(int)
    assert (after[..., 0] - after[..., 2]).max() < 18


def test_a_pale_pink_thing_beside_red_is_no_glow():
    trousers = box(80, 160, 90, 40)
    before = photo((SHIRT, cloth(RED)), (trousers, "#e6d8d6"), backdrop="#e0e0e0")
    assert not moved(before, recolor(before))[core(trousers)].any()


def test_where_no_edge_ends_the_colour_the_change_fades():
    turn = (X / X.max())[..., None]
    before = photo(backdrop=rgb("#d01418") * (1 - turn) + rgb("#d0c818") * turn, grain=1)
    after = recolor(before)
    assert moved(before, after)[:, :20].all()
    assert not moved(before, after)[:, 150:].any()
    assert false_contours(before, after) <= 50


@pytest.mark.parametrize("backdrop", ["#f0f0f0", "#202020", "#30a040", "#d8b090"])
@pytest.mark.parametrize("scale", [1, 10])
def test_a_soft_edge_keeps_no_rim_at_any_size(backdrop, scale):
    before, right = (
        np.asarray(
            Image.fromarray(photo((disc(130, 100, 60), cloth(ink)), backdrop=backdrop)).resize(
                (260 * scale, 200 * scale)
            )
        )
        for ink in ("#d01818", "#1818d0")
    )
    rim = disc(130, 100, 64) & ~disc(130, 100, 56)
    error = difference(recolor(before)[::scale, ::scale], right[::scale, ::scale])[rim]
    assert error.mean() < 2
    assert np.percentile(error, 99) < 11


def test_a_photo_gives_the_same_verdicts_at_half_a_megapixel_and_at_twelve():
    picture = Image.fromarray(data.stereo_motorcycle()[0])
    small, large = (
        np.asarray(picture.resize(size, Image.Resampling.BICUBIC)) for size in ((850, 574), (4250, 2870))
    )
    first, second = (
        moved(small, pixeltools.recolor(small)),
        moved(large[2::5, 2::5], pixeltools.recolor(large)[2::5, 2::5]),
    )
    assert first.mean() > 0.04
    assert np.count_nonzero(core(first, 2) & ~second | core(second, 2) & ~first) < 0.02 * first.sum()


@pytest.mark.parametrize("page", ["yellow", "white", "#e09040"])
def test_small_text_on_a_large_photo_changes(page):
    large = np.asarray(Image.fromarray(photo((SHIRT, cloth(RED)))).resize((1820, 1400))).copy()
    large[:110, :160] = paint(fine_print(), "red", page)
    error = difference(recolor(large)[:110, :160], paint(fine_print(), "blue", page))
    assert error[fine_print()[0][..., 0] > 0].mean() < 1.5


def test_print_on_a_scanned_page_stays_when_the_paper_changes():
    ink = np.zeros(X.shape)
    ink[40:150, 50:210] = fine_print()[0][..., 0] > 0.4
    before = photo((ink, "#202020"), backdrop=rgb("#f8f8f8") * (0.5 + FOLDS[..., None] / 2), blur=0)
    after = recolor(before, "white", "gold")
    assert np.abs(after.astype(int) - before)[ink > 0].mean() < 6
    assert (after[:30, :, 2] < 90).all()


def test_the_deep_shadows_of_a_coloured_thing_are_not_black():
    before = photo((SHIRT, rgb("#381c10") * (2 * FOLDS[..., None] - 1)), (HAT, cloth("#141414")))
    assert_only(HAT, before, recolor(before, "#000000", "red"))


@pytest.mark.parametrize(
    ("draw", "part", "quality"), [(emblem, np.s_[:80, 80:], 50), (fine_print, np.s_[:], 90)]
)
def test_thin_jpeg_strokes_leave_no_red_ringing(draw, part, quality):
    after = recolor(through_jpeg(paint(draw(), "red", "white")[part], quality)).astype(int)
    assert (after[..., 0] - after[..., 1:].max(axis=2)).max() < 30


def test_a_stripe_too_thin_to_show_its_colour_changes():
    stripe = box(30, 100, 200, 2)
    before = photo((stripe, "#d25a64"), (HAT, cloth(RED)), backdrop="#e0e0e0", blur=1)
    assert moved(before, recolor(before))[stripe].mean() > 0.75


def test_a_fine_check_changes_though_it_blurs_into_pink():
    check = SHIRT & ((X // 3 + Y // 3) % 2 == 0)
    before = photo((SHIRT, "#c8b4b4"), (check, "#a05058"), (HAT, cloth(RED)))
    assert moved(before, recolor(before))[check].mean() > 0.99


def test_a_blurred_red_thing_on_wood_is_no_blush():
    spot = disc(125, 100, 10)
    before = photo((SHIRT, cloth("#b4642d")), (ndimage.gaussian_filter(1.0 * spot, 1.5), "#a01e1e"))
    assert moved(before, recolor(before))[core(spot)].all()


def test_a_pen_stroke_on_cream_paper_is_no_shadow_of_the_paper():
    stroke = (np.abs(X - 100 - (Y - 100) / 3) < 1) & (abs(Y - 100) < 20)
    before = through_jpeg(photo((stroke, "#830f24"), backdrop="#fafadc", blur=0.4), 90)
    assert moved(before, recolor(before))[stroke].mean() > 0.7


def test_each_of_many_maps_finds_its_hairline_in_a_large_photo():
    sources = [ImageColor.getrgb(f"hsv({hue},100%,90%)") for hue in range(0, 360, 30)]
    targets = sources[5:] + sources[:5]
    before = photo(backdrop=cloth("#909090")).repeat(6, 0).repeat(6, 1)
    before[500:600, 100:1300:100] = sources
    after = recolor(before, mapping=zip(sources, targets, strict=True))
    assert np.abs(after[550, 100:1300:100].astype(int) - targets).max() <= 3
    assert np.array_equal(after[:490], before[:490])
