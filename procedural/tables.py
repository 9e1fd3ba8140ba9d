"""Spreadsheets as people save them: CSV in any dialect, workbooks, and plain lists."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion

from .decoding import read_bytes, read_text, tidied
from .workbooks import OLD_EXCEL, ZIP, Grid, read_workbook

_DELIMITERS = ",;\t|"
_HEADER_SEARCH = 30  # rows
_MOST_PROBLEMS = 20


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    """By field. Empty cells are left out."""


class Table(NamedTuple):
    rows: list[Row]
    headings: dict[str, str]
    """Each field's heading, as written."""
    warnings: list[str]


def raise_together(path: object, problems: Sequence[str]) -> None:
    if problems:
        more = f" And {len(problems) - _MOST_PROBLEMS} more." if len(problems) > _MOST_PROBLEMS else ""
        raise PixeltoolsError(f"{path}: {' '.join(problems[:_MOST_PROBLEMS])}{more}")


def read_table(
    path: Path,
    fields: Mapping[str, Sequence[str]],
    *,
    most_rows: int,
    renamed: Mapping[str, str] | None = None,
    loose: bool = False,
) -> Table:
    """`fields` gives each field's usual headings, the best first. A plain list fills the first field.

    With `loose`, a table without headings is read as a list too, cell by cell.
    """
    for field in renamed or {}:
        if field not in fields:
            raise PixeltoolsError(
                f"there is no column kind {field!r}.{suggestion(field, fields) or ' Use ' + ', '.join(fields) + '.'}"
            )
    wanted = {field: [_plain(name) for name in (field, *names)] for field, names in fields.items()}
    chosen = {field: [_plain(heading)] for field, heading in (renamed or {}).items()}
    taken = {names[0] for names in chosen.values()}
    wanted = {
        field: chosen.get(field) or [name for name in names if name not in taken]
        for field, names in wanted.items()
    }

    known, first = {name for names in wanted.values() for name in names}, next(iter(fields))
    grid, start, warnings = _grid_and_header(path, known, {first, "words", *taken})
    if sum(map(any, grid)) > most_rows + _HEADER_SEARCH:
        raise PixeltoolsError(f"{path} has more than {most_rows:,} rows. Split it.")
    if start is None and not renamed:
        return _plain_list(path, grid, first, warnings, loose)
    header = grid[start] if start is not None else next(filter(any, grid), [])
    columns = _columns(path, header, wanted)
    for field, heading in (renamed or {}).items():
        if field not in columns:
            raise PixeltoolsError(f"{path} has no column {heading!r}. Its columns are {_quoted(header)}.")

    body = [
        (n, cells)
        for n, cells in enumerate(grid, 1)
        if n > (start or 0) + 1 and any(cells) and cells != header
    ]
    if len(body) > 1 and _is_total(body[-1][1]):
        warnings.append(f"{path.name}: row {body.pop()[0]} looks like a total, and was passed over.")
    used = {place for _, cells in body for place, cell in enumerate(cells) if cell}
    unused = [
        header[at] or f"no. {at + 1}" for at in sorted(used - set(columns.values())) if at < len(header)
    ]
    warnings += [
        f"{path.name}: no use is made of the column{'s' * (len(unused) > 1)} {_quoted(unused)}."
    ] * bool(unused)
    last = max(place for place, heading in enumerate(header) if heading)
    raise_together(
        path,
        [
            f"Row {n} has more cells than there are headings; quote text that holds a comma."
            for n, cells in body
            if any(cells[last + 1 :])
        ],
    )
    rows = [
        Row(n, {f: cells[at] for f, at in columns.items() if at < len(cells) and cells[at]})
        for n, cells in body
    ]
    return Table(
        [row for row in rows if row.cells],
        {field: header[place] for field, place in columns.items()},
        warnings,
    )


def _plain(heading: str) -> str:
    return "".join(
        one for one in unicodedata.normalize("NFKC", heading).casefold().replace("#", "no") if one.isalnum()
    )


def _is_total(cells: list[str]) -> bool:
    label, *numbers = filter(None, cells)
    return (
        _plain(label) in ("total", "totals", "sum", "grandtotal")
        and bool(numbers)
        and all(_plain(n).isdecimal() for n in numbers)
    )


def _quoted(headings: Sequence[str]) -> str:
    return ", ".join(repr(heading) for heading in headings if heading)


def _columns(path: Path, header: list[str], wanted: Mapping[str, list[str]]) -> dict[str, int]:
    plain, columns = [_plain(heading) for heading in header], {}
    for field, names in wanted.items():
        if name := next((name for name in names if name in plain), None):
            if plain.count(name) > 1:
                raise PixeltoolsError(
                    f"{path} has two columns named {header[plain.index(name)]!r}. Rename one."
                )
            columns[field] = plain.index(name)
    return columns


