import pickle
import re
from importlib.resources import files
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image, ImageDraw, ImageFont
from skimage import measure
from uniseg.linebreak import line_break_boundaries

from pixeltools import Picture, PixeltoolsError, load
from procedural import FontFamily, paragraph, text
from procedural.typography.breaks import find_breaks
from procedural.typography.characters import han_language
from procedural.typography.families import FontRequest, emoji_font_for, resolve_family, text_font_for
from procedural.typography.marks import parse_marks
from procedural.typography.shaping import shape_line
from tests.viewers import needs

FONTS = Path(str(files("pixeltools.assets") / "fonts"))
THAI = ["ผู้เล่น", "แต่ละ", "คน", "เลือก", "การ์ด", "หนึ่ง", "ใบ", "แล้ว", "วาง", "ไว้", "บน", "โต๊ะ"]


def drawn(words, width=400, height=120, **options):
    block = paragraph(words, 0, 0, width, height, **{"size": 60, **options})
    return block.draw(Picture(width, height, "transparent")).render()


@pytest.fixture
def chinese():
    needs(text_font_for("图", FontRequest(resolve_family("sans"))), "a Chinese font")


@pytest.fixture
def emoji():
    needs(emoji_font_for("🐱", resolve_family("sans")), "a colour emoji font")


@pytest.mark.parametrize(
    "word", ["Geschwindigkeitsbegrenzung", "-10000", "T-shirt", "km/h", "10\xa0kg", "โจมตี"]
)
def test_a_word_shrinks_and_is_not_split(word):
    block = paragraph(word, 0, 0, 100, 1000, size=200)
    assert (block.lines, block.fits) == ((word,), True)
    assert block.width == pytest.approx(100, rel=0.01)


def test_chinese_japanese_and_korean_break_between_words(chinese):
    assert paragraph("图书馆", 0, 0, 100, 1000, size=200).lines == ("图书馆",)
    assert paragraph("도서관에서 읽어요", 0, 0, 100, 1000, size=200).lines == ("도서관에서", "읽어요")
    for words in ("每位玩家选择一张牌，然后把它放在桌子上。", "カードを二枚引いて、一枚を捨てる。"):
        block = paragraph(words, 0, 0, 150, size=20)
        assert (block.size, "".join(block.lines)) == (pytest.approx(20, rel=0.01), words)
        assert not any(line[0] in "，。、ー" for line in block.lines)


@pytest.mark.parametrize("between", ["", "\u200b", " "])
def test_thai_wraps_between_words(between):
    block = paragraph(between.join(THAI), 0, 0, 130, size=20)
    assert block.size == pytest.approx(20, rel=0.02)
    assert len(block.lines) > 2
    ends = np.cumsum([len(line.replace(" ", "")) for line in block.lines])
    assert set(ends) <= set(np.cumsum([len(word) for word in THAI]))


@given(
    st.lists(
        st.sampled_from(["cat", "(a)", "well-known", "12", "-5", "!", "«", "»", "é.", "$3", "—", '"so"'])
    )
)
def test_breaks_are_those_of_unicode(words):
    words = " ".join(words)
    assert set(find_breaks(words)) - {0} == set(line_break_boundaries(words)) - {0}


def test_a_soft_hyphen_shows_only_at_a_break():
    assert paragraph("Dampf\xadschiff", 0, 0, 90, size=20).lines == ("Dampf-", "schiff")
    assert np.array_equal(drawn("Dampf\xadschiff"), drawn("Dampfschiff"))


def test_only_at_the_least_size_is_a_word_split_or_the_box_overrun():
    block = paragraph("Geschwindigkeitsbegrenzung", 0, 0, 100, 100, size=40, min_size=20)
    assert (block.size, block.fits) == (20, True)
    assert "".join(block.lines).replace("-", "") == "Geschwindigkeitsbegrenzung"
    assert not paragraph("many words " * 30, 0, 0, 100, 100, size=40, min_size=20).fits


