"""Finds the sheet of each [[cards]] block of a layout file."""

import os
from collections.abc import Iterator
from pathlib import Path

from pixeltools import PixeltoolsError
from pixeltools.messages import advise
from procedural.cards.card_sheets import find_file
from procedural.sheets.opening import parse_sheet_path
from procedural.sheets.options import SheetOptions
from procedural.sheets.suffixes import WORKBOOK_SUFFIXES

from .problems import Problems
from .reading import Keys, LayoutFile
from .rows import LayoutData, read_data, single_piece_data
from .templates import fold_name, placeholders_in, theme_key

COUNTERS = ("card.number", "card.total")


def read_sheets(
    file: LayoutFile, source: str | os.PathLike[str] | None, options: SheetOptions, problems: Problems
) -> Iterator[tuple[Keys, LayoutData]]:
    """Yield each block that makes cards, with its rows. `source` replaces the file's data."""
    for block, written, columns in sheets_of(file, source, problems):
        with problems.at(""):
            yield (
                block,
                read_data(written, columns, options) if written else single_piece_data(file.path.parent),
            )


def sheets_of(
    file: LayoutFile, source: str | os.PathLike[str] | None, problems: Problems
) -> Iterator[tuple[Keys, str, list[str]]]:
    """Yield each block with its sheet's path, or "" if it needs none, and the columns that it and the layouts name."""
    names = [name for rules in file.layouts.values() for rule in rules for name in rule.columns]
    paths = _own_sheets(file, problems) if source is None else _given_sheets(file, source)
    for block, written in paths:
        own = [*placeholders_in({key: value for key, value in block.items() if key != "data"}), *names]
        own += [usual for key, usual in (("name", "title"), ("count", "count")) if key not in block]
        yield block, written, [name for name in dict.fromkeys(own) if theme_key(name) is None]


def _needs_no_sheet(file: LayoutFile, block: Keys) -> bool:
    """Say whether a block is one piece, such as a board: it has no data, and shows no column."""
    if "data" in block or any(theme_key(name) is None for name in placeholders_in(block)):
        return False
    rules = file.layouts.get(fold_name(str(block.get("front", next(iter(file.layouts), "")))), [])
    return bool(block or rules) and all(
        fold_name(name) in COUNTERS for rule in rules for name in rule.columns
    )


def _has_a_fixed_name(block: Keys) -> bool:
    """Say whether a block names one piece. That may share a layout with others, whose columns have defaults."""
    return "name" in block and not any(placeholders_in(block["name"]))


def _own_sheets(file: LayoutFile, problems: Problems) -> Iterator[tuple[Keys, str]]:
    for block in file.cards:
        name, sheet = _split_sheet_name(block)
        with problems.at("[[cards]]"):
            if name:
                yield block, f"{find_file(file.path.parent, name, 'layout')}{sheet and '#'}{sheet}"
            elif _needs_no_sheet(file, block) or _has_a_fixed_name(block):
                yield block, ""
            else:
                raise PixeltoolsError(
                    advise('it names no sheet. Add data = "cards.csv".', "cards", "Or give --cards FILE.")
                )


def _given_sheets(file: LayoutFile, source: str | os.PathLike[str]) -> Iterator[tuple[Keys, str]]:
    """Pair blocks with a given file. A workbook stands in sheet for sheet, and anything else for one block."""
    given = parse_sheet_path(source)
    blocks = [block for block in file.cards if not _needs_no_sheet(file, block)] or file.cards[:1]
    parts = [_split_sheet_name(block) for block in blocks]
    is_workbook = given.file.suffix.lower() in WORKBOOK_SUFFIXES
    if is_workbook and not given.sheet and len(parts) > 1 and all(sheet for _, sheet in parts):
        paths = {id(block): f"{given.file}#{sheet}" for block, (_, sheet) in zip(blocks, parts, strict=True)}
        keeps_single_pieces = True
    else:
        names = [fold_name(sheet or Path(name).stem) for name, sheet in parts]
        wanted = fold_name(given.sheet or given.file.stem)
        chosen = blocks[names.index(wanted) if wanted in names else 0]
        paths, keeps_single_pieces = {id(chosen): os.fspath(source)}, "data" not in chosen
    for block in file.cards:
        if id(block) in paths or (keeps_single_pieces and _needs_no_sheet(file, block)):
            yield block, paths.get(id(block), "")


def _split_sheet_name(block: Keys) -> tuple[str, str]:
    data = str(block.get("data", ""))
    name, sign, sheet = data.partition("#")
    return (name, sheet) if sign and Path(name).suffix else (data, "")
