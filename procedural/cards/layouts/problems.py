"""What is wrong with a layout and its sheets, gathered so that it can all be said at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.messages import Message
from procedural.sheets.sheet import name_rows


class RowName(NamedTuple):
    sheet: str
    number: int


class Problems:
    """A collection of messages by place. The same fault in many rows is said once."""

    def __init__(self) -> None:
        self._rows: dict[tuple[str, str, str], dict[int, None]] = {}

    def add(self, place: str, message: str, row: RowName | None = None) -> None:
        rows = self._rows.setdefault((row.sheet if row else "", place, message), {})
        if row and row.number:
            rows[row.number] = None

    @contextmanager
    def at(self, place: str, row: RowName | None = None) -> Iterator[None]:
        """Record a PixeltoolsError that the block raises, and go on after the block."""
        try:
            yield
        except PixeltoolsError as error:
            self.add(place, str(error), row)

    def mentions(self, words: str) -> bool:
        return any(words in message for _, _, message in self._rows)

    def replace(self, words: str, message: str) -> None:
        """Put one message in the place of all that hold these words."""
        self._rows = {key: rows for key, rows in self._rows.items() if words not in key[2]}
        self.add("", message)

    def lines(self) -> list[str]:
        """Return the messages: the layout file's first, and then each sheet's, by row."""
        places_of: dict[tuple[str, str, str], list[str]] = {}
        for (sheet, place, message), rows in sorted(self._rows.items(), key=_by_sheet_and_row):
            where = f"{sheet} {name_rows(sorted(rows))}".strip() if rows else sheet
            # One cell can be wrong in many slots, but each fault in the file needs its own correction.
            places_of.setdefault((where, message, "" if rows else place), []).append(place)
        lines: list[str] = []
        for (where, message, _), places in places_of.items():
            place = places[0] if len(places) == 1 else f"{places[0]} and {len(places) - 1} more"
            line = f"{', '.join(filter(None, (where, place)))}: {message}".removeprefix(": ")
            lines.append(Message(line, message))
        return lines


def _by_sheet_and_row(entry: tuple[tuple[str, str, str], dict[int, None]]) -> tuple[str, int]:
    (sheet, _, _), rows = entry
    return sheet, min(rows, default=0)
