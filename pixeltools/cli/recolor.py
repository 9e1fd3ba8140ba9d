"""Turn one colour into another, keeping shading, soft edges and all else.

With no options, red becomes blue. Skin and hair stay. A COLOR is a name (navy),
hex (f00, "#ff0000"), "255,0,0", "rgb(255,0,0)", "hsl(0,100%,50%)", or "@X,Y"
for the colour at that point. X,Y counts pixels from the top left.
"""

import argparse
import re
import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pixeltools.errors import UsageError
from pixeltools.files.format_table import writes_svg
from pixeltools.files.safety.overwriting import check_not_inputs, is_same_file

from . import parsing
from .file_summary import describe_result
from .terminal import LOCATION_NOTE, say, warn

if TYPE_CHECKING:  # What needs numpy is imported where it is used, to keep --help quick.
    from pixeltools.recoloring.files.jobs import RecolorJob

EXAMPLES = """
pixeltools recolor in.png out.png
pixeltools recolor shirt.jpg out.jpg --from navy --to mustard --match
pixeltools recolor outfit.jpg out.jpg --object "270,400" --to burgundy
pixeltools recolor dog.jpg out.png --from any --object "80,40,600,500" --invert --to transparent
pixeltools recolor logo.png out.png --from white --to transparent
pixeltools recolor car.jpg out.jpg --from "@410,300" --to teal --keep-lightness
pixeltools recolor sprite.gif out.gif --exact --map red=blue --map blue=red
pixeltools recolor logo.svg out.svg --from red --to '#6b21a8' --match
pixeltools recolor hero.png out.png --from old.hex --to new.gpl
pixeltools recolor mugs/ --from navy --colorway teal --colorway brand=6b21a8 --out-dir ways
pixeltools recolor icons/ --recursive --out-dir blue-icons
"""


def add_arguments(parser: parsing.Parser) -> None:
    parser.usage = "%(prog)s IN OUT [options]\n       %(prog)s PATH... --out-dir DIR [options]"
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="the picture and its result (- for standard input or output), or with --out-dir, files and folders",
    )
    _add_color_options(parser)
    _add_object_options(parser)
    _add_area_options(parser)
    _add_batch_options(parser)
    parsing.add_file_options(parser, svg=True)
    parsing.add_quiet(parser)
    parser.list_as_common("--from", "--to", "--match", "--object", "--colorway", "--out-dir", "--preview")
    parser.guessed_flags = {
        "(remove|no)-?(bg|back)|cut-?out": "For a plain backdrop, write --from white --to transparent --outside.",
        "(remove|no)-?(meta|exif)": "Write --strip.",
    }


def _add_color_options(parser: parsing.Parser) -> None:
    add = parser.add_argument_group("colours").add_argument
    add(
        "--from",
        dest="source",
        action="append",
        metavar="COLOR",
        help="what changes: a colour, a palette file, transparent, "
        "or 'any' for all of an --object, --mask or --box (default: red)",
    )
    add(
        "--to",
        dest="target",
        action="append",
        metavar="COLOR",
        help="what it becomes: a colour, a palette file or transparent (default: blue)",
    )
    add(
        "--map",
        dest="mapping",
        type=_pair,
        action="append",
        metavar="A=B",
        help="in place of --from and --to: turn colour A into B; repeat it for several changes at once",
    )
    add(
        "--tolerance",
        type=parsing.number(0, 100, float),
        metavar="0..100",
        help="how different a colour may be from the one named, and still count: more takes more "
        "(default: 30, or 0 with --exact)",
    )
    add(
        "--match",
        action="store_true",
        help="come out as the --to colour itself, as for a swatch or a brand colour",
    )
    add("--exact", action="store_true", help="replace with one flat colour and blend no edges, for pixel art")
    add(
        "--keep-lightness", action="store_true", help="keep each pixel as light or dark as it was, for photos"
    )
    add(
        "--palette",
        metavar="FILE",
        help="move every colour onto this palette: .gpl, .hex, .pal, .txt, .ase, .aco, .act, or a picture of swatches",
    )
    add("--dither", action="store_true", help="with --palette, mix its colours in a fine pattern")
    add(
        "--colorway",
        action="append",
        metavar="[NAME=]COLOR",
        help="in place of --to: write a version in this colour to --out-dir; implies --match; may repeat",
    )


