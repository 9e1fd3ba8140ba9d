"""A class's stored results, each given to its student, or else to nobody."""

import re
import shlex
from collections import defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path
from typing import NamedTuple

from pixeltools.cli.terminal import counted

from .earlier_forms import earlier_ids, earlier_names
from .finding import without_accents
from .results import Player, Standing, read_stored, results_path, set_aside, store_links
from .students import Roster, Student

_RESPELT = 0.85  # how alike two spellings of one name are, from 0 to 1


class Question(NamedTuple):
    """Results that may belong to a student, but whose id and name are not theirs."""

    player: Player
    games: int
    likeliest: Student | None
    """None if the player seems to have left."""


class ClassResults:
    """A result is credited to a student only if both its id and its name are theirs, or if the teacher has said so.

    Attributes:
        path: The name that the results are kept beside.
        totals: By the id of each student who has results.
        uncredited: The results of those who have left, and those that are in doubt.
        questions: What the teacher has yet to say.
        former: The players whose id and name no student has, whether or not the teacher has said who they are.
    """

    def __init__(self, roster: Roster) -> None:
        self._roster, self.path = roster, records_of(roster)
        self._stored, self._students = read_stored(self.path), _StudentIndex(roster)
        self.totals: dict[str, Standing] = {}
        self.former = [player for player in self._stored.totals if not self._students.exactly(player)]
        unclaimed: dict[Player, Standing] = {}
        for stored, standing in self._stored.totals.items():
            player = self._latest_form_of(stored)
            if student := self._students.exactly(player):
                start = Standing(student.id, student.name, enrolled=True)
                self.totals[student.id] = self.totals.get(student.id, start).plus(standing)
            else:
                unclaimed[player] = unclaimed.get(player, Standing(*player)).plus(standing)
        self.questions = [
            Question(player, standing.games, likeliest)
            for player, standing in unclaimed.items()
            if self._stored.links.get(player, player)
            is not None  # or the teacher has said that they have left
            and ((likeliest := self._likeliest(player)) or self._students.could_be(player))
        ]
        in_doubt = {question.player for question in self.questions}
        self.uncredited = [one._replace(in_doubt=player in in_doubt) for player, one in unclaimed.items()]

    def answer(self, answers: Mapping[Player, Student | None]) -> None:
        """Stores who each player is, or with None, that they have left."""
        store_links(self.path, {player: one and Player(one.id, one.name) for player, one in answers.items()})

    def start_afresh(self) -> Path:
        """For a new class under the same name. Returns where the earlier results now lie."""
        return set_aside(self.path)

    def warnings(self, roster_as_typed: str) -> list[str]:
        lines = []
        if self.questions:
            more = f" and {len(self.questions) - 1:,} more" if len(self.questions) > 1 else ""
            lines.append(
                f"{self._roster.path.name} has changed, so the results of {self.questions[0].player}{more} are "
                f"credited to nobody. To say who is who, run: pixeltools roster who {shlex.quote(roster_as_typed)}"
            )
        if self._stored.waiting:
            lines.append(
                f"{results_path(self.path)} cannot be written, so this computer is keeping "
                f"{counted(self._stored.waiting, 'game')} for it. Check its permissions."
            )
        return lines

    def _latest_form_of(self, player: Player) -> Player:
        """A class can be renumbered again and again, and also back."""
        seen = {player}
        while (
            not self._students.exactly(player) and (new := self._stored.links.get(player)) and new not in seen
        ):
            seen.add(player := new)
        return player

    def _likeliest(self, player: Player) -> Student | None:
        """The one student with that name, or else one with that id, or no id, whose name is spelt nearly so."""
        if len(namesakes := self._students.named(player.name)) == 1:
            return namesakes[0]
        if player.id == player.name:
            newcomers = {one.name: one for one in self._roster.students if one.id not in self.totals}
            close = get_close_matches(player.name, newcomers, cutoff=_RESPELT)
            return next((newcomers[name] for name in close if _letters(name) != _letters(player.name)), None)
        return next(
            (one for one in self._students.with_id(player.id) if _are_akin(one.name, player.name)), None
        )


class _StudentIndex:
    """The students by every id and name that their results may have."""

    def __init__(self, roster: Roster) -> None:
        self._by_id: dict[str, list[Student]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Student]] = defaultdict(list)
        for student in roster.students:
            for id in earlier_ids(roster, student):
                self._by_id[id].append(student)
            for words in set(map(_words, earlier_names(roster, student))):
                self._by_name[words].append(student)

    def with_id(self, id: str) -> list[Student]:
        return self._by_id.get(id, [])

    def named(self, name: str) -> list[Student]:
        unnumbered = re.sub(r" \d+$", "", name)  # A table numbers those who go by one name.
        return self._by_name.get(_words(name)) or self._by_name.get(_words(unnumbered), [])

    def exactly(self, player: Player) -> Student | None:
        """The one student whose id and name these are. Without ids, the name is both."""
        named = self.named(player.name)
        with_id = [one for one in self.with_id(player.id) or self.named(player.id) if one in named]
        found = [one for one in with_id if one.id == player.id] or with_id
        return found[0] if len(found) == 1 else None

    def could_be(self, player: Player) -> bool:
        return bool(self.with_id(player.id) or self.named(player.name))


def records_of(roster: Roster) -> Path:
    """The name that a roster's results are kept beside. A sheet that is asked for by name is a class of its own."""
    if roster.details.sheet is None:
        return roster.path
    sheet = re.sub(r"[^\w -]", lambda sign: f"%{ord(sign[0]):02X}", roster.details.sheet)
    own = roster.path.with_name(f"{roster.path.stem}#{sheet}{roster.path.suffix or '.xlsx'}")
    if results_path(own).exists():
        return own
    return own if roster.details.is_sheet_named and not _owns_the_files_results(roster) else roster.path


def _owns_the_files_results(roster: Roster) -> bool:
    """The class may have played before its sheet had to be named. Ids repeat between classes, but names do not."""
    players, students = read_stored(roster.path).totals, _StudentIndex(roster)
    return 2 * sum(bool(students.named(player.name)) for player in players) > len(players)


def _words(name: str) -> tuple[str, ...]:
    """Case, accents and the order of its words do not make another name."""
    return tuple(sorted(map(without_accents, name.replace(",", " ").split())))


def _letters(name: str) -> str:
    return re.sub(r"\d", "", name)


def _are_akin(one: str, other: str) -> bool:
    """Whether one is the other respelt, or with a name added or dropped."""
    is_part = set(_words(one)) <= set(_words(other)) or set(_words(other)) <= set(_words(one))
    return is_part or SequenceMatcher(a=one.casefold(), b=other.casefold()).ratio() >= _RESPELT - 0.1
