"""An SVG drawing as a paint."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats
from pixeltools.drawing.shapes.region import within
from pixeltools.files.formats.svg.codec import SvgImage

from .paint import Paint, Spots, planes_of

_LOOKED_UP_SIDE = 2048  # pixels


@dataclass(frozen=True)
class SvgPaint(Paint):
    """In the drawing's own units, from (0, 0). It is drawn anew for each size and turn."""

    image: SvgImage

    @property
    def _is_drawn(self) -> bool:
        return True

    @cached_property
    def _pixels(self) -> Bytes:
        return self.image.fitted(_LOOKED_UP_SIDE)

    def _colors(self, x: Floats, y: Floats, grain: float) -> Floats:
        rows, columns = self._pixels.shape[:2]
        width, height = self.image.width, self.image.height
        row = (y * (rows / height)).clip(0, rows - 1).astype(np.intp)
        column = (x * (columns / width)).clip(0, columns - 1).astype(np.intp)
        colors = planes_of(self._pixels[row, column])
        colors[3] *= within((0, 0, width, height), x, y)
        return colors

    def _colors_of(self, spots: Spots) -> Floats:
        pixels = self.image.render(spots.view.matrix, spots.window.width, spots.window.height)
        return planes_of(pixels.reshape(-1, 4)[spots.flat])
