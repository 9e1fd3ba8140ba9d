"""AVIF's container, for what neither codec library offers: colour tags, loop counts and deep stills' metadata."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from pixeltools.errors import damaged
from pixeltools.files.document import Metadata
from pixeltools.files.metadata import credentials

# Boxes that hold boxes, and how many bytes come before the first.
_PARENTS = {
    b"meta": 4,
    b"iprp": 0,
    b"ipco": 0,
    b"moov": 0,
    b"trak": 0,
    b"edts": 0,
    b"mdia": 0,
    b"minf": 0,
    b"stbl": 0,
    b"stsd": 8,
    b"av01": 78,
}
_DURATION_AT = {b"elst": (8, 8), b"tkhd": (20, 28), b"mvhd": (16, 24)}  # In version 0 and in version 1.
_OVER_EIGHT_BITS, _TWELVE_BITS = 0x40, 0x20  # flags of av1C
# HDR's display and surroundings, and the pixels' shape.
_KEPT_PROPERTIES = (b"mdcv", b"cclv", b"amve", b"pasp")


class IsoBox(NamedTuple):
    """A box of the ISO base media file format."""

    kind: bytes
    start: int
    """Of its body."""
    end: int


def _children(data: bytes, at: int, end: int) -> Iterator[IsoBox]:
    while at + 8 <= end:
        size, kind = struct.unpack_from(">I4s", data, at)
        header = 8
        if size == 1:  # The true size follows, in eight bytes.
            header, size = 16, int.from_bytes(data[at + 8 : at + 16])
        elif size == 0:  # It runs to the end.
            size = end - at
        if size < header or at + size > end:
            raise damaged("it is cut short")
        yield IsoBox(kind, at + header, at + size)
        at += size


def find(data: bytes, kind: bytes, within: tuple[int, int] | None = None, depth: int = 0) -> Iterator[IsoBox]:
    """Yield the boxes of one kind, at any depth."""
    for box in _children(data, *(within or (0, len(data)))):
        if box.kind == kind:
            yield box
        elif box.kind in _PARENTS and depth < len(_PARENTS):
            yield from find(data, kind, (box.start + _PARENTS[box.kind], box.end), depth + 1)


def _cicp_offsets(data: bytes) -> list[int]:
    return [box.start + 4 for box in find(data, b"colr") if data[box.start : box.start + 4] == b"nclx"]


def read_cicp(data: bytes) -> tuple[int, int, int]:
    """Return the primaries, transfer curve and matrix. Matrix 0 stores RGB as it is, which lossless files do."""
    for at in _cicp_offsets(data):
        primaries, curve, matrix = struct.unpack_from(">HHH", data, at)
        return primaries, curve, matrix
    return 2, 2, 2


def with_cicp(data: bytes, cicp: tuple[int, int]) -> bytes:
    changed = bytearray(data)
    for at in _cicp_offsets(data):
        struct.pack_into(">HH", changed, at, *cicp)
    return bytes(changed)


def clean_aperture(data: bytes, width: int, height: int) -> tuple[slice, slice]:
    """Return the rows and columns of the file's crop, which neither codec library applies."""
    for box in find(data, b"clap"):
        numbers = struct.unpack_from(">IIIIiIiI", data, box.start)
        if not all(numbers[1::2]):
            break
        wide, high, right, down = (
            top / bottom for top, bottom in zip(numbers[::2], numbers[1::2], strict=True)
        )
        left, top = (width - wide) / 2 + right, (height - high) / 2 + down
        is_inside = 0 <= left <= width - wide and 0 <= top <= height - high
        if is_inside and min(wide, high) >= 1:  # Viewers ignore any other.
            return slice(int(top), int(top) + int(high)), slice(int(left), int(left) + int(wide))
    return slice(None), slice(None)


def with_properties_of(data: bytes, metadata: Metadata) -> Metadata:
    bodies = {
        kind: data[box.start : box.end] for kind in (b"clli", *_KEPT_PROPERTIES) for box in find(data, kind)
    }
    levels = bodies.pop(b"clli", b"")
    return metadata._replace(
        avif_properties=tuple(bodies.items()),
        light_levels=struct.unpack(">HH", levels) if len(levels) == 4 else None,
    )


def has_credentials(data: bytes) -> bool:
    return any(data.startswith(credentials.BOX_UUID, box.start) for box in find(data, b"uuid"))


def bit_depth(data: bytes) -> int:
    flags = [data[box.start + 2] for box in find(data, b"av1C")]
    if any(flag & _TWELVE_BITS for flag in flags):
        return 12
    return 10 if any(flag & _OVER_EIGHT_BITS for flag in flags) else 8


def _duration_field(data: bytes, box: IsoBox) -> slice:
    """Find where a box states its duration. That takes 4 bytes in version 0 and 8 in version 1."""
    narrow_at, wide_at = _DURATION_AT[box.kind]
    if data[box.start] == 0:
        return slice(box.start + narrow_at, box.start + narrow_at + 4)
    return slice(box.start + wide_at, box.start + wide_at + 8)


