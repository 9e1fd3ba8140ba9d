"""Checks that no output is also an input. Every command and export asks here before it writes."""

import os
from collections.abc import Iterable

from pixeltools.errors import UsageError
from pixeltools.files.paths import STANDARD_STREAM, PathLike, without_fragment

Identity = tuple[int, int] | str


def file_identity(path: PathLike) -> Identity:
    """Return a key that is the same for every name of one file, such as a link or another letter case."""
    try:
        found = os.stat(path)
        if found.st_ino:  # Some network disks number nothing.
            return found.st_dev, found.st_ino
    except (OSError, ValueError):
        pass
    return os.path.normcase(os.path.realpath(path))


def is_same_file(one: PathLike, other: PathLike) -> bool:
    if STANDARD_STREAM in (os.fspath(one), os.fspath(other)):
        return False
    return file_identity(one) == file_identity(other)


def is_regular_file(path: PathLike) -> bool:
    return os.fspath(path) != STANDARD_STREAM and os.path.isfile(path)


def check_not_inputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike | None]) -> None:
    """Refuse an output that is one of the inputs."""
    existing = _regular_files(outputs)
    files = (path and without_fragment(path) for path in inputs)
    read = {file_identity(path): path for path in _regular_files(files)} if existing else {}
    for output in existing:
        if (source := read.get(file_identity(output))) is not None:
            is_plain = os.path.abspath(source) == os.path.abspath(output)
            writer = "this" if is_plain else f"writing {os.fspath(output)}"
            raise UsageError(
                f"{writer} would overwrite the input {os.fspath(output if is_plain else source)}. "
                "Give the output another name or folder."
            )


def _regular_files(paths: Iterable[PathLike | None]) -> list[PathLike]:
    return [path for path in paths if path and is_regular_file(path)]
