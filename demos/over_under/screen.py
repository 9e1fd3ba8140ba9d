"""The game in a window."""

import math
from dataclasses import replace
from functools import cache

from arcade import key

from demos.ui import confetti, widgets
from demos.ui.heading import below_heading, paint_heading
from demos.ui.screen import ENTER, Screen
from demos.ui.stage import Stage
from demos.ui.style import CREAM, GOLD, INK, MUTED, PANEL, PLAYER_COLORS, RAISED
from procedural.boxes import Box
from procedural.cards.playing_cards import PlayingCard
from procedural.export.formats.retro import BLANK, FIRST_BACK, sprite_id

from .messages import ending, farewell, outcome, round_report, welcome
from .rules import MAX_TARGET, OverUnderGame, value_of
from .settings import OverUnderSettings

_FLIP_SECONDS = 0.3
_MAX_PIPS = 15
_DIGITS = {zero + digit: digit for zero in (key.KEY_0, key.NUM_0) for digit in range(10)}
_menu_settings = cache(OverUnderSettings.load)


def from_menu(seed: int) -> Screen:
    return OverUnderScreen(_menu_settings(), seed)


def paint_tile(stage: Stage, box: Box) -> None:
    width = min(box.width / 2.3, box.height / 1.9)
    for side, name in ((-1, "Ace of spades"), (1, "7 of hearts")):
        at = box.centre[0] + side * 0.55 * width, box.centre[1] + side * 0.2 * width
        stage.card(_menu_settings().deck[name], Box(0, 0, width, 1.4 * width), at=at)


def _comparison(game: OverUnderGame) -> str:
    if game.lead == 0:
        return "="
    return ">" if game.lead > 0 else "<"


