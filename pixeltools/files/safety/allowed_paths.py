"""Keeping a process to some folders, for a server: a layout, a sheet or a theme can name any path."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pixeltools.errors import PixeltoolsError

# Not a context variable, since cards are drawn, and their pictures read, on other threads.
_allowed: tuple[Path, ...] | None = None


@contextmanager
def reading_only(places: Iterable[Path]) -> Iterator[None]:
    """In this block, the whole process reads nothing of a user's but these files and folders."""
    from importlib.resources import files

    global _allowed
    before, shipped = _allowed, Path(str(files("pixeltools.assets")))
    _allowed = tuple(Path(os.path.realpath(place)) for place in (*places, shipped))
    try:
        yield
    finally:
        _allowed = before


def is_allowed(path: str | os.PathLike[str]) -> bool:
    """A link counts as what it points to."""
    if _allowed is None:
        return True
    try:
        real = Path(os.path.realpath(path))
    except ValueError:  # No file has a null in its name.
        return False
    return any(real.is_relative_to(place) for place in _allowed)


def check_allowed(path: str | os.PathLike[str], written: str = "") -> None:
    """Call it before a path that a user gave is opened or listed."""
    if not is_allowed(path):
        name = written or os.path.basename(path)
        raise PixeltoolsError(f"{name!r} lies outside the folder that may be read. Copy it in there.")
