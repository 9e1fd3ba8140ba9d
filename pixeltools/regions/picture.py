"""Picture: ask it for the colour at any point, or render it at any scale."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bytes, Codes, Floats, ImageLike, as_pixels, pack, unpack
from ..color import RGBA, TRANSPARENT, ColorLike, parse_color
from ..errors import PixeltoolsError
from ..files.limits import MAX_PIXELS
from .affine import Affine, Transformable, check_sizes
from .canvas import SLABS, Canvas, Layer
from .image_paints import image_paint
from .paints import Function, Paint, Solid, Spots, over
from .raster import coverage
from .region import Region, coordinates, within
from .shapes import rect

PaintLike: TypeAlias = "ColorLike | Paint | Picture | ImageLike | Callable[[Floats, Floats], Any]"

_POINTS_AT_ONCE = 2**15
_BAND_PIXELS = 2**22


class Picture(Transformable):
    """Layers of regions filled with paints, the last on top.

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
    def from_image(cls, image: ImageLike) -> "Picture":
        """An array or Pillow image as a picture of the same size."""
        pixels = as_pixels(image)
        return cls(pixels.shape[1], pixels.shape[0], pixels)

    def fill(self, region: Region, paint: PaintLike) -> "Picture":
        """Add a layer on top, and return this picture."""
        if not isinstance(region, Region):
            raise PixeltoolsError(
                f"fill() takes a region first, such as circle(...), not {type(region).__name__}."
            )
        self._layers.append(Layer(region, as_paint(paint)))
        return self

    @overload
    def get_color(self, x: float, y: float) -> RGBA: ...
    @overload
    def get_color(self, x: ArrayLike, y: ArrayLike) -> Bytes: ...
    def get_color(self, x: ArrayLike, y: ArrayLike) -> RGBA | Bytes:
        """RGBA from 0 to 255: a tuple for two numbers, and a uint8 array with one more axis for two arrays."""
        across, down = coordinates(x, y)
        shape, across, down = across.shape, across.ravel(), down.ravel()
        snapshot, colors = self.snapshot(), np.empty((len(across), 4), np.uint8)
        for start in range(0, len(across), _POINTS_AT_ONCE):
            part = slice(start, start + _POINTS_AT_ONCE)
            colors[part] = snapshot.look_up(across[part], down[part])
        return colors.reshape(*shape, 4) if shape else tuple(colors[0].tolist())

    def render(self, scale: float = 1) -> Bytes:
        """Anti-aliased `(H, W, 4)` uint8 pixels, `scale` of them to a unit."""
        check_sizes(scale=scale)
        _check_canvas(self.width * scale, self.height * scale)
        width, height = (max(1, round(side * scale)) for side in (self.width, self.height))
        return self.render_window(Affine(scale), width, height)

    def render_window(self, view: Affine, width: int, height: int, slabs: int = SLABS) -> Bytes:
        """Any window on the layers, which may reach past the picture's own edges."""
        rows = max(1, _BAND_PIXELS // width)

        def band(top: int) -> Bytes:
            canvas = Canvas(width, min(rows, height - top), self._background)
            canvas.draw(self._layers, view._replace(shift=view.shift - 1j * top), slabs)
            return canvas.pixels()

        if height <= rows:
            return band(0)
        pixels = np.empty((height, width, 4), np.uint8)
        for top in range(0, height, rows):
            pixels[top : top + rows] = band(top)
        return pixels

    def snapshot(self) -> "Snapshot":
        """The picture as it is now, as a frozen value."""
        return Snapshot(self.width, self.height, self._background, tuple(self._layers))

    def transformed(self, affine: Affine) -> Paint:
        return self.snapshot().transformed(affine)

    def _repr_png_(self) -> bytes:
        from ..files import png
        from ..files.document import Document, Frame, SaveOptions

        pixels = self.render(min(1, 2000 / max(self.width, self.height)))
        return b"".join(png.write(Document.still(Frame(pixels)), SaveOptions()))

    def __repr__(self) -> str:
        return f"<Picture {self.width:g}×{self.height:g} with {len(self._layers)} layers>"


def _check_canvas(width: float, height: float) -> None:
    if not (width > 0 and height > 0):
        raise PixeltoolsError(f"a picture's size must be above 0, not {width:g}×{height:g}.")
    if max(width, 1) * max(height, 1) > MAX_PIXELS:
        raise PixeltoolsError(
            f"{width:g}×{height:g} is over the limit of {MAX_PIXELS:,} pixels. Make it smaller."
        )


def as_paint(paint: PaintLike) -> Paint:
    if isinstance(paint, Paint):
        return paint
    if isinstance(paint, Picture):
        return paint.snapshot()
    if callable(paint):
        return Function(paint)
    if isinstance(paint, str | Sequence):
        return Solid(parse_color(paint))
    if isinstance(paint, np.ndarray) and paint.ndim == 1:
        return Solid(parse_color(paint.tolist()))
    if not hasattr(paint, "__array_interface__"):
        raise PixeltoolsError(
            f"a paint is a colour, gradient, image, Picture or function, not {type(paint).__name__}."
        )
    return image_paint(paint)


@dataclass(frozen=True)
class Snapshot(Paint):
    """A picture as it was. Later layers do not show, so a picture can even be painted into itself."""

    width: float
    height: float
    background: RGBA
    layers: tuple[Layer, ...]

    @property
    def _is_drawn(self) -> bool:
        return True

    @property
    def frame(self) -> Region:
        return rect(0, 0, self.width, self.height)

    @cached_property
    def _plain(self) -> list[bool]:
        return [isinstance(paint, Solid) and paint.color[3] == 255 for _, paint in self.layers]

    @cached_property
    def _table(self) -> Codes:
        colors = [paint.color if isinstance(paint, Solid) else TRANSPARENT for _, paint in self.layers]
        return pack(np.array([self.background, *colors, TRANSPARENT], np.uint8))

    def look_up(self, x: Floats, y: Floats) -> Bytes:
        """`(N, 4)` uint8. Each point's topmost plain layer is found first, so paints are asked only where they show."""
        number = np.min_scalar_type(len(self._table)).type
        top = ~within(self.frame.bounds, x, y) * number(len(self._table) - 1)
        x, y = (np.where(top, 0, values) for values in (x, y)) if top.any() else (x, y)
        for place, (region, _) in enumerate(self.layers, 1):
            if self._plain[place - 1]:
                np.maximum(top, region._contains(x, y) * number(place), out=top)
        found = unpack(self._table.take(top))
        if all(self._plain):
            return found
        colors = found.T.astype(np.float32, order="C")
        for place, (region, paint) in enumerate(self.layers, 1):
            if not self._plain[place - 1] and len(
                index := ((top < place) & region._contains(x, y)).nonzero()[0]
            ):
                colors[:, index] = over(paint._colors(x[index], y[index], 0), colors[:, index])
        rounded: Bytes = np.rint(colors.T).astype(np.uint8)
        return rounded

    def _colors(self, x: Floats, y: Floats, grain: float) -> Floats:
        return self.look_up(x, y).T.astype(np.float32, order="C")

    def _colors_of(self, spots: Spots) -> Floats:
        view, window, flat = spots
        canvas = Canvas(window.width, window.height, self.background)
        canvas.draw(self.layers, view, window.slabs)
        colors = canvas.colors(flat)
        framed = coverage(self.frame._trace(view, window), window)
        colors[3] *= framed.shares.clip(0, 1).astype(np.float32).repeat(framed.lengths)[flat] if framed else 0
        return colors
