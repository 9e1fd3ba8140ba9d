"""A sheet as rows of named fields."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.files.reading import Embedded

from . import headless, passing_over
from .columns import ColumnChoice, quoted
from .decoding import check_encoding, read_bytes
from .headings import SEARCH, find_headings, names_languages
from .opening import open_sheet, place_of
from .options import Schema, SheetOptions
from .sheet import Line, Sheet, rows_named

_MOST_PROBLEMS = 20

_Places = dict[str, list[int]]


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    """By field. Empty cells are left out."""
    pictures: dict[str, Embedded]
    alternatives: dict[str, list[str]]
    """For a field that several columns could hold, the other columns' cells."""


class Table(NamedTuple):
    file: Path
    sheet: str | None
    """None for the sheet that the file's name alone gives."""
    rows: list[Row]
    headings: dict[str, str]
    """Each field's heading as written, or its position."""
    warnings: list[str]
    unused: list[str]
    """A warning about columns that no field takes, if there are any."""


def raise_together(path: object, problems: Sequence[str]) -> None:
    if problems:
        more = f" And {len(problems) - _MOST_PROBLEMS} more." if len(problems) > _MOST_PROBLEMS else ""
        raise PixeltoolsError(f"{path}: {' '.join(problems[:_MOST_PROBLEMS])}{more}")


def read_table(path: str | os.PathLike[str], schema: Schema, options: SheetOptions) -> Table:
    """`path` may end in `#Sheet`."""
    choice = ColumnChoice(schema, options.columns)
    if options.encoding:
        check_encoding(options.encoding)
    place = place_of(path)
    data = read_bytes(place.file)
    try:
        limit = schema.most_rows + SEARCH
        sheet, name = open_sheet(place, data, options.encoding, choice.vocabulary, limit + 1)
        if len(sheet.lines) > limit:
            raise PixeltoolsError(f"it has more than {schema.most_rows:,} rows. Split it.")
        if options.no_header:
            sheet.has_headings = False
        rows, headings, unused = _interpreted(sheet, schema, choice)
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{place.file}: {error}") from None
    warnings, unused = ([f"{place.file.name}: {one}" for one in some] for some in (sheet.warnings, unused))
    return Table(place.file, name, rows, headings, warnings, unused)


def _interpreted(
    sheet: Sheet, schema: Schema, choice: ColumnChoice
) -> tuple[list[Row], dict[str, str], list[str]]:
    """The rows, the headings and the warning about unused columns. Other warnings are added to the sheet's."""
    width = max((max(line.cells, default=0) + 1 for line in sheet.lines), default=1)
    heading_line, body = _headings_and_body(sheet, choice)
    used = sorted({place for line in body for place in line.cells} - choice.ignored(heading_line, width))
    places = choice.places(heading_line, width)
    if not places and schema.every_cell and not (len(used) == 2 and sheet.delimiter == "\t"):
        return _every_cell(sheet, body, used, next(iter(schema.fields)))
    if not places:
        lines = [heading_line, *body] if heading_line else body
        places = headless.usual_places(lines, used, schema, is_certain=sheet.has_headings is False)
    if body and not heading_line and sheet.has_headings is None:
        sheet.warnings.append(headless.assumption(body[0], places))
    if heading_line:
        _check_lengths(body, heading_line)

    names = {place: f"no. {place + 1}" for place in range(width)} | (
        heading_line.cells if heading_line else {}
    )
    pictures = _pictures(sheet, body, places, schema)
    rows = [_row(line, places, pictures.get(line.number, {})) for line in body]
    left = [names[place] for place in used if all(place != found[0] for found in places.values())]
    unused = [f"no use is made of the column{'s' if len(left) > 1 else ''} {quoted(left)}."] if left else []
    if left and heading_line and len(heading_line.cells) == 2 and not choice.given:
        unused[0] += f" If row {heading_line.number} holds no headings, add --no-header."
    return rows, {field: names[found[0]] for field, found in places.items()}, unused


def _headings_and_body(sheet: Sheet, choice: ColumnChoice) -> tuple[Line | None, list[Line]]:
    vocabulary = choice.vocabulary
    if sheet.has_headings is not False:
        line = find_headings(sheet.lines, vocabulary) or _unknown_headings(sheet, bool(vocabulary.named))
        if line:
            return line, passing_over.below_headings(
                sheet.lines, line, vocabulary.score(line), sheet.warnings
            )
    return None, passing_over.below_title(sheet.lines, sheet.warnings)


def _unknown_headings(sheet: Sheet, are_expected: bool) -> Line | None:
    """The first row of several cells, if it heads the others for all that none of its words is known."""
    start = next((at for at, line in enumerate(sheet.lines[:SEARCH]) if len(line.cells) > 1), 0)
    if not (lines := sheet.lines[start:]):
        return None
    if are_expected:
        return lines[0]
    if names_languages(lines[0].cells.values()) or (
        len(lines[0].cells) > 1 and any(headless.heads_numbers(lines, place) for place in lines[0].cells)
    ):
        sheet.warnings.append(f"{lines[0].text} was taken for the headings. If it has none, add --no-header.")
        return lines[0]
    return None


def _every_cell(
    sheet: Sheet, body: list[Line], used: list[int], field: str
) -> tuple[list[Row], dict[str, str], list[str]]:
    if body and sheet.has_headings is None:
        sheet.warnings.append(
            f"it has no known heading, so every cell from {body[0].text} on is an entry. "
            f"To take one column, add --column {field}=1."
        )
    cells = ((line.number, cell) for line in body for place, cell in line.cells.items() if place in used)
    return [Row(number, {field: cell}, {}, {}) for number, cell in cells], {field: field}, []


def _check_lengths(body: list[Line], headings: Line) -> None:
    length = headings.length
    if length and (longer := [line.number for line in body if max(line.cells, default=0) >= length]):
        raise PixeltoolsError(
            f"there are more cells than headings in {rows_named(longer)}. Quote text that holds a comma."
        )


def _row(line: Line, places: _Places, pictures: dict[str, Embedded]) -> Row:
    cells = {field: line.cells[best] for field, (best, *_) in places.items() if best in line.cells}
    others = {
        field: [line.cells[at] for at in found[1:] if at in line.cells] for field, found in places.items()
    }
    return Row(line.number, cells, pictures, {field: found for field, found in others.items() if found})


def _pictures(
    sheet: Sheet, body: list[Line], places: _Places, schema: Schema
) -> dict[int, dict[str, Embedded]]:
    """By row and field. A column of pictures needs no heading, but one that lies over text is decoration."""
    fields = {found[0]: field for field, found in places.items()}
    numbers = {line.number for line in body}
    spare = sorted({column for number, column in sheet.pictures if number in numbers} - fields.keys())
    fields |= zip(spare, (field for field in schema.picture_fields if field not in places), strict=False)
    found: dict[int, dict[str, Embedded]] = {}
    unused = []
    for (number, column), picture in sheet.pictures.items():
        if number in numbers and fields.get(column) in schema.picture_fields:
            found.setdefault(number, {})[fields[column]] = picture
        elif number in numbers and schema.picture_fields:
            unused.append(number)
    if unused:
        sheet.warnings.append(
            f"no use is made of a picture in {rows_named(sorted(set(unused)))}. "
            f"Put it in a column headed {schema.picture_fields[0]!r}."
        )
    return found
