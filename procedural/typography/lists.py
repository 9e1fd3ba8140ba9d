"""Bullet and numbered lists: which paragraphs are items, and how far their text is indented."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from .directions import is_right_to_left
from .shaping import ItemizedText

_MARKER = re.compile(
    r"[\u200e\u200f]?(?P<indent>[ \t]*)(?:(?P<bullet>[•–-])|(?P<number>\d{1,2})[.)])[ \t]+(?=\S)"
)
_LEFT_TO_RIGHT_MARK, _RIGHT_TO_LEFT_MARK = "\u200e", "\u200f"
_GAP = 0.4  # ems, after a marker


def find_items(paragraphs: Sequence[str]) -> list[int]:
    """Return the places of the paragraphs that are items of a list.

    It takes two dashes, or numbers that count up, since one dash may be a quotation's source, and one number a date.
    """
    markers = {place: found for place, text in enumerate(paragraphs) if (found := _MARKER.match(text))}
    if not markers:
        return []
    bullets = Counter(found["bullet"] for found in markers.values())
    numbers = [int(found["number"]) for found in markers.values() if found["number"]]
    counts_up = any(second == first + 1 for first, second in pairwise(numbers))
    return [
        place
        for place, found in markers.items()
        if (counts_up if found["number"] else found["bullet"] == "•" or bullets[found["bullet"]] > 1)
    ]


def direction_mark(item: str, whole_list: str) -> str:
    """Return the invisible mark that makes an item run the way that its list does, if it needs one."""
    if is_right_to_left(item) == is_right_to_left(whole_list):
        return ""
    return _RIGHT_TO_LEFT_MARK if is_right_to_left(whole_list) else _LEFT_TO_RIGHT_MARK


def indent_items(items: Sequence[ItemizedText]) -> None:
    """Indent the items' text past the widest marker. Items that start with more spaces lie a level deeper."""
    levels: dict[int, list[ItemizedText]] = {}
    for item in items:
        if found := _MARKER.match(item.characters):
            item.marker, item.body_start = (found.end("indent"), len(found[0].rstrip())), found.end()
            levels.setdefault(len(found["indent"].expandtabs(4)) // 2, []).append(item)
    indent = 0.0
    for _, level in sorted(levels.items()):
        indent += max(item.width(*item.marker) for item in level) + _GAP
        for item in level:
            item.indent = indent


def marker_offset(item: ItemizedText) -> float:
    """Return how far an item's marker lies from the list's edge. Markers end in line, as numbers do in a column."""
    return item.indent - _GAP - item.width(*item.marker)
