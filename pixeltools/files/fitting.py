"""Cutting a document down to what a format can hold, and noting each loss."""

from dataclasses import replace
from itertools import islice

import numpy as np

from ..arrays import flatten, has_alpha, is_grey, is_opaque, to_depth
from ..color import to_hex
from ..errors import PixeltoolsError
from .document import Document, Frame, Metadata, SaveOptions
from .formats import Format
from .indexed import reduce_colors
from .jpeg_segments import APP1, iptc_of
from .orientation import without_turn

_HDR_CURVES = (16, 18)
_SCREEN_DPI = (72, 96)  # What programs write when they know no better.
_JPEG_SEGMENT = 65500
_AVIF_BITS = 12


def fit(document: Document, kind: Format, options: SaveOptions, lost: list[str]) -> Document:
    """`lost` fills up as the frames are read."""
    if not kind.can_hold("animation" if document.is_animation else "pages"):
        if document.count > 1:
            lost.append(
                f"all but the first of {document.count} {'frames' if document.is_animation else 'pages'}"
            )
        every = document.frames
        document = replace(document, frames=lambda: islice(every(), 1), count=1, plays=None, poster=None)
    if document.poster and kind.name != "PNG":
        lost.append("the still shown in place of the animation")
        document = replace(document, poster=None)
    moving = document.is_animation
    return document.map(lambda frame: _fit_frame(frame, kind, options, moving, lost))


def _fit_frame(frame: Frame, kind: Format, options: SaveOptions, moving: bool, lost: list[str]) -> Frame:
    height, width = frame.pixels.shape[:2]
    if max(height, width) > kind.longest_side:
        raise PixeltoolsError(
            f"{kind.name} holds at most {kind.longest_side} pixels a side, not {width}×{height}. Use PNG or TIFF."
        )
    frame = _fit_profile(frame, kind, options, moving, lost)
    if has_alpha(frame.pixels) and not kind.can_hold("alpha"):
        if not is_opaque(frame.pixels):
            lost.append(f"transparency (flattened on {to_hex(options.background)})")
        frame = frame.with_colors(lambda colors: flatten(colors, options.background))
    if frame.pixels.dtype == np.uint16:
        bits = frame.storage.bits
        if not kind.can_hold("depth") or (moving and kind.name == "AVIF"):
            lost.append(f"{bits}-bit depth (now 8)")
            frame = frame._replace(
                pixels=to_depth(frame.pixels, np.uint8), storage=frame.storage._replace(bits=8)
            )
        elif kind.name == "AVIF" and bits > _AVIF_BITS:
            lost.append(f"{bits}-bit depth (now {_AVIF_BITS})")
    if kind.name == "GIF":
        frame = reduce_colors(frame, lost)
    if moving and kind.name == "AVIF" and not frame.storage.lossy and options.quality is None:
        lost.append("exact colours (its animations are lossy)")
    if frame.storage.grey and not _stays_grey(frame, kind, moving):
        frame = frame._replace(storage=frame.storage._replace(grey=False))
    return frame._replace(metadata=Metadata() if options.strip else _fit_metadata(frame, kind, lost))


def _stays_grey(frame: Frame, kind: Format, moving: bool) -> bool:
    # For an animation, whoever changed the frames has already answered for all of them at once.
    return frame.storage.grey and kind.can_hold("grey") and (moving or is_grey(frame.pixels))


def _fit_profile(frame: Frame, kind: Format, options: SaveOptions, moving: bool, lost: list[str]) -> Frame:
    """Where the profile cannot come along, the pixels move to sRGB so that they look the same."""
    icc, cicp = frame.metadata.icc, frame.metadata.cicp
    if cicp and cicp[1] in _HDR_CURVES and (options.strip or not kind.can_hold("cicp")):
        lost.append("the HDR curve (the picture will look flat; use PNG or AVIF)")
    if not icc:
        return frame
    if options.strip or not kind.can_hold("icc"):
        from .profiles import is_srgb, to_srgb

        if not is_srgb(icc):
            frame = frame.with_colors(lambda colors: to_srgb(colors, icc))
            if not options.strip:
                lost.append("the colour profile (converted to sRGB)")
    elif icc[16:20] == b"GRAY" and not _stays_grey(frame, kind, moving):
        lost.append("the grey profile, which a colour image cannot have")
    else:
        return frame
    return frame._replace(metadata=frame.metadata._replace(icc=None))


def _fit_metadata(frame: Frame, kind: Format, lost: list[str]) -> Metadata:
    metadata = frame.metadata
    # A JPEG is stored as it was, so that its blocks line up and little is lost. All else is stored upright.
    if not (kind.name == "JPEG" and frame.storage.jpeg and len(metadata.exif or b"") < _JPEG_SEGMENT):
        metadata = without_turn(metadata)
    for field, name in (("exif", "EXIF"), ("xmp", "XMP"), ("text", "text")):
        value = getattr(metadata, field)
        if value and (not kind.can_hold(field) or (kind.name == "JPEG" and len(value) > _JPEG_SEGMENT)):
            lost.append(name)
            metadata = metadata._replace(**{field: type(value)()})
    if metadata.dpi and not kind.can_hold("dpi") and round(metadata.dpi[0]) not in _SCREEN_DPI:
        lost.append("DPI")
    if kind.name != "JPEG" and APP1 in dict(metadata.jpeg_segments):
        lost.append("extended XMP")
    if kind.name not in ("JPEG", "TIFF") and iptc_of(metadata):
        lost.append("IPTC")
    if kind.name != "PNG" and not metadata.icc and _has_own_gamma(dict(metadata.png_chunks)):
        lost.append("gamma")
    return metadata


def _has_own_gamma(chunks: dict[bytes, bytes]) -> bool:
    return b"gAMA" in chunks and b"sRGB" not in chunks and abs(int.from_bytes(chunks[b"gAMA"]) - 45455) > 1000
