"""Workbooks, as the text that their cells show. A sheet is read only when it is asked for."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from pixeltools import PixeltoolsError
from procedural.sheets.sheet import Sheet

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_UNPACKED = 300_000_000


class Workbook(Protocol):
    names: list[str]
    visible: list[str]

    def read(self, name: str, most_rows: int) -> Sheet:
        """Read a sheet, up to `most_rows` rows that hold something."""


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def open_workbook(data: bytes) -> Iterator[Workbook]:
    """Yield the workbook. Damage, also any that is met in the block, is a `PixeltoolsError`."""
    try:
        yield _load(data)
    except (PixeltoolsError, MemoryError):
        raise
    except Exception as error:  # Each parser has its own ways to complain about bad bytes.
        detail = " ".join(str(error).split())[:100] or type(error).__name__
        raise PixeltoolsError(
            f"it cannot be read as a workbook ({detail}). Save it as xlsx or CSV, without a password."
        ) from error


def _load(data: bytes) -> Workbook:
    from . import binary, ods, xlsx  # Their libraries take 100 ms to import, and most sheets are text.

    if data.startswith(_OLD_EXCEL):
        return binary.XlsWorkbook(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
        raise PixeltoolsError(f"it unpacks to over {_MAX_UNPACKED // 10**6} MB. Save the one sheet as CSV.")
    if "content.xml" in archive.namelist():
        return ods.OdsWorkbook(archive)
    return binary.XlsbWorkbook(data) if "xl/workbook.bin" in archive.namelist() else xlsx.XlsxWorkbook(data)
