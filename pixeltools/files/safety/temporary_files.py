"""Temporary files: their names, and clearing those that a killed run left behind."""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

from pixeltools.files.paths import PathLike

if sys.platform != "win32":
    import fcntl  # Not filelock, which cannot lock a folder, and would slow every command.

_NAME = re.compile(r"\.pixeltools-(\d{1,9})-[0-9a-f]{8}(\.tmp)?")
_LONGEST_RUN = 24 * 3600  # seconds


def temporary_prefix(process: int) -> str:
    return f".pixeltools-{process}-"


def temporary_name() -> str:
    return temporary_prefix(os.getpid()) + os.urandom(4).hex()


@contextmanager
def claim_temporary(path: PathLike) -> Iterator[bool]:
    """Lock a file or folder, to tell other machines that it is in use. Yield False if another process has it."""
    descriptor, is_free = None, True
    if sys.platform != "win32":
        try:
            descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # Some disks have no locks.
            is_free = not isinstance(error, BlockingIOError)
    try:
        yield is_free
    finally:
        if descriptor is not None:
            os.close(descriptor)


@lru_cache(maxsize=256)
def remove_stale_temporaries(folder: str) -> None:
    """Remove what killed runs left in a folder. Cached, so that a batch does not list the folder for every file."""
    with suppress(OSError):
        for name in os.listdir(folder):
            found, path = _NAME.fullmatch(name), os.path.join(folder, name)
            if found and _is_stale(path, int(found[1])):
                with claim_temporary(path) as is_free:
                    if is_free:
                        remove_temporary(path)


def remove_temporary(path: PathLike) -> None:
    with suppress(OSError):
        if os.path.isdir(path):
            shutil.rmtree(path)
        else:
            os.unlink(path)


def _is_stale(path: str, process: int) -> bool:
    """Whether its process has ended. Process numbers are used again, so great age counts too."""
    try:
        return not _is_running(process) or time.time() - os.lstat(path).st_mtime > _LONGEST_RUN
    except FileNotFoundError:
        return False


def _is_running(process: int) -> bool:
    if sys.platform == "win32":
        return True  # There, signal 0 would end it.
    try:
        os.kill(process, 0)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True
