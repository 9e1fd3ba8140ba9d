"""Encoding PNG's pixel stream, on all cores."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import imagecodecs
import numpy as np

from pixeltools.arrays.pixels import Array, Bytes, Indices, Samples
from pixeltools.files.document import SaveOptions
from pixeltools.runtime.parallel import in_threads

from .chunks import AVERAGE_FILTER, NO_FILTER, PAETH_FILTER, SUB_FILTER, UP_FILTER, PngHeader, passes
from .deflate import fastest

_STRIP_BYTES = 2**20
_SMALL_IMAGE_BYTES = 2**21  # Up to here, thorough compression takes no time to speak of.
_SAMPLE_STEP = 257  # bytes; a prime, so that it visits every channel
_FILTER_TRIALS = [
    [NO_FILTER],
    [SUB_FILTER],
    [UP_FILTER],
    [PAETH_FILTER],
    [NO_FILTER, SUB_FILTER, UP_FILTER, AVERAGE_FILTER, PAETH_FILTER],
]


class _RowStrip(NamedTuple):
    rows: Samples | Indices
    above: Samples | Indices
    """The row before, or no row."""


def _pack(samples: Array, bits: int) -> Bytes:
    if bits == 16:
        return np.ascontiguousarray(samples, ">u2").reshape(len(samples), -1).view(np.uint8)
    rows = np.ascontiguousarray(samples).reshape(len(samples), -1)
    if bits == 8:
        return rows
    fields = np.pad(rows, ((0, 0), (0, -rows.shape[1] % (8 // bits)))).reshape(len(rows), -1, 8 // bits)
    packed: Bytes = np.bitwise_or.reduce(fields << np.arange(8 - bits, -1, -bits, dtype=np.uint8), axis=2)
    return packed


def encode(
    header: PngHeader, samples: Samples | Indices, options: SaveOptions, *, indexed: bool = False
) -> Iterator[bytes]:
    """Filter and compress the samples into one zlib stream, yielded in pieces."""
    strips = _StripFilter(header, samples)
    usual = [NO_FILTER] if indexed or header.bits < 8 else [UP_FILTER]
    small = header.height * header.row_bytes <= _SMALL_IMAGE_BYTES
    if options.optimize:
        sizes = list(
            in_threads(lambda filters: len(_compress(strips.filter_all(filters), 6)), _FILTER_TRIALS)
        )
        yield _compress(strips.filter_all(_FILTER_TRIALS[sizes.index(min(sizes))]), 12 if small else 10)
    elif small:
        yield _compress(strips.filter_all(usual), 6)
    elif options.repeatable:
        yield _compress_repeatably(strips.filter_all(usual))
    else:
        yield from _join_strips(
            in_threads(lambda strip: _deflate_strip(strips.filter_strip(strip, usual)), strips.all)
        )


class _StripFilter:
    """A picture's rows in the order in which they are stored, to be filtered a few at a time."""

    def __init__(self, header: PngHeader, samples: Samples | Indices) -> None:
        self._header = header
        rows = max(1, _STRIP_BYTES // header.row_bytes)
        self.all = [
            _RowStrip(view[top : top + rows], view[max(top - 1, 0) : top])
            for view in passes(samples, header.interlaced)
            for top in range(0, len(view), rows)
        ]

    def filter_strip(self, strip: _RowStrip, filters: Sequence[int], into: Bytes | None = None) -> Bytes:
        rows = _pack(strip.rows, self._header.bits)
        first_above = _pack(strip.above, self._header.bits) if len(strip.above) else np.zeros_like(rows[:1])
        result = np.empty(self._size(strip), np.uint8) if into is None else into
        lines = result.reshape(len(rows), -1)
        _filter(rows[:1], first_above, self._header.pixel_bytes, filters, lines[:1])
        _filter(rows[1:], rows[:-1], self._header.pixel_bytes, filters, lines[1:])
        return result

    def filter_all(self, filters: Sequence[int]) -> bytearray:
        ends = np.cumsum([self._size(strip) for strip in self.all])
        result = bytearray(int(ends[-1]))
        parts = np.split(np.frombuffer(result, np.uint8), ends[:-1])
        for strip, part in zip(self.all, parts, strict=True):
            self.filter_strip(strip, filters, into=part)
        return result

    def _size(self, strip: _RowStrip) -> int:
        return len(strip.rows) * (1 + self._header._replace(width=strip.rows.shape[1]).row_bytes)


def _compress(filtered: bytearray, level: int) -> bytes:
    return bytes(imagecodecs.deflate_encode(filtered, level=level))


def _compress_repeatably(filtered: bytearray) -> bytes:
    sample = np.frombuffer(filtered, np.uint8)[::_SAMPLE_STEP]
    is_drawing = np.count_nonzero(sample) <= len(sample) / 3
    if is_drawing and imagecodecs.ZLIBNG.available:  # It passes over flat colour twice as fast.
        return bytes(imagecodecs.zlibng_encode(filtered, level=2))
    return _compress(filtered, 1)


def _deflate_strip(filtered: Bytes) -> tuple[bytes, int, int]:
    """Deflate into blocks that end on a byte and refer to nothing earlier. Add the input's checksum and length."""
    compressor = fastest.compressobj(1, wbits=-15)
    blocks = compressor.compress(filtered.data) + compressor.flush(fastest.Z_FULL_FLUSH)
    return blocks, fastest.adler32(filtered.data), filtered.size


def _join_strips(pieces: Iterator[tuple[bytes, int, int]]) -> Iterator[bytes]:
    """Join deflated strips into one zlib stream, combining their Adler-32 checksums."""
    prime, low, high, opening = 65521, 1, 0, b"\x78\x01"
    for blocks, checksum, length in pieces:
        high = (high + (checksum >> 16) + length * (low - 1)) % prime
        low = (low + (checksum & 0xFFFF) - 1) % prime
        yield opening + blocks
        opening = b""
    yield b"\x03\x00" + (high << 16 | low).to_bytes(4)  # An empty final block, and the Adler-32 of it all.


def _filter(rows: Bytes, above: Bytes, distance: int, filters: Sequence[int], lines: Bytes) -> None:
    """Fill `lines` with each row's filter and residues. Of several filters, the one that leaves the least wins."""
    if len(filters) == 1:
        lines[:, 0] = filters[0]
        np.subtract(rows, _prediction(filters[0], rows, above, distance), out=lines[:, 1:])
        return
    residues = np.stack([rows - _prediction(number, rows, above, distance) for number in filters])
    best = np.minimum(residues, -residues).sum(axis=2, dtype=np.uint32).argmin(axis=0)
    lines[:, 0] = np.take(filters, best)
    lines[:, 1:] = residues[best, np.arange(len(rows))]


def _prediction(number: int, rows: Bytes, above: Bytes, distance: int) -> Bytes:
    if number == NO_FILTER:
        return np.zeros_like(rows)
    if number == UP_FILTER:
        return above
    left, corner = (np.pad(part, ((0, 0), (distance, 0)))[:, :-distance] for part in (rows, above))
    if number == SUB_FILTER:
        return left
    if number == AVERAGE_FILTER:
        mean: Bytes = (left & above) + ((left ^ above) >> 1)
        return mean
    down, across = above.astype(np.int16) - corner, left.astype(np.int16) - corner
    to_left, to_above, to_corner = np.abs(down), np.abs(across), np.abs(down + across)
    return np.where(
        (to_left <= to_above) & (to_left <= to_corner), left, np.where(to_above <= to_corner, above, corner)
    )
