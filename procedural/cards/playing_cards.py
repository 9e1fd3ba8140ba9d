"""The 54 cards as plain facts, with no art. The games' rules use these too."""

from typing import NamedTuple

SUITS = ("spades", "hearts", "diamonds", "clubs")
RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
JOKER = "joker"


class PlayingCard(NamedTuple):
    rank: str
    suit: str
    """For a joker, "red" or "black"."""

    @property
    def color(self) -> str:
        return "red" if self.suit in ("hearts", "diamonds", "red") else "black"

    @property
    def name(self) -> str:
        return (f"{self.suit} joker" if self.rank == JOKER else f"{self.rank} of {self.suit}").capitalize()

    @property
    def match(self) -> str:
        """The memory game's key, equal for the same rank and colour, and for the two jokers."""
        return JOKER if self.rank == JOKER else f"{self.color} {self.rank}"


PACK = (
    *(PlayingCard(rank, suit) for suit in SUITS for rank in RANKS),
    PlayingCard(JOKER, "red"),
    PlayingCard(JOKER, "black"),
)
