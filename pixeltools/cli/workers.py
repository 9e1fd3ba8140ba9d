"""Worker processes that stop promptly on Ctrl-C, and leave nothing half written."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from pixeltools.errors import PixeltoolsError
from pixeltools.files.safety import temporary_files
from pixeltools.runtime.parallel import disable_threads
from pixeltools.runtime.signals import stop_signals

from . import process

Result = TypeVar("Result")

_MAX_ON_WINDOWS = 61


class _CollectingPool(ProcessPoolExecutor):
    """A pool that collects garbage after each task. A few objects in a cycle, such as tifffile's, can hold a file."""

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(_run_and_collect, partial(task, *args, **kwargs))


def _run_and_collect(task: Callable[[], Result]) -> Result:
    try:
        return task()
    finally:
        gc.collect(0)


@contextmanager
def process_pool(
    count: int, folders: Iterable[Path], *, advice: str = "", threaded: bool = False
) -> Iterator[Executor]:
    """Yield a pool of workers, which a stop signal kills.

    `folders` are where temporary files may be. With `threaded`, each worker may use all cores.
    """
    count = min(count, _MAX_ON_WINDOWS) if sys.platform == "win32" else count
    pool = _CollectingPool(count, initializer=_start_worker, initargs=(threaded,))
    handlers = {
        number: signal.signal(number, lambda *_: _kill_workers_and_exit(set(folders), advice))
        for number in stop_signals()
    }
    try:
        yield pool
    except BrokenExecutor:
        raise PixeltoolsError(
            "a worker was stopped, perhaps for lack of memory. Try a smaller size."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _start_worker(threaded: bool) -> None:
    process.prepare()
    for number in stop_signals():
        signal.signal(number, signal.SIG_IGN)  # The parent stops the workers, and tidies up after them.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if not threaded:
        disable_threads()


def _exit_with_parent() -> None:
    """Exit when the parent does. A killed parent cannot stop its workers, which would hold its pipes for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _kill_workers_and_exit(folders: set[Path], advice: str) -> NoReturn:
    """Stop at once, and remove temporary files. An exception inside the pool's locks could hang the shutdown."""
    if multiprocessing.parent_process() is None:  # Not a worker that has yet to set its own handlers.
        workers = multiprocessing.active_children()
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()
        for number in (os.getpid(), *(worker.pid or 0 for worker in workers)):
            for folder in folders:
                with suppress(OSError):
                    for leftover in folder.glob(f"{temporary_files.temporary_prefix(number)}*"):
                        temporary_files.remove_temporary(leftover)
        with suppress(OSError):  # After a hang-up there is no terminal.
            os.write(2, f"pixeltools: stopped.{advice}\n".encode())
    os._exit(130)
