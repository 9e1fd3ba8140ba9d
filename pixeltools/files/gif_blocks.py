"""GIF's container: colour tables, images and extensions, with their places in the file."""

import struct
from typing import NamedTuple

from .limits import MAX_FRAMES, check_frames, check_metadata, damaged

CONTROL, COMMENT, PLAIN_TEXT, APPLICATION = 0xF9, 0xFE, 0x01, 0xFF
LOOPING = (b"NETSCAPE2.0", b"ANIMEXTS1.0")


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
    clear_index: int | None


class Extension(NamedTuple):
    label: int
    blocks: list[bytes]
    place: slice

    def is_application(self, *names: bytes) -> bool:
        return self.label == APPLICATION and bool(self.blocks) and self.blocks[0] in names


class Layout(NamedTuple):
    images: list[StoredImage]
    extensions: list[Extension]


def screen_size(data: bytes) -> tuple[int, int]:
    if len(data) < 13:
        raise damaged("it is cut short")
    width, height = struct.unpack_from("<HH", data, 6)
    return width, height


def parse(data: bytes) -> Layout:
    shared = _table(data[10], 13)
    at = shared.stop
    layout = Layout([], [])
    control: tuple[int, int, int | None] = (0, 0, None)
    metadata_size = 0
    # Many programs leave the final byte off, so the end of the file ends it too.
    while (introducer := data[at : at + 1]) != b";" and not (at == len(data) and layout.images):
        if introducer == b"!":
            end, places = _sub_blocks(data, at + 2)
            extension = Extension(data[at + 1], [data[place] for place in places], slice(at, end))
            check_metadata(metadata_size := metadata_size + end - at)
            if extension.label == CONTROL and extension.blocks and len(extension.blocks[0]) >= 4:
                flags, delay, index = struct.unpack_from("<BHB", extension.blocks[0])
                control = (flags >> 2 & 7, delay, index if flags & 1 else None)
            elif extension.label == PLAIN_TEXT:
                control = (0, 0, None)
            layout.extensions.append(extension)
        elif introducer == b"," and at + 10 < len(data):
            x, y, width, height, flags = struct.unpack_from("<HHHHB", data, at + 1)
            own = _table(flags, at + 10)
            if not width * height and data[at + 10 : at + 11] == b";":
                break
            end, _ = _sub_blocks(data, own.stop + 1)
            image = StoredImage(
                x, y, width, height, bool(flags & 0x40), own or shared, slice(own.stop, end), *control
            )
            layout.images.append(image)
            if len(layout.images) > MAX_FRAMES:
                check_frames(len(layout.images))
            control = (0, 0, None)
        elif introducer == b"\0":  # Padding, which browsers pass over.
            end = at + 1
        else:
            raise damaged("it is cut short" if at + 10 >= len(data) else "it has a block of no known kind")
        at = end
    return layout


def _table(flags: int, at: int) -> range:
    return range(at, at + (6 << (flags & 7) if flags & 0x80 else 0))


def _sub_blocks(data: bytes, at: int) -> tuple[int, list[slice]]:
    places: list[slice] = []
    while at < len(data):
        if not (size := data[at]):
            return at + 1, places
        places.append(slice(at + 1, at + 1 + size))
        at += 1 + size
    raise damaged("it is cut short")


def extension(label: int, body: bytes, name: bytes = b"") -> bytes:
    blocks = [body[start : start + 255] for start in range(0, len(body), 255)]
    if name:
        blocks.insert(0, name)
    return b"!" + bytes([label]) + b"".join(bytes([len(block)]) + block for block in blocks) + b"\0"
