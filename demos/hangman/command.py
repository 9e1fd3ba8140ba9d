"""Guess a word a letter at a time."""

import argparse
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from demos.launch import play
from demos.ui.options import WindowOptions, add_text_option, add_window_options, seed_of
from pixeltools.cli import parsing, warn
from pixeltools.errors import UsageError
from procedural.commands.sheet_options import add_sheet_options, sheet_options_of

from .console import play_in_terminal
from .settings import HangmanSettings
from .words import built_in_words, read_word_list, shuffle_forever

if TYPE_CHECKING:
    from demos.ui.screen import Screen

TITLE, PLACE_IN_MENU = "Hangman", 3
EXAMPLES = """
pixeltools play hangman
pixeltools play hangman --solo --gentle
pixeltools play hangman --words spelling.txt --text
"""


def add_arguments(parser: parsing.Parser) -> None:
    add = parser.add_argument
    add("--solo", action="store_true", help="the computer picks the word, and gives its category")
    add(
        "--words",
        type=Path,
        metavar="FILE",
        help="pick from this list: a word a line, or word and category columns",
    )
    add("--gentle", action="store_true", help="a melting snowman in place of the gallows")
    add_sheet_options(parser)
    add_text_option(parser)
    add_window_options(parser)
    parser.list_as_common("--solo", "--words", "--gentle", "--text")


def run(arguments: argparse.Namespace) -> None:
    seed, words = seed_of(arguments), built_in_words() if arguments.solo else None
    options = sheet_options_of(arguments)
    if any(options) and not arguments.words:
        raise UsageError("--column, --no-header and --encoding are for a word list. Add --words FILE.")
    if arguments.words:
        words, warnings = read_word_list(arguments.words, options)
        warn(warnings)
    if arguments.text:
        with suppress(EOFError):
            play_in_terminal(next(shuffle_forever(words, seed)) if words else None, arguments.gentle)
        return

    settings = HangmanSettings(words or built_in_words(), is_solo=words is not None, gentle=arguments.gentle)

    def open_game(seed: int) -> "Screen":
        from .screen import HangmanScreen

        return HangmanScreen(settings, seed)

    play(lambda: open_game(seed), WindowOptions.of(arguments), openers={TITLE: open_game})
