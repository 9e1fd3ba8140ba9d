"""What the memory game's screens share, and how each asks for another."""

from collections.abc import Sequence
from typing import Protocol

from ..ui.screen import Screen
from .arrangements import Arrangements
from .help import KEYS, RULES
from .seats import Seat
from .session import Session

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")


class Guide(Protocol):
    arrangements: Arrangements

    def to_start(self) -> None: ...
    def to_class(self, view: str | None = None) -> None: ...
    def to_table(self, session: Session) -> None: ...
    def to_result(self, session: Session, remark: str) -> None: ...
    def choose_cards(self) -> None: ...
    def choose_roster(self) -> None: ...


class MemoryScreen(Screen):
    title, rules, keys = "Memory", RULES, KEYS

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self.guide, self.arrangements = guide, guide.arrangements
        self.problem = ""

    def complain(self, problem: str) -> None:
        self.problem = problem
        self.window.announce(problem)

    def deal(self, seats: Sequence[Seat]) -> None:
        self.guide.to_table(self.arrangements.deal(seats))
