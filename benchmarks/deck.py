"""The whole deck command, beside Pillow merely saving the finished pictures."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from .measuring import PIXELTOOLS, Row, megabytes, peak_megabytes, race


def rows() -> Iterator[Row]:
    command = [PIXELTOOLS, "deck", "ours"]
    yield Row("Deck: peak memory of one process / budget", peak_megabytes(command), 400, "MB", 1)
    files = [path for path in Path("ours").glob("*.png") if path.name != "preview.png"]
    pictures = {path.name: Image.open(path).copy() for path in files}
    times = race(command, lambda: [picture.save(name) for name, picture in pictures.items()])
    yield Row("Deck: time / Pillow saving the 55 pictures", *times, "s", 0.55)
    yield Row("Deck: file sizes / Pillow's", megabytes(*files), megabytes(*pictures), "MB", 1.5)
