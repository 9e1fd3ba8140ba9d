import csv
import io
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from pixeltools import PixeltoolsError
from procedural import Deck
from procedural.cards.custom.entries import SCHEMA
from procedural.sheets.options import SheetOptions
from procedural.sheets.tables import read_table

pytestmark = pytest.mark.usefixtures("folder")
LETTERS = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"), "éłЖ图ع😀"),
    "cp1252": "éñß“€",
    "cp1250": "łřőéś",
    "cp1251": "Жяё",
    "cp1254": "ğışé",
    "mac-roman": "éñü–",
    "shift-jis": "図ソあ",
}


def table_of(text, name="a.csv", saved_as="utf-8", **options):
    Path(name).write_bytes(text.encode(saved_as))
    return read_table(name, SCHEMA, SheetOptions(**options))


def cells_of(text, name="a.csv", **options):
    return [tuple(row.cells.values()) for row in table_of(text, name, **options).rows]


@settings(max_examples=400)
@given(
    st.data(),
    st.sampled_from(list(LETTERS)),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.permutations(["title", "text", "corner", "pair_title"]),
    st.integers(1, 4),
)
def test_every_cell_comes_back_in_any_dialect(data, encoding, delimiter, ending, quoting, fields, width):
    fields = fields[:width]
    cell = st.text(f"ab1 ,;\t|\"'\n#{LETTERS[encoding]}", max_size=8).map(str.strip)
    rows = data.draw(st.lists(st.lists(cell, min_size=width, max_size=width).filter(any), max_size=8))
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator="\r\n").writerows([fields, *rows])
    text = file.getvalue().replace("\r\n", ending)
    table = table_of(text, saved_as=encoding, encoding=None if "utf" in encoding else encoding)
    assert [row.cells for row in table.rows] == [
        {field: unicodedata.normalize("NFC", cell) for field, cell in zip(fields, row, strict=True) if cell}
        for row in rows
    ]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("José Muñoz;Zoë Lefèvre;Jürgen Müller", "cp1252"),
        ("Jiří Dvořák;Eva Černá", "cp1250"),
        ("Michał Wójcik;Łucja Żak", "cp1250"),
        ("Ayşe Yılmaz;Doğan Çelik", "cp1254"),
        ("Eglė Žukauskaitė;Rūta Šimkutė", "cp1257"),
        ("Иван Петров;Мария Смирнова", "cp1251"),
        ("Γιώργος Παπαδόπουλος;Μαρία Νικολάου", "cp1253"),
        ("山田 太郎;佐藤 花子", "shift-jis"),
        ("王小明;李华", "gbk"),
        ("김민수;이영희", "cp949"),
    ],
)
def test_a_code_page_is_read_and_named(names, encoding):
    table = table_of("\n".join(["title", *names.split(";")]), saved_as=encoding)
    assert [row.cells["title"] for row in table.rows] == names.split(";")
    (said,) = table.warnings
    assert "--encoding" in said
    assert f"'{names.split(';')[0].split()[0]}'" in said


@pytest.mark.parametrize(
    ("word", "encoding"), [("Muñoz", "mac-roman"), ("Ayşe", "cp1254"), ("Björn", "cp850")]
)
def test_a_wrong_guess_is_never_silent_and_can_be_overridden(word, encoding):
    assert "--encoding" in table_of(f"title\n{word}\n", saved_as=encoding).warnings[0]
    table = table_of(f"title\n{word}\n", saved_as=encoding, encoding=encoding)
    assert (table.rows[0].cells, table.warnings) == ({"title": word}, [])


def test_an_encoding_that_the_file_contradicts():
    assert "marked as Unicode" in table_of("title\né", saved_as="utf-8-sig", encoding="cp1250").warnings[0]
    assert "looks like UTF-8" in table_of("title\né", encoding="cp1250").warnings[0]
    with pytest.raises(PixeltoolsError, match="not text in ASCII"):
        table_of("title\né", encoding="ascii")
    with pytest.raises(PixeltoolsError, match="not an encoding"):
        table_of("title\na", encoding="base64")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        (
            'title\ttext\n"To be" or not\t"Yes"\n"Charge!\t12',
            [('"To be" or not', '"Yes"'), ('"Charge!', "12")],
        ),
        ('title\ttext\r\n"a, b"\t"say ""hi"""', [("a, b", 'say "hi"')]),
        ('title,text\n"""To be"" or not",5" nails', [('"To be" or not', '5" nails')]),
        ('title,text\n"To be" or not,5" nails', [('"To be" or not', '5" nails')]),
        ('title,text\n"a, b" ,"c" ', [("a, b", "c")]),
        ('title\n"To be" or not\n"a, b"', [('"To be" or not',), ("a, b",)]),
        ('"To be" or not\t"two\nlines"', [('"To be" or not', "two\nlines")]),
        ('"title"\t"text"\n"To be" or not\t"a"', [('"To be" or not', "a")]),
        ("title,text\r\na,b\r\n\x1a", [("a", "b")]),
        ("title\n1,000\nwell,well", [("1,000",), ("well,well",)]),
        ("1,000\n2,000", [("1,000",), ("2,000",)]),
        ("apple\nwell, well\npear", [("apple",), ("well, well",), ("pear",)]),
        ("a, b;c\nd, e;f", [("a, b", "c"), ("d, e", "f")]),
    ],
)
def test_cells_stay_as_typed(text, cells):
    assert cells_of(text) == cells


