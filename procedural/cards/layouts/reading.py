"""A layout file, with its structure checked and `extends` worked out. Its values are still as they were written."""

import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import check_version, series, suggestion
from procedural.cards.sizes import DPI, MM, SIZES, Size, parse_size
from procedural.sheets.suffixes import TABLE_SUFFIXES
from procedural.sheets.text_encodings import Decoded, read_document

from .problems import Problems
from .templates import SMALL, Condition, fold_name, placeholders_in, theme_key

VERSION = 1
FILE_NAME = "layout.toml"
UNITS = {"mm": MM, "cm": 10 * MM, "in": DPI, "pt": DPI / 72, "px": 1}
SLOT_KEYS = (
    *("box", "within", "inset", "padding", "shape", "radius", "fill", "stroke", "stroke_width", "dashes"),
    *("text", "font", "size", "min_size", "color", "align", "valign", "line_height", "outline", "marks"),
    *("image", "fit", "focus", "zoom", "recolor", "repeat", "emblem", "monogram"),
    *("shadow", "rotate", "opacity", "if", "when"),
)
_VARIANT_KEYS = SLOT_KEYS[:-2]  # all but "if" and "when"
_TOP_KEYS = ("version", "size", "unit", "fonts", "icons", "colors", "defaults", "cards", "layouts")
_CARDS_KEYS = ("data", "name", "count", "front", "back", "match", "size", "cut")
_SPELLINGS = {"colour": "color", "colours": "colors", "recolour": "recolor"}
_MAX_BYTES, _MAX_SLOTS = 1_000_000, 500
_MAX_LAYOUTS, _LONGEST_CHAIN = 1000, 100

Keys = dict[str, Any]


class Variant(NamedTuple):
    """One entry of a slot's `when`: the keys that change if the condition holds."""

    condition: Condition
    keys: Keys


@dataclass(eq=False)
class SlotRule:
    """A slot as it is written."""

    layout: str
    """The last one that changed it."""
    name: str
    keys: Keys
    conditions: tuple[Condition, ...] = ()
    variants: tuple[Variant, ...] = ()

    @property
    def place(self) -> str:
        return f"slot {self.name!r} of {self.layout!r}"

    @cached_property
    def tested_columns(self) -> list[str]:
        conditions = [*self.conditions, *(variant.condition for variant in self.variants)]
        return [name for condition in conditions for name in condition.columns]

    @property
    def depends_on_size(self) -> bool:
        return SMALL in self.tested_columns

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of all the columns that the slot can depend on."""
        names = [*placeholders_in([self.keys, *(one.keys for one in self.variants)]), *self.tested_columns]
        return tuple(name for name in dict.fromkeys(names) if name != SMALL and theme_key(name) is None)


@dataclass
class LayoutFile:
    """A layout file's tables. Names that match in any case are stored as `fold_name` gives them."""

    path: Path
    size: Size = SIZES["poker"]
    unit: float = MM
    fonts: Keys = field(default_factory=dict)
    icons: Keys = field(default_factory=dict)
    colors: Keys = field(default_factory=dict)
    defaults: Keys = field(default_factory=dict)
    cards: list[Keys] = field(default_factory=list)
    layouts: dict[str, list[SlotRule]] = field(default_factory=dict)
    extended: set[str] = field(default_factory=set)
    """The layouts that others start from, which need not be whole."""
    warnings: list[str] = field(default_factory=list)


def shipped_layouts() -> dict[str, Path]:
    """Return the shipped layout files by name: the projects (folders with a sample sheet), then the designs."""
    folder = Path(str(files("pixeltools.assets") / "layouts"))
    projects = {path.parent.name: path for path in sorted(folder.glob(f"*/{FILE_NAME}"))}
    return projects | {path.stem: path for path in sorted(folder.glob("*.toml"))}


def shipped_name(path: Path) -> str | None:
    """Return a shipped layout's name, or None for any other file."""
    return next((name for name, shipped in shipped_layouts().items() if shipped == path), None)


def find_layout(written: str | os.PathLike[str]) -> Path:
    """Find a layout from its file, its project's folder, or the name of a shipped one."""
    path, shipped = Path(written), shipped_layouts()
    for candidate in (path, path / FILE_NAME):
        if os.path.isfile(candidate):
            return candidate
    if (name := os.fspath(written).lower()) in shipped:
        return shipped[name]
    hint = suggestion(name, shipped) or f" Give a .toml file, or one of {', '.join(shipped)}."
    raise PixeltoolsError(f"there is no layout {os.fspath(written)!r}.{hint}")


def read_layout(path: Path, problems: Problems, text: str | None = None) -> LayoutFile:
    """Read a layout file, or `text` in its place. What is wrong is left out, so that the rest can be checked too."""
    source = _read_source(path, text)
    document = _keep_known_keys(_parse_toml(path, source.text), _TOP_KEYS, "", problems)
    file = LayoutFile(path.absolute(), warnings=source.warnings)
    with problems.at("size"):
        file.size = parse_size(str(document.get("size", "poker")))
    if (unit := str(document.get("unit", "mm")).lower()) in UNITS:
        file.unit = UNITS[unit]
    else:
        problems.add("unit", f"{unit!r} is not a unit. Use {join_choices(UNITS)}.")
    file.fonts, file.icons, file.colors, file.defaults, written = (
        _fold_names(document.get(key, {}), f"[{key}]", problems)
        for key in ("fonts", "icons", "colors", "defaults", "layouts")
    )
    blocks = document.get("cards") or [{}]
    for block in blocks if isinstance(blocks, list) else [blocks]:
        file.cards.append(_keep_known_keys(block, _CARDS_KEYS, "[[cards]]", problems))
    written = {name: _expect_table(slots, f"[layouts.{name}]", problems) for name, slots in written.items()}
    if len(written) > _MAX_LAYOUTS:
        raise PixeltoolsError(
            f"{path} has over {_MAX_LAYOUTS:,} layouts. Put what differs between cards in the sheet."
        )
    if not written:
        problems.add("", "it has no layout. Add [layouts.card], with a line for each slot.")
    file.layouts = {name: list(_read_slot_rules(name, written, problems)) for name in written}
    file.extended = {fold_name(str(slots["extends"])) for slots in written.values() if "extends" in slots}
    return file


