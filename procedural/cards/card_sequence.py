"""A sequence of cards that can also be searched by name."""

from collections.abc import Iterator, Sequence
from typing import overload

from .card import MAX_CARDS, Card
from .portraits.card_names import card_named


class CardSequence(Sequence[Card]):
    """The part of `Deck` that finds cards: by index, by name, or as a card."""

    cards: tuple[Card, ...]

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    @overload
    def __getitem__(self, key: int | str) -> Card: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, key: int | str | slice) -> Card | tuple[Card, ...]:
        """Return a card by its index, or by its name in any case: "Queen of hearts", "queen_of_hearts" or "QH"."""
        if not isinstance(key, str):
            return self.cards[key]
        if not (card := self._find(key)):
            raise KeyError(key)
        return card

    def _find(self, name: str) -> Card | None:
        wanted = name.replace("_", " ").casefold()
        if found := next((card for card in self if card.name.replace("_", " ").casefold() == wanted), None):
            return found
        standard = card_named(name)
        return next((card for card in self if standard and card.name == standard.name), None)

    def __contains__(self, card: object) -> bool:
        """Say whether it holds this card, or one of this name."""
        return self._find(card) is not None if isinstance(card, str) else card in self.cards

    def index(self, card: object, start: int = 0, stop: int = MAX_CARDS) -> int:
        """Return the place of a card, or of the first with this name."""
        return self.cards.index(self._find(card) if isinstance(card, str) else card, start, stop)

    def count(self, card: object) -> int:
        """Count how often it lists a card, or cards of this name."""
        if not isinstance(card, str):
            return self.cards.count(card)
        found = self._find(card)
        return sum(one.name == found.name for one in self) if found else 0
