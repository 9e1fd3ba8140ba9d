import json
import os
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image

from demos.memory import Game
from pixeltools import PixeltoolsError
from procedural import Deck, Theme
from procedural.cards.custom.entries import read_sheet_entries
from tests.scenes import BLUE, GREEN, RED, WHITE, blocks, noise, write

pytestmark = pytest.mark.usefixtures("folder")
CLEAN = 'title,text,count\ncafé,"Big, hot",2\n56,,1\n'


def deck_of(text, name="cards.csv", **options):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Deck.custom(name, **options)


def read_as(name):
    return [
        (entry.front.title, entry.front.text, entry.copies)
        for entry in read_sheet_entries(Path(name), None, False).entries
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        "title\ttext\tcount\ncafé\tBig, hot\t2\n56\t\t1".encode("utf-16"),
        "Name;Rules;Qty\ncafé;Big, hot;2,0\n56;;\n".encode(),
        "sep=;\ntitle;text;count\ncafe\u0301;Big, hot;2\n56;;1".encode(),
        'My cards, 2nd try\n\n, COUNT , Title , text\n,,,\n,2.0, café\xa0, "Big, hot"\n\n,1,56\n'.encode(),
        (CLEAN + "Total,,3\n").encode(),
    ],
)
def test_every_way_to_save_a_sheet_gives_the_same_cards(saved):
    Path("cards.csv").write_bytes(saved)
    assert read_as("cards.csv") == [("café", "Big, hot", 2), ("56", "", 1)]


def test_a_workbook_shows_whole_numbers_whole():
    book = openpyxl.Workbook()
    book.active.append(["Notes first"])
    for row in ([], ["Title", "Text", "Count"], ["café", "Big, hot", 2.0], [56.0], [0.1 + 0.2]):
        (book.worksheets[1] if len(book.worksheets) > 1 else book.create_sheet("Cards")).append(row)
    book.save("cards.xlsx")
    assert read_as("cards.xlsx") == [("café", "Big, hot", 2), ("56", "", 1), ("0.3", "", 1)]


def test_a_plain_list_keeps_commas_and_words_that_sound_like_headings():
    assert [card.name for card in deck_of("name\nwell, well\n\npicture\n", "list.txt")] == [
        "name",
        "well, well",
        "picture",
    ]


def test_a_word_that_sounds_like_a_heading_loses_no_rows():
    assert len(deck_of("English,German\ndog,Hund\nword,Wort\ncat,Katze")) == 6
    assert len(deck_of("apple\npear\n\nwords\nplum", "list.txt")) == 4
    assert deck_of("title\nHello, world")[0].name == "Hello, world"


def test_a_workbooks_formats_are_applied_or_warned_of():
    book, cases = (
        openpyxl.Workbook(),
        {
            "# ?/?": "1 1/2",
            "[$€-407]\\ 0.00": "€ 1.50",
            '0.0" kg"': "1.5 kg",
            "0%": "150%",
            "[DBNum1]0": "1.5",
        },
    )
    book.active.append(["title", "answer"])
    for code in cases:
        book.active.append([1.5])
        book.active.cell(book.active.max_row, 1).number_format = code
    book.save("cards.xlsx")
    deck = Deck.custom("cards.xlsx")
    assert [card.name for card in deck] == list(cases.values())
    assert [warning.rpartition(" in ")[2] for warning in deck.warnings] == [
        "row 6, column 1.",
    ]


def test_counts_names_and_files(cli):
    Path("cards.csv").write_text("title,count,Notiz\nCat,3,x\nDog,0\nCat,1\n../up,1")
    assert "'Notiz'" in cli("deck out --cards cards.csv --width 40").err
    cards = json.loads(Path("out/deck.json").read_text())["cards"]
    assert [(card["file"], card["count"]) for card in cards] == [
        ("cat.png", 3),
        ("cat_2.png", 1),
        ("up.png", 1),
    ]
    assert sorted(os.listdir()) == ["cards.csv", "out"]
    assert "10 cards" in cli("deck out.pdf --cards cards.csv --double --dpi 20").err


def test_partners_look_different_and_match():
    Path("pics").mkdir()
    write("pics/Dog.JPG", noise(600, 600))
    deck = deck_of("Bild,Wort\npics\\dog.jpg,Hund\n", columns={"image": "bild", "pair_title": "Wort"})
    assert [(card.name, card.match) for card in deck] == [("Dog", "Dog"), ("Hund", "Dog")]
    assert np.abs(deck[0].render(60).astype(int) - deck[1].render(60)).mean() > 30
    sums = deck_of("question,answer,color\n7×8,56,red\n2×3,6\n4×14,56\nalone,")
    assert [card.match for card in sums] == ["7×8", "7×8", "2×3", "2×3", "7×8", "7×8", "alone"]
    assert len(Game.deal(deck=sums).cards) == 8


