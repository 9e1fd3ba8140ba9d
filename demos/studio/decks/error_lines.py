"""Which line of a layout file a message is about."""

import re

from procedural.cards.layouts.templates import fold_name

_TABLES = {"colour": "colors", "default": "defaults", "font": "fonts", "icon": "icons"}
_NAME = r"""(?:"[^"]*"|'[^']*'|[\w-]+)"""
_DOTTED = rf"{_NAME}(?:\s*\.\s*{_NAME})*"
KeyPath = tuple[str, ...]


def line_of(message: str, text: str) -> int | None:
    """Return the line of `text`, from 1, that a message is about, or None if it is about another file."""
    if "not valid TOML" in message:
        found = re.search(r"at line (\d+)", message)
        return int(found[1]) if found else max(len(text.splitlines()), 1)
    lines = _key_paths_by_line(text)
    for start in _key_paths_named(message):
        if within := [number for number, key_path in lines.items() if _starts_with(key_path, start)]:
            quoted = [word for word in re.findall(r"'([^']+)'", message) if fold_name(word) not in start]
            return _line_with(quoted, within, text) or within[0]
    return None


def _line_with(words: list[str], numbers: list[int], text: str) -> int | None:
    """Find, among these lines, one that holds the earliest of the words."""
    lines = text.splitlines()
    return next((number for word in words for number in numbers if word in lines[number - 1]), None)


def _starts_with(key_path: KeyPath, start: KeyPath) -> bool:
    """Whether a key path begins with `start`, in which an empty name stands for any."""
    return len(key_path) >= len(start) and all(
        own in ("", name) for own, name in zip(start, key_path, strict=False)
    )


def _key_paths_named(message: str) -> list[KeyPath]:
    """Return the key paths that a message may be about, the likeliest first."""
    if slot := re.search(r"""slot (['"])(.+?)\1(?: of (['"])(.+?)\3)?""", message):
        return [
            ("layouts", fold_name(slot[4] or ""), fold_name(slot[2])),
            ("layouts", "", fold_name(slot[2])),
        ]
    if entry := re.match(r"(colour|default|font|icon) '(.+?)'", message):
        return [(_TABLES[entry[1]], fold_name(entry[2]))]
    if key := re.search(r"(\w+) in \[\[cards]]:", message):
        return [("cards", key[1]), ("cards",)]
    if "[[cards]]: there is no file" in message:
        return [("cards", "data")]
    if table := re.search(r"(?:^|, )\[+([^]]+)\]+[:,]", message):
        return [tuple(map(fold_name, table[1].split(".", 1)))]
    if key := re.match(r"(size|unit):|unknown key '(.+?)'|.*layout (version)", message):
        return [(fold_name(key[1] or key[2] or key[3]),)]
    return []


def _key_paths_by_line(text: str) -> dict[int, KeyPath]:
    """Return the key path of each heading and each key, by its line."""
    lines: dict[int, KeyPath] = {}
    table: KeyPath = ()
    for number, line in enumerate(text.splitlines(), 1):
        if heading := re.match(rf"\s*\[+\s*({_DOTTED})\s*\]", line):
            lines[number] = table = _split_key(heading[1])
        elif key := re.match(rf"\s*({_DOTTED})\s*=", line):
            lines[number] = table + _split_key(key[1])
    return lines


def _split_key(dotted: str) -> KeyPath:
    return tuple(fold_name(name.strip("\"'")) for name in re.findall(_NAME, dotted))
