import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, strategies as st
from skimage.measure import points_in_poly

import pixeltools as pt
from pixeltools import Picture, PixeltoolsError, circle, path, polygon, rect, stroke

X, Y = np.random.default_rng(0).uniform(-10, 70, (2, 3000))
places = st.floats(5, 55)
sizes = st.floats(2, 30)
angles = st.floats(-400, 400)
points = st.tuples(places, places)
simple = st.one_of(
    st.builds(circle, places, places, sizes),
    st.builds(rect, places, places, sizes, sizes, st.sampled_from([0, 4])),
    st.builds(pt.ellipse, places, places, sizes, sizes),
    st.builds(pt.star, places, places, sizes),
    st.builds(pt.sector, places, places, sizes, angles, angles),
    st.builds(pt.half_plane, places, places, angles),
    st.builds(polygon, st.lists(points, min_size=3, max_size=16)),
    st.builds(stroke, st.lists(points, min_size=1, max_size=5), sizes, closed=st.booleans()),
)


def cover(region, side=60, scale=1):
    return Picture(side, side, "transparent").fill(region, "red").render(scale)[..., 3] / 255


def supersampled(contains, side=60, fine=8):
    y, x = (np.mgrid[: side * fine, : side * fine] + 0.5) / fine
    return contains(x, y).reshape(side, fine, side, fine).mean(axis=(1, 3))


def test_a_circles_area():
    assert cover(circle(60.3, 59.6, 50), 120).sum() == pytest.approx(math.pi * 2500, rel=1e-4)


@pytest.mark.parametrize(
    ("region", "truth"),
    [
        (circle(15.2, 14.7, 12.4), lambda x, y: np.hypot(x - 15.2, y - 14.7) < 12.4),
        (rect(3.3, 4.41, 20.2, 17.13), lambda x, y: (abs(x - 13.4) < 10.1) & (y > 4.41) & (y < 21.54)),
        (pt.ellipse(15, 15, 13, 6), lambda x, y: np.hypot((x - 15) / 13, (y - 15) / 6) < 1),
        (pt.half_plane(15, 15, 70), lambda x, y: (x - 15) * 0.34202 + (y - 15) * 0.93969 > 0),
        (pt.sector(9, 9, 18, 0, 45), lambda x, y: (np.hypot(x - 9, y - 9) < 18) & (y > 9) & (y < x)),
        (path("M 2 28 Q 15 -24 28 28 Z"), lambda x, y: (y > 2 + 26 * ((x - 15) / 13) ** 2) & (y < 28)),
        (
            stroke("M 5 15 a 10 10 0 1 1 20 0 10 10 0 1 1 -20 0", 3),
            lambda x, y: abs(np.hypot(x - 15, y - 15) - 10) < 1.5,
        ),
        (pt.where(lambda x, y: y > 15 + 9 * np.sin(x / 3)), lambda x, y: y > 15 + 9 * np.sin(x / 3)),
    ],
)
def test_edges_match_a_finely_supersampled_formula(region, truth):
    right = supersampled(truth, 30, 96)
    edge = (right > 0) & (right < 1)
    error = np.abs(cover(region, 30) - right)
    assert error[edge].mean() <= 2 / 255
    assert error.max() < 0.05
    assert np.mean(region.contains(X, Y) != truth(X, Y)) < 0.001


@given(simple, simple)
def test_algebra_on_points_and_on_pixels(a, b):
    in_a, in_b = a.contains(X, Y), b.contains(X, Y)
    assert np.array_equal((a | b).contains(X, Y), in_a | in_b)
    assert np.array_equal((a & b).contains(X, Y), in_a & in_b)
    assert np.array_equal((a - b).contains(X, Y), in_a & ~in_b)
    assert np.abs(cover(a | b) + cover(a & b) - cover(a) - cover(b)).max() < 0.08
    assert np.abs(cover((a - b) | (a & b)) - cover(a)).max() < 0.08
    assert not cover(a - a).any()


@given(simple, angles, st.floats(0.5, 2), st.floats(0.5, 2), places)
def test_transforms_move_points_and_pixels_alike(region, angle, across, down, mirror):
    moved = (
        region.scaled(across, down, about=(30, 30))
        .rotated(angle, about=(30, 30))
        .mirrored(x=mirror)
        .moved(3, -2)
    )
    z = 30 + 30j + ((X - 30) * across + 1j * (Y - 30) * down) * np.exp(1j * math.radians(angle))
    assert np.array_equal(moved.contains(2 * mirror - z.real + 3, z.imag - 2), region.contains(X, Y))
    assert np.abs(cover(moved) - supersampled(moved.contains)).max() < 0.2


@given(st.lists(points, min_size=2, max_size=7), sizes)
@example([(34.0, 6.0), (5.0, 9.0), (34.0, 9.0)], 2.0)  # a hairpin
def test_a_stroke_is_everything_near_its_line(corners, width):
    z, distance = X + 1j * Y, np.inf
    for start, end in pairwise(corners):
        a, step = complex(*start), complex(*end) - complex(*start)
        along = np.clip(((z - a) * step.conjugate()).real / max(abs(step) ** 2, 1e-30), 0, 1)
        distance = np.minimum(distance, abs(z - a - along * step))
    clear = abs(distance - width / 2) > 0.02
    assert np.array_equal(stroke(corners, width).contains(X, Y)[clear], (distance < width / 2)[clear])


