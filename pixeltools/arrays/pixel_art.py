"""Telling pixel art, whose every colour was chosen, from pictures with soft edges."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from .pixels import Indices, Mask, PackedColors, Pixels, pack_rgba, sampling_step, to_depth
from .tiles import expand_window, strips

MAX_COLORS = 256
_MAX_BLEND_COLORS = 6  # A painted ramp has a few steps in line by chance. Anti-aliasing has dozens.
_BLEND_SHARE = 0.7
_SAMPLE_PIXELS = 4096
_SAMPLE_ROWS = 16


def could_have_few_colors(pixels: Pixels) -> bool:
    """Whether a sparse sample has at most 256 colours. This quickly rules out any photograph."""
    step = sampling_step(pixels, _SAMPLE_PIXELS)
    return count_distinct(_visible_colors(pixels[::step, ::step])) <= MAX_COLORS


def is_pixel_art(pixels: Pixels) -> bool:
    """Whether the image has few colours, and hardly any that only blend their neighbours."""
    if not could_have_few_colors(pixels):
        return False
    band = pixels[len(pixels) // 2 :][:_SAMPLE_ROWS]  # It rules out most smooth art at little cost.
    if _count_blend_colors(band) > 4 * _MAX_BLEND_COLORS:
        return False
    return _has_few_colors(pixels) and _count_blend_colors(pixels) <= _MAX_BLEND_COLORS


def _has_few_colors(pixels: Pixels) -> bool:
    return all(len(seen) <= MAX_COLORS for seen in accumulate(_count_runs_by_strip(pixels)))


def _count_runs_by_strip(pixels: Pixels) -> Iterator[Counter[int]]:
    """Count, for each strip, how many horizontal runs each colour has."""
    for strip in strips(pixels.shape):
        codes = _visible_colors(pixels[strip])
        yield _count_codes(codes[changes_along_rows(codes)])


def _count_blend_colors(pixels: Pixels) -> int:
    """Count the colours that mostly lie between their neighbours. Any shade of a ramp does so now and then."""
    blends: Counter[int] = Counter()
    for strip in strips(pixels.shape):
        blends += _count_codes(_blends_along_rows(_visible_colors(pixels[strip])))
        columns = _visible_colors(pixels[expand_window(strip, 1, pixels.shape)]).T
        blends += _count_codes(_blends_along_rows(columns))
    if len(blends) <= _MAX_BLEND_COLORS:
        return len(blends)
    runs = sum(_count_runs_by_strip(pixels), Counter[int]())
    return sum(count > _BLEND_SHARE * runs[color] for color, count in blends.items())


def _count_codes(codes: PackedColors) -> Counter[int]:
    codes = np.sort(codes)
    firsts = np.flatnonzero(changes_along_rows(codes[None]))
    counts = np.diff(firsts, append=len(codes))
    return Counter(dict(zip(codes[firsts].tolist(), counts.tolist(), strict=True)))


def has_soft_edges(pixels: Pixels) -> bool:
    """Whether the image is anti-aliased, in its colours or in its alpha."""
    if not is_pixel_art(pixels):
        return True
    levels = np.zeros(256, np.intp)
    for strip in strips(pixels.shape):
        levels += np.bincount(to_depth(pixels[strip][..., 3:], np.uint8).ravel(), minlength=256)
    return bool(np.count_nonzero(levels[1:255]) > _MAX_BLEND_COLORS)


def changes_along_rows(codes: PackedColors) -> Mask:
    """Mark the first pixel of each horizontal run of one colour."""
    starts = np.ones(codes.shape, bool)
    starts[:, 1:] = codes[:, 1:] != codes[:, :-1]
    return starts


def count_distinct(codes: Indices) -> int:
    """Count distinct values. `np.unique` would import `numpy.ma`, which takes longer than recolouring an icon."""
    return int(np.count_nonzero(np.diff(np.sort(codes, axis=None)))) + 1 if codes.size else 0


def _visible_colors(pixels: Pixels) -> PackedColors:
    """Pack each colour as opaque, or as 0 where it is fully transparent."""
    codes = pack_rgba(to_depth(pixels, np.uint8))
    return np.where(codes >> 24, codes | np.uint32(0xFF000000), 0)


def _blends_along_rows(codes: PackedColors) -> PackedColors:
    """Return the colours of the pixels that are an exact mix of their left and right neighbours."""
    before, own, after = codes[:, :-2], codes[:, 1:-1], codes[:, 2:]
    places = (own != before) & (own != after) & (before != after) & (before > 0) & (own > 0) & (after > 0)
    start, middle, end = (
        np.stack([some[places] >> shift & 255 for shift in (0, 8, 16)]).astype(np.float32)
        for some in (before, own, after)
    )
    line, offset = end - start, middle - start
    share = ((line * offset).sum(axis=0) / (line * line).sum(axis=0)).clip(0, 1)
    blends: PackedColors = own[places][np.abs(offset - share * line).max(axis=0, initial=0) < 1.5]
    return blends
