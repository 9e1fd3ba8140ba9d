"""What was dropped or opened, sorted by what a deck can do with it."""

import filecmp
from pathlib import Path

from demos.studio.workspace import Workspace, is_hidden, kind_of
from pixeltools import PixeltoolsError
from pixeltools.errors import series
from pixeltools.files import without_duplicate_svgs
from pixeltools.runtime import in_threads
from procedural.cards.card_sheets import natural_order
from procedural.cards.photos.loading import PictureFile

from .project_files import CHOICES_SUFFIX, read_choices
from .zip_uploads import unpack_zip

_MAX_NAMED = 8


def sort_arrivals(paths: list[Path], workspace: Workspace) -> dict[str, object]:
    """Return the deck that the files make, or else their theme or pictures, and what is left out."""
    if len(paths) == 1 and paths[0].is_dir():
        return _list_folder(paths[0], workspace)
    files = (
        unpack_zip(paths[0], workspace) if len(paths) == 1 and paths[0].suffix.lower() == ".zip" else paths
    )
    files.sort(key=lambda path: (len(path.parts), path.parent, natural_order(path)))  # The outermost first.
    kinds = {path: kind_of(path) for path in files}

    def of_kind(kind: str) -> list[Path]:
        found = [path for path in files if kinds[path] == kind]
        # Beside files of other kinds, a text file is a note, and not a list of words.
        return (
            found if len(found) == len(files) else [path for path in found if path.suffix.lower() != ".txt"]
        )

    outermost = [path for path in files if path.parent == files[0].parent]
    if any(path.name == "deck.json" for path in outermost):  # An exported deck is taken as it is.
        return {"deck": {"cards": workspace.id_of(files[0].parent)}, "left_out": []}
    if projects := [path for path in files if path.name.endswith(CHOICES_SUFFIX)]:
        return {
            "deck": read_choices(projects[0], workspace),
            "is_project": True,
            "left_out": _others(projects),
        }
    for kind, key in (("layout", "layout"), ("sheet", "cards")):
        if found := of_kind(kind):
            deck = _deck_of(_own_file(found[0], workspace), key, workspace)
            return {"left_out": _others(found), "has_pictures": bool(of_kind("picture"))} | deck
    if themes := of_kind("theme"):
        return {"theme": workspace.id_of(themes[0]), "left_out": _others(themes)}
    return _sort_pictures(files, of_kind("picture"), workspace, [])


def _deck_of(path: Path, key: str, workspace: Workspace) -> dict[str, object]:
    saved = path.with_name(path.name + CHOICES_SUFFIX)
    if workspace.sandbox.allows(saved) and saved.is_file():
        try:
            return {"deck": read_choices(saved, workspace), "is_project": True}
        except PixeltoolsError as error:  # The cards are still worth opening.
            note = f"The choices in {saved.name} were not used: {workspace.for_the_page(str(error))}"
            return {"deck": {key: workspace.id_of(path)}, "left_out": [note]}
    return {"deck": {key: workspace.id_of(path)}}


def _others(found: list[Path]) -> list[str]:
    if len(found) == 1:
        return []
    return [f"{found[0].name} was opened, and not {_named(found[1:])}. Drop each by itself to open it."]


def _named(paths: list[Path]) -> str:
    more = [f"{len(paths) - _MAX_NAMED:,} more"] if len(paths) > _MAX_NAMED else []
    return series([*(path.name for path in paths[:_MAX_NAMED]), *more])


def _sort_pictures(
    files: list[Path], pictures: list[Path], workspace: Workspace, notes: list[str]
) -> dict[str, object]:
    candidates = list(without_duplicate_svgs(pictures))
    problems = list(in_threads(PictureFile.problem, map(PictureFile.of, candidates)))
    sound = [path for path, problem in zip(candidates, problems, strict=True) if not problem]
    left_out = [f"Left out: {workspace.for_the_page(problem)}" for problem in problems if problem]
    if others := sorted(set(files) - set(candidates)):
        left_out.append(f"Left out {_named(others)}: not a picture, or an SVG beside a picture of its name.")
    if not sound:
        name = files[0].name if files else "that"
        raise PixeltoolsError(
            next(filter(None, problems), f"{name} is no picture, sheet, layout or font. Drop one of those.")
        )
    return {
        "pictures": [{"id": workspace.id_of(path), "name": path.name} for path in sound],
        "folder": workspace.id_of(sound[0].parent),
        "is_whole_folder": not any(problems) and all(path.parent == sound[0].parent for path in sound),
        "left_out": [*left_out, *notes],
    }


def _own_file(path: Path, workspace: Workspace) -> Path:
    """Return the file in the user's folder that this is a copy of, so that it is still followed."""
    if workspace.given is None or workspace.is_given(path):
        return path
    for own in (workspace.given, workspace.home / path.name, *workspace.listing()):
        is_readable = own.name == path.name and workspace.sandbox.allows(own) and own.is_file()
        if is_readable and filecmp.cmp(own, path, shallow=False):
            return own
    return path


def _list_folder(folder: Path, workspace: Workspace) -> dict[str, object]:
    """Take a folder's own pictures, as the command does. The page's menu offers its sub-folders."""
    inside = [one for one in folder.iterdir() if not is_hidden(one.name) and workspace.sandbox.allows(one)]
    files = sorted(filter(Path.is_file, inside), key=natural_order)
    if folder / "deck.json" in files:
        return {"deck": {"cards": workspace.id_of(folder)}, "left_out": []}
    folders = sorted(filter(Path.is_dir, inside))
    notes = [f"What is in {_named(folders)} is left out. Drop a folder here to add it."] if folders else []
    pictures = [path for path in files if kind_of(path) == "picture"]
    return _sort_pictures(pictures, pictures, workspace, notes)
