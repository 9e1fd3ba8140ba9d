"""A sheet as rows of named fields."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.files import PICTURE_SUFFIXES, Embedded
from pixeltools.messages import Message, advise

from . import headerless, quizlet, skipped_rows
from .columns import ColumnChoice, FieldColumns, quote_names
from .drafts import draft_of
from .headings import SEARCH_ROWS, are_usual_headings, find_headings, normalize_heading
from .opening import SheetPath, open_sheet, parse_sheet_path
from .options import IGNORE, Schema, SheetOptions
from .pictures import pictures_by_row
from .sheet import Sheet, SheetLine, name_rows
from .text_encodings import check_encoding, read_bytes

_MAX_PROBLEMS = 20


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    """By field. Empty cells are left out."""
    pictures: dict[str, Embedded]
    alternatives: dict[str, list[str]]
    """For a field that several columns could hold, the other columns' cells."""
    stored: dict[str, str]
    """A workbook's numbers without their format."""


@dataclass
class Table:
    place: SheetPath
    """As it was asked for."""
    sheet: str | None
    """The workbook's sheet that was read."""
    rows: list[Row] = field(default_factory=list)
    headings: dict[str, str] = field(default_factory=dict)
    """Each field's heading as written, or its position."""
    has_headings: bool = False
    unused: list[str] = field(default_factory=list)
    """The headings of the columns that no field takes."""
    file_names: set[str] = field(default_factory=set)
    """The cells that name a picture, in any column, also one that is ignored."""
    warnings: list[str] = field(default_factory=list)
    heading_line: SheetLine | None = None
    lines: list[SheetLine] = field(default_factory=list)
    """The rows with all of their cells."""
    columns: dict[str, int] = field(default_factory=dict)
    """Each field's column, from 0."""

    @property
    def file(self) -> Path:
        return self.place.file

    def warn(self, message: str) -> None:
        self.warnings.append(Message(f"{self.file.name}: {message}", message))

    def warn_of_unused_columns(self, way_out: str = "") -> None:
        if self.unused:
            noun = "column" if len(self.unused) == 1 else "columns"
            could_be_pairs = self.has_headings and len(self.unused) == len(self.headings) == 1
            message = f"no use is made of the {noun} {quote_names(self.unused)}."
            if could_be_pairs:
                message = advise(message, "headings", "If the first row holds no headings, add --no-header.")
            self.warn(Message(f"{message} {way_out}".rstrip(), message, way_out))


class WholeTable(NamedTuple):
    """A sheet with all of its columns, by index."""

    place: SheetPath
    headings: dict[int, str]
    chosen: dict[str, int]
    """The columns that the user gave, by `normalize_heading` name."""
    lines: list[SheetLine]
    pictures: dict[tuple[int, int], Embedded]
    warnings: list[str]
    heading_line: SheetLine | None


class ErrorInFiles(PixeltoolsError):
    """Several problems at once, with the files that were read, so that those can be watched for a correction."""

    files: tuple[Path, ...] = ()
    problems: tuple[str, ...] = ()
    """Each as a message of its own."""
    subject: str = ""

    def lines(self) -> list[str]:
        more = len(self.problems) - _MAX_PROBLEMS
        shown = [
            *_without_repeated_advice(self.problems[:_MAX_PROBLEMS]),
            *([f"And {more:,} more."] if more > 0 else []),
        ]
        return [f"{self.subject}: {problem}" for problem in shown]


def raise_together(path: object, problems: Sequence[str], files: Iterable[Path] = ()) -> None:
    """Raise one `ErrorInFiles` for all the problems, if there are any."""
    if problems:
        more = f" And {len(problems) - _MAX_PROBLEMS} more." if len(problems) > _MAX_PROBLEMS else ""
        said = " ".join(_without_repeated_advice(problems[:_MAX_PROBLEMS]))
        error = ErrorInFiles(Message(f"{path}: {said}{more}", *problems[:_MAX_PROBLEMS]))
        error.files, error.problems, error.subject = tuple(files), tuple(problems), str(path)
        raise error


def _without_repeated_advice(problems: Sequence[str]) -> list[str]:
    """Keep advice that several problems share only the first time."""
    said, advice_given = [], set()
    for problem in problems:
        cause, _, advice = problem.partition(". ")
        said.append(f"{cause}." if advice and advice in advice_given else problem)
        advice_given.add(advice)
    return said


def read_table(path: str | os.PathLike[str], schema: Schema, options: SheetOptions) -> Table:
    """Read a sheet as rows of the schema's fields. `path` may end in `#Sheet`."""
    choice, place = ColumnChoice(schema, options.columns), parse_sheet_path(path)
    with _open_table(place, choice, options, schema.most_rows) as (sheet, name):
        table = Table(place, name)
        _fill_table(table, sheet, schema, choice)
    for warning in sheet.warnings:
        table.warn(warning)
    return table


