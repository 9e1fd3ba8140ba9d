"""The tests that a folder of photos gives. Its table of labels shows what kind of folder it is."""

import csv
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from pixeltools import recolor
from pixeltools.arrays.grids import erode
from pixeltools.arrays.pixels import Bytes, Mask
from pixeltools.color import cielab
from pixeltools.color.parsing import to_hex

from .measures import Comparison

_SKIN = 41  # in the street photos' labels
_LABEL_ERROR = 3  # pixels
_TARGETS = {"blue": "green", "navy": "green", "green": "purple"}
_TARGETS |= dict.fromkeys(["yellow", "pink", "orange"], "teal")
_ANIMALS = {"cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe"}
_SKIN_GROUPS = {"dark": 45, "medium": 60, "light": 101}  # The median L* is under this.
_RED_LAMP, _DEEP_RED_LAMP = (1, 0.74, 0.72), (1, 0.55, 0.5)
_TILE, _TILES = (220, 330), (4, 2)  # of a group photo

Row = dict[str, str]
Outcome = tuple[Comparison, dict[str, bool]]
"""The photo before and after, and whether it passes each row of the table."""


class Case(NamedTuple):
    name: str
    run: Callable[[], Outcome]

    @property
    def half(self) -> int:
        """The half that it is in, 1 or 2. It goes by the name's first number, to keep a photo's cases together."""
        number = re.search(r"\d+", self.name)
        return zlib.crc32((number[0] if number else self.name).encode()) % 2 + 1


def cases_in(folder: Path) -> Iterator[Case]:
    """Yield the cases of a folder, according to the table of labels that it holds."""
    if (folder / "garments.tsv").exists():
        yield from _street_cases(folder)
    elif (folder / "segments.tsv").exists():
        segments = _read_table(folder / "segments.tsv")
        for path in sorted(folder.glob("photos/*.jpg")):
            own = [one for one in segments if one["photo"] == path.stem]
            yield Case(path.stem, partial(_score_everyday, path, own))
    elif (folder / "cases.tsv").exists():
        for row in _read_table(folder / "cases.tsv"):
            yield Case(Path(row["file"]).stem, partial(_score_rectangles, folder / row["file"], row))
    elif reds := sorted(folder.glob("*-red.jpg")):
        for red in reds:
            for other in sorted(set(folder.glob(red.name.replace("-red.", "-*."))) - {red}):
                yield Case(other.stem, partial(_score_product, red, other))
    else:
        for path in sorted(folder.glob("*.jpg")):
            yield Case(path.stem, partial(_score_everyday, path, []))


