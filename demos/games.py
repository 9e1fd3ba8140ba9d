"""The games. Each has a command module, and a screen module with `from_menu(seed)` and `paint_tile(stage, box)`."""

from typing import NamedTuple


class Listing(NamedTuple):
    title: str
    command: str
    screen: str


GAMES = {
    "memory": Listing("Memory", "demos.memory.command", "demos.memory.start_screen"),
    "over-under": Listing("Over/Under", "demos.over_under.command", "demos.over_under.screen"),
    "hangman": Listing("Hangman", "demos.hangman.command", "demos.hangman.screen"),
    "dots": Listing("Dots", "demos.dots.command", "demos.dots.screen"),
}
