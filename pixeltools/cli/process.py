"""Settings for a short-lived process that does array work. A library must not make these; a command may."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

_HEAP = 2**27
# M_TRIM_THRESHOLD, M_TOP_PAD, M_MMAP_THRESHOLD and M_ARENA_MAX
_MALLOC_OPTIONS = {-1: 2 * _HEAP, -2: _HEAP, -3: 2**25, -8: 1}


def prepare() -> None:
    # No large matrix is ever multiplied, and starting BLAS's threads takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # In a virtual machine that has been idle, fresh huge pages make a 12 MP recolouring a fifth slower.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    gc.set_threshold(50_000)  # Importing numpy makes many objects and no garbage.
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Clean up as after Ctrl-C.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if stream.encoding == "ascii" else None, errors="replace")
    if sys.platform == "linux":
        _keep_freed_memory()


def _keep_freed_memory() -> None:
    """Page faults cost a sixth of a large recolouring, because glibc returns each strip's arrays to the system.

    So keep one heap, and never shrink it.
    """
    with suppress(ImportError, AttributeError, OSError):
        import ctypes

        libc = ctypes.CDLL(None)
        for option, value in _MALLOC_OPTIONS.items():
            libc.mallopt(option, value)


def leave(status: int) -> NoReturn:
    gc.freeze()  # Spares the interpreter a last walk over every object.
    sys.exit(status)
