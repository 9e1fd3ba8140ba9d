"""Selecting things by points and boxes, with the real model. Tests share their photos, since each is encoded once."""

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage import data

from pixeltools import PixeltoolsError, recolor, select
from pixeltools.recoloring.options.recipe import make_recipe
from pixeltools.recoloring.select.scene import make_scene
from pixeltools.recoloring.select.segmentation import features_of
from pixeltools.recoloring.select.things import photo as photo_module
from pixeltools.recoloring.select.things.extending import add_similar_pieces
from pixeltools.recoloring.select.things.material import Material
from tests.photos import (
    SHIRT,
    X,
    Y,
    assert_only,
    box,
    cloth,
    core,
    disc,
    lab,
    moved,
    photo,
    rgb,
    typical_error,
)
from tests.scenes import (
    BLACK,
    GREEN,
    RED,
    WHITE,
    blocks,
    centres,
    difference,
    emblem,
    paint,
    read,
    through_jpeg,
    write,
)

ASTRONAUT, SUIT = data.astronaut(), (120, 300)
BADGE, MUG = disc(150, 70, 14), disc(225, 35, 22)
OUTFIT = photo((SHIRT | MUG, cloth("#2850a0")), (BADGE, "#f0d028"))
AROUND_SHIRT = (66, 36, 118, 128)


def assert_selects(mask, selection, margin=3):
    assert selection[core(mask, margin)].min() == 255
    assert selection[core(~mask, margin)].max() == 0


@pytest.mark.parametrize("prompt", [(100, 120), AROUND_SHIRT], ids=["point", "box"])
def test_a_thing_is_its_main_material_or_all_of_it(prompt):
    selection = select(OUTFIT, object=prompt)
    assert (selection.shape, selection.dtype) == (SHIRT.shape, np.uint8)
    assert_selects(SHIRT & ~BADGE, selection)
    assert_selects(SHIRT, select(OUTFIT, "any", object=prompt))


def test_points_on_two_things_take_both():
    assert_selects((SHIRT & ~BADGE) | MUG, select(OUTFIT, object=[(100, 120), (225, 35)]))


def test_sparing_a_badge_leaves_the_rest_of_the_thing():
    assert_selects(SHIRT & ~BADGE, select(OUTFIT, "any", object=AROUND_SHIRT, except_="@150,70"))


def test_a_second_point_on_a_thing_changes_no_tone():
    once, twice = (recolor(OUTFIT, target="gold", object=[(100, 120), *more]) for more in ([], [(80, 50)]))
    assert np.array_equal(once, twice)


@pytest.mark.parametrize(
    "options", [{"object": (100, 120)}, {"source": "blue"}, {"source": "any", "box": (5, 5, 99, 99)}]
)
def test_inverting_takes_exactly_the_rest(options):
    assert np.array_equal(select(OUTFIT, invert=True, **options), 255 - select(OUTFIT, **options))


def test_a_cut_out_keeps_none_of_its_background(cli):
    write("in.png", OUTFIT)
    flags = f"--from any --object {','.join(map(str, AROUND_SHIRT))} --invert --to transparent"
    assert cli(f"recolor in.png out.png {flags}").status == 0
    after = read("out.png", "RGBA")
    assert np.array_equal(after[core(SHIRT)], np.dstack([OUTFIT, 255 + 0 * X])[core(SHIRT)])
    assert not after[core(~SHIRT)].any()
    assert np.abs(after[..., 3] / 255 - ndimage.gaussian_filter(SHIRT * 1.0, 0.7)).max() < 0.2
    edge = after[(after[..., 3] > 40) & (after[..., 3] < 215)]
    assert len(edge) > 400 and edge[:, 0].max() < 70  # The shirt has 40 of red, and the wall 140.


def test_a_further_point_encodes_nothing(monkeypatch):
    select(OUTFIT, object=(100, 120))
    monkeypatch.setattr(photo_module.encoder, "encode", None)
    assert select(OUTFIT.copy(), object=(225, 35))[35, 225] == 255


points = st.lists(st.tuples(st.integers(0, 511), st.integers(0, 511)), min_size=1, max_size=3, unique=True)


@settings(max_examples=12, deadline=None)
@given(points, points, st.sampled_from([None, "any"]))
def test_every_point_ends_on_its_own_side(taken, spared, source):
    spared.append((taken[0][0] ^ 1, taken[0][1]))  # Even the very next pixel.
    selection = select(ASTRONAUT, source, object=taken, except_=[f"@{x},{y}" for x, y in spared])
    assert all(selection[y, x] == 0 for x, y in spared)
    assert all(selection[y, x] == 255 for x, y in set(taken) - set(spared))


