"""What every kind of file is read into."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pixeltools.errors import series
from pixeltools.files import Embedded


class SheetLine(NamedTuple):
    number: int
    """The row's number, as a spreadsheet shows it."""
    cells: dict[int, str]
    """By column, from 0. Empty cells are left out."""
    length: int | None = None
    """In a text file, how many cells were written, empty ones too."""
    stored: Mapping[int, str] = {}
    """In a workbook, the numbers behind the cells, which a format may round or hide."""
    unreadable: Mapping[int, str] = {}
    """In a workbook, what is wrong with each cell that holds something but gives no text."""
    left_out_as: str = ""
    """In a workbook, why a row is no entry, such as "hidden"."""

    @property
    def text(self) -> str:
        """The start of the row, in quotes, for messages."""
        joined = " ".join(", ".join(self.cells.values()).split())
        return repr(joined if len(joined) <= 40 else f"{joined[:39]}…")


@dataclass
class Sheet:
    lines: list[SheetLine] = field(default_factory=list)
    """Only those that hold something."""
    warnings: list[str] = field(default_factory=list)
    """Without the file's name."""
    pictures: dict[tuple[int, int], Embedded] = field(default_factory=dict)
    """By row number and column."""
    delimiter: str | None = None
    has_headings: bool | None = None
    """None unless the file says so itself."""


def clean_cell(cell: str) -> str:
    """Normalise a cell's Unicode, line ends and spaces."""
    cell = unicodedata.normalize("NFC", cell).replace("\r\n", "\n").replace("\xa0", " ")
    cell = cell.strip().strip("\u200b").strip()
    forced_text = re.fullmatch(r'="(.*)"', cell, re.DOTALL)  # Excel's way to keep 007 as it is.
    return forced_text[1].replace('""', '"') if forced_text else cell


def shift_baseline(text: str, *, up: bool) -> str:
    """Write a superscript or a subscript as plain text, since 10³ is not 103."""
    sign, forms = ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻") if up else ("_", "₀₁₂₃₄₅₆₇₈₉₊₋")
    if re.fullmatch(r"[0-9+-]*", text):
        return text.translate(str.maketrans("0123456789+-", forms))
    if up and text in ("st", "nd", "rd", "th", "e", "er", "re", "®", "™"):
        return text
    return f"{sign}{text}" if text.isalnum() else f"{sign}({text})"


def name_rows(numbers: list[int]) -> str:
    """Name rows for a message: "row 3", "rows 3 and 5", or "rows 3, 5, 6 and 40 more"."""
    numbers = list(dict.fromkeys(numbers))  # An Anki note may make several cards.
    if len(numbers) == 1:
        return f"row {numbers[0]}"
    if len(numbers) > 4:
        return f"rows {', '.join(map(str, numbers[:3]))} and {len(numbers) - 3:,} more"
    return f"rows {series(map(str, numbers))}"
