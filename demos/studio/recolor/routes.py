"""The recolour page's requests."""

import threading
from contextlib import nullcontext, suppress
from dataclasses import replace

from flask import Blueprint, Response, request

import pixeltools
from demos.studio.fields import RequestFields, normalize_color
from demos.studio.jobs import DownloadJob, JobRunner
from demos.studio.pictures import (
    DRAFT_PIXELS,
    THUMBNAIL_PIXELS,
    OpenPicture,
    full_size,
    image_response,
    load_for_display,
    subsample,
)
from demos.studio.recent import RecentItems
from demos.studio.request_lock import hold_lock
from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from pixeltools.arrays import Pixels, expand_grey
from pixeltools.color import parse_color, to_hex
from pixeltools.errors import UsageError
from pixeltools.files import read_palette
from pixeltools.recoloring import StepSelector, download_progress, make_recipe, needs_download
from pixeltools.runtime import on_one_core

from .choices import RecolorChoices, read_colorways
from .saving import ChosenPicture, save_all, save_one
from .steps import steps_on_copy

_MAIN_COLORS = 10
_MIN_SHARE = 0.002  # Rarer colours are mostly those of soft edges.
_MAX_SHOWN_PIXELS = 50_000_000  # A browser holds little more.
_MAX_SELECTION_PIXELS = 4 * DRAFT_PIXELS


def _warm_up(picture: OpenPicture) -> None:
    """Make a trial selection, so that the photo's encoding is cached for the first click. It downloads nothing."""
    if not (picture.is_svg or picture.is_animation or needs_download()):
        with suppress(PixeltoolsError, RuntimeError):  # No thread can start once the studio has stopped.
            pixels = picture.draft.pixels
            pixeltools.select(pixels, object=(0, 0, *pixels.shape[1::-1]))


def recolor_routes(workspace: Workspace, jobs: JobRunner) -> Blueprint:
    routes = Blueprint("recolor", __name__)
    pictures: RecentItems[OpenPicture] = RecentItems(6)
    _add_open_routes(routes, pictures, workspace)
    _add_preview_routes(routes, pictures, workspace)
    _add_save_routes(routes, pictures, workspace, jobs)
    return routes


def _fields() -> RequestFields:
    return RequestFields.from_json(request.data)


def _on_draft(picture: OpenPicture) -> tuple[StepSelector, RecolorChoices]:
    """Return the smallest copy that can show the request's choices, and those as they fall on it."""
    chosen = RecolorChoices.of(_fields())
    if not picture.is_large:
        return picture.draft, chosen
    whole = full_size(picture.path)
    steps = steps_on_copy(chosen.steps, whole.pixels, picture.draft.pixels)
    return (whole, chosen) if steps is None else (picture.draft, replace(chosen, steps=steps))


def _recolored(selector: StepSelector, chosen: RecolorChoices) -> Pixels:
    masks = selector.masks(chosen.steps, chosen.settings)
    result: Pixels = pixeltools.recolor(selector.pixels, **chosen.keywords(masks))
    return result


def _add_open_routes(routes: Blueprint, pictures: RecentItems[OpenPicture], workspace: Workspace) -> None:
    @routes.post("/pictures")
    def open_picture() -> dict[str, object]:
        id = _fields().get("id", str, "")
        picture = OpenPicture.open(id, workspace.path_of(id))
        threading.Thread(target=_warm_up, args=[picture], daemon=True).start()
        colors = [
            one for one in pixeltools.palette(picture.draft.pixels, _MAIN_COLORS) if one.share >= _MIN_SHARE
        ]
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
            "needs_model": needs_download(),
            "notes": picture.notes,
        }

    @routes.get("/pictures/<int:number>/original")
    def original(number: int) -> Response:
        return image_response(
            workspace, subsample(full_size(pictures[number].path).pixels, _MAX_SHOWN_PIXELS)
        )

    @routes.post("/thumbnails")
    def thumbnail() -> Response:
        pixels = load_for_display(workspace.path_of(_fields().get("id", str, "")))
        return image_response(workspace, subsample(pixels, THUMBNAIL_PIXELS))

    @routes.get("/model")
    def model() -> dict[str, float | None]:
        return {"progress": download_progress()}

    @routes.post("/colors")
    def check_color() -> dict[str, str]:
        """Spell a typed colour in one way."""
        color = parse_color(written := normalize_color(_fields().get("color", str, "")))
        make_recipe(target=written)
        return {"color": to_hex(color) if color[3] else "transparent"}

    @routes.post("/colorways")
    def check_colorways() -> dict[str, list[str]]:
        return {"names": [one.name for one in read_colorways(_fields())]}

    @routes.post("/palettes")
    def open_palette() -> dict[str, list[str]]:
        path = workspace.path_of(_fields().get("id", str, ""))
        colors, notes = read_palette(path)
        return {"colors": [to_hex(color) for color in colors], "notes": list(notes)}


