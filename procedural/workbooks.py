"""xlsx, xls and ods files as grids of the text that their cells show."""

import datetime
import io
import re
import warnings
import zipfile
from pathlib import Path

from pixeltools import PixeltoolsError

from .decoding import tidied

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_UNPACKED = 300_000_000
_PLAIN_FORMAT = re.compile(
    r"(?P<before>[$€£¥]?)(?P<grouped>#,##)?(?P<whole>0+)(?:\.(?P<decimals>0+))?(?P<after>%| ?[€£]|)"
)

Grid = list[list[str]]


def read_workbook(path: Path, data: bytes) -> dict[str, Grid]:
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
    return {
        name: [
            [_shown(value, formats.get((name, y, x), "")) for x, value in enumerate(row)]
            for y, row in enumerate(rows)
        ]
        for name, rows in sheets.items()
    }


def _number_formats(data: bytes) -> dict[tuple[str, int, int], str]:
    """calamine reads values only, and would turn the id 007 into 7."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()
            return {
                (sheet.title, cell.row - 1, cell.column - 1): cell.number_format
                for sheet in sheets
                for row in sheet.iter_rows()
                for cell in row
                if isinstance(cell.value, int | float)
            }
    except Exception:  # It is stricter than calamine about other programs' files; the values still stand.
        return {}


def _shown(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if not (form := _PLAIN_FORMAT.fullmatch(re.sub(r'["\\]|_.|;.*', "", number_format))):
            return str(int(value)) if float(value).is_integer() and abs(value) < 1e16 else f"{value:.10g}"
        number = (
            abs(value) * (100 if form["after"] == "%" else 1) * (1 + 1e-15)
        )  # Halves round up, as in Excel.
        whole, point, decimals = (
            f"{number:{',' * bool(form['grouped'])}.{len(form['decimals'] or '')}f}".partition(".")
        )
        return f"{'-' * (value < 0)}{form['before']}{whole.zfill(len(form['whole']))}{point}{decimals}{form['after']}"
    if isinstance(value, datetime.time | datetime.datetime):
        return str(value).removesuffix(":00").removesuffix(" 00:00")
    return tidied(str(value))
