"""JPEG's container: the segments before the picture data, and the metadata in them."""

import re
import struct
from collections.abc import Iterator

from pixeltools.errors import damaged
from pixeltools.files.document import SCREEN_DPI, Chunk, Metadata
from pixeltools.files.limits import check_metadata
from pixeltools.files.metadata import exif

JFIF, APP1, APP2, PHOTOSHOP, COMMENT, TABLES, SCAN = (
    bytes([m]) for m in (0xE0, 0xE1, 0xE2, 0xED, 0xFE, 0xDB, 0xDA)
)
BASELINE, EXTENDED, PROGRESSIVE = b"\xc0", b"\xc1", b"\xc2"
END_MARKER = b"\xff\xd9"
_END, _JUMBF = b"\xd9", b"\xeb"
_EXIF, _ICC = b"Exif\0\0", b"ICC_PROFILE\0"
_XMP, _MORE_XMP = b"http://ns.adobe.com/xap/1.0/\0", b"http://ns.adobe.com/xmp/extension/\0"
_PHOTOSHOP = b"Photoshop 3.0\0"
_PHOTOSHOP_THUMBNAILS = (0x0409, 0x040C)
_IPTC = 0x0404
_MAX_BODY_BYTES = 65519
_ZIGZAG = sorted(range(64), key=lambda n: (n // 8 + n % 8, n // 8 if (n // 8 + n % 8) % 2 else n % 8))
_MARKER = re.compile(rb"\xff([^\0\x01\xd0-\xd8\xff])")
# What XMP says about a gain map or a video that is not carried over.
_OUTDATED_XMP = (
    rb"<(Container:Directory|hdrgm:\w+)\b[^>]*(?<!/)>.*?</\1>"
    rb"|\s(?:hdrgm:\w+|GCamera:(?:MotionPhoto|MicroVideo)\w*)=\"[^\"]*\""
)


def walk_segments(data: bytes) -> Iterator[tuple[bytes, bytes, int]]:
    """Yield each segment's marker and body, and where it ends. The end marker comes last, if there is one."""
    at = 2
    while marker := _MARKER.search(data, at):
        if marker[1] == _END:
            yield _END, b"", marker.end()
            return
        at = marker.end() + max(2, int.from_bytes(data[marker.end() : marker.end() + 2]))
        if at > len(data):
            raise damaged("it is cut short")
        yield marker[1], data[marker.end() + 2 : at], at


def parse_segments(data: bytes) -> tuple[list[Chunk], int, int | None]:
    """Return the segments up to the first scan, where the picture data starts, and where its end marker ends."""
    segments: list[Chunk] = []
    start, end = 0, None
    for kind, body, at in walk_segments(data):
        if kind == _END:
            end = at
        elif not start:
            segments.append((kind, body))
            check_metadata(at)
            start = at if kind == SCAN else 0
    if not start:
        raise damaged("it has no picture data" if end else "it is cut short")
    return segments, start, end


def has_credentials(segments: list[Chunk]) -> bool:
    return any(kind == _JUMBF and b"c2pa" in body[:64] for kind, body in segments)


def encode_segment(marker: bytes, body: bytes) -> bytes:
    return b"\xff" + marker + (len(body) + 2).to_bytes(2) + body


def read_tables(segments: list[Chunk]) -> dict[int, list[int]]:
    """Read quantisation tables by number, each row by row."""
    tables = {}
    for body in (body for kind, body in segments if kind == TABLES):
        while body:
            wide, number = divmod(body[0], 16)
            steps = struct.unpack_from(">64H" if wide else "64B", body, 1)
            tables[number] = [min(max(step, 1), 255) for _, step in sorted(zip(_ZIGZAG, steps, strict=True))]
            body = body[129 if wide else 65 :]
    return tables


def read_metadata(segments: list[Chunk]) -> Metadata:
    def bodies(marker: bytes, prefix: bytes = b"") -> list[bytes]:
        return [body[len(prefix) :] for kind, body in segments if kind == marker and body.startswith(prefix)]

    clean = exif.normalize(b"".join(bodies(APP1, _EXIF)))
    xmp = next(iter(bodies(APP1, _XMP)), None)
    carried = [(APP1, _MORE_XMP + body) for body in bodies(APP1, _MORE_XMP)]
    carried += [(PHOTOSHOP, _PHOTOSHOP + without_thumbnails(body)) for body in bodies(PHOTOSHOP, _PHOTOSHOP)]
    return Metadata(
        icc=b"".join(part[2:] for part in sorted(bodies(APP2, _ICC))) or None,
        exif=clean,
        xmp=xmp and re.sub(_OUTDATED_XMP, b"", xmp, flags=re.DOTALL),
        dpi=_resolution(_density(next(iter(bodies(JFIF, b"JFIF\0")), b"")), exif.read_resolution(clean)),
        text=tuple(("Comment", decode_comment(body)) for body in bodies(COMMENT)),
        orientation=exif.read_orientation(clean),
        jpeg_segments=tuple(carried),
    )


def decode_comment(body: bytes) -> str:
    try:
        return body.decode()
    except UnicodeDecodeError:
        return body.decode("latin-1")


def encode_comments(metadata: Metadata) -> list[bytes]:
    return [
        (value if key.lower() == "comment" else f"{key}: {value}").encode() for key, value in metadata.text
    ]


def _resolution(
    jfif: tuple[float, float] | None, of_exif: tuple[float, float] | None
) -> tuple[float, float] | None:
    """Choose between JFIF's DPI and EXIF's. Many programs write a screen's into JFIF, whatever the picture's is."""
    return of_exif if of_exif and (not jfif or round(jfif[0]) in (1, *SCREEN_DPI)) else jfif


def _density(jfif: bytes) -> tuple[float, float] | None:
    if len(jfif) < 7:
        return None
    unit, across, down = struct.unpack_from(">xxBHH", jfif)
    scale = {1: 1.0, 2: 2.54}.get(unit)
    return (across * scale, down * scale) if scale and across and down else None


def without_thumbnails(resources: bytes) -> bytes:
    """Drop the thumbnails from Photoshop's resources."""
    return b"".join(
        whole for number, whole, _ in _resources(resources) if number not in _PHOTOSHOP_THUMBNAILS
    )


def iptc_of(metadata: Metadata) -> bytes:
    blocks = (body[len(_PHOTOSHOP) :] for kind, body in metadata.jpeg_segments if kind == PHOTOSHOP)
    return b"".join(body for number, _, body in _resources(b"".join(blocks)) if number == _IPTC)


def iptc_segments(iptc: bytes) -> tuple[Chunk, ...]:
    """Wrap IPTC data in Photoshop segments, the form in which `Metadata` holds it."""
    resource = struct.pack(">4sHxxI", b"8BIM", _IPTC, len(iptc)) + iptc + bytes(len(iptc) % 2)
    return tuple((PHOTOSHOP, _PHOTOSHOP + part) for part in _split(resource)) if iptc else ()


def _resources(resources: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Yield each Photoshop resource's number, all its bytes, and its body."""
    at = 0
    while resources[at : at + 4] == b"8BIM" and at + 12 <= len(resources):
        size_at = at + 6 + (resources[at + 6] + 2 & ~1)
        size = int.from_bytes(resources[size_at : size_at + 4])
        end = size_at + 4 + (size + 1 & ~1)
        yield int.from_bytes(resources[at + 4 : at + 6]), resources[at:end], resources[size_at + 4 :][:size]
        at = end
    yield 0, resources[at:], b""


def write_metadata(metadata: Metadata) -> Iterator[bytes]:
    density = [min(max(round(value), 1), 65535) for value in metadata.dpi or (1, 1)]
    yield encode_segment(JFIF, b"JFIF\0\1\1" + struct.pack(">BHHxx", bool(metadata.dpi), *density))
    if metadata.exif:
        yield encode_segment(APP1, _EXIF + metadata.exif)
    if metadata.xmp:
        yield encode_segment(APP1, _XMP + metadata.xmp)
    yield from (encode_segment(*carried) for carried in metadata.jpeg_segments)
    parts = _split(metadata.icc or b"")
    if len(parts) <= 255:
        yield from (
            encode_segment(APP2, _ICC + bytes([n, len(parts)]) + part) for n, part in enumerate(parts, 1)
        )
    yield from (
        encode_segment(COMMENT, part) for comment in encode_comments(metadata) for part in _split(comment)
    )


def _split(data: bytes) -> list[bytes]:
    return [data[start : start + _MAX_BODY_BYTES] for start in range(0, len(data), _MAX_BODY_BYTES)]
