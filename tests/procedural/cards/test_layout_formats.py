"""Pixels as a unit, padded numbers and slugs, coloured words, lists and dashes."""

from pathlib import Path

import numpy as np
import pytest

from procedural import Deck, Theme
from procedural.cards.layouts.slugs import slug
from tests.procedural.cards.test_layouts import (
    BLACK,
    BLUE,
    MM,
    RED,
    box_of,
    count_of,
    deck_of,
    drawn,
    picture,
    problems,
    words_on,
)

pytestmark = pytest.mark.usefixtures("folder")
ART = 'a = { box = "card", image = "art/{Name:slug}.png" }'


def text_slot(text, more=""):
    return f"a = {{ box = \"safe\", text = '{text}'{more} }}"


def svg_with(*ids):
    shapes = "".join(f'<rect id="{id}" width="9" height="9" fill="{color}"/>' for id, color in ids)
    Path("icons.svg").write_text(f'<svg viewBox="0 0 9 9">{shapes}</svg>', encoding="utf-8")


@pytest.mark.parametrize(
    ("top", "box"),
    [('unit = "px"', "[75, 150, 300, 600]"), ("", '["75px", "1in - 150px", "300px", "600 px"]')],
)
def test_a_pixel_is_one_at_300_dpi(top, box):
    red = (drawn(f'a = {{ fill = "red", box = {box} }}', top=top) == RED).all(axis=2)
    assert red[150:750, 75:375].all() and red.sum() == 300 * 600


def test_a_text_size_in_pixels():
    assert np.array_equal(
        drawn(text_slot("Hill", ', size = "100px"')), drawn(text_slot("Hill", ", size = 24"))
    )


@pytest.mark.parametrize(
    ("cell", "right"),
    [
        ("7", "007"),
        ("1234", "1234"),
        ("-7", "-07"),
        ("7b", "007b"),
        ("X", "X"),
        ("1.5", "1.5"),
        ("7.0", "007"),
        ("", ""),
    ],
)
def test_padding(cell, right):
    assert words_on(deck_of(text_slot("[{N:03}]"), f"Name,N\nCat,{cell}")[0]) == [f"[{right}]"]


def test_formats_work_wherever_placeholders_do():
    slots = text_slot(
        "{card.number:03}/{card.total:02} {Set:slug} {theme.paper:slug}", ', if = "Name:slug != big-dog"'
    )
    deck = deck_of(
        slots, "Name,N\nBig Cat,2\nBig Dog,11", '[defaults]\nSet = "Base Game"', 'name = "{N:02}-{Name:slug}"'
    )
    assert [(card.name, words_on(card)) for card in deck] == [
        ("02-big-cat", ["001/02 base-game " + Theme.load("classic").paper[1:]]),
        ("11-big-dog", []),
    ]


@pytest.mark.parametrize("heading", ["Cost: Gold", "Act:01", "Name:slug", "10:05"])
def test_a_heading_with_a_colon_is_still_a_heading(heading):
    slots = text_slot(f"{{{heading}}}", f', if = "{heading}", color = "{{{heading}}}"')
    deck = deck_of(slots, f"Name,{heading}\nCat,Dark Red\nCat,Tan\nCat,")
    assert [words_on(card) for card in deck] == [["Dark Red"], ["Tan"], []]


def test_an_unknown_format_and_a_missing_column_are_named():
    assert "write {Name:03} or {Name:slug}" in problems(text_slot("{Name:upper}"))
    assert "no column 'Nmae'. Did you mean 'Name'?" in problems(text_slot("{Nmae:slug}"))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Dragon's  Lair!", "dragons-lair"),
        ("Crème Brûlée", "creme-brulee"),
        ("Große Smørrebrød", "grosse-smorrebrod"),
        ("../a_b", "a-b"),
        ("Йод और हिन्दी", "йод-और-हिन्दी"),
        ("?", "?"),
    ],
)
def test_slugs(text, right):
    assert slug(text) == right


@pytest.mark.parametrize("name", ["fire-apple", "fire_apple", "Fire Apple", "FÏRE_apple", "fi\u0308re-apple"])
def test_a_slug_finds_a_file_or_an_id_in_any_spelling(name):
    Path("art").mkdir()
    picture(f"art/{name}.png", RED, 8, 8)
    picture("art/._fire-apple.png", BLUE, 8, 8)
    svg_with((name, "red"), ("fire", "blue"))
    for image in ("art/{Name:slug}.png", "art/{Name:slug}", "icons.svg#{Name:slug}"):
        deck = deck_of(f'a = {{ box = "card", image = "{image}" }}', "Name,N\nFíre Apple,1")
        assert tuple(deck[0].render(50)[35, 25, :3]) == RED


