"""Reading what the page sends, which is checked like any other input."""

import json
import re
from collections.abc import Collection
from typing import Any, TypeVar

from pixeltools.color import parse_color
from pixeltools.errors import UsageError

Value = TypeVar("Value")
_MAX_DIGITS = 18


class RequestFields:
    """A JSON object whose getters check each value's type, and raise `UsageError` for a wrong one."""

    def __init__(self, document: object) -> None:
        if not isinstance(document, dict):
            raise _unusable("request")
        self._document: dict[str, Any] = document

    @classmethod
    def from_json(cls, text: str | bytes) -> "RequestFields":
        try:
            return cls(json.loads(text, parse_int=_parse_int))
        except (ValueError, RecursionError):
            raise _unusable("request") from None

    def get(self, name: str, kind: type[Value], default: Value) -> Value:
        if (value := self._document.get(name)) is None:
            return default
        if type(value) is not kind:
            raise _unusable(name)
        return value

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        return None if self._document.get(name) is None else self.get(name, kind, kind())

    def choice(self, name: str, choices: Collection[str], default: str) -> str:
        if (value := self.get(name, str, default)) not in choices and value != default:
            raise _unusable(name)
        return value

    def points(self, name: str) -> list[tuple[int, int]]:
        points = self.get(name, list, [])
        if not all(isinstance(one, list) and list(map(type, one)) == [int, int] for one in points):
            raise _unusable(name)
        return [(x, y) for x, y in points]

    def colors(self, name: str) -> list[str]:
        return [normalize_color(color) for color in self.get(name, list, [])]

    def strings(self, name: str) -> list[str]:
        if not all(isinstance(one, str) for one in self.get(name, list, [])):
            raise _unusable(name)
        return self.get(name, list, [])

    def nested(self, name: str) -> "RequestFields":
        return RequestFields(self.get(name, dict, {}))


def normalize_color(written: object) -> str:
    """Check that this is a colour, since the library would also take a file. Return it as a command has it."""
    if not isinstance(written, str) or not re.fullmatch(r"[#\w\s(),.%-]{1,40}", written):
        raise UsageError(f"{written!r} is not a colour. Use a name such as teal, or hex such as #008080.")
    parse_color(written)
    # A shell would need quotes for the #, which only hex with an alpha must have.
    return re.sub(r"^#(\w{3}|\w{6})$", r"\1", written.strip())


def _parse_int(digits: str) -> int:
    """Parse an integer of limited length. A longer one would overflow once it met a float."""
    if len(digits) > _MAX_DIGITS:
        raise ValueError(digits)
    return int(digits)


def _unusable(name: str) -> UsageError:
    return UsageError(f"the page sent an unusable {name}. Reload it.")
