"""The planes that guide the matte, made from the chosen segments."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import dilate, erode, label_components
from pixeltools.arrays.pixels import Bytes, Indices, Mask
from pixeltools.color.inks import LIMIT_DISTANCE, NEAR_DISTANCE, RELATED_DISTANCE, VIVID_AMOUNT, Ink, Reading
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.source import Source
from pixeltools.recoloring.tuning import TuningTable

from .analysis import Analysis, related_cells
from .feathering import feather
from .names import MISLEADING

NEVER = 255


class GuideThresholds(TuningTable):
    min_body: int = 6  # grainy cells, for an object to be photographed,
    min_grainy_share: float = 0.2  # and their share of it
    max_airbrushed_share: float = 0.6  # of it, that is evenly shaded in the ink's very hue
    airbrushed_distance: int = 8  # ink distance
    near_flat: int = 10  # cells, within which a thin part is drawn

    min_shaded_area: int = 8  # grainy cells, for a segment that stays to keep its lookalike shadows,
    min_shaded_amount: int = 10  # and its amount of ink
    floor_margin: int = 50  # ink that a pixel needs, above its cell's, to stand out from such a segment
    max_specks: int = 60  # cells. A photo with no more of the colour has none,
    paper_level: int = 200  # unless most lie beside flat colour, or on paper that is paler than this,
    vivid_speck: float = 0.5  # or a pixel holds this share of the ink

    glow_reach: int = 8  # cells
    glow_margin: int = 6  # levels of chroma, above that of the grey that it lies on
    max_grey_saturation: float = 0.2
    max_glow_person: float = 0.3  # the network's likelihood, on the rim of skin
    dark_level: int = 40  # Under this, a segment of any colour can hold a glow,
    dark_glow: float = 1.3  # of this many times its own chroma
    sliver_smoothness: float = 0.15  # share of its cells not on an edge, under which a segment can be glow
    max_speck_area: int = 6  # cells, under which it can too
    max_glow_beyond: float = 0.25  # share of a glow that lies out of reach

    min_grey_amount: int = 100  # Print merges with its page, and only the amount tells them apart.
    grey_lookalike: int = 190  # amount from which a shadow or a highlight passes for a grey ink
    grey_detail: int = 32  # A pixel with this much less of a grey ink than its cell is a detail on it.
    backdrop_reach: int = 6  # cells


GUIDES = GuideThresholds()


class Guides(NamedTuple):
    """What the selection tells the matte, as `(rows, columns)` planes of the proxy."""

    chosen: Mask
    coverage: Bytes
    """The coverage of the chosen objects that are photographed. It fades out where no edge ends them."""
    glow: Mask
    """Their colour on the greys around them."""
    sure_floor: Bytes
    """A pixel with more ink than this is part of a chosen object that is drawn."""
    floor: Bytes
    """Any other pixel needs more ink than this, or it belongs to a segment that stays."""
    spared: Mask
    """Skin, hair and things that were excepted, which no soft edge may enter."""


def make_flat_guides(proxy: Proxy, ink: Ink) -> Guides:
    """Make the guides for flat art, in which a pixel's colour alone decides."""
    none = np.zeros(proxy.shape, np.uint8)
    return Guides(proxy.read(ink).clear & proxy.visible, none, none > 0, none + NEVER, none, none > 0)


