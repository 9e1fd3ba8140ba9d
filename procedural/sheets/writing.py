"""Writing rows as CSV: a new file, or changes to one that keep all else in it."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from .sheet import clean_cell

# A formula, or what a spreadsheet would turn into a number or a date: 007, +1 and 1/2.
_NOT_READ_AS_TEXT = re.compile(r"[=+@]|-(?![\d.]+$)|0\d+$|\d+[/-]\d+$")


def as_text(cell: str) -> str:
    """Write a cell so that a spreadsheet shows it as typed. `clean_cell` reads it back."""
    cell = cell.strip()
    return '="' + cell.replace('"', '""') + '"' if _NOT_READ_AS_TEXT.match(cell) else cell


def write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """Return the rows as UTF-8, with the byte-order mark by which Excel knows it."""
    return "".join(_record(list(map(as_text, row)), ",", "\r\n") for row in rows).encode(
        "utf-8-sig", "replace"
    )


def rewrite_rows(
    data: bytes,
    encoding: str,
    delimiter: str,
    changed: Mapping[int, Sequence[str] | None],
    added: Iterable[Sequence[str]],
    *,
    read_as: Mapping[int, Sequence[str]] = {},
    is_plain: bool = False,
) -> bytes | None:
    """Change rows by their numbers, remove those that are None, and add others at the end.

    All other rows keep their bytes, and all other cells their text. Return None if the file cannot be written so,
    or if a row that changes holds more than it was `read_as`, such as markup. A plain list gets no quotes.
    """
    try:
        text = data.decode(encoding)
        if text.encode(encoding) != data:
            return None
        mark = codecs.BOM_UTF8.decode() if text.startswith("\ufeff") else ""
        line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"

        def record(old: list[str], new: Sequence[str]) -> str:
            if is_plain:
                return delimiter.join(_merged(old, new, str.strip)) + line_end
            return _record(_merged(old, new, as_text), delimiter, line_end)

        parts = []
        for number, (written, cells) in enumerate(_records(text.removeprefix(mark), delimiter), 1):
            if number not in changed:
                parts.append(written if written.endswith(("\r", "\n")) else written + line_end)
            elif any(
                clean_cell(raw) != read for raw, read in zip(cells, read_as.get(number, ()), strict=False)
            ):
                return None
            elif (row := changed[number]) is not None:
                parts.append(record(cells, row))
        parts += [record([], row) for row in added]
        return "".join([mark, *parts]).encode(encoding)
    except (UnicodeError, csv.Error):
        return None


def _merged(old: list[str], new: Sequence[str], write: Callable[[str], str]) -> list[str]:
    cells = old + [""] * (len(new) - len(old))
    for at, cell in enumerate(new):
        if clean_cell(cells[at]) != cell:
            cells[at] = write(cell)
    return cells


def _records(text: str, delimiter: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each row as it is written, and its cells."""
    lines, start = io.StringIO(text, newline="").readlines(), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    for cells in reader:
        yield "".join(lines[start : reader.line_num]), cells
        start = reader.line_num


def _record(cells: list[str], delimiter: str, line_end: str) -> str:
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerow(cells)
    return output.getvalue().removesuffix("\r\n") + line_end
