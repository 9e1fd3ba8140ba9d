"""Turns a layout file and its sheets into cards. Everything is checked first."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from procedural.cards.artwork.backs.back import style_names
from procedural.cards.artwork.backs.pieces import make_piece_back
from procedural.cards.artwork.easel import Design
from procedural.cards.card import MAX_CARDS, Card
from procedural.cards.card_sheets import parse_count
from procedural.cards.pieces import Piece, parse_piece
from procedural.cards.sizes import Size
from procedural.sheets.columns import quote_names
from procedural.sheets.options import SheetOptions
from procedural.sheets.sheet import name_rows
from procedural.sheets.tables import raise_together
from procedural.typography.marks import parse_marks

from .blocks import COUNTERS, read_sheets
from .drawing import drawing_of
from .faces import CardFace, picture_face
from .problems import Problems, RowName
from .reading import Keys, LayoutFile, SlotRule, join_choices, shipped_name
from .resolving import Resolver
from .rows import LayoutData, LayoutRow
from .templates import fill_text, fold_name, has_slug, placeholders_in, sole_placeholder
from .warnings import box_warnings, cut_warnings, sharpness_warnings, text_warnings, unused_column_warnings

Value = TypeVar("Value")
_LONGEST_NAME = 60
_MOST_MISSING_APART = 3  # columns of a sheet, for each to get a line of its own


@dataclass
class BuiltCards:
    """A layout's cards, with the files that they came from and the warnings about them."""

    cards: list[Card] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    shows_a_back_style: bool = True
    """False if every back is a layout or a picture."""
    reverses: set[Card] = field(default_factory=set)
    """The backs that show something of their card's row, such as its answer."""
    rows: list[RowName] = field(default_factory=list)
    """Each card's."""


def build_cards(
    file: LayoutFile,
    design: Design,
    problems: Problems,
    source: str | os.PathLike[str] | None,
    options: SheetOptions,
) -> BuiltCards:
    """Make a card of each row, or raise the problems so far and all new ones. `source` replaces the file's data."""
    builder = _CardBuilder(file, design, problems)
    sheets = list(read_sheets(file, source, options, problems))
    blocks = [block for keys, data in sheets if (block := builder.open_block(keys, data))]
    rows = [(block, *one) for block in blocks for one in builder.counted_rows(block)]
    totals, numbers = Counter(block.series for block, _, _ in rows), Counter[tuple[Piece, bool]]()
    for block, row, count in rows:
        numbers[block.series] += 1
        counters = dict(zip(COUNTERS, (str(numbers[block.series]), str(totals[block.series])), strict=True))
        builder.add(block, replace(row, cells={**row.cells, **counters}), count)
    if source is None:  # Other data may be for only some of the layouts.
        builder.check_unused_layouts()
    builder.check_columns([data for _, data in sheets])
    if blocks and not rows:
        names = join_choices(block.data.name or "[[cards]]" for block in blocks)
        problems.add("", f"{names} lists no cards. Add a row for each, with a count above 0.")
    if (total := sum(card.count for card in builder.cards)) > MAX_CARDS:
        problems.add("", f"it makes {total:,} cards, over the limit of {MAX_CARDS:,}. Split it.")
    files = builder.files.union(*(data.files for _, data in sheets))
    if errors := problems.lines():  # A wrong guess at the file's encoding may be their cause.
        raise_together(file.path.name, [*errors, *file.warnings], files)
    warnings = [f"{file.path.name}: {warning}" for warning in file.warnings]
    warnings += [warning for _, data in sheets for warning in data.warnings]
    if source is not None:
        warnings += unused_column_warnings(file.path, [data for _, data in sheets])
    warnings = list(dict.fromkeys([*warnings, *builder.warnings.lines()]))
    names_of_rows = [row.name for _, row, _ in rows]
    return BuiltCards(
        builder.cards, files, warnings, builder.shows_a_back_style, builder.reverses, names_of_rows
    )


def choose_deck_back(built: BuiltCards, back: Card, *, is_chosen: bool) -> tuple[list[Card], Card]:
    """Return the cards and the deck's back. A back that the user has chosen replaces all but the reverses.

    Otherwise, if every card of the first kind has a back, the most common becomes the deck's,
    unless it may be an answer.
    """
    cards = built.cards
    if is_chosen:
        return [card if card.back in built.reverses else replace(card, back=None) for card in cards], back
    uses = Counter(card.back for card in cards if card.piece == cards[0].piece)
    ((usual, count),) = uses.most_common(1)
    may_be_an_answer = count < uses.total() and (count == 1 or usual in built.reverses)
    if usual is None or None in uses or may_be_an_answer:
        return cards, back
    cards = [replace(card, back=None) if card.back is usual else card for card in cards]
    return cards, replace(usual, name="Back")


class _Block(NamedTuple):
    """A [[cards]] block with its rows, and what resolves its two sides."""

    keys: Keys
    data: LayoutData
    front: Resolver
    back: Resolver

    @property
    def series(self) -> tuple[Piece, bool]:
        """What its cards are numbered with: those of the same kind that also have a sheet, or also have none."""
        return self.front.piece, bool(self.data.name)


