"""Score the skin network and one-point selection, through `pixeltools.recolor`, on the held-out street photos."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pixeltools import cielab, recolor
from pixeltools.grids import shrunk, spread

from . import street

_VISIBLE_CHANGE = 8  # CIELAB distance
_LABEL_ERROR = 3  # pixels
_LEAST_GARMENT = 8000  # pixels
_SKIN_GROUPS = {"under 45": 45, "45 to 60": 60, "over 60": 101}  # by median L*

Verdict = tuple[str, bool]


def changed_by(pixels: np.ndarray, **options: object) -> np.ndarray:
    after = recolor(pixels, **options)
    touched = (after != pixels).any(axis=2)
    gaps = cielab.from_rgb(after[touched].T) - cielab.from_rgb(pixels[touched].T)
    touched[touched] = np.linalg.norm(gaps, axis=0) > _VISIBLE_CHANGE
    return touched


def skin_verdicts(pixels: np.ndarray, labels: np.ndarray) -> Iterator[Verdict]:
    """Whether under 1% of the skin changes, with the network and without."""
    skin = shrunk(labels == street.SKIN, _LABEL_ERROR)
    if not skin.any():
        return
    lightness = np.median(cielab.from_rgb(pixels[skin].T)[0])
    group = next(name for name, limit in _SKIN_GROUPS.items() if lightness < limit)
    for source in ("red", "brown"):
        for include_skin in (False, True):
            is_spared = changed_by(pixels, source=source, include_skin=include_skin)[skin].mean() < 0.01
            row = f"skin spared from {source}, {'without' if include_skin else 'with'} the network"
            yield row, is_spared
            yield f"{row}, L* {group}", is_spared


def click_verdicts(
    pixels: np.ndarray, labels: np.ndarray, garments: list[dict[str, str]]
) -> Iterator[Verdict]:
    """Whether nine tenths of a garment change, and beside it no more than a tenth of its size."""
    for garment in garments:
        is_alone = sum(other["color"] == garment["color"] for other in garments) == 1
        if is_alone and int(garment["area"]) > _LEAST_GARMENT:
            changed = changed_by(pixels, target="lime", object=(int(garment["x"]), int(garment["y"])))
            mask = labels == int(garment["label"])
            is_whole = changed[shrunk(mask, _LABEL_ERROR)].mean() >= 0.9
            is_only = (changed & ~spread(mask, _LABEL_ERROR)).sum() <= 0.1 * mask.sum()
            kind = "black or white" if garment["color"] in ("black", "white") else "coloured"
            yield f"one point takes a {kind} garment", is_whole and is_only


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.evaluate", description=__doc__)
    parser.add_argument("street", type=Path, help="the folder with photos/, labels/ and garments.tsv")
    folder = parser.parse_args().street
    garments = street.garments(folder)
    tally = defaultdict(list)
    for number in sorted(street.held_out(folder)):
        photo = street.load(folder, number)
        pixels, labels = np.asarray(photo.image), np.asarray(photo.labels)
        own = [garment for garment in garments if garment["photo"] == number]
        for row, holds in (*skin_verdicts(pixels, labels), *click_verdicts(pixels, labels, own)):
            tally[row].append(holds)
    for row, verdicts in sorted(tally.items()):
        print(f"{row}: {sum(verdicts)} of {len(verdicts)}, {np.mean(verdicts):.0%}")


if __name__ == "__main__":
    main()
