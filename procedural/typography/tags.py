"""Tags such as `<b>` and `<color=red>`, and telling a wrong one from text that merely has angle brackets."""

import re
from collections.abc import Sequence

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion

TAG = r"""</?[A-Za-z][\w-]*(?:[\s=:][^<>]*)?/?>"""
_STYLES = {"b": "bold", "strong": "bold", "i": "italic", "em": "italic"}
_COLOR = re.compile(r"""<colou?r\s*=\s*(["']?)(.*?)\1\s*>|</colou?r>""", re.IGNORECASE)
_UNMISTAKABLE_TAG = re.compile(
    r"""<[a-z]{3,}=[^\s<>]+>|<[a-z]{2,}\s+[a-z-]+=[^<>]+>|<[a-z]+\s*/>|<colou?r\s[^<>]+>""",
    re.IGNORECASE,
)
_SPELLINGS = {
    **dict.fromkeys(("b", "bold", "strong"), "<b>…</b>"),
    **dict.fromkeys(("i", "italic", "em"), "<i>…</i>"),
    **dict.fromkeys(("color", "font", "span"), "<color=red>…</color>"),
    "br": "<br>",
}
_LIST_TAGS = ("ul", "ol", "li", "list")


def style_of(tag: str) -> str | None:
    """Return what a tag turns on or off: bold, italic or color. It is None for any other tag."""
    return "color" if _COLOR.fullmatch(tag) else _STYLES.get(tag[1:-1].removeprefix("/").lower())


def color_in(tag: str) -> str:
    """Return the colour of `<color=…>` as it is written."""
    return _COLOR.sub(r"\2", tag).strip()


def check_leftover_tags(tags: Sequence[str]) -> None:
    """Refuse those of a text's unknown and unpaired tags that were plainly meant as marks.

    Those are a tag with a value or an attribute, and one that is closed. A lone `<div>` or `<your name>` is text.
    """
    opened: list[str] = []
    for tag in tags:
        if not tag.startswith("</"):
            opened.append(tag)
        elif opened:
            opening = next((one for one in opened if _name_of(one) == _name_of(tag)), opened[-1])
            raise _tag_error(tag if style_of(opening) and not style_of(tag) else opening)
    for tag in opened:
        if style_of(tag) == "color" or _UNMISTAKABLE_TAG.fullmatch(tag):
            raise _tag_error(tag)


def _name_of(tag: str) -> str:
    return re.split(r"[^\w-]", tag.lstrip("</"))[0].lower()


def _tag_error(tag: str) -> PixeltoolsError:
    name, tag = _name_of(tag), " ".join(tag.split())
    as_typed = f"To print it, write \\{tag}, or turn marks off with marks = false."
    if style_of(tag):
        return PixeltoolsError(f"{tag} is not closed. Add </{name}>. {as_typed}")
    nearest = next((known for known in _SPELLINGS if f"'{known}'" in suggestion(name, _SPELLINGS)), None)
    hint = f"Did you mean {_SPELLINGS[nearest]}?" if nearest else "Use <b>, <i>, <color=red> or <br>."
    if name in _LIST_TAGS:
        hint = "For a list, start its lines with • or with their numbers."
    return PixeltoolsError(f"{tag} is not a known tag. {hint} {as_typed}")
