"""BMP."""

import io
import struct
from typing import NamedTuple

import numpy as np
from PIL import BmpImagePlugin, Image

from pixeltools.arrays.pixels import Array, Bytes, is_opaque, pixels_of, with_alpha
from pixeltools.errors import damaged
from pixeltools.files.document import (
    INCHES_PER_METRE,
    Document,
    Encoded,
    Frame,
    IndexedPixels,
    Metadata,
    SaveOptions,
    Storage,
)
from pixeltools.files.formats.pillow_codecs import lifted_size_limit
from pixeltools.files.limits import check_metadata, check_size
from pixeltools.files.messages import unsupported

from .pixels import decode_bit_fields, decode_run_lengths

# Kinds of compression.
_PLAIN, _BIT_FIELDS, _ALPHA_FIELDS = 0, 3, 6
_RUN_LENGTH = {1: 8, 2: 4}  # With the bits a pixel that each is for.
_EMBEDDED = {4: "JPEG", 5: "PNG"}

_FILE_HEADER, _OLDEST_HEADER, _FIRST_WITH_ALPHA, _NEWEST_HEADER = 14, 12, 56, 124
_OS2_HEADER = 64
# Where fields lie in the file.
_START_AT, _WIDTH_AT, _DENSITY_AT, _COUNT_AT, _MASKS_AT, _SPACE_AT, _PROFILE_AT = 10, 18, 38, 46, 54, 70, 126
_MAX_RUN_INFLATION = 128  # Two bytes give up to 255 pixels.
_PERCEPTUAL = 4
_BGRA = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)


class _BmpHeader(NamedTuple):
    size: int
    width: int
    height: int
    """Negative if the top row comes first."""
    bits: int
    compression: int = _PLAIN


def read(data: bytes, max_pixels: int) -> Document:
    size = data[_FILE_HEADER]
    fields = "<HHxxH" if size == _OLDEST_HEADER else "<iixxHI"
    header = _BmpHeader(size, *struct.unpack_from(fields, data, _WIDTH_AT))
    _, width, height, bits, compression = header
    check_size(width, abs(height), max_pixels)
    if compression in _EMBEDDED:
        raise unsupported(f"a BMP that wraps a {_EMBEDDED[compression]}")
    most_bytes = len(data) * _MAX_RUN_INFLATION if compression in _RUN_LENGTH else len(data)
    if width * abs(height) * bits // 8 > most_bytes:
        raise damaged("it is cut short")
    metadata = _read_metadata(data, size)
    if bits > 8:
        return Document.still(Frame(_decode_samples(data, header), metadata))

    data, entries = _extract_color_table(data, size, bits)
    palette = IndexedPixels(_decode_samples(data, header), entries)
    if palette.indices.max() >= len(entries):
        raise damaged("a pixel refers to a colour that its palette lacks")
    # BMP has no grey mode, only a table that counts from black to white.
    grey = bits in (1, 8) and np.array_equal(entries[:, :3].T, [np.linspace(0, 255, 2**bits)] * 3)
    return Document.still(Frame(palette.pixels(), metadata, Storage(grey, bits), None if grey else palette))


def _decode_samples(data: bytes, header: _BmpHeader) -> Array:
    """Decode the pixels, or a palette's indices."""
    _, width, height, bits, compression = header
    stored = memoryview(data)[int.from_bytes(data[_START_AT : _START_AT + 4], "little") :]
    if compression in _RUN_LENGTH:
        if bits != _RUN_LENGTH[compression]:
            raise damaged(f"its run lengths are not those of {bits} bits")
        rows = decode_run_lengths(stored, width, abs(height), bits)
    elif masks := _masks(data, header):
        rows = decode_bit_fields(stored, width, abs(height), bits, masks)
    else:
        with lifted_size_limit(width, abs(height)):
            image = BmpImagePlugin.BmpImageFile(io.BytesIO(data))
            image.load()
        return pixels_of(image) if bits > 8 else np.asarray(image)
    return rows[::-1] if height > 0 else rows