def read_whole_table(
    path: str | os.PathLike[str], expected: Sequence[str], options: SheetOptions, most_rows: int
) -> WholeTable:
    """Read all columns, under the row that has the `expected` headings, or else named by their positions."""
    names = {normalize_heading(name): () for name in expected if normalize_heading(name)} or {"name": ()}
    given = {
        kind if kind == IGNORE else normalize_heading(kind): value
        for kind, value in (options.columns or {}).items()
    }
    choice, place = ColumnChoice(Schema(names, tuple(names), most_rows), given), parse_sheet_path(path)
    with _open_table(place, choice, options, most_rows) as (sheet, _):
        width = _width_of(sheet)
        heading_line, body = _split_headings(sheet, choice)
        if not heading_line and sheet.has_headings is None and width > 1:
            heading_line, body = sheet.lines[0], sheet.lines[1:]
        if heading_line:
            _check_lengths(body, heading_line)
        elif sheet.delimiter == "\t":
            body = quizlet.join_further_lines(body, _is_txt(place), sheet.warnings)
        headings = heading_line.cells if heading_line else {at: str(at + 1) for at in range(width)}
        chosen = choice.given_columns(heading_line, width)
        if not heading_line and width == 1 and not chosen:  # A plain list fills the first that is expected.
            chosen = {next(iter(names)): 0}
        ignored = choice.ignored(heading_line, width)
    kept = {at: heading for at, heading in headings.items() if at not in ignored}
    warnings = [str(Message(f"{place.file.name}: {warning}", warning)) for warning in sheet.warnings]
    return WholeTable(place, kept, chosen, body, sheet.pictures, warnings, heading_line)


@contextmanager
def _open_table(
    place: SheetPath, choice: ColumnChoice, options: SheetOptions, most_rows: int
) -> Iterator[tuple[Sheet, str | None]]:
    """Yield the sheet and its name. Errors, also those of the block, name the file."""
    if options.encoding:
        check_encoding(options.encoding)
    draft = draft_of(place)
    data = read_bytes(place.file) if draft is None else draft
    read_as = place if draft is None else SheetPath(place.file.with_suffix(".csv"))
    encoding = options.encoding if draft is None else None
    try:
        limit = most_rows + SEARCH_ROWS
        sheet, name = open_sheet(read_as, data, encoding, choice.vocabulary, limit + 1)
        if len(sheet.lines) > limit:
            raise PixeltoolsError(f"it has more than {most_rows:,} rows. Split it.")
        if options.no_header:
            sheet.has_headings = False
        yield sheet, name
    except PixeltoolsError as error:
        raise PixeltoolsError(Message(f"{place.file}: {error}", error)) from None


def _fill_table(table: Table, sheet: Sheet, schema: Schema, choice: ColumnChoice) -> None:
    """Fill the table's rows and headings from the sheet. What is assumed is added to the sheet's warnings."""
    width = _width_of(sheet)
    heading_line, body = _split_headings(sheet, choice)
    ignored = choice.ignored(heading_line, width)
    used = sorted({column for line in body for column in line.cells} - ignored)
    columns = choice.field_columns(heading_line, width)
    if heading_line and schema.pair and len(used) == 2 and not choice.given:
        columns = headerless.complete_pair(columns, heading_line, used, schema.pair)
    if not columns and schema.every_cell and not (len(used) == 2 and sheet.delimiter == "\t"):
        kind = next(iter(schema.fields))
        table.rows, table.headings = _every_cell(sheet, body, ignored, kind), {kind: kind}
        return
    if not columns:
        lines = [heading_line, *body] if heading_line else body
        is_certain = sheet.has_headings is False or (
            len(used) == 2 and quizlet.starts_with_further_lines(sheet)
        )
        columns = headerless.default_columns(lines, used, schema, is_certain)
    if heading_line:
        _check_lengths(body, heading_line)
    elif body and sheet.has_headings is None:
        sheet.warnings.append(headerless.describe_assumption(body[0], columns))
    if not heading_line and schema.pair and sheet.delimiter == "\t":
        # In a list of words, it is usual for only some to have a clue.
        body = quizlet.join_further_lines(
            body, _is_txt(table.place) and not schema.every_cell, sheet.warnings
        )
    needed = {best for kind, (best, *_) in columns.items() if kind not in schema.dispensable}
    body = check_readable_lines(body, needed, heading_line.cells if heading_line else {}, sheet.warnings)
    lone = [line.number for line in body if len(line.cells) == 1]
    if lone and not heading_line and len(columns) == 2:
        sheet.warnings.append(f"there is only one cell in {name_rows(lone)}, where the others have a pair.")

    def name_of(column: int) -> str:
        return (heading_line.cells if heading_line else {}).get(column, f"no. {column + 1}")

    pictures = pictures_by_row(sheet, body, columns, schema)
    taken = {best for best, *_ in columns.values()}
    table.rows = [_make_row(line, columns, pictures.get(line.number, {})) for line in body]
    table.headings = {kind: name_of(best) for kind, (best, *_) in columns.items()}
    table.has_headings = heading_line is not None
    table.heading_line, table.lines = heading_line, body
    table.columns = {kind: best for kind, (best, *_) in columns.items()}
    for line in body:
        for column, cell in line.cells.items():
            is_picture_column = any(column in columns.get(kind, ()) for kind in schema.picture_fields)
            if is_picture_column or os.path.splitext(cell)[1].lower() in PICTURE_SUFFIXES:
                table.file_names.add(cell)
    table.unused = [name_of(column) for column in used if column not in taken]


