"""The file that holds a saved project's choices. It lies beside the layout or the sheet, and is named after it."""

import json
import posixpath
from pathlib import Path

from demos.studio.command_lines import command_line
from demos.studio.fields import RequestFields
from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError
from pixeltools.errors import check_version
from procedural.sheets.text_encodings import read_text

from .card_tables import CardTable
from .choices import DeckChoices, DeckInput

VERSION = 1
CHOICES_SUFFIX = ".studio.json"
_PLAIN: dict[str, type] = {
    **dict.fromkeys(("size", "back_text", "worksheet", "encoding"), str),
    **dict.fromkeys(("captions", "pairs", "two_sided"), bool),
    "seed": int,
}


def project_command(choices: DeckChoices) -> str:
    return command_line(["deck", "cards.pdf"], choices.flags())


def choices_file(choices: DeckChoices) -> tuple[str, bytes]:
    """Return the file's name in the project, and its contents. A file is written as ./PATH from its folder."""
    main = choices.layout or choices.cards
    name = posixpath.normpath(main.written) if main and main.path else "deck"
    name = ("deck" if name == "." else name) + CHOICES_SUFFIX

    def written(source: DeckInput | None) -> str | None:
        if source and source.path:
            return "./" + posixpath.relpath(source.written, posixpath.dirname(name) or ".")
        return source and source.value

    columns = choices.columns
    document = {
        "version": VERSION,
        "command": project_command(choices),
        **{key: written(getattr(choices, key)) for key in ("layout", "cards", "theme", "back")},
        **{key: getattr(choices, key) for key in ("seed", "size", "back_text", "worksheet", "encoding")},
        **choices.switches,
        "fonts": [written(font) for font in choices.fonts],
        "columns": columns and {key: getattr(columns, key) for key in ("headings", "roles", "has_headings")},
        "courts": {
            card: {
                "photo": written(choices.photos.get(card)),
                "name": choices.names.get(card),
                "crop": choices.crops.get(card),
            }
            for card in choices.photos | choices.names
        },
    }
    return name, json.dumps({key: value for key, value in document.items() if value}, indent=2).encode()


def is_readable_choices(path: Path) -> bool:
    try:
        _read_fields(path)
    except PixeltoolsError:
        return False
    return True


def _read_fields(path: Path) -> RequestFields:
    try:
        fields = RequestFields.from_json(read_text(path))
        check_version(fields.get("version", int, VERSION), VERSION, "project")
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{path.name} is damaged, or from a newer pixeltools. Remove it.") from error
    return fields


def read_choices(path: Path, workspace: Workspace) -> dict[str, object]:
    """Return a project's choices as the page has them, with its files' ids."""
    fields = _read_fields(path)

    def id_of(written: str | None) -> str | None:
        if not (written and written.startswith("./")):
            return written
        id = posixpath.normpath(f"{workspace.id_of(path.parent)}/{written}")
        workspace.path_of(id)
        return id

    courts = {card: fields.nested("courts").nested(card) for card in fields.get("courts", dict, {})}
    has_columns = fields.optional("columns", dict) is not None
    choices = {
        **{key: fields.optional(key, kind) for key, kind in _PLAIN.items()},
        **{key: id_of(fields.optional(key, str)) for key in ("layout", "cards", "theme", "back")},
        "fonts": [id_of(font) for font in fields.strings("fonts")],
        "columns": CardTable.of(fields.nested("columns"), workspace).to_json(workspace)
        if has_columns
        else None,
        "courts": {
            card: {
                "photo": id_of(own.optional("photo", str)),
                "name": own.optional("name", str),
                "crop": own.optional("crop", list),
            }
            for card, own in courts.items()
        },
    }
    return {key: value for key, value in choices.items() if value is not None}
