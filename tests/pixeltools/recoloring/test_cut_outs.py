"""A cut-out laid on a new backdrop must match the same scene drawn on that backdrop."""

import numpy as np
import pytest
from PIL import Image, ImageSequence
from scipy import ndimage

from pixeltools import PixeltoolsError, flood_fill, recolor, recolor_file
from pixeltools.arrays.pixels import flatten_alpha, with_alpha
from tests.photos import SHIRT, X, Y, box, cloth, core, disc, photo, rgb
from tests.scenes import BLACK, WHITE, blocks, emblem, paint, read, through_jpeg

NEW = "#c83ca0"


def blurred(mask, radius):
    return ndimage.gaussian_filter(1.0 * mask, radius)


def drawn(backdrop, *things):
    return photo(*things, backdrop=backdrop, blur=0, grain=0)


@pytest.fixture(params=["recolor", "fill", "opaque fill"])
def on_new_backdrop(request):
    def moved(pixels):
        if request.param == "recolor":
            return flatten_alpha(recolor(pixels, "@0,0", "transparent"), rgb(NEW))
        return flatten_alpha(
            flood_fill(pixels, (0, 0), "transparent" if request.param == "fill" else NEW), rgb(NEW)
        )

    return moved


def errors(got, wanted):
    return np.abs(got.astype(int) - wanted).max(axis=2)


@pytest.mark.parametrize(("softness", "backdrop"), [(4, "white"), (9, "white"), (6, "#f0e6c8")])
def test_a_drop_shadow_darkens_the_new_backdrop(on_new_backdrop, softness, backdrop):
    things = (0.5 * blurred(box(78, 50, 110, 120), softness), "black"), (blurred(SHIRT, 0.5), "#1e6edc")
    wrong = errors(on_new_backdrop(drawn(backdrop, *things)), drawn(NEW, *things))
    assert wrong[core(~SHIRT, 2)].max() <= 4
    assert wrong[core(SHIRT, 2)].max() == 0
    assert wrong.max() <= 40


@pytest.mark.parametrize("ink", ["black", "#1450c8", "#808080"])
@pytest.mark.parametrize("softness", [1.5, 4, 10])
def test_a_soft_brush_stroke_leaves_no_ring(on_new_backdrop, ink, softness):
    stroke = blurred(disc(130, 100, 55), softness), ink
    assert errors(on_new_backdrop(drawn("white", stroke)), drawn(NEW, stroke)).max() <= 14


@pytest.mark.parametrize(("screen", "hair"), [("#00b140", "#96643c"), ("#1446dc", "#3c281e")])
def test_hair_keeps_none_of_the_screen(on_new_backdrop, screen, hair):
    angle, distance = np.arctan2(Y - 100, X - 130), np.hypot(X - 130, Y - 100)
    strands = np.sin(37 * angle + 3 * np.sin(11 * angle)) ** 4 * ((80 - distance) / 45).clip(0, 1)
    head = np.maximum(strands, blurred(distance < 35, 0.5)), hair
    before = drawn(screen, head)
    assert errors(on_new_backdrop(before), drawn(NEW, head))[distance < 80].mean() < 4
    cut_out = recolor(before, screen, "transparent").astype(int)
    visible, channel = cut_out[cut_out[..., 3] > 30, :3], rgb(screen).argmax()
    assert (visible[:, channel] - np.delete(visible, channel, axis=1).max(axis=1)).max() <= 15


@pytest.mark.parametrize("quality", [60, 85])
def test_jpeg_noise_leaves_no_rim_and_no_specks(quality):
    logo = disc(130, 100, 70)
    before = through_jpeg(drawn("white", (blurred(logo, 0.5), "#143ca0")), quality)
    for after in (recolor(before, "white", "transparent"), flood_fill(before, (0, 0), "transparent")):
        assert after[core(~logo, 3), 3].max() <= 12
        assert flatten_alpha(after, BLACK)[..., 0].max() < 100
        assert after[core(logo, 4), 3].min() == 255


