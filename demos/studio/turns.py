"""Costly requests go one at a time, and one that the page has given up meanwhile is skipped."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort, request


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()

    @contextmanager
    def taken(self) -> Iterator[None]:
        with self._lock:
            is_given_up = request.environ.get("waitress.client_disconnected")
            if is_given_up and is_given_up():
                abort(410)
            yield
