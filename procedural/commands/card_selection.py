"""`--only` and `--guides`: a deck as its designer wants to see it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from procedural.cards.card import Card
from procedural.cards.deck import Deck
from procedural.cards.guides import with_guides
from procedural.cards.layouts.slugs import slug
from procedural.cards.portraits.card_names import card_named


def select_cards(deck: Deck, names: Sequence[str]) -> Deck:
    """Return a deck of the named cards. A name that matches nothing may be a list, with commas."""
    chosen: set[Card] = set()
    for written in names:
        for name in [written] if _find_cards(deck, written) else written.split(","):
            if not (found := _find_cards(deck, name)):
                known = (card.name.lower() for card in deck)
                hint = suggestion(name, known) or " For part of a name, add a *, in quotes."
                raise PixeltoolsError(f"there is no card {name.strip()!r}.{hint}")
            chosen.update(found)
    return _derive_deck(deck, (card for card in deck if card in chosen), deck.back)


def add_guides(deck: Deck) -> Deck:
    backs = {card.back: with_guides(card.back) for card in deck if card.back}
    cards = (replace(with_guides(card), back=card.back and backs[card.back]) for card in deck)
    return _derive_deck(deck, cards, with_guides(deck.back))


def _find_cards(deck: Deck, name: str) -> list[Card]:
    """Match a whole name in any case, else its letters with * for any text, else a name as --court takes it: QH."""
    if exact := [card for card in deck if card.name.casefold() == name.strip().casefold()]:
        return exact
    pattern = ".*".join(re.escape(_letters_of(part)) for part in re.split(r"\*+", name))
    if pattern and (alike := [card for card in deck if re.fullmatch(pattern, _letters_of(card.name))]):
        return alike
    if standard := card_named(name):
        return [card for card in deck if card.name == standard.name]
    return []


def _letters_of(name: str) -> str:
    """Reduce a name to its letters and digits, so that a card's name and its file's are equal."""
    return re.sub(r"[\W_]+", "", slug(name))


def _derive_deck(deck: Deck, cards: Iterable[Card], back: Card) -> Deck:
    cards = list(cards)
    first = cards[0]
    if first.piece.reverse() != back.piece and first.back:  # The deck's back is for another kind of piece.
        cards = [card if card.back else replace(card, back=back) for card in cards]
        back = first.back
    changed = Deck(cards, back)
    changed.sources |= deck.sources
    return changed
