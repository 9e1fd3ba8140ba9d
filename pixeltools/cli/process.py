"""Settings for a short-lived process that does array work. A library must not make these; a command may."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from pixeltools.runtime.signals import stop_signals

# glibc's M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_THRESHOLD and M_ARENA_MAX. With them, all threads reuse each other's
# freed strips. Otherwise a large recolouring peaks an eighth higher.
_ONE_SHARED_HEAP = {-1: 2**28, -2: 2**27, -3: 2**25, -8: 1}


def prepare() -> None:
    """Set up the environment, garbage collector, signals and standard streams. Call it before importing numpy."""
    # The networks share their work among threads themselves, and starting BLAS's takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # In a virtual machine that has been idle, fresh huge pages make a 12 MP recolouring a fifth slower.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    gc.set_threshold(200_000)  # Importing numpy makes many objects and no garbage.
    for number in stop_signals():
        signal.signal(number, signal.default_int_handler)  # Clean up as after Ctrl-C.
    if sys.stdout is None:  # It was closed. Printing must then fail, not vanish.
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its ANSI code page, which turns Ł into a question mark.
            keeps_its_own = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(encoding=None if keeps_its_own else "utf-8", errors="replace")
    _share_one_heap()


def _share_one_heap() -> None:
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError, OSError):
            import ctypes

            libc = ctypes.CDLL(None)
            for option, value in _ONE_SHARED_HEAP.items():
                libc.mallopt(option, value)


@contextmanager
def flushing_stdout() -> Iterator[None]:
    """Flush standard output after the block, so that a failure comes up here and not as the interpreter exits."""
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def exit_with(status: int) -> NoReturn:
    try:
        if sys.stderr:
            sys.stderr.flush()
    except OSError:
        sys.stderr = None  # Or the interpreter would try again, and exit with a status of its own.
    gc.freeze()  # Spares the interpreter a last walk over every object.
    sys.exit(status)
