"""JPEG, including CMYK and a phone's multi-picture files."""

import io
import struct
import warnings
from collections.abc import Iterator

import imagecodecs
import numpy as np

from pixeltools.arrays.pixels import Pixels, expand_grey
from pixeltools.errors import damaged
from pixeltools.files.document import Chunk, Document, Encoded, Frame, JpegSettings, SaveOptions, Storage
from pixeltools.files.limits import check_size
from pixeltools.files.messages import NO_END_NOTE, unsupported
from pixeltools.files.metadata import credentials
from pixeltools.files.metadata.orientation import displayed_size, undo_orientation

from .encoding import encode, standard_tables
from .segments import (
    APP2,
    BASELINE,
    END_MARKER,
    EXTENDED,
    PROGRESSIVE,
    has_credentials,
    parse_segments,
    read_metadata,
    read_tables,
    write_metadata,
)
from .truncation import is_complete, trim_partial_end

_DEFAULT_QUALITY = 92
_PADDING = 128  # What a decoder gives for blocks that are missing.
_OTHER_CODINGS = {0xC3: "lossless", 0xF7: "JPEG-LS"} | dict.fromkeys(
    (0xC5, 0xC6, 0xC7, 0xCB, 0xCD, 0xCE, 0xCF), "hierarchical"
)
_ARITHMETIC = (b"\xc9", b"\xca")
_SUBSAMPLING = {0x21: 1, 0x22: 2, 0x41: 2}  # The luma's sampling factors, and Pillow's number for them.


def read(data: bytes, max_pixels: int) -> Document:
    segments, start, end = parse_segments(data)
    coding, description = _frame_header(segments)
    bits, height, width, channels = struct.unpack_from(">BHHB", description)
    if bits != 8:
        raise unsupported(f"a {bits}-bit JPEG")
    check_size(width, height, max_pixels)
    # A decoder pads missing data with grey. Each block of 64 pixels takes at least one bit.
    if coding not in _ARITHMETIC and 8 * ((end or len(data)) - start) < width * height // 64:
        raise damaged(f"it has too little picture data for {width}×{height}")
    metadata = read_metadata(segments)
    notes = credentials.notes(has_credentials(segments))
    is_progressive = coding in (PROGRESSIVE, _ARITHMETIC[1])
    if end is None:
        data = trim_partial_end(data)
        if not is_complete(data, channels, is_progressive):
            raise damaged("it is cut short")
        data += END_MARKER
        end = len(data)
        notes.append(NO_END_NOTE)
    if any(kind == APP2 and body.startswith(b"MPF\0") for kind, body in segments):
        notes.append("only the main picture is kept; any HDR gain map, depth map or second view is lost.")
    elif b"ftyp" in data[end:]:
        notes.append("only the still picture is kept; the motion photo's video is lost.")
    if channels == 4:
        pixels, note = _decode_cmyk(data, segments, metadata.icc)
        return Document.still(Frame(pixels, metadata._replace(icc=None), Storage(lossy=True)), [*notes, note])
    if channels not in (1, 3):
        raise unsupported(f"a JPEG with {channels} channels")
    storage = Storage(
        grey=channels == 1, lossy=True, jpeg=_read_settings(segments, description, coding == PROGRESSIVE)
    )

    def frames() -> Iterator[Frame]:
        samples = imagecodecs.jpeg8_decode(data, outcolorspace="RGB" if channels == 3 else None)
        could_be_padded = coding not in _ARITHMETIC and (samples[-1, -1] == _PADDING).all()
        if could_be_padded and not is_complete(data[: end - 2].rstrip(b"\xff"), channels, is_progressive):
            raise damaged("it is cut short")
        yield Frame(expand_grey(samples), metadata, storage)

    def reduced(factor: int) -> Frame:
        from PIL.JpegImagePlugin import JpegImageFile  # Most JPEGs never need Pillow.

        with warnings.catch_warnings(action="ignore"):
            image = JpegImageFile(io.BytesIO(data))
        image.draft(None, (max(width // factor, 1), max(height // factor, 1)))
        return Frame(expand_grey(np.asarray(image)), metadata, storage)

    return Document(
        frames, notes=notes, size=displayed_size(width, height, metadata), reduced=reduced, original=data
    )


def _frame_header(segments: list[Chunk]) -> Chunk:
    for kind, body in segments:
        if kind[0] in _OTHER_CODINGS:
            raise unsupported(f"{_OTHER_CODINGS[kind[0]]} JPEG coding")
        if kind in (BASELINE, EXTENDED, PROGRESSIVE, *_ARITHMETIC):
            return kind, body
    raise damaged("it has no frame header")


def _read_settings(segments: list[Chunk], description: bytes, progressive: bool) -> JpegSettings | None:
    tables = read_tables(segments)
    sampling, numbers = description[7::3], list(description[8::3])
    if not all(number in tables for number in numbers):
        return None
    used = [tables[number] for number in (numbers[:2] if numbers[1:2] == numbers[2:] else numbers)]
    return JpegSettings(used, _SUBSAMPLING.get(sampling[0], 0) if len(set(sampling)) > 1 else 0, progressive)


def _decode_cmyk(data: bytes, segments: list[Chunk], icc: bytes | None) -> tuple[Pixels, str]:
    from pixeltools.files.metadata.profiles import from_cmyk

    inks = imagecodecs.jpeg8_decode(data, outcolorspace="CMYK")
    stored_inverted = any(kind == b"\xee" and body.startswith(b"Adobe") for kind, body in segments)
    return from_cmyk(~inks if stored_inverted else inks, icc)


def write(document: Document, options: SaveOptions) -> Encoded:
    frame = document.first()
    pixels = undo_orientation(frame.pixels, frame.metadata.orientation)
    settings = frame.storage.jpeg or JpegSettings([], 0, False)
    if options.quality or not settings.tables:
        settings = settings._replace(tables=standard_tables(options.quality or _DEFAULT_QUALITY))
    if options.optimize:
        settings = settings._replace(progressive=True)
    yield b"\xff\xd8"
    yield from write_metadata(frame.metadata)
    yield from encode(pixels[..., 0] if frame.storage.grey else pixels, settings)