class OverUnderScreen(Screen):
    title = "Over/Under"
    keys = (("1 or Space", "Start"), ("2, 3", "Quit, restart"), ("Other numbers, Space", "Continue"))

    def __init__(self, settings: OverUnderSettings, seed: int) -> None:
        super().__init__()
        self._settings, self._game = settings, OverUnderGame(seed, settings.target)
        self._dealt_at, self._has_quit = -math.inf, False
        self.rules = welcome(self._game)
        self.window.announce(f"Welcome to Over/Under! {self.rules} Press 1 to start.")

    @property
    def _has_won(self) -> bool:
        return self._game.over and self._game.lead > 0

    def _deal(self) -> None:
        if self._game.over:
            return
        self._game, self._dealt_at = self._game.next_round(), self.clock
        self.animate(confetti.SECONDS if self._has_won else _FLIP_SECONDS)
        if self._has_won:
            self.window.sound("win")
        elif self._game.lead > 0:
            self.window.sound("match")
        else:
            self.window.sound("flip")
        for line in round_report(self._game):
            self.window.announce(line)

    def _restart(self) -> None:
        self._game, self._has_quit, self.focus = self._game.restarted(), False, None
        self.window.announce("Restarted. Score: you 0, computer 0")

    def _quit(self) -> None:
        """Show the farewell, or leave if an end message is already showing."""
        if self._has_quit or self._game.over:
            (self.leave if self.window.has_shown_menu else self.window.close)()
        else:
            self._has_quit, self.focus = True, "Leave"
            self.window.announce(
                "{} {}. 1 keeps playing, 2 leaves and 3 restarts.".format(*farewell(self._game))
            )

    def _keep_playing(self) -> None:
        self._has_quit, self.focus = False, None
        self.window.announce("Back in the game")

    def _choose_cards(self, is_retro: bool) -> None:
        self._settings.is_retro = is_retro
        self.window.announce("Retro cards" if is_retro else "Standard cards")

    def _choose_target(self, target: int) -> None:
        self._settings.target, self._game = target, replace(self._game, target=target)
        self.rules = welcome(self._game)
        self.window.announce(f"First to {target}")

    def handle_key(self, symbol: int, modifiers: int) -> None:
        number = 1 if symbol in (key.SPACE, *ENTER) else _DIGITS.get(symbol)
        if number is None:
            return
        if number == 2:
            self._quit()
        elif number == 3:
            self._restart()
        elif self._has_quit:
            self._keep_playing()
        elif number == 1 or self._game.shuffles:
            self._deal()

    def paint(self) -> None:
        stage, unit, game = self.stage, self.stage.unit, self._game
        page = below_heading(stage)
        table, message, foot = page.inset(max(0, page.width - 1000 * unit) / 2, 0).rows(548, 90, 60)
        ours, between, theirs = table.columns(39, 22, 39)
        for side, box in enumerate((ours, theirs)):
            self._paint_side(side, box)
        self._paint_message(message)
        self._paint_buttons(foot)
        target, sign, _ = between.rows(76, 428, 44)
        self._paint_target(target.inset(4 * unit, 18 * unit))
        if game.cards:
            stage.label(_comparison(game), sign, 130 * unit, GOLD)
        if self._has_won:
            confetti.paint_confetti(self, self._dealt_at)
        self._paint_heading()
        if self._has_quit:
            self._paint_farewell()

    def _paint_heading(self) -> None:
        area = paint_heading(self, "Over/Under" if self._game.shuffles else "Welcome to Over/Under!")
        width = min(area.width, 300 * self.stage.unit)
        cards = area.columns(area.width - width, width)[1]
        looks = {"Standard": False, "Retro": True}
        widgets.choices(self, "Cards", cards, looks, self._settings.is_retro, self._choose_cards)

    def _paint_target(self, box: Box) -> None:
        game = self._game
        if not game.over:
            still_ahead = range(max(game.wins) + 1, MAX_TARGET + 1)
            box = widgets.stepper(self, "wins", box, game.target, still_ahead, self._choose_target)
        self.stage.label(f"First to {game.target}", box, 20 * self.stage.unit)

    def _paint_message(self, box: Box) -> None:
        stage, unit, game = self.stage, self.stage.unit, self._game
        if game.over:
            banner = box.inset(8 * unit, 12 * unit)
            stage.panel(banner, PANEL, banner.height / 2)
            stage.ring(banner, GOLD if self._has_won else MUTED, banner.height / 2, max(2, 2 * unit))
            color = GOLD if self._has_won else CREAM
            stage.label(ending(game), banner.inset(24 * unit, 0), 36 * unit, color, font="slab")
        elif game.cards:
            stage.label(outcome(game), box, 34 * unit, font="slab")
        else:
            stage.paragraph(self.rules, box.inset(40 * unit, 10 * unit), 22 * unit)

    def _paint_buttons(self, box: Box) -> None:
        game = self._game
        first, second, third = (cell.inset(8 * self.stage.unit, 0) for cell in box.columns(1, 1, 1))
        # Start and Continue are one button, so that quick clicks all deal. At the end it is dead,
        # so that they cannot click the result away.
        words = "1  Continue" if game.cards else "1  Start"
        self.button(words, first, self._deal, enabled=not game.over, main=True, name="Deal")
        self.button("2  Quit", second, self._quit, name="Quit")
        words = "3  Play again" if game.over else "3  Restart"
        self.button(words, third, self._restart, enabled=bool(game.cards), main=game.over, name="Restart")

    def _paint_farewell(self) -> None:
        stage, unit = self.stage, self.stage.unit
        title, score, _, foot = self.dialog(740, 290).rows(90, 66, 30, 56)
        thanks, result = farewell(self._game)
        stage.label(thanks, title, 46 * unit, GOLD, font="slab")
        stage.label(result, score, 26 * unit)
        first, second, third = (cell.inset(6 * unit, 0) for cell in foot.columns(1, 1, 1))
        self.button("1  Keep playing", first, self._keep_playing, name="Keep playing")
        self.button("2  Leave", second, self._quit, main=True, name="Leave")
        self.button("3  Play again", third, self._restart, name="Play again")

    def _paint_side(self, side: int, box: Box) -> None:
        stage, unit, game = self.stage, self.stage.unit, self._game
        score, area, caption = box.rows(76, 428, 44)
        self._paint_score(side, score.inset(score.width / 16, 0))
        turned = self.progress(self._dealt_at, _FLIP_SECONDS) if game.cards else 0
        card = game.cards[side] if turned >= 0.5 else None
        self._paint_card(side, card, area.inset(0, 14 * unit), squeeze=abs(math.cos(math.pi * turned)))
        if card:
            is_higher = game.lead > 0 if side == 0 else game.lead < 0
            caption = caption.inset(caption.width / 8, 2 * unit)
            if is_higher:
                stage.panel(caption, PLAYER_COLORS[side], caption.height / 2)
            words = f"{card.name} ({value_of(card)})"
            stage.label(words, caption.inset(14 * unit, 0), 23 * unit, INK if is_higher else CREAM)

    def _paint_score(self, side: int, box: Box) -> None:
        stage, unit, color = self.stage, self.stage.unit, PLAYER_COLORS[side]
        wins, target = self._game.wins[side], self._game.target
        stage.panel(box, PANEL, 14 * unit)
        words, _, track = box.inset(18 * unit, 12 * unit).rows(34, 8, 10)
        name, count = words.columns(55, 45)
        stage.label("You" if side == 0 else "Computer", name, 24 * unit, align="left")
        stage.label(f"{wins} of {target}", count, 24 * unit, color, align="right")
        pips = min(target, _MAX_PIPS)
        for number, pip in enumerate(track.columns(*[1] * pips), 1):
            is_earned = number * target <= wins * pips
            stage.panel(pip.inset(2 * unit, 0), color if is_earned else RAISED, pip.height / 2)

    def _paint_card(self, side: int, card: PlayingCard | None, area: Box, squeeze: float) -> None:
        deck, sheet = self._settings.deck, self._settings.sheet
        if self._settings.is_retro:
            zoom = max(1, int(min(area[2:]) / sheet.sprite_height))
            layers = (BLANK, sprite_id(card)) if card else (FIRST_BACK + 1 + 2 * side, 1)
            self.stage.image(
                (sheet, layers, zoom),
                lambda: sheet.scene(*layers, zoom=zoom, color="transparent"),
                *area.centre,
                stretch=(squeeze, 1),
            )
        else:
            width = min(area.width, area.height / 1.4)
            face = deck[card.name] if card else deck.back
            self.stage.card(face, Box(0, 0, width, 1.4 * width), at=area.centre, squeeze=squeeze)
