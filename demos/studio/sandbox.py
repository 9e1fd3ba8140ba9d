"""Keeping the studio's reading within its folders, since a layout, a sheet or a theme can name any path."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from pixeltools import PixeltoolsError
from pixeltools.files import READ_EVENT, PathLike


class Sandbox:
    """The files and folders that may be read, besides those that pixeltools ships."""

    def __init__(self, places: Iterable[Path]) -> None:
        shipped = Path(str(files("pixeltools.assets")))
        self._places = [Path(os.path.realpath(place)) for place in (*places, shipped)]

    def allows(self, path: PathLike) -> bool:
        """Whether the path lies within. A link counts as what it points to."""
        try:
            real = Path(os.path.realpath(path))
        except ValueError:  # No file has a null in its name.
            return False
        return any(real.is_relative_to(place) for place in self._places)

    def check(self, path: PathLike, written: str = "") -> None:
        """Refuse a path that lies outside."""
        if not self.allows(path):
            name = written or os.path.basename(path)
            raise PixeltoolsError(f"{name!r} lies outside the folder that may be read. Copy it in there.")

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Check every user's path that the library reads during the block, on any thread."""
        is_active = True  # An audit hook cannot be removed.

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event == READ_EVENT and is_active:
                self.check(*arguments)

        sys.addaudithook(hook)
        try:
            yield
        finally:
            is_active = False
