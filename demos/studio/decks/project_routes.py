"""Requests that open what was dropped, and that save a deck as a project."""

import shutil
from pathlib import Path

from flask import Blueprint, request

from demos.studio.fields import RequestFields
from demos.studio.jobs import DownloadJob, JobRunner
from demos.studio.workspace import Workspace
from pixeltools.files import write_file

from .arrivals import sort_arrivals
from .choices import DeckChoices
from .project_files import choices_file, project_command, read_choices
from .project_plans import ProjectPlan, plan_project


def project_routes(workspace: Workspace, jobs: JobRunner) -> Blueprint:
    routes = Blueprint("projects", __name__)

    def planned() -> ProjectPlan:
        return plan_project(DeckChoices.of(RequestFields.from_json(request.data), workspace), workspace)

    @routes.post("/projects/open")
    def open_files() -> dict[str, object]:
        ids = RequestFields.from_json(request.data).strings("ids")
        return sort_arrivals([workspace.path_of(id) for id in ids], workspace)

    @routes.post("/projects/save")
    def save() -> dict[str, object]:
        """Write the project into the user's folder if it belongs there. If not, the page asks for a download."""
        plan = planned()
        answer: dict[str, object] = {"command": project_command(plan.choices), "copied": plan.copied_sheets}
        if not plan.is_in_place:
            return answer
        name, content = choices_file(plan.choices)
        for own, wanted in (plan.files | {name: content}).items():
            workspace.sandbox.check(path := workspace.home / own)
            is_layout = (
                plan.choices.layout and path == plan.choices.layout.path
            )  # It has a request of its own.
            if wanted != path and not is_layout:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, [wanted if isinstance(wanted, bytes) else wanted.read_bytes()])
        return answer | {"deck": read_choices(workspace.home / name, workspace)}

    @routes.post("/projects/download")
    def download() -> dict[str, int]:
        plan = planned()
        files = plan.files | dict([choices_file(plan.choices)])

        def work(job: DownloadJob) -> Path:
            for name, content in files.items():
                (path := job.folder / "project" / name).parent.mkdir(parents=True, exist_ok=True)
                if isinstance(content, bytes):
                    path.write_bytes(content)
                else:
                    shutil.copyfile(content, path)
                job.advance()
            return job.folder / "project"

        return {"job": jobs.start(DownloadJob(workspace.new_folder(), len(files)), work)}

    return routes
