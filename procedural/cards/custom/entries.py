"""What the user's cards say, from a folder or a sheet."""

import os
import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.color import parse_color, to_hex
from pixeltools.errors import suggestion
from pixeltools.files.formats import PICTURE_SUFFIXES, without_fragment, without_twins
from pixeltools.files.reading import Embedded

from ...sheets.options import Columns, Schema, SheetOptions
from ...sheets.sheet import rows_named
from ...sheets.tables import Row, Table, read_table
from ..card import MOST_CARDS

SCHEMA = Schema(
    {
        "title": (
            *("name", "word", "words", "term", "front", "question"),
            *("card", "card name", "card title", "caption", "label"),
        ),
        "text": ("rules", "rules text", "description", "body", "effect", "ability"),
        "image": (
            *("picture", "photo", "art", "artwork", "img", "pic"),
            *("file", "file name", "image file", "image path"),
        ),
        "count": ("qty", "quantity", "copies", "amount"),
        "color": ("colour",),
        "corner": ("cost", "value", "points"),
        "pair_title": (
            *("pair", "pair name", "pair word", "partner"),
            *("answer", "translation", "back", "definition"),
        ),
        "pair_image": ("pair picture", "pair photo", "partner image"),
    },
    essential=("title", "text", "image"),
    most_rows=MOST_CARDS,
    pair=("title", "pair_title"),
    picture_fields=("image", "pair_image"),
)
_LONGEST_CELL = 2000


class Content(NamedTuple):
    """One face."""

    title: str = ""
    text: str = ""
    image: Path | Embedded | None = None
    color: str = ""
    corner: str = ""
    monogram: str = ""
    """A person's name, to stand in for their photo."""

    @property
    def name(self) -> str:
        if self.monogram:
            return f"Monogram of {self.monogram}"
        return (
            " ".join(
                (
                    self.title or (words_of(self.image) if self.image else self.text[:40] or self.corner)
                ).split()
            )
            or "Card"
        )


class Entry(NamedTuple):
    front: Content
    partner: Content | None = None
    copies: int = 1
    row: int = 0
    """In its sheet, or 0."""


