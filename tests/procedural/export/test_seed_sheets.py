"""`--preview-seeds`, and the flags for made themes and the box."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from procedural import Deck, Theme
from procedural.cards.playing_cards import PlayingCard
from procedural.export.seed_sheet import shown_cards


def cards_on(path):
    """Each card's pixels, in reading order."""
    sheet = np.asarray(Image.open(path).convert("RGB"))
    labels, _ = ndimage.label((sheet != sheet[0, 0]).any(axis=2))
    return [sheet[place] for place in ndimage.find_objects(labels) if len(sheet[place]) > 60]


def test_each_seed_shows_its_own_deck(cli):
    result = cli("deck out --preview-seeds 2 --seed 5 --theme random --size square --back fans --width 80")
    assert result.status == 0 and "2 seeds" in result.err
    expected = []
    for seed in (5, 6):
        deck = Deck.standard("random", seed, size="square", back="fans")
        names = ("king of spades", "queen of hearts", "jack of diamonds", "ace of spades", "red joker")
        expected += [card.render(80) for card in (*(deck[name] for name in names), deck.back)]
    for shown, card in zip(cards_on("out/seeds.png"), expected, strict=True):
        assert np.array_equal(shown[card[..., 3] == 255], card[card[..., 3] == 255][:, :3])
    assert not np.array_equal(expected[3], expected[9])


def test_the_sheet_prefers_cards_with_portraits_and_keeps_suits_apart():
    own = [PlayingCard("king", "clubs"), PlayingCard("jack", "hearts"), PlayingCard("joker", "black")]
    shown = shown_cards(own)
    assert set(own) <= set(shown) and len({card.suit for card in shown[:3]}) == 3


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("s.png --preview-seeds 0", "from 1 to 60"),
        ("s.png --preview-seeds 2 --layout party", "--layout does not go"),
        ("s.png --preview-seeds 2 --watch", "--watch does not go"),
        ("s.png --preview-seeds 2 --format svg", "--format does not go"),
        ("s.png --preview-seeds 2 --bleed 3mm", "--bleed does not go"),
        ("s.pdf --preview-seeds 2", "s.png"),
        ("logo.png --preview-seeds 2 --theme-from logo.png", "overwrite the input"),
        ("out --theme classic --theme-from logo.png", "Give one of them"),
        ("out --format box", "box.pdf"),
        ("cards.pdf --title Snap", "--format box"),
        ("box.pdf --format box --only ace*", "whole deck"),
    ],
)
def test_flags_that_make_no_sense_are_refused(refused, folder, line, words):
    Image.new("RGB", (40, 40), "teal").save("logo.png")
    assert words in refused(f"deck {line}", status=2)
    assert [path.name for path in folder.iterdir()] == ["logo.png"]


def test_made_themes_print_as_the_deck_would_use_them(cli):
    Image.new("RGB", (40, 40), "teal").save("logo.png")
    cli("deck random.toml --print-theme --theme random --seed 4")
    cli("deck logo.toml --print-theme --theme-from logo.png")
    assert Theme.load("random.toml") == Theme.load("random", seed=4) != Theme.load("random")
    assert Theme.load("logo.toml") == Theme.from_picture("logo.png")


def test_a_box_is_reported_as_one(cli):
    result = cli("deck box.pdf --format box --thickness 0.3 --title Snap")
    assert "Wrote a box for 54 cards to box.pdf." in result.err
    assert Path("box.pdf").read_bytes().startswith(b"%PDF")
