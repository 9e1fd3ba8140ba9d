"""Telling whether files have changed, without reading them."""

import os
from collections.abc import Iterable
from pathlib import Path

FileSignatures = dict[Path, object]


def signatures_of(files: Iterable[Path]) -> FileSignatures:
    """Return a value for each path that changes with it. A folder changes when a name in it comes or goes."""
    return {path: _signature(path) for path in files}


def _signature(path: Path) -> object:
    try:
        if path.is_dir():
            return sorted(name for name in os.listdir(path) if not name.startswith((".", "~$")))
        found = path.stat()
    except OSError:
        return "missing"
    return found.st_mtime_ns, found.st_size, found.st_ino
