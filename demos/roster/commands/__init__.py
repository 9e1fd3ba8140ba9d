"""One module for each `pixeltools roster` command, and what they share."""

import argparse

from demos.roster.class_results import ClassResults
from demos.roster.students import Roster
from pixeltools.cli import say, warn
from procedural.commands.sheet_options import add_sheet_options, sheet_options_of


def add_roster(parser: argparse.ArgumentParser, *, sections: bool) -> None:
    """Add the ROSTER argument and the options for reading it."""
    parser.add_argument("roster", metavar="ROSTER", help="the class list: CSV, a workbook, or a name a line")
    if sections:
        parser.add_argument("--section", metavar="NAME", help="only the students of this section")
    add_sheet_options(parser)


def load_roster(arguments: argparse.Namespace) -> Roster:
    """Load the roster that the arguments name, and print its warnings."""
    roster = Roster.load(arguments.roster, **sheet_options_of(arguments)._asdict())
    warn(roster.warnings)
    if section := getattr(arguments, "section", None):
        # "Art and Design" may be two sections or one.
        taken = sorted({student.section for student in roster.in_section(section)}, key=len)
        if len({name.casefold() for name in taken}) > 1:
            say(f"note: the section {section!r} takes in {', '.join(map(repr, taken))}.")
    return roster


def warn_about_results(roster: Roster, arguments: argparse.Namespace) -> None:
    warn(ClassResults(roster).warnings(arguments.roster))