def test_a_many_sided_polygon_agrees_with_scikit_image():
    turns = np.linspace(0, math.tau, 40, endpoint=False)
    corners = 30 + np.random.default_rng(1).uniform(8, 30, (40, 1)) * np.column_stack(
        [np.cos(turns), np.sin(turns)]
    )
    assert np.array_equal(polygon(corners).contains(X, Y), points_in_poly(np.column_stack([X, Y]), corners))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("m10,10 30,0v30h-30z", "M 10 10 L 40 10 L 40 40 L 10 40 Z"),
        ("M1e1 10l30-.5.5 30", "M 10 10 L 40 9.5 L 40.5 39.5"),
        ("M5 30c0-20 20-20 20 0s20 20 20 0", "M 5 30 C 5 10 25 10 25 30 C 25 50 45 50 45 30"),
        ("M5 30q10-20 20 0t20 0", "M 5 30 Q 15 10 25 30 Q 35 50 45 30"),
        ("M5 30q10-20 20 0s20 20 20 0", "M 5 30 Q 15 10 25 30 C 25 30 45 50 45 30"),
        ("M5 30c0-20 20-20 20 0t20 20", "M 5 30 C 5 10 25 10 25 30 L 45 50"),
        ("M10 30a1 1 0 0140 0", "M 10 30 A 20 20 0 0 1 30 10 A 20 20 0 0 1 50 30"),
        ("M30 10A20 20 0 1 0 50 30", "M 30 10 A 20 20 0 0 0 30 50 A 20 20 0 0 0 50 30"),
        ("M10 30A10 20 90 0 1 50 30", "M 10 30 A 20 10 0 0 1 50 30"),
        ("M0 0h50v50H0zm9 9v9h9V9z", "M 0 0 H 50 V 50 H 0 Z M 9 9 L 9 18 L 18 18 L 18 9 Z"),
    ],
)
def test_path_shorthand(short, long):
    assert cover(path(long)).sum() > 100
    assert np.abs(cover(path(short)) - cover(path(long))).max() < 0.03


@given(st.text("MmLlHVCSQTAaZz0123456789 .,-e", max_size=40))
def test_any_path_text_gives_a_region_or_the_error(text):
    try:
        region = path("M1 1" + text)
    except PixeltoolsError as error:
        assert "malformed at character" in str(error)
    else:
        assert cover(region).shape == (60, 60)


def test_a_mask_renders_as_its_own_pixels():
    lit = np.random.default_rng(2).random((60, 60)) > 0.5
    assert np.array_equal(cover(pt.mask(lit)), lit)
    assert np.array_equal(cover(pt.mask(lit * np.uint8(255)), scale=2)[::2, 1::2], lit)


@pytest.mark.parametrize(("kind", "half"), [(np.uint8, 127), (np.uint16, 32767), (float, 0.5)])
def test_a_masks_pixel_counts_when_more_than_half_lit(kind, half):
    region = pt.mask(np.array([[half, half * 1.01]], kind))
    assert region.contains([0.5, 1.5], 0.5).tolist() == [False, True]


def test_taking_away_a_ring_leaves_its_middle():
    region = circle(0, 0, 9) - (circle(0, 0, 6) - circle(0, 0, 3))
    assert region.contains([1, 4, 7], 0).tolist() == [True, False, True]


def test_a_long_chain_of_unions():
    region = circle(0, 0, 0)
    for number in range(1500):
        region |= rect(number % 60, number // 60, 1, 1)
    assert cover(region).sum() == 1500


@pytest.mark.parametrize(
    "make",
    [
        lambda: circle(0, 0, -1),
        lambda: circle(math.nan, 0, 1),
        lambda: rect(0, 0, math.inf, 1),
        lambda: polygon([(0, 0), (1, 1)]),
        lambda: polygon([(0, 0), (1, 1), (math.nan, 2)]),
        lambda: path("L 1 1"),
        lambda: path("M 0 0 C 1 2 3"),
        lambda: path("M 0 0 L 12"),
        lambda: path("M 0 0 X 1"),
        lambda: stroke("M 0 0 H 1", -2),
        lambda: stroke("M 0 0 H 1", 1, dashes=[(6, 4), 2]),
        lambda: pt.union(circle(0, 0, 1)),
        lambda: pt.mask([[1, 0], [1]]),
        lambda: pt.where(np.greater, (0, 0, 5)),
        lambda: pt.linear_gradient((0, 0), (1, 1), None),
        lambda: pt.linear_gradient((0, 0), (1, 1), (255, 0, 0)),
        lambda: pt.linear_gradient((0, 0), (1, 1), [("red", 0), ("blue", 1)]),
        lambda: circle(0, 0, 1).scaled(0),
        lambda: Picture(-1, 5),
        lambda: Picture(1e5, 1e5),
        lambda: Picture(100, 100).render(1000),
        lambda: Picture(9, 9).get_color(math.nan, 0),
        lambda: Picture(9, 9).fill("red", circle(0, 0, 1)),
        lambda: Picture(9, 9, lambda x, y: x).render(),
    ],
)
def test_bad_input(make):
    with pytest.raises(PixeltoolsError):
        make()
