"""Cutting the proxy into segments along the picture's own edges, by greedy region merging (Borůvka's rounds).

Colours are compared by chromaticity with a little log lightness, so that a fold is no edge.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import find_roots, label_graph
from pixeltools.arrays.pixels import Array, Floats, Indices, Mask
from pixeltools.matting.proxy import Cell, Proxy
from pixeltools.recoloring.tuning import TuningTable


class SegmentationThresholds(TuningTable):
    dark: float = 30  # levels added to the brightest channel, since near black, chromaticity is noise
    hue_weight: float = 1.4  # in `color_distance`
    saturation_weight: float = 0.65  # A highlight changes saturation, but never hue.
    lightness_weight: float = 0.28
    same_color: float = 0.2  # `color_distance`
    # The largest `color_distance` that each round joins.
    superpixel_rounds: tuple[float, ...] = (0.12, 0.1, 0.08)
    segment_rounds: tuple[float, ...] = (0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1, 0.1, 0.1, 0.1)
    edgeless_share: float = 0.2  # of two segments' difference, which counts even with no edge between them
    small_area: float = 30  # cells. A smaller segment joins more readily.
    skin_penalty: float = 1.5  # times more cost, to join what is skin with what is not


SEGMENTATION = SegmentationThresholds()


class Borders(NamedTuple):
    """Each pair of segments that touch."""

    first: Indices
    second: Indices
    length: Floats
    contrast: Floats
    """The colour distance across the border, summed along it."""


@dataclass(frozen=True)
class Segments:
    """A partition of the visible cells. Per-segment arrays end in `(count,)`."""

    shape: tuple[int, int]
    cells: Indices
    """Flat indices into the proxy."""
    owner: Indices
    """The segment of each of `cells`."""
    sizes: Floats
    features: Floats
    """`(3, count)` mean chromaticity and lightness."""
    borders: Borders

    @property
    def _has_every_cell(self) -> bool:
        return len(self.cells) == self.shape[0] * self.shape[1]

    def at(self, cell: Cell) -> int:
        """Return the segment of the nearest cell that has one."""
        rows, columns = np.divmod(self.cells, self.shape[1])
        return int(self.owner[np.argmin((rows - cell[0]) ** 2 + (columns - cell[1]) ** 2)])

    def under(self, cells: Iterable[Cell]) -> Mask:
        return np.isin(np.arange(len(self.sizes)), [self.at(cell) for cell in cells])

    def mean(self, plane: Array) -> Floats:
        """Return each segment's mean of a `(rows, columns)` plane."""
        values = plane.ravel() if self._has_every_cell else plane.take(self.cells)
        return _totals(self.owner, values, len(self.sizes)) / self.sizes

    def share(self, mask: Mask) -> Floats:
        """Return the `mean` of a mask, which is quicker if it holds few cells."""
        held = self.owner[mask.ravel() if self._has_every_cell else mask.take(self.cells)]
        return np.bincount(held, minlength=len(self.sizes)) / self.sizes

    def on_grid(self, values: Array) -> Array:
        """Return each segment's value in its cells, and 0 elsewhere."""
        if self._has_every_cell:
            return values.take(self.owner).reshape(self.shape)
        grid = np.zeros(self.shape, values.dtype)
        grid.ravel()[self.cells] = values.take(self.owner)
        return grid

    def along_borders(self, values: Array) -> Floats:
        """Sum each segment's neighbours' values, each times the length of their border."""
        first, second, length, _ = self.borders
        count = len(self.sizes)
        return _totals(first, length * values[second], count) + _totals(second, length * values[first], count)

    @cached_property
    def perimeters(self) -> Floats:
        """The length of each one's borders with the others, and at least 1."""
        return np.maximum(self.along_borders(np.ones(len(self.sizes))), 1)

    def mean_toward(self, neighbours: Mask, values: Floats) -> Floats:
        """Average the borders' `values` along each segment's border with these neighbours."""
        weighted = replace(self, borders=self.borders._replace(length=self.borders.length * values))
        return weighted.along_borders(neighbours) / np.maximum(self.along_borders(neighbours), 1)

    def edge_toward(self, neighbours: Mask) -> Floats:
        """Return the mean contrast across each segment's border with these segments, or 0 if it has none."""
        return self.mean_toward(neighbours, self.borders.contrast / self.borders.length)

    def connected_sizes(self, members: Mask) -> Floats:
        """Return the size of each member together with all the members that it is connected with, and else 0."""
        groups = self._groups(members)
        return _totals(groups, self.sizes)[groups] * members

    def connected_with(self, seeds: Mask, members: Mask) -> Mask:
        """Find the members that a chain of members links to one of the seeds."""
        groups = self._groups(members)
        return np.isin(groups, groups[seeds])

    def enclosure(self, members: Mask, neighbours: Mask) -> Floats:
        """Return `border_share`, but count the members that touch as one segment."""
        groups = self._groups(members)
        inner = self.along_borders(members) * members
        outline = _totals(groups, self.perimeters - inner)
        return (_totals(groups, self.along_borders(neighbours)) / np.maximum(outline, 1))[groups]

    def _groups(self, members: Mask) -> Indices:
        first, second, *_ = self.borders
        inner = members[first] & members[second]
        return label_graph(len(members), first[inner], second[inner])

    def border_share(self, neighbours: Mask) -> Floats:
        """Return the share of each segment's border that it has with these segments."""
        return self.along_borders(neighbours) / self.perimeters