def make_guides(analysis: Analysis, source: Source, segments: Mask, spared: Mask) -> Guides:
    """Make the guides for the chosen `segments`, less the `spared` cells."""
    proxy, ink = analysis.proxy, source.ink
    cells = proxy.read(ink)
    chosen = analysis.segments.on_grid(segments) & ~spared
    if not ink.has_hue:
        chosen &= cells.amount > GUIDES.min_grey_amount
    photographed = _photographed_objects(proxy, cells, chosen)
    drawn = chosen & ~photographed
    sure_floor = _sure_floor(proxy, ink, cells, drawn)
    if ink.has_hue:
        glow = _find_glow(analysis, ink, cells, photographed, spared)
        floor = _hue_floor(analysis, ink, cells, ~segments)
        floor[_drawn_objects(proxy, drawn)] = 0
        floor[dilate(spared | _remove_thin_parts(proxy, photographed | glow))] = NEVER
    else:
        glow, floor = np.zeros_like(chosen), _grey_floor(analysis, cells, ~segments)
        floor[dilate(spared | _remove_thin_parts(proxy, photographed))] = NEVER
        # A flat backdrop of the colour runs right up to whatever stands before it, however that is spared.
        floor[dilate(proxy.flat & cells.clear & drawn, GUIDES.backdrop_reach)] = 0
    if source.own_version and not source.is_flat:
        floor[:] = NEVER  # The own version is the colour of large segments, not of specks.
    elif source.name in MISLEADING and not source.own_version:
        floor[~dilate(proxy.flat & cells.clear, GUIDES.near_flat)] = NEVER  # Only artwork uses CSS's colour.
    coverage = feather(analysis, segments, photographed, spared)
    return Guides(chosen, coverage, glow, sure_floor, floor, spared & ~glow)


def _photographed_objects(proxy: Proxy, cells: Reading, chosen: Mask) -> Mask:
    """Find the chosen objects that the proxy shows well. Flat art and fine detail are left to the picture's pixels."""
    # Parts this close must share a matte, or there would be a seam.
    objects = label_components(dilate(chosen, 2))
    count = int(objects.max()) + 1

    def cells_of_each(mask: Mask) -> Indices:
        return np.bincount(objects[mask], minlength=count)

    body = erode(chosen) & proxy.smooth
    size, grainy = cells_of_each(body), cells_of_each(body & proxy.grainy)
    is_grainy = (grainy >= GUIDES.min_body) & (grainy > GUIDES.min_grainy_share * size)
    evenly_shaded = cells_of_each(body & proxy.even & (cells.distance < GUIDES.airbrushed_distance))
    is_airbrushed = evenly_shaded > GUIDES.max_airbrushed_share * size
    is_airbrushed &= cells_of_each(chosen & dilate(proxy.flat, 3)) > 0
    return (is_grainy & ~is_airbrushed).take(objects) & chosen


def _drawn_objects(proxy: Proxy, unphotographed: Mask) -> Mask:
    """Find the objects with a body, and thin parts near flat colour. A neighbour's floor must not reach into them."""
    near_flat = dilate(proxy.flat & unphotographed, GUIDES.near_flat)
    return dilate(erode(unphotographed) | (unphotographed & near_flat))


def _remove_thin_parts(proxy: Proxy, inside: Mask) -> Mask:
    """Leave out the straps and strokes that are finer than the cells, which need the picture's own pixels."""
    radius = min(proxy.step - 1, 1)
    return inside & dilate(erode(inside, radius), radius)


def _find_glow(analysis: Analysis, ink: Ink, cells: Reading, inside: Mask, spared: Mask) -> Mask:
    """Find an object's colour on the greys around it: its glare, its blur, and JPEG's ringing."""
    if not inside.any():
        return inside
    chroma = analysis.chroma
    is_grey = chroma < GUIDES.max_grey_saturation * analysis.brightness + GUIDES.glow_margin
    least_amount = np.where(is_grey, chroma + GUIDES.glow_margin, NEVER).astype(np.uint8)
    is_dark = analysis.brightness < GUIDES.dark_level  # A backdrop shows between dark hairs.
    least_amount[is_dark] = GUIDES.dark_glow * chroma[is_dark] + GUIDES.glow_margin
    spared = spared | (dilate(spared) & (analysis.person_likelihood > GUIDES.max_glow_person))
    spared &= ~analysis.segments.on_grid(is_dark & analysis.is_person)
    is_sliver = (analysis.smooth_share < GUIDES.sliver_smoothness) & (
        analysis.read(ink).distance < LIMIT_DISTANCE
    )
    least_amount[is_sliver | (analysis.segments.sizes < GUIDES.max_speck_area)] = GUIDES.glow_margin
    # Beside white, JPEG's overshoot clips a channel, which turns the hue.
    is_ringing = (
        dilate(inside, 2) & (analysis.proxy.colors.max(axis=0) == 255) & (cells.distance < RELATED_DISTANCE)
    )
    has_hue = (cells.distance < NEAR_DISTANCE) | is_ringing
    glow = has_hue & (cells.amount > analysis.segments.on_grid(least_amount)) & ~spared & ~inside

    reached = inside
    for _ in range(GUIDES.glow_reach):
        reached = reached | (dilate(reached) & glow)
    # What goes on further is a pale thing in its own right.
    parts = label_components(glow)
    sizes = np.bincount(parts.ravel())
    goes_on = np.bincount(parts[glow & ~reached], minlength=len(sizes)) > GUIDES.max_glow_beyond * sizes
    result: Mask = reached & glow & (~goes_on.take(parts) | dilate(inside))
    return result


