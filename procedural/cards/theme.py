"""Theme: a deck's colours, fonts, index letters and back, read from TOML."""

import json
import os
import re
import tomllib
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from pixeltools import PixeltoolsError
from pixeltools.color import parse_color
from pixeltools.errors import file_errors, suggestion

from ..sheets.text_encodings import read_text
from ..typography.families import SHIPPED, family_of
from .playing_cards import SUITS

VERSION = 1
_DEFAULT = "classic"
_LEAST_CONTRAST = 3.0  # WCAG's bar for large text
# How a section's keys are named as fields.
_FIELD_NAMES = {"colors": "{}", "courts": "{}", "fonts": "{}_font", "index": "{}_index", "back": "back_{}"}
_COLOR_FIELDS = (
    "paper",
    *SUITS,
    "line",
    "panel",
    "frame",
    "gold",
    "warm",
    "cool",
    "light",
    "back_color",
    "back_accent",
)


@dataclass(frozen=True, kw_only=True)
class Theme:
    """Get one from `Theme.load`, and vary it with `dataclasses.replace`."""

    paper: str
    spades: str
    hearts: str
    diamonds: str
    clubs: str
    line: str
    panel: str
    frame: str
    gold: str
    warm: str
    cool: str
    light: str
    wash: float
    by_suit: bool
    index_font: str
    title_font: str
    text_font: str
    ace_index: str
    jack_index: str
    queen_index: str
    king_index: str
    joker_index: str
    back_style: str
    back_color: str
    back_accent: str
    back_text: str

    def __post_init__(self) -> None:
        for field in fields(self):
            try:
                _check(field.name, getattr(self, field.name))
            except PixeltoolsError as error:
                raise PixeltoolsError(f"{field.name.replace('_', ' ')}: {error}") from None

    @staticmethod
    def names() -> list[str]:
        """The shipped themes, the default first.

        >>> Theme.names()[0]
        'classic'
        """
        found = [
            file.name.removesuffix(".toml") for file in (files("pixeltools.assets") / "themes").iterdir()
        ]
        return sorted(found, key=lambda name: (name != _DEFAULT, name))

    @staticmethod
    @file_errors()
    def load(source: "str | os.PathLike[str] | Theme" = _DEFAULT) -> "Theme":
        """Read a theme.

        Args:
            source: A shipped theme's name, or a TOML file.

        Returns:
            The theme.

        >>> Theme.load("classic").king_index
        'K'
        """
        if isinstance(source, Theme):
            return source
        name = re.sub(r"[\s_]", "-", os.fspath(source).lower()).replace("colour", "color")
        if name in Theme.names():
            return Theme(**_shipped(name))
        if not (path := Path(source)).is_file():
            hint = (
                suggestion(name, Theme.names())
                or f" Give a .toml file, or one of {', '.join(Theme.names())}."
            )
            raise PixeltoolsError(f"there is no theme {os.fspath(source)!r}.{hint}")
        text = read_text(path)
        try:
            return Theme(**_values(tomllib.loads(text), path.parent))
        except tomllib.TOMLDecodeError as error:
            raise PixeltoolsError(
                f"{path} is not valid TOML: {error}. Put colours and words in straight quotes."
            ) from None
        except PixeltoolsError as error:
            raise PixeltoolsError(f"{path}: {error}") from None

    def to_toml(self) -> str:
        """A commented file that gives this theme."""
        lines, section = [], ""
        for line in _shipped_text(_DEFAULT).splitlines():
            if heading := re.match(r"\[(\w+)\]", line):
                section = heading[1]
            elif section and (entry := re.match(r'(\w+) = (?:"[^"]*"|\S+)\s*(#.*)?', line)):
                value = json.dumps(getattr(self, _FIELD_NAMES[section].format(entry[1])), ensure_ascii=False)
                line = f"{f'{entry[1]} = {value}':19} {entry[2] or ''}".rstrip()
            lines.append(line)
        return "\n".join(lines) + "\n"

    def warnings(self) -> list[str]:
        """A line for each suit that is hard to see on the paper.

        >>> Theme.load().warnings()
        []
        """
        ratios = {suit: contrast(getattr(self, suit), self.paper) for suit in SUITS}
        return [
            f"{suit} have poor contrast with the paper ({ratio:.1f}:1). Aim for {_LEAST_CONTRAST:g}:1 or more."
            for suit, ratio in ratios.items()
            if ratio < _LEAST_CONTRAST
        ]


