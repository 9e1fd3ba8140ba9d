"""xlsx, xls and ods files as grids of the text that their cells show."""

import datetime
import io
import re
import warnings
import zipfile
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from pixeltools import PixeltoolsError

from .decoding import tidied

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_UNPACKED = 300_000_000
_PLAIN_FORMAT = re.compile(
    r"(?P<before>[^#0?]*)(?P<grouped>#,##)?(?P<whole>0+)(?:\.(?P<decimals>0+))?(?P<after>[^#0?]*)"
)

Grid = list[list[str]]


class Sheet(NamedTuple):
    grid: Grid
    warnings: list[str]


def read_workbook(path: Path, data: bytes) -> dict[str, Sheet]:
    """The visible sheets."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist() if data.startswith(ZIP) else []
        if sum(part.file_size for part in parts) > _MOST_UNPACKED:
            raise PixeltoolsError(
                f"{path} unpacks to over {_MOST_UNPACKED // 10**6} MB. Save the one sheet as CSV."
            )
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if (sheet.visible, sheet.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet)
        }
    except (CalamineError, zipfile.BadZipFile, OSError) as error:
        advice = "Save it as xlsx or CSV, without a password."
        raise PixeltoolsError(f"{path} cannot be read as a workbook ({error}). {advice}") from None
    formats = _number_formats(data) if any(part.filename == "xl/styles.xml" for part in parts) else {}
    return {name: _as_shown(path, name, rows, formats) for name, rows in sheets.items()}


def _as_shown(
    path: Path, name: str, rows: list[list[Any]], formats: dict[tuple[str, int, int], str]
) -> Sheet:
    grid, blank, unformatted = [], [], []
    for y, row in enumerate(rows):
        cells = []
        for x, value in enumerate(row):
            code = formats.get((name, y, x), "")
            formatted = _formatted(value, code.lstrip("="))
            cells.append(formatted or _shown(value))
            if code.startswith("=") and value == "":
                blank.append(f"row {y + 1}, column {x + 1}")
            elif not formatted and isinstance(value, float) and code.lstrip("=") not in ("", "General", "@"):
                unformatted.append(f"row {y + 1}, column {x + 1}")
        grid.append(cells)
    notes = {
        "an error or a formula with no result is read as empty": blank,
        "a number format is not applied": unformatted,
    }
    return Sheet(
        grid,
        [
            f"{path.name}: {note}, in {len(at)} of its cells, first in {at[0]}."
            for note, at in notes.items()
            if at
        ],
    )


def _number_formats(data: bytes) -> dict[tuple[str, int, int], str]:
    """calamine reads values only, and would turn the id 007 into 7. A formula or an error is marked with "="."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()
            return {
                (sheet.title, cell.row - 1, cell.column - 1): "=" * (cell.data_type in "fe")
                + cell.number_format
                for sheet in sheets
                for row in sheet.iter_rows()
                for cell in row
                if cell.value is not None and cell.data_type in "nfe"
            }
    except Exception:  # It is stricter than calamine about other programs' files; the values still stand.
        return {}


def _formatted(value: object, code: str) -> str:
    """A number in a plain or fractional format, with its currency or unit. Empty for anything else."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    code, sign = re.sub(r'\[\$([^]-]*)[^]]*\]|\[.*?\]|["\\]|[_*].|;.*', r"\1", code), "-" * (value < 0)
    if fraction := re.fullmatch(r"# \?+/(\?+)", code):
        whole, part = divmod(Fraction(abs(value)).limit_denominator(10 ** len(fraction[1]) - 1), 1)
        return sign + (" ".join(str(one) for one in (whole, part) if one) or "0")
    if not (form := _PLAIN_FORMAT.fullmatch(code)):
        return ""
    number = abs(value) * (100 if "%" in code else 1) * (1 + 1e-15)  # Halves round up, as in Excel.
    digits, point, decimals = (
        f"{number:{',' * bool(form['grouped'])}.{len(form['decimals'] or '')}f}".partition(".")
    )
    before = form["before"].lstrip("+") if sign else form["before"]
    return f"{sign}{before}{digits.zfill(len(form['whole']))}{point}{decimals}{form['after']}".strip()


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < 1e16 else f"{value:.10g}"
    if isinstance(value, datetime.time | datetime.datetime | datetime.timedelta):
        return str(value).removesuffix(":00").removesuffix(" 00:00")
    return tidied(str(value))
