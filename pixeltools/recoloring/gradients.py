"""Drawn gradients from the source to another colour, as on an app's icon.

Such a shape has no edge at which to stop. So its source end changes and its other end stays, as the stops of an SVG do.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Bytes, Floats, Indices, Mask
from ..grids import label, local_range, shrunk, spread
from .evidence import is_photographed
from .inks import LEAST_CHROMA, NEAR, Color, HueInk, hue_of, turn
from .proxy import Proxy

REACH = 3  # cells. This near to a gradient, nothing is left to the other mattes.
_STEEPEST = 16  # levels across three cells
_LEAST_RANGE = 3  # levels. A piece with less is one flat colour.
_DITHER_BEND = 5
_RINGING = 8  # cells
_NOISY_SHARE = 0.1  # In a grainy picture, the colour nearest to the source is a speck of noise.
_LEAST_CELLS = 60
_MOST_SAMPLES = 3000
_TRIED_ENDS = 20
_LEAST_TURN = 12  # degrees of hue
_MOST_TURN = 160  # degrees. Beyond, a gradient passes through grey, where the ink fades by itself.
_OFF_LINE = 5  # levels
_STRETCHES, _LEAST_FILLED = 12, 7  # Of the way between two stops, how many parts must occur in the picture.
_LEAST_EXPLAINED = 0.8  # Of the coloured shading, in a picture that could also be a photograph.


class Gradient(NamedTuple):
    stop: Color
    """Its source colour."""
    ends: list[Color]
    """The next stop on one side of that, or on both."""
    cells: Mask
    larger: Mask | None
    """The source colour's other shapes, if they outweigh the stop. Then they are what `match` goes by."""


def gradient_from(proxy: Proxy, ink: HueInk) -> Gradient | None:
    has_grain = is_photographed(proxy)
    if has_grain and _has_texture(proxy):
        return None
    pieces = _shaded_pieces(proxy)
    inside = pieces > 0
    reading = proxy.read(ink)
    clear = proxy.colors[:, inside & reading.clear].astype(np.float32)
    if not clear.size or np.count_nonzero(inside & (reading.distance >= NEAR)) < _LEAST_CELLS:
        return None
    stop = _nearest(clear, ink.color, _NOISY_SHARE if has_grain else 0)
    samples = proxy.colors[:, inside]
    ends = _next_stops(samples[:, :: 1 + samples.shape[1] // _MOST_SAMPLES], stop, ink)
    if not ends:
        return None

    on_it = np.any([_place_between(proxy.colors, stop, end) >= 0 for end in ends], axis=0) & proxy.visible
    if has_grain and on_it[inside & (reading.amount > LEAST_CHROMA)].mean() < _LEAST_EXPLAINED:
        return None
    sizes = np.bincount(pieces.ravel())
    has_it = np.bincount(pieces[on_it], minlength=len(sizes)) > sizes / 10
    cells = _with_neighbours(has_it.take(pieces) & inside, on_it | (reading.clear & proxy.visible))
    cells |= spread(cells, 2) & spread(~proxy.visible)  # A partly clear cell's colour is not to be trusted.
    if has_grain:  # JPEG's ringing takes the colours beside an edge off the line.
        cells |= spread(cells, _RINGING // 2) & ~shrunk(inside & ~cells, 2) & ~proxy.flat
    plain = reading.clear & proxy.visible & ~inside
    return Gradient(stop, ends, cells, plain if np.count_nonzero(plain) > clear.shape[1] else None)


def _with_neighbours(cells: Mask, alike: Mask) -> Mask:
    """Thin strokes and a letter's holes have no inside. And a shape that near must share the matte, or show a seam."""
    parts = label(spread(cells | alike, REACH))
    result: Mask = (cells | alike) & np.isin(parts, np.unique(parts[cells]))
    return result


def _has_texture(proxy: Proxy) -> bool:
    """Dithering and JPEG give a gradient a faint grain. Nearly every photograph has coarser detail."""
    far_from_edges = shrunk(proxy.smooth, _RINGING)
    coarse = np.count_nonzero(far_from_edges & (proxy.bend > _DITHER_BEND))
    return bool(coarse >= np.count_nonzero(far_from_edges & proxy.grainy) / 20)


def _shaded_pieces(proxy: Proxy) -> Indices:
    """Numbers the connected areas in which the colour varies, but only gently. The rest is 0."""
    gentle = proxy.visible & (local_range(proxy.colors).max(axis=0) <= _STEEPEST)
    pieces = label(gentle)
    some_color = np.zeros((3, pieces.max() + 1), np.int16)
    some_color[:, pieces[gentle]] = proxy.colors[:, gentle]
    differs = np.abs(proxy.colors - some_color[:, pieces]).max(axis=0) >= _LEAST_RANGE
    varies = np.bincount(pieces[differs], minlength=some_color.shape[1]) > 0
    return pieces * varies.take(pieces)


def _next_stops(samples: Bytes, stop: Color, ink: HueInk) -> list[Color]:
    """On each side of the stop's hue, the other colour whose mixtures with it explain the most samples."""
    others = samples[:, ink.read(samples).distance >= NEAR].astype(np.float32)
    others = others[:, np.ptp(others, axis=0) > 2 * LEAST_CHROMA]
    others = others[:, np.argsort(-np.linalg.norm(others.T - stop, axis=1), kind="stable")]
    is_above = np.cross(np.ones(3), stop) @ others > 0
    ends = []
    for side in (others[:, is_above], others[:, ~is_above]):
        tried = [
            _color_at(side, number) for number in range(0, side.shape[1], 1 + side.shape[1] // _TRIED_ENDS)
        ]
        support = {end: _support(samples, stop, end) for end in tried}
        if any(support.values()):
            ends.append(max(support, key=support.__getitem__))
    return ends


def _support(samples: Bytes, stop: Color, end: Color) -> int:
    """How many samples are mixtures of the two, or 0 if they leave too much of the way out."""
    if not _LEAST_TURN < abs(turn(hue_of(end) - hue_of(stop))) < _MOST_TURN:
        return 0
    counts, _ = np.histogram(_place_between(samples, stop, end), _STRETCHES, (0, 1))
    return int(counts.sum()) if np.count_nonzero(counts) >= _LEAST_FILLED else 0


def _place_between(colors: Bytes, stop: Color, end: Color) -> Floats:
    """From 0 at the stop to 1 at the end, or -1 for a colour that is no mixture of the two."""
    offsets = np.moveaxis(colors, 0, -1) - np.array(stop, np.float32)
    way = np.subtract(end, stop, dtype=np.float32)
    place = (offsets @ way / (way @ way)).clip(0, 1)
    is_mixture = np.abs(offsets - place[..., None] * way).max(axis=-1) <= _OFF_LINE
    result: Floats = np.where(is_mixture, place, -1)
    return result


def _nearest(colors: Floats, wanted: Color, share: float) -> Color:
    """The median of that share of the colours, or the very nearest."""
    order = np.linalg.norm(colors.T - wanted, axis=1).argsort(kind="stable")
    nearest = colors[:, order[: 1 + int(share * len(order))]]
    return _color_at(np.median(nearest, axis=1, keepdims=True), 0)


def _color_at(colors: Floats, number: int) -> Color:
    red, green, blue = colors[:, number].tolist()
    return red, green, blue
