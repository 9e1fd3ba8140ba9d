"""Laying layers onto pixels."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..arrays import Bytes, Floats, Indices
from ..color import RGBA
from .affine import Affine
from .layers import Layer
from .paints import Solid, Spots, over
from .raster import Window, coverage

SLABS = 16
_PIXELS_AT_ONCE = 2**15  # Keeps a paint's arrays in the processor's cache.


class Canvas:
    """RGBA with 8 more bits after the point, so that rounding does not add up over translucent layers.

    Half a step is added, which makes each sample's high byte its rounded value. A pixel is one uint64.
    """

    def __init__(self, width: int, height: int, background: RGBA) -> None:
        self._cells = np.full((height, width), _cell(background))

    def pixels(self) -> Bytes:
        samples = self._cells.view(np.uint16).reshape(*self._cells.shape, 4)
        return np.right_shift(samples, 8, out=np.empty(samples.shape, np.uint8), casting="unsafe")

    def colors(self, flat: Indices) -> Floats:
        colors = self._cells.take(flat).view(np.uint16).reshape(-1, 4).T.astype(np.float32, order="C")
        colors -= 128
        colors *= 1 / 256
        return colors

    def _store(self, flat: Indices, colors: Floats) -> None:
        samples = np.empty((len(flat), 4), np.uint16)
        for channel in range(4):
            samples[:, channel] = colors[channel] * 256 + 128.5
        self._cells.reshape(-1)[flat] = samples.view(np.uint64)[:, 0]

    def draw(self, layers: Sequence[Layer], view: Affine, slabs: int) -> None:
        height, width = self._cells.shape
        for layer in layers:
            left, top, right, bottom = view.bounds(layer.region.bounds)
            left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
            if left < right and top < bottom:
                x, y = int(left), int(top)
                window = Window(math.ceil(right) - x, math.ceil(bottom) - y, slabs)
                self._fill(layer, view._replace(shift=view.shift - complex(x, y)), x, y, window)

    def _fill(self, layer: Layer, view: Affine, x: int, y: int, window: Window) -> None:
        width, height, _ = window
        covered = coverage(layer.region._trace(view, window), window)
        if covered is None:
            return
        paint, is_plain = layer.paint, layer.is_plain
        if isinstance(paint, Solid) and is_plain:
            area = self._cells[y : y + height, x : x + width]
            np.copyto(area, _cell(paint.color), where=covered.solid().reshape(height, width))
        every, shares = covered.pixels(partial_only=is_plain)
        stride = self._cells.shape[1]
        step = max(len(every), 1) if paint._is_drawn else _PIXELS_AT_ONCE
        for start in range(0, len(every), step):
            index, share = every[start : start + step], shares[start : start + step]
            colors = paint._colors_of(Spots(view, window, index))
            flat = index + index // width * (stride - width) + (y * stride + x)
            if colors.shape[1] == 1 or not layer.can_hide:
                colors = layer.laid_over(colors, self.colors(flat), share)
            else:
                mixed = (colors[3] * share < 254.9).nonzero()[0]
                colors[:, mixed] = over(colors[:, mixed], self.colors(flat[mixed]), share[mixed])
            self._store(flat, colors)


@lru_cache(maxsize=256)
def _cell(color: RGBA) -> np.uint64:
    cell: np.uint64 = (np.array(color, np.uint16) * 256 + 128).view(np.uint64)[0]
    return cell
