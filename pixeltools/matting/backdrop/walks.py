"""Walking outward over a picture. A place is a flat index, so the cost follows the edges and not the area."""

from collections.abc import Callable, Iterator

import numpy as np

from pixeltools.arrays.pixels import Indices, Mask

_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_CORNERS = ((1, 1), (-1, -1), (1, -1), (-1, 1))


def neighbours(
    places: Indices, shape: tuple[int, ...], reach: int = 1, *, corners: bool = True
) -> Iterator[Indices]:
    """Yield, for each direction, the places `reach` away from these. The picture's edge repeats outward."""
    height, width = shape
    rows, columns = np.divmod(places, width)
    starts = {dy: (rows + dy * reach).clip(0, height - 1) * width for dy in (-1, 0, 1)}
    offsets = {dx: (columns + dx * reach).clip(0, width - 1) for dx in (-1, 0, 1)}
    for dx, dy in _SIDES + _CORNERS if corners else _SIDES:
        yield starts[dy] + offsets[dx]


def walk(
    front: Indices, free: Mask, steps: int, accepts: Callable[[Indices, Indices, int], Mask]
) -> list[Indices]:
    """Search breadth first from `front`, and return each step's ring of `free` places. They stop being free.

    `accepts(sources, targets, step)` says which moves are allowed.
    """
    is_free = free.reshape(-1)
    rings: list[Indices] = []
    for step in range(steps):
        entered = []
        for targets in neighbours(front, free.shape, corners=False):
            moves = is_free.take(targets).nonzero()[0]
            targets = targets.take(moves)
            targets = targets[accepts(front.take(moves), targets, step)]
            is_free[targets] = False
            entered.append(targets)
        front = np.concatenate(entered)
        if not len(front):
            break
        rings.append(front)
    return rings


def to_mask(places: Indices, shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    mask.reshape(-1)[places] = True
    return mask


def join_places(rings: list[Indices]) -> Indices:
    return np.concatenate([np.zeros(0, np.intp), *rings])
