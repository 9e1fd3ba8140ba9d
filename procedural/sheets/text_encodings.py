"""From a file's bytes to its text."""

import codecs
import re
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.files.fence import check_allowed

from . import code_pages

MOST_BYTES = 50_000_000
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


class Decoded(NamedTuple):
    text: str
    """With plain line feeds."""
    warnings: list[str]
    from_windows: bool
    """Whether its lines ended as they do there."""


def read_bytes(path: Path) -> bytes:
    check_allowed(path)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise PixeltoolsError(
            f"cannot read {path}: {error.strerror}. Check the name and the folder."
        ) from None
    if len(data) > MOST_BYTES:
        raise PixeltoolsError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB. Split it.")
    return data


def read_text(path: Path) -> str:
    """For themes and manifests, which have no way to name an encoding."""
    data = read_bytes(path)
    try:
        return decode(data).text
    except PixeltoolsError:
        raise PixeltoolsError(
            f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        ) from None


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise PixeltoolsError(
            f"{name!r} is not an encoding. Write one such as windows-1250, mac-roman or shift-jis."
        ) from None


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """A byte-order mark decides, then `encoding`. Failing both, it is UTF-16, UTF-8 or Windows-1252."""
    warnings = []
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        if encoding and not codecs.lookup(encoding).name.startswith(marked):
            warnings.append(f"it is marked as {marked.upper()}, so --encoding {encoding} was not used.")
        text = _decoded_as(data, marked, "It is damaged; export it again.")
    elif encoding:
        text = _decoded_as(data, encoding, "Give --encoding another name, or save it as UTF-8.")
        if _is_utf8(data) and not data.isascii() and text != data.decode():
            warnings.append(f"it looks like UTF-8, but was read as {encoding}. Try it without --encoding.")
    elif data.count(0) > len(data) / 16:
        order = "le" if data[1::2].count(0) > data[::2].count(0) else "be"
        text = _decoded_as(data, f"utf-16-{order}", "Save it as CSV in UTF-8.")
    elif _is_utf8(data):
        text = data.decode()
    else:
        text, warnings = code_pages.guess(data)
    if re.search("[\0-\x08]", text):
        raise PixeltoolsError("it is not text or a workbook. Save it as UTF-8, in CSV format.")
    plain = re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    return Decoded(plain, warnings, "\r\n" in text)


def _decoded_as(data: bytes, encoding: str, advice: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise PixeltoolsError(f"it is not text in {encoding.upper()}. {advice}") from None


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
