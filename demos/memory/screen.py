"""How the memory game appears in the menu, opens, and goes from screen to screen."""

import os
from contextlib import suppress
from pathlib import Path
from typing import cast

import arcade

from demos.ui.file_screen import FilePrompt, FileScreen
from demos.ui.screen import Screen
from demos.ui.stage import Stage
from demos.ui.window import GameWindow
from pixeltools import PixeltoolsError
from procedural.boxes import Box
from procedural.sheets.suffixes import SHEET_SUFFIXES

from .game_setup import GameSetup
from .lesson import Lesson
from .rules.seats import Seat, clear_default_names
from .screens.class_screen import ClassScreen
from .screens.language_screen import LanguageScreen
from .screens.result_screen import ResultScreen
from .screens.start_screen import StartScreen
from .screens.table_screen import TableScreen
from .screens.who_screen import WhoScreen
from .session import Session
from .settings import Settings, card_choice_for

_TILE_SETTINGS = Settings()
_CARDS = FilePrompt(
    "Open your own cards",
    "Choose a sheet of words or a layout file, or go into a folder of pictures and press Use this folder.",
    (*SHEET_SUFFIXES, ".toml"),
    takes_folders=True,
)
_ROSTER = FilePrompt(
    "Open a class list",
    "Choose a sheet with the students' names. It is never changed; results are kept beside it.",
    SHEET_SUFFIXES,
    takes_folders=False,
)


class Navigator:
    """Switches between the game's screens. The menu comes back to it, so nothing that was chosen is lost."""

    def __init__(self, setup: GameSetup) -> None:
        self.setup = setup
        self._window = cast(GameWindow, arcade.get_window())
        self._window.openers[StartScreen.title] = lambda _seed: StartScreen(self)
        self._folder = Path(os.path.abspath("."))

    def to_start(self) -> None:
        self._window.show(StartScreen(self))

    def to_class(self, view: str | None = None) -> None:
        setup = self.setup
        if not setup.lesson and setup.choices.roster:
            with suppress(PixeltoolsError):  # It has moved, so the teacher is asked for it.
                setup.open_roster_file(setup.choices.roster)
        if setup.lesson:
            self._window.show(_class_screen(self, setup.lesson, view))
        else:
            self.choose_roster()

    def to_table(self, session: Session) -> None:
        self.setup.seats = clear_default_names(session.seats)
        self._window.show(TableScreen(self, session))

    def to_result(self, session: Session, problem: str, best: str) -> None:
        self._window.show(ResultScreen(self, session, problem, best))

    def choose_cards(self) -> None:
        def choose(path: Path) -> None:
            self.setup.change_cards(card_choice_for(path))
            self._folder = path.parent
            self.to_start()

        self._window.show(FileScreen(_CARDS, self._folder, choose, self.to_start))

    def choose_language(self) -> None:
        self._window.show(LanguageScreen(self))

    def choose_roster(self) -> None:
        def choose(path: Path) -> None:
            self.setup.open_roster_file(str(path))
            self._folder = path.parent
            self.to_class()

        cancel = self.to_class if self.setup.lesson else self.to_start
        self._window.show(FileScreen(_ROSTER, self._folder, choose, cancel))


def _class_screen(navigator: Navigator, lesson: Lesson, view: str | None = None) -> Screen:
    return WhoScreen(navigator, lesson) if lesson.results.questions else ClassScreen(navigator, lesson, view)


def first_screen(setup: GameSetup, seats: list[Seat] | None = None) -> Screen:
    """Return the table if `seats` are given, or else the open class's screen, or else the start screen."""
    navigator = Navigator(setup)
    if seats:
        setup.seats = clear_default_names(seats)
        return TableScreen(navigator, setup.deal(seats))
    if setup.lesson:
        return _class_screen(navigator, setup.lesson)
    return StartScreen(navigator)


def from_menu(seed: int) -> Screen:
    return first_screen(GameSetup.from_last_choices(seed, {}))


def paint_tile(stage: Stage, box: Box) -> None:
    deck, width = _TILE_SETTINGS.deck, min(box.width / 3.4, box.height / 3)
    for number in range(6):
        at = box.centre[0] + (number % 3 - 1) * 1.1 * width, box.centre[1] + (number // 3 - 0.5) * 1.5 * width
        stage.card(
            {1: deck["Queen of hearts"], 3: deck["Queen of diamonds"]}.get(number, deck.back),
            Box(0, 0, width, 1.4 * width),
            at=at,
        )
