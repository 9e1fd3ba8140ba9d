"""A theme's TOML file, read into the values of its fields and written from them."""

import json
import os
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from pixeltools import PixeltoolsError
from pixeltools.errors import check_version, suggestion
from pixeltools.files import PICTURE_SUFFIXES
from pixeltools.messages import Message, advise
from procedural.sheets.text_encodings import read_document

VERSION = 1
DEFAULT = "classic"
# How a section's keys are named as fields.
_FIELD_NAMES = {
    "colors": "{}",
    "courts": "{}",
    "suits": "{}_shape",
    "fonts": "{}_font",
    "index": "{}_index",
    "back": "back_{}",
}
_ENTRY = re.compile(r'(\w+) = (?:"[^"]*"|\[.*\]|\S+)\s*(#.*)?')
_SVG_NAME = re.compile(r".+\.svgz?(#.*)?", re.IGNORECASE)

Values = dict[str, Any]


def shipped_names() -> list[str]:
    found = [file.name.removesuffix(".toml") for file in (files("pixeltools.assets") / "themes").iterdir()]
    return sorted(found, key=lambda name: (name != DEFAULT, name))


def plain_name(written: str) -> str:
    """Spell a theme's name as the shipped ones are: four-color for "Four Colour"."""
    return re.sub(r"[\s_]", "-", written.strip().lower()).replace("colour", "color")


@cache
def shipped_values(name: str) -> Values:
    if name != DEFAULT:
        return _parse_document(tomllib.loads(_shipped_text(name)), Path())
    sections = _default_sections()
    return {
        form.format(key): value
        for section, form in _FIELD_NAMES.items()
        for key, value in sections[section].items()
    }


def read_values(path: Path) -> tuple[Values, list[str]]:
    """Read a theme file into a value for each of a Theme's fields, and warnings. Its base gives the other values."""
    if path.suffix.lower() in PICTURE_SUFFIXES:
        raise PixeltoolsError(f"{path} is a picture, not a theme. To take its colours, use --theme-from.")
    text, warnings, *_ = read_document(path)
    try:
        return _parse_document(tomllib.loads(text), path.parent), [f"{path}: {one}" for one in warnings]
    except tomllib.TOMLDecodeError as error:
        raise PixeltoolsError(f"{path} is not valid TOML: {error}. {_toml_advice(text, error)}") from None
    except PixeltoolsError as error:
        raise PixeltoolsError(Message(f"{path}: {error}", error)) from None


def _toml_advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    if place and re.search(r'"[^"]*\\', text.split("\n")[int(place[1]) - 1]):
        return "In a file's path, write / in place of \\."
    return "Put colours and words in straight quotes."


def as_toml(values: Mapping[str, Any]) -> str:
    """Return the default theme's file, with its comments, and these values in place of its own."""
    lines, section = [], ""
    for line in _shipped_text(DEFAULT).splitlines():
        if heading := re.match(r"\[(\w+)\]", line):
            section = heading[1]
        elif section and (entry := _ENTRY.match(line)):
            value = json.dumps(values[_FIELD_NAMES[section].format(entry[1])], ensure_ascii=False)
            line = f"{f'{entry[1]} = {value}':19} {entry[2] or ''}".rstrip()
        lines.append(line)
    return "\n".join(lines) + "\n"


def is_svg_shape(shape: str) -> bool:
    """Say whether a suit's shape is given as a file, and not as path data."""
    return bool(_SVG_NAME.fullmatch(shape))


def _shipped_text(name: str) -> str:
    return (files("pixeltools.assets") / "themes" / f"{name}.toml").read_text(encoding="utf-8")


@cache
def _default_sections() -> dict[str, Any]:
    return tomllib.loads(_shipped_text(DEFAULT))


def _parse_document(document: dict[str, Any], folder: Path) -> Values:
    check_version(document.pop("version", VERSION), VERSION, "theme")
    if (base := plain_name(str(document.pop("base", DEFAULT)))) not in shipped_names():
        hint = suggestion(base, shipped_names()) or advise(
            f" Give one of {', '.join(shipped_names())}.",
            "print_theme",
            "Or start from what --print-theme writes.",
        )
        raise PixeltoolsError(Message(f"base: there is no theme {base!r}. {hint.strip()}", hint))
    values, known = dict(shipped_values(base)), _default_sections()
    for section, entries in document.items():
        if section not in _FIELD_NAMES or not isinstance(entries, dict):
            raise _unknown_key_error(section, "")
        for key, value in entries.items():
            if key not in known[section]:
                raise _unknown_key_error(key, section)
            values[_FIELD_NAMES[section].format(key)] = _with_whole_paths(section, key, value, folder)
    return values


def _with_whole_paths(section: str, key: str, value: object, folder: Path) -> object:
    if isinstance(value, list):
        return [_with_whole_paths(section, key, one, folder) for one in value]
    if isinstance(value, str) and _is_file(section, key, value):
        return os.path.abspath(folder / value.replace("\\", "/"))
    return value


def _is_file(section: str, key: str, value: str) -> bool:
    if section == "suits":
        return is_svg_shape(value)
    return (section == "fonts" or key == "style") and "." in value


def _unknown_key_error(key: str, section: str) -> PixeltoolsError:
    known = _default_sections()
    homes = [name for name in _FIELD_NAMES if key in known[name]]
    everything = [entry for name in _FIELD_NAMES for entry in known[name]]
    if key in _FIELD_NAMES and not section:
        hint = f" Write it as a section, [{key}]."
    elif homes:
        hint = f" It belongs under [{homes[0]}]."
    elif section == "index" and key.isdigit():
        hint = ' List all nine, as in numerals = ["II", "III", ...].'
    else:
        hint = suggestion(key, known.get(section, known)) or suggestion(key, everything)
    where = f" in [{section}]" if section else ""
    cause = f"unknown key {key!r}{where}."
    return PixeltoolsError(
        cause + hint if hint else advise(cause, "print_theme", "See --print-theme for all keys.")
    )
