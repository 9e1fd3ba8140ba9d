import numpy as np
import pytest
from hypothesis import given, strategies as st

from pixeltools import Picture, PixeltoolsError
from procedural import paragraph

RED, BLUE = (255, 0, 0), (0, 0, 255)
LINE = 40


def drawn(words, width=300, **options):
    block = paragraph(words, 0, 0, width, **{"size": 20, "line_height": 2, **options})
    return block.draw(Picture(width, 8 * LINE, "transparent")).render()


def edges(words, **options):
    """Each line's leftmost and rightmost ink, leaving out what is transparent."""
    rows = drawn(words, **options)[..., 3].reshape(8, LINE, -1).max(axis=1) > 40
    return np.array([row.nonzero()[0][[0, -1]] for row in rows if row.any()])


def unseen(marker):
    return f"<color=transparent>{marker}</color>"


@pytest.mark.parametrize("markers", [("•", "•"), ("-", "-"), ("1.", "2."), ("9)", "10)")])
@pytest.mark.parametrize("align", ["start", "center", "end"])
@pytest.mark.parametrize(("word", "side"), [("Hill", 0), ("שלום", 1)])
def test_the_text_of_all_items_starts_in_line_beside_the_markers(markers, align, word, side):
    words = f"{{}} {' '.join([word] * 9)}\n{{}} {word}"
    bodies = edges(words.format(*map(unseen, markers)), align=align)[:, side]
    assert len(bodies) == 3 and np.ptp(bodies) <= 1
    outward = (edges(words.format(*markers), align=align)[:, side] - bodies) * (1 if side else -1)
    assert outward[1] == 0 and min(outward[0], outward[2]) > 12


def test_a_centred_list_is_centred_as_a_whole():
    lefts, rights = edges("• Hill and dale\n• H", align="center").T
    assert lefts[0] == lefts[1] == pytest.approx(300 - rights[0], abs=2)


def test_an_item_runs_the_way_that_its_list_does():
    assert np.ptp(edges("• שלום\n• Wi-Fi\n• 12")[:, 1]) <= 1


def test_an_item_with_spaces_before_it_lies_deeper():
    lefts = edges(f"{unseen('1.')} H\n  • H\n{unseen('2.')} H")[:, 0]
    assert np.ptp(lefts) <= 2 and lefts[0] > 20


def test_stars_become_bullets_and_other_markers_stay():
    assert paragraph("* a<br>* **b**\n- c\n- d", 0, 0, 300, size=20).lines == ("• a", "• b", "- c", "- d")


@pytest.mark.parametrize(
    "words",
    [
        "-1 life for each card\n-2 gold",
        "To be or not to be\n- William Shakespeare",
        "+ 1 life for each card\n- 1 gold",
        "3. Mai ist ein Feiertag",
        "1914. A war breaks out\n1915. It goes on",
        "1.5 litres of water\n2.5 more",
        "* not with two players",
        "* * *\nThe end of it all\n* * *",
        "a < b > c <3",
        "x<y and y>z",
        "x<y=3 and z>2",
        "Ann <ann@example.org> <https://example.org>",
        "What do <div> and <a href='x'> do?",
        "Is </p> needed?",
        "List<int> <your name>",
        "a \\< b",
    ],
)
def test_what_only_looks_like_a_list_or_a_tag_is_set_as_typed(words):
    assert np.array_equal(drawn(words, 150, align="center"), drawn(words, 150, align="center", marks=False))


def test_without_marks_there_are_no_lists_or_tags():
    words = "• <u>Hill</u> Hill Hill Hill Hill Hill Hill\n* <color=red>"
    assert edges(words, marks=False)[1, 0] < 3
    assert " ".join(paragraph(words, 0, 0, 300, size=20, marks=False).lines) == words.replace("\n", " ")


@given(st.lists(st.text("Wi אב", min_size=1, max_size=30), max_size=4), st.floats(5, 200))
def test_a_list_keeps_to_its_box_and_loses_nothing(items, width):
    words = "\n".join(f"{number}. <color=red>{item}</color>" for number, item in enumerate(items, 8))
    block = paragraph(words, 30, 20, width, 60, size=40, align="center")
    left, top, right, bottom = block.region.bounds
    assert not items or max(30 - left, 20 - top, right - 30 - width, bottom - 80) < 1e-6
    right_words = "".join(f"{number}.{item}" for number, item in enumerate(items, 8))
    assert "".join(one for one in "".join(block.lines) if one.isalnum() or one == ".") == right_words.replace(
        " ", ""
    )


def test_colours_nest_and_move_nothing():
    pixels = drawn("H <color=red>H <COLOUR='#00f'>**H**</colour> H</color> H", size=40)
    assert np.abs(pixels[..., 3].astype(int) - drawn("H H **H** H H", size=40)[..., 3]).max() <= 1
    stems = pixels[12][pixels[12, :, 3] == 255, :3]
    colors = stems[[True, *np.diff(stems, axis=0).any(axis=1)]]
    assert list(map(tuple, colors)) == [(0, 0, 0), RED, BLUE, RED, (0, 0, 0)]


def test_arabic_joins_across_a_colour_and_the_region_has_every_letter():
    colored, plain = (paragraph(one, 0, 0, 300, size=60) for one in ("جم<color=red>ي</color>ل", "جميل"))
    assert colored.region.bounds == pytest.approx(plain.region.bounds, abs=0.5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("<u>a</u>", r"<u> is not a known tag\. Use <b>, .* write \\<u>, or .*marks = false"),
        ("<bold>a</b>", "<bold> is not a known tag. Did you mean <b>"),
        ("<i>a</itallic>", "</itallic> is not a known tag. Did you mean <i>"),
        ("<colr=red>a", "<colr=red> is not a known tag. Did you mean <color=red>"),
        ("<color red>a</color>", "Did you mean <color=red>"),
        ('<font color="red">a</font>', "Did you mean <color=red>"),
        ("<ul><li>a</li></ul>", "<li> is not a known tag. For a list, start its lines with •"),
        ("<color=red>a", "<color=red> is not closed. Add </color>"),
        ("a<hr/>b", "<hr/> is not a known tag"),
        ('<img src="a.png">', "is not a known tag"),
        ("<color red>a", "Did you mean <color=red>"),
        ("<color=rde>a</color>", "'rde' is not a colour. Did you mean 'red'"),
    ],
)
def test_a_wrong_tag_is_refused_with_the_way_out(words, message):
    with pytest.raises(PixeltoolsError, match=message):
        drawn(words)


@pytest.mark.parametrize("tag", ["<h1>a</h1>", "<b>a</b>", "<color=red>a</color>", "<br>", "<size=3>"])
def test_a_backslash_prints_a_tag(tag):
    for escaped in (f"\\{tag}", tag.replace("<", "\\<")):
        assert paragraph(escaped, 0, 0, 900, size=20).lines == (tag,)
