"""Decks and cards as a programmer uses them."""

import io
import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pytest
from PIL import Image

from pixeltools import Picture
from procedural import Card, Deck, export_png

DECK = Deck.standard()


def test_standard_cards_know_their_rank_suit_and_colour(folder):
    export_png(DECK, "cards", width=20)
    for deck in (DECK, Deck.load("cards")):
        facts = [
            (deck[name].rank, deck[name].suit, deck[name].color) for name in ("QH", "10s", "a♣", "red joker")
        ]
        assert facts == [
            ("queen", "hearts", "red"),
            ("10", "spades", "black"),
            ("ace", "clubs", "black"),
            ("joker", None, "red"),
        ]
    assert Counter(card.suit for card in DECK) == {
        "spades": 13,
        "hearts": 13,
        "diamonds": 13,
        "clubs": 13,
        None: 2,
    }
    own = Card("QH", Picture(750, 1050))
    assert (own.rank, own.suit, own.color) == (None, None, None)
    assert Deck([*DECK, own])["qh"] is own


def test_a_deck_is_a_sequence():
    assert isinstance(DECK, Sequence)
    assert len(set(random.Random(1).sample(DECK, 5))) == 5
    assert [card.name for card in DECK[1:3]] == ["2 of spades", "3 of spades"]
    assert (next(reversed(DECK)).name, DECK.index(DECK["AH"]), DECK.count(DECK[0])) == ("Black joker", 13, 1)
    assert (DECK.index("AH"), (DECK + DECK).count("QH"), DECK.count("QX")) == (13, 2, 0)
    assert "QH" in DECK and DECK[3] in DECK and "QX" not in DECK
    with pytest.raises(KeyError):
        DECK["QX"]


def test_added_decks_keep_their_backs_and_sizes(folder):
    double = DECK + Deck.standard()
    assert len(double) == 108 and not any(card.back for card in double)
    other = Deck(Deck.standard("midnight", size="mini")[:2], Picture(525, 750, "teal"))
    mixed = Deck(DECK[:1]) + other
    assert [card.back for card in mixed] == [None, other.back, other.back]
    export_png(mixed + mixed, "cards", dpi=30)
    assert [round(card.size.width) for card in Deck.load("cards")] == [750, 525, 525] * 2
    export_png(mixed + Deck([Card("Chip", Picture(64, 64))], Picture(64, 64)), "chips", dpi=30)
    assert Deck.load("chips")["chip"].size == pytest.approx((64, 64), abs=0.01)
    with pytest.raises(TypeError):
        DECK + 1


def test_cards_and_decks_show_themselves_in_a_notebook():
    cards = [Card(color, Picture(750, 1050, color)) for color in ("red", "blue")]
    shown = Image.open(io.BytesIO(cards[0]._repr_png_()))
    assert 260 <= shown.width < shown.height < 400 and shown.getpixel((99, 99)) == (255, 0, 0, 255)
    sheet = np.asarray(Image.open(io.BytesIO(Deck(cards * 500, Picture(750, 1050, "lime"))._repr_png_())))
    assert max(sheet.shape) < 1500
    assert all((sheet == color).all(axis=2).any() for color in ((255, 0, 0), (0, 0, 255), (0, 255, 0)))
    assert repr(cards[0]) == "<Card 'red'>"
