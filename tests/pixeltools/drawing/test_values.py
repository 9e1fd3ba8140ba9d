import dataclasses
import pickle
import sys

import numpy as np
import pytest

from pixeltools import Picture, PixeltoolsError, circle, linear_gradient, path, rect, save, stroke
from tests import drawings
from tests.viewers import viewed


@pytest.mark.parametrize("name", drawings.EVERY)
def test_a_picture_survives_pickling_and_prints(name):
    picture = drawings.EVERY[name]
    pixels = picture.render()
    copy = pickle.loads(pickle.dumps(picture))
    assert np.array_equal(copy.render(), pixels)
    assert copy.snapshot() == picture.snapshot()
    assert hash(copy.snapshot()) == hash(picture.snapshot())
    assert "object at 0x" not in repr(copy.snapshot())


def test_values_are_frozen_and_differ_by_content():
    with pytest.raises(dataclasses.FrozenInstanceError):
        circle(0, 0, 1).radius = 2
    assert path("M 0 0 H 5 V 5") == path("m 0 0 h 5 v 5") != path("M 0 0 H 5 V 6")
    assert "M 0,0 C 1,2 3,4 5,0" in repr(stroke("M 0 0 C 1 2 3 4 5 0", 1))
    assert "(255, 0, 0, 255)" in repr(linear_gradient((0, 0), (1, 0), ["red", "blue"]))


def test_drawing_leaves_nothing_to_pickle():
    picture = Picture(500, 500).fill(stroke("M 0 0 C 900 0 0 900 500 500", 30), "red")
    before = len(pickle.dumps(picture))
    picture.render(2)
    assert len(pickle.dumps(picture)) == before


@pytest.fixture
def usual_recursion_limit():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(1000)
    yield
    sys.setrecursionlimit(limit)


def test_regions_nest_up_to_the_limit(usual_recursion_limit):
    region = circle(8, 8, 6)
    for _ in range(500):
        region = ((region | rect(0, 0, 2, 2)) - rect(7, 7, 2, 2)).moved(0, 0)
    picture = pickle.loads(pickle.dumps(Picture(16, 16).fill(region, "black")))
    assert picture.render()[[1, 8, 5], [1, 8, 8], 0].tolist() == [0, 255, 0]
    assert picture.get_color(8, 5) == (0, 0, 0, 255)
    assert "1000 levels deep" in repr(region)
    with pytest.raises(PixeltoolsError, match="at most 1,000 deep"):
        region | rect(0, 0, 1, 1)


def test_pictures_nest_up_to_the_limit(usual_recursion_limit, folder):
    picture = Picture(8, 8, "red")
    for _ in range(999):
        picture = Picture(8, 8).fill(rect(0, 0, 8, 8), picture.moved(0, 0))
    copy = pickle.loads(pickle.dumps(picture))
    assert copy.get_color(4, 4) == tuple(copy.render()[4, 4]) == (255, 0, 0, 255)
    assert copy.snapshot() == picture.snapshot()
    save(picture, "deep.svg")
    save(picture, "deep.pdf")
    assert viewed("deep.pdf", 8, 8)[4, 4].tolist() == [255, 0, 0]
    with pytest.raises(PixeltoolsError, match="at most 1,000 deep"):
        Picture(8, 8, picture).moved(1, 1)
