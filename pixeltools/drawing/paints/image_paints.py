"""An image as a paint."""

import os
import warnings
from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import (
    Floats,
    ImageLike,
    PackedColors,
    as_pixels,
    is_opaque,
    pack_rgba,
    to_depth,
    unpack_rgba,
)
from pixeltools.drawing.shapes.region import within
from pixeltools.files.paths import PathLike, is_svg_reference
from pixeltools.geometry.affine import check_sizes, expand_bounds

from .paint import Paint, PixelBatch, planes_of, premultiply, unpremultiply

_SHRINKING = 1.001  # image pixels to one drawn pixel, above which it is more than rounding
_OPAQUE = 0xFF000000  # the alpha of a code
_ON_CENTRE = 0.004  # of a pixel: any nearer, and its neighbour adds about one level at most


def image_paint(
    image: "ImageLike | PathLike",
    x: float = 0,
    y: float = 0,
    width: float | None = None,
    height: float | None = None,
    *,
    smooth: bool = True,
) -> Paint:
    """Make a paint of an image, transparent around it.

    Args:
        image: An array, a Pillow image, or the name of an image file or an SVG. `art.svg#id` takes one element.
        x, y: Where its top left corner lies.
        width, height: One of them keeps its shape. Without both, a pixel is one unit.
        smooth: False keeps enlarged pixel art crisp.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(9, 9, image_paint(np.zeros((1, 1, 3), np.uint8), width=5)).get_color(4, 4)
    (0, 0, 0, 255)
    """
    paint, own_width, own_height = sized_paint(image, smooth)
    check_sizes(width=width or 0, height=height or 0)
    across = 1 if width is None else width / own_width
    down = across if height is None else height / own_height
    return paint.scaled(down if width is None else across, down).moved(x, y)


def sized_paint(image: "ImageLike | PathLike", smooth: bool = True) -> tuple[Paint, float, float]:
    """Return an image or an SVG as a paint, with its width and height."""
    if isinstance(image, str | os.PathLike):
        from pixeltools.files.reading import load, open_svg  # The readers are slow to import.

        from .svg_paints import SvgPaint

        if is_svg_reference(image):
            drawing = open_svg(image)
            for note in drawing.notes:
                warnings.warn(f"{os.fspath(image)}: {note}", stacklevel=3)
            return SvgPaint(drawing), drawing.width, drawing.height
        image = load(image)
    pixels = to_depth(as_pixels(image), np.uint8)
    return ImagePaint(pack_rgba(pixels.copy()), smooth, is_opaque(pixels)), pixels.shape[1], pixels.shape[0]


@dataclass(frozen=True, eq=False, repr=False)
class ImagePaint(Paint):
    """An image that lies at (0, 0), with one unit to a pixel."""

    codes: PackedColors
    """The pixels, each packed into one number."""
    smooth: bool
    opaque: bool

    @property
    def _renders_whole_window(self) -> bool:
        return self.opaque

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ImagePaint):
            return False
        return self.smooth == other.smooth and np.array_equal(self.codes, other.codes)

    def __hash__(self) -> int:
        return hash(self.codes.shape)

    def __repr__(self) -> str:
        return f"ImagePaint({self.codes.shape[1]}×{self.codes.shape[0]}, smooth={self.smooth})"

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        height, width = self.codes.shape
        codes, shrinks = self.codes, pixel_size > _SHRINKING
        if shrinks:
            codes = self.at_size(max(1, round(width / pixel_size)), max(1, round(height / pixel_size)))
        across, down = x * (codes.shape[1] / width) - 0.5, y * (codes.shape[0] / height) - 0.5
        if pixel_size and (self.smooth or shrinks) and not _are_on_centres(across, down):
            colors = self._bilinear(codes, across, down)
        else:
            colors = _fetch(codes, np.floor(across + 0.5), np.floor(down + 0.5))
        colors[3] *= within(expand_bounds((0, 0, width, height), pixel_size / 2), x, y)
        return colors

    def _colors_for(self, batch: PixelBatch) -> Floats:
        """Resize an upright window within a shrinking image in one call, several times faster than sampling."""
        back, (width, height, _) = batch.view.inverse(), batch.window
        across, down = back.turn + back.flip, back.turn - back.flip
        left, top, right, bottom = back.bounds((0, 0, width, height))
        rows, columns = self.codes.shape
        is_upright = not (across.imag or down.imag)
        shrinks = min(across.real, down.real) > _SHRINKING
        is_within = min(left, top, columns - right, rows - bottom) > -back.stretch
        if not (self.opaque and is_upright and shrinks and is_within):
            return super()._colors_for(batch)
        from PIL import Image  # Slow to import.

        crop = max(left, 0), max(top, 0), min(right, columns), min(bottom, rows)
        image = Image.frombuffer("RGBX", (columns, rows), self.codes, "raw", "RGBX", 0, 1)
        resized = image.resize((width, height), Image.Resampling.BICUBIC, crop, reducing_gap=3)
        codes = np.frombuffer(resized.tobytes(), "<u4").take(batch.flat)
        return planes_of(unpack_rgba(codes | _OPAQUE))

    def at_size(self, width: int, height: int) -> PackedColors:
        shrunk: PackedColors = vars(self).get("_shrunk", self.codes)
        if shrunk.shape != (height, width):
            from PIL import Image  # Slow to import.

            image = Image.fromarray(unpack_rgba(self.codes))
            image = image.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=3)
            shrunk = vars(self)["_shrunk"] = pack_rgba(np.asarray(image))
        return shrunk

    def _bilinear(self, codes: PackedColors, across: Floats, down: Floats) -> Floats:
        column, row = np.floor(across), np.floor(down)
        right, lower = (across - column).astype(np.float32), (down - row).astype(np.float32)
        near = [_fetch(codes, column + dx, row + dy) for dy in (0, 1) for dx in (0, 1)]
        a, b, c, d = near if self.opaque else map(premultiply, near)
        top, bottom = a + (b - a) * right, c + (d - c) * right
        colors: Floats = top + (bottom - top) * lower
        return colors if self.opaque else unpremultiply(colors)


def _are_on_centres(across: Floats, down: Floats) -> bool:
    return all(np.abs(places - np.rint(places)).max(initial=0) < _ON_CENTRE for places in (across, down))


def _fetch(codes: PackedColors, column: Floats, row: Floats) -> Floats:
    height, width = codes.shape
    index = row.clip(0, height - 1) * width + column.clip(0, width - 1)
    return planes_of(unpack_rgba(codes.take(index.astype(np.intp))))
