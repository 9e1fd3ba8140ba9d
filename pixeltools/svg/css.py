"""An SVG's style sheets and declarations, as they are written."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import tinycss2

from .calc import Token
from .geometry import length_of
from .markup import Element

PAINTS = ("fill", "stroke")
# The properties that can also be written as attributes.
PRESENTATION = re.compile(
    r"(fill|stroke|marker|font|text|stop|flood|color|clip|mask|transform)-[a-z-]+|fill|stroke|color|mask|filter"
    r"|opacity|display|visibility|overflow|direction|unicode-bidi|writing-mode|paint-order|vector-effect"
    r"|(letter|word)-spacing|(alignment|dominant)-baseline|baseline-shift|(shape|image)-rendering|lighting-color"
)
_MEDIA_FEATURE = re.compile(r"\(\s*+([\w-]++)\s*+([:<>=]*+)\s*+([^()\s]*+)\s*+\)")
_TRUE_FEATURES = {
    ("prefers-color-scheme", "light"),
    ("forced-colors", "none"),
    ("color-gamut", "srgb"),
    ("color", ""),
}
_FONT = re.compile(r"(.*?)((?:[\d.]+(?:[a-z]+|%))|[a-z-]*(?:small|medium|large)r?)(?:\s*/\s*(\S+))?\s+(.+)")
_NOT_SUPPORTED = re.compile(r"not\b|\(\s*+-(webkit|moz|ms)-")  # The second kind picks out one browser.
_MAX_SELECTORS = 5000  # characters. Nesting can double them at each level.
_NEWLINES = str.maketrans("\r\n\f", "   ")


class Declaration(NamedTuple):
    name: str
    value: str
    tokens: list[Token]
    """Their columns count from the start of the attribute, or of the element's content."""
    is_important: bool
    element: Element
    attribute: str | None


class StyleRule(NamedTuple):
    selectors: str
    declarations: list[Declaration]
    layer: float
    """A higher one wins, whatever its selector."""


class StyleSheets:
    """All of a file's `<style>` elements, for a screen in its light scheme."""

    def __init__(self, elements: list[Element], page: tuple[float, float]) -> None:
        self.rules: list[StyleRule] = []
        self.font_faces: list[dict[str, Declaration]] = []
        self.declarations: list[Declaration] = []
        """Also those that do not apply, such as a dark scheme's."""
        self.has_imports = False
        self._page = dict(zip(("width", "height"), page, strict=True))
        self._layers: dict[str, float] = {}
        for element in elements:
            applies = self._media_matches(element.get("media", "")) and "css" in (
                element.get("type") or "css"
            )
            nodes = tinycss2.parse_stylesheet((element.text or "").translate(_NEWLINES))
            self._read(nodes, element, "", float("inf"), applies)

    def _read(
        self, nodes: list[Token], element: Element, selectors: str, layer: float, applies: bool
    ) -> None:
        declarations = _declarations_in(nodes, element, None)
        self.declarations += declarations
        if applies and selectors and declarations:
            self.rules.append(StyleRule(selectors, declarations, layer))
        for node in (node for node in nodes if node.type in ("qualified-rule", "at-rule")):
            prelude = tinycss2.serialize(one for one in node.prelude if one.type != "comment").strip()
            content = tinycss2.parse_blocks_contents(node.content or [])
            match node.lower_at_keyword if node.type == "at-rule" else "":
                case "":
                    self._read(content, element, _nest(selectors, prelude), layer, applies)
                case "media":
                    self._read(content, element, selectors, layer, applies and self._media_matches(prelude))
                case "supports":
                    self._read(
                        content, element, selectors, layer, applies and not _NOT_SUPPORTED.match(prelude)
                    )
                case "layer":
                    ranks = [
                        self._layers.setdefault(name.strip(), len(self._layers))
                        for name in prelude.split(",")
                    ]
                    self._read(content, element, selectors, ranks[0], applies)
                case "font-face":
                    self.font_faces.append(
                        {one.name: one for one in _declarations_in(content, element, None)}
                    )
                case keyword:
                    self.has_imports |= keyword == "import"
                    self._read(content, element, "", layer, applies=False)

    def _media_matches(self, queries: str) -> bool:
        def matches(query: str) -> bool:
            words = set(_MEDIA_FEATURE.sub(" ", query).split())
            features = [self._has_feature(*feature) for feature in _MEDIA_FEATURE.findall(query)]
            holds = any(features) if "or" in words else all(features)
            return (holds and words <= {"not", "only", "and", "or", "all", "screen"}) != ("not" in words)

        return any(map(matches, queries.lower().split(",")))

    def _has_feature(self, name: str, relation: str, value: str) -> bool:
        bound, _, side = name.rpartition("-")
        if side not in self._page or (length := length_of(value)) is None:
            return (name, value) in _TRUE_FEATURES or value == "no-preference"
        relation = {"min": ">=", "max": "<="}.get(bound, relation.replace(":", "="))
        size = self._page[side]
        if size == length:
            return "=" in relation
        return "<" in relation if size < length else ">" in relation


def _nest(outer: str, inner: str) -> str:
    """Write out the selectors of a rule within a rule."""
    if not outer:
        return inner
    if len(outer) * (inner.count(",") + inner.count("&") + 1) > _MAX_SELECTORS:
        raise RecursionError
    return ",".join(
        (one if "&" in one else f"& {one}").replace("&", f":is({outer})") for one in inner.split(",")
    )


def _declarations_in(nodes: list[Token], element: Element, attribute: str | None) -> list[Declaration]:
    return [
        Declaration(
            node.name if node.name.startswith("--") else node.lower_name,
            tinycss2.serialize(token for token in node.value if token.type != "comment").strip(),
            node.value,
            node.important,
            element,
            attribute,
        )
        for node in nodes
        if node.type == "declaration"
    ]


@lru_cache(maxsize=4096)
def tokenize(value: str) -> list[Token]:
    """Tokenize as one line, so that a token's column gives its offset."""
    return list(tinycss2.parse_component_value_list(value.translate(_NEWLINES)))


def attribute_declaration(element: Element, attribute: str, name: str) -> Declaration:
    value = element.attrib[attribute]
    return Declaration(name, value.strip(), tokenize(value), False, element, attribute)


def presentation_attributes(element: Element) -> list[Declaration]:
    return [
        attribute_declaration(element, name, name) for name in element.attrib if PRESENTATION.fullmatch(name)
    ]


def inline_style(element: Element) -> list[Declaration]:
    return _declarations_in(
        tinycss2.parse_blocks_contents(tokenize(element.get("style", ""))), element, "style"
    )


def expand_shorthand(name: str, value: str) -> Iterator[tuple[str, str]]:
    """Yield the properties that a declaration sets, with their values."""
    if name == "marker":
        yield from ((f"marker-{place}", value) for place in ("start", "mid", "end"))
    elif name == "font" and len(value) < 1000 and (font := _FONT.fullmatch(value)):
        weight, slant = re.search(r"bold(er)?|lighter|\d+", font[1]), re.search("italic|oblique", font[1])
        yield from (
            ("font-weight", weight[0] if weight else "normal"),
            ("font-style", slant[0] if slant else "normal"),
        )
        yield from (("font-size", font[2]), ("line-height", font[3] or "normal"), ("font-family", font[4]))
    else:
        yield "background-color" if name == "background" else name, value
