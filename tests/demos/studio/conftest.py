"""A real studio on a loopback port, and its page in a real browser."""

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


class Studio:
    def __init__(self, arguments, temporary, stdin=subprocess.DEVNULL):
        self.temporary = temporary
        self.process = subprocess.Popen(
            [sys.executable, "-m", "pixeltools", "studio", *arguments, "--no-browser", "--port", "0"],
            env=os.environ | {"TMPDIR": str(temporary), "PYTHONPATH": str(ROOT)},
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


@pytest.fixture
def studio(folder, tmp_path_factory):
    """`studio("photo.png")` starts one. It must stop without complaint, and leave nothing behind."""
    started = []

    def start(*arguments, **options):
        started.append(Studio(arguments, tmp_path_factory.mktemp("temporary"), **options))
        return started[-1]

    yield start
    for one in started:
        if one.process.poll() is None:
            assert "Traceback" not in one.stop()
        assert list(one.temporary.iterdir()) == []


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
        files = [[Path(path).name, list(Path(path).read_bytes())] for path in paths]
        script = """(target, [files, event]) => {
            const data = new DataTransfer();
            for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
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
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.wait_for_timeout(2500)
            self.page.screenshot(path=Path(folder, f"studio-{name}.png"))


@pytest.fixture
def visit(browser, studio):
    """Opens a studio's page, which must raise no error, and ask for nothing from elsewhere."""
    contexts, faults = [], []

    def start(*arguments, size=(1366, 768), **options):
        server = studio(*arguments)
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page, own = contexts[-1].new_page(), (f"http://127.0.0.1:{server.port}/", "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto(server.address)
        page.wait_for_selector("body[data-ready]")
        server.cookie = "{name}={value}".format_map(contexts[-1].cookies()[0])
        return Visitor(page, server)

    yield start
    for context in contexts:
        context.close()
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