def test_a_minus_is_part_of_a_slug():
    Path("art").mkdir()
    picture("art/+1 coin.png", RED, 8, 8)
    picture("art/-1 coin.png", BLUE, 8, 8)
    deck = deck_of(ART, "Name,N\n+1 Coin,1\n-1 Coin,1")
    assert [tuple(card.render(50)[35, 25, :3]) for card in deck] == [RED, BLUE]


def test_a_slug_finds_a_back():
    picture("Fire_Apple.png", RED, 750, 1050)
    deck = deck_of(text_slot("{Name}"), "Name,N\nFire Apple,1", cards='back = "{Name:slug}.png"')
    assert tuple(deck.back.render(50)[35, 25, :3]) == RED


def test_two_spellings_are_an_error_but_only_for_a_slug():
    Path("art").mkdir()
    picture("art/a-b.png", RED, 8, 8)
    picture("art/A_B.png", BLUE, 8, 8)
    svg_with(("a-b", "red"), ("a_b", "blue"))
    sheet = "Name,N\na-b,1"
    assert "could be 'A_B.png' or 'a-b.png'. Rename one." in problems(ART, sheet=sheet)
    assert "could be 'a-b' or 'a_b'" in problems(
        ART.replace("art/", "icons.svg#").replace(".png", ""), sheet=sheet
    )
    assert tuple(drawn(ART.replace(":slug", ""), sheet=sheet)[525, 375]) == RED
    assert "there is no file 'art/cat.png'" in problems(ART)
    assert "no element with the id 'cat'" in problems('a = { box = "card", image = "icons.svg#{Name:slug}" }')


def test_words_take_colours_from_the_file_and_from_cells():
    slots = text_slot("<color={N}>I {Name}</color> I", ", size = 50")
    sheet = "Name,N\nI <color=#00f>I</color>,Fire\nI,"
    full, empty = (card.render() for card in deck_of(slots, sheet, '[colors]\nfire = "red"'))
    assert [count_of(full[100:-100], color) for color in (RED, BLUE, BLACK)] == [2, 1, 1]
    assert [count_of(empty[100:-100], color) for color in (RED, BLUE, BLACK)] == [0, 0, 3]


def test_a_wrong_tag_names_its_row_unless_marks_are_off():
    sheet = "Name,N\nCat,1\n<h1>Dog</h1>,2"
    assert "row 3, slot 'a' of 'card': text: <h1> is not a known tag" in problems(
        text_slot("{Name}"), sheet=sheet
    )
    assert "<colr=2> is not a known tag" in problems(text_slot("<colr={N}>a</colr>"))
    assert words_on(deck_of(text_slot("{Name}", ", marks = false"), sheet)[1]) == ["<h1>Dog</h1>"]
    assert Deck.custom("cards.csv")[1].name == "<h1>Dog</h1>"


@pytest.mark.parametrize(("more", "is_list"), [("", True), (", marks = false", False)])
def test_a_list_may_be_part_layout_and_part_cell(more, is_list):
    pixels = drawn(
        f'a = {{ box = "safe", text = "- {{Name}}\\n{{N}}"{more} }}', sheet="Name,N\nHill and dale,- H"
    )
    first, second = (
        (half[:, 50:] < 99).any(axis=(0, 2)).argmax() for half in (pixels[400:525], pixels[525:650])
    )
    assert (first == second) == is_list


@pytest.mark.parametrize(
    ("keys", "count", "share"),
    [
        ("dashes = [3, 2]", 24, 0.6),
        ('dashes = "{N} 2"', 30, 0.5),
        ("dashes = 5", 12, 0.5),
        ("dashes = true", 17, 4 / 7),
        ("dashes = [0, 4]", 30, np.pi / 16),
        ("dashes = false", 1, 1),
    ],
)
def test_dashes_go_evenly_round_a_shape(keys, count, share):
    side = 120 / np.pi
    pixels = drawn(
        f'a = {{ box = [9, 9, {side}, {side}], shape = "ellipse", stroke = "red", stroke_width = 1, {keys} }}'
    )
    assert count_of(pixels, RED) == count
    assert (1 - pixels[..., 1] / 255).sum() / MM**2 == pytest.approx(120 * share, rel=0.03)


def test_a_dashed_line_starts_and_ends_with_a_dash():
    pixels = drawn('a = { box = [10, 19, 41, 2], shape = "M 0 0 H 1", dashes = [4, 4], stroke_width = 1 }')
    assert box_of(pixels[100:-100], BLACK) == [10, 19.5 - 100 / MM, 41, 1]


@pytest.mark.parametrize("value", ["[]", "[0, 0]", "[0.01, 0.01]", "[-1, 2]", '"dotted"'])
def test_wrong_dashes_are_refused(value):
    assert "dashes: " in problems(f'a = {{ box = "safe", dashes = {value} }}')
