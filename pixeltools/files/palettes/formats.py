"""The palette formats, and how a file's is told."""

import codecs
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pixeltools.color.parsing import RGB
from pixeltools.errors import PixeltoolsError

from . import adobe, text
from .entries import PaletteEntries

MAX_BYTES = 2_000_000
_ASEPRITE_MARK = b"\xe0\xa5"


class PaletteFormat(NamedTuple):
    start: bytes
    """Of its files."""
    read: Callable[[bytes], PaletteEntries]
    write: Callable[[Sequence[RGB]], bytes]


FORMATS = {
    ".gpl": PaletteFormat(b"GIMP Palette", text.read_gpl, text.write_gpl),
    ".pal": PaletteFormat(b"JASC-PAL", text.read_jasc, text.write_jasc),
    ".ase": PaletteFormat(b"ASEF", adobe.read_ase, adobe.write_ase),
    ".hex": PaletteFormat(b"", text.read_hex, text.write_hex),
}
"""Those that are written as well as read."""
_KNOWN_BY_SUFFIX = {".aco": adobe.read_aco, ".act": adobe.read_act}  # They have no signature.
PALETTE_SUFFIXES = (*FORMATS, *_KNOWN_BY_SUFFIX, ".txt")


def parse_palette(data: bytes, suffix: str) -> PaletteEntries:
    """Parse a palette by its content where that tells, since programs differ on what .pal and .ase are."""
    if suffix != ".act" and data[4:6] == _ASEPRITE_MARK:  # In a colour table, any bytes are colours.
        raise PixeltoolsError(
            "this is an Aseprite sprite. Open it in Aseprite, choose Save Palette, and name a .gpl file."
        )
    if len(data) > MAX_BYTES:
        raise PixeltoolsError(
            f"it is over the limit of {MAX_BYTES // 10**6} MB for a palette. Check the name."
        )
    if suffix in _KNOWN_BY_SUFFIX:
        return _KNOWN_BY_SUFFIX[suffix](data)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8)
    for kind in FORMATS.values():
        if kind.start and data.lstrip().startswith(kind.start):
            return kind.read(data)
    if suffix in FORMATS and (start := FORMATS[suffix].start):
        raise PixeltoolsError(f"it does not start with {start.decode()!r}. Export it as .gpl or .hex.")
    if b"\0" in data:
        raise PixeltoolsError("it is in no palette format that is known here. Export it as .gpl or .hex.")
    return text.read_hex(data, is_txt=suffix == ".txt")
