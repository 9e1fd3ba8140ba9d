"""PNG and APNG."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count

import numpy as np

from pixeltools.arrays.pixels import (
    Bytes,
    Indices,
    Pixels,
    Samples,
    expand_grey,
    full_scale,
    grey_samples,
    has_alpha,
    is_opaque,
    with_alpha,
)
from pixeltools.errors import damaged
from pixeltools.files.document import (
    ColorMap,
    Document,
    Encoded,
    Frame,
    IndexedPixels,
    Metadata,
    SaveOptions,
    Storage,
)
from pixeltools.files.limits import check_size
from pixeltools.files.messages import NO_END_NOTE
from pixeltools.files.metadata import credentials
from pixeltools.files.metadata.orientation import displayed_size

from . import animation, decoding, encoding
from .chunks import (
    COLOR_TYPES,
    GREY,
    GREY_ALPHA,
    INDEXED,
    PNG_SIGNATURE,
    RGB,
    RGBA,
    PngHeader,
    chunk,
    parse_png,
    with_end,
)
from .metadata import read_metadata, write_metadata

_Chunks = list[tuple[bytes, memoryview]]

_BACKGROUND_BYTES = {INDEXED: 1, GREY: 2, GREY_ALPHA: 2, RGB: 6, RGBA: 6}


class _Decoder:
    """A decoder for one file's frames, with the palette and metadata that they share."""

    def __init__(self, header: PngHeader, chunks: _Chunks) -> None:
        named = dict(chunks)
        if b"IDAT" not in named:
            raise damaged("it has no pixel data (IDAT)")
        self.header, self.chunks = header, chunks
        self.entries = _palette_entries(named) if header.color_type == INDEXED else None
        self.storage = Storage(
            grey=header.color_type in (GREY, GREY_ALPHA),
            bits=header.bits,
            interlaced=header.interlaced,
            color_key=_color_key(header, named.get(b"tRNS")),
        )
        self.metadata = read_metadata(chunks)

    def main_picture(self) -> Frame:
        return self.frame(self.header, [body for kind, body in self.chunks if kind == b"IDAT"])

    def frame(self, shape: PngHeader, parts: list[memoryview]) -> Frame:
        samples = decoding.decode(shape, parts)
        if self.entries is None:
            return Frame(_to_pixels(samples, self.storage), self.metadata, self.storage)
        if samples.max() >= len(self.entries):
            raise damaged("a pixel refers to a colour that its palette lacks")
        palette = IndexedPixels(samples[..., 0], self.entries)
        return Frame(palette.pixels(), self.metadata, self.storage, palette)


def read(data: bytes, max_pixels: int) -> Document:
    whole = with_end(data)
    header, chunks = parse_png(whole)
    named = dict(chunks)
    notes = credentials.notes(b"caBX" in named)
    if whole is not data:
        notes.append(NO_END_NOTE)
    frame_count, plays = struct.unpack(">II", named[b"acTL"]) if b"acTL" in named else (1, None)
    check_size(header.width, header.height, max_pixels, frame_count)
    decoder = _Decoder(header, chunks)
    document = _read_still(decoder) if plays is None else _read_animation(decoder, frame_count, plays)
    return replace(document, notes=notes, original=whole)


def _read_still(decoder: _Decoder) -> Document:
    def frames() -> Iterator[Frame]:
        yield decoder.main_picture()

    size = displayed_size(decoder.header.width, decoder.header.height, decoder.metadata)
    return Document(frames, size=size)


def _read_animation(decoder: _Decoder, frame_count: int, plays: int) -> Document:
    header, chunks, metadata, entries = decoder.header, decoder.chunks, decoder.metadata, decoder.entries
    stored = animation.parse_frames(header, chunks, frame_count)

    def frames() -> Iterator[Frame]:
        pictures = animation.composite_frames(
            header,
            stored,
            lambda one: decoder.frame(header._replace(width=one.width, height=one.height), one.parts).pixels,
        )
        for one, pixels in zip(stored, pictures, strict=True):
            yield Frame(pixels, metadata, decoder.storage, delay=(one.delay, one.delay_unit or 100))

    def with_new_colors(color_map: ColorMap, strip: bool) -> Encoded:
        assert entries is not None
        yield from _leading_chunks(header, Metadata() if strip else metadata, color_map(entries), None)
        for kind, body in chunks:
            if kind in (b"acTL", b"fcTL", b"IDAT", b"fdAT"):
                yield chunk(kind, body)
        yield chunk(b"IEND")

    kinds = [kind for kind, _ in chunks]
    poster = decoder.main_picture() if kinds.index(b"IDAT") < kinds.index(b"fcTL") else None
    keeps_indices = entries is not None and metadata.orientation == 1 and not metadata.icc
    return Document(
        frames, frame_count, plays, poster, with_new_colors=with_new_colors if keeps_indices else None
    )


def _palette_entries(named: dict[bytes, memoryview]) -> Bytes:
    colors = named.get(b"PLTE", b"")
    if not 0 < len(colors) <= 768 or len(colors) % 3:
        raise damaged("its palette is missing or incomplete")
    entries = with_alpha(np.frombuffer(colors, np.uint8).reshape(-1, 3))
    alpha = np.frombuffer(named.get(b"tRNS", b""), np.uint8)[: len(entries)]
    entries[: len(alpha), 3] = alpha
    return entries


def _color_key(header: PngHeader, body: memoryview | None) -> tuple[int, ...] | None:
    if body is None or header.color_type not in (GREY, RGB) or len(body) != 2 * header.channels:
        return None
    return tuple(value & (2**header.bits - 1) for value in struct.unpack(f">{header.channels}H", body))


