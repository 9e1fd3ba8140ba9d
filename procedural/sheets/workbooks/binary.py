"""Excel's two binary formats. xls needs xlrd: calamine gives no number formats, hidden rows or struck-out text."""

import io
from itertools import pairwise
from typing import Any

import xlrd
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from procedural.sheets.sheet import Sheet

from .builder import SheetBuilder
from .number_formats import format_general
from .xlsx import built_in_format

_LAST_BUILT_IN_FORMAT = 49
_PICTURE_STARTS = (b"\x89PNG\r\n", b"\xff\xd8\xff\xe0")


class XlsWorkbook:
    def __init__(self, data: bytes) -> None:
        self._has_pictures = any(start in data for start in _PICTURE_STARTS)
        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        self.names: list[str] = self._book.sheet_names()
        self.visible: list[str] = [sheet.name for sheet in self._book.sheets() if not sheet.visibility]

    def read(self, name: str, most_rows: int) -> Sheet:
        source, builder = self._book.sheet_by_name(name), SheetBuilder(bool(self._book.datemode))
        for index in range(source.nrows):
            for column, cell in enumerate(source.row(index)):
                if cell.ctype == xlrd.XL_CELL_TEXT:
                    runs = self._runs(source, index, column)
                    builder.add_runs(index + 1, column, runs, self._format(cell.xf_index))
                elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    builder.add_number(index + 1, column, cell.value, self._format(cell.xf_index))
                    if self._book.font_list[self._book.xf_list[cell.xf_index].font_index].struck_out:
                        builder.mark_struck(index + 1, column)
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    builder.add_text(index + 1, column, "TRUE" if cell.value else "FALSE")
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    builder.mark_unreadable(index + 1, column)
            if index in source.rowinfo_map and source.rowinfo_map[index].hidden:
                builder.mark_hidden(index + 1)
            if len(builder) >= most_rows:
                break
        for top, below, left, beyond in source.merged_cells:
            builder.merge(top + 1, below, left, beyond - 1)
        sheet = builder.build()
        if self._has_pictures:
            sheet.warnings.append("the pictures in an xls file cannot be read. Save it as xlsx.")
        return sheet

    def _runs(self, sheet: Any, row: int, column: int) -> list[tuple[str, bool]]:
        """Cut a cell's text where its font changes, and say of each piece whether it is struck out."""
        cell = sheet.cell(row, column)
        starts = [
            (0, self._book.xf_list[cell.xf_index].font_index),
            *sheet.rich_text_runlist_map.get((row, column), ()),
        ]
        return [
            (cell.value[start:end], bool(self._book.font_list[font].struck_out))
            for (start, font), (end, _) in pairwise([*starts, (len(cell.value), 0)])
        ]

    def _format(self, style: int) -> str:
        number = self._book.xf_list[style].format_key
        stated = self._book.format_map.get(number)
        if number > _LAST_BUILT_IN_FORMAT and stated and stated.format_str:
            return str(stated.format_str)
        return built_in_format(number)


class XlsbWorkbook:
    def __init__(self, data: bytes) -> None:
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def read(self, name: str, most_rows: int) -> Sheet:
        builder = SheetBuilder()
        for number, row in enumerate(self._book.get_sheet_by_name(name).to_python(skip_empty_area=False), 1):
            for column, value in enumerate(row):
                text = format_general(value) if isinstance(value, float) else str(value)
                builder.add_text(number, column, text)
            if len(builder) >= most_rows:
                break
        sheet = builder.build()
        sheet.warnings.append(
            "an xlsb file's number formats, merged cells and hidden or struck-out rows are not seen. Save it as xlsx."
        )
        return sheet
