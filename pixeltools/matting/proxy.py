"""The small copy on which everything is decided, so that a picture's size changes neither the choice nor its cost."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pixeltools.arrays.grids import dilate, erode, local_range, resize_bilinear
from pixeltools.arrays.pixels import Array, Bytes, Floats, Mask, Pixels, has_alpha, sampling_step, to_depth
from pixeltools.color.inks import Ink, Reading

CELLS = 125_000
_EDGE_CONTRAST = 48  # levels of 255
_MAX_SAMPLES = 3  # across a cell

Cell = tuple[int, int]
"""A row and a column."""


@dataclass(frozen=True, eq=False)
class Proxy:
    """A picture at one cell for each `step` × `step` pixels. Every array ends in `(rows, columns)`."""

    step: int
    colors: Bytes
    """`(3, rows, columns)` RGB."""
    visible: Mask
    flat: Mask
    """Exactly the colour of all its neighbours, or invisible: the mark of drawn art."""
    smooth: Mask
    """Visible, and not on an edge."""

    _readings: WeakKeyDictionary[Ink, Reading] = field(default_factory=WeakKeyDictionary, repr=False)

    @cached_property
    def _content(self) -> tuple[object, ...]:
        return self.step, self.shape, self.colors.tobytes(), self.visible.tobytes()

    def __hash__(self) -> int:
        return hash(self._content)

    def __eq__(self, other: object) -> bool:
        """Compare by content, so that what the networks saw is still cached when a picture is recoloured again."""
        return isinstance(other, Proxy) and self._content == other._content

    def read(self, ink: Ink) -> Reading:
        """Measure the cells' likeness to an ink. It is cached, since several stages ask."""
        if ink not in self._readings:
            self._readings[ink] = ink.read(self.colors)
        return self._readings[ink]

    @property
    def shape(self) -> tuple[int, int]:
        return self.visible.shape[0], self.visible.shape[1]

    def view(self, pixels: int) -> Floats:
        """Return an `(h, w, 3)` image of about that many pixels, for a network."""
        scale = math.sqrt(pixels / self.visible.size)
        height, width = (min(max(round(length * scale), 1), pixels // 32) for length in self.shape)
        return resize_bilinear(self.colors, height, width).transpose(1, 2, 0)

    def sample(self, plane: Array) -> Array:
        """Sample a full-size plane at the middle of each cell."""
        for axis, length in enumerate(self.shape):
            plane = plane.take(np.arange(length) * self.step + self.step // 2, axis, mode="clip")
        return plane

    @cached_property
    def flat_colors(self) -> Bytes:
        """The `(3, N)` colours of the visible flat cells."""
        return self.colors[:, self.flat & self.visible]

    @cached_property
    def grainy(self) -> Mask:
        """Cells that vary a little, away from edges and from flat colour: the mark of a photograph."""
        result: Mask = self.smooth & ~dilate(self.flat, 2)
        result[:, 1:] &= (self.colors[:, :, 1:] != self.colors[:, :, :-1]).any(axis=0)
        return result

    @cached_property
    def even(self) -> Mask:
        """Cells that are the mean of those above and below, but for rounding: the mark of a drawn gradient."""
        return self.bend <= 1

    @cached_property
    def bend(self) -> NDArray[np.int16]:
        """Twice the distance of each cell from the mean of those above and below, in levels."""
        colors = self.colors.astype(np.int16)
        result = np.zeros(self.shape, np.int16)
        result[1:-1] = np.abs(colors[:, :-2] + colors[:, 2:] - 2 * colors[:, 1:-1]).max(axis=0)
        return result


def make_proxy(pixels: Pixels) -> Proxy:
    step = sampling_step(pixels, CELLS)
    cells = to_depth(pixels, np.uint8) if step == 1 else _downsample(pixels, step)
    planes = np.ascontiguousarray(cells.transpose(2, 0, 1))
    colors = planes[:3]
    contrast = local_range(colors).max(axis=0)
    flat, smooth = contrast == 0, contrast < _EDGE_CONTRAST
    if not has_alpha(pixels):
        return Proxy(step, colors, np.ones_like(flat), flat, smooth)
    visible = planes[3] > 0
    return Proxy(step, colors, visible, flat | ~visible, smooth & erode(visible))


def _downsample(pixels: Pixels, step: int) -> Bytes:
    """Average a few samples in each cell, which calms the grain at a fraction of the cost of a full average."""
    count = min(step, _MAX_SAMPLES)
    offsets = [(2 * sample + 1) * step // (2 * count) for sample in range(count)]
    height, width = pixels.shape[:2]
    rows = [np.minimum(np.arange(0, height, step) + offset, height - 1) for offset in offsets]
    columns = [np.minimum(np.arange(0, width, step) + offset, width - 1) for offset in offsets]

    lines = np.zeros((len(rows[0]), *pixels.shape[1:]), np.uint16)
    is_transparent = np.zeros(lines.shape[:2], bool)
    for chosen in rows:
        line = to_depth(pixels[chosen], np.uint8)
        lines += line
        if has_alpha(pixels):
            is_transparent |= line[..., 3] == 0
    total = sum(lines.take(chosen, axis=1) for chosen in columns)
    cells: Bytes = np.asarray((total + count**2 // 2) // count**2, np.uint8)
    if has_alpha(pixels):  # The colour under a transparent pixel means nothing, and spoils its cell's.
        cells[np.any([is_transparent[:, chosen] for chosen in columns], axis=0), 3] = 0
    return cells
