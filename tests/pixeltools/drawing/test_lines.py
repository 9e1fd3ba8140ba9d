import math

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import ndimage

import pixeltools as px
from pixeltools import Picture, PixeltoolsError, circle, offset, outline, path, rect, stroke
from pixeltools.drawing import rasterizer
from pixeltools.drawing.shapes import skia
from pixeltools.geometry.curves import NO_CURVES
from tests import drawings


def shares(region, side=120, scale=1):
    return Picture(side, side, "transparent").fill(region, "black").render(scale)[..., 3] / 255


@pytest.mark.parametrize(("cap", "ends"), [("butt", 0), ("square", 100), ("round", 25 * math.pi)])
def test_caps(cap, ends):
    assert shares(stroke([(20, 20), (68, 84)], 10, cap=cap)).sum() == pytest.approx(800 + ends, abs=1)


@pytest.mark.parametrize(("join", "corner"), [("miter", 25), ("bevel", 12.5), ("round", 25 * math.pi / 4)])
def test_joins(join, corner):
    line = stroke("M 20 20 H 80 V 80", 10, cap="butt", join=join)
    assert shares(line).sum() == pytest.approx(1200 - 25 + corner, abs=0.5)


def test_dashes_and_dots():
    x = np.arange(100) + 0.5
    assert np.array_equal(stroke("M 0 0 H 100", 2, cap="butt", dashes=(6, 4)).contains(x, 0), x % 10 < 6)
    assert np.array_equal(stroke("M 0 0 H 100", 2, cap="butt", dashes=[5]).contains(x, 0), x % 10 < 5)
    assert ndimage.label(shares(stroke("M 10 10 H 105", 4, dashes=(0, 10))) > 0.5)[1] == 10


def test_a_placed_shape_is_stroked_at_the_width_given():
    ring = stroke(circle(0, 0, 1).scaled(40).moved(60, 60), 6)
    assert shares(ring).sum() == pytest.approx(2 * math.pi * 40 * 6, rel=0.003)
    assert stroke(px.ellipse(60, 60, 50, 10), 4).contains([111.9, 60, 112.1], [60, 48.1, 60]).tolist() == [
        1,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cap": "flat"}, "cap is butt, round or square"),
        ({"join": "mitre"}, "join is miter, round or bevel"),
        ({"dashes": (0, 0)}, "not all 0"),
        ({"dashes": (3, -1)}, "negative"),
        ({"dashes": "long"}, "finite number"),
        ({"dashes": (1e-5, 1e-5)}, "at most 100,000 dashes"),
    ],
)
def test_bad_lines_are_named(options, cause):
    with pytest.raises(PixeltoolsError, match=cause):
        stroke("M 0 0 H 100", 2, **options)


@pytest.mark.parametrize("name", drawings.REGIONS)
def test_outline_and_offset_follow_the_distance_to_the_edge(name):
    region, scale, margin = drawings.REGIONS[name], 4, 40
    x, y = (np.mgrid[-margin : 480 + margin, -margin : 480 + margin][::-1] + 0.5) / scale
    inside = region.contains(x, y)
    signed = (ndimage.distance_transform_edt(~inside) - ndimage.distance_transform_edt(inside)) / scale
    signed = signed[margin:-margin, margin:-margin]
    for found, beyond in (
        (outline(region, 6), np.abs(signed) - 3),
        (offset(region, 4), signed - 4),
        (offset(region, -2), signed + 2),
    ):
        wrong = (shares(found, scale=scale) > 0.5) != (beyond < 0)
        assert np.count_nonzero(wrong & (np.abs(beyond) > 0.5)) < 60  # The grid misses sharp tips.


def test_an_outline_ignores_edges_that_lie_inside():
    line = outline(rect(0, 0, 10, 10) | rect(10, 0, 10, 10) | circle(10, 5, 3), 1)
    assert line.contains([10, 13, 10], [5, 5, 0]).tolist() == [False, False, True]


def test_a_mitred_offset_keeps_its_corners():
    assert shares(offset(rect(20, 20, 40, 40), 5, join="miter")).sum() == pytest.approx(2500, abs=0.5)


@pytest.mark.parametrize("join", ["round", "miter"])
def test_a_line_wider_than_its_loop_leaves_no_hole(join):
    assert shares(offset(circle(60, 60, 10), 25, join=join)).sum() == pytest.approx(
        math.pi * 35**2, rel=0.003
    )
    assert not shares(offset(circle(60, 60, 20), -25, join=join)).any()


def test_an_endless_outline_answers_anywhere():
    line = outline(px.half_plane(0, 0, 90), 2)
    assert line.contains([-5000, 7, 7], [0.9, -0.9, 1.1]).tolist() == [True, True, False]
    assert line.contains(3, 0.5) is True


@pytest.mark.parametrize("answer", [None, NO_CURVES])
def test_an_outline_is_still_right_when_skia_fails_or_errs(answer, monkeypatch):
    region = circle(50, 60, 30) - circle(70, 60, 25)
    right = shares(outline(region, 4))
    monkeypatch.setattr(skia, "combine", lambda *_: answer)
    assert np.abs(shares(outline(region, 4)) - right).mean() < 0.001


@given(st.integers(0, 1000))
def test_scanning_in_parts_changes_nothing(seed):
    points = np.random.default_rng(seed).uniform(-5, 45, (12, 2))
    region = (stroke(points, 3) | px.polygon(points[:5])) - circle(20, 20, 6)
    whole = shares(region, 40)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rasterizer, "_CROSSINGS_AT_ONCE", 500)
        assert np.array_equal(shares(region, 40), whole)


def test_the_outline_of_an_open_path_runs_along_its_closing_edge():
    assert outline(path("M 0 0 L 10 0 L 5 10"), 1).contains(2.5, 5)
