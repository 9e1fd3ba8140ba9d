"""BMP."""

import io
import struct

import numpy as np
from PIL import BmpImagePlugin, Image

from ..arrays import with_alpha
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
    with own_limit(width, height):
        image = BmpImagePlugin.BmpImageFile(io.BytesIO(data))
        image.load()
    icc = None
    if header_size == _NEWEST_HEADER and data[70:74] == b"DEBM":
        start, size = struct.unpack_from("<II", data, 126)
        icc = data[_FILE_HEADER + start :][:size]
        check_metadata(len(icc))
    dpi = image.info.get("dpi")
    palette = None
    if image.mode == "P":
        indices, entries = (
            np.asarray(image),
            with_alpha(np.array(image.getpalette(), np.uint8).reshape(-1, 3)),
        )
        if indices.max() >= len(entries):
            raise damaged("a pixel refers to a colour that its palette lacks")
        palette = Palette(indices, entries)
    metadata = Metadata(icc=icc, dpi=dpi if dpi and min(dpi) >= 1 else None)
    return Document.still(
        Frame(pixels_of(image), metadata, Storage(image.mode in "1L", min(bits, 8)), palette)
    )


def write(document: Document, options: SaveOptions) -> Encoded:
    frame = document.first()
    if frame.palette:
        image = Image.fromarray(np.ascontiguousarray(frame.palette.indices))
        image.putpalette(frame.palette.entries[:, :3].tobytes())
    elif frame.storage.grey:
        grey = np.ascontiguousarray(frame.pixels[..., 0])
        image = Image.fromarray(grey > 0 if frame.storage.bits == 1 and not (grey % 255).any() else grey)
    else:
        image = Image.fromarray(np.ascontiguousarray(frame.pixels))
    file = io.BytesIO()
    image.save(file, "BMP", dpi=frame.metadata.dpi or (96, 96))
    return [file.getbuffer()]
