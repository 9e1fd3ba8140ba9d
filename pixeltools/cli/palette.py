"""List an image's main colours, with their share and nearest name."""

import argparse
from typing import TYPE_CHECKING

from pixeltools.files.paths import is_svg_name
from pixeltools.files.safety.overwriting import check_not_inputs
from pixeltools.files.safety.written import record_writes

from . import parsing
from .replacing import add_force, check_named_output
from .terminal import percent, say, swatch

if TYPE_CHECKING:  # What needs numpy is imported where it is used, to keep --help quick.
    from pixeltools.arrays.pixels import Pixels
    from pixeltools.color.main_colors import Swatch

_USUAL_COUNT, _MOST = 8, 256

EXAMPLES = """
pixeltools palette logo.png
pixeltools palette photo.jpg -n 5 --json
pixeltools palette sprite.png --save sprite.gpl
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s IN [options]"
    parser.add_argument("input", metavar="IN", help="an image or SVG file, or - for standard input")
    parser.add_argument(
        "-n",
        "--count",
        type=parsing.number(1, _MOST),
        metavar="N",
        help="list at most this many colours, up to 256 (default: 8, or with --save all, if there are at most 256)",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON list")
    parser.add_argument("--save", metavar="FILE", help="also write them as .gpl, .hex, .pal, .ase or .png")
    parsing.add_max_pixels(files := parser.add_argument_group("files"))
    add_force(files)
    parser.list_as_common("--count", "--save", "--json")


def run(arguments: argparse.Namespace) -> None:
    import json

    if arguments.save:
        from pixeltools.files.palettes.read_write import check_palette_name, save_palette

        with parsing.as_usage():
            check_palette_name(arguments.save)
        check_not_inputs([arguments.save], [arguments.input])
        check_named_output(arguments.save, arguments.input, arguments.force)
    colors = _main_colors(arguments)
    if arguments.save:
        with record_writes(arguments.save):
            save_palette((one.color for one in colors), arguments.save)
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


def _main_colors(arguments: argparse.Namespace) -> list["Swatch"]:
    from pixeltools.color.main_colors import histogram, main_swatches, swatches_of

    wants_all = arguments.save and not arguments.count
    count = arguments.count or _USUAL_COUNT
    if is_svg_name(arguments.input):
        from pixeltools.files.reading import open_editable_svg

        drawing = open_editable_svg(arguments.input)
        if drawing.areas() or not drawing.has_pictures:  # Else it only wraps pictures, whose pixels count.
            return swatches_of(drawing.areas())[: _MOST if wants_all else count]
    distinct, counts = histogram(_stored_pixels(arguments))
    takes_all = wants_all and len(distinct) <= _MOST
    return main_swatches(distinct, counts, _MOST if takes_all else count)


def _stored_pixels(arguments: argparse.Namespace) -> "Pixels":
    """Read the input in sRGB, but not turned upright. Unlike `load`, this makes no copy."""
    from pixeltools.files.metadata.orientation import undo_orientation
    from pixeltools.files.metadata.profiles import to_srgb
    from pixeltools.files.reading import open_image

    frame = open_image(arguments.input, arguments.max_pixels).first()
    return to_srgb(undo_orientation(frame.pixels, frame.metadata.orientation), frame.metadata.icc, reuse=True)
