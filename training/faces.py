"""Fit the logistic regression that judges faces, and score its weights beside the shipped ones."""

import argparse
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.optimize import minimize
from scipy.special import expit

from procedural.boxes import Box
from procedural.cards.photos.face_finding.evidence import WEIGHTS, Evidence
from procedural.cards.photos.face_finding.finding import Candidates, choose_heads, find_candidates

from .photos import BACKGROUND, EYEWEAR, SKIN, held_out, table

# In shares of a standing person's height.
_HEAD_HEIGHT, _MIN_FACE, _CLOSE_UP_SIDES = 0.16, 0.05, (0.18, 0.4)
_RIDGE = 0.02  # the penalty on the squared weights


class Example(NamedTuple):
    """A photo, or a part of it, in colour or in grey."""

    photo: Path
    labels: Path | None = None
    """None if it shows nobody."""
    mode: str = "RGB"
    crop: tuple[int, int, int, int] | None = None


def search(example: Example) -> Candidates:
    image = Image.open(example.photo).crop(example.crop).convert(example.mode)
    return find_candidates(np.asarray(image.convert("RGB")))


def person_in(labels: Path) -> tuple[np.ndarray, int, int]:
    """Return a street photo's labels, and the top and the height of its person."""
    pixels = np.asarray(Image.open(labels))
    rows = np.flatnonzero((pixels != BACKGROUND).any(axis=1))
    return pixels, rows[0], np.ptp(rows)


def is_face(example: Example, box: Box) -> bool | None:
    """Say whether a box is on the face and of its size. None on a street's background, where passers-by may be."""
    if example.labels is None:
        return False
    labels, top, height = person_in(example.labels)
    x, y = np.add(box.centre, example.crop[:2] if example.crop else 0).astype(int)
    if not (0 <= y < len(labels) and 0 <= x < labels.shape[1]) or labels[y, x] == BACKGROUND:
        return None
    is_on_face = labels[y, x] in (SKIN, *EYEWEAR) and y < top + _HEAD_HEIGHT * height
    return bool(is_on_face and _MIN_FACE < box.width / height < _HEAD_HEIGHT)


def street_example(folder: Path, name: str, mode: str = "RGB") -> Example:
    return Example(folder / "photos" / f"{name}.jpg", folder / "labels" / f"{name}.png", mode)


def close_up(example: Example, random: np.random.Generator) -> Example:
    """Crop a street photo to a square of a random size around its head."""
    labels, top, height = person_in(example.labels)
    middle = np.nonzero(labels[top : top + int(_HEAD_HEIGHT * height)])[1].mean()
    side = int(random.uniform(*_CLOSE_UP_SIDES) * height)
    left, top = max(int(middle - side / 2), 0), max(top - side // 10, 0)
    return example._replace(crop=(left, top, left + side, top + side))


def without_people(folder: Path) -> list[Example]:
    people = {row["photo"] for row in table(folder / "segments.tsv") if row["category"] == "person"}
    return [Example(path) for path in sorted((folder / "photos").iterdir()) if path.stem not in people]


def training_examples(street: Path, everyday: Path, random: np.random.Generator) -> Iterator[Example]:
    """Yield examples that are not scored. The street photos among them are new to the skin network too."""
    for name in sorted(name for name in held_out(street) if int(name) % 4):
        first, second = random.permutation(["RGB", "L"]).tolist()
        yield street_example(street, name, first)
        yield close_up(street_example(street, name, second), random)
    for example in without_people(everyday / "training"):
        yield example._replace(mode=str(random.choice(["RGB", "L"])))


def scored_examples(street: Path, everyday: Path) -> dict[str, list[Example]]:
    names = sorted(name for name in held_out(street) if int(name) % 4 == 0)[::3]
    return {
        "street photos": [street_example(street, name) for name in names],
        "street photos in grey": [street_example(street, name, "L") for name in names[::2]],
        "photos without people": without_people(everyday),
    }


def fit(searched: dict[Example, Candidates]) -> Evidence:
    """Return the weights that minimise the cross-entropy over all candidates whose truth is known."""
    rows = [
        (*evidence, truth)
        for example, candidates in searched.items()
        for head, evidence in candidates.evidence.items()
        if (truth := is_face(example, head.scaled(candidates.factor).box)) is not None
    ]
    features, truths = np.array(rows)[:, :-1], np.array(rows)[:, -1]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = features @ weights
        loss = (np.logaddexp(0, log_odds) - truths * log_odds).sum() + _RIDGE * weights @ weights
        return loss, (expit(log_odds) - truths) @ features + 2 * _RIDGE * weights

    return Evidence(*minimize(loss_and_gradient, np.zeros(len(WEIGHTS)), jac=True).x.round(1).tolist())


def outcome(example: Example, candidates: Candidates, weights: Evidence) -> str:
    """Judge the main face that these weights choose."""
    if heads := choose_heads(candidates, weights):
        return "right" if is_face(example, heads[0].head.box) else "wrong"
    return "no face found" if example.labels else "right"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.faces", description=__doc__)
    parser.add_argument("street", type=Path, help="the folder with photos/, labels/ and garments.tsv")
    parser.add_argument("everyday", type=Path, help="the folder with photos/, segments.tsv and training/")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()

    examples = list(training_examples(given.street, given.everyday, np.random.default_rng(given.seed)))
    with ProcessPoolExecutor() as pool:
        fitted = fit(dict(zip(examples, pool.map(search, examples), strict=True)))
        print(f"WEIGHTS = {fitted}", flush=True)
        for title, examples in scored_examples(given.street, given.everyday).items():
            searched = list(zip(examples, pool.map(search, examples), strict=True))
            for name, weights in (("shipped", WEIGHTS), ("fitted", fitted)):
                counts = Counter(outcome(*pair, weights) for pair in searched)
                print(f"{len(examples)} {title}, {name}: {dict(counts.most_common())}", flush=True)


if __name__ == "__main__":
    main()
