"""The labelled photos that the network learns from: street fashion, everyday scenes, and things alone."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

# The first four are the street photos' own labels. Each garment or thing has another number below `UNSURE`.
BACKGROUND, HAIR, SKIN, EYEWEAR = 0, 19, 41, (17, 47)
FIRST_THING, FIRST_PERSON, UNSURE = 64, 192, 255
_TEST_COLORS = ("blue", "navy", "green", "yellow", "pink", "orange")
_POINT_SPACING = 4  # pixels


@dataclass(frozen=True)
class Photo:
    name: str
    image: Image.Image
    labels: Image.Image
    tokens: Image.Image | None = None
    """For each of the teacher's patches, its row in the table of features."""

    @cached_property
    def points(self) -> dict[int, np.ndarray]:
        """Some `(x, y)` of each label, to aim views at."""
        sparse = np.asarray(self.labels)[::_POINT_SPACING, ::_POINT_SPACING]
        return {int(one): _POINT_SPACING * np.argwhere(sparse == one)[:, ::-1] for one in np.unique(sparse)}

    @cached_property
    def quarter_size(self) -> Image.Image:
        return self.image.reduce(4)


def table(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def held_out(folder: Path) -> set[str]:
    """The street photos that are never trained on: every fourth, and each with a garment that tests a colour name."""
    numbers = {path.stem for path in (folder / "photos").iterdir() if int(path.stem) % 4 == 0}
    for garment in table(folder / "garments.tsv"):
        is_reddish = garment["color"] not in ("black", "white") and -45 < int(garment["hue"]) < 15
        if is_reddish or garment["color"] in _TEST_COLORS:
            numbers.add(garment["photo"])
    return numbers


def street_photos(folder: Path) -> list[Photo]:
    """Those that may be trained on."""
    tests = held_out(folder)
    return [
        Photo(f"street-{name}", image, Image.fromarray(labels))
        for name, image, labels in _read(folder)
        if name not in tests
    ]


def everyday_photos(folder: Path) -> list[Photo]:
    """People are numbered from `FIRST_PERSON`, and other things from `FIRST_THING`."""
    segments, photos = table(folder / "segments.tsv"), []
    for name, image, labels in _read(folder):
        numbers = np.zeros(256, np.uint8)
        for segment in (one for one in segments if int(one["photo"]) == int(name)):
            label = int(segment["label"])
            is_person = segment["category"] == "person"
            numbers[label] = FIRST_PERSON + label % 63 if is_person else FIRST_THING + label % 128
        photos.append(Photo(f"everyday-{name}", image, Image.fromarray(numbers[labels])))
    return photos


def pictures_without_people(folder: Path) -> list[Photo]:
    """Scenes as JPEG, and things as PNG cut-outs, whose visible part is labelled `FIRST_THING`."""
    photos = []
    for path in sorted([*folder.glob("*.jpg"), *folder.glob("*.png")]):
        image = Image.open(path)
        is_thing = (np.asarray(image.convert("RGBA"))[..., 3] > 200) & image.has_transparency_data
        photos.append(
            Photo(path.stem, image.convert("RGB"), Image.fromarray(is_thing * np.uint8(FIRST_THING)))
        )
    return photos


def _read(folder: Path) -> Iterator[tuple[str, Image.Image, np.ndarray]]:
    for path in sorted((folder / "photos").iterdir()):
        labels = np.asarray(Image.open(folder / "labels" / f"{path.stem}.png"))
        yield path.stem, Image.open(path).convert("RGB"), labels
