import gzip
import json
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, strategies as st

from pixeltools import PixeltoolsError, load, recolor_file
from tests.scenes import RED, blocks, write

pytestmark = pytest.mark.usefixtures("folder")
SQUARE = '<rect width="10" height="10" fill="{}"/>'


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'


def recolored(text, *colors, **options):
    Path("in.svg").write_bytes(text.encode())
    recolor_file("in.svg", "out.svg", *colors, **options)
    return Path("out.svg").read_bytes().decode()


PLACES = [
    '<rect fill="{}"/>',
    "<path d='M0 0h9v9z' stroke = '{}'\r\n/>",
    '<g style="opacity:.5; /* red */ fill : {} !important"/>',
    "<style><![CDATA[ @media print {{ a:hover > .red {{ stroke:{} }} }} ]]></style>",
    "<style>:root {{ --brand: {} }}</style>",
    '<linearGradient><stop stop-color="{}"/></linearGradient>',
    '<rect fill="url(#f00) {}"/>',
    '<text color="{}" fill="currentColor">red</text>',
    '<animate attributeName="fill" values="green; {}"/>',
]
DECOYS = [
    '<!-- <rect fill="red"/> -->',
    '<g id="f00" class="red" data-fill="red"/>',
    '<use href="#f00"/>',
    "<title>fill: red; Größe</title>",
    '<style>#f00, .red { font-family: "red", red; fill: url("#f00") }</style>',
    '<g style="font-family:&quot;red&quot;" fill="mustard"/>',
    '<mask id="m"><rect fill="red"/></mask>',
    '<?note fill="red"?>',
]
SPELLINGS = {
    "red": "#0000ff",
    "#F00": "#0000FF",
    "#800000": "#000080",
    "rgb(100%, 0%, 0%)": "#0000ff",
    "hsl(0 100% 50%)": "#0000ff",
    "rgba(255,0,0,.35)": "rgba(0,0,255,.35)",
    "#ff000080": "#0000ff80",
    "#0A0": "#0A0",
}


@given(
    st.lists(st.tuples(st.sampled_from(PLACES), st.sampled_from(list(SPELLINGS)), st.sampled_from(DECOYS)))
)
def test_colours_change_and_every_other_byte_stays(parts):
    before = "".join(place.format(color) + decoy for place, color, decoy in parts)
    after = "".join(place.format(SPELLINGS[color]) + decoy for place, color, decoy in parts)
    start = '\ufeff<?xml version="1.0"?>\n<!DOCTYPE svg [<!ENTITY a "]>"><!-- it\'s -->]>'
    assert recolored(start + svg(before)) == start + svg(after)


@given(st.data())
def test_any_damage_gives_a_result_or_the_error(data):
    text = list(
        svg(
            "".join(place.format("red") for place in PLACES) + '<use id="a" href="#a" transform="rotate(3)"/>'
        )
    )
    for _ in range(3):
        text[data.draw(st.integers(0, len(text) - 1))] = data.draw(st.sampled_from(["", *"<>\"'/{};:(#-9e"]))
    with suppress(PixeltoolsError):
        assert recolored("".join(text), mapping={"red": "blue", "black": "gold"}).count("<") == text.count(
            "<"
        )


def test_unpainted_shapes_are_black():
    shapes = '<path d="M0 0h9v9z"/><mask><rect/></mask><rect fill="currentColor"/>'
    root = ElementTree.fromstring(recolored(svg(shapes), "black", "teal"))
    assert (root.attrib, root[1].attrib) == ({"fill": "#008080", "color": "#008080"}, {"fill": "#000000"})
    painted = svg('<style>.a{fill:red}</style><defs><path id="p"/></defs><use href="#p" class="a"/>')
    assert recolored(painted, "black", "teal") == painted


def test_a_highlight_changes_with_its_shape_and_a_pink_one_beside_it_stays():
    shapes = SQUARE.format("red") + '<circle cx="5" cy="5" r="2" fill="#ffaaaa"/>'
    beside = '<circle cx="5" cy="5" r="2" transform="translate(30)" fill="#ffbbbb"/>'
    assert recolored(svg(shapes + beside)) == svg(
        shapes.replace("red", "#0000ff").replace("ffaaaa", "aaaaff") + beside
    )


def shares(cli, body):
    Path("in.svg").write_text(svg(body))
    return {one["hex"]: one["share"] for one in json.loads(cli("palette in.svg --json").out)}


