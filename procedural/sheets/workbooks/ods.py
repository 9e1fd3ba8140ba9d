"""OpenDocument workbooks, read from their XML, which stores the text that each cell shows beside its value.

calamine gives only the values: no shown text, hidden rows, struck-out text, merged cells or pictures.
"""

from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from pixeltools import PixeltoolsError
from procedural.sheets.sheet import Sheet, shift_baseline

from .builder import SheetBuilder

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)
_DEFAULT_STYLE = f"{_TABLE}default-cell-style-name"
_LINK = "{http://www.w3.org/1999/xlink}href"
_PICTURE_ON_PAGE = "a picture that is anchored to the page is not used; anchor it to its cell"
_MAX_COLUMNS = 1024
_MAX_SPACES = 100
_MAX_REPEATED = 100_000  # cells, of which a long one counts as several
_CHARACTERS_A_CELL = 200

_MergedRange = tuple[int, int, int, int]
"""The first and last row, and the first and last column."""


class OdsWorkbook:
    def __init__(self, archive: ZipFile) -> None:
        self._archive, self._picture = archive, cache(archive.read)
        self.names: list[str] = []
        self.visible: list[str] = []
        self._is_raised: dict[str, bool] = {}  # For each style of text that is off the baseline.
        self._is_struck: dict[str, bool] = {}  # For each style that says so.
        self._repeated = 0
        self._hidden_styles: set[str] = set()
        for event, element in self._events():
            if event == "end" and element.tag == f"{_STYLE}style":
                self._read_style(element)
            elif event == "start" and element.tag == f"{_TABLE}table":
                self.names.append(element.get(f"{_TABLE}name", ""))
                if element.get(f"{_TABLE}style-name") not in self._hidden_styles:
                    self.visible.append(self.names[-1])

    def _read_style(self, style: Element) -> None:
        name = style.get(f"{_STYLE}name", "")
        properties = {key: value for child in style for key, value in child.items()}
        if properties.get(f"{_TABLE}display") == "false":
            self._hidden_styles.add(name)
        strike = f"{_STYLE}text-line-through"
        if line := properties.get(f"{strike}-style", properties.get(f"{strike}-type")):
            self._is_struck[name] = line != "none"
        if not (position := properties.get(f"{_STYLE}text-position", "0")).startswith("0"):
            self._is_raised[name] = not position.startswith(("sub", "-"))

    def read(self, name: str, most_rows: int) -> Sheet:
        builder, number, current = SheetBuilder(), 1, None
        merged: list[_MergedRange] = []
        column_styles: list[str] = []
        for event, element in self._events():
            if element.tag == f"{_TABLE}table":
                if current == name:
                    break
                current = element.get(f"{_TABLE}name") if event == "start" else None
            elif current != name or event == "start":
                continue
            elif element.tag == f"{_TABLE}shapes" and element.find(".//{*}image") is not None:
                builder.warn(1, 0, _PICTURE_ON_PAGE)
            elif element.tag == f"{_TABLE}table-column":
                repeats = min(_count(element, "columns-repeated"), _MAX_COLUMNS - len(column_styles))
                column_styles += [element.get(_DEFAULT_STYLE, "")] * repeats
            elif element.tag == f"{_TABLE}table-row":
                repeats = _count(element, "rows-repeated")
                for row in range(number, number + repeats):
                    before = len(builder)
                    merged += self._read_row(element, row, builder, column_styles, is_repeat=row > number)
                    if len(builder) == before or len(builder) >= most_rows:
                        break
                number += repeats
                if len(builder) >= most_rows:
                    break
        for span in merged:
            builder.merge(*span)
        return builder.build()

    def _read_row(
        self, row: Element, number: int, builder: SheetBuilder, column_styles: list[str], *, is_repeat: bool
    ) -> list[_MergedRange]:
        """Add a row's cells, and return its merged ones."""
        start, merged = 0, []
        for cell in row:
            repeats = _count(cell, "columns-repeated")
            if cell.tag == f"{_TABLE}table-cell" and (len(cell) or repeats == 1):
                for column in range(start, min(start + repeats, _MAX_COLUMNS)):
                    if is_repeat or column > start:
                        self._count_repeat(cell)
                    usual = row.get(_DEFAULT_STYLE) or "".join(column_styles[column : column + 1])
                    self._read_cell(cell, number, column, cell.get(f"{_TABLE}style-name", usual), builder)
                rows, columns = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                if rows * columns > 1:
                    merged.append((number, number + rows - 1, start, start + columns - 1))
            start += repeats
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            builder.mark_hidden(number)
        return merged

    def _count_repeat(self, cell: Element) -> None:
        """Refuse too many repeats, since a few bytes can repeat a cell a billion times."""
        self._repeated += sum(
            1 + len(f"{part.text}{part.tail}") // _CHARACTERS_A_CELL for part in cell.iter()
        )
        if self._repeated > _MAX_REPEATED * 2:  # A plain cell is two elements.
            raise PixeltoolsError(
                f"it repeats cells over {_MAX_REPEATED:,} times. Delete the filler, or save it as CSV."
            )

    def _read_cell(self, cell: Element, row: int, column: int, style: str, builder: SheetBuilder) -> None:
        paragraphs, value = cell.findall(f"{_TEXT}p"), cell.get(f"{_OFFICE}value")
        is_struck = self._is_struck.get(style, False)
        other = "".join(cell.get(f"{_OFFICE}{kind}-value", "") for kind in ("string", "date", "boolean"))
        kinds = {kind for key, kind in cell.attrib.items() if key.endswith("}value-type")}
        has_result = paragraphs or value or other or "string" in kinds
        if "error" in kinds or (f"{_TABLE}formula" in cell.attrib and not has_result):
            builder.mark_unreadable(row, column)
        elif paragraphs:
            runs = [run for one in paragraphs for run in (*self._runs(one, is_struck), ("\n", False))]
            builder.add_runs(row, column, runs[:-1])
            if value:
                builder.store_number(row, column, float(value))
        elif value:  # Some libraries write no text.
            builder.add_number(row, column, float(value), "General")
            if is_struck:
                builder.mark_struck(row, column)
        else:
            builder.add_runs(row, column, [(other, is_struck)])
        for image in cell.iterfind(".//{*}frame/{*}image[1]"):
            if image.get(_LINK) in self._archive.namelist():
                builder.add_picture(row, column, self._picture(image.attrib[_LINK]))

    def _events(self) -> Iterator[tuple[str, Element]]:
        with self._archive.open("content.xml") as file:
            for event, element in iterparse(file, ("start", "end")):
                yield event, element
                if event == "end" and element.tag == f"{_TABLE}table-row":
                    element.clear()

    def _runs(self, element: Element, is_struck: bool) -> list[tuple[str, bool]]:
        """Cut an element's text into pieces, each with whether it is struck out."""
        style = element.get(f"{_TEXT}style-name", "")
        is_struck = self._is_struck.get(style, is_struck)
        if element.tag == f"{_TEXT}s":
            return [(" " * min(int(element.get(f"{_TEXT}c", 1)), _MAX_SPACES), is_struck)]
        if special := {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag):
            return [(special, is_struck)]
        runs = [(element.text or "", is_struck)]
        for child in element:
            runs += [*self._runs(child, is_struck), (child.tail or "", is_struck)]
        if style in self._is_raised:
            return [(shift_baseline("".join(text for text, _ in runs), up=self._is_raised[style]), is_struck)]
        return runs


def _count(element: Element, name: str) -> int:
    return int(element.get(f"{_TABLE}number-{name}", 1))
