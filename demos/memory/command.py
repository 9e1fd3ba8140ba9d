"""Find the matching pairs, alone or with up to 27 players."""

import argparse
import os
import random
from typing import TYPE_CHECKING

from pixeltools.cli import parsing
from procedural.commands.deck_options import add_theme

from ..ui.launch import play
from ..ui.options import Comfort, add_window_options
from .rules import Game
from .seats import parse_seats
from .session import Session
from .settings import MOST_PAIRS, Settings

if TYPE_CHECKING:
    from ..ui.screen import Screen

EXAMPLES = """
pixeltools play memory
pixeltools play memory --players Ada,Bo,cpu:expert --pairs 12
pixeltools play memory --deck cards --auto-turn 2
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--players",
        metavar="N|NAMES",
        help="a number, or names and cpu:easy, cpu:normal or cpu:expert with commas between",
    )
    add("--pairs", type=parsing.number(1, MOST_PAIRS), metavar="N", help="play with only this many pairs")
    add(
        "--auto-turn",
        type=parsing.number(0, 3600, float),
        metavar="SECONDS",
        help="turn a mismatch over by itself",
    )
    group = parser.add_argument_group("cards")
    add_theme(group)
    group.add_argument("--back", metavar="FILE", help="a picture for the backs, or a back style")
    group.add_argument("--deck", metavar="FOLDER", help="a deck that pixeltools deck wrote")
    add_window_options(parser)


def run(arguments: argparse.Namespace) -> None:
    seed = random.randrange(2**32) if arguments.seed is None else arguments.seed
    settings = Settings(
        theme=_absolute(arguments.theme),
        back=arguments.back and _absolute(arguments.back),
        folder=arguments.deck and os.path.abspath(arguments.deck),
        pairs=arguments.pairs,
        auto_turn=arguments.auto_turn,
    )
    deck = settings.deck
    with parsing.as_usage():
        seats = None if arguments.players is None else parse_seats(arguments.players)
        Game.deal(pairs=settings.pairs, deck=deck)  # Says now if there are too few pairs.

    def first() -> "Screen":
        from .start_screen import StartScreen
        from .table_screen import TableScreen

        return TableScreen(Session(settings, seats, seed)) if seats else StartScreen(settings, seed)

    play(first, Comfort.of(arguments))


def _absolute(name: str) -> str:
    """A saved game may be resumed from another folder. Names of themes and styles stay as they are."""
    return os.path.abspath(name) if os.path.isfile(name) else name
