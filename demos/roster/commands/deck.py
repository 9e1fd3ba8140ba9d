"""Make a deck in which each student's photo matches their name."""

import argparse

from pixeltools.cli import parsing, warn
from pixeltools.errors import UsageError
from procedural.commands import deck_options, deck_output

from . import add_roster, load_roster

EXAMPLES = """
pixeltools roster deck class.csv faces.pdf
pixeltools roster deck class.csv faces --section B --theme garden
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s ROSTER OUT [options]"
    add_roster(parser, sections=True)
    parser.add_argument("output", metavar="OUT", help="a folder, or a .pdf file")
    parser.add_argument(
        "--two-sided", action="store_true", help="make flashcards: put each name behind its photo"
    )
    deck_options.add_font(deck_options.add_look(parser), "the names")
    deck_output.add_output(parser)
    parser.list_as_common("--section", "--two-sided", "--theme", "--size", "--paper")


def run(arguments: argparse.Namespace) -> None:
    from demos.roster.faces import make_deck  # The card art is slow to import.

    if not deck_output.chosen_exporter(arguments).takes_deck:
        raise UsageError(
            "the retro sheet holds only the standard cards. For small sprites, use --format atlas."
        )
    deck = make_deck(
        load_roster(arguments),
        section=arguments.section,
        font=arguments.font,
        two_sided=arguments.two_sided,
        **deck_options.look_of(arguments),
    )
    warn(deck.warnings)
    deck_output.export(deck, arguments)
