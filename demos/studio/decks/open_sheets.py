"""The sheets that a deck is made from, as tables, also where they make no cards yet."""

import hashlib
import io
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from pixeltools.files import Embedded
from procedural.cards.card import MAX_CARDS
from procedural.cards.card_sheets import pictures_in
from procedural.cards.custom.entries import SCHEMA
from procedural.cards.layouts.blocks import sheets_of
from procedural.cards.layouts.problems import Problems
from procedural.cards.layouts.reading import read_layout
from procedural.cards.layouts.rows import find_columns
from procedural.cards.layouts.templates import fold_name, sole_placeholder
from procedural.cards.manifest import is_export
from procedural.sheets.columns import ColumnChoice
from procedural.sheets.opening import SheetPath, open_sheet, parse_sheet_path
from procedural.sheets.options import SheetOptions
from procedural.sheets.sheet import SheetLine
from procedural.sheets.tables import read_table
from procedural.sheets.text_encodings import check_encoding, read_bytes
from procedural.sheets.workbooks import is_workbook, open_workbook

from .card_tables import CardTable, TableRow
from .choices import FOLDER_SHEET, DeckChoices

_MAX_COLUMNS = 200


@dataclass
class OpenSheet:
    place: SheetPath
    names: list[str] | None = None
    """The columns that a layout asks for."""
    picture_names: list[str] = field(default_factory=lambda: list(SCHEMA.picture_fields))
    written: str = ""
    """As the layout names it."""
    is_folder: bool = False
    table: CardTable | None = None
    """None if not even its cells can be read."""
    heading_row: int = 0
    delimiter: str | None = None
    worksheets: list[str] = field(default_factory=list)
    worksheet: str | None = None


def open_sheets(choices: DeckChoices, workspace: Workspace) -> list[OpenSheet]:
    """Read the sheets' files. What is wrong with them is left for the deck to report."""
    sheets: list[OpenSheet] = []
    with suppress(PixeltoolsError, OSError):
        for sheet in _find_sheets(choices):
            if workspace.has_id(sheet.place.file) and all(sheet.place != other.place for other in sheets):
                sheets.append(sheet)
    for sheet in sheets:
        with suppress(PixeltoolsError, OSError):
            if sheet.is_folder:
                sheet.table = _folder_table(sheet.place.file.parent)
            else:
                read_sheet(sheet, choices.file_options, workspace)
    return sheets


def describe_sheet(sheet: OpenSheet, workspace: Workspace) -> dict[str, object]:
    id = workspace.id_of(sheet.place.file.parent if sheet.is_folder else sheet.place.file)
    return {
        "id": id,
        "key": f"{id}\0{sheet.place.sheet or ''}",
        "name": sheet.place.label,
        "is_folder": sheet.is_folder,
        "roles": list(SCHEMA.fields) if sheet.names is None else sheet.names,
        "picture_roles": sheet.picture_names,
        "worksheets": sheet.worksheets,
        "worksheet": sheet.worksheet,
        "table": sheet.table and sheet.table.to_json(workspace),
        "earlier_versions": list(workspace.earlier_sheets.get(sheet.table.version, ()))
        if sheet.table
        else [],
    }


def _find_sheets(choices: DeckChoices) -> Iterator[OpenSheet]:
    cards = choices.cards and choices.cards.path
    if choices.layout and choices.layout.path:
        file = read_layout(choices.layout.path, Problems(), choices.text)
        images = (rule.keys.get("image") for rules in file.layouts.values() for rule in rules)
        pictures = list(filter(None, map(sole_placeholder, images)))
        for block, path, names in sheets_of(file, choices.source, Problems()):
            own = {fold_name(name): name for name in reversed(names) if not name.startswith("card.")}
            if path and (place := parse_sheet_path(os.path.abspath(path))).file.is_file():
                yield OpenSheet(place, list(own.values())[::-1], pictures, str(block.get("data", "")))
    elif cards and cards.is_dir():
        if not is_export(cards):
            yield OpenSheet(SheetPath(cards / FOLDER_SHEET), is_folder=True)
    elif cards:
        yield OpenSheet(SheetPath(cards, choices.worksheet))


