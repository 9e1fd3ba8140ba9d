"""The ids and names under which a student's results may have been stored before, also by earlier versions."""

from collections.abc import Mapping
from contextlib import suppress

from procedural.sheets.headings import normalize_heading

from . import translations
from .class_lists import ids_in
from .names import SUFFIXES, join_name
from .students import Roster, Student

_MISREAD_CODE_PAGES = ("cp1250", "cp1254", "cp1257", "mac_roman", "iso8859_2", "cp850")
_NAME_FIELDS = ("name", "first_name", "last_name")
_TRANSLATED = {
    normalize_heading(heading) for field in _NAME_FIELDS for heading in translations.HEADINGS[field]
}


def earlier_ids(roster: Roster, student: Student) -> set[str]:
    """Return a student's id, what stood in before the list had one, and the id without its number format."""
    ids = {student.id, *_full_names(roster, student)}
    if row := roster.details.rows.get(student.id):
        ids |= {*ids_in(row), row.stored.get("id", student.id)}
    return ids


def earlier_names(roster: Roster, student: Student) -> set[str]:
    """Return a student's names, with the short one used at the table, which results of version 1 have."""
    full = _full_names(roster, student)
    row = roster.details.rows.get(student.id)
    with_id = {f"{name} ({id})" for name in full for id in (student.id, *(ids_in(row) if row else ()))}
    return full | with_id | _with_mojibake({student.short_name})


def _full_names(roster: Roster, student: Student) -> set[str]:
    row = roster.details.rows.get(student.id)
    if not row:
        return _with_mojibake({student.name})
    parts = _parts_once_read_alone(roster.details.headings, row.cells)
    return _with_mojibake({student.name, _version_1_name(row.cells), *parts})


def _parts_once_read_alone(headings: Mapping[str, str], cells: Mapping[str, str]) -> set[str]:
    """Return the parts of a name that stood for all of it, while the other part's column was not understood."""
    if any(normalize_heading(headings.get(field, "")) in _TRANSLATED for field in _NAME_FIELDS):
        return {join_name({"name": cells[field]}) for field in _NAME_FIELDS if field in cells}
    return {cells["last_name"]} if "last_name" in cells and "last_name" not in headings else set()


def _with_mojibake(names: set[str]) -> set[str]:
    """Add each name as it came out when a file in another code page was taken for Windows-1252."""
    forms = set(names)
    for name in (name for name in names if not name.isascii()):
        for code_page in _MISREAD_CODE_PAGES:
            with suppress(UnicodeError):
                forms.add(name.encode(code_page).decode("cp1252"))
    return forms


def _version_1_name(cells: Mapping[str, str]) -> str:
    """Return the name that the first release made of a row."""
    first, last, whole = (cells.get(field, "") for field in ("first_name", "last_name", "name"))
    parts = [first, last]
    if whole and not (first and last):
        pieces = [piece.strip() for piece in whole.split(",")]
        suffixes = [piece for piece in pieces[1:] if piece.rstrip(".").lower() in SUFFIXES]
        family, *given = [piece for piece in pieces if piece not in suffixes] or [""]
        parts = [*given, family, *suffixes, *([] if last in whole else [last])]
    return " ".join(" ".join(parts).split())
