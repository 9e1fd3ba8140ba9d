import numpy as np
import pytest

import procedural
from pixeltools import Picture, PixeltoolsError

REPEATING = [procedural.stripes, procedural.checks, procedural.dots, procedural.chevrons, procedural.scales]


def ink(paint, scale=1):
    return 1 - Picture(96, 96, paint).render(scale)[..., 0] / 255


@pytest.mark.parametrize(
    "paint", [*(make(24) for make in REPEATING), procedural.rays(48, 48), procedural.noise(60)]
)
def test_pixels_are_the_average_of_their_points(paint):
    turned = paint.rotated(17, about=(48, 48))
    y, x = (np.mgrid[:768, :768] + 0.5) / 8
    right = 1 - Picture(96, 96, turned).get_color(x, y)[..., 0].reshape(96, 8, 96, 8).mean(axis=(1, 3)) / 255
    assert right.std() > 0.05
    assert np.abs(ink(turned) - right).mean() < 0.012


@pytest.mark.parametrize("make", REPEATING)
def test_it_repeats_and_when_tiny_becomes_its_average(make):
    large, tiny = ink(make(24), 4), ink(make(0.9).rotated(5))
    assert np.abs(large[:96, :96] - large[96:192, 192:288]).max() < 0.01
    assert np.abs(tiny - large.mean()).max() < 0.02


def test_noise_follows_its_seed():
    first, again, other = (ink(procedural.noise(20, seed=seed)) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert np.abs(first - other).mean() > 0.05


@pytest.mark.parametrize(("seed", "octaves"), [(0, 4), (7, 1), (3, 12)])
def test_noise_as_numbers_is_what_the_paint_draws(seed, octaves):
    x, y = np.random.default_rng(seed).uniform(0, 500, (2, 40, 50))
    shares = procedural.noise_at(x, y, 30, seed=seed, octaves=octaves)
    drawn = Picture(500, 500, procedural.noise(30, "white", "black", seed=seed, octaves=octaves))
    assert np.abs(255 * shares - drawn.get_color(x, y)[..., 0]).max() <= 0.51
    one = procedural.noise_at(x[0, 0], y[0, 0], 30, seed=seed, octaves=octaves)
    assert (type(one), one) == (float, shares[0, 0])


@pytest.mark.parametrize("wrong", [(np.inf, 0, 9), (np.nan, 0, 9), ([1, 2], [1, 2, 3], 9), (0, 0, 0)])
def test_noise_refuses_wrong_places_and_sizes(wrong):
    with pytest.raises(PixeltoolsError):
        procedural.noise_at(*wrong)


@pytest.mark.parametrize("wrong", ["4", None, float("nan")])
def test_what_is_no_number_is_refused_by_its_own_name(wrong):
    weighted = (procedural.stripes, procedural.dots, procedural.chevrons, procedural.scales)
    cases = [(make, {"size": 10, "weight": 0.5}) for make in weighted]
    cases.append((procedural.rays, {"cx": 0, "cy": 0, "count": 8, "weight": 0.5}))
    cases.append((procedural.noise, {"size": 10, "octaves": 4}))
    for make, numbers in cases:
        for name in numbers:
            with pytest.raises(PixeltoolsError, match=f"^{name} must be a finite number"):
                make(**{**numbers, name: wrong})
