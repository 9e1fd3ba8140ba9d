"""A student's name, given name first, from whichever columns hold it."""

import re
from collections.abc import Mapping
from contextlib import suppress

_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_DEGREES = ("phd", "ph.d", "esq")
_CODE_PAGES = ("cp1250", "cp1254", "cp1257", "mac_roman", "iso8859_2")


def name_in(cells: Mapping[str, str]) -> str:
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
        if not _holds(whole, last):
            parts.append(last)

    names: list[str] = []
    suffixes = []
    for part in parts:
        words = part.replace(",", " ").split() if _is_suffix(part.rpartition(",")[2]) else part.split()
        if words and _is_suffix(words[-1]) and (len(words) > 1 or len(names) > 1):
            suffixes.append(words.pop())
        names += words
    return " ".join([*names, *suffixes])


def earlier_names(cells: Mapping[str, str]) -> set[str]:
    """What version 0.1 made of the same row. Without ids, results are stored under that."""
    first, last, whole = (cells.get(field, "") for field in ("first_name", "last_name", "name"))
    parts = [first, last]
    if whole and not (first and last):
        pieces = [piece.strip() for piece in whole.split(",")]
        suffixes = [piece for piece in pieces[1:] if piece.rstrip(".").lower() in _SUFFIXES]
        family, *given = [piece for piece in pieces if piece not in suffixes] or [""]
        parts = [*given, family, *suffixes, *([] if last in whole else [last])]
    name = " ".join(" ".join(parts).split())
    names = {name}
    for code_page in _CODE_PAGES if not name.isascii() else ():
        with suppress(UnicodeError):  # It took each of them for Windows-1252.
            names.add(name.encode(code_page).decode("cp1252"))
    return names


def _is_suffix(word: str) -> bool:
    return word.strip().rstrip(".").lower() in (*_SUFFIXES, *_DEGREES)


def _holds(whole: str, part: str) -> bool:
    """As whole words, and beside others: Martin is not in Martina, and may be called Martin Martin."""
    is_in = re.search(rf"(?<!\w){re.escape(part)}(?!\w)", whole, re.IGNORECASE)
    return not part or bool(is_in and len(part) < len(whole) and re.search("[ ,]", whole))
