"""The rules, as a frozen state."""

import random
from dataclasses import dataclass, replace

from procedural.cards.playing_cards import JOKER, PACK, PlayingCard

DEFAULT_TARGET, MAX_TARGET = 10, 9999
_VALUES = {"jack": 11, "queen": 12, "king": 13, "ace": 14, JOKER: 15}


def value_of(card: PlayingCard) -> int:
    return _VALUES.get(card.rank) or int(card.rank)


@dataclass(frozen=True)
class OverUnderGame:
    seed: int
    target: int = DEFAULT_TARGET
    wins: tuple[int, int] = (0, 0)
    """The player's, then the computer's; `cards` likewise."""
    cards: tuple[PlayingCard, ...] = ()
    shuffles: int = 0

    @property
    def over(self) -> bool:
        return max(self.wins) >= self.target

    @property
    def lead(self) -> int:
        """How much higher the player's card is."""
        return value_of(self.cards[0]) - value_of(self.cards[1])

    def next_round(self) -> "OverUnderGame":
        if self.over:
            return self
        cards = tuple(random.Random(f"{self.seed} {self.shuffles}").sample(PACK, 2))
        dealt = replace(self, cards=cards, shuffles=self.shuffles + 1)
        player, computer = self.wins
        if dealt.lead > 0:
            player += 1
        elif dealt.lead < 0:
            computer += 1
        return replace(dealt, wins=(player, computer))

    def restarted(self) -> "OverUnderGame":
        return replace(self, wins=(0, 0), cards=())
