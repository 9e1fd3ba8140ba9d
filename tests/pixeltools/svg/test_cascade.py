"""Drawing, `palette` and recolouring read an SVG's styles as Chromium does."""

import json
import random
import sys
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

import numpy as np
import pytest
from imagecodecs import png_encode

from pixeltools import PixeltoolsError, load, recolor_file, save
from pixeltools.color import to_hex
from pixeltools.svg.editing import EditableSvg
from pixeltools.svg.image import read_image
from tests.viewers import on_white

pytestmark = pytest.mark.usefixtures("folder")
BOX = 'width="20" height="20"'
RECT = f"<rect {BOX}/>"
EMBEDDED = (
    f'<svg xmlns="http://www.w3.org/2000/svg" {BOX} viewBox="0 0 20 20" style="--c:red"><linearGradient id="a">'
    f'<stop stop-color="var(--c)"/></linearGradient><rect {BOX} fill="url(#a)"/></svg>'
)
EMBEDDED_URL = "data:image/svg+xml," + quote(EMBEDDED)
CHECKS = "data:image/png;base64," + b64encode(png_encode(255 * np.eye(2, dtype=np.uint8))).decode()


def svg(body, root="", width=20):
    Path("in.svg").write_text(
        text := f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" {root}>{body}</svg>'
    )
    return text


def styled(rules, body=RECT):
    return f"<style>{rules}</style>{body}"


def filled(paint):
    return f'<g fill="gold"><rect {BOX} fill="teal" style="fill:{paint}"/></g>'


PAINTED = [
    *map(
        filled, ["rebeccapurple", "RGB(300,-5,0)", "hwb(200 10% 20%)", "lab(50 40 -30)", "lch(60% 50 120deg)"]
    ),
    *map(
        filled,
        [
            "oklch(0.7 0.4 30)",
            "oklab(0.6 -0.1 0.1)",
            "color(display-p3 0.9 0.3 0.1)",
            "color(a98-rgb .2 .6 .3)",
        ],
    ),
    *map(filled, ["color(srgb-linear .2 .3 .4)", "hsl(0.6turn 80% 40%)", "rgb(10 none 200)", "CanvasText"]),
    *map(filled, ["color-mix(in srgb, red 30%, white)", "color-mix(in oklch longer hue, 40% teal, gold)"]),
    *map(
        filled,
        ["mustard", "rgb(255,0%,0)", "inherit", "unset", "initial", "currentcolor", "url(#none) crimson"],
    ),
    *map(filled, ["var(--no)", "var(--no, var(--nor, plum))", "light-dark(var(--no, peru), navy)"]),
    *map(
        filled,
        [
            "rgb(from teal b r calc(g / 2))",
            "hsl(from #c33 calc(h + 90) s min(l, 30))",
            "rgb(calc(2*(9 + 40)),0,99)",
        ],
    ),
    *map(
        filled,
        ["oklch(from navy calc(l + 0.2) c h)", "color(from gold srgb-linear clamp(0,(r - 0.2)*1e9,1) 0 g)"],
    ),
    filled("light-dark(red, navy);color-scheme:dark"),
    filled("light-dark(red, navy);color-scheme:dark light"),
    filled("var(--a);--a:var(--b);--b:var(--a)"),
    filled("var(--a);--a:12px"),
    filled("var(--A, olive);--a:red"),
    filled("hsl(var(--h) 80% 40%);--h:280"),
    filled("color-mix(in srgb, var(--a), white);--a:navy"),
    filled("color-mix(in srgb, currentColor 50%, white);color:navy"),
    styled("rect{fill:green} rect:nth-child(n+){fill:red} @supports (-moz-appearance:none){rect{fill:red}}"),
    styled("rect{fill:red} rect{fill:green} rect{fill:mustard}"),
    f'<g color="red"><linearGradient id="a"><stop stop-color="currentColor"/></linearGradient></g>'
    f'<rect {BOX} fill="url(#a)"/>',
    styled(":root{color:tomato} rect{fill:CURRENTCOLOR}"),
    styled("svg{--a:red;--b:var(--a)} rect{--a:blue;fill:var(--b)}"),
    styled("@media screen{rect{fill:green}} @media print{rect{fill:red}}"),
    styled("rect{fill:green} @media (prefers-color-scheme:dark){rect{fill:red}}"),
    styled("@media only screen and (prefers-color-scheme: light) and (max-width:99px){rect{fill:green}}"),
    styled("@media not print{rect{fill:green}} @media (width>99px),(forced-colors:active){rect{fill:red}}"),
    styled(
        "@supports (color:light-dark(#000,#fff)){rect{fill:green}} @supports not (color:red){rect{fill:red}}"
    ),
    styled("rect{fill:green} @layer a{svg rect{fill:red}}"),
    styled("@layer a,b; @layer b{rect{fill:green}} @layer a{rect{fill:red}}"),
    styled("svg{fill:red; rect{fill:green} &amp;>circle{fill:blue}}"),
    styled("rect{fill:green} rect:hover,rect::before{fill:red} rect,!{fill:red}"),
    styled("@keyframes a{to{fill:red}} rect:not(.a):first-of-type{fill:green}"),
    styled("[data-a='1']{fill:green} rect{fill:red}", f'<rect data-a="1" {BOX}/>'),
    styled("<![CDATA[/* a&b; */ g>rect{fill:green}]]>", f"<g>{RECT}</g>"),
    '<style media="print">rect{fill:red}</style>' + RECT,
    styled("defs rect{fill:red}", f'<defs><rect id="a" {BOX}/></defs><use href="#a" fill="green"/>'),
    styled(
        ".a{--c:green}",
        f'<defs><rect id="a" {BOX} fill="var(--c)"/><use id="b" href="#a"/></defs><use class="a" href="#b"/>',
    ),
    styled(
        ":root{--c:green} stop{stop-color:var(--c)}",
        '<linearGradient id="a"><stop/></linearGradient><linearGradient id="b" href="#a"/>'
        f'<radialGradient id="c" href="#b"/><rect {BOX} fill="url(\'#c\')"/>',
    ),
    f'<switch><rect {BOX} systemLanguage="tlh"/><rect {BOX} fill="green" requiredFeatures="a"/>{RECT}</switch>',
]