def _street_cases(folder: Path) -> Iterator[Case]:
    """Yield the cases of the street photos that the network never trains on."""
    paths, garments = sorted(folder.glob("photos/*.jpg")), _read_table(folder / "garments.tsv")
    unseen = [path for path in paths if int(path.stem) % 4 == 0]
    for path in paths:
        own = [one for one in garments if one["photo"] == path.stem]
        colored = [one for one in own if one["color"] not in ("black", "white")]
        reddish = [one for one in colored if -45 < int(one["hue"]) < 15]
        if path in unseen or reddish:
            yield Case(path.stem, partial(_score_street, path, reddish, path in unseen))
        for garment in (one for one in own if one["color"] in _TARGETS):
            yield Case(f"{path.stem}-{garment['label']}", partial(_score_named, path, garment))
    for path in unseen[::2]:
        yield Case(f"cast-{path.stem}", partial(_score_cast, path))
    for path in unseen[1::4]:
        yield Case(f"deep-cast-{path.stem}", partial(_score_deep_cast, path))
    for path in unseen[1::2]:
        yield Case(f"brown-{path.stem}", partial(_score_brown, path))
    count = _TILES[0] * _TILES[1]
    for first in range(0, len(unseen) - count + 1, count // 2):
        yield Case(f"group-{first}", partial(_score_group, unseen[first : first + count]))


def _score_street(path: Path, reddish: list[Row], scores_skin: bool) -> Outcome:
    result, labels = _recolor(_read_photo(path)), _read_labels(path)
    rows = {"no false contour": result.false_contours() <= 50}
    if scores_skin:
        rows["skin stays"] = _spares_skin(result, labels)
    for garment in reddish:
        share = _garment_share(result, labels, garment)
        if garment["color"] == "red":
            row, holds = "a red garment changes", share >= 0.97
        else:
            row, holds = "a near-red garment changes whole or stays", not 0.03 < share < 0.97
        rows[row] = rows.get(row, True) and holds
    return result, rows


def _score_named(path: Path, garment: Row) -> Outcome:
    result = _recolor(_read_photo(path), garment["color"], _TARGETS[garment["color"]])
    labels = _read_labels(path)
    holds = _garment_share(result, labels, garment) >= 0.97 and _spares_skin(result, labels)
    return result, {"a garment is found by its colour's name": holds}


def _score_cast(path: Path) -> Outcome:
    result = _recolor((_read_photo(path) * _RED_LAMP).astype(np.uint8))
    return result, {"skin stays under a red lamp": _spares_skin(result, _read_labels(path))}


def _score_deep_cast(path: Path) -> Outcome:
    result = _recolor((_read_photo(path) * _DEEP_RED_LAMP).astype(np.uint8))
    return result, {
        "the background stays under a deep red lamp": result.share(_read_labels(path) == 0) <= 0.05
    }


def _score_brown(path: Path) -> Outcome:
    result, labels = _recolor(_read_photo(path), "brown"), _read_labels(path)
    if not (skin := result.before[labels == _SKIN]).size:
        return result, {}
    lightness = np.median(cielab.from_rgb(skin.T)[0])
    group = next(name for name, limit in _SKIN_GROUPS.items() if lightness < limit)
    return result, {f"{group} skin stays with --from brown": _spares_skin(result, labels)}


def _score_group(paths: list[Path]) -> Outcome:
    def tile(tiles: list[Image.Image]) -> Bytes:
        stacked = np.array(tiles).reshape(*_TILES[::-1], *np.asarray(tiles[0]).shape)
        return np.vstack([np.hstack(row) for row in stacked])

    photos = [Image.fromarray(_read_photo(path)).resize(_TILE, Image.Resampling.LANCZOS) for path in paths]
    labels = [Image.fromarray(_read_labels(path)).resize(_TILE, Image.Resampling.NEAREST) for path in paths]
    result = _recolor(tile(photos))
    return result, {"skin stays in a group": result.share(erode(tile(labels) == _SKIN)) <= 0.01}


def _score_everyday(path: Path, segments: list[Row]) -> Outcome:
    result = _recolor(_read_photo(path))

    def area_of(is_wanted: Callable[[str], bool]) -> Mask:
        numbers = [int(one["label"]) for one in segments if is_wanted(one["category"])]
        return np.isin(_read_labels(path), numbers) if numbers else np.zeros_like(result.changed)

    rows = {"nothing is torn": result.torn_pixels() <= 250}
    reds = result.plain_reds() & ~area_of(lambda name: name == "person" or name in _ANIMALS)
    if np.count_nonzero(reds) >= 300:
        rows["plain reds change"] = result.share(reds) >= 0.95
    brown = erode(area_of(lambda name: name in _ANIMALS or "wood" in name), _LABEL_ERROR)
    if np.count_nonzero(brown) >= 2000:
        rows["fur and wood stay"] = result.share(brown & ~result.plain_reds()) <= 0.02
    return result, rows


def _score_rectangles(path: Path, row: Row) -> Outcome:
    words = row["flags"].split()
    flags = dict(zip(words[::2], words[1::2], strict=True))
    result = _recolor(_read_photo(path), flags.get("--from", "red"), flags.get("--to", "blue"))

    def shares(boxes: str) -> list[float]:
        corners = (map(int, box.split(",")) for box in boxes.split(";") if box)
        return [
            float(result.changed[y : y + height, x : x + width].mean()) for x, y, width, height in corners
        ]

    holds = min(shares(row["changes"])) >= 0.95 and max(shares(row["stays"]), default=0) <= 0.02
    return result, {"marked rectangles change or stay": holds}


def _score_product(red: Path, other: Path) -> Outcome:
    """Score a photo that a shop published in red and in another colour. The garment is where the two differ."""
    before, theirs = _read_photo(red), _read_photo(other)
    old, new = (cielab.from_rgb(one.transpose(2, 0, 1)) for one in (before, theirs))
    gap = np.linalg.norm(new - old, axis=0)
    garment, rest = erode((gap > 25) & (old[1] > 20), _LABEL_ERROR), erode(gap < 8, _LABEL_ERROR)
    swatch = to_hex(np.median(theirs[garment], axis=0).astype(int).tolist())
    result = Comparison(before, np.asarray(recolor(before, target=swatch, match=True)))
    return result, {
        "a shop's garment changes": result.share(garment) >= 0.995,
        "the rest of a shop's photo stays": int(result.changed[rest].sum()) <= 40,
    }


def _spares_skin(result: Comparison, labels: Bytes) -> bool:
    return result.share(erode(labels == _SKIN, _LABEL_ERROR)) <= 0.01


def _garment_share(result: Comparison, labels: Bytes, garment: Row) -> float:
    return result.share(result.colored(erode(labels == int(garment["label"]), _LABEL_ERROR)))


def _recolor(pixels: Bytes, source: str = "red", target: str = "blue") -> Comparison:
    return Comparison(pixels, np.asarray(recolor(pixels, source, target)))


def _read_photo(path: Path) -> Bytes:
    return np.asarray(Image.open(path).convert("RGB"))


def _read_labels(photo: Path) -> Bytes:
    return np.asarray(Image.open(photo.parents[1] / "labels" / f"{photo.stem}.png"))


def _read_table(path: Path) -> list[Row]:
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))
