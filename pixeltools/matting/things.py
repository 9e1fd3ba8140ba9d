"""The matte of a thing that the model outlined. That outline is a few cells off, so it first moves to the edge."""

import numpy as np

from pixeltools.arrays.grids import dilate, erode, local_sum
from pixeltools.arrays.pixels import Floats, Mask

from .color_lines import ColorLines, EdgeSides, FitSettings, fit_color_lines
from .photographed import ColorLineMatte, edge_cells
from .proxy import Proxy

_MODEL_ERROR, _STRAY_HAIRS = 2, 7  # cells
_STRAY_SHARE = 0.08  # of the hair's width
_OWN_WEIGHT = 24  # A cell counts this much more in the blur, so that a thin strap survives it.
_STEEPNESS, _STEEPEST = 1.1, 5
_NOISE = 10  # levels. An edge as faint as white on white is better left where the model drew it.
_SNAPPING = FitSettings((1, 1, 2, 2, 4), _NOISE)
_EDGE = FitSettings(noise=_NOISE)
_HAIR = FitSettings((1, 1, 2, 4, 8, 8), _NOISE)


def thing_matte(proxy: Proxy, cells: Mask, hair: Mask, skin: Mask) -> ColorLineMatte:
    """Make the matte of a thing's `cells`. Around `hair` it looks further out and in. It never grows onto `skin`."""
    skin = erode(dilate(skin, 2), 2)  # With its nails.
    cells = _snap_to_edges(proxy, cells) & (cells | ~skin)
    reach = int(np.clip(_STRAY_SHARE * np.count_nonzero(hair & cells) ** 0.5, 2, _STRAY_HAIRS))
    fuzzy = dilate(hair & cells, reach)
    inside = erode(cells) & ~(fuzzy & ~erode(cells, reach - 1))
    possible = dilate(cells) | (fuzzy & dilate(cells, reach) & ~skin)
    least = inside * np.uint8(255)
    most = np.where(possible, np.uint8(255), (dilate(cells, 2) & ~skin) * np.uint8(127))
    edge, prior = edge_cells(least, most), _smooth_outline(cells, proxy.step)
    lines = fit_color_lines(proxy, EdgeSides(cells, ~cells), prior, edge, _EDGE)
    if (is_fuzzy := fuzzy.take(edge)).any():
        # The rim of a head of hair is half background. A thin lock has nothing but rim.
        is_thin = cells & ~dilate(erode(cells, 3), _STRAY_HAIRS + 1)
        sides = EdgeSides(erode(cells, 2) | is_thin, ~dilate(cells, 3))
        wide = fit_color_lines(proxy, sides, prior.clip(0, 1), edge, _HAIR)
        lines = ColorLines._make(np.where(is_fuzzy, far, near) for far, near in zip(wide, lines, strict=True))
    return ColorLineMatte(proxy.step, least, most, lines)


def _snap_to_edges(proxy: Proxy, cells: Mask) -> Mask:
    """Move each cell near the outline to the side whose colour it has."""
    band = np.flatnonzero(dilate(cells, _MODEL_ERROR) & ~erode(cells, _MODEL_ERROR))
    lines = fit_color_lines(proxy, EdgeSides(cells, ~cells), _smooth_outline(cells, 1), band, _SNAPPING)
    snapped = cells.copy()
    shares = (lines.slope * proxy.colors.reshape(3, -1)[:, band]).sum(axis=0) + lines.offset
    snapped.ravel()[band] = shares > 0.5
    return snapped


def _smooth_outline(cells: Mask, step: int) -> Floats:
    """Return shares without the grid's steps. They run past 0 and 1, so that the edge between two cells stays sharp."""
    weighted = local_sum(local_sum(cells, 2) + _OWN_WEIGHT * cells, 1)
    blurred = weighted / np.float32(3**2 * (5**2 + _OWN_WEIGHT))
    return (blurred - 0.5) * _STEEPNESS * min(1 + step, _STEEPEST) + 0.5
