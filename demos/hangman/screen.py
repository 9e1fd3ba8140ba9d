"""The game in a window."""

import math
from collections.abc import Iterator
from functools import partial

from arcade import key

from pixeltools import PixeltoolsError, stroke
from procedural import Card
from procedural.boxes import Box
from procedural.typography.directions import is_right_to_left

from ..ui.fields import paint_field
from ..ui.look import ALERT, CREAM, GOLD, MUTED, PANEL
from ..ui.screen import ENTER, Screen
from ..ui.stage import Stage
from .figures import gallows, snowman
from .rules import LONGEST_WORD, WRONG_GUESSES, Game
from .words import built_in, endless, response

_PICTURES = {
    gentle: [Card("figure", (snowman if gentle else gallows)(n)) for n in range(WRONG_GUESSES + 1)]
    for gentle in (False, True)
}
_LONGEST_ROW = 16


def from_menu(seed: int) -> Screen:
    return HangmanScreen(None, seed, gentle=False)


def paint_tile(stage: Stage, box: Box) -> None:
    side = min(box[2:]) * 0.92
    stage.card(_PICTURES[False][3], Box(0, 0, side, side), at=box.centre)


class HangmanScreen(Screen):
    title = "Hangman"
    rules = "Guess the word a letter at a time. A right letter shows wherever it occurs. Six wrong ones end the game."
    keys = (("Letters", "Guess; e also finds é"), ("Enter", "Confirm the secret word, or play again"))

    def __init__(self, words: list[Game] | None, seed: int, *, gentle: bool) -> None:
        """Without `words`, one player types a secret."""
        super().__init__()
        self._is_solo, self._gentle = words is not None, gentle
        self._words: Iterator[Game] = endless(words or built_in(), seed)
        self._again()

    def _again(self) -> None:
        self._game: Game | None = None
        self._secret = self._message = ""
        self.focus = None
        if self._is_solo:
            self._begin(next(self._words))
        else:
            self.window.announce("Type the secret word, then Enter")

    def _begin(self, game: Game) -> None:
        self._game, self._message, self.focus = game, "Type a letter, or click one.", None
        self.window.announce(f"Word: {''.join(game.shown)}" + (f". Clue: {game.clue}" if game.clue else ""))

    def _confirm(self) -> None:
        try:
            self._begin(Game.start(self._secret))
        except PixeltoolsError as error:
            self._secret, self._message = "", str(error)
            self.window.announce(self._message)

    def _play_solo(self) -> None:
        self._is_solo = True
        self._again()

    def _guess(self, letter: str) -> None:
        if (before := self._game) is None or before.over:
            return
        self._game = game = before.guess(letter)
        message = response(before, game, letter)
        if game != before:
            self.window.sound("win" if game.won else "match" if game.wrong == before.wrong else "miss")
        if message != self._message:  # A held key says it once.
            self.window.announce(
                message if game.over or game == before else f"{message} Word: {''.join(game.shown)}"
            )
        self._message = message

    def typed(self, character: str) -> None:
        if self._game:
            self._guess(character)
        else:
            self._secret, self._message = (self._secret + character)[:LONGEST_WORD], ""

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE:
            self._secret = self._secret[:-1]
            self.redraw()

    def pressed(self, symbol: int, modifiers: int) -> None:
        if symbol in ENTER and not self._game:
            self._confirm()
        elif symbol in ENTER and self._game and self._game.over:
            self._again()

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        picture, _, panel = Box(0, 0, stage.width, stage.height).inset(30 * unit).columns(40, 3, 57)
        side = min(picture[2:])
        stage.card(
            _PICTURES[self._gentle][len(self._game.wrong) if self._game else 0],
            Box(0, 0, side, side),
            at=picture.centre,
        )
        panel = panel.inset(0, max(0, panel.height - (660 if self._game else 440) * unit) / 2)
        stage.panel(panel, PANEL, 18 * unit)
        title, rest = panel.inset(24 * unit).rows(64 * unit, panel.height - 112 * unit)
        stage.label("Snowman" if self._gentle else "Hangman", title, 42 * unit, GOLD, font="slab")
        if self._game:
            self._paint_game(self._game, rest)
        else:
            self._paint_question(rest)

    def _paint_question(self, box: Box) -> None:
        unit = self.stage.unit
        question, field, note, _, foot = box.rows(90, 64, 60, 40, 54)
        self.stage.label("Type a secret word", question, 28 * unit)
        paint_field(self.stage, field, "•" * len(self._secret), "", active=self.focus is None)
        self.stage.label(
            self._message or "No one can see it. Then press Enter.",
            note,
            18 * unit,
            ALERT if self._message else MUTED,
            font="sans",
        )
        start, _, solo = foot.columns(20, 1, 24)
        self.button("Start", start, self._confirm, main=True)
        self.button("Pick one for me", solo, self._play_solo)

    def _paint_game(self, game: Game, box: Box) -> None:
        stage, unit = self.stage, self.stage.unit
        clue, word, message, keys, _, foot = box.rows(40, 150, 54, 216, 16, 52)
        stage.label(game.clue and f"Clue: {game.clue}", clue, 22 * unit, MUTED, font="sans")
        self._paint_word(game, word)
        stage.label(
            self._message,
            message,
            24 * unit,
            GOLD if game.over else CREAM,
            font="sans-bold" if game.over else "sans",
        )
        letters = game.keyboard
        rows = max(3, math.ceil(math.sqrt(len(letters) / 3)))
        cells = [
            cell
            for row in keys.rows(*[1] * rows)
            for cell in row.columns(*[1] * math.ceil(len(letters) / rows))
        ]
        for letter, cell in zip(letters, cells, strict=False):
            cell = cell.inset(3 * unit)
            self.button(
                letter.upper(),
                cell,
                partial(self._guess, letter),
                enabled=letter not in game.guesses and not game.over,
            )
            if letter in game.wrong:
                stage.mark(
                    "struck",
                    cell.inset(cell.width / 5),
                    lambda w, h: stroke([(2, h - 2), (w - 2, 2)], 3),
                    ALERT,
                )
            elif letter in game.guesses:
                stage.ring(cell, GOLD, 9 * unit, max(2, 2 * unit))
        if game.over:
            self.button("Play again", foot.columns(1, 2, 1)[1], self._again, main=True)
        else:
            stage.label(
                f"Wrong guesses left: {WRONG_GUESSES - len(game.wrong)}", foot, 20 * unit, MUTED, font="sans"
            )

    def _paint_word(self, game: Game, box: Box) -> None:
        rows: list[list[str]] = [[]]
        for sign in game.shown:
            if (sign == " " and len(rows[-1]) >= _LONGEST_ROW / 2 and len(game.word) > _LONGEST_ROW) or len(
                rows[-1]
            ) > 1.5 * _LONGEST_ROW:
                rows.append([])
            rows[-1] += [sign] if rows[-1] or sign != " " else []
        pitch = min(box.width / max(map(len, rows)), box.height / len(rows) / 1.4, 64 * self.stage.unit)
        for number, row in enumerate(rows):
            top = box.centre[1] + (number - len(rows) / 2) * pitch * 1.4
            for place, sign in enumerate(row[::-1] if is_right_to_left(game.word) else row):
                tile = Box(box.centre[0] + (place - len(row) / 2) * pitch, top, pitch, pitch * 1.25)
                capital = sign.upper() if len(sign.upper()) == len(sign) else sign
                self.stage.label(capital, tile, pitch * 0.86, MUTED if sign == "*" else CREAM, font="slab")
                if sign == "*" or sign[0].isalpha():
                    self.stage.panel(
                        Box(tile.left + pitch * 0.1, top + tile.height, pitch * 0.8, max(2, pitch / 18)), GOLD
                    )
