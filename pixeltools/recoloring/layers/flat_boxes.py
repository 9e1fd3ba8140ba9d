"""What a box holds in flat art, as points on its shapes. So it needs no model, and keeps exact edges."""

from collections.abc import Iterator

import numpy as np

from pixeltools.arrays.grids import border_of, label_components
from pixeltools.arrays.pixels import Bytes, Mask, Pixels, pack_rgba, to_depth, unpack_rgba, with_alpha
from pixeltools.recoloring.options.recipe import Box
from pixeltools.recoloring.select.scope import checked_box

from .layer import Points

_MAX_SAMPLES, _MAX_COLORS, _MAX_SHAPES = 8_000_000, 24, 20_000
_SAME_COLOR = 20  # levels, which is JPEG's noise
_MIN_INSIDE = 0.6  # of a shape. With less of it in the box, it is a neighbour.


def points_for_box(pixels: Pixels, box: Box, *, whole: bool) -> Points:
    """Find a point on each shape in the box's main colour, or with `whole`, in any. The background is no shape."""
    step = max(1, int((pixels[..., 0].size / _MAX_SAMPLES) ** 0.5))
    samples = with_alpha(to_depth(pixels[::step, ::step], np.uint8))
    area = tuple(slice(span.start // step, -(-span.stop // step)) for span in checked_box(box, pixels))
    inside, width = np.zeros(samples.shape[:2], bool), samples.shape[1]
    inside[area] = True
    border, shapes_by_color = border_of(inside.shape), []
    for color in _flat_colors(samples[area]):
        shapes = label_components(_is_near(samples, color), diagonal=True)
        if (shapes[border] > 0).mean() > 0.5:  # It is the background's colour, also inside a letter.
            continue
        sizes = np.bincount(shapes.ravel())
        is_held = np.bincount(shapes[area].ravel(), minlength=len(sizes)) > _MIN_INSIDE * sizes
        is_held[0] = False
        places = np.flatnonzero(is_held.take(shapes) & inside)
        gaps = np.abs(samples.reshape(-1, 4)[places].astype(np.int16) - color).sum(axis=1, dtype=np.int16)
        places = places[np.argsort(gaps, kind="stable")]  # Each shape's point is its purest pixel.
        firsts = np.unique(shapes.take(places), return_index=True)[1][:_MAX_SHAPES]
        shapes_by_color.append((int(sizes[is_held].sum()), places[firsts]))
    shapes_by_color.sort(key=lambda one: -one[0])
    chosen = (place for _, places in shapes_by_color[: None if whole else 1] for place in places.tolist())
    return tuple((place % width * step, place // width * step) for place in chosen)


def _flat_colors(samples: Bytes) -> Iterator[Bytes]:
    """Yield the visible colours that fill some 2×2 square, commonest first. So those of soft edges are left out."""
    codes = pack_rgba(samples)
    corner = codes[:-1, :-1]
    is_flat = (corner == codes[1:, :-1]) & (corner == codes[:-1, 1:]) & (corner == codes[1:, 1:])
    colors, counts = np.unique(corner[is_flat] if is_flat.any() else codes, return_counts=True)
    left = unpack_rgba(colors[np.argsort(-counts, kind="stable")])
    left = left[left[:, 3] > 0]
    for _ in range(_MAX_COLORS):
        if len(left):
            yield left[0]
            left = left[~_is_near(left, left[0])]


def _is_near(samples: Bytes, color: Bytes) -> Mask:
    is_near: Mask = samples[..., 3] > 0
    for channel in range(3):
        is_near &= np.abs(samples[..., channel] - np.int16(color[channel])) <= _SAME_COLOR
    return is_near
