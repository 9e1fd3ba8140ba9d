"""The flags that every game takes."""

import argparse
import random
from typing import NamedTuple

from pixeltools.cli import parsing


class WindowOptions(NamedTuple):
    mute: bool = False
    fullscreen: bool = False
    reduce_motion: bool = False
    announce: bool = False

    @classmethod
    def of(cls, arguments: argparse.Namespace) -> "WindowOptions":
        return cls(*(getattr(arguments, name) for name in cls._fields))


def seed_of(arguments: argparse.Namespace) -> int:
    """Return the --seed, or else a random one."""
    return random.randrange(2**32) if arguments.seed is None else int(arguments.seed)


def add_text_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--text", action="store_true", help="play in the terminal, with no window")


def add_window_options(parser: argparse.ArgumentParser) -> None:
    parsing.add_seed(parser, default=None)
    add = parser.add_argument_group("window").add_argument
    add("--mute", action="store_true", help="no sounds")
    add("--fullscreen", action="store_true", help="fill the screen; F11 switches")
    add("--reduce-motion", action="store_true", help="no animations")
    add("--announce", action="store_true", help="print each event as a line of text, for a screen reader")
