"""What SVG and PDF can both draw. Each item's affine leads to the page, whose y runs down."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Bytes
from pixeltools.color.parsing import RGBA
from pixeltools.drawing.paints.gradients import ColorRamp, LinearGradient, RadialGradient
from pixeltools.drawing.shapes.strokes import StrokeStyle
from pixeltools.geometry.affine import Affine, Bounds
from pixeltools.geometry.curves import Curves

_STEPS_PER_PAGE = 50_000  # Points are rounded this finely: 2 µm on a card.
_STOPS_PER_FADE = 8


class PlacedGradient(NamedTuple):
    gradient: LinearGradient | RadialGradient
    affine: Affine


class PlacedCurves(NamedTuple):
    curves: Curves
    affine: Affine


class PaintedPath(NamedTuple):
    """A path that is filled by the non-zero rule, or stroked if it has a `stroke`. A gradient is always a fill."""

    placed: PlacedCurves
    paint: RGBA | PlacedGradient
    stroke: StrokeStyle | None = None


class Bitmap(NamedTuple):
    pixels: Bytes
    affine: Affine
    """From the unit square to the page."""
    smooth: bool = True


class Blur(NamedTuple):
    radius: float
    tint: RGBA | None
    bounds: Bounds


@dataclass(frozen=True)
class Group:
    items: "list[Item]"
    clip: PlacedCurves | None = None
    opacity: float = 1
    blend: str = "normal"
    isolated: bool = False
    """Whether blends within it stop at its own edge."""
    blur: Blur | None = None


Item = PaintedPath | Bitmap | Group


class Page(NamedTuple):
    width: float
    height: float
    items: list[Item]

    def decimals_for(self, affine: Affine) -> int:
        """Return how many decimals a point needs, if this affine takes it to the page."""
        return max(math.ceil(math.log10(_STEPS_PER_PAGE * affine.stretch / max(self.width, self.height))), 0)


def format_number(value: float, decimals: int | None = None) -> str:
    """Format a number briefly, without an exponent, which PDF lacks. Without `decimals`, it has seven digits."""
    if decimals is None:
        decimals = min(6 - math.floor(math.log10(abs(value) or 1)), 14)
    text = f"{value:.{max(decimals, 1)}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def format_numbers(values: Iterable[float]) -> str:
    return " ".join(map(format_number, values))


def stops_of(ramp: ColorRamp) -> Iterator[tuple[float, list[float]]]:
    """Yield a ramp's stops, from 0 to 1. A fade gets more, since both formats mix colour and alpha apart."""
    places, colors = [0, *ramp.places, 1], [ramp.colors[0], *ramp.colors, ramp.colors[-1]]
    for start, end, first, last in zip(places, places[1:], colors, colors[1:], strict=False):
        if start < end:
            steps = np.linspace(0, 1, 2 if first[3] == last[3] else _STOPS_PER_FADE + 1)
            # Just inside each end, a colour with no alpha has its neighbour's hue.
            mixed = ColorRamp((0, 1), (first, last)).at(steps.clip(1e-5, 1 - 1e-5))
            yield from zip((start + steps * (end - start)).tolist(), mixed.T.tolist(), strict=True)
