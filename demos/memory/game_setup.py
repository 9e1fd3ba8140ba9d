"""All that is chosen before a game, and outlasts it. It knows no window."""

import os
from collections.abc import Container, Sequence
from contextlib import suppress
from typing import Any

from pixeltools import PixeltoolsError

from .lesson import Lesson
from .rules.seats import Seat, clear_default_names, fill_names
from .session import Session
from .settings import STANDARD_CARDS, Settings
from .storage import saves
from .storage.choices import LastChoices


class GameSetup:
    """The settings, the seats and the class, from which each game is dealt."""

    def __init__(self, settings: Settings, seed: int, choices: LastChoices | None = None) -> None:
        self.settings, self.choices = settings, choices or LastChoices()
        self.seats = self.choices.seats
        self.lesson: Lesson | None = None
        self.own_cards = settings.choice_of_cards if settings.has_own_cards else None
        """The last choice of cards that is not one of ours, to return to."""
        self.problem = ""
        """What went wrong, for the start screen to say."""
        self._seed, self._opener = seed, 0

    @classmethod
    def from_last_choices(cls, seed: int, given: dict[str, Any]) -> "GameSetup":
        """Start from the last launch's choices, overridden by the settings `given` at this one."""
        choices, problem = LastChoices.load()
        if any(given.get(name) for name in (*STANDARD_CARDS, "pairs")):
            last = _without(choices.settings, (*STANDARD_CARDS, "pairs"))
        else:  # A flag that was left off does not undo how the last cards are read.
            last, given = choices.settings, _without(given, STANDARD_CARDS)
        settings, cards_problem = _usable_settings(last, given)
        setup = cls(settings, seed, choices)
        setup.problem = cards_problem or problem
        return setup

    def change(self, **changes: Any) -> None:
        """Change settings and remember them. Nothing changes if the cards cannot be read."""
        settings = self.settings.with_changes(**changes)
        settings.check_cards()
        self.settings = settings
        self.choices.settings |= changes
        self._save_choices()

    def change_pairs(self, pairs: int) -> None:
        """Choose the number of pairs. A whole deck that is the default is kept as None, so another deals its own."""
        is_whole = pairs == self.settings.top_level_pairs == self.settings.usual_pairs
        self.change(pairs=None if is_whole else pairs)

    def change_cards(self, choice: dict[str, Any]) -> None:
        """Choose other cards. The user's own stay on offer."""
        before = self.settings
        self.change(**choice)
        if before.set_name and (before.pairs or 0) >= before.top_level_pairs:  # "All" carries over.
            self.change_pairs(self.settings.top_level_pairs)
        for settings in (before, self.settings):
            if settings.has_own_cards:
                self.own_cards = settings.choice_of_cards
        if self.settings.has_own_cards and (warnings := self.settings.warnings):
            self.problem = warnings[0] + (f" And {len(warnings) - 1} more." if len(warnings) > 1 else "")

    def pop_problem(self) -> str:
        problem, self.problem = self.problem, ""
        return problem

    def identify_students(self, seats: list[Seat]) -> tuple[list[Seat], list[str]]:
        """Look each name up in the class, if any. Return the seats, and a line for each that cannot be recorded."""
        if self.lesson:
            return self.lesson.identify_students(seats)
        strangers = [
            seat for seat in fill_names(seats) if self.settings.roster and not (seat.level or seat.students)
        ]
        return seats, [f"The class list cannot be read, so “{seat.name}” is unknown" for seat in strangers]

    def set_seats(self, seats: Sequence[Seat]) -> None:
        """Set the seats, and remember them unless they are a class's, which the next launch would not record."""
        self.seats = clear_default_names(seats)
        if not self.settings.roster:
            self.choices.seats = self.seats
            self._save_choices()

    def open_class(self, source: dict[str, Any]) -> Lesson:
        """Open a class list. `source` holds the arguments of `Roster.load`."""
        self.lesson = Lesson(source, self._seed)
        self.settings = self.settings.with_changes(**self.lesson.settings)
        return self.lesson

    def open_roster_file(self, path: str) -> None:
        self.open_class({"path": os.path.abspath(path)})
        self.choices.roster = os.path.abspath(path)
        self._save_choices()

    def close_class(self) -> None:
        self.lesson, self.seats = None, self.choices.seats
        self.settings = self.settings.with_changes(roster=None, roster_source=None)

    def _save_choices(self) -> None:
        with suppress(PixeltoolsError):  # The table says so, when it cannot save the game there.
            self.choices.save()

    def deal(self, seats: Sequence[Seat]) -> Session:
        """Deal a new game. After each finished one, the next seat opens."""
        with suppress(PixeltoolsError):  # The last chance: the first move replaces the save.
            saves.record_if_finished()
        self._seed += 1
        return Session(self.settings, seats, self._seed - 1, opener=self._opener % len(seats))

    def resume(self, session: Session) -> None:
        """Take over a resumed game's settings, seats and class, for the games that follow it."""
        settings, lesson = session.settings, self.lesson
        self.settings, self.seats, self._opener = settings, clear_default_names(session.seats), session.opener
        self.own_cards = settings.choice_of_cards if settings.has_own_cards else self.own_cards
        self._seed = max(self._seed, session.seed + 1)
        if not settings.roster:
            self.lesson = None
        elif not lesson or lesson.settings["roster"] != settings.roster:
            self.lesson = None
            with suppress(PixeltoolsError):  # Its results are recorded all the same.
                reopened = Lesson(settings.roster_source or {"path": settings.roster}, self._seed)
                self.lesson = reopened if reopened.settings["roster"] == settings.roster else None
        if self.lesson:
            self.lesson.note_resumed(session.seats)
        if session.game.over:
            self.note_finished(session)

    def note_finished(self, session: Session) -> None:
        self._opener = session.opener + 1
        if self.lesson:
            self.lesson.note_finished(session.seats)


def _usable_settings(last: dict[str, Any], given: dict[str, Any]) -> tuple[Settings, str]:
    """Keep as many of the last choices as still work, since files may have moved. Also say what did not."""
    problem = ""
    for dropped in ((), STANDARD_CARDS, ("theme",), (*STANDARD_CARDS, "theme")):
        settings = Settings(**_without(last, dropped) | given)
        try:
            settings.check_cards()
        except PixeltoolsError as error:
            problem, failure = problem or f"The last cards cannot be used: {error}", error
        else:
            return settings, problem
    raise failure


def _without(settings: dict[str, Any], names: Container[str]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in names}
