"""Blur and soft shadows."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.color.parsing import RGBA, TRANSPARENT, ColorLike, parse_color
from pixeltools.errors import PixeltoolsError
from pixeltools.geometry.affine import (
    FARTHEST,
    Affine,
    Bounds,
    check_numbers,
    check_sizes,
    expand_bounds,
    intersect_bounds,
    is_empty,
)

from .canvas import SLABS, Canvas
from .layers import BLENDS, Layer
from .paints.paint import Paint, Solid, premultiply, unpremultiply
from .shapes.primitives import Rectangle
from .shapes.region import Region, union, within

_REACH = 3.2  # radii, past which less than one level of 255 is left
_CELLS_PER_RADIUS = 3
_TILE = 512  # cells
_WORLD: Bounds = (-FARTHEST, -FARTHEST, FARTHEST, FARTHEST)


class Shadow(NamedTuple):
    """A soft shadow, for `Picture.fill`. It takes the shape of what is seen, also of a cut-out image.

    Args:
        dx, dy: How far to the right and down it falls.
        blur: How soft it is, as for `fill`.
        color: Its colour where it is deepest.

    >>> from pixeltools import Picture, rect
    >>> Picture(20, 20).fill(rect(0, 0, 9, 9), "red", shadow=Shadow(5, 5, 0)).get_color(12, 12)
    (153, 153, 153, 255)
    """

    dx: float = 0
    dy: float = 3
    blur: float = 3
    color: ColorLike = "#00000066"


def layers_for(
    region: Region,
    paint: Paint,
    opacity: float = 1,
    blur: float = 0,
    blend: str = "normal",
    shadow: Shadow | None = None,
) -> list[Layer]:
    """Check the effects, and return the layers that draw a fill with them: its shadow, if any, and itself."""
    check_sizes(opacity=opacity, blur=blur)
    if opacity > 1:
        raise PixeltoolsError(f"opacity runs from 0 to 1, not {opacity}.")
    if blend not in BLENDS:
        raise PixeltoolsError(f"blend is normal, multiply or screen, not {blend!r}.")
    layer = Layer(region, paint, opacity, blend)
    if blur:
        layer = Layer(_blur_extent(region, blur), Blurred(region, paint, blur), opacity, blend)
    if shadow is None:
        return [layer]
    if not isinstance(shadow, Shadow):
        raise PixeltoolsError(f"a shadow is given as Shadow(dx, dy, blur, color), not {shadow!r}.")
    check_numbers(dx=shadow.dx, dy=shadow.dy)
    check_sizes(blur=shadow.blur)
    cast = _shadow_fill(region, paint, math.hypot(blur, shadow.blur), parse_color(shadow.color))
    return [Layer(*cast, opacity).transformed(Affine(shift=complex(shadow.dx, shadow.dy))), layer]


def _shadow_fill(region: Region, paint: Paint, radius: float, color: RGBA) -> tuple[Region, Paint]:
    """Return a shadow's region and paint. A solid's hard shadow is a plain fill, so it stays curves in a PDF."""
    if not radius and isinstance(paint, Solid):
        red, green, blue, alpha = color
        return region, Solid((red, green, blue, round(alpha * paint.color[3] / 255)))
    return _blur_extent(region, radius), Blurred(region, paint, radius, color)


def _blur_extent(region: Region, radius: float) -> Region:
    bounds = intersect_bounds(expand_bounds(region.bounds, _REACH * radius), _WORLD)
    return union([]) if is_empty(bounds) else Rectangle(bounds)


@dataclass(frozen=True)
class Blurred(Paint):
    """A filled region under a Gaussian blur. It is drawn on a grid just fine enough, and read between the cells."""

    region: Region
    paint: Paint
    radius: float
    """The standard deviation."""
    tint: RGBA | None = None
    """Replaces every colour, which makes it a shadow."""

    def __post_init__(self) -> None:
        self._set_nesting(self.paint.nesting)

    @property
    def _renders_whole_window(self) -> bool:
        return True

    @property
    def reach(self) -> float:
        return _REACH * self.radius

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        if self.radius or pixel_size:
            colors = self._blur_at(x, y, max(self.radius / _CELLS_PER_RADIUS, pixel_size / 2))
        else:
            colors = self.paint._colors(x, y, 0) * np.ones(len(x), np.float32)
            colors[3] *= self.region._contains(x, y)
        if self.tint:
            colors[:3] = np.array(self.tint[:3])[:, None]
            colors[3] *= self.tint[3] / 255
        return colors

    def _blur_at(self, x: Floats, y: Floats, cell: float) -> Floats:
        """Sample the blur at these points. It goes tile by tile, so that their spread does not cost memory."""
        colors = np.zeros((4, len(x)), np.float32)
        near = within(expand_bounds(self.region.bounds, self.reach + cell), x, y).nonzero()[0]
        if not len(near):
            return colors
        column, row = x[near] / cell - 0.5, y[near] / cell - 0.5
        tiles = np.floor(column / _TILE) * 2**26 + np.floor(row / _TILE)  # One number for each tile.
        order = tiles.argsort(kind="stable")
        for own in np.split(order, np.diff(tiles[order]).nonzero()[0] + 1):
            colors[:, near[own]] = self._blur_tile(column[own], row[own], cell)
        return unpremultiply(colors).clip(0, 255)

    def _blur_tile(self, column: Floats, row: Floats, cell: float) -> Floats:
        from scipy.ndimage import gaussian_filter, map_coordinates  # Slow to import.

        margin = math.ceil(self.reach / cell) + 2
        left, top = math.floor(column.min()) - margin, math.floor(row.min()) - margin
        width, height = math.ceil(column.max()) + margin - left, math.ceil(row.max()) + margin - top
        canvas = Canvas(width, height, TRANSPARENT)
        canvas.draw([Layer(self.region, self.paint)], Affine(1 / cell, 0, -complex(left, top)), SLABS)
        planes = premultiply(canvas.colors(np.arange(width * height))).reshape(4, height, width)
        # Averaging over a cell, and reading between cells, already blur by half a cell.
        sigma = math.sqrt(max((self.radius / cell) ** 2 - 0.25, 0))
        colors = np.zeros((4, len(row)), np.float32)
        for channel in (3,) if self.tint else range(4):
            soft = gaussian_filter(planes[channel], sigma, mode="constant", truncate=_REACH)
            colors[channel] = map_coordinates(soft, [row - top, column - left], order=1)
        return colors
