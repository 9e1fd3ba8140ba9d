"""Play a game. With none named, a menu opens."""

import argparse

from ..ui.options import add_window_options

SUBCOMMANDS = {"memory": "demos.memory.command"}
EXAMPLES = """
pixeltools play
pixeltools play memory --players 3
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_window_options(parser)


def run(arguments: argparse.Namespace) -> None:
    pass
