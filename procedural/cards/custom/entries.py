"""What the user's cards say, from a folder or a sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.color import parse_color, to_hex
from pixeltools.files import Embedded
from pixeltools.messages import Message, advise
from pixeltools.runtime import quote_word
from procedural.cards.card import MAX_CARDS
from procedural.cards.card_sheets import (
    USUAL_HEADINGS,
    files_named,
    find_file,
    parse_count,
    pictures_in,
    title_of,
)
from procedural.cards.layouts.values import parse_focus, parse_zoom
from procedural.sheets.options import Columns, Schema, SheetOptions
from procedural.sheets.sheet import name_rows
from procedural.sheets.tables import Row, Table, read_table

from .finished import looks_finished

SCHEMA = Schema(
    {
        **USUAL_HEADINGS,
        "pair_title": (*USUAL_HEADINGS["pair_title"], "back extra"),  # of Anki's cloze notes
        "image_focus": (),
        "image_zoom": (),
    },
    essential=("title", "text", "image"),
    most_rows=MAX_CARDS,
    pair=("title", "pair_title"),
    picture_fields=("image", "pair_image"),
)
_LONGEST_CELL = 2000
_LONGEST_NAME_FROM_TEXT = 40


class CardContent(NamedTuple):
    """What one face of a card shows."""

    title: str = ""
    text: str = ""
    image: Path | Embedded | None = None
    color: str = ""
    corner: str = ""
    monogram: str = ""
    """A person's name, to stand in for their photo."""
    focus: str = ""
    """The point of the picture that its crop keeps in the middle, in per cent: "50 20"."""
    zoom: str = ""

    @property
    def is_game_card(self) -> bool:
        return bool(self.corner or (self.text and (self.title or self.image)))

    @property
    def name(self) -> str:
        if self.monogram:
            return f"Monogram of {self.monogram}"
        if self.title:
            words = self.title
        elif self.image:
            words = title_of(self.image)
        else:
            words = self.text[:_LONGEST_NAME_FROM_TEXT] or self.corner
        return " ".join(words.split()) or "Card"


class CardEntry(NamedTuple):
    """One row of a sheet, or one picture of a folder: a card, and perhaps its partner."""

    front: CardContent
    partner: CardContent | None = None
    copies: int = 1
    row: int = 0
    """In its sheet, or 0."""

    @property
    def is_game_card(self) -> bool:
        """Whether its front is one. Under a word that has a partner, text is only a note."""
        return self.front.is_game_card and bool(self.front.corner or self.front.image or not self.partner)