@pytest.mark.parametrize("body", PAINTED)
def test_drawing_palette_and_recolouring_agree_with_the_browser(body, chromium, cli):
    shown = chromium(svg(body))[10, 10].tolist()
    assert load("in.svg")[10, 10].tolist() == pytest.approx(shown, abs=1)
    (listed,) = json.loads(cli("palette in.svg --json").out)
    assert list(bytes.fromhex(listed["hex"][1:])) == pytest.approx(shown[:3], abs=1)
    recolor_file("in.svg", "out.svg", listed["hex"], "#123456", exact=True)
    assert to_hex(chromium(Path("out.svg").read_text())[10, 10]) == "#123456"


@pytest.mark.parametrize(
    ("body", "root"),
    [
        ("", 'style="background:no-repeat #c33"'),
        ('<circle r="5"/>', 'viewBox="-9 -5 18 5" style="background-color:light-dark(gold,navy)"'),
        (styled("svg{background-color:rgb(0 0 200 / .5)}", ""), ""),
        (styled("rect{x:5px;width:8px;transform:translateY(4px) rotate(0.02turn)}"), ""),
        (styled("path{d:path('M0 0h9v9z');stroke:red;stroke-width:.25rem}", "<path/>"), ""),
        (
            '<path d="M0 1h2" stroke="red" stroke-width="2" vector-effect="non-scaling-stroke"/>',
            'viewBox="0 0 2 2"',
        ),
        (
            f'<image {BOX} href="{CHECKS}" style="image-rendering:optimizeSpeed;image-rendering:pixelated"/>',
            "",
        ),
        (f'<g id="a" stroke="blue"><image x="4" width="9" height="19" href="{EMBEDDED_URL}"/></g>', ""),
        (styled("rect{transform:scale(.5);transform-origin:center}"), ""),
        (styled("rect{mix-blend-mode:multiply;fill:cyan}", f'<circle r="30" fill="yellow"/>{RECT}'), ""),
        (
            '<rect width="8" height="8" style="filter:drop-shadow(light-dark(red,blue) calc(1px + 2px) 3px 0)"/>',
            "",
        ),
        (
            styled(
                "path{marker:url(#m)}",
                '<marker id="m" markerWidth="6"><circle r="9"/></marker><path d="M2 2 9 9"/>',
            ),
            "",
        ),
    ],
)
def test_it_is_drawn_as_the_browser_draws_it(body, root, chromium):
    shown = on_white(chromium(svg(body, root)))
    assert shown.min() < 250
    assert np.abs(on_white(load("in.svg")) - shown).mean() < 2


