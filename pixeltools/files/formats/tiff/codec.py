"""TIFF, through tifffile: any depth up to 16 bits, and every page."""

import io
import logging
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import tifffile
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, RESUNIT, SAMPLEFORMAT

from pixeltools.arrays.pixels import (
    Array,
    Samples,
    expand_grey,
    full_scale,
    grey_samples,
    has_alpha,
    is_opaque,
    rescale_bits,
    to_depth,
    with_alpha,
)
from pixeltools.errors import damaged
from pixeltools.files.document import Document, Encoded, Frame, IndexedPixels, Metadata, SaveOptions, Storage
from pixeltools.files.formats.jpeg.segments import iptc_of, iptc_segments
from pixeltools.files.limits import check_frames, check_metadata, check_size, check_total
from pixeltools.files.messages import unsupported
from pixeltools.files.metadata import credentials
from pixeltools.files.metadata.profiles import from_cmyk

from . import exif
from .tags import CREDENTIALS_TAG, for_tifffile, read_carried_tags

logging.getLogger("tifffile").addHandler(logging.NullHandler())  # Its complaints become errors here.

_COLOR_CHANNELS = {
    PHOTOMETRIC.MINISWHITE: 1,
    PHOTOMETRIC.MINISBLACK: 1,
    PHOTOMETRIC.PALETTE: 1,
    PHOTOMETRIC.RGB: 3,
    PHOTOMETRIC.YCBCR: 3,
    PHOTOMETRIC.SEPARATED: 4,
}
_MAX_COMPRESSION_RATIOS = {
    COMPRESSION.NONE: 1,
    COMPRESSION.PACKBITS: 64,
    COMPRESSION.LZW: 4096,
    COMPRESSION.DEFLATE: 1032,
    COMPRESSION.ADOBE_DEFLATE: 1032,
    COMPRESSION.JPEG: 2048,
}
_NUMBER_KINDS = {SAMPLEFORMAT.IEEEFP: "floating-point", SAMPLEFORMAT.INT: "signed"}
_UNITS_PER_INCH = {RESUNIT.INCH: 1, RESUNIT.CENTIMETER: 2.54}
_JPEG = (COMPRESSION.JPEG, COMPRESSION.OJPEG)
_ORIENTATION, _XMP, _IPTC, _ICC, _LAYERS, _DNG_VERSION = 274, 700, 33723, 34675, 37724, 50706


def read(data: bytes, max_pixels: int) -> Document:
    pages = _pages(data)
    for page in pages:
        check_size(page.imagewidth, page.imagelength, max_pixels)
        _check_page(page, len(data))
    check_total(sum(page.imagewidth * page.imagelength for page in pages), len(pages), max_pixels)
    notes = credentials.notes(any(CREDENTIALS_TAG in page.tags for page in pages))

    def frames() -> Iterator[Frame]:
        return (_decode_page(page, _read_metadata(page, data, notes), notes) for page in pages)

    return Document(frames, len(pages), notes=notes)


def _pages(data: bytes) -> list[Any]:
    file = tifffile.TiffFile(io.BytesIO(data))
    check_frames(len(file.pages))
    pages: list[Any] = [page.aspage() for page in file.pages]
    if not pages:
        raise damaged("it is cut short, or has no pages")
    link = file.pages.next_page_offset or 0
    if any(data[link : link + file.tiff.offsetsize]) or link + file.tiff.offsetsize > len(data):
        raise damaged("it is cut short before its last page")
    if _DNG_VERSION in pages[0].tags or (pages[0].is_reduced and pages[0].subifds):
        raise unsupported("a camera raw file")
    return [page for page in pages if not (page.is_reduced or page.is_mask)] or pages[:1]


