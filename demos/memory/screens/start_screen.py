"""The screen that asks how many are playing, and with what."""

import math
from contextlib import suppress
from functools import partial
from pathlib import Path

from arcade import key

from demos.memory.layout import lay_out, screen_areas
from demos.memory.rules.computer import LEVELS
from demos.memory.rules.game import MAX_PLAYERS
from demos.memory.rules.seats import MAX_NAME_LENGTH, Seat, default_name, fill_names, parse_count
from demos.memory.settings import card_choice_for
from demos.ui.screen import ENTER
from demos.ui.style import ALERT, GOLD, MUTED, PANEL
from demos.ui.widgets import grid, pager, paginate, paint_field, stepper, toolbar
from pixeltools import PixeltoolsError
from pixeltools.errors import counted
from procedural.boxes import Box

from .badges import paint_token
from .navigation import MemoryScreen, Navigation, describe_save
from .options_panel import OptionsPanel

QUESTION = "How many are playing?"
_KINDS = ("", *LEVELS)
_SEAT_ROWS = 6
_NAME_FIELD = "Name of player "


class StartScreen(MemoryScreen):
    arrows_move_focus = True

    def __init__(self, navigator: Navigation) -> None:
        super().__init__(navigator)
        seats = self.setup.seats
        self._seats = [*seats, *[Seat()] * (MAX_PLAYERS - len(seats))]
        self._usual_count, self._typed, self._page = len(seats) or 2, "", 0
        self._warned_of: list[str] = []
        self._saved = self.saved_game()
        if problem := self.setup.pop_problem():
            self.show_error(problem)
        self._options = OptionsPanel(self)
        offer = f" {describe_save(self._saved)} can be resumed: press Tab, then Enter." if self._saved else ""
        self.window.announce(f"{QUESTION} Type 1 to {MAX_PLAYERS}, then Enter.{offer}")

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        page = Box(0, 0, stage.width, stage.height).inset(
            max(12 * unit, (stage.width - 1300 * unit) / 2), max(12 * unit, (stage.height - 780 * unit) / 2)
        )
        players, _, cards = page.columns(43, 1, 56)
        for panel in (players, cards):
            stage.panel(panel, PANEL, 18 * unit)
        self._paint_players(players.inset(20 * unit, 18 * unit))
        top, _, options = cards.inset(18 * unit).rows(42, 10, 680)
        heading, tools = top.columns(55, 45)
        stage.label("Choose the cards", heading.inset(4 * unit, 0), 26 * unit, align="left")
        alone = self._seats[0] if self._count_so_far() == 1 and not self._seats[0].level else None
        self._options.paint(options, fill_names([alone])[0].name if alone else None)
        toolbar(self, tools)

    def _paint_players(self, box: Box) -> None:
        stage, unit, count = self.stage, self.stage.unit, self._count_so_far()
        title, question, answer, note, seats, pages_box, saved, foot = box.rows(
            76, 46, 60, 62, 268, 38, 114, 60
        )
        stage.label("Memory", title, 54 * unit, GOLD, font="slab")
        stage.label(QUESTION, question, 26 * unit)
        if self._saved:
            whose, _, button, _ = saved.rows(46, 5, 53, 10)
            stage.paragraph(describe_save(self._saved), whose, 17 * unit, MUTED)
            self.button("Resume saved game", button, partial(self.resume, self._saved))
        self._paint_footer(foot)

        numbers, self._page, pages = paginate(range(count), self._page, 2 * _SEAT_ROWS)
        columns = 1 if count <= _SEAT_ROWS else 2
        rows = math.ceil(len(numbers) / columns)
        cells = grid(seats._replace(height=seats.height * rows / _SEAT_ROWS), columns, rows)
        for number, cell in zip(numbers, cells, strict=False):
            self._paint_seat(number, cell.inset(3 * unit), is_narrow=columns > 1)
        turn_to = partial(setattr, self, "_page")
        pager(self, pages_box.inset(box.width / 4, 3 * unit), self._page, pages, turn_to)

        if pages == 1:
            top = cells[-1].bounds[3]
            bottom = (pages_box if self._saved else saved).bounds[3]
            self._paint_table_preview(Box(box.left, top, box.width, bottom - top).inset(30 * unit, 16 * unit))

        counter = answer.inset(answer.width / 2 - 120 * unit, 3 * unit)
        field = stepper(self, "players", counter, count, range(1, MAX_PLAYERS + 1), self._set_count)
        paint_field(stage, field, self._typed, str(self._usual_count), active=self.focus is None)
        note = note.inset(0, 5 * unit)
        stage.paragraph(self.problem or self._advice(), note, 17 * unit, ALERT if self.problem else MUTED)

    def _paint_footer(self, box: Box) -> None:
        """Draw Start and Class. A teacher who came for the cards is led back, unless students are seated here."""
        has_class, seats = self.setup.lesson is not None, self._seats[: self._count_so_far()]
        goes_back = has_class and not any(seat.students for seat in seats)
        start, _, classroom = box.columns(49, 2, 49) if has_class else box.columns(64, 2, 34)
        self.button("Start", start, self._start, main=not goes_back)
        words = "Back to class" if has_class else "Class…"
        self.button(words, classroom, self.navigator.to_class, name="Class", main=goes_back)

    def _paint_table_preview(self, box: Box) -> None:
        """Draw the table in small, if the seats leave room."""
        stage, settings = self.stage, self.setup.settings
        if box.height > 90 * stage.unit:
            count, aspect = 2 * settings.pairs_to_deal, settings.card_aspect
            table = screen_areas(stage.width, stage.height, stage.unit)[0]
            columns = lay_out(count, table, aspect).columns
            for place in lay_out(count, box, aspect, columns).places:
                stage.card(settings.deck.back, place)

    def _advice(self) -> str:
        if roster := self.setup.settings.roster:
            return f"Results are recorded for the students of {Path(roster).stem}."
        return f"Type 1 to {MAX_PLAYERS} and press Enter. Click a seat to name it."

    def _paint_seat(self, number: int, box: Box, is_narrow: bool) -> None:
        seat, name = self._seats[number], f"{_NAME_FIELD}{number + 1}"
        token, field, _, kind = box.columns(13, 53, 1, 33) if is_narrow else box.columns(10, 58, 2, 30)
        paint_token(self.stage, number, token._replace(width=token.width - 3), 30 * self.stage.unit)
        self.control(name, field, partial(setattr, self, "focus", name))
        placeholder = default_name(seat, number)
        paint_field(self.stage, field, seat.name, placeholder, active=self.focus == name, align="left")
        computer = seat.level.capitalize() if is_narrow else f"CPU: {seat.level}"
        people = "Team" if seat.members else "Person"
        words = computer if seat.level else people
        self.button(words, kind, partial(self._next_kind, number), name=f"Kind of player {number + 1}")

    def _count_so_far(self) -> int:
        with suppress(PixeltoolsError):
            return parse_count(self._typed or str(self._usual_count))
        return self._usual_count

    def _set_count(self, count: int) -> None:
        self._usual_count, self._typed, self.problem = count, "", ""
        self.window.announce(counted(count, "player"))

    def _next_kind(self, number: int) -> None:
        seat = self._seats[number]
        level = _KINDS[(_KINDS.index(seat.level) + 1) % len(_KINDS)]
        self._seats[number] = Seat(seat.name, level)
        self.window.announce(f"{level} computer" if level else "person")

    def takes_text(self) -> bool:
        return (self.focus or _NAME_FIELD).startswith(_NAME_FIELD)

    def _edit(self, added: str, removed: int = 0) -> None:
        self.problem = ""
        if self.focus and self.takes_text():
            number = int(self.focus.removeprefix(_NAME_FIELD)) - 1
            name = self._seats[number].name
            self._seats[number] = self._seats[number]._replace(
                name=(name[: len(name) - removed] + added)[:MAX_NAME_LENGTH], student=""
            )
        elif added != " ":
            self.focus = None
            self._typed = (self._typed[: len(self._typed) - removed] + added)[:8]

    def handle_character(self, character: str) -> None:
        self._edit(character)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self._edit("", removed=1)
            self.redraw()

    def handle_click(self, x: float, y: float) -> None:
        self.focus = None

    def handle_key(self, symbol: int, modifiers: int) -> None:
        if symbol in ENTER:
            self._start()

    def handle_drop(self, path: Path) -> None:
        self._options.try_change(
            lambda: self.setup.change_cards(card_choice_for(path)), f"Cards: {path.name}"
        )

    def on_hide_view(self) -> None:
        """Keep the seats, so that the names outlast a visit to another screen."""
        self.setup.set_seats(self._seats[: self._count_so_far()])

    def _start(self) -> None:
        try:
            seats = self._seats[: parse_count(self._typed or str(self._usual_count))]
        except PixeltoolsError as error:
            self._typed, self.focus = "", None
            self.show_error(str(error))
            return
        seats, problems = self.setup.identify_students(seats)
        if problems and problems != self._warned_of:
            self._warned_of = problems
            more = f", and {len(problems) - 1} more" if len(problems) > 1 else ""
            self.show_error(f"{problems[0]}{more}. Change the name, or Start again to leave it unrecorded.")
        else:
            self._seats[: len(seats)] = seats
            self.deal(fill_names(seats))
