"""One module for each `pixeltools roster` command, and what they share."""

import argparse

from pixeltools.cli.terminal import warn
from procedural.commands.sheet_options import add_sheet_options, sheet_options_of

from ..students import Roster


def add_roster(parser: argparse.ArgumentParser, *, sections: bool) -> None:
    parser.add_argument("roster", metavar="ROSTER", help="the class list, as CSV or a workbook")
    if sections:
        parser.add_argument("--section", metavar="S", help="only the students of this section")
    add_sheet_options(parser)


def roster_of(arguments: argparse.Namespace) -> Roster:
    roster = Roster.load(arguments.roster, **sheet_options_of(arguments)._asdict())
    warn(roster.warnings)
    return roster
