"""A rectangle of a page or a screen, to divide up."""

from itertools import accumulate
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def of(bounds: tuple[float, float, float, float]) -> "Box":
        """Make a box from its left, top, right and bottom."""
        left, top, right, bottom = bounds
        return Box(left, top, right - left, bottom - top)

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.left + self.width, self.top + self.height

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x < self.left + self.width and self.top <= y < self.top + self.height

    def rows(self, *weights: float) -> list["Box"]:
        """Split the box into rows whose heights have these proportions."""
        scale = self.height / sum(weights)
        tops = accumulate(weights, initial=0.0)
        return [
            Box(self.left, self.top + top * scale, self.width, own * scale)
            for own, top in zip(weights, tops, strict=False)
        ]

    def columns(self, *weights: float) -> list["Box"]:
        turned = Box(self.top, self.left, self.height, self.width).rows(*weights)
        return [Box(top, left, height, width) for left, top, width, height in turned]

    def inset(self, across: float, down: float | None = None) -> "Box":
        """Move each side inward, or outward for a negative distance."""
        down = across if down is None else down
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)
