"""Turns a layout file and its sheets into cards. Everything is checked first."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion
from pixeltools.messages import advise
from procedural.cards.artwork.backs.back import make_back, style_names
from procedural.cards.artwork.easel import Design
from procedural.cards.card import MAX_CARDS, Card
from procedural.cards.card_sheets import find_file, parse_count
from procedural.sheets.opening import parse_sheet_path
from procedural.sheets.options import SheetOptions
from procedural.sheets.sheet import name_rows
from procedural.sheets.suffixes import WORKBOOK_SUFFIXES
from procedural.sheets.tables import raise_together
from procedural.typography.marks import parse_marks

from .drawing import drawing_of
from .faces import CardFace, picture_face
from .problems import Problems, RowName
from .reading import Keys, LayoutFile, SlotRule, join_choices
from .resolving import Resolver
from .rows import LayoutData, LayoutRow, read_data
from .templates import fill_text, fold_name, placeholders_in, sole_placeholder, theme_key
from .warnings import box_warnings, sharpness_warnings, text_warnings

Value = TypeVar("Value")
_COUNTERS = ("card.number", "card.total")
_LONGEST_NAME = 60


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
    builder = _CardBuilder(Resolver(file, design, problems))
    sheets = list(_read_sheets(file, source, options, problems))
    rows = [(block, data, *one) for block, data in sheets for one in builder.counted_rows(block, data)]
    for number, (block, data, row, count) in enumerate(rows, 1):
        counters = dict(zip(_COUNTERS, (str(number), str(len(rows))), strict=True))
        builder.add(block, data, replace(row, cells={**row.cells, **counters}), count)
    if source is None:  # Other data may be for only some of the layouts.
        builder.check_unused_layouts()
    builder.check_columns([data for _, data in sheets])
    if sheets and not rows:
        names = join_choices(data.name for _, data in sheets)
        problems.add("", f"{names} lists no cards. Add a row for each, with a count above 0.")
    if (total := sum(card.count for card in builder.cards)) > MAX_CARDS:
        problems.add("", f"it makes {total:,} cards, over the limit of {MAX_CARDS:,}. Split it.")
    files = builder.resolver.resources.files.union(*(data.files for _, data in sheets))
    if errors := problems.lines():  # A wrong guess at the file's encoding may be their cause.
        raise_together(file.path.name, [*errors, *file.warnings], files)
    warnings = [f"{file.path.name}: {warning}" for warning in file.warnings]
    warnings += [warning for _, data in sheets for warning in data.warnings]
    warnings = list(dict.fromkeys([*warnings, *builder.warnings.lines()]))
    names_of_rows = [row.name for _, _, row, _ in rows]
    return BuiltCards(
        builder.cards, files, warnings, builder.shows_a_back_style, builder.reverses, names_of_rows
    )


def choose_deck_back(built: BuiltCards, back: Card, *, is_chosen: bool) -> tuple[list[Card], Card]:
    """Return the cards and the deck's back. A back that the user has chosen replaces all but the reverses.

    Otherwise, if every card has a back, the most common becomes the deck's, unless it may be an answer.
    """
    cards = built.cards
    if is_chosen:
        return [card if card.back in built.reverses else replace(card, back=None) for card in cards], back
    uses = Counter(card.back for card in cards)
    ((usual, count),) = uses.most_common(1)
    may_be_an_answer = count < len(cards) and (count == 1 or usual in built.reverses)
    if usual is None or None in uses or may_be_an_answer:
        return cards, back
    cards = [replace(card, back=None) if card.back is usual else card for card in cards]
    return cards, replace(usual, name="Back")


def _read_sheets(
    file: LayoutFile, source: str | os.PathLike[str] | None, options: SheetOptions, problems: Problems
) -> Iterator[tuple[Keys, LayoutData]]:
    for block, written, columns in sheets_of(file, source, problems):
        with problems.at(""):
            yield block, read_data(written, columns, options)


def sheets_of(
    file: LayoutFile, source: str | os.PathLike[str] | None, problems: Problems
) -> Iterator[tuple[Keys, str, list[str]]]:
    """Yield each [[cards]] block with its sheet's path, and the columns that the block and the layouts name."""
    names = [name for rules in file.layouts.values() for rule in rules for name in rule.columns]
    for block, written in _sheet_sources(file, source, problems):
        own = [*placeholders_in({key: value for key, value in block.items() if key != "data"}), *names]
        own += [usual for key, usual in (("name", "title"), ("count", "count")) if key not in block]
        yield block, written, [name for name in dict.fromkeys(own) if theme_key(name) is None]


