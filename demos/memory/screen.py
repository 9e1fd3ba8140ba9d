"""How the memory game appears in the menu, and opens from it."""

from procedural.boxes import Box

from ..ui.screen import Screen
from ..ui.stage import Stage
from .settings import Settings
from .start_screen import StartScreen
from .table_screen import TableScreen

_TILE_SETTINGS = Settings()


def from_menu(seed: int) -> Screen:
    return StartScreen(Settings(), seed, table=TableScreen)


def paint_tile(stage: Stage, box: Box) -> None:
    deck, width = _TILE_SETTINGS.deck, min(box.width / 3.4, box.height / 3)
    for number in range(6):
        at = box.centre[0] + (number % 3 - 1) * 1.1 * width, box.centre[1] + (number // 3 - 0.5) * 1.5 * width
        stage.card(
            {1: deck["Queen of hearts"], 3: deck["Queen of diamonds"]}.get(number, deck.back),
            Box(0, 0, width, 1.4 * width),
            at=at,
        )
