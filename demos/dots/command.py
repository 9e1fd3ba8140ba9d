"""Watch a picture appear as dots fall."""

import argparse
from typing import TYPE_CHECKING

from demos.launch import play
from demos.ui.options import WindowOptions, add_window_options, seed_of
from pixeltools.cli import parsing

if TYPE_CHECKING:
    from demos.ui.screen import Screen

TITLE, PLACE_IN_MENU = "Dots", 4
EXAMPLES = """
pixeltools play dots
pixeltools play dots --image holiday.jpg
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.add_argument(
        "--image", metavar="FILE", help="the picture to paint (default: a balloon over hills)"
    )
    add_window_options(parser)
    parser.list_as_common("--image")


def run(arguments: argparse.Namespace) -> None:
    from pixeltools import Picture, load  # The drawing code is slow to import.
    from procedural.art.scenery import balloon_scene

    from .sketch import Sketch

    picture = Picture.from_image(load(arguments.image)) if arguments.image else balloon_scene()
    sketch = Sketch(picture, seed_of(arguments))

    def open_sketch(_: int = 0) -> "Screen":
        from .screen import DotsScreen

        return DotsScreen(sketch)

    play(open_sketch, WindowOptions.of(arguments), openers={TITLE: open_sketch})
