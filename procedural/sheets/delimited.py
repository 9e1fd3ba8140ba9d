"""CSV and its relatives. Python's csv module drops the quotes of `"To be" or not`, and lets a stray one eat rows."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from pixeltools import PixeltoolsError

from .sheet import Line, Sheet, rows_named, tidied

DELIMITERS = ",;\t|"
NO_DELIMITER = "\0"
_QUOTED = r' *"([^"]*+(?:""[^"]*+)*+)" *'


class _Cell(NamedTuple):
    typed: str
    unquoted: str | None
    """None unless it is in quotes from end to end."""


def first_lines(text: str, delimiter: str, count: int) -> list[Line]:
    """A rough look, to choose the delimiter by."""
    rows = enumerate(islice(_rows(text, delimiter), 4 * count), 1)
    return [line for number, row in rows if (line := _line(number, row, lambda _: True)).cells]


def split(text: str, delimiter: str, most_rows: int, *, quotes_commas: bool) -> Sheet:
    """At most `most_rows` lines. With `quotes_commas`, a comma is reason enough for quotes, as it is to Excel."""
    sheet = Sheet(delimiter=delimiter)
    quotes_everything = None
    unquoted, swallowing = [], []
    for number, row in enumerate(_rows(text, delimiter), 1):
        if not (filled := [cell for cell in row if cell.typed.strip()]):
            continue
        if quotes_everything is None:
            quotes_everything = len(filled) > 1 and all(cell.unquoted is not None for cell in filled)
        if delimiter == "\t" and not quotes_everything:
            line = _line(number, row, _needs_quotes)
            if not quotes_commas and any(map(_is_quoted_for_a_comma, row)):
                unquoted.append(number)
        else:
            _check_closed(number, row)
            line = _line(number, row, lambda _: True)
        if _swallows_rows(row, delimiter):
            swallowing.append(number)
        if line.cells:
            sheet.lines.append(line)
        if len(sheet.lines) == most_rows:
            break
    if unquoted:
        sheet.warnings.append(
            f'the quotes around a cell were dropped in {rows_named(unquoted)}. To keep them, write three: """.'
        )
    if swallowing:
        sheet.warnings.append(
            f"a quote in {rows_named(swallowing)} takes in lines that look like rows. Check where it ends."
        )
    return sheet


def _rows(text: str, delimiter: str) -> Iterator[list[_Cell]]:
    ends = re.escape(delimiter) + "\n"
    row = []
    for found in re.finditer(rf"({_QUOTED}|[^{ends}]*+)([{ends}]|\Z)", text):
        typed, inner, end = found.groups()
        row.append(_Cell(typed, None if inner is None else inner.replace('""', '"')))
        if end != delimiter:
            yield row
            row = []


def _line(number: int, row: list[_Cell], is_syntax: Callable[[str], bool]) -> Line:
    """`is_syntax` says whether the quotes around some text belong to the format, and not to the writer."""
    texts = (typed if unquoted is None or not is_syntax(unquoted) else unquoted for typed, unquoted in row)
    return Line(number, {place: cell for place, cell in enumerate(map(tidied, texts)) if cell}, len(row))


def _needs_quotes(text: str) -> bool:
    """Between tabs, most programs write no quotes at all, and the others only where they must."""
    return bool(re.search(r'[\t\n",]|^#|^$', text))


def _is_quoted_for_a_comma(cell: _Cell) -> bool:
    return "," in (cell.unquoted or "") and not re.search(r'[\t\n"]', cell.unquoted or "")


def _check_closed(number: int, row: list[_Cell]) -> None:
    for typed, unquoted in row:
        if unquoted is None and typed.lstrip().startswith('"') and typed.count('"') % 2:
            raise PixeltoolsError(
                f"a quote in row {number} is never closed, or not at its cell's end. Close it, or remove it."
            )


def _swallows_rows(row: list[_Cell], delimiter: str) -> bool:
    """Two stray quotes make one sound cell. But then most of its lines have as many cells as a row."""
    if not any("\n" in cell.typed for cell in row):
        return False
    lines = [line for line in delimiter.join(cell.typed for cell in row).split("\n") if line]
    if len(row) == 1:
        return len(lines) > 2 or bool(re.search(r'\d"$', lines[-1]))
    divider = re.compile(f"{re.escape(delimiter)}(?! )")
    return 2 * sum(len(divider.findall(line)) >= len(row) - 1 for line in lines) > len(lines)
