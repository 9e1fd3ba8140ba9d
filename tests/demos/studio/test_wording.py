"""The page's messages point at its own controls, and never at a flag."""

import pickle
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from demos.studio.wording import word_for_the_page
from pixeltools import PixeltoolsError, load
from procedural import Deck, Theme
from tests.fonts import RARE

pytestmark = pytest.mark.usefixtures("folder")
LAYOUT = 'version = 1\n[[cards]]\n{data}\n[layouts.one]\nword = {{ box = "safe", text = "{{{column}}}" }}\n'


def said_by(make):
    """All of a deck's errors and warnings, one by one and together."""
    try:
        deck = make()
    except PixeltoolsError as error:
        return [str(error), *getattr(error, "problems", ())]
    return [*deck.warnings, *deck.notes]


def assert_reworded(messages, control):
    assert any("--" in message or "#" in message for message in messages)
    reworded = [word_for_the_page(message) for message in messages]
    assert not [message for message in reworded if "--" in message]
    assert any(control in message for message in reworded)


@pytest.mark.parametrize(
    ("text", "control"),
    [
        ("Latin,Gaelic,Remark\nvulpes,sionnach,a\n", "under Columns"),
        ("vulpes,sionnach\nlupus,mac tíre\n", "under Headings"),
        ("Country,Capital\nPeru,Lima\nMali,Bamako\n", "under Headings"),
        ("title,title\na,b\n", "under Columns"),
        ("title,back\na,b\n", "under Columns"),
        ("title,count,smell\na,1,b\n", "open a layout"),
        ("count,corner\n1,2\n", "under Columns"),
        (f"title\n{RARE}\n", "Drop a font"),
    ],
)
def test_a_sheets_messages(text, control):
    Path("a.csv").write_text(text, "utf-8")
    assert_reworded(said_by(lambda: Deck.custom("a.csv")), control)


def test_an_encodings_and_a_workbooks_messages():
    Path("a.csv").write_text("title\nJiří Dvořák\nŠárka Nováková\n", "cp1250")
    assert_reworded(said_by(lambda: Deck.custom("a.csv")), "another Encoding")
    assert_reworded(said_by(lambda: Deck.custom("a.csv", encoding="utf-8")), "another Encoding")
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("More")):
        sheet["A1"], sheet["A2"] = "title", "Fox"
    book.save("a.xlsx")
    assert_reworded(said_by(lambda: Deck.custom("a.xlsx")), "under Worksheet")


@pytest.mark.parametrize(
    ("data", "column", "cell", "control"),
    [
        ('data = "a.csv"', "smell", "Fox", "Rename a column"),
        ('data = "a.csv"', "title", RARE, "Drop a font"),
        ("", "title", "Fox", "Drop a sheet"),
        ('data = "a.csv"', "theme.zzzzzz", "Fox", "a theme has no"),
    ],
)
def test_a_layouts_messages(data, column, cell, control):
    Path("a.csv").write_text(f"title\n{cell}\n", "utf-8")
    Path("a.toml").write_text(LAYOUT.format(data=data, column=column))
    assert_reworded(said_by(lambda: Deck.from_layout("a.toml")), control)


def test_a_pictures_and_a_themes_messages():
    Image.new("RGB", (900, 900), "teal").save("a.png")
    assert_reworded(said_by(lambda: Deck.standard(courts={"queen of hearts": "a.png"})), "pick the face")
    assert_reworded(said_by(lambda: load("a.png", max_pixels=9)), "smaller")
    Path("a.toml").write_text("zzzzzz = 1")
    assert_reworded(said_by(lambda: Theme.load("a.toml")), "unknown key")


def test_a_way_out_comes_back_from_another_process():
    Image.new("RGB", (9, 9)).save("a.png")
    with pytest.raises(PixeltoolsError) as raised:
        load("a.png", max_pixels=9)
    assert_reworded([str(pickle.loads(pickle.dumps(raised.value)))], "smaller")
