"""What Save writes for a deck: its files with their edits, and the choices that make its cards from them."""

import json
import os
import posixpath
import re
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path, PurePosixPath

from demos.studio.workspace import Workspace
from pixeltools import PixeltoolsError

from .card_tables import CardTable
from .choices import FOLDER_SHEET, DeckChoices, DeckInput
from .layout_routes import layout_text
from .open_sheets import OpenSheet, open_sheets
from .project_contents import ProjectContents
from .sheet_saving import edited_file
from .snapshot import DeckSnapshot


@dataclass(frozen=True)
class ProjectPlan:
    choices: DeckChoices
    """With each file written as the project names it."""
    files: dict[str, Path | bytes]
    """Each one's contents, or the file to copy."""
    is_in_place: bool
    """Whether it is the user's own folder, and not a download."""
    copied_sheets: list[str]
    """Those that could not take their edits."""
    edited_sheets: list[Path]


def plan_project(choices: DeckChoices, workspace: Workspace) -> ProjectPlan:
    plan = _Planner(choices, workspace).plan()
    for content in plan.files.values():
        if isinstance(content, Path):
            workspace.sandbox.check(content)
    return plan


class _Planner:
    def __init__(self, choices: DeckChoices, workspace: Workspace) -> None:
        self._choices, self._workspace = choices, workspace
        self._saved = replace(choices, tables={})
        self._own = [source.path for source in (choices.layout, choices.cards) if source and source.path]
        is_in_place = bool(self._own) and all(
            path.is_file() and workspace.is_given(path) for path in self._own
        )
        self._contents = ProjectContents(workspace, is_in_place)
        self._copied_sheets: list[str] = []
        self._edited_sheets: list[Path] = []

    def plan(self) -> ProjectPlan:
        choices, contents = self._choices, self._contents
        sheets = open_sheets(choices, self._workspace)
        has_folder = any(sheet.is_folder for sheet in sheets)
        if self._own and not has_folder:
            self._add_own_files()
            contents.add_together([sheet.place.file for sheet in sheets])  # A faulty deck lists too few.
        self._change(
            layout=contents.place(choices.layout), cards=None if has_folder else contents.place(choices.cards)
        )
        if choices.layout and choices.text is not None:
            contents.files[contents.names[self._own[0]]] = choices.text.encode(errors="replace")
        if choices.tables.keys() - {sheet.place for sheet in sheets}:
            raise PixeltoolsError(
                "an edited table is not one that the layout reads. Mend the layout, and then save."
            )
        for sheet in sheets:
            if table := choices.tables.get(sheet.place) or (sheet.table if sheet.is_folder else None):
                self._add_table(sheet, table)
        if has_folder and not choices.tables:
            self._change(switches=choices.switches | {"pairs": True})
        cards = self._saved.cards
        if choices.layout and cards and len(sheets) == 1 and not contents.is_in_place:
            worksheet = f"#{self._saved.worksheet}" if self._saved.worksheet else ""
            if self._point_layout_at(sheets[0], cards.written + worksheet):
                self._change(cards=None, worksheet=None)
        self._change(
            theme=contents.place(choices.theme),
            back=contents.place(choices.back),
            fonts=[contents.place(font) for font in choices.fonts],
            photos={card: contents.place(photo) for card, photo in choices.photos.items()},
        )
        return ProjectPlan(
            self._saved, contents.files, contents.is_in_place, self._copied_sheets, self._edited_sheets
        )

    def _change(self, **changes: object) -> None:
        self._saved = replace(self._saved, **changes)  # type: ignore[arg-type]

    def _add_own_files(self) -> None:
        """Add all that was dropped with the layout and the cards, or those of the user's folder that the deck uses."""
        workspace = self._workspace
        for path in self._own:
            if workspace.is_given(path):
                used = DeckSnapshot.of(self._choices, workspace.sandbox).signatures
                files = [Path(os.path.abspath(one)) for one in used if workspace.sandbox.allows(one)]
                self._contents.add_together(
                    [one for one in files if one.is_file() and workspace.is_given(one)]
                )
            else:
                self._contents.add_upload_of(path)

    def _add_table(self, sheet: OpenSheet, table: CardTable) -> None:
        contents, choices = self._contents, self._choices
        name = PurePosixPath(FOLDER_SHEET if sheet.is_folder else contents.names[sheet.place.file])
        table = self._with_pictures_added(table, name.parent)
        if not sheet.is_folder:
            is_read_as_before = bool(sheet.table and sheet.table.roles == table.roles)
            columns = choices.columns if is_read_as_before else replace(table, pictures={})
            options = replace(choices, columns=columns).file_options
            if (data := edited_file(sheet, table, options, self._workspace)) is not None:
                contents.files[str(name)] = data
                self._edited_sheets.append(sheet.place.file)
                self._change(columns=columns)
                return
            contents.is_in_place = False
            self._copied_sheets.append(name.name)
            name = name.with_name(re.sub(r"[\\/#]", "-", f"{name.stem}-{sheet.place.sheet or 'edited'}.csv"))
        taken, stem = {own.casefold() for own in contents.files}, name.stem
        names = (name.with_stem(f"{stem}-{number}") if number > 1 else name for number in count(1))
        written = next(str(one) for one in names if str(one).casefold() not in taken)
        contents.files[written] = table.to_csv({})
        needs_columns = table.draft_options(is_for_layout=bool(choices.layout)).columns
        self._change(columns=table.with_headings() if needs_columns else None, worksheet=None, encoding=None)
        if choices.cards or not self._point_layout_at(sheet, written):
            self._change(cards=DeckInput(written, written, Path(written)))

    def _with_pictures_added(self, table: CardTable, folder: PurePosixPath) -> CardTable:
        cells = {cell for row in table.rows for cell in row.cells}
        names = {}
        for name, path in table.pictures.items():
            if name in cells:
                if ".." in PurePosixPath(name).parts or re.search(r"^/|[\\\0]|^\w:", name):
                    name_in_project = f"pictures/{path.name}"
                else:
                    name_in_project = name
                added = self._contents.add_file(str(folder / name_in_project), path)
                names[name] = str(PurePosixPath(added).relative_to(folder))
        rows = [row._replace(cells=[names.get(cell, cell) for cell in row.cells]) for row in table.rows]
        return replace(table, rows=rows, pictures={})

    def _point_layout_at(self, sheet: OpenSheet, name: str) -> bool:
        """Make the layout's copy name this sheet as its data. Return whether its line was found."""
        assert self._choices.layout and self._choices.layout.path
        layout = self._contents.names[self._choices.layout.path]
        content = self._contents.files[layout]
        text = content.decode() if isinstance(content, bytes) else layout_text(content)
        quoted = json.dumps(posixpath.relpath(name, posixpath.dirname(layout) or "."), ensure_ascii=False)
        line = rf"""(?m)^(\s*data\s*=\s*)(["']){re.escape(sheet.written)}\2"""
        text, found = re.subn(line, lambda match: match[1] + quoted, text)
        if found:
            self._contents.files[layout] = text.encode()
        return bool(found)
