"""Paint: a colour for every point. Colours here are `(4, N)` float32 planes from 0 to 255, not premultiplied."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..color import RGBA, ColorLike, parse_color
from ..errors import PixeltoolsError
from .affine import Affine, Transformable, check_sizes, to_complex
from .raster import Window

Stops = Sequence[ColorLike] | Sequence[tuple[float, ColorLike]]

_CORNERS = np.array([-0.375 - 0.125j, 0.125 - 0.375j, 0.375 + 0.125j, -0.125 + 0.375j])
_FINE_GRID = np.add.outer(np.arange(6), 1j * np.arange(6)).ravel() / 6 - (5 + 5j) / 12
_SHARP_CHANGE = 24


class Pixels(NamedTuple):
    """Some pixels of a window."""

    view: Affine
    """From the paint's coordinates to the window's."""
    window: Window
    flat: Array


class Paint(Transformable["Paint"]):
    """A gradient, pattern, image or function. Like a region, it can be moved, scaled, rotated and mirrored."""

    _is_drawn = False
    """Whether it is found by drawing a whole window, and so wants to be asked for all its pixels at once."""

    @abstractmethod
    def _colors(self, x: Array, y: Array, blur: float) -> Array:
        """At points that each stand for a square `blur` wide; 0 asks for the exact colour."""

    def _colors_of(self, pixels: Pixels) -> Array:
        back = pixels.view.inverse()
        row = pixels.flat // pixels.window.width
        column, row = pixels.flat - row * pixels.window.width, row.astype(float)
        origin, across, down = back(0.5 + 0.5j), back.turn + back.flip, 1j * (back.turn - back.flip)
        x, y = column * across.real + origin.real, row * down.imag + origin.imag
        if down.real or across.imag:
            x, y = x + row * down.real, y + column * across.imag
        return self._colors(x, y, back.stretch)

    def transformed(self, affine: Affine) -> "Paint":
        return _Transformed(self, affine)


def premultiplied(colors: Array) -> Array:
    return np.concatenate([colors[:3] * (colors[3] / 255), colors[3:]])


def straight(colors: Array) -> Array:
    return np.concatenate([colors[:3] * (255 / np.maximum(colors[3], 1e-6)), colors[3:]])


def over(front: Array, back: Array, share: Array | float = 1) -> Array:
    """`share` of the front colours laid over the back ones."""
    opacity = front[3] * np.float32(1 / 255) * share
    alpha = back[3] + opacity * (255 - back[3])
    result: Array = back + (front - back) * (255 * opacity / np.maximum(alpha, 1e-6))
    result[3] = alpha
    return result


class Solid(Paint):
    def __init__(self, color: RGBA) -> None:
        self.color = color

    def _colors(self, x: Array, y: Array, blur: float) -> Array:
        return np.array(self.color, np.float32)[:, None]

    def _colors_of(self, pixels: Pixels) -> Array:
        return self._colors(pixels.flat, pixels.flat, 0)

    def transformed(self, affine: Affine) -> Paint:
        return self


class _Transformed(Paint):
    def __init__(self, paint: Paint, affine: Affine) -> None:
        self._paint, self._affine, self._is_drawn = paint, affine, paint._is_drawn

    def _colors(self, x: Array, y: Array, blur: float) -> Array:
        back = self._affine.inverse()
        points = back(x + 1j * y)
        return self._paint._colors(points.real, points.imag, blur * back.stretch)

    def _colors_of(self, pixels: Pixels) -> Array:
        return self._paint._colors_of(pixels._replace(view=pixels.view.after(self._affine)))


class Ramp(Paint):
    """Colours in order along a measure that runs from 0 to 1. `measure` takes x, y and the blur."""

    def __init__(self, measure: Callable[[Array, Array, float], Array], colors: Stops) -> None:
        self._measure = measure
        if isinstance(colors, str) or len(colors) < 2:
            raise PixeltoolsError("a gradient needs a list of at least two colours.")
        stops: list[Any] = list(colors)
        if not all(not isinstance(stop, str) and len(stop) == 2 for stop in stops):
            stops = [(number / (len(stops) - 1), color) for number, color in enumerate(stops)]
        self._places = [float(place) for place, _ in stops]
        if self._places != sorted(self._places) or not all(0 <= place <= 1 for place in self._places):
            raise PixeltoolsError(f"a gradient's stops must rise from 0 to 1, not {self._places}.")
        self._stops = np.array([parse_color(color) for _, color in stops], np.float32).T
        # Mixing premultiplied keeps "transparent" from darkening its neighbour.
        self._fades = bool(np.ptp(self._stops[3]))
        self._stops = premultiplied(self._stops) if self._fades else self._stops

    def _colors(self, x: Array, y: Array, blur: float) -> Array:
        along = self._measure(x, y, blur)
        if self._places == [0, 1]:
            colors = (self._stops[:, 1:] - self._stops[:, :1]) * along.clip(0, 1).astype(np.float32)
            colors += self._stops[:, :1]
        else:
            colors = np.array(
                [np.interp(along, self._places, channel) for channel in self._stops], np.float32
            )
        return straight(colors) if self._fades else colors


def linear_gradient(start: Sequence[float], end: Sequence[float], colors: Stops) -> Paint:
    """From one point to another. `colors` are evenly spaced, or each is `(place, colour)` with place in 0..1."""
    origin = to_complex(start, "start")
    if not (line := to_complex(end, "end") - origin):
        raise PixeltoolsError("a gradient's start and end must be different points.")
    line /= abs(line) ** 2
    return Ramp(lambda x, y, _: (x - origin.real) * line.real + (y - origin.imag) * line.imag, colors)


def radial_gradient(center: Sequence[float], radius: float, colors: Stops) -> Paint:
    """From the centre outward. `colors` are as for `linear_gradient`."""
    origin = to_complex(center, "center")
    check_sizes(radius=radius)
    if not radius:
        raise PixeltoolsError("a gradient's radius must be above 0.")
    return Ramp(
        lambda x, y, _: np.sqrt(np.square(x - origin.real) + np.square(y - origin.imag)) / radius, colors
    )


class Function(Paint):
    """The user's own function. It knows nothing of pixels, so its sharp edges are found and supersampled."""

    def __init__(self, function: Callable[[Array, Array], Any]) -> None:
        self._function = function

    def _colors(self, x: Array, y: Array, blur: float) -> Array:
        colors = self._ask(x, y)
        if blur:
            probes = (self._ask(x + blur * step.real, y + blur * step.imag) for step in _CORNERS)
            sharp = np.any([np.abs(probe - colors).max(axis=0) > _SHARP_CHANGE for probe in probes], axis=0)
            if sharp.any():
                x, y = x[sharp], y[sharp]
                fine = [
                    premultiplied(self._ask(x + blur * step.real, y + blur * step.imag))
                    for step in _FINE_GRID
                ]
                colors[:, sharp] = straight(np.mean(fine, axis=0))
        return colors

    def _ask(self, x: Array, y: Array) -> Array:
        answer = self._function(x, y)
        colors = np.full((4, len(x)), 255, np.float32)
        try:
            channels = parse_color(answer) if isinstance(answer, str) else answer
            channels = channels.T if isinstance(channels, np.ndarray) else channels
            if len(channels) not in (3, 4):
                raise ValueError
            for plane, channel in zip(colors, channels, strict=False):
                plane[:] = channel
        except (TypeError, ValueError):
            raise PixeltoolsError(
                "a paint function must return (red, green, blue) from 0 to 255, with or without alpha: "
                "a tuple of numbers or arrays, or one (N, 3 or 4) array."
            ) from None
        if np.isnan(colors).any():
            raise PixeltoolsError(
                "the paint function returned NaN. Check it for 0/0 or the root of a negative number."
            )
        return colors.clip(0, 255, out=colors)
