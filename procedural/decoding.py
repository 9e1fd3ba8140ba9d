"""Text files as people save them."""

import codecs
import re
import unicodedata
from pathlib import Path

from pixeltools import PixeltoolsError

MOST_BYTES = 50_000_000
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_bytes(path: Path) -> bytes:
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
    """UTF-8, UTF-16 or Windows-1252, with any kind of line ending."""
    data = read_bytes(path)
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if not encoding and data.count(0) > len(data) / 16:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    for candidate in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            text = data.decode(candidate)
        except UnicodeDecodeError:
            continue
        if not re.search("[\0-\x08]", text) and not (candidate == "cp1252" and _is_garbled(text)):
            return re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    raise PixeltoolsError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _is_garbled(text: str) -> bool:
    """Another code page read as Windows-1252 gives runs of accents, or symbols inside words."""
    return bool(
        re.search(
            r"[^\0-\x7f\xa0]{4}|\b[À-ÿ]{3}\b|[a-z][‚ƒ†‡ˆ‰Š‹ŒŽ˜›Ÿ¤¦¨¬¯³¸¹][a-z]|[ÃÂ][\xa1-\xbf]|â€", text
        )
    )


def tidied(cell: str) -> str:
    cell = (
        unicodedata.normalize("NFC", cell)
        .replace("\r\n", "\n")
        .replace("\xa0", " ")
        .strip()
        .strip("\u200b")
        .strip()
    )
    return (
        forced[1] if (forced := re.fullmatch(r'="(.*)"', cell)) else cell
    )  # Excel's way to keep 007 as text
