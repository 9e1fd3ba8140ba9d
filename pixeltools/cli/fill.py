"""Fill an area with a colour, like a paint bucket, up to the soft edges of its outline."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from . import parsing
from .terminal import LOCATION_NOTE, percent, say, warn

if TYPE_CHECKING:  # What needs numpy is imported where it is used, to keep --help quick.
    from pixeltools.arrays.pixels import Pixels
    from pixeltools.files.document import Frame

EXAMPLES = """
pixeltools fill drawing.png out.png --at "120,80" --at "40,200" --color gold
pixeltools fill logo.jpg out.png --at "0,0" --color transparent
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s IN OUT --at X,Y --color COLOR [options]"
    add = parser.add_argument
    add("input", metavar="IN", help="the picture, or - for standard input")
    add("output", metavar="OUT", help="the result, or - for standard output")
    add(
        "--at",
        type=parsing.numbers("X,Y"),
        action="append",
        required=True,
        metavar="X,Y",
        help="where to pour, in pixels from the top left; may repeat",
    )
    add("--color", type=parsing.color, required=True, metavar="COLOR", help="the new colour, or transparent")
    add(
        "--tolerance",
        type=parsing.number(0, 100, float),
        default=10,
        metavar="0..100",
        help="how different a colour may be from the point's, and still count: more takes more (default: 10)",
    )
    add(
        "--close-gaps",
        type=parsing.number(0, 100),
        default=0,
        metavar="N",
        help="do not leak through breaks in a line of up to N pixels, at most 100 (default: 0)",
    )
    parsing.add_file_options(parser)
    parsing.add_quiet(parser)
    parser.list_as_common("--at", "--color", "--tolerance", "--close-gaps")


def run(arguments: argparse.Namespace) -> None:
    import numpy as np

    from pixeltools.arrays.pixels import has_alpha, is_grey, with_alpha
    from pixeltools.color.parsing import parse_color
    from pixeltools.files.format_table import output_format
    from pixeltools.files.indexed import extended_palette
    from pixeltools.files.metadata.profiles import srgb_converter
    from pixeltools.files.reading import open_image
    from pixeltools.files.safety.written import record_writes
    from pixeltools.files.writing import (
        drops_location,
        is_best_copied,
        options_for_edit,
        save_options,
        write_copy,
        write_document,
    )
    from pixeltools.matting.bucket.flood import fill_areas

    parsing.check_output(arguments.output, arguments.input, arguments, arguments.format)
    with parsing.as_usage():
        options = replace(
            save_options(**parsing.saving_arguments(arguments)), refuse_losses=not arguments.force
        )
    options = options_for_edit(options, arguments.input, arguments.output)
    color = parse_color(arguments.color)
    red, green, blue, alpha = color
    shares: list[float] = []  # Of each frame, as it is filled.

    def fill_frame(frame: "Frame", into: "Pixels | None" = None) -> "Frame":
        convert = srgb_converter(frame.metadata.icc)
        paint = (*convert((red, green, blue)), alpha) if convert else color
        pixels, changed = fill_areas(
            frame.pixels, arguments.at, paint, arguments.tolerance, arguments.close_gaps, into=into
        )
        shares.append(changed / pixels[..., 0].size)
        storage = frame.storage._replace(grey=frame.storage.grey and is_grey(np.array(color)))
        palette = frame.palette and extended_palette(frame.palette, frame.pixels, pixels)
        return frame._replace(pixels=pixels, palette=palette, storage=storage)

    document = open_image(arguments.input, arguments.max_pixels)
    kind = output_format(arguments.output, arguments.format, document.format)
    first = document.first()
    prefers_copy = is_best_copied(document, first, kind, options)
    if not document.is_still:
        result = document.map(fill_frame)
    elif first.palette or not first.pixels.flags.writeable:
        result = document.with_still(fill_frame(first))
    else:
        canvas = first.pixels
        if alpha < 255 and not has_alpha(canvas):
            # Adding alpha first frees the decoded pixels before the work needs its own memory.
            canvas = with_alpha(canvas)
            first = first._replace(pixels=canvas[..., :3])
        result = document.with_still(fill_frame(first, canvas))
    if prefers_copy and not document.is_still:
        for _ in result.frames():  # Frames are filled lazily, so go on until one has changed.
            if any(shares):
                break
    with record_writes(arguments.output, arguments.input):
        if not (prefers_copy and not any(shares) and write_copy(document, first, arguments.output, options)):
            warn(write_document(result, arguments.output, kind, options))
    if not arguments.quiet:
        say(f"Changed {percent(float(np.mean(shares)))} of the pixels.")
        if drops_location(first, options):
            say(LOCATION_NOTE.format("the copy"))