def random_drawing(seed):
    """Eight squares in a row, in nested groups and clones, under random rules."""
    pick, colors = (
        random.Random(seed).choice,
        iter(f"#{number:02x}{255 - number:02x}{number * 7 % 256:02x}" for number in range(3, 256)),
    )

    def declaration():
        name = pick(["fill", "fill", "fill", "color", "--a", "--b"])
        value = pick(["{}", "{}", "{}", "var(--a)", "var(--b, {})", "inherit", "light-dark({}, red)"])
        return (
            f"{name}:{value.format(next(colors)) if name != 'fill' or pick(range(6)) else 'currentColor'}"
            + pick(["", "", "", "!important"])
        )

    def marks():
        options = [
            f'class="{pick("abc")} {pick("abc")}"',
            f'fill="{next(colors)}"',
            f'style="{declaration()}"',
        ]
        return " ".join(option for option in options if pick([True, False]))

    def compound():
        return pick(
            [
                "g",
                "rect",
                "use",
                "*",
                ".a",
                ".b",
                ".c",
                "g.a",
                ".a.b",
                "#n1",
                "#n4",
                ":first-child",
                ":not(.b)",
            ]
        )

    def selector():
        return (
            "".join(compound() + pick([" ", " ", ">", "+", "~"]) for _ in range(pick([0, 0, 1, 1, 2])))
            + compound()
        )

    def square(number):
        place = f'id="n{number}" x="{20 * number}" {marks()}'
        return f'<use href="#tile" {place}/>' if pick(range(3)) == 0 else f"<rect {BOX} {place}/>"

    pairs = [f"<g {marks()}>{square(number)}{square(number + 1)}</g>" for number in range(0, 8, 2)]
    rules = "".join(f"{selector()}{{{declaration()}}}" for _ in range(12))
    tile = f'<defs><g id="tile"><rect {BOX} {marks()}/></g></defs>'
    return svg(styled(rules, f"{tile}<g {marks()}>{''.join(pairs[:2])}</g>{''.join(pairs[2:])}"), width=160)


@pytest.mark.parametrize("seed", range(60))
def test_any_cascade_is_the_browsers(seed, chromium):
    text = random_drawing(seed)
    shown = chromium(text)[10, 10::20]
    assert load("in.svg")[10, 10::20].tolist() == shown.tolist()
    drawing = EditableSvg(text.encode())
    colors = [tuple(color[:3]) for color in shown.tolist()]
    painted = {color: area for color, area in drawing.areas().items() if area}
    assert painted == {color: 400 * colors.count(color) for color in colors}
    changed = chromium(drawing.with_colors({colors[0]: (1, 2, 3)}).decode())[10, 10::20, :3]
    assert changed.tolist() == [[1, 2, 3] if color == colors[0] else list(color) for color in colors]


