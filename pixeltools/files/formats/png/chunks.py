"""PNG's container: chunks and their checksums."""

import struct
from typing import NamedTuple

from pixeltools.arrays.pixels import Array
from pixeltools.errors import damaged
from pixeltools.files.messages import unsupported

from .deflate import fastest

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
GREY, RGB, INDEXED, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
NO_FILTER, SUB_FILTER, UP_FILTER, AVERAGE_FILTER, PAETH_FILTER = range(5)
"""The filters of a row."""
_DEPTHS = {GREY: (1, 2, 4, 8, 16), RGB: (8, 16), INDEXED: (1, 2, 4, 8), GREY_ALPHA: (8, 16), RGBA: (8, 16)}
_CHANNELS = {GREY: 1, RGB: 3, INDEXED: 1, GREY_ALPHA: 2, RGBA: 4}
COLOR_TYPES = {1: GREY, 2: GREY_ALPHA, 3: RGB, 4: RGBA}
"""For each number of channels, where there is no palette."""
_ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


class PngHeader(NamedTuple):
    """The fields of IHDR."""

    width: int
    height: int
    bits: int
    color_type: int
    interlaced: bool = False

    @property
    def channels(self) -> int:
        return _CHANNELS[self.color_type]

    @property
    def row_bytes(self) -> int:
        return (self.width * self.channels * self.bits + 7) // 8

    @property
    def pixel_bytes(self) -> int:
        """How far back a filter looks."""
        return max(1, self.channels * self.bits // 8)

    def chunk(self) -> bytes:
        return chunk(b"IHDR", struct.pack(">IIBBxxB", *self))


def chunk(kind: bytes, body: bytes | memoryview = b"") -> bytes:
    """Encode a chunk, with its length and checksum."""
    checksum = fastest.crc32(body, fastest.crc32(kind))
    return b"".join([len(body).to_bytes(4), kind, body, checksum.to_bytes(4)])


def with_end(data: bytes) -> bytes:
    """Add IEND to a file that stops where that should start, or within it."""
    end, at = chunk(b"IEND"), len(PNG_SIGNATURE)
    while at + len(end) <= len(data) and data[at + 4 : at + 8] != b"IEND":
        at += len(end) + int.from_bytes(data[at : at + 4])
    lacks_end = len(PNG_SIGNATURE) < at <= len(data) < at + len(end) and end.startswith(data[at:])
    return data[:at] + end if lacks_end else data


def parse_png(data: bytes) -> tuple[PngHeader, list[tuple[bytes, memoryview]]]:
    """Return the header, and every chunk between it and the end."""
    if not data.startswith(PNG_SIGNATURE):
        raise damaged("its PNG signature is wrong, as after a transfer in text mode")
    view, at = memoryview(data), len(PNG_SIGNATURE)
    chunks = []
    while (kind := data[at + 4 : at + 8]) != b"IEND":
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if end + 4 > len(data):
            raise damaged("it is cut short")
        if not kind.isalpha():
            raise damaged("a chunk has no proper name")
        if fastest.crc32(view[at + 4 : end]) != int.from_bytes(data[end : end + 4]):
            raise damaged(f"the checksum (CRC) of its {kind.decode()} chunk is wrong")
        if kind[:1].isupper() and kind not in (b"IHDR", b"PLTE", b"IDAT"):
            raise unsupported(f"a PNG with a {kind.decode()} chunk")
        chunks.append((kind, view[at + 8 : end]))
        at = end + 4
    if not chunks or chunks[0][0] != b"IHDR" or len(chunks[0][1]) != 13:
        raise damaged("it has no header")
    width, height, bits, color_type, compression, filtering, interlace = struct.unpack(
        ">IIBBBBB", chunks[0][1]
    )
    if bits not in _DEPTHS.get(color_type, ()) or compression or filtering or interlace > 1:
        raise damaged(f"its header is invalid (colour type {color_type}, bit depth {bits})")
    return PngHeader(width, height, bits, color_type, bool(interlace)), chunks[1:]


def passes(samples: Array, interlaced: bool) -> list[Array]:
    """Return views of the pixels in their stored order: Adam7's passes, or the whole picture."""
    views = [samples[y::down, x::across] for x, y, across, down in _ADAM7] if interlaced else [samples]
    return [view for view in views if view.size]
