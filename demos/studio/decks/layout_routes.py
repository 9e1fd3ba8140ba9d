"""The layout editor's requests."""

import shutil
from pathlib import Path

from flask import Blueprint, Response, abort, request

from demos.studio.fields import RequestFields
from demos.studio.jobs import DownloadJob, JobRunner
from demos.studio.pictures import image_response
from demos.studio.workspace import GIVEN, Workspace
from pixeltools import PixeltoolsError
from pixeltools.files import write_file
from procedural import Deck
from procedural.cards.layouts.reading import FILE_NAME, shipped_layouts
from procedural.sheets.text_encodings import read_text


def sample_layouts() -> dict[str, Path]:
    """Return the folders of the shipped layouts that come with a sheet and art."""
    return {name: path.parent for name, path in shipped_layouts().items() if path.name == FILE_NAME}


def _text_of(path: Path) -> str:
    """Read a layout file, with the line ends that a browser's text box has."""
    if path.suffix.lower() != ".toml":
        raise PixeltoolsError(f"{path.name} is not a layout. Open a .toml file.")
    return read_text(path).replace("\r\n", "\n").replace("\r", "\n")


def layout_routes(workspace: Workspace, jobs: JobRunner) -> Blueprint:
    routes = Blueprint("layouts", __name__)

    @routes.get("/layouts/sample")
    def sample_card() -> Response:
        name = RequestFields(request.args.to_dict()).choice("name", sample_layouts(), "creature")
        return image_response(workspace, Deck.from_layout(sample_layouts()[name])[0].render(128))

    @routes.post("/layouts/sample")
    def copy_sample() -> dict[str, str]:
        name = RequestFields.from_json(request.data).choice("name", sample_layouts(), "creature")
        sample, folder = sample_layouts()[name], workspace.new_upload()
        for path in filter(Path.is_file, sample.rglob("*")):
            with path.open("rb") as content:
                workspace.store(folder, f"{name}/{path.relative_to(sample).as_posix()}", content)
        return workspace.describe(folder / name / FILE_NAME)

    @routes.post("/layouts/text")
    def text() -> dict[str, str]:
        return {"text": _text_of(workspace.path_of(RequestFields.from_json(request.data).get("id", str, "")))}

    @routes.post("/layouts/save")
    def save() -> dict[str, int]:
        """Save the user's own file in place. An uploaded one is downloaded, with all that came with it."""
        fields = RequestFields.from_json(request.data)
        id, text = fields.get("id", str, ""), fields.get("text", str, "")
        path = workspace.path_of(id)
        if _text_of(path) != fields.get("replaces", str, ""):
            abort(409, f"{path.name} has changed on disk, and was not replaced.")
        line_end = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
        write_file(path, [text.replace("\n", line_end).encode(errors="replace")])
        if id.startswith(GIVEN):
            return {}
        upload = workspace.path_of("/".join(id.split("/")[:2]))

        def work(job: DownloadJob) -> Path:
            return Path(shutil.copytree(upload, job.folder / "layout"))

        return {"job": jobs.start(DownloadJob(workspace.new_folder(), 1), work)}

    return routes
