from pathlib import Path

import numpy as np
import pytest

from demos.memory.word_cards import load_word_deck
from pixeltools import PixeltoolsError
from procedural import Deck
from tests.scenes import noise, write

pytestmark = pytest.mark.usefixtures("folder")
LANGUAGES = "English,Deutsch\ndog,Hund\nspeed limit,Geschwindigkeitsbegrenzung\n"


def deck_of(text, theme="classic", **options):
    Path("words.csv").write_text(text, encoding="utf-8")
    return load_word_deck("words.csv", theme, **options)


def ink_of(card):
    """The rows and columns of its dark pixels, at 300×200."""
    pixels = card.render(300)
    return np.nonzero((pixels[..., :3].max(axis=2) < 60) & (pixels[..., 3] == 255))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (LANGUAGES, {}),
        (LANGUAGES, {"no_header": True}),
        (LANGUAGES, {"columns": {"title": "Deutsch", "pair_title": "English"}}),
        ("word,translation,count,notes\nbank,Bank,2,x\nbank,Ufer\nhill,Berg,0\nalone\nhand,hand", {}),
        ("cat\ndog\ncat", {}),
        ("text\nThe quick brown fox jumps over the lazy dog again.", {}),
    ],
)
def test_the_cards_are_those_that_saved_games_know(text, options):
    deck, usual = deck_of(text, **options), Deck.custom("words.csv", **options)
    assert [(one.name, one.match, one.count) for one in deck] == [
        (one.name, one.match, one.count) for one in usual
    ]
    assert (deck.warnings, deck.notes, deck.sources) == (usual.warnings, usual.notes, usual.sources)
    assert deck.size.width / deck.size.height == 1.5


def test_only_words_are_redrawn():
    write("a.png", noise(40, 40))
    for text in ("title,image\ncat,a.png", "title,pair image\ncat,a.png", "title,cost\ncat,\ndog,3"):
        assert deck_of(text) is None
    assert load_word_deck(".", "classic") is None
    with pytest.raises(PixeltoolsError, match="gone"):
        load_word_deck("gone.csv", "classic")


def test_each_language_has_one_back_with_its_heading():
    english, german, *others = (card.back for card in deck_of(LANGUAGES))
    assert others == [english, german] and (english.name, german.name) == ("English", "Deutsch")


@pytest.mark.parametrize("text", ["front,back\ndog,Hund", "dog,Hund\ncat,Katze"])
def test_backs_without_a_heading_differ_in_colour_and_in_pattern(text):
    backs = [card.back for card in deck_of(text)][:2]
    assert [back.name for back in backs] == ["Back", "Back"]
    first, second = (back.render(150)[10:-10, 10:-10, :3].reshape(-1, 3) for back in backs)
    assert np.abs(first.mean(axis=0) - second.mean(axis=0)).max() > 60
    assert abs(np.corrcoef(first.sum(axis=1), second.sum(axis=1))[0, 1]) < 0.3


def test_other_cards_keep_the_decks_back():
    assert not any(card.back for card in (*deck_of("word\ncat\ndog"), *deck_of(LANGUAGES, back="tartan")))
    assert [bool(card.back) for card in deck_of("word,answer\ncat\ndog,Hund")] == [False, True, True]


def test_words_fill_the_card_and_stay_inside_its_frame():
    deck = deck_of("word\nHund\nGeschwindigkeitsbegrenzung\nWhere is the station?\nأين محطة القطار؟")
    for card, least_height in zip(deck, (65, 25, 100, 100), strict=True):
        rows, columns = ink_of(card)
        assert rows.max() - rows.min() + 1 >= least_height and np.ptp(columns) > 220
        assert rows.min() > 10 and rows.max() < 190 and columns.min() > 10 and columns.max() < 290
