"""Which field of which row each of a workbook's pictures fills."""

from pixeltools.files import Embedded

from .columns import FieldColumns
from .options import Schema
from .sheet import Sheet, SheetLine, name_rows


def pictures_by_row(
    sheet: Sheet, body: list[SheetLine], columns: FieldColumns, schema: Schema
) -> dict[int, dict[str, Embedded]]:
    """Return the pictures by row and field. Their column needs no heading; those over text or far off are unused."""
    fields = {found[0]: kind for kind, found in columns.items()}
    numbers = {line.number for line in body}
    beside = max((column for line in sheet.lines for column in line.cells), default=0) + 1
    with_pictures = {column for number, column in sheet.pictures if number in numbers and column <= beside}
    spare = sorted(with_pictures - fields.keys())
    fields |= zip(spare, (kind for kind in schema.picture_fields if kind not in columns), strict=False)
    for column in spare:
        if column in fields:
            sheet.warnings.append(
                f"the pictures in column {column + 1} are taken as each row's {fields[column]}."
            )
    found: dict[int, dict[str, Embedded]] = {}
    unused = []
    for (number, column), picture in sheet.pictures.items():
        if number in numbers and fields.get(column) in schema.picture_fields:
            found.setdefault(number, {})[fields[column]] = picture
        elif number in numbers and schema.picture_fields:
            unused.append(number)
    if unused:
        sheet.warnings.append(
            f"no use is made of a picture in {name_rows(sorted(set(unused)))}. "
            f"Put it in a column headed {schema.picture_fields[0]!r}."
        )
    return found
