import csv
import io
import random
from pathlib import Path

import pytest

from pixeltools import PixeltoolsError
from procedural import Deck
from procedural.cards.custom.entries import SCHEMA
from procedural.sheets.options import SheetOptions
from procedural.sheets.tables import read_table, read_whole_table

pytestmark = pytest.mark.usefixtures("folder")


def table_of(text, name="a.txt"):
    Path(name).write_bytes(text.encode())
    return read_table(name, SCHEMA, SheetOptions())


def cells_of(text, name="a.txt"):
    return [tuple(row.cells.values()) for row in table_of(text, name).rows]


def export(*rows, html=True):
    file = io.StringIO()
    csv.writer(file, delimiter="\t", lineterminator="\n").writerows(rows)
    return f"#separator:tab\n#html:{str(html).lower()}\n{file.getvalue()}"


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("{{c2::a}} {{c10::b}} {{c1::c}}", [("a b […]", "c"), ("[…] b c", "a"), ("a […] c", "b")]),
        ("{{c1::a}} or {{c1::b::verb}}", [("[…] or [verb]", "a, b")]),
        ("{{c1,2::a}} {{c2::b}}", [("[…] b", "a"), ("[…] […]", "a, b")]),
        ("{{c1::a {{c2::b::x}}::y}}.", [("[y].", "a b"), ("a [x].", "b")]),
        ("{{c1::{1, 2} }} }} {{x}}", [("[…] }} {{x}}", "{1, 2}")]),
        ("{{c1::{1}}}", [("[…]}", "{1")]),
        (r"\(x={{c1::\frac{1}{2} }}\)", [(r"\(x=[…]\)", r"\frac{1}{2}")]),
        ("a::b {{c1::std:<!-- -->:map::c::d}}", [("a::b [c::d]", "std::map")]),
        ("{{c1::H<sub>2</sub>O<br>ice}} {{c0::melts}}", [("[…] melts", "H₂O\nice")]),
        ("{{c0::a}} {{C1::b}}", [("a {{C1::b}}",)]),
    ],
)
def test_clozes(text, cards):
    assert cells_of(export([text, ""])) == cards


def random_field(rng, depth=0):
    """Return a field's source, its full text, and for each number the question and its answers."""
    source, full, cards = "", "", {number: ("", []) for number in range(1, 5)}
    for _ in range(rng.randint(1, 3)):
        if depth < 4 and rng.random() < 0.5:
            numbers, hint = rng.sample(range(5), rng.randint(1, 2)), rng.choice(["", "", "é", "a::b"])
            text, shown, inner = random_field(rng, depth + 1)
            source += "{{c" + ",".join(map(str, numbers)) + "::" + text + (hint and f"::{hint}") + "}}"
            inner |= {number: (f"[{hint or '…'}]", [shown]) for number in numbers}
        else:
            shown = rng.choice(["a", "b c", "{x}y", "c1", "1:2", "{{c}z", "[n]", "图", 'q"r'])
            source += shown
            inner = dict.fromkeys(cards, (shown, []))
        full += shown
        cards = {
            n: (question + inner[n][0], answers + inner[n][1]) for n, (question, answers) in cards.items()
        }
    return source, full, cards


