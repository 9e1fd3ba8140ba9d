"""`save`: pixels, a picture or an animation to any file."""

import gzip
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from pixeltools.arrays.pixels import ImageLike, as_pixels
from pixeltools.color.parsing import ColorLike
from pixeltools.errors import PixeltoolsError
from pixeltools.files.animations import not_animated_error, write_animation
from pixeltools.files.document import Frame
from pixeltools.files.format_table import format_of_output
from pixeltools.files.paths import PathLike
from pixeltools.files.safety.atomic import check_writable, write_file
from pixeltools.files.writing import frame_of, save_options, write_image

from .paints.paint import Paint
from .picture import Picture
from .shapes.region import Region

_VECTOR_FORMATS = ("svg", "svgz", "pdf")
_POINTS_PER_INCH = 72
_MIN_SIDE, _MAX_PIXELS = 2000, 16_000_000  # of a vector file's page, for what must become an image


def save(
    image: "ImageLike | Picture | Sequence[ImageLike | Picture] | Iterator[ImageLike | Picture]",
    path: PathLike,
    *,
    format: str | None = None,
    quality: int | None = None,
    optimize: bool = False,
    dpi: float | None = None,
    background: ColorLike = "white",
    duration: float | Sequence[float] = 100,
    loop: bool | int = True,
) -> None:
    """Write an image, an animation, an SVG or a PDF. What the format cannot hold is dropped with a warning.

    Args:
        image: A `Picture`, an array or a Pillow image. Floats are stored in 16 bits if possible.
            A picture stays curves in an SVG or a PDF, and in any other file has a pixel for each unit.
            A list of them, of one size, is the frames of an animated GIF, PNG, WebP or AVIF.
        path: Its extension names the format.
        format: Names the format instead, as in "png".
        quality: From 1 to 100, for a format that has a lossy mode.
        optimize: Takes longer, for a smaller file.
        dpi: Pixels or units to the inch, which sets the printed size. A PDF has 72 by default.
        background: What transparent parts are laid on, in a format without alpha.
        duration: How many milliseconds a frame is shown: one number, or one for each frame.
            Browsers need 20 or more in a GIF.
        loop: True or 0 plays an animation for ever, False once, and another number so many times.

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
    if isinstance(image, Sequence | Iterator) and not isinstance(image, str | bytes):
        if kind in _VECTOR_FORMATS:
            raise not_animated_error(kind.upper())
        target = format_of_output(path, format)
        if not (holds := target.holds.animations):
            raise not_animated_error(target.name)
        options = save_options(quality=quality, optimize=optimize, background=background)
        notes = write_animation(
            list(_frames_of(image, holds.bits, dpi)), path, target, options, duration, loop
        )
    elif kind in _VECTOR_FORMATS:
        picture = image if isinstance(image, Picture) else Picture.from_image(as_pixels(image))
        _write_vectors(picture, path, kind, dpi)
        notes = [f"{kind.upper()} is lossless, so the quality was not used."] if quality else []
    else:
        pixels = image.render() if isinstance(image, Picture) else image
        options = save_options(quality=quality, optimize=optimize, background=background)
        notes = write_image(pixels, path, format, options, dpi)
    for note in notes:
        warnings.warn(note, stacklevel=2)


def _frames_of(images: "Iterable[ImageLike | Picture]", most_bits: int, dpi: float | None) -> Iterator[Frame]:
    for number, image in enumerate(images):
        try:
            frame = frame_of(image.render() if isinstance(image, Picture) else image, most_bits, dpi)
        except PixeltoolsError as error:
            raise PixeltoolsError(f"frame {number}: {error}") from None
        # A generator may draw its next frame into the same array.
        yield frame._replace(pixels=frame.pixels.copy()) if isinstance(images, Iterator) else frame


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
