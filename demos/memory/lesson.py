"""A class's attendance, groups and teams. It knows no window."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import Any

from demos.roster.class_results import ClassResults
from demos.roster.grouping import make_groups, split_evenly
from demos.roster.students import Roster, Student, shown_names
from pixeltools import PixeltoolsError

from .rules.game import MAX_PLAYERS
from .rules.seats import Member, Seat, default_name, fill_names

TEAM_NAMES = ("Fox", "Owl", "Bear", "Otter", "Lynx", "Heron", "Hare", "Wolf")
GROUPS, TEAMS, PICK = MODES = ("Groups", "Teams", "Pick players")
GROUP_SIZES = range(2, 9)
TEAM_COUNTS = range(2, len(TEAM_NAMES) + 1)


class Lesson:
    """Who of a class is here, and who plays with whom."""

    def __init__(self, source: dict[str, Any], seed: int) -> None:
        """Load the class. `source` holds the arguments of `Roster.load`."""
        self.roster = Roster.load(**source)
        self.results = ClassResults(self.roster)
        """The results as they were when the class was opened, or when the teacher last said who is who."""
        self.names = shown_names(self.roster)
        self.settings = {"roster": os.path.abspath(self.results.path), "roster_source": source}
        """What a game needs to be recorded for this class."""
        self.section: str | None = None
        self.absent: set[str] = set()
        self.picked: list[Student] = []
        self.group_size, self.team_count = 4, min(4, max(2, len(self.roster.students) // 4))
        self.played: list[list[Student]] = []
        self._played_in_section: dict[str | None, list[list[Student]]] = {}
        self.waiting: list[list[Student]] = []
        self.teams: list[list[Student]] = []
        self.mode = GROUPS
        self._seed = seed
        self.regroup()

    @property
    def students(self) -> list[Student]:
        return self.roster.in_section(self.section)

    @property
    def present(self) -> list[Student]:
        return [student for student in self.students if student.id not in self.absent]

    def regroup(self, playing: Sequence[Student] = ()) -> None:
        """Form the waiting groups and the teams again. Groups that have played or are `playing` stay as they are."""
        present = self.present
        done = {student.id for group in (*self.played, playing) for student in group}
        to_play = [student for student in present if student.id not in done]
        if len(to_play) > 1:
            skipped = self.absent | done
            self.waiting = make_groups(
                self.roster, self.group_size, section=self.section, seed=self._seed, absent=skipped
            )
        else:  # A latecomer plays with someone who has had a game.
            partner = [student for student in present if student.id in done][:1]
            self.waiting = [to_play + partner] if to_play else []
        if playing:
            self.waiting.insert(0, list(playing))
        teams = min(self.team_count, len(present))
        self.teams = split_evenly(self.roster, present, teams, self._seed) if teams else []

    def reread_results(self) -> None:
        self.results = ClassResults(self.roster)
        self.regroup()

    def start_new_round(self) -> None:
        """Draw new groups and teams, of which none has played."""
        self._seed += 1
        self.played = []
        self.regroup()

    def choose_section(self, section: str | None) -> None:
        self._played_in_section[self.section] = self.played
        self.section, self.played = section, self._played_in_section.get(section, [])
        self.regroup()

    def toggle_absent(self, student: Student) -> None:
        self.absent ^= {student.id}
        self.regroup()

    def toggle_picked(self, student: Student) -> None:
        if student in self.picked:
            self.picked.remove(student)
        elif len(self.picked) < MAX_PLAYERS:
            self.picked.append(student)
        else:
            raise PixeltoolsError(f"A table has {MAX_PLAYERS} seats. For more students, choose Teams.")

    def note_resumed(self, seats: Sequence[Seat]) -> None:
        """Keep a resumed game's group together, even if the groups have been drawn again since it was saved."""
        ids = {seat.student for seat in seats}
        group = [student for student in self.students if student.id in ids]
        is_known = any(set(group) == set(other) for other in (*self.played, *self.waiting))
        if self.mode == GROUPS and len(group) == len(seats) > 1 and not is_known:
            self.regroup(playing=group)

    def note_finished(self, seats: tuple[Seat, ...]) -> None:
        ids = {seat.student for seat in seats}
        for group in self.waiting:
            if {student.id for student in group} == ids:
                self.waiting.remove(group)
                self.played.append(group)
                return

    def team_seats(self) -> list[Seat]:
        return [
            Seat(f"Team {name}", members=tuple(Member(one.id, one.short_name, one.name) for one in team))
            for name, team in zip(TEAM_NAMES, self.teams, strict=False)
        ]

    def identify_students(self, seats: list[Seat]) -> tuple[list[Seat], list[str]]:
        """Look each seat's name up in the class. Return the seats, and a line for each name that fails."""
        seats = [seat if all(map(self._is_enrolled, seat.students)) else Seat(seat.name) for seat in seats]
        problems = []
        for number, seat in enumerate(seats):
            name = seat.name.strip() or default_name(seat, number)
            if seat.level or seat.students:
                continue
            try:
                student = self.roster.find(name)
            except PixeltoolsError:
                problems.append(f"“{name}” is not the name of one student in {self.roster.path.name}")
                continue
            if any(student.id == member.student for other in seats for member in other.students):
                problems.append(f"{student.name} has two seats")
            else:
                seats[number] = seat_of(student)
        return seats, problems

    def _is_enrolled(self, member: Member) -> bool:
        """Whether both id and name are in this class. A seat may be left from another, and ids repeat."""
        return any((one.id, one.name) == (member.student, member.full_name) for one in self.roster.students)

    def seats_of(self, students: Sequence[Student]) -> list[Seat]:
        """Return a seat for each student. Those who go by the same name get their full ones."""
        uses = Counter(student.short_name for student in students)
        names = (one.short_name if uses[one.short_name] == 1 else self.names[one] for one in students)
        seats = [seat_of(one)._replace(name=name) for one, name in zip(students, names, strict=True)]
        return fill_names(seats)


def seat_of(student: Student) -> Seat:
    return Seat(student.short_name, student=student.id, full_name=student.name)
