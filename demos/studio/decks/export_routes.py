"""The download box's requests."""

from functools import partial

from flask import Blueprint, request

from demos.studio.command_lines import command_line
from demos.studio.fields import RequestFields
from demos.studio.jobs import DownloadJob, JobRunner
from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from procedural.export.rendering import count_sides

from .choices import DeckChoices
from .export_choices import ExportChoices
from .project_plans import plan_project


def export_routes(workspace: Workspace, jobs: JobRunner) -> Blueprint:
    routes = Blueprint("exports", __name__)

    @routes.post("/decks/command")
    def command() -> dict[str, object]:
        choices, export = _parse_request(workspace)
        needs_saving = bool(choices.tables) or choices.text is not None
        flags = (plan_project(choices, workspace).choices if needs_saving else choices).flags()
        if not export.exporter.takes_deck:
            flags = {name: value for name, value in flags.items() if name.startswith(("theme", "seed"))}
        return {
            "command": command_line(["deck", export.output], flags | export.flags()),
            "needs_saving": needs_saving,
            "advice": export.advice(workspace.home),
        }

    @routes.post("/decks/export")
    def export_deck() -> dict[str, int]:
        choices, export = _parse_request(workspace)
        deck = choices.deck()
        job = DownloadJob(workspace.new_folder(), count_sides(deck))
        return {"job": jobs.start(job, partial(export.write, deck, choices.loaded_theme(), workspace.home))}

    return routes


def _parse_request(workspace: Workspace) -> tuple[DeckChoices, ExportChoices]:
    fields = RequestFields.from_json(request.data)
    choices = DeckChoices.of(fields.nested("deck"), workspace)
    export = ExportChoices.of(fields, choices)
    if not export.exporter.takes_deck and not choices.is_standard:
        raise PixeltoolsError("the retro sheet holds only the standard cards. Choose the sprite atlas.")
    return choices, export
