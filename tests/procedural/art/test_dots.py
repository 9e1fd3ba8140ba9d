import numpy as np
import pytest
from PIL import Image

from pixeltools import Picture, circle
from procedural import paint_dots
from procedural.art.scenery import balloon_scene
from procedural.stippling.canvas import draw_dots
from procedural.stippling.painting import plan_dots
from tests.scenes import noise, read, write


@pytest.mark.parametrize(
    ("count", "size", "alpha"), [(12, 30, 255), (900, 14, 255), (200, 9, 90), (3, 200, 255)]
)
def test_dots_match_circles_drawn_one_by_one(count, size, alpha):
    source = noise(50, 70, 4)
    source[..., 3] = alpha
    (dots,) = plan_dots(Picture.from_image(source), count, size, 3, False)
    right = Picture(70, 50)
    for x, y in zip(dots.x, dots.y, strict=True):
        right.fill(circle(x, y, size / 2), source[int(y), int(x)])
    pixels = np.full((50, 70, 4), 255, np.uint8)
    draw_dots(pixels, dots)
    error = np.abs(pixels.astype(int) - right.render())
    assert error.mean() < 1
    assert error.max() < 30


def test_refining_comes_nearer_and_keeps_to_its_count():
    scene = Picture.from_image(balloon_scene().render(0.3))
    plain, refined = (
        np.abs(paint_dots(scene, refine=refine) - scene.render().astype(int)).mean()
        for refine in (False, True)
    )
    assert refined < plain / 2.5
    assert sum(len(dots.x) for dots in plan_dots(scene, 500, 30, 0, True)) == 500


def test_refining_trims_a_shape_on_transparency():
    disc = Picture(120, 120, "transparent").fill(circle(60, 60, 35), "black")
    assert (
        np.abs((255 - paint_dots(disc, refine=True)[..., 0].astype(int)) - disc.render()[..., 3]).mean() < 8
    )


def test_command_follows_its_seed_and_animates(cli):
    write("in.png", noise(4, 6).repeat(20, 0).repeat(20, 1))
    for name, seed in (("a.png", 1), ("b.png", 1), ("c.png", 2), ("a.gif", 1), ("a.webp", 1)):
        assert cli(f"dots {name} --image in.png --count 90 --seed {seed}").err == "Painted 90 dots.\n"
    assert np.array_equal(read("a.png"), read("b.png"))
    assert not np.array_equal(read("a.png"), read("c.png"))
    for name in ("a.gif", "a.webp"):
        with Image.open(name) as animation:
            assert (np.asarray(animation.convert("RGB")) > 240).mean() > 0.8
            animation.seek(animation.n_frames - 1)
            assert np.abs(np.asarray(animation.convert("RGB")) - read("a.png").astype(int)).mean() < 6