def test_all_errors_come_together_with_row_and_column():
    Path("bad.png").write_text("text")
    with pytest.raises(PixeltoolsError) as caught:
        deck_of("Title\nName,Qty,Colour,Art\nA,two\nB,1,bleu\nC,1,,gone.png\n\U0010fff0,1\nE,1,,bad.png")
    for place in (
        "3, column 'Qty'",
        "4, column 'Colour'",
        "5, column 'Art'",
        "6, column 'Name': no font",
        "7, column 'Art'",
    ):
        assert f"Row {place}" in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("title,count\nA,10001", "limit of 10,000"),
        ("title\n" + "A\n" * 20000, "more than 10,000"),
        ('title,text\nA,"never closed\nB,b', "never closed"),
        ("title,text\nA,one, two", "more cells"),
        ("Wort,Anzahl\nHund,2", "--column"),
        ("title,count\nA,1.000", "not a count"),
        (b"title\n\0\1\2\xff", "Save it as UTF-8"),
    ],
    ids=range(7),
)
def test_what_could_be_misread_is_refused(text, words):
    with pytest.raises(PixeltoolsError, match=words):
        deck_of(text)


@pytest.mark.parametrize("size", ["poker", "square", "mini", "88x63mm"])
def test_long_text_stays_inside_the_safe_margin(size):
    Path("marked.toml").write_text('[courts]\nline = "#ff00ff"\nlight = "#fbf6ea"')
    rules = "Six lines of long text\n" * 6
    deck = deck_of(
        f'title,text,corner\n{"W" * 40},,\n{"Wg" * 20},"{rules}",100', theme="marked.toml", size=size
    )
    for card in deck:
        is_text = (card.render()[..., :3] == (255, 0, 255)).all(axis=2)
        assert is_text.sum() == is_text[45:-45, 45:-45].sum() > 300


def test_a_folder_of_photos_is_upright_cropped_to_its_subject_and_paired():
    Path("photos").mkdir()
    Path("photos/.DS_Store").write_text("stray")
    Path("photos/Thumbs.db").write_text("stray")
    exif = Image.Exif()
    exif[0x0112] = 6
    write("photos/10.jpg", blocks(RED, BLUE, side=900), exif=exif)
    field = np.tile(np.array(GREEN, np.uint8), (400, 1200, 1))
    field[150:250, 1020:1120] = RED
    write("photos/9.png", field)
    deck = Deck.custom("photos")
    assert [(card.name, card.count) for card in deck] == [("9", 2), ("10", 2)]
    assert (deck[0].render()[..., :3] == RED).all(axis=2).sum() > 0.95 * (100 * 949 / 400) ** 2
    assert deck[1].render(100)[[30, 110], 50, :3].argmax(axis=1).tolist() == [0, 2]
    assert [warning.split()[0] for warning in deck.warnings] == ["9.png"]


def test_pixel_art_stays_crisp_and_whole():
    Path("art").mkdir()
    write("art/sprite.png", np.tile(blocks(RED, WHITE, side=1), (8, 8, 1)))
    deck = Deck.custom("art")
    runs = np.diff(np.flatnonzero(np.diff(deck[0].render()[525, 70:-70, 1] < 128)))
    assert (len(runs), len(set(runs)), deck.warnings) == (15, 1, [])


@pytest.mark.parametrize("theme", Theme.names())
def test_emblems_follow_the_name_and_seed(theme):
    first, other = (card.render(90) for card in deck_of("title,corner\nA,1\nB,1", theme=theme))
    assert np.array_equal(first, Deck.custom("cards.csv", theme)[0].render(90))
    assert not np.array_equal(first[30:], other[30:])
    assert not np.array_equal(first, Deck.custom("cards.csv", theme, seed=1)[0].render(90))


def test_unused_columns_point_to_a_layout():
    assert deck_of("title,text,Habitat,Diet\nOwl,Hoots,Woods,Mice").warnings == [
        "cards.csv: no use is made of the columns 'Habitat', 'Diet'. To put any column on the cards, use --layout."
    ]


@pytest.mark.parametrize(
    "headings",
    [
        *("Country,Capital", "Word,Meaning", "Term,Explanation", "English,Translation", "Word,German"),
        *(
            "Spanish (Mexico),Meaning",
            "Wort,Übersetzung",
            "Side A,Side B",
            "Title,Description",
            "Infinitive,Past tense",
        ),
    ],
)
def test_usual_headings_make_flashcards(headings):
    deck = deck_of(f"{headings}\nFrance,Paris\nPeru,Lima", two_sided=True)
    assert [(card.name, card.back.name) for card in deck] == [("France", "Paris"), ("Peru", "Lima")]


@pytest.mark.parametrize(
    ("text", "fronts"),
    [
        ("Young,Adult\ncalf,cow\nfoal,horse\nkid,goat", ["calf", "foal", "kid"]),
        ("Element,Number\nHydrogen,1", ["Hydrogen"]),
        ("country,Land\ncity,Stadt", ["country", "city"]),
        ("France,Paris\nPeru,Lima", ["France", "Peru"]),
        ("A,a\nB,b", ["A", "B"]),
    ],
)
def test_headings_are_told_from_a_first_pair(text, fronts):
    assert [card.name for card in deck_of(text, two_sided=True)] == fronts
