"""A class's standings."""

from .class_results import ClassResults
from .results import Standing
from .students import Roster


def standings(roster: Roster) -> list[Standing]:
    """Return each student's totals over all recorded games.

    Args:
        roster: The class, beside which the results are stored.

    Returns:
        A `Standing` for everyone on the roster, best first, and then for those with results who are not on it.
        Results whose id and name no longer go together are `in_doubt`, and are credited to nobody.

    Example::

        for row in standings(Roster.load("class.csv")):
            print(row.name, row.wins, row.cards)
    """
    results = ClassResults(roster)
    rows = [results.totals.get(one.id, Standing(one.id, one.name, enrolled=True)) for one in roster.students]
    return sorted(
        [*rows, *results.uncredited],
        key=lambda row: (not row.enrolled, -row.wins, -row.cards, -row.games, row.name, row.id),
    )
