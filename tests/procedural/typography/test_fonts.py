"""Fonts as people download them, and the advice for a character that none has."""

import random
import re
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTFont
from PIL import Image

from demos.memory.settings import Settings
from pixeltools import Picture, PixeltoolsError, load, save
from procedural import Deck, FontFamily, Theme, paragraph, text
from procedural.typography import font_files
from procedural.typography.shaping import clear_font_caches
from tests.fonts import RARE, THIN_FIRST, bar_font

pytestmark = pytest.mark.usefixtures("folder")
LAYOUT = '[fonts]\n{fonts}\n[[cards]]\ndata = "a.csv"\n[layouts.one]\n'
LAYOUT += 'word = {{ box = "safe", text = "{{title}}", font = {font}, size = 120 }}\n'


def measured(words, font):
    """The ink's width and height, in the font's units."""
    left, top, right, bottom = paragraph(words, 0, 0, 9000, size=1000, font=font).region.bounds
    return round(right - left), round(bottom - top)


def weights(font):
    return [2 * measured(words, font)[0] for words in ("I", "**I**")]


def weight_in(pixels):
    ink = np.asarray(pixels)[..., :3].max(axis=2) < 128
    ink = ink[len(ink) // 8 : -len(ink) // 8, len(ink.T) // 8 : -len(ink.T) // 8]
    assert ink.sum() == ink.any(axis=0).sum() * ink.any(axis=1).sum(), "the overlap shows"
    return pytest.approx(1400 * ink.any(axis=0).sum() / ink.any(axis=1).sum(), abs=12)


def write(name, content):
    Path(name).write_text(content, "utf-8")


@pytest.mark.parametrize("name", ["a.ttf", "a.otf", "a.woff", "a.woff2", "a.otf.woff", "a.otf.woff2"])
@pytest.mark.parametrize("default", [100, 900])
def test_a_variable_font_is_regular_and_bold_with_their_advances_and_kerning(name, default):
    font = bar_font(name, axes={"wght": (100, default, 900)})
    assert weights(font) == [400, 700]
    assert measured("II", font)[0] == 200 + 100 - 40 + 200
    assert measured("**II**", font)[0] == 350 + 100 - 70 + 350


def test_weights_stop_at_the_axis_and_bold_is_thickened_only_if_it_has_no_room():
    assert weights(bar_font("a.ttf", axes={"wght": (500, 600, 600)})) == [500, 600]
    regular, bold = weights(bar_font("b.ttf", axes={"wght": (100, 100, 300)}))
    assert regular == 300 < bold < 400


def test_other_axes_are_those_of_upright_text():
    assert measured("I", bar_font("a.ttf", axes={"wdth": (50, 50, 150)})) == (200, 700)
    assert measured("I", bar_font("b.ttf", axes={"slnt": (-10, -10, 0)})) == (200, 700)
    assert measured("I", bar_font("c.ttf", axes={"opsz": (8, 144, 144)})) == (204, 700)


def test_italics_come_from_an_axis_or_else_are_slanted():
    assert measured("*I*", bar_font("a.ttf", axes={"slnt": (-10, 0, 0)}))[0] == 200 + 100
    assert measured("*I*", bar_font("b.ttf", axes={"ital": (0, 0, 1)}))[0] == 200 + 300
    assert measured("***I***", bar_font("c.ttf", axes=THIN_FIRST))[0] == 350 + 140


@pytest.mark.parametrize(
    ("upright", "italic"),
    [
        ("Bars-VariableFont_opsz,wght.ttf", "Bars-Italic-VariableFont_opsz,wght.ttf"),
        ("Bars[wght].ttf", "Bars-Italic[wght].ttf"),
        ("BarsVF-Upright.otf", "BarsVF-Italic.otf"),
        ("bars-latin-wght-normal.woff2", "bars-latin-wght-italic.woff2"),
        ("BarsVariable.ttf", "BarsVariable-Italic.ttf"),
    ],
)
def test_the_italic_file_beside_a_variable_font_is_used(upright, italic):
    bar_font(upright, axes=THIN_FIRST)
    bar_font(italic, axes=THIN_FIRST, height=500)
    assert [measured(words, upright) for words in ("I", "*I*", "***I***")] == [
        (200, 700),
        (200, 500),
        (350, 500),
    ]
    assert measured("*I*", f"{upright}#300") == (150, 500)
    assert measured("*I*", f"{upright}#SemiBold") == (300, 500)
    write("a.csv", "title\nI\n")
    assert Path(italic).absolute() in Deck.custom("a.csv", font=f"{upright}#300").sources


def test_another_weight_is_named_after_the_file():
    font = bar_font("a.ttf", axes=THIN_FIRST)
    assert weights("a.ttf#200") == [200, 700]
    assert weights("a.ttf#semibold") == weights("a.ttf#600") == [600, 900]
    assert weights(FontFamily(font, bold=font)) == [400, 700]
    assert weights(FontFamily(font, bold="a.ttf#500")) == [400, 500]
    for style in ("950", "Heavy"):
        with pytest.raises(PixeltoolsError, match="write a weight from 100 to 900 or Semi Bold"):
            weights(f"a.ttf#{style}")
    with pytest.raises(PixeltoolsError, match="only one style"):
        weights(bar_font("static.ttf") + "#600")


def test_every_output_has_the_weight():
    picture = Picture(500, 800, "white").fill(
        text("I", 150, 600, 500, font=bar_font("a.otf", axes=THIN_FIRST)), "black"
    )
    for name in ("a.png", "a.svg", "a.pdf"):
        save(picture, name)
    page = pypdfium2.PdfDocument("a.pdf")[0].render().to_pil()
    assert [weight_in(pixels) for pixels in (Image.open("a.png"), load("a.svg"), page)] == [400] * 3


@pytest.mark.parametrize(
    ("fonts", "font", "weight"),
    [
        ('own = "fonts/A.woff2"', '"own"', 400),
        ("own = 'fonts\\a.woff2#800'", '"own"', 800),
        ('own = ["serif", { regular = "fonts/a.woff2#300" }]', '"own"', 300),
        ('own = { regular = "sans", fallback = ["round", "fonts/a.woff2"] }', '"own"', 400),
        ('own = "fonts/a.woff2"', '["slab", "own"]', 700),
        ("", '["{theme.text_font}", "fonts/a.woff2"]', 400),
    ],
)
def test_a_layout_names_weights_and_fallbacks(fonts, font, weight):
    bar_font("fonts/a.woff2", RARE, axes=THIN_FIRST)
    write("a.csv", f"title\n{RARE}\n")
    write("l.toml", LAYOUT.format(fonts=fonts, font=font))
    deck = Deck.from_layout("l.toml")
    assert weight_in(deck[0].render(750)) == weight
    assert Path("fonts/a.woff2").absolute() in deck.sources


def test_fonts_are_asked_in_turn_and_before_the_shipped_ones():
    first, second = bar_font("a.ttf", "I", weight=200), bar_font("b.woff", "IJ", weight=600)
    for font in ([first, Path(second)], FontFamily(first, fallback=second)):
        assert [measured(letter, font)[0] for letter in "IJ"] == [100, 300]
        assert measured("K", font) == measured("K", "sans")


def test_a_themes_list_is_found_beside_it_and_is_written_back():
    bar_font("look/a.woff2", RARE)
    write("look/t.toml", '[fonts]\ntitle = ["serif", "a.woff2"]\n')
    theme = Theme.load("look/t.toml")
    assert theme.title_font == ("serif", str(Path("look/a.woff2").absolute()))
    write("again.toml", theme.to_toml())
    assert {Theme.load("again.toml")} == {theme}


@pytest.mark.parametrize("fonts", ["[]", "[1]", '[["sans"]]', '["sans", "gone.ttf"]'])
def test_a_faulty_list_is_refused(fonts, refused):
    write("t.toml", f"[fonts]\ntitle = {fonts}\n")
    assert "title font" in refused("deck out --theme t.toml")


def test_a_download_that_is_no_single_font_says_what_to_give(refused):
    font = bar_font("Bars/Bars-VariableFont_wght.ttf")
    bar_font("Bars/Bars-Italic-VariableFont_wght.ttf")
    with zipfile.ZipFile("Bars.zip", "w") as archive:
        archive.write(font)
    assert "such as 'Bars-VariableFont_wght.ttf'" in refused("deck out --font Bars")
    assert "Unpack it" in refused("deck out --font Bars.zip")


@pytest.mark.parametrize("name", ["a.ttf", "a.otf", "a.woff", "a.woff2"])
def test_a_cut_font_is_refused(name, refused):
    whole = Path(bar_font(name, axes=THIN_FIRST)).read_bytes()
    for length in (5, 30, len(whole) // 2, len(whole) - 9):
        Path(name).write_bytes(whole[:length])
        assert "Download it again" in refused("deck out --font", name)


@pytest.mark.parametrize("name", ["a.woff", "a.woff2"])
def test_a_web_font_with_any_damage_is_read_or_refused(name, caplog):
    whole, chance = Path(bar_font(name, axes=THIN_FIRST)).read_bytes(), random.Random(0)
    caplog.clear()
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[chance.randrange(4, len(whole))] = chance.randrange(256)
        Path(name).write_bytes(damaged)
        clear_font_caches()
        try:
            text("I", 0, 0, 10, font=name)
        except PixeltoolsError as error:
            assert "\n" not in str(error)
    assert not caplog.records


@pytest.mark.parametrize("name", ["a.woff", "a.woff2"])
def test_the_unpacked_size_is_bounded_whatever_the_header_says(name, monkeypatch, refused):
    font = TTFont(bar_font(name))
    font["name"].setName("x" * 30_000, 10, 3, 1, 0x409)
    font.save(name)
    monkeypatch.setattr(font_files, "MAX_UNPACKED", 20_000)
    assert "over the limit" in refused("deck out --font", name)
    data = Path(name).read_bytes()
    Path(name).write_bytes(data[:16] + struct.pack(">I", 900) + data[20:])
    assert "over the limit" in refused("deck out --font", name)


def test_fonttools_is_imported_only_for_a_web_font():
    code = "import sys, procedural; procedural.text('I', 0, 0, 9, font='a.ttf'); sys.exit('fontTools' in sys.modules)"
    bar_font("a.ttf", axes=THIN_FIRST)
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture
def rare():
    """Each place that text comes from, with a character that only rare.woff2 has."""
    bar_font("rare.woff2", RARE)
    bar_font("other.ttf")
    for column in ("title", "text", "corner"):
        write(
            f"{column}.csv",
            "title,text,corner\nI,I,1\n"
            + ",".join(RARE if one == column else "1" for one in ("title", "text", "corner")),
        )
    write("a.csv", f"title\n{RARE}\n")
    write("class.csv", f"Name\nAda {RARE}\n{RARE} Bo\n")
    write("l.toml", LAYOUT.format(fonts='own = "other.ttf"', font='"own"'))
    write("index.toml", f'[index]\nace = "{RARE}"\n')
    Path("done").mkdir()
    for name in ("a", "back"):
        Image.new("RGB", (750, 1050), "teal").save(f"done/{name}.png")


_SMALL = "--width 40"
_THEMED = [
    *(f"deck out --cards {column}.csv {_SMALL}" for column in ("title", "text", "corner")),
    f"deck out --back-text {RARE} --only AS {_SMALL}",
    f"deck out --court-name QH={RARE} --only QH {_SMALL}",
    f"deck out --theme index.toml --only AS {_SMALL}",
    f"deck box.pdf --format box --layout party --title {RARE}",
    f"deck box.pdf --format box --cards done --as-is --title {RARE}",
    f"roster deck class.csv out {_SMALL}",
]


@pytest.mark.parametrize("command", [*_THEMED, f"deck out --layout l.toml {_SMALL}"])
@pytest.mark.parametrize("earlier", ["", "--font other.ttf"])
def test_the_advice_to_add_a_font_works(command, earlier, rare, cli):
    status, _, said = cli(f"{command} {earlier}")
    assert status == 1 and "U+10FFF0" in said and "add its file with --font" in said
    result = cli(f"{command} {earlier} --font rare.woff2")
    assert result.status == 0, result.err


@pytest.mark.parametrize("command", _THEMED)
def test_the_advice_for_a_theme_works(command, rare, cli):
    (kind,) = set(re.findall(r"list it as (\w+) under \[fonts\] in the theme", cli(command).err))
    earlier = Path("index.toml").read_text("utf-8") if "index.toml" in command else ""
    write("t.toml", f'{earlier}[fonts]\n{kind} = ["slab", "rare.woff2"]\n')
    result = cli(f"{command} --theme t.toml")
    assert result.status == 0, result.err


def test_the_advice_for_a_layout_and_for_python_works(rare, refused):
    (fonts,) = re.findall(r"font = (\[.*\])", refused("deck out --layout l.toml"))
    write("l.toml", LAYOUT.format(fonts="", font=fonts.replace("FILE", "rare.woff2")))
    assert weight_in(Deck.from_layout("l.toml")[0].render(750)) == 400
    with pytest.raises(PixeltoolsError, match=r'font=\["sans", "FILE"\]'):
        measured(RARE, "sans")
    assert measured(RARE, ["sans", "rare.woff2"]) == (200, 700)


def test_a_font_that_is_added_takes_no_character_from_the_theme(rare):
    write("t.toml", '[fonts]\ntitle = "rare.woff2"\n')
    assert Deck.custom("a.csv", "t.toml", font="other.ttf")[0].render(40).any()


@pytest.mark.parametrize("cards", [{"cards": "a.csv"}, {"layout": "l.toml"}, {"theme": "index.toml"}])
def test_a_game_takes_and_stores_a_list(cards, rare):
    with pytest.raises(PixeltoolsError, match="--font"):
        Settings(**cards).deck[0].render(40)
    assert Settings.from_stored(cards | {"font": ["sans", "rare.woff2"]}).deck[0].render(40).any()


def test_a_font_whose_colours_are_not_drawn_is_not_advised_again():
    font = TTFont(bar_font("a.ttf", RARE))
    font["glyf"]["bar"].__dict__ = {"numberOfContours": 0}
    font["CPAL"] = buildCPAL([[(1, 0, 0, 1)]])
    font["COLR"] = buildCOLR({"bar": (10, (2, 0), ".notdef")}, version=1)  # a glyph in a solid colour
    font.save("a.ttf")
    with pytest.raises(PixeltoolsError, match=r"a\.ttf has .* only as COLRv1"):
        measured(RARE, ["sans", "a.ttf"])


def test_a_guess_at_a_layouts_or_themes_encoding_is_named(cli):
    layout = LAYOUT.format(fonts="", font='"sans"').replace("a.csv", "größe.csv")
    write("größe.csv", "title\nI\n")
    Path("l.toml").write_bytes(layout.encode("cp1252"))
    Path("t.toml").write_bytes('[back]\ntext = "Größe"\n'.encode("cp1252"))
    status, _, said = cli(f"deck out --layout l.toml --theme t.toml {_SMALL}")
    assert status == 0 and "--encoding" not in said
    assert re.search("l.toml: it is not UTF-8.*'größe'", said) and re.search(
        "t.toml: it is not UTF-8.*'Größe'", said
    )
    Path("l.toml").write_bytes(layout.replace("größe", "ağaç").encode("cp1254"))
    assert "save it as UTF-8" in cli("deck out --layout l.toml").err
