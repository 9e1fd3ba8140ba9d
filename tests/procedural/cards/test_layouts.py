import re
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given, strategies as st
from skimage import measure

from pixeltools import Picture, PixeltoolsError, load, save
from procedural import Deck, export_svg, paragraph
from procedural.cards.layouts.reading import SLOT_KEYS, shipped_layouts
from tests.locations import FIXTURES, ROOT
from tests.viewers import librsvg, on_white

pytestmark = pytest.mark.usefixtures("folder")
FIXTURE = FIXTURES / "layout-1"
EXAMPLES = ROOT / "docs" / "examples"
MM = 300 / 25.4
RED, BLUE, LIME, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255), (0, 0, 0)


def deck_of(slots, sheet="Name,N\nCat,2", top="", cards="", **options):
    Path("cards.csv").write_text(sheet, encoding="utf-8")
    text = f'{top}\n[[cards]]\ndata = "cards.csv"\n{cards}\n[layouts.card]\n{slots}'
    Path("game.toml").write_text(text, encoding="utf-8")
    return Deck.from_layout("game.toml", **options)


def drawn(slots, bleed=None, **options):
    return deck_of(slots, **options)[0].render(bleed=bleed)[..., :3]


def problems(slots, **options):
    with pytest.raises(PixeltoolsError) as caught:
        deck_of(slots, **options)
    return str(caught.value)


def box_of(pixels, color, bleed=0, near=0):
    """In mm from the trim, as x, y, width and height."""
    rows, columns = (np.abs(pixels[..., :3] - np.array(color)).max(axis=2) <= near).nonzero()
    box = columns.min() - bleed, rows.min() - bleed, np.ptp(columns) + 1, np.ptp(rows) + 1
    return pytest.approx(np.divide(box, MM), abs=0.2)


def count_of(pixels, color):
    return measure.label(np.abs(pixels[..., :3] - np.array(color)).max(axis=2) < 12).max()


def picture(name, color, width=400, height=400):
    pixels = np.full((height, width, 3), color, np.uint8)
    save(pixels, name)
    return pixels


def test_a_version_1_layout():
    deck = Deck.from_layout(FIXTURE / "game.toml")
    assert ([(card.name, card.count) for card in deck], deck.warnings) == ([("Axe", 2), ("Imp", 1)], [])
    axe, imp, back = (card.render()[..., :3] for card in (*deck, deck.back))
    assert (axe[600, 20].tolist(), imp[600, 20].tolist()) == ([210, 180, 140], [255, 192, 203])
    assert box_of(axe, LIME) == [4, 14, 55, 32]
    assert (count_of(axe, BLUE), count_of(imp, BLUE), count_of(axe, (255, 0, 255))) == (1, 0, 0)
    assert box_of(imp[800:], (178, 34, 34)) == [49, 76 - 800 / MM, 10, 10]
    assert count_of(imp[:150], (178, 34, 34)) == 3 and not count_of(axe, (178, 34, 34))
    assert count_of(back, WHITE) == len("Base")


@pytest.mark.parametrize(
    ("top", "box", "right"),
    [
        ("", "[5, 10, 20, 30]", [5, 10, 20, 30]),
        ('unit = "in"', "[0.5, 1, 1, 2]", [12.7, 25.4, 25.4, 50.8]),
        ('unit = "pt"', '[72, "1cm", 36, "10mm"]', [25.4, 10, 12.7, 10]),
        ("", '["50% - 5", "10%", "{N}0", "100% - 20"]', [26.75, 8.89, 20, 68.9]),
        ("", '"safe"', [3.26, 3.26, 57, 82.4]),
        ("", '"safe", inset = [2, 4]', [5.26, 7.26, 53, 74.4]),
        ("", '["50%", 0, "50%", 10], within = "safe"', [31.75, 3.26, 28.5, 10]),
        ("", "[10, 20, 30, 10], rotate = 90", [20, 10, 10, 30]),
    ],
)
def test_boxes(top, box, right):
    assert box_of(drawn(f'a = {{ fill = "red", box = {box} }}', top=top), RED) == right


