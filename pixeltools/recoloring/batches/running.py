"""`recolor_files`: many files, on any executor."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Unpack

from pixeltools.color.parsing import ColorLike
from pixeltools.errors import PixeltoolsError, UsageError
from pixeltools.files.paths import PathLike
from pixeltools.files.safety.overwriting import check_not_inputs, file_identity, is_same_file
from pixeltools.recoloring.files.jobs import RecolorJob, make_job, run_colorways, run_job
from pixeltools.recoloring.options.colorways import outputs_of
from pixeltools.recoloring.options.keywords import FileOptions, check_keywords
from pixeltools.recoloring.options.recipe import DEFAULT_SOURCE
from pixeltools.recoloring.report import Report
from pixeltools.recoloring.select.scope import mask_weights
from pixeltools.runtime.parallel import cores, disable_threads

Pair = tuple[PathLike, PathLike]

CANNOT_RESUME = (
    "a file that is recoloured in place always exists, so --skip-existing would pass it over. "
    "Leave that out, or write the results elsewhere."
)

_GROUP_BYTES = 2**16  # Small files travel together, because handing one over costs as much as recolouring it.
_GROUP_FILES = 16
_IN_FLIGHT = 1024


def recolor_files(
    pairs: Iterable[Pair],
    source: ColorLike = DEFAULT_SOURCE,
    target: ColorLike = "blue",
    *,
    executor: Executor | None = None,
    skip_existing: bool = False,
    progress: Callable[[Report], object] | None = None,
    **options: Unpack[FileOptions],
) -> list[Report]:
    """Recolour many files alike. One that fails does not stop the others.

    Args:
        pairs: Each file's `(input, output)`. Output folders are made.
        source: The colour to change, as for `recolor`.
        target: What it becomes, as for `recolor`.
        executor: Any `concurrent.futures.Executor`, threads by default. It is left running.
        skip_existing: Pass over the pairs whose output exists, to resume a batch.
        progress: Called with each report as it comes.
        **options: Those of `recolor_file`, but not its `preview` and `save_mask`.

    Returns:
        A `Report` for each pair, in the same order. A file that failed has its reason in `error`.

    Example::

        reports = recolor_files([("a.png", "teal/a.png"), ("b.png", "teal/b.png")], "red", "teal")
        print([report.error for report in reports if report.error])
    """
    check_keywords("recolor_files", options)
    job, files = make_job(source, target, **options), list(pairs)
    check_batch(job, files, skip_existing)
    return run_batch(job, files, executor, skip_existing, progress, resume_advice(files, skip_existing))


def run_batch(
    job: RecolorJob,
    pairs: list[Pair],
    executor: Executor | None,
    skip_existing: bool,
    progress: Callable[[Report], object] | None,
    advice: str,
) -> list[Report]:
    """Run a batch that has passed `check_batch`. `advice` ends the error of a file whose worker stopped."""
    if job.recipe.mask is not None:
        job = job._replace(recipe=replace(job.recipe, mask=mask_weights(job.recipe.mask)))
    reports: dict[int, Report] = {}

    def record(number: int, report: Report) -> None:
        reports[number] = report
        if progress:
            progress(report)

    for number, pair in enumerate(pairs):
        if skip_existing and all(map(os.path.lexists, outputs_of(job.colorways, pair[1]))):
            record(number, Report(*pair, skipped=True))
    to_do = [number for number in range(len(pairs)) if number not in reports]
    groups = _group_small_files(to_do, pairs)[::-1]

    running: dict[Future[list[Report]], list[int]] = {}
    with ExitStack() as stack:
        pool = executor or stack.enter_context(ThreadPoolExecutor(cores(), initializer=disable_threads))
        stack.callback(lambda: [future.cancel() for future in running])
        while groups or running:
            while groups and len(running) < _IN_FLIGHT:
                group = groups.pop()
                running[_submit(pool, job, [pairs[number] for number in group], skip_existing)] = group
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                group, crash = running.pop(future), future.exception()
                for place, number in enumerate(group):
                    report = _report_crash(pairs[number], crash, advice) if crash else future.result()[place]
                    record(number, report)
    return [reports[number] for number in range(len(pairs))]


def check_batch(job: RecolorJob, pairs: list[Pair], skip_existing: bool) -> None:
    """Refuse a batch in which a file would overwrite another's result, another's input, or the mask."""
    check_not_inputs((target for _, target in pairs), job.recipe.files)
    readers: dict[object, list[PathLike]] = {}
    for source, _ in pairs:
        readers.setdefault(file_identity(source), []).append(source)
    writers: dict[str, PathLike] = {}
    for (source, target), place in zip(pairs, _resolve_paths([target for _, target in pairs]), strict=True):
        if place in writers:
            raise UsageError(
                f"{writers[place]} and {source} would both be written to {target}. Rename one, or run them apart."
            )
        writers[place] = source
        if not os.path.exists(target):
            continue
        if not is_same_file(source, target):
            check_not_inputs([target], readers.get(file_identity(target), []))
        elif skip_existing:
            raise UsageError(CANNOT_RESUME)


def resume_advice(pairs: list[Pair], skip_existing: bool) -> str:
    """Say what to do if the batch is cut off. Ask before it starts: an output that exists then proves nothing."""
    existing = [] if skip_existing else [pair for pair in pairs if os.path.lexists(pair[1])]
    if any(is_same_file(*pair) for pair in existing):
        return "Each file is either recoloured or as it was; their dates tell which."
    return "Run it again to finish." if existing else "Resume with --skip-existing."


def _resolve_paths(paths: list[PathLike]) -> Iterator[str]:
    """Yield where each file would really be written. Folders are looked up once."""
    real_folder = cache(os.path.realpath)
    for path in paths:
        folder, name = os.path.split(path)
        full = os.path.realpath(path) if os.path.islink(path) else os.path.join(real_folder(folder), name)
        yield full.casefold() if sys.platform in ("win32", "darwin") else full


def _group_small_files(numbers: list[int], pairs: list[Pair]) -> list[list[int]]:
    most = min(_GROUP_FILES, 1 + len(numbers) // (8 * cores()))
    groups: list[list[int]] = []
    free_bytes = 0
    for number in numbers:
        try:
            size = Path(pairs[number][0]).stat().st_size
        except OSError:  # The worker will say why, or may be on a machine that has the file.
            size = _GROUP_BYTES
        if not groups or size > free_bytes or len(groups[-1]) == most:
            groups.append([])
            free_bytes = _GROUP_BYTES
        groups[-1].append(number)
        free_bytes -= size
    return groups


def _submit(pool: Executor, job: RecolorJob, pairs: list[Pair], skip_existing: bool) -> Future[list[Report]]:
    try:
        return pool.submit(_run_group, job, pairs, skip_existing)
    except RuntimeError as error:  # A broken pool takes no more work.
        failed: Future[list[Report]] = Future()
        failed.set_exception(error)
        return failed


def _report_crash(pair: Pair, crash: BaseException, advice: str) -> Report:
    reason = f"its worker stopped ({type(crash).__name__}). Use fewer --jobs. {advice}"
    return Report(*pair, error=f"{pair[0]}: {reason}")


def _run_group(job: RecolorJob, pairs: list[Pair], skip_existing: bool) -> list[Report]:
    return [_run_one(_skip_written(job, pair[1]) if skip_existing else job, *pair) for pair in pairs]


def _skip_written(job: RecolorJob, target: PathLike) -> RecolorJob:
    """Drop the colourways that are written already, unless that is all of them."""
    missing = tuple(one for one in job.colorways if not os.path.lexists(one.output_for(target)))
    return job._replace(colorways=missing or job.colorways)


def _run_one(job: RecolorJob, source: PathLike, target: PathLike) -> Report:
    try:
        if not os.path.isdir(folder := os.path.dirname(target) or os.curdir):
            os.makedirs(folder, exist_ok=True)
        return run_colorways(job, source, target) if job.colorways else run_job(job, source, target)[0]
    except PixeltoolsError as error:
        reason = str(error).removeprefix(f"{os.fspath(source)}: ")
    except OSError as error:
        reason = f"cannot write {target}: {error.strerror}. Choose another folder."
    except MemoryError:
        reason = "it does not fit in memory. Use fewer --jobs."
    return Report(source, target, error=f"{os.fspath(source)}: {reason}")
