"""From chosen surfaces to the planes that guide the matte."""

from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Indices, Mask
from ...grids import label, local_sum, shrunk, spread
from ...inks import NEAR, RELATED, VIVID, GreyInk, Ink, Reading
from ...proxy import Proxy
from ..source import Source
from .evidence import Evidence, related_cells

NEVER = 255
_LEAST_GREY_AMOUNT = 100  # Print merges with its page, since both are grey. Only the amount tells them apart.
_GREY_LOOKALIKE = 190  # The amount from which a shadow or a highlight passes for a grey ink.
_GREY_DETAIL = 32  # A pixel with this much less of a grey ink than its cell is a detail on it.
_FLOOR_MARGIN = 50  # The ink that a pixel needs, above its cell's, to stand out from a surface that stays.
_GLOW_MARGIN = 6  # The same for glow, above the chroma of the grey that it lies on.
_LEAST_BODY = 6  # cells
_BACKDROP_CELLS = 6
_GLOW_CELLS = 8
_NEAR_FLAT_CELLS = 10
_FEATHER_CELLS = 25
_FEATHER_PER_CELL = 255 // _FEATHER_CELLS  # Coverage lost, of 255.
_FEATHER_PER_LEVEL = 12  # More of it, for each level that the colour changes.
_FAINT_EDGE = 0.045  # `color_distance` across a border
_SHARP_EDGE = 40  # levels within five cells
_FULLY_SOFT = _SHARP_EDGE // 2  # An edge this many levels short of sharp gets all of the blur.
_GRAIN = 3  # levels


class Verdicts(NamedTuple):
    """`(rows, columns)` planes of the proxy."""

    chosen: Mask
    coverage: Bytes
    """Of the chosen objects that are photographed. It fades out where no edge ends them."""
    glow: Mask
    """Their colour on the greys around them."""
    sure_floor: Bytes
    """A pixel with more ink than this is part of a chosen object that is drawn."""
    floor: Bytes
    """Any other pixel needs more ink than this, or it belongs to a surface that stays."""
    spared: Mask
    """Skin, hair and things that were excepted, which no soft edge may enter."""


def verdicts_without_doubt(proxy: Proxy, ink: Ink) -> Verdicts:
    none = np.zeros(proxy.shape, np.uint8)
    return Verdicts(proxy.read(ink).clear & proxy.visible, none, none > 0, none + NEVER, none, none > 0)


def verdicts_on(evidence: Evidence, source: Source, surfaces: Mask, spared: Mask) -> Verdicts:
    """`surfaces` are the chosen ones, and `spared` the cells that must stay."""
    proxy, ink = evidence.proxy, source.ink
    cells = proxy.read(ink)
    chosen = evidence.surfaces.on_grid(surfaces) & ~spared
    if isinstance(ink, GreyInk):
        chosen &= cells.amount > _LEAST_GREY_AMOUNT
    photographed = _photographed_objects(proxy, cells, chosen)
    drawn = chosen & ~photographed
    sure_floor = _sure_floor(proxy, ink, cells, drawn)
    glow = np.zeros_like(chosen) if isinstance(ink, GreyInk) else _glow(evidence, cells, photographed, spared)
    settled = spread(spared | _without_thin_parts(proxy, photographed | glow))
    if isinstance(ink, GreyInk):
        floor = _grey_floor(evidence, cells, ~surfaces)
        floor[settled] = NEVER
        # A flat backdrop of the colour runs right up to whatever stands before it, however that is spared.
        floor[spread(proxy.flat & cells.clear & drawn, _BACKDROP_CELLS)] = 0
    else:
        floor = _hue_floor(evidence, ink, cells, ~surfaces)
        floor[_drawn_objects(proxy, drawn)] = 0
        floor[settled] = NEVER
    if source.own and not source.is_flat:
        floor[:] = NEVER  # The own version is the colour of large surfaces, not of specks.
    edgeless = evidence.surfaces.on_grid(evidence.surfaces.edge_toward(surfaces) < _FAINT_EDGE)
    coverage = _evened(proxy, _feathered(proxy, photographed, edgeless & ~spared), spared)
    return Verdicts(chosen, coverage, glow, sure_floor, floor, spared)


