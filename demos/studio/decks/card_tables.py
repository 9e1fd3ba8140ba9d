"""A sheet as the page's table has it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from demos.studio.fields import RequestFields
from demos.studio.workspace import Workspace
from procedural.cards.custom.entries import SCHEMA
from procedural.sheets.headings import normalize_heading
from procedural.sheets.options import IGNORE, SheetOptions
from procedural.sheets.writing import write_csv


class TableRow(NamedTuple):
    number: int
    """In the sheet, or 0 for one that was added."""
    cells: list[str]


@dataclass(frozen=True)
class CardTable:
    headings: list[str]
    """Empty where the sheet has none."""
    roles: list[str]
    """What each column holds: a field, a layout's name for it, or nothing."""
    has_headings: bool = True
    rows: list[TableRow] = field(default_factory=list)
    pictures: dict[str, Path] = field(default_factory=dict)
    """Those that do not lie beside the sheet yet, by the name that their cells have."""
    version: str = ""
    """Of the file that it was read from."""

    @classmethod
    def of(cls, fields: RequestFields, workspace: Workspace) -> "CardTable":
        headings, pictures = fields.strings("headings"), fields.nested("pictures")

        def padded(cells: list[str]) -> list[str]:
            return (cells + [""] * len(headings))[: len(headings)]

        rows = map(RequestFields, fields.get("rows", list, []))
        return cls(
            headings,
            padded(fields.strings("roles")),
            fields.get("has_headings", bool, True),
            [TableRow(row.get("number", int, 0), padded(row.strings("cells"))) for row in rows],
            {
                name: workspace.path_of(pictures.get(name, str, ""))
                for name in fields.get("pictures", dict, {})
            },
            fields.get("version", str, ""),
        )

    def to_json(self, workspace: Workspace) -> dict[str, object]:
        pictures = {name: workspace.id_of(path) for name, path in self.pictures.items()}
        return vars(self) | {"rows": [row._asdict() for row in self.rows], "pictures": pictures}

    def with_headings(self) -> "CardTable":
        """Give each column that lacks a heading one, after what it holds."""
        named = enumerate(zip(self.headings, self.roles, strict=True), 1)
        headings = [heading or role or f"Column {number}" for number, (heading, role) in named]
        return replace(self, headings=headings, has_headings=True)

    def to_csv(self, renamed: Mapping[str, object]) -> bytes:
        rows = ([str(renamed.get(cell, cell)) for cell in row.cells] for row in self.rows)
        return write_csv([self.with_headings().headings, *rows])

    def draft(self) -> bytes:
        return self.to_csv(self.pictures)

    def options(self, *, is_for_layout: bool) -> SheetOptions:
        """Return the options that give each column its role."""
        columns: dict[str, str | list[str]] = {}
        unused = []
        folded = [normalize_heading(heading) for heading in self.headings]
        taken = {normalize_heading(role) for role in self.roles if role}
        for at, (heading, role) in enumerate(zip(self.headings, self.roles, strict=True)):
            is_nameable = self.has_headings and folded[at] and folded.count(folded[at]) == 1
            name = heading if is_nameable else str(at + 1)
            if role:
                columns[role] = name
            elif is_nameable or (folded[at] and self.has_headings):
                if not is_for_layout or folded[at] in taken:  # A layout may come to use it.
                    unused.append(name)
            elif not is_for_layout and (not self.rows or any(row.cells[at] for row in self.rows)):
                unused.append(name)
        if unused:
            columns[IGNORE] = unused
        return SheetOptions(columns or None, no_header=not self.has_headings)

    def draft_options(self, *, is_for_layout: bool) -> SheetOptions:
        """Return the options for `to_csv`, without those that its headings make needless."""

        def is_usual(role: str, heading: object) -> bool:
            usual = (role, *(() if is_for_layout else SCHEMA.fields.get(role, ())))
            return role != IGNORE and normalize_heading(str(heading)) in map(normalize_heading, usual)

        columns = self.with_headings().options(is_for_layout=is_for_layout).columns or {}
        return SheetOptions(
            {role: name for role, name in columns.items() if not is_usual(role, name)} or None
        )
