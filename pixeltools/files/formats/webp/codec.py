"""WebP. Pillow codes single pictures; the container is written here, so that no frame is merged away."""

import io
import struct
from collections.abc import Iterator

import numpy as np
from PIL import Image, WebPImagePlugin

from pixeltools.arrays.pixels import Pixels, is_opaque, with_alpha
from pixeltools.errors import damaged
from pixeltools.files.document import Chunk, Document, Encoded, Frame, SaveOptions, Storage
from pixeltools.files.formats.pillow_codecs import lifted_size_limit, metadata_of
from pixeltools.files.formats.png.animation import changed_area
from pixeltools.files.limits import check_size
from pixeltools.files.metadata import credentials

_DEFAULT_QUALITY = 90
_HAS_ICC, _HAS_ALPHA, _HAS_EXIF, _HAS_XMP, _IS_ANIMATED = 0x20, 0x10, 0x08, 0x04, 0x02
_NO_BLENDING = b"\x02"
_FILE_HEADER, _FRAME_HEADER = 12, 16  # bytes
_FLAGS_AT = 20


def _parse_chunks(data: bytes) -> list[Chunk]:
    chunks, at = [], 0
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<4sI", data, at)
        if at + 8 + size > len(data):
            raise damaged("it is cut short")
        chunks.append((kind, data[at + 8 : at + 8 + size]))
        at += 8 + size + size % 2
    return chunks


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack("<4sI", kind, len(body)) + body + bytes(len(body) % 2)


def _size(kind: bytes, body: bytes) -> tuple[int, int]:
    if kind == b"VP8X":
        return int.from_bytes(body[4:7], "little") + 1, int.from_bytes(body[7:10], "little") + 1
    if kind == b"VP8L":
        fields = int.from_bytes(body[1:5], "little")
        return (fields & 0x3FFF) + 1, (fields >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", body, 6)
    return width & 0x3FFF, height & 0x3FFF


def read(data: bytes, max_pixels: int) -> Document:
    end = 8 + int.from_bytes(data[4:8], "little")
    if end > len(data) or not (chunks := _parse_chunks(data[_FILE_HEADER:end])):
        raise damaged("it is cut short")
    width, height = _size(*chunks[0])
    pictures = [_parse_chunks(body[_FRAME_HEADER:]) for kind, body in chunks if kind == b"ANMF"]
    check_size(width, height, max_pixels, len(pictures))
    storage = Storage(lossy=any(b"VP8 " in dict(picture) for picture in pictures or [chunks]))
    if pictures:
        # Some writers forget the alpha flag, and Pillow would then drop the transparency.
        data = data[:_FLAGS_AT] + bytes([data[_FLAGS_AT] | _HAS_ALPHA]) + data[_FLAGS_AT + 1 :]

    def frames() -> Iterator[Frame]:
        with lifted_size_limit(width, height):
            image = WebPImagePlugin.WebPImageFile(io.BytesIO(data))
        metadata = metadata_of(image)
        for number in range(max(len(pictures), 1)):
            image.seek(number)
            pixels = np.asarray(image)
            yield Frame(pixels, metadata, storage, delay=(image.info.get("duration", 0), 1000))

    plays = int.from_bytes(dict(chunks)[b"ANIM"][4:6], "little") if pictures else None
    return Document(frames, max(len(pictures), 1), plays, notes=credentials.notes(b"C2PA" in dict(chunks)))


def _encode_picture(pixels: Pixels, lossy: bool, options: SaveOptions) -> bytes:
    """Encode one picture, and return its chunks without the container."""
    lossless = not lossy and options.quality is None
    method, effort = (6, 90) if options.optimize else (3, 50)
    # Without loss, Pillow's "quality" says how hard to try.
    quality = effort if lossless else options.quality or _DEFAULT_QUALITY
    file = io.BytesIO()
    image = Image.fromarray(np.ascontiguousarray(pixels))
    image.save(file, "WEBP", lossless=lossless, exact=True, quality=quality, method=method)
    chunks = _parse_chunks(file.getvalue()[_FILE_HEADER:])
    return b"".join(_chunk(kind, body) for kind, body in chunks if kind != b"VP8X")


def _pack_uint24(*values: int) -> bytes:
    return b"".join(value.to_bytes(3, "little") for value in values)


def write(document: Document, options: SaveOptions) -> Encoded:
    parts, flags, previous = [], 0, None
    for frame in document.frames():
        if not is_opaque(frame.pixels):
            flags |= _HAS_ALPHA
        if not document.is_animation:
            parts.append(_encode_picture(frame.pixels, frame.storage.lossy, options))
            break
        pixels = with_alpha(frame.pixels)
        rows, columns = changed_area(pixels, previous)
        x, y = columns.start // 2, rows.start // 2  # Offsets are stored halved.
        patch = pixels[2 * y : rows.stop, 2 * x : columns.stop]
        place = _pack_uint24(x, y, patch.shape[1] - 1, patch.shape[0] - 1, min(frame.milliseconds, 2**24 - 1))
        parts.append(
            _chunk(b"ANMF", place + _NO_BLENDING + _encode_picture(patch, frame.storage.lossy, options))
        )
        previous = pixels
    if document.plays is not None:
        flags |= _IS_ANIMATED
        parts.insert(0, _chunk(b"ANIM", struct.pack("<IH", 0, min(document.plays, 65535))))
    metadata = frame.metadata
    if metadata.icc:
        flags |= _HAS_ICC
        parts.insert(0, _chunk(b"ICCP", metadata.icc))
    if metadata.exif:
        flags |= _HAS_EXIF
        parts.append(_chunk(b"EXIF", metadata.exif))
    if metadata.xmp:
        flags |= _HAS_XMP
        parts.append(_chunk(b"XMP ", metadata.xmp))
    if flags:
        height, width = frame.pixels.shape[:2]
        parts.insert(0, _chunk(b"VP8X", struct.pack("<I", flags) + _pack_uint24(width - 1, height - 1)))
    return [struct.pack("<4sI4s", b"RIFF", 4 + sum(map(len, parts)), b"WEBP"), *parts]
