"""The files that the studio may read: uploads, and what it was given. The page knows them only by id.

An id is `given/PATH` or `uploads/NUMBER/PATH`. Files dropped together share a number, to find each other.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count, islice
from pathlib import Path, PurePosixPath
from typing import IO

from pixeltools import PixeltoolsError
from pixeltools.files import (
    PALETTE_SUFFIXES,
    PICTURE_SUFFIXES,
    claim_temporary,
    remove_stale_temporaries,
    remove_temporary,
    temporary_name,
)
from pixeltools.runtime import uninterrupted
from procedural.sheets.suffixes import SHEET_SUFFIXES

from .sandbox import Sandbox
from .wording import word_for_the_page

MAX_UPLOAD_BYTES = 500 * 10**6
MAX_UPLOAD_FILES = 2000
MAX_UPLOADED_BYTES = 4 * 10**9
"""Of all uploads together."""
GIVEN, UPLOADS = "given", "uploads"
_MAX_LISTED, _MAX_LIST_DEPTH = 500, 3


class Workspace:
    def __init__(self, scratch: Path, given: Path | None) -> None:
        self.given = given
        self._scratch, self._numbers = scratch, count(1)
        self._roots = {UPLOADS: scratch / UPLOADS}
        self._roots[UPLOADS].mkdir()
        if given:
            self._roots[GIVEN] = given if given.is_dir() else given.parent
        self.sandbox = Sandbox(self._readable())
        self.earlier_sheets: dict[str, dict[str, Path]] = {}
        """For the version of a sheet that the studio has saved, a copy of each version that led to it."""

    def _readable(self) -> list[Path]:
        """Return the places that may be read. A sheet or a layout needs the files beside it; a picture does not."""
        if self.given is None:
            return [self._scratch]
        return [self._scratch, self.given if kind_of(self.given) == "picture" else self._roots[GIVEN]]

    @property
    def home(self) -> Path:
        """Where the commands that the page shows are to be run."""
        return self._roots.get(GIVEN) or Path.cwd()

    def path_of(self, id: str) -> Path:
        root, _, rest = id.partition("/")
        if root not in self._roots:
            raise PixeltoolsError("there is no such file. Open it again.")
        path = self._roots[root].joinpath(*(_split_name(rest) if rest else ()))
        self.sandbox.check(path)
        if not os.path.exists(path):
            raise PixeltoolsError(f"{path.name} is no longer there. Open it again.")
        return path

    def has_id(self, path: Path) -> bool:
        return any(path.is_relative_to(folder) for folder in self._roots.values())

    def id_of(self, path: Path) -> str:
        root = next(name for name, folder in self._roots.items() if path.is_relative_to(folder))
        return PurePosixPath(root, *path.relative_to(self._roots[root]).parts).as_posix()

    def is_given(self, path: Path) -> bool:
        """Whether a path lies in the user's own folder, and is no upload."""
        return self.has_id(path) and self.id_of(path).startswith(GIVEN)

    def name_of(self, id: str) -> str:
        """Return a file's name as a command that is run in the user's own folder would have it."""
        root, *parts = id.split("/")
        name = "/".join(parts[1:] if root == UPLOADS else parts) or "."
        return f"./{name}" if name.startswith("-") else name

    def describe(self, path: Path) -> dict[str, str]:
        id = self.id_of(path)
        name = self.name_of(id).removeprefix("./")
        if name == ".":
            name = path.name if id == GIVEN else "Your pictures"
        return {"id": id, "name": name, "kind": kind_of(path)}

    def for_the_page(self, message: str) -> str:
        """Word a message for the page: without the studio's folders, and with its own ways out."""
        message = word_for_the_page(message)
        message = re.sub(re.escape(str(self._scratch)) + r"([\\/]uploads)?[\\/]\d+[\\/]?", "", message)
        return message.replace(f"{self._roots[GIVEN]}{os.sep}", "") if self.given else message

    def listing(self) -> list[Path]:
        """List the given folder's files that the studio can open."""
        if self.given is None or not self.given.is_dir():
            return []
        return list(islice(_useful_files(self.sandbox, self.given, _MAX_LIST_DEPTH), _MAX_LISTED))

    def room(self) -> int:
        """Return how many more bytes may be uploaded."""
        stored = 0
        for path in self._roots[UPLOADS].rglob("*"):
            with suppress(OSError):  # Another request may be replacing it.
                stored += path.stat().st_size
        return MAX_UPLOADED_BYTES - stored

    def new_upload(self) -> Path:
        (folder := self._roots[UPLOADS] / str(next(self._numbers))).mkdir()
        return folder

    def store(self, folder: Path, name: str, content: IO[bytes]) -> Path:
        path = folder.joinpath(*_split_name(name.replace("\\", "/")))
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
        return path

    def new_folder(self) -> Path:
        """Make a folder for results. It lasts until the studio stops."""
        (folder := self._scratch / str(next(self._numbers))).mkdir()
        return folder

    @contextmanager
    def temporary_folder(self) -> Iterator[Path]:
        folder = self.new_folder()
        try:
            yield folder
        finally:
            remove_temporary(folder)