def test_an_unevenly_lit_screen_goes_whole():
    lit = rgb("#14b446") * (1 - 0.3 * ((X - 110) / 150) ** 2 - 0.1 * Y / 200)[..., None]
    alpha = recolor(photo((SHIRT, cloth("#b43c28")), backdrop=lit), "green", "transparent")[..., 3]
    assert alpha[core(~SHIRT)].max() <= 12
    assert alpha[core(SHIRT)].min() == 255


def test_dark_green_lines_on_green_keep_their_colour():
    lines = blurred(box(60, 40, 3, 120) | box(60, 40, 120, 3), 0.4), "#0a5a1e"
    assert (
        errors(flood_fill(drawn("#28c850", lines), (0, 0), NEW), drawn(NEW, lines))[
            core(lines[0] > 0.5, 1)
        ].max()
        <= 2
    )


@pytest.mark.parametrize("trousers", ["#eeeeea", "#d8d8dc"])
def test_pale_trousers_stay_on_white(trousers):
    legs = box(90, 160, 70, 40)
    before = photo((SHIRT, cloth("#b43c28")), (legs, trousers), backdrop="#fcfcfc", grain=0.7)
    alpha = recolor(before, "white", "transparent", outside=True)[..., 3]
    assert alpha[core(SHIRT | legs)].min() == 255
    assert alpha[core(~(SHIRT | legs))].max() == 0


@pytest.mark.parametrize("target", ["transparent", "gold"])
def test_outside_keeps_inner_whites(target):
    before = paint(emblem(), "navy", "white")
    hole, corner = (41, 41), (0, 0)
    everywhere, outside = (recolor(before, "white", target, outside=flag) for flag in (False, True))
    assert np.array_equal(everywhere[hole], everywhere[corner])
    assert np.array_equal(outside[corner], everywhere[corner])
    assert np.array_equal(flatten_alpha(outside, BLACK)[26:56, 26:56], before[26:56, 26:56])


def test_outside_on_an_indexed_sprite(cli):
    sprite = np.full((5, 5, 3), 255, np.uint8)
    sprite[1:4, 1:4], sprite[1, 1], sprite[2, 2] = 0, 128, 255
    Image.fromarray(sprite.repeat(4, 0).repeat(4, 1)).quantize(3).save("in.png")
    cli("recolor in.png out.png --from white --to transparent --outside")
    after = read("out.png", "RGBA")[::4, ::4]
    assert np.array_equal(after[..., 3], np.pad(np.full((3, 3), 255), 1))
    assert np.array_equal(after[1:4, 1:4, :3], sprite[1:4, 1:4])


