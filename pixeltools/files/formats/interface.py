"""What a format's module provides."""

from importlib import import_module
from typing import Protocol, cast

from pixeltools.files.document import Document, Encoded, SaveOptions
from pixeltools.files.format_table import Format


class Reader(Protocol):
    def read(self, data: bytes, max_pixels: int) -> Document:
        """Checks sizes against the limit before it decodes. Frames may be decoded later, and are not turned."""


class Codec(Reader, Protocol):
    def write(self, document: Document, options: SaveOptions) -> Encoded:
        """The document has been cut down to the format's capabilities."""


def reader_of(kind: Format) -> Reader:
    return codec_of(kind)


def codec_of(kind: Format) -> Codec:
    """Imported on first use."""
    return cast(Codec, import_module(f".{kind.name.lower()}.codec", __package__))
