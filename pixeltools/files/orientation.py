"""EXIF orientation: turning stored pixels upright, and back."""

import re

from ..arrays import Array
from . import exif
from .document import Frame, Metadata

_XMP_ORIENTATION = rb"(tiff:Orientation\s*(?:=\s*[\"']|>\s*))[2-8]"


def turned(pixels: Array, orientation: int) -> Array:
    """A view of stored pixels as they are displayed."""
    if orientation >= 5:
        pixels = pixels.swapaxes(0, 1)
    return pixels[:: -1 if orientation in (3, 4, 7, 8) else 1, :: -1 if orientation in (2, 3, 6, 7) else 1]


def displayed_size(width: int, height: int, metadata: Metadata) -> tuple[int, int]:
    return (height, width) if metadata.orientation >= 5 else (width, height)


def turned_back(pixels: Array, orientation: int) -> Array:
    return turned(pixels, {6: 8, 8: 6}.get(orientation, orientation))


def upright(frame: Frame) -> Frame:
    turn = frame.metadata.orientation
    if turn == 1:
        return frame
    palette = frame.palette and frame.palette._replace(indices=turned(frame.palette.indices, turn))
    return frame._replace(pixels=turned(frame.pixels, turn), palette=palette)


def without_turn(metadata: Metadata) -> Metadata:
    """The metadata for storing the pixels upright."""
    if metadata.orientation == 1:
        return metadata
    sideways = metadata.orientation >= 5
    return metadata._replace(
        orientation=1,
        exif=metadata.exif and exif.upright(metadata.exif, sideways),
        xmp=metadata.xmp and re.sub(_XMP_ORIENTATION, rb"\g<1>1", metadata.xmp),
        dpi=metadata.dpi[::-1] if metadata.dpi and sideways else metadata.dpi,
    )
