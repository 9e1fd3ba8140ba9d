"""From an SVG file's bytes to text and back, with no byte changed on the way."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from typing import NamedTuple

from ..errors import PixeltoolsError, file_errors
from ..files.atomic import STANDARD_STREAM, PathLike
from ..files.limits import damaged
from .drawing import Drawing

MOST_BYTES = 50_000_000
_GZIP = b"\x1f\x8b"
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class SvgFile(NamedTuple):
    drawing: Drawing
    encoding: str
    """Latin-1 stands for any that agrees with ASCII, since it gives every byte back."""

    def encoded(self, text: str, compressed: bool) -> bytes:
        data = text.encode(self.encoding, "surrogatepass")
        return gzip.compress(data, mtime=0) if compressed else data


def open_svg(path: PathLike) -> SvgFile:
    is_piped = os.fspath(path) == STANDARD_STREAM
    with file_errors(), open(sys.stdin.fileno() if is_piped else path, "rb", closefd=not is_piped) as file:
        data = file.read(MOST_BYTES + 1)
    try:
        return _parsed(data)
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{'standard input' if is_piped else os.fspath(path)}: {error}") from None


def _parsed(data: bytes) -> SvgFile:
    try:
        if data.startswith(_GZIP):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        encoding = _WIDE.get(data[:2], "latin-1")
        text = data.decode(encoding, "surrogatepass")
    except (OSError, EOFError, zlib.error, UnicodeError):
        raise damaged("it cannot be unpacked") from None
    if len(data) > MOST_BYTES:
        raise PixeltoolsError(f"it is over the limit of {MOST_BYTES // 10**6} MB for an SVG. Simplify it.")
    if not re.match("(\ufeff|\xef\xbb\xbf)?\\s*<", text):
        raise PixeltoolsError("only an SVG can be written as one. Give the output an extension such as .png.")
    return SvgFile(Drawing(text), encoding)
