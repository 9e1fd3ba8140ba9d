"""Which files a saved project has, and the choices that make its cards from them."""

import json
import os
import posixpath
import re
from dataclasses import dataclass, field, replace
from filecmp import cmp
from itertools import count
from pathlib import Path, PurePosixPath

from demos.studio.workspace import GIVEN, Workspace
from pixeltools import PixeltoolsError

from .card_tables import CardTable
from .choices import DeckChoices, DeckInput
from .layout_routes import layout_text
from .open_sheets import OpenSheet, open_sheets
from .sheet_saving import edited_file
from .snapshot import DeckSnapshot

CHOICES_SUFFIX = ".studio.json"


@dataclass
class ProjectPlan:
    choices: DeckChoices
    """With each file written as the project names it."""
    files: dict[str, Path | bytes] = field(default_factory=dict)
    """Each one's contents, or the file to copy."""
    is_in_place: bool = False
    """Whether it is the user's own folder, and not a download."""
    copied_sheets: list[str] = field(default_factory=list)
    """Those that could not take their edits."""
    edited_sheets: list[Path] = field(default_factory=list)

    def add(self, name: str, content: Path | bytes) -> str:
        """Add a file, and return its name. One whose name is taken goes in a numbered folder, and so keeps its own."""
        wanted = PurePosixPath(name)
        names = (
            str(wanted.parent / str(number) / wanted.name) if number > 1 else name for number in count(1)
        )
        free = next(one for one in names if self.files.get(one, content) == content)
        self.files[free] = content
        return free


def plan_project(choices: DeckChoices, workspace: Workspace) -> ProjectPlan:
    plan = _Planner(choices, workspace).plan()
    for content in plan.files.values():
        if isinstance(content, Path):
            workspace.sandbox.check(content)
    return plan


