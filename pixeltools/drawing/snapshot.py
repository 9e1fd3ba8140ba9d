"""Snapshot: a picture as a frozen value, which is also a paint."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats, Indices, Mask, PackedColors, pack_rgba, unpack_rgba
from pixeltools.color.parsing import RGBA, TRANSPARENT

from .canvas import Canvas
from .layers import Layer
from .paints.paint import Paint, PixelBatch, Solid, planes_of
from .shapes.primitives import Rectangle
from .shapes.region import Region, within


@dataclass(frozen=True)
class Snapshot(Paint):
    """A picture as it was. Later layers do not show, so a picture can even be painted into itself."""

    width: float
    height: float
    background: RGBA
    layers: tuple[Layer, ...]

    def __post_init__(self) -> None:
        self._set_nesting(max((layer.paint.nesting for layer in self.layers), default=0) + 1)

    def __repr__(self) -> str:
        layers = self._repr_parts(self.layers)
        return f"Snapshot({self.width:g}, {self.height:g}, {self.background}, {layers})"

    @property
    def _renders_whole_window(self) -> bool:
        return True

    @property
    def frame(self) -> Region:
        return Rectangle((0, 0, self.width, self.height))

    @cached_property
    def _table(self) -> PackedColors:
        """The colours of the background, of each layer, and last of what lies outside the frame."""
        colors = [paint.color if isinstance(paint, Solid) else TRANSPARENT for _, paint, *_ in self.layers]
        return pack_rgba(np.array([self.background, *colors, TRANSPARENT], np.uint8))

    def look_up(self, x: Floats, y: Floats) -> Bytes:
        """Return the points' colours as `(N, 4)` uint8. Paints are evaluated only where no plain layer hides them."""
        outside = ~within(self.frame.bounds, x, y)
        if outside.any():  # Such points may be infinite.
            x, y = np.where(outside, 0, x), np.where(outside, 0, y)
        top = self._topmost_plain(x, y, outside)
        found = unpack_rgba(self._table.take(top))
        if all(layer.is_plain for layer in self.layers):
            return found
        colors = planes_of(found)
        for place, layer in enumerate(self.layers, 1):
            if layer.is_plain:
                continue
            index = ((top < place) & layer.region._contains(x, y)).nonzero()[0]
            if len(index):
                front = layer.paint._colors(x[index], y[index], 0)
                colors[:, index] = layer.composite(front, colors[:, index])
        rounded: Bytes = np.rint(colors.T).astype(np.uint8)
        return rounded

    def _topmost_plain(self, x: Floats, y: Floats, outside: Mask) -> Indices:
        """Return each point's topmost plain layer, as an index into `_table`. Multiplying is faster than masking."""
        number = np.min_scalar_type(len(self._table)).type
        top: Indices = outside * number(len(self._table) - 1)
        for place, layer in enumerate(self.layers, 1):
            if layer.is_plain:
                np.maximum(top, layer.region._contains(x, y) * number(place), out=top)
        return top

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        return planes_of(self.look_up(x, y))

    def _colors_for(self, batch: PixelBatch) -> Floats:
        view, window, flat = batch
        canvas = Canvas(window.width, window.height, self.background)
        canvas.draw(self.layers, view, window.slabs)
        colors = canvas.colors(flat)
        colors[3] *= self.frame._rasterize(view, window).flat()[flat]
        return colors
