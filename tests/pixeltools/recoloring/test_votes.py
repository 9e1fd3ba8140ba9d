"""One fate for each colour."""

import numpy as np
import pytest

from pixeltools.recoloring.color_maps import Votes

RED, BLUE, NAVY = (255, 0, 0), (0, 0, 255), (0, 0, 128)


def after_voting(before, after):
    votes = Votes(lambda pixels: pixels)
    votes.add(before, after)
    return votes.apply(before)


@pytest.mark.parametrize(("staying", "fate"), [(4, BLUE), (6, RED)])
def test_pixels_that_changed_in_different_ways_vote_together(staying, fate):
    after = np.uint8([[RED] * staying + [BLUE] * 3 + [NAVY] * 2])
    assert (after_voting(np.full_like(after, RED), after) == fate).all()


def test_a_16_bit_alpha_keeps_all_its_bits():
    before = np.uint16([[(65535, 0, 0, 30001), (65535, 0, 0, 30002)]])
    after = before[..., [2, 1, 0, 3]]
    assert np.array_equal(after_voting(before, after), after)
