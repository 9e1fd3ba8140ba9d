"""Compositing layers into pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pixeltools.arrays.pixels import Bytes, Floats, Indices
from pixeltools.color.parsing import RGBA
from pixeltools.geometry.affine import Affine

from .layers import Layer
from .paints.paint import PixelBatch, Solid, composite_over
from .raster_cache import RasterCache, RecurringLayer, Stamp, Stencil
from .rasterizer import ScanWindow
from .shapes.region import Region

SLABS = 16
_PIXELS_AT_ONCE = 2**15  # Keeps a paint's arrays in the processor's cache.
_OPAQUE = 254.9
_MAX_STAMP = 4_000_000  # pixels
_MAX_POINTS = 4000  # of a region whose stencil is kept, since the region is kept with it
_STAMPS = RasterCache[Stamp](max_bytes=96_000_000, max_items=400)
_STENCILS = RasterCache[Stencil](max_bytes=24_000_000, max_items=1500)


class _CanvasWindow(NamedTuple):
    """A window, and where it lies in a canvas."""

    view: Affine
    window: ScanWindow
    x: int
    y: int
    stride: int

    def in_canvas(self, index: Indices) -> Indices:
        width = self.window.width
        return index + index // width * (self.stride - width) + (self.y * self.stride + self.x)


class Canvas:
    """An RGBA buffer with 8 more bits after the point, so that rounding does not add up over translucent layers.

    Half a step is added, which makes each sample's high byte its rounded value. A pixel is one uint64.
    """

    def __init__(self, width: int, height: int, background: RGBA) -> None:
        self._cells = np.full((height, width), _encode_color(background)[0])
        self._is_opaque = background[3] == 255

    def pixels(self) -> Bytes:
        samples = self._cells.view(np.uint16).reshape(*self._cells.shape, 4)
        return np.right_shift(samples, 8, out=np.empty(samples.shape, np.uint8), casting="unsafe")

    def colors(self, flat: Indices) -> Floats:
        colors = self._cells.take(flat).view(np.uint16).reshape(-1, 4).T.astype(np.float32, order="C")
        colors -= 128
        colors *= 1 / 256
        return colors

    def _store(self, flat: Indices, colors: Floats) -> None:
        self._cells.reshape(-1)[flat] = _encode_colors(colors)

    def _blend_solid(self, flat: Indices, color: RGBA, shares: Floats) -> None:
        """Blend an opaque colour into opaque pixels: a fast path for nearly every edge of a card."""
        samples = self._cells.take(flat).view(np.uint16).astype(np.float32)
        samples += (_encode_color(color).repeat(len(flat)).view(np.uint16) - samples) * shares.repeat(4) + 0.5
        self._cells.reshape(-1)[flat] = samples.astype(np.uint16).view(np.uint64)

    def draw(self, layers: Sequence[Layer], view: Affine, slabs: int, *, in_series: bool = False) -> None:
        """Composite the layers. `in_series` caches their coverage, for canvases that share shapes, as cards do."""
        height, width = self._cells.shape
        for layer in layers:
            left, top, right, bottom = view.bounds(layer.region.bounds)
            left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
            if left < right and top < bottom:
                x, y = int(left), int(top)
                window = ScanWindow(math.ceil(right) - x, math.ceil(bottom) - y, slabs)
                place = _CanvasWindow(view._replace(shift=view.shift - complex(x, y)), window, x, y, width)
                if isinstance(layer, RecurringLayer):
                    is_drawn = self._draw_stamp(layer, place)
                else:
                    is_drawn = in_series and self._draw_stencil(layer, place)
                if not is_drawn:
                    self._fill(layer, place)

    def _area(self, place: _CanvasWindow) -> NDArray[np.uint64]:
        return self._cells[place.y : place.y + place.window.height, place.x : place.x + place.window.width]

    def _fill(self, layer: Layer, place: _CanvasWindow) -> None:
        view, window = place.view, place.window
        covered = layer.region._rasterize(view, window)
        paint, is_plain = layer.paint, layer.is_plain
        if isinstance(paint, Solid) and is_plain:
            solid = covered.solid().reshape(window.height, -1)
            np.copyto(self._area(place), _encode_color(paint.color), where=solid)
        indices, shares = covered.pixels(partial_only=is_plain)
        if isinstance(paint, Solid) and is_plain and self._is_opaque:
            self._blend_solid(place.in_canvas(indices), paint.color, shares)
            return
        step = max(len(indices), 1) if paint._renders_whole_window else _PIXELS_AT_ONCE
        for start in range(0, len(indices), step):
            index, share = indices[start : start + step], shares[start : start + step]
            colors, flat = paint._colors_for(PixelBatch(view, window, index)), place.in_canvas(index)
            if colors.shape[1] == 1 or layer.has_effects:
                colors = layer.composite(colors, self.colors(flat), share)
            else:
                mixed = (colors[3] * share < _OPAQUE).nonzero()[0]
                colors[:, mixed] = composite_over(colors[:, mixed], self.colors(flat[mixed]), share[mixed])
            self._store(flat, colors)

    def _draw_stencil(self, layer: Layer, place: _CanvasWindow) -> bool:
        """Draw a plain layer through its region's cached stencil. Return whether that was possible."""
        region, paint = layer.region, layer.paint
        is_plain = layer.is_plain and self._is_opaque
        if not (isinstance(paint, Solid) and is_plain and region._point_count <= _MAX_POINTS):
            return False
        stencil = _STENCILS.get((region, place), lambda: _make_stencil(region, place))
        area = self._area(place)
        solid = np.unpackbits(stencil.solid, count=area.size).view(bool).reshape(area.shape)
        np.copyto(area, _encode_color(paint.color), where=solid)
        self._blend_solid(stencil.flat, paint.color, stencil.shares)
        return True

    def _draw_stamp(self, layer: RecurringLayer, place: _CanvasWindow) -> bool:
        """Draw a layer from its cached pixels, from its second use on. Return whether it was drawn."""
        if place.window.width * place.window.height > _MAX_STAMP:
            return False
        if not layer.has_been_drawn:
            layer.has_been_drawn = True
            return False
        stamp = _STAMPS.get((id(layer), place), lambda: _make_stamp(layer, place))
        np.copyto(self._area(place), stamp.cells, where=stamp.opaque)
        if isinstance(layer.paint, Solid) and layer.is_plain and self._is_opaque:
            self._blend_solid(stamp.flat, layer.paint.color, stamp.shares)
        elif len(stamp.flat):
            self._store(stamp.flat, layer.composite(stamp.colors, self.colors(stamp.flat), stamp.shares))
        return True


