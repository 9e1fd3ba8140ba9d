"""The teacher's class list. It is never written."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.files import Embedded
from procedural.sheets.options import Columns, SheetOptions
from procedural.sheets.tables import Row, read_table

from .class_lists import SCHEMA, ids_in, read_enrolments
from .name_search import StudentNames, find_ids, nearest_id

_SECTION_SEPARATOR = r"\s*(?:,\s*and\s|[,;]|\sand\s)\s*"
_MAX_CANDIDATES = 8


class Student(NamedTuple):
    """One person on a roster. What the roster does not say is an empty string.

    Args:
        id: What results are stored under, with the name. It is text, so "007" stays "007".
        name: Given name first.
        preferred_name: Used at the table and on the cards, if there is one.
        email: Their address.
        section: As written, which may name several: "Lab A and Lecture".
        photo: As written: a path from the roster's folder.

    >>> Student("007", "Ada Lovelace", section="A").name
    'Ada Lovelace'
    """

    id: str
    name: str
    preferred_name: str = ""
    email: str = ""
    section: str = ""
    photo: str = ""

    @property
    def short_name(self) -> str:
        return self.preferred_name or self.name


class RosterDetails(NamedTuple):
    """What else the file said. The mappings lead to a student's id, or from it, but `headings` is by field."""

    sheet: str | None = None
    is_sheet_named: bool = False
    other_ids: Mapping[str, str] = {}
    rows: Mapping[str, Row] = {}
    portraits: Mapping[str, Embedded] = {}
    headings: Mapping[str, str] = {}


@dataclass(frozen=True)
class Roster:
    """A class list. Make one with `load`. `roster["007"]` is the student with that id.

    Attributes:
        path: The file that it was read from.
        students: Everyone on it.
        warnings: What was assumed or passed over in reading it.

    Example::

        roster = Roster.load("class.csv")
        print(len(roster.students), roster["007"].name)
    """

    path: Path
    students: tuple[Student, ...]
    warnings: tuple[str, ...] = ()
    details: RosterDetails = field(default=RosterDetails(), kw_only=True, compare=False, repr=False)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        columns: Columns | None = None,
        encoding: str | None = None,
        no_header: bool = False,
    ) -> "Roster":
        """Read a class list. Without an id column, names serve as ids.

        Args:
            path: A CSV file or workbook. It may end in `#Sheet`.
            columns: For any field, its heading or its position from 1, such as `{"id": "Matrikel"}`.
            encoding: That of a text file, if it should not be guessed.
            no_header: The first row is a student, not headings.

        Returns:
            The roster, with its `students` and `warnings`.

        Example::

            roster = Roster.load("class.csv", encoding="utf-8")
        """
        table = read_table(path, SCHEMA, SheetOptions(columns, encoding, no_header))
        found = read_enrolments(table)
        students = [
            Student(key, name, *(row.cells.get(column, "") for column in Student._fields[2:]))
            for key, name, row in found
        ]
        details = RosterDetails(
            table.sheet,
            table.place.sheet is not None,
            _unique_aliases({one.key: set(ids_in(one.row)) for one in found}),
            {one.key: one.row for one in found},
            {key: row.pictures["photo"] for key, _, row in found if row.pictures},
            table.headings,
        )
        return cls(table.file, tuple(students), tuple(table.warnings), details=details)

    def __getitem__(self, id: str) -> Student:
        """Find one student, as in `roster["007"]`.

        Args:
            id: Their cell in any column of ids, logins or email addresses.

        Returns:
            The student. If there is none, it raises `PixeltoolsError`.
        """
        key = self.details.other_ids.get(id) or id
        for student in self.students:
            if student.id == key:
                return student
        padded = [student.id for student in self.students if student.id.lstrip("0") == id.lstrip("0")]
        hint = f" Did you mean {padded[0]!r}?" if padded else f" Ids look like {self.students[0].id!r}."
        raise PixeltoolsError(f"{self.path} has no student with the id {id!r}.{hint}")

    def find(self, text: str) -> Student:
        """Find one student by what a person would type. Case, spacing and accents count only to tell two apart.

        Args:
            text: An id, a full or preferred name, "Last, First", or a given or family name that only one has.

        Returns:
            The student. If there is none, or there are several, it raises `PixeltoolsError`.

        Example::

            Roster.load("class.csv").find("lovelace").id
        """
        return find_student(self, text)

    def in_section(self, section: str | None) -> list[Student]:
        """Return a section's students, or with None, all. A student of "Lab A and Lecture" is in both."""
        if section is None:
            return list(self.students)
        pattern = rf"(?:^|{_SECTION_SEPARATOR}){re.escape(section.strip())}(?:$|{_SECTION_SEPARATOR})"
        if found := [one for one in self.students if re.search(pattern, one.section, re.IGNORECASE)]:
            return found
        sections = sections_of(self)
        hint = suggestion(section, sections) or f" Its sections are: {', '.join(sections)}."
        if not sections:
            hint = " It has none; name their column with --column section=HEADING."
        raise PixeltoolsError(f"{self.path} has no section {section!r}.{hint}")