def test_outside_is_refused_where_it_means_nothing(refused):
    with pytest.raises(PixeltoolsError, match="--outside needs a --from colour"):
        recolor(blocks(WHITE, BLACK), object=(0, 0), outside=True)
    with open("in.svg", "w") as file:
        file.write('<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert "--outside" in refused("recolor in.svg out.svg --outside", status=2)


@pytest.mark.parametrize("seed", range(6))
def test_laid_on_the_old_backdrop_a_cut_out_is_the_picture_again(seed):
    random = np.random.default_rng(seed)
    backdrop = random.integers(0, 256, 3)
    things = [
        (blurred(disc(*random.integers(70, 130, 2), 25), random.uniform(0.4, 6)), random.integers(0, 256, 3))
        for _ in range(4)
    ]
    before = drawn(backdrop, *things)
    after = recolor(before, "@0,0", "transparent")
    assert after[0, 0, 3] == 0
    assert errors(flatten_alpha(after, backdrop), before).max() <= 25  # The default tolerance.
    assert np.array_equal(
        recolor(before * np.uint16(257), "@0,0", "transparent")[..., 3] > 32767, after[..., 3] > 127
    )


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
def test_outside_keeps_inner_whites_in_an_animation(folder, suffix):
    rings = [drawn("white", (disc(x, 100, 90) & ~disc(x, 100, 86), "black")) for x in (120, 130, 140)]
    first, *rest = map(Image.fromarray, rings)
    first.save(f"in.{suffix}", save_all=True, append_images=rest, duration=50, lossless=True)
    recolor_file(f"in.{suffix}", "out.png", "white", "transparent", outside=True)
    with Image.open("out.png") as result:
        alphas = [
            np.asarray(frame.convert("RGBA"))[100, (0, 130), 3] for frame in ImageSequence.Iterator(result)
        ]
    assert np.array_equal(alphas, [(0, 255)] * 3)


@pytest.mark.parametrize("target", ["transparent", "gold"])
def test_outside_reaches_across_a_transparent_margin(target):
    before = np.pad(with_alpha(paint(emblem(), "navy", "white")), ((9, 9), (9, 9), (0, 0)))
    after = recolor(before, "white", target, outside=True)
    assert tuple(after[10, 10]) != (*WHITE, 255) == tuple(after[50, 50])


def test_a_point_takes_the_whole_soft_edge():
    before = drawn("white", (blurred(disc(130, 100, 55), 8), "navy"))
    assert np.array_equal(*(recolor(before, "white", "transparent", at=at) for at in (None, (0, 0))))


@pytest.mark.parametrize("place", [{}, {"box": (205, 0, 55, 200)}, {"at": (230, 100)}])
def test_a_name_removes_its_second_flat_shade_too(place):
    before = drawn("red", (blurred(X > 200, 0.6), "#b40000"))
    assert recolor(before, "red", "transparent", **place)[100, 230, 3] == 0


def test_a_noisy_backdrop_goes_at_a_low_tolerance():
    alpha = recolor(photo((SHIRT, "navy"), backdrop="white", grain=2), "white", "transparent", tolerance=2)[
        ..., 3
    ]
    assert (alpha[core(~SHIRT)] == 0).mean() > 0.95


def test_a_long_gradient_is_no_soft_edge():
    before = (255 - 1.5 * X).clip(0).astype(np.uint8)[..., None].repeat(3, axis=2)
    assert np.array_equal(flood_fill(before, (0, 0), "red")[:, 40:], before[:, 40:])


def test_paint_stops_at_a_closed_gap_in_a_smooth_line():
    ring = blurred(disc(130, 100, 60) & ~disc(130, 100, 57) & ~box(180, 97, 20, 6), 0.6), "black"
    before = drawn("white", ring)
    outside = ~disc(130, 100, 64)
    assert np.array_equal(flood_fill(before, (130, 100), NEW, close_gaps=8)[outside], before[outside])


def test_a_pale_tile_stays_opaque_on_its_shadow():
    things = (0.4 * blurred(box(76, 48, 110, 120), 6), "black"), (blurred(SHIRT, 0.5), "#bcdcf5")
    assert recolor(drawn("white", *things), "white", "transparent")[core(SHIRT, 2), 3].min() == 255


def test_the_holes_of_a_jpeg_logo_go_too():
    letters = (np.hypot(X % 26 - 13, Y % 26 - 13) // 4 == 1) & SHIRT
    after = recolor(through_jpeg(drawn("white", (blurred(letters, 0.5), "navy")), 80), "white", "transparent")
    assert after[65:140:26, 91:170:26, 3].max() < 30


def test_paint_goes_behind_a_shadow_on_a_clear_backdrop():
    alpha = np.maximum(0.6 * blurred(box(78, 50, 110, 120), 6), blurred(SHIRT, 0.5))
    before = np.dstack([drawn("black", (SHIRT, "teal")), np.rint(255 * alpha).astype(np.uint8)])
    after = flood_fill(before, (0, 0), NEW)
    assert after[..., 3].min() >= 254
    assert errors(after[..., :3], flatten_alpha(before, rgb(NEW))).max() <= 3
