"""An SVG's elements, and where each value stands in the file. Nothing outside the file is opened."""

import codecs
import gzip
import io
import re
import zlib
from bisect import bisect_right
from functools import cache
from typing import NamedTuple, cast
from xml.etree import ElementTree
from xml.parsers import expat

from pixeltools.errors import PixeltoolsError, damaged

NAMESPACE = "http://www.w3.org/2000/svg"
HTML_NAMESPACE = "http://www.w3.org/1999/xhtml"
MAX_BYTES = 50_000_000
MAX_DEPTH = 200
_UTF16_BY_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# A declaration of UTF-16 that can be read as ASCII is wrong.
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-?16)([\w.-]+)""", re.IGNORECASE)
_TAG_NAME = re.compile(r"<[^\s/>]+")
_ATTRIBUTE = re.compile(r"""\s+([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')""")
_ESCAPES = re.compile(r"<!\[CDATA\[|]]>|<!--.*?-->|&#?\w+;|\r\n", re.DOTALL)


class SourceSpan(NamedTuple):
    """A range of characters in the file."""

    start: int
    end: int


class Element(ElementTree.Element):
    """An element of SVG or HTML has a plain tag. Those of editors keep their prefix."""

    start = end = 0
    """Where its start tag and its end tag begin."""


class Markup:
    """A parsed file."""

    def __init__(self, data: bytes) -> None:
        data = _unpack(data)
        declared = _DECLARED_ENCODING.match(data)
        self.encoding = _UTF16_BY_MARK.get(data[:2]) or (declared[1].decode() if declared else "utf-8")
        if not re.match(rb"[\0\xef\xbb\xbf\xfe\xff\s]*<", data):
            raise PixeltoolsError(
                "only an SVG can be written as one. Give the output an extension such as .png."
            )
        try:
            self.text = data.decode(self.encoding)
            self.root = _parse(self.text)
        except (expat.ExpatError, LookupError, UnicodeError) as error:
            raise damaged(f"its SVG markup is broken ({error})") from None
        if self.root.tag != "svg":
            raise PixeltoolsError("this is not an image, nor an SVG drawing. Export it as PNG or SVG first.")
        self._shifts = cache(self._measure_shifts)

    def attribute_spans(self, element: Element) -> dict[str, SourceSpan]:
        """Find each attribute's value. Under "" is the empty span after the tag's name, where one can be added."""
        if not (found := _TAG_NAME.match(self.text, element.start)):  # It comes from an entity.
            return {}
        spans = {"": SourceSpan(found.end(), found.end())}
        while found := _ATTRIBUTE.match(self.text, found.end()):
            spans[found[1]] = SourceSpan(found.start(2) + 1, found.end(2) - 1)
        return spans

    def locate(self, element: Element, attribute: str | None, offset: int, word: str) -> SourceSpan | None:
        """Find a word of an attribute's value, or with None of the content. An entity's words have no place."""
        offsets, places = self._shifts(element, attribute)
        at = bisect_right(offsets, offset) - 1
        start = places[at] + offset - offsets[at]
        found = re.compile(r"\s+".join(map(re.escape, word.split()))) if " " in word else None
        if found and (match := found.match(self.text, start)):
            return SourceSpan(*match.span())
        return SourceSpan(start, start + len(word)) if self.text.startswith(word, start) else None

    def _measure_shifts(self, element: Element, attribute: str | None) -> tuple[list[int], list[int]]:
        """Pair offsets in a value with places in the file: at its start, and after each escape."""
        spans = self.attribute_spans(element)
        if attribute is None and spans:
            start, end = self.text.index(">", max(spans.values()).end) + 1, element.end
        else:
            start, end = spans.get(attribute or "", (0, 0))
        offsets, places, is_cdata = [0], [start], False
        for escape in _ESCAPES.finditer(self.text, start, end):
            if is_cdata and escape[0][0] in "<&":
                continue
            is_cdata = escape[0] == "<![CDATA[" or (is_cdata and escape[0] != "]]>")
            offsets.append(offsets[-1] + escape.start() - places[-1] + (escape[0][0] in "&\r"))
            places.append(escape.end())
        return offsets, places


def _unpack(data: bytes) -> bytes:
    if not data.strip():
        raise PixeltoolsError("the file is empty. Export it again.")
    try:
        if data.startswith(b"\x1f\x8b"):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise damaged("it cannot be unpacked") from None
    if len(data) > MAX_BYTES:
        raise PixeltoolsError(f"it is over the limit of {MAX_BYTES // 10**6} MB for an SVG. Simplify it.")
    return data


def _parse(text: str) -> Element:
    body = text.lstrip("\ufeff \t\r\n")
    data, builder = body.encode(), ElementTree.TreeBuilder(element_factory=Element)
    parser = expat.ParserCreate("utf-8")
    own_prefixes, depth, byte, character = {""}, 0, 0, len(text) - len(body)

    def place() -> int:
        nonlocal byte, character
        character += len(data[byte : parser.CurrentByteIndex].decode())
        byte = parser.CurrentByteIndex
        return character

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_DEPTH:
            raise PixeltoolsError(f"its elements are nested over {MAX_DEPTH} deep. Ungroup some.")
        for key, value in attributes.items():
            if key.startswith("xmlns:") and value in (NAMESPACE, HTML_NAMESPACE):
                own_prefixes.add(key.removeprefix("xmlns:"))
        prefix, _, tag = name.rpartition(":")
        cast(Element, builder.start(tag if prefix in own_prefixes else name, attributes)).start = place()

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        cast(Element, builder.end(name)).end = place()

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    parser.ExternalEntityRefHandler = lambda *_: 0  # Refuses it.
    parser.Parse(data, True)
    return cast(Element, builder.close())
