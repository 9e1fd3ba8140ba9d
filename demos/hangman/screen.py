"""The game in a window."""

from functools import cache, partial
from string import ascii_lowercase

from arcade import key

from demos.ui import confetti, widgets
from demos.ui.heading import below_heading, paint_heading
from demos.ui.screen import ENTER, Screen
from demos.ui.stage import Stage
from demos.ui.style import ALERT, CREAM, GOLD, MUTED, PANEL
from pixeltools import PixeltoolsError
from procedural import Card
from procedural.boxes import Box

from .figures import draw_gallows, draw_snowman
from .letters import key_boxes, paint_guess_keys, paint_key, paint_word
from .rules import MAX_WORD_LENGTH, MAX_WRONG_GUESSES, HangmanGame
from .settings import HangmanSettings
from .words import built_in_words, describe_guess, shuffle_forever

_PICTURES = {
    gentle: [Card("figure", draw(wrong)) for wrong in range(MAX_WRONG_GUESSES + 1)]
    for gentle, draw in ((False, draw_gallows), (True, draw_snowman))
}
_SECRET_KEYS = ascii_lowercase + "-"


@cache
def _menu_settings() -> HangmanSettings:
    """Return the settings for a game opened from the menu, whose picture promises the snowman."""
    return HangmanSettings(built_in_words(), is_solo=False, gentle=True)


def from_menu(seed: int) -> Screen:
    return HangmanScreen(_menu_settings(), seed)


def paint_tile(stage: Stage, box: Box) -> None:
    side = min(box[2:]) * 0.92
    stage.card(_PICTURES[True][0], Box(0, 0, side, side), at=box.centre)


