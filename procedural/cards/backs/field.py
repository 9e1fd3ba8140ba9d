"""What a back style is given to work with."""

from typing import NamedTuple

import numpy as np

from pixeltools import Region, rect
from pixeltools.regions.affine import Points


class Field(NamedTuple):
    """The area inside the border, centred on the origin. A style may draw past it."""

    right: float
    bottom: float
    span: float
    """The width of the card's own field, which sets the scale of a pattern on any area."""
    ground: str
    deep: str
    """A darker ground."""
    soft: str
    """Between the ground and the accent."""
    accent: str
    light: str
    random: np.random.Generator
    zoom: float
    """How much larger motifs should be, for a small card."""

    @property
    def area(self) -> Region:
        return rect(-self.right, -self.bottom, 2 * self.right, 2 * self.bottom)

    def grid(self, across: float, down: float | None = None, *, between: bool = False) -> Points:
        """Places that cover the field, one on the centre, or with `between`, in the middle of each four of those."""
        steps = []
        for reach, pitch in ((self.right, across), (self.bottom, down or across)):
            count = int(reach / pitch) + 1
            steps.append(
                (np.arange(-count, count) + 0.5 if between else np.arange(-count, count + 1)) * pitch
            )
        places: Points = np.add.outer(1j * steps[1], steps[0]).ravel()
        return places
