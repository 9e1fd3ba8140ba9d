"""Requests about files: what was given, uploads and downloads."""

import secrets

from flask import Blueprint, Response, request, send_file

from pixeltools import PixeltoolsError

from .jobs import JobRunner
from .workspace import MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES, UPLOADS, Workspace


def file_routes(workspace: Workspace, jobs: JobRunner) -> Blueprint:
    routes = Blueprint("files", __name__)
    run = secrets.token_hex(8)

    @routes.get("/start")
    def start() -> dict[str, object]:
        return {
            "run": run,
            "given": workspace.given and workspace.describe(workspace.given),
            "files": [workspace.describe(path) for path in workspace.listing()],
            "most_bytes": MAX_UPLOAD_BYTES,
            "most_files": MAX_UPLOAD_FILES,
        }

    @routes.get("/uploads/room")
    def room() -> dict[str, int]:
        return {"bytes": workspace.room()}

    @routes.post("/uploads")
    def upload() -> dict[str, object]:
        """Store files, each under its path. With `beside`, they join the upload that holds that file."""
        contents, names = request.files.getlist("file"), request.form.getlist("path")
        if not contents or len(names) != len(contents):
            raise PixeltoolsError("no file arrived. Drop it again.")
        beside = request.form.get("beside", "")
        if beside.startswith(f"{UPLOADS}/") and beside.count("/") > 1:
            folder = workspace.path_of(beside).parent
        else:
            folder = workspace.new_upload()
        paths = [workspace.store(folder, name, one.stream) for name, one in zip(names, contents, strict=True)]
        return {"files": [workspace.describe(path) for path in paths]}

    @routes.get("/jobs/<int:number>")
    def progress(number: int) -> dict[str, object]:
        job = jobs[number]
        return {
            "done": job.done,
            "total": job.total,
            "name": job.file and job.file.name,
            "error": workspace.for_the_page(job.error),
            "warnings": [workspace.for_the_page(warning) for warning in job.warnings],
        }

    @routes.post("/jobs/<int:number>/cancel")
    def cancel(number: int) -> dict[str, object]:
        jobs[number].is_cancelled = True
        return {}

    @routes.get("/jobs/<int:number>/file")
    def download(number: int) -> Response:
        """Send a job's file, never with its own type, since an SVG that a browser shows can run scripts."""
        if (file := jobs[number].file) is None:
            raise PixeltoolsError("that download is not ready.")
        name = "".join(character if character.isprintable() else " " for character in file.name)
        # Flask would make the tag from the path, which need not be UTF-8.
        return send_file(file, "application/octet-stream", as_attachment=True, download_name=name, etag=False)

    return routes
