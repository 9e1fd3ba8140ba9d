import gzip
import http.server
import threading
from pathlib import Path

import numpy as np
import pytest

from pixeltools import Picture, PixeltoolsError, image_paint, load, rect, save
from tests.viewers import librsvg, on_white, viewed

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]
ART = """
<style>.a { fill: #c22; stroke: navy; stroke-width: 3 } g .b { fill: url(#g) }</style>
<defs>
  <linearGradient id="s"><stop offset="0" stop-color="gold"/><stop offset="100%" stop-color="teal" stop-opacity=".4"/>
  </linearGradient><radialGradient id="g" xlink:href="#s"/>
  <clipPath id="c"><circle cx="70" cy="25" r="18"/></clipPath>
  <symbol id="tick" viewBox="0 0 10 10"><polyline points="1,5 4,8 9,2" fill="none" stroke="currentColor"/></symbol>
</defs>
<rect class="a" x="5" y="5" width="35" height="30" rx="9" ry="4" transform="rotate(8 20 20)"/>
<g opacity=".7"><ellipse class="b" cx="25" cy="60" rx="20" ry="12"/><path d="M20 50h30v8z" fill="url(#s)"/></g>
<path clip-path="url(#c)" fill-rule="evenodd" d="M50 5h40v40h-40zM62 17h16v16h-16z"/>
<use xlink:href="#tick" x="60" y="48" width="30" height="30" color="green"/>
<line x1="5" y1="77" x2="95" y2="77" stroke="#000" stroke-dasharray="6 2"/>
"""


def svg(body, attributes='viewBox="0 0 100 80"', name="art.svg"):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    Path(name).write_text(f"<svg {namespaces} {attributes}>{body}</svg>")
    return name


def test_an_svg_is_drawn_at_the_size_it_is_shown(folder):
    picture = Picture(10, 8, image_paint(svg(ART), width=10))
    assert np.abs(on_white(picture.render(80)) - on_white(librsvg("art.svg", 800, 640))).mean() < 0.6


def test_a_name_is_a_paint(folder):
    svg('<rect width="50" height="80" fill="red"/>')
    for paint in ("art.svg", Path("art.svg"), Picture.from_image("art.svg")):
        picture = Picture(100, 80, "blue").fill(rect(0, 0, 100, 80), paint)
        assert (
            picture.get_color([10, 90], 9).tolist() == picture.render()[9, [10, 90]].tolist() == [RED, BLUE]
        )


@pytest.mark.parametrize("file", ["out.svg", "out.pdf"])
@pytest.mark.parametrize(
    ("extra", "is_curves"),
    [
        ("", True),
        ('<text y="40" font-size="30">Hi</text>', False),
        ('<path d="M0 0h30v30z" fill="red" transform="skewX(40)"/>', True),
        ('<path d="M0 0h30v30z" fill="red" transform="rotate(30)" transform-origin="20 20"/>', False),
    ],
)
def test_art_stays_curves_where_that_gives_the_same_picture(file, extra, is_curves, folder):
    picture = Picture(120, 120).fill(rect(0, 0, 120, 120), image_paint(svg(ART + extra), 20, 0).rotated(10))
    save(picture, file)
    assert np.abs(viewed(file, 480, 480) - on_white(picture.render(4))).mean() < 1
    data = Path(file).read_bytes()
    assert (b"<image" in data or b"/Subtype /Image" in data) != is_curves


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ('width="1in" height="12.7mm" viewBox="0 0 2 1"', (48, 96)),
        ('width="100%" height="100%" viewBox="0,0,30,20"', (20, 30)),
        ('height="40" viewBox="0 0 30 20"', (40, 60)),
        ('width="4ex" height="2ex" viewBox="0 0 30 15"', (15, 30)),
        ("", (20, 30)),
    ],
)
def test_its_own_size(attributes, size, folder):
    pixels = load(svg('<rect width="30" height="20" fill="red"/>', attributes))
    assert pixels.shape[:2] == size
    assert pixels[size[0] // 2, size[1] // 2].tolist() == RED


SHEET = """
<defs><linearGradient id="g"><stop stop-color="red"/></linearGradient><rect id="kept" width="8" height="4" fill="red"/>
</defs><rect width="100" height="80" fill="blue"/>
<g transform="translate(50 10) scale(2)" fill="url(#g)" style="display:none">
  <rect id="wide" x="1" y="2" width="15" height="5"/><rect id="off" x="-900" width="5" height="10"/>
  <rect width="9" height="9" fill="blue"/>
</g>
<symbol id="icon" viewBox="10 10 24 12"><rect x="10" y="10" width="24" height="12" fill="red"/></symbol>
<symbol id="Lily Pond" viewBox="0 0 6 5"><rect width="6" height="5" fill="red"/></symbol>
"""


@pytest.mark.parametrize(
    ("name", "size"),
    [("wide", (10, 30)), ("off", (20, 10)), ("kept", (4, 8)), ("icon", (12, 24)), ("Lily Pond", (5, 6))],
)
def test_one_element_is_cropped_and_keeps_what_it_inherits(name, size, folder):
    pixels = load(f"{svg(SHEET)}#{name}")
    assert pixels.shape[:2] == size
    assert (pixels[1:-1, 1:-1] == RED).all()


def test_a_file_with_a_hash_in_its_name_is_that_file(folder):
    assert load(svg("", 'width="7" height="5"', "a.svg#1.svg")).shape == (5, 7, 4)


@pytest.mark.parametrize(
    "save_as",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f'\n<?xml version="1.0" encoding="latin-1"?><!--{"é" * 900}-->{text}'.encode("latin-1"),
        lambda text: f'<!DOCTYPE svg [<!ENTITY c "red">]>{text.replace("red", "&c;")}'.encode(),
        lambda text: text.replace("red", "var(--c, blue)").replace("<svg", '<svg style="--c:red"').encode(),
        lambda text: text.replace(' xmlns="http://www.w3.org/2000/svg"', "").encode(),
    ],
)
def test_files_as_people_save_them(save_as, folder):
    path = Path(svg('<rect width="100" height="80" fill="red"/>'))
    path.write_bytes(save_as(path.read_text()))
    assert (load(path) == RED).all()


