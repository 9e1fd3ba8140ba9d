import dataclasses
from itertools import combinations
from operator import attrgetter
from pathlib import Path

import numpy as np
import pytest
from skimage import color, measure

from pixeltools import Picture, PixeltoolsError, circle
from pixeltools.color.parsing import parse_color
from procedural import Card, Deck, Theme
from procedural.cards.artwork.backs.back import style_names
from procedural.cards.artwork.courts.house import HOUSE
from tests.locations import FIXTURES
from tests.scenes import RED, WHITE, blocks, write

SUITS = ["spades", "hearts", "diamonds", "clubs"]


def blobs(pixels, ink):
    return measure.regionprops(measure.label((pixels[..., :3] == parse_color(ink)[:3]).all(axis=2)))


def test_the_pack_pairs_by_rank_and_colour():
    deck = Deck.standard()
    assert len({card.name for card in deck}) == 54
    assert all([other.match for other in deck].count(card.match) == 2 for card in deck)
    assert deck["7_of_hearts"].match == deck["7 of Diamonds"].match != deck["7 of clubs"].match
    assert deck["Red joker"].match == deck["Black joker"].match


@pytest.mark.parametrize(
    "options",
    [{}, {"index": "jumbo"}, {"size": "mini"}, {"size": "square"}, {"size": "tarot"}, {"size": "bridge"}],
)
def test_pips_counted_from_the_pixels(options):
    deck, theme = Deck.standard(**options), Theme.load()
    for suit in SUITS:
        for number, rank in enumerate(["ace", *range(2, 11)], 1):
            pixels = deck[f"{rank} of {suit}"].render(400)
            inner = [
                blob
                for blob in blobs(pixels, getattr(theme, suit))
                if abs(blob.centroid[1] - 200) < 100 and blob.area > 400
            ]
            assert len(inner) == number, (rank, suit)


@pytest.mark.parametrize("style", style_names())
def test_backs_are_the_same_upside_down_and_follow_their_seed(style):
    back = Deck.standard(back=style, seed=3, back_text="Ab").back
    # The picture is rendered whole, without the shortcut that mirrors one half.
    whole = back.picture().render(0.4).astype(int)
    assert np.abs(whole - whole[::-1, ::-1]).mean() < 0.5
    assert np.abs(whole - back.render(300))[20:-20].mean() < 1.5
    assert np.array_equal(
        back.render(300), Deck.standard(back=style, seed=3, back_text="Ab").back.render(300)
    )
    assert not np.array_equal(
        back.render(300), Deck.standard(back=style, seed=4, back_text="Ab").back.render(300)
    )


def test_every_card_rendered_by_halves_matches_its_whole_picture():
    for card in Deck.standard():
        if card.face.two_way:
            error = np.abs(card.picture().render(0.4).astype(int) - card.render(300))[20:-20]
            assert np.percentile(error, 99.9) < 60, card.name


def test_twelve_different_people():
    for part in ("head.face", "head.headgear", "prop"):
        assert len(set(map(attrgetter(part), HOUSE.values()))) == 12
    deck = Deck.standard()
    heads = [deck[f"{rank} of {suit}"].render(90)[8:48, 30:60].astype(int) for rank, suit in HOUSE]
    assert min(np.abs(a - b).mean() for a, b in combinations(heads, 2)) > 15


@pytest.mark.parametrize(
    ("size", "trim", "tgc", "mpc"),
    [
        ("poker", (750, 1050), (825, 1125), (822, 1122)),
        ("bridge", (675, 1050), (750, 1125), (747, 1122)),
        ("tarot", (825, 1425), (900, 1500), (897, 1497)),
        ("mini", (525, 750), (600, 825), (597, 822)),
        ("square", (750, 750), (825, 825), (822, 822)),
        ("63x88mm", (744, 1039), (819, 1114), (816, 1111)),
    ],
)
def test_sizes_and_bleeds(size, trim, tgc, mpc):
    card = Deck.standard(size=size)["10 of clubs"]
    plain, wide, narrow = (card.render(bleed=bleed) for bleed in (None, "tgc", "mpc"))
    assert [one.shape[1::-1] for one in (plain, wide, narrow)] == [trim, tgc, mpc]
    assert (plain[0, 0, 3], plain[-1, -1, 3], narrow[..., 3].min()) == (0, 0, 255)
    assert np.abs(narrow[36:-36, 36:-36, :3].astype(int) - plain[..., :3]).mean() < 0.2
    rows, columns = np.nonzero(plain[..., 0] < 128)
    assert min(rows.min(), columns.min()) >= 37


