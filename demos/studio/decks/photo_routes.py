"""Requests for a photo by itself: to list it, to crop it, and to pick a face in it."""

from flask import Blueprint, Response, request

from demos.studio.pictures import image_response, subsample
from demos.studio.workspace import Workspace
from procedural.cards.photos.loading import PictureFile
from procedural.cards.photos.sitters import OVAL
from procedural.cards.portraits.framing import frame_photo

_SHOWN_SIDE, _LISTED_SIDE = 400, 96  # pixels, at least


def photo_response(workspace: Workspace, file: PictureFile, side: int = _SHOWN_SIDE) -> Response:
    return image_response(workspace, subsample(file.art(side, side).pixels, 6 * side * side))


def photo_routes(workspace: Workspace) -> Blueprint:
    routes = Blueprint("photos", __name__)

    def asked() -> PictureFile:
        return PictureFile.of(workspace.path_of(request.args.get("id", "")))

    @routes.get("/photos/picture")
    def picture() -> Response:
        return photo_response(workspace, asked(), _LISTED_SIDE if "small" in request.args else _SHOWN_SIDE)

    @routes.get("/photos/faces")
    def faces() -> dict[str, object]:
        """List the crops of the faces, with the one that is taken first."""
        file = asked()
        found = frame_photo(file, None).faces
        return {"size": file.read_info().size, "faces": found, "aspect": OVAL.width / OVAL.height}

    return routes
