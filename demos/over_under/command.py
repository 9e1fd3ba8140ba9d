"""Draw a card against the computer; the higher one wins."""

import argparse
from contextlib import suppress
from typing import TYPE_CHECKING

from demos.launch import play
from demos.ui.options import WindowOptions, add_text_option, add_window_options, seed_of
from pixeltools.cli import parsing
from procedural.commands.deck_options import add_theme

from .console import play_in_terminal
from .rules import DEFAULT_TARGET, MAX_TARGET, OverUnderGame

if TYPE_CHECKING:
    from demos.ui.screen import Screen

TITLE, PLACE_IN_MENU = "Over/Under", 2
EXAMPLES = """
pixeltools play over-under
pixeltools play over-under --retro --wins 5
pixeltools play over-under --text
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.add_argument(
        "--wins",
        type=parsing.number(1, MAX_TARGET),
        default=DEFAULT_TARGET,
        metavar="N",
        help=f"how many rounds a player must win to take the game (default: {DEFAULT_TARGET})",
    )
    look = parser.add_argument_group("look")
    add_theme(look)
    look.add_argument("--retro", action="store_true", help="play with pixel-art cards")
    look.add_argument(
        "--sprites",
        metavar="FILE",
        help="your own pixel-art cards, laid out like the sheet of pixeltools deck --format retro",
    )
    add_text_option(parser)
    add_window_options(parser)
    parser.list_as_common("--wins", "--text")


def run(arguments: argparse.Namespace) -> None:
    if arguments.text:
        with suppress(EOFError):
            play_in_terminal(OverUnderGame(seed_of(arguments), arguments.wins))
        return
    from .settings import OverUnderSettings  # The card art is slow to import.

    settings = OverUnderSettings.load(arguments.theme, arguments.sprites, arguments.retro, arguments.wins)

    def open_game(seed: int) -> "Screen":
        from .screen import OverUnderScreen

        return OverUnderScreen(settings, seed)

    play(lambda: open_game(seed_of(arguments)), WindowOptions.of(arguments), openers={TITLE: open_game})
