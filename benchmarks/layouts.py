"""A large game from the creature layout: all of it, one edited row, and as a PDF."""

import csv
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from .measuring import PIXELTOOLS, Row, peak_megabytes, race

_SAMPLED = 10  # Pillow saves one card in so many, since it would need them all in memory.


def write_sheet(count: int, last_name: str = "Last") -> None:
    """Every card has a name, rules, flavour, number and stats of its own."""
    with open("game/sample.csv", encoding="utf-8", newline="") as file:
        samples = list(csv.DictReader(file))
    with open("game/cards.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(samples[0]))
        writer.writeheader()
        for number in range(count):
            row = samples[number * 7 % len(samples)]
            own = {
                "Name": f"{last_name if number == count - 1 else row['Name']} {number}",
                "Rules": f"{row['Rules']} Gain {number} gold.",
                "Flavour": f"Tale {number}. {row['Flavour']}",
            }
            writer.writerow(row | own | {"Copies": 1, "Attack": number % 9, "Health": number % 7})


def one_edit_under_watch(command: list[str]) -> float:
    with subprocess.Popen([*command, "--watch"], stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        next(line for line in process.stderr if line.startswith("Watching"))
        write_sheet(500, "Edited")
        start = time.perf_counter()
        next(line for line in process.stderr if line.startswith("Wrote"))
        seconds = time.perf_counter() - start
        process.terminate()
    assert Path("out/edited_499.png").exists()
    return seconds


def rows() -> Iterator[Row]:
    subprocess.run([PIXELTOOLS, "deck", "--new", "creature", "game", "--quiet"], check=True)
    Path("game/cards.csv").rename("game/sample.csv")
    write_sheet(500)
    command = [PIXELTOOLS, "deck", "out", "--layout", "game"]
    subprocess.run([*command, "--quiet"], check=True)
    pictures = [Image.open(path).copy() for path in sorted(Path("out").glob("*_*.png"))[::_SAMPLED]]
    whole, saving = race(command, lambda: [picture.save("saved.png") for picture in pictures], rounds=1)
    yield Row("500 layout cards: time / Pillow saving them", whole, _SAMPLED * saving, "s", 1)
    yield Row("One edited row under --watch: time / all 500", one_edit_under_watch(command), whole, "s", 0.1)

    write_sheet(5000)
    memory = peak_megabytes([PIXELTOOLS, "deck", "game.pdf", "--layout", "game"])
    yield Row("A PDF of 5,000 cards: peak memory of one process / budget", memory, 500, "MB", 1)
