"""OpenDocument workbooks. They store the text that each cell shows beside its value."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from ..sheet import Sheet, shifted
from .collecting import NO_RESULT, Collector

_TABLE, _TEXT, _OFFICE, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "text", "office", "style")
)
_LINK = "{http://www.w3.org/1999/xlink}href"
_MOST_COLUMNS = 1024
_MOST_SPACES = 100

_Span = tuple[int, int, int, int]
"""The first and last row, and the first and last column."""


class Ods:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self.names: list[str] = []
        self.visible: list[str] = []
        self._is_raised: dict[str, bool] = {}  # For each style of text that is off the baseline.
        hidden_styles = set()
        for event, element in self._events():
            if event == "end" and element.tag == f"{_STYLE}style":
                if any(child.get(f"{_TABLE}display") == "false" for child in element):
                    hidden_styles.add(element.get(f"{_STYLE}name"))
                for child in element:
                    position = child.get(f"{_STYLE}text-position", "0")
                    if not position.startswith("0"):
                        self._is_raised[element.attrib[f"{_STYLE}name"]] = not position.startswith(
                            ("sub", "-")
                        )
            elif event == "start" and element.tag == f"{_TABLE}table":
                self.names.append(element.get(f"{_TABLE}name", ""))
                if element.get(f"{_TABLE}style-name") not in hidden_styles:
                    self.visible.append(self.names[-1])

    def read(self, name: str, most_rows: int) -> Sheet:
        found, number, current = Collector(), 1, None
        merged: list[_Span] = []
        for event, element in self._events():
            if element.tag == f"{_TABLE}table":
                if current == name:
                    break
                current = element.get(f"{_TABLE}name") if event == "start" else None
            elif current != name or event == "start":
                continue
            elif element.tag == f"{_TABLE}shapes" and element.find(".//{*}image") is not None:
                found.doubt(1, 0, "a picture that is anchored to the page is not used; anchor it to its cell")
            elif element.tag == f"{_TABLE}table-row":
                repeats = int(element.get(f"{_TABLE}number-rows-repeated", 1))
                for row in range(number, number + repeats):
                    before = len(found)
                    merged += self._read_row(element, row, found)
                    if len(found) == before or len(found) >= most_rows:
                        break
                number += repeats
                if len(found) >= most_rows:
                    break
        for span in merged:
            found.merge(*span)
        return found.sheet()

    def _read_row(self, row: Element, number: int, found: Collector) -> list[_Span]:
        """Returns its merged cells."""
        start, merged = 0, []
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if cell.tag == f"{_TABLE}table-cell":
                for column in (
                    range(start, min(start + repeats, _MOST_COLUMNS)) if len(cell) or repeats == 1 else ()
                ):
                    self._read_cell(cell, number, column, found)
                rows, columns = (
                    int(cell.get(f"{_TABLE}number-{what}-spanned", 1)) for what in ("rows", "columns")
                )
                if rows * columns > 1:
                    merged.append((number, number + rows - 1, start, start + columns - 1))
            start += repeats
        if row.get(f"{_TABLE}visibility", "visible") != "visible":
            found.hidden(number)
        return merged

    def _read_cell(self, cell: Element, row: int, column: int, found: Collector) -> None:
        paragraphs = cell.findall(f"{_TEXT}p")
        if any(key.endswith("}value-type") and value == "error" for key, value in cell.attrib.items()):
            found.doubt(row, column, NO_RESULT)
        elif paragraphs:
            found.text(
                row, column, "\n".join(_text_of(paragraph, self._is_raised) for paragraph in paragraphs)
            )
            if value := cell.get(f"{_OFFICE}value"):
                found.store(row, column, float(value))
        elif value := cell.get(f"{_OFFICE}value"):  # Some libraries write no text.
            found.number(row, column, float(value), "General")
        else:
            values = (cell.get(f"{_OFFICE}{kind}-value", "") for kind in ("string", "date", "boolean"))
            found.text(row, column, "".join(values))
        for image in cell.iterfind(".//{*}frame/{*}image[1]"):
            if image.get(_LINK) in self._archive.namelist():
                found.picture(row, column, self._archive.read(image.attrib[_LINK]))

    def _events(self) -> Iterator[tuple[str, Element]]:
        with self._archive.open("content.xml") as file:
            for event, element in iterparse(file, ("start", "end")):
                yield event, element
                if event == "end" and element.tag == f"{_TABLE}table-row":
                    element.clear()


def _text_of(element: Element, is_raised: dict[str, bool]) -> str:
    if element.tag == f"{_TEXT}s":
        return " " * min(int(element.get(f"{_TEXT}c", 1)), _MOST_SPACES)
    if special := {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag):
        return special
    text = (element.text or "") + "".join(
        _text_of(child, is_raised) + (child.tail or "") for child in element
    )
    style = element.get(f"{_TEXT}style-name", "")
    return shifted(text, up=is_raised[style]) if style in is_raised else text
