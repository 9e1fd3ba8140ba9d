"""Two-colour patterns, as paints. Each knows how large a pixel is, so it is sharp when large and calm when small.

`size` is the length after which a pattern repeats. Place one with `moved`, `scaled` and `rotated`.
"""

import math
from collections.abc import Callable

import numpy as np

from pixeltools import Paint, PixeltoolsError
from pixeltools.arrays import Array
from pixeltools.color import ColorLike
from pixeltools.regions.affine import check_numbers, check_sizes
from pixeltools.regions.paints import Ramp

from .seeds import random_source

Share = Callable[[Array, Array, float], Array]
"""How much of a square `blur` wide at (x, y) is ink, where the pattern repeats after 1."""


def pattern(share: Share, size: float, ink: ColorLike, paper: ColorLike) -> Paint:
    check_sizes(size=size)
    if not size:
        raise PixeltoolsError("a pattern's size must be above 0.")
    return Ramp(lambda x, y, blur: share(x, y, max(blur, 1e-7)), [paper, ink]).scaled(size)


def bands(along: Array, weight: float, blur: Array | float) -> Array:
    """The exact share of a stretch `blur` long that falls in the first `weight` of each unit."""

    def ink_before(end: Array) -> Array:
        whole = np.floor(end)
        total: Array = whole * weight + np.minimum(end - whole, weight)
        return total

    share: Array = (ink_before(along + blur / 2) - ink_before(along - blur / 2)) / blur
    return share


def from_middle(along: Array) -> Array:
    """How far from the middle of its unit each place is: −0.5 to 0.5."""
    offset: Array = along - np.floor(along) - 0.5
    return offset


def calmed(share: Array, mean: float, blur: float) -> Array:
    """Fades a motif to its average as it shrinks from four pixels to two, where it would shimmer."""
    fade = min(max(4 * blur - 1, 0), 1)
    return share + (mean - share) * fade if fade else share


def _check_weight(weight: float) -> None:
    if not 0 <= weight <= 1:
        raise PixeltoolsError(f"a pattern's weight is its share of ink, from 0 to 1, not {weight}.")


def stripes(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.5
) -> Paint:
    """Upright stripes. `weight` is the ink's share."""
    _check_weight(weight)
    return pattern(lambda x, y, blur: calmed(bands(x, weight, blur), weight, blur / 2), size, ink, paper)


def checks(size: float, ink: ColorLike = "black", paper: ColorLike = "white") -> Paint:
    """A chessboard of squares half of `size` wide."""

    def share(x: Array, y: Array, blur: float) -> Array:
        across, down = bands(x, 0.5, blur), bands(y, 0.5, blur)
        return calmed(across * down + (1 - across) * (1 - down), 0.5, blur / 2)

    return pattern(share, size, ink, paper)


def dots(size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.5) -> Paint:
    """Polka dots, `size` apart. `weight` is a dot's width as a share of that."""
    _check_weight(weight)

    def share(x: Array, y: Array, blur: float) -> Array:
        distance = np.sqrt(np.square(from_middle(x)) + np.square(from_middle(y)))
        inked = ((weight / 2 - distance) / blur + 0.5).clip(0, min(1, (weight / blur) ** 2))
        return calmed(inked, math.pi * weight**2 / 4, blur)

    return pattern(share, size, ink, paper)


def chevrons(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.5
) -> Paint:
    """Zigzag bands, two to each `size` downward."""
    _check_weight(weight)

    def share(x: Array, y: Array, blur: float) -> Array:
        return calmed(bands(2 * (y + np.abs(from_middle(x))), weight, 2 * math.sqrt(2) * blur), weight, blur)

    return pattern(share, size, ink, paper)


def scale_radius(x: Array, y: Array) -> Array:
    """In overlapping rows of discs, how far each point is from the centre of the one on top: 0 to 0.5."""
    row = np.floor(2 * y)
    down, across = y - row / 2, np.abs(from_middle(x + row / 2))
    upper = np.sqrt(across * across + down * down)
    radius: Array = np.where(upper < 0.5, upper, np.sqrt(np.square(0.5 - across) + np.square(0.5 - down)))
    return radius


