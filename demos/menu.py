"""The menu of all the games."""

import random
from functools import partial
from importlib import import_module

from arcade import key

from procedural.boxes import Box

from .games import GameListing, find_games
from .ui.screen import Screen
from .ui.style import GOLD, MUTED, PANEL, RAISED
from .ui.widgets import toolbar

_STEPS = {key.RIGHT: 1, key.DOWN: 1, key.LEFT: -1, key.UP: -1}


class MenuScreen(Screen):
    rules = "Choose a game. In any game, Esc comes back here; here, it closes the window."
    keys = (("Arrows, Enter", "Choose a game"), ("A number", "Open that game"))

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._seed, self._games = seed, find_games()
        self.focus = self._games[0].title
        self.window.has_shown_menu = True
        titles = (f"{number} {game.title}" for number, game in enumerate(self._games, 1))
        self.window.announce(f"Choose a game: {', '.join(titles)}")

    def leave(self) -> None:
        self.window.close()

    def _open(self, game: GameListing) -> None:
        opener = self.window.openers.get(game.title) or import_module(game.screen).from_menu
        self.window.show(opener(random.randrange(2**32) if self._seed is None else self._seed))

    def handle_key(self, symbol: int, modifiers: int) -> None:
        if step := _STEPS.get(symbol):
            self._move_focus([game.title for game in self._games], step)

    def handle_character(self, character: str) -> None:
        if character.isdecimal() and 1 <= int(character) <= len(self._games):
            self._open(self._games[int(character) - 1])

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        page = Box(0, 0, stage.width, stage.height).inset(24 * unit, max(10, stage.height - 640 * unit) / 2)
        title, _, tiles, foot = page.rows(110, 30, 430, 70)
        stage.label("pixeltools", title, 72 * unit, GOLD, font="slab")
        cells = tiles.columns(*[1] * len(self._games))
        for number, (game, cell) in enumerate(zip(self._games, cells, strict=True), 1):
            tile = cell.inset(10 * unit, 0)
            is_hovered = self.control(game.title, tile, partial(self._open, game))
            stage.panel(tile, RAISED if is_hovered else PANEL, 10 * unit)
            picture, name, about = tile.inset(12 * unit).rows(62, 14, 24)
            import_module(game.screen).paint_tile(stage, picture)
            stage.label(f"{number}  {game.title}", name, 28 * unit, GOLD, font="slab")
            stage.paragraph(import_module(game.command).__doc__ or "", about, 19 * unit)
        advice, tools = foot.inset(10 * unit, 14 * unit).columns(foot.width - 300 * unit, 280 * unit)
        words = "In a game, Menu or Esc comes back here, and ? or F1 shows the rules."
        stage.label(words, advice, 18 * unit, MUTED, align="left", font="sans")
        toolbar(self, tools, exit_label="Quit")
