"""Reading the teacher's class list. It is never written."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from procedural.tables import Row, raise_together, read_table

MOST_STUDENTS = 5000
_FIELDS = {
    "name": (
        "full name",
        "student name",
        "student",
        "last, first",
        "name (last, first)",
        "last name, first name",
    ),
    "id": (
        "student id",
        "student number",
        "student no",
        "id number",
        "sis user id",
        "sis id",
        "user id",
        "emplid",
    ),
    "first_name": (
        "first",
        "first names",
        "legal first name",
        "student first name",
        "given name",
        "given names",
        "forename",
        "forenames",
    ),
    "last_name": ("last", "legal last name", "student last name", "surname", "family name"),
    "preferred_name": ("preferred", "preferred first name", "nickname", "goes by", "known as"),
    "email": ("email address", "mail", "student email"),
    "section": ("class section", "section number", "class"),
    "photo": ("picture", "image", "photo file", "headshot"),
}


class Student(NamedTuple):
    id: str
    name: str
    """Given name first."""
    preferred_name: str = ""
    email: str = ""
    section: str = ""
    photo: str = ""
    """As written: a path from the roster's folder."""

    @property
    def short_name(self) -> str:
        return self.preferred_name or self.name


@dataclass(frozen=True)
class Roster:
    path: Path
    students: tuple[Student, ...]
    warnings: tuple[str, ...] = ()

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, columns: dict[str, str] | None = None) -> "Roster":
        """From a CSV file or workbook. Without an id column, names serve as ids."""
        table = read_table(Path(path), _FIELDS, most_rows=MOST_STUDENTS, renamed=columns)
        if not {"name", "first_name"} & set(table.headings):
            advice = "Use --column name=HEADING, or --column first_name=HEADING."
            raise PixeltoolsError(f"{path} has no column of names or first names. {advice}")
        students, problems, first_rows = [], [], dict[str, int]()
        has_ids = "id" in table.headings
        for row in table.rows:
            name = _name_in(row)
            if name == "Points Possible":  # Canvas puts this under the headings.
                continue
            key = row.cells.get("id", "") if has_ids else name
            if not name or not key:
                problems.append(
                    f"Row {row.number} has no {'id' if name else 'name'}. Fill it in, or remove the row."
                )
            elif has_ids and re.fullmatch(r"\d[.,]\d+E\+\d+", key):
                problems.append(
                    f"Row {row.number} has the id {key}, which Excel has rounded. Export the list again."
                )
            elif (earlier := first_rows.setdefault(key, row.number)) != row.number:
                what, advice = ("id", "Correct one") if has_ids else ("name", "Add an ID column")
                problems.append(
                    f"Row {earlier} and row {row.number} have the same {what}, {key!r}. {advice}."
                )
            students.append(Student(key, name, *(row.cells.get(field, "") for field in Student._fields[2:])))
        raise_together(path, problems or ["There are no students. Add a row for each."] * (not students))
        # Exports are full of unused columns, which matter only if one of them may be the id.
        warnings = [one for one in table.warnings if not has_ids or "no use is made" not in one]
        return cls(Path(path), tuple(students), tuple(warnings))

    def __getitem__(self, id: str) -> Student:
        for student in self.students:
            if student.id == id:
                return student
        padded = [student.id for student in self.students if student.id.lstrip("0") == id.lstrip("0")]
        hint = f" Did you mean {padded[0]!r}?" if padded else f" Ids look like {self.students[0].id!r}."
        raise PixeltoolsError(f"{self.path} has no student with the id {id!r}.{hint}")

    def in_section(self, section: str | None) -> list[Student]:
        found = [
            one
            for one in self.students
            if section is None or one.section.casefold() == section.strip().casefold()
        ]
        if not found:
            sections = sorted({one.section for one in self.students} - {""})
            hint = (
                suggestion(section or "", sections) or f" Its sections are: {', '.join(sections) or 'none'}."
            )
            raise PixeltoolsError(f"{self.path} has no section {section!r}.{hint}")
        return found


def _name_in(row: Row) -> str:
    first, last, whole = (row.cells.get(field, "") for field in ("first_name", "last_name", "name"))
    parts = [first, last]
    if whole and not (first and last):
        pieces = [piece.strip() for piece in whole.split(",")]
        suffixes = [
            piece for piece in pieces[1:] if piece.rstrip(".").lower() in ("jr", "sr", "ii", "iii", "iv")
        ]
        family, *given = (piece for piece in pieces if piece not in suffixes)
        parts = [*given, family, *suffixes, *([last] if last not in whole else [])]
    return " ".join(" ".join(parts).split())
