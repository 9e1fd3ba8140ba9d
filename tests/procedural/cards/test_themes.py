"""Made themes, own suits and index letters."""

import dataclasses
import os
import pickle
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import color, data, measure

from pixeltools import Picture, PixeltoolsError
from pixeltools.color.parsing import parse_color
from procedural import Deck, Theme, export_svg
from procedural.cards.artwork.easel import Design
from procedural.cards.artwork.indices import add_indices, corner
from procedural.cards.playing_cards import PlayingCard
from procedural.cards.sizes import SIZES
from procedural.cards.themes.theme import suit_files
from procedural.export.formats.retro import retro_warnings
from tests.locations import FIXTURES

# Usual sight, and Viénot, Brettel and Mollon's protanope and deuteranope, which the themes are not made with.
EYES = np.array(
    [
        np.eye(3),
        [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
        [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
    ]
)


def rgb(*colors):
    return np.array([parse_color(one)[:3] for one in colors]) / 255


def ratio(first, second):
    darker, lighter = sorted(color.rgb2xyz(rgb(first, second))[:, 1] + 0.05)
    return lighter / darker


def gaps(first, second):
    """In CIELAB, for each kind of eye."""
    seen = color.rgb2lab((rgb(first, second) ** 2.2 @ EYES.swapaxes(1, 2)).clip(0, 1) ** (1 / 2.2))
    return np.linalg.norm(seen[:, 0] - seen[:, 1], axis=1)


def assert_legible(theme):
    assert theme.warnings() == []
    assert (theme.hearts, theme.spades) == (theme.diamonds, theme.clubs)
    _, redness, yellowness = color.rgb2lab(rgb(theme.hearts))[0]
    assert redness > 22 and -45 < np.degrees(np.arctan2(yellowness, redness)) < 68
    assert min(gaps(theme.hearts, theme.spades).min(), gaps(theme.hearts, theme.line).min()) > 20
    assert gaps(theme.warm, theme.hearts)[0] < 20
    assert gaps(theme.cool, theme.hearts)[0] > 35 and gaps(theme.cool, theme.warm).min() > 9
    assert min(ratio(theme.line, cloth) for cloth in (theme.warm, theme.cool, theme.gold)) > 1.95
    assert ratio(theme.gold, theme.panel) > 1.45
    assert ratio(theme.back_accent, theme.back_color) > 2.95


def svg(body, name="art.svg"):
    Path(name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>')
    return name


def rings(*colors):
    return "".join(
        f'<circle cx="50" cy="50" r="{45 - 12 * k}" fill="{one}"/>' for k, one in enumerate(colors)
    )


def changed(**values):
    return dataclasses.replace(Theme.load(), **values)


def test_every_random_theme_is_legible_and_they_differ():
    themes = [Theme.random(seed) for seed in range(-6, 114)]
    for theme in themes:
        assert_legible(theme)
    assert len({(theme.hearts, theme.cool, theme.back_color) for theme in themes}) == 120
    assert sum(ratio(theme.paper, "black") < 2 for theme in themes) == 20
    assert len({theme.back_style for theme in themes}) == 7
    assert len({theme.index_font for theme in themes}) == 4


def test_random_is_loaded_by_name_unless_a_file_has_it(folder):
    assert Theme.load("Random", seed=5) == Theme.random(5) != Theme.load("random")
    assert "random" not in Theme.names()
    Path("random").write_text(Theme.random(9).to_toml(), encoding="utf-8")
    assert Theme.load("random", seed=5) == Theme.random(9)


def test_any_logo_gives_a_legible_theme(folder):
    random = np.random.default_rng(1)
    for number in range(45):
        stripes = random.integers(0, 256, (1 + number % 3, 1, 3), np.uint8)
        Image.fromarray(stripes.repeat(20, 0).repeat(20, 1)).save("logo.png")
        assert_legible(Theme.from_picture("logo.png"))


@pytest.mark.parametrize(
    ("body", "exact"),
    [
        (rings("#d7262e", "#000000"), {"hearts": "#d7262e", "warm": "#d7262e", "spades": "#000000"}),
        (rings("#1877f2"), {"cool": "#1877f2", "back_color": "#1877f2"}),
        (rings("#0058a3", "#ffdb00"), {"spades": "#0058a3", "gold": "#ffdb00", "back_accent": "#ffdb00"}),
        ('<rect width="100" height="100" fill="white"/>' + rings("#00704a"), {"back_color": "#00704a"}),
        ('<rect width="100" height="100"/>' + rings("#e50914"), {"paper": "#000000", "hearts": "#e50914"}),
        (rings("#222222", "#999999"), {"spades": "#222222", "back_color": "#222222"}),
        (rings("white"), {}),
    ],
)
def test_a_logo_keeps_its_very_colours(folder, body, exact):
    theme = Theme.from_picture(svg(body))
    assert_legible(theme)
    assert {name: getattr(theme, name) for name in exact} == exact
    Path("mine.toml").write_text(theme.to_toml(), encoding="utf-8")
    assert Theme.load("mine.toml") == theme


@pytest.mark.parametrize(("name", "hues"), [("rocket", (250, 300)), ("coffee", (30, 65)), ("camera", None)])
def test_a_photo_gives_the_back_its_hue(folder, name, hues):
    Image.fromarray(getattr(data, name)()).save("photo.jpg")
    theme = Theme.from_picture("photo.jpg")
    assert_legible(theme)
    _, chroma, hue = color.lab2lch(color.rgb2lab(rgb(theme.back_color)))[0]
    assert chroma > 20 and hues[0] < np.degrees(hue) < hues[1] if hues else chroma < 2


def test_pictures_that_give_no_theme(folder):
    Image.new("RGBA", (9, 9)).save("clear.png")
    for name, words in (("clear.png", "wholly transparent"), ("none.png", "none.png")):
        with pytest.raises(PixeltoolsError, match=words):
            Theme.from_picture(name)


RING = "M50 10a40 40 0 1 1 0 80 40 40 0 1 1 0-80zM50 30a20 20 0 1 1 0 40 20 20 0 1 1 0-40z"
DISCS = '<circle cx="50" cy="50" r="40" fill="{}"/><circle cx="50" cy="50" r="20" fill="{}"/>'
SQUARE = '<rect width="100" height="100" rx="8" fill="{}"/>'


@pytest.mark.parametrize(
    "source",
    [
        RING,
        "M9000 -500a4 4 0 1 1 0 8 4 4 0 1 1 0-8zM9000 -498a2 2 0 1 0 0 4 2 2 0 1 0 0-4z",
        f'<path d="{RING}" fill-rule="evenodd" fill="white"/>',
        '<circle r="3" transform="translate(40 60) scale(9)" fill="none" stroke="red" stroke-width="2"/>',
        DISCS.format("navy", "white"),
        DISCS.format("white", "black"),
        SQUARE.format("black") + DISCS.format("white", "black"),
        SQUARE.format("white") + DISCS.format("gold", "white"),
        f'<mask id="m">{DISCS.format("white", "black")}</mask><rect width="100" height="100" mask="url(#m)"/>',
    ],
)
def test_a_ring_however_it_is_drawn_is_one_ring(folder, source):
    design = Design(changed(clubs_shape=svg(source) if source[0] == "<" else source), SIZES["poker"])
    y, x = np.mgrid[-60:60, -60:60] + 0.5
    radius = np.hypot(x, y)
    wrong = design.pip("clubs", 100).contains(x, y) != ((radius > 24) & (radius < 48))
    assert wrong.sum() < 150
    assert design.has_own_pip("clubs") and not design.has_own_pip("spades")


def test_a_die_is_not_taken_for_a_backdrop(folder):
    die = svg('<rect x="10" y="10" width="80" height="80"/><circle cx="50" cy="50" r="12" fill="white"/>')
    pip = Design(changed(clubs_shape=die), SIZES["poker"]).pip("clubs", 100)
    assert pip.contains([0, 30], [0, 30]).tolist() == [False, True]


def test_overlapping_loops_of_path_data_unite():
    pip = Design(changed(clubs_shape="M0 0h20v20h-20z M10 10h20v20h-20z"), SIZES["poker"]).pip("clubs", 100)
    assert pip.contains(0, 0)


@pytest.mark.parametrize("shape", ["M0 0H9V9H0Z", "M0 0H20V20H0ZM2 2H18V18H2Z", "M0 0H9V3H0Z", "M0 0H3V9H0Z"])
@pytest.mark.parametrize("options", [{}, {"index": "jumbo"}, {"size": "mini"}])
def test_own_pips_touch_nothing(shape, options):
    theme = changed(clubs_shape=shape)
    pixels = Deck.standard(theme, **options)["9 of clubs"].render(300)
    # Nine pips, and in each corner a pip and a figure.
    assert measure.label((pixels[..., 0] < 150) & (pixels[..., 3] > 0)).max() == 13


def test_cards_with_lopsided_pips_match_their_whole_pictures():
    deck = Deck.standard(changed(diamonds_shape="M0 0H9L0 9Z"))
    for rank in range(2, 11):
        card = deck[f"{rank} of diamonds"]
        error = np.abs(card.picture().render(0.4).astype(int) - card.render(300))[20:-20]
        assert np.percentile(error, 99.9) < 60, card.name


def test_a_theme_carries_its_pips_and_sees_a_changed_file(folder):
    theme = changed(clubs_shape=svg(rings("black")))
    sent = pickle.dumps(Deck.standard(theme)["3 of clubs"])
    svg('<path d="M0 0H90L0 90z"/>')
    os.utime("art.svg", (1, 1))
    assert pickle.dumps(changed(clubs_shape="art.svg")) != pickle.dumps(theme)
    Path("art.svg").unlink()
    export_svg(Deck([pickle.loads(sent)]), "out")
    assert "<image" not in Path("out/3_of_clubs.svg").read_text()


def test_a_version_1_file_with_suits_and_numerals(folder):
    theme = Theme.load(FIXTURES / "theme-1-suits.toml")
    assert (theme.king_index, theme.numerals_index[-1]) == ("ش", "١٠")
    assert suit_files(theme) == [str(FIXTURES / "theme-1-suits.svg")]
    ring = Design(theme, SIZES["poker"]).pip("clubs", 100)
    assert ring.contains([0, 36, 0, 55], [0, 0, 36, 0]).tolist() == [False, True, True, False]
    assert (len(retro_warnings(theme)), retro_warnings(Theme.load("tavern"))) == (2, [])
    Path("mine.toml").write_text(theme.to_toml(), encoding="utf-8")
    assert Theme.load("mine.toml") == theme


def test_the_released_keywords_are_enough():
    values = dataclasses.asdict(Theme.load("garden"))
    released = {
        name: value for name, value in values.items() if "shape" not in name and "numerals" not in name
    }
    assert len(released) == 26 and Theme(**released) == Theme.load("garden")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[suits]\nclubs = "moon.png"', "clubs shape: 'moon.png' is neither path data nor an SVG"),
        ('[suits]\nclubs = "M 0 0 L 9"', "malformed"),
        ('[suits]\nclubs = "M 0 0 L 9 9"', "next to nothing"),
        ('[suits]\nclubs = "M 0 0"', "next to nothing"),
        ('[suits]\nclubs = "art.svg"', "next to nothing"),
        ('[suits]\nclubs = "art.svg#leef"', "Did you mean 'leaf'"),
        ('[suits]\nclubs = "none.svg"', "none.svg"),
        ('[index]\nnumerals = ["II"]', "list of nine"),
        ('[index]\n10 = "X"', "numerals ="),
        ('[index]\nking = "König"', "does not fit"),
    ],
)
def test_errors(folder, text, words):
    svg('<g id="leaf"/>')
    Path("mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(PixeltoolsError, match=words):
        Theme.load("mine.toml")


def index_ink(rank, jumbo=False, **values):
    """The top left index alone, a pixel to a dot, and its box."""
    design = Design(changed(**values), SIZES["poker"], jumbo=jumbo)
    easel = design.easel()
    add_indices(easel, design, PlayingCard(rank, "black" if rank == "joker" else "spades"))
    box = corner(design, joker=rank == "joker")
    on_white = Picture(*design.size, "white").extend(design.picture(easel).snapshot().layers)
    return on_white.render()[:525, :375, :3].min(axis=2) < 160, box


@pytest.mark.parametrize("label", ["Д", "Ά", "Kn", "Å", "VIII", "ش", "ولد", "ל", "ק", "คิง", "बे", "इक्का"])
@pytest.mark.parametrize("jumbo", [False, True])
def test_letters_fill_their_corner_and_stay_in_it(label, jumbo):
    ink, box = index_ink("king", jumbo, king_index=label)
    pip_top = int(525 + box.bottom - 1.03 * box.pip_height)
    assert not ink[pip_top - 4 : pip_top].any()
    rows, columns = np.nonzero(ink[:pip_top])
    assert rows.min() >= 38 and columns.min() >= 38 and columns.max() <= 375 + box.right + 1
    assert max(np.ptp(rows) / box.letter_height, np.ptp(columns) / box.width) > 0.8


@pytest.mark.parametrize(
    ("word", "rows"), [("ДЖОКЕР", 6), (unicodedata.normalize("NFD", "ÇAŞ"), 3), ("जोकर", 1)]
)
def test_the_jokers_word_is_stacked_by_letter_unless_its_script_joins(word, rows):
    ink, _ = index_ink("joker", joker_index=word)
    assert measure.label(ink.any(axis=1)).max() == rows


def test_arabic_stays_joined_on_the_joker():
    assert measure.label(index_ink("joker", joker_index="سلم")[0]).max() == 1


def test_a_right_to_left_word_begins_at_the_top_of_the_joker():
    ink, _ = index_ink("joker", joker_index="שיייי")  # One large letter, and then four small ones.
    letters = measure.regionprops(measure.label(ink))
    assert max(letters, key=lambda letter: letter.area) is min(letters, key=lambda letter: letter.centroid[0])


def test_numerals_replace_the_figures():
    ink, _ = index_ink("3", index_font="sans-bold", numerals_index=["l" * min(n, 4) for n in range(2, 11)])
    assert measure.label(ink).max() == 3 + 1


def test_a_letter_that_no_font_has():
    with pytest.raises(PixeltoolsError, match=r"index letter .*U\+10FFFD.*\[fonts\]"):
        index_ink("king", king_index="\U0010fffd")


def test_a_base_and_a_version_may_be_written_loosely(folder):
    (folder / "a.toml").write_text('version = "1"\nbase = "Four Colour"')
    assert Theme.load("a.toml") == Theme.load("four-color")
