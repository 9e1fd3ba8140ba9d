import io

import numpy as np
import pytest
from scipy import ndimage

import pixeltools as pt
from pixeltools import Picture, PixeltoolsError, circle, rect
from tests.scenes import noise, read


def test_the_last_layer_is_on_top_and_outside_is_transparent():
    picture = Picture(20, 10).fill(rect(-5, 0, 15, 10), "red").fill(circle(10, 5, 3), (0, 0, 255, 51))
    assert picture.get_color(2.0, 2.0) == (255, 0, 0, 255)
    assert picture.get_color(np.array([[9, 11], [-1, np.inf]]), 5).tolist() == [
        [[204, 0, 51, 255], [204, 204, 255, 255]],
        [[0, 0, 0, 0], [0, 0, 0, 0]],
    ]


def test_gradients():
    linear = Picture(100, 9, pt.linear_gradient((10, 0), (90, 0), ["black", "red", "white"]))
    assert linear.get_color([0, 20, 50, 99], 1)[:, :2].tolist() == [[0, 0], [64, 0], [255, 0], [255, 255]]
    glow = Picture(99, 99, pt.radial_gradient((0, 0), 100, [(0.25, "yellow"), (0.75, "transparent")]))
    assert glow.get_color(30, 40) == (255, 255, 0, 128)


@pytest.mark.parametrize("scale", [1, 2.5])
def test_render_agrees_with_get_color_away_from_edges(scale):
    inner = Picture(30, 30, "gold").fill(pt.star(15, 15, 14), "teal")
    picture = Picture(120, 80, "transparent")
    picture.fill(rect(5, 5, 60, 60, 9), pt.linear_gradient((0, 0), (60, 60), ["red", "#00ff0040"]))
    picture.fill(circle(70, 40, 30), lambda x, y: (x, 2 * y, 90, 200))
    picture.fill(rect(60, 0, 60, 80), inner.scaled(1.5).rotated(20).moved(75, 10))
    for _ in range(30):
        picture.fill(circle(30, 50, 25), (0, 0, 255, 3))
    pixels = picture.render(scale).astype(int)
    y, x = (np.mgrid[: pixels.shape[0], : pixels.shape[1]] + 0.5) / scale
    asked = picture.get_color(x, y).astype(int)
    bends = np.abs([ndimage.laplace(plane) for plane in asked.transpose(2, 0, 1)]).max(axis=0)
    inside = ndimage.maximum_filter(bends, 3) <= 4
    assert inside.mean() > 0.5
    assert np.abs(pixels - asked)[inside].max() <= 1


def test_no_dark_fringe_on_transparency():
    sprite = np.array([[(255, 200, 0, 255), (0, 0, 0, 0)]], np.uint8)
    picture = Picture(40, 40, "transparent").fill(circle(12, 12, 9.3), "#ffc800")
    pixels = picture.fill(rect(0, 0, 40, 40), pt.image_paint(sprite, 5, 25, 30)).render()
    assert len(np.unique(pixels[..., 3])) > 20
    assert (pixels[pixels[..., 3] > 0, :3] == (255, 200, 0)).all()


def test_an_image_comes_back_whole_and_shrinks_without_aliasing():
    pixels = noise(20, 30, 4) | 1
    picture = Picture.from_image(pixels)
    assert np.array_equal(picture.render(), pixels)
    assert picture.get_color(7.99, 3.0) == tuple(pixels[3, 7])
    lines = np.tile(np.array([0, 255], np.uint8)[:, None], (90, 45, 3))
    assert np.abs(Picture.from_image(lines).render(1 / 3)[3:-3, 3:-3, 0] - 127.5).max() < 4


def test_a_functions_sharp_edge_is_anti_aliased():
    picture = Picture(4, 1, lambda x, y: np.where((x < 1.5)[:, None], (0, 0, 0), (255, 255, 255)))
    assert picture.render()[0, :, 0].tolist() == pytest.approx([0, 128, 255, 255], abs=1)


def test_a_picture_can_be_painted_into_itself():
    picture = Picture(20, 10).fill(rect(0, 0, 5, 10), "red")
    assert picture.fill(rect(10, 0, 10, 10), picture.mirrored(x=10)).get_color(17, 5) == (255, 0, 0, 255)


def test_a_tall_picture_has_no_seam_between_bands():
    alpha = Picture(2100, 2100, "transparent").fill(rect(9.5, 0, 9, 2100), "red").render()[..., 3]
    assert (alpha == alpha[0]).all()
    assert alpha[0, 8:11].tolist() == [0, 128, 255]


def test_jupyter_shows_it():
    picture = Picture(190, 90).fill(circle(40, 40, 30), "red")
    assert np.array_equal(read(io.BytesIO(picture._repr_png_()), "RGBA"), picture.render())


@pytest.mark.parametrize(
    ("size", "shown"), [((2.5, 3.5), (102, 72)), ((20_000, 10_000), (400, 800)), ((1e6, 1), (1, 800))]
)
def test_jupyter_shows_tiny_and_huge_pictures_at_a_usual_size(size, shown):
    assert read(io.BytesIO(Picture(*size)._repr_png_()), "RGBA").shape[:2] == shown


def test_jupyter_shows_black_and_white_on_a_transparent_picture():
    picture = (
        Picture(120, 40, "transparent").fill(rect(0, 0, 40, 40), "black").fill(rect(40, 0, 40, 40), "white")
    )
    black, white, checks = np.split(read(io.BytesIO(picture._repr_png_()), "RGBA"), 3, axis=1)
    assert (black == (0, 0, 0, 255)).all()
    assert (white == 255).all()
    assert np.unique(checks).tolist() == [178, 204, 255]


def test_a_width_gives_exactly_so_many_pixels():
    picture = Picture(30, 20).fill(circle(9, 9, 7), "red")
    assert np.array_equal(picture.render(width=90), picture.render(3))
    for side, width in np.random.default_rng(1).uniform(1, 200, (30, 2)):
        assert Picture(side, 1).render(width=int(width)).shape[1] == int(width)
    for wrong in ({"width": 0}, {"width": 2.5}, {"width": "90"}, {"width": 90, "scale": 2}):
        with pytest.raises(PixeltoolsError, match="width"):
            picture.render(**wrong)
