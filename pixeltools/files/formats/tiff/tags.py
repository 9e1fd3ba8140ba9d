"""Tags that pixeltools has no use for but carries along, such as GeoTIFF's and other programs' private ones."""

from typing import Any

import numpy as np

from pixeltools.files.document import FIRST_PRIVATE_TIFF_TAG, TiffTag
from pixeltools.files.formats.jpeg.segments import without_thumbnails
from pixeltools.files.limits import check_metadata

CREDENTIALS_TAG = 52545
_PHOTOSHOP = 34377
# Position, page number, computer, white point and primaries.
_KEPT_STANDARD_TAGS = (286, 287, 297, 316, 318, 319)
# Read as other metadata, or about how and where the old pixels were stored.
_NOT_CARRIED = {
    *(33723, 34675, 34665, 34853, 40965),  # IPTC, the profile, and EXIF's directories
    *(34664, 34852),  # what `ExifAttachment` holds their places with
    *(32995, 32996, 32997, 32998, 34908, 34909, 50674),
    *(37724, CREDENTIALS_TAG, 50838, 50839),  # layers, credentials, and ImageJ's stack
}
# For each type that classic TIFF has, other than a directory: the bytes in a number, and the numbers in a value.
_SIZES = {
    **dict.fromkeys((1, 2, 6, 7), (1, 1)),  # bytes and text
    **dict.fromkeys((3, 8), (2, 1)),  # shorts
    **dict.fromkeys((4, 9, 11), (4, 1)),  # longs and floats
    **dict.fromkeys((5, 10), (4, 2)),  # fractions
    12: (8, 1),  # doubles
}
_FRACTIONS = {5: "<u4", 10: "<i4"}  # What their numerators and denominators are.


def read_carried_tags(page: Any, data: bytes, notes: list[str]) -> tuple[TiffTag, ...]:
    wanted = [
        tag
        for tag in page.tags.values()
        if (tag.code >= FIRST_PRIVATE_TIFF_TAG or tag.code in _KEPT_STANDARD_TAGS)
        and tag.code not in _NOT_CARRIED
        and tag.count
    ]
    check_metadata(sum(tag.valuebytecount for tag in wanted))
    carried = {}
    for tag in wanted:
        if tag.dtype not in _SIZES:
            notes.append(f"its TIFF tag {tag.code} cannot be carried over, and is lost.")
            continue
        size, numbers = _SIZES[tag.dtype]
        stored = np.frombuffer(data, f"{page.parent.byteorder}u{size}", tag.count * numbers, tag.valueoffset)
        body = stored.astype(f"<u{size}").tobytes()
        if tag.code == _PHOTOSHOP and size == 1:
            body = without_thumbnails(body)
        if body:
            carried[tag.code] = TiffTag(tag.code, int(tag.dtype), len(body) // (size * numbers), body)
    return tuple(carried.values())


def for_tifffile(tag: TiffTag) -> tuple[int, int, int, object, bool]:
    """Convert a tag to one of tifffile's `extratags`. It miscounts fractions that come as bytes."""
    value: object = tag.body
    if tag.type in _FRACTIONS:
        value = np.frombuffer(tag.body, _FRACTIONS[tag.type]).tolist()
    return tag.code, tag.type, tag.count, value, False