@pytest.mark.parametrize("html", [True, False])
def test_random_clozes_give_the_cards_that_they_were_built_from(html):
    rng = random.Random(1)
    notes, expected = [], []
    for _ in range(500):
        source, _, cards = random_field(rng)
        if made := [
            (question, ", ".join(answers) + "\nmore") for question, answers in cards.values() if answers
        ]:
            notes.append([source, "more"])
            expected += made
    assert len(expected) > 500
    assert cells_of(export(*notes, html=html)) == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{{c1::a} b", "row 3: a cloze is never closed"),
        ("{{c1::" * 50_000 + "}}" * 50_000, "row 3: its clozes are nested over 10 deep"),
        ("".join(f"{{{{c{n}::a}}}}" for n in range(5000)), "row 3: its clozes make over"),
        ("{{c1::image-occlusion:rect:left=.1}}", "only image occlusions"),
    ],
    ids=["open", "deep", "many", "occlusion"],
)
def test_notes_that_are_refused(text, said):
    with pytest.raises(PixeltoolsError, match=said):
        table_of(export([text, ""]))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("{{c1::Oslo}} is cold\t\nIt is {{c1::wet}}\t\n", [("[…] is cold", "Oslo"), ("It is […]", "wet")]),
        ("{{c1::Oslo}}, Norway\n", [("[…], Norway", "Oslo")]),
        (export(["Towns", "{{c1::Oslo}} is cold", "Very"]), [("Towns\n[…] is cold", "Oslo\nVery")]),
        ("#columns:Text\tBack Extra\n{{c1::Oslo}} is cold\tVery", [("[…] is cold", "Oslo\nVery")]),
    ],
)
def test_clozes_in_other_shapes_of_file(text, cards):
    assert cells_of(text) == cards


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("a<!-- <b>x</b> -->b<STYLE media=all>p{}</STYLE><script>if(x<y)z()</script>c", "abc"),
        ("<ruby>山<rp>(</rp><rt>やま</rt><rp>)</rp>川<rt>かわ</ruby>だ", "山(やま)川(かわ)だ"),
        ("a[sound:b [1].mp3] [[type:Back]][anki:tts lang=en_US]a[/anki:tts]b", "a b"),
        ("&lt;b&gt; &amp;amp; &eacute;&#x41;&nbsp;x<y", "<b> &amp; éA x<y"),
        ('<div style="DISPLAY: none"><div>x</div>y</div>a<span hidden>z</span>', "a"),
        ("<h1>a</h1>b\n  c<hr>d<ul><li>e<li>f</ul>", "a\nb c\nd\ne\nf"),
        ('x<sup><b>2</b></sup><img alt="<3" src=a.png>', "x²"),
        ("<![if !supportLists]>a<![endif]><![x]>b", "ab"),
    ],
)
def test_only_what_anki_shows_is_kept(html, text):
    assert cells_of(export(["q", html])) == [("q", text)]


@pytest.mark.parametrize(
    ("back", "html"),
    [
        ('<b>Why</b> so\n\n<hr id="answer">\n\nBecause', True),
        ("Why so<HR class=x ID = 'answer' />Because", True),
        ("Why so<br><hr id=answer>Because", True),
        ("Why so<hr>Because", True),
        ("Why so\n<div id=answer>Because</div>", True),
        ("Why so    Because", False),
    ],
)
def test_an_answer_loses_its_repeated_question(back, html):
    assert cells_of(export(["Why so", back], html=html)) == [("Why so", "Because")]


def test_an_answer_that_only_starts_like_its_question_stays():
    rows = [("give", "give up"), ("bank [money]", "bank account"), ("go", "go\nwent")]
    assert cells_of(export(*rows[:2], ["go", "go<br>went"])) == rows
    assert cells_of(export(pair := ("to run [verb] in French", "to run = courir in French"))) == [pair]
    assert cells_of(export(["a b", "a b c"], ["d", "d e"], html=False)) == [("a b", "c"), ("d", "e")]


def test_exported_cloze_cards_come_out_as_their_notes_do():
    def marked(first, second):
        inactive = '<span class="cloze-inactive" data-ordinal="2">and</span>'
        return f'<span class="cloze" data-ordinal="1">{first}</span> {inactive} <span class=cloze>{second}</span>.'

    with_html = export([marked("[...]", "[town]"), marked("Bread", "St. Ives") + "<br>\n<i>More</i>"])
    without = export(["[...] and [town].", "Bread and St. Ives.  More"], html=False)
    note = export(["{{c1::Bread}} {{c2::and}} {{c1::St. Ives::town}}.", "More"])
    for text in (with_html, without, note):
        assert cells_of(text)[0] == ("[…] and [town].", "Bread, St. Ives\nMore")
    assert cells_of(export([r"\(1+[...]\)", "\\(1+x\\)<br>\n"])) == [(r"\(1+[…]\)", "x")]


@pytest.mark.parametrize(
    "row",
    [
        ["{{c1::image-occlusion:rect:left=.1:top=.2}}<br>", '<img src="a.png">', "Leaf"],
        ['<div>Leaf</div><div id="image-occlusion-container"></div>', "<div>Leaf</div>"],
        ["Leaf", "Leaf      Toggle Masks"],
        ["ab-ao-1", "Leaf", '<img src="ab-ao-1-Q.svg">'],
    ],
)
def test_image_occlusion_is_left_out_with_a_note(row):
    table = table_of(export(row, ["oak", "Eiche"]))
    assert [one.cells["title"] for one in table.rows] == ["oak"]
    (said,) = table.warnings
    assert "image occlusion in row 3" in said


