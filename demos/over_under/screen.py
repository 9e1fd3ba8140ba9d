"""The game in a window."""

import math
from functools import cache

from arcade import key

from procedural import Deck, SpriteSheet
from procedural.boxes import Box
from procedural.export.formats.retro import BLANK, FIRST_BACK, sprite_id

from ..ui.look import CREAM, GOLD, MUTED, PANEL
from ..ui.screen import ENTER, Screen
from ..ui.stage import Stage
from .rules import Game, value
from .words import ending, outcome, round_report, welcome

_FLIP = 0.3
_DIGITS = {key.KEY_1: 1, key.NUM_1: 1, key.KEY_2: 2, key.NUM_2: 2, key.KEY_3: 3, key.NUM_3: 3}
_standard_deck = cache(Deck.standard)


def from_menu(seed: int) -> Screen:
    return OverUnderScreen(Game(seed), _standard_deck())


def paint_tile(stage: Stage, box: Box) -> None:
    width = min(box.width / 2.3, box.height / 1.9)
    for side, name in ((-1, "Ace of spades"), (1, "7 of hearts")):
        at = box.centre[0] + side * 0.55 * width, box.centre[1] + side * 0.2 * width
        stage.card(_standard_deck()[name], Box(0, 0, width, 1.4 * width), at=at)


class OverUnderScreen(Screen):
    title = "Over/Under"
    keys = (("1 or Space", "Start, or continue"), ("2", "Quit"), ("3", "Restart"))

    def __init__(self, game: Game, art: Deck | SpriteSheet) -> None:
        super().__init__()
        self._game, self._art, self._dealt_at = game, art, -math.inf
        self.rules = welcome(game)
        self.window.announce(f"Welcome to Over/Under! {self.rules} Press 1 to start.")

    def _continue(self) -> None:
        if not self._game.over:
            self._game, self._dealt_at = self._game.next_round(), self.clock
            self.animate(_FLIP)
            self.window.sound(
                "win"
                if self._game.over and self._game.lead > 0
                else "match"
                if self._game.lead > 0
                else "flip"
            )
            for line in round_report(self._game):
                self.window.announce(line)

    def _restart(self) -> None:
        self._game = self._game.restarted()
        self.window.announce("Restarted. Score: you 0, computer 0")

    def _quit(self) -> None:
        (self.leave if self.window.has_shown_menu else self.window.close)()

    def pressed(self, symbol: int, modifiers: int) -> None:
        if choice := 1 if symbol in (key.SPACE, *ENTER) else _DIGITS.get(symbol):
            (self._continue, self._quit, self._restart)[choice - 1]()

    def paint(self) -> None:
        stage, unit, game = self.stage, self.stage.unit, self._game
        width = min(stage.width - 40 * unit, 940 * unit)
        page = Box((stage.width - width) / 2, 14 * unit, width, stage.height - 38 * unit)
        title, table, message, foot = page.rows(64, 530, 104, 58)
        stage.label(
            "Over/Under" if game.shuffles else "Welcome to Over/Under!", title, 42 * unit, GOLD, font="slab"
        )
        ours, between, theirs = table.columns(42, 16, 42)
        for side, box in enumerate((ours, theirs)):
            self._paint_side(side, box)
        if game.cards:
            stage.label(">" if game.lead > 0 else "<" if game.lead else "=", between, 110 * unit, GOLD)
            stage.label(
                ending(game) if game.over else outcome(game),
                message,
                34 * unit,
                GOLD if game.over else CREAM,
                font="slab",
            )
        else:
            stage.paragraph(self.rules, message.inset(0, 10 * unit), 22 * unit)
        first, second, third = (box.inset(8 * unit, 0) for box in foot.columns(1, 1, 1))
        self.button(
            "1  Continue" if game.cards else "1  Start",
            first,
            self._continue,
            enabled=not game.over,
            main=True,
        )
        self.button("2  Quit", second, self._quit)
        self.button("3  Restart", third, self._restart, enabled=bool(game.cards), main=game.over)

    def _paint_side(self, side: int, box: Box) -> None:
        stage, unit, game = self.stage, self.stage.unit, self._game
        score, room, caption = box.rows(64, 420, 46)
        score = score.inset(score.width / 10, 6 * unit)
        stage.panel(score, PANEL, score.height / 2)
        name, wins = score.inset(22 * unit, 0).columns(55, 45)
        stage.label(("You", "Computer")[side], name, 24 * unit, align="left")
        stage.label(f"{game.wins[side]} of {game.target}", wins, 24 * unit, GOLD, align="right")
        turned = self.progress(self._dealt_at, _FLIP) if game.cards else 0
        card = game.cards[side] if turned >= 0.5 else None
        squeeze = abs(math.cos(math.pi * turned))
        if isinstance(sheet := self._art, SpriteSheet):
            zoom = max(1, int(min(room.width, room.height * 0.94) / sheet.sprite_height))
            layers = (BLANK, sprite_id(card)) if card else (FIRST_BACK + 1 + 2 * side, 1)
            stage.image(
                (sheet, layers, zoom),
                lambda: sheet.scene(*layers, zoom=zoom, color="transparent"),
                *room.centre,
                stretch=(squeeze, 1),
            )
        else:
            width = min(room.width, room.height * 0.94 / 1.4)
            stage.card(
                sheet[card.name] if card else sheet.back,
                Box(0, 0, width, 1.4 * width),
                at=room.centre,
                squeeze=squeeze,
            )
        if card:
            stage.label(
                f"{card.name} ({value(card)})",
                caption,
                24 * unit,
                CREAM if game.lead * (1 - 2 * side) >= 0 else MUTED,
            )
