"""Sheets that are written, changed, or read before they are saved."""

import csv
import io
import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from pixeltools import PixeltoolsError
from procedural import Deck
from procedural.sheets.drafts import reading_drafts
from procedural.sheets.opening import SheetPath
from procedural.sheets.options import SheetOptions
from procedural.sheets.tables import read_whole_table
from procedural.sheets.writing import rewrite_rows, write_csv


def test_any_text_comes_back_and_none_is_a_formula(folder):
    choose = random.Random(0)
    rows = [
        ["a", "".join(choose.choices('=+-@",;\n 01/é', k=choose.randint(1, 6))).strip()] for _ in range(400)
    ]
    Path("a.csv").write_bytes(data := write_csv([["Title", "Text"], *rows]))
    lines = read_whole_table("a.csv", ["title", "text"], SheetOptions(), 1000).lines
    assert [line.cells.get(1, "") for line in lines] == [text for _, text in rows]
    for (_, text), (_, written) in zip(rows, list(csv.reader(io.StringIO(data.decode())))[1:], strict=True):
        if text.startswith(("=", "+", "@")) or (text.startswith("-") and not text[1:].isdigit()):
            assert written == '="' + text.replace('"', '""') + '"'


def test_a_rewritten_file_keeps_its_other_rows_and_cells():
    data = 'A list\n\n"é";=A1\nb;=A2\nc;d'.encode("cp1252")
    changed = rewrite_rows(data, "cp1252", ";", {4: ["=b", "=A2"], 5: None}, [["e", "f;g"]])
    assert changed.decode("cp1252") == 'A list\n\n"é";=A1\n"=""=b""";=A2\ne;"f;g"\n'
    assert rewrite_rows(data, "cp1252", ";", {}, [["ř", ""]]) is None


def test_a_draft_stands_in_for_its_sheet_and_cards_know_their_rows(folder):
    Path("a.txt").write_text("cat\n")
    with reading_drafts({SheetPath(Path("a.txt").absolute()): b"Title,Answer\nx,y\n\nz,\n"}):
        deck = Deck.custom("a.txt")
    assert [(card.name, deck.row_of(at)[1]) for at, card in enumerate(deck)] == [("x", 2), ("y", 2), ("z", 4)]
    assert Deck.custom("a.txt")[0].name == "cat"


def test_a_sheet_places_and_zooms_a_crop(folder):
    ramp = np.zeros((600, 1200, 3), np.uint8)
    ramp[..., 0], ramp[..., 1] = np.linspace(0, 255, 1200), np.linspace(0, 255, 600)[:, None]
    Image.fromarray(ramp).save("a.png")
    Path("a.csv").write_text("Image,Image focus,Image zoom\na.png,25 50,\na.png,80 20,4\n")
    middles = [card.render(100)[70, 50, :2] / 255 for card in Deck.custom("a.csv")]
    assert np.allclose(middles, [(0.25, 0.5), (0.8, 0.2)], atol=0.02)
    Path("a.csv").write_text("Image,Image focus\na.png,left\n")
    with pytest.raises(PixeltoolsError, match="Row 2, column 'Image focus'"):
        Deck.custom("a.csv")
