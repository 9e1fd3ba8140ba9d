"""From an SVG file's bytes to text and back, with no byte changed on the way."""

import codecs
import gzip
import os
import re
import sys
from typing import NamedTuple

from pixeltools.errors import PixeltoolsError, file_errors
from pixeltools.files.formats.svg.tree import MAX_BYTES, read_markup
from pixeltools.files.messages import damaged
from pixeltools.files.paths import STANDARD_STREAM, PathLike, without_fragment
from pixeltools.files.safety.auditing import audit_read

from .drawing import SvgDrawing

_UTF16_BY_BOM = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class SvgFile(NamedTuple):
    drawing: SvgDrawing
    encoding: str
    """Latin-1 stands for any that agrees with ASCII, since it gives every byte back."""

    def encoded(self, text: str, compressed: bool) -> bytes:
        data = text.encode(self.encoding, "surrogatepass")
        return gzip.compress(data, mtime=0) if compressed else data


def open_svg(path: PathLike) -> SvgFile:
    if without_fragment(path) != os.fspath(path):
        raise PixeltoolsError(
            f"{os.fspath(path)} is one element, and only a whole file can stay an SVG. "
            "Leave off the #, or write a .png."
        )
    audit_read(path)
    is_piped = os.fspath(path) == STANDARD_STREAM
    with file_errors(), open(sys.stdin.fileno() if is_piped else path, "rb", closefd=not is_piped) as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return _parse_bytes(data)
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{'standard input' if is_piped else os.fspath(path)}: {error}") from None


def _parse_bytes(data: bytes) -> SvgFile:
    data = read_markup(data)
    encoding = _UTF16_BY_BOM.get(data[:2], "latin-1")
    try:
        text = data.decode(encoding, "surrogatepass")
    except UnicodeError:
        raise damaged("its text is cut short") from None
    if not re.match("(\ufeff|\xef\xbb\xbf)?\\s*<", text):  # The byte-order mark of UTF-16, or of UTF-8.
        raise PixeltoolsError("only an SVG can be written as one. Give the output an extension such as .png.")
    return SvgFile(SvgDrawing(text), encoding)
