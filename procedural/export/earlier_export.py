"""Which files in a folder an earlier export wrote, and whether anyone has changed them since."""

import json
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path

from pixeltools.files import PNG_SIGNATURE, UP_FILTER, FolderRecord, parse_png
from procedural.cards.manifest import FILE_NAME, to_json

from .exporters import EXPORTERS

# What only our own descriptions say: deck.json, an atlas's sheets, and the saved object.
_JSON_MARKS = (b'"match": ', b'"related_multi_packs": ', b"/tts_sheet_1.png")
_SVG_OPENING = re.compile(rb'<svg xmlns="http://www.w3.org/2000/svg" [^>]* stroke-linejoin="round">\n<title>')
_MAX_INSPECTED = 2**26  # bytes of a PNG's rows
_COPYING_TIME = 2  # seconds. The files of a folder that was copied may be dated in any order.


class EarlierExport:
    """A folder's exported files, told by the record of written files, or by content if it has none, as a copy."""

    def __init__(self, folder: Path, format: str) -> None:
        self.folder, self.format, self.record = folder, format, FolderRecord(folder)

    def names(self) -> set[str]:
        """List the files that may be left from an export in this format."""
        exporter, listed = EXPORTERS[self.format], _listed_in(self.folder)

        def is_likely(name: str) -> bool:
            if exporter.one_file_per_card:
                return name in listed and name.endswith(f".{self.format}")
            return name not in listed and bool(re.fullmatch(exporter.file_names, name))

        writers = {name: self.record.writer_of(name) for name in os.listdir(self.folder)}
        recorded = {name for name, writer in writers.items() if writer == self.format}
        return recorded | {name for name, writer in writers.items() if not writer and is_likely(name)}

    def is_recorded(self, name: str) -> bool:
        return self.record.writer_of(name) is not None

    def is_untouched(self, name: str) -> bool:
        """Tell whether an export wrote this file, and it is still as it was written."""
        if writer := self.record.writer_of(name):
            return writer in EXPORTERS and self.record.is_unchanged(name)
        if writer := self.record.writer_of_copy(name):
            return writer in EXPORTERS
        with suppress(OSError, ValueError, RecursionError, zlib.error):
            return _looks_exported(self.folder / name)
        return False


def _looks_exported(path: Path) -> bool:
    """Tell by its bytes whether an export wrote a file. No other program would save it quite the same."""
    if path.is_symlink() or not path.is_file():
        return False
    data = path.read_bytes()
    if path.suffix == ".json":
        return any(mark in data for mark in _JSON_MARKS) and to_json(json.loads(data)) == data
    if path.suffix == ".svg":  # It may have been edited as text, which only its date shows.
        is_older = path.stat().st_mtime <= path.with_name(FILE_NAME).stat().st_mtime + _COPYING_TIME
        return is_older and bool(_SVG_OPENING.match(data)) and data.endswith(b"\n</svg>\n")
    return data.startswith(PNG_SIGNATURE) and _is_encoded_as_exported(data)


def _is_encoded_as_exported(png: bytes) -> bool:
    """Recognise an export's PNG: no metadata, one chunk of pixels, and the Up filter even on the first row."""
    header, chunks = parse_png(png)
    if [kind for kind, _ in chunks if kind not in (b"IHDR", b"pHYs", b"IEND")] != [b"IDAT"]:
        return False
    rows = zlib.decompressobj().decompress(dict(chunks)[b"IDAT"], _MAX_INSPECTED)
    return set(rows[:: 1 + header.row_bytes]) == {UP_FILTER}


def _listed_in(folder: Path) -> set[str]:
    """Return the files that the folder's deck.json names."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        document = json.loads((folder / FILE_NAME).read_bytes())
        cards = document["cards"]
        return {document["back"], *(card[key] for card in cards for key in ("file", "back") if key in card)}
    return set()