def test_nothing_outside_the_file_is_read(folder):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    save(np.zeros((4, 4, 3), np.uint8), "secret.png")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}).start()
        links = [f"http://127.0.0.1:{server.server_port}/a.png", "secret.png", folder / "secret.png"]
        try:
            with pytest.warns(UserWarning, match="is not followed"):
                paint = image_paint(
                    svg("".join(f'<image width="99" height="99" href="{one}"/>' for one in links))
                )
            pixels = Picture(100, 80, paint).render()
        finally:
            server.shutdown()
    assert not asked
    assert not pixels[..., 3].any()


@pytest.mark.parametrize(
    ("text", "name", "cause"),
    [
        ('<svg><rect id="metal" width="1" height="1"/></svg>', "a.svg#metl", "Did you mean 'metal'"),
        ('<svg><g id="none"/></svg>', "a.svg#none", "draws nothing"),
        ("<svg><g></svg>", "a.svg", "damaged"),
        ('<!DOCTYPE svg [<!ENTITY e SYSTEM "a.txt">]><svg>&e;</svg>', "a.svg", "damaged"),
        ("<svg>" + "<g>" * 5000 + "</g>" * 5000 + "</svg>", "a.svg", "nested over 200"),
        ('<svg width="1e6" height="1e6"/>', "a.svg", "over the limit"),
        ('<?xml version="1.0"?><note/>', "a.svg", "nor an SVG"),
        ("<svg/>", "b.svg#x", "no such file"),
    ],
    ids=range(8),
)
def test_bad_drawings_are_named(text, name, cause, folder):
    Path("a.svg").write_text(text)
    with pytest.raises(PixeltoolsError, match=cause):
        load(name)


def test_recolor_draws_an_svg_for_a_raster_output(cli):
    svg(SHEET)
    assert cli("recolor art.svg#wide out.png").status == 0
    assert load("out.png")[5, 15].tolist() == BLUE
    Path("icons").mkdir()
    for name in ("a", "b"):
        svg('<rect width="100" height="80" fill="red"/>', name=f"icons/{name}.svg")
    save(np.zeros((4, 4, 3), np.uint8), "icons/b.png")
    assert cli("recolor icons --out-dir o --format png").status == 0
    assert (load("o/a.png") == BLUE).all()
    assert load("o/b.png").shape == (4, 4, 3)


@pytest.mark.parametrize(
    ("body", "right"),
    [
        (
            "<style>svg{opacity:.5} g{fill:none}</style><rect width='100' height='80' fill='red'/>",
            [255, 0, 0, 128],
        ),
        ("<rect width='100' height='80' fill='rgb(255 0 0 / 50%)'/>", [255, 0, 0, 128]),
        (
            "<style>svg{--c:red} @media (max-width:1px){svg{--c:#fff}}</style><path d='M0 0H99V80' fill='var(--c)'/>",
            RED,
        ),
        (
            "<g style='--a:red;--c:var(--a)'><path d='M0 0H99V80' fill='var(--c)'/></g><g style='--c:blue'/>",
            RED,
        ),
    ],
    ids=range(4),
)
def test_style_sheets_mean_what_they_do_in_a_browser(body, right, folder):
    assert load(svg(body))[10, 50].tolist() == pytest.approx(right, abs=1)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<rect width='9' height='9' fill='rgb(calc(9 * sin(1)) 0 0)'/>", "its fill is written with calc"),
        ("<rect width='9' height='9' style='transform:translate(50%)'/>", "with percentages"),
        ("<rect width='9' height='9' style='clip-path:circle(2px)'/>", "with circle"),
        (
            "<path d='M0 0h9' style='stroke:red;stroke-width:calc(1px + 2%)'/>",
            "stroke-width is written with calc",
        ),
        (
            "<rect width='9' height='9' style='transform-box:fill-box;transform:rotate(9deg)'/>",
            "transform-box",
        ),
    ],
)
def test_what_only_a_browser_can_draw_is_refused(body, cause, folder):
    with pytest.raises(PixeltoolsError, match=f"{cause}.*Export it"):
        load(svg(body))


def test_a_small_element_in_a_switch_is_whole(folder):
    svg('<switch><g><circle id="b" cx="100.2" cy="50" r="1"/></g></switch>', 'viewBox="0 0 210 297"')
    picture = Picture.from_image("art.svg#b")
    assert (picture.width, picture.height) == pytest.approx((2, 2), rel=0.005)


def test_art_that_refers_to_itself_can_be_saved(folder):
    save(
        Picture.from_image(svg('<g id="a"><rect width="100" height="80" fill="red"/><use href="#a"/></g>')),
        "a.pdf",
    )
    assert viewed("a.pdf", 100, 80)[40, 50].tolist() == RED[:3]
