"""Saving any image file."""

import os
from dataclasses import replace

import numpy as np

from pixeltools.arrays.pixels import ImageLike, as_pixels, to_depth
from pixeltools.color.parsing import ColorLike, parse_color
from pixeltools.errors import PixeltoolsError, series

from .document import Document, Encoded, Frame, Metadata, SaveOptions, Storage
from .fitting import fit_document
from .format_table import SVG_DRAWING, Format, format_of_output
from .formats.interface import codec_of
from .messages import NO_END_NOTE
from .metadata import credentials
from .metadata.exif import ORIENTATION_TAG
from .metadata.location import blank_location, has_location, without_location
from .metadata.orientation import apply_orientation
from .paths import PathLike
from .reading import Embedded, open_image
from .safety.atomic import write_file
from .safety.overwriting import is_same_file
from .safety.permissions import permissions_from

_HARMLESS_NOTES = (NO_END_NOTE, credentials.NOTE)  # Any edit has these effects.


def write_image(
    image: ImageLike, path: PathLike, format: str | None, options: SaveOptions, dpi: float | None = None
) -> list[str]:
    """Write an array or a Pillow image, and return the warnings as `write_document` does."""
    kind = format_of_output(path, format)
    return write_document(Document.still(frame_of(image, kind.holds.bits, dpi)), path, kind, options)


def frame_of(image: ImageLike, most_bits: int, dpi: float | None) -> Frame:
    """Make an upright frame of an array or a Pillow image, for a format of that depth."""
    pixels = as_pixels(image)
    if not isinstance(image, np.ndarray):
        pixels = apply_orientation(pixels, image.getexif().get(ORIENTATION_TAG, 1))
    if pixels.dtype.kind == "f":
        pixels = to_depth(pixels, np.uint16 if most_bits > 8 else np.uint8)
    icc = None if isinstance(image, np.ndarray) else image.info.get("icc_profile")
    metadata = Metadata(icc=icc if icc and icc[16:20] == b"RGB " else None, dpi=(dpi, dpi) if dpi else None)
    return Frame(pixels, metadata, Storage(bits=8 * pixels.itemsize))


def save_options(
    *,
    quality: int | None = None,
    optimize: bool = False,
    strip: bool = False,
    keep_location: bool = False,
    background: ColorLike = "white",
) -> SaveOptions:
    """Check the public keywords for saving, and gather them."""
    red, green, blue, alpha = parse_color(background)
    if alpha != 255:
        raise PixeltoolsError("the background must be an opaque colour. To keep transparency, write a PNG.")
    return SaveOptions(quality, optimize, strip, (red, green, blue), keep_location=keep_location)


def options_for_edit(options: SaveOptions, input: PathLike, output: PathLike) -> SaveOptions:
    """Adapt the options to where an edit is written.

    A file that is edited in place keeps its location. A copy can lose nothing, and is as private as its input.
    """
    if is_same_file(input, output):
        return replace(options, keep_location=not options.strip)
    return replace(options, refuse_losses=False, permissions=permissions_from([input]))


def drops_location(frame: Frame, options: SaveOptions) -> bool:
    """Whether saving would drop a GPS position without being asked to."""
    return not (options.keep_location or options.strip) and has_location(frame.metadata)


def write_document(document: Document, path: PathLike, kind: Format, options: SaveOptions) -> list[str]:
    """Write the file, and return the warnings: what reading lost, and one for all that the format lacks."""
    lost = ["its curves"] if options.refuse_losses and document.format == SVG_DRAWING else []

    def losses() -> list[str]:
        of_format = [f"as {kind.name}, it loses {series(dict.fromkeys(lost))}."] if lost else []
        return [*dict.fromkeys(document.notes), *of_format]

    def parts() -> Encoded:
        yield from codec_of(kind).write(fit_document(document, kind, options, lost), options)
        # Only now are all losses known. The old file is still whole.
        if options.refuse_losses and (real := [one for one in losses() if one not in _HARMLESS_NOTES]):
            raise PixeltoolsError(
                f"{os.fspath(path)} cannot be changed in place without loss: {real[0]} "
                "Give the result another name, or add --force."
            )

    write_file(path, parts(), options.permissions)
    if options.quality and not kind.holds.quality:
        return [*losses(), f"{kind.name} is lossless, so the quality was not used."]
    return losses()


def is_best_copied(document: Document, first: Frame, kind: Format, options: SaveOptions) -> bool:
    """Whether a file with unchanged pixels should be copied, since encoding it again would lose something."""
    return kind == document.format and options.are_default and (first.storage.lossy or bool(document.notes))


def write_copy(document: Document, first: Frame, path: PathLike, options: SaveOptions) -> bool:
    """Write the file's own bytes, less its location. Return False, with nothing written, if that cannot be done."""
    if not (data := document.original):
        return False
    if drops_location(first, options):
        data = blank_location(data)
        try:
            if open_image(Embedded("", data)).first().metadata != without_location(first.metadata):
                return False
        except PixeltoolsError:  # A PNG has checksums.
            return False
    write_file(path, [data], options.permissions)
    return True
