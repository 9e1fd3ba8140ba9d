"""Games in a real window on a virtual display, driven by real mouse and key events."""

import json
import math
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageGrab

from tests.locations import ROOT

_PATIENCE = 30


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch, folder):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data" / "pixeltools")
    return tmp_path / "data" / "pixeltools"


@pytest.fixture(scope="session")
def display():
    yield from virtual_display("1920x1080")


@pytest.fixture(scope="session")
def large_display():
    yield from virtual_display("2560x1440")


def virtual_display(size):
    if not (all(map(shutil.which, ("Xvfb", "xdotool", "xprop"))) and find_spec("arcade")):
        advice = (
            "needs the game extra, and: apt-get install xvfb xdotool x11-utils libgl1 libegl1 libfontconfig1"
        )
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Player:
    """Sits in front of one game. It hears what `--announce` prints, and sees the screen."""

    def __init__(self, display, arguments, **environment):
        self._display, self._environment = display, os.environ | {"DISPLAY": display} | environment
        self._spied = Path(tempfile.mkdtemp(dir="."), "shown.json").absolute()
        self._environment["SPY"] = str(self._spied)
        command = [sys.executable, "-m", "tests.demos.spy", "play", *arguments, "--announce"]
        self._environment["PYTHONPATH"] = str(ROOT)
        self.process = subprocess.Popen(
            command, env=self._environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
        )
        self._lines = queue.Queue()
        threading.Thread(
            target=lambda: [self._lines.put(line.strip()) for line in self.process.stdout], daemon=True
        ).start()
        self.first_line = self.hear()
        self.window = self.do("search", "--name", "pixeltools").split()[-1]
        self.size, self._last_click = (1280, 800), (0, 0)
        self.do(
            "windowmove", "--sync", self.window, 0, 0, "windowfocus", "--sync", self.window, "mousemove", 1, 1
        )

    def do(self, *words):
        return subprocess.run(
            ["xdotool", *map(str, words)],
            env=self._environment,
            check=True,
            capture_output=True,
            text=True,
            timeout=_PATIENCE,
        ).stdout

    def click(self, *points):
        self._last_click = points[-1]
        self.do(
            *(word for x, y in points for word in ("mousemove", round(x), round(y), "click", "--delay", 0, 1))
        )

    def press(self, *keys):
        self.do("key", *keys)

    def type(self, text):
        self.do("type", text)

    def resize(self, width, height):
        self.size = width, height
        self.do("windowsize", "--sync", self.window, width, height)

    def hear(self, until=""):
        """The next line, or the next that has these words."""
        try:
            while until not in (line := self._lines.get(timeout=_PATIENCE)):
                pass
        except queue.Empty:
            self.process.kill()
            pytest.fail(f"never heard {until!r}: {self.process.stderr.read()}")
        return line

    def look(self, is_right=lambda shown: True):
        """The last frame's `words`, `cards`, `controls` and `focus`, once they are as expected."""
        deadline, shown = time.monotonic() + _PATIENCE, None
        while time.monotonic() < deadline and self.process.poll() is None:
            if self._spied.exists():
                shown = SimpleNamespace(**json.loads(self._spied.read_text()))
                if tuple(shown.size) == self.size and is_right(shown):
                    return shown
            time.sleep(0.01)
        self.process.kill()
        pytest.fail(f"the screen never showed what was expected: {shown} {self.process.stderr.read()}")

    def read(self, words):
        """The text on the screen that has these words."""
        shown = self.look(lambda shown: any(words in text for text in shown.words))
        return next(text for text in shown.words if words in text)

    def place_of(self, name):
        left, top, width, height = self.look(lambda shown: name in shown.controls).controls[name]
        return left + width / 2, top + height / 2

    def click_on(self, *names):
        """Each button in turn, as single clicks: it waits for a frame, and never hits one spot twice in a row."""
        for name in names:
            (x, y), before = self.place_of(name), self.look().inputs
            is_same_spot = math.dist((x, y), self._last_click) < 9
            self.click((x + 12 * is_same_spot, y))
            self.look(lambda shown, before=before: shown.inputs > before)

    def press_on(self, *names):
        """Each button in turn, with Tab and then Space."""
        for name in names:
            shown = self.look(lambda shown, name=name: name in shown.controls)
            order = [None, *shown.controls]
            tabs = (order.index(name) - (order.index(shown.focus) if shown.focus in order else 0)) % len(
                order
            )
            self.press(*["Tab"] * tabs, "space")
            self.look(lambda now, pressed=shown.inputs + tabs: now.inputs > pressed)

    def screenshot(self, name):
        """Kept only if $SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.look()
            time.sleep(0.3)
            Image.fromarray(self.see()).save(Path(folder, f"{name}-{self.size[0]}.png"))

    def see(self, is_right=lambda pixels: True):
        """The window's pixels, once they are as expected."""
        deadline = time.monotonic() + _PATIENCE
        while not is_right(
            pixels := np.asarray(ImageGrab.grab((0, 0, *self.size), xdisplay=self._display).convert("RGB"))
        ):
            assert time.monotonic() < deadline, "the screen never showed what was expected"
            time.sleep(0.05)
        return pixels


@pytest.fixture
def sit(display, folder, request):
    """`sit("memory --players 2")` starts a game. It must still be running, without complaint, at the end."""
    players = []

    def start(line, size=None, **environment):
        own_display = request.getfixturevalue("large_display") if size and size[0] > 1920 else display
        players.append(Player(own_display, line.split(), **environment))
        if size:
            players[-1].resize(*size)
        return players[-1]

    yield start
    for player in players:
        player.process.kill()
        player.process.wait()
        assert "Traceback" not in player.process.stderr.read()
