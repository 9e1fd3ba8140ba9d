"""Fading a change out where no edge ends the changed thing, as on a blushing apple."""

import numpy as np

from pixeltools.arrays.grids import dilate, erode, local_sum
from pixeltools.arrays.pixels import Bytes, Indices, Mask
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.tuning import TuningTable

from .analysis import Analysis
from .joining import border_likeness
from .segmentation import color_distance, features_of


class FeatheringThresholds(TuningTable):
    faint_edge: float = 0.045  # `color_distance` across a border that the change fades over
    min_likeness: float = 0.15  # `border_likeness`, which will also do,
    min_saturation: float = 0.85  # with this share of the thing's. Skin that the network missed has less.
    max_person: float = 0.15  # the network's likelihood, in a cell that it fades into
    reach: int = 25  # cells
    grain: float = 0.02  # `color_distance` between two cells, which costs nothing
    full_loss: float = 0.2  # `color_distance` beyond that, summed on the way, which ends the fade
    sharp_edge: int = 40  # levels within five cells. Coverage is blurred where the picture has less.


FEATHER = FeatheringThresholds()


def feather(analysis: Analysis, chosen: Mask, inside: Mask, spared: Mask) -> Bytes:
    """Return each cell's coverage. `inside` holds the photographed cells of the `chosen` segments."""
    if not inside.any():
        return np.zeros(inside.shape, np.uint8)
    segments = analysis.segments
    # A segment that does not touch them is open too. The fade reaches it only through one that does.
    is_open = segments.edge_toward(chosen) < FEATHER.faint_edge
    is_alike = segments.mean_toward(chosen, border_likeness(analysis)) > FEATHER.min_likeness
    contact = np.maximum(segments.along_borders(chosen), 1)
    neighbours = segments.along_borders(analysis.saturation * chosen) / contact
    is_open |= is_alike & (analysis.saturation > FEATHER.min_saturation * neighbours)
    cells = segments.on_grid(is_open) & ~spared & (analysis.person_likelihood < FEATHER.max_person)
    return _blur_soft_edges(analysis.proxy, _fade_out(analysis.proxy, inside, cells), spared)


def _fade_out(proxy: Proxy, inside: Mask, open_cells: Mask) -> Bytes:
    """Let coverage fall with geodesic distance through the open cells: the faster, the more they differ."""
    coverage: Bytes = inside * np.uint8(255)
    open_cells = open_cells & ~inside & dilate(inside, FEATHER.reach)
    if not (dilate(inside) & open_cells).any():
        return coverage
    steps = []
    for near, far in ((np.s_[:-1, :], np.s_[1:, :]), (np.s_[:, :-1], np.s_[:, 1:])):
        is_step = (open_cells[near] & (open_cells | inside)[far]) | (open_cells[far] & inside[near])
        is_step &= ~(proxy.flat[near] & proxy.flat[far])
        change = color_distance(*(features_of(proxy.colors[:, *side][:, is_step]) for side in (near, far)))
        loss = np.full(is_step.shape, 255, np.uint8)
        lost = (change - FEATHER.grain).clip(0) / FEATHER.full_loss + 1 / FEATHER.reach
        loss[is_step] = 255 * np.minimum(lost, 1)
        steps += [(near, far, loss), (far, near, loss)]
    for _ in range(FEATHER.reach):
        for start, end, loss in steps:
            np.maximum(coverage[end], np.maximum(coverage[start], loss) - loss, out=coverage[end])
    return coverage


def _blur_soft_edges(proxy: Proxy, coverage: Bytes, spared: Mask) -> Bytes:
    """Blur the coverage so that it is no sharper than the picture."""
    sharp, fully_soft = FEATHER.sharp_edge, FEATHER.sharp_edge // 2
    contrast = (dilate(proxy.colors, 2) - erode(proxy.colors, 2)).max(axis=0)
    contrast = dilate(contrast, 3)  # The blur must not reach across a sharp edge.
    softness = np.minimum(_local_mean(sharp - np.minimum(contrast, sharp), 1), fully_soft)
    softness[proxy.flat] = 0
    blurred = _local_mean(_local_mean(coverage, 3), 3)
    mixed: Indices = (blurred * softness + coverage * (fully_soft - softness)) // fully_soft
    mixed[spared] = 0
    return mixed.astype(np.uint8)


def _local_mean(grid: Bytes | Indices, radius: int) -> Indices:
    width = 2 * radius + 1
    return local_sum(grid, radius) // (width * width)
