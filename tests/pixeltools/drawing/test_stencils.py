import numpy as np
import pytest

from pixeltools import Picture, circle, path, rect, stroke, where
from pixeltools.drawing.raster_cache import RasterCache, Stencil
from pixeltools.geometry.affine import Affine

WAVE = "M 4 20 C 12 0 26 40 36 16"


def in_series(picture, scale=1):
    return picture.render_window(Affine(scale), picture.width * scale, picture.height * scale, in_series=True)


def test_a_series_looks_as_its_pictures_do_alone():
    disc, box = circle(20, 20, 12.3), rect(np.array(8.5), 8, 23, 24)
    regions = [disc, disc.moved(0.1, 0), disc & box, disc - box, disc | box, path(WAVE), stroke(WAVE, 3)]
    for width, ink, paper in [(40, "red", "white"), (40, "navy", "gold"), (50, "red", "#fff8")]:
        for region in [*regions, stroke(WAVE, 3, cap="butt"), disc & circle(33, 33, 2)]:
            for scale in (1, 2):
                picture = Picture(width, 40, paper).fill(region, ink)
                assert np.array_equal(in_series(picture, scale), picture.render(scale))


def test_the_same_shape_on_a_wider_picture_lies_in_the_same_place():
    narrow, wide = (in_series(Picture(width, 20).fill(circle(9, 9, 7), "red")) for width in (20, 30))
    assert np.array_equal(wide[:, :20], narrow)


def test_a_function_is_asked_afresh_for_each_picture():
    edge = [5]
    picture = Picture(20, 4).fill(where(lambda x, y: x < edge[0]) & rect(0, 0, 20, 4), "black")
    assert in_series(picture)[2, 10, 0] == 255
    edge[0] = 15
    assert in_series(picture)[2, 10, 0] == 0


@pytest.mark.parametrize("limits", [(250, 9), (9000, 2)])
def test_a_full_cache_drops_what_was_used_longest_ago(limits):
    cache, made = RasterCache(*limits), []
    hundred_bytes = Stencil(np.zeros(100, np.uint8), np.zeros(0, int), np.zeros(0))
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or hundred_bytes)
    assert made == list("abcb")
