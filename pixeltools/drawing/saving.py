"""`save`: pixels or a picture to any file."""

import gzip
import math
import warnings
from pathlib import PurePath

from pixeltools.arrays.pixels import ImageLike, as_pixels
from pixeltools.color.parsing import ColorLike
from pixeltools.errors import PixeltoolsError
from pixeltools.files.paths import PathLike
from pixeltools.files.safety.atomic import check_writable, write_file
from pixeltools.files.writing import save_options, write_image

from .paints.paint import Paint
from .picture import Picture
from .shapes.region import Region

_POINTS_PER_INCH = 72
_MIN_SIDE, _MAX_PIXELS = 2000, 16_000_000  # of a vector file's page, for what must become an image


def save(
    image: "ImageLike | Picture",
    path: PathLike,
    *,
    format: str | None = None,
    quality: int | None = None,
    optimize: bool = False,
    dpi: float | None = None,
    background: ColorLike = "white",
) -> None:
    """Write an image file, an SVG or a PDF. What the format cannot hold is dropped with a warning.

    Args:
        image: A `Picture`, an array or a Pillow image. Floats are stored in 16 bits if possible.
            A picture stays curves in an SVG or a PDF, and in any other file has a pixel for each unit.
        path: Its extension names the format.
        format: Names the format instead, as in "png".
        quality: From 1 to 100, for a format that has a lossy mode.
        optimize: Takes longer, for a smaller file.
        dpi: Pixels or units to the inch, which sets the printed size. A PDF has 72 by default.
        background: What transparent parts are laid on, in a format without alpha.

    Example:
        save(Picture(90, 60, "navy").fill(star(45, 30, 25), "gold"), "flag.svg")
    """
    if dpi is not None and not 1 <= dpi <= 65535:
        raise PixeltoolsError(f"dpi must be from 1 to 65535, not {dpi}.")
    if isinstance(image, Region | Paint):
        raise PixeltoolsError(
            "save() takes a picture. Draw on one first, as in Picture(99, 99).fill(region, paint)."
        )
    kind = (format or PurePath(path).suffix).lower().lstrip(".")
    if kind in ("svg", "svgz", "pdf"):
        picture = image if isinstance(image, Picture) else Picture.from_image(as_pixels(image))
        _write_vectors(picture, path, kind, dpi)
        notes = [f"{kind.upper()} is lossless, so the quality was not used."] if quality else []
    else:
        pixels = image.render() if isinstance(image, Picture) else image
        options = save_options(quality=quality, optimize=optimize, background=background)
        notes = write_image(pixels, path, format, options, dpi)
    for note in notes:
        warnings.warn(note, stacklevel=2)


def _write_vectors(picture: Picture, path: PathLike, kind: str, dpi: float | None) -> None:
    # The writers are slow to import, and pixels do without them.
    from .vector.items import format_number
    from .vector.lowering import to_vector_page
    from .vector.pdf_writer import pdf_bytes
    from .vector.svg_writer import svg_bytes

    check_writable(path)
    width, height = picture.width, picture.height
    detail = min(max(2, _MIN_SIDE / max(width, height)), math.sqrt(_MAX_PIXELS / (width * height)))
    page = to_vector_page(picture.snapshot(), detail, can_blur=kind != "pdf")
    if kind == "pdf":
        data = pdf_bytes(page, _POINTS_PER_INCH / (dpi or _POINTS_PER_INCH))
    else:
        data = svg_bytes(
            page, (f"{format_number(width / dpi)}in", f"{format_number(height / dpi)}in") if dpi else None
        )
    write_file(path, [gzip.compress(data, mtime=0) if kind == "svgz" else data])
