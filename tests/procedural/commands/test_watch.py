import queue
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from pixeltools import load, save
from tests.viewers import pdfium

LAYOUT = """[[cards]]
data = "cards.csv"
[layouts.card]
paper = { box = "bleed", fill = "{Color}" }
art = { box = [20, 30, 24, 29], image = "art/{Art}.png" }
"""
ROWS = "Name,Color,Art\n" + "".join(f"c{number},#0000{number}0,\n" for number in range(8))


@pytest.fixture
def watching(folder):
    """Starts the command, and gives a function that returns all that it says until it waits again."""
    processes = []

    def start(output):
        command = [
            sys.executable,
            "-m",
            "pixeltools",
            "deck",
            output,
            "--layout",
            "game.toml",
            "--watch",
            "--width",
            "60",
        ]
        processes.append(process := subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        lines = queue.Queue()
        threading.Thread(target=lambda: [lines.put(line) for line in process.stderr], daemon=True).start()

        def said():
            text = ""
            while "Watching" not in text:
                text += lines.get(timeout=60)
            return text

        return said

    yield start
    for process in processes:
        process.terminate()
        assert process.wait(30) == 130


def replace(name, text):
    """As an editor saves."""
    Path(".saving").write_text(text)
    Path(".saving").replace(name)


def dates():
    return {path.name: path.stat().st_mtime_ns for path in Path("out").glob("c*.png")}


def test_only_what_changed_is_drawn_and_a_broken_save_is_survived(watching):
    Path("art").mkdir()
    replace("game.toml", LAYOUT)
    replace("cards.csv", ROWS)
    said = watching("out")
    assert "Drew 9 faces" in said()
    before = dates()

    replace("cards.csv", ROWS.replace("c3,#000030", "c3,red"))
    assert "Drew 1 face." in said()
    assert [name for name, date in dates().items() if date != before[name]] == ["c3.png"]
    assert load("out/c3.png")[9, 9].tolist() == [255, 0, 0, 255]

    replace("game.toml", LAYOUT + "oops = {")
    assert "not valid TOML" in said()
    assert len(dates()) == 8
    replace("game.toml", LAYOUT)
    assert "Drew 0 faces" in said()

    replace("cards.csv", ROWS.replace("c3,#000030,", "cat,red,cat"))
    assert "row 5, slot 'art'" in said()
    for shade in (50, 99):
        save(np.full((400, 400, 3), shade, np.uint8), "art/cat.png")
        assert "Drew 1 face." in said()
        assert load("out/cat.png")[42, 30, 0] == shade
    assert "c3.png" not in dates()


def test_a_pdf_is_watched_from_a_broken_start(watching):
    replace("game.toml", LAYOUT)
    replace("cards.csv", ROWS.replace("#000010", "bleu"))
    said = watching("out.pdf")
    assert "'bleu' is not a colour" in said()
    replace("cards.csv", ROWS)
    assert "Wrote 8 cards" in said()
    replace("cards.csv", ROWS.replace("#000010", "lime"))
    assert "Drew 1 face." in said()
    assert (pdfium("out.pdf", 1) == (0, 255, 0)).all(axis=2).sum() > 40_000
