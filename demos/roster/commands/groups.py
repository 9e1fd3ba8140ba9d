"""Divide a class into groups, mixing strong and weak players."""

import argparse

from demos.roster.grouping import make_groups
from demos.roster.students import shown_names
from pixeltools.cli import parsing

from . import add_roster, load_roster, warn_about_results

EXAMPLES = """
pixeltools roster groups class.csv --group-size 4
pixeltools roster groups class.xlsx --group-size 3 --section B --seed 1
pixeltools roster groups class.csv --group-size 2 --absent "Ada,007"
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s ROSTER [options]"
    add_roster(parser, sections=True)
    parser.add_argument(
        "--group-size",
        type=parsing.number(1),
        default=4,
        metavar="N",
        help="the most students in a group (default: 4)",
    )
    parser.add_argument(
        "--absent",
        action="append",
        default=[],
        metavar="NAMES",
        help="names or ids to leave out, with commas between; may repeat",
    )
    parsing.add_seed(parser, default=None)
    parser.list_as_common("--group-size", "--absent", "--section")


def run(arguments: argparse.Namespace) -> None:
    absent = [name for names in arguments.absent for name in names.split(",") if name.strip()]
    roster = load_roster(arguments)
    warn_about_results(roster, arguments)
    groups = make_groups(
        roster, arguments.group_size, section=arguments.section, seed=arguments.seed, absent=absent
    )
    names = shown_names(roster, with_ids=True)
    for number, group in enumerate(groups, 1):
        print(f"Group {number}: {', '.join(names[student] for student in group)}")
