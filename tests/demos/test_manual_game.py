"""The manual's Arcade game, played in a real window."""

import os
import random
import re
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab

from tests.locations import ROOT


def test_the_manuals_game_deals_and_keeps_score(display):
    page = (ROOT / "docs" / "decks.md").read_text(encoding="utf-8")
    (code,) = (one for one in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "arcade" in one)
    assert len([line for line in code.splitlines() if line]) <= 20
    environment = os.environ | {"DISPLAY": display}

    def xdotool(*words):
        done = subprocess.run(
            ["xdotool", *words], env=environment, capture_output=True, text=True, timeout=60
        )
        return done.stdout.strip()

    def wait_until(is_so):
        deadline = time.monotonic() + 60
        while not is_so():
            assert game.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)

    def screen():
        return np.asarray(ImageGrab.grab((0, 0, 600, 400), xdisplay=display).convert("RGB"))

    seeded = f"import random; random.seed(3)\n{code}"
    with subprocess.Popen([sys.executable, "-c", seeded], env=environment) as game:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "Red or black")
            xdotool("windowmove", "--sync", window, "0", "0", "windowfocus", "--sync", window)
            wait_until(lambda: screen()[200, 300].any())
            back, score = screen(), 0
            for color in deal(3):
                xdotool("key", "r")
                score += 1 if color == "red" else -1
                wait_until(lambda right=f"Score: {score}": xdotool("getwindowname", window) == right)
            wait_until(lambda: (screen() != back).any(axis=2).mean() > 0.1)
        finally:
            game.kill()


def deal(seed):
    """The colours of the first cards, from the pack's order: spades, hearts, diamonds, clubs and two jokers."""
    colors = ["black"] * 13 + ["red"] * 26 + ["black"] * 13 + ["red", "black"]
    return random.Random(seed).sample(colors, 54)[::-1][:4]