def _masks(data: bytes, header: _BmpHeader) -> tuple[int, ...] | None:
    """Return the bit masks of red, green, blue and alpha, if the header decides them."""
    if header.bits not in (16, 32) or header.size == _OS2_HEADER:
        return None
    has_alpha_mask = header.size >= _FIRST_WITH_ALPHA or header.compression == _ALPHA_FIELDS
    *colors, alpha = struct.unpack("<4I", data[_MASKS_AT : _MASKS_AT + 16].ljust(16, b"\0"))
    if header.compression in (_BIT_FIELDS, _ALPHA_FIELDS):
        return *colors, alpha if has_alpha_mask else 0
    return _BGRA if header.bits == 32 and has_alpha_mask and alpha == _BGRA[3] else None


def _read_metadata(data: bytes, header_size: int) -> Metadata:
    icc = None
    if header_size == _NEWEST_HEADER and data.startswith(b"DEBM", _SPACE_AT):  # "Embedded", backwards.
        start, size = struct.unpack_from("<II", data, _PROFILE_AT)
        icc = data[_FILE_HEADER + start :][:size]
        check_metadata(len(icc))
    density = struct.unpack_from("<ii", data, _DENSITY_AT) if header_size >= 40 else (0, 0)
    across, down = (dots / INCHES_PER_METRE for dots in density)
    return Metadata(icc=icc, dpi=(across, down) if min(across, down) >= 1 else None)


def _extract_color_table(data: bytes, header_size: int, bits: int) -> tuple[bytes, Bytes]:
    """Return the file with a table that Pillow cannot mistake for grey, which it misreads, and the true table."""
    start, size = _FILE_HEADER + header_size, 3 if header_size == _OLDEST_HEADER else 4
    stated = 0 if header_size == _OLDEST_HEADER else int.from_bytes(data[_COUNT_AT : _COUNT_AT + 4], "little")
    count = min(stated or 256, 2**bits)
    entries = np.frombuffer(data, np.uint8, count * size, start).reshape(count, size)[:, 2::-1]
    return data[:start] + b"\1\2\3" + data[start + 3 :], with_alpha(entries)


def write(document: Document, options: SaveOptions) -> Encoded:
    frame = document.first()
    if not is_opaque(frame.pixels):
        return _encode_with_alpha(frame)
    if frame.palette:
        image = Image.fromarray(np.ascontiguousarray(frame.palette.indices))
        # Padded to three colours, since Pillow misreads a table of two.
        image.putpalette(frame.palette.entries[:, :3].tobytes().ljust(9, b"\0"))
    elif frame.storage.grey:
        grey = np.ascontiguousarray(frame.pixels[..., 0])
        stays_one_bit = frame.storage.bits == 1 and not (grey % 255).any()  # Only black and white.
        image = Image.fromarray(grey > 0 if stays_one_bit else grey)
    else:
        image = Image.fromarray(np.ascontiguousarray(frame.pixels[..., :3]))
    file = io.BytesIO()
    image.save(file, "BMP", dpi=frame.metadata.dpi or (96, 96))
    return [file.getbuffer()]


def _encode_with_alpha(frame: Frame) -> Encoded:
    """Write a version 5 file. Pillow writes the old header, in which the fourth byte means nothing."""
    height, width = frame.pixels.shape[:2]
    body = frame.pixels[::-1, :, [2, 1, 0, 3]].tobytes()
    density = (min(round(dpi * INCHES_PER_METRE), 2**31 - 1) for dpi in frame.metadata.dpi or (96, 96))
    fields = (_NEWEST_HEADER, width, height, 1, 32, _BIT_FIELDS, len(body), *density, *_BGRA, b"BGRs")
    start = _FILE_HEADER + _NEWEST_HEADER
    header = struct.pack("<IiiHHIIii8x4I4s48xI12x", *fields, _PERCEPTUAL)
    return [struct.pack("<2sI4xI", b"BM", start + len(body), start), header, body]