@pytest.mark.parametrize("transform", ["matrix(6.1e-17,3,-1,6.1e-17,0,0)", "scale(3e+00 1)", "scale(3,1)"])
def test_a_shapes_share_follows_its_transform(transform, cli):
    body = f'<g transform="{transform}">{SQUARE.format("red")}</g>{SQUARE.format("blue")}'
    assert shares(cli, body) == {"#ff0000": 0.75, "#0000ff": 0.25}


@pytest.mark.parametrize(
    "around",
    [
        '<g transform="rotate(1e999) scale(1e999)">{}</g>',
        '<g transform="scale(1e9)">' * 50 + "{}" + "</g>" * 50,
        f'<rect width="{"9" * 400}" height="1" fill="red"/>',
    ],
    ids=range(3),
)
def test_enormous_numbers_still_give_shares(around, cli):
    assert shares(cli, around.format(SQUARE.format("red")) + SQUARE.format("blue"))["#ff0000"] == 1


@pytest.mark.parametrize(
    ("skew", "matrix"), [("skewX(45)", "matrix(1 0 1 1 0 0)"), ("skewY(45)", "matrix(1 1 0 1 0 0)")]
)
def test_a_skew_counts_as_its_matrix(skew, matrix, cli):
    body = f'<rect transform="{{}}" width="20" height="5" fill="red"/>{SQUARE.format("blue")}'
    assert shares(cli, body.format(skew)) == shares(cli, body.format(matrix)) != shares(cli, body.format(""))


@pytest.mark.parametrize(
    ("rules", "inline", "shown"),
    [
        ("rect { fill: red !important } #a { fill: blue }", "", "#ff0000"),
        ("rect { fill: red ! IMPORTANT }", "fill: blue", "#ff0000"),
        ("#a { fill: red !important }", "fill: blue !important", "#0000ff"),
        ("svg { fill: red } rect { fill: inherit !important }", "fill: blue", "#ff0000"),
    ],
)
def test_an_important_declaration_wins(rules, inline, shown, cli):
    body = f'<style>{rules}</style><rect id="a" width="9" height="9" style="{inline}"/>'
    assert shares(cli, body)[shown] == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("fill:#FF0000;fill:color(display-p3 0.9175 0.2003 0.1386);", "fill:#0000FF;fill:#0000ff;"),
        ("stroke:#f00; stroke: color(display-p3 1 0 0 / 0.5) ", "stroke:#0000ff; stroke: rgba(0,0,255,0.5) "),
        ("fill:#0a0;fill:color(display-p3 0 0.7 0)", "fill:#0a0;fill:color(display-p3 0 0.7 0)"),
    ],
)
def test_a_wide_gamut_colour_goes_with_its_fallback(before, after):
    assert recolored(svg(f'<rect style="{before}"/>')) == svg(f'<rect style="{after}"/>')
    assert not recolor_file("in.svg", "out.svg").warnings


@pytest.mark.parametrize("color", ["contrast-color(red)", "rgb(calc(255 * sin(1)) 0 0)"])
def test_a_colour_that_cannot_be_read_is_warned_of(color):
    recolored(svg(f'<rect style="stroke:green;fill:{color}"/>'))
    assert "(…) stay as they are" in recolor_file("in.svg", "out.svg").warnings[0]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("fill:oklch(62.8% 0.2577 29.23)", "fill:#0000ff"),
        ("fill:rgb(300,\r\n0,0)", "fill:#0000ff"),
        ("fill:light-dark(red, var(--night, #800000))", "fill:light-dark(#0000ff, var(--night, #000080))"),
        ("--c:255 0 0;fill:rgb(var(--c))", "--c:255 0 0;fill:#0000ff"),
        ("font-family:&quot;Größe&quot;;\r\nfill:red", "font-family:&quot;Größe&quot;;\r\nfill:#0000ff"),
    ],
)
def test_modern_colours_change_where_they_stand(before, after):
    shape = '<title>é😀</title><rect width="9" height="9" style="{0}"/><style>/* &lt; */\r\na{{{0}}}rect{{{0}}}</style>'
    assert recolored(svg(shape.format(before)))[:-20].startswith(
        svg(shape.format(after)).partition("<style>")[0]
    )
    assert f"rect{{{after}}}" in recolored(svg(shape.format(before)))


def test_a_colour_that_its_variables_give_several_values_is_warned_of():
    shapes = '<rect width="9" height="9" style="--c:255,0,0"/><rect width="9" height="9" style="--c:0,99,0"/>'
    text = svg("<style>rect{fill:rgb(var(--c))}</style>" + shapes)
    assert recolored(text) == text
    assert "put together from variables" in recolor_file("in.svg", "out.svg").warnings[0]


