"""Cutting the proxy into surfaces along the picture's own edges, by greedy region merging (Borůvka's rounds).

Colours are compared by chromaticity with a little log lightness, so that a fold is no edge.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import Array, Floats, Indices, Mask
from ...grids import connected
from ...proxy import Cell, Proxy

_DARK = 30  # Added to the brightest channel, because a nearly black cell's chromaticity is noise.
_HUE_WEIGHT, _SATURATION_WEIGHT = 1.4, 0.65  # A highlight changes saturation, but never hue.
_LIGHTNESS_WEIGHT = 0.28
_PATCH_ROUNDS = (0.12, 0.1, 0.08)  # The largest colour distance that each round joins.
_SURFACE_ROUNDS = (0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1, 0.1, 0.1, 0.1)
_SMALL_REGION = 30  # cells


class Borders(NamedTuple):
    """Each pair of regions that touch."""

    first: Indices
    second: Indices
    length: Floats
    contrast: Floats
    """The colour distance across the border, summed along it."""


@dataclass(frozen=True)
class Regions:
    """A partition of the cells that were asked for. Per-region arrays end in `(count,)`."""

    shape: tuple[int, int]
    cells: Indices
    """Flat indices into the proxy."""
    owner: Indices
    """The region of each of `cells`."""
    sizes: Floats
    features: Floats
    """`(3, count)` mean chromaticity and lightness."""
    borders: Borders

    @property
    def _has_every_cell(self) -> bool:
        return len(self.cells) == self.shape[0] * self.shape[1]

    def at(self, cell: Cell) -> int:
        """The region that holds a cell, or the next one that has a region."""
        return int(
            self.owner.take(np.searchsorted(self.cells, cell[0] * self.shape[1] + cell[1]), mode="clip")
        )

    def mean(self, plane: Array) -> Floats:
        """Each region's mean of a `(rows, columns)` plane."""
        values = plane.ravel() if self._has_every_cell else plane.take(self.cells)
        return _totals(self.owner, values, len(self.sizes)) / self.sizes

    def on_grid(self, values: Array) -> Array:
        """Each region's value in its cells, and 0 elsewhere."""
        if self._has_every_cell:
            return values.take(self.owner).reshape(self.shape)
        grid = np.zeros(self.shape, values.dtype)
        grid.ravel()[self.cells] = values.take(self.owner)
        return grid

    def along_borders(self, values: Array) -> Floats:
        """For each region, the sum of its neighbours' values, each times the length of their border."""
        first, second, length, _ = self.borders
        count = len(self.sizes)
        return _totals(first, length * values[second], count) + _totals(second, length * values[first], count)

    def edge_toward(self, neighbours: Mask) -> Floats:
        """The mean contrast across each region's border with these regions."""
        by_contrast = replace(self, borders=self.borders._replace(length=self.borders.contrast))
        return by_contrast.along_borders(neighbours) / np.maximum(self.along_borders(neighbours), 1)

    def connected_sizes(self, members: Mask) -> Floats:
        """For each member, the size of all the members that it is connected with. 0 for the others."""
        groups = self._groups(members)
        sizes: Floats = _totals(groups, self.sizes)[groups] * members
        return sizes

    def connected_with(self, seeds: Mask, members: Mask) -> Mask:
        """The members that a chain of members links to one of the seeds."""
        groups = self._groups(members)
        return np.isin(groups, groups[seeds])

    def enclosure(self, members: Mask, neighbours: Mask) -> Floats:
        """Like `border_share`, but members that touch count as one region."""
        groups = self._groups(members)
        inner = self.along_borders(members) * members
        outline = _totals(groups, self.along_borders(np.ones_like(members)) - inner)
        share: Floats = (_totals(groups, self.along_borders(neighbours)) / np.maximum(outline, 1))[groups]
        return share

    def _groups(self, members: Mask) -> Indices:
        first, second, *_ = self.borders
        inner = members[first] & members[second]
        return connected(len(members), first[inner], second[inner])

    def border_share(self, neighbours: Mask) -> Floats:
        """The share of each region's border that it has with these regions."""
        return self.along_borders(neighbours) / np.maximum(self.along_borders(np.ones_like(neighbours)), 1)


def features_of(colors: Floats | Indices) -> Floats:
    """`(3, ...)` RGB as a point on the disc of hue and saturation, and its log lightness."""
    red, green, blue = colors.astype(np.float32)
    top = np.maximum(np.maximum(red, green), blue) + _DARK
    return np.stack([(red - (green + blue) / 2) / top, 0.866 * (green - blue) / top, np.log(top)])


