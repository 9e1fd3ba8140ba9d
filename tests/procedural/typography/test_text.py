from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given, strategies as st
from PIL import Image, ImageDraw, ImageFont
from skimage import measure

from pixeltools import Picture, PixeltoolsError
from procedural import text
from procedural.boxes import Box
from procedural.typography.paragraphs import fit_text
from procedural.typography.shaping import shape_line


def ink(region, width=400, height=140):
    return Picture(width, height, "transparent").fill(region, "black").render()[..., 3]


def glyphs(words):
    return [number for _, number, _ in shape_line(words, "sans").glyphs]


def test_a_letter_matches_freetype():
    font = ImageFont.truetype(str(files("pixeltools.assets") / "fonts" / "NotoSans-Bold.ttf"), 800)
    right = Image.new("L", (3200, 1120))
    ImageDraw.Draw(right).text((80, 800), "é", 255, font, anchor="ls")
    assert np.abs(ink(text("e\u0301", 10, 100, 100)).astype(int) - right.reduce(8)).max() < 48


def test_kerning_joining_conjuncts_and_direction():
    assert shape_line("AV", "sans").width < shape_line("A", "sans").width + shape_line("V", "sans").width
    assert measure.label(ink(text("سلم", 10, 100, 100)) > 128).max() == 1  # one joined stroke
    assert len(glyphs("क्ष")) == 1
    assert glyphs("ab אב 12 cd") == glyphs("ab 12 ") + glyphs("ב") + glyphs("א") + glyphs(" cd")
    assert glyphs("אב ab") == glyphs("ab ") + glyphs("ב") + glyphs("א")


def test_a_character_that_no_font_has_is_named():
    with pytest.raises(PixeltoolsError, match=r"U\+10FFF0"):
        text("a\U0010fff0", 0, 0, 10)


@given(st.text("Wiẫg jЩاب-\nकि", min_size=1, max_size=150), st.floats(20, 300), st.floats(15, 100))
def test_fitted_text_never_spills(words, width, height):
    drawn = ink(fit_text(words, Box(30, 20, width, height), 80, "sans").region)
    assert drawn.any() == bool(words.strip())
    drawn[20 : int(21 + height), 30 : int(31 + width)] = 0
    assert not drawn.any()


@pytest.mark.parametrize(("words", "x", "cause"), [(7, 0, r"not int\. Use str"), ("7", "left", "x ")])
def test_words_that_are_not_text_and_a_place_that_is_no_number_are_refused(words, x, cause):
    with pytest.raises(PixeltoolsError, match=cause):
        text(words, x, 0, 10)
