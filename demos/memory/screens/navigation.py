"""What the memory game's screens share, and how each asks for another."""

from collections.abc import Sequence
from typing import Protocol

from demos.memory.arrangements import Arrangements
from demos.memory.rules.seats import Seat
from demos.memory.session import Session
from demos.memory.storage import saves
from demos.ui.screen import Screen
from pixeltools import PixeltoolsError
from pixeltools.cli import counted
from pixeltools.errors import series

from .help import KEYS, RULES


class Navigation(Protocol):
    setup: Arrangements

    def to_start(self) -> None: ...
    def to_class(self, view: str | None = None) -> None: ...
    def to_table(self, session: Session) -> None: ...
    def to_result(self, session: Session, remark: str) -> None: ...
    def choose_cards(self) -> None: ...
    def choose_roster(self) -> None: ...


class MemoryScreen(Screen):
    title, rules, keys = "Memory", RULES, KEYS

    def __init__(self, navigator: Navigation) -> None:
        super().__init__()
        self.navigator, self.setup = navigator, navigator.setup
        self.problem = ""

    def show_error(self, problem: str) -> None:
        self.problem = problem
        self.window.announce(problem)

    def deal(self, seats: Sequence[Seat]) -> None:
        """Nobody plays for a class until it is known who is who."""
        if self.setup.lesson and self.setup.lesson.results.questions:
            self.navigator.to_class()
        else:
            self.navigator.to_table(self.setup.deal(seats))

    def saved_game(self) -> Session | None:
        try:
            return saves.load()
        except PixeltoolsError as error:
            self.show_error(str(error))
            return None

    def resume(self, saved: Session) -> None:
        try:
            saves.check_deck(saved)
        except PixeltoolsError as error:
            self.show_error(f"Cannot resume: {error}")
        else:
            self.navigator.to_table(saved)
            self.setup.resume(saved)


def describe_save(saved: Session) -> str:
    names = [seat.name for seat in saved.seats]
    players = series(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} others"])
    return f"The game of {players}, with {counted(len(saved.game.on_table) // 2, 'pair')} left"
