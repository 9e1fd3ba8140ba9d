"""Along an object's edge, the line of colours that leads from what is behind it to the object itself.

Each cell near the edge gets the mean colours of the two sides, and Fisher's discriminant between them. That is
the linear function of a pixel's colour which best ignores how either side varies: shading, texture, a second
background. As in the fast guided filter (He and Sun, 2015), it is fitted small and applied at full size.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Floats, Indices, Mask
from ...grids import shrunk, spread
from ..proxy import Proxy

_NOISE = 4.0  # levels of 255
_LIGHTNESS_NOISE = 22.0  # JPEG smears colour further than lightness, and a hue must be followed that far.
_SHADING = 0.12  # How much darker or lighter an object may be at its very edge.
_CLEAR_EDGE = 9.0  # The squared distance between the sides, in deviations, at which colour has half the say.
_PAIRS = list(combinations_with_replacement(range(3), 2))


class ColorLines(NamedTuple):
    """Arrays that end in `(cells,)`. A pixel's share of foreground is `slope · colour + offset`."""

    slope: Floats
    offset: Floats
    grain: Floats
    """A share this near to 0 or 1 may be noise."""
    foreground: Floats
    background: Floats


def fit_color_lines(proxy: Proxy, coverage: Bytes, cells: Indices, follows_hue: bool) -> ColorLines:
    """For the cells with these flat indices."""
    inside = coverage == 255
    colors = proxy.colors.astype(np.float32)
    front, behind = _purity(inside) * proxy.visible, _purity(~inside) * proxy.visible
    either = colors * (front + behind)

    front_weight, back_weight = (_around(side, cells) + np.float32(1e-6) for side in (front, behind))
    foreground = np.stack([_around(plane * front, cells) for plane in colors]) / front_weight
    background = np.stack([_around(plane * behind, cells) for plane in colors]) / back_weight
    scatter: dict[tuple[int, int], Floats] = {}
    for row, column in _PAIRS:
        within_sides = _around(either[row] * colors[column], cells)
        within_sides -= front_weight * foreground[row] * foreground[column]
        within_sides -= back_weight * background[row] * background[column]
        scatter[row, column] = within_sides / (front_weight + back_weight)
        if follows_hue:
            scatter[row, column] += _LIGHTNESS_NOISE**2 + _SHADING**2 * foreground[row] * foreground[column]
        if row == column:
            scatter[row, column] += _NOISE**2

    line = foreground - background
    direction = _solved(scatter, line)
    separation = np.maximum((direction * line).sum(axis=0), 1e-6)
    # Where the sides look alike, or one is out of sight, the proxy's own coverage stands in.
    trust = separation**2 / (separation**2 + _CLEAR_EDGE**2) * (np.minimum(front_weight, back_weight) > 1e-3)
    fall = (spread(coverage, 3) - shrunk(coverage, 3)).take(cells)
    trust *= (fall / np.float32(50) - 4).clip(0, 1)  # A slow fade is meant, and has no edge to find.
    slope = direction * (trust / separation)
    offset = (1 - trust) * (coverage.take(cells) / np.float32(255)) - (slope * background).sum(axis=0)
    grain = trust * np.minimum(0.03 + 0.6 / np.sqrt(separation), 0.2)

    own = colors.reshape(3, -1).take(cells, axis=1)
    foreground, background = (
        np.where(front_weight > 1e-3, foreground, own),
        np.where(back_weight > 1e-3, background, own),
    )
    return ColorLines(slope, offset, grain, foreground, background)


def _purity(side: Mask) -> Floats:
    """Cells at the edge are blends, so they count only where their side has nothing deeper."""
    inner = shrunk(side)
    result: Floats = side * np.float32(0.02) + inner * np.float32(0.3) + shrunk(inner) * np.float32(0.7)
    return result


def _around(plane: Floats, cells: Indices) -> Floats:
    """For each of the cells, a sum over the 7×7 around it in which the nearer count more."""
    width = plane.shape[1]
    padded = np.zeros((len(plane) + 7, width + 6), np.float32)
    padded[3:-4, 3:-3] = plane
    line = padded.ravel()
    for stride in (1, width + 6):
        for gap in (stride, stride, 2 * stride, 2 * stride):
            line = line[:-gap] + line[gap:]
    sums: Floats = line.take(cells + 6 * (cells // width))
    return sums


def _solved(matrix: dict[tuple[int, int], Floats], vector: Floats) -> Floats:
    """A symmetric 3×3 system for each cell, by cofactors, which is many times faster than `np.linalg.solve`."""
    a, b, c, d, e, f = (matrix[pair] for pair in _PAIRS)
    first = (d * f - e * e, c * e - b * f, b * e - c * d)
    second = (first[1], a * f - c * c, b * c - a * e)
    third = (first[2], second[2], a * d - b * b)
    determinant = np.maximum(a * first[0] + b * first[1] + c * first[2], 1)
    rows = [x * vector[0] + y * vector[1] + z * vector[2] for x, y, z in (first, second, third)]
    result: Floats = np.stack(rows) / determinant
    return result
