"""Excel's workbooks. openpyxl parses the rows, and the parts around them are read here.

Its `load_workbook` loads every sheet whole, turns numbers into dates, takes an uncalculated formula for an empty cell,
and refuses a whole workbook for one attribute that it does not know.
"""

import io
import posixpath
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import to_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from procedural.sheets.sheet import Sheet, shift_baseline

from .builder import NO_RESULT, SheetBuilder
from .number_formats import REGIONAL_MARK

_USUAL_ROW_HEIGHT = 15  # points
_UNITS_A_POINT = 12_700  # in a drawing
_EMBED, _LINK = f"{{{REL_NS}}}embed", f"{{{REL_NS}}}id"
_TRUE = ("1", "true")
_UNDERLINED = "underlined words are read as plain text"
_PICTURE_IN_CELL = "a picture that is placed in a cell cannot be read. Place it over the cell."
_STRICT_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS.encode(),
}
_BUILT_IN_FORMATS: dict[int, str] = BUILTIN_FORMATS | {
    # Here Excel and LibreOffice differ from the standard.
    14: f"{REGIONAL_MARK}m/d/yyyy",
    22: f"{REGIONAL_MARK}m/d/yyyy h:mm",
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
}


class _CellStyle(NamedTuple):
    number_format: str = "General"
    is_struck: bool = False


class _Run(NamedTuple):
    """A piece of a cell's text in one font."""

    text: str
    is_struck: bool | None = None
    """None if it has the cell's own font."""
    is_underlined: bool = False


class _RowParser(WorkSheetParser):  # type: ignore[misc]
    """openpyxl's parser of rows. A cell that has no result is an error, with the reason as its value."""

    def parse_cell(self, element: Element) -> dict[str, Any]:
        value = element.find("{*}v")
        if value is not None and element.get("t") == "b":
            value.text = "1" if value.text in _TRUE else "0"
        elif value is not None and element.get("t", "n") == "n" and value.text in ("NaN", "INF", "-INF"):
            element.set("t", "e")
        cell: dict[str, Any] = super().parse_cell(element)
        if (inline := element.find("{*}is")) is not None:
            cell["value"] = _read_runs(inline)
        has_no_value = cell["value"] is None and cell["data_type"] != "str"
        if cell["data_type"] == "e" or (has_no_value and element.find("{*}f") is not None):
            cell.update(data_type="e", value=_PICTURE_IN_CELL if element.get("vm") else NO_RESULT)
        return cell


