"""Writing a project into the user's own folder, where it replaces only the sheets and choices that it was made from."""

import filecmp
import hashlib
import os
from pathlib import Path

from demos.studio.workspace import Workspace
from pixeltools.files import write_file

from .project_files import choices_file, is_readable_choices
from .project_plans import ProjectPlan


def save_in_place(plan: ProjectPlan, workspace: Workspace) -> Path | None:
    """Write the files and return that of the choices. Write nothing, and return None, if another file is in the way."""
    name, choices = choices_file(plan.choices)
    layout = plan.choices.layout and plan.choices.layout.path  # It has a request of its own.
    files = {workspace.home / own: content for own, content in plan.files.items()}
    new = {
        path: content for path, content in files.items() if path != layout and not _is_there(path, content)
    }
    sheets = {path: content for path, content in new.items() if path in plan.edited_sheets}
    added = {path: content for path, content in new.items() if path not in sheets}
    choices_path = workspace.home / name
    for path in (*new, choices_path):
        workspace.sandbox.check(path)
    if not all(map(_is_free, added)) or not (_is_free(choices_path) or is_readable_choices(choices_path)):
        return None
    # A sheet comes after the pictures that it names, in case the disk fills.
    for path, content in (added | sheets | {choices_path: choices}).items():
        data = content if isinstance(content, bytes) else content.read_bytes()
        if path in sheets:
            _keep_earlier_version(path, data, workspace)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, [data])
    return choices_path


def _is_there(path: Path, content: Path | bytes) -> bool:
    return isinstance(content, Path) and path.is_file() and filecmp.cmp(path, content, shallow=False)


def _is_free(path: Path) -> bool:
    return not os.path.lexists(path) and all(one.is_dir() or not os.path.lexists(one) for one in path.parents)


def _keep_earlier_version(path: Path, new: bytes, workspace: Workspace) -> None:
    """Keep a sheet as it was, so that edits which were made to that, or are brought back by Undo, can be saved."""
    (copy := workspace.new_folder() / path.name).write_bytes(old := path.read_bytes())
    before, after = (hashlib.sha256(data).hexdigest() for data in (old, new))
    workspace.earlier_sheets[after] = workspace.earlier_sheets.get(before, {}) | {before: copy}
