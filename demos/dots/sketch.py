"""A canvas that dots keep falling on. It holds pixels, not dots, so it never grows."""

import numpy as np
from PIL import Image

from pixeltools import Picture
from procedural.seeds import random_source
from procedural.stippling.canvas import draw_dots
from procedural.stippling.painting import scatter

SIZES = (4, 6, 9, 14, 20, 30, 44, 64, 96)
SPEEDS = (5, 15, 50, 150, 400, 1000, 3000)
"""Dots a second."""


class Sketch:
    def __init__(self, picture: Picture, seed: int) -> None:
        self.picture, self.size, self.speed, self.count = picture, 30, 400, 0
        self.pixels = np.full((1, 1, 4), 255, np.uint8)
        self._random, self._remainder = random_source(seed, "dots"), 0.0

    def fit(self, width: float, height: float) -> None:
        """Make the canvas as large as fits, keeping what is on it."""
        scale = min(width / self.picture.width, height / self.picture.height)
        size = max(1, int(self.picture.width * scale)), max(1, int(self.picture.height * scale))
        if size != self.pixels.shape[1::-1]:
            self.pixels = np.array(Image.fromarray(self.pixels).resize(size))

    def advance(self, seconds: float) -> bool:
        """Draw the dots that fall in this time, and return whether there were any."""
        count, self._remainder = divmod(self._remainder + seconds * self.speed, 1)
        dots = scatter(self.picture, int(count), self.size, self._random)
        height, width = self.pixels.shape[:2]
        x, y = dots.x * width / self.picture.width, dots.y * height / self.picture.height
        draw_dots(self.pixels, dots._replace(x=x, y=y))
        self.count += int(count)
        return count > 0

    def clear(self) -> None:
        self.pixels[:], self.count = 255, 0

    def change(self, size: int = 0, speed: int = 0) -> None:
        """Move the size and the speed by so many steps along `SIZES` and `SPEEDS`."""
        self.size = SIZES[min(max(SIZES.index(self.size) + size, 0), len(SIZES) - 1)]
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + speed, 0), len(SPEEDS) - 1)]
