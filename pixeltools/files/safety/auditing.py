"""The audit event (PEP 578) by which a server can refuse a path that a layout, a sheet or a theme names."""

import os
import sys

READ_EVENT = "pixeltools.read"


def audit_read(path: str | os.PathLike[str], written: str = "") -> None:
    """Raise the event before a user's path is opened or listed. `written` is how they spelt it, for messages."""
    sys.audit(READ_EVENT, path, written)