def _sheet_sources(
    file: LayoutFile, source: str | os.PathLike[str] | None, problems: Problems
) -> Iterator[tuple[Keys, str]]:
    """Pair each [[cards]] block with its sheet. A given workbook stands in sheet for sheet, anything else for all."""
    parts = [_split_sheet_name(str(block.get("data", ""))) for block in file.cards]
    if source is not None:
        given = parse_sheet_path(source)
        is_workbook = given.file.suffix.lower() in WORKBOOK_SUFFIXES
        if is_workbook and not given.sheet and len(parts) > 1 and all(sheet for _, sheet in parts):
            for block, (_, sheet) in zip(file.cards, parts, strict=True):
                yield block, f"{given.file}#{sheet}"
        elif file.cards:
            sheets = [fold_name(sheet) for _, sheet in parts]
            wanted = fold_name(given.sheet or given.file.stem)
            yield file.cards[sheets.index(wanted) if wanted in sheets else 0], os.fspath(source)
        return
    for block, (name, sheet) in zip(file.cards, parts, strict=True):
        with problems.at("[[cards]]"):
            if not name:
                raise PixeltoolsError(
                    advise('it names no sheet. Add data = "cards.csv".', "cards", "Or give --cards FILE.")
                )
            yield block, f"{find_file(file.path.parent, name, 'layout')}{sheet and '#'}{sheet}"


def _split_sheet_name(data: str) -> tuple[str, str]:
    name, sign, sheet = data.partition("#")
    return (name, sheet) if sign and Path(name).suffix else (data, "")