def test_figmas_wider_colour_gets_what_its_hex_was_given():
    both = '<rect width="9" height="9" style="fill:{};fill:{}"/>'
    before = svg(both.format("#e5322d", "color(display-p3 0.898 0.196 0.176)"))
    assert recolored(before, "#e5322d", "#6b21a8", match=True) == svg(both.format("#6b21a8", "#6b21a8"))


def test_a_masks_white_matrix_and_a_colour_unlike_its_fallback_stay():
    matrix = '<filter><feColorMatrix values="0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0"/></filter>'
    after = recolored(svg(matrix + '<rect style="fill:white;fill:oklch(0.8 0.2 140)"/>'), "white", "black")
    assert after == svg(matrix + '<rect style="fill:#000000;fill:oklch(0.8 0.2 140)"/>')


def test_a_tinted_shadow_changes_and_a_black_one_stays():
    shadow = '<filter><feColorMatrix values="0 0 0 0 {} 0 0 0 0 0 0 0 0 0 {} 0 0 0 0.8 0"/></filter>'
    before = svg(SQUARE.format("red") + shadow.format(1, 0) + shadow.format(0, 0))
    after = svg(SQUARE.format("#0000ff") + shadow.format(0, 1) + shadow.format(0, 0))
    assert recolored(before, mapping={"red": "blue", "black": "gold"}) == after


@pytest.mark.parametrize("hiding", ['display="none"', 'style="display: none"', 'visibility="hidden"'])
def test_a_hidden_layer_changes_but_does_not_count(hiding):
    layer = f'<g {hiding}><rect width="99" height="99" fill="#a81f1b"/></g>'
    after = recolored(svg(layer + SQUARE.format("#e5322d")), "red", "#6b21a8", match=True)
    assert SQUARE.format("#6b21a8") in after
    assert "#a81f1b" not in after


def test_a_rule_for_dark_mode_does_not_hide_the_default_black():
    body = '<style>@media (prefers-color-scheme: dark) { path { fill: #fff } }</style><path d="M0 0h9v9z"/>'
    assert ElementTree.fromstring(recolored(svg(body), "black", "teal")).attrib == {"fill": "#008080"}


@pytest.mark.parametrize("output", ["out.svg", "out.png"])
def test_match_goes_by_the_colour_that_was_given_even_beside_a_larger_shade(output):
    shapes = '<rect width="99" height="99" fill="#a81f1b"/><rect width="30" height="30" fill="#e5322d"/>'
    Path("in.svg").write_text(svg(shapes).replace("<svg", '<svg width="99" height="99"'))
    recolor_file("in.svg", output, "#e5322d", "#6b21a8", match=True)
    assert load(output)[9, 9, :3].tolist() == [0x6B, 0x21, 0xA8]


def test_a_gradient_changes_whole():
    gradient = '<linearGradient id="a"><stop stop-color="{}"/><stop stop-color="{}"/></linearGradient>'
    shape = '<linearGradient id="b" href="#a"/>' + SQUARE.format("url(#b)")
    assert recolored(svg(gradient.format("#c00", "#fdd") + shape)) == svg(
        gradient.format("#0000cc", "#ddddff") + shape
    )


def test_match_gives_the_largest_shape_the_target():
    details = '<rect width="1" height="1" fill="#600"/>' * 3
    assert SQUARE.format("#6b21a8") in recolored(
        svg(details + SQUARE.format("#d7262e")), "red", "#6b21a8", match=True
    )


def test_the_other_options():
    two = svg(SQUARE.format("#ff0000") + SQUARE.format("#0000ff"))
    assert recolored(two, mapping={"red": "blue", "blue": "red"}) == svg(
        SQUARE.format("#0000ff") + SQUARE.format("#ff0000")
    )
    assert recolored(two, "red", "transparent") == two.replace("#ff0000", "none")
    assert recolored(two, "#fe0000", exact=True) == recolored(two, except_="red") == two
    assert recolored(two, palette=["#c00", "navy"]) == two.replace("ff0000", "cc0000").replace(
        "0000ff", "000080"
    )


def test_entities_are_not_followed(cli, refused):
    Path("secret.txt").write_text("fill:red")
    Path("in.svg").write_text('<!DOCTYPE svg [<!ENTITY s SYSTEM "secret.txt">]>' + svg('<rect style="&s;"/>'))
    assert "external entity" in refused("recolor in.svg out.svg")
    Path("in.svg").write_text(text := '<!DOCTYPE svg [<!ENTITY s "fill:red">]>' + svg('<rect style="&s;"/>'))
    told = cli("recolor in.svg out.svg").err
    assert "entities" in told
    assert "No colours changed" in told
    assert Path("out.svg").read_text() == text