def _photographed_objects(proxy: Proxy, cells: Reading, chosen: Mask) -> Mask:
    """Chosen objects that the proxy shows well. Flat art and fine detail are left to the picture's own pixels."""
    objects = label(spread(chosen, 2))  # Parts this close must share a matte, or there would be a seam.
    count = int(objects.max()) + 1

    def cells_of_each(mask: Mask) -> Indices:
        return np.bincount(objects[mask], minlength=count)

    body = shrunk(chosen) & proxy.smooth
    size, grainy = cells_of_each(body), cells_of_each(body & proxy.grainy)
    is_grainy = (grainy >= _LEAST_BODY) & (grainy > 0.2 * size)
    is_airbrushed = cells_of_each(body & proxy.even & (cells.distance < 8)) > 0.6 * size
    is_airbrushed &= cells_of_each(chosen & spread(proxy.flat, 3)) > 0
    result: Mask = (is_grainy & ~is_airbrushed).take(objects) & chosen
    return result


def _drawn_objects(proxy: Proxy, unphotographed: Mask) -> Mask:
    """Those with a body, and thin parts near flat colour. A neighbour's floor must not reach into them."""
    near_flat = spread(proxy.flat & unphotographed, _NEAR_FLAT_CELLS)
    result: Mask = spread(shrunk(unphotographed) | (unphotographed & near_flat))
    return result


def _without_thin_parts(proxy: Proxy, inside: Mask) -> Mask:
    """A strap or a stroke that is finer than the cells needs the picture's own pixels too."""
    radius = min(proxy.step - 1, 1)
    result: Mask = inside & spread(shrunk(inside, radius), radius)
    return result


def _glow(evidence: Evidence, cells: Reading, inside: Mask, spared: Mask) -> Mask:
    """An object's colour also lies on the greys around it: as glare, as blur, and as JPEG's ringing."""
    if not inside.any():
        return inside
    chroma = np.ptp(evidence.colors, axis=0)
    is_grey = chroma < 0.2 * evidence.brightness + _GLOW_MARGIN
    least_amount = np.where(is_grey, chroma + _GLOW_MARGIN, NEVER).astype(np.uint8)
    least_amount[evidence.surfaces.sizes < _LEAST_BODY] = _GLOW_MARGIN
    # Beside white, JPEG's overshoot clips a channel, which turns the hue.
    is_ringing = spread(inside, 2) & (evidence.proxy.colors.max(axis=0) == 255) & (cells.distance < RELATED)
    has_hue = (cells.distance < NEAR) | is_ringing
    glow = has_hue & (cells.amount > evidence.surfaces.on_grid(least_amount)) & ~spared & ~inside

    reached = inside
    for _ in range(_GLOW_CELLS):
        reached = reached | (spread(reached) & glow)
    # What goes on further is a pale thing in its own right.
    parts = label(glow)
    sizes = np.bincount(parts.ravel())
    goes_on = np.bincount(parts[glow & ~reached], minlength=len(sizes)) > sizes / 4
    result: Mask = reached & glow & (~goes_on.take(parts) | spread(inside))
    return result


def _with_shading(evidence: Evidence, staying: Mask) -> Mask:
    """The surfaces that stay and keep their own shadows and grain, however much those look like the ink."""
    surfaces = evidence.surfaces
    # Lettering and fine patterns average to a third colour in the proxy, but have no grain.
    has_body = surfaces.sizes * surfaces.mean(evidence.proxy.grainy) > 8
    result: Mask = staying & ~evidence.is_flat & has_body
    return result


def _grey_floor(evidence: Evidence, cells: Reading, staying: Mask) -> Bytes:
    """Any colour can be shaded to black or lit to white."""
    shaded = evidence.surfaces.on_grid(_with_shading(evidence, staying))
    covered: Mask = spread(shaded & evidence.proxy.smooth & (cells.amount > _GREY_LOOKALIKE), 2)
    return covered * np.uint8(NEVER)


