"""The interface of an ink, and the scale of its measures."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Array, Bytes, Floats, Mask

DEFAULT_TOLERANCE = 30.0
_WIDE_TOLERANCE = 50.0  # From here on, a distinct colour counts like any other.

# Thresholds on the scale of `distance`.
CORE_DISTANCE = 50  # clearly this colour
LIMIT_DISTANCE = 64  # the edge of the hue window
NEAR_DISTANCE = 100  # a near miss, which changes only as part of an object
RELATED_DISTANCE = 180  # a neighbouring colour, whose shadows can pass for this one

VIVID_AMOUNT = 0.68  # Of the ink's full amount: more than a neighbouring colour's shadow holds.
MIN_CHROMA = 20  # Below this, a colour's hue is mostly noise.

Color = tuple[float, float, float]
Conversion = Callable[[Color], Color]


def distinct_share(tolerance: float) -> float:
    """Return the share of the tolerance that holds for a distinct colour: a flat one, or one within an outline.

    Such a colour is meant to differ, so the share is 0 by default, and then rises steadily to 1.
    """
    return float(np.interp(tolerance, (DEFAULT_TOLERANCE, _WIDE_TOLERANCE), (0, 1)))


def hue_plane(colors: Floats) -> tuple[Floats, Floats]:
    """Project `(3, ...)` colours onto the plane in which grey is the origin, and red lies along the first axis."""
    red, green, blue = colors
    return red - (green + blue) / 2, (green - blue) * np.float32(math.sqrt(0.75))


class Reading(NamedTuple):
    distance: Bytes
    amount: Bytes
    clear: Mask
    """Unmistakably the source colour, even as a lone pixel."""
    side: Bytes
    """Which way the pixel is off, 0 or 1. Colours on opposite sides blend into a lookalike."""
    richer: Mask | None = None
    """For a pale ink, the full colour of its hue, whose soft edges pass through the ink."""


class Ink(ABC):
    """A colour with all its shades and tints. Its methods take colours as `(3, ...)` planes from 0 to 255."""

    color: Color
    full_amount: float

    has_hue: ClassVar[bool]
    blend_radius: ClassVar[int]
    """Pixels, within which two other colours can blend into a lookalike of this one."""
    follow_steps: ClassVar[int]
    """Pixels, for which a thin stroke or a blurred edge is followed."""
    text_radius: ClassVar[int]
    """Pixels, within which the full colour of thin lettering on this ink is sought."""

    @abstractmethod
    def read(self, planes: Bytes) -> Reading:
        """Measure each pixel's distance from the ink, and its amount of it."""

    @abstractmethod
    def clear_amounts(self, planes: Bytes, floor: Bytes | int = 0) -> Bytes:
        """Return the reading's `amount` where a pixel is clear and above the floor, else 0."""

    @abstractmethod
    def is_other_color(self, reading: Reading) -> Mask:
        """Find the pixels that are strongly some other colour."""

    @abstractmethod
    def affinity(self, colors: Floats, noise: float = 0) -> Floats:
        """Score colours from 1, for any shade of the ink, to 0, for another colour such as a fine print.

        `noise` is the chroma, in levels, that is not held against a pixel.
        """

    @abstractmethod
    def separated(self, colors: Floats, solid_amount: float) -> tuple[Floats, Floats]:
        """Split each colour into its share of ink, which is 1 from `solid_amount` up, and the rest's grey level."""

    @property
    @abstractmethod
    def could_be_human(self) -> bool:
        """Whether people expect skin or hair to have this colour."""

    def saturation_ratio(self, amount: Bytes, top: Array) -> Floats:
        """Divide a colour's saturation by the least that is clearly this ink. `top` is its largest channel."""
        return np.full(amount.shape, np.inf)

    def apart_from(self, flat_colors: Bytes) -> "Ink":
        """Narrow the ink, if it would otherwise select a distinct flat colour of the picture."""
        return self

    def drawn_in(self, color: Color) -> "Ink":
        """Return an ink that selects the same pixels, but takes thin strokes to be of this colour."""
        return self
