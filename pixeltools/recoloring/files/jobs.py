"""`recolor_file`: one image file to another, with everything else in it kept."""

import math
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Unpack

from pixeltools.arrays.pixels import expand_grey
from pixeltools.color.parsing import RGB, ColorLike
from pixeltools.errors import UsageError
from pixeltools.files.document import Document, Frame, Metadata, SaveOptions, Storage
from pixeltools.files.format_table import (
    SVG,
    Format,
    format_named,
    format_of_output,
    output_format,
    writes_svg,
)
from pixeltools.files.limits import MAX_PIXELS
from pixeltools.files.metadata.orientation import contiguous_in_place
from pixeltools.files.paths import PathLike
from pixeltools.files.reading import open_image
from pixeltools.files.safety.atomic import check_writable, write_file
from pixeltools.files.safety.overwriting import check_not_inputs, is_same_file
from pixeltools.files.safety.permissions import permissions_from
from pixeltools.files.safety.written import record_writes
from pixeltools.files.writing import (
    drops_location,
    is_best_copied,
    options_for_edit,
    save_options,
    write_copy,
    write_document,
)
from pixeltools.recoloring.options.colorways import Colorway
from pixeltools.recoloring.options.keywords import FileOptions, RecipeOptions, check_keywords
from pixeltools.recoloring.options.recipe import DEFAULT_SOURCE, Recipe, make_recipe
from pixeltools.recoloring.report import Report
from pixeltools.runtime.parallel import warming_cache

if TYPE_CHECKING:  # The engine is imported while a large file is decoded, and the SVG code only for an SVG.
    from pixeltools.recoloring.layers.compositing import MaskedLayer

    from .documents import DocumentRecoloring

_SLOW_TO_DECODE = 2_000_000  # pixels


class RecolorJob(NamedTuple):
    """Checked options, the same for every file."""

    recipe: Recipe
    saving: SaveOptions
    format: str | None
    max_pixels: int
    colorways: tuple[Colorway, ...] = ()
    is_recorded: bool = False
    """Whether its results go into the record of written files, as a command's do."""

    @property
    def pixel_option(self) -> str | None:
        saving = {
            "--quality": self.saving.quality,
            "--optimize": self.saving.optimize,
            "--strip": self.saving.strip,
        }
        return self.recipe.pixel_option or next((flag for flag, value in saving.items() if value), None)

    def recording(self, output: PathLike, input: PathLike | None = None) -> AbstractContextManager[None]:
        return record_writes(output, input) if self.is_recorded else nullcontext()


def make_job(
    source: ColorLike = DEFAULT_SOURCE,
    target: ColorLike = "blue",
    *,
    format: str | None = None,
    quality: int | None = None,
    optimize: bool = False,
    strip: bool = False,
    keep_location: bool = False,
    background: ColorLike = "white",
    max_pixels: int = MAX_PIXELS,
    **options: Unpack[RecipeOptions],
) -> RecolorJob:
    """Check the keywords of `recolor_file`, and gather them for `run_job`."""
    saving = save_options(
        quality=quality, optimize=optimize, strip=strip, keep_location=keep_location, background=background
    )
    if format:
        format = SVG if format.lower().lstrip(".") == SVG else format_named(format).name
    return RecolorJob(make_recipe(source, target, **options), saving, format, max_pixels)


