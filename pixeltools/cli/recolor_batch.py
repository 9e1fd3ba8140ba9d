"""`recolor --out-dir`: finding the files, and running them in worker processes."""

import argparse
import glob
import os
from collections.abc import Iterator
from pathlib import Path

from pixeltools.errors import PixeltoolsError, UsageError, check_name_length
from pixeltools.files.document import SaveOptions
from pixeltools.files.format_table import (
    HEIC,
    IMAGE_SUFFIXES,
    PICTURE_SUFFIXES,
    SVG,
    WRITABLE,
    format_named,
    format_of_output,
)
from pixeltools.files.paths import STANDARD_STREAM, SVG_SUFFIXES, is_svg_name, without_duplicate_svgs
from pixeltools.files.safety.overwriting import check_not_inputs, is_same_file
from pixeltools.files.safety.permissions import permissions_from
from pixeltools.files.safety.written import record_writes
from pixeltools.files.writing import write_image
from pixeltools.recoloring.batches.running import Pair, check_batch, resume_advice, run_batch
from pixeltools.recoloring.files.jobs import RecolorJob
from pixeltools.recoloring.options.colorways import outputs_of
from pixeltools.runtime.parallel import cores

from . import batch_summary
from .parsing import as_usage, check_output
from .replacing import check_replaceable
from .terminal import progress_bar, say, warn
from .workers import process_pool


def run_many(job: RecolorJob, arguments: argparse.Namespace, if_unchanged: str) -> int:
    """Run a batch and return the exit status. `if_unchanged` follows the list of files where nothing changed."""
    if (arguments.preview and not job.colorways) or arguments.save_mask or STANDARD_STREAM in arguments.paths:
        raise UsageError("--preview, --save-mask and - are for a single file. Leave out --out-dir.")
    if not arguments.paths or not arguments.out_dir:
        raise UsageError("name the files or folders, as in: pixeltools recolor icons/ --out-dir blue-icons")
    folder = Path(arguments.out_dir)
    pairs = _plan_pairs(job, arguments, folder)
    written = [(source, output) for source, target in pairs for output in outputs_of(job.colorways, target)]
    check_batch(job, written, arguments.skip_existing)
    if arguments.preview:
        _check_preview(job, written, arguments, folder)
    if arguments.no_clobber and not arguments.skip_existing:
        _check_none_exists(written)
    if not (arguments.force or arguments.skip_existing):
        _check_all_replaceable(written)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PixeltoolsError(f"cannot make the folder {folder}: {error.strerror}. Choose another.") from None

    due = [source for source, output in written if not (arguments.skip_existing and os.path.lexists(output))]
    count = min(arguments.jobs or _default_jobs(job), len(pairs))
    folders = (Path(target).parent for _, target in pairs)
    advice = resume_advice(written, arguments.skip_existing)
    workers = process_pool(count, folders, advice=f" {advice}", threaded=len(pairs) == 1)
    with workers as pool, progress_bar(len(pairs), "file", arguments.quiet) as advance:
        reports = run_batch(job, pairs, pool, arguments.skip_existing, advance, advice)
    if arguments.preview:
        done = [pair for pair, report in zip(pairs, reports, strict=True) if not report.error]
        _write_preview(job, done, arguments.preview)
    for report in reports:
        warn(report.warnings, report.input)
    if not arguments.quiet:
        say(batch_summary.describe_totals(reports, due, len(written)))
        for remark in batch_summary.describe_outcomes(reports, arguments, if_unchanged):
            say(remark)
        if drawings := _count_skipped_svgs(job, arguments, folder):
            say(batch_summary.describe_skipped_svgs(drawings, job))
    failures = [report.error for report in reports if report.error]
    for failure in failures:
        say(f"pixeltools: {failure}")
    return 1 if failures else 0


def _plan_pairs(job: RecolorJob, arguments: argparse.Namespace, folder: Path) -> list[Pair]:
    """List each input once, with the path of its result."""
    suffixes = _suffixes_for(job)
    found = dict.fromkeys(
        item
        for path in arguments.paths
        for item in _expand_input(path, arguments.recursive, folder, suffixes)
    )
    kept = {source for source, _ in found}
    if job.format and job.format != SVG:  # logo.svg and logo.png would be written to one file.
        kept = set(without_duplicate_svgs(kept))
    pairs: list[Pair] = [
        (source, folder / _output_name(name, job.format)) for source, name in found if source in kept
    ]
    if arguments.skip_existing:
        pairs = _without_earlier_results(pairs)
    if not pairs:
        raise PixeltoolsError("no images were found. Add --recursive to look in sub-folders.")
    return pairs


def _without_earlier_results(pairs: list[Pair]) -> list[Pair]:
    """Drop the inputs that an earlier run wrote beside their originals, under another extension."""
    results = {os.path.abspath(target) for source, target in pairs if not is_same_file(source, target)}
    return [
        (source, target)
        for source, target in pairs
        if not (os.path.abspath(source) in results and is_same_file(source, target))
    ]


def _check_none_exists(written: list[Pair]) -> None:
    for _, target in written:
        if os.path.lexists(target):
            raise PixeltoolsError(f"{target} exists already. Add --skip-existing, or leave out --no-clobber.")


