"""Draw a card against the computer; the higher one wins."""

import argparse
from contextlib import suppress
from typing import TYPE_CHECKING

from pixeltools import PixeltoolsError
from pixeltools.cli import parsing

from ..launch import play
from ..ui.options import Comfort, add_text_option, add_window_options, seed_of
from .console import play_in_terminal
from .rules import Game

if TYPE_CHECKING:
    from procedural import Deck, SpriteSheet

    from ..ui.screen import Screen

TITLE, PLACE_IN_MENU = "Over/Under", 2
EXAMPLES = """
pixeltools play over-under
pixeltools play over-under --retro --to 5
pixeltools play over-under --text
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--to",
        type=parsing.number(1, 9999),
        default=10,
        metavar="N",
        help="wins that end the game (default: 10)",
    )
    add("--theme", default="classic", metavar="NAME|FILE", help="the cards' look; see pixeltools deck --list")
    add("--retro", action="store_true", help="pixel-art cards")
    add("--sheet", metavar="FILE", help="your own pixel-art cards, laid out like retro_cards.png")
    add_text_option(parser)
    add_window_options(parser)


def run(arguments: argparse.Namespace) -> None:
    game = Game(seed_of(arguments), arguments.to)
    if arguments.text:
        with suppress(EOFError):
            play_in_terminal(game)
        return
    art = _art(arguments)

    def first() -> "Screen":
        from .screen import OverUnderScreen

        return OverUnderScreen(game, art)

    play(first, Comfort.of(arguments))


def _art(arguments: argparse.Namespace) -> "Deck | SpriteSheet":
    from pixeltools import load
    from procedural import Deck, SpriteSheet, Theme
    from procedural.export.formats.retro import GAP, SIDE, retro_sheet

    if not (arguments.retro or arguments.sheet):
        return Deck.standard(arguments.theme)
    pixels = load(arguments.sheet) if arguments.sheet else retro_sheet(Theme.load(arguments.theme))
    height, width = pixels.shape[:2]
    if width != 10 * (SIDE + GAP) - GAP or height < 8 * (SIDE + GAP) - GAP:
        raise PixeltoolsError(
            f"{arguments.sheet} is {width}×{height}, not 169×169. Start from: pixeltools deck OUT --format retro"
        )
    return SpriteSheet(pixels, SIDE, SIDE, GAP)