@pytest.mark.parametrize(
    ("shape", "share"),
    [
        ('"ellipse"', np.pi / 4),
        ('"diamond"', 0.5),
        ('"hexagon"', 0.75),
        ('"M 0 0 L 7 0 L 0 3 Z"', 0.5),
        ('"rect", radius = 10', 0.893),
    ],
)
def test_shapes_fill_their_box(shape, share):
    ink = 1 - drawn(f'a = {{ box = [5, 5, 40, 20], fill = "black", shape = {shape} }}')[..., 0] / 255
    assert ink.sum() / MM**2 == pytest.approx(800 * share, rel=0.003)


def test_a_box_that_touches_the_trim_runs_into_the_bleed():
    slots = 'a = { box = [0, 0, 63, 10], fill = "red" }\nb = { box = [2, 50, 20, 38.9], fill = "blue" }'
    pixels = drawn(slots, bleed="0.25in")
    assert box_of(pixels, RED, 75) == [-6.35, -6.35, 76.2, 16.35]
    assert box_of(pixels, BLUE, 75) == [2, 50, 20, 45.25]
    assert np.array_equal(pixels[75:-75, 75:-75], drawn(slots))


def test_a_frame_keeps_its_size_and_a_larger_picture_gives_its_own_pixels():
    frame = np.random.default_rng(0).integers(0, 256, (1050, 750, 3), np.uint8)
    save(frame, "frame.png")
    pixels = drawn('a = { box = "card", image = "frame.png" }', bleed="0.1in")
    assert np.array_equal(pixels[30:-30, 30:-30], frame)
    assert np.array_equal(pixels[30:-30, :30], frame[:, 2:32][:, ::-1])
    save(large := np.random.default_rng(1).integers(0, 256, (1125, 825, 3), np.uint8), "large.png")
    assert np.array_equal(drawn('a = { box = "bleed", image = "large.png" }', bleed="tgc"), large)


@pytest.mark.parametrize(("box", "rotate"), [("[0, 80, 63.5, 8.9]", 180), ("[27.3, 52.7, 8.9, 63.5]", 90)])
def test_a_turned_box_bleeds_where_it_ends_up(box, rotate):
    pixels = drawn(f'a = {{ box = {box}, fill = "red", rotate = {rotate} }}', bleed="0.25in")
    assert box_of(pixels, RED, 75) == [-6.35, 80, 76.2, 15.25]


def test_focus_moves_a_crop_and_a_frame_follows_the_size():
    tall = np.full((1200, 600, 3), RED, np.uint8)
    tall[:400] = BLUE
    save(tall, "tall.png")
    deck = deck_of(
        'a = { box = [5, 5, 40, 20], image = "tall.png", focus = "{N}" }', "Name,N\na,50 10\nb,50% 90%"
    )
    assert [box_of(card.render(), color) for card, color in zip(deck, (BLUE, RED), strict=True)] == [
        [5, 5, 40, 20]
    ] * 2
    save(np.full((1050, 750, 4), (0, 0, 255, 254), np.uint8), "frame.png")
    assert drawn('a = { box = "card", image = "frame.png" }', size="square")[..., 0].max() < 9


def test_a_border_along_the_trim_fills_the_bleed():
    pixels = drawn('a = { box = "card", stroke = "black", stroke_width = 6, radius = 5 }', bleed="3mm")
    assert box_of(pixels, WHITE, 3 * MM) == [3, 3, 57.5, 82.9]


def test_gradients_patterns_and_mixed_colours():
    def across(fill):
        return drawn(f'a = {{ box = "card", fill = {fill} }}', top='[colors]\nCat = "#0000ff"').astype(int)

    assert across('["black", "white"]')[[0, 525, -1], 9, 0] == pytest.approx([0, 128, 255], abs=1)
    assert across('{ gradient = ["black", "{Name}"], angle = 0 }')[9, [0, 375, -1], 2] == pytest.approx(
        [0, 128, 255], abs=1
    )
    assert across('{ gradient = ["black", "white"], radial = true }')[[525, 0], [375, 0], 0] == pytest.approx(
        [0, 255], abs=1
    )
    assert across('{ mix = ["black", "{Name}"], share = 0.2 }')[9, 9].tolist() == [0, 0, 51]
    stripes = across('{ pattern = "stripes", size = 6.35, weight = 0.2 }')[500, :, 0]
    assert (measure.label(stripes < 128).max(), stripes.mean()) == (10, pytest.approx(204, abs=1))


