"""Running costly requests one at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort, request


@contextmanager
def hold_lock(lock: threading.Lock) -> Iterator[None]:
    """Hold the lock during the block. Abort the request if the page gave it up while it waited."""
    with lock:
        is_given_up = request.environ.get("waitress.client_disconnected")
        if is_given_up and is_given_up():
            abort(410)
        yield
