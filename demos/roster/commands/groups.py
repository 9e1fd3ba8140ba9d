"""Divide a class into groups, mixing strong and weak players."""

import argparse

from pixeltools.cli import parsing

from ..grouping import make_groups
from . import add_roster, roster_of

EXAMPLES = """
pixeltools roster groups class.csv --size 4
pixeltools roster groups class.xlsx --size 3 --section B --seed 1
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_roster(parser, sections=True)
    parser.add_argument(
        "--size", type=parsing.number(1), default=4, metavar="N", help="the most in a group (default: 4)"
    )
    parsing.add_seed(parser, default=None)


def run(arguments: argparse.Namespace) -> None:
    groups = make_groups(roster_of(arguments), arguments.size, section=arguments.section, seed=arguments.seed)
    for number, group in enumerate(groups, 1):
        names = (one.name if one.id == one.name else f"{one.name} ({one.id})" for one in group)
        print(f"Group {number}: {', '.join(names)}")
