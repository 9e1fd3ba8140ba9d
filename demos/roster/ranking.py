"""Standings."""

from .results import Standing, read_totals
from .students import Roster


def standings(roster: Roster) -> list[Standing]:
    """Everyone on the roster, best first, and then those with results who have left it."""
    totals = read_totals(roster.path)
    rows = [
        totals.pop(student.id, Standing(student.id, ""))._replace(name=student.name, enrolled=True)
        for student in roster.students
    ]
    return sorted(
        [*rows, *totals.values()],
        key=lambda row: (not row.enrolled, -row.wins, -row.cards, -row.games, row.name, row.id),
    )
