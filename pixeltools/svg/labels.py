"""Labels that are written in HTML, as draw.io's and Mermaid's are, set as SVG text."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from PIL import ImageFont

from pixeltools.errors import PixeltoolsError

from .geometry import length_of, numbers_in

Style = dict[str, str]

_BOLD, _ITALIC = {"font-weight": "bold"}, {"font-style": "italic"}
_BLOCKS: dict[str, Style] = {tag: {} for tag in ("div", "p", "body", "html", "ul", "ol", "li", "hr", "br")}
_BLOCKS |= {
    f"h{level}": _BOLD | {"font-size": f"{size}em"} for level, size in enumerate((2, 1.5, 1.17, 1), 1)
}
_TAGS: dict[str, Style] = {
    **_BLOCKS,
    **{tag: {} for tag in ("span", "font", "a", "label")},
    **dict.fromkeys(("b", "strong"), _BOLD),
    **dict.fromkeys(("i", "em"), _ITALIC),
    "u": {"text-decoration": "underline"},
    "s": {"text-decoration": "line-through"},
    "strike": {"text-decoration": "line-through"},
    "code": {"font-family": "monospace"},
    "sub": {"baseline-shift": "sub", "font-size": "0.83em"},
    "sup": {"baseline-shift": "super", "font-size": "0.83em"},
}
_FOR_TEXT = (
    "color",
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "text-decoration",
    "baseline-shift",
)
_INHERITED = (*_FOR_TEXT, "line-height", "text-align", "white-space", "background-color")
_FONT_SIZES = {"1": "10", "2": "13", "3": "16", "4": "18", "5": "24", "6": "32", "7": "48"}
_SHARE_BEFORE = {"center": 0.5, "right": 1, "end": 1, "flex-end": 1}
_WORD = re.compile(r"[\u3000-\u9fff]|[^ \u3000-\u9fff]+ *| +")
_BASELINE = 0.35  # of the font's size, below the middle of its line
# Diagrams are mostly laid out in Helvetica, which is narrower than the font that measures here.
_NARROWING = 0.94


class LabelWord(NamedTuple):
    text: str
    style: Style

    @property
    def size(self) -> float:
        return float(self.style["font-size"])

    @property
    def width(self) -> float:
        is_bold = self.style.get("font-weight") in ("bold", "600", "700", "800", "900")
        ems = 1 if "\u3000" <= self.text[0] <= "\u9fff" else _font(is_bold).getlength(self.text) / 100
        return ems * self.size


def replace_labels(element: Element, inherited: Style) -> None:
    """Turn each `foreignObject` below an element into a group of lines of text."""
    style = _inherit(element, inherited)
    if element.get("display") == "none":
        element[:] = [child for child in element if element.tag != "foreignObject"]
    elif element.tag == "foreignObject":
        _set_label(element, style)
    else:
        for child in element:
            replace_labels(child, style)


def _inherit(element: Element, inherited: Style) -> Style:
    own = _TAGS.get(element.tag, {}) | {
        name: element.attrib[name] for name in _INHERITED if name in element.attrib
    }
    if element.tag == "font":
        old = {"font-family": element.get("face"), "font-size": _FONT_SIZES.get(element.get("size", ""))}
        own = {name: value for name, value in old.items() if value} | own
    outer, size = float(inherited.get("font-size", 16)), own.get("font-size", "")
    if size.endswith(("em", "%")) and (number := numbers_in(size)):
        size = str(outer * number[0] / (100 if size.endswith("%") else 1))
    return inherited | own | {"font-size": str(length_of(size) or outer)}


def _set_label(label: Element, style: Style) -> None:
    outer = next(iter(label), label)

    def length(element: Element, *names: str) -> float:
        return sum(length_of(element.get(name, "")) or 0 for name in names)

    left = length(label, "x") + length(outer, "margin-left", "padding-left")
    top = length(label, "y") + length(outer, "margin-top", "padding-top")
    width = length(outer, "width") or length(label, "width")
    lines = list(_wrap(_words_in(label, style | {"background-color": "none"}), width))
    heights = [max(map(_line_height, line)) for line in lines]
    is_flex = outer.get("display") == "flex"
    if is_flex:
        top += ((length(outer, "height") or length(label, "height")) - sum(heights)) * _share(
            outer.get("align-items")
        )
    label.tag, label.text, label[:] = "g", None, []
    for line, height in zip(lines, heights, strict=True):
        share = _share(line[0].style.get("text-align") or (outer.get("justify-content") if is_flex else ""))
        _add_line(label, line, left + share * width, top, height, share)
        top += height


def _share(alignment: str | None) -> float:
    return _SHARE_BEFORE.get((alignment or "").rpartition(" ")[2], 0)


def _words_in(element: Element, style: Style) -> Iterator[LabelWord]:
    """Yield the words within an element, and "\\n" where a line must end."""

    def words_of(text: str | None) -> Iterator[LabelWord]:
        yield from (LabelWord(word, style) for word in _WORD.findall(re.sub(r"[ \t\r\n]+", " ", text or "")))

    yield from words_of(element.text)
    for number, child in enumerate(element, int(length_of(element.get("start", "")) or 1)):
        if child.tag == "li":
            child.text = (f"{number}. " if element.tag == "ol" else "• ") + (child.text or "")
        if child.tag not in _TAGS:
            raise PixeltoolsError(
                f"one of its labels is HTML with a <{child.tag}>, which only a browser can draw. "
                "Export it as PNG, or with plain text for its labels."
            )
        own = _inherit(child, style)
        edge = [LabelWord("\n" if child.tag == "br" else "", own)] if child.tag in _BLOCKS else []
        if child.get("display") != "none":
            yield from edge + list(_words_in(child, own)) + (edge if child.tag != "br" else [])
        yield from words_of(child.tail)


def _wrap(words: Iterator[LabelWord], width: float) -> Iterator[list[LabelWord]]:
    line: list[LabelWord] = []
    used = 0.0
    for word in words:
        is_break = word.text in ("", "\n")
        can_wrap = (line and line[-1].text[-1] in " -") or "\u3000" <= word.text[:1] <= "\u9fff"
        if not is_break and not word.text.strip(" ") and (not line or line[-1].text.endswith(" ")):
            continue
        if is_break or (
            can_wrap
            and word.style.get("white-space") not in ("nowrap", "pre")
            and _NARROWING * (used + word._replace(text=word.text.rstrip() or " ").width) > width > 0
        ):
            if line or word.text == "\n":
                yield line or [word._replace(text=" ")]
            line, used = [], 0
        if not is_break:
            line.append(word)
            used += word.width
    if line:
        yield line


def _line_height(word: LabelWord) -> float:
    height = word.style.get("line-height", "normal")
    number, *_ = numbers_in(height) or [1.15]
    if height.endswith(("px", "pt")):
        return length_of(height) or word.size
    return word.size * (number / 100 if height.endswith("%") else number)


def _add_line(
    group: Element, line: list[LabelWord], x: float, top: float, height: float, share: float
) -> None:
    if (ground := line[0].style["background-color"]) != "none":
        width = sum(word.width for word in line)
        box = {"x": x - share * width, "y": top, "width": width, "height": height}
        SubElement(
            group, "rect", {name: str(value) for name, value in box.items()}, fill=ground, stroke="none"
        )
    baseline = top + height / 2 + _BASELINE * max(word.size for word in line)
    text = SubElement(group, "text", x=str(x), y=str(baseline), stroke="none")
    text.set("text-anchor", ("start", "middle", "end")[int(2 * share)])
    for style, words in groupby(line, key=lambda word: word.style):
        span = SubElement(
            text, "tspan", {name: style[name] for name in _FOR_TEXT if name in style}, fill="currentColor"
        )
        span.text = "".join(word.text for word in words)


@cache
def _font(is_bold: bool) -> ImageFont.FreeTypeFont:
    name = "NotoSans-Bold.ttf" if is_bold else "NotoSans-Regular.ttf"
    return ImageFont.truetype(str(files("pixeltools.assets") / "fonts" / name), 100)
