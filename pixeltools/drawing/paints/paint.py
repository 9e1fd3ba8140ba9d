"""Paint: a colour for every point. Colours here are `(4, N)` float32 planes from 0 to 255, not premultiplied."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Floats, Indices, Samples
from pixeltools.color.parsing import RGBA, parse_color
from pixeltools.drawing.rasterizer import ScanWindow
from pixeltools.drawing.values import DrawingValue
from pixeltools.errors import PixeltoolsError
from pixeltools.geometry.affine import Affine, Points, Transformable

# Places within a pixel, from its centre: four that look for a sharp edge, and 6×6 that then smooth it.
_PROBES = np.array([-0.375 - 0.125j, 0.125 - 0.375j, 0.375 + 0.125j, -0.125 + 0.375j])
_FINE_GRID = np.add.outer(np.arange(6), 1j * np.arange(6)).ravel() / 6 - (5 + 5j) / 12
_SHARP_CHANGE = 24  # levels


class PixelBatch(NamedTuple):
    """Some pixels of a window, as flat indices."""

    view: Affine
    """From the paint's coordinates to the window's."""
    window: ScanWindow
    flat: Indices


class Paint(DrawingValue, Transformable):
    """A gradient, pattern, image or function. Like a region, it can be moved, scaled, rotated and mirrored."""

    @property
    def _renders_whole_window(self) -> bool:
        """Whether each call renders a whole window, so that all its pixels should be asked for at once."""
        return False

    @abstractmethod
    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        """Return the colours of squares `pixel_size` wide around the points. 0 asks for the exact colour."""

    def _colors_for(self, batch: PixelBatch) -> Floats:
        back = batch.view.inverse()
        row = batch.flat // batch.window.width
        column, row = batch.flat - row * batch.window.width, row.astype(float)
        origin, across, down = back(0.5 + 0.5j), back.turn + back.flip, 1j * (back.turn - back.flip)
        x, y = column * across.real + origin.real, row * down.imag + origin.imag
        if down.real or across.imag:
            x, y = x + row * down.real, y + column * across.imag
        return self._colors(x, y, back.stretch)

    def transformed(self, affine: Affine) -> "Paint":
        return PlacedPaint(self, affine)


def planes_of(samples: Samples) -> Floats:
    """Convert `(N, 4)` samples to planes."""
    return samples.T.astype(np.float32, order="C")


def premultiply(colors: Floats) -> Floats:
    return np.concatenate([colors[:3] * (colors[3] / 255), colors[3:]])


def unpremultiply(colors: Floats) -> Floats:
    return np.concatenate([colors[:3] * (255 / np.maximum(colors[3], 1e-6)), colors[3:]])


def composite_over(front: Floats, back: Floats, share: Floats | float = 1) -> Floats:
    """Composite the front colours, with their alpha scaled by `share`, over the back ones."""
    opacity = front[3] * np.float32(1 / 255) * share
    alpha = back[3] + opacity * (255 - back[3])
    result: Floats = back + (front - back) * (255 * opacity / np.maximum(alpha, 1e-6))
    result[3] = alpha
    return result


@dataclass(frozen=True)
class Solid(Paint):
    color: RGBA

    @property
    def _planes(self) -> Floats:
        """The colour as one column, which broadcasts to any number of points."""
        return np.array(self.color, np.float32)[:, None]

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        return self._planes

    def _colors_for(self, batch: PixelBatch) -> Floats:
        return self._planes

    def transformed(self, affine: Affine) -> Paint:
        return self


@dataclass(frozen=True)
class PlacedPaint(Paint):
    paint: Paint
    affine: Affine

    def __post_init__(self) -> None:
        if self.paint.nesting:
            self._set_nesting(self.paint.nesting)

    @property
    def _renders_whole_window(self) -> bool:
        return self.paint._renders_whole_window

    def transformed(self, affine: Affine) -> Paint:
        return PlacedPaint(self.paint, affine.after(self.affine))

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        back = self.affine.inverse()
        points = back(x + 1j * y)
        return self.paint._colors(points.real, points.imag, pixel_size * back.stretch)

    def _colors_for(self, batch: PixelBatch) -> Floats:
        return self.paint._colors_for(batch._replace(view=batch.view.after(self.affine)))


@dataclass(frozen=True)
class FunctionPaint(Paint):
    """The user's own function. It knows nothing of pixels, so its sharp edges are found and supersampled."""

    function: Callable[[Floats, Floats], Any]

    def _colors(self, x: Floats, y: Floats, pixel_size: float) -> Floats:
        colors = self._evaluate(x, y)
        if not pixel_size:
            return colors
        probes = self._evaluate_around(x, y, pixel_size * _PROBES)
        sharp = np.any([np.abs(probe - colors).max(axis=0) > _SHARP_CHANGE for probe in probes], axis=0)
        if sharp.any():
            fine = self._evaluate_around(x[sharp], y[sharp], pixel_size * _FINE_GRID)
            colors[:, sharp] = unpremultiply(np.mean([premultiply(one) for one in fine], axis=0))
        return colors

    def _evaluate_around(self, x: Floats, y: Floats, steps: Points) -> Iterator[Floats]:
        return (self._evaluate(x + step.real, y + step.imag) for step in steps)

    def _evaluate(self, x: Floats, y: Floats) -> Floats:
        answer = self.function(x, y)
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
