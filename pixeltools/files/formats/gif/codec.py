"""GIF. Pillow does the LZW coding of single images; composing and timing them is done here."""

import io
import struct
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
from PIL import GifImagePlugin, Image

from pixeltools.arrays.pixels import Bytes, is_opaque, with_alpha
from pixeltools.errors import damaged
from pixeltools.files.document import ColorMap, Document, Encoded, Frame, IndexedPixels, Metadata, SaveOptions
from pixeltools.files.formats.jpeg.segments import decode_comment, encode_comments
from pixeltools.files.formats.pillow_codecs import lifted_size_limit
from pixeltools.files.formats.png.animation import changed_area
from pixeltools.files.limits import check_size, check_total
from pixeltools.files.metadata import credentials

from . import blocks
from .blocks import (
    APPLICATION,
    COMMENT,
    CONTROL,
    HAS_TABLE,
    INTERLACED,
    LOOPING,
    PLAIN_TEXT,
    GifBlocks,
    StoredImage,
)

_CREDENTIALS = b"C2PA_GIF\1\0\0"
_KEEP, _CLEAR, _RESTORE = 1, 2, 3
_EIGHT_BIT_COLORS = 0x70  # A flag of the screen.
_MAX_TABLE = 7  # The size that stands for 256 colours.
_MAX_PIXELS_PER_BYTE = 4096  # LZW packs no tighter.
_INDEX_AS_GREY = np.arange(256, dtype=np.uint8).repeat(3).tobytes()


def read(data: bytes, max_pixels: int) -> Document:
    width, height = blocks.screen_size(data)
    check_size(width, height, max_pixels)
    parsed = blocks.parse(data)
    images = parsed.images
    check_size(width, height, max_pixels, len(images))
    for image in images:
        check_size(image.width or 1, image.height or 1, max_pixels)
    check_total(sum(image.width * image.height for image in images), len(images), max_pixels)
    metadata = _read_metadata(data, parsed)

    def frames() -> Iterator[Frame]:
        canvas = np.zeros((height, width, 4), np.uint8)
        if not images:
            yield Frame(canvas, metadata)
        for image in images:
            palette = _decode(data, image)
            if len(images) == 1 and image[:4] == (0, 0, width, height):
                yield Frame(palette.pixels(), metadata, palette=palette)
                return
            area = canvas[image.y : image.y + image.height, image.x : image.x + image.width]
            earlier = area.copy()
            patch = palette.entries[palette.indices[: area.shape[0], : area.shape[1]]]
            np.copyto(area, patch, where=patch[..., 3:] > 0)
            yield Frame(canvas.copy(), metadata, delay=(image.hundredths, 100))
            if image.disposal in (_CLEAR, _RESTORE):
                area[:] = earlier if image.disposal == _RESTORE else 0

    return Document(
        frames,
        max(len(images), 1),
        _play_count(parsed) if len(images) > 1 else None,
        notes=credentials.notes(any(one.is_application(_CREDENTIALS) for one in parsed.extensions)),
        with_new_colors=lambda color_map, strip: _with_new_tables(data, parsed, color_map, strip),
    )


def _read_table(data: bytes, place: range, transparent_index: int | None) -> Bytes:
    entries = with_alpha(np.frombuffer(data, np.uint8, len(place), place.start).reshape(-1, 3))
    if transparent_index is not None and transparent_index < len(entries):
        entries[transparent_index, 3] = 0
    return entries


def _decode(data: bytes, image: StoredImage) -> IndexedPixels:
    entries = _read_table(data, image.table, image.transparent_index)
    if not image.width * image.height:
        return IndexedPixels(np.zeros((image.height, image.width), np.uint8), entries)
    codes = data[image.codes]
    if image.width * image.height > _MAX_PIXELS_PER_BYTE * len(codes):
        raise damaged(f"it has too little pixel data for {image.width}×{image.height}")
    with lifted_size_limit(image.width, image.height):
        indices = np.asarray(GifImagePlugin.GifImageFile(io.BytesIO(_single_image_gif(image, codes))))
    if indices.max() >= len(entries):
        if (indices[indices >= len(entries)] != image.transparent_index).any():
            raise damaged("a pixel refers to a colour that its palette lacks")
        entries = np.pad(entries, ((0, int(indices.max()) + 1 - len(entries)), (0, 0)))
    return IndexedPixels(indices, entries)


def _single_image_gif(image: StoredImage, codes: bytes) -> bytes:
    """Make a GIF of this image alone, whose grey levels are its indices."""
    screen = _screen(image.width, image.height, HAS_TABLE | _MAX_TABLE)
    flags = INTERLACED if image.interlaced else 0
    return screen + _INDEX_AS_GREY + _descriptor(0, 0, image.width, image.height, flags) + codes + b";"


def _screen(width: int, height: int, flags: int) -> bytes:
    return b"GIF89a" + struct.pack("<HHBxx", width, height, flags)


def _descriptor(x: int, y: int, width: int, height: int, flags: int) -> bytes:
    return b"," + struct.pack("<HHHHB", x, y, width, height, flags)


