"""Writing a file so that a failure leaves the old one whole."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from pixeltools.errors import PixeltoolsError
from pixeltools.files.paths import STANDARD_STREAM, PathLike

from . import temporary_files
from .permissions import PRIVATE_PERMISSIONS, USUAL_PERMISSIONS, inherit_permissions


def check_writable(path: PathLike) -> int | None:
    """Refuse a path that plainly cannot be written. Return the mode of the file there, if there is one."""
    if (name := os.fspath(path)) == STANDARD_STREAM:
        return None
    try:
        mode = os.stat(name).st_mode
        if stat.S_ISDIR(mode):
            cause = "it is a folder. Give a file name"
        elif not os.access(name, os.W_OK):
            cause = "it is read-only. Choose another name"
        else:
            return mode
    except FileNotFoundError:
        if os.path.isdir(folder := os.path.dirname(name) or os.curdir):
            return None
        cause = f"there is no folder {folder}. Create it first"
    except OSError as error:
        cause = f"{error.strerror}. Choose another name"
    raise PixeltoolsError(f"cannot write {name}: {cause}.")


def write_file(
    path: PathLike, parts: Iterable[bytes | memoryview], permissions: int = USUAL_PERMISSIONS
) -> None:
    """Write a file atomically. A new one gets `permissions`, less the umask; one that is replaced keeps its own."""
    mode, name = check_writable(path), os.fspath(path)
    try:
        if name == STANDARD_STREAM:
            sys.stdout.buffer.writelines(list(parts))  # All or nothing, here too.
            sys.stdout.buffer.flush()
        elif mode and not stat.S_ISREG(mode):  # A pipe or a device cannot be replaced.
            with open(name, "wb") as file:
                file.writelines(list(parts))
        else:
            target = os.path.realpath(name) if os.path.islink(name) else name
            _write_and_rename(target, parts, PRIVATE_PERMISSIONS if mode else permissions)
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if name == STANDARD_STREAM else name
        raise PixeltoolsError(
            f"cannot write {name}: {error.strerror or error}. Choose another place."
        ) from None


def _write_and_rename(target: str, parts: Iterable[bytes | memoryview], permissions: int) -> None:
    folder = os.path.dirname(os.path.abspath(target))
    temporary_files.remove_stale_temporaries(folder)
    temporary = os.path.join(os.path.dirname(target), f"{temporary_files.temporary_name()}.tmp")
    try:
        opener = partial(os.open, mode=permissions)
        with open(temporary, "xb", opener=opener) as file, temporary_files.claim_temporary(temporary):
            inherit_permissions(temporary, target)
            file.writelines(parts)
        os.replace(temporary, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
