"""What the user's cards say, from a folder or a sheet."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.color import parse_color, to_hex
from pixeltools.errors import suggestion
from pixeltools.files.formats import READABLE

from ...tables import Row, read_table
from ..deck import MOST_CARDS

FIELDS = {
    "title": (
        "name",
        "word",
        "words",
        "term",
        "front",
        "question",
        "card",
        "card name",
        "card title",
        "caption",
        "label",
    ),
    "text": ("rules", "rules text", "description", "body", "effect", "ability"),
    "image": (
        "picture",
        "photo",
        "art",
        "artwork",
        "img",
        "pic",
        "file",
        "file name",
        "image file",
        "image path",
    ),
    "count": ("qty", "quantity", "copies", "amount"),
    "color": ("colour",),
    "corner": ("cost", "value", "points"),
    "pair_title": (
        "pair",
        "pair name",
        "pair word",
        "partner",
        "answer",
        "translation",
        "back",
        "definition",
    ),
    "pair_image": ("pair picture", "pair photo", "partner image"),
}
_LONGEST_CELL = 2000
_IMAGE_SUFFIXES = {f".{extension}" for kind in READABLE for extension in kind.extensions}


class Content(NamedTuple):
    """One face."""

    title: str = ""
    text: str = ""
    image: Path | None = None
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


class Source(NamedTuple):
    entries: list[Entry]
    headings: Mapping[str, str]
    problems: list[str]
    warnings: list[str]

    def place(self, row: int, field: str) -> str:
        return f"Row {row}, column {self.headings.get(field, field)!r}: " if row else ""


def words_of(path: Path) -> str:
    return unicodedata.normalize("NFC", path.stem).replace("_", " ")


def from_folder(folder: Path, captions: bool) -> Source:
    """Each picture is a pair."""
    files = [path for path in folder.iterdir() if path.is_file() and not path.name.startswith(".")]
    pictures = sorted((path for path in files if path.suffix.lower() in _IMAGE_SUFFIXES), key=_natural_order)
    if not pictures:
        raise PixeltoolsError(
            f"{folder} holds no pictures. Name the folder that they are in, or a spreadsheet."
        )
    foreign = sorted(
        path.name for path in files if path.suffix.lower() in (".svg", ".psd", ".dng", ".cr2", ".nef", ".jxl")
    )
    warnings = [
        f"{', '.join(foreign)} cannot be read, and {'was' if len(foreign) == 1 else 'were'} passed over."
    ] * bool(foreign)
    return Source(
        [Entry(Content(words_of(path) * captions, image=path.absolute()), copies=2) for path in pictures],
        {},
        [],
        warnings,
    )


def _natural_order(path: Path) -> list[str]:
    return [
        part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name.casefold())
    ] + [path.name]


def from_sheet(path: Path, columns: Mapping[str, str] | None, captions: bool) -> Source:
    table = read_table(path, FIELDS, most_rows=MOST_CARDS, renamed=columns)
    if not {"title", "text", "image"} & set(table.headings):
        raise PixeltoolsError(
            f"{path} has no title, text or image column. Name one with --column title=HEADING."
        )
    source = Source([], table.headings, [], table.warnings)
    source.entries.extend(_entry(row, path.parent, source, captions) for row in table.rows)
    if not any(entry.copies for entry in source.entries):
        raise PixeltoolsError(f"{path} lists no cards. Add a row for each, with a count above 0.")
    return source


def _entry(row: Row, folder: Path, source: Source, captions: bool) -> Entry:
    values: dict[str, str] = {}
    for field, cell in row.cells.items():
        try:
            if len(cell) > _LONGEST_CELL:
                raise PixeltoolsError(f"this is over {_LONGEST_CELL:,} characters long. Shorten it.")
            is_file = field.endswith("image")
            values[field] = (
                str(find_file(folder, cell))
                if is_file
                else {"count": _count, "color": _color}.get(field, str)(cell)
            )
        except PixeltoolsError as error:
            source.problems.append(f"{source.place(row.number, field)}{error}")
    if not {"title", "text", "image"} & set(row.cells):
        source.problems.append(f"Row {row.number} has no title, text or image. Add one, or remove the row.")
    image, other = (Path(values[field]) if field in values else None for field in ("image", "pair_image"))
    title = values.get("title") or (words_of(image) if image and captions else "")
    front = Content(title, values.get("text", ""), image, values.get("color", ""), values.get("corner", ""))
    partner = (
        Content(values.get("pair_title", ""), image=other, color=front.color)
        if other or "pair_title" in values
        else None
    )
    return Entry(front, partner, int(values.get("count", 1)), row.number)


def _count(cell: str) -> str:
    if whole := re.fullmatch(r"[x×+']?\s*(\d{1,9})(?:[.,]0{1,2})?\s*[x×]?", cell):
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

    path = folder
    try:
        for part in Path(written.strip('"').replace("\\", "/")).parts:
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
    return path.absolute()
