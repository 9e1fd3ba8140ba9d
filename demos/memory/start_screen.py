"""The screen that asks how many are playing."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from arcade import key

from pixeltools import PixeltoolsError
from procedural.boxes import Box

from ..ui.fields import paint_field
from ..ui.look import ALERT, GOLD, MUTED, PANEL
from ..ui.screen import ENTER, Screen
from . import saves
from .computer import LEVELS
from .help import KEYS, RULES
from .rules import MOST_PLAYERS
from .seats import LONGEST_NAME, Seat, default_name, named, parse_count
from .session import Session
from .settings import Settings

QUESTION = "How many are playing?"
_KINDS = ("", *LEVELS)


class StartScreen(Screen):
    title, rules, keys = "Memory", RULES, KEYS

    def __init__(
        self, settings: Settings, seed: int, seats: Sequence[Seat] = (), *, table: Callable[[Session], Screen]
    ) -> None:
        """`table` makes the screen on which the chosen game is played."""
        super().__init__()
        self._settings, self._seed, self._table = settings, seed, table
        self._seats = [
            seat._replace(name="") if seat.name == default_name(seat, n) else seat
            for n, seat in enumerate(seats)
        ]
        self._seats += [Seat()] * (MOST_PLAYERS - len(seats))
        self._typed = self._problem = ""
        self._saved = None
        try:
            self._saved = saves.load()
        except PixeltoolsError as error:
            self._complain(str(error))
        offer = " A saved game can be resumed: press Tab, then Enter." if self._saved else ""
        self.window.announce(f"{QUESTION} Type 1 to {MOST_PLAYERS}, then Enter.{offer}")

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        count = self._count_so_far()
        columns = 1 if count <= 4 else 2 if count <= 12 else 3
        rows = math.ceil(count / columns)
        weights = (76, 50, 64, 44, (44 if columns < 3 else 38) * rows, 18, 50)
        width, height = (
            min((300 + 250 * columns) * unit, stage.width - 16),
            min((sum(weights) + 50) * unit, stage.height - 16),
        )
        panel = Box((stage.width - width) / 2, (stage.height - height) / 2, width, height)
        self._paint_hand(panel)
        stage.panel(panel, PANEL, 18 * unit)
        title, question, answer, note, seats, _, foot = panel.inset(28 * unit, 24 * unit).rows(*weights)
        stage.label("Memory", title, 54 * unit, GOLD, font="slab")
        stage.label(QUESTION, question, 26 * unit)
        field = Box(answer.centre[0] - 70 * unit, answer.top + 4, 140 * unit, answer.height - 8)
        paint_field(stage, field, self._typed, "2", active=self.focus is None)
        advice = self._problem or f"Type 1 to {MOST_PLAYERS} and press Enter. Click a seat to name it."
        stage.label(advice, note, 17 * unit, ALERT if self._problem else MUTED, font="sans")

        buttons = [("Start", self._start), ("Help", self.toggle_help)]
        buttons[:0] = [("Resume saved game", self._resume)] if self._saved else []
        for (words, action), box in zip(
            buttons, foot.columns(*(len(words) + 8 for words, _ in buttons)), strict=True
        ):
            self.button(words, box.inset(5 * unit, 0), action, main=words != "Help")
        cells = [cell for column in seats.columns(*[1] * columns) for cell in column.rows(*[1] * rows)]
        for number, cell in enumerate(cells[:count]):
            self._paint_seat(number, cell.inset(5 * unit, 3 * unit))

    def _paint_hand(self, panel: Box) -> None:
        """A few cards on either side, where there is room."""
        deck, room = self._settings.deck, panel.left
        width = min(room * 0.62, 200 * self.stage.unit)
        if width > 90:
            box = Box(0, 0, width, width * deck.size.height / deck.size.width)
            for side, x in enumerate((room / 2, self.stage.width - room / 2)):
                self.stage.card(deck.back, box, at=(x - width / 6, self.stage.height / 2 - width / 4))
                self.stage.card(
                    deck[(24 + 13 * side) % len(deck)],
                    box,
                    at=(x + width / 6, self.stage.height / 2 + width / 4),
                )

    def _paint_seat(self, number: int, box: Box) -> None:
        seat, name = self._seats[number], f"Name of player {number + 1}"
        field, _, kind = box.columns(60, 2, 38)
        self.control(name, field, partial(setattr, self, "focus", name))
        paint_field(
            self.stage, field, seat.name, default_name(seat, number), active=self.focus == name, align="left"
        )
        words = f"CPU: {seat.level}" if seat.level else "Person"
        self.button(words, kind, partial(self._next_kind, number), name=f"Kind of player {number + 1}")

    def _count_so_far(self) -> int:
        with suppress(PixeltoolsError):
            return parse_count(self._typed)
        return 2

    def _next_kind(self, number: int) -> None:
        level = _KINDS[(_KINDS.index(self._seats[number].level) + 1) % len(_KINDS)]
        self._seats[number] = self._seats[number]._replace(level=level, student="")
        self.window.announce(f"{level} computer" if level else "person")

    def takes_text(self) -> bool:
        return (self.focus or "Name").startswith("Name")

    def _edit(self, added: str, removed: int = 0) -> None:
        self._problem = ""
        if self.focus and self.takes_text():
            number = int(self.focus.split()[-1]) - 1
            name = self._seats[number].name
            self._seats[number] = self._seats[number]._replace(
                name=(name[: len(name) - removed] + added)[:LONGEST_NAME], student=""
            )
        elif added != " ":
            self.focus = None
            self._typed = (self._typed[: len(self._typed) - removed] + added)[:8]

    def typed(self, character: str) -> None:
        self._edit(character)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self._edit("", removed=1)
            self.redraw()

    def clicked(self, x: float, y: float) -> None:
        self.focus = None

    def pressed(self, symbol: int, modifiers: int) -> None:
        if symbol in ENTER:
            self._start()

    def _complain(self, problem: str) -> None:
        self._problem = problem
        self.window.announce(problem)

    def _start(self) -> None:
        try:
            count = parse_count(self._typed)
        except PixeltoolsError as error:
            self._typed, self.focus = "", None
            self._complain(str(error))
        else:
            self._play(Session(self._settings, named(self._seats[:count]), self._seed))

    def _resume(self) -> None:
        assert self._saved
        try:
            saves.check_deck(self._saved)
        except PixeltoolsError as error:
            self._complain(f"Cannot resume: {error}")
        else:
            self._play(self._saved)

    def _play(self, session: Session) -> None:
        self.window.show(self._table(session))
