"""Recolour pictures and design decks by eye, on a page in your browser."""

import argparse
from pathlib import Path

from pixeltools.cli import parsing

EXAMPLES = """
pixeltools studio
pixeltools studio photo.jpg
pixeltools studio my-game/ --no-browser --port 0
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s [FILE|FOLDER] [options]"
    add = parser.add_argument
    add(
        "path", nargs="?", type=Path, metavar="FILE|FOLDER", help="a picture, sheet, layout or folder to open"
    )
    add(
        "--port",
        type=parsing.number(0, 65535),
        metavar="N",
        help="the port to listen on; 0 picks a free one (default: 7420, or a free one if that is taken)",
    )
    add("--no-browser", action="store_true", help="print the page's address, and open no browser")
    parser.list_as_common("--port", "--no-browser")


def run(arguments: argparse.Namespace) -> None:
    from demos.studio.server import serve  # Flask is slow to import.

    serve(arguments.path, arguments.port, opens_browser=not arguments.no_browser)
