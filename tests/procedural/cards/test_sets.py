import pickle
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from string import ascii_uppercase

import numpy as np
import pytest
from scipy import ndimage

from pixeltools import Picture, PixeltoolsError, save
from pixeltools.color import parse_color, to_hex
from procedural import Deck, Theme
from procedural.cards.artwork.sets import alphabet
from procedural.cards.artwork.sets.names import SETS, is_set
from tests.locations import ROOT
from tests.viewers import on_white, pdfium

pytestmark = pytest.mark.usefixtures("folder")
PAIRS = {"animals": 24, "shapes": 18, "letters": 26, "counting": 20, "sums": 19}
LETTER_ROWS = 35  # of `inner` at 70 pixels, above the picture


def inner(card, width):
    """Its pixels inside the rim."""
    edge = round(0.1 * width * min(card.size) / card.size.width)
    return card.render(width)[edge:-edge, edge:-edge, :3].astype(int)


def ink_of(card):
    return inner(card, 70).min(axis=2) < 130


def blobs(mask):
    """Not counting the specks into which a threshold breaks a thin line."""
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    return (np.bincount(labels.ravel())[1:] > 4).sum()


@pytest.mark.parametrize("name", SETS)
def test_a_set_prints_as_whole_pairs_with_a_file_each(name):
    deck = Deck.custom(f"set:{name}", pairs=True)
    copies = Counter(card.match for card in deck for _ in range(card.count))
    assert list(copies.values()) == [2] * PAIRS[name]
    assert len({card.name.casefold() for card in deck}) == len(deck)
    assert np.array_equal(pickle.loads(pickle.dumps(deck[-1])).render(40), deck[-1].render(40))


def test_letters_pair_up_and_differ_even_upside_down():
    deck = Deck.custom("set:letters")
    for letter in ascii_uppercase:
        assert deck[f"Capital {letter}"].match == deck[f"Small {letter}"].match
    inks = {card.name: ink_of(card)[:LETTER_ROWS] for card in deck}
    for one, other in combinations(inks, 2):
        assert (inks[one] ^ inks[other]).sum() > 15, (one, other)
    for one, other in ("bq", "dp", "nu"):
        turned = inner(deck[f"Small {other}"], 70)[::-1, ::-1]
        differs = np.abs(inner(deck[f"Small {one}"], 70) - turned).max(axis=2) > 30
        assert differs.mean() > 0.5  # The letters alone cover less than a fifth.


def test_a_letter_shares_its_picture_with_its_partner_alone():
    assert [word[0] for word in alphabet.PICTURES] == list(ascii_uppercase)
    pictures = [inner(card, 70)[LETTER_ROWS + 1 : -10] for card in Deck.custom("set:letters")]
    assert all(map(np.array_equal, pictures[::2], pictures[1::2]))
    assert min(np.abs(one - other).mean() for one, other in combinations(pictures[::2], 2)) > 10


@pytest.mark.parametrize("animal", ["Rabbit", "Lion"])
def test_the_tallest_animals_have_sky_above_them_on_a_letter_card(animal):
    sky = parse_color(alphabet.PICTURES[animal].sky)[:3]
    is_sky = (inner(Deck.custom("set:letters")[f"Capital {animal[0]}"], 300) == sky).all(axis=2)
    assert is_sky[is_sky[:, 0].argmax()].all()


def test_a_capital_is_large():
    assert ink_of(Deck.custom("set:letters")["Capital H"])[:LETTER_ROWS].any(axis=1).sum() >= 28  # of 98


@pytest.mark.parametrize(("size", "width"), [("poker", 250), ("index", 500)])
def test_a_counting_card_shows_as_many_things_as_its_numeral(size, width):
    cards = list(Deck.custom("set:counting", size=size))
    for number, (numeral, things) in enumerate(zip(cards[::2], cards[1::2], strict=True), 1):
        assert numeral.name == str(number) and numeral.match == things.match
        assert blobs(ndimage.binary_fill_holes(inner(things, width).min(axis=2) < 140)) == number


def test_sums_are_right_with_one_to_an_answer_and_follow_the_seed():
    def sums(seed):
        cards = list(Deck.custom("set:sums", seed=seed))
        answers = {card.match: int(card.name) for card in cards[1::2]}
        assert list(answers.values()) == list(range(2, 21))
        for card in cards[::2]:
            assert sum(map(int, card.name.split(" plus "))) == answers[card.match]
        return [card.name for card in cards]

    assert sums(1) == sums(1) != sums(2)


@pytest.mark.parametrize(("size", "width"), [("poker", 90), ("index", 180)])
def test_a_sum_has_each_term_in_counters_that_are_large_enough_to_count(size, width):
    for card in Deck.custom("set:sums", seed=5, size=size).cards[::2]:
        red, green, blue = card.render(width)[..., :3].astype(int).transpose(2, 0, 1)
        reds, yellows = red - green > 110, green - blue > 110
        for term, counters in zip(card.name.split(" plus "), (reds, yellows), strict=True):
            assert blobs(counters) == int(term)
            assert counters.sum() / int(term) > 55  # a disc 8 pixels across has 50


