"""Excel's two binary formats, through libraries."""

import io

from ..sheet import Sheet
from .collecting import NO_RESULT, Collector
from .number_formats import built_in, general

_LAST_BUILT_IN_FORMAT = 49
_PICTURE_STARTS = (b"\x89PNG\r\n", b"\xff\xd8\xff\xe0")


class Xls:
    def __init__(self, data: bytes) -> None:
        import xlrd

        self._has_pictures = any(start in data for start in _PICTURE_STARTS)
        self._book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        self.names: list[str] = self._book.sheet_names()
        self.visible: list[str] = [sheet.name for sheet in self._book.sheets() if not sheet.visibility]

    def read(self, name: str, most_rows: int) -> Sheet:
        import xlrd

        source, found = self._book.sheet_by_name(name), Collector(bool(self._book.datemode))
        for index in range(source.nrows):
            for column, cell in enumerate(source.row(index)):
                if cell.ctype == xlrd.XL_CELL_TEXT:
                    found.text(index + 1, column, cell.value, self._format(cell.xf_index))
                elif cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    found.number(index + 1, column, cell.value, self._format(cell.xf_index))
                elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                    found.text(index + 1, column, "TRUE" if cell.value else "FALSE")
                elif cell.ctype == xlrd.XL_CELL_ERROR:
                    found.doubt(index + 1, column, NO_RESULT)
            if index in source.rowinfo_map and source.rowinfo_map[index].hidden:
                found.hidden(index + 1)
            if len(found) >= most_rows:
                break
        for top, below, left, beyond in source.merged_cells:
            found.merge(top + 1, below, left, beyond - 1)
        sheet = found.sheet()
        if self._has_pictures:
            sheet.warnings.append("the pictures in an xls file cannot be read. Save it as xlsx.")
        return sheet

    def _format(self, style: int) -> str:
        number = self._book.xf_list[style].format_key
        stated = self._book.format_map.get(number)
        return (
            str(stated.format_str)
            if stated and stated.format_str and number > _LAST_BUILT_IN_FORMAT
            else built_in(number)
        )


class Xlsb:
    def __init__(self, data: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def read(self, name: str, most_rows: int) -> Sheet:
        found = Collector()
        for number, row in enumerate(self._book.get_sheet_by_name(name).to_python(skip_empty_area=False), 1):
            for column, value in enumerate(row):
                found.text(number, column, general(value) if isinstance(value, float) else str(value))
            if len(found) >= most_rows:
                break
        sheet = found.sheet()
        sheet.warnings.append("an xlsb file's number formats and merged cells are not read. Save it as xlsx.")
        return sheet
