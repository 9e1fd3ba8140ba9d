"""As much of CSS as it takes to find declarations, and the colours in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pixeltools.color.names import CSS_NAMES
from pixeltools.color.parsing import RGB, RGBA, parse_color
from pixeltools.errors import PixeltoolsError

from .markup import Element, SourceSpan

PAINTS = ("fill", "stroke")
COLOR_MATRIX = "feColorMatrix"  # Stands in for a property: the `values` of that element.
_OTHER_COLORS = ("color", "background", "outline", "border", "text-shadow", "text-decoration", "filter")
# Passed over whole, since neither a colour nor a semicolon counts in them: comments, strings, links and entities.
_SKIPPED = r"""/\*.*?(?:\*/|\Z)|"[^"]*+"|'[^']*+'|url\([^)]*+\)|icc-color\([^)]*+\)|&\#?\w++;"""
_STATEMENT = re.compile(rf"((?:{_SKIPPED}|[^;{{}}])*+)([;{{}}]|\Z)", re.DOTALL | re.IGNORECASE)
_DECLARATION = re.compile(r"(?:\s|/\*.*?\*/)*+([\w-]++)\s*+:(.*)", re.DOTALL)
_WORD = re.compile(
    rf"{_SKIPPED}|(?P<color>(?:rgb|hsl)a?\([^()]*+\)|\#?[\w-]++(?!\())|[\w-]++", re.DOTALL | re.IGNORECASE
)
_DISPLAY_P3 = re.compile(r"color\(display-p3[\d\s./%]++\)")
_UNREAD = re.compile(
    r"(?<![\w-])(color|oklch|oklab|lch|lab|hwb|(?:rgb|hsl)a?(?=\([^()]*+\())\(", re.IGNORECASE
)
_FLOOD = re.compile(r"[\s,]*+" + r"[\s,]++".join([r"(?:0[\s,]++){4}(\d++\.?\d*+|\.\d++)"] * 3) + r"(?=[\s,])")
_OTHER_MEDIA = re.compile(r"\s*+@media\s++(print\s*+$|.*prefers-color-scheme\s*+:\s*+dark)", re.DOTALL)
_IMPORTANT = re.compile(r"!\s*+important", re.IGNORECASE)
_COMPOUND = re.compile(r"(?:[\w-]++|\*)?(?:[.#][\w-]++)*+")


class ColorToken(NamedTuple):
    """A colour as it is written somewhere."""

    span: SourceSpan
    color: RGBA
    property: str


class Declaration(NamedTuple):
    property: str
    value: SourceSpan
    selectors: tuple[str, ...] = ()
    fallback: "Declaration | None" = None
    """The same property just before it, for programs that cannot read this value."""

    def is_important(self) -> bool:
        return bool(_IMPORTANT.search(self.value.text))

    def bare_value(self) -> str:
        """Return the value without `!important`."""
        return _IMPORTANT.sub("", self.value.text).strip()

    def color_tokens(self) -> Iterator[ColorToken]:
        name = self.property
        if name == COLOR_MATRIX:
            yield from _flood_of(self.value)
        if not self._holds_colors():
            return
        if fallback := self._p3_fallback():
            yield fallback
            return
        for word in _WORD.finditer(self.value.text):
            if (text := word["color"]) and (text.lower() in CSS_NAMES or text[0] == "#" or text[-1] == ")"):
                try:
                    color = parse_color(text)
                except PixeltoolsError:
                    continue
                yield ColorToken(SourceSpan(self.value.start + word.start(), text), color, name)

    def unread_function(self) -> str | None:
        """Return the name of a colour function that `color_tokens` cannot read, such as "oklch", if there is one."""
        if not self._holds_colors() or self._p3_fallback():
            return None
        found = _UNREAD.search(self.value.text)
        return found[1].lower() if found else None

    def _holds_colors(self) -> bool:
        name = self.property
        return name in (*PAINTS, *_OTHER_COLORS) or name.endswith("-color") or name.startswith("--")

    def _p3_fallback(self) -> ColorToken | None:
        """Read a Display P3 colour as the hex before it. Figma writes each colour in both ways."""
        if self.fallback is None or not _DISPLAY_P3.fullmatch(text := self.bare_value()):
            return None
        span = SourceSpan(self.value.start + self.value.text.index(text), text)
        plain = next(self.fallback.color_tokens(), None)
        return plain and plain._replace(span=span)


def _flood_of(matrix: SourceSpan) -> Iterator[ColorToken]:
    """Read the colour of a matrix of constants, which tints a shadow. A grey one is plain shade, or a mask."""
    if found := _FLOOD.match(matrix.text):
        red, green, blue = (round(255 * min(float(number), 1)) for number in found.groups())
        if not red == green == blue:
            yield ColorToken(matrix, (red, green, blue, 255), COLOR_MATRIX)


def flood_matrix(old: str, color: RGB | None) -> str:
    """Rewrite the colour matrix `old` for another colour. None takes the shadow away."""
    if color is None:
        return " ".join("0" * 20)
    rows = " ".join(f"0 0 0 0 {channel / 255:.4g}" for channel in color)
    return _FLOOD.sub(rows, old, count=1)


def declarations_in(span: SourceSpan) -> Iterator[Declaration]:
    """Yield the declarations of a style sheet, or of a `style` attribute."""
    headers: list[str] = []
    last: Declaration | None = None
    for statement in _STATEMENT.finditer(span.text):
        body, end = statement.groups()
        if end == "{":
            headers.append(re.sub(r"/\*.*?\*/", "", body, flags=re.DOTALL))
            continue
        if found := _DECLARATION.match(body):
            value = SourceSpan(span.start + statement.start() + found.start(2), found[2])
            name = found[1].lower()
            fallback = last._replace(fallback=None) if last and last.property == name else None
            last = Declaration(name, value, _selectors(headers), fallback)
            yield last
        if end == "}":
            del headers[-1:]
            last = None


def _selectors(headers: list[str]) -> tuple[str, ...]:
    """Return a rule's selectors. One for print or dark mode has none: its colours change, but are not shown."""
    if not headers or any(map(_OTHER_MEDIA.match, headers)):
        return ()
    return tuple(headers[-1].split(","))


def subject_of(selector: str) -> frozenset[str] | None:
    """Return what a selector asks of the element itself, such as {"rect", ".a"}, or None if not only names."""
    last = re.split(r"[\s>+~]|&gt;", selector.strip().replace(":root", "svg"))[-1]
    return frozenset(re.findall(r"[.#]?[\w-]+", last)) if last and _COMPOUND.fullmatch(last) else None


def ancestors_in(selector: str) -> list[frozenset[str]]:
    """Return the names that a selector asks of its subject's ancestors, the outermost first."""
    if "+" in selector or "~" in selector:  # Those name siblings.
        return []
    outer = selector.replace("&gt;", " ").replace(">", " ").split()[:-1]
    return [names for part in outer if (names := subject_of(part))]


def names_of(element: Element) -> set[str]:
    """Return an element's tag, id and classes, as a selector writes them."""
    return {element.name, f"#{element.get('id')}", *(f".{name}" for name in element.get("class").split())}
