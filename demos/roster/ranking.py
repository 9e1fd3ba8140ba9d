"""Standings."""

from .results import Standing
from .students import Roster, totals_of


def standings(roster: Roster) -> list[Standing]:
    """Each student's totals over all recorded games.

    Args:
        roster: The class, beside which the results are stored.

    Returns:
        A `Standing` for everyone on the roster, best first, and then for those with results who have left it.

    Example::

        for row in standings(Roster.load("class.csv")):
            print(row.name, row.wins, row.cards)
    """
    totals = totals_of(roster)
    rows = [
        totals.pop(student.id, Standing(student.id, ""))._replace(name=student.name, enrolled=True)
        for student in roster.students
    ]
    return sorted(
        [*rows, *totals.values()],
        key=lambda row: (not row.enrolled, -row.wins, -row.cards, -row.games, row.name, row.id),
    )
