"""PNG's ancillary chunks as Metadata, and back."""

import struct
import zlib
from collections.abc import Iterator

from pixeltools.errors import damaged
from pixeltools.files.document import INCHES_PER_METRE, Chunk, Metadata
from pixeltools.files.limits import MAX_METADATA, check_metadata
from pixeltools.files.metadata import exif

from .chunks import chunk

_TEXT_KINDS = (b"tEXt", b"zTXt", b"iTXt")
# Chunks that stay true when colours change, although PNG does not mark them safe to copy.
_KEPT_CHUNKS = (b"gAMA", b"cHRM", b"sRGB", b"cICP", b"mDCV", b"sPLT", b"sCAL", b"bKGD")
_XMP_KEY = "XML:com.adobe.xmp"
_RAW_EXIF_KEYS = ("raw profile type exif", "raw profile type app1")
_LONGEST_KEY = 79
_PER_METRE = 1  # pHYs without this unit gives only the pixels' shape.
_LEVELS_PER_NIT = 10_000


class _MetadataInflater:
    """A decompressor for metadata, up to the limit for all of it together."""

    def __init__(self, used: int) -> None:
        self._used = used
        check_metadata(used)

    def __call__(self, packed: bytes) -> bytes:
        try:
            data = zlib.decompressobj().decompress(packed, MAX_METADATA - self._used + 1)
        except zlib.error:
            raise damaged("its compressed text or profile cannot be unpacked") from None
        self._used += len(data)
        check_metadata(self._used)
        return data


def read_metadata(chunks: list[tuple[bytes, memoryview]]) -> Metadata:
    ancillary = [
        (kind, body) for kind, body in chunks if kind[:1].islower() and kind not in (b"fdAT", b"fcTL")
    ]
    inflate = _MetadataInflater(sum(len(body) for _, body in ancillary))
    icc = raw_exif = xmp = dpi = light_levels = None
    text, carried = [], []
    for kind, body in ((kind, bytes(view)) for kind, view in ancillary):
        if kind == b"iCCP":
            icc = inflate(body.partition(b"\0")[2][1:])
        elif kind == b"eXIf":
            raw_exif = body
        elif kind == b"cLLI" and len(body) == 8:
            brightest, mean = (level / _LEVELS_PER_NIT for level in struct.unpack(">II", body))
            light_levels = brightest, mean
        elif kind == b"pHYs" and len(body) == 9 and body[8] == _PER_METRE:
            across, down = (dots / INCHES_PER_METRE for dots in struct.unpack(">IIx", body))
            dpi = across, down
        elif kind in _TEXT_KINDS:
            key, value = _parse_text(kind, body, inflate)
            if key == _XMP_KEY:
                xmp = value
            elif key == "Raw profile type xmp" and (profile := _raw_profile(value)):
                xmp = profile
            elif key.lower() in _RAW_EXIF_KEYS and exif.normalize(profile := _raw_profile(value)):
                raw_exif = raw_exif or profile
            else:
                text.append((key, value.decode("utf-8" if kind == b"iTXt" else "latin-1", "replace")))
                carried.append((kind, body))
        elif kind in _KEPT_CHUNKS or kind[3:].islower():  # A small last letter means "safe to copy".
            carried.append((kind, body))
    clean = exif.normalize(raw_exif)
    metadata = Metadata(
        icc=icc,
        exif=clean,
        xmp=xmp,
        dpi=dpi,
        text=tuple(text),
        orientation=exif.read_orientation(clean),
        png_chunks=tuple(carried),
        light_levels=light_levels,
    )
    return _with_cicp(metadata, chunks)


def _with_cicp(metadata: Metadata, chunks: list[tuple[bytes, memoryview]]) -> Metadata:
    """Apply a cICP chunk. It overrules a profile, which is then only carried along for older viewers."""
    body = dict(metadata.png_chunks).get(b"cICP", b"")
    if len(body) != 4:
        return metadata

    from pixeltools.files.metadata import color_tags

    profiles = ((kind, bytes(body)) for kind, body in chunks if kind == b"iCCP")
    metadata = metadata._replace(png_chunks=(*metadata.png_chunks, *profiles))
    if (cicp := color_tags.parse_png_cicp(body)) is None:
        return metadata
    if not color_tags.has_profile(cicp):
        return metadata._replace(cicp=cicp)
    travels = cicp != color_tags.SRGB and cicp[1] not in color_tags.VIDEO_CURVES
    return metadata._replace(icc=color_tags.profile_for(cicp), cicp=cicp if travels else None)


def _parse_text(kind: bytes, body: bytes, inflate: _MetadataInflater) -> tuple[str, bytes]:
    key, _, value = body.partition(b"\0")
    if kind == b"zTXt":
        value = inflate(value[1:])
    elif kind == b"iTXt":
        compressed, value = value[:1] == b"\1", value[2:].split(b"\0", 2)[-1]
        value = inflate(value) if compressed else value
    return key.decode("latin-1"), value


def _raw_profile(value: bytes) -> bytes | None:
    """Decode the text in which ImageMagick keeps EXIF and XMP: a name, a length, then hex."""
    try:
        return bytes.fromhex(b"".join(value.replace(b"\0", b"").split()[2:]).decode())
    except ValueError:
        return None


def write_metadata(metadata: Metadata) -> Iterator[bytes]:
    """Yield every chunk that may come before the palette."""
    has_own_tags = len(dict(metadata.png_chunks).get(b"cICP", b"")) == 4
    if metadata.cicp and not has_own_tags:
        yield chunk(b"cICP", bytes([*metadata.cicp, 0, 1]))
    if metadata.icc and not has_own_tags:
        yield chunk(b"iCCP", b"ICC profile\0\0" + zlib.compress(metadata.icc))
    if metadata.light_levels:
        levels = (round(nits * _LEVELS_PER_NIT) for nits in metadata.light_levels)
        yield chunk(b"cLLI", struct.pack(">II", *levels))
    if metadata.dpi:
        dots = (min(round(value * INCHES_PER_METRE), 2**31 - 1) for value in metadata.dpi)
        yield chunk(b"pHYs", struct.pack(">IIB", *dots, _PER_METRE))
    if metadata.exif:
        yield chunk(b"eXIf", metadata.exif)
    if metadata.xmp:
        yield chunk(*_international_text(_XMP_KEY, metadata.xmp))
    if not any(kind in _TEXT_KINDS for kind, _ in metadata.png_chunks):
        yield from (chunk(*_international_text(key, value.encode())) for key, value in metadata.text)
    for kind, body in metadata.png_chunks:
        if kind != b"bKGD" and not (kind == b"sRGB" and metadata.icc):
            yield chunk(kind, body)


def _international_text(key: str, value: bytes) -> Chunk:
    return b"iTXt", key.encode("latin-1", "replace")[:_LONGEST_KEY] + b"\0\0\0\0\0" + value
