"""A real studio on a loopback port, and its page in a real browser."""

import base64
import http.client
import json
import os
import shlex
import signal
import subprocess
import sys
import zipfile
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.locations import ROOT

SCREENSHOTS = os.environ.get("SCREENSHOTS")


class Studio:
    def __init__(self, arguments, temporary, stdin=subprocess.DEVNULL, cwd=None):
        self.temporary = temporary
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pixeltools", "studio", *arguments, "--no-browser", "--port", "0"],
            env=os.environ | {"TMPDIR": str(temporary), "PYTHONPATH": str(ROOT)},
            cwd=cwd,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.stderr.read()
        self.port, self.key = urlsplit(self.address).port, self.address.partition("key=")[2]

    @cached_property
    def cookie(self):
        """What the key is exchanged for. A visitor's browser sets it."""
        return self.request(f"/?key={self.key}", has_key=False)[1]["Set-Cookie"].partition(";")[0]

    def request(self, path, body=None, headers=None, *, has_key=True):
        """The status, headers and content. A dict is posted as JSON."""
        sent = {"Cookie": self.cookie} if has_key else {}
        if isinstance(body, dict):
            body, sent["Content-Type"] = json.dumps(body), "application/json"
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET" if body is None else "POST", path, body, sent | (headers or {}))
        response = connection.getresponse()
        return response.status, response.headers, response.read()

    def ask(self, path, body=None):
        return json.loads(self.request(f"/api{path}", body)[2])

    def stop(self):
        """As Ctrl-C does. Returns what it wrote to standard error."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=30)[1]

    def check_stops_cleanly(self):
        if self.process.poll() is None:
            assert "Traceback" not in self.stop()
        assert list(self.temporary.iterdir()) == []


@pytest.fixture
def studio(folder, tmp_path_factory):
    """`studio("photo.png")` starts one. It must stop without complaint, and leave nothing behind."""
    started = []

    def start(*arguments, **options):
        started.append(Studio(arguments, tmp_path_factory.mktemp("temporary"), **options))
        return started[-1]

    yield start
    for one in started:
        one.check_stops_cleanly()


@pytest.fixture(scope="module")
def shared_studio(tmp_path_factory):
    """A studio that was given no file. Tests share it, and so its loaded art and its encodings of photos."""
    server = Studio((), tmp_path_factory.mktemp("temporary"), cwd=tmp_path_factory.mktemp("empty"))
    yield server
    server.check_stops_cleanly()


@pytest.fixture(scope="module")
def context_with(browser):
    """Returns the browser context that has these options. Its tabs share a cache, but each has its own work."""
    contexts = {}

    def get(**options):
        if (key := tuple(options.items())) not in contexts:
            contexts[key] = browser.new_context(**options)
        return contexts[key]

    yield get
    for context in contexts.values():
        context.close()


class Visitor:
    """Sits in front of the page."""

    def __init__(self, page, server):
        self.page, self.server = page, server

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def open(self, button, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files(paths)

    def drop(self, target, *paths, event="drop"):
        files = [[Path(path).name, base64.b64encode(Path(path).read_bytes()).decode()] for path in paths]
        script = """(target, [files, event]) => {
            const data = new DataTransfer();
            const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
            for (const [name, text] of files) data.items.add(new File([decode(text)], name));
            target.dispatchEvent(event === "drop"
                ? new DragEvent("drop", { dataTransfer: data, bubbles: true, cancelable: true })
                : new ClipboardEvent("paste", { clipboardData: data, bubbles: true }));
        }"""
        target.evaluate(script, [files, event])

    def download(self, button):
        """The files that arrive, by name. A zip is unpacked."""
        with self.page.expect_download(timeout=60_000) as arrived:
            self.button(button).click()
        name, path = arrived.value.suggested_filename, arrived.value.path()
        if not name.endswith(".zip"):
            return {name: path.read_bytes()}
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def screenshot(self, name):
        """Kept only if $SCREENSHOTS names a folder."""
        if SCREENSHOTS:
            self.page.wait_for_timeout(2500)
            self.page.screenshot(path=Path(SCREENSHOTS, f"studio-{name}.png"))


@pytest.fixture
def visit(context_with, studio, request):
    """Opens a studio's page in a new tab. It must raise no error, and ask for nothing from elsewhere."""
    pages, faults = [], []

    def start(*arguments, size=(1366, 768), has_touch=False):
        context = context_with(has_touch=has_touch)
        server = studio(*arguments) if arguments else request.getfixturevalue("shared_studio")
        home = f"http://127.0.0.1:{server.port}/"
        pages.append(page := context.new_page())
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith((home, "blob:")) or faults.append(sent.url))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        if arguments:
            page.goto(server.address)
            server.cookie = "; ".join(map("{name}={value}".format_map, context.cookies()))
        else:  # Its address works only once.
            name, _, value = server.cookie.partition("=")
            context.add_cookies([{"name": name, "value": value, "url": home}])
            page.goto(home)
        page.wait_for_selector("body[data-ready]")
        return Visitor(page, server)

    yield start
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def written_by(cli):
    """Runs a command that the page shows, and returns the files that it writes, by name."""

    def run(command):
        before = set(Path().rglob("*"))
        result = cli("", *shlex.split(command)[1:])
        assert result.status == 0, result.err
        return {path.name: path.read_bytes() for path in set(Path().rglob("*")) - before if path.is_file()}

    return run
