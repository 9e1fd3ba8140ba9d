"""Art deco fans that open away from the middle."""

import numpy as np

from pixeltools.arrays import Array

from ....outline import Outline
from ....patterns import Share, bands, pattern, scale_radius
from ...easel import Easel
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    size = field.random.uniform(104, 150) * field.zoom
    rings = 2 if easel.small else int(field.random.integers(4, 7))

    def arcs(weight: float, count: int) -> Share:
        def share(x: Array, y: Array, blur: float) -> Array:
            return bands(2 * count * scale_radius(x, np.abs(y)) + weight / 2, weight, 2 * count * blur)

        return share

    easel.fill(field.area, pattern(arcs(0.5, rings), size, field.deep, field.ground))
    easel.fill(field.area, pattern(arcs(0.16, rings), size, field.accent, "transparent"))
    rims = Outline("M -.5 0 A .5 .5 0 0 0 .5 0").scaled(size)
    places = np.concatenate([field.grid(size) + size / 2, field.grid(size) + 0.5j * size])
    easel.line(rims.at(places[places.imag >= 0]).around(2), field.accent, 1.5)
