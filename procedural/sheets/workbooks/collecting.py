"""Gathers a worksheet's cells, and what there is to say about them, whatever the file's format."""

import math
from functools import cached_property

from pixeltools.files.reading import Embedded

from ..sheet import Line, Sheet, tidied
from .number_formats import general, shown, shown_text

NO_RESULT = "an error or a formula with no result is read as empty"
HIDDEN = "hidden rows are read too"


class Collector:
    """Rows count from 1, and columns from 0."""

    def __init__(self, from_1904: bool = False) -> None:
        self._from_1904 = from_1904
        self._rows: dict[int, dict[int, str]] = {}
        self._stored: dict[int, dict[int, str]] = {}
        self._doubts: dict[str, list[tuple[int, int]]] = {}
        self._pictures: dict[tuple[int, int], Embedded] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def text(self, row: int, column: int, text: str, code: str = "") -> None:
        if text := tidied(shown_text(text, code) if text else ""):
            self._rows.setdefault(row, {})[column] = text

    def number(self, row: int, column: int, value: float, code: str) -> None:
        text, doubt = shown(value, code, self._from_1904)
        self.text(row, column, text)
        self.store(row, column, value)
        if doubt:
            self.doubt(row, column, doubt)

    def store(self, row: int, column: int, value: float) -> None:
        self._stored.setdefault(row, {})[column] = general(value)

    def doubt(self, row: int, column: int, what: str) -> None:
        self._doubts.setdefault(what, []).append((row, column))

    def hidden(self, row: int) -> None:
        if row in self._rows:
            self.doubt(row, min(self._rows[row]), HIDDEN)

    def picture(self, row: int, column: int, data: bytes) -> None:
        if (row, column) in self._pictures:
            self.doubt(row, column, "only the first of several pictures in one cell is used")
        self._pictures.setdefault((row, column), Embedded(f"Picture in row {row}", data))
        self._rows.setdefault(row, {})

    def merge(self, top: int, bottom: int, left: int, right: int) -> None:
        """A cell that spans rows belongs to each that has something of its own. One that spans columns does not."""
        cells = self._rows.get(top, {})
        if left not in cells:
            return
        if right > left and len(cells) == 1 and top > self._first_wide_row:
            self.doubt(top, left, "a banner across the columns counts as an entry")
        spanned = range(top + 1, bottom + 1)
        for row in spanned if len(spanned) < len(self._rows) else list(self._rows):
            if row in spanned and row in self._rows:
                self._rows[row].setdefault(left, cells[left])
                if left in self._stored.get(top, {}):
                    self._stored.setdefault(row, {})[left] = self._stored[top][left]
                if left == min(cells):
                    self.doubt(row, left, "a merged first cell is repeated for each of its rows")

    @cached_property
    def _first_wide_row(self) -> float:
        return min((row for row, cells in self._rows.items() if len(cells) > 1), default=math.inf)

    def sheet(self) -> Sheet:
        lines = [
            Line(row, dict(sorted(cells.items())), stored=self._stored.get(row, {}))
            for row, cells in sorted(self._rows.items())
        ]
        warnings = []
        for what, ((row, column), *others) in self._doubts.items():
            where = f"in {len(others) + 1} places, first in" if others else "in"
            warnings.append(f"{what}, {where} row {row}, column {column + 1}.")
        return Sheet(lines, warnings, self._pictures)
