"""Taking the GPS position out of a picture's metadata."""

import re
from itertools import islice

from pixeltools.files.document import Metadata
from pixeltools.files.limits import MAX_EXIF

from . import exif

_EXIF_START = re.compile(rb"II\*\0|MM\0\*")
_MAX_EXIF_BLOCKS = 64
_PROPERTY_NAME = rb"[\w.-]{1,40}:(?i:gps\w{0,40}|\w{0,40}(?:latitude|longt?itude|altitude))"
_XMP_PROPERTY = re.compile(
    rb"\s%b\s*=\s*(?:\"[^\"<]*\"|'[^'<]*')|<(%b)(?:\s[^<>]*)?(?:/>|(?<!/)>.{0,2000}?</\1\s*>)"
    % (_PROPERTY_NAME, _PROPERTY_NAME),
    re.DOTALL,
)
_VIDEO_POSITION = re.compile(rb"[+-]\d{2}\.\d{2,12}[+-]\d{3}\.\d{2,12}")  # ISO 6709, in a motion photo
_TEXT_KEY = re.compile(r"gps|latitude|longitude", re.IGNORECASE)  # ImageMagick writes exif:GPSLatitude.


def without_location(metadata: Metadata) -> Metadata:
    """Remove the GPS position wherever it lies, also from Photoshop's resources and a PNG's text."""
    return metadata._replace(
        exif=metadata.exif and blank_location(metadata.exif),
        xmp=metadata.xmp and blank_location(metadata.xmp),
        text=tuple((key, value) for key, value in metadata.text if not _TEXT_KEY.search(key)),
        png_chunks=tuple(
            (kind, blank_location(body))
            for kind, body in metadata.png_chunks
            if not (kind.endswith(b"Xt") and _TEXT_KEY.search(body.partition(b"\0")[0].decode("latin-1")))
        ),
        jpeg_segments=tuple((kind, blank_location(body)) for kind, body in metadata.jpeg_segments),
        tiff_tags=tuple(tag._replace(body=blank_location(tag.body)) for tag in metadata.tiff_tags),
    )


def has_location(metadata: Metadata) -> bool:
    return without_location(metadata) != metadata


def blank_location(data: bytes) -> bytes:
    """Overwrite the position in any EXIF or XMP that the bytes hold. All else stays where it is."""
    result = bytearray(data)
    for start in islice(_EXIF_START.finditer(data), _MAX_EXIF_BLOCKS):
        block = slice(start.start(), start.start() + MAX_EXIF)
        result[block] = exif.without_gps(bytes(result[block]))
    blanked = _XMP_PROPERTY.sub(lambda found: b" " * len(found[0]), result)
    return _VIDEO_POSITION.sub(lambda found: re.sub(rb"\d", b"0", found[0]), blanked)
