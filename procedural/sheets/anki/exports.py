"""Recognising an export, and its `#key:value` lines. Exports from before 2022 have none."""

import re

from procedural.sheets.delimited import read_delimited, sample_lines
from procedural.sheets.headings import SEARCH_ROWS
from procedural.sheets.sheet import Sheet, SheetLine

from .clozes import CLOZE_START
from .notes import convert_notes

_KEYS = "separator|html|tags|columns|notetype|deck|if matches|match scope|(?:notetype|deck|tags|guid) column"
_DIRECTIVE = re.compile(rf"^# *+({_KEYS}) *+:(.*)\n?", re.IGNORECASE | re.MULTILINE)
_TOP_COMMENTS = re.compile(r"(?:#.*\n?|\n)*+")
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_MARKUP = re.compile(r"<br ?/?>|</(div|b|i|u|span|ruby|style)>|<hr id=|<img src=|&nbsp;|\[sound:")
_ANY_HTML = re.compile(r"</?[a-zA-Z][^<>]*+>|<!--|&#?\w++;")


def has_directives(text: str) -> bool:
    return bool(_directives_of(text))


def has_markup(text: str) -> bool:
    """Tell whether the text has Anki's HTML, and is no list of HTML's tags."""
    is_about_html = re.search(r"(?m)(^|\t)<\w+>(\t|$)", text)
    return not is_about_html and bool(_MARKUP.search(text))


def read_export(text: str, most_rows: int) -> Sheet:
    """Read the notes' own fields, without the columns for deck, tags and the like."""
    found = _directives_of(text)
    directives, start = {one[1].lower(): one[2] for one in found}, found[-1].end()
    headings = f"{directives['columns']}\n" if "columns" in directives else ""
    body = headings + text[start:]
    named = directives.get("separator", "")
    delimiter = (
        _SEPARATORS.get(named.strip().lower()) or named.strip(" ")[:1] or named[:1] or _guess_delimiter(body)
    )
    # Blank lines stand in for the directives, so that rows keep their numbers.
    above = "\n" * (text.count("\n", 0, start) - headings.count("\n"))
    sheet = read_delimited(above + body, delimiter, most_rows, quotes_commas=True, quotes_freely=True)
    if len(sheet.lines) == most_rows:
        return sheet  # To be refused. With some rows left out, it would pass for the whole file.
    sheet.has_headings = bool(headings)

    positions = [value.strip() for key, value in directives.items() if key.endswith(" column")]
    extra = {int(position[:9]) - 1 for position in positions if position.isdecimal()} - {-1}
    sheet.lines = [
        _without_columns(line, extra)
        for line in sheet.lines
        if not (line.length == 1 and line.cells[0].startswith("#"))  # a comment
    ]
    said = directives.get("html", "").strip().lower()
    is_html = said != "false" if said else bool(_ANY_HTML.search(body))
    # Only notes are exported with further columns.
    return convert_notes(sheet, most_rows, is_html=is_html, may_be_cards=not (extra or headings))


def convert_bare_export(sheet: Sheet, text: str, most_rows: int) -> Sheet:
    """Convert a sheet without headings or directives, if its clozes or its HTML show that it is Anki's."""
    if len(sheet.lines) == most_rows:
        return sheet
    is_html = has_markup(text)
    if CLOZE_START.search(text):
        sheet.has_headings = False
    elif not (is_html and sheet.delimiter == "\t"):
        return sheet
    if is_html:
        sheet.warnings.append("it looks like an Anki export, so its HTML was turned into plain text.")
    return convert_notes(sheet, most_rows, is_html=is_html, may_be_cards=True)


def _directives_of(text: str) -> list[re.Match[str]]:
    top = _TOP_COMMENTS.match(text)
    return list(_DIRECTIVE.finditer(top[0] if top else ""))


def _guess_delimiter(body: str) -> str:
    """Choose the first that divides every row, in Anki's order."""
    for delimiter in "" if "\t" in body else "|;,":
        if all(line.length != 1 for line in sample_lines(body, delimiter, SEARCH_ROWS)):
            return delimiter
    return "\t"


def _without_columns(line: SheetLine, columns: set[int]) -> SheetLine:
    cells = {
        at - sum(one < at for one in columns): cell for at, cell in line.cells.items() if at not in columns
    }
    return SheetLine(line.number, cells)
