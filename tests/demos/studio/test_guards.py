"""What the studio refuses. Every request here goes to a studio that the test has started."""

import base64
import json
import os
import signal
import socket
import sys
import time
from pathlib import Path

import pytest

from demos.studio.decks.error_lines import line_of
from demos.studio.sandbox import Sandbox
from pixeltools import PixeltoolsError, load, load_palette
from pixeltools.files.reading import open_editable_svg
from procedural import Deck, paragraph
from procedural.cards.card_sheets import find_file, pictures_in
from procedural.cards.manifest import is_export
from procedural.sheets.text_encodings import read_text
from tests.locations import ROOT
from tests.scenes import RED, blocks, write

CARD = """cards = [{{ data = "{data}" }}]
fonts.own = "{font}"
layouts.card.art = {{ box = "card", image = "{image}" }}"""


def upload(server, name, content=b"x"):
    parts = [f'name="file"; filename="file"\r\n\r\n{content.decode()}', f'name="path"\r\n\r\n{name}']
    body = "".join(f"--edge\r\nContent-Disposition: form-data; {part}\r\n" for part in parts) + "--edge--\r\n"
    status, _, answer = server.request(
        "/api/uploads", body, {"Content-Type": "multipart/form-data; boundary=edge"}
    )
    return status, json.loads(answer)


def test_every_request_needs_the_key_the_host_and_the_origin(studio):
    server = studio()
    own = f"127.0.0.1:{server.port}"
    assert server.address == f"http://{own}/?key={server.key}"
    assert len(server.key) >= 32
    for path in (
        "/",
        "/page/main.js",
        "/fonts/Quicksand-Bold.ttf",
        "/api/start",
        "/api/decks/offers",
        "/nothing",
    ):
        assert server.request(path, has_key=False)[0] == 403
        assert server.request(f"{path}?key={server.key[:-1]}%C3%A9", has_key=False)[0] == 403
        assert server.request(path)[0] == (404 if path == "/nothing" else 200)
    headers = server.request("/")[1]
    assert "script-src 'self';" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Cross-Origin-Resource-Policy"] == headers["Referrer-Policy"] == "same-origin"
    assert server.request("/nothing", has_key=False)[1]["Set-Cookie"] is None

    strangers = [
        {"Host": f"pages.invalid:{server.port}"},
        {"Host": "127.0.0.1:1"},
        *({"Origin": origin} for origin in ("http://pages.invalid", "http://127.0.0.1:1", "null")),
    ]
    for headers in strangers:
        status, answered, _ = server.request("/api/decks", {}, headers)
        assert (status, answered["Set-Cookie"]) == (403, None)
    assert server.request("/api/start", headers={"Sec-Fetch-Site": "same-site"})[0] == 403
    assert server.request("/api/decks", {}, {"Origin": f"http://{own}"})[0] == 200


def test_the_key_works_once_and_is_not_the_cookie(studio):
    server = studio()
    address, name = f"/?key={server.key}", f"pixeltools-{server.port}"
    assert server.request(address, headers={"Host": "pages.invalid"}, has_key=False)[0] == 403
    assert server.request(f"/api/start?key={server.key}", has_key=False)[0] == 403
    status, headers, _ = server.request(address, has_key=False)
    cookie, _, marks = headers["Set-Cookie"].partition("; ")
    assert (status, marks) == (200, "HttpOnly; Path=/; SameSite=Strict")
    assert len(cookie) >= len(name) + 32
    assert server.request(address, has_key=False)[0] == server.request("/?key=", has_key=False)[0] == 403
    assert server.request("/", headers={"Cookie": f"{name}={server.key}"}, has_key=False)[0] == 403
    assert server.request(address, headers={"Cookie": cookie}, has_key=False)[0] == 200


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_enter_prints_an_address_for_another_browser(studio):
    keyboard, terminal = os.openpty()
    server = studio(stdin=terminal)
    assert server.cookie
    os.write(keyboard, b"\n")
    key = server.process.stdout.readline().strip().partition("key=")[2]
    assert [server.request(f"/?key={key}", has_key=False)[0] for _ in range(2)] == [200, 403]


