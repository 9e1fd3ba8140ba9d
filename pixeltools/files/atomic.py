"""Writing a file so that a failure leaves the old one whole."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import PixeltoolsError

PathLike = str | os.PathLike[str]
STANDARD_STREAM = "-"


def temporary_prefix(process: int) -> str:
    return f".pixeltools-{process}-"


def check_writable(path: PathLike) -> None:
    """Fail before the work is done, where that can be foreseen."""
    if os.fspath(path) == STANDARD_STREAM:
        return
    target = Path(path)
    try:
        if target.is_dir():
            cause = "it is a folder. Give a file name"
        elif not target.parent.is_dir():
            cause = f"there is no folder {target.parent}. Create it first"
        elif target.exists() and not os.access(target, os.W_OK):
            cause = "it is read-only. Choose another name"
        else:
            return
    except OSError as error:
        cause = f"{error.strerror}. Choose another name"
    raise PixeltoolsError(f"cannot write {target}: {cause}.")


def write_file(path: PathLike, parts: Iterable[bytes | memoryview]) -> None:
    check_writable(path)
    try:
        if os.fspath(path) == STANDARD_STREAM:
            sys.stdout.buffer.writelines(list(parts))  # All or nothing, here too.
            sys.stdout.buffer.flush()
        elif Path(path).exists() and not Path(path).is_file():  # A pipe or a device cannot be replaced.
            Path(path).write_bytes(b"".join(parts))
        else:
            _replace(Path(path).resolve() if Path(path).is_symlink() else Path(path), parts)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PixeltoolsError(
            f"cannot write {os.fspath(path)}: {error.strerror or error}. Free it up, or choose another place."
        ) from None


def _replace(target: Path, parts: Iterable[bytes | memoryview]) -> None:
    temporary = target.with_name(f"{temporary_prefix(os.getpid())}{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(OSError):  # No earlier file, or a disk without permissions.
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            file.writelines(parts)
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
