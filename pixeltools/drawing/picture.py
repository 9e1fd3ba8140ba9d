"""Picture: ask it for the colour at any point, or render it at any scale."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from pixeltools.arrays.pixels import Bytes, Floats, ImageLike, Pixels, flatten_alpha
from pixeltools.arrays.tiles import strips
from pixeltools.color.parsing import RGBA, TRANSPARENT, ColorLike, parse_color
from pixeltools.errors import PixeltoolsError
from pixeltools.files.format_table import IMAGE_SUFFIXES
from pixeltools.files.limits import MAX_PIXELS
from pixeltools.files.paths import PathLike, is_svg_reference
from pixeltools.geometry.affine import Affine, Transformable, check_sizes

from .canvas import SLABS, Canvas
from .effects import Shadow, layers_for
from .layers import Layer
from .paints.image_paints import image_paint, sized_paint
from .paints.paint import FunctionPaint, Paint, Solid
from .shapes.basic import rect
from .shapes.region import Region, check_region, checked_coordinates
from .snapshot import Snapshot

PaintLike: TypeAlias = "ColorLike | Paint | Picture | ImageLike | PathLike | Callable[[Floats, Floats], Any]"

_POINTS_AT_ONCE = 2**15
_BAND_PIXELS = 2**22
_SHORTEST_SHOWN, _LONGEST_SHOWN, _CHECK_SIDE = 100, 800, 8  # pixels, in Jupyter


class Picture(Transformable):
    """Layers of regions filled with paints, the last on top.

    Args:
        width, height: In any unit. `render` makes one pixel of each, unless it is given a scale or a width.
        background: Any paint.

    Attributes:
        width, height: Its size, in its own units.

    >>> from pixeltools import circle
    >>> picture = Picture(100, 100).fill(circle(50, 50, 30), "red")
    >>> picture.get_color(50, 50), picture.get_color(5, 5)
    ((255, 0, 0, 255), (255, 255, 255, 255))

    A picture is itself a paint: `moved`, `scaled`, `rotated` and `mirrored` place it in another one.
    """

    def __init__(self, width: float, height: float, background: PaintLike = "white") -> None:
        check_sizes(width=width, height=height)
        _check_canvas(width, height)
        self.width, self.height = width, height
        self._layers: list[Layer] = []
        paint = as_paint(background)
        self._background = paint.color if isinstance(paint, Solid) and paint.color[3] else TRANSPARENT
        if not isinstance(paint, Solid):
            self.fill(rect(0, 0, math.ceil(width) + 1, math.ceil(height) + 1), paint)

    @classmethod
    def from_image(cls, image: "ImageLike | PathLike") -> "Picture":
        """Make a picture of an image.

        Args:
            image: An array, a Pillow image, or the name of an image file or an SVG.

        Returns:
            A picture of the image's own size.

        >>> Picture.from_image(np.zeros((2, 3, 3), np.uint8)).width
        3
        """
        paint, width, height = sized_paint(image)
        return cls(width, height, paint)

    def fill(
        self,
        region: Region,
        paint: PaintLike,
        *,
        opacity: float = 1,
        blur: float = 0,
        blend: str = "normal",
        shadow: Shadow | None = None,
    ) -> "Picture":
        """Add a layer on top.

        Args:
            region: Where it lies.
            paint: A colour, gradient, pattern, image, SVG file, picture, or function of x and y.
                A function gets two arrays, and returns red, green, blue and perhaps alpha, from 0 to 255:
                as a tuple, or as an `(N, 3 or 4)` array.
            opacity: From 0, unseen, to 1. A picture fades as a whole, so its layers do not show through each other.
            blur: Softens the layer, edges and all. It is the standard deviation, as in CSS's `blur()`.
            blend: How it mixes with what is under it: normal, multiply (darkens) or screen (lightens).
                Within a picture that is used as a paint, only its own layers mix.
            shadow: A `Shadow` to fall behind it.

        Returns:
            This picture.

        >>> Picture(9, 9, "yellow").fill(rect(0, 0, 9, 9), "cyan", blend="multiply").get_color(4, 4)
        (0, 255, 0, 255)
        """
        check_region(region, "fill")
        return self.extend(layers_for(region, as_paint(paint), opacity, blur, blend, shadow))

    def extend(self, layers: Iterable[Layer]) -> "Picture":
        self._layers.extend(layers)
        return self

    @overload
    def get_color(self, x: float, y: float) -> RGBA: ...
    @overload
    def get_color(self, x: ArrayLike, y: ArrayLike) -> Bytes: ...
    def get_color(self, x: ArrayLike, y: ArrayLike) -> RGBA | Bytes:
        """Return the exact colour at a point. Outside the picture it is transparent.

        Args:
            x, y: Two numbers, or two arrays.

        Returns:
            RGBA from 0 to 255: a tuple for numbers, and a uint8 array with one more axis for arrays.
        """
        across, down = checked_coordinates(x, y)
        shape, across, down = across.shape, across.ravel(), down.ravel()
        snapshot, colors = self.snapshot(), np.empty((len(across), 4), np.uint8)
        for start in range(0, len(across), _POINTS_AT_ONCE):
            part = slice(start, start + _POINTS_AT_ONCE)
            colors[part] = snapshot.look_up(across[part], down[part])
        return colors.reshape(*shape, 4) if shape else tuple(colors[0].tolist())

    def render(self, scale: float = 1, *, width: int | None = None) -> Bytes:
        """Draw it, with smooth edges.

        Args:
            scale: Pixels to a unit.
            width: In pixels. It sets the scale instead.

        Returns:
            `(H, W, 4)` uint8 pixels.

        >>> Picture(30, 20).render(2).shape
        (40, 60, 4)
        >>> Picture(30, 20).render(width=300).shape
        (200, 300, 4)
        """
        if width is not None:
            check_sizes(width=width)
            if scale != 1:
                raise PixeltoolsError("render() takes a scale or a width. Give only one of them.")
            if width < 1 or width % 1:
                raise PixeltoolsError(f"the width must be a whole number of pixels from 1, not {width}.")
            scale = width / self.width
        check_sizes(scale=scale)
        _check_canvas(self.width * scale, self.height * scale)
        width, height = (max(1, round(side * scale)) for side in (self.width, self.height))
        return self.render_window(Affine(scale), width, height)

    def render_window(
        self, view: Affine, width: int, height: int, slabs: int = SLABS, *, in_series: bool = False
    ) -> Bytes:
        """Render the layers through any `view`, which may reach past the picture's own edges."""
        bands = [rows for rows, _ in strips((height, width), _BAND_PIXELS)]

        def render_band(rows: slice) -> Bytes:
            canvas = Canvas(width, rows.stop - rows.start, self._background)
            shifted = view._replace(shift=view.shift - 1j * rows.start)
            canvas.draw(self._layers, shifted, slabs, in_series=in_series)
            return canvas.pixels()

        if len(bands) == 1:
            return render_band(bands[0])
        pixels = np.empty((height, width, 4), np.uint8)
        for rows in bands:
            pixels[rows] = render_band(rows)
        return pixels

    def snapshot(self) -> Snapshot:
        """Return the picture as it is now, as a frozen value."""
        return Snapshot(self.width, self.height, self._background, tuple(self._layers))

    def transformed(self, affine: Affine) -> Paint:
        return self.snapshot().transformed(affine)

    def _repr_png_(self) -> bytes:
        """Return the PNG that Jupyter shows: a tiny picture enlarged, and a large one reduced."""
        from pixeltools.files.formats.png.codec import encode_png  # Slow to import.

        side = max(self.width, self.height)
        scale = min(math.ceil(_SHORTEST_SHOWN / side), _LONGEST_SHOWN / side)
        return encode_png(_on_checks(self.render(scale)))

    def __repr__(self) -> str:
        return f"<Picture {self.width:g}×{self.height:g} with {len(self._layers)} layers>"