def _to_pixels(samples: Samples, storage: Storage) -> Pixels:
    if storage.color_key:
        visible = (samples != storage.color_key).any(axis=2, keepdims=True)
        samples = np.concatenate([samples, visible * samples.dtype.type(2**storage.bits - 1)], axis=2)
    if storage.bits < 8:
        samples = samples * np.uint8(255 // (2**storage.bits - 1))
    return expand_grey(samples)


def write(document: Document, options: SaveOptions) -> Encoded:
    if document.is_animation:
        yield from _write_animation(document, options)
    else:
        frame = document.first()
        header, samples, key = _choose_layout(frame)
        entries = frame.palette.entries if frame.palette else None
        yield from _leading_chunks(header, frame.metadata, entries, key, frame.storage.bits)
        for part in encoding.encode(header, samples, options, indexed=entries is not None):
            yield chunk(b"IDAT", part)
    yield chunk(b"IEND")


def _choose_layout(frame: Frame) -> tuple[PngHeader, Samples | Indices, tuple[int, ...] | None]:
    """Choose the header, samples and colour key nearest to how the frame was stored that still lose nothing."""
    height, width = frame.pixels.shape[:2]
    storage = frame.storage
    if frame.palette:
        count = len(frame.palette.entries)
        bits = next(depth for depth in (1, 2, 4, 8) if depth >= min(storage.bits, 8) and 2**depth >= count)
        header = PngHeader(width, height, bits, INDEXED, storage.interlaced)
        return header, frame.palette.indices[..., None], None

    samples = grey_samples(frame.pixels) if storage.grey else frame.pixels
    bits, alpha = 8 * samples.itemsize, has_alpha(frame.pixels)
    key = _usable_key(samples, storage) if alpha else None
    if key:
        samples, alpha = samples[..., :-1], False
    if storage.grey and not alpha and storage.bits in (1, 2, 4):
        step = 255 // (2**storage.bits - 1)
        if not (samples % step).any():
            samples, bits, key = samples // step, storage.bits, key and (key[0] // step,)
    return PngHeader(width, height, bits, COLOR_TYPES[samples.shape[2]], storage.interlaced), samples, key


def _usable_key(samples: Samples, storage: Storage) -> tuple[int, ...] | None:
    """Return the file's colour key at full scale, if it still marks exactly the transparent pixels."""
    if not storage.color_key:
        return None
    white = full_scale(samples.dtype)
    key = tuple(value * (white // (2**storage.bits - 1)) for value in storage.color_key)
    key = (key * 3)[: samples.shape[2] - 1]
    return key if np.array_equal((samples[..., :-1] != key).any(axis=2) * white, samples[..., -1]) else None


def _leading_chunks(
    header: PngHeader,
    metadata: Metadata,
    entries: Bytes | None,
    key: tuple[int, ...] | None,
    old_bits: int = 0,
) -> Iterator[bytes]:
    """Yield the signature and every chunk before the pixel data."""
    yield PNG_SIGNATURE + header.chunk()
    yield from write_metadata(metadata)
    if entries is not None:
        yield chunk(b"PLTE", entries[:, :3].tobytes())
        if not is_opaque(entries):
            yield chunk(b"tRNS", entries[:, 3].tobytes().rstrip(b"\xff"))
    if key:
        yield chunk(b"tRNS", struct.pack(f">{len(key)}H", *key))
    background = dict(metadata.png_chunks).get(b"bKGD", b"")
    keeps_its_meaning = entries is not None or header.bits == old_bits
    if keeps_its_meaning and len(background) == _BACKGROUND_BYTES[header.color_type]:
        yield chunk(b"bKGD", background)


def _write_animation(document: Document, options: SaveOptions) -> Iterator[bytes]:
    """Write an APNG. Each frame replaces the part of the picture that changed, so no viewer has to blend."""
    frames = document.frames()
    first = next(frames)
    grey = first.storage.grey
    height, width = first.pixels.shape[:2]
    header = PngHeader(width, height, 8 * first.pixels.itemsize, GREY_ALPHA if grey else RGBA)
    yield from _leading_chunks(header, first.metadata, None, None)
    yield chunk(b"acTL", struct.pack(">II", document.count, document.plays))

    def encode(pixels: Pixels) -> Iterator[bytes]:
        shape = header._replace(width=pixels.shape[1], height=pixels.shape[0])
        samples = grey_samples(pixels) if grey else pixels
        return encoding.encode(shape, samples, options)

    if document.poster:
        yield from (chunk(b"IDAT", part) for part in encode(with_alpha(document.poster.pixels)))
    numbers = (number.to_bytes(4) for number in count())
    previous = None
    for frame in chain([first], frames):
        pixels = with_alpha(frame.pixels)
        rows, columns = animation.changed_area(pixels, previous)
        patch = pixels[rows, columns]
        control = animation.FRAME_CONTROL.pack(
            *patch.shape[1::-1], columns.start, rows.start, *_delay(frame), 0, 0
        )
        yield chunk(b"fcTL", next(numbers) + control)
        for part in encode(patch):
            is_main = previous is None and not document.poster
            yield chunk(b"IDAT", part) if is_main else chunk(b"fdAT", next(numbers) + part)
        previous = pixels


def _delay(frame: Frame) -> tuple[int, int]:
    if max(frame.delay) <= 65535:
        return frame.delay
    seconds = Fraction(*frame.delay)
    near = seconds.limit_denominator(max(1, int(65535 / max(float(seconds), 1))))
    return min(near.numerator, 65535), near.denominator


def encode_png(pixels: Pixels, dpi: float | None = None) -> bytes:
    """Encode one picture as a PNG file. The same pixels always give the same bytes."""
    frame = Frame(pixels, Metadata(dpi=(dpi, dpi) if dpi else None))
    return b"".join(write(Document.still(frame), SaveOptions(repeatable=True)))
