"""Starting the studio on the loopback address, and stopping it."""

import logging
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import cast

from waitress.server import BaseWSGIServer, create_server

from pixeltools import PixeltoolsError
from pixeltools.cli import say
from pixeltools.runtime import uninterrupted

from .admission import guarded_channel
from .app import make_app
from .guards import LOOPBACK, Keys
from .jobs import JobRunner
from .workspace import MAX_UPLOAD_BYTES, Workspace, open_workspace

_DEFAULT_PORT = 7420
_THREADS = 8  # more than a browser's connections, so that small requests never wait behind pictures


def serve(given: Path | None, port: int | None, *, opens_browser: bool) -> None:
    """Serve the studio until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with open_workspace(given) as workspace, _listen(port) as listener:
        keys, jobs = Keys(listener.getsockname()[1]), JobRunner()
        server = create_server(
            make_app(workspace, jobs, keys),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=MAX_UPLOAD_BYTES + 1,
            channel_request_lookahead=1,  # to notice a request that the page has given up
            ident="pixeltools",
        )
        cast(BaseWSGIServer, server).channel_class = guarded_channel(partial(_admits, keys, workspace))
        address = keys.new_address()
        try:
            print(address, flush=True)
            say(
                "The studio is open at this address, which works once. Enter prints another, and Ctrl-C stops it."
            )
            threading.Thread(target=_print_addresses, args=[keys], daemon=True).start()
            if opens_browser:  # Some browsers keep their caller waiting.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.run()  # It takes Ctrl-C as the sign to return.
        finally:
            with uninterrupted():
                jobs.stop()


def _admits(keys: Keys, workspace: Workspace, headers: Mapping[str, str], length: int) -> bool:
    """Return whether a request's body may be stored: it has the cookie, and if it brings files, there is room."""
    brings_files = headers.get("CONTENT_TYPE", "").lower().startswith("multipart/")
    return keys.has_cookie(headers.get("COOKIE", "")) and (not brings_files or length <= workspace.room())


def _print_addresses(keys: Keys) -> None:
    """Print a new address each time that Enter is pressed, for another browser."""
    # Reading the terminal would otherwise stop a studio that runs in the background.
    if hasattr(signal, "SIGTTIN"):
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
    with suppress(OSError):
        while os.isatty(0) and os.read(0, 1024):
            print(keys.new_address(), flush=True)


def _listen(port: int | None) -> socket.socket:
    """Open the listening socket. With no port given, take the default one, or else any that is free."""
    try:
        return socket.create_server((LOOPBACK, _DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        reason = str(error.strerror).partition(" (while attempting")[0]
        raise PixeltoolsError(
            f"cannot listen on port {port}: {reason}. Use --port 0 for a free one."
        ) from None
