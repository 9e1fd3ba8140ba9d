"""`--only` and `--guides`: a deck as its designer wants to see it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion

from ..cards.card import Card
from ..cards.deck import Deck
from ..cards.portraits.card_names import card_named


def only(deck: Deck, names: Sequence[str]) -> Deck:
    """A name matches in any case, also as its file has it. One that matches nothing may be a list, with commas."""
    chosen: set[Card] = set()
    for written in names:
        for name in [written] if _matching(deck, written) else written.split(","):
            if not (found := _matching(deck, name)):
                hint = (
                    suggestion(name, (card.name.lower() for card in deck)) or " For part of a name, add a *."
                )
                raise PixeltoolsError(f"there is no card {name.strip()!r}.{hint}")
            chosen.update(found)
    return _like(deck, (card for card in deck if card in chosen), deck.back)


def guided(deck: Deck) -> Deck:
    from ..cards.guides import with_guides

    backs = {card.back: with_guides(card.back) for card in deck if card.back}
    cards = (replace(with_guides(card), back=card.back and backs[card.back]) for card in deck)
    return _like(deck, cards, with_guides(deck.back))


def _matching(deck: Deck, name: str) -> list[Card]:
    exact = [card for card in deck if card.name.casefold() == name.strip().casefold()]
    pattern = re.compile(".*".join(re.escape(_bare(part)) for part in re.split(r"\*+", name)))
    found = exact or [card for card in deck if pattern.pattern and pattern.fullmatch(_bare(card.name))]
    if not found and (standard := card_named(name)):  # as --court takes it: QH
        return [card for card in deck if card.name == standard.name]
    return found


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _like(deck: Deck, cards: Iterable[Card], back: Card) -> Deck:
    changed = Deck(cards, back)
    changed.sources |= deck.sources
    return changed
