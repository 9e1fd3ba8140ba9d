"""Whether a picture has a gradient from the source, and which cells that paints."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import border_of, dilate, erode, label, local_range, parts_touching
from pixeltools.arrays.pixels import Floats, Indices, Mask
from pixeltools.color.inks import LEAST_CHROMA, NEAR, HueInk, Reading
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.select.analysis import is_photographed

from .stops import Stops, find_stops

MATTE_REACH = 2  # cells. This far out, the gradient's matte sees to the edge, and no other may.
_STEEPEST = 16  # levels across three cells
_LEAST_RANGE = 3  # levels. A piece with less is one flat colour.
_LEAST_CELLS = 60  # Fewer make no shape of their own, such as the hole in a letter.
_RINGING = 8  # cells from an edge, in which JPEG is rough
_DITHER_BEND = 5  # The most `bend` that dithering gives.
_MOST_ROUGH = 0.05  # Of the cells away from edges. Nine photographs in ten have more.
_LEAST_EXPLAINED = 0.8  # Of the coloured shading, in a picture that could also be a photograph.
_LEAST_ON_IT = 0.1  # Of a piece. The rest may lie beyond the next stop.
_WIDEST_GAP = 0.08  # Of the picture: what a symbol or the space between letters may hide.
_MOST_JUMP = 0.25  # Of the way between the stops, across such a gap.
_MOST_GAPS = 20
_NEAR_THE_END = 0.9  # From this place on, hardly anything changes.
_HUE_SLACK, _GRAINY_HUE_SLACK = 8, 32  # of `distance`
_WIDEST_RIM = 10  # cells


class DrawnGradient(NamedTuple):
    stops: Stops
    cells: Mask
    larger_shapes: Mask | None
    """The source colour's unshaded cells, if they outweigh the stop. Then they are what `match` goes by."""


def find_gradient(proxy: Proxy, ink: HueInk) -> DrawnGradient | None:
    has_grain = is_photographed(proxy)
    if has_grain and _has_texture(proxy):
        return None
    pieces = label(proxy.visible & (local_range(proxy.colors).max(axis=0) <= _STEEPEST))
    shaded, reading = _shaded_cells(proxy, pieces), proxy.read(ink)
    if np.count_nonzero(shaded & (reading.distance >= NEAR)) < _LEAST_CELLS:
        return None
    if (stops := find_stops(proxy.colors[:, shaded], ink, has_grain=has_grain)) is None:
        return None
    places = stops.places(proxy.colors)
    if has_grain and (places >= 0)[shaded & (reading.amount > LEAST_CHROMA)].mean() < _LEAST_EXPLAINED:
        return None

    clear = reading.clear & proxy.visible
    body = _follow_gradient(pieces * shaded, clear, places) & ~_find_plateaus(proxy, clear, places)
    is_shape = (np.bincount(pieces.ravel()) >= _LEAST_CELLS).take(pieces) & (pieces > 0)
    other_shapes = is_shape & ~body & ~clear & (reading.amount > LEAST_CHROMA)
    rims = _has_nearby_hue(reading, places >= 0, _GRAINY_HUE_SLACK if has_grain else _HUE_SLACK)
    rims &= proxy.visible & ~dilate(other_shapes, MATTE_REACH)
    cells = _add_neighbours(body, rims | clear)
    cells |= dilate(cells, MATTE_REACH) & dilate(~proxy.visible)  # A partly clear cell has no true colour.

    are_larger = np.count_nonzero(clear & ~shaded) > np.count_nonzero(clear & shaded)
    return DrawnGradient(stops, cells, clear & ~shaded if are_larger else None)


def _has_texture(proxy: Proxy) -> bool:
    """Dithering and JPEG give a gradient a faint grain. Nearly every photograph has coarser detail."""
    far_from_edges = erode(proxy.smooth, _RINGING)
    rough = np.count_nonzero(far_from_edges & (proxy.bend > _DITHER_BEND))
    return bool(rough >= _MOST_ROUGH * np.count_nonzero(far_from_edges & proxy.grainy))


def _shaded_cells(proxy: Proxy, pieces: Indices) -> Mask:
    """The cells of those pieces in which the colour varies."""
    inside = pieces > 0
    some_color = np.zeros((3, pieces.max() + 1), np.int16)
    some_color[:, pieces[inside]] = proxy.colors[:, inside]
    differs = np.abs(proxy.colors - some_color[:, pieces]).max(axis=0) >= _LEAST_RANGE
    return _pieces_holding(pieces, differs)


def _follow_gradient(pieces: Indices, clear: Mask, places: Floats) -> Mask:
    """The pieces that start from the source colour, those that take up where one left off, and those within."""
    sizes = np.bincount(pieces.ravel())
    fits = np.bincount(pieces[places >= 0], minlength=len(sizes)) > _LEAST_ON_IT * sizes
    candidates = fits.take(pieces) & (pieces > 0) & (places >= 0)
    body = _pieces_holding(pieces, candidates & clear)
    gap = round(_WIDEST_GAP * max(pieces.shape)) + 2 * MATTE_REACH
    for _ in range(_MOST_GAPS):
        known = body & (places >= 0)
        least, most = erode(np.where(known, places, 2), gap), dilate(np.where(known, places, -1), gap)
        continues = (least - _MOST_JUMP <= places) & (places <= most + _MOST_JUMP)
        joining = _pieces_holding(pieces, candidates & ~body & continues)
        if not joining.any():
            break
        body |= joining
    outside = parts_touching(~body, border_of(body.shape))
    return body | _pieces_holding(pieces, candidates & ~outside)


def _find_plateaus(proxy: Proxy, clear: Mask, places: Floats) -> Mask:
    """Flat shapes in one of the gradient's middle colours, which have no edge where they cross that colour."""
    cores = erode(proxy.flat, 4) & ~clear & (places >= 0) & (places < _NEAR_THE_END)
    return dilate(cores, 5)


def _has_nearby_hue(reading: Reading, on_the_way: Mask, slack: int) -> Mask:
    """The gradient's own colours, and their blends with black and white. Brown lettering on red is neither."""
    distance = reading.distance.astype(np.int16)
    least = erode(np.where(on_the_way, distance, 2 * 255), _WIDEST_RIM)
    most = dilate(np.where(on_the_way, distance, -255), _WIDEST_RIM)
    result: Mask = (least - slack <= distance) & (distance <= most + slack) & (reading.amount > 0)
    return result


def _add_neighbours(body: Mask, alike: Mask) -> Mask:
    """Soft edges and thin strokes are no pieces. And a red shape that near must share the matte, or show a seam."""
    return parts_touching(dilate(body | alike, MATTE_REACH + 1), body) & (body | alike)


def _pieces_holding(pieces: Indices, cells: Mask) -> Mask:
    """All of each numbered piece that holds one of the cells."""
    holds = np.bincount(pieces[cells], minlength=pieces.max() + 1) > 0
    holds[0] = False
    result: Mask = holds.take(pieces)
    return result
