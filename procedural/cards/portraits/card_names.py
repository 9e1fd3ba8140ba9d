"""A card's name as people write it: "Queen of Hearts", queen_of_hearts, QH or Q♥."""

import re
import unicodedata
from functools import cache

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from procedural.cards.playing_cards import JOKER, PACK, SUITS, PlayingCard

SEATS = (
    *(PlayingCard(rank, suit) for rank in ("king", "queen", "jack") for suit in SUITS),
    *(card for card in PACK if card.rank == JOKER),
)
"""The cards that show a person."""
_SIGNS = {"spades": "♠♤", "hearts": "♥♡❤", "diamonds": "♦♢", "clubs": "♣♧"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def card_named(written: str) -> PlayingCard | None:
    """Return the card that a name means, or None."""
    return _spellings().get(_normalize(written))


def parse_court(written: str) -> PlayingCard:
    """Parse the name of a card that shows a person: a court or a joker."""
    card = card_named(str(written))
    if card is None:
        hint = suggestion(str(written), (seat.name.lower() for seat in SEATS))
        way_out = hint or " Write it as 'queen of hearts', 'QH' or 'red joker'."
        raise PixeltoolsError(f"there is no card {written!r}.{way_out}")
    if card not in SEATS:
        raise PixeltoolsError(
            f"the {card.name.lower()} shows no person. Choose a king, a queen, a jack or a joker."
        )
    return card


def _normalize(written: str) -> str:
    plain = unicodedata.normalize("NFKC", written).casefold()
    return re.sub(f"[^\\w{''.join(_SIGNS.values())}]|_", "", plain)


@cache
def _spellings() -> dict[str, PlayingCard]:
    return {spelling: card for card in PACK for spelling in _spellings_of(card)}


def _spellings_of(card: PlayingCard) -> list[str]:
    if card.rank == JOKER:
        return [card.suit + JOKER, JOKER + card.suit]
    if card.rank.isdecimal():
        short, word = card.rank, _NUMBERS[int(card.rank) - 2]
    else:
        short, word = card.rank[0], card.rank
    suits = (card.suit, card.suit.removesuffix("s"), *_SIGNS[card.suit])
    return [
        short + card.suit[0],
        *(rank + link + suit for rank in (short, word) for link in ("", "of") for suit in suits),
        *(suit + word for suit in suits),
    ]
