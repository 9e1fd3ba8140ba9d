"""Putting a table's edits into the user's own sheet, where that loses nothing."""

from dataclasses import replace

from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from procedural.sheets.delimited import NO_DELIMITER
from procedural.sheets.opening import SheetPath
from procedural.sheets.options import SheetOptions
from procedural.sheets.sheet import clean_cell
from procedural.sheets.text_encodings import decode, read_bytes
from procedural.sheets.writing import as_text, rewrite_rows

from .card_tables import CardTable
from .open_sheets import OpenSheet, read_sheet


def edited_file(
    sheet: OpenSheet, table: CardTable, options: SheetOptions, workspace: Workspace
) -> bytes | None:
    """Return the sheet's file with the edits, or None unless that reads back as the table, with these options."""
    if sheet.table and (earlier := workspace.earlier_sheets.get(sheet.table.version, {}).get(table.version)):
        # The studio itself has saved it since these edits began.
        sheet = replace(sheet, place=SheetPath(earlier), table=None)
        read_sheet(sheet, options, workspace)
    if sheet.worksheets or sheet.table is None or sheet.table.version != table.version:
        return None
    old = {row.number: row.cells for row in sheet.table.rows}
    if len(old) < len(sheet.table.rows):  # An Anki note makes several rows.
        return None
    new = {row.number: row.cells for row in table.rows if row.number}
    changed = {number: new.get(number) for number in old if new.get(number) != old[number]}
    if sheet.heading_row and table.headings != sheet.table.headings:
        changed[sheet.heading_row] = table.headings
    added = [row.cells for row in table.rows if not row.number and any(row.cells)]
    data = read_bytes(sheet.place.file)
    is_undecided = data.isascii() and b"\0" not in data and not options.encoding
    encoding = "utf-8" if is_undecided else decode(data, options.encoding).encoding
    is_plain = sheet.place.file.suffix.lower() == ".txt"
    edited = rewrite_rows(
        data, encoding, sheet.delimiter or NO_DELIMITER, changed, added, read_as=old, is_plain=is_plain
    )
    if edited is None:
        return None
    with workspace.temporary_folder() as folder:
        (trial := folder / sheet.place.file.name).write_bytes(edited)
        again = replace(sheet, place=SheetPath(trial), table=None)
        try:
            read_sheet(again, options, workspace)
        except PixeltoolsError:
            return None
    return edited if again.table and _content(again.table) == _content(table) else None


def _content(table: CardTable) -> list[dict[int, str]]:
    rows = [table.roles, *([clean_cell(as_text(cell)) for cell in row.cells] for row in table.rows)]
    return [{at: cell for at, cell in enumerate(row) if cell} for row in rows if any(row)]
