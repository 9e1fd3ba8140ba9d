"""Rows of students from a teacher's sheet, or from a gradebook such as Canvas or Google Classroom."""

import re
from collections import Counter
from itertools import product
from typing import NamedTuple

from pixeltools import PixeltoolsError
from procedural.sheets.headings import normalize_heading
from procedural.sheets.options import Schema
from procedural.sheets.sheet import name_rows
from procedural.sheets.tables import Row, Table, raise_together

from . import translations
from .label_rows import drop_label_rows
from .names import contains_words, join_name

MAX_STUDENTS = 5000
_HEADINGS = {
    "name": (
        *("full name", "student name", "student", "last, first", "name (last, first)"),
        *("last name, first name", "first name / last name", "first name / surname"),
    ),
    "id": (
        *("student id", "student number", "student no", "id number"),
        *("sis user id", "sis id", "user id", "emplid", "orgdefinedid", "unique user id"),
    ),
    "first_name": (
        *("first", "first names", "legal first name", "student first name"),
        *("given name", "given names", "forename", "forenames"),
    ),
    "last_name": ("last", "legal last name", "student last name", "surname", "family name"),
    "preferred_name": ("preferred", "preferred first name", "nickname", "goes by", "known as"),
    "email": ("email address", "mail", "student email"),
    "login": ("username", "sis login id", "login id", "integration id"),
    "section": (
        *("class section", "section name", "section number", "class"),
        *("sections", "groups", "child course id"),
    ),
    "photo": ("picture", "image", "photo file", "headshot"),
}
SCHEMA = Schema(
    {field: (*usual, *translations.HEADINGS.get(field, ())) for field, usual in _HEADINGS.items()},
    essential=("name", "first_name"),
    most_rows=MAX_STUDENTS,
    picture_fields=("photo",),
    dispensable=("preferred_name", "email", "login", "photo"),
)
_ADDRESS = re.compile(r"[<(]?([^\s<>(),;]{1,64}@[\w.-]+)[>)]?")
_PREVIEW_USER = re.compile(r"^test student$|_previewuser\b|^[0-9a-f]{40}$", re.IGNORECASE)


class Enrolment(NamedTuple):
    key: str
    """What results are stored under: the id, or else the name."""
    name: str
    row: Row


def read_enrolments(table: Table) -> list[Enrolment]:
    """Find the students in a table. Add to its warnings, and raise all its problems together."""
    if not set(SCHEMA.essential) & set(table.headings):
        advice = "Use --column name=HEADING, or --column first_name=HEADING."
        raise PixeltoolsError(f"{table.file} has no column of names or first names. {advice}")
    _remove_brightspace_marks(table)
    _find_surnames(table)
    named = _students_rows(table)
    namesakes = Counter(name for name, _ in named)
    enrolments, problems, first_rows = [], [], dict[str, int]()
    for name, row in named:
        if "E+" in row.cells.get("id", "") and "id" in row.stored:
            row.cells["id"] = row.stored["id"]  # Only its format rounds it.
        key = row.cells.get("id") or (next(iter(ids_in(row)), name) if namesakes[name] > 1 else name)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", key):
            problems.append(
                f"Row {row.number} has the id {key}, which Excel has rounded. Export the list again."
            )
        elif (earlier := first_rows.setdefault(key, row.number)) != row.number:
            what, advice = ("name", "Add an ID column") if key == name else ("id", "Correct one")
            problems.append(f"Row {earlier} and row {row.number} have the same {what}, {key!r}. {advice}.")
        enrolments.append(Enrolment(key, name, row))
    if not enrolments:
        problems.append("There are no students. Add a row for each.")
    raise_together(table.file, problems)

    without_id = [one.row.number for one in enrolments if "id" not in one.row.cells]
    if 0 < len(without_id) < len(enrolments):
        table.warn(f"there is no id in {name_rows(without_id)}, so a name or an email address stands in.")
    # Exports are full of unused columns, which matter only if one of them may be the id.
    if not {"id", "email", "login"} & set(table.headings):
        table.warn_of_unused_columns()
    return enrolments


def _students_rows(table: Table) -> list[tuple[str, Row]]:
    """Return the name and row of each student, once, without a gradebook's labels and test users."""
    named: list[tuple[str, Row]] = []
    nameless, previews, repeats, seen = [], [], [], set()
    for row in drop_label_rows(table):
        _move_address_out_of_name(row.cells)
        name, details = join_name(row.cells), tuple(row.cells.items())
        if not name:
            nameless.append(row.number)
        elif _PREVIEW_USER.search(name) or _PREVIEW_USER.search(row.cells.get("login", "")):
            previews.append(row.number)
        elif details in seen and ids_in(row) and table.unused:
            repeats.append(row.number)  # Schoology and Teams write a row for each grade.
        else:
            named.append((name, row))
            seen.add(details)
    for numbers, why in (
        (nameless, "no name"),
        (previews, "the course's test student"),
        (repeats, "a student who is listed above"),
    ):
        if numbers:
            table.warn(f"passed over {name_rows(numbers)}, with {why}.")
    bare = [row.number for _, row in named if len(row.cells) == 1]
    if (
        (table.unused or "email" in table.headings)
        and len(table.headings) > 2
        and 0 < len(bare) < len(named) / 2
    ):
        table.warn(f"there is only a name in {name_rows(bare)}, which counts as a student all the same.")
    return named


def _remove_brightspace_marks(table: Table) -> None:
    """Take the # off Brightspace's ids and logins, where it keeps Excel from dropping zeros."""
    headings = {normalize_heading(heading) for heading in (*table.headings.values(), *table.unused)}
    if not headings & {"orgdefinedid", "endoflineindicator"}:
        return
    for row, field in product(table.rows, ("id", "login")):
        written = row.cells.pop(field, "")
        if value := written.removeprefix("#"):
            row.cells[field] = value
            row.alternatives.setdefault(field, []).append(written)  # Earlier results may have it.


def _find_surnames(table: Table) -> None:
    """Take "Name" for the family name if it stands beside the given name alone, as in Name and Vorname."""
    if "last_name" in table.headings or "first_name" not in table.headings:
        return
    both = [row.cells for row in table.rows if {"name", "first_name"} <= row.cells.keys()]
    is_whole = ["," in cells["name"] or contains_words(cells["name"], cells["first_name"]) for cells in both]
    # A whole name may differ from the given one, as Robert Lee does from Bob.
    if not any(is_whole) and any(" " not in cells["name"] for cells in both):
        for row in table.rows:
            if "name" in row.cells and row.cells["name"] != row.cells.get("first_name"):
                row.cells["last_name"] = row.cells.pop("name")


def _move_address_out_of_name(cells: dict[str, str]) -> None:
    """Split a name like "Ann Lee <ann@example.org>", as pasted from a mail program."""
    found = _ADDRESS.search(cells.get("name", ""))
    if found and (rest := cells["name"].replace(found[0], " ").strip(' ,;"')):
        cells["name"] = rest
        cells.setdefault("email", found[1])


def ids_in(row: Row) -> list[str]:
    """Return a row's ids, email addresses and logins, in that order."""
    fields = ("id", "email", "login")
    cells = (cell for field in fields for cell in (row.cells.get(field), *row.alternatives.get(field, ())))
    return [cell for cell in cells if cell]
