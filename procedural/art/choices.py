"""Seeded choices, in which consecutive seeds get different options."""

from collections.abc import Sequence
from typing import TypeVar

from procedural.seeds import random_source

Option = TypeVar("Option")


def pick_by_seed(seed: int, purpose: str, options: Sequence[Option]) -> Option:
    """Pick an option by seed. Seed 0 gets the first, and each comes once before they are shuffled again."""
    count = len(options)
    if count < 3:
        return options[seed % count]
    deal, place = divmod(int(seed), count)
    order = _shuffle(deal, purpose, count)
    if deal and order[0] == _shuffle(deal - 1, purpose, count)[-1]:  # It would come twice running.
        order[0], order[1] = order[1], order[0]
    return options[order[place]]


def _shuffle(deal: int, purpose: str, count: int) -> list[int]:
    order: list[int] = random_source(deal, purpose).permutation(count).tolist()
    if deal in (0, -1):  # The first option opens deal 0, so it must not close the deal before.
        order.remove(0)
        order.insert(0 if deal == 0 else 1, 0)
    return order
