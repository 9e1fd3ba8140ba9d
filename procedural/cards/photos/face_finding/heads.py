"""Head: where a face is in a picture, how large, and how it leans."""

import cmath
import math
from typing import NamedTuple

from PIL import Image

from procedural.boxes import Box
from procedural.cards.photos.sitters import CHIN

_BROW = -44  # in head coordinates


class Head(NamedTuple):
    """The transform from head coordinates (see `sitters`) to a picture's pixels. Points are `x + y * 1j`."""

    eyes: complex
    """Midway between them."""
    unit: complex
    """One step to the right, along the line of the eyes."""

    @property
    def scale(self) -> float:
        return abs(self.unit)

    @property
    def degrees(self) -> float:
        """The tilt, clockwise."""
        return math.degrees(cmath.phase(self.unit))

    @property
    def box(self) -> Box:
        """An upright square from brow to chin."""
        middle, side = self.at((_BROW + CHIN) / 2 * 1j), (CHIN - _BROW) * self.scale
        return Box(middle.real - side / 2, middle.imag - side / 2, side, side)

    def at(self, point: complex) -> complex:
        return self.eyes + self.unit * point

    def scaled(self, factor: float) -> "Head":
        """Return the same head in a picture that many times as large."""
        return Head(self.eyes * factor, self.unit * factor)

    def adjusted(self, zoom: float, degrees: float) -> "Head":
        """Return the head zoomed and tilted about its eyes."""
        return Head(self.eyes, self.unit * cmath.rect(zoom, math.radians(degrees)))

    def cut_from(self, image: Image.Image, part: Box, density: float) -> Image.Image:
        """Cut out a part in head coordinates, upright, at `density` pixels a unit. Past the picture, it is grey."""
        step, corner = self.unit / density, self.at(complex(part.left, part.top))
        size = round(part.width * density), round(part.height * density)
        if (factor := int(abs(step) + 0.4)) > 1:  # Sampling alone would skip pixels.
            image, step, corner = image.reduce(factor), step / factor, corner / factor
        matrix = (step.real, -step.imag, corner.real, step.imag, step.real, corner.imag)
        return image.transform(
            size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor="gray"
        )


def resize_to_area(image: Image.Image, count: int) -> Image.Image:
    """Resize an image to about `count` pixels, but to at most twice its width."""
    scale = min(math.sqrt(count / (image.width * image.height)), 2)
    width, height = (max(1, round(side * scale)) for side in image.size)
    return image.resize((width, height), Image.Resampling.BILINEAR)
