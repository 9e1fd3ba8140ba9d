"""SetCard and Pair: a children's set is a list of pairs of cards that match."""

from collections.abc import Callable
from typing import NamedTuple

from procedural.cards.artwork.easel import Design, Easel


class SetCard(NamedTuple):
    name: str
    draw: Callable[[Easel, Design], None]
    """It is pickled, so it is a function at the top of a module, or a partial of one."""


class Pair(NamedTuple):
    match: str
    """The same in every language."""
    first: SetCard
    second: SetCard
    """The card that matches the first, which may be that card again, or its reverse on a flashcard."""
