import tracemalloc
import zipfile
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given, strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor

from pixeltools import PixeltoolsError
from procedural import Deck
from procedural.cards.custom.entries import SCHEMA
from procedural.sheets.options import SheetOptions
from procedural.sheets.tables import read_table
from procedural.sheets.workbooks.number_formats import format_value
from tests.scenes import BLUE, RED, blocks, write

pytestmark = pytest.mark.usefixtures("folder")
HERE = Path(__file__).parent


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def table_of(name):
    return read_table(name, SCHEMA, SheetOptions())


def titles_of(name):
    return [row.cells["title"] for row in table_of(name).rows]


def test_numbers_and_dates_are_shown_as_libreoffice_shows_them():
    """Each line of the table is a format, a value, and what LibreOffice 7.4 made of them in US English."""
    cases = [line.split("\t") for line in (HERE / "number_formats.tsv").read_text("utf-8").splitlines()]
    book = book_of(["title", "text"], *([float(value), "x"] for _, value, _ in cases))
    for number, (code, _, _) in enumerate(cases, 2):
        book.active.cell(number, 1).number_format = code
    book.save("a.xlsx")
    table = table_of("a.xlsx")
    assert [row.cells.get("title", "") for row in table.rows] == [text for _, _, text in cases]
    (warning,) = table.warnings
    assert "depends on the computer's region" in warning


@pytest.mark.parametrize(
    "code", ["[DBNum1]0", "e/m/d", "[$-1070000]d/m/yyyy", "[$-407]mmmm", "00E+00", "[<0]0;0"]
)
def test_any_other_format_is_doubted(code):
    assert format_value(-3.0 if "<" in code else 45000.0, code)[1]


@given(st.floats(), st.lists(st.sampled_from([*'0#?.,%/ ;@"\\_*[]ehms-', "E+", "[h]", "General", "[>1]"])))
def test_no_format_raises(value, parts):
    assert isinstance(format_value(value, "".join(parts))[0], str)


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_one_workbook_as_libreoffice_saves_it(suffix):
    table = table_of(HERE / f"cards.{suffix}")
    assert [tuple(row.cells.values()) for row in table.rows] == [
        ("5%", "two\nlines", "3"),
        ("03:00", "a  b", "3"),
        ("(3.50)", "56", "3"),
        ("4 Mar 2024", "TRUE", "1"),
    ]
    assert [bool(row.pictures) for row in table.rows] == [False, suffix != "xls", False, False]
    assert any("pictures" in warning for warning in table.warnings) == (suffix == "xls")
    assert f"cards.{suffix}#More #2" in table.warnings[-1]
    assert titles_of(f"{HERE}/cards.{suffix}#more #2") == ["other"]


def test_sheets_by_name():
    book = book_of(["title"], ["a"])
    book.create_sheet("Empty")
    book.save("a#1.xlsx")
    assert table_of("a#1.xlsx").warnings == []
    assert titles_of("a#1.xlsx#1") == ["a"]
    with pytest.raises(PixeltoolsError, match=r"no sheet 'Other'\. Its sheets are 'Sheet', 'Empty'"):
        table_of("a#1.xlsx#Other")


def test_merged_cells_reach_down_but_make_no_rows():
    book = book_of(["My cards"], ["title", "count"], ["a", 3], ["b"], ["c", 2], [], ["d"])
    for cells in ("A1:B1", "B3:B4", "A5:A6", "B5:B6"):
        book.active.merge_cells(cells)
    book.save("a.xlsx")
    assert [(card.name, card.count) for card in Deck.custom("a.xlsx")] == [
        ("a", 3),
        ("b", 3),
        ("c", 2),
        ("d", 1),
    ]


def test_pictures_become_the_cards_art():
    book = book_of(["title", "art"], ["a"], ["b"], [], ["d"])
    for cell, color in (("B2", RED), ("B4", BLUE), ("A5", BLUE)):
        write(f"{cell}.png", blocks(color, side=800))
        book.active.add_image(Image(f"{cell}.png"), cell)
    book.save("a.xlsx")
    deck = Deck.custom("a.xlsx")
    middles = [tuple(card.render(60)[35, 30, :3]) for card in deck]
    assert (middles[0], middles[2], len(deck)) == (RED, BLUE, 4)
    assert not np.isin(middles[1], (0, 255)).all()
    assert deck.warnings == [
        "a.xlsx: no use is made of a picture in row 5. Put it in a column headed 'image'."
    ]


