"""Excel's workbooks, read from their XML in one pass.

calamine gives no number formats, and fills in every cell up to the last. openpyxl gives merged cells and pictures
only when it loads all sheets whole.
"""

import posixpath
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from procedural.sheets.sheet import Sheet, shifted

from .collecting import Collector
from .number_formats import built_in

_USUAL_ROW_HEIGHT = 15  # points
_UNITS_A_POINT = 12_700  # in a drawing
_UNDERLINED = "underlined words are read as plain text"
_PICTURE_IN_CELL = "a picture that is placed in a cell cannot be read. Place it over the cell."


class _Style(NamedTuple):
    number_format: str
    is_struck: bool


class _Text(NamedTuple):
    runs: Sequence[tuple[str, bool | None]]
    """Each piece, and whether it is struck out. None leaves that to the cell's font."""
    is_underlined: bool = False
    """Whether some of its words are, which may change what it means."""


_PLAIN = _Style("General", is_struck=False)


class Xlsx:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._files = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        main = next(iter(self._linked("", "officeDocument").values()), "xl/workbook.xml")
        self._main, book, parts = main, self._xml(main), self._linked(main, "worksheet")
        sheets = [sheet for sheet in book.iterfind(".//{*}sheet") if _attribute(sheet, "id") in parts]
        self._parts = {sheet.attrib["name"]: parts[_attribute(sheet, "id")] for sheet in sheets}
        self.names = list(self._parts)
        self.visible = [
            sheet.attrib["name"] for sheet in sheets if sheet.get("state", "visible") == "visible"
        ]
        self._from_1904 = any(_is_set(one, "date1904") for one in book.iterfind("{*}workbookPr"))

    def read(self, name: str, most_rows: int) -> Sheet:
        from openpyxl.utils import range_boundaries

        found, number, merged = Collector(self._from_1904), 0, []
        heights: dict[int, float] = {}
        for element in self._elements(self._parts[name], "row", "mergeCell"):
            if _name(element) == "mergeCell":
                merged.append(range_boundaries(element.attrib["ref"]))
                continue
            number = int(element.get("r", number + 1))
            if "ht" in element.attrib:
                heights[number] = float(element.attrib["ht"])
            self._read_row(element, number, found)
            if len(found) >= most_rows:
                return found.sheet()
        for drawing in self._linked(self._parts[name], "drawing").values():
            self._read_pictures(drawing, heights, found)
        for left, top, right, bottom in merged:
            found.merge(top, bottom, left - 1, right - 1)
        return found.sheet()

    def _read_row(self, row: Element, number: int, found: Collector) -> None:
        from openpyxl.utils import column_index_from_string
        from openpyxl.utils.datetime import to_excel

        column = -1
        for cell in row.iterfind("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789").strip("$")
            column = column_index_from_string(letters) - 1 if letters else column + 1
            if not len(cell):
                continue
            kind, value = cell.get("t", "n"), cell.findtext("{*}v", "")
            style = self._styles.get(int(cell.get("s", 0)), _PLAIN)
            if kind == "inlineStr":
                for item in cell.iterfind("{*}is"):
                    _add_text(_text_of(item), number, column, style, found)
            elif kind == "e" and cell.get("vm"):
                found.unreadable(number, column, _PICTURE_IN_CELL)
            elif kind == "e" or (not value and kind != "str" and cell.find("{*}f") is not None):
                found.unreadable(number, column)
            elif not value:
                continue
            elif kind in ("s", "str"):
                text = self._strings[int(value)] if kind == "s" else _Text([(value, None)])
                _add_text(text, number, column, style, found)
            elif kind == "b":
                found.text(number, column, "TRUE" if value in ("1", "true") else "FALSE")
            else:
                amount = to_excel(datetime.fromisoformat(value.rstrip("Z"))) if kind == "d" else float(value)
                found.number(number, column, amount, style.number_format)
            if style.is_struck and kind in ("b", "d", "n"):
                found.struck(number, column)
        if _is_set(row, "hidden") or (_is_set(row, "customHeight") and float(row.get("ht", 1)) == 0):
            found.hidden(number)

    def _read_pictures(self, drawing: str, heights: dict[int, float], found: Collector) -> None:
        images = self._linked(drawing, "image")
        for anchor in self._xml(drawing):
            start, image = anchor.find("{*}from"), anchor.find(".//{*}blip")
            if start is None or image is None or _attribute(image, "embed") not in images:
                continue
            row = _row_of(anchor, start, heights)
            data = self._archive.read(self._files[images[_attribute(image, "embed")].lower()])
            found.picture(row, int(start.findtext("{*}col", "0")), data)

    @cached_property
    def _strings(self) -> list[_Text]:
        parts = self._linked(self._main, "sharedStrings").values()
        return [_text_of(item) for part in parts for item in self._elements(part, "si")]

    @cached_property
    def _styles(self) -> dict[int, _Style]:
        for part in self._linked(self._main, "styles").values():
            styles = self._xml(part)
            own = {one.get("numFmtId"): one.get("formatCode") for one in styles.iterfind("{*}numFmts/*")}
            fonts = enumerate(styles.iterfind("{*}fonts/*"))
            struck = {str(number) for number, font in fonts if _is_on(font.find("{*}strike"))}
            used = [(one.get("numFmtId", "0"), one.get("fontId")) for one in styles.iterfind("{*}cellXfs/*")]
            return {
                style: _Style(own.get(number) or built_in(int(number)), font in struck)
                for style, (number, font) in enumerate(used)
            }
        return {}

    def _linked(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by the reference's id."""
        folder, name = posixpath.split(part)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        found = {}
        for link in self._xml(links) if links.lower() in self._files else ():
            target = posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
            if link.get("Type", "").endswith(f"/{kind}") and target.lower() in self._files:
                found[link.attrib["Id"]] = target
        return found

    def _xml(self, part: str) -> Element:
        return fromstring(self._archive.read(self._files[part.lower()]))

    def _elements(self, part: str, *names: str) -> Iterator[Element]:
        """One at a time, so that a long part is never held whole."""
        with self._archive.open(self._files[part.lower()]) as file:
            for _, element in iterparse(file):
                if _name(element) in names:
                    yield element
                    element.clear()


def _row_of(anchor: Element, start: Element, heights: dict[int, float]) -> int:
    """A picture that was dropped a little too high starts low in the row above, but lies mostly in its own."""
    row = int(start.findtext("{*}row", "0")) + 1
    height = heights.get(row, _USUAL_ROW_HEIGHT)
    in_first = height - int(start.findtext("{*}rowOff", "0")) / _UNITS_A_POINT
    in_second = 0.0
    if (size := anchor.find("{*}ext")) is not None:
        in_second = int(size.get("cy", 0)) / _UNITS_A_POINT - in_first
    elif (last := int(anchor.findtext("{*}to/{*}row", "0")) + 1) > row:
        in_last = int(anchor.findtext("{*}to/{*}rowOff", "0")) / _UNITS_A_POINT
        in_second = in_last if last == row + 1 else heights.get(row + 1, _USUAL_ROW_HEIGHT)
    return row + 1 if in_first < min(height / 2, in_second) else row


def _name(element: Element) -> str:
    """Without its namespace, which strict and transitional files spell differently."""
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.attrib.items() if key.endswith(f"}}{name}")), "")


def _is_set(element: Element, name: str) -> bool:
    return element.get(name) in ("1", "true")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false", "none")


def _add_text(text: _Text, row: int, column: int, style: _Style, found: Collector) -> None:
    runs = [(part, style.is_struck if is_struck is None else is_struck) for part, is_struck in text.runs]
    found.runs(row, column, runs, style.number_format)
    if text.is_underlined:
        found.doubt(row, column, _UNDERLINED)


def _text_of(item: Element) -> _Text:
    """Without the reading aids that Japanese Excel stores beside it."""
    from openpyxl.utils.escape import unescape

    runs: list[tuple[str, bool | None]] = [(unescape(item.findtext("{*}t", "")), None)]
    for run in item.iterfind("{*}r"):
        part, shift = unescape(run.findtext("{*}t", "")), run.find("{*}rPr/{*}vertAlign")
        way = "baseline" if shift is None else shift.get("val")
        is_struck = None if run.find("{*}rPr") is None else _is_on(run.find("{*}rPr/{*}strike"))
        runs.append((part if way == "baseline" else shifted(part, up=way == "superscript"), is_struck))
    return _Text(runs, any(map(_is_on, item.iterfind("{*}r/{*}rPr/{*}u"))))
