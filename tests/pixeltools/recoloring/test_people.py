"""Skin and hair stay."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage import data

from pixeltools import recolor
from pixeltools.recoloring.networks import unet
from pixeltools.recoloring.select import analysis
from tests.photos import SHIRT, X, assert_only, box, cloth, core, disc, moved, photo
from tests.scenes import emblem, noise, paint, sphere, write

FACE, HAIR, LIPS = np.s_[85:170, 190:258], np.s_[25:55, 190:260], np.s_[138:156, 203:246]


def portrait(darkness=0.0):
    """The astronaut with red lipstick, and a darker skin if asked."""
    pixels = data.astronaut().astype(float)
    y, x = np.mgrid[:512, :512]
    face = ndimage.gaussian_filter(1.0 * (np.hypot((x - 224) / 52, (y - 125) / 68) < 1), 2)[..., None]
    pixels *= 1 - darkness * face * [0.55, 0.68, 0.74]
    lips = ndimage.gaussian_filter(1.0 * (np.hypot((x - 224) / 21, (y - 147) / 8) < 1), 1)[..., None]
    return np.rint(pixels * (1 - lips * [0.15, 0.72, 0.62])).astype(np.uint8)


@pytest.mark.parametrize("darkness", [0, 0.5, 1])
def test_lips_stay_on_any_skin(darkness):
    before = portrait(darkness)
    changed = moved(before, recolor(before))
    assert not changed[FACE].any()
    assert changed[152:186, 56:68].all()


def test_lips_change_when_skin_is_included():
    before = portrait()
    assert moved(before, recolor(before, include_skin=True))[LIPS].mean() > 0.3


@pytest.mark.parametrize("source", ["tan", "brown", "orange", "peach"])
def test_skin_and_hair_stay_for_any_name(source):
    before = data.astronaut()
    changed = moved(before, recolor(before, source, "green"))
    assert changed[FACE].mean() < 0.01
    assert changed[HAIR].mean() < 0.01


def test_a_point_on_skin_and_exact_turn_the_model_off():
    before = portrait()
    assert moved(before, recolor(before, "@200,125", "green"))[FACE].mean() > 0.7
    assert moved(before, recolor(before, at=(210, 148)))[LIPS].mean() > 0.3
    assert (
        moved(before, recolor(before, before[125, 200].tolist(), exact=True, tolerance=6))[FACE].mean() > 0.3
    )


def test_the_report_says_when_only_skin_had_the_colour(cli):
    write("in.png", portrait()[10:215, 130:320])
    assert "--include-skin" in cli("recolor in.png out.png --box 60,110,70,50").err


def test_the_model_runs_only_when_it_can_matter(monkeypatch):
    loaded, load = [], unet.load_weights
    monkeypatch.setattr(unet, "load_weights", lambda: loaded.append("skin") or load())
    recolor(paint(emblem(), "red", "#e0ac69"))
    recolor(paint(sphere(), "red", "gray"))
    recolor(photo((SHIRT, cloth("red")))[30:70, 50:90])
    recolor(photo((SHIRT, cloth("#28c850")), backdrop="#7888a0"), "green")
    recolor(portrait(), include_skin=True)
    assert loaded == []
    recolor(portrait())
    assert set(loaded) == {"skin"}


def test_a_cartoon_is_paint_like_any_other(monkeypatch):
    monkeypatch.setattr(
        unet,
        "predict_skin",
        lambda view: unet.SkinPrediction(np.ones((2, *view.shape[:2]), np.float32), np.zeros(2)),
    )
    sticker = Image.fromarray(photo(backdrop="#c8a08c"))
    ImageDraw.Draw(sticker).ellipse((80, 40, 180, 160), fill="#f1c27d")
    ImageDraw.Draw(sticker).ellipse((110, 120, 150, 136), fill="red")
    assert recolor(sticker).getpixel((130, 128)) == (0, 0, 255)


@pytest.fixture
def guess(monkeypatch):
    """Stands in for the network with a blurred guess, to test what is made of it."""

    def use(likelihood):
        blurred = ndimage.gaussian_filter(np.float32(likelihood), 2)
        monkeypatch.setattr(analysis, "predict_people", lambda _: blurred)

    return use


def test_a_guess_that_spills_over_leaves_no_red_rim_beside_an_arm(guess):
    arm = box(110, 0, 30, 200)
    guess(box(105, 0, 40, 200))
    before = photo((SHIRT, cloth("#c81e23")), (arm, "#b46446"))
    assert_only(SHIRT & ~arm, before, recolor(before), margin=2)


def test_a_stray_guess_makes_no_hole_in_a_red_thing(guess):
    guess(disc(120, 100, 20))
    before = photo((SHIRT, cloth("#c81e23")))
    assert_only(SHIRT, before, recolor(before))


def test_lips_that_the_network_doubts_are_spared_for_lying_in_a_face(guess):
    face, lips = disc(130, 100, 70), box(105, 120, 50, 18)
    guess(face - 0.6 * lips)
    before = photo((face, "#d8a080"), (lips, "#8c1428"))
    assert not moved(before, recolor(before)).any()


def test_a_red_hat_that_the_network_takes_for_hair_changes(guess):
    face, hat = disc(130, 120, 50), box(75, 30, 110, 60)
    guess(np.maximum(face, 0.7 * hat))
    before = photo((face, "#d8a080"), (hat, cloth("#e01420")))
    assert_only(hat, before, recolor(before))


def test_a_red_collar_that_reaches_up_a_neck_is_no_lip(guess):
    collar, shirt = box(40, 56, 32, 24), box(130, 60, 110, 120)
    skin = box(0, 0, 110, 80) & ~collar
    guess(skin + 0.45 * collar)
    before = photo((skin, "#d8a080"), (shirt | collar, "#8c0f1b"))
    assert_only(shirt | collar, before, recolor(before))


def test_a_red_collar_between_a_face_and_a_shoulder_is_no_lip(guess):
    collar, shirt = box(30, 60, 50, 20), box(130, 60, 110, 120)
    skin = box(20, 20, 70, 100) & ~collar
    guess(skin + 0.7 * collar)
    before = photo((skin, "#d8a080"), (shirt | collar, "#b43c32"))
    assert_only(shirt | collar, before, recolor(before))


def test_distant_faces_are_spared():
    crowd = Image.fromarray(data.gravel()).convert("RGB").resize((720, 480))
    figure = Image.fromarray(data.astronaut()).resize((110, 110), Image.Resampling.LANCZOS)
    faces = np.zeros((480, 720), bool)
    for left in range(100, 600, 120):
        crowd.paste(figure, (left, 250))
        faces[268:286, left + 40 : left + 55] = True
    before = np.asarray(crowd)
    assert moved(before, recolor(before, "tan", "green"))[faces].mean() < 0.01


def test_a_red_sleeve_that_the_network_takes_for_an_arm_changes(guess):
    sleeve, face = box(190, 40, 24, 120), disc(30, 40, 25)
    guess(sleeve | face)
    before = photo((SHIRT | sleeve, cloth("#be463c")), (face, "#d8a080"))
    assert_only(SHIRT | sleeve, before, recolor(before))


def test_a_white_backdrop_goes_right_up_to_the_skin(guess):
    face = disc(130, 100, 50)
    guess(face)
    before = np.where(face[..., None], photo(backdrop=cloth("#d8a080")), np.uint8(255))
    assert np.array_equal(recolor(before, "white", "transparent")[..., 3] > 128, face)


def test_a_doubted_hand_of_the_faces_colour_is_spared(guess):
    face, hand = disc(60, 60, 35), disc(190, 140, 20)
    guess(face + 0.3 * hand)
    before = photo((face | hand, cloth("#c8906c")), (box(150, 20, 60, 50), cloth("#c8906c")))
    assert_only(box(150, 20, 60, 50), before, recolor(before, "#c8906c", "green"))


@pytest.mark.parametrize(("side", "skin"), [(7, "#6e402c"), (16, "#c88c64")])
def test_a_nail_on_a_sleeve_is_no_highlight(guess, side, skin):
    finger, nail = box(0, 90, 110, side), box(110, 90, side, side)
    guess(finger)
    before = photo((SHIRT, cloth("#c81e23")), (finger, skin), (nail, "#f0b4aa"))
    assert not moved(before, recolor(before))[core(finger | nail, 2)].any()


def test_a_hand_that_merges_with_a_rust_sleeve_is_still_spared(guess):
    hand = disc(125, 100, 18)
    guess(hand)
    before = photo((SHIRT, cloth("#b43c28")), (ndimage.gaussian_filter(1.0 * hand, 5), "#b46446"))
    changed = moved(before, recolor(before, "@80,50"))
    assert changed[core(SHIRT & ~disc(125, 100, 30))].all()
    assert not changed[disc(125, 100, 7)].any()


def test_a_picture_with_only_doubts_has_no_people(guess):
    guess(0.6 * SHIRT)
    before = photo((SHIRT, cloth("#c8906c")))
    assert_only(SHIRT, before, recolor(before, "#c8906c", "green"))


def test_flushed_skin_is_spared_if_the_network_is_certain(guess):
    face, other = disc(35, 40, 25), disc(200, 120, 20)
    guess(face | other)
    before = photo((face, "#d8a080"), (other, cloth("#aa4640")))
    assert not moved(before, recolor(before)).any()


def test_a_nail_that_the_network_misses_is_spared(guess):
    finger, nail = box(0, 90, 110, 7), box(110, 90, 7, 7)
    guess(finger)
    before = photo((finger, "#8c5a3c"), (nail, "#e6a08c"))
    assert not moved(before, recolor(before, "#e6a08c", "green"))[core(nail, 2)].any()


def test_a_blurred_fingertip_on_a_sleeve_is_spared(guess):
    face, tip = disc(35, 40, 25), disc(125, 100, 7)
    guess(face | tip)
    blurred = ndimage.gaussian_filter(1.0 * tip, 3)
    before = photo((SHIRT, "#c83c32"), (face, "#d8a080"), (blurred, "#c86b4f"), backdrop="#284678")
    assert moved(before, recolor(before, "#c83c32", "green"))[disc(125, 100, 3)].mean() < 0.2


def test_lips_stay_in_a_close_up():
    face = Image.fromarray(portrait()).crop((185, 95, 265, 175)).resize((400, 400), Image.Resampling.LANCZOS)
    before = (face + np.random.default_rng(0).normal(0, 1.5, (400, 400, 3))).clip(0, 255).astype(np.uint8)
    assert moved(before, recolor(before)).mean() < 0.005


def test_pointing_at_cloth_that_passed_for_skin_still_spares_the_skin(guess):
    hand = disc(185, 100, 25)
    guess(SHIRT | hand)
    before = photo((SHIRT, cloth("#b48c50")), (hand, "#c87864"))
    assert_only(SHIRT & ~hand, before, recolor(before, "#be825a", "green", at=(100, 80), tolerance=60))


def test_the_report_says_that_skin_was_spared(guess, cli, refused):
    face = disc(35, 40, 25)
    guess(face)
    Image.fromarray(photo((SHIRT | face, cloth("#b4825a")))).save("in.png")
    assert "Spared skin and hair" in cli("recolor in.png out.png --from #b4825a").err
    assert "in quotes" in refused("recolor in.png out.png --to navy blue", status=2)


@pytest.mark.parametrize(
    ("color", "has_shirt", "is_said"),
    [("#141e46", True, False), ("#141e46", False, True), ("#461e14", True, True), ("#1e1e1e", True, True)],
)
def test_hair_is_mentioned_for_blue_only_if_nothing_else_is_blue(guess, cli, color, has_shirt, is_said):
    hair = disc(35, 40, 25)
    guess(hair)
    write("in.png", photo((hair | SHIRT if has_shirt else hair, cloth(color))))
    assert ("--include-skin" in cli(f"recolor in.png out.png --from {color} --to gold").err) == is_said


def test_the_convolution_agrees_with_scipy():
    image = noise(12, 20, 3).astype(np.float32)
    kernel = np.random.default_rng(1).normal(0, 1, (3, 3, 3, 2)).astype(np.float32)
    layers = {"layer": kernel, "layer_bias": np.float32([5, -5])}
    planes = [ndimage.correlate(image, kernel[..., output], mode="constant")[..., 1] for output in range(2)]
    right = np.maximum(np.dstack(planes) + layers["layer_bias"], 0)
    assert np.allclose(unet._convolve(layers, "layer", image), right, atol=0.01)
    assert np.allclose(unet._convolve(layers, "layer", image, stride=2), right[::2, ::2], atol=0.01)


def test_the_weights_are_of_format_2_and_under_a_megabyte():
    assert np.load(unet.WEIGHTS_FILE)["version"] == 2
    assert sum(file.stat().st_size for file in unet.WEIGHTS_FILE.parent.iterdir()) < 1_000_000


def test_a_red_backdrop_between_hair_and_the_frame_is_no_lip(guess):
    face, hair = disc(100, 100, 60), X < 235
    guess(np.maximum(hair, 0.45))
    before = photo((hair, "#281410"), (face, "#d8a080"), backdrop="#780c0a")
    assert moved(before, recolor(before))[core(~hair)].all()
