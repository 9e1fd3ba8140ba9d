"""Regions that are flattened to straight edges, and filled by the non-zero winding rule."""

from abc import abstractmethod

import numpy as np

from pixeltools.arrays.pixels import Floats, Indices, Mask
from pixeltools.drawing.rasterizer import NO_EDGES, Edges, ScanWindow, Traced
from pixeltools.geometry.affine import Affine, Points, longer_side
from pixeltools.geometry.curves import Lines, next_in_loop

from .region import Region, within

_FEW_EDGES = 12
_CONTAINS_TOLERANCE = 2e-5  # of a region's size


def edges_of(lines: Lines) -> Edges:
    return Edges(lines.points, lines.points.take(next_in_loop(lines.counts)))


class WindingRegion(Region):
    @abstractmethod
    def _flatten(self, tolerance: float) -> Edges:
        """Return straight edges that lie within `tolerance` of the true outline."""

    def _edges(self, tolerance: float) -> Edges:
        """Flatten it, keeping the last result, since a shape is often drawn again at the same size."""
        known, edges = vars(self).get("_last_edges", (0, NO_EDGES))
        if known != tolerance:
            edges = self._flatten(tolerance)
            vars(self)["_last_edges"] = tolerance, edges
        return Edges(*edges)

    def _trace(self, view: Affine, window: ScanWindow) -> Traced:
        starts, ends = self._edges(window.tolerance / view.stretch)
        return Edges(view(starts), view(ends))

    def _contains(self, x: Floats, y: Floats) -> Mask:
        inside = within(self.bounds, x, y)
        near = inside.nonzero()[0]
        if len(near):
            starts, ends = self._edges(_CONTAINS_TOLERANCE * longer_side(self.bounds))
            inside[near] = _winding_numbers(starts, ends, x[near], y[near]) != 0
        return inside


def _winding_numbers(starts: Points, ends: Points, x: Floats, y: Floats) -> Indices:
    """Count how often the edges wind around each point. Sorted by y, the points beside an edge are one slice."""
    winding = np.zeros(len(x), np.int32)
    if len(starts) <= _FEW_EDGES:
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            if start.imag != end.imag:
                crosses = ((y >= start.imag) != (y >= end.imag)) & _is_right_of(start, end, x, y)
                winding += crosses if end.imag > start.imag else -crosses.view(np.int8)
        return winding
    order = y.argsort()
    x, y = x[order], y[order]
    begin, finish = y.searchsorted(starts.imag), y.searchsorted(ends.imag)
    for edge in (begin != finish).nonzero()[0].tolist():
        beside = slice(*sorted((begin[edge], finish[edge])))
        crosses = _is_right_of(starts[edge], ends[edge], x[beside], y[beside])
        winding[beside] += crosses if finish[edge] > begin[edge] else -crosses.view(np.int8)
    winding[order] = winding.copy()
    return winding


def _is_right_of(start: complex, end: complex, x: Floats, y: Floats) -> Mask:
    return x >= start.real + (y - start.imag) * ((end.real - start.real) / (end.imag - start.imag))
