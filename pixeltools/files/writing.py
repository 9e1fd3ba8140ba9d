"""Saving any image file."""

import numpy as np

from ..arrays import ImageLike, as_pixels, to_depth
from ..color import ColorLike, parse_color
from ..errors import PixeltoolsError, series
from .atomic import PathLike, write_file
from .codec import codec_of
from .document import Document, Frame, Metadata, SaveOptions, Storage
from .exif import ORIENTATION_TAG
from .fitting import fit
from .formats import Format, format_of_output
from .orientation import turned


def write_image(
    image: ImageLike, path: PathLike, format: str | None, options: SaveOptions, dpi: float | None = None
) -> list[str]:
    """Returns the warnings, as `write_document` does."""
    kind = format_of_output(path, format)
    pixels = as_pixels(image)
    if not isinstance(image, np.ndarray):
        pixels = turned(pixels, image.getexif().get(ORIENTATION_TAG, 1))
    if pixels.dtype.kind == "f":
        pixels = to_depth(pixels, np.uint16 if kind.holds.bits > 8 else np.uint8)
    icc = None if isinstance(image, np.ndarray) else image.info.get("icc_profile")
    metadata = Metadata(icc=icc if icc and icc[16:20] == b"RGB " else None, dpi=(dpi, dpi) if dpi else None)
    frame = Frame(pixels, metadata, Storage(bits=8 * pixels.itemsize))
    return write_document(Document.still(frame), path, kind, options)


def save_options(
    *,
    quality: int | None = None,
    optimize: bool = False,
    strip: bool = False,
    background: ColorLike = "white",
) -> SaveOptions:
    red, green, blue, alpha = parse_color(background)
    if alpha != 255:
        raise PixeltoolsError("the background must be an opaque colour. To keep transparency, write a PNG.")
    return SaveOptions(quality, optimize, strip, (red, green, blue))


def write_document(document: Document, path: PathLike, kind: Format, options: SaveOptions) -> list[str]:
    """Write the file, and return the warnings: what reading lost, and one for all that the format lacks."""
    lost: list[str] = []
    write_file(path, codec_of(kind).write(fit(document, kind, options, lost), options))
    losses = [f"as {kind.name}, it loses {series(dict.fromkeys(lost))}."] if lost else []
    if options.quality and not kind.holds.quality:
        losses.append(f"{kind.name} is lossless, so the quality was not used.")
    return [*dict.fromkeys(document.notes), *losses]


def is_best_copied(document: Document, first: Frame, kind: Format, options: SaveOptions) -> bool:
    """If no pixel changes, that is: encoding it again would lose something, and nobody asked for that."""
    return kind == document.format and options.are_default and (first.storage.lossy or bool(document.notes))