@contextmanager
def open_workspace(given: Path | None) -> Iterator[Workspace]:
    """Yield a workspace with its sandbox enforced, and remove its scratch folder afterwards."""
    if given is not None:
        if not os.path.exists(given):
            raise PixeltoolsError(f"{given}: no such file or folder. Check the name.")
        if kind_of(given := Path(os.path.realpath(given))) not in ("picture", "sheet", "layout", "folder"):
            raise PixeltoolsError(
                f"{given.name} is no picture, sheet or layout. Give one of those, or a folder."
            )
    remove_stale_temporaries(parent := os.path.realpath(tempfile.gettempdir()))
    scratch = Path(parent, temporary_name())
    try:
        scratch.mkdir(mode=0o700)
        workspace = Workspace(scratch, given)
        with claim_temporary(scratch), workspace.sandbox.enforced():
            yield workspace
    finally:
        with uninterrupted():
            remove_temporary(scratch)


def kind_of(path: Path) -> str:
    """Classify a path as picture, sheet, layout, theme, palette, folder or other."""
    suffix = path.suffix.lower()
    if path.is_dir():
        return "folder"
    if suffix == ".toml":
        return "theme" if _is_theme(path) else "layout"
    kinds = {"picture": PICTURE_SUFFIXES, "sheet": SHEET_SUFFIXES, "palette": PALETTE_SUFFIXES}
    return next((kind for kind, suffixes in kinds.items() if suffix in suffixes), "other")


def is_hidden(name: str) -> bool:
    """Whether a path has a part that file managers hide, or that Office or macOS left behind."""
    return any(
        part.startswith((".", "~$", "__MACOSX")) and part not in (".", "..") for part in name.split("/")
    )


def _is_theme(toml: Path) -> bool:
    """Whether a TOML file looks like a theme. It is not parsed, since a file with a fault is opened too."""
    start = b""
    with suppress(OSError), toml.open("rb") as file:  # Whoever opens it next says why it cannot be read.
        start = file.read(100_000).replace(b"\0", b"")  # UTF-16 then reads as ASCII.
    theme_key = re.search(rb"(?m)^\s*(\[(back|courts|suits|index)\]|(base|paper|hearts|spades)\s*=)", start)
    has_only_fonts = re.search(rb"\[fonts\]\s+(index|title|text)\s*=", start) and b"cards]]" not in start
    return bool(theme_key or has_only_fonts) and b"layouts" not in start


def _split_name(name: str) -> list[str]:
    parts = name.split("/")
    if any(part in ("", ".", "..") or "\0" in part or Path(part).name != part for part in parts):
        raise PixeltoolsError(f"{name!r} is not a usable file name. Rename the file.")
    return parts


def _useful_files(sandbox: Sandbox, folder: Path, depth: int) -> Iterator[Path]:
    """Yield the files of a known kind. A folder's own come before those of its sub-folders."""
    try:
        paths = [path for path in folder.iterdir() if path.name[0] not in ".~" and sandbox.allows(path)]
        paths.sort(key=lambda path: path.name.casefold())
        yield from [path for path in paths if path.is_file() and kind_of(path) != "other"]
    except OSError:  # What cannot be listed is not offered.
        return
    for path in paths if depth > 1 else ():
        if path.is_dir():
            yield from _useful_files(sandbox, path, depth - 1)
