"""Small edits to EXIF, made in place. Rebuilding it would break the offsets inside makers' notes."""

import struct
from contextlib import suppress

from pixeltools.files.limits import MAX_EXIF, check_metadata

ORIENTATION_TAG, _EXIF_DIRECTORY, _GPS_DIRECTORY = 0x0112, 0x8769, 0x8825
_GPS_VERSION = 0
_RESOLUTION, _UNIT = (0x011A, 0x011B), 0x0128
_PIXEL_SIZE = (0xA002, 0xA003)
_THUMBNAILS = ((0x0201, 0x0202), (0x0111, 0x0117))  # offset and length: as JPEG, and as one strip
_SHORT = 3
_TYPE_BYTES = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}  # The other types take one.


class _ExifBuffer:
    def __init__(self, exif: bytes) -> None:
        self.data = bytearray(exif)
        self.order = "<" if exif.startswith(b"II") else ">"
        self.first = self.read("I", 4)

    def read(self, code: str, at: int) -> int:
        return int(struct.unpack_from(self.order + code, self.data, at)[0])

    def entries(self, directory: int) -> dict[int, int]:
        """Find where each tag's entry starts."""
        starts = range(directory + 2, directory + 2 + 12 * self.read("H", directory), 12)
        return {self.read("H", start): start for start in starts if start + 12 <= len(self.data)}

    def value(self, entry: int) -> int:
        return self.read("H" if self.read("H", entry + 2) == _SHORT else "I", entry + 8)

    def blank(self, start: int, length: int) -> None:
        self.data[start : start + length] = bytes(len(self.data[start : start + length]))

    def swap(self, entries: dict[int, int], tags: tuple[int, int]) -> None:
        if all(tag in entries for tag in tags):
            one, other = (slice(entries[tag] + 2, entries[tag] + 12) for tag in tags)
            self.data[one], self.data[other] = self.data[other], self.data[one]


def normalize(exif: bytes | None) -> bytes | None:
    """Return EXIF from its TIFF header on, without the thumbnail, which would keep the old colours."""
    while exif and exif.startswith(b"Exif\0"):
        exif = exif[6:]
    if not exif or len(exif) < 14 or exif[:4] not in (b"II*\0", b"MM\0*"):
        return None
    check_metadata(len(exif), MAX_EXIF, "EXIF")
    block = _ExifBuffer(exif)
    with suppress(struct.error):
        link = block.first + 2 + 12 * block.read("H", block.first)
        if second := block.read("I", link):
            block.data[link : link + 4] = bytes(4)
            entries = block.entries(second)
            for tags in _THUMBNAILS:
                if all(tag in entries for tag in tags):
                    start, length = (block.value(entries[tag]) for tag in tags)
                    if start > link:
                        is_last = start + length + 2 >= len(block.data)
                        block.data[start : start + length] = bytes(0 if is_last else length)
    return bytes(block.data)


def without_gps(exif: bytes) -> bytes:
    """Return EXIF of the same length, with its GPS directory overwritten and no longer listed."""
    with suppress(struct.error, KeyError):
        block = _ExifBuffer(exif)
        pointer = block.entries(block.first)[_GPS_DIRECTORY]
        entries = block.entries(directory := block.value(pointer))
        if entries.keys() <= {_GPS_VERSION}:
            return exif
        for entry in entries.values():
            length = _TYPE_BYTES.get(block.read("H", entry + 2), 1) * block.read("I", entry + 4)
            if length > 4:  # A shorter value lies in its entry.
                block.blank(block.read("I", entry + 8), length)
        block.blank(directory, 2 + 12 * block.read("H", directory))
        count = block.read("H", block.first)
        end = block.first + 2 + 12 * count + 4  # with the link to the next directory
        block.data[pointer:end] = block.data[pointer + 12 : end] + bytes(12)
        struct.pack_into(block.order + "H", block.data, block.first, count - 1)
        return bytes(block.data)
    return exif


def read_orientation(exif: bytes | None) -> int:
    with suppress(struct.error, KeyError):
        block = _ExifBuffer(exif or b"")
        if 1 <= (value := block.value(block.entries(block.first)[ORIENTATION_TAG])) <= 8:
            return value
    return 1


def read_resolution(exif: bytes | None) -> tuple[float, float] | None:
    """Return the dots per inch across and down, if they are stated and plausible."""
    with suppress(struct.error, KeyError, ZeroDivisionError):
        block = _ExifBuffer(exif or b"")
        entries = block.entries(block.first)
        per_inch = {2: 1, 3: 2.54}[block.value(entries[_UNIT]) if _UNIT in entries else 2]
        places = [block.value(entries[tag]) for tag in _RESOLUTION]
        across, down = (per_inch * block.read("I", at) / block.read("I", at + 4) for at in places)
        return (across, down) if 1 <= min(across, down) <= max(across, down) <= 65535 else None
    return None


def reset_orientation(exif: bytes, sideways: bool) -> bytes:
    """Return EXIF for pixels that have been turned as it asked."""
    block = _ExifBuffer(exif)
    with suppress(struct.error, KeyError):
        entries = block.entries(block.first)
        struct.pack_into(block.order + "HIHH", block.data, entries[ORIENTATION_TAG] + 2, _SHORT, 1, 1, 0)
        if sideways:
            block.swap(entries, _RESOLUTION)
            block.swap(block.entries(block.value(entries[_EXIF_DIRECTORY])), _PIXEL_SIZE)
    return bytes(block.data)