def _check_page(page: Any, file_size: int) -> None:
    if page.photometric not in _COLOR_CHANNELS or (
        page.photometric == PHOTOMETRIC.YCBCR and page.compression not in _JPEG
    ):
        raise unsupported(f"a TIFF in {getattr(page.photometric, 'name', 'unknown')} colour")
    if (
        page.sampleformat != SAMPLEFORMAT.UINT
        or not isinstance(page.bitspersample, int)
        or page.bitspersample > 16
    ):
        number = _NUMBER_KINDS.get(page.sampleformat, "integer")
        raise unsupported(f"a TIFF with {page.bitspersample}-bit {number} samples")
    if page.compression not in tifffile.TIFF.DECOMPRESSORS:
        raise unsupported(f"a TIFF with {getattr(page.compression, 'name', 'unknown')} compression")
    if page.imagedepth > 1 or page.samplesperpixel > 16:
        raise unsupported("a volume or many-channel TIFF")
    # tifffile fills missing strips with black.
    pieces = list(zip(page.dataoffsets, page.databytecounts, strict=False))
    if len(pieces) < math.prod(page.chunked) or any(not size or at + size > file_size for at, size in pieces):
        raise damaged("it is cut short")
    stored_bytes = page.size * page.bitspersample // 8
    if stored_bytes > _MAX_COMPRESSION_RATIOS.get(page.compression, math.inf) * sum(page.databytecounts):
        raise damaged(f"it has too little pixel data for {page.imagewidth}×{page.imagelength}")
    if page.tilewidth * page.tilelength > max(4 * page.imagewidth * page.imagelength, 2**24):
        raise damaged("its tiles are far larger than the picture")


def _decode_page(page: Any, metadata: Metadata, notes: list[str]) -> Frame:
    samples = page.asarray().reshape(page.shaped)[:, 0]  # planes, rows, columns, interleaved channels
    samples = samples.transpose(1, 2, 0, 3).reshape(page.imagelength, page.imagewidth, -1)
    bits, colors = page.bitspersample, _COLOR_CHANNELS[page.photometric]
    storage = Storage(
        grey=colors == 1 and page.photometric != PHOTOMETRIC.PALETTE,
        bits=bits,
        lossy=page.compression in _JPEG,
    )
    color, extras = samples[..., :colors], _to_full_range(samples[..., colors:], bits)
    palette = None
    if page.photometric == PHOTOMETRIC.PALETTE:
        table = page.colormap.T
        entries = (table if table.max() < 256 else table >> 8).astype(np.uint8)  # Some write 8-bit values.
        if len(entries) <= 256 and not extras.size:
            palette = IndexedPixels(color[..., 0].astype(np.uint8), with_alpha(entries))
        color = to_depth(entries[color[..., 0].astype(np.uint16)], extras.dtype)
    else:
        color = _to_full_range(color, bits)
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        color = ~color
    elif page.photometric == PHOTOMETRIC.SEPARATED:
        color, note = from_cmyk(color, metadata.icc)
        metadata = metadata._replace(icc=None)
        notes.append(note)

    role = page.extrasamples[0] if page.extrasamples else EXTRASAMPLE.UNASSALPHA
    alpha_channels = 0 if role == EXTRASAMPLE.UNSPECIFIED else 1
    alpha = extras[..., :alpha_channels]
    if extras.shape[2] > alpha.shape[2] or _LAYERS in page.tags:
        notes.append("the TIFF's layers or extra channels are lost; the combined picture is kept.")
    if role == EXTRASAMPLE.ASSOCALPHA and alpha.size:
        white = full_scale(color.dtype)
        color = np.rint(color * (np.float32(white) / np.maximum(alpha, 1))).clip(0, white).astype(color.dtype)
    pixels = expand_grey(
        np.concatenate([color, alpha], axis=2) if alpha.size else np.ascontiguousarray(color)
    )
    return Frame(pixels, metadata, storage, palette)


def _to_full_range(samples: Array, bits: int) -> Samples:
    """Stretch samples to fill 8 or 16 bits."""
    dtype = np.uint8 if bits <= 8 else np.uint16
    if bits in (8, 16):
        return samples.astype(dtype, copy=False)
    numbers = samples.view(np.uint8) if samples.dtype == bool else samples
    return rescale_bits(numbers, bits, 8 if bits <= 8 else 16)


