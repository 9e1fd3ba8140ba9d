"""Games in a real window on a virtual display, driven by real mouse and key events."""

import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from importlib.util import find_spec

import numpy as np
import pytest
from PIL import ImageGrab

_PATIENCE = 30


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data" / "pixeltools")
    return tmp_path / "data" / "pixeltools"


@pytest.fixture(scope="session")
def display():
    if not (all(map(shutil.which, ("Xvfb", "xdotool", "xprop"))) and find_spec("arcade")):
        advice = (
            "needs the game extra, and: apt-get install xvfb xdotool x11-utils libgl1 libegl1 libfontconfig1"
        )
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Player:
    """Sits in front of one game. It hears what `--announce` prints, and sees the screen."""

    def __init__(self, display, arguments, **environment):
        self._display, self._environment = display, os.environ | {"DISPLAY": display} | environment
        command = [sys.executable, "-m", "pixeltools", "play", *arguments, "--announce"]
        self.process = subprocess.Popen(
            command, env=self._environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
        )
        self._lines = queue.Queue()
        threading.Thread(
            target=lambda: [self._lines.put(line.strip()) for line in self.process.stdout], daemon=True
        ).start()
        self.first_line = self.hear()
        self.window = self.do("search", "--name", "pixeltools").split()[-1]
        self.size = (1280, 800)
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
def sit(display, folder):
    """`sit("memory --players 2")` starts a game. It must still be running, without complaint, at the end."""
    players = []

    def start(line, **environment):
        players.append(Player(display, line.split(), **environment))
        return players[-1]

    yield start
    for player in players:
        player.process.kill()
        player.process.wait()
        assert "Traceback" not in player.process.stderr.read()
