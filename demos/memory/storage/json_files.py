"""The game's small JSON files, in the user's data folder."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from pixeltools import PixeltoolsError
from pixeltools.files import PRIVATE_PERMISSIONS, write_file

Content = TypeVar("Content")


class FromNewerVersionError(PixeltoolsError):
    """A file is from a newer pixeltools, and must be left as it is."""


def path_of(name: str) -> Path:
    return platformdirs.user_data_path("pixeltools", appauthor=False) / name


def write(path: Path, document: Mapping[str, Any]) -> None:
    with suppress(OSError):  # write_file says what is wrong.
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, [json.dumps(document).encode()], PRIVATE_PERMISSIONS)  # It may hold a class's names.


def read(path: Path, version: int, parse: Callable[[Any], Content], what: str) -> Content | None:
    """Read and `parse` a file, or return None if there is none. A damaged one is set aside, and reported."""
    try:
        document = json.loads(path.read_bytes())
        if document["version"] <= version:
            return parse(document)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError, OverflowError, LookupError, TypeError, AttributeError, RecursionError):
        raise PixeltoolsError(
            f"The {what} was damaged. It has been set aside as {_set_aside(path)}."
        ) from None
    raise FromNewerVersionError(f"The {what} is from a newer pixeltools. Upgrade to use it.")


def _set_aside(path: Path) -> str:
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    with suppress(OSError):
        path.rename(aside)
    return aside.name
