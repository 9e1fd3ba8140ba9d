"""A cut-out, as the matte of its backdrop."""

from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Mask, Pixels
from pixeltools.matting.matte import Blends, Coverage

from .unmixing import CutOut


@dataclass(frozen=True)
class BackdropMatte:
    cut: CutOut
    visible: Mask

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        cut, width = self.cut, pixels.shape[1]
        solid = np.flatnonzero(cut.clear[top:bottom] & self.visible[top:bottom]) + top * width
        no_residual = np.broadcast_to(np.float32(0), cut.remainder.shape)
        blends = Blends(cut.places, cut.share, cut.backdrop, cut.remainder, no_residual)
        in_rows = (top * width <= cut.places) & (cut.places < bottom * width)
        return Coverage(solid, blends.where(in_rows & self.visible.take(cut.places)))
