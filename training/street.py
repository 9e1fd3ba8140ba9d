"""The labelled street photos of the Clothing Co-Parsing data set."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

BACKGROUND, HAIR, SKIN = 0, 19, 41
EYEWEAR = (17, 47)
_TEST_COLORS = ("blue", "navy", "green", "yellow", "pink", "orange")


@dataclass(frozen=True)
class Photo:
    image: Image.Image
    labels: Image.Image
    points: dict[int, np.ndarray]
    """Some `(x, y)` of each label, to aim views at."""
    areas: dict[int, int]


def labelled(image: Image.Image, labels: Image.Image) -> Photo:
    sparse = np.asarray(labels)[::4, ::4]
    points = {int(label): 4 * np.argwhere(sparse == label)[:, ::-1] for label in np.unique(sparse)}
    return Photo(image, labels, points, {label: 16 * len(found) for label, found in points.items()})


def held_out(folder: Path) -> set[str]:
    """Never trained on: every fourth photo, and each one with a garment that tests a colour name."""
    numbers = {path.stem for path in (folder / "photos").iterdir() if int(path.stem) % 4 == 0}
    for garment in garments(folder):
        is_reddish = garment["color"] not in ("black", "white") and -45 < int(garment["hue"]) < 15
        if is_reddish or garment["color"] in _TEST_COLORS:
            numbers.add(garment["photo"])
    return numbers


def garments(folder: Path) -> list[dict[str, str]]:
    """Garments of one colour, each with its photo, label, colour name, hue, area and a point inside it."""
    with open(folder / "garments.tsv", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def load(folder: Path, number: str) -> Photo:
    labels = Image.fromarray(np.asarray(Image.open(folder / f"labels/{number}.png")))
    return labelled(Image.open(folder / f"photos/{number}.jpg").convert("RGB"), labels)


def training_photos(folder: Path) -> list[Photo]:
    numbers = {path.stem for path in (folder / "photos").iterdir()} - held_out(folder)
    return [load(folder, number) for number in sorted(numbers)]
