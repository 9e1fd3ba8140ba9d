"""SVG as a picture, read only."""

from collections.abc import Iterator

from pixeltools.files.document import Document, Frame
from pixeltools.files.limits import check_size
from pixeltools.svg.image import SvgImage, read_image


def read(data: bytes, max_pixels: int) -> Document:
    return as_document(read_image(data), max_pixels)


def as_document(image: SvgImage, max_pixels: int) -> Document:
    """Make a still of it, at the size that the file states."""
    size = max(round(image.width), 1), max(round(image.height), 1)
    check_size(*size, max_pixels)

    def frames() -> Iterator[Frame]:
        yield Frame(image.at_size(*size))

    return Document(frames, notes=list(image.notes), size=size)
