"""The files of a project that is being saved, each under a name that no other has."""

from filecmp import cmp
from itertools import count
from pathlib import Path, PurePosixPath

from demos.studio.workspace import Workspace

from .choices import DeckInput
from .project_files import CHOICES_SUFFIX


class ProjectContents:
    """Gathers a project's files. If it `is_in_place`, the names in the user's own folder are taken too."""

    def __init__(self, workspace: Workspace, is_in_place: bool) -> None:
        self._workspace, self.is_in_place = workspace, is_in_place
        self.files: dict[str, Path | bytes] = {}
        """By name, each one's contents, or the file to copy."""
        self.names: dict[Path, str] = {}

    def place(self, source: DeckInput | None) -> DeckInput | None:
        """Return a choice with its name in the project. Its file is added, if it is not there yet."""
        if source is None or source.path is None:
            return source
        path = source.path
        if path.is_dir():
            return source._replace(written=self._name_in_its_folder(path))
        if path not in self.names and path.suffix.lower() == ".toml" and not self._workspace.is_given(path):
            self.add_upload_of(path, "theme/")
        elif path not in self.names:
            self.names[path] = self.add_file(f"extras/{path.name}", path)
        name = self.names[path]
        return source._replace(written=f"./{name}" if name.startswith("-") else name)

    def add_file(self, name: str, path: Path) -> str:
        """Add a file, and return its name. One whose name is taken goes in a sub-folder, and so keeps its own."""
        wanted, there = PurePosixPath(name), self._workspace.home / name
        if self.is_in_place and there.is_file() and not cmp(there, path, shallow=False):
            return self.add_file(f"{wanted.parent}/more/{path.name}", path)
        names = (
            str(wanted.parent / str(number) / wanted.name) if number > 1 else name for number in count(1)
        )
        free = next(one for one in names if self.files.get(one, path) == path)
        self.files[free] = path
        return free

    def add_upload_of(self, path: Path, folder: str = "") -> None:
        """Add all that was dropped together with this file."""
        upload = self._workspace.path_of("/".join(self._workspace.id_of(path).split("/")[:2]))
        files = (one for one in sorted(upload.rglob("*")) if one.is_file())
        self.add_together([one for one in files if not one.name.endswith(CHOICES_SUFFIX)], folder)

    def add_together(self, files: list[Path], folder: str = "") -> None:
        """Add files that name each other, so that they keep their places."""
        names = {path: self._name_in_its_folder(path) for path in files if path not in self.names}
        taken = {name.casefold() for name in self.files}
        folders = (f"{folder}{number}/" if number > 1 else folder for number in count(1))
        free = next(
            one
            for one in folders
            if not any((one + name).casefold() in taken for name in names.values())
            and not (folder and self.is_in_place and (self._workspace.home / one).exists())
        )
        for path, name in names.items():
            self.names[path], self.files[free + name] = free + name, path

    def _name_in_its_folder(self, path: Path) -> str:
        return self._workspace.name_of(self._workspace.id_of(path)).removeprefix("./")
