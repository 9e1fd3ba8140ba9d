"""Score the plain command on folders of labelled photos, and print the table of docs/method.md."""

import argparse
import pkgutil
from ast import literal_eval
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from .cases import Case, cases_in

_ENGINE = "pixeltools.recoloring.select"


def apply_settings(settings: list[str]) -> None:
    """Override thresholds in this process. Each setting is `module.TABLE.name=value`."""
    for setting in settings:
        path, _, value = setting.partition("=")
        table_path, _, name = path.rpartition(".")
        table = pkgutil.resolve_name(f"{_ENGINE}.{table_path}")
        getattr(table, name)  # Refuses a misspelt name.
        object.__setattr__(table, name, literal_eval(value))


def score_case(case: Case, failures: Path | None) -> dict[str, bool]:
    result, rows = case.run()
    for row, holds in rows.items():
        if failures and not holds:
            (failures / row).mkdir(parents=True, exist_ok=True)
            pair = Image.fromarray(np.hstack([result.before, result.after]))
            pair.save(failures / row / f"{case.name}.jpg", quality=92)
    return rows


def format_table(cases: list[Case], scores: list[dict[str, bool]]) -> str:
    tally: dict[str, dict[int, list[bool]]] = defaultdict(lambda: {1: [], 2: []})
    for case, rows in zip(cases, scores, strict=True):
        for row, holds in rows.items():
            tally[row][case.half].append(holds)
    lines = ["| Test | Photos that pass | Half 1 | Half 2 |", "|---|---|---|---|"]
    for row, halves in sorted(tally.items()):
        counts = (f"{sum(held)} of {len(held)}" for held in (halves[1] + halves[2], halves[1], halves[2]))
        lines.append(f"| {row[0].upper()}{row[1:]} | {' | '.join(counts)} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scoring", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--half", type=int, choices=(1, 2), help="score only this half of the photos")
    parser.add_argument(
        "--set", action="append", default=[], metavar="MODULE.TABLE.NAME=VALUE", help="try another threshold"
    )
    parser.add_argument("--failures", type=Path, metavar="FOLDER", help="keep a picture of each miss here")
    given = parser.parse_args()
    try:
        apply_settings(given.set)
    except (AttributeError, ImportError, SyntaxError, ValueError) as error:
        parser.error(f"--set takes a threshold of {_ENGINE} and a number: {error}")
    cases = [case for folder in given.folders for case in cases_in(folder) if given.half in (None, case.half)]
    if not cases:
        parser.error("the folders hold no JPEG photos. docs/method.md says how they are laid out.")
    with ProcessPoolExecutor(initializer=apply_settings, initargs=(given.set,)) as pool:
        scores = list(pool.map(partial(score_case, failures=given.failures), cases, chunksize=8))
    print(format_table(cases, scores))


if __name__ == "__main__":
    main()
