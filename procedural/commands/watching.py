"""`deck --watch`: export again whenever a file is saved, and draw only the cards that changed."""

import hashlib
import io
import pickle
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Any, NoReturn

from pixeltools import PixeltoolsError
from pixeltools.cli import report, say
from pixeltools.errors import file_errors
from pixeltools.files import FileSignatures, signatures_of, without_fragment
from procedural.cards.layouts.drawing import forget_changed_fonts
from procedural.sheets.tables import ErrorInFiles

_POLL_INTERVAL = 0.025  # seconds between two looks
_FILES_PER_INTERVAL = 300  # More files are looked at less often, to keep the processor idle.
_MAX_DRAWN_IN_PROCESS = 4  # cards, which is quicker than starting workers
_MAX_CACHED_BYTES = 1_000_000_000


class CardCache(Executor):
    """An executor that reuses the result of the same work on an equal card, and hands the rest to a pool."""

    def __init__(self) -> None:
        self._earlier: dict[bytes, Future[Any]] = {}
        self._results: dict[bytes, Future[Any]] = {}
        self._pool: Executor | None = None
        self._size = 0
        self.drawn = 0

    def begin(self, pool: Executor) -> "CardCache":
        self._earlier |= self._results
        self._results, self._pool, self._size, self.drawn = {}, pool, 0, 0
        return self

    def end(self) -> None:
        """Drop what the last export did not need."""
        self._earlier = {}

    def clear(self) -> None:
        self._earlier, self._results = {}, {}

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        key = _fingerprint((work, [card.face for card in arguments], [card.name for card in arguments]))
        future = self._earlier.get(key)
        if future is None or not future.done() or future.cancelled() or future.exception():
            self.drawn += 1
            future = self._start(work, *arguments)
        if self._size < _MAX_CACHED_BYTES:
            self._results[key] = future
            future.add_done_callback(self._add_size)
        return future

    def _start(self, work: Callable[..., Any], *arguments: Any) -> Future[Any]:
        if self._pool and self.drawn > _MAX_DRAWN_IN_PROCESS:
            return self._pool.submit(work, *arguments)
        future: Future[Any] = Future()
        future.set_result(work(*arguments))
        return future

    def _add_size(self, future: Future[Any]) -> None:
        if not future.cancelled() and not future.exception():
            self._size += _size_of(future.result())


def _size_of(result: object) -> int:
    if isinstance(result, tuple):
        return sum(map(_size_of, result))
    return len(result) if isinstance(result, bytes) else getattr(result, "nbytes", 0)


def _fingerprint(value: object) -> bytes:
    data = io.BytesIO()
    pickler = pickle.Pickler(data)
    pickler.fast = True  # Without its memo, equal values give equal bytes.
    pickler.dump(value)
    return hashlib.sha256(data.getbuffer()).digest()


def watch(export: Callable[[CardCache], Iterable[Path]], named: Iterable[Path], output: Path) -> NoReturn:
    """Export after each change to the files that `export` returns, or to `named`, in case it fails at once."""
    cache, files = CardCache(), set(named)
    while True:
        before, began = signatures_of(files), time.time_ns()
        try:
            with file_errors():
                read = {Path(without_fragment(path)) for path in export(cache)}
            cache.end()
            files = {*named, *read}
        except PixeltoolsError as error:
            report(error)
            if isinstance(error, ErrorInFiles):
                files |= {Path(without_fragment(path)) for path in error.files}
            # A missing file may be about to appear beside the others.
            files |= {folder for path in files if not path.is_dir() for folder in _folders_near(path, output)}
        # A file that was saved during the export still counts as changed.
        now = signatures_of(files)
        known = {path: None if _changed_since(path, began) else signature for path, signature in now.items()}
        say("Watching for changes. Ctrl-C stops.")
        changed = _wait_for_change(known | {path: before[path] for path in before if path in files})
        if forget_changed_fonts(changed):
            cache.clear()


def _folders_near(path: Path, output: Path) -> list[Path]:
    try:
        folders = [path.parent, *(child for child in path.parent.iterdir() if child.is_dir())]
    except OSError:
        return []
    return [folder for folder in folders if folder.resolve() != output.resolve()]


def _changed_since(path: Path, moment: int) -> bool:
    try:
        return path.is_file() and moment < path.stat().st_mtime_ns <= time.time_ns()
    except OSError:
        return True


def _wait_for_change(known: FileSignatures) -> list[Path]:
    """Wait for a change, then until the files are still, since programs save in steps. Return those changed."""
    while (now := signatures_of(known)) == known:
        time.sleep(_POLL_INTERVAL * max(1, len(known) / _FILES_PER_INTERVAL))
    while True:
        time.sleep(_POLL_INTERVAL)
        if (later := signatures_of(known)) == now:
            return [path for path in known if now[path] != known[path]]
        now = later
