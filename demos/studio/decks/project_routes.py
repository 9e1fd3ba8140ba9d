"""Requests that open what was dropped, and that save a deck as a project."""

import shutil
from pathlib import Path

from flask import Blueprint, request

from demos.studio.fields import RequestFields
from demos.studio.jobs import DownloadJob, JobRunner
from demos.studio.workspace import Workspace

from .arrivals import sort_arrivals
from .choices import DeckChoices
from .layout_routes import check_unchanged
from .project_files import choices_file, project_command, read_choices
from .project_plans import ProjectPlan, plan_project
from .saving_in_place import save_in_place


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
        plan, fields = planned(), RequestFields.from_json(request.data)
        answer: dict[str, object] = {"command": project_command(plan.choices), "copied": plan.copied_sheets}
        if not plan.is_in_place:
            return answer
        layout = plan.choices.layout
        if layout and layout.path and plan.choices.text is not None:
            check_unchanged(layout.path, fields.get("textBefore", str, ""))
        saved = save_in_place(plan, workspace)
        return answer | ({"deck": read_choices(saved, workspace)} if saved else {"is_blocked": True})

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
