"""Reading what the page sends, which is checked like any other input."""

import re
from collections.abc import Collection
from typing import Any, TypeVar

from pixeltools.color import parse_color
from pixeltools.errors import UsageError

Value = TypeVar("Value")


class Fields:
    def __init__(self, document: object) -> None:
        if not isinstance(document, dict):
            raise _unusable("request")
        self._document: dict[str, Any] = document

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
        return [plain_color(color) for color in self.get(name, list, [])]

    def inner(self, name: str) -> "Fields":
        return Fields(self.get(name, dict, {}))


def plain_color(written: object) -> str:
    """Without its #, which a shell would need quotes for. Where a colour goes, the library also takes a file."""
    if not isinstance(written, str) or not re.fullmatch(r"[#\w\s(),.%-]{1,40}", written):
        raise UsageError(f"{written!r} is not a colour. Use a name such as teal, or hex such as #008080.")
    parse_color(written)
    return written.strip().removeprefix("#")


def _unusable(name: str) -> UsageError:
    return UsageError(f"the page sent an unusable {name}. Reload it.")
