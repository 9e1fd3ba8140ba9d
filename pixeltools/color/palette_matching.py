"""Which entry of a palette stands for a colour. Colours are `(3, N)` sRGB from 0 to 255."""

from collections.abc import Sequence

import numpy as np

from pixeltools.arrays.pixels import Bytes, Floats, Indices, Pixels, Samples, pack_rgba, to_depth, unpack_rgba

from . import oklab
from .parsing import RGB

_PAIRS_AT_A_TIME = 2**21
_STRIP_PIXELS = 2**21
_PATTERN_SIDE = 8  # pixels


def nearest_entries(colors: Samples | Indices, entries: Samples | Indices) -> Indices:
    """Return the index of the entry nearest to each colour, in Oklab. The first wins a tie."""
    own, theirs = (oklab.from_rgb(np.asarray(some, np.float32)) for some in (colors, entries))
    return _nearest(own, theirs)


def ramp_pairs(old: Sequence[RGB], new: Sequence[RGB]) -> list[tuple[RGB, RGB]]:
    """Pair each old colour with a new one: in order, or by relative lightness if the lengths differ."""
    if len(old) == len(new):
        return list(zip(old, new, strict=True))
    places = _relative_lightness(old)[:, None] - _relative_lightness(new)
    return [(color, new[entry]) for color, entry in zip(old, np.abs(places).argmin(axis=1), strict=True)]


def map_to_palette(pixels: Pixels, palette: Sequence[RGB], dither: bool) -> Pixels:
    """Return a copy in the palette's colours. Alpha stays, and so do fully transparent pixels."""
    entries, result = np.array(palette, np.uint8), pixels.copy()
    # Whole patterns, so that the dither runs on from strip to strip.
    rows = _PATTERN_SIDE * max(1, _STRIP_PIXELS // (_PATTERN_SIDE * pixels.shape[1]))
    for top in range(0, len(pixels), rows):
        strip = result[top : top + rows]
        codes, slots = np.unique(pack_rgba(to_depth(strip[..., :3], np.uint8)).ravel(), return_inverse=True)
        colors, slots = unpack_rgba(codes)[:, :3].T, slots.reshape(strip.shape[:2])
        chosen = _dither(colors, entries.T, slots) if dither else nearest_entries(colors, entries.T)[slots]
        is_visible = (strip[..., 3:] > 0).all(axis=2, keepdims=True)
        np.copyto(strip[..., :3], to_depth(entries, pixels.dtype)[chosen], where=is_visible)
    return result


def _nearest(colors: Floats, entries: Floats) -> Indices:
    count = max(1, _PAIRS_AT_A_TIME // entries.shape[1])
    found = np.empty(colors.shape[1], np.intp)
    for start in range(0, len(found), count):
        part = slice(start, start + count)
        gaps = [(own[part, None] - theirs) ** 2 for own, theirs in zip(colors, entries, strict=True)]
        found[part] = (gaps[0] + gaps[1] + gaps[2]).argmin(axis=1)
    return found


def _relative_lightness(colors: Sequence[RGB]) -> Floats:
    lightness = oklab.from_rgb(np.array(colors, np.float32).T)[0]
    span = np.ptp(lightness)
    return (lightness - lightness.min()) / span if span > 1e-6 else np.full(len(colors), 0.5)


def _bayer(side: int) -> Floats:
    """Make a Bayer matrix: the numbers below side², placed so that any first few lie evenly apart."""
    if side == 1:
        return np.zeros((1, 1))
    half = 4 * _bayer(side // 2)
    return np.block([[half, half + 2], [half + 3, half + 1]])


def _thresholds(height: int, width: int) -> Floats:
    """Repeat the Bayer matrix, scaled to between 0 and 1, over this many pixels."""
    pattern = (_bayer(_PATTERN_SIDE) + 0.5) / _PATTERN_SIDE**2
    return pattern[np.arange(height)[:, None] % _PATTERN_SIDE, np.arange(width) % _PATTERN_SIDE]


def _dither(colors: Bytes, entries: Bytes, slots: Indices) -> Indices:
    """Choose each pixel's entry by ordered dithering, between the nearest and the one that best complements it.

    Unlike error diffusion, that holds still in an animation and leaves exact colours alone.
    """
    own, theirs = (oklab.from_rgb(some.astype(np.float32)) for some in (colors, entries))
    first = _nearest(own, theirs)
    second, share = first.copy(), np.zeros(len(first), np.float32)
    rest = own - theirs[:, first]
    least = (rest * rest).sum(axis=0)
    for number, entry in enumerate(theirs.T):
        line = entry[:, None] - theirs[:, first]
        length = (line * line).sum(axis=0) + np.float32(1e-9)
        along = ((rest * line).sum(axis=0) / length).clip(0, 1)
        # Two entries that lie far apart make a loud pattern, which counts against them.
        error = ((rest - along * line) ** 2).sum(axis=0) + 0.1 * along * (1 - along) * length
        better = error < least
        second[better], share[better], least[better] = number, along[better], error[better]
    return np.where(share[slots] > _thresholds(*slots.shape), second[slots], first[slots])