def _play_count(parsed: GifBlocks) -> int:
    """Return how often the animation plays, 0 for ever. GIF counts the repeats after the first play."""
    for extension in parsed.extensions:
        if not extension.is_application(*LOOPING):
            continue
        for block in extension.blocks[1:]:
            if len(block) == 3 and block[0] == 1:
                repeats = int.from_bytes(block[1:], "little")
                return repeats + 1 if repeats else 0
    return 1


def _read_metadata(data: bytes, parsed: GifBlocks) -> Metadata:
    icc = xmp = None
    for extension in parsed.extensions:
        if extension.is_application(b"ICCRGBG1012"):
            icc = b"".join(extension.blocks[1:]) or None
        elif extension.is_application(b"XMP DataXMP"):  # Stored bare, before a 258-byte trailer.
            xmp = data[extension.place][14:-258] or None
    texts = [b"".join(extension.blocks) for extension in parsed.extensions if extension.label == COMMENT]
    return Metadata(icc=icc, xmp=xmp, text=tuple(("Comment", decode_comment(text)) for text in texts))


def _tables_as_shown(data: bytes, parsed: GifBlocks) -> dict[range, Bytes]:
    """Read each table, keyed by its place. An entry is transparent if it is so in every image that uses the table."""
    transparent_indices: dict[range, set[int | None]] = {}
    for image in parsed.images:
        transparent_indices.setdefault(image.table, set()).add(image.transparent_index)
    return {
        place: _read_table(data, place, indices.pop() if len(indices) == 1 else None)
        for place, indices in transparent_indices.items()
    }


def _with_new_tables(data: bytes, parsed: GifBlocks, color_map: ColorMap, strip: bool) -> Encoded:
    file = bytearray(data)
    if tables := _tables_as_shown(data, parsed):
        colors = color_map(np.concatenate(list(tables.values())))[:, :3].tobytes()
        at = 0
        for place in tables:
            file[place.start : place.stop] = colors[at : at + len(place)]
            at += len(place)
    for extension in reversed(parsed.extensions):
        is_metadata = extension.label not in (CONTROL, PLAIN_TEXT) and not extension.is_application(*LOOPING)
        if (strip and is_metadata) or extension.is_application(_CREDENTIALS):
            del file[extension.place]
    return [bytes(file)]


def write(document: Document, options: SaveOptions) -> Encoded:
    frames = document.frames()
    first = next(frames)
    height, width = first.pixels.shape[:2]
    assert first.palette
    size, shared = _encode_table(first.palette.entries)
    yield _screen(width, height, HAS_TABLE | _EIGHT_BIT_COLORS | size) + shared
    if document.plays not in (None, 1):
        repeats = min(max((document.plays or 0) - 1, 0), 65535)
        yield blocks.encode_extension(APPLICATION, struct.pack("<BH", 1, repeats), LOOPING[0])
    yield from (blocks.encode_extension(COMMENT, text) for text in encode_comments(first.metadata))

    on_screen = None
    elapsed, written = 0.0, 0
    for frame, following in pairwise(chain([first], frames, [None])):
        assert frame and frame.palette
        # Rounding the running time, not each delay, keeps the whole animation's length.
        elapsed += 100 * frame.delay[0] / frame.delay[1]
        hundredths = min(round(elapsed) - written, 65535)
        written = round(elapsed)
        # A frame can only paint over the one before, so that must be cleared if the next has holes.
        clears = document.is_animation and not is_opaque((following or first).pixels)
        pixels = with_alpha(frame.palette.pixels())
        area = changed_area(pixels, None if clears else on_screen)
        palette = frame.palette
        if clears and is_opaque(palette.entries) and len(palette.entries) < 256:
            # Some viewers clear to an opaque background unless the frame has a transparent colour.
            palette = palette._replace(entries=np.pad(palette.entries, ((0, 1), (0, 0))))
        yield _encode_image(palette, area, shared, _CLEAR if clears else _KEEP, hundredths)
        on_screen = None if clears else pixels
    yield b";"


def _encode_table(entries: Bytes) -> tuple[int, bytes]:
    size = max((len(entries) - 1).bit_length() - 1, 0)
    return size, entries[:, :3].tobytes().ljust(blocks.table_bytes(size), b"\0")


def _encode_image(
    palette: IndexedPixels, area: tuple[slice, slice], shared: bytes, disposal: int, delay: int
) -> bytes:
    indices = np.ascontiguousarray(palette.indices[area])
    clear = np.flatnonzero(palette.entries[:, 3] == 0).tolist()
    control = struct.pack("<BHB", disposal << 2 | bool(clear), delay, clear[0] if clear else 0)
    size, table = _encode_table(palette.entries)
    flags, table = (0, b"") if table == shared else (HAS_TABLE | size, table)
    (rows, columns), (height, width) = area, indices.shape
    descriptor = _descriptor(columns.start, rows.start, width, height, flags)
    # Pillow puts a descriptor of its own before the codes.
    codes = b"".join(GifImagePlugin.getdata(Image.fromarray(indices)))[len(descriptor) :]
    return blocks.encode_extension(CONTROL, control) + descriptor + table + codes
