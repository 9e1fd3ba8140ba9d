"""Two-colour patterns, as paints. Each knows the pixel size, so it stays sharp when large and smooth when small.

Place one with `moved`, `scaled` and `rotated`.
"""

from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from pixeltools import Paint, PixeltoolsError
from pixeltools.arrays import Floats
from pixeltools.color import ColorLike
from pixeltools.drawing import ColorRamp, Motif, Pattern, checked_coordinates
from pixeltools.geometry import FARTHEST, check_numbers, check_sizes
from procedural.seeds import check_seed

from . import motifs


def pattern(motif: Motif, size: float, ink: ColorLike, paper: ColorLike) -> Paint:
    """Return a paint that repeats a motif every `size`."""
    return Pattern(motif, ColorRamp.of([paper, ink])).scaled(_check_size(size))


def _check_size(size: float) -> float:
    check_sizes(size=size)
    if not size:
        raise PixeltoolsError("a pattern's size must be above 0.")
    return size


def _check_weight(weight: float) -> float:
    check_numbers(weight=weight)
    if not 0 <= weight <= 1:
        raise PixeltoolsError(f"a pattern's weight is its share of ink, from 0 to 1, not {weight}.")
    return weight


def stripes(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.5
) -> Paint:
    """Upright stripes.

    Args:
        size: The length after which it repeats.
        ink, paper: The two colours.
        weight: The ink's share of the area, from 0 to 1.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(20, 20, stripes(10)).get_color(2, 7)
    (0, 0, 0, 255)
    """
    return pattern(motifs.Stripes(_check_weight(weight)), size, ink, paper)


def checks(size: float, ink: ColorLike = "black", paper: ColorLike = "white") -> Paint:
    """A chessboard of squares half of `size` wide.

    Args:
        size: The length after which it repeats.
        ink, paper: The two colours.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(20, 20, checks(10)).get_color(2, 2)
    (0, 0, 0, 255)
    """
    return pattern(motifs.Checks(), size, ink, paper)


def dots(size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.5) -> Paint:
    """Polka dots.

    Args:
        size: The length after which it repeats.
        ink, paper: The two colours.
        weight: A dot's width, as a share of `size`.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(20, 20, dots(10)).get_color(5, 5)
    (0, 0, 0, 255)
    """
    return pattern(motifs.PolkaDots(_check_weight(weight)), size, ink, paper)


def chevrons(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.5
) -> Paint:
    """Zigzag bands, two to each `size` downward.

    Args:
        size: The length after which it repeats.
        ink, paper: The two colours.
        weight: The ink's share of the area, from 0 to 1.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(20, 20, chevrons(10)).get_color(5, 1)
    (0, 0, 0, 255)
    """
    return pattern(motifs.Chevrons(_check_weight(weight)), size, ink, paper)


def scales(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.16
) -> Paint:
    """Fish scales.

    Args:
        size: The length after which it repeats.
        ink, paper: The two colours.
        weight: The outline's width, as a share of a scale's radius.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(20, 20, scales(10)).get_color(5, 4.5)
    (0, 0, 0, 255)
    """
    return pattern(motifs.Scales(_check_weight(weight)), size, ink, paper)


def rays(
    cx: float,
    cy: float,
    count: int = 12,
    ink: ColorLike = "black",
    paper: ColorLike = "white",
    *,
    weight: float = 0.5,
) -> Paint:
    """A sunburst, with one ray straight up.

    Args:
        cx, cy: Its centre.
        count: How many rays it has.
        ink, paper: The two colours.
        weight: The ink's share of the area, from 0 to 1.

    Returns:
        A paint.

    >>> from pixeltools import Picture
    >>> Picture(20, 20, rays(10, 10)).get_color(10, 1)
    (0, 0, 0, 255)
    """
    check_numbers(cx=cx, cy=cy, count=count)
    if count < 1 or count % 1:
        raise PixeltoolsError(f"the number of rays must be a whole number from 1, not {count}.")
    return pattern(motifs.Rays(int(count), _check_weight(weight)), 1, ink, paper).moved(cx, cy)


def noise(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, seed: int = 0, octaves: int = 4
) -> Paint:
    """Clouds.

    Args:
        size: About how wide one is.
        ink, paper: The two colours.
        seed: Chooses the clouds.
        octaves: How many levels of ever finer detail they have, from 1 to 12.

    Returns:
        A paint.

    >>> noise(40, seed=1) == noise(40, seed=1)
    True
    """
    return pattern(_noise_motif(seed, octaves), size, ink, paper)


@overload
def noise_at(x: float, y: float, size: float, *, seed: int = 0, octaves: int = 4) -> float: ...
@overload
def noise_at(x: ArrayLike, y: ArrayLike, size: float, *, seed: int = 0, octaves: int = 4) -> Floats: ...
def noise_at(x: ArrayLike, y: ArrayLike, size: float, *, seed: int = 0, octaves: int = 4) -> float | Floats:
    """The numbers that `noise` draws, for a terrain or a wobble.

    Args:
        x, y: Two numbers, or arrays.
        size, seed, octaves: As for `noise`.

    Returns:
        The ink's share, from 0 to 1: a float for numbers, and an array for arrays.

    >>> noise_at([0, 10, 20], 5, 40, seed=1).shape
    (3,)
    """
    across, down = checked_coordinates(x, y)
    if (np.abs([across, down]) > FARTHEST).any():
        raise PixeltoolsError(f"x and y must lie within ±{FARTHEST:g}.")
    _check_size(size)
    shares = _noise_motif(seed, octaves).share(across.ravel() / size, down.ravel() / size, 0).clip(0, 1)
    return shares.reshape(across.shape) if across.shape else float(shares[0])


def _noise_motif(seed: int, octaves: int) -> motifs.Noise:
    check_numbers(octaves=octaves)
    if octaves not in range(1, 13):
        raise PixeltoolsError(f"noise has 1 to 12 octaves, not {octaves}.")
    check_seed(seed)
    return motifs.Noise(seed, int(octaves))


def lattice(
    size: float, ink: ColorLike = "black", paper: ColorLike = "white", *, weight: float = 0.14
) -> Paint:
    """Return a paint of crossing diagonal lines."""
    return pattern(motifs.Lattice(_check_weight(weight)), size, ink, paper).rotated(45)