def find_student(roster: Roster, text: str, likely: Sequence[Student] = ()) -> Student:
    """Find one student as `Roster.find` does. Of several who fit, those who are `likely` are meant."""
    if not isinstance(text, str) or not (text := text.strip()):
        raise PixeltoolsError(f"name a student by their name or id, as text, not {text!r}.")
    by_id, details = {one.id: one for one in roster.students}, roster.details
    if (key := details.other_ids.get(text) or text) in by_id:
        return by_id[key]

    for student, label in numbered_names(roster.students).items():
        if label == text != student.name:
            return student

    ids = {key: [key] for key in by_id}
    for alias, key in details.other_ids.items():
        ids[key].append(alias)
    names = {key: StudentNames(one.name, one.preferred_name, ids[key]) for key, one in by_id.items()}
    found = [by_id[key] for key in find_ids(text, names)]
    found = [one for one in found if one in likely] or found
    if len(found) == 1:
        return found[0]
    if found:
        listed = ", ".join(map(name_and_id, found[:_MAX_CANDIDATES]))
        more = f" and {len(found) - _MAX_CANDIDATES} more" if len(found) > _MAX_CANDIDATES else ""
        raise PixeltoolsError(f"{text!r} fits {listed}{more}. Give the full name or the id.")
    nearest = nearest_id(text, names)
    if nearest and text.isdecimal():
        hint = f"Did you mean {nearest!r}, {by_id[nearest].name}?"
    elif nearest:
        hint = f"Did you mean {name_and_id(by_id[nearest])}?"
    else:
        hint = f"Give a name or an id, as in {name_and_id(roster.students[0])}."
    raise PixeltoolsError(f"{roster.path.name} has no student {text!r}. {hint}")


def name_and_id(student: Student) -> str:
    return student.name if student.id == student.name else f"{student.name} ({student.id})"


def numbered_names(students: Sequence[Student]) -> dict[Student, str]:
    """Return each student's name, with (1) and (2) for namesakes, in the list's order."""
    totals, so_far = Counter(one.name for one in students), Counter[str]()
    names = {}
    for one in students:
        so_far[one.name] += 1
        names[one] = f"{one.name} ({so_far[one.name]})" if totals[one.name] > 1 else one.name
    return names


def shown_names(roster: Roster, *, with_ids: bool = False) -> dict[Student, str]:
    """Return names that the class may see. An id tells namesakes apart, but never an address or a login."""
    names = numbered_names(roster.students)
    for one, name in names.items():
        has_own_id = "id" in roster.details.rows[one.id].cells if one.id in roster.details.rows else True
        if has_own_id and "@" not in one.id and (with_ids or name != one.name):
            names[one] = name_and_id(one)
    return names


def sections_of(roster: Roster) -> list[str]:
    parts = {part for one in roster.students for part in re.split(_SECTION_SEPARATOR, one.section)}
    return sorted(parts - {""})


def files_of(roster: Roster) -> set[Path]:
    """Return the paths of the list and its photos, which no output may replace."""

    from procedural.cards.card_sheets import files_named  # `pixeltools --help` loads this module.

    photos = files_named(roster.path.parent, (student.photo for student in roster.students))
    return {roster.path.absolute(), *photos}


def _unique_aliases(aliases: Mapping[str, set[str]]) -> dict[str, str]:
    """Map each alias to its student's key, if only one student has it and it is nobody's key."""
    uses = Counter(alias for own in aliases.values() for alias in own)
    return {
        alias: key
        for key, own in aliases.items()
        for alias in own
        if uses[alias] == 1 and alias not in aliases
    }