def test_opacity_is_of_the_whole_slot_and_a_shadow_falls_behind():
    pixels = drawn(
        'a = { box = [9, 9, 30, 30], fill = "red", stroke = "blue", stroke_width = 4, opacity = 0.5 }'
    )
    assert pixels[300, round(10 * MM)].tolist() == pytest.approx([128, 128, 255], abs=1)
    pixels = drawn(
        'a = { box = [9, 9, 30, 30], fill = "red", shadow = { dx = 2, dy = 3, blur = 0, color = "blue" } }'
    )
    assert (box_of(pixels, RED), box_of(pixels, BLUE)) == ([9, 9, 30, 30], [11, 12, 30, 30])


@pytest.mark.parametrize(
    ("fit", "right"), [("cover", [5, 5, 40, 20]), ("stretch", [5, 5, 40, 20]), ("contain", [15, 5, 20, 20])]
)
def test_fits(fit, right):
    picture("Cat.png", RED, 600, 600)
    assert (
        box_of(drawn(f'a = {{ box = [5, 5, 40, 20], image = "{{name}}.PNG", fit = "{fit}" }}'), RED) == right
    )


@pytest.mark.parametrize("file", ["dot.svg", "dot.png"])
def test_repeat_and_recolor(file):
    Path("dot.svg").write_text(
        '<svg viewBox="0 0 200 200"><circle cx="100" cy="100" r="80" fill="#fff"/></svg>'
    )
    save(load("dot.svg"), "dot.png")
    keys = 'box = [5, 5, 50, 10], repeat = "{N}", align = "left", recolor = { white = "{C}" }'
    slots = f'a = {{ image = "{file}", {keys} }}'
    deck = deck_of(slots, "Name,N,C\na,3,red\nb,12,blue\nc,,red\nd,0,red")
    three, twelve, *none = (card.render() for card in deck)
    assert (count_of(three, RED), box_of(three, RED, near=128), count_of(twelve, BLUE)) == (
        3,
        [6, 6, 28, 8],
        12,
    )
    assert all((pixels[..., :3] == 255).all() for pixels in none)


def test_text_is_what_paragraph_sets():
    style = 'size = 18, align = "left", valign = "top", color = "red", line_height = 2'
    slots = 'a = { box = [5, 5, 50, 30], text = "**{Name}** {N}", ' + style + " }"
    block = paragraph(
        "**Cat** <i>a</i>\nb", 5 * MM, 5 * MM, 50 * MM, 30 * MM, size=75, align="left", line_height=2
    )
    right = block.draw(Picture(750, 1050), "red").render()[..., :3].astype(int)
    assert np.abs(drawn(slots, sheet="Name,N\nCat,*a*<br>b") - right).max() < 50


def test_an_outline_lies_around_the_letters():
    slots = (
        'a = { box = "safe", text = "I", size = 99, color = "red", outline = { color = "blue", width = 2 } }'
    )
    pixels = drawn(slots)
    inner, outer = (np.ptp(np.all(pixels == color, axis=2).nonzero()[0]) for color in (RED, BLUE))
    assert outer - inner == pytest.approx(4 * MM, abs=2)


def test_auto_is_the_ink_that_reads():
    slots = 'p = { box = "card", fill = "{N}" }\na = { box = "safe", text = "I", size = 99, color = "auto" }'
    dark, light = (card.render()[525, 375, :3].mean() for card in deck_of(slots, "Name,N\na,navy\nb,pink"))
    assert dark > 200 > 60 > light


def words_on(card):
    (face,) = card.face.draw.args
    return ["".join(span.text for span in slot.words.spans) for slot in face.slots if slot.words]


@pytest.mark.parametrize(
    "cell",
    [
        "{N}",
        "{theme.paper}",
        "{0.__class__}",
        "2*3*4",
        "10:30:15",
        "=1+1",
        "*/*. +*/+* a",
        "a*",
        "*",
        "<svg>",
        "{{",
        ":x:",
    ],
)
def test_a_cells_text_stays_text(cell):
    deck = deck_of('a = { box = "safe", text = "**{Name}** {{{N}}}" }', f"Name,N\n{cell},7")
    assert words_on(deck[0]) == [f"{cell} {{7}}"]