GROWING = {
    "rules": lambda n, end: f'<style>#g{n} rect{{fill:red}}</style><g id="g{n}">{RECT}</g>',
    "shared ancestor": lambda n, end: f'<style>svg .a{n}{{fill:red}}</style><rect class="a{n}" {BOX}/>',
    "merged icons": lambda n, end: f'<style>.a{{fill:#{n:06}}}</style><rect class="a" {BOX}/>',
    "attributes": lambda n, end: f'<style>[a="{n}"]{{fill:red}}</style><rect a="{n}" {BOX}/>',
    "gradients": lambda n, end: (
        f'<linearGradient id="g{n}" href="#g{n + 1}">{"<stop/>" * (n == end)}</linearGradient>'
        f'<rect {BOX} fill="url(#g{n})"/>'
    ),
    "clones": lambda n, end: (
        f'<rect id="a{n}" {BOX} fill="var(--c)"/><use href="#a{n}" style="--c:#{n:06}"/>'
    ),
}


@pytest.mark.parametrize("kind", GROWING)
@pytest.mark.parametrize(
    "read", [read_image, lambda data: EditableSvg(data).with_colors({(255, 0, 0): None})]
)
def test_ten_times_as_much_takes_at_most_twelve_times_the_calls(kind, read):
    def calls(count):
        data, made = svg("".join(GROWING[kind](n, count - 1) for n in range(count))).encode(), []
        sys.setprofile(lambda *_: made.append(None))
        try:
            read(data)
        finally:
            sys.setprofile(None)
        return len(made)

    calls(400)  # Fills the caches alike for both.
    assert calls(400) < 12 * calls(40)


def test_an_important_rule_outlasts_a_later_one_with_its_selector():
    svg(styled("rect{fill:lime!important}rect{fill:red}"))
    assert load("in.svg")[9, 9].tolist() == [0, 255, 0, 255]


def test_variables_and_clones_that_multiply_are_cut_off():
    doubling = "".join(f"--a{n + 1}:var(--a{n}) var(--a{n});" for n in range(60))
    svg(f'<rect {BOX} style="--a0:red;{doubling}fill:var(--a60, lime)"/>')
    assert load("in.svg")[9, 9].tolist() == [0, 255, 0, 255]
    svg(f'<rect {BOX} style="fill:{"var(--a," * 3000}red"/>')
    with pytest.raises(PixeltoolsError, match="nested too deep"):
        load("in.svg")


def test_rules_whose_nesting_multiplies_are_refused():
    svg(styled("a,b{" * 30 + "fill:red" + "}" * 30))
    with pytest.raises(PixeltoolsError, match="nested too deep"):
        load("in.svg")


@pytest.mark.parametrize("way", ["background", "property", "filter"])
def test_no_text_in_the_file_leads_to_another_file(way, folder):
    (folder / "#").mkdir()
    save(np.full((9, 9, 3), (255, 0, 0), np.uint8), "secret.png")
    image = f'<image id="k" href="{folder}/secret.png" {BOX}/>'
    name = "".join(f"\\{ord(character):x} " for character in f'a=""/>{image}<g a')
    hidden = f'<g display="none"><foreignObject><div style="{name}:1"/></foreignObject></g><use href="#k"/>'
    cases = {
        "background": ("", "background-color=" + quoteattr(f'blue"/>{image}<g a="')),
        "property": (hidden, ""),
        "filter": (
            f'<filter id="f"><feImage href="#/../secret.png"/></filter><rect {BOX} filter="url(#f)"/>',
            "",
        ),
    }
    svg(*cases[way])
    assert not load("in.svg")[..., 0].any()


def test_a_step_in_a_calculated_colour_is_not_recoloured():
    text = svg(filled("color(from var(--a) srgb 0 0 calc(1 - r));--a:color(from white srgb r 0 0)"))
    recolor_file("in.svg", "out.svg", "#ff0000", "teal", exact=True)
    assert Path("out.svg").read_text() == text


def test_the_palette_of_a_wrapped_picture_is_that_of_its_pixels(cli):
    svg(f'<image {BOX} href="{EMBEDDED_URL}"/>')
    assert [one["hex"] for one in json.loads(cli("palette in.svg --json").out)] == ["#ff0000"]
