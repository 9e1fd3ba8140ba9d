"""Neighbourhood operations on small 2-D arrays. scipy has them, but is slow to import."""

import numpy as np

from .pixels import Array, Floats, Indices, Mask


def dilate(grid: Array, radius: int = 1, pick: np.ufunc = np.maximum) -> Array:
    """Return the largest value within `radius` of each cell, or the smallest with `pick=np.minimum`."""
    for _ in range(radius):
        rows = grid.copy()
        pick(grid[..., 1:, :], grid[..., :-1, :], out=rows[..., 1:, :])
        pick(rows[..., :-1, :], grid[..., 1:, :], out=rows[..., :-1, :])
        grid = rows.copy()
        if grid.shape[-1] > 1:
            # One long run is several times faster than many short rows. It wraps, so the ends are redone.
            flat, line = grid.reshape(-1), rows.reshape(-1)
            pick(line[1:], line[:-1], out=flat[1:])
            pick(flat[:-1], line[1:], out=flat[:-1])
            pick(rows[..., 0], rows[..., 1], out=grid[..., 0])
            pick(rows[..., -1], rows[..., -2], out=grid[..., -1])
    return grid


def erode(grid: Array, radius: int = 1) -> Array:
    """Return the smallest value within `radius` of each cell."""
    return dilate(grid, radius, np.minimum)


def local_range(grid: Array) -> Array:
    """Return the largest minus the smallest value of each 3×3 neighbourhood."""
    difference: Array = dilate(grid) - erode(grid)
    return difference


def local_sum(grid: Array, radius: int) -> Indices:
    """Sum the square around each cell, as uint16. The edge cells repeat outward."""
    total = np.pad(grid, radius, mode="edge").astype(np.uint16)
    height, width = grid.shape
    rows = total[:height].copy()
    for shift in range(1, 2 * radius + 1):
        rows += total[shift : shift + height]
    total = rows[:, :width].copy()
    for shift in range(1, 2 * radius + 1):
        total += rows[:, shift : shift + width]
    return total


def resize_bilinear(grid: Array, height: int, width: int) -> Floats:
    """Resize the last two axes, as float32: halve as often as fits, then interpolate."""
    grid = grid.astype(np.float32)
    for axis, length in ((-2, height), (-1, width)):
        places = (np.arange(length) + 0.5) * grid.shape[axis] / length
        while grid.shape[axis] >= 2 * length:
            pairs = np.arange(0, grid.shape[axis], 2)
            grid = (grid.take(pairs, axis) + grid.take(pairs + 1, axis, mode="clip")) / 2
            places /= 2
        if grid.shape[axis] != length:
            before, fraction = np.divmod(np.maximum(places - 0.5, 0), 1)
            first, second = (grid.take(before.astype(int) + step, axis, mode="clip") for step in (0, 1))
            second -= first
            second *= fraction.astype(np.float32).reshape(-1, *[1] * (-1 - axis))
            grid = first + second
    return grid


def upsample_cells(grid: Array, step: int, rows: Indices, columns: Indices) -> Array:
    """Return the value of each pixel's cell, as `(rows, columns)`."""
    cell_rows = (rows // step).clip(0, len(grid) - 1)
    wide = grid[cell_rows[0] : cell_rows[-1] + 1].take(columns // step, axis=1, mode="clip")
    values: Array = wide.take(cell_rows - cell_rows[0], axis=0)
    return values


def label_components(mask: Mask, *, diagonal: bool = False) -> Indices:
    """Number the connected components of `mask` from 1, with 0 elsewhere. Numbers may be skipped."""
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(mask.shape)
    count = int(runs[-1, -1]) + 1
    runs *= mask

    contacts = [(np.s_[:-1, :], np.s_[1:, :])]
    slanted = [(np.s_[:-1, 1:], np.s_[1:, :-1]), (np.s_[:-1, :-1], np.s_[1:, 1:])]
    uppers, lowers = [], []
    for above, below in [*contacts, *(slanted if diagonal else [])]:
        first_touch = mask[above] & mask[below] & (starts[above] | starts[below])
        uppers.append(runs[above][first_touch])
        lowers.append(runs[below][first_touch])
    return label_graph(count, np.concatenate(uppers), np.concatenate(lowers)).take(runs)


def border_of(shape: tuple[int, ...]) -> Mask:
    """Return a mask of the outermost rows and columns."""
    border = np.ones(shape, bool)
    border[1:-1, 1:-1] = False
    return border


def parts_touching(mask: Mask, seeds: Mask) -> Mask:
    """Keep the 4-connected components of `mask` that hold a seed."""
    parts = label_components(mask)
    is_wanted = np.zeros(int(parts.max()) + 1, bool)
    is_wanted[parts[seeds & mask]] = True
    return is_wanted.take(parts)


def label_graph(count: int, upper: Indices, lower: Indices) -> Indices:
    """Label each of a graph's `count` nodes with the lowest node in its component. The edges are upper–lower."""
    parent: Indices = np.arange(count, dtype=np.int32)
    # Union-find over all contacts at once: hang the later root on the earlier, then flatten the trees.
    while len(upper):
        parent[np.maximum(upper, lower)] = np.minimum(upper, lower)
        parent = find_roots(parent)
        upper, lower = parent.take(upper), parent.take(lower)
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    return parent


def find_roots(parent: Indices) -> Indices:
    """Return the root of each node of a forest. A root is its own parent."""
    while ((grandparent := parent.take(parent)) != parent).any():
        parent = grandparent
    return parent