def test_what_cannot_be_told_apart_is_named():
    assert "with a tab between" in table_of("dog,Hund\ncat,Katze", "a.txt").warnings[0]
    assert "only one cell in row 2" in table_of("cell\tunit of life\nhas a membrane", "a.txt").warnings[1]
    with pytest.raises(PixeltoolsError, match="row 4 starts a table"):
        table_of("name,cost,text\nOrc,1,Hit\n\nname,text,cost\nBolt,Zap,3")


def test_a_stray_tab_or_comma():
    assert cells_of("apple\n\tcherry\nplum\t", "a.txt") == [("apple",), ("cherry",), ("plum",)]
    assert table_of("title,text,,\nA,b,,my note").unused == ["no. 4"]
    with pytest.raises(PixeltoolsError, match="more cells than headings in row 2"):
        table_of("title,text,,\nA,Deal 3, then draw")


def test_a_stray_quote_names_its_row():
    for text in ('title\n"Dragon\nKnight\nElf 12"\nOrc', 'title,text,count\nA,"one,1\nB,two\nC,12",1'):
        assert "quote in row 2" in table_of(text).warnings[0]
    with pytest.raises(PixeltoolsError, match="quote in row 2"):
        table_of('title,text\nA,"Charge!\nB,Draw\nC,"Run" now\nD,ok\n')
    assert "quote in row 2" in table_of('title,text\nA,"Charge!\nB,Draw\nC,12"\nD,ok\n').warnings[0]
    for text in ('title,text\n\n"To be, or" not,x', 'title\nA\n"Charge!\nB'):
        with pytest.raises(PixeltoolsError, match="quote in row 3"):
            table_of(text)
    assert table_of('title,text\nA,"Draw, then\nrun, fast"').warnings == []


@pytest.mark.parametrize(
    ("text", "titles", "said"),
    [
        ("Word,Opposite\nhot,cold\nfront,back\nday,night", ["hot", "front", "day"], ""),
        ("Word,Opposite\nhot,cold\n\nfront,back", ["hot", "front"], ""),
        ("hot,cold\nfront,back\nday,night", ["hot", "front", "day"], "--no-header"),
        ("English,German\ndog,Hund", ["dog"], "taken for the headings"),
        ("Sum,Result\n7×8,56\n2×3,6", ["7×8", "2×3"], "taken for the headings"),
        ("word\nup\nfront,back\nleft", ["up", "front,back", "left"], ""),
        ("Words\nWeek 3\nword,text\na,b", ["a"], "leaves out rows 1 and 2"),
        ("dog\ncat\nword,translation\nbird,Vogel", ["dog", "cat", "bird"], "rows 1 and 2 above it"),
        ("hot,cold\nword,text\nday,night", ["hot", "word", "day"], "--no-header"),
        ("Spanish words,Ms Example\nword,text\nday,night", ["day"], "leaves out row 1"),
        ("Teacher,Ms Example\nword,text\nday,night", ["day"], "leaves out row 1"),
        ("Oak\nAsh\nName, Word\nElm", ["Oak", "Ash", "Name, Word", "Elm"], "--no-header"),
        ("Imp,2,Flies\nname,cost,text\nRat,3,Bites", ["Imp", "Rat"], "row 1 above it"),
        ("Unit 3,Animals\nword,translation\ndog,Hund", ["dog"], "leaves out row 1"),
        ("back\tespalda\narm\tbrazo", ["back", "arm"], "--no-header"),
        ("<b>\tbold\n<br>\tbreak", ["<b>", "<br>"], "--no-header"),
        ("title,count\nA,20\nB,30\nSubtotal,50\nC,1\nTotal cards:,51\nD", list("ABCD"), "row 4"),
        ("ice cream\n\noak\nash", ["ice cream", "oak", "ash"], "--no-header"),
        ("My deck\ntitle,count\nA,1", ["A"], ""),
        ("Ant,1\nname,count\nRat,3", ["Ant", "Rat"], "row 1 above it ('Ant, 1')"),
        ("front,back\nup,down\nfront,back", ["up"], "row 3"),
        ("title,count\nA,1\nSum,2", ["A", "Sum"], "was kept"),
        ("title,count\nA,1\nB,4\nSum,5", ["A", "B"], "is a total"),
    ],
)
def test_no_row_goes_without_a_word(text, titles, said):
    table = table_of(text)
    assert [row.cells["title"] for row in table.rows] == titles
    assert said in table.warnings[0] if said else not table.warnings


