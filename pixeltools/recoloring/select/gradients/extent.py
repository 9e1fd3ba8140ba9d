"""Whether a picture has a gradient from the source, and which cells that paints."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import border_of, dilate, erode, label_components, local_range, parts_touching
from pixeltools.arrays.pixels import Floats, Indices, Mask
from pixeltools.color.inks import MIN_CHROMA, NEAR_DISTANCE, HueInk, Reading
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.select.analysis import is_photographed
from pixeltools.recoloring.tuning import TuningTable

from .stops import Stops, find_stops

MATTE_REACH = 2  # cells. This far out, the gradient's matte sees to the edge, and no other may.


class GradientThresholds(TuningTable):
    max_slope: int = 16  # levels across three cells
    min_range: int = 3  # levels. A piece with less is one flat colour.
    min_area: int = 60  # cells. Fewer make no shape of their own, such as the hole in a letter.
    ringing: int = 8  # cells from an edge, in which JPEG is rough
    dither_bend: int = 5  # levels: the most `Proxy.bend` that dithering gives
    max_rough: float = 0.05  # share of the cells away from edges. Nine photographs in ten have more.
    min_explained: float = 0.8  # share of the coloured shading, in what could be a photograph
    min_matching: float = 0.1  # share of a piece. The rest may lie beyond the next stop.
    max_gap: float = 0.08  # share of the picture that a symbol or a space between letters may hide
    max_jump: float = 0.25  # share of the way between the stops, across such a gap
    max_gaps: int = 20
    near_end: float = 0.9  # share of the way, from which hardly anything changes
    hue_slack: int = 8  # ink distance
    grainy_slack: int = 32  # the same, in a picture with grain
    max_rim: int = 10  # cells


GRADIENT = GradientThresholds()


class DrawnGradient(NamedTuple):
    stops: Stops
    cells: Mask
    larger_shapes: Mask | None
    """The source colour's unshaded cells, if they outweigh the stop. Then they are what `match` goes by."""


def find_gradient(proxy: Proxy, ink: HueInk) -> DrawnGradient | None:
    """Find the drawn gradient that leads from the ink to another colour, if the picture has one."""
    has_grain = is_photographed(proxy)
    if has_grain and _has_texture(proxy):
        return None
    pieces = label_components(proxy.visible & (local_range(proxy.colors).max(axis=0) <= GRADIENT.max_slope))
    shaded, reading = _shaded_cells(proxy, pieces), proxy.read(ink)
    if np.count_nonzero(shaded & (reading.distance >= NEAR_DISTANCE)) < GRADIENT.min_area:
        return None
    if (stops := find_stops(proxy.colors[:, shaded], ink, has_grain=has_grain)) is None:
        return None
    places = stops.places(proxy.colors)
    if has_grain and (places >= 0)[shaded & (reading.amount > MIN_CHROMA)].mean() < GRADIENT.min_explained:
        return None

    clear = reading.clear & proxy.visible
    body = _follow_gradient(pieces * shaded, clear, places) & ~_find_plateaus(proxy, clear, places)
    is_shape = (np.bincount(pieces.ravel()) >= GRADIENT.min_area).take(pieces) & (pieces > 0)
    other_shapes = is_shape & ~body & ~clear & (reading.amount > MIN_CHROMA)
    rims = _has_nearby_hue(reading, places >= 0, GRADIENT.grainy_slack if has_grain else GRADIENT.hue_slack)
    rims &= proxy.visible & ~dilate(other_shapes, MATTE_REACH)
    cells = _add_neighbours(body, rims | clear)
    cells |= dilate(cells, MATTE_REACH) & dilate(~proxy.visible)  # A partly clear cell has no true colour.

    are_larger = np.count_nonzero(clear & ~shaded) > np.count_nonzero(clear & shaded)
    return DrawnGradient(stops, cells, clear & ~shaded if are_larger else None)


def _has_texture(proxy: Proxy) -> bool:
    """Return whether there is coarser detail than the faint grain that dithering and JPEG give a gradient."""
    far_from_edges = erode(proxy.smooth, GRADIENT.ringing)
    rough = np.count_nonzero(far_from_edges & (proxy.bend > GRADIENT.dither_bend))
    return bool(rough >= GRADIENT.max_rough * np.count_nonzero(far_from_edges & proxy.grainy))


def _shaded_cells(proxy: Proxy, pieces: Indices) -> Mask:
    """Find the cells of those pieces in which the colour varies."""
    inside = pieces > 0
    some_color = np.zeros((3, pieces.max() + 1), np.int16)
    some_color[:, pieces[inside]] = proxy.colors[:, inside]
    differs = np.abs(proxy.colors - some_color[:, pieces]).max(axis=0) >= GRADIENT.min_range
    return _pieces_holding(pieces, differs)


def _follow_gradient(pieces: Indices, clear: Mask, places: Floats) -> Mask:
    """Find the pieces that start from the source colour, those that take up where one left off, and those within."""
    sizes = np.bincount(pieces.ravel())
    fits = np.bincount(pieces[places >= 0], minlength=len(sizes)) > GRADIENT.min_matching * sizes
    candidates = fits.take(pieces) & (pieces > 0) & (places >= 0)
    body = _pieces_holding(pieces, candidates & clear)
    gap = round(GRADIENT.max_gap * max(pieces.shape)) + 2 * MATTE_REACH
    for _ in range(GRADIENT.max_gaps):
        known = body & (places >= 0)
        least, most = erode(np.where(known, places, 2), gap), dilate(np.where(known, places, -1), gap)
        continues = (least - GRADIENT.max_jump <= places) & (places <= most + GRADIENT.max_jump)
        joining = _pieces_holding(pieces, candidates & ~body & continues)
        if not joining.any():
            break
        body |= joining
    outside = parts_touching(~body, border_of(body.shape))
    return body | _pieces_holding(pieces, candidates & ~outside)


def _find_plateaus(proxy: Proxy, clear: Mask, places: Floats) -> Mask:
    """Find flat shapes in one of the gradient's middle colours, which have no edge where they cross that colour."""
    cores = erode(proxy.flat, 4) & ~clear & (places >= 0) & (places < GRADIENT.near_end)
    return dilate(cores, 5)


def _has_nearby_hue(reading: Reading, on_the_way: Mask, slack: int) -> Mask:
    """Find the gradient's own colours, and their blends with black and white. Brown lettering on red is neither."""
    distance = reading.distance.astype(np.int16)
    least = erode(np.where(on_the_way, distance, 2 * 255), GRADIENT.max_rim)
    most = dilate(np.where(on_the_way, distance, -255), GRADIENT.max_rim)
    return (least - slack <= distance) & (distance <= most + slack) & (reading.amount > 0)


def _add_neighbours(body: Mask, alike: Mask) -> Mask:
    """Add the soft edges, thin strokes and red shapes close by, which must share the matte or show a seam."""
    return parts_touching(dilate(body | alike, MATTE_REACH + 1), body) & (body | alike)


def _pieces_holding(pieces: Indices, cells: Mask) -> Mask:
    """Select all of each numbered piece that holds one of the cells."""
    holds = np.bincount(pieces[cells], minlength=pieces.max() + 1) > 0
    holds[0] = False
    return holds.take(pieces)
