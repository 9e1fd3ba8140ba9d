"""An SVG's elements, with the place of each value in the text. No XML parser gives those, and none runs here.

So entities and outside references are only ever text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pixeltools.errors import PixeltoolsError
from pixeltools.files.formats.svg.tree import check_depth
from pixeltools.files.messages import damaged

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_TOKEN = re.compile(
    r"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[(?P<cdata>.*?)]]>"
    rf"""|<!DOCTYPE(?:{_QUOTED}|\[(?:<!--.*?-->|{_QUOTED}|[^]"'])*+]|[^>"'\[])*+>"""
    r"|</(?P<closing>[^\s<>]++)\s*+>"
    rf"|<(?P<opening>[^\s<>/!?]++)(?P<attributes>(?:\s++[^\s=<>/]++\s*+=\s*+(?:{_QUOTED}))*+)\s*+(?P<empty>/)?>"
    r"|(?P<text>[^<]++)",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rf"([^\s=]++)\s*+=\s*+({_QUOTED})")


class SourceSpan(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(eq=False)
class Element:
    name: str
    """Without its prefix."""
    name_end: int
    """Where an attribute can be added."""
    attributes: dict[str, SourceSpan]
    children: list["Element"] = field(default_factory=list)
    texts: list[SourceSpan] = field(default_factory=list)

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes[attribute].text.strip() if attribute in self.attributes else default

    @property
    def link(self) -> str:
        """The id that it refers to within the file, if any."""
        links = (self.get(name) for name in self.attributes if name.rpartition(":")[2] == "href")
        return next((link[1:] for link in links if link.startswith("#")), "")

    def descendants(self) -> Iterator["Element"]:
        """Yield the element itself, and all within it."""
        yield self
        for child in self.children:
            yield from child.descendants()


def parse(text: str) -> Element:
    """Parse an SVG's text, and return its root element."""
    document = Element("", 0, {})
    open_elements, at = [("", document)], 0
    while at < len(text):
        if not (token := _TOKEN.match(text, at)):
            raise damaged(f"its markup breaks off in line {_line_at(text, at)}")
        at, parent = token.end(), open_elements[-1][1]
        if name := token["opening"]:
            found = _ATTRIBUTE.finditer(text, *token.span("attributes"))
            attributes = {one[1]: SourceSpan(one.start(2) + 1, one[2][1:-1]) for one in found}
            parent.children.append(Element(name.rpartition(":")[2], token.end("opening"), attributes))
            if not token["empty"]:
                open_elements.append((name, parent.children[-1]))
            check_depth(len(open_elements))
        elif token["closing"] and token["closing"] != open_elements.pop()[0]:
            raise damaged(f"</{token['closing'][:40]}> in line {_line_at(text, at)} closes nothing")
        elif token.lastgroup in ("text", "cdata") and parent.name == "style":
            parent.texts.append(SourceSpan(token.start(token.lastgroup), token[token.lastgroup]))
    if len(open_elements) > 1:
        raise damaged("it is cut short")
    if [child.name for child in document.children] != ["svg"]:
        raise PixeltoolsError(
            "this is not an SVG drawing. Give the output an image's extension, such as .png."
        )
    return document.children[0]


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
