"""Settings for a short-lived process that does array work. A library must not make these; a command may."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

_PAGE, _SMALL_JOB, _HEAP = 2**16, 2**22, 2**27
# M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_THRESHOLD and M_ARENA_MAX
_MALLOC_OPTIONS = {-1: 2 * _HEAP, -2: _HEAP, -3: 2**25, -8: 1}
_HUGE_PAGES = 14


def prepare() -> None:
    # No large matrix is ever multiplied, and starting BLAS's threads takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # Importing numpy makes many objects and no garbage.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up as after Ctrl-C.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if stream.encoding == "ascii" else None, errors="replace")
    if sys.platform == "linux":
        _keep_freed_memory()


def _keep_freed_memory() -> None:
    """Page faults cost a sixth of a large recolouring, because glibc returns each strip's arrays to the system.

    So keep one heap, never shrink it, and ask for huge pages in the part beyond what a small job touches.
    """
    with suppress(ImportError, AttributeError, OSError):
        import ctypes

        libc = ctypes.CDLL(None)
        for option, value in _MALLOC_OPTIONS.items():
            libc.mallopt(option, value)
        libc.malloc.restype = ctypes.c_void_p
        if block := libc.malloc(_SMALL_JOB):
            start = (block + _SMALL_JOB) & -_PAGE
            libc.madvise(ctypes.c_void_p(start), ctypes.c_size_t(_HEAP - _SMALL_JOB), _HUGE_PAGES)
            libc.free(ctypes.c_void_p(block))


def leave(status: int) -> NoReturn:
    gc.freeze()  # Spares the interpreter a last walk over every object.
    sys.exit(status)