def recolor_file(
    input: PathLike,
    output: PathLike,
    source: ColorLike = DEFAULT_SOURCE,
    target: ColorLike = "blue",
    *,
    preview: PathLike | None = None,
    save_mask: PathLike | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Recolour an image file, keeping its depth, palette, frames, profile and metadata.

    Args:
        input: The image or SVG file to read.
        output: The file to write, which may be `input`. Its extension chooses the format.
        source: The colour to change, as for `recolor`.
        target: What it becomes, as for `recolor`.
        preview: A file for the picture, the selection and the result side by side.
        save_mask: A file for the selection, which can be given as `mask` later.
        **options: The keywords of `recolor` but `threads`, and these:
            format: The format to write, such as "png", whatever the extension.
            quality: 1 to 100, for a lossy format.
            optimize: Take longer to write a smaller file.
            strip: Leave out the metadata.
            keep_location: Carry a GPS position over to `output`. Without it, only a file changed in place keeps one.
            background: The colour to lay the picture on, where the format has no alpha.
            max_pixels: The largest frame to read.

    Returns:
        A `Report` of how much changed, and of what the file lost.

    Example::

        report = recolor_file("in.png", "out.png", "red", "teal", match=True)
        print(f"{report.share:.0%} changed")
    """
    check_keywords("recolor_file", options)
    return run_job(make_job(source, target, **options), input, output, preview, save_mask)[0]


def run_job(
    job: RecolorJob,
    input: PathLike,
    output: PathLike,
    preview: PathLike | None = None,
    save_mask: PathLike | None = None,
) -> tuple[Report, "Frame | dict[RGB, float]"]:
    """Recolour one file. With the report comes its first frame, or an SVG's colours, to say why nothing changed."""
    check_not_inputs([output], job.recipe.files)  # The picture itself may be recoloured in place.
    named = [input, output, *job.recipe.files]
    for extra in filter(None, (preview, save_mask)):
        if any(is_same_file(extra, other) for other in named):
            raise UsageError(f"{extra} is named twice. Give --preview and --save-mask files of their own.")
        named.append(extra)
    if writes_svg(input, output, job.format):
        from .vectors import recolor_svg

        extras = [flag for flag, path in (("--preview", preview), ("--save-mask", save_mask)) if path]
        if flag := job.pixel_option or next(iter(extras), None):
            raise UsageError(
                f"{flag} needs pixels, and an SVG has none. Leave it out, or export a PNG first."
            )
        with job.recording(output, input):
            return recolor_svg(job.recipe, input, output)
    output_format(output, job.format)
    for path in filter(None, (preview, save_mask)):
        format_of_output(path)
    for path in filter(None, (output, preview, save_mask)):
        check_writable(path)

    document = open_image(input, job.max_pixels)
    kind = output_format(output, job.format, document.format)
    recoloring = _start_recoloring(document, job.recipe, in_place=not (preview or save_mask))
    report = _write_result(job, document, recoloring, kind, input, output)
    if preview or save_mask:
        _write_preview_and_mask(job, recoloring, input, preview, save_mask)
    return report, recoloring.first


def run_colorways(job: RecolorJob, input: PathLike, output: PathLike) -> Report:
    """Write a file for each colourway, named after `output`. The report is the first one's."""
    reports = []
    if writes_svg(input, output, job.format):
        for colorway in job.colorways:
            own_job = job._replace(recipe=colorway.apply_to(job.recipe))
            reports.append(run_job(own_job, input, colorway.output_for(output))[0])
        return reports[0]

    from .documents import DocumentRecoloring

    document = open_image(input, job.max_pixels)
    first, kind = document.first(), output_format(output, job.format)
    shared: list[MaskedLayer] = []
    for colorway in job.colorways:
        recoloring = DocumentRecoloring(document, first, colorway.apply_to(job.recipe), shared)
        reports.append(_write_result(job, document, recoloring, kind, input, colorway.output_for(output)))
    return reports[0]


def _write_result(
    job: RecolorJob,
    document: Document,
    recoloring: "DocumentRecoloring",
    kind: Format,
    input: PathLike,
    output: PathLike,
) -> Report:
    first, options = recoloring.first, options_for_edit(job.saving, input, output)
    has_dropped = drops_location(first, options)
    is_copy = is_best_copied(document, first, kind, options) and recoloring.changes_nothing()
    can_patch = kind == document.format and not has_dropped
    with job.recording(output, input):
        if is_copy and write_copy(document, first, output, options):
            warnings = []
        elif can_patch and (parts := recoloring.rewrite_tables(options.strip)):
            write_file(output, parts, options.permissions)
            warnings = document.notes
        else:
            warnings = write_document(recoloring.result(), output, kind, options)
    remarks = replace(recoloring.remarks(), dropped_location=has_dropped)
    return Report(input, output, recoloring.changed, recoloring.total, warnings, remarks=remarks)


def _start_recoloring(document: Document, recipe: Recipe, *, in_place: bool) -> "DocumentRecoloring":
    """Decode the first frame, and meanwhile import the engine, since decoding leaves the interpreter free."""
    if document.size and math.prod(document.size) > _SLOW_TO_DECODE:
        with warming_cache(_warm_up):
            first = document.first()
    else:
        first = document.first()
    if document.is_still:
        first = first._replace(pixels=contiguous_in_place(first.pixels, first.metadata.orientation))

    from .documents import DocumentRecoloring

    return DocumentRecoloring(document, first, recipe, in_place=in_place)


def _warm_up() -> None:
    import_module(".documents", __package__)
    import_module("concurrent.futures.thread")
    import_module("..networks.unet", __package__).load_weights()


def _write_preview_and_mask(
    job: RecolorJob,
    recoloring: "DocumentRecoloring",
    input: PathLike,
    preview: PathLike | None,
    mask: PathLike | None,
) -> None:
    from .preview import side_by_side

    def write(frame: Frame, path: PathLike) -> None:
        options = SaveOptions(background=job.saving.background, permissions=permissions_from([input]))
        with job.recording(path):
            write_document(Document.still(frame), path, format_of_output(path), options)

    first = recoloring.first
    selection, after = recoloring.preview()
    if mask:
        write(Frame(expand_grey(selection), storage=Storage(grey=True)), mask)
    if preview:
        write(Frame(side_by_side(first.pixels, selection, after), Metadata(icc=first.metadata.icc)), preview)
