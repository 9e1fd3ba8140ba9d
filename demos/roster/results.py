"""Game results, in a SQLite file beside the roster."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError

VERSION = 1
_PATIENCE = 30  # seconds to wait for another game's write
_SCHEMA = """CREATE TABLE results (
    game TEXT NOT NULL, student TEXT NOT NULL, name TEXT NOT NULL,
    won INTEGER NOT NULL, cards INTEGER NOT NULL, turns INTEGER NOT NULL, hints INTEGER NOT NULL,
    finished TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (game, student)
)"""


class Result(NamedTuple):
    """One student in one game."""

    student: str
    name: str
    won: bool
    cards: int
    turns: int
    hints: int


class Standing(NamedTuple):
    """One student in all games.

    Attributes:
        id: The student's id.
        name: As on the roster, or as last recorded if they have left it.
        games: How many they finished.
        wins: How many they won. A tie is a win for each.
        cards: How many they won, in all games.
        turns: How often they turned up two cards.
        hints: How many they used.
        enrolled: Whether they are still on the roster.
    """

    id: str
    name: str
    games: int = 0
    wins: int = 0
    cards: int = 0
    turns: int = 0
    hints: int = 0
    enrolled: bool = False

    def plus(self, other: "Standing") -> "Standing":
        counts = ("games", "wins", "cards", "turns", "hints")
        return self._replace(**{name: getattr(self, name) + getattr(other, name) for name in counts})

    @property
    def match_rate(self) -> float | None:
        """The share of turns that matched, from 0 to 1. None before the first turn."""
        return self.cards / 2 / self.turns if self.turns else None


def results_path(roster: Path) -> Path:
    """The same for class.csv and class.xlsx, so that saving the roster another way loses nothing."""
    return roster.with_suffix(".results.sqlite")


def record(roster: Path, game: str, results: Sequence[Result]) -> None:
    """All of a game or none of it, and no second time."""
    with _opened(roster) as database:
        database.execute("BEGIN IMMEDIATE")
        if not _version(database, roster):
            database.execute(_SCHEMA)
            database.execute(f"PRAGMA user_version = {VERSION}")
        statement = "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP)"
        database.executemany(statement, [(game, *result) for result in results])
        database.execute("COMMIT")


def read_totals(roster: Path) -> dict[str, Standing]:
    if not results_path(roster).exists():
        return {}
    with _opened(roster) as database:
        query = """SELECT student, name, count(*), sum(won), sum(cards), sum(turns), sum(hints), max(rowid)
            FROM results GROUP BY student"""  # With max(), SQLite takes the name from the latest row.
        return (
            {row[0]: Standing(*row[:-1]) for row in database.execute(query)}
            if _version(database, roster)
            else {}
        )


def _version(database: sqlite3.Connection, roster: Path) -> int:
    if (version := int(database.execute("PRAGMA user_version").fetchone()[0])) > VERSION:
        raise PixeltoolsError(f"{results_path(roster)} is from a newer pixeltools. Upgrade to use it.")
    return version


@contextmanager
def _opened(roster: Path) -> Iterator[sqlite3.Connection]:
    path = results_path(roster)
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as database:
            yield database
    except sqlite3.Error as error:
        raise PixeltoolsError(
            f"cannot use {path}: {error}. Check its permissions, or restore it from a backup."
        ) from None
