"""A large photo is searched on only some of its pixels."""

import numpy as np
import pytest

from pixeltools import recolor

SIDE, RED = 2000, (215, 25, 30)
ALONG = np.arange(900, 1000)


@pytest.fixture(scope="module")
def wall():
    return np.random.default_rng(0).integers(120, 132, (SIDE, SIDE, 1), np.uint8).repeat(3, axis=2)


@pytest.mark.parametrize("shift", range(0, 5, 2))
def test_a_thread_of_one_pixel_changes_whichever_way_it_runs(wall, shift):
    threads = [
        (200 + shift, ALONG),
        (ALONG, 200 + shift),
        (ALONG, ALONG + shift),
        (ALONG + 500, 2400 - ALONG + shift),
    ]
    photo = wall.copy()
    for thread in threads:
        photo[thread] = RED
    result = recolor(photo)
    for thread in threads:
        assert (result[thread].argmax(axis=1) == 2).all()
    assert (result != photo).any(axis=2).sum() < 2 * len(threads) * len(ALONG)
