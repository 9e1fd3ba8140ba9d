"""Small fonts whose weight can be measured: each letter is a bar, 700 high and half its weight wide."""

from pathlib import Path

from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

RARE = "\U0010fff0"
"""No installed font has it."""
THIN_FIRST = {"wght": (100, 100, 900)}


def _master(letters, is_cff, height, wght=400, wdth=100, slnt=0, ital=0, opsz=12):
    """The advance is the bar and 100 more. Two bars are kerned by a tenth of the weight."""
    width, lean = round(wght / 2 * wdth / 100 + opsz - 12), -10 * slnt + 300 * ital
    glyphs = {}
    for name in (".notdef", "bar"):
        pen = T2CharStringPen(width + 100, None) if is_cff else TTGlyphPen(None)
        for left, right in ((0, width - 10), (10, width)):  # They overlap, as in real variable fonts.
            pen.moveTo((left, 0))
            for point in ((left + lean, height), (right + lean, height), (right, 0)):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.getCharString(optimize=False) if is_cff else pen.glyph()
    builder = FontBuilder(1000, isTTF=not is_cff)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "bar"))
    if is_cff:
        builder.setupCFF("Bars", {}, glyphs, {})
    else:
        builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (width + 100, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    builder.setupOS2(usWeightClass=wght)
    builder.setupPost()
    builder.addOpenTypeFeatures(f"feature kern {{ pos bar bar {-wght // 10}; }} kern;")
    return builder.font


def bar_font(name, letters="I", *, axes=None, weight=400, height=700):
    """Write a font of the kind that its name says. `axes` gives each tag's least, default and greatest value."""
    path = Path(name)
    is_cff = ".otf" in path.suffixes
    if axes:
        space, default = DesignSpaceDocument(), {tag: values[1] for tag, values in axes.items()}
        places = [default]
        for tag, (least, usual, most) in axes.items():
            space.addAxisDescriptor(name=tag, tag=tag, minimum=least, default=usual, maximum=most)
            places += [default | {tag: value} for value in {least, most} - {usual}]
        for place in places:
            space.addSourceDescriptor(font=_master(letters, is_cff, height, **place), location=place)
        if axes == THIN_FIRST:
            space.addInstanceDescriptor(styleName="Semi Bold", location={"wght": 600})
        font = varLib.build(space)[0]
    else:
        font = _master(letters, is_cff, height, weight)
    font.flavor = path.suffix[1:] if path.suffix.startswith(".woff") else None
    path.parent.mkdir(exist_ok=True)
    font.save(path)
    return name
