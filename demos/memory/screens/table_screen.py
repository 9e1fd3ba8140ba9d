"""The table: turns clicks, keys and time into a session's moves."""

import math
from functools import partial
from typing import NamedTuple

from arcade import key

from demos.memory import solo
from demos.memory.layout import screen_areas
from demos.memory.session import HINT, TURN_OVER, Move, Session
from demos.memory.settings import SPEEDS
from demos.memory.storage import saves
from demos.ui.screen import COMMAND, ENTER
from demos.ui.style import ALERT, CREAM, GOLD, PANEL
from demos.ui.widgets import toolbar
from pixeltools import PixeltoolsError
from procedural.boxes import Box

from .badges import color_of
from .icons import paint_hand, paint_turn_over
from .navigation import MemoryScreen, Navigation
from .scoreboard import paint_scores
from .table_view import DEALING, FLIGHT, FLIP, MATCH_PAUSE, Point, TableView, interpolate

_COMPUTER_THINKS, _COMPUTER_SHOWS = 0.9, 1.6  # seconds
_HAND_TRAVELS, _HAND_TAPS = 0.6, 1.4  # seconds
_STEPS = {key.LEFT: (0, -1), key.RIGHT: (0, 1), key.UP: (-1, 0), key.DOWN: (1, 0)}


class Reminder(NamedTuple):
    """When a player went on after a miss, and at which card. A hand goes from there to Turn over."""

    time: float
    place: int