def test_a_box_around_a_person_takes_her_whole_or_her_clothes_alone():
    face, suit, flag = np.s_[90:150, 200:250], np.s_[260:320, 60:150], np.s_[20:200, 10:70]
    whole, clothes = (select(ASTRONAUT, source, object=(20, 12, 345, 500)) for source in ("any", None))
    assert whole[face].min() == whole[suit].min() == 255 and not whole[flag].any()
    assert clothes[suit].mean() > 250 and not clothes[face].any()


def test_skin_changes_if_it_is_clicked():
    selection = select(ASTRONAUT, object=(205, 125))
    assert selection[115:135, 195:210].min() == 255 and not selection[260:320, 60:150].any()


def test_a_pattern_is_one_material():
    dots = SHIRT & (np.hypot(X % 14 - 7, Y % 14 - 7) < 3.5)
    before = photo((SHIRT, cloth("#2850a0")), (dots, cloth("#f0d028")))
    assert select(before, object=AROUND_SHIRT)[core(SHIRT, 5)].min() == 255


def test_a_colour_is_corrected_by_points():
    patch = disc(35, 150, 24)
    before = photo((SHIRT | MUG, cloth("#c81e23")), (patch, cloth("#b4641e")))
    assert_only(SHIRT | MUG, before, recolor(before))
    after = recolor(before, "red", "teal", match=True, add=[(35, 150), (100, 100)], except_="@225,35")
    assert_only(SHIRT | patch, before, after)
    assert typical_error(after, SHIRT, "teal") < 2  # Although it was chosen twice.
    assert np.abs(np.median(lab(after)[core(patch)], axis=0)[1:] - lab(rgb("teal"))[1:]).max() < 8


def test_an_edge_has_no_steps_at_full_size():
    y, x = np.mgrid[:1500, :2000]
    coverage = np.clip(500.5 - np.hypot(x - 1000, y - 750), 0, 1)[..., None]
    shading = 0.9 + 0.1 * np.sin(x / 60)[..., None]
    before = coverage * rgb("#2850a0") * shading + (1 - coverage) * rgb("#c8c0b0")
    before = (before + np.random.default_rng(0).normal(0, 4, before.shape)).astype(np.uint8)
    error = np.abs(select(before, object=(1000, 750)) / 255 - coverage[..., 0])
    assert error.max() < 0.25


@pytest.mark.parametrize(("old", "shadow"), [("#262626", "#080808"), ("#5a3c28", "#100a06")])
def test_a_deep_shadow_stays_dark_on_a_light_colour(old, shadow):
    fold = box(120, 40, 8, 120)
    after = recolor(photo((SHIRT, cloth(old)), (fold, shadow), grain=0.5), "any", "#c19a6b", mask=SHIRT)
    assert typical_error(after, SHIRT & ~fold, "#c19a6b") < 3
    assert np.median(lab(after)[core(fold, 2)][:, 0]) < 25


def test_whites_faint_folds_show_on_navy():
    before = photo((SHIRT, 238 + 6 * np.sin(X / 7)[..., None] + np.zeros(3)), grain=0.3)
    old, new = (
        lab(one)[core(SHIRT)][:, 0] for one in (before, recolor(before, "any", "#1f2a56", mask=SHIRT))
    )
    assert np.corrcoef(old, new)[0, 1] > 0.95 and new.std() > 1.4 * old.std()


@pytest.mark.parametrize("background", ["#ffe9a8", None])
def test_in_flat_art_a_box_takes_the_shape_that_it_holds(background):
    before = paint(emblem(), "#3060c0", background)
    after = recolor(before, target="teal", object=(3, 3, 92, 76))  # It also cuts into the shapes beside it.
    assert difference(after, paint(emblem(), "teal", background))[:76, :80].max() < 3
    assert np.array_equal(after[:, 80:], before[:, 80:])


@pytest.mark.parametrize("exact", [False, True])
def test_in_flat_art_a_box_takes_its_main_colour_or_all(exact):
    before = np.pad(blocks(RED, RED, GREEN, WHITE, RED), [(16, 16), (16, 16), (0, 0)], constant_values=255)
    main, whole = (select(before, source, object=(10, 10, 60, 30), exact=exact) for source in (None, "any"))
    assert main[24, 8::16].tolist() == [0, 255, 255, 0, 0, 0, 0]
    assert whole[24, 8::16].tolist() == [0, 255, 255, 255, 0, 0, 0]


def test_in_flat_art_a_point_adds_a_shape_to_a_colour():
    after = recolor(Image.fromarray(blocks(RED, WHITE, BLACK, WHITE, BLACK)), "red", GREEN, add=(40, 8))
    assert centres(after) == [GREEN, WHITE, GREEN, WHITE, BLACK]


