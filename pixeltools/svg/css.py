"""As much of CSS as it takes to find declarations, and the colours in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..color import RGBA, parse_color
from ..color_names import CSS_NAMES
from ..errors import PixeltoolsError
from .markup import Element, Span

PAINTS = ("fill", "stroke")
_OTHER_COLORS = ("color", "background", "outline", "border", "text-shadow", "text-decoration", "filter")
# Passed over whole, since neither a colour nor a semicolon counts in them: comments, strings, links and entities.
_OPAQUE = r"""/\*.*?(?:\*/|\Z)|"[^"]*+"|'[^']*+'|url\([^)]*+\)|icc-color\([^)]*+\)|&\#?\w++;"""
_STATEMENT = re.compile(rf"((?:{_OPAQUE}|[^;{{}}])*+)([;{{}}]|\Z)", re.DOTALL | re.IGNORECASE)
_DECLARATION = re.compile(r"(?:\s|/\*.*?\*/)*+([\w-]++)\s*+:(.*)", re.DOTALL)
_WORD = re.compile(
    rf"{_OPAQUE}|(?P<color>(?:rgb|hsl)a?\([^()]*+\)|\#?[\w-]++(?!\())|[\w-]++", re.DOTALL | re.IGNORECASE
)
_IMPORTANT = re.compile(r"!\s*+important", re.IGNORECASE)
_COMPOUND = re.compile(r"(?:[\w-]++|\*)?(?:[.#][\w-]++)*+")


class Mention(NamedTuple):
    """A colour as it is written somewhere."""

    span: Span
    color: RGBA
    property: str


class Declaration(NamedTuple):
    property: str
    value: Span
    selectors: tuple[str, ...] = ()

    def is_important(self) -> bool:
        return bool(_IMPORTANT.search(self.value.text))

    def bare_value(self) -> str:
        """Without `!important`."""
        return _IMPORTANT.sub("", self.value.text).strip()

    def mentions(self) -> Iterator[Mention]:
        name = self.property
        if not (name in (*PAINTS, *_OTHER_COLORS) or name.endswith("-color") or name.startswith("--")):
            return
        for word in _WORD.finditer(self.value.text):
            if (text := word["color"]) and (text.lower() in CSS_NAMES or text[0] == "#" or text[-1] == ")"):
                try:
                    color = parse_color(text)
                except PixeltoolsError:
                    continue
                yield Mention(Span(self.value.start + word.start(), text), color, name)


def declarations_in(span: Span) -> Iterator[Declaration]:
    """Of a style sheet, or of a `style` attribute."""
    headers: list[str] = []
    for statement in _STATEMENT.finditer(span.text):
        body, end = statement.groups()
        if end == "{":
            headers.append(re.sub(r"/\*.*?\*/", "", body, flags=re.DOTALL))
            continue
        if found := _DECLARATION.match(body):
            value = Span(span.start + statement.start() + found.start(2), found[2])
            yield Declaration(found[1].lower(), value, tuple(headers[-1].split(",")) if headers else ())
        if end == "}":
            del headers[-1:]


def subject_of(selector: str) -> frozenset[str] | None:
    """What a selector asks of the element itself, such as {"rect", ".a"}. None if that is more than names."""
    last = re.split(r"[\s>+~]|&gt;", selector.strip().replace(":root", "svg"))[-1]
    return frozenset(re.findall(r"[.#]?[\w-]+", last)) if last and _COMPOUND.fullmatch(last) else None


def ancestors_in(selector: str) -> list[frozenset[str]]:
    """What a selector asks of the elements around its subject, the outermost first, as far as that is names."""
    if "+" in selector or "~" in selector:  # Those name siblings.
        return []
    outer = selector.replace("&gt;", " ").replace(">", " ").split()[:-1]
    return [names for part in outer if (names := subject_of(part))]


def names_of(element: Element) -> set[str]:
    """Those that a selector can ask for."""
    return {element.name, f"#{element.get('id')}", *(f".{name}" for name in element.get("class").split())}