class _CardBuilder:
    """Collects cards row by row, and shares equal backs between them."""

    def __init__(self, resolver: Resolver) -> None:
        self.resolver, self._problems = resolver, resolver.problems
        self.cards: list[Card] = []
        self.warnings = Problems()
        self._backs_showing_row: set[Card] = set()
        self._row_pictures: Counter[Card] = Counter()
        self._used: dict[str, None] = {}
        self._backs: dict[CardFace | str, Card] = {}
        self._matches: dict[CardFace, str] = {}
        self._names: Counter[str] = Counter()

    @property
    def shows_a_back_style(self) -> bool:
        return any(isinstance(key, str) for key in self._backs) or not all(card.back for card in self.cards)

    @property
    def reverses(self) -> set[Card]:
        """The backs that show their row, and the pictures that only one row has. One that rows share marks a pile."""
        return self._backs_showing_row | {back for back, uses in self._row_pictures.items() if uses == 1}

    def counted_rows(self, block: Keys, data: LayoutData) -> Iterator[tuple[LayoutRow, int]]:
        """Yield each row that is not blank with its count, unless that is 0."""
        blank = [row.name.number for row in data.rows if row.is_blank]
        if blank and data.found:
            data.warnings.append(
                f"{data.name}: left out {name_rows(blank)}, with nothing that the layout uses."
            )
        for row in data.rows:
            if not (row.is_blank and data.found) and (count := self._read_count(block, data, row)):
                yield row, count

    def add(self, block: Keys, data: LayoutData, row: LayoutRow, count: int) -> None:
        """Add a row's card. Whatever is wrong with it goes to the resolver's problems."""
        layouts = self.resolver.file.layouts
        front = next(iter(layouts), None)
        if "front" in block:
            front = self._read_key(block, "front", data, row, self._parse_layout_name)
        name = self._card_name(block, data, row)
        back = self._read_key(
            block, "back", data, row, lambda text: self._resolve_back(text, name, data, row)
        )
        if back and back.name in layouts and self._shows_row(layouts[back.name], row):
            self._backs_showing_row.add(back)
        elif back and back.name not in (*layouts, *style_names()) and any(placeholders_in(block.get("back"))):
            self._row_pictures[back] += 1
        if front:
            face = self._resolve_face(front, name, data, row)
            match = self._read_key(block, "match", data, row, str) or self._match_key(face, name)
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
        file = self.resolver.file
        for layout in file.layouts:
            if layout not in self._used and layout not in file.extended:
                self._used[layout] = None
                self.resolver.face(layout, LayoutRow(RowName("", 0), {}))

    def check_columns(self, sheets: list[LayoutData]) -> None:
        """Report columns that no sheet has. Those of conditions and hidden slots may be missing from some sheets."""
        known = {*_COUNTERS, *self.resolver.resources.defaults}.union(*(data.found for data in sheets))
        for rule in (rule for layout in self._used if sheets for rule in self.resolver.file.layouts[layout]):
            for name in rule.columns:
                if fold_name(name) not in known and not self._problems.mentions(f"no column {name!r}"):
                    self._problems.add(rule.place, str(sheets[0].missing_column_error(name)))

    def _read_key(
        self, block: Keys, key: str, data: LayoutData, row: LayoutRow, parse: Callable[[str], Value]
    ) -> Value | None:
        """Fill in and parse a key of a [[cards]] block. Return None if it is not given, or is wrong."""
        depends_on_row = any(placeholders_in(block.get(key)))
        with self._problems.at(f"{key} in [[cards]]", row.name if depends_on_row else None):
            if key in block:
                text = fill_text(str(block[key]), lambda name: self.resolver.cell(name, row, data))
                return parse(text.strip())
        return None

    def _read_count(self, block: Keys, data: LayoutData, row: LayoutRow) -> int:
        written = block.get("count", "{count}" if "count" in data.found else 1)
        # A count means its number, however that is shown: a format may hide 0, or write "3 pcs".
        stored = row.numbers.get(fold_name(sole_placeholder(written) or ""))
        count = self._read_key(
            {"count": written}, "count", data, row, lambda text: parse_count(stored or text or "1")
        )
        return 1 if count is None else count

    def _card_name(self, block: Keys, data: LayoutData, row: LayoutRow) -> str:
        usual = row.cells.get("title") or next(filter(None, row.cells.values()))
        written = self._read_key(block, "name", data, row, str) or usual
        plain = "".join(span.text for span in parse_marks(written))
        return " ".join(plain.split())[:_LONGEST_NAME].strip() or "Card"

    def _parse_layout_name(self, text: str) -> str:
        layouts = self.resolver.file.layouts
        if fold_name(text) not in layouts:
            hint = (
                suggestion(fold_name(text), layouts)
                or f" Use {join_choices(layouts or ['one of [layouts]'])}."
            )
            cause = f"there is no layout {text!r}" if text else "the cell that names the layout is empty"
            raise PixeltoolsError(f"{cause}.{hint}")
        return fold_name(text)

    def _resolve_face(self, layout: str, name: str, data: LayoutData, row: LayoutRow) -> CardFace:
        self._used[layout] = None
        face = self.resolver.face(layout, row, data)
        for slot in face.slots:
            for warning in text_warnings(slot, name, self.resolver.resources.icons):
                self.warnings.add(f"slot {slot.name!r}", warning, row.name)
            for warning in box_warnings(slot, face.design.size):
                self.warnings.add(f"slot {slot.name!r}", warning)
        self._check_sharpness(face)
        return face

    def _check_sharpness(self, face: CardFace) -> None:
        for warning in sharpness_warnings(face):
            self.warnings.add("", warning)

    def _resolve_back(self, text: str, name: str, data: LayoutData, row: LayoutRow) -> Card | None:
        """Make a back from the name of a layout, a back style or a picture. Equal backs are one card."""
        design, key = self.resolver.design, fold_name(text)
        if not text:
            return None
        if key in self.resolver.file.layouts:
            face = self._resolve_face(key, name, data, row)
        elif key in style_names():
            if key not in self._backs:
                styled = make_back(design._replace(theme=replace(design.theme, back_style=key)))
                self._backs[key] = replace(styled, name=key)
            return self._backs[key]
        elif "." in text:
            picture = self.resolver.resources.picture(text, data.folder)
            face, key = picture_face(design, picture), Path(picture.name).stem
            self._check_sharpness(face)
        else:
            choices = [*self.resolver.file.layouts, *style_names()]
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
