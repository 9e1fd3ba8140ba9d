"""Along an object's edge, the line of colours that leads from what is behind it to the object itself.

Each cell near the edge gets the mean colours of the two sides, and Fisher's discriminant between them. That is
the linear function of a pixel's colour which best ignores how either side varies: shading, texture, a second
background. As in the fast guided filter (He and Sun, 2015), it is fitted small and applied at full size.
"""

from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import dilate, erode
from pixeltools.arrays.pixels import Floats, Indices, Mask

from .proxy import Proxy

_LIGHTNESS_NOISE = 22.0  # JPEG smears colour further than lightness, and a hue must be followed that far.
_SHADING = 0.12  # How much darker or lighter an object may be at its very edge.
_CLEAR_EDGE = 9.0  # The squared distance between the sides, in deviations, at which colour has half the say.
_PAIRS = list(combinations_with_replacement(range(3), 2))


class FitSettings(NamedTuple):
    window: tuple[int, ...] = (1, 1, 2, 2)
    """The gaps at which cells are added in pairs, in turn. Their sum is the window's side, less one."""
    noise: float = 4
    """Levels of 255."""
    follows_hue: bool = False


class ColorLines(NamedTuple):
    """A line for each cell: a pixel's share of foreground is `slope · colour + offset`. Arrays end in `(cells,)`."""

    slope: Floats
    offset: Floats
    grain: Floats
    """A share this near to 0 or 1 may be noise."""
    foreground: Floats
    background: Floats


class EdgeSides(NamedTuple):
    """The cells whose colours stand for the object, and for what is behind it."""

    inside: Mask
    outside: Mask


def fit_color_lines(
    proxy: Proxy, sides: EdgeSides, prior: Floats, cells: Indices, settings: FitSettings
) -> ColorLines:
    """Fit a line for each of the `cells`, which are flat indices. The `prior` stands in where colour cannot tell."""
    colors = proxy.colors.astype(np.float32)
    front, behind = (_purity(side) * proxy.visible for side in sides)
    either = colors * (front + behind)

    def around(plane: Floats) -> Floats:
        return _window_sums(plane, cells, settings.window)

    front_weight, back_weight = (around(side) + np.float32(1e-6) for side in (front, behind))
    foreground = np.stack([around(plane * front) for plane in colors]) / front_weight
    background = np.stack([around(plane * behind) for plane in colors]) / back_weight
    scatter: dict[tuple[int, int], Floats] = {}
    for row, column in _PAIRS:
        within_sides = around(either[row] * colors[column])
        within_sides -= front_weight * foreground[row] * foreground[column]
        within_sides -= back_weight * background[row] * background[column]
        scatter[row, column] = within_sides / (front_weight + back_weight)
        if settings.follows_hue:
            scatter[row, column] += _LIGHTNESS_NOISE**2 + _SHADING**2 * foreground[row] * foreground[column]
        if row == column:
            scatter[row, column] += settings.noise**2

    line = foreground - background
    direction = _solve_symmetric(scatter, line)
    separation = np.maximum((direction * line).sum(axis=0), 1e-6)
    # Where the sides look alike, or one is out of sight, the proxy's own coverage stands in.
    trust = separation**2 / (separation**2 + _CLEAR_EDGE**2) * (np.minimum(front_weight, back_weight) > 1e-3)
    reach = sum(settings.window) // 2
    fall = (dilate(prior, reach) - erode(prior, reach)).take(cells)
    trust *= (fall * np.float32(255 / 50) - 4).clip(0, 1)  # A slow fade is meant, and has no edge to find.
    slope = direction * (trust / separation)
    offset = (1 - trust) * prior.take(cells) - (slope * background).sum(axis=0)
    grain = trust * np.minimum(0.03 + 0.6 / np.sqrt(separation), 0.2)

    own = colors.reshape(3, -1).take(cells, axis=1)
    foreground = np.where(front_weight > 1e-3, foreground, own)
    background = np.where(back_weight > 1e-3, background, own)
    return ColorLines(slope, offset, grain, foreground, background)


def _purity(side: Mask) -> Floats:
    """Weigh each cell of a side. Those at the edge are blends, and count only where the side has nothing deeper."""
    inner = erode(side)
    return side * np.float32(0.02) + inner * np.float32(0.3) + erode(inner) * np.float32(0.7)


def _window_sums(plane: Floats, cells: Indices, window: tuple[int, ...]) -> Floats:
    """Sum the plane over the square around each of the cells, with more weight on the nearer ones."""
    width, reach = plane.shape[1], sum(window) // 2
    padded = np.zeros((len(plane) + 2 * reach + 1, width + 2 * reach), np.float32)
    padded[reach : -reach - 1, reach:-reach] = plane
    line = padded.ravel()
    for stride in (1, width + 2 * reach):
        for gap in window:
            line = line[: -gap * stride] + line[gap * stride :]
    sums: Floats = line.take(cells + 2 * reach * (cells // width))
    return sums


def _solve_symmetric(matrix: dict[tuple[int, int], Floats], vector: Floats) -> Floats:
    """Solve a symmetric 3×3 system for each cell by cofactors, which is many times faster than `np.linalg.solve`."""
    a, b, c, d, e, f = (matrix[pair] for pair in _PAIRS)
    first = (d * f - e * e, c * e - b * f, b * e - c * d)
    second = (first[1], a * f - c * c, b * c - a * e)
    third = (first[2], second[2], a * d - b * b)
    determinant = np.maximum(a * first[0] + b * first[1] + c * first[2], 1)
    rows = [x * vector[0] + y * vector[1] + z * vector[2] for x, y, z in (first, second, third)]
    result: Floats = np.stack(rows) / determinant
    return result