def test_the_selection_is_what_recolouring_changes():
    options = {"object": SUIT, "except_": "@170,385"}
    changed, selection = (
        moved(ASTRONAUT, recolor(ASTRONAUT, target="teal", **options)),
        select(ASTRONAUT, **options),
    )
    assert changed[selection == 255].mean() > 0.95 and changed[selection == 0].mean() < 0.002


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"object": (40, 0, 5, 5)}, "outside the 32×16"),
        ({"object": (0, 0, 0, 5)}, "W and H above 0"),
        ({"object": 5}, "two numbers"),
        ({"object": "10,20"}, "two numbers"),
        ({"object": (1, 2, 3)}, "two numbers"),
        ({"object": (1, 1), "add": (2, 2)}, "--add"),
        ({"add": (99, 2)}, "outside the 32×16"),
        ({"mapping": {"red": "blue", "white": "gold"}, "invert": True}, "--invert"),
    ],
)
def test_what_cannot_be_done_is_named(options, words):
    with pytest.raises(PixeltoolsError, match=words):
        recolor(blocks(RED, WHITE), **options)


@pytest.mark.parametrize("options", [{"source": "red"}, {"object": (41, 18)}])
def test_inverted_flat_art_has_no_halo(options):
    after = recolor(paint(emblem(), "red", "white"), target="navy", invert=True, **options)
    assert difference(after, paint(emblem(), "red", "navy"))[:76, :80].max() < 3


def test_a_photo_is_not_mistaken_for_one_with_other_alpha():
    def selected(alpha):
        return select(np.dstack([OUTFIT, alpha]).astype(np.uint8), object=(100, 120))

    half = np.where(box(0, 0, 260, 100), 1, 255)  # The shirt's top is all but invisible.
    assert selected(255 + 0 * X)[60, 90] == 255
    assert selected(half)[60, 90] == 0


def test_a_spared_point_confines_an_added_shape():
    before = blocks(RED, WHITE, GREEN, WHITE, GREEN)
    assert select(before, "red", add=[(40, 8), (72, 8)], except_="@75,3")[12, 12::16].tolist() == [
        255,
        0,
        255,
        0,
        0,
    ]


def test_a_box_takes_every_dot_of_flat_art():
    before = np.full((320, 320, 3), 255, np.uint8)
    dots = np.pad(np.tile(np.pad(np.ones((4, 4), bool), 3), (30, 30)), 10)
    before[dots] = RED
    assert np.array_equal(select(before, object=(5, 5, 310, 310)) > 127, dots)


def test_a_box_takes_lettering_that_resampling_has_given_grain():
    large = Image.new("RGB", (1920, 1320), "white")
    ImageDraw.Draw(large).multiline_text(
        (90, 60), "Acme Goods\nand Wares\nsince 1975", "black", font_size=300
    )
    before = np.asarray(large.resize((640, 440), Image.Resampling.LANCZOS))
    selection = select(through_jpeg(before), object=(4, 4, 632, 432))
    assert (
        selection[core(before[..., 0] < 40, 1)].min() > 200
        and selection[core(before[..., 0] > 250)].max() < 30
    )


def test_a_things_saved_mask_is_its_selection(cli):
    write("in.png", OUTFIT)
    cli("recolor in.png out.png --object 100,120 --to gold --save-mask mask.png")
    assert np.array_equal(read("mask.png", "L"), select(OUTFIT, object=(100, 120)))


def test_two_panels_of_one_paint_are_not_all_that_lies_between_them():
    bike = data.stereo_motorcycle()[0][:, 170:670]
    selection = select(bike, object=[(220, 205), (415, 280)])
    assert selection[210:225, 190:215].min() == selection[272:280, 405:425].min() == 255
    assert not selection[340:440, 380:500].any() and not selection[120:170, 330:380].any()  # Wheel and lamp.


def test_pure_white_differs_in_hue_from_a_pale_fingernail():
    white, nail, shade = features_of(np.array([rgb("white"), rgb("#e6b9aa"), rgb("#d8d8d8")]).T).T
    assert not Material(white).is_same(nail)
    assert Material(white).is_same(shade)


def test_one_missed_piece_of_a_thing_brings_the_others_in_its_span():
    hull, far_side = box(20, 120, 220, 60) | box(20, 40, 24, 80), box(70, 50, 170, 14)
    crew = box(44, 20, 36, 100) | box(105, 20, 40, 100) | box(170, 20, 40, 100)
    buoy = disc(130, 8, 7)
    before = photo((hull | far_side | buoy, cloth("#f0c814")), (crew, cloth("#283c78")))
    encoded = photo_module.encode_photo(make_scene(make_recipe(), before))
    material = Material.commonest_in(encoded.features, hull)
    pieces = add_similar_pieces(encoded, far_side & ~crew & (X < 105), hull, material)
    assert pieces[core(far_side & ~crew, 2)].all()
    assert not pieces[core(crew | buoy, 1)].any()
