"""Who is playing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion

from .computer import LEVELS
from .game import MAX_PLAYERS

MAX_NAME_LENGTH = 24


class Member(NamedTuple):
    """A student whose result is recorded, alone or in a team."""

    student: str
    name: str
    full_name: str
    """The name as the roster had it when they sat down."""


class Seat(NamedTuple):
    """A place at the table, for a person, a team or a computer."""

    name: str = ""
    level: str = ""
    """A computer's level; empty for a person."""
    student: str = ""
    """An id in a roster."""
    members: tuple[Member, ...] = ()
    """The students of a team, who take its turns in this order."""
    full_name: str = ""
    """A student's name, as the roster had it when they sat down."""

    @property
    def students(self) -> tuple[Member, ...]:
        """The students whose result is recorded."""
        return (
            (Member(self.student, self.name, self.full_name or self.name),) if self.student else self.members
        )


def parse_count(typed: str) -> int:
    """Parse a number of players. Empty text means two."""
    text = typed.strip() or "2"
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_PLAYERS):
        raise PixeltoolsError(f"Type a number of players from 1 to {MAX_PLAYERS}, not “{text}”.")
    return int(text)


def parse_seats(written: str) -> list[Seat]:
    """Parse a number of players, or names and cpu:LEVEL with commas between."""
    if re.fullmatch(r"\s*[+-]?[\d.]*\s*", written):
        return fill_names([Seat()] * parse_count(written))
    entries = written.strip(", ").split(",")
    seats = [computer_seat(entry) or Seat(entry.strip()[:MAX_NAME_LENGTH]) for entry in entries]
    parse_count(str(len(seats)))
    return fill_names(seats)


def computer_seat(entry: str) -> Seat | None:
    """Parse cpu or cpu:LEVEL. Return None for anything else."""
    kind, _, level = (part.strip() for part in entry.lower().partition(":"))
    if kind != "cpu":
        return None
    if level and level not in LEVELS:
        raise PixeltoolsError(
            f"there is no computer level {level!r}.{suggestion(level, LEVELS) or ' Use easy, normal or expert.'}"
        )
    return Seat(level=level or "normal")


def default_name(seat: Seat, number: int) -> str:
    return f"{seat.level.title()} computer" if seat.level else f"Player {number + 1}"


def clear_default_names(seats: Sequence[Seat]) -> list[Seat]:
    """Empty the names that nobody chose."""
    return [
        seat._replace(name="") if seat.name == default_name(seat, number) else seat
        for number, seat in enumerate(seats)
    ]


def fill_names(seats: Sequence[Seat]) -> list[Seat]:
    """Give every seat a name of its own: a default for an empty one, and a number for a repeated one."""
    names = [seat.name.strip() or default_name(seat, number) for number, seat in enumerate(seats)]
    return [
        seat._replace(name=f"{name} {names[: number + 1].count(name)}" if names.count(name) > 1 else name)
        for number, (seat, name) in enumerate(zip(seats, names, strict=True))
    ]