class _CardBuilder:
    """Collects cards row by row, and shares equal backs between them."""

    def __init__(self, file: LayoutFile, design: Design, problems: Problems) -> None:
        self._file, self._problems = file, problems
        self._usual = Resolver(file, design, problems)
        self._resolvers = {(self._usual.piece, file.size): self._usual}
        self.cards: list[Card] = []
        self.warnings = Problems()
        self._backs_showing_row: set[Card] = set()
        self._row_pictures: Counter[Card] = Counter()
        self._used: dict[str, None] = {}
        self._backs: dict[CardFace, Card] = {}
        self._styled_backs: dict[tuple[str, Piece], Card] = {}
        self._matches: dict[CardFace, str] = {}
        self._names: Counter[str] = Counter()

    @property
    def files(self) -> set[Path]:
        return {path for resolver in self._resolvers.values() for path in resolver.resources.files}

    @property
    def shows_a_back_style(self) -> bool:
        return bool(self._styled_backs) or not all(card.back for card in self.cards)

    @property
    def reverses(self) -> set[Card]:
        """The backs that show their row, and the pictures that only one row has. One that rows share marks a pile."""
        return self._backs_showing_row | {back for back, uses in self._row_pictures.items() if uses == 1}

    def open_block(self, keys: Keys, data: LayoutData) -> _Block | None:
        """Read a block's size and cut. Return None if they are wrong."""
        with self._problems.at("[[cards]]"):
            if next(iter(placeholders_in([keys.get("size"), keys.get("cut")])), None):
                raise PixeltoolsError(
                    "size and cut cannot come from a cell. Write a [[cards]] for each kind."
                )
            piece = parse_piece(keys.get("size"), keys.get("cut"), self._usual.design.size)
            # Only the file's own size follows --size.
            written_for = piece.size if "size" in keys else self._file.size
            front, back = (self._resolver_for(side, written_for) for side in (piece, piece.reverse()))
            return _Block(keys, data, front, back)
        return None

    def _resolver_for(self, piece: Piece, written_for: Size) -> Resolver:
        if (key := (piece, written_for)) not in self._resolvers:
            file, design = replace(self._file, size=written_for), self._usual.design._replace(size=piece.size)
            self._resolvers[key] = Resolver(file, design, self._problems, piece.cut)
        return self._resolvers[key]

    def counted_rows(self, block: _Block) -> Iterator[tuple[LayoutRow, int]]:
        """Yield each row that is not blank with its count, unless that is 0."""
        data = block.data
        blank = [row.name.number for row in data.rows if row.is_blank]
        if blank and data.found:
            data.warnings.append(
                f"{data.name}: left out {name_rows(blank)}, with nothing that the layout uses."
            )
        for row in data.rows:
            if not (row.is_blank and data.found) and (count := self._read_count(block, row)):
                yield row, count

    def add(self, block: _Block, row: LayoutRow, count: int) -> None:
        """Add a row's card. Whatever is wrong with it goes to the problems."""
        layouts = self._file.layouts
        front = next(iter(layouts), None)
        if "front" in block.keys:
            front = self._read_key(block, "front", row, self._parse_layout_name)
        name = self._card_name(block, row, front)
        back = self._read_key(block, "back", row, lambda text: self._resolve_back(text, name, block, row))
        if back and back.name in layouts and self._shows_row(layouts[back.name], row):
            self._backs_showing_row.add(back)
        elif (
            back and back.name not in (*layouts, *style_names()) and any(placeholders_in(block.keys["back"]))
        ):
            self._row_pictures[back] += 1
        if front:
            face = self._resolve_face(block.front, front, name, block.data, row)
            match = self._read_key(block, "match", row, str) or self._match_key(face, name)
            self.cards.append(Card(name, drawing_of(face), match, count, back))

    def _shows_row(self, rules: list[SlotRule], row: LayoutRow) -> bool:
        """Say whether a layout's words or pictures depend on the row. Its colours alone tell nothing."""
        tables = (keys for rule in rules for keys in (rule.keys, *(one.keys for one in rule.variants)))
        shown = [keys.get(key) for keys in tables for key in ("text", "image", "monogram", "repeat")]
        showing = (rule for rule in rules if rule.keys.keys() & {"text", "image"})
        tested = (name for rule in showing for name in rule.tested_columns)
        return any(fold_name(name) in row.cells for name in (*placeholders_in(shown), *tested))

    def check_unused_layouts(self) -> None:
        """Resolve each layout that no row used with a blank row, so that its problems are reported too."""
        file = self._file
        for layout in file.layouts:
            if layout not in self._used and layout not in file.extended:
                self._used[layout] = None
                self._usual.face(layout, LayoutRow(RowName("", 0), {}))

    def check_columns(self, sheets: list[LayoutData]) -> None:
        """Report columns that no sheet has. Those of conditions and hidden slots may be missing from some sheets."""
        known = {*COUNTERS, *self._usual.resources.defaults}.union(*(data.found for data in sheets))
        for rule in (rule for layout in self._used if sheets for rule in self._file.layouts[layout]):
            for name in rule.columns:
                if fold_name(name) not in known and not self._problems.mentions(f"no column {name!r}"):
                    self._problems.add(rule.place, str(sheets[0].missing_column_error(name)))
        for data in sheets:
            if len(data.missing) > _MOST_MISSING_APART:  # It was made for another layout.
                cause = f"{data.name} lacks the columns {quote_names(data.missing)}."
                self._problems.replace(f"{data.name} has no column ", data.list_columns(cause))
            elif data.unused and not (data.found or data.missing) and shipped_name(self._file.path):
                cause = f"{data.name} has none of this layout's columns, such as 'title'."
                self._problems.add("", data.list_columns(cause))

    def _read_key(
        self, block: _Block, key: str, row: LayoutRow, parse: Callable[[str], Value]
    ) -> Value | None:
        """Fill in and parse a key of a [[cards]] block. Return None if it is not given, or is wrong."""
        depends_on_row = any(placeholders_in(block.keys.get(key)))
        with self._problems.at(f"{key} in [[cards]]", row.name if depends_on_row else None):
            if key in block.keys:
                text = fill_text(str(block.keys[key]), lambda name: block.front.cell(name, row, block.data))
                return parse(text.strip())
        return None

    def _read_count(self, block: _Block, row: LayoutRow) -> int:
        written = block.keys.get("count", "{count}" if "count" in block.data.found else 1)
        # A count means its number, however that is shown: a format may hide 0, or write "3 pcs".
        stored = row.numbers.get(fold_name(sole_placeholder(written) or ""))
        counted = block._replace(keys={"count": written})
        count = self._read_key(counted, "count", row, lambda text: parse_count(stored or text or "1"))
        return 1 if count is None else count

    def _card_name(self, block: _Block, row: LayoutRow, front: str | None) -> str:
        if block.data.name:
            usual = row.cells.get("title") or next(filter(None, row.cells.values()))
        else:
            usual = (front or "").capitalize()
        written = self._read_key(block, "name", row, str) or usual
        plain = "".join(span.text for span in parse_marks(written))
        return " ".join(plain.split())[:_LONGEST_NAME].strip() or "Card"

    def _parse_layout_name(self, text: str) -> str:
        layouts = self._file.layouts
        if fold_name(text) not in layouts:
            hint = (
                suggestion(fold_name(text), layouts)
                or f" Use {join_choices(layouts or ['one of [layouts]'])}."
            )
            cause = f"there is no layout {text!r}" if text else "the cell that names the layout is empty"
            raise PixeltoolsError(f"{cause}.{hint}")
        return fold_name(text)

    def _resolve_face(
        self, resolver: Resolver, layout: str, name: str, data: LayoutData, row: LayoutRow
    ) -> CardFace:
        self._used[layout] = None
        face = resolver.face(layout, row, data)
        for slot in face.slots:
            for warning in text_warnings(slot, name, resolver.resources.icons):
                self.warnings.add(f"slot {slot.name!r}", warning, row.name)
            for warning in cut_warnings(slot, name, resolver.piece):
                self.warnings.add(f"slot {slot.name!r}", warning, row.name)
            for warning in box_warnings(slot, face.design.size):
                self.warnings.add(f"slot {slot.name!r}", warning)
        self._check_sharpness(face)
        return face

    def _check_sharpness(self, face: CardFace) -> None:
        for warning in sharpness_warnings(face):
            self.warnings.add("", warning)

    def _resolve_back(self, text: str, name: str, block: _Block, row: LayoutRow) -> Card | None:
        """Make a back from the name of a layout, a back style or a picture. Equal backs are one card."""
        design, piece, key = block.back.design, block.front.piece, fold_name(text)
        if not text:
            return None
        if key in ("none", "false") and key not in self._file.layouts:
            face = CardFace(design, (), cut=block.back.piece.cut)
            key = "blank"
        elif key in self._file.layouts:
            face = self._resolve_face(block.back, key, name, block.data, row)
        elif key in style_names():
            if (key, piece) not in self._styled_backs:
                styled = make_piece_back(design._replace(theme=replace(design.theme, back_style=key)), piece)
                self._styled_backs[key, piece] = replace(styled, name=key)
            return self._styled_backs[key, piece]
        elif "." in text:
            picture = block.back.resources.picture(
                text, block.data.folder, is_slug=has_slug(block.keys["back"])
            )
            face = picture_face(design, picture)._replace(cut=block.back.piece.cut)
            key = Path(picture.name).stem
            self._check_sharpness(face)
        else:
            choices = [*self._file.layouts, *style_names()]
            hint = suggestion(key, choices) or f" Use {join_choices(choices)}, or a picture's file."
            raise PixeltoolsError(f"there is no layout or back style {text!r}.{hint}")
        if face not in self._backs:
            self._backs[face] = Card(key, drawing_of(face))
        return self._backs[face]

    def _match_key(self, face: CardFace, name: str) -> str:
        """Return a face's match key. Cards are a pair if they look alike, whatever their names."""
        if face not in self._matches:
            self._names[name] += 1
            self._matches[face] = name if self._names[name] == 1 else f"{name}  {self._names[name]}"
        return self._matches[face]