def _read_source(path: Path, text: str | None) -> Decoded:
    if path.suffix.lower() in TABLE_SUFFIXES:
        raise PixeltoolsError(f"{path} is a sheet. Give it with --cards, and a .toml file as the layout.")
    if (path.stat().st_size if text is None else len(text)) > _MAX_BYTES:
        raise PixeltoolsError(f"{path} is over the limit of 1 MB for a layout. Move its art into files.")
    return read_document(path) if text is None else Decoded(text, [], from_windows=False)


def _parse_toml(path: Path, text: str) -> Keys:
    try:
        document = tomllib.loads(text.replace("\xa0", " ").replace("\r\n", "\n").replace("\r", "\n"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = _toml_advice(text, str(error))
        raise PixeltoolsError(f"{path} is not valid TOML: {error}. {advice}") from None
    try:
        check_version(document.get("version", VERSION), VERSION, "layout")
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{path}: {error}") from None
    return document


def _toml_advice(text: str, error: str) -> str:
    number = re.search(r"line (\d+)", error)
    lines = [*text.splitlines(), ""]  # The error may lie just past the last line.
    line = lines[int(number[1]) - 1] if number else ""
    if "overwrite" in error or "twice" in error or "Duplicate" in error:
        return "Give each slot and key once."
    if line.count("{") > line.count("}"):
        return "Keep a slot's { } on one line, or write it as [layouts.NAME.SLOT] with a key a line."
    if "\\" in line:
        return "Write paths with /."
    return "Put colours and words in straight quotes, and a comma between a slot's keys."


def _expect_table(value: object, place: str, problems: Problems) -> Keys:
    if isinstance(value, dict):
        return value
    problems.add(place, f"{value!r} is not a table. Write its keys within {{ }}, or under a [heading].")
    return {}


def _fold_names(table: object, place: str, problems: Problems) -> Keys:
    named: Keys = {}
    for name, value in _expect_table(table, place, problems).items():
        if fold_name(name) in named:
            problems.add(place, f"{name!r} is there twice, since names match in any case. Rename one.")
        named[fold_name(name)] = value
    return named


def unknown_key_message(key: str, known: Iterable[str]) -> str:
    choices = list(known)
    return f"unknown key {key!r}.{suggestion(key, choices) or f' Use {join_choices(choices)}.'}"


def join_choices(words: Iterable[str]) -> str:
    """Join choices as "a, b or c"."""
    return series(words, "or")


def _keep_known_keys(table: object, known: tuple[str, ...], place: str, problems: Problems) -> Keys:
    """Return a table's known keys in their usual spelling, and report the others."""
    kept = {}
    for written, value in _expect_table(table, place, problems).items():
        key = written.lower().replace("-", "_")
        if (key := _SPELLINGS.get(key, key)) in known:
            kept[key] = value
        else:
            problems.add(place, unknown_key_message(written, known))
    return kept


def _inheritance_chain(name: str, layouts: dict[str, Keys], problems: Problems) -> list[str]:
    """List the layouts that one extends, from the root down to itself."""
    names = [name]
    while (parent := layouts[names[0]].get("extends")) is not None:
        place, parent = f"[layouts.{names[0]}]", fold_name(str(parent))
        if parent not in layouts:
            hint = suggestion(parent, layouts) or f" Use {join_choices(layouts)}."
            problems.add(place, f"it extends {parent!r}, and there is no such layout.{hint}")
            break
        if parent in names:
            cycle = names[: names.index(parent) + 1]
            problems.add(f"[layouts.{min(cycle)}]", "it extends itself. Remove an extends.")
            break
        if len(names) == _LONGEST_CHAIN:
            raise PixeltoolsError(
                f"the layout {name!r} extends a chain of over {_LONGEST_CHAIN}. Merge some of them."
            )
        names.insert(0, parent)
    return names


def _read_slot_rules(name: str, layouts: dict[str, Keys], problems: Problems) -> Iterator[SlotRule]:
    """Yield a layout's slots, merged with those that it inherits, and with their conditions parsed."""
    rules: dict[str, SlotRule] = {}
    for layout in _inheritance_chain(name, layouts, problems):
        for slot, written in layouts[layout].items():
            if written is False:
                rules.pop(slot, None)
            elif slot != "extends":
                rule = SlotRule(layout, slot, dict(rules[slot].keys) if slot in rules else {})
                rule.keys |= _keep_known_keys(written, SLOT_KEYS, rule.place, problems)
                rules[slot] = rule
    if len(rules) > _MAX_SLOTS:
        raise PixeltoolsError(f"the layout {name!r} has over {_MAX_SLOTS} slots. Draw its frame as one SVG.")
    for rule in rules.values():
        with problems.at(rule.place):
            tests = rule.keys.pop("if", [])
            rule.conditions = tuple(map(Condition.of, tests if isinstance(tests, list) else [tests]))
        with problems.at(rule.place):
            rule.variants = tuple(
                Variant(Condition.of(test), _keep_known_keys(keys, _VARIANT_KEYS, rule.place, problems))
                for test, keys in _expect_table(rule.keys.pop("when", {}), rule.place, problems).items()
            )
        yield rule