class _Planner:
    def __init__(self, choices: DeckChoices, workspace: Workspace) -> None:
        self._choices, self._workspace = choices, workspace
        self._plan = ProjectPlan(replace(choices, tables={}))
        self._names: dict[Path, str] = {}

    def plan(self) -> ProjectPlan:
        choices, plan = self._choices, self._plan
        own = [source.path for source in (choices.layout, choices.cards) if source and source.path]
        sheets = open_sheets(choices, self._workspace)
        has_folder = any(sheet.is_folder for sheet in sheets)
        if own and not has_folder:
            self._carry(own)
            self._add_together([sheet.place.file for sheet in sheets], "")  # A faulty deck lists too few.
        plan.is_in_place = bool(own) and all(path.is_file() and self._is_given(path) for path in own)
        self._change(
            layout=self._placed(choices.layout), cards=None if has_folder else self._placed(choices.cards)
        )
        if choices.layout and choices.text is not None:
            plan.files[self._names[own[0]]] = choices.text.encode(errors="replace")
        if choices.tables.keys() - {sheet.place for sheet in sheets}:
            raise PixeltoolsError(
                "an edited table is not one that the layout reads. Mend the layout, and then save."
            )
        for sheet in sheets:
            if table := choices.tables.get(sheet.place) or (sheet.table if sheet.is_folder else None):
                self._add_table(sheet, table)
        if has_folder and not choices.tables:
            self._change(switches=choices.switches | {"pairs": True})
        cards = plan.choices.cards
        if choices.layout and cards and len(sheets) == 1 and not plan.is_in_place:
            worksheet = f"#{plan.choices.worksheet}" if plan.choices.worksheet else ""
            if self._point_layout_at(sheets[0], cards.written + worksheet):
                self._change(cards=None, worksheet=None)
        self._change(
            theme=self._placed(choices.theme),
            back=self._placed(choices.back),
            fonts=[self._placed(font) for font in choices.fonts],
            photos={card: self._placed(photo) for card, photo in choices.photos.items()},
        )
        return plan

    def _change(self, **changes: object) -> None:
        self._plan.choices = replace(self._plan.choices, **changes)  # type: ignore[arg-type]

    def _is_given(self, path: Path) -> bool:
        return self._workspace.has_id(path) and self._workspace.id_of(path).startswith(GIVEN)

    def _name_in_its_folder(self, path: Path) -> str:
        return self._workspace.name_of(self._workspace.id_of(path)).removeprefix("./")

    def _dropped_with(self, path: Path) -> list[Path]:
        upload = self._workspace.path_of("/".join(self._workspace.id_of(path).split("/")[:2]))
        return [
            one
            for one in sorted(upload.rglob("*"))
            if one.is_file() and not one.name.endswith(CHOICES_SUFFIX)
        ]

    def _carry(self, own: list[Path]) -> None:
        """Take all that was dropped with the deck's files, or those of the user's folder that the deck uses."""
        for path in own:
            if self._is_given(path):
                used = DeckSnapshot.of(self._choices, self._workspace.sandbox).signatures
                files = [Path(os.path.abspath(one)) for one in used if self._workspace.sandbox.allows(one)]
                self._add_together([one for one in files if one.is_file() and self._is_given(one)], "")
            else:
                self._add_together(self._dropped_with(path), "")

    def _add_together(self, files: list[Path], folder: str) -> None:
        """Add files that name each other, so that they keep their places."""
        names = {path: self._name_in_its_folder(path) for path in files if path not in self._names}
        taken = {name.casefold() for name in self._plan.files}
        folders = (f"{folder}{number}/" if number > 1 else folder for number in count(1))
        free = next(
            one
            for one in folders
            if not any((one + name).casefold() in taken for name in names.values())
            and not (folder and self._plan.is_in_place and (self._workspace.home / one).exists())
        )
        for path, name in names.items():
            self._names[path], self._plan.files[free + name] = free + name, path

    def _placed(self, source: DeckInput | None) -> DeckInput | None:
        """Return a choice with its name in the project. Its file is added, if it is not there yet."""
        if source is None or source.path is None:
            return source
        path = source.path
        if path.is_dir():
            return source._replace(written=self._name_in_its_folder(path))
        if path not in self._names and path.suffix.lower() == ".toml" and not self._is_given(path):
            self._add_together(self._dropped_with(path), "theme/")
        elif path not in self._names:
            self._names[path] = self._add_file(f"extras/{path.name}", path)
        name = self._names[path]
        return source._replace(written=f"./{name}" if name.startswith("-") else name)

    def _add_file(self, name: str, path: Path) -> str:
        """Add a file under a name that neither the project nor the user's folder has for another."""
        if (
            (there := self._workspace.home / name).is_file()
            and self._plan.is_in_place
            and not cmp(there, path, shallow=False)
        ):
            return self._add_file(f"{PurePosixPath(name).parent}/more/{path.name}", path)
        return self._plan.add(name, path)

    def _add_table(self, sheet: OpenSheet, table: CardTable) -> None:
        plan, choices = self._plan, self._choices
        name = PurePosixPath("cards.csv" if sheet.is_folder else self._names[sheet.place.file])
        table = self._with_pictures_added(table, name.parent)
        if not sheet.is_folder:
            is_read_as_before = bool(sheet.table and sheet.table.roles == table.roles)
            columns = choices.columns if is_read_as_before else replace(table, pictures={})
            options = replace(choices, columns=columns).file_options
            if (data := edited_file(sheet, table, options, self._workspace)) is not None:
                plan.files[str(name)] = data
                plan.edited_sheets.append(sheet.place.file)
                self._change(columns=columns)
                return
            plan.is_in_place = False
            plan.copied_sheets.append(name.name)
            name = name.with_name(re.sub(r"[\\/#]", "-", f"{name.stem}-{sheet.place.sheet or 'edited'}.csv"))
        taken, stem = {own.casefold() for own in plan.files}, name.stem
        names = (name.with_stem(f"{stem}-{number}") if number > 1 else name for number in count(1))
        written = next(str(one) for one in names if str(one).casefold() not in taken)
        plan.files[written] = table.to_csv({})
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
                added = self._add_file(str(folder / name_in_project), path)
                names[name] = str(PurePosixPath(added).relative_to(folder))
        rows = [row._replace(cells=[names.get(cell, cell) for cell in row.cells]) for row in table.rows]
        return replace(table, rows=rows, pictures={})

    def _point_layout_at(self, sheet: OpenSheet, name: str) -> bool:
        """Make the layout's copy name this sheet as its data. Return whether its line was found."""
        assert self._choices.layout and self._choices.layout.path
        layout = self._names[self._choices.layout.path]
        content = self._plan.files[layout]
        text = content.decode() if isinstance(content, bytes) else layout_text(content)
        quoted = json.dumps(posixpath.relpath(name, posixpath.dirname(layout) or "."), ensure_ascii=False)
        line = rf"""(?m)^(\s*data\s*=\s*)(["']){re.escape(sheet.written)}\2"""
        text, found = re.subn(line, lambda match: match[1] + quoted, text)
        if found:
            self._plan.files[layout] = text.encode()
        return bool(found)
