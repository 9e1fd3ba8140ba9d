"""Cutting a document down to what a format can hold, and noting each loss."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np

from pixeltools.arrays.pixels import flatten_alpha, has_alpha, is_grey, is_opaque, to_depth
from pixeltools.color.parsing import to_hex
from pixeltools.errors import PixeltoolsError

from .capabilities import AnimationCapabilities, Capabilities
from .document import FIRST_PRIVATE_TIFF_TAG, SCREEN_DPI, Document, Frame, Metadata, SaveOptions
from .fitting_color import fit_color
from .format_table import Format
from .formats.jpeg.segments import APP1, iptc_of
from .indexed import reduce_colors
from .metadata.location import without_location
from .metadata.orientation import without_orientation

_GEOTIFF_KEYS = (33550, 33922, 34264, 34735)
_XMP_THUMBNAILS = re.compile(rb"<(x[ma]p:Thumbnails)\b[^>]*(?<!/)>.*?</\1>", re.DOTALL)


def fit_document(document: Document, kind: Format, options: SaveOptions, lost: list[str]) -> Document:
    """Return the document as the format can hold it. `lost` collects the losses as the frames are read."""
    holds = kind.holds
    animation = holds.animations if document.is_animation else None
    holds_every_frame = animation is not None if document.is_animation else holds.pages
    if not holds_every_frame:
        if document.count > 1:
            parts = "frames" if document.is_animation else "pages"
            lost.append(f"all but the first of {document.count} {parts}")
        every = document.frames
        document = replace(document, frames=lambda: islice(every(), 1), count=1, plays=None, poster=None)
    if document.poster and not (animation and animation.poster):
        lost.append("the still shown in place of the animation")
        document = replace(document, poster=None)
    return document.map(lambda frame: _fit_frame(frame, kind, options, animation, lost))


def _fit_frame(
    frame: Frame, kind: Format, options: SaveOptions, animation: AnimationCapabilities | None, lost: list[str]
) -> Frame:
    holds = kind.holds
    height, width = frame.pixels.shape[:2]
    if max(height, width) > holds.longest_side:
        raise PixeltoolsError(
            f"{kind.name} holds at most {holds.longest_side} pixels a side, not {width}×{height}. Use PNG or TIFF."
        )
    frame = fit_color(frame, holds, options.strip, _stays_grey(frame, holds, animation), lost)
    if has_alpha(frame.pixels) and not holds.alpha:
        if not is_opaque(frame.pixels):
            lost.append(f"transparency (flattened on {to_hex(options.background)})")
        frame = frame.with_colors(lambda colors: flatten_alpha(colors, options.background))
    if frame.pixels.dtype == np.uint16:
        frame = _fit_depth(frame, (animation or holds).bits, lost)
    if holds.only_palette:
        frame = reduce_colors(frame, lost)
    if animation and not animation.lossless and not frame.storage.lossy and options.quality is None:
        lost.append("exact colours (its animations are lossy)")
    if animation and not animation.light_levels and holds.cicp and frame.metadata.light_levels:
        lost.append("the HDR light levels")
    if frame.storage.grey and not _stays_grey(frame, holds, animation):
        frame = frame._replace(storage=frame.storage._replace(grey=False))
    if options.strip:
        return frame._replace(metadata=Metadata())
    return frame._replace(metadata=_fit_metadata(frame, holds, options.keep_location, lost))


def _stays_grey(frame: Frame, holds: Capabilities, animation: AnimationCapabilities | None) -> bool:
    # For an animation, whoever changed the frames has already answered for all of them at once.
    return frame.storage.grey and holds.grey and (animation is not None or is_grey(frame.pixels))


def _fit_depth(frame: Frame, most_bits: int, lost: list[str]) -> Frame:
    if frame.storage.bits > most_bits:
        lost.append(f"{frame.storage.bits}-bit depth (now {most_bits})")
    if most_bits > 8:
        return frame
    return frame._replace(pixels=to_depth(frame.pixels, np.uint8), storage=frame.storage._replace(bits=8))


def _fit_metadata(frame: Frame, holds: Capabilities, keep_location: bool, lost: list[str]) -> Metadata:
    metadata = frame.metadata if keep_location else without_location(frame.metadata)
    metadata = _without_embedded_pictures(metadata)
    keeps_exif = holds.exif and len(metadata.exif or b"") <= holds.longest_metadata
    if not (holds.keeps_orientation and frame.storage.jpeg and keeps_exif):
        metadata = without_orientation(metadata)
    if metadata.exif and not keeps_exif:
        lost.append("EXIF")
        metadata = metadata._replace(exif=None)
    if metadata.xmp and not (holds.xmp and len(metadata.xmp) <= holds.longest_metadata):
        lost.append("XMP")
        metadata = metadata._replace(xmp=None)
    if metadata.text and not holds.text:
        lost.append("text")
    if metadata.dpi and not holds.dpi and round(metadata.dpi[0]) not in SCREEN_DPI:
        lost.append("DPI")
    if not holds.extended_xmp and APP1 in dict(metadata.jpeg_segments):
        lost.append("extended XMP")
    if not holds.iptc and iptc_of(metadata):
        lost.append("IPTC")
    codes = [] if holds.tiff_tags else [tag.code for tag in metadata.tiff_tags]
    if any(code in _GEOTIFF_KEYS for code in codes):
        lost.append("its place on the map (GeoTIFF)")
    elif any(code >= FIRST_PRIVATE_TIFF_TAG for code in codes):
        lost.append("private TIFF tags")
    return metadata


def _without_embedded_pictures(metadata: Metadata) -> Metadata:
    """Drop XMP's thumbnail, and the whole photo in a phone's extended XMP. They show what an edit has removed."""
    segments = metadata.jpeg_segments
    if any(kind == APP1 and b"GImage:Data" in body for kind, body in segments):
        segments = tuple((kind, body) for kind, body in segments if kind != APP1)
    return metadata._replace(
        xmp=metadata.xmp and _XMP_THUMBNAILS.sub(b"", metadata.xmp), jpeg_segments=segments
    )
