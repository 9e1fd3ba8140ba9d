"""EXIF orientation: turning stored pixels upright, and back."""

import re

import numpy as np

from pixeltools.arrays.pixels import Array, contiguous
from pixeltools.files.document import Frame, Metadata

from . import exif

_XMP_ORIENTATION = rb"(tiff:Orientation\s*(?:=\s*[\"']|>\s*))[2-8]"
_BANDS = 8  # Each costs a pass over the rest of the picture, and one is held aside at a time.
_ROWS_MOVED = 16  # numpy copies what overlaps, so little is moved at once.


def apply_orientation(pixels: Array, orientation: int) -> Array:
    """Return a view of stored pixels as they are displayed."""
    if orientation >= 5:
        pixels = pixels.swapaxes(0, 1)
    return pixels[:: -1 if orientation in (3, 4, 7, 8) else 1, :: -1 if orientation in (2, 3, 6, 7) else 1]


def displayed_size(width: int, height: int, metadata: Metadata) -> tuple[int, int]:
    return (height, width) if metadata.orientation >= 5 else (width, height)


def undo_orientation(pixels: Array, orientation: int) -> Array:
    """Return a view of displayed pixels as they are stored."""
    return apply_orientation(pixels, {6: 8, 8: 6}.get(orientation, orientation))


def contiguous_in_place(upright: Array, orientation: int) -> Array:
    """Make a view from `apply_orientation` contiguous within the stored pixels' memory. Other views are spoilt.

    Band by band from the bottom of the upright picture: the band is set aside, the rest is packed together, and
    the band goes into the space that this leaves at the end.
    """
    stored = undo_orientation(upright, orientation)
    if orientation == 1 or not (stored.flags.c_contiguous and stored.flags.writeable):
        return contiguous(upright)
    memory = stored.reshape(-1)
    result = memory.reshape(upright.shape)
    band_height = -(-len(result) // _BANDS)
    for top in reversed(range(0, len(result), band_height)):
        left_to_do = apply_orientation(stored, orientation)
        band = contiguous(left_to_do[top:])
        if np.may_share_memory(band, memory):
            band = band.copy()
        rest = undo_orientation(left_to_do[:top], orientation)
        stored = memory[: rest.size].reshape(rest.shape)
        for row in range(0, len(rest), _ROWS_MOVED):
            stored[row : row + _ROWS_MOVED] = rest[row : row + _ROWS_MOVED]
        result[top : top + len(band)] = band
    return result


def turn_upright(frame: Frame) -> Frame:
    turn = frame.metadata.orientation
    if turn == 1:
        return frame
    palette = frame.palette and frame.palette._replace(indices=apply_orientation(frame.palette.indices, turn))
    return frame._replace(pixels=apply_orientation(frame.pixels, turn), palette=palette)


def without_orientation(metadata: Metadata) -> Metadata:
    """Return the metadata for storing the pixels upright."""
    if metadata.orientation == 1:
        return metadata
    sideways = metadata.orientation >= 5
    return metadata._replace(
        orientation=1,
        exif=metadata.exif and exif.reset_orientation(metadata.exif, sideways),
        xmp=metadata.xmp and re.sub(_XMP_ORIENTATION, rb"\g<1>1", metadata.xmp),
        dpi=metadata.dpi[::-1] if metadata.dpi and sideways else metadata.dpi,
    )