@pytest.mark.parametrize("name", ["letters", "counting", "sums"])
def test_the_rim_does_not_tell_the_partner(name):
    rims = [card.picture().get_color(50, 525) for card in Deck.custom(f"set:{name}")]
    assert len(set(rims[::2])) == len(set(rims[1::2])) == 1 and rims[0] != rims[1]


def test_shapes_differ_without_their_colours():
    outlines = [inner(card, 100)[:85].min(axis=2) < 170 for card in Deck.custom("set:shapes")]
    assert min((one ^ other).sum() for one, other in combinations(outlines, 2)) > 100


@pytest.mark.parametrize("name", SETS)
def test_a_flashcard_has_another_face_behind_it(name):
    deck = Deck.custom(f"set:{name}", "midnight", size="a7", two_sided=True)
    assert [card.count for card in deck] == [1] * PAIRS[name]
    assert not np.array_equal(deck[0].render(60), deck[0].back.render(60))


def test_pictures_look_the_same_as_curves():
    letters = Deck.custom("set:letters")
    for card in [*Deck.custom("set:animals").cards[::3], letters["Small q"], letters[-1], letters.back]:
        save(card.picture(), "card.pdf")
        drawn = on_white(card.picture().render(0.4)).astype(int)
        assert np.abs(pdfium("card.pdf", 0.4)[:420, :300, :3] - drawn).mean() < 3, card.name


def test_a_font_file_writes_the_letters():
    font = ROOT / "assets/fonts/NotoSerif-Bold.ttf"
    usual, serif = (ink_of(Deck.custom("set:letters", font=file)["Small g"]) for file in (None, font))
    assert (usual ^ serif).sum() > 100


@pytest.mark.parametrize("look", [{}, {"back_text": "Ada"}, {"size": "index"}, {"size": "tarot"}])
def test_the_back_is_the_same_upside_down(look):
    # A card renders only half of such a back, so its picture is asked.
    pixels = Deck.custom("set:sums", **look).back.picture().render(0.2).astype(int)
    assert (np.abs(pixels - pixels[::-1, ::-1]).max(axis=2) > 60).mean() < 0.001


def test_the_back_is_a_childs_in_the_chosen_colour():
    def ground(*theme, **look):
        return to_hex(Deck.custom("set:sums", *theme, **look).back.picture().get_color(48, 525))

    red, _, blue = parse_color(ground())[:3]
    assert blue > 2 * red
    assert ground("garden") == Theme.load("garden").back_color
    assert ground(back_color=Theme.load().back_color) == Theme.load().back_color
    plain, named = (Deck.custom("set:sums", back_text=text).back.render(60) for text in ("", "Ada"))
    assert not np.array_equal(plain, named)


def test_a_chosen_back_or_a_themes_picture_comes_first():
    save(Picture(750, 1050, "teal"), "own.png")
    for look in (
        {"back": "tartan"},
        {"back": "auto"},
        {"theme": replace(Theme.load(), back_style="own.png")},
    ):
        backs = (deck.back.render(40) for deck in (Deck.custom("set:sums", **look), Deck.standard(**look)))
        assert np.array_equal(*backs)


def test_the_box_has_the_backs_colour(cli):
    cli("deck box.pdf --format box --cards set:sums --back-text Ada")
    sky = Deck.custom("set:sums").back.picture().get_color(48, 525)[:3]
    assert (np.abs(pdfium("box.pdf", 0.5)[..., :3].astype(int) - sky).max(axis=2) < 4).mean() > 0.1


def test_a_file_of_that_name_comes_first(monkeypatch):
    assert is_set("set:anything") and is_set(Path("set:sums")) and not is_set("sums")
    monkeypatch.setattr("os.path.exists", lambda path: True)  # Windows cannot name a file so.
    assert not is_set("set:sums")


def test_the_command_lists_and_writes_sets(cli):
    assert all(f"set:{name}" in cli("deck --list").out for name in SETS)
    cli("deck out --cards set:letters --width 40 --only *_a --back tartan")
    assert {"capital_a.png", "small_a.png"} <= {path.name for path in Path("out").iterdir()}


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("set:animls", "Did you mean 'set:animals'?"),
        ("set:", "set:counting"),
        ("set:sums --captions", "--captions does not go"),
        ("set:sums --as-is", "--as-is does not go"),
        ("set:sums --layout party", "--layout does not go"),
        ("set:sums --index jumbo", "--index does not go"),
        ("set:sums --watch", "a set has none"),
    ],
)
def test_what_makes_no_sense_is_refused_by_name(flags, said, refused):
    assert said in refused(f"deck out --cards {flags}", status=2 if "--" in flags else 1)


def test_python_refuses_by_name_too():
    with pytest.raises(PixeltoolsError, match="fit does not go with set:animals"):
        Deck.custom("set:animals", fit="cover")