@dataclass
class CardSource:
    """The entries of a folder or a sheet, with all that was noticed while reading them."""

    entries: list[CardEntry] = field(default_factory=list)
    headings: Mapping[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    """Every file that it names, also in rows that make no card."""
    card_rows: list[int] = field(default_factory=list)
    """The row of each card that has been made."""

    def place(self, row: int, kind: str) -> str:
        """Return the start of a message about a cell, or nothing if there is no row."""
        return f"Row {row}, column {self.headings.get(kind, kind)!r}: " if row else ""


def read_folder_entries(folder: Path, captions: bool, two_sided: bool) -> CardSource:
    """Read a folder's pictures. Each is a pair, or with `two_sided`, one card with its name behind it."""
    pictures, warnings = pictures_in(folder)
    if looks_finished(pictures):
        warnings.append(
            advise(
                f"{folder} holds a back, which becomes a card too.",
                "as_is",
                "If these are finished cards, add --as-is.",
            )
        )
    entries = [
        CardEntry(CardContent(title_of(path) if captions else "", image=path), copies=2) for path in pictures
    ]
    if two_sided:
        entries = [CardEntry(one.front, CardContent(one.front.name)) for one in entries]
    return CardSource(entries, files=pictures, warnings=warnings)


def read_sheet_entries(
    path: Path,
    columns: Columns | None,
    captions: bool,
    *,
    encoding: str | None = None,
    no_header: bool = False,
) -> CardSource:
    """Read an entry from each row of a sheet. Bad cells are collected in `problems`, and not raised."""
    table = read_table(path, SCHEMA, SheetOptions(columns, encoding, no_header))
    if not set(SCHEMA.essential) & set(table.headings) and not any(row.pictures for row in table.rows):
        raise PixeltoolsError(
            advise(
                f"{path} has no title, text or image column.",
                "column",
                "Name one with --column title=HEADING.",
            )
        )
    table.warn_of_unused_columns(advise("", "layout", "To put any column on the cards, use --layout."))
    source = CardSource(headings=table.headings, warnings=table.warnings)
    source.files = [table.file.absolute(), *files_named(table.file.parent, table.file_names)]
    unfinished = []
    for row in table.rows:
        if set(SCHEMA.essential) & {*row.cells, *row.pictures}:
            source.entries.append(_read_entry(row, table.file.parent, source, captions))
        else:
            unfinished.append(row.number)
    if unfinished:
        table.warn(f"left out {name_rows(unfinished)}, with no title, text or image.")
    if not any(entry.copies for entry in source.entries):
        raise PixeltoolsError(f"{path} lists no cards. Add a row for each, with a count above 0.")
    source.notes = _partner_notes(table, source.entries, columns or {})
    return source


def _partner_notes(table: Table, entries: list[CardEntry], chosen: Columns) -> list[str]:
    """Note each column that adds partners unasked. A game's "Back" may only name a pile, yet doubles the deck."""
    kinds = [kind for kind in ("pair_title", "pair_image") if kind in table.headings and kind not in chosen]
    partners = sum(bool(entry.partner and entry.copies) for entry in entries)
    return [
        advise(
            f"{table.file.name}: the column {heading!r} adds a partner card to {partners} of its rows.",
            "ignore",
            f"To leave it out, add --column {quote_word(f'ignore={heading}')}.",
        )
        for heading in (table.headings[kind] for kind in kinds)
        if partners and table.has_headings
    ]


def _read_entry(row: Row, folder: Path, source: CardSource, captions: bool) -> CardEntry:
    values: dict[str, str] = {}
    pictures: dict[str, Path | Embedded] = dict(row.pictures)
    # A count means its number, however that is shown: a format may hide 0, or write "3 pcs".
    cells = dict(row.cells)
    if "count" in row.stored:
        cells["count"] = row.stored["count"]
    for kind, cell in cells.items():
        try:
            if len(cell) > _LONGEST_CELL:
                raise PixeltoolsError(f"this is over {_LONGEST_CELL:,} characters long. Shorten it.")
            if kind not in SCHEMA.picture_fields:
                values[kind] = _parse_cell(kind, cell)
            elif kind not in pictures:
                pictures[kind] = find_file(folder, cell)
        except PixeltoolsError as error:
            source.problems.append(Message(f"{source.place(row.number, kind)}{error}", error))
    image = pictures.get("image")
    title = values.get("title") or (title_of(image) if isinstance(image, Path) and captions else "")
    front = CardContent(
        title, values.get("text", ""), image, values.get("color", ""), values.get("corner", "")
    )
    front = front._replace(focus=values.get("image_focus", ""), zoom=values.get("image_zoom", ""))
    partner = None
    if "pair_image" in pictures or "pair_title" in values:
        partner = CardContent(
            values.get("pair_title", ""), image=pictures.get("pair_image"), color=front.color
        )
    return CardEntry(front, partner, int(values.get("count", 1)), row.number)


def _parse_cell(kind: str, cell: str) -> str:
    if kind == "count":
        return str(parse_count(cell))
    if kind == "image_focus":
        parse_focus(cell)
    if kind == "image_zoom":
        parse_zoom(cell)
    if kind != "color":
        return cell
    if (color := parse_color(cell))[3] != 255:
        raise PixeltoolsError(f"{cell!r} is not opaque. Use a solid colour.")
    return to_hex(color)
