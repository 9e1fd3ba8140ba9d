"""Groups, a names-and-faces deck and standings, from a class list."""

import argparse

from pixeltools.cli import parsing
from pixeltools.errors import UsageError

SUBCOMMANDS = {name: f"demos.roster.commands.{name}" for name in ("groups", "deck", "standings", "who")}
EXAMPLES = """
pixeltools roster groups class.csv --group-size 4
pixeltools roster deck class.csv faces.pdf
pixeltools roster standings class.csv
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s {groups,deck,standings,who} ROSTER [options]"


def run(arguments: argparse.Namespace) -> None:
    raise UsageError("say what to do: groups, deck, standings or who. See 'pixeltools roster --help'.")
