"""What a format's module provides."""

from importlib import import_module
from typing import Protocol, cast

from pixeltools.files.document import Document, Encoded, SaveOptions
from pixeltools.files.format_table import Format


class Codec(Protocol):
    def read(self, data: bytes, max_pixels: int) -> Document:
        """Check the sizes against the limit, then decode. Frames may be decoded later, and are not turned upright."""

    def write(self, document: Document, options: SaveOptions) -> Encoded:
        """Encode a document that has been fitted to the format. Read-only formats lack this."""


def codec_of(kind: Format) -> Codec:
    """Return a format's module, which is imported on first use."""
    return cast(Codec, import_module(f".{kind.name.lower()}.codec", __package__))