@pytest.mark.parametrize(
    "text", ["oak\nash\nfront, back\nelm", "Oak\nquestion; answer", "a b\nname,count\nc d\ne f"]
)
def test_a_list_keeps_the_lines_above_one_that_looks_like_headings(text):
    assert cells_of(text, "a.txt") == [(line,) for line in text.split("\n")]


def test_columns_by_position_and_ignored():
    assert cells_of("name,dog\nword,Wort", no_header=True) == [("name", "dog"), ("word", "Wort")]
    assert cells_of("1,a,x\n2,b,y", no_header=True, columns={"title": 2}) == [("a",), ("b",)]
    assert cells_of("Name,2024,Back\na,b,c", columns={"text": "2024", "ignore": "back"}) == [("b", "a")]
    assert cells_of("Name,Name\na,b", columns={"ignore": [1]}) == [("b",)]
    assert cells_of("a;b;c\nd;e;f", "a.txt", no_header=True, columns={"title": "3"}) == [("c",), ("f",)]
    with pytest.raises(PixeltoolsError, match="position from 1 to 2"):
        table_of("a,b", columns={"title": 3})
    with pytest.raises(PixeltoolsError, match="--no-header --column title=1"):
        table_of("a,b,c\nd,e,f")


@pytest.mark.parametrize(
    "export",
    [
        "el gato\tthe cat\nsi < no\tR&D, more\n",
        "el gato\t<b>the</b>&nbsp;cat\nsi &lt; no\tR&amp;D, more<br>\n",
        "#separator:tab\n#html:false\n#tags column:3\nel gato\tthe cat\tpets\nsi < no\tR&D, more\t\n",
        "#separator:Semicolon\n#html:true\n#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n"
        'x;Basic;Spanish;el gato[sound:a.mp3];"<div class=""a"">the cat</div>";\n'
        '"#y";Basic;Spanish;"si &lt; no";"R&amp;D, more";verbs\n',
        "#separator:tab\n#columns:Back\tFront\nthe cat\tel gato\nR&D, more\tsi < no\n",
    ],
    ids=["Quizlet", "old Anki", "Anki", "Anki with everything", "Anki with headings"],
)
def test_flashcard_exports(export):
    assert cells_of(export, "cards.txt") == [("el gato", "the cat"), ("si < no", "R&D, more")]


def test_a_cloze_note_becomes_a_question_and_its_answer_for_each_number():
    export = "#separator:tab\n{{c1::Paris::city}} is in {{c2::France}}\t\n"
    assert cells_of(export, "a.txt") == [("[city] is in France", "Paris"), ("Paris is in […]", "France")]


def test_ankis_powers_stay_powers():
    export = "#html:true\n10<sup>-3</sup>\tH<sub>2</sub>O x<sup>n+k</sup>"
    assert cells_of(export, "a.txt") == [("10⁻³", "H₂O x^(n+k)")]


def test_an_unfinished_row_is_left_out():
    Path("a.csv").write_text("name,color,notes\nMoth,green\n,green\n,,to do\n")
    deck = Deck.custom("a.csv")
    assert [card.name for card in deck] == ["Moth"]
    assert "left out rows 3 and 4" in deck.warnings[-1]


def test_the_flags(cli, refused):
    Path("a.csv").write_bytes("Name,Cost,Back\nŁoś,1,Loot\nBat,2,Loot\n".encode("cp1250"))
    command = "deck out --width 30 --cards a.csv --encoding windows-1250"
    said = cli(command).err
    assert "'Back' adds a partner" in said
    assert "4 cards" in said
    assert cli(f"{command} --column ignore=Back --column ignore=2").err == "Wrote 2 cards to out.\n"
    assert Path("out/łoś.png").exists()
    assert "Keep one" in refused(f"{command} --column title=Name --column title=Back", status=2)
    assert "Add --cards" in refused("deck out --no-header", status=2)


def test_a_word_list_takes_them_too(cli, monkeypatch):
    Path("a.csv").write_bytes("1;żółw;animal".encode("cp1250"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join("abcdefghijk").encode())))
    flags = "--encoding cp1250 --no-header --column word=2 --column category=3 --column ignore=1"
    run = cli(f"play hangman --text --words a.csv {flags}")
    assert ("żółw" in run.out.lower(), "animal" in run.out, run.err) == (True, True, "")


def test_positions_in_an_anki_export_count_only_the_notes_own_fields():
    text = "#separator:tab\n#deck column:1\nSpanish\tcat\tgato\n"
    assert cells_of(text, "a.txt", columns={"title": 2}) == [("gato",)]
