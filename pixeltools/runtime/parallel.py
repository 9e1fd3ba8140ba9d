"""Threads for array work. numpy and the codecs release the interpreter lock."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from numbers import Integral
from typing import Any, TypeVar

from pixeltools.errors import PixeltoolsError

Item = TypeVar("Item")
Result = TypeVar("Result")

_THREAD_LIMIT = 8  # More would only add memory: the lock is held between array operations.
_PREFETCHED = 3  # items
_worker = threading.local()


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def disable_threads() -> None:
    """Keep this thread from starting others, because it is already one of many."""
    _worker.alone = True


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keep this thread from starting others during the block, so that more urgent work finds a free core."""
    was_alone, _worker.alone = getattr(_worker, "alone", False), True
    try:
        yield
    finally:
        _worker.alone = was_alone


def _thread_count(threads: int | None) -> int:
    if threads is not None and not (isinstance(threads, Integral) and threads >= 0):
        raise PixeltoolsError(
            f"threads must be a whole number from 1, or None for all cores, not {threads!r}."
        )
    return threads or (1 if getattr(_worker, "alone", False) else min(cores(), _THREAD_LIMIT))


def in_threads(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None
) -> Iterator[Result]:
    """Map `work` over the items in threads, in order, and never more than a few items ahead of the reader."""
    count = _thread_count(threads)
    remaining = iter(items)
    first = list(islice(remaining, 2))
    if count == 1 or len(first) < 2:
        yield from map(work, chain(first, remaining))
        return

    from concurrent.futures import Future, ThreadPoolExecutor  # Slow to import, and small jobs do without.

    pool = ThreadPoolExecutor(count, initializer=disable_threads)
    pending: deque[Future[Result]] = deque()
    try:
        for item in chain(first, remaining):
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def run_both(
    first: Callable[[], Item], second: Callable[[], Result], threads: int | None = None
) -> tuple[Item, Result]:
    """Run two tasks side by side, and return their results."""
    tasks: list[Callable[[], Any]] = [first, second]
    one, other = in_threads(lambda task: task(), tasks, threads)
    return one, other


@contextmanager
def warming_cache(chore: Callable[[], object]) -> Iterator[None]:
    """Fill a cache on a spare core during the block. With no core to spare, or if it fails, the cache stays empty."""
    if _thread_count(None) == 1:
        yield
        return

    def run_quietly() -> None:
        disable_threads()
        with suppress(Exception):
            chore()

    thread = threading.Thread(target=run_quietly)
    thread.start()
    try:
        yield
    finally:
        thread.join()


def prefetch(items: Iterator[Item]) -> Iterator[Item]:
    """Yield the same items, made by another thread while the reader works on earlier ones."""
    if _thread_count(None) == 1:
        yield from items
        return

    from concurrent.futures import ThreadPoolExecutor

    def fetch_next() -> list[Item]:
        return list(islice(items, 1))

    pool = ThreadPoolExecutor(1)
    try:
        pending = deque(pool.submit(fetch_next) for _ in range(_PREFETCHED))
        while found := pending.popleft().result():
            pending.append(pool.submit(fetch_next))
            yield found[0]
    finally:
        pool.shutdown(cancel_futures=True)
