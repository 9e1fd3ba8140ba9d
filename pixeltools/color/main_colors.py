"""An image's main colours."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import (
    Array,
    Bytes,
    Floats,
    ImageLike,
    Indices,
    PackedColors,
    Pixels,
    as_pixels,
    pack_rgba,
    to_depth,
    unpack_rgba,
)
from pixeltools.arrays.tiles import strips
from pixeltools.errors import PixeltoolsError

from . import oklab
from .names import CSS_NAMES
from .parsing import parse_color, to_hex

_BINS = 32  # a channel, for clustering
_SAME_COLOR_DISTANCE = 0.03  # Oklab distance below which two clusters are one colour.
_FLAT_SHARE = 0.25  # A colour that makes up this much of its cluster stands for it exactly.


class Swatch(NamedTuple):
    """One of an image's main colours.

    Attributes:
        color: Red, green and blue in sRGB, from 0 to 255.
        share: Its share of the visible pixels, from 0 to 1.
        name: The nearest CSS name.
    """

    color: tuple[int, int, int]
    share: float
    name: str

    @property
    def hex(self) -> str:
        """The colour as "#rrggbb"."""
        return to_hex(self.color)


def palette(image: ImageLike, count: int = 8) -> list[Swatch]:
    """Find an image's main colours. An image with no more than `count` gets its exact ones.

    Args:
        image: An RGB or RGBA array, or a Pillow image. Fully transparent pixels do not count.
        count: The most colours to give, from 1 to 256.

    Returns:
        A `Swatch` for each, with `color`, `hex`, `share` and `name`. The most common is first.

    >>> palette(np.array([[[255, 0, 0], [255, 0, 0], [0, 0, 128], [255, 0, 0]]], np.uint8))
    [Swatch(color=(255, 0, 0), share=0.75, name='red'), Swatch(color=(0, 0, 128), share=0.25, name='navy')]
    """
    if count not in range(1, 257):
        raise PixeltoolsError(f"the number of colours must be from 1 to 256, not {count}.")
    return main_swatches(*histogram(as_pixels(image)), count)


def main_swatches(colors: Bytes, weights: Indices, count: int) -> list[Swatch]:
    """Reduce a `histogram` to at most `count` swatches, the most common first."""
    weights = weights.astype(np.intp)
    if len(colors) > count:
        colors, weights = _cluster_colors(colors, weights, count)
    order = np.argsort(-weights, kind="stable")
    return [
        Swatch((red, green, blue), float(weight / weights.sum()), nearest_name((red, green, blue)))
        for (red, green, blue), weight in zip(colors[order].tolist(), weights[order], strict=True)
    ]


def swatches_of(areas: Mapping[tuple[int, int, int], float]) -> list[Swatch]:
    """Make swatches from the area that each colour of a drawing covers, the largest first."""
    total = sum(areas.values()) or 1
    shown = [color for color in areas if areas[color]] or areas
    ordered = sorted(shown, key=lambda color: -areas[color])
    return [Swatch(color, areas[color] / total, nearest_name(color)) for color in ordered]


@lru_cache(maxsize=1)
def _named_colors() -> Floats:
    return oklab.from_rgb(np.array([parse_color(name)[:3] for name in CSS_NAMES]).T)


def nearest_name(color: tuple[int, int, int]) -> str:
    offsets = _named_colors() - oklab.from_rgb(np.array(color)[:, None])
    distances = np.square(offsets).sum(axis=0)
    if max(color) - min(color) < 6:  # A grey gets a grey's name, though CSS has few dark ones.
        distances[np.abs(_named_colors()[1:]).max(axis=0) > 1e-3 * _named_colors()[0].max()] = np.inf
    return list(CSS_NAMES)[int(distances.argmin())]


def histogram(pixels: Pixels) -> tuple[Bytes, Indices]:
    """Return each distinct visible colour, as `(N, 3)`, and how many pixels have it."""
    first, *others = strips(pixels.shape)
    codes, counts = _count_colors(pixels[first])
    if others:
        totals = np.zeros(2**24, np.min_scalar_type(pixels[..., 0].size))
        totals[codes] = counts
        for strip in others:
            codes, counts = _count_colors(pixels[strip])
            totals[codes] += counts.astype(totals.dtype)
        codes = np.flatnonzero(totals).astype(np.uint32)
        counts = totals[codes]
    return unpack_rgba(codes)[:, :3], counts


def _count_colors(pixels: Pixels) -> tuple[PackedColors, Indices]:
    codes = pack_rgba(to_depth(pixels, np.uint8)).ravel()
    return np.unique(codes[codes >= 1 << 24] & 0xFFFFFF, return_counts=True)


def _cluster_colors(colors: Bytes, weights: Indices, count: int) -> tuple[Bytes, Indices]:
    coarse = np.ravel_multi_index(tuple(colors.T // (256 // _BINS)), (_BINS,) * 3)
    totals = np.bincount(coarse, weights)
    used = np.flatnonzero(totals)
    means = np.stack([np.bincount(coarse, weights * channel)[used] for channel in colors.T]) / totals[used]
    cluster_of_bin = np.zeros(len(totals), np.intp)
    cluster_of_bin[used] = _k_means(oklab.from_rgb(means).T, totals[used], count)
    owner = cluster_of_bin[coarse]
    found, shares = [], []
    for cluster in np.unique(cluster_of_bin[used]):
        members, own = colors[owner == cluster], weights[owner == cluster]
        is_flat = own.max() >= _FLAT_SHARE * own.sum()
        found.append(members[own.argmax()] if is_flat else np.rint(np.average(members, axis=0, weights=own)))
        shares.append(own.sum())
    return np.array(found, np.uint8), np.array(shares)


def _k_means(points: Floats, weights: Array, count: int) -> Indices:
    """Return each point's cluster. Starting centres are common and far apart, so no randomness is needed."""
    centres = points[[weights.argmax()]]
    nearest = np.square(points - centres[0]).sum(axis=1)
    while len(centres) < count and nearest.max() > _SAME_COLOR_DISTANCE**2:
        scores = weights * nearest * (nearest > _SAME_COLOR_DISTANCE**2)
        centres = np.vstack([centres, points[scores.argmax()]])
        nearest = np.minimum(nearest, np.square(points - centres[-1]).sum(axis=1))
    for _ in range(12):
        owner: Indices = (np.square(centres).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)
        totals = np.bincount(owner, weights)
        sums = np.stack([np.bincount(owner, weights * axis) for axis in points.T], axis=1)
        centres = sums[totals > 0] / totals[totals > 0, None]
    return owner
