"""Encoding PNG's pixel stream, on all cores."""

from collections.abc import Iterator, Sequence

import imagecodecs
import numpy as np

from ..arrays import Array, Bytes, Indices, Samples
from ..parallel import in_threads
from .deflate import fastest
from .document import SaveOptions
from .png_chunks import Header, passes

_STRIP_BYTES = 2**20
_SMALL = 2**21  # Up to here, thorough compression takes no time to speak of.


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
    header: Header, samples: Samples | Indices, options: SaveOptions, *, indexed: bool = False
) -> Iterator[bytes]:
    """One zlib stream, in pieces."""
    rows = max(1, _STRIP_BYTES // header.row_bytes)
    strips = [(view, top) for view in passes(samples, header.interlaced) for top in range(0, len(view), rows)]

    def filtered(strip: tuple[Samples, int], filters: Sequence[int]) -> Bytes:
        view, top = strip
        packed = _pack(view[max(top - 1, 0) : top + rows], header.bits)
        return _filter(
            packed if top else np.vstack([np.zeros_like(packed[0]), packed]), header.pixel_bytes, filters
        )

    def joined(filters: Sequence[int]) -> bytes:
        return b"".join(filtered(strip, filters).data for strip in strips)

    def whole(filters: Sequence[int], level: int) -> bytes:
        return bytes(imagecodecs.deflate_encode(joined(filters), level=level))

    usual = [0] if indexed or header.bits < 8 else [2]
    small = header.height * header.row_bytes <= _SMALL
    if options.optimize:
        trials = [[0], [1], [2], [4], [0, 1, 2, 3, 4]]
        sizes = list(in_threads(lambda filters: len(whole(filters, 6)), trials))
        yield whole(trials[sizes.index(min(sizes))], 12 if small else 10)
    elif small:
        yield whole(usual, 6)
    elif options.repeatable:
        middle = filtered(strips[len(strips) // 2], usual)
        is_drawing = np.count_nonzero(middle) <= middle.size / 3
        if is_drawing and imagecodecs.ZLIBNG.available:  # It passes over flat colour twice as fast.
            yield bytes(imagecodecs.zlibng_encode(joined(usual), level=2))
        else:
            yield whole(usual, 1)
    else:
        yield from _joined_stream(in_threads(lambda strip: _deflated(filtered(strip, usual)), strips))


def _deflated(filtered: Bytes) -> tuple[bytes, int, int]:
    """Deflate blocks that end on a byte and refer to nothing earlier, their checksum and their input's length."""
    compressor = fastest.compressobj(1, wbits=-15)
    blocks = compressor.compress(filtered.data) + compressor.flush(fastest.Z_FULL_FLUSH)
    return blocks, fastest.adler32(filtered.data), filtered.size


def _joined_stream(pieces: Iterator[tuple[bytes, int, int]]) -> Iterator[bytes]:
    prime, low, high, opening = 65521, 1, 0, b"\x78\x01"
    for blocks, checksum, length in pieces:
        high = (high + (checksum >> 16) + length * (low - 1)) % prime
        low = (low + (checksum & 0xFFFF) - 1) % prime
        yield opening + blocks
        opening = b""
    yield b"\x03\x00" + (high << 16 | low).to_bytes(4)  # An empty final block, and the Adler-32 of it all.


def _filter(packed: Bytes, distance: int, filters: Sequence[int]) -> Bytes:
    """All rows but the first, each with the filter that leaves its smallest values."""
    rows, above = packed[1:], packed[:-1]
    result = np.empty((len(rows), rows.shape[1] + 1), np.uint8)
    if len(filters) == 1:
        result[:, 0] = filters[0]
        np.subtract(rows, _prediction(filters[0], rows, above, distance), out=result[:, 1:])
        return result
    residues = np.stack([rows - _prediction(number, rows, above, distance) for number in filters])
    best = np.minimum(residues, -residues).sum(axis=2, dtype=np.uint32).argmin(axis=0)
    result[:, 0] = np.take(filters, best)
    result[:, 1:] = residues[best, np.arange(len(rows))]
    return result


def _prediction(number: int, rows: Bytes, above: Bytes, distance: int) -> Bytes:
    if number in (0, 2):
        return above if number else np.zeros_like(rows)
    left, corner = (np.pad(part, ((0, 0), (distance, 0)))[:, :-distance] for part in (rows, above))
    if number == 1:
        return left
    if number == 3:
        mean: Bytes = (left & above) + ((left ^ above) >> 1)
        return mean
    down, across = above.astype(np.int16) - corner, left.astype(np.int16) - corner
    to_left, to_above, to_corner = np.abs(down), np.abs(across), np.abs(down + across)
    return np.where(
        (to_left <= to_above) & (to_left <= to_corner), left, np.where(to_above <= to_corner, above, corner)
    )