def _shaded_segments(analysis: Analysis, staying: Mask) -> Mask:
    """Find the segments that stay and keep their own shadows and grain, however much those look like the ink."""
    segments = analysis.segments
    # Lettering and fine patterns average to a third colour in the proxy, but have no grain.
    has_body = segments.sizes * segments.mean(analysis.proxy.grainy) > GUIDES.min_shaded_area
    return staying & ~analysis.is_flat & has_body


def _grey_floor(analysis: Analysis, cells: Reading, staying: Mask) -> Bytes:
    """Bar the shadows and highlights of the segments that stay, which pass for black or white."""
    shaded = analysis.segments.on_grid(_shaded_segments(analysis, staying))
    covered: Mask = dilate(shaded & analysis.proxy.smooth & (cells.amount > GUIDES.grey_lookalike), 2)
    return covered * np.uint8(NEVER)


def _hue_floor(analysis: Analysis, ink: Ink, cells: Reading, staying: Mask) -> Bytes:
    """Return the ink that a pixel needs on a segment that stays.

    On a near miss, it must stand out from its cell. On a neighbouring colour, being vivid will also do.
    """
    proxy, segments, means = analysis.proxy, analysis.segments, analysis.read(ink)
    shaded = _shaded_segments(analysis, staying) & (means.amount >= GUIDES.min_shaded_amount)
    hosts = segments.on_grid(shaded) & related_cells(proxy, cells)
    # On an edge of an unrelated segment, the ink's hue comes from what lies across that edge.
    hosts &= proxy.smooth | segments.on_grid(means.distance < RELATED_DISTANCE)
    near_miss = np.minimum(cells.amount, NEVER - GUIDES.floor_margin) + GUIDES.floor_margin
    neighbour = np.minimum(near_miss, round(VIVID_AMOUNT * ink.full_amount))
    floor = np.where(segments.on_grid(means.distance < NEAR_DISTANCE), near_miss, neighbour)
    floor[~hosts] = 0
    return dilate(floor, 2)


def _sure_floor(proxy: Proxy, ink: Ink, cells: Reading, drawn: Mask) -> Bytes:
    """Find the pale parts of drawn objects, which would not change by themselves."""
    pale = drawn & proxy.smooth & ~cells.clear & (cells.distance < NEAR_DISTANCE)
    if not ink.has_hue:
        # A flat grey is a shape of its own, and so is a detail that is unlike its cell.
        shading = pale & erode(proxy.smooth) & ~dilate(proxy.flat)
        least_amount = np.maximum(cells.amount, GUIDES.grey_detail) - GUIDES.grey_detail
        return np.where(shading, least_amount, NEVER).astype(np.uint8)
    others = related_cells(proxy, cells) & proxy.smooth & ~drawn
    sure: Mask = pale | (dilate(pale, 2) & ~dilate(others, 2))
    return ~sure * np.uint8(NEVER)
