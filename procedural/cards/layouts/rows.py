"""A sheet's rows, with their cells by the names that a layout uses."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.files import PICTURE_SUFFIXES, Embedded
from pixeltools.messages import Message, advise
from pixeltools.runtime import quote_word
from procedural.cards.card import MAX_CARDS
from procedural.cards.card_sheets import USUAL_HEADINGS, files_named, pictures_in, title_of
from procedural.sheets.columns import quote_names
from procedural.sheets.headings import normalize_heading
from procedural.sheets.options import SheetOptions
from procedural.sheets.tables import WholeTable, check_readable_lines, read_whole_table

from .problems import RowName
from .templates import fold_name, split_format


@dataclass(frozen=True)
class LayoutRow:
    """A row's cells by the `fold_name` of their columns. A column that the sheet lacks is not in `cells`."""

    name: RowName
    cells: Mapping[str, str]
    pictures: Mapping[str, Path | Embedded] = field(default_factory=dict)
    numbers: Mapping[str, str] = field(default_factory=dict)
    """A workbook's, without their format."""
    lookalikes: tuple[str, ...] = ()
    """The columns whose heading reads like a placeholder with a format, such as "Act:01"."""

    @property
    def is_blank(self) -> bool:
        return not (any(self.cells.values()) or self.pictures)

    def content_of(self, name: str) -> tuple[object, ...]:
        """Return all that a placeholder of this column can depend on."""
        content: tuple[object, ...] = self.cells.get(name), self.pictures.get(name), self.numbers.get(name)
        for one in self.lookalikes:
            content += self.cells.get(one), self.pictures.get(one), self.numbers.get(one)
        return content


@dataclass
class LayoutData:
    """The rows of a sheet or a folder, and what is known of its columns."""

    name: str
    folder: Path
    rows: list[LayoutRow]
    headings: list[str]
    """As the sheet has them."""
    found: set[str]
    """The layout's names for those of them that it uses."""
    files: list[Path]
    warnings: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The headings of the columns that hold something, and that the layout does not name."""
    missing: dict[str, None] = field(default_factory=dict)
    """The names for which an error was made."""

    def missing_column_error(self, name: str) -> PixeltoolsError:
        if not self.name:
            return PixeltoolsError(
                f'{{{name}}} needs a sheet. Add data = "cards.csv" to [[cards]], or a value under [defaults].'
            )
        self.missing[name] = None
        written = {heading.lower(): heading for heading in self.headings}
        nearest = suggestion(name, written)
        hint = next((f" Did you mean {own!r}?" for key, own in written.items() if f"'{key}'" in nearest), "")
        cause = f"{self.name} has no column {name!r}."
        if (column := name.rpartition(":")[0]) and fold_name(column) in map(fold_name, written):
            return PixeltoolsError(f"{cause} For a format, write {{{column}:03}} or {{{column}:slug}}.")
        if hint:
            words = f"If not, name it with --column {quote_word(f'{name}=HEADING')}."
            return PixeltoolsError(advise(cause + hint, "layout_column", words))
        return PixeltoolsError(self.list_columns(cause))

    def list_columns(self, cause: str) -> Message:
        """Follow a cause with the sheet's columns, and the way out. That is the same for every cause."""
        words = "Name one with --column NAME=HEADING, or give it a value under [defaults]."
        return advise(f"{cause} Its columns are {quote_names(self.headings)}.", "layout_column", words)


def single_piece_data(folder: Path) -> LayoutData:
    """Return the one empty row of a piece that has no sheet."""
    return LayoutData("", folder, [LayoutRow(RowName("", 0), {})], [], set(), [])


