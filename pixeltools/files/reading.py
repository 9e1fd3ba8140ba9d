"""Opening any image file."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from pixeltools.arrays.pixels import Pixels
from pixeltools.errors import PixeltoolsError, damaged
from pixeltools.messages import Message

from .document import Document, Frame
from .format_table import GZIP_SIGNATURE, SNIFF_BYTES, SVG_DRAWING, format_of_content
from .formats.interface import codec_of
from .limits import MAX_PIXELS
from .metadata.orientation import turn_upright
from .paths import STANDARD_STREAM, PathLike, is_svg_name, without_fragment
from .safety.auditing import audit_read

if TYPE_CHECKING:  # Like every codec, it is imported on first use.
    from pixeltools.svg.editing import EditableSvg
    from pixeltools.svg.image import SvgImage


@dataclass(frozen=True)
class Embedded:
    """An image file that lies inside another file, such as a workbook. Two with the same bytes are equal."""

    name: str = field(compare=False)
    data: bytes = field(repr=False)

    def __str__(self) -> str:
        return self.name


def load(path: PathLike, *, max_pixels: int = MAX_PIXELS) -> Pixels:
    """Read an image file.

    Args:
        path: Its name. An animation or a multi-page file gives its first frame. An SVG is drawn at its own size,
            with a warning for what is left out, such as a linked image.
        max_pixels: A larger picture is refused before it is decoded.

    Returns:
        Upright sRGB pixels: `(H, W, 3 or 4)`, uint8, or uint16 from a deep file.

    Example:
        height, width, channels = load("photo.jpg").shape
    """
    from .metadata.profiles import to_srgb

    document = open_image(path, max_pixels)
    frame = document.first()
    if document.format == SVG_DRAWING:  # Other formats' notes are about what an edited copy would lose.
        for note in document.notes:
            warnings.warn(f"{os.fspath(path)}: {note}", stacklevel=2)
    pixels = to_srgb(frame.pixels, frame.metadata.icc)
    return pixels if pixels.flags.c_contiguous and pixels.flags.writeable else pixels.copy()


def open_image(path: PathLike | Embedded, max_pixels: int = MAX_PIXELS) -> Document:
    """Open a file as a document with upright frames. Errors name the file, also those of a later frame."""
    name = path.name if isinstance(path, Embedded) else os.fspath(path)
    name = "standard input" if name == STANDARD_STREAM else name
    if not isinstance(path, Embedded) and without_fragment(path) != os.fspath(path):
        from .formats.svg.codec import as_document

        drawing = open_svg(path)
        with _errors_naming(name):
            return replace(as_document(drawing, max_pixels), format=SVG_DRAWING)
    with _errors_naming(name):
        data = path.data if isinstance(path, Embedded) else _read_bytes(path)
        is_packed_svg = is_svg_name(name) and data.startswith(GZIP_SIGNATURE)
        kind = SVG_DRAWING if is_packed_svg else format_of_content(data[:SNIFF_BYTES])
    codec = codec_of(kind)
    with _errors_naming(name, kind.name):
        document = codec.read(data, max_pixels)

    def frames() -> Iterator[Frame]:
        with _errors_naming(name, kind.name):
            yield from map(turn_upright, document.frames())

    def reduced(factor: int) -> Frame:
        with _errors_naming(name, kind.name):
            return turn_upright(document.reduced(factor) if document.reduced else document.first())

    poster = document.poster and turn_upright(document.poster)
    return replace(
        document,
        frames=frames,
        reduced=reduced,
        poster=poster,
        format=kind,
        original=document.original or data,
    )


def open_svg(path: PathLike) -> "SvgImage":
    """Open an SVG file, or as `art.svg#id` one of its elements."""
    file = without_fragment(path)
    with _errors_naming(file):
        try:
            changed = os.stat(file).st_mtime_ns
        except OSError:
            changed = 0
        return _read_svg_cached(os.path.abspath(file), changed, os.fspath(path)[len(file) + 1 :])


@lru_cache(maxsize=64)
def _read_svg_cached(file: str, changed: int, element_id: str) -> "SvgImage":
    """Read an SVG once: an icon is on many cards, and finding an element's edges takes several drawings."""
    from pixeltools.svg.image import read_image

    return read_image(_read_bytes(file), element_id)


def svg_ids(path: PathLike) -> set[str]:
    """Return the ids of an SVG's elements."""
    from pixeltools.svg.markup import Markup

    with _errors_naming(os.fspath(path)):
        return {element.get("id", "") for element in Markup(_read_bytes(path)).root.iter()} - {""}


def open_editable_svg(path: PathLike) -> "EditableSvg":
    """Open a whole SVG file, to list or replace its colours."""
    from pixeltools.svg.editing import EditableSvg

    name = os.fspath(path)
    if without_fragment(path) != name:
        raise PixeltoolsError(
            f"{name} is one element, and only a whole file can stay an SVG. Leave off the #, or write a .png."
        )
    with _errors_naming("standard input" if name == STANDARD_STREAM else name, "SVG"):
        return EditableSvg(_read_bytes(path))


def _read_bytes(path: PathLike) -> bytes:
    if os.fspath(path) == STANDARD_STREAM:
        if sys.stdin is None or sys.stdin.isatty():
            raise PixeltoolsError("nothing is piped in. Pipe an image, or give a file name in place of -.")
        return sys.stdin.buffer.read()
    audit_read(path)
    if os.path.isdir(path):
        raise PixeltoolsError("this is a folder. Name an image file.")
    try:
        with open(path, "rb", buffering=0) as file:
            # Do not read a whole film only to find that it is no image.
            if file.seekable() and not is_svg_name(path):
                format_of_content(file.read(SNIFF_BYTES))
                file.seek(0)
            return file.read()
    except FileNotFoundError:
        raise PixeltoolsError("no such file. Check the name and the folder.") from None
    except OSError as error:
        raise PixeltoolsError(
            f"cannot read it: {error.strerror}. Check the name and its permissions."
        ) from None


@contextmanager
def _errors_naming(name: str, format_name: str | None = None) -> Iterator[None]:
    """Put the file's name before the block's errors. With a format's name, any other exception means damage."""
    try:
        yield
    except PixeltoolsError as error:
        raise PixeltoolsError(Message(f"{name}: {error}", error)) from None
    except MemoryError:
        raise PixeltoolsError(
            f"{name}: it does not fit in memory. Close other programs, or shrink it."
        ) from None
    except Exception as error:
        # Each decoder has its own ways to complain about bad bytes.
        if format_name is None:
            raise
        detail = " ".join(str(error).split()).rstrip(".")[:120] or type(error).__name__
        raise PixeltoolsError(
            f"{name}: {damaged(f'its {format_name} data cannot be decoded ({detail})')}"
        ) from error