def _add_object_options(parser: parsing.Parser) -> None:
    add = parser.add_argument_group("things").add_argument
    add(
        "--object",
        type=_point_or_box,
        action="append",
        metavar="X,Y[,W,H]",
        help="change the thing under this point or in this box, whatever its colour; implies --match; may repeat",
    )
    add(
        "--except",
        dest="except_",
        action="append",
        metavar="COLOR|@X,Y",
        help="spare this colour, or the thing under this point; may repeat",
    )
    add(
        "--add",
        type=parsing.numbers("X,Y"),
        action="append",
        metavar="X,Y",
        help="also change the patch under this point, which the --from colour missed; may repeat",
    )
    add(
        "--invert",
        action="store_true",
        help="change everything but what the other flags choose; implies --match",
    )
    add("--include-skin", action="store_true", help="let skin and hair change too")


def _add_area_options(parser: parsing.Parser) -> None:
    add = parser.add_argument_group("where").add_argument
    add(
        "--mask",
        metavar="FILE",
        help="a picture that limits the change: white changes, black stays, grey changes in part",
    )
    add("--add-mask", metavar="FILE", help="a picture whose white area also changes, whatever its colour")
    add(
        "--box",
        type=parsing.numbers("X,Y,W,H"),
        metavar="X,Y,W,H",
        help="change only inside this rectangle: left, top, width, height",
    )
    add(
        "--at",
        type=parsing.numbers("X,Y"),
        action="append",
        metavar="X,Y",
        help="change only the part of the --from colour under this point; may repeat",
    )
    add(
        "--outside",
        action="store_true",
        help="change only the part of the --from colour that touches the border",
    )
    add(
        "--preview",
        metavar="FILE",
        help="also write before, selection and after, side by side; or a sheet of the colourways",
    )
    add("--save-mask", metavar="FILE", help="also write the selection as a picture, which --mask can read")


def _add_batch_options(parser: parsing.Parser) -> None:
    add = parser.add_argument_group("many files").add_argument
    add(
        "--out-dir",
        metavar="DIR",
        help="for several files or a folder: write each result here, under its own name",
    )
    add("-r", "--recursive", action="store_true", help="include sub-folders")
    add(
        "-j",
        "--jobs",
        type=parsing.number(1, 1024),
        metavar="N",
        help="how many files to work on at a time (default: one for each core)",
    )
    add(
        "--skip-existing",
        action="store_true",
        help="skip files whose result exists already, to resume a batch",
    )


def _point_or_box(text: str) -> tuple[int, ...]:
    return parsing.numbers("X,Y" if text.count(",") < 2 else "X,Y,W,H")(text)