def _make_stencil(region: Region, place: _CanvasWindow) -> Stencil:
    covered = region._rasterize(place.view, place.window)
    index, shares = covered.pixels(partial_only=True)
    return Stencil(np.packbits(covered.solid()), place.in_canvas(index), shares)


def _make_stamp(layer: Layer, place: _CanvasWindow) -> Stamp:
    view, window = place.view, place.window
    shape = window.height, window.width
    covered = layer.region._rasterize(view, window)
    index, shares = covered.pixels(partial_only=layer.is_plain)
    batch = PixelBatch(view, window, index)
    colors = layer.paint._colors_for(batch) if len(index) else np.zeros((4, 1), np.float32)
    if isinstance(layer.paint, Solid) and layer.is_plain:
        cell = _encode_color(layer.paint.color)
        return Stamp(layer, covered.solid().reshape(shape), cell, place.in_canvas(index), colors, shares)
    colors = np.broadcast_to(colors, (4, len(index)))
    hides = (colors[3] * shares >= _OPAQUE) & (not layer.has_effects)
    opaque, cells = np.zeros(shape, bool), np.zeros(shape, np.uint64)
    opaque.reshape(-1)[index[hides]] = True
    cells.reshape(-1)[index[hides]] = _encode_colors(colors[:, hides])
    mixed = ~hides & (colors[3] > 0)
    return Stamp(layer, opaque, cells, place.in_canvas(index[mixed]), colors[:, mixed], shares[mixed])


def _encode_colors(colors: Floats) -> NDArray[np.uint64]:
    samples = np.empty((colors.shape[1], 4), np.uint16)
    for channel in range(4):
        samples[:, channel] = colors[channel] * 256 + 128.5
    return samples.view(np.uint64)[:, 0]


@lru_cache(maxsize=256)
def _encode_color(color: RGBA) -> NDArray[np.uint64]:
    return (np.array(color, np.uint16) * 256 + 128).view(np.uint64)
