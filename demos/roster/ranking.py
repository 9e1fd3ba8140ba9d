"""Standings."""

from .results import Standing
from .students import Roster, totals_of


def standings(roster: Roster) -> list[Standing]:
    """Everyone on the roster, best first, and then those with results who have left it."""
    totals = totals_of(roster)
    rows = [
        totals.pop(student.id, Standing(student.id, ""))._replace(name=student.name, enrolled=True)
        for student in roster.students
    ]
    return sorted(
        [*rows, *totals.values()],
        key=lambda row: (not row.enrolled, -row.wins, -row.cards, -row.games, row.name, row.id),
    )
