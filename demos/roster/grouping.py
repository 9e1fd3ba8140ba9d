"""Groups of nearly equal size and strength."""

import math
import random
from collections.abc import Iterable, Sequence

from pixeltools import PixeltoolsError

from .class_results import ClassResults
from .students import Roster, Student, find_student

_PRIOR_TURNS = 4  # So that one lucky turn does not make a champion.


def make_groups(
    roster: Roster,
    size: int = 4,
    *,
    section: str | None = None,
    seed: int | None = None,
    absent: Iterable[str] = (),
) -> list[list[Student]]:
    """Share a class out into groups. Each gets a share of strong and weak players.

    Args:
        roster: The class. Strength comes from the results stored beside it.
        size: The most students in a group. Groups differ by at most one.
            Nobody is left alone, so with 2 and an odd number of students, one group has three.
        section: Take only this section's students.
        seed: The same seed and results give the same groups. None gives new ones each time.
        absent: The ids or names of students to leave out, as `Roster.find` takes them.

    Returns:
        The groups, each in order of name.

    Example::

        for group in make_groups(Roster.load("class.csv"), 3, seed=1):
            print([student.name for student in group])
    """
    if not isinstance(size, int) or size < 1:
        raise PixeltoolsError(f"a group's size is a whole number from 1, not {size!r}.")
    enrolled = roster.in_section(section)
    away = {find_student(roster, one, enrolled) for one in ([absent] if isinstance(absent, str) else absent)}
    if not (present := [student for student in enrolled if student not in away]):
        raise PixeltoolsError("every student is absent, so there is nobody to put in a group.")
    count = math.ceil(len(present) / size)
    if size > 1:
        count = min(count, max(len(present) // 2, 1))
    return split_evenly(roster, present, count, seed)


def split_evenly(
    roster: Roster, students: Sequence[Student], count: int, seed: int | None
) -> list[list[Student]]:
    """Split the students into exactly `count` groups, as even in size and strength as can be."""
    if not isinstance(count, int) or not 1 <= count <= len(students):
        raise PixeltoolsError(
            f"cannot make {count!r} groups of {len(students)} students. Each group needs at least one."
        )
    totals = ClassResults(roster).totals
    turns = sum(one.turns for one in totals.values())
    average = sum(one.cards for one in totals.values()) / 2 / max(turns, 1)

    def strength(student: Student) -> float:
        """Return how much more often than the class's average their turns match."""
        total = totals.get(student.id)
        return (total.cards / 2 - average * total.turns) / (total.turns + _PRIOR_TURNS) if total else 0

    ranked = sorted(random.Random(seed).sample(students, len(students)), key=strength, reverse=True)
    groups: list[list[Student]] = [[] for _ in range(count)]
    for start in range(0, len(ranked), len(groups)):
        # The strongest who are left go to the groups that are weakest so far.
        neediest = sorted(groups, key=lambda group: sum(map(strength, group)))
        for group, student in zip(neediest, ranked[start:], strict=False):
            group.append(student)
    # Sorted by name, since the order of picking would betray the ranks.
    return [sorted(group, key=lambda student: (student.name, student.id)) for group in groups]