def test_small_cards_get_a_jumbo_index():
    def index_height(pixels):
        top, _, bottom, _ = blobs(pixels, Theme.load().spades)[0].bbox
        return (bottom - top) / len(pixels)

    card = Deck.standard()["4 of spades"]
    assert index_height(card.render(200)) > 1.8 * index_height(card.render(400))
    assert index_height(Deck.standard(index="standard")["4 of spades"].render(200)) < 0.1


@pytest.mark.parametrize("name", Theme.names())
def test_a_printed_theme_loads_as_itself_and_draws(name, folder):
    theme = Theme.load(name)
    Path("mine.toml").write_text(theme.to_toml(), encoding="utf-16")
    assert Theme.load("mine.toml") == theme
    assert theme.warnings() == []
    assert all(card.render(60)[..., :3].std() > 5 for card in Deck.standard(name))


def test_low_ink_uses_little():
    def ink(theme):
        deck = Deck.standard(theme)
        return sum(
            (255 - card.render(300)[..., :3].mean())
            for card in (deck["King of clubs"], deck["9 of spades"], deck.back)
        )

    assert ink("low-ink") < ink("classic") / 2.5


def test_four_colours_stay_apart_without_red_or_green_vision():
    theme = Theme.load("four-color")
    linear = (np.array([parse_color(getattr(theme, suit))[:3] for suit in SUITS]) / 255) ** 2.2
    # Viénot, Brettel and Mollon's protanope and deuteranope.
    for matrix in (
        [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
        [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
    ):
        seen = color.rgb2lab((linear @ np.transpose(matrix)).clip(0, 1) ** (1 / 2.2))
        assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 25


def test_a_version_1_theme_file():
    theme = Theme.load(FIXTURES / "theme-1.toml")
    assert theme == dataclasses.replace(
        Theme.load("midnight"), hearts="orange", jack_index="B", queen_index="D", back_style="tartan"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[colors]\nharts = "red"', "Did you mean 'hearts'"),
        ('paper = "red"', "under \\[colors\\]"),
        ('[colours]\npaper = "red"', "Did you mean 'colors'"),
        ('[colors]\npaper = "bleu"', "Did you mean 'blue'"),
        ("[colors]\npaper = #fff", "not valid TOML"),
        ("[courts]\nwash = 2", "from 0 to 1"),
        ("version = 2", "Upgrade"),
        ('version = "one"', "not a version"),
        ('base = "random"', "one of classic, .* --print-theme"),
        ('[suits]\nspades = "C:\\Users\\leaf.svg"', "write / in place of"),
    ],
)
def test_theme_errors(folder, text, words):
    Path("mine.toml").write_text(text)
    with pytest.raises(PixeltoolsError, match=words):
        Theme.load("mine.toml")


def test_a_picture_given_as_a_theme_is_sent_to_its_own_flag(folder):
    write("logo.png", blocks(RED, WHITE))
    with pytest.raises(PixeltoolsError, match="use --theme-from"):
        Theme.load("logo.png")


def test_a_picture_back_is_recoloured_and_reaches_into_the_bleed(folder):
    write("back.png", blocks(RED, RED, WHITE, side=100).swapaxes(0, 1))
    pixels = Deck.standard(back="back.png", back_color="teal").back.render(150, bleed="3mm")
    assert pixels[0, 0].tolist() == pixels[80, -1].tolist() == [0, 128, 128, 255]
    assert pixels[-1, 0].tolist() == [255] * 4


def test_a_deck_of_ones_own_pictures():
    dot = Picture(600, 600).fill(circle(300, 300, 100), "red")
    deck = Deck([Card("Dot", dot, count=2), Card("Unused", dot, count=0)])
    assert (len(deck), deck[0].match, deck.back.render(60).shape) == (1, "Dot", (60, 60, 4))
    with pytest.raises(PixeltoolsError, match="one size"):
        Deck([Card("Dot", dot), Card("Other", Picture(5, 5))])
