"""What the memory game's screens share, and how each asks for another."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

from demos.memory.game_setup import GameSetup
from demos.memory.rules.seats import Seat
from demos.memory.session import Session
from demos.memory.storage import saves
from demos.ui.screen import Screen
from pixeltools import PixeltoolsError
from pixeltools.errors import counted, series


class Navigation(Protocol):
    """What a screen may ask of `Navigator`, which it cannot import without a cycle."""

    setup: GameSetup

    def to_start(self) -> None: ...
    def to_class(self, view: str | None = None) -> None: ...
    def to_table(self, session: Session) -> None: ...
    def to_result(self, session: Session, problem: str, best: str) -> None: ...
    def choose_cards(self) -> None: ...
    def choose_language(self) -> None: ...
    def choose_roster(self) -> None: ...


class MemoryScreen(Screen):
    title = "Memory"
    rules = (
        "Turn up two cards. If they belong together, you win both and go again. "
        "Otherwise press Turn over, and the next player goes. Most cards wins. "
        "Playing cards match by rank and colour (hearts with diamonds, spades with clubs), and the two jokers match."
    )
    keys: ClassVar[tuple[tuple[str, str], ...]] = (
        ("Arrows, Space", "Choose and turn a card"),
        ("T", "Turn over"),
        ("H", "With one card up, show its match; three each"),
        ("Ctrl+R, Ctrl+N", "Restart, new game"),
        ("Ctrl+Z", "Undo a restart"),
    )

    def __init__(self, navigator: Navigation) -> None:
        super().__init__()
        self.navigator, self.setup = navigator, navigator.setup
        self.problem = ""

    def show_error(self, problem: str) -> None:
        self.problem = problem
        self.window.announce(problem)

    def deal(self, seats: Sequence[Seat]) -> None:
        """Start a game. For a class whose results are in doubt, ask who is who instead."""
        if self.setup.lesson and self.setup.lesson.results.questions:
            self.navigator.to_class()
        else:
            self.navigator.to_table(self.setup.deal(seats))

    def close_class(self) -> None:
        self.setup.close_class()
        self.navigator.to_start()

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
