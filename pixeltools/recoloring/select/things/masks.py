"""Tidying the model's masks."""

import numpy as np

from pixeltools.arrays.grids import label_components
from pixeltools.arrays.pixels import Mask

from .photo import Bounds

_SMALL_PART = 0.02  # of the mask
_SMALL_HOLE = 0.01  # of the mask
_ALIKE_SHARE = 0.6  # of a hole


def bounds_of(cells: Mask) -> Bounds:
    rows, columns = (np.flatnonzero(cells.any(axis=axis)).tolist() for axis in (1, 0))
    return columns[0], rows[0], columns[-1] + 1, rows[-1] + 1


def cells_within(bounds: Bounds, shape: tuple[int, ...]) -> Mask:
    left, top, right, bottom = bounds
    cells = np.zeros(shape, bool)
    cells[top:bottom, left:right] = True
    return cells


def remove_small_parts(cells: Mask, kept: Mask | None = None) -> Mask:
    """Drop the small connected parts, except those that reach into `kept`."""
    parts = label_components(cells, diagonal=True)
    sizes = np.bincount(parts[cells], minlength=1)
    is_kept = sizes >= _SMALL_PART * sizes.sum()
    if kept is not None:
        is_kept[parts[kept]] = True
    result: Mask = is_kept.take(parts) & cells
    return result


def fill_small_holes(cells: Mask, is_alike: Mask) -> Mask:
    """Fill the small holes that are mostly `is_alike`. A gap that shows the background is not."""
    holes = label_components(~cells)
    sizes = np.bincount(holes.ravel())
    alike = np.bincount(holes[is_alike], minlength=len(sizes))
    result: Mask = cells | ((sizes < _SMALL_HOLE * sizes[0]) & (alike > _ALIKE_SHARE * sizes)).take(holes)
    return result
