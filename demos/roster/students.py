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
from pixeltools.files.reading import Embedded
from procedural.sheets.options import Columns, SheetOptions
from procedural.sheets.tables import read_table

from .class_lists import SCHEMA, enrolments_in, ids_in
from .finding import Names, ids_meant_by, nearest_id
from .results import Standing, read_totals, results_path

_BETWEEN_SECTIONS = r"\s*(?:,\s*and\s|[,;]|\sand\s)\s*"
_MOST_CANDIDATES = 8


class Student(NamedTuple):
    """One person on a roster. What the roster does not say is an empty string.

    Args:
        id: What results are stored under. It is text, so "007" stays "007".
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


class Details(NamedTuple):
    """What else the file said. The mappings lead to a student's id, or from it."""

    sheet: str | None = None
    is_sheet_named: bool = False
    other_ids: Mapping[str, str] = {}
    earlier_keys: Mapping[str, str] = {}
    portraits: Mapping[str, Embedded] = {}


@dataclass(frozen=True)
class Roster:
    """A class list. Make one with `load`.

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
    details: Details = field(default=Details(), kw_only=True, compare=False, repr=False)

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
        found = enrolments_in(table)
        students = [
            Student(key, name, *(row.cells.get(column, "") for column in Student._fields[2:]))
            for key, name, row in found
        ]
        details = Details(
            table.sheet,
            table.place.sheet is not None,
            _unambiguous({one.key: set(ids_in(one.row)) for one in found}),
            _unambiguous({one.key: one.earlier_keys for one in found}),
            {key: row.pictures["photo"] for key, _, row in found if row.pictures},
        )
        return cls(table.file, tuple(students), tuple(table.warnings), details=details)

    def __getitem__(self, id: str) -> Student:
        """Find one student, as in `roster["007"]`.

        Args:
            id: Their cell in any column of ids, logins or email addresses.

        Returns:
            The student. If there is none, it raises `PixeltoolsError`.
        """
        key = self.details.other_ids.get(id) or self.details.earlier_keys.get(id) or id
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
        """A student of "Lab A and Lecture" is in both."""
        if section is None:
            return list(self.students)
        among = re.compile(
            rf"(?:^|{_BETWEEN_SECTIONS}){re.escape(section.strip())}(?:$|{_BETWEEN_SECTIONS})", re.IGNORECASE
        )
        if found := [one for one in self.students if among.search(one.section)]:
            return found
        sections = sections_of(self)
        hint = suggestion(section, sections) or f" Its sections are: {', '.join(sections)}."
        if not sections:
            hint = " It has none; name their column with --column section=HEADING."
        raise PixeltoolsError(f"{self.path} has no section {section!r}.{hint}")


def find_student(roster: Roster, text: str, likely: Sequence[Student] = ()) -> Student:
    """Of several who fit, those who are `likely` are meant."""
    if not isinstance(text, str) or not (text := text.strip()):
        raise PixeltoolsError(f"name a student by their name or id, as text, not {text!r}.")
    by_id, details = {one.id: one for one in roster.students}, roster.details
    if (key := details.other_ids.get(text) or details.earlier_keys.get(text) or text) in by_id:
        return by_id[key]

    ids = {key: [key] for key in by_id}
    for alias, key in details.other_ids.items():
        ids[key].append(alias)
    names = {key: Names(one.name, one.preferred_name, ids[key]) for key, one in by_id.items()}
    found = [by_id[key] for key in ids_meant_by(text, names)]
    found = [one for one in found if one in likely] or found
    if len(found) == 1:
        return found[0]
    if found:
        listed = ", ".join(map(name_and_id, found[:_MOST_CANDIDATES]))
        more = f" and {len(found) - _MOST_CANDIDATES} more" if len(found) > _MOST_CANDIDATES else ""
        raise PixeltoolsError(f"{text!r} fits {listed}{more}. Give the full name or the id.")
    nearest = nearest_id(text, names)
    if nearest and text.strip().isdecimal():
        hint = f"Did you mean {nearest!r}, {by_id[nearest].name}?"
    elif nearest:
        hint = f"Did you mean {name_and_id(by_id[nearest])}?"
    else:
        hint = f"Give a name or an id, as in {name_and_id(roster.students[0])}."
    raise PixeltoolsError(f"{roster.path.name} has no student {text!r}. {hint}")


def name_and_id(student: Student) -> str:
    return student.name if student.id == student.name else f"{student.name} ({student.id})"


def sections_of(roster: Roster) -> list[str]:
    parts = {part for one in roster.students for part in re.split(_BETWEEN_SECTIONS, one.section)}
    return sorted(parts - {""})


def records_of(roster: Roster) -> Path:
    """The name that its results are kept beside. A sheet that is asked for by name is a class of its own."""
    if roster.details.sheet is None:
        return roster.path
    sheet = re.sub(r"[^\w -]", lambda sign: f"%{ord(sign[0]):02X}", roster.details.sheet)
    own = roster.path.with_name(f"{roster.path.stem}#{sheet}{roster.path.suffix or '.xlsx'}")
    if results_path(own).exists():
        return own
    return own if roster.details.is_sheet_named and not _owns_the_files_results(roster) else roster.path


def _owns_the_files_results(roster: Roster) -> bool:
    """The class may have played before its sheet had to be named. Ids repeat between classes, but names do not."""
    stored = read_totals(roster.path).values()
    names = {(one.id, name) for one in roster.students for name in (one.name, one.short_name)}
    return 2 * sum((row.id, row.name) in names for row in stored) > len(stored)


def files_of(roster: Roster) -> set[Path]:
    """The list and its photos, which no output may replace."""
    from procedural.cards.card_sheets import files_named

    photos = files_named(roster.path.parent, (student.photo for student in roster.students))
    return {roster.path.absolute(), *photos}


def totals_of(roster: Roster) -> dict[str, Standing]:
    """By id, with what is stored under a student's earlier key added in."""
    totals = read_totals(records_of(roster))
    for earlier, key in roster.details.earlier_keys.items():
        if old := totals.pop(earlier, None):
            totals[key] = totals.get(key, Standing(key, old.name)).plus(old)
    return totals


def renumbering_warnings(roster: Roster) -> list[str]:
    """Results are stored by id. If the ids are only row numbers, a new row hands them to other students."""
    stored = read_totals(records_of(roster))
    names = {one.id: (one.name, one.short_name) for one in roster.students}
    everyone = {name for own in names.values() for name in own}
    for key, row in stored.items():
        if key in names and row.name not in names[key] and row.name in everyone:
            return [
                f"{roster.path.name}: the results of id {key} were {row.name}'s, but now count for {names[key][0]}. "
                "Give each student their old id again."
            ]
    return []


def _unambiguous(aliases: Mapping[str, set[str]]) -> dict[str, str]:
    """The key of each alias that only one student has, and that is nobody's key."""
    uses = Counter(alias for own in aliases.values() for alias in own)
    return {
        alias: key
        for key, own in aliases.items()
        for alias in own
        if uses[alias] == 1 and alias not in aliases
    }