@pytest.mark.parametrize(("down", "name"), [(10, "a"), (92, "b")])
def test_a_picture_belongs_to_the_row_that_holds_most_of_it(down, name):
    book = book_of(["title", "art"], ["a"], ["b"])
    book.active.row_dimensions[2].height = book.active.row_dimensions[3].height = 100
    write("art.png", blocks(RED))
    picture = Image("art.png")
    corners = AnchorMarker(1, 0, 1, down * 12700), AnchorMarker(2, 0, 2, (down - 4) * 12700)
    picture.anchor = TwoCellAnchor(_from=corners[0], to=corners[1])
    book.active.add_image(picture)
    book.save("a.xlsx")
    assert [row.cells["title"] for row in table_of("a.xlsx").rows if row.pictures] == [name]


def test_a_count_is_its_number_however_it_is_shown():
    book = book_of(["title", "count"], ["cut", 0], ["b", 3])
    book.active["B2"].number_format = book.active["B3"].number_format = '0" pcs";-0;'
    book.save("a.xlsx")
    assert [(card.name, card.count) for card in Deck.custom("a.xlsx")] == [("b", 3)]


def test_banners_logos_and_powers():
    power = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "3"))
    book = book_of(["title", "text"], ["MONSTERS"], [power, "x"])
    book.active.merge_cells("A2:B2")
    write("logo.png", blocks(RED))
    book.active.add_image(Image("logo.png"), "H3")
    book.save("a.xlsx")
    table = table_of("a.xlsx")
    assert [(row.cells["title"], row.pictures) for row in table.rows] == [("10³", {})]
    assert ["left out row 2" in table.warnings[0], "picture in row 3" in table.warnings[1]] == [True, True]


def test_excels_escapes_are_decoded_once():
    stored = ["map_x005F_x1024_a", "two_x000D_\nlines", "hi _xD83D__xDE00_", "ax005F_b", "half _xD83D_"]
    book_of(["title"], *([text] for text in stored)).save("a.xlsx")
    assert titles_of("a.xlsx") == ["map_x1024_a", "two\nlines", "hi 😀", "ax005F_b", "half \ufffd"]


@pytest.mark.parametrize(
    ("old", "new", "separator"),
    [(b"<sheet ", b'<sheet tabId="1" ', "/"), (b"<v>1</v>", b"<v>true</v>", "/"), (b"", b"", "\\")],
)
def test_what_other_programs_write_loosely_is_read(old, new, separator):
    book_of(["title"], ["Fox"], [True]).save("clean.xlsx")
    with zipfile.ZipFile("clean.xlsx") as source, zipfile.ZipFile("a.xlsx", "w") as changed:
        for name in source.namelist():
            changed.writestr(name.replace("/", separator), source.read(name).replace(old, new))
    assert titles_of("a.xlsx") == ["Fox", "TRUE"]


def test_small_numbers_are_written_out():
    assert [format_value(value, "General")[0] for value in (0.00005, 1e-12)] == ["0.00005", "1E-12"]


@pytest.mark.parametrize("where", ["notes", "Sheet"])
def test_a_stray_cell_costs_little(where):
    book = book_of(["title"], ["a"])
    book.create_sheet("notes")
    book[where].cell(1048576, 16384, "x")
    book.save("a.xlsx")
    tracemalloc.start()
    try:
        assert [card.name for card in Deck.custom("a.xlsx")] == ["a"]
        assert (
            tracemalloc.get_traced_memory()[1] < 80e6
        )  # Of which 50 are reserved for the file, and never touched.
    finally:
        tracemalloc.stop()


def test_hidden_rows_and_damage_are_named():
    book = book_of(["title"], ["a"], ["b"])
    book.active.row_dimensions[3].hidden = True
    book.save("a.xlsx")
    assert table_of("a.xlsx").warnings == ["a.xlsx: left out row 3, which is hidden."]
    Path("a.xlsx").write_bytes(Path("a.xlsx").read_bytes()[:900])
    with pytest.raises(PixeltoolsError, match="cannot be read as a workbook"):
        table_of("a.xlsx")


def test_dates_that_count_from_1904():
    book = book_of(["title"], [date(2024, 3, 9)])
    book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    book.save("mac.xlsx")
    assert titles_of("mac.xlsx") == ["2024-03-09"]