def _add_preview_routes(routes: Blueprint, pictures: RecentItems[OpenPicture], workspace: Workspace) -> None:
    full_size_lock = threading.Lock()  # Side by side, quick clicks would each hold a whole photo in memory.

    @routes.post("/pictures/<int:number>/draft")
    def draft(number: int) -> Response:
        """Recolour the smaller copy, for a quick preview."""
        return image_response(
            workspace, subsample(_recolored(*_on_draft(pictures[number])), _MAX_SHOWN_PIXELS)
        )

    @routes.post("/pictures/<int:number>/result")
    def result(number: int) -> Response:
        """Recolour the file itself, and show what would be saved."""
        picture, chosen = pictures[number], RecolorChoices.of(_fields())
        cores = on_one_core() if picture.is_large else nullcontext()  # The next draft should not wait.
        with hold_lock(full_size_lock), cores, workspace.temporary_folder() as folder:
            output = folder / chosen.output_name(picture.path.name)
            selector = full_size(picture.path) if picture.is_large else picture.draft
            masks = selector.masks(chosen.steps, chosen.settings)
            report = pixeltools.recolor_file(picture.path, output, **chosen.keywords(masks))
            response = image_response(workspace, subsample(load_for_display(output), _MAX_SHOWN_PIXELS))
        response.headers["X-Changed"] = str(report.share)
        response.headers["X-Spared-People"] = str(int(report.remarks.spared_people))
        return response

    @routes.post("/pictures/<int:number>/selection")
    def selection(number: int) -> Response:
        selector, chosen = _on_draft(pictures[number])
        shares = selector.select(chosen.steps, chosen.settings)
        return image_response(workspace, subsample(expand_grey(shares), _MAX_SELECTION_PIXELS))

    @routes.post("/pictures/<int:number>/readings")
    def readings(number: int) -> dict[str, object]:
        selector, chosen = _on_draft(pictures[number])
        return {"readings": selector.readings(chosen.steps, chosen.settings)}

    @routes.post("/pictures/<int:number>/colorway")
    def colorway(number: int) -> Response:
        selector, chosen = _on_draft(pictures[number])
        result = _recolored(selector, chosen.in_colorway(chosen.target))
        return image_response(workspace, subsample(result, THUMBNAIL_PIXELS))


def _add_save_routes(
    routes: Blueprint, pictures: RecentItems[OpenPicture], workspace: Workspace, jobs: JobRunner
) -> None:
    def chosen_picture(fields: RequestFields) -> ChosenPicture:
        return ChosenPicture(workspace.path_of(fields.get("id", str, "")), RecolorChoices.of(fields))

    @routes.post("/pictures/<int:number>/commands")
    def commands(number: int) -> dict[str, object]:
        chosen, name = RecolorChoices.of(_fields()), workspace.name_of(pictures[number].id)
        return {**chosen.commands(name, read_colorways(_fields())), "needs_mask": chosen.needs_mask}

    @routes.post("/pictures/<int:number>/save")
    def save(number: int) -> dict[str, int]:
        picture = ChosenPicture(pictures[number].path, RecolorChoices.of(_fields()))
        return {"job": jobs.start(DownloadJob(workspace.new_folder(), 1), lambda job: save_one(job, picture))}

    @routes.post("/pictures/save-all")
    def save_everything() -> dict[str, int]:
        chosen = [chosen_picture(RequestFields(one)) for one in _fields().get("pictures", list, [])]
        if not chosen:
            raise UsageError("choose what changes in a picture first.")
        colorways = read_colorways(_fields())
        download = DownloadJob(workspace.new_folder(), sum(len(one.versions(colorways)) for one in chosen))
        return {"job": jobs.start(download, lambda job: save_all(job, chosen, colorways))}
