"""What a command asks of a sheet, and what its user says about it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

IGNORE = "ignore"

Columns = Mapping[str, str | int | Sequence[str | int]]
"""For each field, a heading or a position from 1. `IGNORE` takes any number of them."""


class SheetOptions(NamedTuple):
    columns: Columns | None = None
    encoding: str | None = None
    no_header: bool = False


class Schema(NamedTuple):
    fields: Mapping[str, Sequence[str]]
    """Each field's usual headings, the best first. A plain list fills the first field."""
    essential: tuple[str, ...]
    """A sheet needs one of these."""
    most_rows: int
    pair: tuple[str, str] | None = None
    """What two columns without headings are."""
    picture_fields: tuple[str, ...] = ()
    """Those that a picture in a workbook can fill."""
    every_cell: bool = False
    """Whether each cell of a table without headings is an entry."""
    dispensable: tuple[str, ...] = ()
    """The fields in which a workbook's error counts as an empty cell. In any other, it is refused."""