def _pair(text: str) -> tuple[str, str]:
    if not (found := re.fullmatch(r"([^=]+)=([^=]+)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not A=B. Write red=blue, and repeat --map for more.")
    return found[1], found[2]


def run(arguments: argparse.Namespace) -> int:
    if arguments.out_dir is not None:
        from .recolor_batch import run_many

        return run_many(_make_job(arguments), arguments, _default_source_note(arguments))
    if arguments.colorway:
        raise UsageError("--colorway writes a file for each colour. Say where they go with --out-dir DIR.")
    source, target = _in_and_out(arguments)
    if arguments.skip_existing and Path(target).exists():
        if is_same_file(source, target):
            from pixeltools.recoloring.batches.running import CANNOT_RESUME

            raise UsageError(CANNOT_RESUME)
        if not arguments.quiet:
            say(f"Skipped: {target} exists.")
        return 0
    job = _make_job(arguments)
    check_not_inputs([target], job.recipe.files)
    parsing.check_output(
        target, source, arguments, arguments.format, is_svg=writes_svg(source, target, arguments.format)
    )
    for extra in filter(None, (arguments.preview, arguments.save_mask)):
        parsing.check_output(extra, source, arguments)

    from pixeltools.recoloring.files.jobs import run_job

    report, original = run_job(job, source, target, arguments.preview, arguments.save_mask)
    warn(report.warnings)
    if arguments.quiet:
        return 0
    summary = describe_result(report, original, job, arguments)
    if not report.changed:
        summary += _default_source_note(arguments)
    say(summary)
    if report.remarks.dropped_location:
        say(LOCATION_NOTE.format("the copy"))
    return 0


def _default_source_note(arguments: argparse.Namespace) -> str:
    """Tell a user who named no colour to change that red was looked for."""
    has_chosen = arguments.source or arguments.mapping or arguments.object or arguments.palette
    return "" if has_chosen else " Without --from, only red changes."


def _in_and_out(arguments: argparse.Namespace) -> tuple[str, str]:
    paths: list[str] = arguments.paths
    if len(paths) == 3 and paths[2].isalpha() and not Path(paths[2]).exists():
        raise UsageError(
            f'{paths[2]!r} is left over. Put a colour of two words in quotes, as in "navy blue".'
        )
    if len(paths) > 2 or (paths and _is_folder_or_wildcard(paths[0])):
        raise UsageError(
            "to recolour several files or a folder, say where the results go with --out-dir DIR."
        )
    if len(paths) < 2:
        raise UsageError("give an input and an output, as in: pixeltools recolor in.png out.png")
    if arguments.add_mask == "-":
        raise UsageError("only IN and OUT can be -. Give --add-mask a file name.")
    if "-" in (arguments.mask, arguments.preview, arguments.save_mask):
        raise UsageError("only IN and OUT can be -. Give --mask, --preview and --save-mask a file name.")
    return paths[0], paths[1]


def _is_folder_or_wildcard(path: str) -> bool:
    """Whether it is a folder, or a wildcard that the shell did not expand."""
    has_wildcard = "*" in path or "?" in path
    return Path(path).is_dir() or (has_wildcard and not Path(path).exists())


def _make_job(arguments: argparse.Namespace) -> "RecolorJob":
    from pixeltools.recoloring.files.jobs import make_job
    from pixeltools.recoloring.options.colorways import parse_colorways
    from pixeltools.recoloring.options.keywords import RecipeOptions
    from pixeltools.recoloring.options.ramps import names_a_palette
    from pixeltools.recoloring.options.recipe import DEFAULT_SOURCE

    sources, targets = arguments.source or [DEFAULT_SOURCE], arguments.target or ["blue"]
    if len(sources) == 1 and len(targets) > 1 and not arguments.mapping:
        raise UsageError(
            "--to takes one colour. For a file in each colour, repeat --colorway; "
            "for several changes in one file, repeat --map A=B."
        )
    if len(sources) > 1 or (arguments.mapping and (arguments.source or arguments.target)):
        raise UsageError("for several changes, write each as --map A=B, without --from and --to.")
    options = {
        name: getattr(arguments, name) for name in (*RecipeOptions.__optional_keys__, "format", "max_pixels")
    }
    options |= parsing.saving_arguments(arguments)
    if arguments.palette and (arguments.source or arguments.target):
        raise UsageError("--palette moves every colour. Leave out --from, --to and --map.")
    # A palette file can leave something in doubt.
    with (
        parsing.as_usage(),
        warnings.catch_warnings(record=True, action="always", category=UserWarning) as doubts,
    ):
        job = make_job(sources[0], targets[0], **options)
        colorways = parse_colorways(arguments.colorway or [])
    warn([str(doubt.message) for doubt in doubts])
    has_own_colors = (
        arguments.target or arguments.mapping or job.recipe.selects_nothing or names_a_palette(sources[0])
    )
    if colorways and has_own_colors:
        raise UsageError(
            "--colorway gives the new colours for one --from colour. Leave out --to, --map and palettes."
        )
    saving = replace(job.saving, refuse_losses=not arguments.force)
    return job._replace(colorways=colorways, saving=saving, is_recorded=True)