def _check_all_replaceable(written: list[Pair]) -> None:
    for source, target in written:
        if is_same_file(source, target):
            raise PixeltoolsError(
                f"this would replace the original {source}. Choose another --out-dir, or add --force."
            )
    check_replaceable((target for _, target in written), force=False, way_out="Choose another --out-dir")


def _check_preview(job: RecolorJob, written: list[Pair], arguments: argparse.Namespace, folder: Path) -> None:
    if any(is_svg_name(output) for _, output in written):
        raise UsageError("--preview needs pixels, and an SVG has none. Leave it out, or add --format png.")
    check_not_inputs([arguments.preview], [*job.recipe.files, *(source for source, _ in written)])
    if any(is_same_file(arguments.preview, output) for _, output in written):
        raise UsageError(f"{arguments.preview} is named twice. Give --preview a file of its own.")
    if is_same_file(Path(arguments.preview).parent, folder) and not folder.exists():
        # Its folder is yet to be made, so only the name can be checked.
        with as_usage():
            format_of_output(arguments.preview)
    else:
        check_output(arguments.preview, os.fspath(written[0][0]), arguments)


def _write_preview(job: RecolorJob, pairs: list[Pair], path: str) -> None:
    from pixeltools.recoloring.files.preview import contact_sheet  # It brings in the drawing code.

    rows = [
        [(Path(source).name, source), *((one.name, one.output_for(target)) for one in job.colorways)]
        for source, target in pairs
    ]
    if rows:
        options = SaveOptions(permissions=permissions_from(source for source, _ in pairs))
        with record_writes(path):
            write_image(contact_sheet(rows), path, None, options)


def _suffixes_for(job: RecolorJob) -> set[str]:
    """Return the extensions of the files in a folder that the job can take."""
    if job.format == SVG:
        return set(SVG_SUFFIXES)
    return IMAGE_SUFFIXES if job.pixel_option and not job.format else PICTURE_SUFFIXES


def _count_skipped_svgs(job: RecolorJob, arguments: argparse.Namespace, out_dir: Path) -> int:
    if job.format or not job.pixel_option:
        return 0
    folders = [Path(path) for path in arguments.paths if os.path.isdir(path)]
    found = (_images_in(one, arguments.recursive, out_dir.resolve(), set(SVG_SUFFIXES)) for one in folders)
    return sum(len(list(files)) for files in found)


def _expand_input(
    argument: str, recursive: bool, out_dir: Path, suffixes: set[str]
) -> Iterator[tuple[Path, Path]]:
    """Yield each file that a file name, folder or wildcard stands for, with its name under the output folder."""
    path = Path(argument)
    check_name_length(path)
    if path.is_dir():
        files = _images_in(path, recursive, out_dir.resolve(), suffixes)
        yield from ((file, file.relative_to(path)) for file in files)
    # Windows shells leave wildcards to the program.
    elif not path.exists() and glob.has_magic(argument) and (matches := _matches(path)):
        base = _glob_root(path)
        for match in matches:
            if not match.is_dir():
                yield match, match.relative_to(base) if "**" in argument else Path(match.name)
            elif "**" not in argument:
                yield from _expand_input(str(match), recursive, out_dir, suffixes)
    else:
        yield path, Path(path.name)


def _glob_root(pattern: Path) -> Path:
    """Find the folder where the wildcards begin. One that exists is no pattern, even with brackets in its name."""
    return next(folder for folder in pattern.parents if folder.is_dir() or not glob.has_magic(str(folder)))


def _matches(pattern: Path) -> list[Path]:
    base = _glob_root(pattern)
    found = glob.glob(str(pattern.relative_to(base)), root_dir=base, recursive=True)
    return [base / name for name in sorted(found)]


def _images_in(folder: Path, recursive: bool, out_dir: Path, suffixes: set[str]) -> Iterator[Path]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise PixeltoolsError(
            f"cannot read the folder {folder}: {error.strerror}. Check its permissions."
        ) from None
    for entry in entries:
        path = folder / entry.name
        if entry.name.startswith("."):
            continue
        if not entry.is_dir():
            if path.suffix.lower() in suffixes:
                yield path
        elif recursive and not entry.is_symlink() and path.resolve() != out_dir:
            yield from _images_in(path, recursive, out_dir, suffixes)


def _output_name(name: Path, format: str | None) -> Path:
    """Return the same name, unless its extension would not fit what is written."""
    extension = name.suffix.lower()[1:]
    if format == SVG or (not format and is_svg_name(name)):
        return name
    if format:
        kind = format_named(format)
        return name if extension in kind.extensions else name.with_suffix(f".{kind.extensions[0]}")
    if any(extension in kind.extensions for kind in WRITABLE):
        return name
    return name.with_suffix(".jpg") if extension in HEIC.extensions else name.with_name(f"{name.name}.png")


def _default_jobs(job: RecolorJob) -> int:
    """Choose how many workers to start. Each one that selects an object holds the model: about half a gigabyte."""
    return min(cores(), 4) if job.recipe.points_at_things else cores()
