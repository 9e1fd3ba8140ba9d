"""Anki's text exports: a few `#key:value` lines, then notes whose fields may be HTML."""

import re
from html.parser import HTMLParser

from .delimited import read_delimited
from .sheet import Sheet, SheetLine, clean_cell, name_rows, shift_baseline

_DIRECTIVE = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column):(.*)\n?"
)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_MEDIA = re.compile(r"<img\b[^<>]*>|\[sound:[^]\n]*]", re.IGNORECASE)
_BLOCK_TAGS = ("br", "div", "p", "li", "td", "th", "tr")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::([^{}]*))?}}")


def is_export(text: str) -> bool:
    return bool(_DIRECTIVE.match(text))


def has_markup(text: str) -> bool:
    """Tell whether the text has Anki's HTML. Exports from before 2022 have no directives to say so."""
    is_about_html = re.search(r"(?m)(^|\t)<\w+>(\t|$)", text)
    return not is_about_html and bool(re.search(r"<br ?/?>|</(div|b|i|span)>|&nbsp;|\[sound:", text))


def read_export(text: str, most_rows: int) -> Sheet:
    """Read the notes' own fields, without the columns for deck, tags and the like."""
    directives, start = {}, 0
    while found := _DIRECTIVE.match(text, start):
        directives[found[1]], start = found[2], found.end()
    named = directives.get("separator", "tab")
    delimiter = _SEPARATORS.get(named.strip().lower(), named[:1] or "\t")
    # Blank lines stand in for the directives, so that rows keep their numbers.
    headings = f"{directives['columns']}\n" if "columns" in directives else ""
    above = "\n" * (text.count("\n", 0, start) - headings.count("\n"))
    sheet = read_delimited(above + headings + text[start:], delimiter, most_rows, quotes_commas=True)
    sheet.has_headings = None if headings else False

    positions = [value.strip() for key, value in directives.items() if key.endswith(" column")]
    extra = [int(position) - 1 for position in positions if position.isdecimal()]
    for index, line in enumerate(sheet.lines):
        own = {
            at - sum(other < at for other in extra): cell
            for at, cell in line.cells.items()
            if at not in extra
        }
        sheet.lines[index] = SheetLine(line.number, own)
    return convert_to_plain_text(sheet, is_html=directives.get("html", "").strip().lower() != "false")


def convert_to_plain_text(sheet: Sheet, *, is_html: bool) -> Sheet:
    """Drop the sheet's media and HTML in place, and turn each cloze note into a question and its answer."""
    with_media = [line.number for line in sheet.lines if any(map(_MEDIA.search, line.cells.values()))]
    if with_media:
        sheet.warnings.append(f"the pictures and sounds of {name_rows(with_media)} were left out.")
    for index, line in enumerate(sheet.lines):
        cells = {column: _MEDIA.sub("", cell) for column, cell in line.cells.items()}
        cells = {
            column: clean_cell(_HtmlText(cell).text if is_html else cell) for column, cell in cells.items()
        }
        while gaps := _CLOZE.findall(cells.get(0, "")):  # From the innermost outward.
            question = _CLOZE.sub(lambda gap: f"[{gap[2] or '…'}]", cells[0])
            answers = ", ".join(answer for answer, _ in gaps)
            cells |= {0: question, 1: f"{answers}\n{cells.get(1, '')}".strip()}
        sheet.lines[index] = line._replace(cells={column: cell for column, cell in cells.items() if cell})
    return sheet


class _HtmlText(HTMLParser):
    """A field's HTML as plain text, with its line breaks, superscripts and subscripts."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self._last_tag = "", ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, _: object) -> None:
        self.handle_endtag(tag)
        self._last_tag = tag

    def handle_endtag(self, tag: str) -> None:
        self._last_tag = ""
        if tag in _BLOCK_TAGS and not self.text.endswith("\n"):
            self.text += "\n"

    def handle_data(self, data: str) -> None:
        if self._last_tag in ("sup", "sub"):
            data = shift_baseline(data, up=self._last_tag == "sup")
        self.text += data.lstrip(" \t\n") if self.text.endswith("\n") else data
