"""The studio as a web application: its page, its routes, and errors as one line."""

import mimetypes
from importlib.resources import files

from flask import Flask, Response, jsonify, send_from_directory
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from pixeltools import PixeltoolsError
from pixeltools.errors import file_errors

from .decks.export_routes import export_routes
from .decks.layout_routes import layout_routes
from .decks.photo_routes import photo_routes
from .decks.project_routes import project_routes
from .decks.routes import deck_routes
from .file_routes import file_routes
from .guards import Keys, add_guards
from .jobs import JobRunner
from .recolor.routes import recolor_routes
from .workspace import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, MAX_UPLOADED_BYTES, Workspace

_TOO_LARGE = (
    f"that is over the limit of {MAX_UPLOAD_BYTES // 10**6} MB or {MAX_UPLOAD_FILES:,} files at a time, "
    f"or {MAX_UPLOADED_BYTES // 10**9} GB in all. Start the studio with that file or folder instead."
)


def make_app(workspace: Workspace, jobs: JobRunner, keys: Keys) -> Flask:
    """Make the application. It answers only requests that carry one of the `keys`."""
    # Windows takes these from its registry, where they can be wrong.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, static_folder="page", static_url_path="/page")
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES,
        MAX_FORM_PARTS=2 * MAX_UPLOAD_FILES + 1,
        MAX_FORM_MEMORY_SIZE=10**7,
    )
    add_guards(app, keys)
    for routes in (
        file_routes(workspace, jobs),
        recolor_routes(workspace, jobs),
        deck_routes(workspace),
        export_routes(workspace, jobs),
        layout_routes(workspace),
        photo_routes(workspace),
        project_routes(workspace, jobs),
    ):
        app.register_blueprint(routes, url_prefix="/api")

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/fonts/<name>")
    def font(name: str) -> Response:
        return send_from_directory(str(files("pixeltools.assets") / "fonts"), name)

    def refusal(message: str, status: int) -> tuple[Response, int]:
        return jsonify(error=workspace.for_the_page(message)), status

    @app.errorhandler(PixeltoolsError)
    @app.errorhandler(OSError)
    def explain(error: Exception) -> tuple[Response, int]:
        try:
            with file_errors():
                raise error
        except PixeltoolsError as explained:
            return refusal(str(explained), 422)

    @app.errorhandler(MemoryError)
    def out_of_memory(_: MemoryError) -> tuple[Response, int]:
        return refusal("out of memory. Close other programs, or use a smaller picture.", 507)

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> tuple[Response, int]:
        message = _TOO_LARGE if isinstance(error, RequestEntityTooLarge) else str(error.description)
        return refusal(message, error.code or 500)

    return app
