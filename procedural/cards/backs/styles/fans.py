"""Art deco fans that open away from the middle."""

import numpy as np

from pixeltools import path

from ....art.motifs import Fans
from ....art.patterns import pattern
from ...easel import Easel
from ..field import Field


def draw(easel: Easel, field: Field) -> None:
    size = field.random.uniform(104, 150) * field.zoom
    rings = 2 if easel.small else int(field.random.integers(4, 7))

    easel.fill(field.area, pattern(Fans(rings, 0.5), size, field.deep, field.ground))
    easel.fill(field.area, pattern(Fans(rings, 0.16), size, field.accent, "transparent"))
    rims = path("M -.5 0 A .5 .5 0 0 0 .5 0").scaled(size)
    places = np.concatenate([field.grid(size) + size / 2, field.grid(size) + 0.5j * size])
    easel.line(rims.at(places[places.imag >= 0]).around(2), field.accent, 1.5)
