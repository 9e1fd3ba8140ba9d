"""Text in an SVG: HTML labels, embedded fonts, and what no browser draws."""

import base64
import io
from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from pixeltools import PixeltoolsError, image_paint, load, recolor_file
from tests.viewers import on_white

pytestmark = pytest.mark.usefixtures("folder")
HTML = 'xmlns="http://www.w3.org/1999/xhtml"'


def svg(body):
    Path("in.svg").write_text(
        text := f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="120">{body}</svg>'
    )
    return text


def ink_bounds(pixels):
    rows, columns = (on_white(pixels).min(axis=2) < 128).nonzero()
    return [columns.min(), rows.min(), columns.max(), rows.max()]


def diagram_label(html, down="center", across="center", more=""):
    """A label in the form that draw.io writes, with its shortened text for old viewers."""
    flex = f"display:flex;align-items:unsafe {down};justify-content:unsafe {across}"
    side = {"flex-start": "left", "flex-end": "right"}.get(across, across)
    return (
        '<switch><foreignObject width="100%" height="100%" requiredFeatures="x">'
        f'<div {HTML} style="{flex};width:118px;height:1px;padding-top:60px;margin-left:40px">'
        f'<div style="font-size:0;text-align:{side}"><div style="display:inline-block;font:14px/1.2 Helvetica;'
        f'color:light-dark(#000,#fff);{more}">{html}</div></div></div></foreignObject>'
        '<text y="9">Shortened...</text></switch>'
    )


@pytest.mark.parametrize(
    "body",
    [
        diagram_label("Begin"),
        diagram_label("A label that is <b>too long</b> to fit"),
        diagram_label("<div>One</div><div><br/></div>Three", "flex-start", "flex-start"),
        '<text x="150" y="50" direction="rtl" font-family="Arial">Ends here</text>',
        '<text x="9" y="50" fill="white" style="font:bold 40px Arial;text-shadow:0 30px 0 rgb(0,0,0)">Hi</text>',
        diagram_label("Last<br/>line", "flex-end", "flex-end"),
        diagram_label("Longer than its own box", more="white-space:nowrap"),
        '<style>svg{font:16px Arial} p{margin:0}</style><g transform="translate(50 40)">'
        f'<foreignObject width="90" height="24"><div {HTML} style="display:table-cell;line-height:1.5">'
        "<span><p>Mermaid</p></span></div></foreignObject></g>",
    ],
    ids=range(8),
)
def test_text_stands_where_the_browser_sets_it(body, chromium):
    expected = ink_bounds(chromium(svg(body)))
    assert ink_bounds(load("in.svg")) == pytest.approx(expected, abs=5)


def test_a_labels_colours_are_drawn_and_recoloured():
    svg(diagram_label('<font color="red">HHHH</font>', more="font-size:40px;background-color:yellow"))
    recolor_file("in.svg", "out.svg")
    shown = {tuple(color) for color in load("out.svg").reshape(-1, 4).tolist()}
    assert {(0, 0, 255, 255), (255, 255, 0, 255)} <= shown


def test_a_label_stays_text():
    svg(diagram_label('&lt;rect width="999" height="999"/&gt;'))
    assert 1 < load("in.svg")[..., 3].mean() < 20


def test_a_table_in_a_label_is_refused_for_drawing_only():
    svg(diagram_label("<table><tr><td>1</td></tr></table>") + '<rect width="9" height="9" fill="red"/>')
    with pytest.raises(PixeltoolsError, match=r"<table>.*Export it as PNG"):
        load("in.svg")
    assert recolor_file("in.svg", "out.svg").changed == 1


def test_text_after_an_element_that_is_left_out_stays():
    svg('<text y="40">Hello there</text>')
    whole = load("in.svg")
    svg('<text y="40"><metadata/>Hello <tspan>th</tspan><style/>ere</text>')
    assert whole.any()
    assert ink_bounds(load("in.svg")) == ink_bounds(whole)


@pytest.mark.parametrize("read", [image_paint, load])
def test_flowed_text_and_a_linked_image_are_warned_of(read):
    svg('<image width="9" height="9" href="photo.png"/>')
    with pytest.warns(UserWarning, match="in.svg: its link to 'photo.png' is not followed") as caught:
        read("in.svg")
    assert [one.filename for one in caught] == [__file__]
    svg('<flowRoot><flowRegion><rect width="99" height="99"/></flowRegion><flowPara>Hi</flowPara></flowRoot>')
    with pytest.warns(UserWarning, match="Convert to Text"):
        read("in.svg")


def bar_font(width, flavor=None):
    """A font whose only letter, I, is a bar. It calls itself by the name of a font that is shipped."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in ((0, 700), (width, 700), (width, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef", "I"])
    builder.setupCharacterMap({ord("I"): "I"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "I": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0), "I": (width, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Noto Sans", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.font.flavor = flavor
    builder.save(file := io.BytesIO())
    return f"url(data:font/{flavor};base64,{base64.b64encode(file.getvalue()).decode()})"


@pytest.mark.parametrize("flavor", [None, "woff", "woff2"])
@pytest.mark.parametrize(
    ("font", "width"), [("100px 'Own 2'", 30), ("bold 100px Nowhere, &quot;own 2&quot;", 60)]
)
def test_an_embedded_font_is_used_by_its_declared_name_and_weight(flavor, font, width):
    faces = f"@font-face{{font-family:'Own 2';src:local(a),{bar_font(300, flavor)} format('x')}}"
    faces += f"@font-face{{font-family:'Own 2';font-weight:bold;src:{bar_font(600, flavor)}}}"
    svg(f'<style>{faces}</style><text y="90" style="font:{font}">I</text>')
    assert np.count_nonzero(load("in.svg")[50, :, 3] > 128) == width


def test_a_damaged_font_is_refused_and_a_linked_one_is_warned_of():
    text = '<style>@font-face{{font-family:A;src:url({})}}</style><text y="20" font-family="A">I</text>'
    svg(text.format("data:font/woff2;base64,AAAA"))
    with pytest.raises(PixeltoolsError, match="its font A cannot be read"):
        load("in.svg")
    svg(text.format("a.woff2"))
    with pytest.warns(UserWarning, match="link to a font"):
        image_paint("in.svg")