def read_data(source: str | os.PathLike[str], names: Sequence[str], options: SheetOptions) -> LayoutData:
    """Read a sheet's rows, with the columns in `names`. A folder has a row for each picture."""
    if os.path.isdir(source):
        return _read_folder(Path(source))
    table, columns = find_columns(source, names, options)
    label, places = table.place.label, {fold_name(name): at for name, at in columns.items()}
    lookalikes = _find_lookalikes(table, names)
    places |= lookalikes
    found = {*places, *(split_format(heading)[0].strip() for heading in lookalikes)}
    try:
        lines = check_readable_lines(table.lines, set(places.values()), table.headings, notes := list[str]())
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{label} {error}") from None
    rows = []
    for line in lines:
        texts = {name: line.cells.get(at, "") for name, at in places.items()}
        pictures = {name: it for name, at in places.items() if (it := table.pictures.get((line.number, at)))}
        numbers = {name: line.stored[at] for name, at in places.items() if at in line.stored}
        rows.append(LayoutRow(RowName(label, line.number), texts, pictures, numbers, tuple(lookalikes)))
    file = table.place.file.absolute()
    # Also those of rows that make no card, since an export must not replace them either.
    cells = {cell for line in table.lines for cell in line.cells.values()}
    named = [one for one in cells if os.path.splitext(one.partition("#")[0])[1].lower() in PICTURE_SUFFIXES]
    files = [file, *files_named(file.parent, named)]
    warnings = [*table.warnings, *(f"{label}: {note}" for note in notes)]
    filled = {at for line in table.lines for at, cell in line.cells.items() if cell} - set(places.values())
    unused = [heading for at, heading in table.headings.items() if at in filled]
    return LayoutData(label, file.parent, rows, list(table.headings.values()), found, files, warnings, unused)


def find_columns(
    source: str | os.PathLike[str], names: Sequence[str], options: SheetOptions
) -> tuple[WholeTable, dict[str, int]]:
    """Read a sheet, and find the column of each of the names that it has."""
    # The first is what a plain list of words fills.
    expected = [
        *sorted(names, key=lambda name: fold_name(name) not in ("title", "name")),
        *(usual for name in names for usual in _synonyms(name)),
    ]
    table = read_whole_table(source, expected, options, MAX_CARDS)
    found = {name: _find_column(name, table, table.place.label) for name in names}
    return table, {name: at for name, at in found.items() if at is not None}


def _find_lookalikes(table: WholeTable, names: Sequence[str]) -> dict[str, int]:
    """Find the headings that are one of the names with a format after it. `{Act:01}` then means that heading."""
    wanted = set(map(fold_name, names))
    parts = ((at, heading, *split_format(heading)) for at, heading in table.headings.items())
    return {
        fold_name(heading): at for at, heading, name, format in parts if format and fold_name(name) in wanted
    }


def _synonyms(name: str) -> Sequence[str]:
    # In a game, an Amount is as likely to be printed on the card as to count its copies.
    return [usual for usual in USUAL_HEADINGS.get(fold_name(name), ()) if usual != "amount"]


def _without_spaces(name: str) -> str:
    return fold_name(name).replace(" ", "").replace("_", "")


def _find_column(name: str, table: WholeTable, label: str) -> int | None:
    """Find a column by --column, then by its heading, then without spaces, then by its usual synonyms."""
    if (given := table.chosen.get(normalize_heading(name))) is not None:
        return given
    attempts: list[tuple[Callable[[str], str], str]] = [(fold_name, name), (_without_spaces, name)]
    for form, wanted in attempts + [(normalize_heading, usual) for usual in _synonyms(name)]:
        places = [place for place, heading in table.headings.items() if form(heading) == form(wanted) != ""]
        exact = [place for place in places if table.headings[place] == name.strip()]
        if len(exact) == 1 or len(places) == 1:
            return (exact or places)[0]
        if places:
            raise PixeltoolsError(
                advise(
                    f"{label} has two columns that {name!r} could mean.",
                    "ignore",
                    f"Rename one, or add --column ignore={places[1] + 1}.",
                )
            )
    return None


def _read_folder(folder: Path) -> LayoutData:
    pictures, warnings = pictures_in(folder)
    rows = []
    for path in pictures:
        cells = {"title": title_of(path), "name": title_of(path), "image": path.name}
        rows.append(LayoutRow(RowName(path.name, 0), cells, {"image": path}))
    names, files = ["title", "name", "image"], [folder.absolute(), *pictures]
    return LayoutData(folder.name, folder.absolute(), rows, names, set(names), files, warnings)
