"""Paint a photo, or the built-in picture, in dots.

A .gif or .webp output is an animation of the picture appearing.
"""

import argparse

import pixeltools
from pixeltools import files
from pixeltools.cli import check_replaceable, parsing, say, warn
from pixeltools.errors import counted

EXAMPLES = """
pixeltools dots balloon.png
pixeltools dots portrait.png --image me.jpg --refine
pixeltools dots appearing.gif --count 3000 --seed 7
"""

_FRAMES = 40
_FRAME_TIME, _FINAL_PAUSE = (8, 100), (250, 100)


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s OUT [--image FILE] [options]"
    add = parser.add_argument
    add("output", metavar="OUT", help="the painting, or - for standard output")
    add("--image", metavar="FILE", help="the picture to paint (default: a balloon over hills)")
    add(
        "--count",
        type=parsing.number(0, 10_000_000),
        metavar="N",
        help="how many dots, up to 10 million; with --refine, the most to use (default: enough to cover the picture)",
    )
    add(
        "--dot-size",
        type=parsing.number(1, 10_000, float),
        default=30,
        metavar="PX",
        help="a dot's width in pixels (default: 30)",
    )
    add("--refine", action="store_true", help="go on with smaller dots where detail remains")
    parsing.add_seed(parser)
    parsing.add_file_options(parser, background="the colour under the dots (default: white)", edits=False)
    parsing.add_quiet(parser)
    parser.list_as_common("--image", "--refine", "--dot-size", "--count", "--seed")


def run(arguments: argparse.Namespace) -> None:
    # These import numpy, which --help does not need.
    from procedural.art.scenery import balloon_scene
    from procedural.stippling.canvas import draw_dots
    from procedural.stippling.painting import animate, as_picture, blank_canvas, plan_dots

    parsing.check_output(arguments.output, arguments.image, arguments, arguments.format)
    if not arguments.image:  # A lone picture may have been meant as the one to paint.
        check_replaceable([arguments.output], arguments.force, "To paint a picture, name it with --image")
    files.check_not_inputs([arguments.output], [arguments.image])
    kind = files.output_format(arguments.output, arguments.format)
    image, max_pixels = arguments.image, arguments.max_pixels
    subject = pixeltools.load(image, max_pixels=max_pixels) if image else balloon_scene()
    picture = as_picture(subject, arguments.background if arguments.refine else None)
    rounds = plan_dots(picture, arguments.count, arguments.dot_size, arguments.seed, arguments.refine)
    total = sum(len(dots.x) for dots in rounds)
    pixels = blank_canvas(picture, arguments.background)
    if kind in (files.GIF, files.WEBP):
        count = max(min(_FRAMES, total), 1)
        delays = [_FRAME_TIME] * (count - 1) + [_FINAL_PAUSE]
        moments = zip(animate(pixels, rounds, count), delays, strict=True)
        lossy = files.Storage(lossy=True)
        frames = (files.Frame(moment, storage=lossy, delay=delay) for moment, delay in moments)
        document = files.Document(lambda: frames, count, plays=0)
    else:
        for dots in rounds:
            draw_dots(pixels, dots)
        document = files.Document.still(files.Frame(pixels))
    permissions = files.permissions_from([image])
    quality, optimize = arguments.quality, arguments.optimize
    options = files.SaveOptions(quality, optimize, repeatable=True, permissions=permissions)
    with files.record_writes(arguments.output):
        warnings = files.write_document(document, arguments.output, kind, options)
    warn([] if kind.holds.only_palette else warnings)  # Nobody expects a GIF to hold every shade.
    if not arguments.quiet:
        say(f"Painted {counted(total, 'dot')}.")
