"""Starting the studio on the loopback address, and stopping it."""

import logging
import secrets
import socket
import threading
import webbrowser
from pathlib import Path

from waitress.server import create_server

from pixeltools import PixeltoolsError
from pixeltools.cli import say
from pixeltools.runtime import uninterrupted

from .app import make_app
from .guards import LOOPBACK
from .jobs import JobRunner
from .workspace import MAX_UPLOAD_BYTES, open_workspace

_DEFAULT_PORT = 7420
_THREADS = 8  # more than a browser's connections, so that small requests never wait behind pictures


def serve(given: Path | None, port: int | None, *, opens_browser: bool) -> None:
    """Serve the studio until Ctrl-C."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with open_workspace(given) as workspace, _listen(port) as listener:
        port, key, jobs = listener.getsockname()[1], secrets.token_urlsafe(24), JobRunner()
        server = create_server(
            make_app(workspace, jobs, port, key),
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=MAX_UPLOAD_BYTES + 1,
            channel_request_lookahead=1,  # to notice a request that the page has given up
            ident="pixeltools",
        )
        address = f"http://{LOOPBACK}:{port}/?key={key}"
        try:
            print(address, flush=True)
            say("The studio is open at this address. Ctrl-C stops it.")
            if opens_browser:  # Some browsers keep their caller waiting.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.run()  # It takes Ctrl-C as the sign to return.
        finally:
            with uninterrupted():
                jobs.stop()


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