@pytest.mark.parametrize(
    "changes",
    [
        {
            b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
            b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
        },
        {b'<family val="2"': b'<family val="34"'},
        {b"sharedStrings.xml": b"SharedStrings.xml"},
        {b"<sheetView ": b'<sheetView unknown="1" '},
    ],
    ids=["strict", "odd font", "letter case", "odd view"],
)
def test_what_load_workbook_would_refuse_is_read(changes):
    with zipfile.ZipFile(HERE / "cards.xlsx") as source, zipfile.ZipFile("a.xlsx", "w") as changed:
        for name in source.namelist():
            part = source.read(name)
            for old, new in changes.items():
                part = part.replace(old, new)
            changed.writestr(name, part)
    assert table_of("a.xlsx").rows == table_of(HERE / "cards.xlsx").rows


def test_an_ods_writes_equal_neighbours_once():
    def cell(text, times=1):
        return f'<t:table-cell t:number-columns-repeated="{times}"><text:p>{text}</text:p></t:table-cell>'

    def row(*cells, times=1):
        return f'<t:table-row t:number-rows-repeated="{times}">{"".join(cells)}</t:table-row>'

    rows = [
        row(cell("title"), cell("text"), cell("cost")),
        row(cell("Echo", times=2), cell("5"), times=2),
        row(cell("Last")),
    ]
    standard = "urn:oasis:names:tc:opendocument:xmlns"
    names = f'xmlns:t="{standard}:table:1.0" xmlns:text="{standard}:text:1.0"'
    with zipfile.ZipFile("a.ods", "w") as file:
        file.writestr("content.xml", f'<body {names}><t:table t:name="A">{"".join(rows)}</t:table></body>')
    echo = {"title": "Echo", "text": "Echo", "corner": "5"}
    found = [(one.number, one.cells) for one in table_of("a.ods").rows]
    assert found == [(2, echo), (3, echo), (4, {"title": "Last"})]


@pytest.mark.parametrize(("font", "is_warned_of"), [({"u": "single"}, True), ({"b": True}, False)])
def test_marked_words_that_are_read_as_plain_get_a_warning(font, is_warned_of):
    book_of(["title"], [CellRichText("Deal ", TextBlock(InlineFont(**font), "two"))]).save("a.xlsx")
    assert titles_of("a.xlsx") == ["Deal two"]
    assert any("read as plain text" in warning for warning in table_of("a.xlsx").warnings) == is_warned_of


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "xls"])
def test_what_is_hidden_or_struck_out_is_left_out(suffix):
    """LibreOffice 7.4 saved the three files. Row 3 is hidden, and rows 4 to 7 have less and less struck out."""
    table = table_of(HERE / f"struck.{suffix}")
    assert [tuple(row.cells.values()) for row in table.rows] == [
        ("Kept", "Plain", "1"),
        ("Old text", "5"),
        ("Old word", "Deal four now", "6"),
    ]
    assert [warning.partition(": ")[2] for warning in table.warnings] == [
        "struck-out words are left out, in 2 places, first in row 7, column 2.",
        "row 8 ('Total, 21') is a total, and was passed over.",
        "left out row 3, which is hidden.",
        "left out rows 4 and 5, which are struck out.",
    ]


@pytest.mark.parametrize("count", ["=2*5", "#REF!", "struck"])
def test_an_unreadable_count_is_refused(count):
    book = book_of(["title", "count", "notes"], ["cat", 3 if count == "struck" else count, "old"])
    book.active["B2"].font = openpyxl.styles.Font(strike=count == "struck")
    book.save("a.xlsx")
    for build in (lambda: Deck.custom("a.xlsx"), lambda: Deck.from_layout("word", cards="a.xlsx")):
        with pytest.raises(PixeltoolsError, match="row 2, column 'count'"):
            build()


def test_errors_that_no_card_shows_are_no_obstacle():
    book_of(["title", "count", "notes"], ["cat", 2, "#REF!"], [None, "#N/A"]).save("a.xlsx")
    assert titles_of("a.xlsx") == ["cat"]


@pytest.mark.parametrize(
    ("rows", "columns", "text"), [(1048576, 16384, "a"), (900, 1, "a" * 10**6)], ids=["many", "long"]
)
def test_an_ods_that_repeats_itself_without_end_is_refused(rows, columns, text):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("table", "text")
    )
    cell = f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    with zipfile.ZipFile("a.ods", "w") as file:
        file.writestr("content.xml", f'<body {names}><table:table table:name="A">{row}</table:table></body>')
    with pytest.raises(PixeltoolsError, match="repeats cells"):
        table_of("a.ods")
