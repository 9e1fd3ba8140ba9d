"""The layout editor's requests."""

from pathlib import Path

from flask import Blueprint, Response, abort, request

from demos.studio.fields import RequestFields
from demos.studio.pictures import allow_caching, image_response
from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from pixeltools.files import write_file
from procedural import Deck
from procedural.cards.layouts.reading import FILE_NAME, shipped_layouts
from procedural.sheets.text_encodings import read_text


def sample_layouts() -> dict[str, Path]:
    """Return the folders of the shipped layouts that come with a sheet and art."""
    return {name: path.parent for name, path in shipped_layouts().items() if path.name == FILE_NAME}


def layout_text(path: Path) -> str:
    """Read a layout file, with the line ends that a browser's text box has."""
    if path.suffix.lower() != ".toml":
        raise PixeltoolsError(f"{path.name} is not a layout. Open a .toml file.")
    return read_text(path).replace("\r\n", "\n").replace("\r", "\n")


def check_unchanged(path: Path, text: str) -> None:
    """Refuse the request if a layout's file no longer holds this text."""
    if layout_text(path) != text:
        abort(409, f"{path.name} has changed on disk, and was not replaced.")


def layout_routes(workspace: Workspace) -> Blueprint:
    routes = Blueprint("layouts", __name__)

    @routes.get("/layouts/sample")
    def sample_card() -> Response:
        name = RequestFields(request.args.to_dict()).choice("name", sample_layouts(), "creature")
        response = image_response(workspace, Deck.from_layout(sample_layouts()[name])[0].render(128))
        return allow_caching(response)

    @routes.post("/layouts/sample")
    def copy_sample() -> dict[str, str]:
        name = RequestFields.from_json(request.data).choice("name", sample_layouts(), "creature")
        sample, folder = sample_layouts()[name], workspace.new_upload()
        for path in filter(Path.is_file, sample.rglob("*")):
            with path.open("rb") as content:
                workspace.store(folder, f"{name}/{path.relative_to(sample).as_posix()}", content)
        return workspace.describe(folder / name / FILE_NAME)

    @routes.post("/layouts/save")
    def save() -> dict[str, int]:
        """Save the user's own file in place."""
        fields = RequestFields.from_json(request.data)
        id, text = fields.get("id", str, ""), fields.get("text", str, "")
        path = workspace.path_of(id)
        check_unchanged(path, fields.get("replaces", str, ""))
        line_end = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
        write_file(path, [text.replace("\n", line_end).encode(errors="replace")])
        return {}

    return routes
