"""Decoding PNG's pixel stream, on two cores."""

import struct
from collections.abc import Iterator, Sequence

import imagecodecs
import numpy as np
from numpy.typing import NDArray

from pixeltools.arrays.pixels import Bytes, Samples
from pixeltools.errors import damaged
from pixeltools.runtime.parallel import prefetch

from .chunks import (
    AVERAGE_FILTER,
    GREY,
    GREY_ALPHA,
    PAETH_FILTER,
    PNG_SIGNATURE,
    RGB,
    RGBA,
    UP_FILTER,
    PngHeader,
    chunk,
    passes,
)
from .deflate import fastest

_STRIP_BYTES = 2**20
_PIECE_BYTES = 2**18  # of compressed data
_SMALL_IMAGE_BYTES = 2**21  # Up to here, a second thread costs more than it saves.
_MAX_COMPRESSION_RATIO = 1032
_STORED_BLOCK = 65535
_LONGEST_FOR_LIBPNG = 1_000_000
_LEFT_SHARE = 0.3  # Leaves both threads about the same to do.
# For each filter distance, a bit depth and colour type that libpng returns untouched.
_PLAIN_LAYOUTS = {1: (8, GREY), 2: (8, GREY_ALPHA), 3: (8, RGB), 4: (8, RGBA), 6: (16, RGB), 8: (16, RGBA)}


def decode(header: PngHeader, parts: Sequence[bytes | memoryview]) -> NDArray[np.uint8 | np.uint16]:
    """Decode `(H, W, channels)` samples as stored: indices stay indices, and low depths are not scaled."""
    if header.height * header.row_bytes > _MAX_COMPRESSION_RATIO * sum(map(len, parts)):
        raise damaged(f"it has too little pixel data for {header.width}×{header.height}")
    samples = np.empty(
        (header.height, header.width, header.channels), np.uint16 if header.bits == 16 else np.uint8
    )
    views = passes(samples, header.interlaced)
    shapes = [header._replace(width=view.shape[1], height=len(view)) for view in views]
    inflate = _RowInflater(parts)
    for view, shape in zip(views, shapes, strict=True):
        top = 0
        for rows in _unfilter_strips(inflate, shape):
            view[top : top + len(rows)] = _unpack(rows, shape)
            top += len(rows)
    inflate.finish()
    return samples


class _RowInflater:
    def __init__(self, parts: Sequence[bytes | memoryview]) -> None:
        self._stream = fastest.decompressobj()
        self._pieces = _rechunk(parts)

    def rows(self, count: int, length: int) -> Bytes:
        found, wanted = [], count * length
        while wanted:
            found.append(self._read(wanted))
            if not found[-1]:
                raise damaged("its pixel data is cut short")
            wanted -= len(found[-1])
        return np.frombuffer(b"".join(found), np.uint8).reshape(count, length)

    def finish(self) -> None:
        """Read on to the stream's checksum."""
        self._read(1)

    def _read(self, size: int) -> bytes:
        try:
            while not self._stream.eof:
                fed = self._stream.unconsumed_tail or next(self._pieces, b"")
                if (data := self._stream.decompress(fed, size)) or not fed:
                    return data
        except fastest.error as error:
            raise damaged(f"its pixel data cannot be unpacked ({error})") from None
        return b""


def _rechunk(parts: Sequence[bytes | memoryview]) -> Iterator[bytes]:
    """Yield evenly sized pieces: tiny chunks waste calls, and a huge one would be copied again for each strip."""
    waiting = bytearray()
    for part in parts:
        for start in range(0, len(part), _PIECE_BYTES):
            waiting += part[start : start + _PIECE_BYTES]
            if len(waiting) >= _PIECE_BYTES:
                yield bytes(waiting)
                waiting.clear()
    yield bytes(waiting)


def _unfilter_strips(inflate: _RowInflater, shape: PngHeader) -> Iterator[Bytes]:
    """Yield strips of unfiltered rows of bytes.

    A byte depends on those above it and to its left. So while one thread inflates a strip and unfilters
    its left part, another can unfilter the rest of the strip before.
    """
    step, length = shape.pixel_bytes, shape.row_bytes
    count = max(1, _STRIP_BYTES // length)
    split = round(_LEFT_SHARE * length / step) * step if shape.height * length > _SMALL_IMAGE_BYTES else 0

    def begin_strips() -> Iterator[tuple[Bytes, Bytes]]:
        above = np.zeros(split, np.uint8)
        for top in range(0, shape.height, count):
            filtered = inflate.rows(min(count, shape.height - top), 1 + length)
            if filtered[:, 0].max() > PAETH_FILTER:
                raise damaged("a row has an unknown filter")
            rows = np.empty((1 + len(filtered), length), np.uint8)
            if split:
                rows[:, :split] = _undo_filters(above, [filtered[:, : 1 + split]], step)
                above = rows[-1, :split].copy()
            yield filtered, rows

    above = np.zeros(length, np.uint8)
    start = max(split - step, 0)
    for filtered, rows in prefetch(begin_strips()) if split else begin_strips():
        columns = [filtered]
        if split:
            # The right part starts one pixel early, with that known pixel filtered as if it were a row's first.
            known, filters = rows[:, start:split], filtered[:, :1]
            predicted = np.where(
                filters == AVERAGE_FILTER, known[:-1] >> 1, known[:-1] * (filters >= UP_FILTER)
            )
            columns = [filters, known[1:] - predicted, filtered[:, 1 + split :]]
        rows[:, start:] = _undo_filters(above[start:], columns, step)
        above = rows[-1]
        yield rows[1:]


def _undo_filters(above: Bytes, columns: list[Bytes], step: int) -> Bytes:
    """Return `above` and the unfiltered rows under it. It is serial work, so libpng does it, on a stored PNG."""
    filtered = np.empty((1 + len(columns[0]), 1 + len(above)), np.uint8)
    filtered[0, 0], filtered[0, 1:] = 0, above
    np.concatenate(columns, axis=1, out=filtered[1:])
    raw = filtered.reshape(-1).data
    stored: list[bytes | memoryview] = [b"\x78\x01"]
    for start in range(0, len(raw), _STORED_BLOCK):
        block = raw[start : start + _STORED_BLOCK]
        stored += [
            struct.pack("<?HH", start + len(block) == len(raw), len(block), len(block) ^ 0xFFFF),
            block,
        ]
    stored.append(fastest.adler32(raw).to_bytes(4))
    plain = PngHeader(len(above) // step, len(filtered), *_PLAIN_LAYOUTS[step])
    file = b"".join([PNG_SIGNATURE, plain.chunk(), chunk(b"IDAT", b"".join(stored)), chunk(b"IEND")])
    decode_png = imagecodecs.png_decode if max(plain[:2]) <= _LONGEST_FOR_LIBPNG else imagecodecs.spng_decode
    decoded: Samples = decode_png(file)
    return decoded.astype(f">u{decoded.itemsize}", copy=False).reshape(len(filtered), -1).view(np.uint8)


def _unpack(rows: Bytes, shape: PngHeader) -> Samples:
    if shape.bits == 16:
        rows = rows.view(">u2")
    elif shape.bits < 8:
        fields = rows[..., None] >> np.arange(8 - shape.bits, -1, -shape.bits, dtype=np.uint8)
        rows = fields.reshape(len(rows), -1)[:, : shape.width] & (2**shape.bits - 1)
    return rows.reshape(len(rows), shape.width, shape.channels)
