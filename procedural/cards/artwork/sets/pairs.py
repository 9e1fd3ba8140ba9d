"""What a set is made of."""

from collections.abc import Callable
from typing import NamedTuple

from procedural.cards.artwork.easel import Design, Easel


class SetCard(NamedTuple):
    name: str
    draw: Callable[[Easel, Design], None]
    """It is pickled, so it is a function at the top of a module, or a partial of one."""


class Pair(NamedTuple):
    front: SetCard
    partner: SetCard
    """The card that matches it, or its reverse on a flashcard."""
    twin: SetCard | None = None
    """Where a pair is one card twice, that card. The other two then serve only for flashcards."""
