"""BMP."""

import io
import struct

import numpy as np
from PIL import BmpImagePlugin, Image

from ..arrays import Array, with_alpha
from ..pillow_images import pixels_of
from .document import Document, Encoded, Frame, Metadata, Palette, SaveOptions, Storage
from .limits import check_metadata, check_size, damaged, unsupported
from .pillow_codecs import own_limit

_RUN_LENGTH = (1, 2)
_EMBEDDED = {4: "JPEG", 5: "PNG"}
_FILE_HEADER, _OLDEST_HEADER, _NEWEST_HEADER = 14, 12, 124


def read(data: bytes, max_pixels: int) -> Document:
    header_size = data[_FILE_HEADER]
    if header_size == _OLDEST_HEADER:
        width, height, bits, compression = (*struct.unpack_from("<HHxxH", data, 18), 0)
    else:
        width, height, bits, compression = struct.unpack_from("<iixxHI", data, 18)
    height = abs(height)
    check_size(width, height, max_pixels)
    if compression in _EMBEDDED:
        raise unsupported(f"a BMP that wraps a {_EMBEDDED[compression]}")
    if width * height * bits // 8 > len(data) * (128 if compression in _RUN_LENGTH else 1):
        raise damaged("it is cut short")
    entries = None
    if bits <= 8:
        data, entries = _with_table_taken_out(data, header_size, bits)
    with own_limit(width, height):
        image = BmpImagePlugin.BmpImageFile(io.BytesIO(data))
        image.load()
    icc = None
    if header_size == _NEWEST_HEADER and data[70:74] == b"DEBM":
        start, size = struct.unpack_from("<II", data, 126)
        icc = data[_FILE_HEADER + start :][:size]
        check_metadata(len(icc))
    dpi = image.info.get("dpi")
    metadata = Metadata(icc=icc, dpi=dpi if dpi and min(dpi) >= 1 else None)
    if entries is None:
        return Document.still(Frame(pixels_of(image), metadata))
    palette = Palette(np.asarray(image), entries)
    if palette.indices.max() >= len(entries):
        raise damaged("a pixel refers to a colour that its palette lacks")
    # BMP has no grey mode, only a table that counts from black to white.
    grey = bits in (1, 8) and np.array_equal(entries[:, :3].T, [np.linspace(0, 255, 2**bits)] * 3)
    return Document.still(Frame(palette.pixels(), metadata, Storage(grey, bits), None if grey else palette))


def _with_table_taken_out(data: bytes, header_size: int, bits: int) -> tuple[bytes, Array]:
    """The file with a table that Pillow cannot mistake for grey, which it misreads, and the true table."""
    start, size = _FILE_HEADER + header_size, 3 if header_size == _OLDEST_HEADER else 4
    count = min((size == 4 and int.from_bytes(data[46:50], "little")) or 256, 2**bits)
    entries = np.frombuffer(data, np.uint8, count * size, start).reshape(count, size)[:, 2::-1]
    return data[:start] + b"\1\2\3" + data[start + 3 :], with_alpha(entries)


def write(document: Document, options: SaveOptions) -> Encoded:
    frame = document.first()
    if frame.palette:
        image = Image.fromarray(np.ascontiguousarray(frame.palette.indices))
        image.putpalette(
            frame.palette.entries[:, :3].tobytes().ljust(9, b"\0")
        )  # Pillow misreads a table of two.
    elif frame.storage.grey:
        grey = np.ascontiguousarray(frame.pixels[..., 0])
        image = Image.fromarray(grey > 0 if frame.storage.bits == 1 and not (grey % 255).any() else grey)
    else:
        image = Image.fromarray(np.ascontiguousarray(frame.pixels))
    file = io.BytesIO()
    image.save(file, "BMP", dpi=frame.metadata.dpi or (96, 96))
    return [file.getbuffer()]