class HangmanScreen(Screen):
    title = "Hangman"
    rules = "Guess the word a letter at a time. A right letter shows wherever it occurs. Six wrong ones end the game."
    keys = (
        ("Letters", "Guess; e also finds é"),
        ("Arrows, Space", "Choose and press a key on the screen"),
        ("Enter", "Confirm the secret word, or play again"),
    )

    arrows_move_focus = True

    def __init__(self, settings: HangmanSettings, seed: int) -> None:
        super().__init__()
        self._settings, self._words = settings, shuffle_forever(settings.words, seed)
        self._won_at = 0.0
        self._new_game()

    def _new_game(self) -> None:
        self._game: HangmanGame | None = None
        self._secret = self._message = ""
        self._shows_secret, self.focus = False, None
        if self._settings.is_solo:
            self._begin(next(self._words))
        else:
            self.window.announce("Type the secret word, then Enter")

    def _begin(self, game: HangmanGame) -> None:
        self._game, self._message, self.focus = game, "Type a letter, or click one.", None
        self.window.announce(f"Word: {''.join(game.shown)}" + (f". Clue: {game.clue}" if game.clue else ""))

    def _confirm(self) -> None:
        try:
            self._begin(HangmanGame.start(self._secret))
        except PixeltoolsError as error:
            self._secret, self._message = "", str(error)
            self.window.announce(self._message)

    def _choose_players(self, is_solo: bool) -> None:
        if is_solo != self._settings.is_solo:
            self._settings.is_solo = is_solo
            self._new_game()

    def _choose_picture(self, gentle: bool) -> None:
        self._settings.gentle = gentle
        self.window.announce("Snowman" if gentle else "Gallows")

    def _add_to_secret(self, character: str) -> None:
        self._secret, self._message = (self._secret + character).lstrip()[:MAX_WORD_LENGTH], ""

    def _delete(self) -> None:
        self._secret = self._secret[:-1]

    def _toggle_secret(self) -> None:
        self._shows_secret = not self._shows_secret

    def _guess(self, letter: str) -> None:
        if (before := self._game) is None or before.over:
            return
        self._game = game = before.guess(letter)
        message = describe_guess(before, game, letter)
        if game.won:
            self.window.sound("win")
            self._won_at = self.clock
            self.animate(confetti.SECONDS)
        elif game != before:
            self.window.sound("match" if game.wrong == before.wrong else "miss")
        if game.over:
            self.focus = None
        if message != self._message:  # A held key says it once.
            self.window.announce(
                message if game.over or game == before else f"{message} Word: {''.join(game.shown)}"
            )
        self._message = message

    def handle_character(self, character: str) -> None:
        if character == " " and (self._game or self.focus):  # Space presses buttons.
            return
        self.focus = None
        (self._guess if self._game else self._add_to_secret)(character)

    def on_text_motion(self, motion: int) -> None:
        if motion == key.MOTION_BACKSPACE and not self.shows_help:
            self._delete()
            self.redraw()

    def handle_key(self, symbol: int, modifiers: int) -> None:
        if symbol in ENTER and not self._game:
            self._confirm()
        elif symbol in ENTER and self._game and self._game.over:
            self._new_game()

    def paint(self) -> None:
        stage, unit, game = self.stage, self.stage.unit, self._game
        page = below_heading(stage)
        page = page.inset(max(0, page.width - 1300 * unit) / 2, max(0, page.height - 740 * unit) / 2)
        side, _, panel = page.columns(38, 2, 60)
        self._paint_side(side)
        stage.panel(panel, PANEL, 18 * unit)
        top, keys, _, foot = panel.inset(22 * unit).rows(334, 240, 20, 60)
        if game:
            self._paint_progress(game, top)
            paint_guess_keys(self, game, keys, self._guess)
            self._paint_footer(game, foot)
        else:
            self._paint_question(top)
            self._paint_secret_keys(keys, foot)
        if game and game.won:
            confetti.paint_confetti(self, self._won_at)
        paint_heading(self, "Snowman" if self._settings.gentle else "Hangman")

    def _paint_side(self, box: Box) -> None:
        stage, unit, game, settings = self.stage, self.stage.unit, self._game, self._settings
        stage.panel(box, PANEL, 18 * unit)
        area, _, picture, _, players = box.inset(22 * unit).rows(520, 20, 50, 14, 50)
        side = min(area[2:])
        figure = _PICTURES[settings.gentle][len(game.wrong) if game else 0]
        stage.card(figure, Box(0, 0, side, side), at=area.centre)
        pictures = {"Snowman": True, "Gallows": False}
        widgets.choices(self, "Picture", picture, pictures, settings.gentle, self._choose_picture)
        # Changing the players ends the word, so it is not offered in the middle of one.
        if game is None or game.over or not game.guesses:
            counts = {"One": True, "Two": False}
            widgets.choices(self, "Players", players, counts, settings.is_solo, self._choose_players)

    def _paint_question(self, box: Box) -> None:
        stage, unit = self.stage, self.stage.unit
        _, question, _, entry, note, _ = box.rows(40, 80, 16, 72, 76, 50)
        stage.label("Enter a secret word", question, 38 * unit, font="slab")
        field, _, show = entry.inset(4 * unit, 0).columns(82, 2, 16)
        text = self._secret.lower() if self._shows_secret else "•" * len(self._secret)
        widgets.paint_field(stage, field, text, "", active=self.focus is None)
        self.button("Hide" if self._shows_secret else "Show", show, self._toggle_secret, name="Show or hide")
        advice = "Type it or click the letters, while the guesser looks away."
        stage.label(self._message or advice, note, 21 * unit, ALERT if self._message else MUTED, font="sans")

    def _paint_secret_keys(self, keys: Box, foot: Box) -> None:
        for letter, cell in zip(_SECRET_KEYS, key_boxes(self.stage, keys, len(_SECRET_KEYS)), strict=True):
            paint_key(self, letter, cell, self._add_to_secret)
        space, delete, start = (cell.inset(3 * self.stage.unit, 0) for cell in foot.columns(1, 1, 1))
        self.button("Space", space, partial(self._add_to_secret, " "))
        self.button("Delete", delete, self._delete)
        self.button("Start", start, self._confirm, main=True)

    def _paint_progress(self, game: HangmanGame, box: Box) -> None:
        stage, unit = self.stage, self.stage.unit
        clue, word, message = box.rows(48, 196, 90)
        stage.label(game.clue and f"Clue: {game.clue}", clue, 26 * unit, MUTED, font="sans")
        paint_word(stage, game, word)
        if game.won:
            stage.label("You win!", message, 52 * unit, GOLD, font="slab")
        elif game.over:
            stage.label("Out of guesses. You missed the letters in boxes.", message, 26 * unit, ALERT)
        else:
            stage.label(self._message, message, 26 * unit, CREAM, font="sans")

    def _paint_footer(self, game: HangmanGame, box: Box) -> None:
        stage, unit, left = self.stage, self.stage.unit, MAX_WRONG_GUESSES - len(game.wrong)
        if game.over:
            self.button("Play again", box.columns(1, 1, 1)[1].inset(3 * unit, 0), self._new_game, main=True)
            return
        words, lives = box.inset(6 * unit, 0).columns(3, 2)
        stage.label(f"Wrong guesses left: {left}", words, 22 * unit, align="left", font="sans")
        for number, cell in enumerate(lives.columns(*[1] * MAX_WRONG_GUESSES)):
            side = min(cell[2:]) * 0.7
            dot = cell.inset((cell.width - side) / 2, (cell.height - side) / 2)
            if number < left:
                stage.panel(dot, GOLD, side / 2)
            else:
                stage.ring(dot, MUTED, side / 2, max(2, 2 * unit), opacity=0.5)
