"""Seeded choices among options."""

import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from procedural.seeds import random_source

Option = TypeVar("Option")


def one_of(random: np.random.Generator, options: Sequence[Option]) -> Option:
    return options[int(random.integers(len(options)))]


def sample(random: np.random.Generator, options: Sequence[Option], count: int) -> list[Option]:
    """Pick `count` options in a random order. None comes again until all have been used."""
    rounds = math.ceil(count / len(options))
    picked = [options[place] for _ in range(rounds) for place in random.permutation(len(options))][:count]
    return [picked[place] for place in random.permutation(count)]


def pick_by_seed(seed: int, purpose: str, options: Sequence[Option]) -> Option:
    """Pick an option by seed. Seed 0 gets the first, and each comes once before they are shuffled again."""
    count = len(options)
    if count < 3:
        return options[seed % count]
    cycle, place = divmod(int(seed), count)
    order = _shuffle(cycle, purpose, count)
    if cycle and order[0] == _shuffle(cycle - 1, purpose, count)[-1]:  # It would come twice running.
        order[0], order[1] = order[1], order[0]
    return options[order[place]]


def _shuffle(cycle: int, purpose: str, count: int) -> list[int]:
    order: list[int] = random_source(cycle, purpose).permutation(count).tolist()
    if cycle in (0, -1):  # The first option opens cycle 0, so it must not close the cycle before.
        order.remove(0)
        order.insert(0 if cycle == 0 else 1, 0)
    return order
