"""The last few things that the page has opened, each under a number."""

import threading
from itertools import count
from typing import Generic, TypeVar

from werkzeug.exceptions import Gone

Thing = TypeVar("Thing")


class Recent(Generic[Thing]):
    def __init__(self, most: int) -> None:
        self._things: dict[int, Thing] = {}
        self._most, self._numbers, self._lock = most, count(1), threading.Lock()

    def add(self, thing: Thing) -> int:
        with self._lock:
            self._things[number := next(self._numbers)] = thing
            if len(self._things) > self._most:
                del self._things[next(iter(self._things))]
        return number

    def __getitem__(self, number: int) -> Thing:
        with self._lock:
            if number not in self._things:
                raise Gone("this is no longer open. Open it again.")
            self._things[number] = thing = self._things.pop(number)  # It is the latest again.
        return thing
