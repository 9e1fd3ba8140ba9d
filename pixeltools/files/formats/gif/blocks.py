"""GIF's container: colour tables, images and extensions, with their places in the file."""

import struct
from typing import NamedTuple

from pixeltools.errors import damaged
from pixeltools.files.limits import check_frames, check_metadata

CONTROL, COMMENT, PLAIN_TEXT, APPLICATION = 0xF9, 0xFE, 0x01, 0xFF
LOOPING = (b"NETSCAPE2.0", b"ANIMEXTS1.0")
HAS_TABLE, INTERLACED = 0x80, 0x40  # Flags. Their lowest three bits give the table's size.
_FILE_HEADER, _IMAGE_HEADER = 13, 10  # bytes
_SCREEN_FLAGS_AT = 10


class StoredImage(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    interlaced: bool
    table: range
    """Where in the file its colours are."""
    codes: slice
    disposal: int
    hundredths: int
    transparent_index: int | None


class _GraphicControl(NamedTuple):
    """What a control extension says about the next image."""

    disposal: int = 0
    hundredths: int = 0
    transparent_index: int | None = None


class Extension(NamedTuple):
    label: int
    blocks: list[bytes]
    place: slice

    def is_application(self, *names: bytes) -> bool:
        return self.label == APPLICATION and bool(self.blocks) and self.blocks[0] in names


class GifBlocks(NamedTuple):
    images: list[StoredImage]
    extensions: list[Extension]


def screen_size(data: bytes) -> tuple[int, int]:
    if len(data) < _FILE_HEADER:
        raise damaged("it is cut short")
    width, height = struct.unpack_from("<HH", data, 6)
    return width, height


def parse(data: bytes) -> GifBlocks:
    shared = _table_range(data[_SCREEN_FLAGS_AT], _FILE_HEADER)
    at = shared.stop
    parsed = GifBlocks([], [])
    control = _GraphicControl()
    metadata_size = 0
    # Many programs leave the final byte off, so the end of the file ends it too.
    while (introducer := data[at : at + 1]) != b";" and not (at == len(data) and parsed.images):
        if introducer == b"!":
            end, places = _sub_blocks(data, at + 2)
            extension = Extension(data[at + 1], [data[place] for place in places], slice(at, end))
            metadata_size += end - at
            check_metadata(metadata_size)
            if extension.label == CONTROL and extension.blocks and len(extension.blocks[0]) >= 4:
                flags, delay, index = struct.unpack_from("<BHB", extension.blocks[0])
                control = _GraphicControl(flags >> 2 & 7, delay, index if flags & 1 else None)
            elif extension.label == PLAIN_TEXT:
                control = _GraphicControl()
            parsed.extensions.append(extension)
        elif introducer == b"," and at + _IMAGE_HEADER < len(data):
            x, y, width, height, flags = struct.unpack_from("<HHHHB", data, at + 1)
            own = _table_range(flags, at + _IMAGE_HEADER)
            if not width * height and data.startswith(b";", at + _IMAGE_HEADER):
                break
            end, _ = _sub_blocks(data, own.stop + 1)
            interlaced, codes = bool(flags & INTERLACED), slice(own.stop, end)
            parsed.images.append(StoredImage(x, y, width, height, interlaced, own or shared, codes, *control))
            check_frames(len(parsed.images))
            control = _GraphicControl()
        elif introducer == b"\0":  # Padding, which browsers pass over.
            end = at + 1
        else:
            is_at_end = at + _IMAGE_HEADER >= len(data)
            raise damaged("it is cut short" if is_at_end else "it has a block of no known kind")
        at = end
    return parsed


def _table_range(flags: int, at: int) -> range:
    return range(at, at + table_bytes(flags & 7)) if flags & HAS_TABLE else range(at, at)


def table_bytes(size: int) -> int:
    """Return a colour table's length. One of size 0 has two colours, and each step up doubles them."""
    return 3 * (2 << size)


def _sub_blocks(data: bytes, at: int) -> tuple[int, list[slice]]:
    """Find where a run of data sub-blocks ends, and where each one's bytes lie."""
    places: list[slice] = []
    while at < len(data):
        if not (size := data[at]):
            return at + 1, places
        places.append(slice(at + 1, at + 1 + size))
        at += 1 + size
    raise damaged("it is cut short")


def encode_extension(label: int, body: bytes, name: bytes = b"") -> bytes:
    blocks = [body[start : start + 255] for start in range(0, len(body), 255)]
    if name:
        blocks.insert(0, name)
    return b"!" + bytes([label]) + b"".join(bytes([len(block)]) + block for block in blocks) + b"\0"