def test_it_measures_as_freetype_does():
    font = ImageFont.truetype(str(FONTS / "NotoSans-Regular.ttf"), 1000)
    block = paragraph("mill\nhill\n\nill", 0, 0, 900, size=50, line_height=1.5)
    assert block.width == pytest.approx(font.getlength("mill") / 20, rel=0.002)
    assert (block.lines, block.height) == (("mill", "hill", "", "ill"), pytest.approx(50 * 5.5))


@given(st.text("Wi fj,\nẫאב", max_size=80), st.sampled_from(["left", "center", "end"]), st.floats(20, 200))
def test_it_keeps_to_its_box_and_loses_nothing(words, align, width):
    block = paragraph(f"*{words}*", 30, 20, width, 60, size=40, align=align, valign="bottom")
    left, top, right, bottom = block.region.bounds
    assert max(30 - left, 20 - top, right - 30 - width, bottom - 80) < 1e-6
    assert re.sub(r"[\s*]", "", "".join(block.lines)) == re.sub(r"\s", "", words)


@pytest.mark.parametrize(
    ("words", "align", "valign", "centre"),
    [
        ("H", "left", "top", (22, 30)),
        ("H", "center", "middle", (200, 60)),
        ("H", "right", "bottom", (378, 90)),
        ("ם", "start", "top", (380, 33)),
        ("ם", "end", "top", (20, 33)),
    ],
)
def test_alignment(words, align, valign, centre):
    rows, columns = drawn(words, align=align, valign=valign)[..., 3].nonzero()
    assert (columns.mean(), rows.mean()) == pytest.approx(centre, abs=3)


@pytest.mark.parametrize(
    ("words", "name"), [("**a**", "Bold"), ("*a*", "Italic"), ("<b><i>a</i></b>", "BoldItalic")]
)
def test_bold_and_italic_are_the_real_faces(words, name):
    right = Image.new("L", (3200, 960))
    font = ImageFont.truetype(str(FONTS / f"NotoSans-{name}.ttf"), 800)
    ImageDraw.Draw(right).text((0, 688), "a", 255, font, anchor="ls")
    assert np.abs(drawn(words, size=100)[..., 3].astype(int) - right.reduce(8)).max() < 48


def test_a_single_font_is_thickened_and_slanted():
    plain, bold, italic = (
        drawn(words, font=FONTS / "NotoSans-Regular.ttf")[..., 3] for words in ("l", "**l**", "*l*")
    )
    assert bold.sum() > 1.3 * plain.sum()
    assert italic[12].argmax() > italic[48].argmax() + 5
    assert np.array_equal(drawn("**g**", font=FontFamily("sans", bold="slab")), drawn("g", font="slab"))


def styled(words):
    """Bold in capitals, italic with an underscore after each letter, and a picture as its name in brackets."""
    parts = []
    for span in parse_marks(words, {"fire", "30"}):
        own = f"[{span.picture}]" if span.picture else span.text.upper() if span.bold else span.text
        parts.append("".join(f"{one}_" for one in own) if span.italic else own)
    return "".join(parts)


@pytest.mark.parametrize(
    ("words", "right"),
    [
        ("a **b** *c* ***d***", "a B c_ D_"),
        ("**a *b* c**", "A B_ C"),
        ("*a **b***", "a_ _B_"),
        ("habl**o**", "hablO"),
        ("**cost 2**(x)", "COST 2(x)"),
        ("<B>a</b><br>b\\nc<br />", "A\nb\nc\n"),
        ("2:fire::fire:, ok:fire:", "2[fire][fire], ok[fire]"),
        ("\\*a\\*", "*a*"),
    ],
)
def test_marks(words, right):
    assert styled(words) == right


