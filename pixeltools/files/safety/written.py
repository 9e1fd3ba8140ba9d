"""The record of the files that pixeltools wrote, which tells them from the user's own.

It is a log, with one line for each file written: hashes of its folder, its name and its content, and its writer.
So it holds no path. Its failure is never an error: a file that the record lacks is simply the user's own.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pixeltools.errors import PixeltoolsError
from pixeltools.files.paths import PathLike

from .overwriting import is_regular_file, is_same_file

VERSION = 1
COMMAND = "command"
"""The writer of all that is not a deck's folder. There, the writer is the export format."""
_LONGEST_LOG = 2**21  # bytes, or about 35,000 files. The log before it is kept too.
_HASH_LENGTH = 16
_USER = "user"  # The writer of a user's own file that was changed in place.
_REMOVED = "removed"


class _LogEntry(NamedTuple):
    content: str
    writer: str


class FolderRecord:
    """What the record says of one folder."""

    def __init__(self, folder: PathLike) -> None:
        self._folder = os.path.realpath(folder)
        self._log = _read_log()
        lines = re.findall(rf"{_hash_of_name(self._folder)} (\w+) (\w+) (\w+)\n", self._log)
        self._entries = {name: _LogEntry(content, writer) for name, content, writer in lines}

    def writer_of(self, name: str) -> str | None:
        """Return who last wrote a file of this name, whatever has happened to it since."""
        entry = self._entries.get(_hash_of_name(name))
        return entry.writer if entry and entry.content != _REMOVED else None

    def is_unchanged(self, name: str) -> bool:
        """Whether pixeltools wrote this file, and it is still as it was written."""
        entry = self._entries.get(_hash_of_name(name))
        if entry is None or entry.writer == _USER:
            return False
        return entry.content == _hash_of_content(os.path.join(self._folder, name))

    def writer_of_copy(self, name: str) -> str | None:
        """Return who last wrote this file's content under any name, as for a file that was moved or copied."""
        content = _hash_of_content(os.path.join(self._folder, name))
        writers: list[str] = re.findall(rf" {content} (\w+)\n", self._log)
        return writers[-1] if writers else None

    def update(self, writer: str, names: Iterable[str], removed: Iterable[str]) -> None:
        """Record that the named files were written as they are now, and that others were removed."""
        lines = [_log_line(self._folder, name, _LogEntry(_REMOVED, writer)) for name in removed]
        for name in names:
            entry = _LogEntry(_hash_of_content(os.path.join(self._folder, name)), writer)
            if entry != self._entries.get(_hash_of_name(name)):
                lines.append(_log_line(self._folder, name, entry))
        _append(lines)


def users_files(paths: Iterable[PathLike]) -> Iterator[PathLike]:
    """Yield the paths that hold something which pixeltools did not write, or which has changed since."""
    records: dict[str, FolderRecord] = {}
    for path in paths:
        if is_regular_file(path) and os.path.getsize(path):
            folder, name = os.path.split(os.path.realpath(path))
            if folder not in records:
                records[folder] = FolderRecord(folder)
            if not records[folder].is_unchanged(name):
                yield path


def overwrite_refusal(paths: Sequence[PathLike], way_out: str) -> PixeltoolsError:
    """Make the error for the user's own files that a command would replace."""
    first, others = os.fspath(paths[0]), len(paths) - 1
    if others:
        files = f"{first} and {others:,} more, which pixeltools did not write, or which have changed since"
    else:
        files = f"{first}, which pixeltools did not write, or which has changed since"
    return PixeltoolsError(f"this would replace {files}. {way_out}, or add --force.")


@contextmanager
def record_writes(output: PathLike, source: PathLike | None = None) -> Iterator[None]:
    """Record the file that the block writes. An original that it changes in place stays the user's own."""
    is_original = source is not None and is_same_file(source, output) and any(users_files([output]))
    yield
    if is_regular_file(output):
        entry = _LogEntry(_hash_of_content(output), _USER if is_original else COMMAND)
        _append([_log_line(*os.path.split(os.path.realpath(output)), entry)])


def written_log_path() -> Path | None:
    """Find or create the log: in the user's state folder, or failing that among the temporary files."""
    import tempfile  # Both are slow to import, and a command that writes nothing needs neither.

    import platformdirs

    name = f"written-{VERSION}.log"
    with suppress(OSError, RuntimeError):
        folder = platformdirs.user_state_path("pixeltools", appauthor=False)
        folder.mkdir(parents=True, exist_ok=True)
        return _touch_private(folder / name)
    with suppress(OSError):
        user = os.getuid() if hasattr(os, "getuid") else "user"
        return _touch_private(Path(tempfile.gettempdir(), f"pixeltools-{user}-{name}"))
    return None


def _touch_private(path: Path) -> Path:
    os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))
    return path


def _log_line(folder: str, name: str, entry: _LogEntry) -> str:
    return f"{_hash_of_name(folder)} {_hash_of_name(name)} {entry.content} {entry.writer}\n"


def _read_log() -> str:
    text = ""
    if log := written_log_path():
        for path in (log.with_suffix(".old"), log):
            with suppress(OSError):
                text += path.read_text("ascii", "replace")
    return text


def _append(lines: list[str]) -> None:
    """Add lines to the log in one write, so that those of two processes do not mix."""
    if lines and (log := written_log_path()):
        with suppress(OSError):
            with log.open("ab", buffering=0) as file:
                file.write("".join(lines).encode())
            if log.stat().st_size > _LONGEST_LOG:
                log.replace(log.with_suffix(".old"))


def _hash_of_name(name: str) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(name))).hexdigest()[:_HASH_LENGTH]


def _hash_of_content(path: PathLike) -> str:
    """Hash a file. An unreadable one gives "", which matches no line of the log."""
    with suppress(OSError), open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:_HASH_LENGTH]
    return ""