def features_of(colors: Floats | Indices) -> Floats:
    """Convert `(3, ...)` RGB to a point on the disc of hue and saturation, and its log lightness."""
    red, green, blue = colors.astype(np.float32)
    top = np.maximum(np.maximum(red, green), blue) + SEGMENTATION.dark
    return np.stack([(red - (green + blue) / 2) / top, 0.866 * (green - blue) / top, np.log(top)])


def color_distance(first: Floats, second: Floats) -> Floats:
    """Return the distance between colours' `features_of`. Red is about 0.4 from skin, and 0.1 from its own folds."""
    one, other = (np.sqrt(side[0] ** 2 + side[1] ** 2) for side in (first, second))
    saturation = (one - other) ** 2
    hue = np.abs((first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2 - saturation)
    # The more colour a segment has, the less its lightness is needed to know it.
    lightness = (first[2] - second[2]) * (1 - np.minimum(one, other))
    squared = (
        SEGMENTATION.hue_weight**2 * hue
        + SEGMENTATION.saturation_weight**2 * saturation
        + SEGMENTATION.lightness_weight**2 * lightness**2
    )
    distance: Floats = np.sqrt(squared)
    return distance


def is_like(colors: Floats, color: Sequence[float] | Floats, within: float | None = None) -> Mask:
    """Return whether each of the `(3, N)` RGB colours could be the same material as one other."""
    distances = color_distance(features_of(colors), features_of(np.array(color)[:, None]))
    return distances < (within or SEGMENTATION.same_color)


def hue_gap(first: Floats, second: Floats) -> Floats:
    """Return the degrees of hue between colours' `features_of`."""
    gap: Floats = np.abs(np.angle((first[0] + 1j * first[1]) * (second[0] - 1j * second[1]), deg=True))
    return gap


def find_superpixels(proxy: Proxy) -> Segments:
    """Cut the visible cells into segments of a few dozen, which cross no edge."""
    segments = _single_cells(proxy)
    for limit in SEGMENTATION.superpixel_rounds:
        borders = segments.borders
        segments = _merge(segments, _pick_cheapest(segments, borders.contrast / borders.length, limit))
    return segments


def merge_superpixels(segments: Segments, people: Floats) -> Segments:
    """Join superpixels into whole segments. `people` is a plane: skin is slower to join what is not skin."""
    skin = segments.mean(people) * segments.sizes
    lineage = np.arange(len(skin))
    coarse = Segments(segments.shape, lineage, lineage, segments.sizes, segments.features, segments.borders)
    for limit in SEGMENTATION.segment_rounds:
        first, second, length, contrast = coarse.borders
        difference = color_distance(coarse.features.take(first, axis=1), coarse.features.take(second, axis=1))
        # Two segments are apart only if their colours differ and there is an edge between them.
        cost = np.sqrt(difference * (contrast / length + SEGMENTATION.edgeless_share * difference))
        smaller = np.minimum(coarse.sizes.take(first), coarse.sizes.take(second))
        cost *= (smaller + SEGMENTATION.small_area / 2) / (smaller + SEGMENTATION.small_area)
        share = _totals(coarse.owner, skin) / coarse.sizes
        cost *= 1 + SEGMENTATION.skin_penalty * np.abs(share.take(first) - share.take(second))
        coarse = _merge(coarse, _pick_cheapest_larger(coarse, cost, limit))
    owner = coarse.owner.take(segments.owner)
    return Segments(segments.shape, segments.cells, owner, coarse.sizes, coarse.features, coarse.borders)


def _single_cells(proxy: Proxy) -> Segments:
    visible = proxy.visible
    cells = np.flatnonzero(visible)
    numbers = np.cumsum(visible).reshape(visible.shape) - 1
    across, down = visible[:, :-1] & visible[:, 1:], visible[:-1] & visible[1:]
    first = np.concatenate([numbers[:, :-1][across], numbers[:-1][down]])
    second = np.concatenate([numbers[:, 1:][across], numbers[1:][down]])
    features = features_of(proxy.colors.reshape(3, -1).take(cells, axis=1))
    contrast = color_distance(features.take(first, axis=1), features.take(second, axis=1))
    borders = Borders(first, second, np.ones_like(contrast), contrast)
    return Segments(proxy.shape, cells, np.arange(len(cells)), np.ones(len(cells)), features, borders)


def _pick_cheapest(segments: Segments, cost: Floats, limit: float) -> Indices:
    """Pick the neighbour that each segment joins, or itself. Of two that choose each other, the first stays."""
    first, second, *_ = segments.borders
    own = np.arange(len(segments.sizes))
    parent = _cheapest(own, [(first, second), (second, first)], cost, limit)
    return np.where((parent.take(parent) == own) & (own < parent), own, parent)


def _pick_cheapest_larger(segments: Segments, cost: Floats, limit: float) -> Indices:
    """Pick a larger neighbour for each segment to join. Else a sliver between two would join them to each other."""
    first, second, *_ = segments.borders
    first_is_larger = segments.sizes.take(first) >= segments.sizes.take(second)
    smaller, larger = np.where(first_is_larger, (second, first), (first, second))
    return _cheapest(np.arange(len(segments.sizes)), [(smaller, larger)], cost, limit)


def _cheapest(own: Indices, edges: list[tuple[Indices, Indices]], cost: Floats, limit: float) -> Indices:
    # The neighbour rides in the low bits of the cost, so that one minimum finds both. Ties go to the lowest.
    keys = cost.astype(np.float32).view(np.int32).astype(np.int64) << 32
    best = own | int(np.float32(limit).view(np.int32)) << 32
    for segment, neighbour in edges:
        np.minimum.at(best, segment, keys | neighbour)
    return best & 0xFFFFFFFF


def _merge(segments: Segments, parent: Indices) -> Segments:
    first, second, length, contrast = segments.borders
    if not len(first):
        return segments
    is_root = parent == np.arange(len(parent))
    number = (np.cumsum(is_root) - 1).take(find_roots(parent))
    sizes = _totals(number, segments.sizes)
    features = np.stack([_totals(number, plane * segments.sizes) / sizes for plane in segments.features])

    first, second = number.take(first), number.take(second)
    kept = np.flatnonzero(first != second)
    first, second = first.take(kept), second.take(kept)
    keys = np.minimum(first, second) * len(sizes) + np.maximum(first, second)
    pairs, slot = _unique_with_inverse(keys)
    length, contrast = (_totals(slot, total.take(kept), len(pairs)) for total in (length, contrast))
    borders = Borders(*np.divmod(pairs, len(sizes)), length, contrast)
    owner = number.take(segments.owner)
    return Segments(segments.shape, segments.cells, owner, sizes, features.astype(np.float32), borders)


def _unique_with_inverse(keys: Indices) -> tuple[Indices, Indices]:
    """Do as `np.unique`. Each key carries its place in its low bits, since sorting is much faster than `argsort`."""
    shift = len(keys).bit_length()
    coded = np.sort(keys.astype(np.int64, copy=False) << shift | np.arange(len(keys)))
    ordered, inverse = coded >> shift, np.empty_like(keys)
    is_first = np.diff(ordered, prepend=-1) > 0
    inverse[coded & (1 << shift) - 1] = is_first.cumsum() - 1
    return ordered[is_first], inverse


def _totals(groups: Indices, values: Array, count: int = 0) -> Floats:
    return np.bincount(groups, values, count).astype(float, copy=False)