@pytest.mark.parametrize(
    "words",
    [
        "2*3*4",
        "2**3**4",
        "a * b * c",
        "x*y*z",
        "10:30:15",
        ":ice:",
        "*a",
        "**a*",
        "a <b> c",
        "1<2>0",
        "*****",
    ],
)
def test_what_only_looks_like_a_mark_stays_as_typed(words):
    assert styled(words) == words


def test_marks_can_be_turned_off():
    assert paragraph("*a*<br>", 0, 0, 500, size=9, marks=False).lines == ("*a*<br>",)


def test_a_picture_stands_in_the_line_and_keeps_to_its_number():
    pictures = {"bar": Picture(20, 10, "red")}
    pixels = drawn("l:bar:l", pictures=pictures)
    rows, columns = np.all(pixels == (255, 0, 0, 255), axis=2).nonzero()
    assert (np.ptp(columns), np.ptp(rows)) == pytest.approx((120, 60), abs=3)
    assert pixels[:, : columns.min() - 1, 3].any() and pixels[:, columns.max() + 2 :, 3].any()
    assert len(paragraph("2:bar:,", 0, 0, 20, size=60, pictures=pictures).lines) == 1


def test_brackets_pair_in_mixed_directions():
    def glyphs(*parts):
        return [glyph.number for part in parts for glyph in shape_line(part, "sans").glyphs]

    # Unicode's own example: without pairing, the last bracket would turn round and land before "book".
    assert glyphs("א book(s)") == glyphs("book(s) ", "א")
    assert glyphs("a א(ב) c") == glyphs("a (", "ב", ")", "א", " c")


@pytest.mark.parametrize("sign", ["🐱", "🇩🇪", "👍🏽", "👩‍🚒", "❤️", "1️⃣"])
def test_an_emoji_is_one_picture_in_colour(sign, emoji):
    line = shape_line(sign, "sans", in_color=True)
    assert (len(line.pictures), line.glyphs) == (1, ())
    pixels = drawn(sign)
    assert np.ptp(pixels[pixels[..., 3] == 255][:, :3], axis=1).max() > 40


def test_digits_and_signs_stay_letters_beside_an_emoji_font(emoji):
    (path, *_) = Path("/usr/share/fonts").rglob("*Emoji*.ttf")
    assert not shape_line("12 # ©", path, in_color=True).pictures
    assert shape_line("1 2", path).width == shape_line("1 2", "sans").width
    with pytest.raises(PixeltoolsError, match=r"Use paragraph|no font has"):
        text("🦩", 0, 0, 9)


def test_a_card_shows_an_emoji(emoji, cli):
    Path("words.txt").write_text("frog 🐸\n", encoding="utf-8")
    assert cli("deck cards --cards words.txt").status == 0
    red, green, blue, _ = load("cards/frog.png")[300:750, 150:600].astype(int).transpose(2, 0, 1)
    assert np.count_nonzero((green > red + 10) & (green > blue + 80)) > 3000


def test_arabic_letters_join_across_a_change_of_style():
    assert measure.label(drawn("س**ل**م", size=100)[..., 3] > 128).max() == 1


@pytest.mark.parametrize(
    ("words", "language"),
    [("我们关门", "zh-Hans"), ("門を直す", "ja"), ("図書館", "ja"), ("你們", "zh-Hant"), ("日本", "und")],
)
def test_chinese_characters_get_their_own_countrys_forms(words, language):
    assert han_language(words) == language


def test_a_paragraph_pickles():
    block = paragraph("a :p:", 0, 0, 99, size=20, pictures={"p": Picture(1, 1, "red")})
    assert pickle.loads(pickle.dumps(block)) == block


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"align": "centre"}, "align is left"),
        ({"valign": "center"}, "top, middle or bottom"),
        ({"min_size": 99}, "min_size"),
        ({"font": "sanz"}, "Did you mean 'sans'"),
        ({"font": FontFamily("sans", __file__)}, "not a font"),
        ({"height": 0}, "above 0"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(PixeltoolsError, match=cause):
        paragraph("a", 0, 0, 99, size=9, **options)
