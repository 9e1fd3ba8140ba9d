"""Right-to-left and mixed text, by Unicode's bidirectional algorithm."""

import re
import unicodedata
from itertools import accumulate, groupby
from typing import TypeVar

from bidi import get_display

Run = TypeVar("Run")
_RIGHT_TO_LEFT_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


def is_right_to_left(text: str) -> bool:
    """Tell a text's direction by its first letter."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def embedding_levels(text: str) -> list[int]:
    """Return each character's embedding level in one paragraph. Odd ones run right to left."""
    if text.isascii() or _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, text)):
        return [0] * len(text)
    # Its debug form is the documented way to get levels. There is one for each byte of UTF-8.
    report = str(get_display(text, base_dir="R" if is_right_to_left(text) else "L", debug=True))
    levels = re.findall(r"Level\(\s*(\d+)", report[report.rindex(" levels: [") :])
    starts = accumulate((len(one.encode()) for one in text[:-1]), initial=0)
    return [int(levels[start]) for start in starts]


def reorder_runs(runs: list[tuple[int, Run]]) -> list[tuple[int, Run]]:
    """Put (level, run) pairs into display order, from the left."""
    for depth in range(max((level for level, _ in runs), default=0), 0, -1):
        ordered = []
        for is_deep, group in groupby(runs, lambda run, depth=depth: run[0] >= depth):  # type: ignore[misc]
            ordered += list(group)[:: -1 if is_deep else 1]
        runs = ordered
    return runs