def _read_metadata(page: Any, data: bytes, notes: list[str]) -> Metadata:
    tags = page.tags
    check_metadata(
        sum(tags[code].valuebytecount for code in (_XMP, _ICC, _IPTC, *exif.TEXT_TAGS) if code in tags)
    )
    xmp = tags.valueof(_XMP)
    text = [(name, tags.valueof(code)) for code, name in exif.TEXT_TAGS.items()]
    orientation = tags.valueof(_ORIENTATION, 1)
    iptc = data[tags[_IPTC].valueoffset :][: tags[_IPTC].valuebytecount] if _IPTC in tags else b""
    return Metadata(
        jpeg_segments=iptc_segments(iptc),
        tiff_tags=read_carried_tags(page, data, notes),
        icc=page.iccprofile,
        exif=exif.read(data, page.offset),
        xmp=xmp.encode() if isinstance(xmp, str) else xmp and bytes(xmp),
        dpi=_dpi(page),
        text=tuple((name, value) for name, value in text if value and isinstance(value, str)),
        orientation=int(orientation) if orientation in range(1, 9) else 1,
    )


def _dpi(page: Any) -> tuple[float, float] | None:
    if "XResolution" not in page.tags or page.resolutionunit not in _UNITS_PER_INCH:
        return None
    across, down = (_UNITS_PER_INCH[page.resolutionunit] * dots for dots in page.resolution)
    return (across, down) if min(across, down) > 1 else None


def write(document: Document, options: SaveOptions) -> Encoded:
    file = io.BytesIO()
    attachments = []
    with tifffile.TiffWriter(file, byteorder="<") as writer:
        for frame in document.frames():
            attachments.append(exif.ExifAttachment(frame.metadata.exif))
            samples, layout = _choose_layout(frame)
            writer.write(
                samples,
                compression="adobe_deflate",
                compressionargs={"level": 9 if options.optimize else 4},
                **layout,
                **_tag_arguments(frame.metadata, attachments[-1]),
            )
    file.seek(0)
    places = [{tag.code: tag.offset for tag in page.aspage().tags} for page in tifffile.TiffFile(file).pages]
    for attachment, entry_places in zip(attachments, places, strict=True):
        attachment.attach(file, entry_places)
    return [file.getbuffer()]


def _choose_layout(frame: Frame) -> tuple[Array, dict[str, Any]]:
    if frame.palette and is_opaque(frame.palette.entries):
        table = np.zeros((3, 256), np.uint16)
        table[:, : len(frame.palette.entries)] = to_depth(frame.palette.entries[:, :3].T, np.uint16)
        return frame.palette.indices, {"photometric": "palette", "colormap": table}
    grey = frame.storage.grey
    samples = grey_samples(frame.pixels) if grey else frame.pixels
    layout: dict[str, Any] = {"photometric": "minisblack" if grey else "rgb", "predictor": True}
    if has_alpha(frame.pixels):
        return samples, layout | {"extrasamples": ["unassalpha"], "planarconfig": "contig"}
    if grey and frame.storage.bits == 1 and not (samples % 255).any():
        return samples[..., 0] > 0, {"photometric": "minisblack"}
    return (samples[..., 0], layout) if grey else (samples, layout | {"planarconfig": "contig"})


def _tag_arguments(metadata: Metadata, attachment: exif.ExifAttachment) -> dict[str, Any]:
    codes = {name: code for code, name in exif.TEXT_TAGS.items()}
    text = attachment.text | {codes[key]: value for key, value in metadata.text if key in codes}
    # TIFF has no free-form keys, so other text joins the description.
    loose = [f"{key}: {value}" for key, value in metadata.text if key not in codes]
    description = "\n".join(filter(None, [text.pop(codes["Description"], ""), *loose]))
    extra: list[exif.Tag] = [(code, "s", 0, value.encode(), False) for code, value in text.items()]
    extra += map(for_tifffile, metadata.tiff_tags)
    if iptc := iptc_of(metadata):
        extra.append((_IPTC, 7, len(iptc), iptc, False))  # 7: undefined bytes
    if metadata.xmp:
        extra.append((_XMP, "B", len(metadata.xmp), metadata.xmp, False))
    return {
        "description": description.encode() or None,
        "software": False,
        "metadata": None,
        "iccprofile": metadata.icc,
        "resolution": metadata.dpi,
        "resolutionunit": "inch" if metadata.dpi else None,
        "extratags": extra + attachment.placeholders,
    }
