"""The SQLite file that holds a class's results."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.files import remove_temporary, temporary_name, write_file

VERSION = 2
_BUSY_TIMEOUT = 30  # seconds to wait for another game's write
# The statement that makes each version from the one before.
_UPGRADES = (
    """CREATE TABLE results (
        game TEXT NOT NULL, student TEXT NOT NULL, name TEXT NOT NULL,
        won INTEGER NOT NULL, cards INTEGER NOT NULL, turns INTEGER NOT NULL, hints INTEGER NOT NULL,
        finished TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        PRIMARY KEY (game, student)
    )""",
    # Who the teacher has said that an id and a name now are. Both are null for someone who has left.
    """CREATE TABLE links (
        student TEXT NOT NULL, name TEXT NOT NULL, new_student TEXT, new_name TEXT, PRIMARY KEY (student, name)
    )""",
)
_RESTORE = "Restore it from a backup, or move it away to start afresh."


@contextmanager
def open_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield a copy of the database in memory, in today's version. It is empty if there is no such file."""
    with _translate_errors(path), closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        if path.exists():
            with closing(_connect(path)) as file:
                _check_version(file, path)
                file.backup(copy)
        _upgrade(copy)
        yield copy


@contextmanager
def transaction(path: Path, permissions: int) -> Iterator[sqlite3.Connection]:
    """Yield the database, in today's version, within one transaction. A new file gets `permissions`."""
    if not path.exists():
        _create(path, permissions)
    with _translate_errors(path), closing(_connect(path)) as file:
        _check_version(file, path)
        file.execute("BEGIN IMMEDIATE")
        _upgrade(file)
        yield file
        file.execute("COMMIT")


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_BUSY_TIMEOUT, isolation_level=None)


def _create(path: Path, permissions: int) -> None:
    """Create the file atomically, so that an empty one is always damaged. Another game may get there first."""
    temporary = path.with_name(f"{temporary_name()}.tmp")
    try:
        with open_copy(temporary) as empty:
            write_file(temporary, [empty.serialize()], permissions)
        with suppress(OSError):
            os.link(temporary, path)
        if not path.exists():  # Some disks have no links.
            temporary.rename(path)
    except (OSError, PixeltoolsError):
        raise PixeltoolsError(
            f"cannot make {path}. Check that its folder is there, and can be written to."
        ) from None
    finally:
        remove_temporary(temporary)


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _check_version(database: sqlite3.Connection, path: Path) -> None:
    if _version(database) > VERSION:
        raise PixeltoolsError(f"{path} is from a newer pixeltools. Upgrade to use it.")
    if _version(database) < 1:
        raise PixeltoolsError(f"{path} is damaged: it has been emptied. {_RESTORE}")


def _upgrade(database: sqlite3.Connection) -> None:
    for statement in _UPGRADES[_version(database) :]:
        database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")


@contextmanager
def _translate_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"):
            raise PixeltoolsError(f"{path} is damaged: {error}. {_RESTORE}") from None
        raise PixeltoolsError(f"cannot use {path}: {error}. Check its permissions, and the disk.") from None