def color_distance(first: Floats, second: Floats) -> Floats:
    """Between `features_of` two sets of colours. Red is about 0.4 from skin, and 0.1 from its own folds."""
    one, other = (np.sqrt(side[0] ** 2 + side[1] ** 2) for side in (first, second))
    saturation = (one - other) ** 2
    hue = np.abs((first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2 - saturation)
    # The more colour a surface has, the less its lightness is needed to know it.
    lightness = (first[2] - second[2]) * (1 - np.minimum(one, other))
    squared = _HUE_WEIGHT**2 * hue + _SATURATION_WEIGHT**2 * saturation + _LIGHTNESS_WEIGHT**2 * lightness**2
    distance: Floats = np.sqrt(squared)
    return distance


def hue_gap(first: Floats, second: Floats) -> Floats:
    """Degrees between `features_of` two sets of colours."""
    gap: Floats = np.abs(np.angle((first[0] + 1j * first[1]) * (second[0] - 1j * second[1]), deg=True))
    return gap


def patches(proxy: Proxy, within: Mask) -> Regions:
    """Superpixels of a few dozen cells, which cross no edge."""
    regions = _single_cells(proxy, within)
    for limit in _PATCH_ROUNDS:
        borders = regions.borders
        regions = _merged(regions, _to_cheapest(regions, borders.contrast / borders.length, limit))
    return regions


def surfaces(regions: Regions, people: Floats) -> Regions:
    """Patches joined into whole surfaces. `people` is a plane: skin is slower to join what is not skin."""
    skin = regions.mean(people) * regions.sizes
    lineage = np.arange(len(skin))
    coarse = Regions(regions.shape, lineage, lineage, regions.sizes, regions.features, regions.borders)
    for limit in _SURFACE_ROUNDS:
        first, second, length, contrast = coarse.borders
        difference = color_distance(coarse.features.take(first, axis=1), coarse.features.take(second, axis=1))
        # Two regions are apart only if their colours differ and there is an edge between them.
        cost = np.sqrt(difference * (contrast / length + 0.2 * difference))
        smaller = np.minimum(coarse.sizes.take(first), coarse.sizes.take(second))
        cost *= (smaller + _SMALL_REGION / 2) / (smaller + _SMALL_REGION)
        share = _totals(coarse.owner, skin) / coarse.sizes
        cost *= 1 + 1.5 * np.abs(share.take(first) - share.take(second))
        coarse = _merged(coarse, _to_cheapest_larger(coarse, cost, limit))
    owner = coarse.owner.take(regions.owner)
    return Regions(regions.shape, regions.cells, owner, coarse.sizes, coarse.features, coarse.borders)


def _single_cells(proxy: Proxy, within: Mask) -> Regions:
    cells = np.flatnonzero(within)
    numbers = np.cumsum(within).reshape(within.shape) - 1
    across, down = within[:, :-1] & within[:, 1:], within[:-1] & within[1:]
    first = np.concatenate([numbers[:, :-1][across], numbers[:-1][down]])
    second = np.concatenate([numbers[:, 1:][across], numbers[1:][down]])
    features = features_of(proxy.colors.reshape(3, -1).take(cells, axis=1))
    contrast = color_distance(features.take(first, axis=1), features.take(second, axis=1))
    borders = Borders(first, second, np.ones_like(contrast), contrast)
    return Regions(proxy.shape, cells, np.arange(len(cells)), np.ones(len(cells)), features, borders)


def _to_cheapest(regions: Regions, cost: Floats, limit: float) -> Indices:
    """The neighbour that each region joins, or itself. Of two that choose each other, the first stays."""
    first, second, *_ = regions.borders
    own = np.arange(len(regions.sizes))
    parent = _cheapest(own, [(first, second), (second, first)], cost, limit)
    return np.where((parent.take(parent) == own) & (own < parent), own, parent)


def _to_cheapest_larger(regions: Regions, cost: Floats, limit: float) -> Indices:
    """Only the smaller region may ask, or a sliver between two surfaces would join them to each other."""
    first, second, *_ = regions.borders
    first_is_larger = regions.sizes.take(first) >= regions.sizes.take(second)
    smaller, larger = np.where(first_is_larger, (second, first), (first, second))
    return _cheapest(np.arange(len(regions.sizes)), [(smaller, larger)], cost, limit)


def _cheapest(own: Indices, offers: list[tuple[Indices, Indices]], cost: Floats, limit: float) -> Indices:
    # The neighbour rides in the low bits of the cost, so that one minimum finds both. Ties go to the lowest.
    price = cost.astype(np.float32).view(np.int32).astype(np.int64) << 32
    best = own | int(np.float32(limit).view(np.int32)) << 32
    for region, neighbour in offers:
        np.minimum.at(best, region, price | neighbour)
    return best & 0xFFFFFFFF


def _merged(regions: Regions, parent: Indices) -> Regions:
    first, second, length, contrast = regions.borders
    if not len(first):
        return regions
    is_root = parent == np.arange(len(parent))
    while ((grandparent := parent.take(parent)) != parent).any():
        parent = grandparent
    number = (np.cumsum(is_root) - 1).take(parent)
    sizes = _totals(number, regions.sizes)
    features = np.stack([_totals(number, plane * regions.sizes) / sizes for plane in regions.features])

    first, second = number.take(first), number.take(second)
    kept = np.flatnonzero(first != second)
    first, second = first.take(kept), second.take(kept)
    pairs, slot = _grouped(np.minimum(first, second) * len(sizes) + np.maximum(first, second))
    length, contrast = (_totals(slot, total.take(kept), len(pairs)) for total in (length, contrast))
    borders = Borders(*np.divmod(pairs, len(sizes)), length, contrast)
    owner = number.take(regions.owner)
    return Regions(regions.shape, regions.cells, owner, sizes, features.astype(np.float32), borders)


def _totals(groups: Indices, values: Array, count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(float, copy=False)


def _grouped(keys: Indices) -> tuple[Indices, Indices]:
    """`np.unique` with its inverse. The keys are nearly in order, which a stable sort makes use of."""
    order = keys.argsort(kind="stable")
    values = keys.take(order)
    is_new = np.ones(len(keys), bool)
    np.not_equal(values[1:], values[:-1], out=is_new[1:])
    slot = np.empty(len(keys), np.intp)
    slot[order] = np.cumsum(is_new) - 1
    return values.compress(is_new), slot
