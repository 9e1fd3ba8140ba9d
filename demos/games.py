"""Finding the games.

A game is a folder here with `command.py`, a command that also has `TITLE` and `PLACE_IN_MENU`,
and `screen.py`, with `from_menu(seed)` and `paint_tile(stage, box)`.
"""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple


class GameListing(NamedTuple):
    """A game's entry in the menu. `command` and `screen` are module names."""

    place: int
    title: str
    name: str
    command: str
    screen: str


def find_games() -> list[GameListing]:
    """Find the games, in the menu's order."""
    found = []
    for file in Path(__file__).parent.glob("*/command.py"):
        folder = file.parent.name
        command, screen = (f"{__package__}.{folder}.{part}" for part in ("command", "screen"))
        module = import_module(command)
        name = folder.replace("_", "-")
        found.append(GameListing(module.PLACE_IN_MENU, module.TITLE, name, command, screen))
    return sorted(found)
