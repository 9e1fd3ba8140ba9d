"""Crediting a class's stored results to its students."""

import re
from collections import defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher, get_close_matches
from pathlib import Path
from typing import NamedTuple

from pixeltools.errors import counted
from pixeltools.runtime import quote_path

from .aliases import earlier_ids, earlier_names
from .name_search import without_accents
from .results import Player, Standing, archive_results, read_stored, results_path, store_links
from .students import Roster, Student

_MIN_SIMILARITY = 0.75  # how alike two spellings of one name are, from 0 to 1


class IdentityQuestion(NamedTuple):
    """Results that may belong to a student, but whose id and name are not theirs."""

    player: Player
    games: int
    likeliest: Student | None
    """None if the player seems to have left."""


class ClassResults:
    """A class's results. One is credited to a student only if both id and name are theirs, or the teacher says so.

    Attributes:
        path: The name that the results are kept beside.
        totals: By the id of each student who has results.
        uncredited: The results of those who have left, and those that are in doubt.
        questions: What the teacher has yet to say.
        former: The players whose id and name no student has, whether or not the teacher has said who they are.
    """

    def __init__(self, roster: Roster) -> None:
        self._roster, self.path = roster, class_path_of(roster)
        self._stored, self._students = read_stored(self.path), _StudentIndex(roster)
        self.totals: dict[str, Standing] = {}
        self.former = [player for player in self._stored.totals if not self._students.exactly(player)]
        unclaimed: dict[Player, Standing] = {}
        games_of: dict[Student | Player, set[str]] = defaultdict(set)
        for stored, standing in self._stored.totals.items():
            player = self._latest_form_of(stored)
            student = self._students.exactly(player)
            games_of[student or player] |= self._stored.games[stored]
            if student:
                start = Standing(student.id, student.name, enrolled=True)
                self.totals[student.id] = self.totals.get(student.id, start).plus(standing)
            else:
                unclaimed[player] = unclaimed.get(player, Standing(*player)).plus(standing)
        self.questions: list[IdentityQuestion] = []
        for player, standing in unclaimed.items():
            has_left = player in self._stored.links and self._stored.links[player] is None
            likeliest = self._likeliest(player)
            if not has_left and (likeliest or self._students.could_be(player)):
                were_opponents = likeliest and games_of[likeliest] & games_of[player]
                suggestion = None if were_opponents else likeliest
                self.questions.append(IdentityQuestion(player, standing.games, suggestion))
        in_doubt = {question.player for question in self.questions}
        self.uncredited = [one._replace(in_doubt=player in in_doubt) for player, one in unclaimed.items()]

    def answer(self, answers: Mapping[Player, Student | None]) -> None:
        """Store who each player is, or with None, that they have left."""
        store_links(self.path, {player: one and Player(one.id, one.name) for player, one in answers.items()})

    def start_afresh(self) -> Path:
        """Set the results aside, for a new class under the same name. Return where they now lie."""
        return archive_results(self.path)

    def warnings(self, roster_as_typed: str) -> list[str]:
        lines = []
        if self.questions:
            more = f" and {len(self.questions) - 1:,} more" if len(self.questions) > 1 else ""
            lines.append(
                f"{self._roster.path.name} has changed, so the results of {self.questions[0].player}{more} are "
                f"credited to nobody. To say who is who, run: pixeltools roster who {quote_path(roster_as_typed)}"
            )
        if self._stored.waiting:
            lines.append(
                f"{results_path(self.path)} cannot be written, so this computer is keeping "
                f"{counted(self._stored.waiting, 'game')} for it. Check its permissions."
            )
        return lines

    def _latest_form_of(self, player: Player) -> Player:
        """Follow the teacher's answers to a player's latest id and name. A class can also be renumbered back."""
        seen = {player}
        while (
            not self._students.exactly(player) and (new := self._stored.links.get(player)) and new not in seen
        ):
            seen.add(player := new)
        return player

    def _likeliest(self, player: Player) -> Student | None:
        """Suggest the one student with that name, or else one with that id, or no id, and a similar name."""
        if len(namesakes := self._students.named(player.name)) == 1:
            return namesakes[0]
        if player.id != player.name:
            candidates = self._students.with_id(player.id)
        else:
            newcomers = {one.name: one for one in self._roster.students if one.id not in self.totals}
            close = get_close_matches(player.name, newcomers, cutoff=_MIN_SIMILARITY)
            unnumbered = _without_digits(player.name)
            candidates = [newcomers[name] for name in close if _without_digits(name) != unnumbered]
        return next((one for one in candidates if _are_similar(one.name, player.name)), None)


class _StudentIndex:
    """The students by every id and name that their results may have."""

    def __init__(self, roster: Roster) -> None:
        self._by_id: dict[str, list[Student]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Student]] = defaultdict(list)
        for student in roster.students:
            for id in {id.casefold() for id in earlier_ids(roster, student)}:
                self._by_id[id].append(student)
            for words in set(map(_words, earlier_names(roster, student))):
                self._by_name[words].append(student)

    def with_id(self, id: str) -> list[Student]:
        return self._by_id.get(id.casefold(), [])

    def named(self, name: str) -> list[Student]:
        unnumbered = re.sub(r" \d+$", "", name)  # A table numbers those who go by one name.
        return self._by_name.get(_words(name)) or self._by_name.get(_words(unnumbered), [])

    def exactly(self, player: Player) -> Student | None:
        """Return the one student whose id and name these are. Without ids, the name is both."""
        named = self.named(player.name)
        with_id = [one for one in self.with_id(player.id) if one in named]
        found = [one for one in with_id if one.id == player.id] or with_id
        return found[0] if len(found) == 1 else None

    def could_be(self, player: Player) -> bool:
        return bool(self.with_id(player.id) or self.named(player.name))


def class_path_of(roster: Roster) -> Path:
    """Return the name that a roster's results are kept beside. A sheet asked for by name is a class of its own."""
    if roster.details.sheet is None:
        return roster.path
    sheet = re.sub(r"[^\w -]", lambda sign: f"%{ord(sign[0]):02X}", roster.details.sheet)
    own = roster.path.with_name(f"{roster.path.stem}#{sheet}{roster.path.suffix or '.xlsx'}")
    if results_path(own).exists():
        return own
    return own if roster.details.is_sheet_named and not _owns_the_files_results(roster) else roster.path


def _owns_the_files_results(roster: Roster) -> bool:
    """Whether the workbook's results are this sheet's, from before it had to be named. Names tell; ids repeat."""
    players, students = read_stored(roster.path).totals, _StudentIndex(roster)
    known = [
        player
        for player in players
        if students.named(player.name)
        or any(_are_similar(one.name, player.name) for one in students.with_id(player.id))
    ]
    return bool(known) and 2 * len(known) >= len(players)


def _words(name: str) -> tuple[str, ...]:
    """Return a name's words in a form that ignores case, accents and order."""
    return tuple(sorted(map(without_accents, name.replace(",", " ").split())))


def _without_digits(name: str) -> str:
    return re.sub(r"\d", "", name)


def _are_similar(one: str, other: str) -> bool:
    """Whether one is the other respelt, or with a name added or dropped. Dan Lee is not Ann Lee respelt."""
    if set(_words(one)) <= set(_words(other)) or set(_words(other)) <= set(_words(one)):
        return True
    has_same_initials = [word[0] for word in _words(one)] == [word[0] for word in _words(other)]
    similarity = SequenceMatcher(a=one.casefold(), b=other.casefold())
    return has_same_initials and similarity.ratio() >= _MIN_SIMILARITY
