"""Encoding JPEG pixels with given quantisation tables, in strips.

One call for the whole picture would need a second copy of it, if it is turned or has a camera's own tables.
"""

import io
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

import imagecodecs
import numpy as np

from pixeltools.arrays.pixels import Bytes, contiguous
from pixeltools.files.document import JpegSettings
from pixeltools.runtime.parallel import in_threads

from .segments import BASELINE, END_MARKER, EXTENDED, JFIF, SCAN, encode_segment, parse_segments, read_tables

_STRIP_PIXELS = 1_000_000
_MCU_SIZES = [(8, 8), (16, 8), (16, 16)]  # Width and height of a coding unit, for each subsampling.
_SUBSAMPLING_NAMES = ["444", "422", "420"]
_RESTART_INTERVAL = b"\xdd"


@cache
def standard_tables(quality: int) -> list[list[int]]:
    """Return libjpeg's quantisation tables for a quality."""
    sample = bytes(imagecodecs.jpeg8_encode(np.zeros((8, 8, 3), np.uint8), level=quality))
    return list(read_tables(parse_segments(sample)[0]).values())


def _standard_quality(tables: list[list[int]]) -> int | None:
    """Find the quality that gives exactly these tables, if any does."""
    quality = 1 + bisect_left(range(1, 100), -sum(tables[0]), key=lambda q: -sum(standard_tables(q)[0]))
    return quality if standard_tables(quality)[: len(tables)] == tables else None


def encode(samples: Bytes, settings: JpegSettings) -> Iterator[bytes]:
    """Yield a file from its tables on. Strips are coded apart and joined by restart markers, which loses nothing."""
    height, width = samples.shape[:2]
    if samples.ndim == 2:
        settings = settings._replace(tables=settings.tables[:1], subsampling=0)
    elif len(settings.tables) == 1:
        settings = settings._replace(tables=settings.tables * 2)
    block_width, block_height = _MCU_SIZES[settings.subsampling]
    rows = height if settings.progressive else 16 * max(1, _STRIP_PIXELS // (16 * width))
    strips = (samples[top : top + rows] for top in range(0, height, rows))
    for number, coded in enumerate(in_threads(lambda strip: _encode_strip(strip, settings), strips)):
        segments, start, _ = parse_segments(coded)
        if number:
            yield bytes([0xFF, 0xD0 + (number - 1) % 8])
        for kind, body in () if number else segments:
            if kind in (BASELINE, EXTENDED):
                body = body[:1] + height.to_bytes(2) + body[3:]
            elif kind == SCAN and rows < height:
                blocks = -(-width // block_width) * rows // block_height
                yield encode_segment(_RESTART_INTERVAL, blocks.to_bytes(2))
            if kind != JFIF:
                yield encode_segment(kind, body)
        yield coded[start : -len(END_MARKER)]
    yield END_MARKER


def _encode_strip(samples: Bytes, settings: JpegSettings) -> bytes:
    if samples.ndim == 3:
        samples = contiguous(samples)
    samples = samples.ravel().reshape(samples.shape)  # This also mends a lone pixel's strides.
    # imagecodecs lets other threads run meanwhile, but takes only a quality; Pillow takes any tables.
    if not settings.progressive and (quality := _standard_quality(settings.tables)):
        subsampling = _SUBSAMPLING_NAMES[settings.subsampling]
        return bytes(
            imagecodecs.jpeg8_encode(samples, level=quality, subsampling=subsampling, optimize=False)
        )

    from PIL import Image

    def save(progressive: bool) -> bytes:
        file = io.BytesIO()
        Image.fromarray(samples).save(
            file, "JPEG", qtables=settings.tables, subsampling=settings.subsampling, progressive=progressive
        )
        return file.getvalue()

    try:
        return save(settings.progressive)
    except OSError:  # Pillow's buffer for a progressive file can be too small for a very noisy picture.
        return save(False)
