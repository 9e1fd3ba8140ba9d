"""Which column holds which field."""

from collections.abc import Iterable

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.messages import advise

from .headings import Vocabulary, normalize_heading
from .options import IGNORE, Columns, Schema
from .sheet import SheetLine

FieldColumns = dict[str, list[int]]
"""For each field that a sheet has, the columns that could hold it, the best first."""


class ColumnChoice:
    """Finds each field's column, by the schema's usual headings or by those that the user gave."""

    def __init__(self, schema: Schema, given: Columns | None) -> None:
        self._schema = schema
        self.given: dict[str, str] = {}
        self._ignored: list[str] = []
        for written, value in (given or {}).items():
            meant = (one for one, usual in schema.fields.items() if written in usual)
            field = written if written in (*schema.fields, IGNORE) else next(meant, written)
            names = [str(value)] if isinstance(value, str | int) else [str(one) for one in value]
            if field == IGNORE:
                self._ignored = names
            elif field not in schema.fields:
                kinds = [*schema.fields, IGNORE]
                hint = suggestion(field, kinds)
                raise PixeltoolsError(f"there is no column kind {field!r}.{hint} Use {', '.join(kinds)}.")
            elif len(names) != 1:
                raise PixeltoolsError(f"{field} is given {len(names)} columns. Choose one.")
            else:
                self.given[field] = names[0]

    @property
    def vocabulary(self) -> Vocabulary:
        schema = self._schema
        fields = {name: field for field in schema.fields for name in self._usual(field)}
        said = [*self.given.items(), *((IGNORE, name) for name in self._ignored)]
        named = {normalize_heading(name): field for field, name in said if not _is_position(name)}
        fields |= named
        return Vocabulary(
            fields,
            essential=frozenset(name for name, field in fields.items() if field in schema.essential),
            named=frozenset(name for name, field in named.items() if field != IGNORE),
            has_pairs=schema.pair is not None,
            has_positions=any(_is_position(name) for _, name in said),
        )

    def ignored(self, headings: SheetLine | None, width: int) -> set[int]:
        return {column for name in self._ignored for column in _find_columns(name, headings, width)}

    def given_columns(self, headings: SheetLine | None, width: int) -> dict[str, int]:
        return {
            field: _check_unique(_find_columns(name, headings, width), headings)[0]
            for field, name in self.given.items()
        }

    def field_columns(self, headings: SheetLine | None, width: int) -> FieldColumns:
        columns = {field: [column] for field, column in self.given_columns(headings, width).items()}
        taken = self.ignored(headings, width).union(*columns.values())
        free = (
            {at: normalize_heading(cell) for at, cell in headings.cells.items() if at not in taken}
            if headings
            else {}
        )
        for field in self._schema.fields:
            by_name = [[at for at in free if free[at] == name] for name in self._usual(field)]
            if field not in columns and (found := [same for same in by_name if same]):
                columns[field] = [*_check_unique(found[0], headings), *(same[0] for same in found[1:])]
        return columns

    def _usual(self, field: str) -> list[str]:
        return list(dict.fromkeys(normalize_heading(name) for name in (field, *self._schema.fields[field])))


def quote_names(names: Iterable[str]) -> str:
    """List the names in quotes, for a message."""
    return ", ".join(map(repr, names))


def _is_position(name: str) -> bool:
    return name.strip().isdecimal() and len(name) < 6


def _find_columns(name: str, headings: SheetLine | None, width: int) -> list[int]:
    """Find the columns with this heading or position. A heading that is a number, such as 2024, comes first."""
    cells = headings.cells if headings else {}
    exact = [at for at, cell in cells.items() if cell == name.strip()]
    if found := exact or [
        at for at, cell in cells.items() if normalize_heading(cell) == normalize_heading(name)
    ]:
        return found
    if _is_position(name) and 1 <= int(name) <= width:
        return [int(name) - 1]
    if _is_position(name) or not cells:
        raise PixeltoolsError(f"it has no column {name!r}. Give a position from 1 to {width}.")
    raise PixeltoolsError(f"it has no column {name!r}. Its columns are {quote_names(cells.values())}.")


def _check_unique(columns: list[int], headings: SheetLine | None) -> list[int]:
    if headings and len(columns) > 1:
        raise PixeltoolsError(
            advise(
                f"it has two columns named {headings.cells[columns[0]]!r}.",
                "ignore",
                f"Rename one, or add --column ignore={columns[1] + 1}.",
            )
        )
    return columns
