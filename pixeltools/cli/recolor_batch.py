"""`recolor --out-dir`: finding the files, running them in worker processes, and summing up."""

import argparse
import glob
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from ..errors import PixeltoolsError
from ..files.atomic import STANDARD_STREAM, temporary_prefix
from ..files.formats import HEIC, READABLE, WRITABLE, format_named
from ..parallel import cores, work_alone
from ..recoloring.batch import Pair, check_no_collision, run_batch
from ..recoloring.in_files import Job, Report
from . import process
from .parsing import UsageError, as_usage
from .terminal import counted, progress_bar, say, warn

_IMAGE_SUFFIXES = {f".{extension}" for kind in READABLE for extension in kind.extensions}
_MOST_WORKERS_ON_WINDOWS = 61
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_many(job: Job, arguments: argparse.Namespace) -> int:
    if arguments.preview or arguments.save_mask or STANDARD_STREAM in arguments.paths:
        raise UsageError("--preview, --save-mask and - are for a single file. Leave out --out-dir.")
    if not arguments.paths or not arguments.out_dir:
        raise UsageError("name the files or folders, as in: pixeltools recolor icons/ --out-dir blue-icons")
    folder = Path(arguments.out_dir)
    found = dict.fromkeys(
        item for path in arguments.paths for item in _inputs(path, arguments.recursive, folder)
    )
    pairs: list[Pair] = [(source, folder / _renamed(name, job.format)) for source, name in found]
    if not pairs:
        raise PixeltoolsError("no images were found. Add --recursive to look in sub-folders.")
    with as_usage():
        check_no_collision(pairs)
    if arguments.no_clobber and not arguments.skip_existing:
        for _, target in pairs:
            if os.path.lexists(target):
                raise PixeltoolsError(
                    f"{target} exists already. Add --skip-existing, or leave out --no-clobber."
                )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PixeltoolsError(f"cannot make the folder {folder}: {error.strerror}. Choose another.") from None

    count = min(arguments.jobs or cores(), len(pairs))
    with _workers(count, pairs) as pool, progress_bar(len(pairs), "file", arguments.quiet) as advance:
        reports = run_batch(job, pairs, pool, arguments.skip_existing, advance)
    return _sum_up(reports, arguments.quiet)


def _inputs(written: str, recursive: bool, out_dir: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, and its name under the output folder."""
    path = Path(written)
    if path.is_dir():
        yield from ((file, file.relative_to(path)) for file in _images_in(path, recursive, out_dir.resolve()))
    # Windows shells leave wildcards to the program.
    elif not path.exists() and glob.has_magic(written) and (matches := glob.glob(written, recursive=True)):
        base = next(parent for parent in path.parents if not glob.has_magic(str(parent)))
        for match in map(Path, sorted(matches)):
            if not match.is_dir():
                yield match, match.relative_to(base) if "**" in written else Path(match.name)
            elif "**" not in written:
                yield from _inputs(str(match), recursive, out_dir)
    else:
        yield path, Path(path.name)


def _images_in(folder: Path, recursive: bool, out_dir: Path) -> Iterator[Path]:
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
            if path.suffix.lower() in _IMAGE_SUFFIXES:
                yield path
        elif recursive and not entry.is_symlink() and path.resolve() != out_dir:
            yield from _images_in(path, recursive, out_dir)


def _renamed(name: Path, format: str | None) -> Path:
    """The same name, unless its extension would not fit what is written."""
    extension = name.suffix.lower()[1:]
    if format:
        kind = format_named(format)
        return name if extension in kind.extensions else name.with_suffix(f".{kind.extensions[0]}")
    if any(extension in kind.extensions for kind in WRITABLE):
        return name
    return name.with_suffix(".jpg") if extension in HEIC.extensions else name.with_name(f"{name.name}.png")


def _start_worker(alone: bool) -> None:
    process.prepare()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent stops the workers, and tidies up after them.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if alone:
        work_alone()


@contextmanager
def _workers(count: int, pairs: list[Pair]) -> Iterator[Executor]:
    """Processes, because small files spend their time in Python, where threads take turns."""
    count = min(count, _MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else count
    pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(len(pairs) > 1,))
    handlers = {number: signal.signal(number, lambda *_: _abandon(pairs)) for number in _STOP_SIGNALS}
    try:
        with pool:
            yield pool
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _abandon(pairs: list[Pair]) -> NoReturn:
    """Stop at once. An exception would not do: raised inside the pool's locks, it can hang the shutdown."""
    workers = multiprocessing.active_children()
    for worker in workers:
        worker.kill()
    for worker in workers:
        worker.join()
        for folder in {Path(target).parent for _, target in pairs}:
            for partial in folder.glob(f"{temporary_prefix(worker.pid or 0)}*"):
                partial.unlink(missing_ok=True)
    if multiprocessing.parent_process() is None:  # Not a worker that has yet to set its own handlers.
        os.write(2, b"pixeltools: stopped. Resume with --skip-existing.\n")
    os._exit(130)


def _sum_up(reports: list[Report], quiet: bool) -> int:
    for report in reports:
        warn(report.warnings, report.input)
    failures = [report.error for report in reports if report.error]
    skipped = sum(report.skipped for report in reports)
    done = [report for report in reports if not report.error and not report.skipped]
    if not quiet:
        unchanged = sum(not report.changed for report in done)
        details = [(unchanged, "had no pixel to change"), (skipped, "skipped"), (len(failures), "failed")]
        say(
            f"Wrote {counted(len(done), 'file')}"
            + "".join(f"; {n:,} {what}" for n, what in details if n)
            + "."
        )
    for failure in failures:
        say(f"pixeltools: {failure}")
    return 1 if failures else 0
