"""The rules, as a frozen state. A move that the rules ignore returns an equal state."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from pixeltools import PixeltoolsError
from procedural.cards.playing_cards import PACK

MAX_PLAYERS = 27
HINTS = 3


class Matchable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def match(self) -> str: ...


class TableCard(NamedTuple):
    name: str
    match: str
    source: int
    """Its place in the deck that it was dealt from."""


@dataclass(frozen=True)
class Game:
    """One moment of a game of memory. Start with `deal`; each move returns the next moment.

    Players and places on the table are numbered from 0.

    Attributes:
        cards: The card dealt to each place, with its `name` and what it must `match`.
        owners: For each card, who has won it.
        hints_left: For each player, how many hints remain.
        moves: How many times each player has turned up two cards.
        face_up: The places of the cards that are showing: none, one or two.
        hinted: The place that a hint points to, or None.
        turn: The player who is to move.

    >>> game = Game.deal(players=3, seed=7).flip(0).hint()
    >>> game.flip(game.hinted).scores
    (2, 0, 0)
    """

    cards: tuple[TableCard, ...]
    owners: tuple[int | None, ...]
    hints_left: tuple[int, ...]
    moves: tuple[int, ...]
    face_up: tuple[int, ...] = ()
    hinted: int | None = None
    turn: int = 0

    @classmethod
    def deal(
        cls,
        players: int = 2,
        seed: int | None = None,
        *,
        pairs: int | None = None,
        deck: Iterable[Matchable] | None = None,
    ) -> "Game":
        """Deal a shuffled table: all the deck's pairs, or a sample. A card without a partner is doubled.

        Args:
            players: How many, from 1 to 27.
            seed: The same seed gives the same table. None gives a new one each time.
            pairs: How many pairs to deal, or None for all.
            deck: A `Deck`, or any cards with a `name` and a `match`. The standard pack by default.

        Returns:
            The game before its first move.

        >>> len(Game.deal(pairs=6).cards)
        12
        """
        shuffler = random.Random(seed)
        available = pairs_in(PACK if deck is None else deck)
        if pairs is not None and pairs not in range(1, len(available) + 1):
            raise PixeltoolsError(
                f"this deck has {len(available)} pairs. Ask for 1 to {len(available)}, not {pairs}."
            )
        cards = [card for pair in shuffler.sample(available, pairs or len(available)) for card in pair]
        shuffler.shuffle(cards)
        return cls.from_cards(cards, players)

    @classmethod
    def from_cards(cls, cards: Iterable[TableCard], players: int) -> "Game":
        """Start a game with the cards in this order."""
        if not isinstance(players, int) or not 1 <= players <= MAX_PLAYERS:
            raise PixeltoolsError(f"the game is for 1 to {MAX_PLAYERS} players, not {players!r}.")
        table = tuple(cards)
        return cls(table, (None,) * len(table), (HINTS,) * players, (0,) * players)

    @property
    def scores(self) -> tuple[int, ...]:
        """How many cards each player has won."""
        return tuple(self.owners.count(player) for player in range(len(self.moves)))

    @property
    def on_table(self) -> tuple[int, ...]:
        return tuple(index for index, owner in enumerate(self.owners) if owner is None)

    @property
    def over(self) -> bool:
        """Whether every card has been won."""
        return None not in self.owners

    @property
    def winners(self) -> tuple[int, ...]:
        """The players with the most cards. Empty until the game is over."""
        scores = self.scores
        return tuple(player for player, score in enumerate(scores) if self.over and score == max(scores))

    def flip(self, index: int) -> "Game":
        """Turn a card up. A match is won at once; a mismatch stays up until `turn_over`.

        Args:
            index: The card's place in `cards`.

        Returns:
            The next state. It is unchanged if the card is gone or showing, or if two are up.

        >>> Game.deal(pairs=1).flip(0).flip(1).winners
        (0,)
        """
        if index not in self.on_table or index in self.face_up or len(self.face_up) == 2:
            return self
        if not self.face_up:
            return replace(self, face_up=(index,))
        pair = (self.face_up[0], index)
        game = replace(self, face_up=pair, hinted=None, moves=self._add_to_mover(self.moves, 1))
        if self.cards[pair[0]].match != self.cards[index].match:
            return game
        owners = tuple(self.turn if place in pair else owner for place, owner in enumerate(self.owners))
        return replace(game, owners=owners, face_up=())

    def turn_over(self) -> "Game":
        """Turn a mismatch face down, and pass the turn on.

        Returns:
            The next state. It is unchanged unless two cards are up.

        >>> game = Game.deal(seed=7).flip(0).flip(1).turn_over()
        >>> game.face_up, game.turn
        ((), 1)
        """
        if len(self.face_up) < 2:
            return self
        return replace(self, face_up=(), turn=(self.turn + 1) % len(self.moves))

    def hint(self) -> "Game":
        """Spend one of the player's hints, to point `hinted` at the match of the card that is up.

        Returns:
            The next state. It is unchanged unless one card is up, it has no hint yet, and the player has one left.

        >>> game = Game.deal(pairs=1).flip(0).hint()
        >>> game.hinted, game.hints_left
        (1, (2, 3))
        """
        if len(self.face_up) != 1 or self.hinted is not None or not self.hints_left[self.turn]:
            return self
        (shown,) = self.face_up
        mate = next(i for i in self.on_table if i != shown and self.cards[i].match == self.cards[shown].match)
        return replace(self, hinted=mate, hints_left=self._add_to_mover(self.hints_left, -1))

    def _add_to_mover(self, counts: tuple[int, ...], amount: int) -> tuple[int, ...]:
        return tuple(count + amount if player == self.turn else count for player, count in enumerate(counts))


def pairs_in(deck: Iterable[Matchable]) -> list[tuple[TableCard, TableCard]]:
    """Pair up a deck's cards by their `match`. One that is left over is doubled."""
    groups: dict[str, list[TableCard]] = defaultdict(list)
    for source, card in enumerate(deck):
        count = getattr(card, "count", 1)
        copies = count if isinstance(count, int) else 1
        groups[card.match] += [TableCard(card.name, card.match, source)] * copies
    pairs = []
    for group in groups.values():
        # Each is paired with one from the other half, so that a picture meets its word and not its own copy.
        half = (len(group) + 1) // 2
        pairs += list(zip(group[:half], [*group[half:], group[-1]], strict=False))
    if not pairs:
        raise PixeltoolsError("the deck has no cards.")
    return pairs