def test_rows_that_are_left_out_do_not_hide_that_a_file_is_too_long():
    with pytest.raises(PixeltoolsError, match="more than 10,000 rows"):
        table_of(export(*[["{{c1::image-occlusion:rect}}", ""], ["a", "b"]] * 6000))


@pytest.mark.parametrize(
    "text",
    [
        '#separator:tab\n#guid column:1\n#tags column:4\n"a#b"\t"C# note"\tcis\tmusic\n',
        "# Music\n#Separator:Pipe\n#later key:1\n#html:false\n# First lesson\nC# note|cis\n",
        "#deck:Music\nC# note;cis\n",
        "#separator:,\n#columns:Ours,Theirs,Tags\n#tags column:3\nC# note,cis,music\n",
        '#separator:tab\t\r\n#html:true\t\r\n"C# note"\t"cis<br>\r\n"\r\n',
    ],
)
def test_header_lines(text):
    table = table_of(text)
    assert ([tuple(row.cells.values()) for row in table.rows], table.warnings) == ([("C# note", "cis")], [])


def test_a_row_of_several_cards_is_named_once():
    Path("a.txt").write_text(export([r"\({{c1::1}}+{{c2::2}}\)<img src=a.png>", "", "Source"]))
    deck = Deck.custom("a.txt")
    assert len(deck) == 4
    assert ["sounds of row 3 " in deck.warnings[0], "LaTeX in row 3 " in deck.warnings[1]] == [True, True]


@pytest.mark.parametrize("name", ["a.txt", "a.tsv", "a.csv"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_quizlets_further_lines_continue_the_definition(name, ending):
    text = "Tides\tTwo a day\n\nhigh, then low, then high again\n1. ebb, out\n2. flood, in\nSalt\tNaCl\nIce\t\ncold\n"
    table = table_of(text.replace("\n", ending), name)
    assert [(row.number, *row.cells.values()) for row in table.rows] == [
        (1, "Tides", "Two a day\nhigh, then low, then high again\n1. ebb, out\n2. flood, in"),
        (6, "Salt", "NaCl"),
        (7, "Ice", "cold"),
    ]
    assert "rows 3, 4, 5 and 8, which was taken to continue" in table.warnings[-1]


def test_a_first_card_of_several_lines_is_no_heading():
    assert cells_of("Tides\tebb\nflood\nDozen\t12") == [("Tides", "ebb\nflood"), ("Dozen", "12")]


def test_a_question_with_choices_is_one_term():
    assert cells_of("Largest?\na) ant\nb) elk\tb\nSmallest?\na) ant\nb) elk\ta") == [
        ("Largest?\na) ant\nb) elk", "b"),
        ("Smallest?\na) ant\nb) elk", "a"),
    ]


def test_a_layout_gets_whole_definitions_too():
    Path("a.txt").write_text("Tides\t- ebb\n- flood\nSalt\tNaCl")
    table = read_whole_table("a.txt", ["1", "2"], SheetOptions(no_header=True), 10)
    assert [line.cells[1] for line in table.lines] == ["- ebb\n- flood", "NaCl"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("oak\nash\nelm", "a.txt"),
        ("oak\tEiche\nash\nelm\nfir", "a.txt"),
        ("oak\tEiche\nash\t\nelm\tUlme", "a.txt"),
        ("title\tback\noak\tEiche\nash\nelm\tUlme", "a.txt"),
        ("oak\tEiche\nash tree\nelm\tUlme", "a.tsv"),
        ("#separator:tab\noak\tEiche\nash\nelm\tUlme", "a.txt"),
    ],
)
def test_a_missing_cell_joins_nothing(text, name):
    assert [cells[0][:3] for cells in cells_of(text, name)][:3] == ["oak", "ash", "elm"]


def test_lists_tables_and_struck_words_keep_their_meaning():
    table = "<table><tr><td>je</td><td>suis</td></tr><tr><td>tu</td><td>es</td></tr></table>"
    rows = ["a", "<s>goed</s> went"], ["b", "<ol><li>one</li><li>two</li></ol>"], ["c", table]
    assert cells_of(export(*rows)) == [("a", "went"), ("b", "1. one\n2. two"), ("c", "je suis\ntu es")]