def test_an_empty_cell_leaves_no_marks_behind():
    deck = deck_of(
        'a = { box = "safe", text = "{Name}**{N}** *{N}*", fill = "{N}", image = "a/{N}.png" }',
        "Name,N\nCat,",
    )
    assert words_on(deck[0]) == ["Cat "]


@pytest.mark.parametrize(
    ("condition", "shown"),
    [
        ('"N"', "bcde"),
        ('"not n"', "a"),
        ('"N = SPELL"', "e"),
        ('"N = 2.0"', "c"),
        ('"N != 2"', "abde"),
        ('"N = 0 or spell"', "be"),
        ('"N contains PEL"', "e"),
        ('"N > 0"', "cd"),
        ('"N <= 2"', "bc"),
        ('"N longer than 2"', "e"),
        ('["N", "not N >= 2"]', "be"),
    ],
)
def test_conditions(condition, shown):
    deck = deck_of(
        f'a = {{ box = "safe", text = "{{Name}}", if = {condition} }}', "Name,N\na,\nb,0\nc,2\nd,10\ne,Spell"
    )
    assert "".join(word for card in deck for word in words_on(card)) == shown


def test_extends_changes_keys_in_place_and_when_varies_them():
    slots = """a = { box = [5, 5, 20, 20], fill = "red", when."N = 3".fill = "black" }
b = { box = [15, 15, 20, 20], fill = "blue" }
c = { box = [50, 50, 5, 5], fill = "black" }
[layouts.other]
extends = "CARD"
a = { box = [5, 5, 25, 25] }
c = false"""
    first, second = (
        card.render() for card in deck_of(slots, "Name,N\nother,2\nOther,3", cards='front = "{Name}"')
    )
    assert (box_of(first, RED), box_of(first, BLUE), count_of(first, BLACK)) == (
        [5, 5, 25, 25],
        [15, 15, 20, 20],
        0,
    )
    assert box_of(second, BLACK) == [5, 5, 25, 25]


def test_another_size_spreads_the_design_and_keeps_a_square_square():
    slots = 'a = { box = [6.35, 8.89, 50.8, 17.78], fill = "red" }\nb = { box = [26.75, 39.45, 10, 10], fill = "blue" }'
    pixels = drawn(slots, size="127x88.9mm")
    assert (box_of(pixels, RED), box_of(pixels, BLUE)) == ([12.7, 8.89, 101.6, 17.78], [58.5, 39.45, 10, 10])


