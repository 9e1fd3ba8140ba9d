"""An SVG drawing as a paint."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats
from pixeltools.drawing.shapes.region import within
from pixeltools.svg.image import SvgImage

from .paint import Paint, PixelBatch, planes_of

_LOOKUP_SIDE = 2048  # pixels


@dataclass(frozen=True)
class SvgPaint(Paint):
    """An SVG drawing in its own units, from (0, 0). It is rendered anew for each size and angle."""

    image: SvgImage

    @property
    def _renders_whole_window(self) -> bool:
        return True

    @cached_property
    def _pixels(self) -> Bytes:
        return self.image.fitted(_LOOKUP_SIDE)

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        rows, columns = self._pixels.shape[:2]
        width, height = self.image.width, self.image.height
        row = (y * (rows / height)).clip(0, rows - 1).astype(np.intp)
        column = (x * (columns / width)).clip(0, columns - 1).astype(np.intp)
        colors = planes_of(self._pixels[row, column])
        colors[3] *= within((0, 0, width, height), x, y)
        return colors

    def _colors_for(self, batch: PixelBatch) -> Floats:
        pixels = self.image.render(batch.view.matrix, batch.window.width, batch.window.height)
        return planes_of(pixels.reshape(-1, 4)[batch.flat])