def _on_checks(pixels: Bytes) -> Pixels:
    """Lay the pixels on grey checks, where both black and white show, whatever colour the page has."""
    rows, columns = (np.arange(side) // _CHECK_SIDE for side in pixels.shape[:2])
    light, dark = (flatten_alpha(pixels, (grey, grey, grey)) for grey in (204, 178))
    return np.where(np.add.outer(rows, columns)[..., None] % 2, dark, light)


def _check_canvas(width: float, height: float) -> None:
    if not (width > 0 and height > 0):
        raise PixeltoolsError(f"a picture's size must be above 0, not {width:g}×{height:g}.")
    if max(width, 1) * max(height, 1) > MAX_PIXELS:
        raise PixeltoolsError(
            f"{width:g}×{height:g} is over the limit of {MAX_PIXELS:,} pixels. Make it smaller."
        )


def _is_image_path(text: str) -> bool:
    return "." in text and (is_svg_reference(text) or os.path.splitext(text)[1].lower() in IMAGE_SUFFIXES)


@lru_cache(maxsize=256)
def _solid(color: str) -> Solid:
    return Solid(parse_color(color))


def as_paint(paint: PaintLike) -> Paint:
    if isinstance(paint, Paint):
        return paint
    if isinstance(paint, Picture):
        return paint.snapshot()
    if callable(paint):
        return FunctionPaint(paint)
    if isinstance(paint, os.PathLike) or (isinstance(paint, str) and _is_image_path(paint)):
        return image_paint(paint)
    if isinstance(paint, str):
        return _solid(paint)
    if isinstance(paint, Sequence):
        return Solid(parse_color(paint))
    if isinstance(paint, np.ndarray) and paint.ndim == 1:
        return Solid(parse_color(paint.tolist()))
    if not hasattr(paint, "__array_interface__"):
        raise PixeltoolsError(
            f"a paint is a colour, gradient, image, Picture or function, not {type(paint).__name__}."
        )
    return image_paint(paint)