def _plain_list(path: Path, grid: Grid, field: str, warnings: list[str], loose: bool) -> Table:
    filled = [
        (number, [cell for cell in cells if cell]) for number, cells in enumerate(grid, 1) if any(cells)
    ]
    if not loose and (wide := next((cells for _, cells in filled if len(cells) > 1), None)):
        raise PixeltoolsError(
            f"{path} has no heading that is known here, among {_quoted(wide)}. "
            f"Add a first row with headings such as {field!r}, or name one with --column {field}=HEADING."
        )
    gaps = [after[0] - before[0] > 1 for before, after in pairwise(filled)]
    if len(gaps) > 1 and gaps[0] and not any(gaps[1:]) and " " in filled[0][1][0]:
        warnings.append(
            f"{path.name}: {filled.pop(0)[1][0]!r} stands apart like a title, and was passed over."
        )
    elif filled and path.suffix.lower() != ".txt":
        warnings.append(
            f"{path.name} has no known heading, so its first row, {filled[0][1][0]!r}, counts as an entry."
        )
    return Table(
        [Row(number, {field: cell}) for number, cells in filled for cell in cells], {field: field}, warnings
    )


def _header_row(grid: Grid, known: set[str]) -> tuple[int, int | None]:
    """How many headings the likeliest header has, and where it is.

    One known word can be chance, as in a vocabulary list. It counts only where nothing above it could be data.
    """
    best: tuple[int, int | None] = (0, None)
    above: list[int] = []
    for place, cells in enumerate(grid[:_HEADER_SEARCH]):
        score, width = len({_plain(cell) for cell in cells} & known), sum(map(bool, cells))
        is_under_title = max(above, default=0) < width or (len(above) == 1 and not any(grid[place - 1]))
        if score > best[0] and (score > 1 or is_under_title):
            best = score, place
        above += [width] * bool(width)
    return best


def _grid_and_header(
    path: Path, known: set[str], list_headings: set[str]
) -> tuple[Grid, int | None, list[str]]:
    data = read_bytes(path)
    if data.startswith((ZIP, OLD_EXCEL)):
        sheets = {
            name: sheet for name, sheet in read_workbook(path, data).items() if any(map(any, sheet.grid))
        }
        name = next(
            (name for name in sheets if _header_row(sheets[name].grid, known)[0]), next(iter(sheets), "")
        )
        grid, warnings = sheets.get(name, ([], []))
        warnings += [f"{path.name}: only the sheet {name!r} is used."] * (len(sheets) > 1)
        return grid, _header_row(grid, known)[1], warnings

    text = re.sub(r"(?m)^```\w*$", "", read_text(path))
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):
        text = text[declared.end() :]
    start = "\n".join(text.split("\n", 4 * _HEADER_SEARCH)[: 4 * _HEADER_SEARCH])
    trials = {one: _split(start, one, strict=False) for one in (declared[1] if declared else _DELIMITERS)}
    scores = {one: _header_row(grid, known)[0] for one, grid in trials.items()}
    delimiter = max(trials, key=lambda one: (scores[one], len(next(filter(any, trials[one]), []))))
    if path.suffix.lower() == ".txt" and scores[delimiter] < 2:
        # A list, in which a comma is text and "picture" is a word like any other.
        grid = [[tidied(cell) for cell in line.split("\t")] for line in text.split("\n")]
        return grid, _header_row(grid, known if "\t" in text else list_headings)[1], []
    try:
        grid = _split(text, delimiter, strict=True)
    except csv.Error as error:
        raise PixeltoolsError(f"{path}: {error}") from None
    if (header := _header_row(grid, known)[1]) is not None and len(grid[header]) == 1:
        grid = [
            [", ".join(filter(None, cells))] for cells in grid
        ]  # With one column, a comma divides nothing.
    return grid, header, []


def _split(text: str, delimiter: str, *, strict: bool) -> Grid:
    marker = "\x01"  # If this ends up inside a cell, a quote was never closed.
    grid: Grid = []
    try:
        for cells in csv.reader(io.StringIO(f"{text}\n{marker}"), delimiter=delimiter, skipinitialspace=True):
            grid.append([tidied(cell) for cell in cells])
    except csv.Error:
        grid.append([f"too long {marker}"])
    if grid.pop() != [marker] and strict:
        raise csv.Error(f"a quote in row {len(grid) + 1} is never closed. Close it, or remove it.")
    return grid
