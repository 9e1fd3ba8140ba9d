"""Who may read what is written. What is made from a private file is private too."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from pixeltools.files.paths import PathLike

USUAL_PERMISSIONS, USUAL_FOLDER_PERMISSIONS = 0o666, 0o7777
"""The most that a new file and a new folder get, before the umask."""
PRIVATE_PERMISSIONS = 0o600
_RIGHTS_OF_READERS = {stat.S_IRGRP: stat.S_IRWXG, stat.S_IROTH: stat.S_IRWXO}


def permissions_from(sources: Iterable[PathLike | None], permissions: int = USUAL_PERMISSIONS) -> int:
    """Return permissions for a new file, closed to the group or to others if they cannot read one of its sources."""
    for source in filter(None, sources):
        with suppress(OSError, ValueError):
            if stat.S_ISREG(mode := os.stat(source).st_mode):
                for may_read, rights in _RIGHTS_OF_READERS.items():
                    if not mode & may_read:
                        permissions &= ~rights
    return permissions


def restrict_permissions(path: PathLike, permissions: int) -> None:
    """Take away whatever goes beyond `permissions`."""
    with suppress(OSError):  # Some disks have no permissions.
        os.chmod(path, stat.S_IMODE(os.stat(path).st_mode) & permissions)


def inherit_permissions(new: PathLike, old: PathLike) -> None:
    """Give a file the permissions, group and owner of the one that it replaces, as far as the system allows."""
    with suppress(OSError):
        found = os.stat(old)
        os.chmod(new, stat.S_IMODE(found.st_mode))
        if hasattr(os, "chown"):
            os.chown(new, -1, found.st_gid)
            os.chown(new, found.st_uid, -1)
