"""Builds a `Sheet` from a worksheet's cells, whatever the file's format."""

import math
import re
from collections.abc import Sequence
from functools import cached_property

from pixeltools.files import Embedded
from procedural.sheets.sheet import Sheet, SheetLine, clean_cell

from .number_formats import format_general, format_text, format_value

NO_RESULT = "it is an error, or a formula that was never calculated. Correct it in a spreadsheet program."
_STRUCK_VALUE = "its value is struck out. Write the new one, or strike out the whole row."
_WORD = re.compile(r"[^\W\d]{2}|[^\W\d\0-\x7f]")  # Not a number, or a code such as A1.
_STRUCK_WORDS = "struck-out words are left out"


class SheetBuilder:
    """Gathers cells, pictures and warnings. Rows count from 1, and columns from 0."""

    def __init__(self, from_1904: bool = False) -> None:
        self._from_1904 = from_1904
        self._rows: dict[int, dict[int, str]] = {}
        self._stored: dict[int, dict[int, str]] = {}
        self._unreadable: dict[int, dict[int, str]] = {}
        self._left_out: dict[int, str] = {}
        self._struck: dict[int, set[int]] = {}
        self._warnings: dict[str, list[tuple[int, int]]] = {}
        self._pictures: dict[tuple[int, int], Embedded] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def add_text(self, row: int, column: int, text: str, code: str = "") -> None:
        if text := clean_cell(format_text(text, code) if text else ""):
            self._rows.setdefault(row, {})[column] = text

    def add_number(self, row: int, column: int, value: float, code: str) -> None:
        text, warning = format_value(value, code, self._from_1904)
        self.add_text(row, column, text)
        self.store_number(row, column, value)
        if warning:
            self.warn(row, column, warning)

    def store_number(self, row: int, column: int, value: float) -> None:
        self._stored.setdefault(row, {})[column] = format_general(value)

    def warn(self, row: int, column: int, what: str) -> None:
        self._warnings.setdefault(what, []).append((row, column))

    def mark_unreadable(self, row: int, column: int, problem: str = NO_RESULT) -> None:
        self._rows.setdefault(row, {})
        self._unreadable.setdefault(row, {})[column] = problem

    def mark_hidden(self, row: int) -> None:
        self._left_out[row] = "hidden"

    def mark_struck(self, row: int, column: int) -> None:
        """Mark the whole of a cell that has been added as struck out."""
        if column in self._rows.get(row, {}):
            self._struck.setdefault(row, set()).add(column)

    def add_runs(self, row: int, column: int, runs: Sequence[tuple[str, bool]], code: str = "") -> None:
        """Add a cell's text in pieces, each with whether it is struck out."""
        struck = "".join(text for text, is_struck in runs if is_struck)
        kept = "".join(text for text, is_struck in runs if not is_struck)
        if not struck.strip():
            self.add_text(row, column, "".join(text for text, _ in runs), code)
        elif kept.strip():
            self.add_text(row, column, re.sub(" +", " ", kept), code)
            self.warn(row, column, _STRUCK_WORDS)
        else:
            self.add_text(row, column, struck, code)
            self.mark_struck(row, column)

    def add_picture(self, row: int, column: int, data: bytes) -> None:
        if (row, column) in self._pictures:
            self.warn(row, column, "only the first of several pictures in one cell is used")
        self._pictures.setdefault((row, column), Embedded(f"Picture in row {row}", data))
        self._rows.setdefault(row, {})

    def merge(self, top: int, bottom: int, left: int, right: int) -> None:
        """Repeat a merged cell in each of its rows that has something of its own, and leave out a banner."""
        cells = self._rows.get(top, {})
        if left not in cells:
            return
        if right > left and len(cells) == 1 and top > self._first_wide_row:
            self._left_out.setdefault(top, "merged across the columns")
        spanned = range(top + 1, bottom + 1)
        for row in spanned if len(spanned) < len(self._rows) else list(self._rows):
            if row in spanned and row in self._rows:
                self._rows[row].setdefault(left, cells[left])
                if left in self._stored.get(top, {}):
                    self._stored.setdefault(row, {})[left] = self._stored[top][left]
                if left == min(cells):
                    self.warn(row, left, "a merged first cell is repeated for each of its rows")

    @cached_property
    def _first_wide_row(self) -> float:
        return min((row for row, cells in self._rows.items() if len(cells) > 1), default=math.inf)

    def build(self) -> Sheet:
        lines = [self._line(row) for row in sorted(self._rows)]
        warnings = []
        for what, ((row, column), *others) in self._warnings.items():
            where = f"in {len(others) + 1} places, first in" if others else "in"
            warnings.append(f"{what}, {where} row {row}, column {column + 1}.")
        return Sheet(lines, warnings, self._pictures)

    def _line(self, row: int) -> SheetLine:
        """Make a row's line, left out if it or its name is struck out. Any other struck-out cell is empty."""
        cells, struck = dict(sorted(self._rows[row].items())), self._struck.get(row, set())
        line = SheetLine(
            row, cells, stored=self._stored.get(row, {}), unreadable=self._unreadable.get(row, {})
        )
        if row in self._left_out:
            return line._replace(left_out_as=self._left_out[row])
        if not struck:
            return line
        name = next((column for column, text in cells.items() if _WORD.search(text)), None)
        if name in struck or struck == cells.keys():
            return line._replace(left_out_as="struck out")
        self.warn(row, min(struck), _STRUCK_WORDS)
        struck_numbers = {column: _STRUCK_VALUE for column in struck if not _WORD.search(cells[column])}
        return line._replace(
            cells={column: text for column, text in cells.items() if column not in struck},
            unreadable={**line.unreadable, **struck_numbers},
        )
