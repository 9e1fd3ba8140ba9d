"""From a font's file to HarfBuzz's face: TrueType, OpenType, their collections, WOFF and WOFF2."""

import io
import logging
import re
import struct
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from pixeltools import PixeltoolsError

INSTALLED_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
FONT_SUFFIXES = (*INSTALLED_SUFFIXES, ".woff", ".woff2")
MAX_UNPACKED = 64_000_000  # bytes
_MAX_UNMAPPED = 1_000_000  # bytes
_WITH_STYLE = re.compile(rf"(.+(?:{'|'.join(map(re.escape, FONT_SUFFIXES))}))#([^/\\.]+)", re.IGNORECASE)
_SFNT_SIGNATURES = (b"\0\1\0\0", b"OTTO", b"true")
_WOFF_SIGNATURES = (b"wOFF", b"wOF2")
_MAX_PADDING = 3  # bytes, which the last table may count and lack
_DIRECTORY_BYTES = 4096  # room for 255 tables


def split_style(name: str) -> tuple[str, str]:
    """Split `Lora.ttf#600` into its file and its style, which may be empty."""
    return (found[1], found[2]) if (found := _WITH_STYLE.fullmatch(name)) else (name, "")


@cache
def load_face(path: Path) -> hb.Face:
    """Read a font, whose kind is told from its first bytes. Of a collection, that is the first font."""
    with path.open("rb") as file:
        start = file.read(_DIRECTORY_BYTES)
    size = path.stat().st_size
    if start.startswith(b"PK"):
        raise PixeltoolsError(f"{path} is a zip, not a font. Unpack it, and give one of its font files.")
    if start.startswith(_SFNT_SIGNATURES) and _is_cut_short(start, size):
        raise PixeltoolsError(f"{path} is cut short. Download it again.")
    if start.startswith(_WOFF_SIGNATURES):
        blob = hb.Blob(_unpack_woff(path, start))
    elif size < _MAX_UNMAPPED:  # A mapped file that is overwritten would crash the process.
        blob = hb.Blob(path.read_bytes())
    else:
        blob = hb.Blob.from_file_path(str(path))
    if not (face := hb.Face(blob)).glyph_count:
        raise PixeltoolsError(f"{path} is not a font. Give a .ttf, .otf, .ttc, .woff or .woff2 file.")
    return face


def _is_cut_short(start: bytes, size: int) -> bool:
    """Tell whether a table reaches past the file's end. HarfBuzz would take its glyphs for empty ones."""
    if (end := 12 + 16 * int.from_bytes(start[4:6])) > len(start):
        return end > size
    tables = struct.iter_unpack(">8xII", start[12:end])
    return any(length and offset + length > size + _MAX_PADDING for offset, length in tables)


def _unpack_woff(path: Path, start: bytes) -> bytes:
    from fontTools.ttLib import TTFont  # slow to import

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)  # It would print beside our own message.
    _check_unpacked_size(path, max(int.from_bytes(start[16:20]), path.stat().st_size))
    packed, unpacked = io.BytesIO(path.read_bytes()), io.BytesIO()
    try:
        font = TTFont(packed, recalcBBoxes=False, recalcTimestamp=False)
        # The header's total need not be true. fontTools holds each table to its own length.
        _check_unpacked_size(path, sum(table.origLength for table in font.reader.tables.values()))
        font.flavor = None
        font.save(unpacked, reorderTables=None)
    except PixeltoolsError:
        raise
    except Exception:  # Damage comes out of fontTools as any kind of error.
        raise PixeltoolsError(
            f"{path} is a damaged web font. Download it again, or use its .ttf or .otf."
        ) from None
    return unpacked.getvalue()


def _check_unpacked_size(path: Path, size: int) -> None:
    if size > MAX_UNPACKED:
        raise PixeltoolsError(
            f"{path} unpacks to over the limit of {MAX_UNPACKED // 10**6} MB. Use its .ttf or .otf."
        )
