"""The marks for bold, italic, inline pictures and new lines.

Markdown's own rules would set the 3 of `2*3*4` in italics, and find lists and links in a card's text.
"""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

PICTURE = "\ufffc"
_MARK = re.compile(r"\\[*n]|\*+|</?(?i:b|i|strong|em)>|<(?i:br) ?/?>|:[\w-]+(?=:)")
_TAGS = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}


class Span(NamedTuple):
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False
    picture: str = ""
    """The name of the picture that the text, a single placeholder, stands for."""


@dataclass
class _MarkToken:
    """Text as typed, or a mark. A mark that has found its partner loses its text, and turns a style on or off."""

    text: str
    picture: str = ""
    opens: list[str] = field(default_factory=list)
    closes: list[str] = field(default_factory=list)


def parse_marks(text: str, pictures: Container[str] = ()) -> list[Span]:
    """Split text into styled spans. A mark without a partner stays text, as does a name that is not a picture's."""
    tokens: list[_MarkToken] = []
    waiting: dict[str, list[_MarkToken]] = {"stars": [], "bold": [], "italic": []}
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
        elif style := _TAGS.get(mark.strip("</>").lower()):
            _pair_tags(token, style, waiting[style])
        else:
            token.text = "*" if mark == "\\*" else "\n"
    tokens.append(_MarkToken(text[at:]))

    spans: list[Span] = []
    active = Counter[str]()
    for token in tokens:
        # Stars that are left over lie outside the style: before it opens, or after it closes.
        active.subtract(token.closes)
        span = Span(token.text, active["bold"] > 0, active["italic"] > 0, token.picture)
        if spans and not span.picture and spans[-1][1:] == span[1:]:
            span = span._replace(text=spans.pop().text + span.text)
        if span.text:
            spans.append(span)
        active.update(token.opens)
    return spans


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
