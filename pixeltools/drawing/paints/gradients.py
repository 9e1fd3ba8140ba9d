"""Paints that run through colours in order: gradients, and the base of two-colour patterns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.color.parsing import RGBA, ColorLike, parse_color
from pixeltools.drawing.shapes.paths import Shape
from pixeltools.errors import PixeltoolsError
from pixeltools.geometry.affine import Bounds, check_sizes, to_complex

from .paint import Paint, premultiply, unpremultiply

Stops = Sequence[ColorLike] | Sequence[tuple[float, ColorLike]]


def _is_pair(stop: object) -> bool:
    return isinstance(stop, Sized) and not isinstance(stop, str) and len(stop) == 2


@dataclass(frozen=True)
class ColorRamp:
    """A gradient's stops: colours at places from 0 to 1."""

    places: tuple[float, ...]
    colors: tuple[RGBA, ...]

    @staticmethod
    def of(colors: Stops) -> "ColorRamp":
        if isinstance(colors, str) or not isinstance(colors, Sized) or len(colors) < 2:
            raise PixeltoolsError("a gradient needs a list of at least two colours.")
        stops: list[Any] = list(colors)
        if not all(map(_is_pair, stops)):
            stops = [(number / (len(stops) - 1), color) for number, color in enumerate(stops)]
        try:
            places = [float(place) for place, _ in stops]
        except (TypeError, ValueError):
            raise PixeltoolsError("a gradient's stop is (place, colour), such as (0.5, 'red').") from None
        if places != sorted(places) or not all(0 <= place <= 1 for place in places):
            raise PixeltoolsError(f"a gradient's stops must rise from 0 to 1, not {places}.")
        return ColorRamp(tuple(places), tuple(parse_color(color) for _, color in stops))

    @property
    def fades(self) -> bool:
        return len({alpha for *_, alpha in self.colors}) > 1

    @cached_property
    def _planes(self) -> Floats:
        planes = np.array(self.colors, np.float32).T
        # Mixing premultiplied keeps "transparent" from darkening its neighbour.
        return premultiply(planes) if self.fades else planes

    def at(self, along: Floats) -> Floats:
        planes = self._planes
        if self.places == (0, 1):
            colors: Floats = (planes[:, 1:] - planes[:, :1]) * along.clip(0, 1).astype(np.float32)
            colors += planes[:, :1]
        else:
            colors = np.array([np.interp(along, self.places, channel) for channel in planes], np.float32)
        return unpremultiply(colors) if self.fades else colors


@dataclass(frozen=True)
class LinearGradient(Paint):
    start: complex
    end: complex
    ramp: ColorRamp

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        line = (self.end - self.start) / abs(self.end - self.start) ** 2
        return self.ramp.at((x - self.start.real) * line.real + (y - self.start.imag) * line.imag)


@dataclass(frozen=True)
class RadialGradient(Paint):
    centre: complex
    radius: float
    ramp: ColorRamp

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        distance = np.sqrt(np.square(x - self.centre.real) + np.square(y - self.centre.imag))
        return self.ramp.at(distance / self.radius)


class Motif(ABC):
    """The shape of a pattern's ink. Its period is 1 unit."""

    repeats = True

    @abstractmethod
    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        """Return how much of a square `grain` wide at each point is ink."""

    @abstractmethod
    def ink(self, bounds: Bounds) -> list[Shape] | None:
        """Return the ink within `bounds` as shapes that do not overlap, or None if it has no edges, like noise."""


@dataclass(frozen=True)
class Pattern(Paint):
    motif: Motif
    ramp: ColorRamp
    """Two colours: the paper and the ink."""

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        return self.ramp.at(self.motif.share(x, y, max(pixel_size, 1e-7)))


def linear_gradient(start: Sequence[float], end: Sequence[float], colors: Stops) -> Paint:
    """Make a paint whose colours blend along a line.

    Args:
        start: Where the first colour is, as `(x, y)`.
        end: Where the last one is.
        colors: Evenly spaced, or each as `(place, colour)` with a place from 0 to 1.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(10, 1, linear_gradient((0, 0), (10, 0), ["black", "red"])).get_color(2, 0)
    (51, 0, 0, 255)
    """
    first, last = to_complex(start, "start"), to_complex(end, "end")
    if first == last:
        raise PixeltoolsError("a gradient's start and end must be different points.")
    return LinearGradient(first, last, ColorRamp.of(colors))


def radial_gradient(center: Sequence[float], radius: float, colors: Stops) -> Paint:
    """Make a paint whose colours blend from a centre outward.

    Args:
        center: Where the first colour is, as `(x, y)`.
        radius: How far from there the last one is.
        colors: As for `linear_gradient`.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(9, 9, radial_gradient((0, 0), 5, ["red", "black"])).get_color(3, 4)
    (0, 0, 0, 255)
    """
    origin = to_complex(center, "center")
    check_sizes(radius=radius)
    if not radius:
        raise PixeltoolsError("a gradient's radius must be above 0.")
    return RadialGradient(origin, float(radius), ColorRamp.of(colors))
