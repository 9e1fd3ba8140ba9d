"""An engraver's scrollwork: lines that swell and taper, and the leaves that grow from them."""

from functools import cache

import numpy as np

from pixeltools import circle, path
from pixeltools.drawing import Shape
from procedural.art.flourishes import spline

_STEPS = 28
# It grows along x from the origin, and curls up.
_LEAF = path("M 0 0 C .3 -.02 .5 -.14 .6 -.36 C .7 -.58 1.02 -.5 .96 -.26 C .88 0 .4 .06 0 0 Z")


def swelling(line: Shape, width: float) -> Shape:
    """Return a stroke along a line that is widest in its middle."""
    places, headings = line.along(_STEPS)
    across = 1j * headings * width / 2 * (0.25 + 0.75 * np.sin(np.linspace(0, np.pi, _STEPS)))
    return spline(places - across, closed=False).joined(spline(places + across, closed=False))


@cache
def scroll(data: str, width: float) -> Shape:
    """Return a swelling stroke along path data, which ends in a bead."""
    line = path(data)
    end = line.curves.points[-1, -1]
    return swelling(line, width) + circle(end.real, end.imag, 0.8 * width)


@cache
def foliage(data: str, count: int, first: float, last: float, *, side: int = 1) -> Shape:
    """Return leaves along path data, from `first` long to `last`. They grow on its left, or with −1 on its right."""
    places, headings = path(data).along(count)
    return _LEAF.scaled(1, side).at(places, headings * np.linspace(first, last, count))
