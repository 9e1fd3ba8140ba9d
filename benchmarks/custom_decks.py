"""Decks from a long sheet and from large photos."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from .measuring import PIXELTOOLS, Row, peak_megabytes, race
from .recolor import photo


def rows() -> Iterator[Row]:
    commands = []
    for count in (540, 54):
        lines = [f"Card {n},Draw {n} cards and then discard one of them.,{n % 9}" for n in range(count)]
        Path(f"{count}.csv").write_text("\n".join(["title,text,corner", *lines]))
        commands.append([PIXELTOOLS, "deck", f"out-{count}", "--cards", f"{count}.csv"])
    yield Row("540 cards: time / 54", *race(*commands, rounds=1), "s", 11)
    yield Row("540 cards: peak memory / 54", *map(peak_megabytes, commands), "MB", 1.5)

    Path("photos").mkdir()
    pixels = photo()
    for number in range(27):
        Image.fromarray(np.roll(pixels, 137 * number, axis=1)).save(f"photos/{number}.jpg", quality=92)

    def decode_all() -> None:
        for path in Path("photos").iterdir():
            Image.open(path).load()

    times = race([PIXELTOOLS, "deck", "out", "--cards", "photos"], decode_all, rounds=3)
    yield Row("27 photos of 12 MP: time / Pillow decoding them", *times, "s", 1.5)