def contrast(first: str, second: str) -> float:
    def luminance(color: str) -> float:
        linear = [
            v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in parse_color(color)[:3]
        ]
        return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])

    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def mixed(first: str, second: str, share: float) -> str:
    """`share` of the way from one colour to another."""
    pairs = zip(parse_color(first)[:3], parse_color(second)[:3], strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _check(name: str, value: object) -> None:
    if name == "wash":
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
            raise PixeltoolsError(f"{value!r} is not a number from 0 to 1.")
    elif name == "by_suit":
        if not isinstance(value, bool):
            raise PixeltoolsError(f"{value!r} is not true or false.")
    elif not isinstance(value, str):
        raise PixeltoolsError(f"{value!r} is not text. Put it in quotes.")
    elif name in _COLOR_FIELDS and parse_color(value)[3] != 255:
        raise PixeltoolsError(f"{value!r} is not opaque. Use a solid colour.")
    elif name.endswith("_font") and value not in SHIPPED:
        family_of(value)
    elif name.endswith("_index") and not 0 < len(value.strip()) <= (10 if name == "joker_index" else 3):
        raise PixeltoolsError(
            f"{value!r} does not fit in a corner. Use 1 to 3 letters, or up to 10 for the joker."
        )


def _shipped_text(name: str) -> str:
    return (files("pixeltools.assets") / "themes" / f"{name}.toml").read_text(encoding="utf-8")


@cache
def _default_sections() -> dict[str, Any]:
    return tomllib.loads(_shipped_text(_DEFAULT))


@cache
def _shipped(name: str) -> dict[str, Any]:
    if name != _DEFAULT:
        return _values(tomllib.loads(_shipped_text(name)), Path())
    sections = _default_sections()
    return {
        form.format(key): value
        for section, form in _FIELD_NAMES.items()
        for key, value in sections[section].items()
    }


def _values(document: dict[str, Any], folder: Path) -> dict[str, Any]:
    if (version := document.pop("version", VERSION)) != VERSION:
        raise PixeltoolsError(f"this pixeltools reads theme version {VERSION}, not {version!r}. Upgrade it.")
    if (base := document.pop("base", _DEFAULT)) not in Theme.names():
        raise PixeltoolsError(f"base: there is no theme {base!r}.{suggestion(str(base), Theme.names())}")
    values, known = dict(_shipped(base)), _default_sections()
    for section, entries in document.items():
        if section not in _FIELD_NAMES or not isinstance(entries, dict):
            raise _unknown(section, "")
        for key, value in entries.items():
            if key not in known[section]:
                raise _unknown(key, section)
            is_file = (section == "fonts" or key == "style") and isinstance(value, str) and "." in value
            values[_FIELD_NAMES[section].format(key)] = (
                os.path.abspath(folder / value.replace("\\", "/")) if is_file else value
            )
    return values


def _unknown(key: str, section: str) -> PixeltoolsError:
    known = _default_sections()
    homes = [name for name in _FIELD_NAMES if key in known[name]]
    everything = [entry for name in _FIELD_NAMES for entry in known[name]]
    hint = (
        f" It belongs under [{homes[0]}]."
        if homes
        else suggestion(key, known.get(section, known)) or suggestion(key, everything)
    )
    if key in _FIELD_NAMES and not section:
        hint = f" Write it as a section, [{key}]."
    return PixeltoolsError(
        f"unknown key {key!r}{section and f' in [{section}]'}.{hint or ' See --print-theme for all keys.'}"
    )