def scales(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.16
) -> Paint:
    """Fish scales, `size` wide. `weight` is the outline's width as a share of a scale's radius."""
    _check_weight(weight)
    mean = float(np.mean(scale_radius(*np.mgrid[0.01:1:0.02, 0.01:1:0.02]) > (1 - weight) / 2))

    def share(x: Array, y: Array, blur: float) -> Array:
        # The outline belongs to the scale above, so softening it takes both neighbours.
        row = np.floor(2 * y)
        down, across = y - row / 2, np.abs(from_middle(x + row / 2))
        upper = np.sqrt(across * across + down * down)
        lower = np.sqrt(np.square(0.5 - across) + np.square(0.5 - down))
        covered, rim, under = (
            ((edge - radius) / blur + 0.5).clip(0, 1)
            for edge, radius in ((0.5, upper), ((1 - weight) / 2, upper), ((1 - weight) / 2, lower))
        )
        return calmed(covered - rim + (1 - covered) * (1 - under), mean, blur)

    return pattern(share, size, ink, paper)


def rays(
    cx: float,
    cy: float,
    count: int = 12,
    ink: ColorLike = "black",
    paper: ColorLike = "white",
    *,
    weight: float = 0.5,
) -> Paint:
    """A sunburst of `count` rays around a point."""
    _check_weight(weight)
    check_numbers(count=count)
    if count < 1 or count % 1:
        raise PixeltoolsError(f"the number of rays must be a whole number from 1, not {count}.")
    per_radian = count / math.tau

    def share(x: Array, y: Array, blur: float) -> Array:
        width = blur * per_radian / np.maximum(np.sqrt(x * x + y * y), blur / 2)
        return bands(np.arctan2(x, -y) * per_radian + weight / 2, weight, np.maximum(width, 1e-9))

    return pattern(share, 1, ink, paper).moved(cx, cy)


def noise(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, seed: int = 0, octaves: int = 4
) -> Paint:
    """Clouds about `size` wide, with `octaves` levels of ever finer detail."""
    if octaves not in range(1, 13):
        raise PixeltoolsError(f"noise has 1 to 12 octaves, not {octaves}.")
    lattice = random_source(seed).uniform(-0.5, 0.5, (256, 256)).astype(np.float32)

    def share(x: Array, y: Array, blur: float) -> Array:
        total = np.zeros(len(x), np.float32)
        for octave in range(octaves):
            if (strength := min(2 - 4 * blur * 2**octave, 1)) > 0:
                # Each octave is turned, which hides the lattice.
                cos, sin = 2**octave * math.cos(octave + 0.5), 2**octave * math.sin(octave + 0.5)
                total += _smooth(lattice, x * cos - y * sin + 31 * octave, x * sin + y * cos) * (
                    strength * 0.5**octave
                )
        return 0.5 + 0.8 * total

    return pattern(share, size, ink, paper)


def _smooth(lattice: Array, x: Array, y: Array) -> Array:
    column, row = np.floor(x), np.floor(y)
    across, down = (
        t * t * (3 - 2 * t) for t in ((x - column).astype(np.float32), (y - row).astype(np.float32))
    )
    corner = row.astype(np.intp) * 256 + column.astype(np.intp)
    a, b, c, d = (lattice.take((corner + step) & 0xFFFF) for step in (0, 1, 256, 257))
    top, bottom = a + (b - a) * across, c + (d - c) * across
    value: Array = top + (bottom - top) * down
    return value


def lattice(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.14
) -> Paint:
    """Crossing diagonal lines."""
    _check_weight(weight)

    def share(x: Array, y: Array, blur: float) -> Array:
        return calmed(
            1 - (1 - bands(x, weight, blur)) * (1 - bands(y, weight, blur)), 1 - (1 - weight) ** 2, blur
        )

    return pattern(share, size, ink, paper).rotated(45)
