"""Game results. They are stored beside the roster, and wait in the user's data folder while they cannot be."""

import hashlib
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from pixeltools import PixeltoolsError
from pixeltools.errors import file_errors
from pixeltools.files import PRIVATE_PERMISSIONS, permissions_from

from .database import open_copy, transaction

_INSERT = "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, coalesce(?, CURRENT_TIMESTAMP))"


class Player(NamedTuple):
    """Whom a result belongs to. An id alone will not do, since a class can be renumbered."""

    id: str
    name: str

    def __str__(self) -> str:
        return self.name if self.id == self.name else f"{self.name} ({self.id})"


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
        enrolled: Whether they are on the roster.
        in_doubt: Whether these results wait for the teacher to say whose they are.
    """

    id: str
    name: str
    games: int = 0
    wins: int = 0
    cards: int = 0
    turns: int = 0
    hints: int = 0
    enrolled: bool = False
    in_doubt: bool = False

    def plus(self, other: "Standing") -> "Standing":
        counts = ("games", "wins", "cards", "turns", "hints")
        return self._replace(**{name: getattr(self, name) + getattr(other, name) for name in counts})

    @property
    def match_rate(self) -> float | None:
        """The share of turns that matched, from 0 to 1. None before the first turn."""
        return self.cards / 2 / self.turns if self.turns else None


class StoredResults(NamedTuple):
    totals: dict[Player, Standing]
    links: dict[Player, Player | None]
    """Who the teacher has said that a player now is, or None for one who has left."""
    games: dict[Player, set[str]]
    waiting: int
    """How many of the games are not yet in the class's file."""


def results_path(roster: Path) -> Path:
    """Return a roster's results file. class.csv and class.xlsx share one, so saving another way loses nothing."""
    return roster.with_suffix(".results.sqlite")


def record(roster: Path, game: str, results: Sequence[Result]) -> str:
    """Store all of a game or none of it, and no second time.

    If the class's file cannot be written, the game waits: return why. Raise only if it cannot wait either.
    """
    rows = [(game, *result, None) for result in results]
    try:
        _insert(roster, rows)
    except PixeltoolsError as error:
        with suppress(OSError):
            _waiting_path(roster).parent.mkdir(parents=True, exist_ok=True)
        with transaction(_waiting_path(roster), PRIVATE_PERMISSIONS) as database:
            database.executemany(_INSERT, rows)
        return f"The result is kept until it can be recorded: {error}"
    _record_waiting(roster)
    return ""


def read_stored(roster: Path) -> StoredResults:
    """Read all of a class's results, with those that are still waiting."""
    waiting = _record_waiting(roster)
    with open_copy(results_path(roster)) as database:
        database.executemany(_INSERT, waiting)
        query = """SELECT student, name, count(*), sum(won), sum(cards), sum(turns), sum(hints)
            FROM results GROUP BY student, name ORDER BY name, student"""
        totals = {Player(*row[:2]): Standing(*row) for row in database.execute(query)}
        links = {
            Player(*row[:2]): row[2] and Player(*row[2:]) for row in database.execute("SELECT * FROM links")
        }
        games: dict[Player, set[str]] = {player: set() for player in totals}
        for game, *player in database.execute("SELECT game, student, name FROM results"):
            games[Player(*player)].add(game)
    return StoredResults(totals, links, games, len({row[0] for row in waiting}))


def store_links(roster: Path, links: Mapping[Player, Player | None]) -> None:
    """Store who each player now is. The results stay as recorded, so a wrong answer can be corrected."""
    with transaction(results_path(roster), _permissions(roster)) as database:
        rows = [(*old, *(new or (None, None))) for old, new in links.items()]
        database.executemany("INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?)", rows)


def archive_results(roster: Path) -> Path:
    """Rename the results file, so that the class starts with none. Return its new name."""
    if _record_waiting(roster):
        raise PixeltoolsError(
            f"some games have yet to be recorded in {results_path(roster)}. Make it writable first."
        )
    names = (results_path(roster.with_stem(f"{roster.stem}-earlier-{number}")) for number in count(1))
    aside = next(name for name in names if not name.exists())
    with file_errors():
        return results_path(roster).rename(aside)


def _insert(roster: Path, rows: Sequence[Sequence[Any]]) -> None:
    with transaction(results_path(roster), _permissions(roster)) as database:
        database.executemany(_INSERT, rows)


def _permissions(roster: Path) -> int:
    """Return permissions as private as the list's. For a name like class#5B.xlsx, the list is class.xlsx."""
    name = roster.stem.rpartition("#")[0] + roster.suffix
    workbook = roster.with_name(name) if "#" in roster.stem else None
    return permissions_from([roster, workbook])


def _waiting_path(roster: Path) -> Path:
    key = hashlib.sha256(os.fsencode(os.path.realpath(results_path(roster)))).hexdigest()[:16]
    return platformdirs.user_data_path("pixeltools", appauthor=False) / f"waiting-{key}.results.sqlite"


def _record_waiting(roster: Path) -> list[tuple[Any, ...]]:
    """Move the waiting results into the class's file. Return those that must go on waiting."""
    with open_copy(_waiting_path(roster)) as database:
        rows = database.execute("SELECT * FROM results").fetchall()
    if rows:
        with suppress(PixeltoolsError):
            _insert(roster, rows)
            with transaction(_waiting_path(roster), PRIVATE_PERMISSIONS) as database:
                database.executemany("DELETE FROM results WHERE game = ?", [row[:1] for row in rows])
            return []
    return rows
