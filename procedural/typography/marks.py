"""The marks for bold, italic, colours, bullets, inline pictures and new lines.

Markdown's own rules would set the 3 of `2*3*4` in italics, and find links in a card's text.
"""

import re
from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import NamedTuple

from pixeltools.color import RGBA

from .tags import TAG, check_leftover_tags, color_in, style_of

PICTURE = "\ufffc"
_LINE_BREAK = r"\\n|<(?i:br) ?/?>"
_MARK = re.compile(rf"(?P<line_break>{_LINE_BREAK})|\\\*|\\(?={TAG})<|\*+|(?=(?P<tag>{TAG}))<|:[\w-]+(?=:)")
_STAR_BULLET = re.compile(rf"((?:^|[\n\r]|{_LINE_BREAK})[ \t]*)\*(?= +(?!\*+(?:\s|$))\S)")

ColorReader = Callable[[str], RGBA | None]
"""Parses a colour as it is written in a tag. None leaves the text in the colour around it."""


class Span(NamedTuple):
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    picture: str = ""
    """The name of the picture that the text, a single placeholder, stands for."""
    color: RGBA | None = None


@dataclass
class _MarkToken:
    """Text as typed, or a mark. A mark that has found its partner loses its text, and turns a style on or off."""

    text: str
    picture: str = ""
    tag: str = ""
    opens: list[str] = field(default_factory=list)
    closes: list[str] = field(default_factory=list)


def parse_marks(
    text: str, pictures: Container[str] = (), read_color: ColorReader | None = None
) -> list[Span]:
    """Split text into styled spans. A mark without a partner stays text, as does a name that is not a picture's.

    Text that is to be drawn comes with `read_color`, and its wrong tags are refused. A mere name has no colours.
    """
    if "* " in text and len(_STAR_BULLET.findall(text)) > 1:  # One star starts a footnote.
        text = _STAR_BULLET.sub(r"\1•", text)
    tokens = _tokenize(text, pictures)
    if read_color and "<" in text:
        check_leftover_tags([token.tag for token in tokens if token.tag and token.text])

    spans: list[Span] = []
    active = Counter[str]()
    colors: list[RGBA | None] = [None]
    for token in tokens:
        # Stars that are left over lie outside the style: before it opens, or after it closes.
        active.subtract(token.closes)
        if "color" in token.closes:
            colors.pop()
        span = Span(token.text, active["bold"] > 0, active["italic"] > 0, token.picture, colors[-1])
        if spans and not span.picture and spans[-1][1:] == span[1:]:
            span = span._replace(text=spans.pop().text + span.text)
        if span.text:
            spans.append(span)
        active.update(token.opens)
        if "color" in token.opens:
            colors.append((read_color(color_in(token.tag)) if read_color else None) or colors[-1])
    return spans


def _tokenize(text: str, pictures: Container[str]) -> list[_MarkToken]:
    """Split text into marks and what lies between them, and pair the marks."""
    tokens: list[_MarkToken] = []
    waiting: dict[str, list[_MarkToken]] = {"stars": [], "bold": [], "italic": [], "color": []}
    at = 0
    while found := _MARK.search(text, at):
        mark, token = found[0], _MarkToken(found[0])
        tokens += [_MarkToken(text[at : found.start()]), token]
        at = found.end()
        if mark[0] == "*":
            _pair_stars(token, text[found.start() - 1 : found.start()], text[at : at + 1], waiting["stars"])
        elif mark[0] == ":":
            is_in_number = text[found.start() - 1 : found.start() + 2].replace(":", "").isdecimal()  # 1:2:3
            if mark[1:] in pictures and not is_in_number:
                token.text, token.picture, at = PICTURE, mark[1:], at + 1
        elif found["tag"]:
            token.tag = found["tag"]
            if style := style_of(token.tag):  # Marks within any other still count, as in x<y **and** y>z.
                token.text, at = token.tag, found.end("tag")
                _pair_tags(token, style, waiting[style])
        else:
            token.text = "\n" if found["line_break"] else mark[1:]
    return [*tokens, _MarkToken(text[at:])]


def _pair_stars(token: _MarkToken, before: str, after: str, waiting: list[_MarkToken]) -> None:
    closes_bold = token.text == "**" and bool(waiting) and waiting[-1].text == "**"
    is_between_numbers = (before.isdecimal() or before == ")") and (after.isdecimal() or after == "(")
    if len(token.text) > 3 or (is_between_numbers and not closes_bold):
        return
    is_within_word = (before + after).isascii() and before.isalnum() and after.isalnum()
    if token.text == "*" and (is_within_word or "/" in (before, after)):  # as in a*b, or a creature's */*
        return
    while token.text and waiting and before.strip():
        opening = waiting[-1]
        used = min(len(opening.text), len(token.text), 2)
        # In *a **b** c*, the first two stars start something new.
        if len(token.text) != len(opening.text) and 3 not in (len(token.text), len(opening.text)):
            break
        opening.text, token.text = opening.text[used:], token.text[used:]
        _link(opening, token, "bold" if used == 2 else "italic")
        if not opening.text:
            waiting.pop()
    if token.text and after.strip():
        waiting.append(token)


def _pair_tags(token: _MarkToken, style: str, waiting: list[_MarkToken]) -> None:
    if not token.text.startswith("</"):
        waiting.append(token)
    elif waiting:
        opening = waiting.pop()
        opening.text = token.text = ""
        _link(opening, token, style)


def _link(opening: _MarkToken, closing: _MarkToken, style: str) -> None:
    opening.opens.append(style)
    closing.closes.append(style)