class TableScreen(MemoryScreen):
    def __init__(self, navigator: Navigation, session: Session) -> None:
        super().__init__(navigator)
        self._before_restart: Session | None = None
        self._hint_button = Box(0, 0, 0, 0)
        self._begin(session)

    def _begin(self, session: Session) -> None:
        self.session, self._view = session, TableView(self, session)
        self._cursor = min(session.game.on_table, default=0)
        self.problem = self._hint_message = self._remark = self._best = ""
        self._reminder: Reminder | None = None
        self.focus = None
        self.window.announce(
            f"{len(session.game.on_table)} cards in {self._view.table.columns} columns. {session.whose_turn}"
        )
        if session.game.over:  # It was interrupted just as it ended.
            self._save()
        self._schedule_next(wait=DEALING)

    def act(self, move: Move) -> None:
        """Make a person's move, unless it is a computer's turn."""
        if self._awaits_turn_over() and move != TURN_OVER:
            self._remind()
        elif not self.session.is_computers_turn:
            self._play(move)

    def _remind(self) -> None:
        """Point to Turn over. A hand that is under way goes on, so that fast clicks cannot make it flicker."""
        self.window.announce("Press Turn over first")
        seconds = _HAND_TRAVELS + _HAND_TAPS
        if not self._reminder or self.clock > self._reminder.time + seconds:
            self._reminder = Reminder(self.clock, self._cursor)
            self.animate(seconds)

    def _play(self, move: Move) -> None:
        session, before, table = self.session, self.session.game, self._view.table
        lines = session.play(move)
        game = session.game
        if game != before:
            session.columns = table.columns
            self._save()
        if game.hinted is not None and before.hinted is None:
            lines = [f"{lines[0]}. The match is in {table.describe_place(game.hinted)}"]
        for line in lines:
            self.window.announce(line)
        if lines:
            self._hint_message = lines[0] if move == HINT else ""
        if game == before:
            return
        self._reminder = None
        self._view.show_move(before)
        is_match = game.owners != before.owners
        if is_match and not session.is_computers_turn:  # The new game is under way.
            self._before_restart = None
        if is_match:
            self.window.sound("match")
        elif move == HINT:
            self.window.sound("hint")
        else:
            self.window.sound("flip")
        self._schedule_next(wait=MATCH_PAUSE if is_match else 0)

    def _save(self) -> None:
        session = self.session
        if session.game.over:
            self.setup.note_finished(session)
        try:
            self._remark = saves.save_progress(session)
            if session.game.over and session.is_solo:
                self._best = solo.save_best(session)
            self.problem = ""
        except PixeltoolsError as error:
            if self.problem != f"Not saved: {error}":
                self.show_error(f"Not saved: {error}")

    def _schedule_next(self, wait: float) -> None:
        """Set the timer for whatever happens next without a person."""
        session = self.session
        is_mismatch = len(session.game.face_up) == 2
        if session.game.over:
            self.set_timer(
                wait + FLIGHT,
                lambda: self.navigator.to_result(session, self.problem or self._remark, self._best),
            )
        elif session.is_computers_turn:
            pause = (_COMPUTER_SHOWS if is_mismatch else _COMPUTER_THINKS) * SPEEDS[session.settings.speed]
            self.set_timer(wait + pause, lambda: self._play(session.computers_move()))
        elif is_mismatch and session.settings.auto_turn is not None:
            self.set_timer(FLIP + session.settings.auto_turn, partial(self._play, TURN_OVER))
        else:
            self.set_timer(wait + 0.01, self.redraw)

    def restart(self) -> None:
        if self.session.history and not self.session.game.over:
            self._before_restart = self._before_restart or self.session
        self._begin(self.setup.deal(self.session.seats))

    def _undo_restart(self) -> None:
        if earlier := self._before_restart:
            self.session, self._before_restart = earlier, None
            self._save()
            self._begin(earlier)

    def handle_hover(self, x: float, y: float) -> None:
        if (hovered := self._view.card_at(x, y)) != self._view.hovered:
            self._view.hovered = hovered
            self.redraw()

    def handle_click(self, x: float, y: float) -> None:
        if (index := self._view.card_at(x, y)) is not None:
            self._cursor, self._view.cursor, self.focus = index, None, None
            self.act(index)
        elif self._hint_button.contains(x, y):  # It is disabled, and the player is told why.
            self.act(HINT)

    def handle_key(self, symbol: int, modifiers: int) -> None:
        if modifiers & COMMAND:
            commands = {key.R: self.restart, key.N: self.navigator.to_start, key.Z: self._undo_restart}
            commands.get(symbol, self.redraw)()
        elif symbol in (key.T, key.H):
            self.act(TURN_OVER if symbol == key.T else HINT)
        elif symbol in (key.SPACE, *ENTER):
            self._view.cursor = self._cursor
            self.act(self._cursor)

    def handle_character(self, character: str) -> None:
        if character == "?":
            self.toggle_help()

    def on_text_motion(self, motion: int) -> None:
        """Move the cursor with the arrow keys, which repeat while held."""
        if motion not in _STEPS or self.shows_help:
            return
        table, game = self._view.table, self.session.game
        row, column = divmod(self._cursor, table.columns)
        row, column = row + _STEPS[motion][0], column + _STEPS[motion][1]
        if row >= 0 and 0 <= column < table.columns and row * table.columns + column < len(game.cards):
            self._cursor = row * table.columns + column
        self._view.cursor, self.focus = self._cursor, None
        place = table.describe_place(self._cursor).capitalize()
        self.window.announce(f"{place}: {self._seen_at(self._cursor)}")
        self.redraw()

    def _seen_at(self, index: int) -> str:
        game, settings = self.session.game, self.session.settings
        if index in game.face_up:
            return game.cards[index].name
        if index not in game.on_table:
            return "empty"
        back = settings.back_of(settings.deck[game.cards[index].source])
        return "face down" if back is settings.deck.back else f"face down, {back.name}"

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        _, line, side = screen_areas(stage.width, stage.height, unit)
        stage.panel(side, PANEL)
        box = side.inset(14 * unit, 12 * unit)
        height = 170 if self.session.settings.set_name and len(self.session.seats) <= 4 else 80
        top, _, turn_over, _, self._hint_button = box.rows(box.height / unit - height - 58, 8, height, 10, 40)
        self._paint_move_buttons(turn_over)
        piles = self._paint_sidebar(top)
        self._paint_status(line)
        self._view.paint(piles)
        if self._reminder:
            self._paint_reminder(self._reminder, turn_over)

    def _paint_reminder(self, reminder: Reminder, button: Box) -> None:
        """Draw a ring round the button, and a hand that goes to it, taps twice and rests."""
        unit = self.stage.unit
        self.stage.ring(button.inset(-6 * unit), "white", 15 * unit, 4 * unit)
        above: Point = button.left + 0.79 * button.width, button.top + 20 * unit
        start = self._view.table.places[reminder.place].centre
        x, y = interpolate(start, above, self.progress(reminder.time, _HAND_TRAVELS))
        lift = math.sin(2 * math.pi * self.progress(reminder.time + _HAND_TRAVELS, _HAND_TAPS)) ** 2
        paint_hand(self.stage, (x, y - 26 * unit * lift), 96 * unit)

    def _awaits_turn_over(self) -> bool:
        return len(self.session.game.face_up) == 2 and not self.session.is_computers_turn

    def _paint_status(self, line: Box) -> None:
        unit = self.stage.unit
        if self._before_restart:
            line, undo = line.columns(line.width - 170 * unit, 170 * unit)
            self.button("Undo restart", undo.inset(0, 2 * unit), self._undo_restart, chosen=True)
        words, color = self._hint_message or self.session.status(), CREAM
        if self._awaits_turn_over():  # A problem lasts, and must not hide what to press.
            color = GOLD
        elif self.problem:
            words, color = self.problem, ALERT
        self.stage.label(words, line, 24 * unit, color)

    def _paint_move_buttons(self, turn_over: Box) -> None:
        session, game, can_turn = self.session, self.session.game, self._awaits_turn_over()
        face = session.settings.deck[game.cards[game.face_up[-1]].source] if can_turn else None
        icon = partial(paint_turn_over, self.stage, (face, session.settings.back_of(face)) if face else None)
        self.button(
            "Turn over", turn_over, partial(self.act, TURN_OVER), enabled=can_turn, main=True, icon=icon
        )
        hints = game.hints_left[game.turn]
        can_hint = len(game.face_up) == 1 and game.hinted is None and not session.is_computers_turn
        words, take = f"Hint ({hints} left)", partial(self.act, HINT)
        self.button(words, self._hint_button, take, enabled=can_hint and hints > 0, name="Hint")

    def _paint_sidebar(self, box: Box) -> list[Box]:
        """Draw the sidebar, and return where the piles are. What ends a game is far from what is pressed often."""
        session, game, unit = self.session, self.session.game, self.stage.unit
        tools, _, games, heading, scores = box.rows(36, 6, 36, 56, box.height / unit - 134)
        restart, _, new_game = games.columns(45, 2, 53)
        self.button("Restart", restart, self.restart)
        self.button("New game", new_game, self.navigator.to_start)
        toolbar(self, tools)
        ending = "All found!" if session.settings.set_name else "Game over"
        whose = ending if game.over else f"{session.mover}'s turn"
        color = GOLD if game.over else color_of(game.turn)
        self.stage.paragraph(whose, heading.inset(0, 3 * unit), 27 * unit, color, "slab")
        return paint_scores(self.stage, session, scores, self._view.pairs_in_flight)