def _folder_table(folder: Path) -> CardTable:
    pictures = {f"pictures/{path.name}": path for path in pictures_in(folder)[0]}
    rows = [TableRow(0, [name, ""]) for name in pictures]
    return CardTable(["Picture", "Caption"], ["image", "title"], True, rows, pictures)


def read_sheet(sheet: OpenSheet, options: SheetOptions, workspace: Workspace) -> None:
    """Fill in the table as the library reads it, or else with its first row for headings."""
    data = read_bytes(sheet.place.file)
    if is_workbook(data):
        with open_workbook(data) as book:
            sheet.worksheets = book.visible
    if options.encoding:
        check_encoding(options.encoding)
    vocabulary = ColumnChoice(SCHEMA, None).vocabulary
    raw, sheet.worksheet = open_sheet(sheet.place, data, options.encoding, vocabulary, MAX_CARDS + 1)
    try:
        heading_line, lines, columns, pictures = _read_as_cards(sheet, options)
    except PixeltoolsError:
        start = next((at for at, line in enumerate(raw.lines) if len(line.cells) > 1), 0)
        heading_line = raw.lines[start] if raw.lines and not options.no_header else None
        lines, columns, pictures = raw.lines[start + 1 :] if heading_line else raw.lines, {}, {}
    headings = heading_line.cells if heading_line else {}
    used = [*headings, *columns.values(), *(at for line in lines for at in line.cells)]
    if (width := max(used, default=-1) + 1) > _MAX_COLUMNS:
        return
    roles = {at: role for role, at in reversed(columns.items())}
    stored = {place: _store(picture, workspace) for place, picture in pictures.items()}

    def cell(line: SheetLine, at: int) -> str:
        if (line.number, at) in stored:
            return stored[line.number, at][0]
        # A count means its number, however that is shown.
        return (roles.get(at) == "count" and line.stored.get(at)) or line.cells.get(at, "")

    sheet.heading_row, sheet.delimiter = heading_line.number if heading_line else 0, raw.delimiter
    sheet.table = CardTable(
        [headings.get(at, "") for at in range(width)],
        [roles.get(at, "") for at in range(width)],
        heading_line is not None,
        [TableRow(line.number, [cell(line, at) for at in range(width)]) for line in lines],
        dict(stored.values()),
        hashlib.sha256(data).hexdigest(),
    )


def _read_as_cards(
    sheet: OpenSheet, options: SheetOptions
) -> tuple[SheetLine | None, list[SheetLine], dict[str, int], dict[tuple[int, int], Embedded]]:
    """Return the headings, the rows, each role's column, and the pictures by row and column."""
    path = sheet.place.file.with_name(sheet.place.label)
    if sheet.names is not None:
        whole, found = find_columns(path, sheet.names, options)
        return whole.heading_line, whole.lines, found, whole.pictures
    table = read_table(path, SCHEMA, options)
    sheet.worksheet, columns = table.sheet, dict(table.columns)
    pictures = {}
    for row in table.rows:
        for role, picture in row.pictures.items():
            if role not in columns:  # A column of pictures needs no heading.
                used = [*columns.values(), *(at for line in table.lines for at in line.cells)]
                columns[role] = max(used, default=-1) + 1
            pictures[row.number, columns[role]] = picture
    return table.heading_line, table.lines, columns, pictures


def _store(picture: Embedded, workspace: Workspace) -> tuple[str, Path]:
    """Keep a workbook's picture as a file, once, and return its name in a project and its path."""
    name = f"pictures/{hashlib.sha256(picture.data).hexdigest()[:12]}{_suffix_of(picture.data)}"
    folder = workspace.path_of("uploads") / "0"
    if not (folder / name).exists():
        workspace.store(folder, name, io.BytesIO(picture.data))
    return name, folder / name


def _suffix_of(data: bytes) -> str:
    return ".jpg" if data.startswith(b"\xff\xd8") else ".png"
