"""The cheapest cut of a weighted graph into two sides."""

import numpy as np

from pixeltools.arrays.pixels import Floats, Indices, Mask

_ITERATIONS = 80


def minimum_cut(gains: Floats, first: Indices, second: Indices, costs: Floats) -> Mask:
    """Find the nodes whose `gains` add up to most, less the `costs` of the edges that leave them.

    Edge `i` joins the nodes `first[i]` and `second[i]`. The method is the preconditioned primal-dual one of
    Pock and Chambolle (2011).
    """
    count = len(gains)
    steps = 1 / (np.bincount(first, costs, count) + np.bincount(second, costs, count) + 1e-6)
    sides, flows = (gains > 0).astype(float), np.zeros(len(costs))
    ahead = sides
    for _ in range(_ITERATIONS):
        flows = (flows + (ahead.take(first) - ahead.take(second)) / 2).clip(-1, 1)
        pulls = np.bincount(second, costs * flows, count) - np.bincount(first, costs * flows, count)
        moved = (sides + steps * (gains + pulls)).clip(0, 1)
        sides, ahead = moved, 2 * moved - sides
    return sides > 0.5