def two_sheets(name, prefix):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    for title, rows in {
        "Beasts": [["Name", "HP"], [f"{prefix}Imp", 3]],
        "Items": [["Name"], [f"{prefix}Axe"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)


def test_several_sheets_and_other_data():
    two_sheets("game.xlsx", "")
    two_sheets("german.xlsx", "Ge")
    Path("few.csv").write_text("Titel;hp\nElf;1")
    Path("game.toml").write_text("""
[[cards]]
data = "game.xlsx#Beasts"
[[cards]]
data = "game.xlsx#items"
count = 3
[layouts.card]
name = { box = "safe", text = "{Name} {card.number}/{card.total}" }
life = { box = "safe", text = "{HP}", if = "HP" }""")
    assert [(words_on(card), card.count) for card in Deck.from_layout("game.toml")] == [
        (["Imp 1/2", "3"], 1),
        (["Axe 2/2"], 3),
    ]
    assert [card.name for card in Deck.from_layout("game.toml", cards="german.xlsx")] == ["GeImp", "GeAxe"]
    (elf,) = Deck.from_layout("game.toml", cards="few.csv", columns={"Name": "Titel"})
    assert words_on(elf) == ["Elf 1/1", "1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_layout_as_people_save_it(encoding):
    clean = deck_of('a = { box = "safe", text = "café {Name}", color = "red" }')[0].render(99)
    Path("game.toml").write_bytes(
        Path("game.toml").read_text("utf-8").replace("\n", "\r\n").replace("color", "Colour").encode(encoding)
    )
    assert np.array_equal(Deck.from_layout("game.toml")[0].render(99), clean)


def test_backs_are_layouts_styles_or_pictures():
    picture("blue.png", BLUE, 750, 1050)
    slots = 'a = { box = "safe", text = "{Name}" }\n[layouts.red]\na = { box = "card", fill = "red" }'
    options = {"sheet": "Name,B\na,Red\nb,red\nc,tartan\nd,blue.png", "cards": 'back = "{B}"'}
    deck = deck_of(slots, **options)
    a, b, c, d = ((card.back or deck.back).render(100) for card in deck)
    assert (a[50, 50, :3].tolist(), b[50, 50, :3].tolist(), d[50, 50, :3].tolist()) == (
        [*RED],
        [*RED],
        [*BLUE],
    )
    assert np.array_equal(c, Deck.standard(back="tartan").back.render(100))
    assert [card.name for card in deck_of(slots, back="fans", **options) if card.back] == ["d"]


@pytest.mark.parametrize(
    ("slot", "stays"),
    [('text = "{Answer}"', True), ('text = "Yes", if = "Answer = True"', True), ('fill = "{Color}"', False)],
)
def test_a_chosen_back_leaves_a_reverse_that_shows_its_row(slot, stays, cli):
    slots = f'a = {{ box = "safe", text = "{{Name}}" }}\n[layouts.rear]\na = {{ box = "safe", {slot} }}'
    options = {"sheet": "Name,Answer,Color\na,True,red\nb,True,red\nc,False,blue", "cards": 'back = "rear"'}
    plain, chosen = deck_of(slots, **options), deck_of(slots, back="fans", **options)
    assert [card.back is not None for card in chosen] == [stays] * 3
    assert np.array_equal(chosen.back.render(60), Deck.standard(back="fans").back.render(60))
    if stays:
        assert np.array_equal(chosen[0].back.render(60), plain[0].back.render(60))
        assert cli("deck out --layout game.toml --width 60").status == 0
        assert all(card.back for card in Deck.custom("out", back="fans"))


@pytest.mark.parametrize(("count", "cause"), [(5000, "over 1,000 layouts"), (900, "a chain of over 100")])
def test_a_long_chain_of_layouts_is_refused(count, cause):
    chain = "".join(f'[layouts.l{n}]\nextends = "l{n + 1}"\n' for n in range(count))
    assert cause in problems(f"{chain}[layouts.l{count}]")


def test_a_version_in_quotes_is_that_version():
    assert len(deck_of('a = { box = "safe", text = "{Name}" }', top='version = "1"')) == 1
    assert "Upgrade" in problems("", top='version = "2"')
    assert "Write 1" in problems("", top='version = "one"')


def test_all_errors_come_at_once_with_row_slot_and_way_out(cli):
    Path("bad.png").write_text("text")
    slots = """title = { box = [1, 1, 9, 9], text = "{Nmae}", algin = "left", font = "slub" }
art = { box = [1, 1, 9], image = "{Art}", fill = "{C}" }
cost = { box = "titel", text = "{Name}", if = "Kost" }
[layouts.other]
extends = "crad"
"""
    sheet = "Name,Art,C,N,Kind\na,gone.png,red,1,card\nb,bad.png,bleu,x,card\nc,,bleu,1,card\nd,,,1,othre"
    top, cards = 'sise = 1\n[icons]\nx = "https://example.com/x.svg"', 'count = "{N}"\nfront = "{Kind}"'
    message = problems(slots, sheet=sheet, top=top, cards=cards)
    for part in (
        "unknown key 'sise'. Did you mean 'size'?",
        "icon 'x': 'https://example.com/x.svg' is an address",
        "slot 'title' of 'card': unknown key 'algin'. Did you mean 'align'?",
        "no column 'Nmae'. Did you mean 'Name'?",
        "Did you mean 'slab'?",
        "slot 'art' of 'card': box: [1, 1, 9] is not a box",
        "no box 'titel'. Did you mean 'title'?",
        "no column 'Kost'",
        "it extends 'crad', and there is no such layout. Did you mean 'card'?",
        "cards.csv row 2, slot 'art' of 'card': image: there is no file 'gone.png'",
        "row 3, slot 'art' of 'card': image: bad.png: this is not an image",
        "rows 3 and 4, slot 'art' of 'card': fill: 'bleu' is not a colour",
        "row 3, count in [[cards]]: 'x' is not a count",
        "row 5, front in [[cards]]: there is no layout 'othre'. Did you mean 'other'?",
    ):
        assert part in message
    run = cli("deck out --layout game.toml")
    lines = [line.removeprefix("pixeltools: game.toml: ") for line in run.err.splitlines()]
    assert (run.status, len(lines), f"game.toml: {' '.join(lines)}") == (1, 14, message)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "reads layout version 1"),
        ('[layouts.a]\nx = { box = "card",\n fill = "red" }', "on one line"),
        ("[layouts.a]\nx = { fill = “red” }", "straight quotes"),
        ('[layouts.a]\nextends = "b"\n[layouts.b]\nextends = "a"', "extends itself"),
        ("[layouts.a]", "--cards FILE"),
        ("", "no layout"),
        ("cards = []\n[layouts.a]\n[layouts.A]", "is there twice"),
        ('[layouts.a]\nx = { box = "card", if = "A = 1 and B = 1" }', "Write a list"),
        ('[layouts.a]\n[layouts.unused]\nx = { box = "card", fill = "bleu" }', "'bleu' is not a colour"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_named(text, cause):
    Path("game.toml").write_text(text, encoding="utf-8")
    with pytest.raises(PixeltoolsError, match=re.escape(cause)):
        Deck.from_layout("game.toml")


ODD_VALUES = [
    "1",
    "-1",
    "0",
    "1e30",
    "nan",
    "true",
    '""',
    '"x"',
    '"{N}"',
    '"{"',
    '"50%"',
    "[]",
    "[1, 2]",
    "[[1]]",
    "{}",
]
ODD_VALUES += [
    "{ a = 1 }",
    "{ mix = 1 }",
    '{ pattern = "rays", size = 0.001 }',
    "1979-05-27",
    '"M 0 0"',
    '"dot.svg"',
]


@given(st.dictionaries(st.sampled_from(SLOT_KEYS), st.sampled_from(ODD_VALUES), max_size=2))
def test_any_value_is_drawn_or_refused_before_drawing(odd):
    Path("dot.svg").write_text('<svg viewBox="0 0 2 2"><circle r="2"/></svg>')
    keys = {"box": "[5, 5, 20, 20]", "text": '"a"', "fill": '"red"', "image": '"dot.svg"'} | odd
    try:
        deck = deck_of("a = { " + ", ".join(f"{key} = {value}" for key, value in keys.items()) + " }")
    except PixeltoolsError as error:
        assert "slot 'a'" in str(error)
    else:
        assert deck[0].render(40).shape == (56, 40, 4)


def test_warnings_name_the_card_and_slot():
    picture("tiny.png", RED, 300, 300)
    Path("fire.svg").write_text('<svg viewBox="0 0 2 2"><circle r="2"/></svg>')
    slots = 'rules = { box = [5, 5, 20, 9], text = "{N}", min_size = 8 }\nart = { box = "card", image = "tiny.png" }'
    deck = deck_of(
        slots, f"Name,N\nShort,:fire: :fier:\nLong,{'word ' * 30}", top='[icons]\nfire = "fire.svg"'
    )
    assert [warning.split(". ")[0] for warning in deck.warnings] == [
        "tiny.png is too small to print sharply (about 86 dpi)",
        "cards.csv row 2, slot 'rules': :fier: is no icon, and stays text",
        "cards.csv row 3, slot 'rules': the text of 'Long' does not fit, even at 8 pt",
    ]


def test_a_slot_on_many_cards_is_drawn_alike_each_time():
    card = Deck.from_layout("creature")[0]
    first, *others = (card.render(211).astype(int) for _ in range(3))
    assert all(np.abs(other - first).max() == 0 for other in others)


def test_no_export_replaces_a_file_that_a_layout_reads(refused):
    picture("cat.png", RED, 900, 900)
    deck_of('a = { box = "card", image = ":cat:" }', top='[icons]\ncat = "cat.png"')
    assert "overwrite the input" in refused("deck . --layout game.toml", status=2)
    deck_of('a = { box = "card", image = "{Art}" }', "Name,Art,Copies\nCat,,1\nOld,cat.png,0")
    assert "overwrite the input" in refused("deck . --layout game.toml", status=2)


def test_two_cells_marks_never_pair_and_icons_come_from_either_side():
    Path("dot.svg").write_text('<svg viewBox="0 0 2 2"><circle r="2"/></svg>')
    slots = 'a = { box = "safe", text = "{A*}/{B*} :dot: :{Icon}: {Text}" }'
    deck = deck_of(slots, "A*,B*,Icon,Text\n*,*,Dot,2:dot:", top='[icons]\ndot = "dot.svg"')
    assert words_on(deck[0]) == ["*/* \ufffc \ufffc 2\ufffc"]


def test_a_condition_compares_a_workbooks_number_not_its_format():
    book = openpyxl.Workbook()
    for row in (["Name", "Amount", "Limit"], ["a", 300, 200], ["b", 150, 200]):
        book.active.append(row)
    book.active["B2"].number_format = '"$"0'
    book.save("cards.xlsx")
    deck_of('a = { box = "safe", text = "{Amount}", if = "Amount > {Limit}" }', "Amount,Limit\n1,1")
    deck = Deck.from_layout("game.toml", cards="cards.xlsx")
    assert [(words_on(card), card.count) for card in deck] == [(["$300"], 1), ([], 1)]


def test_each_sheet_finds_its_own_pictures():
    for name, color in (("red", RED), ("blue", BLUE)):
        Path(name).mkdir()
        Path(name, "cards.csv").write_text("Name,Art\nHero,hero.png")
        picture(f"{name}/hero.png", color)
    blocks = "".join(f'[[cards]]\ndata = "{name}/cards.csv"\n' for name in ("red", "blue"))
    Path("game.toml").write_text(blocks + '[layouts.a]\nart = { box = "card", image = "{Art}" }')
    assert [tuple(card.render(50)[30, 20, :3]) for card in Deck.from_layout("game.toml")] == [RED, BLUE]


def test_only_keeps_the_whole_decks_names_and_size(cli, refused):
    deck_of('a = { box = "card", fill = "{N}" }', "Name,N\nAttack +1,red\nAttack -1,red")
    cli("deck out --layout game.toml --width 50")
    deck_of('a = { box = "card", fill = "{N}" }', "Name,N\nAttack +1,blue\nAttack -1,blue")
    cli("deck out --layout game.toml --width 50 --only", "Attack -1")
    assert [tuple(card.render(50)[30, 20, :3]) for card in Deck.load("out")] == [RED, BLUE]
    assert "another size" in refused("deck out --layout game.toml --width 60 --only att*", status=2)


@pytest.mark.parametrize("name", ["creature", "party", "trivia"])
def test_a_new_project_works_and_stays_curves(name, cli):
    assert cli(f"deck --new {name} game").status == 0
    deck = Deck.from_layout("game")
    assert (len(deck), deck.warnings) == (10, [])
    export_svg(Deck([deck[0]], deck[0].back or deck.back), "svg", bleed="3mm", width=375)
    for file, card in zip(
        sorted(Path("svg").glob("*.svg"), key=lambda path: path.stem != "back"),
        (deck[0].back or deck.back, deck[0]),
        strict=True,
    ):
        right = card.render(375, bleed="3mm")
        assert "<image" not in file.read_text()
        assert np.abs(on_white(librsvg(file, *right.shape[1::-1])) - right[..., :3]).mean() < 3


@pytest.mark.parametrize(
    ("name", "source"), [("game", "game.csv"), ("word", "words.txt"), ("picture", "photos")]
)
def test_a_printed_design_draws_what_cards_draws(name, source, cli):
    shutil.copy(EXAMPLES / "game.csv", ".")
    Path("words.txt").write_text("cat\n6\n")
    Path("photos").mkdir()
    picture("photos/red_thing.png", RED, 900, 900)
    assert cli(f"deck --print-layout {name}").out == shipped_layouts()[name].read_text("utf-8")
    cli(f"deck --print-layout {name} mine.toml")
    own, usual = (
        Deck.from_layout("mine.toml", "garden", cards=source),
        Deck.custom(source, "garden", captions=True),
    )
    for width in (100, 300):
        assert [card.render(width).tobytes() for card in own] == [
            card.render(width).tobytes() for card in usual
        ]


def test_a_games_row_without_cost_or_text_keeps_the_game_design():
    Path("game.csv").write_text("name,cost,rules\nA,1,Draw.\nB,,")
    full, bare = (card.render(300) for card in Deck.custom("game.csv"))
    assert np.array_equal(full[:18], bare[:18]) and np.array_equal(full[20:30, 250:], bare[20:30, 250:])


def test_guides_and_only(cli, refused):
    deck_of('a = { box = [20, 30, 20, 10], text = "{Name}" }', "Name,N\nCat,1\nBig Dog,1\nDogfish,1\nEel,1")
    cli("deck out --layout game.toml")
    before = {path.name: path.read_bytes() for path in Path("out").iterdir()}
    assert "2 cards" in cli("deck out --layout game.toml --guides --only cat --only *_dog").err
    changed = {path.name for path in Path("out").iterdir() if path.read_bytes() != before[path.name]}
    assert changed == {"cat.png", "big_dog.png", "back.png"}
    pixels = load("out/cat.png")
    assert box_of(pixels, (10, 124, 255)) == [20, 30, 20, 10]
    assert box_of(pixels, (0, 176, 80)) == [3.1, 3.1, 57.3, 82.7]
    assert box_of(pixels, (255, 31, 61)) == [0, 0, 63.5, 88.9]
    assert "Did you mean 'eel'" in refused("deck out --layout game.toml --only eal")


def test_the_tutorial_shows_the_files_that_it_runs():
    page = (EXAMPLES.parent / "tutorial.md").read_text("utf-8")
    assert all((EXAMPLES / name).read_text("utf-8") in page for name in ("spells.csv", "spells.toml"))
    deck = Deck.from_layout(EXAMPLES / "spells.toml")
    assert (len(deck), sum(card.count for card in deck), deck.warnings) == (10, 20, [])


def test_a_wrong_sheet_has_its_columns_listed_once(cli):
    Path("words.csv").write_text("English,Deutsch\ndog,Hund\n")
    line = cli("deck out --layout creature --cards words.csv").err
    assert line.count("\n") == 1
    assert all(repr(name) in line for name in ("Rules", "Element", "Attack", "English", "Deutsch"))


@pytest.mark.parametrize("layout", ["word", "picture", "game"])
def test_a_shipped_layout_makes_no_blank_cards_of_unknown_columns(layout, refused):
    Path("cards.csv").write_text("Foo,Bar,Baz\na,b,c\n")
    assert "--column NAME=HEADING" in refused(f"deck out --layout {layout} --cards cards.csv")


def test_a_sample_layout_takes_any_usual_heading_for_the_count(folder):
    Path("cards.csv").write_text(
        "Name,Qty,Element,Cost,Type,Rules,Flavour,Attack,Health,Art\nOrc,3,fire,1,,,,2,2,\n"
    )
    assert Deck.from_layout("creature", cards="cards.csv")[0].count == 3


def test_a_cell_that_is_wrong_in_many_slots_is_named_once(cli):
    Path("quiz.csv").write_text(
        "Topic,Level,Question,A,B,C,Right,Answer,Fact\nMath,1,Two and two?,3,4,5,B,Four,\n"
    )
    lines = cli("deck out --layout trivia --cards quiz.csv").err.splitlines()
    (line,) = [line for line in lines if "fill: 'Math'" in line]
    assert "and 7 more" in line and "geography, science, history" in line


def test_a_shipped_layout_names_the_columns_that_it_leaves_out(folder):
    Path("cards.csv").write_text("name,cost,rarity,empty\nOrc,3,rare,\n")
    (warning,) = Deck.from_layout("game", cards="cards.csv").warnings
    assert "no place for 'rarity'." in warning
    assert Deck.from_layout("game", cards="cards.csv", columns={"ignore": "rarity"}).warnings == []


@pytest.mark.parametrize(
    ("back", "is_shown"), [('back = "card"', False), ('back = "fans"', True), ("", True)]
)
def test_a_back_text_that_no_back_shows_is_warned_of(back, is_shown):
    deck = deck_of('a = { box = [9, 9, 30, 9], text = "{Name}" }', cards=back, back_text="Hi")
    assert any("--back-text" in warning for warning in deck.warnings) != is_shown


def test_a_missing_column_says_how_to_name_another():
    slots, options = 'a = { box = [9, 9, 30, 9], text = "{Name}" }', {"cards": 'count = "{Stock}"'}
    assert "--column NAME=HEADING" in problems(slots, **options)
    assert "--column Stock=HEADING" in problems(slots, sheet="Name,Stack\nCat,2", **options)
    assert deck_of(slots, columns={"Stock": "N"}, **options)[0].count == 2