class XlsxWorkbook:
    def __init__(self, data: bytes) -> None:
        self._archive = ZipFile(io.BytesIO(data))
        self._files = {name.lower().replace("\\", "/"): name for name in self._archive.namelist()}
        book = next(iter(self._links("", "officeDocument").values()), "xl/workbook.xml")
        workbook = fromstring(self._read(book))
        self._is_from_1904 = any(one.get("date1904") in _TRUE for one in workbook.iterfind("{*}workbookPr"))
        tables = [fromstring(self._read(part)) for part in self._links(book, "sharedStrings").values()]
        self._strings = [_read_runs(one) for table in tables for one in table.iterfind("{*}si")]
        self._styles = dict(enumerate(self._read_styles(book)))
        parts = self._links(book, "worksheet")
        sheets = [sheet for sheet in workbook.iterfind("{*}sheets/*") if sheet.get(_LINK) in parts]
        self._parts = {sheet.attrib["name"]: parts[sheet.attrib[_LINK]] for sheet in sheets}
        self.names = list(self._parts)
        self.visible = [
            sheet.attrib["name"] for sheet in sheets if sheet.get("state", "visible") == "visible"
        ]

    def read(self, name: str, most_rows: int) -> Sheet:
        builder, heights, merged = SheetBuilder(self._is_from_1904), {}, []
        parser = _RowParser(None, self._strings, data_only=True)
        # Its own loop would also read page headers, views and the like, and complain about them.
        for _, element in iterparse(io.BytesIO(self._read(self._parts[name]))):
            if element.tag == f"{{{SHEET_MAIN_NS}}}mergeCell":
                merged.append(range_boundaries(element.get("ref")))
            elif element.tag == ROW_TAG:
                row, cells = parser.parse_row(element)
                for cell in cells:
                    _add_cell(cell, self._styles.get(cell["style_id"], _CellStyle()), builder)
                heights[row] = float(element.get("ht", _USUAL_ROW_HEIGHT))
                is_flattened = not heights[row] and element.get("customHeight") in _TRUE
                if is_flattened or element.get("hidden") in _TRUE:
                    builder.mark_hidden(row)
                if len(builder) >= most_rows:
                    return builder.build()
                element.clear()
        for drawing in self._links(self._parts[name], "drawing").values():
            self._read_pictures(drawing, heights, builder)
        for left, top, right, bottom in merged:
            builder.merge(top, bottom, left - 1, right - 1)
        return builder.build()

    def _read_pictures(self, drawing: str, heights: dict[int, float], builder: SheetBuilder) -> None:
        images = self._links(drawing, "image")
        for anchor in fromstring(self._read(drawing)):
            start, image = anchor.find("{*}from"), anchor.find(".//{*}blip")
            if start is not None and image is not None and image.get(_EMBED) in images:
                row, column = _row_of(anchor, start, heights), int(start.findtext("{*}col", "0"))
                builder.add_picture(row, column, self._read(images[image.attrib[_EMBED]]))

    def _read_styles(self, book: str) -> Iterator[_CellStyle]:
        for part in self._links(book, "styles").values():
            styles = fromstring(self._read(part))
            codes = {one.get("numFmtId"): one.get("formatCode") for one in styles.iterfind("{*}numFmts/*")}
            strikes = {str(at): one.find("{*}strike") for at, one in enumerate(styles.iterfind("{*}fonts/*"))}
            for style in styles.iterfind("{*}cellXfs/*"):
                number, strike = style.get("numFmtId", "0"), strikes.get(style.get("fontId", ""))
                is_struck = strike is not None and strike.get("val", "1") in _TRUE
                yield _CellStyle(codes.get(number) or built_in_format(int(number)), is_struck)

    def _links(self, part: str, kind: str) -> dict[str, str]:
        """Return the parts of one kind that a part refers to, by the reference's id."""
        folder, name = posixpath.split(part)
        path = posixpath.join(folder, "_rels", f"{name}.rels")
        targets = {
            link.get("Id", ""): posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
            .lower()
            .lstrip("/")
            for link in (fromstring(self._read(path)) if path in self._files else ())
            if link.get("Type", "").endswith(f"/{kind}")
        }
        return {link: target for link, target in targets.items() if target in self._files}

    def _read(self, part: str) -> bytes:
        """Read a part. One that Excel saved as "Strict Open XML" gets the usual namespaces."""
        data = self._archive.read(self._files[part])
        for strict, usual in _STRICT_NAMESPACES.items():
            data = data.replace(strict, usual)
        return data


def built_in_format(number: int) -> str:
    return _BUILT_IN_FORMATS.get(number, "[unknown]")


def _add_cell(cell: dict[str, Any], style: _CellStyle, builder: SheetBuilder) -> None:
    row, column, value = cell["row"], cell["column"] - 1, cell["value"]
    if cell["data_type"] == "e":
        builder.mark_unreadable(row, column, value)
    elif isinstance(value, str | list):
        runs = [_Run(_unescape(value))] if isinstance(value, str) else value
        pieces = [(run.text, style.is_struck if run.is_struck is None else run.is_struck) for run in runs]
        builder.add_runs(row, column, pieces, style.number_format)
        if any(run.is_underlined for run in runs):
            builder.warn(row, column, _UNDERLINED)
    elif isinstance(value, bool):
        builder.add_text(row, column, "TRUE" if value else "FALSE")
    elif value is not None:
        number = to_excel(value) if cell["data_type"] == "d" else value
        builder.add_number(row, column, float(number), style.number_format)
    if style.is_struck and cell["data_type"] in ("b", "d", "n"):
        builder.mark_struck(row, column)


def _read_runs(string: Element) -> list[_Run]:
    """Read a shared or inline string. openpyxl's reader drops every `x005F_`, so its text cannot be unescaped."""
    runs = []
    for run in (string, *string.iterfind("{*}r")):
        text, font = _unescape(run.findtext("{*}t", "")), run.find("{*}rPr")
        if font is None:
            runs.append(_Run(text))
            continue
        marks = {mark.tag.rpartition("}")[2]: mark.get("val", "1") for mark in font}
        if marks.get("vertAlign") in ("superscript", "subscript"):
            text = shift_baseline(text, up=marks["vertAlign"] == "superscript")
        runs.append(_Run(text, marks.get("strike") in _TRUE, marks.get("u", "none") != "none"))
    return runs


def _unescape(text: str) -> str:
    """Decode Excel's `_x000D_`. A character beyond the first 65,536 is written as two of them."""
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _row_of(anchor: Element, start: Element, heights: dict[int, float]) -> int:
    """Find a picture's row. One that was dropped a little too high starts in the row above, but lies in its own."""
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
