"""List an image's main colours, with their share and nearest name."""

import argparse

from . import parsing
from .terminal import percent, say, swatch

EXAMPLES = """
pixeltools palette logo.png
pixeltools palette photo.jpg -n 5 --json
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help="an image file, or - for standard input")
    parser.add_argument(
        "-n",
        "--count",
        type=parsing.number(1, 256),
        default=8,
        metavar="N",
        help="at most this many (default: 8)",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parsing.add_max_pixels(parser)


def run(arguments: argparse.Namespace) -> None:
    import json

    from ..files.reading import load
    from ..main_colors import palette

    colors = palette(load(arguments.input, max_pixels=arguments.max_pixels), arguments.count)
    if arguments.json:
        rows = [
            {"hex": one.hex, "rgb": one.color, "share": round(one.share, 6), "name": one.name}
            for one in colors
        ]
        print("[" + ",\n ".join(map(json.dumps, rows)) + "]")
        return
    if not colors:
        say("The image is fully transparent.")
    for one in colors:
        print(f"{swatch(one.color)}{one.hex}  {percent(one.share):>6}  {one.name}")
