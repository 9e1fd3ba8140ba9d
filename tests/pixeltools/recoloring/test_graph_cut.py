from itertools import product

import numpy as np
import pytest

from pixeltools.recoloring.select.graph_cut import minimum_cut


@pytest.mark.parametrize("seed", range(20))
def test_no_other_cut_of_a_small_graph_is_worth_more(seed):
    rng = np.random.default_rng(seed)
    gains, costs, (first, second) = rng.normal(0, 1, 10), rng.random(18), rng.integers(10, size=(2, 18))

    def worth(sides):
        return sides @ gains - (sides[..., first] != sides[..., second]) @ costs

    every_cut = np.array(list(product([False, True], repeat=10)))
    assert worth(minimum_cut(gains, first, second, costs)) == pytest.approx(worth(every_cut).max(), abs=0.02)


def test_an_excluded_node_stays_out_however_hard_it_is_pulled():
    sides = minimum_cut(np.array([100, -np.inf]), np.array([0]), np.array([1]), np.array([50.0]))
    assert sides.tolist() == [True, False]
