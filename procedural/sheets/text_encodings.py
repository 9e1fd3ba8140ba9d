"""From a file's bytes to its text."""

import codecs
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.files import audit_read
from pixeltools.messages import advise

MAX_BYTES = 50_000_000
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_DOS_END = b"\x1a"
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f][^\0-@]{0,20}")
_OR_NAME_IT = ", or add --encoding NAME"
_NOT_TEXT = "it is not text or a workbook. Save it as UTF-8, in CSV format."


class Decoded(NamedTuple):
    text: str
    """With plain line feeds."""
    warnings: list[str]
    from_windows: bool
    """Whether its lines ended as they do there."""
    encoding: str = "utf-8"


def read_bytes(path: Path) -> bytes:
    audit_read(path)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PixeltoolsError(
            f"cannot read {path}: {error.strerror}. Check the name and the folder."
        ) from None
    if len(data) > MAX_BYTES:
        raise PixeltoolsError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB. Split it.")
    return data


def read_text(path: Path) -> str:
    return read_document(path).text


def read_document(path: Path) -> Decoded:
    """Read a theme, a layout or a manifest, which has no way to name its encoding. A guess comes with a warning."""
    data = read_bytes(path)
    try:
        decoded = decode(data)
    except PixeltoolsError:
        raise PixeltoolsError(f"{path} is not text. Save it as UTF-8.") from None
    return decoded._replace(warnings=[warning.replace(_OR_NAME_IT, "") for warning in decoded.warnings])


def check_encoding(name: str) -> None:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise PixeltoolsError(
            f"{name!r} is not an encoding. Write one such as windows-1250, mac-roman or shift-jis."
        ) from None


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Read bytes in the given encoding, or else in the one that chardet finds. A byte-order mark comes first."""
    import chardet  # Slow to import.

    era = chardet.EncodingEra.MODERN_WEB
    guess = chardet.detect(data.removesuffix(_DOS_END), encoding_era=era, max_bytes=MAX_BYTES)["encoding"]
    warnings = []
    if encoding and data.startswith(_BYTE_ORDER_MARKS):
        warnings.append(f"it is marked as Unicode, so the encoding {encoding} was not used.")
        encoding = None
    elif encoding and guess == "utf-8" and codecs.lookup(encoding).name != "utf-8":
        warnings.append(
            advise(
                f"it looks like UTF-8, but was read as {encoding}.", "encoding", "Try it without --encoding."
            )
        )
    if not (used := encoding or guess):
        raise PixeltoolsError(_NOT_TEXT)
    try:
        text = data.decode(used)
    except UnicodeError:
        raise PixeltoolsError(
            advise(
                f"it is not text in {used.upper()}.",
                "encoding",
                "Name its encoding with --encoding, or save it as UTF-8.",
            )
        ) from None
    if re.search("[\0-\x08]", text):
        raise PixeltoolsError(_NOT_TEXT)
    is_guess = not encoding and not used.lower().startswith("utf")
    if is_guess and (samples := [word[0] for word in islice(_WORD_BEYOND_ASCII.finditer(text), 3)]):
        warnings.append(
            advise(
                f"it is not UTF-8, and was read as {used}, which gives {', '.join(map(repr, samples))}.",
                "encoding",
                f"If that is wrong, save it as UTF-8{_OR_NAME_IT}.",
            )
        )
    plain = re.sub(r"\r+\n|\r", "\n", text.replace("\ufeff", "")).rstrip("\x1a")
    return Decoded(plain, warnings, "\r\n" in text, used)
