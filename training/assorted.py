"""Pictures other than street photos: scenery with no people in it, and close-ups of people."""

import tomllib
from pathlib import Path

from PIL import Image, ImageDraw

from .street import HAIR, SKIN, Photo, labelled

LIPS, UNSURE = 254, 255
_OUTLINE_ERROR = 12  # pixels


def _index() -> dict:
    return tomllib.loads(Path(__file__).with_name("assorted.toml").read_text(encoding="utf-8"))


def scenery(folder: Path) -> list[Image.Image]:
    with_people = set(_index()["with_people"])
    paths = [path for path in sorted(folder.glob("*.jpg")) if path.stem not in with_people]
    return [Image.open(path).convert("RGB") for path in paths]


def close_ups(folder: Path) -> list[Photo]:
    photos = []
    for name, outlines in _index()["outlines"].items():
        image = Image.open(folder / f"{name}.jpg").convert("RGB")
        labels = Image.new("L", image.size)
        pen = ImageDraw.Draw(labels)
        for kind, label in (("unsure", UNSURE), ("hair", HAIR), ("skin", SKIN)):
            for corners in outlines.get(kind, []):
                pen.polygon(corners, fill=label)
                pen.line([*corners, *corners[:2]], fill=UNSURE, width=_OUTLINE_ERROR, joint="curve")
        for corners in outlines.get("lips", []):
            pen.polygon(corners, fill=LIPS)
        photos.append(labelled(image, labels))
    return photos
