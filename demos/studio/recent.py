"""The last few things that the page has opened, each under a number."""

import threading
from itertools import count
from typing import Generic, TypeVar

from werkzeug.exceptions import Gone

Item = TypeVar("Item")


class RecentItems(Generic[Item]):
    """A thread-safe LRU cache that numbers its items."""

    def __init__(self, capacity: int) -> None:
        self._items: dict[int, Item] = {}
        self._capacity, self._numbers, self._lock = capacity, count(1), threading.Lock()

    def add(self, item: Item) -> int:
        with self._lock:
            self._items[number := next(self._numbers)] = item
            if len(self._items) > self._capacity:
                del self._items[next(iter(self._items))]
        return number

    def __getitem__(self, number: int) -> Item:
        with self._lock:
            if number not in self._items:
                raise Gone("this is no longer open. Open it again.")
            self._items[number] = item = self._items.pop(number)  # It is the latest again.
        return item
