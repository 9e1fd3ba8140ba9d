"""The table: draws a session, and turns clicks, keys and time into its moves."""

import math
from functools import partial
from typing import NamedTuple

from arcade import key

from pixeltools import PixeltoolsError
from procedural.boxes import Box

from ..ui.look import ALERT, CREAM, GOLD, INK, PANEL
from ..ui.screen import COMMAND, ENTER, Screen
from . import saves
from .help import KEYS, RULES
from .layout import Table, areas, lay_out
from .scoreboard import paint_ranking, paint_scores, ranking_shape
from .session import HINT, TURN_OVER, Move, Session
from .start_screen import StartScreen

# Seconds.
_FLIP, _FLIGHT, _DEALING, _ADMIRING = 0.2, 0.4, 0.5, 0.9
_COMPUTER_THINKS, _COMPUTER_SHOWS = 0.9, 1.6
_STEPS = {key.LEFT: (0, -1), key.RIGHT: (0, 1), key.UP: (-1, 0), key.DOWN: (1, 0)}


class WonPair(NamedTuple):
    places: tuple[int, int]
    leaves_at: float
    face_up: bool = True


class TableScreen(Screen):
    title, rules, keys = "Memory", RULES, KEYS

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._begin(session)

    def _begin(self, session: Session) -> None:
        self.session = session
        self._columns: int | None = None
        self._turned_at: dict[int, float] = {}
        self._won: WonPair | None = None
        self._cursor, self._shows_cursor = (*session.game.on_table, 0)[0], False
        self._shows_result, self._problem, self.focus = False, "", None
        self._dealt_at = self.clock
        self.animate(_DEALING + _FLIGHT)
        self._message = f"{session.player}'s turn"
        table = self._table()
        self.window.announce(
            f"{len(session.game.on_table)} cards in {table.columns} columns. {self._message}"
        )
        if session.game.over:  # It was interrupted just as it ended.
            self._keep()
        self._plan(wait=_DEALING)

    def _table(self) -> Table:
        self.stage.measure()
        size = self.session.settings.deck.size
        area = areas(self.stage.width, self.stage.height, self.stage.unit)[0]
        familiar = self._columns if self.session.history else None
        table = lay_out(len(self.session.game.cards), area, size.height / size.width, familiar)
        self._columns = table.columns
        return table

    def _act(self, move: Move) -> None:
        """A person's move, which counts only on a person's turn."""
        if not self.session.is_computers_turn:
            self._play(move)

    def _play(self, move: Move) -> None:
        before = self.session.game
        lines = self.session.play(move)
        game = self.session.game
        if game != before:
            self._keep()
        if game.hinted is not None and before.hinted is None:
            lines = [f"{lines[0]}. The match is in {self._table().where(game.hinted)}"]
        for line in lines:
            self.window.announce(line)
        self._message = ". ".join(lines[:2]) or self._message
        if game == before:
            return
        if self._won and self._won.face_up:  # Never more than two faces, however fast the next click comes.
            self._won = self._won._replace(leaves_at=min(self._won.leaves_at, self.clock), face_up=False)
        for index in (move,) if isinstance(move, int) else before.face_up if move == TURN_OVER else ():
            self._turned_at = {} if isinstance(move, int) and not before.face_up else self._turned_at
            self._turned_at[index] = self.clock
        self.animate(_FLIP)
        is_match = game.owners != before.owners
        if is_match and isinstance(move, int):
            self._won = WonPair((before.face_up[0], move), self.clock + _ADMIRING)
            self.animate(_ADMIRING + _FLIGHT)
        self.window.sound("match" if is_match else "hint" if move == HINT else "flip")
        self._plan(wait=_ADMIRING if is_match else 0)

    def _keep(self) -> None:
        try:
            saves.keep(self.session)
        except PixeltoolsError as error:
            if not self._problem:
                self.window.announce(f"Not saved: {error}")
            self._problem = f"Not saved: {error}"

    def _plan(self, wait: float) -> None:
        """Set the timer for whatever happens next without a person."""
        session = self.session
        is_mismatch = len(session.game.face_up) == 2
        if session.game.over:
            self.after(wait + _FLIGHT, self._finish)
        elif session.is_computers_turn:
            pause = _COMPUTER_SHOWS if is_mismatch else _COMPUTER_THINKS
            self.after(wait + pause, lambda: self._play(session.computers_move()))
        elif is_mismatch and session.settings.auto_turn is not None:
            self.after(_FLIP + session.settings.auto_turn, partial(self._play, TURN_OVER))
        else:
            self.after(wait + 0.01, self.redraw)

    def _finish(self) -> None:
        self._shows_result, self.focus = True, "Play again"
        self.window.sound("win")
        self.window.announce("Press Enter to play again")

    def _restart(self) -> None:
        self._begin(Session(self.session.settings, self.session.seats, self.session.seed + 1))

    def _new_game(self) -> None:
        session = self.session
        self.window.show(StartScreen(session.settings, session.seed + 1, session.seats, table=TableScreen))

    def clicked(self, x: float, y: float) -> None:
        for index, place in enumerate(self._table().places):
            if place.holds(x, y):
                self._cursor, self._shows_cursor, self.focus = index, False, None
                self._act(index)

    def pressed(self, symbol: int, modifiers: int) -> None:
        if modifiers & COMMAND:
            {key.R: self._restart, key.N: self._new_game}.get(symbol, self.redraw)()
        elif symbol in (key.T, key.H):
            self._act(TURN_OVER if symbol == key.T else HINT)
        elif symbol in (key.SPACE, *ENTER):
            self._shows_cursor = True
            self._act(self._cursor)

    def typed(self, character: str) -> None:
        if character == "?":
            self.toggle_help()

    def on_text_motion(self, motion: int) -> None:
        """Arrow keys, which repeat while held."""
        if motion not in _STEPS or self.shows_help or self._shows_result:
            return
        table, game = self._table(), self.session.game
        row, column = (
            place + step
            for place, step in zip(divmod(self._cursor, table.columns), _STEPS[motion], strict=True)
        )
        if row >= 0 and 0 <= column < table.columns and row * table.columns + column < len(game.cards):
            self._cursor = row * table.columns + column
        self._shows_cursor, self.focus = True, None
        state = game.cards[self._cursor].name if self._cursor in game.face_up else "face down"
        self.window.announce(
            f"{table.where(self._cursor).capitalize()}: {state if self._cursor in game.on_table else 'empty'}"
        )
        self.redraw()

    def paint(self) -> None:
        stage, unit, game = self.stage, self.stage.unit, self.session.game
        area, line, side = areas(stage.width, stage.height, unit)
        stage.panel(side, PANEL)
        rows = self._paint_sidebar(side.inset(14 * unit, 12 * unit))
        stage.label(
            self._problem or self._message, line, 20 * unit, ALERT if self._problem else CREAM, font="sans"
        )
        places = self._table().places
        for index, place in enumerate(places):
            if game.owners[index] is not None:
                stage.ring(place, "black", place.width / 18, max(1, 2 * unit), opacity=0.13)
        for index in game.on_table:
            dealt = (
                self.progress(self._dealt_at + _DEALING * index / len(places), _FLIGHT)
                if not self.window.comfort.reduce_motion
                else 1
            )
            at = _between(
                (area.centre[0], stage.height + places[index].height),
                places[index].centre,
                1 if index in game.face_up else dealt,
            )
            self._paint_card(index, places[index], index in game.face_up, at)
        if self._won and (flown := self.progress(self._won.leaves_at, _FLIGHT)) < 1:
            for index in self._won.places:
                at = _between(places[index].centre, rows[game.owners[index] or 0].centre, flown)
                self._paint_card(index, places[index], self._won.face_up, at, 1 - 0.85 * flown)
        if game.hinted is not None:
            self._paint_hint(places[game.hinted])
        if self._shows_cursor and not game.over:
            stage.ring(places[self._cursor].inset(-7 * unit), INK, 12 * unit, 7 * unit)
            stage.ring(places[self._cursor].inset(-6 * unit), "#7fe3ff", 11 * unit, 4 * unit)
        if self._shows_result:
            self._paint_result()

    def _paint_card(
        self, index: int, place: Box, face_up: bool, at: tuple[float, float], scale: float = 1
    ) -> None:
        deck = self.session.settings.deck
        turned = self.progress(self._turned_at.get(index, -math.inf), _FLIP)
        card = deck[self.session.game.cards[index].source] if face_up == (turned >= 0.5) else deck.back
        self.stage.card(
            card,
            place,
            at=at,
            squeeze=abs(math.cos(math.pi * turned)),
            scale=scale * (1 + 0.08 * math.sin(math.pi * turned)),
        )

    def _paint_hint(self, place: Box) -> None:
        unit = self.stage.unit
        self.stage.ring(place.inset(-6 * unit), GOLD, 11 * unit, 12 * unit)
        tag = Box(place.left, place.centre[1] - place.width * 0.2, place.width, place.width * 0.4)
        self.stage.panel(tag, GOLD)
        self.stage.label("Match", tag.inset(2, 0), place.width * 0.27, INK)

    def _paint_sidebar(self, box: Box) -> dict[int, Box]:
        session, unit = self.session, self.stage.unit
        heading, scores, _, turn_over, _, others = box.rows(44, box.height / unit - 154, 8, 54, 8, 40)
        self.stage.label(
            "Game over" if session.game.over else f"{session.player}'s turn",
            heading,
            27 * unit,
            GOLD,
            font="slab",
        )
        is_ready = len(session.game.face_up) == 2 and not session.is_computers_turn
        self.button("Turn over", turn_over, partial(self._act, TURN_OVER), enabled=is_ready, main=True)
        restart, _, new_game, _, about = others.columns(34, 2, 44, 2, 18)
        self.button("Restart", restart, self._restart)
        self.button("New game", new_game, self._new_game)
        self.button("?", about, self.toggle_help, name="Help")
        return paint_scores(self.stage, session, scores)

    def _paint_result(self) -> None:
        unit, (headline, detail) = self.stage.unit, self.session.result()
        columns, rows = ranking_shape(len(self.session.seats))
        weights = (110 if len(headline) > 40 else 70, 40, 12, 34 * rows, 24, 52)
        top, under, _, ranking, _, foot = self.dialog(420 + 180 * columns, sum(weights) + 48).rows(*weights)
        self.stage.paragraph(headline, top, 42 * unit, GOLD, "slab")
        self.stage.label(detail, under, 19 * unit, font="sans")
        paint_ranking(self.stage, self.session, ranking)
        again, _, new_game = foot.columns(24, 1, 24)
        self.button("Play again", again, self._restart, main=True)
        self.button("New game", new_game, self._new_game)


def _between(start: tuple[float, float], end: tuple[float, float], share: float) -> tuple[float, float]:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