def play_count(data: bytes) -> int:
    """Divide the track's length by its edit's length. A track of unknown length repeats for ever, which is 0."""
    for edit, track in zip(find(data, b"elst"), find(data, b"tkhd"), strict=False):
        repeats = data[edit.start + 3] & 1
        if not repeats:
            return 1
        once, total = int.from_bytes(data[_duration_field(data, edit)]), data[_duration_field(data, track)]
        if not once or set(total) == {0xFF}:
            return 0
        count = -(-int.from_bytes(total) // once)
        return count if count < 2**31 else 0  # No other format could hold it.
    return 0


def with_play_count(data: bytes, count: int) -> bytes:
    """Set how often a file plays. It must repeat for ever so far, as a count of 0 also asks."""
    if not count:
        return data
    changed = bytearray(data)
    for edit in find(data, b"elst"):
        total = count * int.from_bytes(data[_duration_field(data, edit)])
        for box in (*find(data, b"tkhd"), *find(data, b"mvhd")):
            field = _duration_field(data, box)
            changed[field] = total.to_bytes(field.stop - field.start)
    return bytes(changed)


def without_timestamps(data: bytes) -> bytes:
    """Zero the times that the encoder stamps on an animation, so that two runs give the same file."""
    changed = bytearray(data)
    for kind in (b"mvhd", b"tkhd", b"mdhd"):
        for box in find(data, kind):
            size = 16 if data[box.start] else 8  # Two times, each twice as wide in version 1.
            changed[box.start + 4 : box.start + 4 + size] = bytes(size)
    return bytes(changed)


def _box(kind: bytes, *parts: bytes) -> bytes:
    return struct.pack(">I4s", 8 + sum(map(len, parts)), kind) + b"".join(parts)


def _properties(metadata: Metadata) -> list[bytes]:
    properties = [_box(kind, body) for kind, body in metadata.avif_properties]
    if metadata.icc and not metadata.cicp:
        properties.append(_box(b"colr", b"prof", metadata.icc))
    if metadata.light_levels:
        nits = (min(round(level), 65535) for level in metadata.light_levels)
        properties.append(_box(b"clli", struct.pack(">HH", *nits)))
    return properties


def _with_properties(data: bytes, properties: list[bytes]) -> bytes:
    """Return the body of `iprp`, with these added to its list and linked to the picture."""
    listed, links = next(find(data, b"ipco")), next(find(data, b"ipma"))
    first = 1 + len(list(_children(data, listed.start, listed.end)))
    linked = bytearray(data[links.start : links.end])
    count_at = 10  # Of the picture's links, which follow it at a byte each.
    end = count_at + 1 + linked[count_at]
    linked[end:end] = range(first, first + len(properties))
    linked[count_at] += len(properties)
    return _box(b"ipco", data[listed.start : listed.end], *properties) + _box(b"ipma", bytes(linked))


def with_metadata(data: bytes, metadata: Metadata) -> bytes:
    """Add properties, EXIF and XMP to a still as libavif wrote it (picture 1, alpha 2, one extent each)."""
    items = [(b"Exif", b"Exif\0", bytes(4) + metadata.exif)] if metadata.exif else []
    items += [(b"mime", b"XMP\0application/rdf+xml\0", metadata.xmp)] if metadata.xmp else []
    properties = _properties(metadata)
    if not items and not properties:
        return data
    meta = next(find(data, b"meta"))
    old = {box.kind: data[box.start : box.end] for box in _children(data, meta.start + 4, meta.end)}
    places = list(struct.iter_unpack(">HHHII", old[b"iloc"][8:]))
    first = 1 + len(places)
    count = (len(places) + len(items)).to_bytes(2)

    new = old | {b"iinf": old[b"iinf"][:4] + count + old[b"iinf"][6:]}
    for number, (kind, name, _) in enumerate(items, first):
        new[b"iinf"] += _box(b"infe", struct.pack(">B3xHH", 2, number, 0), kind, name)
        new[b"iref"] = new.get(b"iref", bytes(4)) + _box(b"cdsc", struct.pack(">HHH", number, 1, 1))
    if properties:
        new[b"iprp"] = _with_properties(data, properties)

    def assemble(shift: int) -> bytes:
        entries = [(item, 0, 1, at + shift, size) for item, _, _, at, size in places]
        at = len(data) + shift + 8
        for number, (_, _, body) in enumerate(items, first):
            entries.append((number, 0, 1, at, len(body)))
            at += len(body)
        new[b"iloc"] = old[b"iloc"][:6] + count + b"".join(struct.pack(">HHHII", *entry) for entry in entries)
        return _box(b"meta", bytes(4), *(_box(kind, body) for kind, body in new.items()))

    # The pixels lie after this box, so their offsets move by as much as it grows.
    growth = len(assemble(0)) - (meta.end - meta.start + 8)
    grown = assemble(growth)
    return data[: meta.start - 8] + grown + data[meta.end :] + _box(b"mdat", *(body for _, _, body in items))
