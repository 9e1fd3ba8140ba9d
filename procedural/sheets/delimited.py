"""CSV and its relatives, through Python's csv module."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from pixeltools import PixeltoolsError

from .sheet import Sheet, SheetLine, clean_cell, name_rows
from .text_encodings import MAX_BYTES

DELIMITERS = ",;\t|"
NO_DELIMITER = "\0"
_QUOTED = r' *"([^"]*+(?:""[^"]*+)*+)" *'
_FIRST_ROW_IS_QUOTED = re.compile(rf"\s*{_QUOTED}(\t+{_QUOTED})+\t*(\n|\Z)")
_QUOTED_FOR_A_COMMA = re.compile(r'(?<![^\t\n]) *"([^\t\n",]*,[^\t\n"]*)" *(?![^\t\n])')
_SAMPLE_SIZE = 1_000_000  # characters


def sample_lines(text: str, delimiter: str, count: int) -> list[SheetLine]:
    """Read the first lines without checking their quotes, to choose the delimiter by."""
    rows = enumerate(islice(_rows(text[:_SAMPLE_SIZE], delimiter, strict=False), 4 * count), 1)
    return [line for number, row in rows if (line := _line(number, row)).cells]


def read_delimited(
    text: str, delimiter: str, most_rows: int, *, quotes_commas: bool, quotes_freely: bool = False
) -> Sheet:
    """Read at most `most_rows` lines.

    With `quotes_commas`, a comma is reason enough for quotes, as in Excel. With `quotes_freely`, they need no reason.
    """
    sheet, number = Sheet(delimiter=delimiter), 0
    is_doubtful = delimiter == "\t" and not quotes_commas and not _FIRST_ROW_IS_QUOTED.match(text)
    doubtful_cells = set(_QUOTED_FOR_A_COMMA.findall(text) if is_doubtful else ())
    unquoted, swallowing = [], []
    try:
        for number, row in enumerate(_rows(text, delimiter, strict=True, quotes_freely=quotes_freely), 1):
            if doubtful_cells.intersection(row):
                unquoted.append(number)
            may_hold_rows = not quotes_freely or any(delimiter in cell for cell in row)
            if may_hold_rows and _swallows_rows(row, delimiter):
                swallowing.append(number)
            if (line := _line(number, row)).cells:
                sheet.lines.append(line)
            if len(sheet.lines) == most_rows:
                break
    except csv.Error:
        raise PixeltoolsError(
            f"a quote in row {number + 1} is never closed, or not at its cell's end. Close it, or remove it."
        ) from None
    if unquoted:
        sheet.warnings.append(
            f'the quotes around a cell were dropped in {name_rows(unquoted)}. To keep them, write three: """.'
        )
    if swallowing:
        sheet.warnings.append(
            f"a quote in {name_rows(swallowing)} takes in lines that look like rows. Check where it ends."
        )
    return sheet


def _rows(text: str, delimiter: str, *, strict: bool, quotes_freely: bool = False) -> Iterator[list[str]]:
    if delimiter != " " and '"' in text:
        text = _escape_typed_quotes(text, delimiter, quotes_freely)
    csv.field_size_limit(MAX_BYTES)  # Or a long cell would be reported as a stray quote.
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=strict)


def _escape_typed_quotes(text: str, delimiter: str, quotes_freely: bool) -> str:
    """Escape the quotes that belong to the text, as in `"To be" or not`, which csv would refuse or drop.

    Between tabs, most programs write their cells as typed, or quote only where they must.
    """
    quotes_sparingly = delimiter == "\t" and not quotes_freely and not _FIRST_ROW_IS_QUOTED.match(text)

    def escape(cell: re.Match[str]) -> str:
        typed, inner = cell[0].strip(" "), cell[1]
        if quotes_sparingly:
            is_syntax = inner is not None and bool(re.search(r'[\t\n",]|^#|^$', inner))
        elif quotes_freely:
            is_syntax = inner is not None
        else:
            is_syntax = inner is not None or typed.count('"') % 2 == 1  # csv reports one that is left open.
        return typed if is_syntax else '"' + typed.replace('"', '""') + '"'

    within = f"[^{delimiter}\n]"
    return re.sub(rf'(?<!{within})(?:{_QUOTED}(?!{within})| *"{within}*)', escape, text)


def _line(number: int, row: list[str]) -> SheetLine:
    return SheetLine(number, {at: cell for at, cell in enumerate(map(clean_cell, row)) if cell}, len(row))


def _swallows_rows(row: list[str], delimiter: str) -> bool:
    """Tell whether two stray quotes have joined rows into one cell. Most of its lines then have a row's cells."""
    if not any("\n" in cell for cell in row):
        return False
    lines = [line for line in delimiter.join(row).split("\n") if line]
    if len(row) == 1:
        return len(lines) > 2 or row[0][-1].isdecimal()  # As in 12", for inches.
    divider = re.compile(f"{re.escape(delimiter)}(?! )")
    return 2 * sum(len(divider.findall(line)) >= len(row) - 1 for line in lines) > len(lines)
