"""Play a game. With none named, a menu opens."""

import argparse
from typing import TYPE_CHECKING

from demos.games import find_games
from demos.launch import play
from demos.ui.options import WindowOptions, add_window_options
from pixeltools.cli import parsing

if TYPE_CHECKING:
    from demos.ui.screen import Screen

SUBCOMMANDS = {game.name: game.command for game in find_games()}
EXAMPLES = """
pixeltools play
pixeltools play memory --players 3
pixeltools play hangman --help
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s [GAME] [options]"
    add_window_options(parser)
    parser.list_as_common("--fullscreen", "--mute")


def run(arguments: argparse.Namespace) -> None:
    def open_menu() -> "Screen":
        from demos.menu import MenuScreen

        return MenuScreen(arguments.seed)

    play(open_menu, WindowOptions.of(arguments))
