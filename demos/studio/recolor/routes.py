"""The recolour page's requests."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, request

import pixeltools
from demos.studio.fields import RequestFields
from demos.studio.jobs import DownloadJob, JobRunner
from demos.studio.pictures import OpenPicture, image_response, load_for_display, subsample
from demos.studio.recent import RecentItems
from demos.studio.request_lock import hold_lock
from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from pixeltools.arrays import Pixels
from pixeltools.color import to_hex
from pixeltools.files import read_palette
from pixeltools.recoloring import Report, needs_download, parse_colorways

from .choices import RecolorChoices

_MAIN_COLORS = 10
_MIN_SHARE = 0.002  # Rarer colours are mostly those of soft edges.
_MAX_SHOWN_PIXELS = 50_000_000  # A browser holds little more.


def _warm_up(picture: OpenPicture) -> None:
    """Make a trial selection, so that the photo's encoding is cached for the first click. It downloads nothing."""
    if not (picture.is_svg or picture.is_animation or needs_download()):
        with suppress(PixeltoolsError, RuntimeError):  # No thread can start once the studio has stopped.
            pixeltools.select(picture.draft, object=(0, 0, *picture.draft.shape[1::-1]))


def recolor_routes(workspace: Workspace, jobs: JobRunner) -> Blueprint:
    routes = Blueprint("recolor", __name__)
    pictures: RecentItems[OpenPicture] = RecentItems(6)
    _add_open_routes(routes, pictures, workspace)
    _add_preview_routes(routes, pictures, workspace)
    _add_save_routes(routes, pictures, workspace, jobs)
    return routes


def _parse_request() -> RecolorChoices:
    return RecolorChoices.of(RequestFields.from_json(request.data))


def _keywords_for(copy: Pixels, picture: OpenPicture, chosen: RecolorChoices) -> dict[str, Any]:
    """Return the library's keywords, with the points moved to where a smaller copy has them."""
    return chosen.scaled(copy.shape[1] / picture.width, copy.shape[0] / picture.height).keywords()


def _full_size_response(workspace: Workspace, path: Path) -> Response:
    return image_response(workspace, subsample(load_for_display(path), _MAX_SHOWN_PIXELS))


def _messages(report: Report) -> list[str]:
    if report.remarks.dropped_location:
        return [*report.warnings, "The photo's GPS position is left out of the copy."]
    return report.warnings


def _add_open_routes(routes: Blueprint, pictures: RecentItems[OpenPicture], workspace: Workspace) -> None:
    @routes.post("/pictures")
    def open_picture() -> dict[str, object]:
        id = RequestFields.from_json(request.data).get("id", str, "")
        picture = OpenPicture.open(id, workspace.path_of(id))
        threading.Thread(target=_warm_up, args=[picture], daemon=True).start()
        colors = [one for one in pixeltools.palette(picture.draft, _MAIN_COLORS) if one.share >= _MIN_SHARE]
        return {
            "number": pictures.add(picture),
            "name": picture.path.name,
            "width": picture.width,
            "height": picture.height,
            # A drawing has no pixels to point at, and in an animation things move.
            "takes_points": not (picture.is_svg or picture.is_animation),
            "is_svg": picture.is_svg,
            "is_large": picture.is_large,
            "colors": [{"hex": one.hex, "name": one.name, "share": one.share} for one in colors],
            "notes": picture.notes,
        }

    @routes.get("/pictures/<int:number>/original")
    def original(number: int) -> Response:
        return _full_size_response(workspace, pictures[number].path)

    @routes.post("/palettes")
    def open_palette() -> dict[str, list[str]]:
        path = workspace.path_of(RequestFields.from_json(request.data).get("id", str, ""))
        colors, notes = read_palette(path)
        return {"colors": [to_hex(color) for color in colors], "notes": list(notes)}


def _add_preview_routes(routes: Blueprint, pictures: RecentItems[OpenPicture], workspace: Workspace) -> None:
    full_size_lock = threading.Lock()  # Side by side, quick clicks would each hold a whole photo in memory.

    @routes.post("/pictures/<int:number>/draft")
    def draft(number: int) -> Response:
        """Recolour the smaller copy, for a quick preview."""
        picture = pictures[number]
        result = pixeltools.recolor(picture.draft, **_keywords_for(picture.draft, picture, _parse_request()))
        return image_response(workspace, result)

    @routes.post("/pictures/<int:number>/result")
    def result(number: int) -> Response:
        """Recolour the file itself, and show what would be saved."""
        picture, chosen = pictures[number], _parse_request()
        with hold_lock(full_size_lock), workspace.temporary_folder() as folder:
            output = folder / chosen.output_name(picture.path.name)
            report = pixeltools.recolor_file(picture.path, output, **chosen.keywords())
            response = _full_size_response(workspace, output)
        response.headers["X-Changed"] = str(report.share)
        response.headers["X-Spared-People"] = str(int(report.remarks.spared_people))
        return response

    @routes.post("/pictures/<int:number>/selection")
    def selection(number: int) -> Response:
        picture = pictures[number]
        with workspace.temporary_folder() as folder:
            pixeltools.save(picture.draft, copy := folder / "draft.png")
            keywords = _keywords_for(picture.draft, picture, _parse_request())
            pixeltools.recolor_file(copy, copy, save_mask=folder / "mask.png", **keywords)
            return Response((folder / "mask.png").read_bytes(), mimetype="image/png")

    @routes.post("/pictures/<int:number>/colorway")
    def colorway(number: int) -> Response:
        picture, chosen = pictures[number], _parse_request()
        keywords = _keywords_for(picture.thumbnail, picture, chosen.in_colorway(chosen.target))
        return image_response(workspace, pixeltools.recolor(picture.thumbnail, **keywords))


def _add_save_routes(
    routes: Blueprint, pictures: RecentItems[OpenPicture], workspace: Workspace, jobs: JobRunner
) -> None:
    @routes.post("/pictures/<int:number>/commands")
    def commands(number: int) -> dict[str, str]:
        return _parse_request().commands(workspace.name_of(pictures[number].id))

    @routes.post("/pictures/<int:number>/save")
    def save(number: int) -> dict[str, int]:
        path, chosen = pictures[number].path, _parse_request()

        def work(job: DownloadJob) -> Path:
            output = job.folder / chosen.output_name(path.name)
            job.warnings += _messages(pixeltools.recolor_file(path, output, **chosen.keywords()))
            return output

        return {"job": jobs.start(DownloadJob(workspace.new_folder(), 1), work)}

    @routes.post("/pictures/<int:number>/save-colorways")
    def save_colorways(number: int) -> dict[str, int]:
        path, chosen = pictures[number].path, _parse_request()
        colorways = parse_colorways(chosen.colorways)

        def work(job: DownloadJob) -> Path:
            (folder := job.folder / f"{path.stem}-colorways").mkdir()
            for name, color in colorways:
                own = chosen.in_colorway(to_hex(color))
                output = folder / own.output_name(path.name, name)
                job.warnings = _messages(pixeltools.recolor_file(path, output, **own.keywords()))
                job.advance()
            return folder

        return {"job": jobs.start(DownloadJob(workspace.new_folder(), len(colorways)), work)}
