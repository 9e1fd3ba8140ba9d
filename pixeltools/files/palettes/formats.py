"""The text and binary palette formats. Each keeps its colours in order."""

import re
import struct
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.color import oklab
from pixeltools.color.parsing import RGB, parse_color, to_hex
from pixeltools.errors import PixeltoolsError

_HEX_COMMENT = re.compile(r"(?:^|\s)(?://|#\s|#$)|;")  # A # before digits starts a colour.
_ASE_HEADER = struct.Struct(">4sHHI")  # signature, major and minor version, number of blocks
_ASE_BLOCK = struct.Struct(">HI")  # kind, length
_COLOR_BLOCK = 1
_PROCESS_COLOR = 2  # Neither a global nor a spot colour.
_MAX_NUMBER = 200  # Lab's a and b reach 128.
_NUMBERS_IN_MODEL = {b"RGB ": 3, b"LAB ": 3, b"CMYK": 4, b"GRAY": 1}
_D50_TO_D65 = np.array([[0.9555, -0.0231, 0.0632], [-0.0284, 1.0100, 0.0210], [0.0123, -0.0205, 1.3304]])
_XYZ_TO_RGB = np.array([[3.2410, -1.5374, -0.4986], [-0.9692, 1.8760, 0.0416], [0.0556, -0.2040, 1.0570]])


class PaletteFormat(NamedTuple):
    start: bytes
    """Of its files."""
    read: Callable[[bytes], list[RGB]]
    write: Callable[[Sequence[RGB]], bytes]


def _lines(data: bytes) -> list[tuple[int, str]]:
    """Return the lines that are not empty, with their numbers."""
    lines = re.split(r"\r\n|\r|\n", data.decode("latin-1"))
    return [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]


def _from_numbers(number: int, line: str) -> RGB:
    if found := re.match(r"(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(?!\S)", line):
        red, green, blue = map(int, found.groups())
        if max(red, green, blue) <= 255:
            return red, green, blue
    raise PixeltoolsError(f"line {number}, {line[:30]!r}, is not three numbers from 0 to 255. Correct it.")


def _read_gpl(data: bytes) -> list[RGB]:
    lines = _lines(data)[1:]
    return [_from_numbers(*line) for line in lines if not re.match(r"#|(Name|Columns|Channels):", line[1])]


def _write_gpl(colors: Sequence[RGB]) -> bytes:
    rows = (f"{red:3} {green:3} {blue:3}\t{to_hex((red, green, blue))[1:]}\n" for red, green, blue in colors)
    return f"GIMP Palette\n#\n{''.join(rows)}".encode()


def _read_jasc(data: bytes) -> list[RGB]:
    lines = _lines(data)
    colors = [_from_numbers(*line) for line in lines[3:]]
    if len(lines) < 3 or lines[2][1] != str(len(colors)):
        raise PixeltoolsError(
            f"it holds {len(colors)} colours, which is not what its third line says. Correct it."
        )
    return colors


def _write_jasc(colors: Sequence[RGB]) -> bytes:
    lines = ["JASC-PAL", "0100", str(len(colors)), *(" ".join(map(str, color)) for color in colors)]
    return "".join(f"{line}\r\n" for line in lines).encode()


def _from_hex(number: int, word: str) -> RGB:
    if not (found := re.fullmatch(r"(?:#|0x)?([0-9a-f]{6}|[0-9a-f]{3})", word, re.IGNORECASE)):
        raise PixeltoolsError(f"line {number}, {word[:30]!r}, is not a colour such as ff0000. Correct it.")
    return parse_color(f"#{found[1]}")[:3]


def _read_hex(data: bytes) -> list[RGB]:
    colors = []
    for number, line in _lines(data):
        words = _HEX_COMMENT.split(line)[0].replace(",", " ").split()
        if len(words) in (3, 4) and all(word.isdecimal() and len(word) <= 3 for word in words):
            raise PixeltoolsError(
                f"line {number} could be red, green and blue, or short hex colours. Write each colour as ff0000."
            )
        colors += [_from_hex(number, word) for word in words]
    return colors


def _write_hex(colors: Sequence[RGB]) -> bytes:
    return "".join(f"{to_hex(color)[1:]}\n" for color in colors).encode()


def _read_ase(data: bytes) -> list[RGB]:
    """Read adobe Swatch Exchange: blocks, of which some are colours and others open and close groups."""
    colors, at = [], _ASE_HEADER.size
    try:
        for _ in range(int.from_bytes(data[8:12])):
            kind, length = _ASE_BLOCK.unpack_from(data, at)
            (body,) = struct.unpack_from(f"{length}s", data, at + _ASE_BLOCK.size)
            at += _ASE_BLOCK.size + length
            if kind == _COLOR_BLOCK:
                name_end = 2 + 2 * int.from_bytes(body[:2])  # A count, then so many UTF-16 units.
                colors.append(_ase_color(body[name_end:]))
    except (struct.error, KeyError):
        raise PixeltoolsError("it is damaged or cut short. Export it again.") from None
    return colors


def _ase_color(body: bytes) -> RGB:
    model = body[:4].upper()
    values = np.array(struct.unpack_from(f">{_NUMBERS_IN_MODEL[model]}f", body, 4))
    if not (np.abs(values) <= _MAX_NUMBER).all():
        raise struct.error
    if model == b"CMYK":
        raise PixeltoolsError(
            "it holds CMYK inks, whose colour depends on a press. Export the swatches as RGB."
        )
    levels = _from_d50_lab(values) if model == b"LAB " else values * np.ones(3)
    red, green, blue = np.rint(255 * levels.clip(0, 1)).astype(int).tolist()
    return red, green, blue


def _from_d50_lab(lab: Floats) -> Floats:
    """Convert Adobe's Lab, with its lightness from 0 to 1 and its D50 white, to sRGB from 0 to 1."""
    middle = (100 * lab[0] + 16) / 116
    roots = np.array([middle + lab[1] / 500, middle, middle - lab[2] / 200])
    xyz = np.where(roots > 6 / 29, roots**3, (roots - 4 / 29) * 108 / 841) * (0.9643, 1, 0.8251)
    linear = (_XYZ_TO_RGB @ _D50_TO_D65 @ xyz).clip(0, 1)
    return oklab.linear_to_srgb(linear) / 255


def _write_ase(colors: Sequence[RGB]) -> bytes:
    blocks = []
    for color in colors:
        name = f"{to_hex(color)}\0".encode("utf-16-be")
        levels = (level / 255 for level in color)
        body = (len(name) // 2).to_bytes(2) + name + struct.pack(">4s3fH", b"RGB ", *levels, _PROCESS_COLOR)
        blocks.append(_ASE_BLOCK.pack(_COLOR_BLOCK, len(body)) + body)
    return _ASE_HEADER.pack(b"ASEF", 1, 0, len(blocks)) + b"".join(blocks)


FORMATS = {
    ".gpl": PaletteFormat(b"GIMP Palette", _read_gpl, _write_gpl),
    ".pal": PaletteFormat(b"JASC-PAL", _read_jasc, _write_jasc),
    ".ase": PaletteFormat(b"ASEF", _read_ase, _write_ase),
    ".hex": PaletteFormat(b"", _read_hex, _write_hex),
}
