import numpy as np
import pytest
from PIL import Image, ImageChops
from scipy import ndimage, special

from pixeltools import Picture, PixeltoolsError, Shadow, half_plane, rect
from tests import drawings

ALL = rect(0, 0, 60, 40)


@pytest.mark.parametrize("blend", ["multiply", "screen"])
def test_blends_match_pillow(blend):
    top = drawings.PHOTO[::-1, ::-1]
    right = getattr(ImageChops, blend)(Image.fromarray(drawings.PHOTO), Image.fromarray(top))
    picture = Picture.from_image(drawings.PHOTO).fill(ALL, top, blend=blend)
    assert np.abs(picture.render()[..., :3].astype(int) - right).max() <= 1


def test_a_blend_over_nothing_is_the_colour_itself():
    picture = Picture(60, 40, "transparent").fill(ALL, "gold", blend="multiply")
    assert picture.get_color(5, 5) == tuple(picture.render()[5, 5]) == (255, 215, 0, 255)


def test_opacity_fades_a_picture_as_one():
    inner = Picture(60, 40, "red").fill(ALL, "blue")
    picture = Picture(60, 40).fill(ALL, inner, opacity=0.2)
    assert picture.get_color(5, 5) == tuple(picture.render()[5, 5]) == (204, 204, 255, 255)


@pytest.mark.parametrize(("radius", "scale"), [(0.8, 1), (4, 1), (4, 3), (25, 0.5)])
def test_a_blurred_edge_is_the_error_function(radius, scale):
    picture = Picture(200, 10).fill(half_plane(100, 0, 0), "black", blur=radius)
    x = (np.arange(200 * scale) + 0.5) / scale
    right = 255 * special.ndtr((100 - x) / radius)
    assert np.abs(picture.render(scale)[2, :, 0] - right).max() < 3
    assert np.abs(picture.get_color(x, 5)[:, 0] - right).max() < 3


def test_a_blur_does_not_darken_its_colour():
    pixels = Picture(60, 40, "transparent").fill(rect(20, 10, 20, 20), "gold", blur=4).render()
    assert np.abs(pixels[pixels[..., 3] > 3][:, :3] - np.array([255, 215, 0])).max() <= 1


def test_a_shadow_takes_the_shape_of_a_cut_out():
    picture = Picture(120, 120, "transparent")
    picture.fill(rect(0, 0, 120, 120), drawings.CUT_OUT, shadow=Shadow(6, 9, 3, "#000080"))
    alpha = drawings.CUT_OUT[..., 3]
    right = ndimage.shift(ndimage.gaussian_filter(alpha.astype(float), 3, mode="constant"), (9, 6), order=0)
    beside, pixels = alpha == 0, picture.render()
    assert np.abs(pixels[..., 3] - right)[9:, 6:][beside[9:, 6:]].max() < 4
    assert (pixels[beside & (pixels[..., 3] > 9)][:, :3] == (0, 0, 128)).all()


def test_a_translucent_colour_casts_a_fainter_hard_shadow():
    picture = Picture(60, 40).fill(rect(0, 0, 9, 9), (255, 0, 0, 51), shadow=Shadow(20, 20, 0, "black"))
    assert picture.get_color(25, 25) == (204, 204, 204, 255)


@pytest.mark.parametrize("name", [*drawings.EFFECTS, *drawings.SOFT_EFFECTS])
def test_get_color_agrees_with_render(name):
    picture = drawings.EVERY[name]
    x, y = np.mgrid[:120, :120][::-1] + 0.5
    assert (
        np.percentile(np.abs(picture.get_color(x, y)[..., 3].astype(int) - picture.render()[..., 3]), 95) <= 2
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opacity": 50}, "from 0 to 1"),
        ({"blur": -1}, "negative"),
        ({"blend": "overlay"}, "normal, multiply or screen"),
        ({"shadow": True}, r"Shadow\(dx"),
        ({"shadow": Shadow(color="blck")}, "black"),
    ],
)
def test_bad_effects_are_named(options, cause):
    with pytest.raises(PixeltoolsError, match=cause):
        Picture(9, 9).fill(ALL, "red", **options)