def _hue_floor(evidence: Evidence, ink: Ink, cells: Reading, staying: Mask) -> Bytes:
    """On a near miss, a pixel must stand out from its cell. On a neighbouring colour, being vivid will also do."""
    proxy, surfaces, means = evidence.proxy, evidence.surfaces, evidence.read(ink)
    shaded = _with_shading(evidence, staying)
    hosts = surfaces.on_grid(shaded & (means.amount >= 10)) & related_cells(proxy, cells)
    # On an edge of an unrelated surface, the ink's hue comes from what lies across that edge.
    hosts &= proxy.smooth | surfaces.on_grid(means.distance < RELATED)
    near_miss = np.minimum(cells.amount, NEVER - _FLOOR_MARGIN) + _FLOOR_MARGIN
    neighbour = np.minimum(near_miss, round(VIVID * ink.full_amount))
    floor = np.where(surfaces.on_grid(means.distance < NEAR), near_miss, neighbour)
    floor[~hosts] = 0
    result: Bytes = spread(floor, 2)
    return result


def _sure_floor(proxy: Proxy, ink: Ink, cells: Reading, drawn: Mask) -> Bytes:
    """The pale parts of drawn objects, which would not change by themselves."""
    pale = drawn & proxy.smooth & ~cells.clear & (cells.distance < NEAR)
    if isinstance(ink, GreyInk):
        # A flat grey is a shape of its own, and so is a detail that is unlike its cell.
        shading = pale & shrunk(proxy.smooth) & ~spread(proxy.flat)
        least_amount = np.maximum(cells.amount, _GREY_DETAIL) - _GREY_DETAIL
        return np.where(shading, least_amount, NEVER).astype(np.uint8)
    others = related_cells(proxy, cells) & proxy.smooth & ~drawn
    sure: Mask = pale | (spread(pale, 2) & ~spread(others, 2))
    return ~sure * np.uint8(NEVER)


def _feathered(proxy: Proxy, inside: Mask, edgeless: Mask) -> Bytes:
    """Coverage that fades into the `edgeless` cells, by geodesic distance: the faster, the more they differ."""
    coverage: Bytes = inside * np.uint8(255)
    if not (spread(inside) & edgeless & ~inside).any():
        return coverage
    is_closed = ~(inside | edgeless)
    steps = []
    for near, far in ((np.s_[:-1, :], np.s_[1:, :]), (np.s_[:, :-1], np.s_[:, 1:])):
        first, second = proxy.colors[:, *near], proxy.colors[:, *far]
        change = (np.maximum(first, second) - np.minimum(first, second)).max(axis=0, initial=_GRAIN) - _GRAIN
        loss = np.minimum(change * np.uint16(_FEATHER_PER_LEVEL) + _FEATHER_PER_CELL, 255).astype(np.uint8)
        loss[is_closed[near] | is_closed[far] | (proxy.flat[near] & proxy.flat[far])] = 255
        steps += [(near, far, loss), (far, near, loss)]
    for _ in range(_FEATHER_CELLS):
        for start, end, loss in steps:
            np.maximum(coverage[end], np.maximum(coverage[start], loss) - loss, out=coverage[end])
    return coverage


def _evened(proxy: Proxy, coverage: Bytes, spared: Mask) -> Bytes:
    """Coverage that is no sharper than the picture. Where that has a faint edge or none, it is blurred."""
    if not coverage.any():
        return coverage
    contrast = (spread(proxy.colors, 2) - shrunk(proxy.colors, 2)).max(axis=0)
    contrast = spread(contrast, 3)  # The blur must not reach across a sharp edge.
    softness = _local_mean(_SHARP_EDGE - np.minimum(contrast, _SHARP_EDGE), 1)
    softness = np.minimum(softness, _FULLY_SOFT)
    softness[proxy.flat] = 0
    blurred = _local_mean(_local_mean(coverage, 3), 2)
    mixed = (blurred * softness + coverage * (_FULLY_SOFT - softness)) // _FULLY_SOFT
    mixed[spared] = 0
    return mixed.astype(np.uint8)


def _local_mean(grid: Bytes | Indices, radius: int) -> Indices:
    width = 2 * radius + 1
    return local_sum(grid, radius) // (width * width)
