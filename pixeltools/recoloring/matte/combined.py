"""One colour's matte, where a picture has both photographed objects and drawn ones."""

from dataclasses import dataclass

import numpy as np

from ...arrays import Array, Indices, Mask
from .blends import Matte, joined
from .drawn import DrawnObjects
from .photographed import PhotographedObjects


@dataclass(frozen=True)
class AllObjects:
    photographed: PhotographedObjects
    drawn: DrawnObjects

    def matte(self, pixels: Array, top: int, bottom: int) -> Matte:
        soft, crisp = self.photographed.matte(pixels, top, bottom), self.drawn.matte(pixels, top, bottom)
        if not len(crisp.solid) and not len(crisp.blends.places):
            return soft
        start = top * pixels.shape[1]
        taken = np.zeros((bottom - top) * pixels.shape[1], bool)
        taken[crisp.solid - start] = taken[crisp.blends.places - start] = True

        def is_free(places: Indices) -> Mask:
            result: Mask = ~taken.take(places - start)
            return result

        solid = np.concatenate([soft.solid[is_free(soft.solid)], crisp.solid])
        return Matte(solid, joined([soft.blends.where(is_free(soft.blends.places)), crisp.blends]))
