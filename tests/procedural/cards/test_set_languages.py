from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageFont

from pixeltools import PixeltoolsError
from procedural import Deck
from procedural.cards.artwork.sets.names import LANGUAGES, SETS, has_names, parse_languages
from procedural.cards.artwork.sets.words import word_for
from tests.locations import ROOT

pytestmark = pytest.mark.usefixtures("folder")
NAMED = ("set:animals", "set:shapes")
CATS = {
    "en": "cat",
    "es": "gato",
    "fr": "chat",
    "de": "Katze",
    "it": "gatto",
    "pt": "gato",
    "nl": "kat",
    "pl": "kot",
}


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("FR", "fr"),
        ("french", "fr"),
        ("FRANÇAIS", "fr"),
        ("espanol", "es"),
        ("Portugue\u0302s", "pt"),
        ("pt-BR", "pt"),
        ("fr_FR.UTF-8", "fr"),
        ("es-419", "es"),
        ("Dutch", "nl"),
        (" Deutsch , polish", "de pl"),
    ],
)
def test_a_language_goes_by_its_code_or_either_name(text, codes):
    assert parse_languages(text) == tuple(codes.split())


def test_only_animals_and_shapes_have_names():
    assert tuple(f"set:{name}" for name in SETS if has_names(f"set:{name}")) == NAMED
    assert has_names("set:Animals") and not has_names("animals") and not has_names(None)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_changes_the_names_and_not_the_matches(language):
    assert word_for("Cat", language) == CATS[language]
    for source in NAMED:
        deck = Deck.custom(source, language=language)
        assert [card.match for card in deck] == [card.name for card in Deck.custom(source)]
        assert len({card.name for card in deck}) == len(deck)
        assert {word_for(card.match, language)[0].isupper() for card in deck} == {language == "de"}


def test_the_round_font_has_every_letter():
    font = ImageFont.truetype(ROOT / "assets/fonts/Quicksand-Bold.ttf", 20)
    names = [card.match for source in NAMED for card in Deck.custom(source)]
    letters = {letter for name in names for language in LANGUAGES for letter in word_for(name, language)}
    assert letters > set("łżœïã")
    assert bytes(font.getmask("\u0e01")) not in {bytes(font.getmask(letter)) for letter in letters - {" "}}


def test_the_name_is_all_that_changes_on_the_card():
    english, french = (Deck.custom("set:animals", language=code)[0].render(75) for code in ("en", "fr"))
    assert np.array_equal(english[:80], french[:80]) and not np.array_equal(english, french)


def test_a_bilingual_pair_has_each_name_once():
    deck = Deck.custom("set:animals", language="fr,en")
    assert [(card.name, card.match, card.count) for card in deck.cards[:2]] == [
        ("Chat (fr)", "Cat", 1),
        ("Cat (en)", "Cat", 1),
    ]
    assert list(Counter(card.match for card in deck).values()) == [2] * 24
    assert not np.array_equal(deck["Lion (fr)"].render(60), deck["Lion (en)"].render(60))


def test_a_bilingual_flashcard_has_the_second_name_behind():
    card = Deck.custom("set:shapes", language="de,es", two_sided=True)[0]
    spanish = Deck.custom("set:shapes", language="es", two_sided=True)[0]
    assert np.array_equal(card.render(60), Deck.custom("set:shapes", language="de,es")[0].render(60))
    assert np.array_equal(card.back.render(60), spanish.back.render(60))


def test_the_command_lists_and_writes_languages(cli):
    assert "pl (Polski)" in cli("deck --list").out
    cli("deck out --cards set:animals --language German,pl --width 40 --only K*")
    assert {"katze_de.png", "kot_pl.png"} <= {path.name for path in Path("out").iterdir()}
    cli("deck abc --cards set:letters --language en_GB --width 40 --only *_a")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--cards set:animals --language klingon", "no language 'klingon'. Use en (English), es"),
        ("--cards set:animals --language fr-en", "with a comma"),
        ("--cards set:animals --language fr,", "no language ''"),
        ("--cards set:animals --language fr,French", "twice"),
        ("--cards set:animals --language fr,en,de", "one language or two"),
        ("--cards set:letters --language fr", "only English words"),
        ("--cards set:letters --language en,fr", "only English words"),
        ("--cards set:sums --language fr", "no words to translate"),
        ("--cards words.csv --language fr", "only a children's set"),
        ("--language fr", "Add --cards set:animals"),
    ],
)
def test_a_language_that_cannot_be_had_is_a_usage_error(flags, said, refused):
    Path("words.csv").write_text("title\ncat\n")
    assert said in refused(f"deck out {flags}", status=2)


def test_python_refuses_it_too():
    with pytest.raises(PixeltoolsError, match="only English words"):
        Deck.custom("set:letters", language="fr")
    with pytest.raises(PixeltoolsError, match="Did you mean 'set:animals'"):
        Deck.custom("set:animls", language="fr")
    with pytest.raises(PixeltoolsError, match="is text"):
        Deck.custom("set:animals", language=["fr", "en"])
