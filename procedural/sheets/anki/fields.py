"""One field as the plain text that Anki shows."""

import re
from collections import Counter
from html.parser import HTMLParser

from procedural.sheets.sheet import clean_cell, shift_baseline

# No text file gets this far with control characters, so these can mark what a card asks for.
ASKED_START, ASKED_END = "\1", "\2"
SOUND = re.compile(
    r"\[sound:(?:[^][\n]|\[[^][\n]*+])*+]|\[anki:play:\w:\d+]|\[anki:tts(?:(?!\[anki:tts).)*?\[/anki:tts]",
    re.DOTALL,
)
_TYPING_BOX = re.compile(r"\[\[type:[^][]*+]]")
_BLOCKS = re.compile(r"br|hr|div|p|pre|blockquote|h[1-6]|[uod]l|li|d[td]|table|tr|details|summary|center")
_EMPTY = ("br", "hr", "img", "input", "link", "meta", "source", "wbr")
_UNSEEN = ("style", "script", "template", "title", "button", "audio", "video", "svg", "rp")
_STRUCK_OUT = ("s", "strike", "del")  # Printed plainly, a wrong form would look right.
_RUBY_PARTS = ("rt", "rp", "rb")
_MAX_DEPTH = 500  # Browsers flatten deeper elements too.


def plain_text(field: str, *, is_html: bool, marks_asked: bool = False) -> str:
    """Drop a field's markup and sounds. `marks_asked` puts marks around the clozes of an exported card."""
    text = _TYPING_BOX.sub("", SOUND.sub("", field))
    return clean_cell(_HtmlText(text, marks_asked).text() if is_html else text)


class _HtmlText(HTMLParser):
    """The visible text of some HTML, with its line breaks, superscripts, subscripts and ruby."""

    def __init__(self, html: str, marks_asked: bool) -> None:
        super().__init__()
        self._marks_asked = marks_asked
        self._pieces: list[str] = []
        self._open: list[tuple[str, str, int]] = []  # each element's tag, role and first piece
        self._tags = Counter[str]()
        self._item_numbers: list[int] = []  # of each open numbered list
        # html.parser would search to the end for each tag or comment that is not closed.
        end = html.rfind(">") + 1
        self.feed(html[:end] + html[end:].replace("<", "&lt;") + ("<!-- -->" if "<!--" in html else ""))
        self.close()
        while self._open:
            self._close_innermost()

    def text(self) -> str:
        lines = (re.sub(" +", " ", line).strip() for line in "".join(self._pieces).split("\n"))
        return "\n".join(line for line in lines if line)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _RUBY_PARTS and self._open and self._open[-1][0] in _RUBY_PARTS:
            self._close_innermost()  # Their end tags are optional.
        if _BLOCKS.fullmatch(tag):
            self._pieces.append("\n")
        if tag == "ol":
            self._item_numbers.append(0)
        elif tag == "li" and self._item_numbers and self._tags["ol"] and not self._tags["ul"]:
            self._item_numbers[-1] += 1
            self._pieces.append(f"{self._item_numbers[-1]}. ")
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        if tag not in _EMPTY and len(self._open) < _MAX_DEPTH:
            self._open.append((tag, self._role_of(tag, dict(attrs)), len(self._pieces)))
            self._tags[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        remaining = self._tags[tag] - 1
        while self._tags[tag] > max(remaining, 0):
            self._close_innermost()
        if _BLOCKS.fullmatch(tag):
            self._pieces.append("\n")

    def handle_data(self, data: str) -> None:
        self._pieces.append(data if self._tags["pre"] else re.sub(r"[\t\n]", " ", data))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Skip Word's `<![if …]>` and the like, on some of which html.parser fails."""
        return self.rawdata.index(">", i) + 1

    def _role_of(self, tag: str, attributes: dict[str, str | None]) -> str:
        classes = (attributes.get("class") or "").split()
        is_hidden = re.search(r"display\s*:\s*none", attributes.get("style") or "", re.IGNORECASE)
        if (
            tag in _UNSEEN + _STRUCK_OUT
            or is_hidden
            or "hidden" in attributes
            or (tag == "a" and "hint" in classes)
        ):
            return "unseen"
        if self._marks_asked and tag == "span" and "cloze" in classes:
            return "asked"
        return tag if tag in ("sup", "sub", "rt") else ""

    def _close_innermost(self) -> None:
        tag, role, start = self._open.pop()
        self._tags[tag] -= 1
        if tag == "ol":
            self._item_numbers.pop()
        if not role:
            return
        inner = "".join(self._pieces[start:])
        if role == "unseen":
            inner = ""
        elif role == "asked":
            inner = ASKED_START + without_marks(inner) + ASKED_END
        elif role == "rt":
            inner = inner.strip() and f"({inner.strip()})"
        elif inner.strip():
            inner = shift_baseline(inner, up=role == "sup")
        self._pieces[start:] = [inner]


def without_marks(text: str) -> str:
    return text.replace(ASKED_START, "").replace(ASKED_END, "")