def answer_before_any_body(server, *headers):
    """The status of an upload of which only the headers are sent."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as connection:
        lines = ["POST /api/uploads HTTP/1.1", f"Host: 127.0.0.1:{server.port}", *headers]
        connection.sendall(
            "\r\n".join([*lines, "Content-Type: multipart/form-data; boundary=a", "", ""]).encode()
        )
        return int(connection.recv(100).split()[1])


def test_a_body_is_refused_before_it_is_stored(studio):
    server = studio()
    cookie = f"Cookie: {server.cookie}"
    assert answer_before_any_body(server, "Content-Length: 400000000") == 403
    assert answer_before_any_body(server, "Transfer-Encoding: chunked") == 403
    assert answer_before_any_body(server, cookie, "Transfer-Encoding: chunked") == 413
    assert answer_before_any_body(server, cookie, "Content-Length: 500000001") == 413

    assert upload(server, "a.png")[0] == 200
    os.truncate(next(server.temporary.rglob("a.png")), 4 * 10**9 - 100_000)  # Sparse, so it takes no room.
    assert answer_before_any_body(server, cookie, "Content-Length: 200000") == 413
    assert upload(server, "b.png")[0] == 200


@pytest.mark.skipif(sys.platform != "linux", reason="reads the kernel's table of sockets")
def test_it_listens_on_loopback_only(studio):
    port = f":{studio().port:04X}"
    tables = [path.read_text() for path in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if path.exists()]
    rows = [line.split() for table in tables for line in table.splitlines()]
    assert [row[1] for row in rows if row[1].endswith(port) and row[3] == "0A"] == [f"0100007F{port}"]


@pytest.fixture
def secret(folder):
    """A folder to give, and beside it files that are not in it."""
    Path("given").mkdir()
    Path("given/cards.csv").write_text("Name\nCat\n")
    for name in ("given/own.png", "secret.png"):
        write(name, blocks(RED))
    Path("secret.csv").write_text("Name\nPassword\n")
    Path("secret.ttf").write_bytes((ROOT / "assets/fonts/Quicksand-Bold.ttf").read_bytes())
    Path("secret.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle id="c" r="9"/></svg>'
    )
    Path("given/link.png").symlink_to(folder / "secret.png")
    Path("given/up").symlink_to(folder)
    return folder


def test_only_the_given_folder_is_read(studio, secret):
    Path("given/layout.toml").write_text("")
    server = studio("given")
    assert [file["name"] for file in server.ask("/start")["files"]] == ["cards.csv", "layout.toml", "own.png"]
    assert server.ask("/pictures", {"id": "given/own.png"})["name"] == "own.png"
    for id in (
        "given/../secret.png",
        "given/link.png",
        "given/up/secret.png",
        f"given/{secret}/secret.png",
        "secret.png",
    ):
        assert server.request("/api/pictures", {"id": id})[0] == 422, id

    def problems(**paths):
        text = CARD.format(**{"data": "cards.csv", "font": "sans", "image": "own.png"} | paths)
        return " ".join(
            one["text"]
            for one in server.ask("/decks", {"layout": "given/layout.toml", "text": text})["problems"]
        )

    assert problems() == ""
    pictures = (
        "../secret.png",
        f"{secret}/secret.png",
        "link.png",
        "LINK",
        "UP/secret.png",
        "../secret.svg#c",
        "../secrt.png",
    )
    for paths in (
        *({"image": image} for image in pictures),
        {"data": "../secret.csv"},
        {"data": ".."},
        {"font": "../secret.ttf"},
    ):
        assert "lies outside" in problems(**paths), paths


def test_one_picture_does_not_open_its_folder(studio, secret):
    server = studio("secret.png")
    assert server.request("/api/pictures", {"id": "given/secret.png"})[0] == 200
    assert server.request("/api/pictures", {"id": "given/secret.svg"})[0] == 422
    assert server.request("/api/decks", {"cards": "given"})[0] == 422
    assert server.ask("/start")["files"] == []
    # A deck that fails watches the folders of its files, but not this one.
    failed = server.ask("/decks", {"layout": "given/secret.png"})
    Path("new.png").touch()
    assert failed["problems"]
    assert server.ask(f"/decks/{failed['number']}/changed") == {"changed": False}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sheet.csv", "title,image\nCat,../secret.png\n"),
        ("theme.toml", '[back]\nstyle = "../secret.png"\n'),
        ("theme.toml", '[suits]\nhearts = "../secret.svg"\n'),
        ("theme.toml", '[fonts]\nindex = "../secret.ttf"\n'),
        ("", ""),  # The folder itself, which holds a link.
    ],
)
def test_sheets_themes_and_links_cannot_reach_out(secret, name, text):
    def draw():
        path = Path("given", name)
        deck = Deck.standard(path) if name == "theme.toml" else Deck.custom(path)
        return [card.render(20) for card in (deck[0], deck.back)]

    if name:
        Path("given", name).write_text(text)
    with Sandbox([secret / "given"]).enforced(), pytest.raises(PixeltoolsError, match="lies outside"):
        draw()
    assert draw()


def test_every_reader_keeps_to_the_sandbox(secret):
    Path("secret.hex").write_text("ff0000\n")
    Path("secret.json").write_text("{}")
    Path("given/deck").mkdir()
    Path("given/deck/deck.json").symlink_to(secret / "secret.json")
    # To the system, deep/../.. is the given folder. Tidied as text, it is the one above.
    Path("given/a/b").mkdir(parents=True)
    Path("given/deep").symlink_to("a/b")
    Path("given/secret.ttf").write_bytes(Path("secret.ttf").read_bytes())
    readings = [
        lambda: load("secret.png"),
        lambda: load_palette("secret.hex"),
        lambda: open_editable_svg("secret.svg"),
        lambda: read_text(Path("secret.csv")),
        lambda: pictures_in(Path("given/up")),
        lambda: is_export(Path("given/deck")),
        lambda: find_file(Path("given"), "../secret.png"),
        lambda: find_file(Path("given"), "UP/secrt.png"),  # A hint would give the name away.
        lambda: paragraph("A", 0, 0, 99, size=9, font="secret.ttf"),
        lambda: paragraph("A", 0, 0, 99, size=9, font="given/deep/../../secret.ttf"),
    ]
    with Sandbox([secret / "given"]).enforced():
        for read in readings:
            with pytest.raises(PixeltoolsError, match="lies outside"):
                read()


def test_an_svg_shows_no_other_file(studio, secret):
    def svg(content):
        return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{content}</svg>'

    def image(address):
        return f'<image width="9" height="9" href="{address}"/>'

    direct = image(secret / "secret.png")
    nested = image(f"data:image/svg+xml;base64,{base64.b64encode(svg(direct).encode()).decode()}")
    Path("given/links.svg").write_text(svg(direct + nested))
    assert studio("given").ask("/pictures", {"id": "given/links.svg"})["colors"] == []


def test_uploads_stay_in_their_place_and_have_a_limit(studio):
    server = studio()
    assert upload(server, "art/a.png") == (
        200,
        {"files": [{"id": "uploads/1/art/a.png", "name": "art/a.png", "kind": "picture"}]},
    )
    for name in ("../a.png", "..\\..\\a.png", "/a.png", "a/./b", "x" * 300):
        assert upload(server, name)[0] == 422
    assert [path.stat().st_mode & 0o777 for path in server.temporary.iterdir()] == [0o700]
    assert [path.name for path in server.temporary.rglob("*") if path.is_file()] == ["a.png"]


def test_a_colour_cannot_name_a_file_and_only_a_layout_is_saved_over(studio, secret):
    Path("given/layout.toml").write_text("# old")
    server = studio("given")
    number = server.ask("/pictures", {"id": "given/own.png"})["number"]
    red, listed, named = ({"kind": "color", "color": color} for color in ("red", ["red"], "own.png"))
    for choices in (
        {"steps": [red], "target": "given/own.png"},
        {"steps": [listed]},
        {"steps": [{"kind": "click", "points": [[1]]}]},
    ):
        assert server.request(f"/api/pictures/{number}/draft", choices)[0] == 422
    assert server.request(f"/api/pictures/{number}/commands", {"steps": [named]})[0] == 422
    save = {"text": "new", "replaces": "Name\nCat\n"}
    assert server.request("/api/layouts/save", save | {"id": "given/cards.csv"})[0] == 422
    assert server.request("/api/layouts/save", save | {"id": "given/layout.toml"})[0] == 409
    assert [Path("given", name).read_text() for name in ("cards.csv", "layout.toml")] == [
        "Name\nCat\n",
        "# old",
    ]


def test_an_svg_reaches_the_browser_only_as_pixels_or_a_download(studio, secret):
    server = studio("secret.svg")
    number = server.ask("/pictures", {"id": "given/secret.svg"})["number"]
    assert server.request(f"/api/pictures/{number}/original")[1]["Content-Type"] in (
        "image/png",
        "image/jpeg",
    )
    job = server.ask(f"/pictures/{number}/save", {"steps": [{"kind": "color", "color": "black"}]})["job"]
    while not server.ask(f"/jobs/{job}")["name"]:
        time.sleep(0.02)
    headers = server.request(f"/api/jobs/{job}/file")[1]
    assert headers["Content-Type"] == "application/octet-stream"
    assert headers["Content-Disposition"].startswith("attachment")


def test_ctrl_c_during_an_export_leaves_nothing(studio):
    server = studio()
    upload(server, "a.png")
    job = server.ask("/decks/export", {"deck": {}, "format": "png", "width": 1500})["job"]
    while not server.ask(f"/jobs/{job}")["done"]:
        time.sleep(0.02)
    assert server.stop().splitlines() == [
        "The studio is open at this address, which works once. Enter prints another, and Ctrl-C stops it."
    ]
    assert (server.process.returncode, list(server.temporary.iterdir()), os.listdir()) == (0, [], [])


def test_a_closed_terminal_leaves_nothing(studio):
    server = studio()
    upload(server, "a.png")
    server.process.send_signal(signal.SIGHUP)
    server.process.communicate(timeout=30)
    assert list(server.temporary.iterdir()) == []


def test_a_taken_port_and_a_wrong_file_get_one_line(refused):
    Path("notes.doc").write_text("")
    assert "no such file" in refused("studio missing.png")
    assert "no picture, sheet or layout" in refused("studio notes.doc")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port 0" in refused(f"studio --no-browser --port {taken.getsockname()[1]}")


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('size = "poker"', 'size = "pokr"', 1),
        ('ink = "#222"', 'ink = "#22"', 3),
        ('data = "cards.csv"', 'dat = "cards.csv"', 6),
        ('"{Name}" }', '"{Name}"', 8),
        ('extends = "base"', 'extends = "bass"', 10),
        ("radius = 2", "radios = 2", 13),
        ('fill = "ink"', 'fill = "inky"', 14),
    ],
)
def test_an_error_is_placed_on_its_line(folder, old, new, line):
    text = """size = "poker"
[colors]
ink = "#222"
[[cards]]
front = "Big Card"
data = "cards.csv"
[layouts.base]
title = { box = [5, 5, 50, 12], text = "{Name}" }
[layouts."Big Card"]
extends = "base"
[layouts."Big Card".plate]
box = [5, 20, 50, 12]
radius = 2
fill = "ink"
""".replace(old, new)
    Path("cards.csv").write_text("Name\nCat\n")
    Path("layout.toml").write_text("")
    with pytest.raises(PixeltoolsError) as raised:
        Deck.from_layout("layout.toml", text=text)
    problems = getattr(raised.value, "problems", [str(raised.value)])
    assert line in [line_of(problem, text) for problem in problems], problems
