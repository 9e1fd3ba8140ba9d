"""From a name such as cards.csv or class.xlsx#5B to its sheet."""

import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.messages import advise
from pixeltools.runtime import quote_path

from .columns import quote_names
from .headings import SEARCH_ROWS, Vocabulary, find_headings
from .sheet import Sheet
from .text_encodings import decode
from .text_files import read_text_sheet
from .workbooks import Workbook, is_workbook, open_workbook

_MAX_SEARCHED = 100  # of a workbook's sheets


class SheetPath(NamedTuple):
    file: Path
    sheet: str | None = None

    @property
    def label(self) -> str:
        """Without its folder, for messages."""
        return self.file.name + (f"#{self.sheet}" if self.sheet else "")


def parse_sheet_path(written: str | os.PathLike[str]) -> SheetPath:
    """Split a path such as `cards.xlsx#Spells` into its file and sheet. A file whose own name holds a # comes first."""
    name = os.fspath(written)
    if not os.path.lexists(name):
        for at in reversed([at for at, character in enumerate(name) if character == "#"]):
            if os.path.isfile(name[:at]):
                return SheetPath(Path(name[:at]), name[at + 1 :] or None)
    return SheetPath(Path(name))


def open_sheet(
    place: SheetPath, data: bytes, encoding: str | None, vocabulary: Vocabulary, most_rows: int
) -> tuple[Sheet, str | None]:
    """Read at most `most_rows` of a text file or a workbook. Return the sheet, and its name if it has one."""
    if not is_workbook(data):
        if place.sheet:
            raise PixeltoolsError(f"it is text, and has no sheets. Leave off #{place.sheet}.")
        decoded = decode(data, encoding)
        sheet = read_text_sheet(decoded, place.file.suffix.lower(), vocabulary, most_rows)
        sheet.warnings[:0] = decoded.warnings
        return sheet, None

    with open_workbook(data) as book:
        name = _named_sheet(book, place.sheet) if place.sheet else _default_sheet(book, vocabulary)
        if name is None:
            return Sheet(), None
        sheet = book.read(name, most_rows)
        others = [other for other in book.visible[:_MAX_SEARCHED] if other != name and not place.sheet]
        if other := next((other for other in others if book.read(other, 1).lines), None):
            typed = quote_path(f"{place.file.name}#{other}")
            sheet.warnings.append(
                advise(f"only the sheet {name!r} is used.", "worksheet", f"For another, write {typed}.")
            )
    return sheet, name


def _default_sheet(book: Workbook, vocabulary: Vocabulary) -> str | None:
    """Find the first sheet with known headings, or else the first that holds anything."""
    filled = []
    for name in book.visible[:_MAX_SEARCHED]:
        lines = book.read(name, SEARCH_ROWS).lines
        if find_headings(lines, vocabulary):
            return name
        if lines:
            filled.append(name)
    return next(iter(filled), None)


def _named_sheet(book: Workbook, wanted: str) -> str:
    for name in book.names:
        if unicodedata.normalize("NFC", wanted).casefold().strip() == name.casefold().strip():
            return name
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(book.visible):
        return book.visible[int(wanted) - 1]
    hint = suggestion(wanted, book.names) or f" Its sheets are {quote_names(book.visible)}."
    raise PixeltoolsError(f"it has no sheet {wanted!r}.{hint}")