def check_readable_lines(
    body: list[SheetLine], used: set[int], headings: Mapping[int, str], warnings: list[str]
) -> list[SheetLine]:
    """Return the lines without those that hold only errors, and refuse an unreadable cell in a column that is used."""
    filler = [
        line.number
        for line in body
        if line.unreadable and not line.cells and min(used, default=0) not in line.unreadable
    ]
    if filler:
        warnings.append(f"passed over {name_rows(filler)}, with nothing but errors.")
    lines = [line for line in body if line.number not in filler]
    for line in lines:
        for column in sorted(used & line.unreadable.keys()):
            raise PixeltoolsError(
                f"row {line.number}, column {headings.get(column, column + 1)!r}: {line.unreadable[column]}"
            )
    return lines


def _is_txt(place: SheetPath) -> bool:
    return place.file.suffix.lower() == ".txt"


def _width_of(sheet: Sheet) -> int:
    return max((max(line.cells, default=0) + 1 for line in sheet.lines), default=1)


def _split_headings(sheet: Sheet, choice: ColumnChoice) -> tuple[SheetLine | None, list[SheetLine]]:
    vocabulary = choice.vocabulary
    if sheet.has_headings is not False:
        declared = sheet.lines[0] if sheet.has_headings and sheet.lines else None
        line = (
            declared
            or find_headings(sheet.lines, vocabulary)
            or _unknown_headings(sheet, bool(vocabulary.named))
        )
        if line:
            body = skipped_rows.drop_headings(sheet.lines, line, vocabulary, sheet.warnings)
            return line, skipped_rows.drop_left_out(body, sheet.warnings)
    body = skipped_rows.drop_title(sheet.lines, sheet.warnings)
    return None, skipped_rows.drop_left_out(body, sheet.warnings)


def _unknown_headings(sheet: Sheet, are_expected: bool) -> SheetLine | None:
    """Find the first row of several cells, if it heads the others although none of its words is known."""
    start = next((at for at, line in enumerate(sheet.lines[:SEARCH_ROWS]) if len(line.cells) > 1), 0)
    if not (lines := sheet.lines[start:]):
        return None
    if are_expected:
        return lines[0]
    if quizlet.starts_with_further_lines(sheet) and not are_usual_headings(lines[0].cells.values()):
        return None
    if len(lines[0].cells) > 1 and headerless.has_unknown_headings(lines):
        sheet.warnings.append(
            advise(
                f"{lines[0].text} was taken for the headings.", "headings", "If it has none, add --no-header."
            )
        )
        return lines[0]
    return None


def _every_cell(sheet: Sheet, body: list[SheetLine], ignored: set[int], kind: str) -> list[Row]:
    if body and sheet.has_headings is None:
        sheet.warnings.append(
            advise(
                f"it has no known heading, so every cell from {body[0].text} on is an entry.",
                "column",
                f"To take one column, add --column {kind}=1.",
            )
        )
    return [
        Row(line.number, {kind: cell}, {}, {}, {})
        for line in body
        for column, cell in line.cells.items()
        if column not in ignored
    ]


def _check_lengths(body: list[SheetLine], headings: SheetLine) -> None:
    """Refuse rows with more cells than headings. A spreadsheet writes all at one length, so these were typed."""
    last = max(headings.cells, default=0)
    if longer := [
        line.number for line in body if line.length != headings.length and max(line.cells, default=0) > last
    ]:
        raise PixeltoolsError(
            f"there are more cells than headings in {name_rows(longer)}. Quote text that holds a comma."
        )


def _make_row(line: SheetLine, columns: FieldColumns, pictures: dict[str, Embedded]) -> Row:
    cells = {kind: line.cells[best] for kind, (best, *_) in columns.items() if best in line.cells}
    others = {
        kind: [line.cells[at] for at in found[1:] if at in line.cells] for kind, found in columns.items()
    }
    stored = {kind: line.stored[best] for kind, (best, *_) in columns.items() if best in line.stored}
    return Row(line.number, cells, pictures, {kind: found for kind, found in others.items() if found}, stored)