@dataclass
class Source:
    entries: list[Entry] = field(default_factory=list)
    headings: Mapping[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    """Every file that it names, also in rows that make no card."""

    def place(self, row: int, kind: str) -> str:
        return f"Row {row}, column {self.headings.get(kind, kind)!r}: " if row else ""


def words_of(picture: Path | Embedded) -> str:
    if isinstance(picture, Embedded):
        return picture.name
    if element_id := str(picture).removeprefix(without_fragment(picture))[1:]:
        return element_id.replace("_", " ")
    # An old archive's names are in Latin-1, which Python hands over as stray bytes.
    stem = re.sub(
        "[\udc80-\udcff]", lambda byte: os.fsencode(byte[0]).decode("cp1252", "replace"), picture.stem
    )
    return unicodedata.normalize("NFC", stem).replace("_", " ")


def from_folder(folder: Path, captions: bool) -> Source:
    """Each picture is a pair."""
    files = [path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    pictures = without_twins(path for path in files if path.suffix.lower() in PICTURE_SUFFIXES)
    pictures.sort(key=_natural_order)
    if not pictures:
        raise PixeltoolsError(
            f"{folder} holds no pictures. Name the folder that they are in, or a spreadsheet."
        )
    foreign = sorted(
        path.name for path in files if path.suffix.lower() in (".psd", ".dng", ".cr2", ".nef", ".jxl")
    )
    source = Source(
        [
            Entry(Content(words_of(path) if captions else "", image=path.absolute()), copies=2)
            for path in pictures
        ]
    )
    if foreign:
        verb = "was" if len(foreign) == 1 else "were"
        source.warnings.append(f"{', '.join(foreign)} cannot be read, and {verb} passed over.")
    return source


def _natural_order(path: Path) -> list[str]:
    return [
        part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name.casefold())
    ] + [path.name]


def from_sheet(
    path: Path,
    columns: Columns | None,
    captions: bool,
    *,
    encoding: str | None = None,
    no_header: bool = False,
) -> Source:
    table = read_table(path, SCHEMA, SheetOptions(columns, encoding, no_header))
    if not set(SCHEMA.essential) & set(table.headings) and not any(row.pictures for row in table.rows):
        raise PixeltoolsError(
            f"{path} has no title, text or image column. Name one with --column title=HEADING."
        )
    table.warn_of_unused_columns()
    source = Source(headings=table.headings, warnings=table.warnings)
    source.files = [table.file.absolute(), *files_named(table.file.parent, table.file_names)]
    unfinished = []
    for row in table.rows:
        if set(SCHEMA.essential) & {*row.cells, *row.pictures}:
            source.entries.append(_entry(row, table.file.parent, source, captions))
        else:
            unfinished.append(row.number)
    if unfinished:
        table.warn(f"left out {rows_named(unfinished)}, with no title, text or image.")
    if not any(entry.copies for entry in source.entries):
        raise PixeltoolsError(f"{path} lists no cards. Add a row for each, with a count above 0.")
    source.notes = _added_cards(table, source.entries, columns or {})
    return source


def files_named(folder: Path, written: Iterable[str]) -> list[Path]:
    """Those that exist."""
    files = []
    for name in set(written) - {""}:
        with suppress(PixeltoolsError):
            files.append(find_file(folder, name))
    return files


def _added_cards(table: Table, entries: list[Entry], chosen: Columns) -> list[str]:
    """A game's "Back" column may only name the pile, and doubles the deck."""
    kinds = [kind for kind in ("pair_title", "pair_image") if kind in table.headings and kind not in chosen]
    partners = sum(bool(entry.partner and entry.copies) for entry in entries)
    return [
        f"{table.file.name}: the column {heading!r} adds a partner card to {partners} of its rows. "
        f"To leave it out, add --column {shlex.quote(f'ignore={heading}')}."
        for heading in (table.headings[kind] for kind in kinds)
        if partners and table.has_headings
    ]


def _entry(row: Row, folder: Path, source: Source, captions: bool) -> Entry:
    values: dict[str, str] = {}
    pictures: dict[str, Path | Embedded] = dict(row.pictures)
    # A count means its number, however that is shown: a format may hide 0, or write "3 pcs".
    cells = row.cells | {kind: row.stored[kind] for kind in ("count",) if kind in row.stored}
    for kind, cell in cells.items():
        try:
            if len(cell) > _LONGEST_CELL:
                raise PixeltoolsError(f"this is over {_LONGEST_CELL:,} characters long. Shorten it.")
            if kind not in SCHEMA.picture_fields:
                values[kind] = {"count": _count, "color": _color}.get(kind, str)(cell)
            elif kind not in pictures:
                pictures[kind] = find_file(folder, cell)
        except PixeltoolsError as error:
            source.problems.append(f"{source.place(row.number, kind)}{error}")
    image = pictures.get("image")
    title = values.get("title") or (words_of(image) if isinstance(image, Path) and captions else "")
    front = Content(title, values.get("text", ""), image, values.get("color", ""), values.get("corner", ""))
    partner = None
    if "pair_image" in pictures or "pair_title" in values:
        partner = Content(values.get("pair_title", ""), image=pictures.get("pair_image"), color=front.color)
    return Entry(front, partner, int(values.get("count", 1)), row.number)


def _count(cell: str) -> str:
    # 000 is what is left of 1,000 after a comma has divided it.
    if whole := re.fullmatch(r"[x×+']?\s*((?!000\b)\d{1,9})(?:[.,]0{1,2})?\s*[x×]?", cell):
        return whole[1]
    raise PixeltoolsError(f"{cell!r} is not a count. Write a whole number from 0, without separators.")


def _color(cell: str) -> str:
    if (color := parse_color(cell))[3] != 255:
        raise PixeltoolsError(f"{cell!r} is not opaque. Use a solid colour.")
    return to_hex(color)


def find_file(folder: Path, written: str) -> Path:
    """A path as typed on any system: with either slash, and in any letter case if that is unambiguous."""

    def plain(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    path, name = folder, written.strip('"').replace("\\", "/")
    fragment = str(folder / name).removeprefix(without_fragment(folder / name))
    try:
        for part in Path(name.removesuffix(fragment)).parts:
            if not (path / part).exists() and path.is_dir():
                names = [child.name for child in path.iterdir()]
                alike = [name for name in names if plain(part) in (plain(name), plain(Path(name).stem))]
                if len(alike) != 1:
                    hint = suggestion(part, names) or " Paths start from the sheet's folder."
                    raise PixeltoolsError(f"there is no file {written!r}.{hint}")
                part = alike[0]
            path /= part
    except (OSError, ValueError) as error:
        raise (
            error
            if isinstance(error, PixeltoolsError)
            else PixeltoolsError(f"{written!r} is not a usable path.")
        ) from None
    return Path(f"{path.absolute()}{fragment}")
