"""Show each student's games, wins, cards, share of turns that matched, and hints."""

import argparse
import csv
import io

from demos.roster.class_results import class_path_of
from demos.roster.ranking import standings
from demos.roster.results import Standing, results_path
from demos.roster.students import files_of
from pixeltools.cli import add_force, check_named_output, parsing
from pixeltools.errors import UsageError
from pixeltools.files import check_not_inputs, is_same_file, permissions_from, record_writes, write_file
from procedural.sheets.suffixes import WORKBOOK_SUFFIXES

from . import add_roster, load_roster, warn_about_results

EXAMPLES = """
pixeltools roster standings class.csv
pixeltools roster standings class.csv --csv standings.csv
"""
_HEADINGS = ["ID", "Name", "Games", "Wins", "Cards won", "Turns matched", "Hints used", "Note"]


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s ROSTER [options]"
    add_roster(parser, sections=False)
    parser.add_argument("--csv", metavar="FILE", help="write the standings to this file, for a spreadsheet")
    add_force(parser.add_argument_group("files"))
    parser.list_as_common("--csv")


def run(arguments: argparse.Namespace) -> None:
    if arguments.csv and arguments.csv.lower().endswith(WORKBOOK_SUFFIXES):
        raise UsageError(
            "--csv writes CSV, not a workbook. End the name in .csv; spreadsheets open that too."
        )
    roster = load_roster(arguments)
    warn_about_results(roster, arguments)
    rows = [_HEADINGS, *map(_cells, standings(roster))]
    if not arguments.csv:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            padded = (
                cell.rjust(width) if 2 <= n < 7 else cell.ljust(width)
                for n, (cell, width) in enumerate(zip(row, widths, strict=True))
            )
            print("  ".join(padded).rstrip())
        return
    check_not_inputs([arguments.csv], files_of(roster))
    if is_same_file(arguments.csv, results_path(class_path_of(roster))):
        raise UsageError(f"{arguments.csv} is for the class's results. Give --csv another name.")
    check_named_output(arguments.csv, roster.path, arguments.force)
    text = io.StringIO()
    # A spreadsheet would run a cell that starts like a formula.
    csv.writer(text).writerows(
        [f"'{cell}" if cell.startswith(tuple("=+-@")) else cell for cell in row] for row in rows
    )
    permissions = permissions_from([roster.path, results_path(class_path_of(roster))])
    with record_writes(arguments.csv):
        write_file(arguments.csv, [text.getvalue().encode("utf-8-sig")], permissions)


def _cells(row: Standing) -> list[str]:
    absence = "not credited yet" if row.in_doubt else "has left"
    matched = "" if row.match_rate is None else f"{row.match_rate:.0%}"
    numbers = map(str, (row.games, row.wins, row.cards, matched, row.hints))
    return [row.id, row.name, *numbers, "" if row.enrolled else absence]