@pytest.mark.parametrize("encoding", ["windows-1252", "shift_jis", "utf-16"])
def test_a_file_keeps_its_encoding(encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + svg("<title>§±°</title>" + SQUARE.format("red"))
    Path("in.svg").write_bytes(text.encode(encoding))
    recolor_file("in.svg", "out.svg")
    assert Path("out.svg").read_bytes() == text.replace("red", "#0000ff").encode(encoding)


def test_references_that_multiply_are_cut_off():
    groups = "".join(f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 9 + "</g>" for n in range(12))
    assert "#0000ff" in recolored(svg(groups + SQUARE.format("red")))


def test_the_commands(cli, refused):
    Path("in").mkdir()
    text = svg(SQUARE.format("red") + '<rect width="30" height="10"/>')
    Path("in/a.svg").write_bytes(text.encode("utf-16"))
    Path("in/b.svgz").write_bytes(gzip.compress(text.encode()))
    write("in/c.png", blocks(RED))
    assert cli("recolor in --out-dir out").err == "Wrote 3 files.\n"
    blue = text.replace("red", "#0000ff")
    assert Path("out/a.svg").read_bytes() == blue.encode("utf-16")
    assert gzip.decompress(Path("out/b.svgz").read_bytes()) == blue.encode()
    assert cli("recolor in --out-dir boxed --box 0,0,4,4").err == (
        "Wrote 1 file.\nPassed over 2 SVG files, since --box needs pixels. Add --format png to draw them first.\n"
    )
    listed = json.loads(cli("palette in/a.svg --json").out)
    assert [(one["hex"], one["share"]) for one in listed] == [("#000000", 0.75), ("#ff0000", 0.25)]
    assert "#ff0000 (red)" in cli("recolor in/a.svg a.svg --from green").err
    for flag in ("--box 0,0,4,4", "--at 1,1", "--object 1,1", "--preview p.png", "--quality 9"):
        assert f"{flag.split()[0]} needs pixels" in refused(f"recolor in/a.svg a.svg {flag}", status=2)
    assert "only an SVG" in refused("recolor in/c.png c.svg")


@pytest.mark.parametrize(
    "around", ["<style>rect{{fill:white;stroke:#fff}}</style>{}", '<g fill="white" stroke="#fff">{}</g>']
)
def test_a_mask_keeps_a_colour_that_it_shares_with_the_drawing(around):
    body = '<mask><rect/><rect style="opacity:1"/></mask><rect width="5" height="5"/>'
    result = recolored(svg(around.format(body)), "white", "#000080")
    rects = [one for one in ElementTree.fromstring(result).iter() if one.tag.endswith("rect")]
    assert [one.get("style") for one in rects] == [
        "fill:white;stroke:#fff;",
        "fill:white;stroke:#fff;opacity:1",
        None,
    ]
    assert result.count("#000080") == 2


@pytest.mark.parametrize(
    "text",
    [
        '<svg fill="inherit"><rect width="9" height="9"/></svg>',
        '<svg><pattern id="p"><rect width="1" height="1"/></pattern><rect width="9" height="9" fill="url(#p)"/></svg>',
        '<svg><style>.a rect{fill:red}</style><g class="a"><rect/></g><rect width="9" height="9"/></svg>',
    ],
)
def test_black_that_is_only_implied_is_set_on_the_root(text):
    assert ElementTree.fromstring(recolored(text, "black", "#0000ff")).get("fill") == "#0000ff"


def test_a_style_sheet_beats_an_attribute_and_yields_to_a_style(cli):
    rects = '<rect width="3" height="1" fill="lime"/><rect width="1" height="1" style="fill:blue"/>'
    found = shares(cli, "<style>rect { fill: red }</style>" + rects)
    assert (found["#ff0000"], found["#0000ff"]) == (0.75, 0.25)


def test_a_masks_gradient_changes_only_if_it_is_also_drawn():
    gradient = '<linearGradient id="g"><stop stop-color="red"/></linearGradient>'
    shape = SQUARE.format("url(#g)")
    masked = f"{gradient}<mask>{shape}</mask>"
    assert recolored(svg(masked)) == svg(masked)
    assert 'stop-color="#0000ff"' in recolored(svg(masked + shape))


@pytest.mark.parametrize(
    "line", ["recolor a.svg b.svg", "recolor a.svg b.png", "palette a.svg", "deck d --back a.svg"]
)
def test_an_empty_svg_is_called_empty(line, refused):
    Path("a.svg").touch()
    assert "a.svg: the file is empty" in refused(line)
