"""Settings for a short-lived process that does array work. A library must not make these; a command may."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # glibc's names for `mallopt`


def prepare() -> None:
    # No large matrix is ever multiplied, and starting BLAS's threads takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # Importing numpy makes many objects and no garbage.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up as after Ctrl-C.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.platform == "linux":
        _keep_freed_memory()


def _keep_freed_memory() -> None:
    """glibc hands each strip's arrays back to the system, and the next strip pays to fault them in again."""
    with suppress(ImportError, AttributeError, OSError):
        import ctypes

        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_MMAP_THRESHOLD, 16 * 2**20)
        mallopt(_TRIM_THRESHOLD, 64 * 2**20)


def leave(status: int) -> NoReturn:
    gc.freeze()  # Spares the interpreter a last walk over every object.
    sys.exit(status)
