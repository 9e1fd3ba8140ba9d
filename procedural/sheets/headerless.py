"""What the columns are in a sheet with no known headings."""

import re

from pixeltools import PixeltoolsError
from pixeltools.messages import advise
from pixeltools.runtime import quote_word

from .columns import FieldColumns, quote_names
from .headings import are_usual_headings
from .options import Schema
from .sheet import SheetLine

_MIN_ROWS_TO_COMPARE = 3


def default_columns(
    lines: list[SheetLine], used: list[int], schema: Schema, is_certain: bool
) -> FieldColumns:
    """Take one column for a list, and two for pairs. `is_certain` says that the first row is known to be data."""
    first = next(iter(schema.fields))
    if len(used) < 2:
        return {first: used or [0]}
    if schema.pair and (is_certain or (len(used) == 2 and not _heads_counts(lines, used))):
        return {field: [column] for field, column in zip(schema.pair, used, strict=False)}
    positions = " ".join(f"--column {kind}={n}" for n, kind in enumerate(schema.pair or [first], 1))
    widest = next((line for line in lines if len(line.cells) > 1), lines[0])
    cause = f"it has no heading that is known here, among {quote_names(widest.cells.values())}."
    words = f"Name one, as in --column {first}=HEADING. If it has none, give positions, as in --no-header {positions}."
    raise PixeltoolsError(advise(cause, "column", words))


def describe_assumption(first: SheetLine, columns: FieldColumns) -> str:
    flags = [
        f"--column {quote_word(f'{field}={first.cells[column]}')}"
        for field, (column, *_) in columns.items()
        if column in first.cells and len(first.cells[column]) < 40
    ]
    return advise(
        f"it has no known heading, so its first row, {first.text}, counts as an entry.",
        "headings",
        f"Add --no-header to confirm that, or {' '.join(flags) or '--column KIND=HEADING'} if it holds headings.",
    )


def complete_pair(
    columns: FieldColumns, headings: SheetLine, used: list[int], pair: tuple[str, str]
) -> FieldColumns:
    """Take two columns for a pair if one is known as its half and the other has a usual heading: Word and German."""
    if len(columns) == 1 and next(iter(columns)) in pair:
        ((known, (column, *_)),) = columns.items()
        others = [other for other in used if other != column]
        if len(others) == 1 and are_usual_headings([headings.cells.get(others[0], "")]):
            return {field: [column] if field == known else others for field in pair}
    return columns


def has_unknown_headings(lines: list[SheetLine]) -> bool:
    """Tell whether the first line heads the others, although it names no field."""
    first, *below = (list(line.cells.values()) for line in lines)
    alone_has_capitals = (
        len(below) >= _MIN_ROWS_TO_COMPARE
        and all(cell[0].isupper() for cell in first)
        and all(cell[0].islower() for cells in below for cell in cells)
    )
    heads_a_number_column = any(heads_numbers(lines, column) for column in lines[0].cells)
    return are_usual_headings(first) or alone_has_capitals or heads_a_number_column


def heads_numbers(lines: list[SheetLine], column: int) -> bool:
    """Tell whether a column has words over nothing but numbers."""
    heading, *below = (line.cells.get(column, "") for line in lines)
    are_numbers = any(below) and all(re.fullmatch(r"[-−\d.,/ ]*", cell) for cell in below)
    return are_numbers and bool(heading) and not re.search(r"\d", heading)


def _heads_counts(lines: list[SheetLine], used: list[int]) -> bool:
    """Tell whether two columns may be cards and their counts, under headings in another language. Sums are not."""
    has_sums = any(re.search(r"\d", line.cells.get(used[0], "")) for line in lines)
    return heads_numbers(lines, used[1]) and not (has_sums or are_usual_headings(lines[0].cells.values()))
