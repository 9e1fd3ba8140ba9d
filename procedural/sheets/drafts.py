"""Sheets as an editor has them before they are saved."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from .opening import SheetPath

_drafts: ContextVar[Mapping[SheetPath, bytes]] = ContextVar("drafts")


@contextmanager
def reading_drafts(drafts: Mapping[SheetPath, bytes]) -> Iterator[None]:
    """Read these CSV files in place of their sheets, during the block and on this thread. Paths are absolute."""
    token = _drafts.set(drafts)
    try:
        yield
    finally:
        _drafts.reset(token)


def draft_of(place: SheetPath) -> bytes | None:
    return _drafts.get({}).get(place._replace(file=Path(os.path.abspath(place.file))))
