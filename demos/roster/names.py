"""Putting a student's name together from whichever columns hold it."""

import re
from collections.abc import Mapping

SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_DEGREES = ("phd", "ph.d", "esq")


def join_name(cells: Mapping[str, str]) -> str:
    """Return the full name in a row's cells: given names, family name, and then suffixes such as Jr."""
    first, last, whole = (cells.get(field, "") for field in ("first_name", "last_name", "name"))
    if (first and last) or not whole:
        parts = [first, last]
    else:
        pieces = [piece for piece in whole.split(",") if piece.strip()] or [""]
        # Beside a column of surnames, "Name" holds given names; beside one of given names, surnames.
        parts = [*(piece for piece in pieces[1:] if not _is_suffix(piece)), pieces[0]]
        parts += [piece for piece in pieces[1:] if _is_suffix(piece)]
        if len(whole.replace(",", " ").split()) == 1 and first.casefold() != whole.casefold():
            parts.insert(0, first)
        if not contains_words(whole, last):
            parts.append(last)

    names: list[str] = []
    suffixes = []
    for part in parts:
        words = part.replace(",", " ").split() if _is_suffix(part.rpartition(",")[2]) else part.split()
        if words and _is_suffix(words[-1]) and (len(words) > 1 or len(names) > 1):
            suffixes.append(words.pop())
        names += words
    return " ".join([*names, *suffixes])


def _is_suffix(word: str) -> bool:
    return word.strip().rstrip(".").lower() in (*SUFFIXES, *_DEGREES)


def contains_words(whole: str, part: str) -> bool:
    """Whether `part` is among other words in `whole`. Martin is not in Martina, and may be Martin Martin."""
    is_in = re.search(rf"(?<!\w){re.escape(part)}(?!\w)", whole, re.IGNORECASE)
    return not part or bool(is_in and len(part) < len(whole) and re.search("[ ,]", whole))
