"""PNG's pixel stream: samples to filtered, deflated rows, and back. Both ways use several cores."""

import struct
from collections.abc import Iterator, Sequence

import imagecodecs
import numpy as np
from isal import isal_zlib
from isal.igzip_lib import IsalError

from ..arrays import Array
from ..parallel import ahead, in_threads
from .limits import damaged
from .png_chunks import GREY, GREY_ALPHA, RGB, RGBA, SIGNATURE, Header, chunk

_ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
_STRIP_BYTES = 2**20
_SMALL = 2**21  # Up to here, thorough compression takes no time to speak of.
_MOST_INFLATION = 1032
_STORED_BLOCK = 65535
_WIDEST_FOR_LIBPNG = 1_000_000
# For each filter distance, a bit depth and colour type that libpng returns untouched.
_PLAIN_LAYOUTS = {1: (8, GREY), 2: (8, GREY_ALPHA), 3: (8, RGB), 4: (8, RGBA), 6: (16, RGB), 8: (16, RGBA)}


def _passes(samples: Array, interlaced: bool) -> list[Array]:
    views = [samples[y::down, x::across] for x, y, across, down in _ADAM7] if interlaced else [samples]
    return [view for view in views if view.size]


def decode(header: Header, parts: Sequence[bytes | memoryview]) -> Array:
    """`(H, W, channels)` samples as stored: indices stay indices, and low depths are not scaled."""
    if header.height * header.row_bytes > _MOST_INFLATION * sum(map(len, parts)):
        raise damaged(f"it has too little pixel data for {header.width}×{header.height}")
    samples = np.empty(
        (header.height, header.width, header.channels), np.uint16 if header.bits == 16 else np.uint8
    )
    strips = []
    for view in _passes(samples, header.interlaced):
        shape = header._replace(width=view.shape[1])
        rows = max(1, _STRIP_BYTES // shape.row_bytes)
        strips += [(view[top : top + rows], shape, top == 0) for top in range(0, len(view), rows)]
    inflated = _inflate(parts, [len(strip) * (shape.row_bytes + 1) for strip, shape, _ in strips])
    above = b""
    for (strip, shape, is_first), filtered in zip(
        strips, ahead(inflated) if samples.size > _SMALL else inflated, strict=True
    ):
        rows_of_bytes = _unfilter(shape, bytes(shape.row_bytes) if is_first else above, filtered)
        above = rows_of_bytes[-1].tobytes()
        strip[:] = _unpack(rows_of_bytes, shape)
    return samples


def _inflate(parts: Sequence[bytes | memoryview], sizes: list[int]) -> Iterator[bytes]:
    """The stream in pieces of the given sizes, and then its checksum checked."""
    stream = isal_zlib.decompressobj()
    pieces = _in_pieces(parts)

    def more(size: int) -> bytes:
        while not stream.eof:
            fed = stream.unconsumed_tail or next(pieces, b"")
            if (data := stream.decompress(fed, size)) or not fed:
                return data
        return b""

    try:
        for size in sizes:
            found = []
            while size:
                found.append(more(size))
                if not found[-1]:
                    raise damaged("its pixel data is cut short")
                size -= len(found[-1])
            yield b"".join(found)
        more(1)
    except IsalError as error:
        raise damaged(f"its pixel data cannot be unpacked ({error})") from None


def _in_pieces(parts: Sequence[bytes | memoryview], size: int = 2**18) -> Iterator[bytes]:
    """Evenly sized input: tiny chunks waste calls, and a huge one would be copied again for each strip."""
    waiting = bytearray()
    for part in parts:
        for start in range(0, len(part), size):
            waiting += part[start : start + size]
            if len(waiting) >= size:
                yield bytes(waiting)
                waiting.clear()
    yield bytes(waiting)


def _unfilter(shape: Header, above: bytes, filtered: bytes) -> Array:
    """Rows of bytes. Filters undo one byte at a time, so libpng does it, on an uncompressed PNG of the strip."""
    rows = len(filtered) // (shape.row_bytes + 1)
    if max(filtered[:: shape.row_bytes + 1]) > 4:
        raise damaged("a row has an unknown filter")
    raw = memoryview(b"".join([b"\0", above, filtered]))
    stored: list[bytes | memoryview] = [b"\x78\x01"]
    for start in range(0, len(raw), _STORED_BLOCK):
        block = raw[start : start + _STORED_BLOCK]
        stored += [
            struct.pack("<?HH", start + len(block) == len(raw), len(block), len(block) ^ 0xFFFF),
            block,
        ]
    stored.append(isal_zlib.adler32(raw).to_bytes(4))
    plain = Header(shape.row_bytes // shape.pixel_bytes, rows + 1, *_PLAIN_LAYOUTS[shape.pixel_bytes])
    file = b"".join([SIGNATURE, plain.chunk(), chunk(b"IDAT", b"".join(stored)), chunk(b"IEND")])
    decode_png = imagecodecs.png_decode if plain.width <= _WIDEST_FOR_LIBPNG else imagecodecs.spng_decode
    decoded: Array = decode_png(file)[1:]
    return decoded.astype(f">u{decoded.itemsize}", copy=False).reshape(rows, -1).view(np.uint8)


def _unpack(rows: Array, shape: Header) -> Array:
    if shape.bits == 16:
        rows = rows.view(">u2")
    elif shape.bits < 8:
        fields = rows[..., None] >> np.arange(8 - shape.bits, -1, -shape.bits, dtype=np.uint8)
        rows = fields.reshape(len(rows), -1)[:, : shape.width] & (2**shape.bits - 1)
    return rows.reshape(len(rows), shape.width, shape.channels)


def _pack(samples: Array, bits: int) -> Array:
    if bits == 16:
        return np.ascontiguousarray(samples, ">u2").reshape(len(samples), -1).view(np.uint8)
    rows = np.ascontiguousarray(samples).reshape(len(samples), -1)
    if bits == 8:
        return rows
    fields = np.pad(rows, ((0, 0), (0, -rows.shape[1] % (8 // bits)))).reshape(len(rows), -1, 8 // bits)
    packed: Array = np.bitwise_or.reduce(fields << np.arange(8 - bits, -1, -bits, dtype=np.uint8), axis=2)
    return packed


def encode(header: Header, samples: Array, *, optimize: bool, indexed: bool) -> Iterator[bytes]:
    """One zlib stream, in pieces."""
    rows = max(1, _STRIP_BYTES // header.row_bytes)
    strips = [
        (view, top) for view in _passes(samples, header.interlaced) for top in range(0, len(view), rows)
    ]

    def filtered(strip: tuple[Array, int], filters: Sequence[int]) -> Array:
        view, top = strip
        packed = _pack(view[max(top - 1, 0) : top + rows], header.bits)
        return _filter(
            packed if top else np.vstack([np.zeros_like(packed[0]), packed]), header.pixel_bytes, filters
        )

    def whole(filters: Sequence[int], level: int) -> bytes:
        return bytes(
            imagecodecs.deflate_encode(b"".join(filtered(s, filters).data for s in strips), level=level)
        )

    usual = [0] if indexed or header.bits < 8 else [2]
    small = header.height * header.row_bytes <= _SMALL
    if optimize:
        trials = [[0], [1], [2], [4], [0, 1, 2, 3, 4]]
        sizes = list(in_threads(lambda filters: len(whole(filters, 6)), trials))
        yield whole(trials[sizes.index(min(sizes))], 12 if small else 10)
    elif small:
        yield whole(usual, 6)
    else:
        yield from _joined_stream(in_threads(lambda strip: _deflated(filtered(strip, usual)), strips))


def _deflated(filtered: Array) -> tuple[bytes, int, int]:
    """Deflate blocks that end on a byte and refer to nothing earlier, their checksum and their input's length."""
    compressor = isal_zlib.compressobj(1, wbits=-15)
    blocks = compressor.compress(filtered.data) + compressor.flush(isal_zlib.Z_FULL_FLUSH)
    return blocks, isal_zlib.adler32(filtered.data), filtered.size


def _joined_stream(pieces: Iterator[tuple[bytes, int, int]]) -> Iterator[bytes]:
    prime, low, high, opening = 65521, 1, 0, b"\x78\x01"
    for blocks, checksum, length in pieces:
        high = (high + (checksum >> 16) + length * (low - 1)) % prime
        low = (low + (checksum & 0xFFFF) - 1) % prime
        yield opening + blocks
        opening = b""
    yield b"\x03\x00" + (high << 16 | low).to_bytes(4)  # An empty final block, and the Adler-32 of it all.


def _filter(packed: Array, distance: int, filters: Sequence[int]) -> Array:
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


def _prediction(number: int, rows: Array, above: Array, distance: int) -> Array:
    if number in (0, 2):
        return above if number else np.zeros_like(rows)
    left, corner = (np.pad(part, ((0, 0), (distance, 0)))[:, :-distance] for part in (rows, above))
    if number == 1:
        return left
    if number == 3:
        mean: Array = (left & above) + ((left ^ above) >> 1)
        return mean
    down, across = above.astype(np.int16) - corner, left.astype(np.int16) - corner
    to_left, to_above, to_corner = np.abs(down), np.abs(across), np.abs(down + across)
    return np.where(
        (to_left <= to_above) & (to_left <= to_corner), left, np.where(to_above <= to_corner, above, corner)
    )
