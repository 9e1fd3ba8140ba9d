"""A line of some width along curves, with its caps, joins and dashes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pixeltools.arrays.pixels import Indices
from pixeltools.drawing.rasterizer import NO_EDGES, Edges
from pixeltools.errors import PixeltoolsError
from pixeltools.geometry.affine import Points, check_sizes
from pixeltools.geometry.curves import MAX_PIECES, Curves, Lines, concat_ranges, next_in_loop

from . import skia
from .winding import WindingRegion, edges_of

CAPS, JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")  # in PDF's order
_MAX_DASHES = 100_000
_DIAGONAL = 1.415  # √2, rounded up
_PATCH_STEPS = 2000  # A tight loop is patched to within one such part of the line's width.


@dataclass(frozen=True)
class StrokeStyle:
    width: float
    cap: str = "round"
    join: str = "round"
    dashes: tuple[float, ...] = ()
    """The lengths of a dash, a gap, a dash and so on."""
    miter_limit: float = 4
    """A miter longer than so many widths is bevelled."""

    @staticmethod
    def of(width: float, cap: str, join: str, dashes: Sequence[float] | float | None) -> "StrokeStyle":
        check_sizes(width=width)
        for name, value, choices in (("cap", cap, CAPS), ("join", join, JOINS)):
            if value not in choices:
                raise PixeltoolsError(f"{name} is {choices[0]}, {choices[1]} or {choices[2]}, not {value!r}.")
        try:
            lengths = () if dashes is None else tuple(np.ravel(dashes).tolist())
        except ValueError:
            raise PixeltoolsError(
                f"dashes are one list of lengths, such as (6, 4), not {dashes!r}."
            ) from None
        for length in lengths:
            check_sizes(dashes=length)
        if lengths and not sum(lengths):
            raise PixeltoolsError(
                "dashes are the lengths of a dash and a gap, such as (6, 4), and not all 0."
            )
        # As in SVG, an odd list is used twice, so that dashes and gaps swap.
        return StrokeStyle(float(width), cap, join, lengths * 2 if len(lengths) % 2 else lengths)

    @property
    def reach(self) -> float:
        """How far the stroke can extend from its curve."""
        half = self.width / 2
        if self.join == "miter":
            return max(self.miter_limit, _DIAGONAL) * half
        return _DIAGONAL * half if self.cap == "square" else half

    def scaled(self, factor: float) -> "StrokeStyle":
        return replace(self, width=self.width * factor, dashes=tuple(dash * factor for dash in self.dashes))


@dataclass(frozen=True)
class Stroke(WindingRegion):
    chains: Curves | Lines
    style: StrokeStyle

    def __post_init__(self) -> None:
        self._set_bounds(self.chains.bounds(self.style.reach))
        if dashes := self.style.dashes:
            length = sum(np.abs(np.diff(chain.ravel())).sum() for chain, _ in self.chains)
            if length / sum(dashes) * len(dashes) / 2 > _MAX_DASHES:
                raise PixeltoolsError(f"a line has at most {_MAX_DASHES:,} dashes. Make them longer.")

    @cached_property
    def tight_loops(self) -> list[Lines]:
        """The loops that are narrower than the line. Other renderers, and Skia, leave a hole in them."""
        if self.style.dashes:
            return []
        loops = []
        for chain, closed in self.chains:
            loop = type(self.chains)(chain, np.array([len(chain)]), np.array([closed]))
            left, top, right, bottom = loop.bounds()
            returns = closed or abs(chain.flat[0] - chain.flat[-1]) < self.style.width / 10
            if returns and 0 < min(right - left, bottom - top) < self.style.width:
                loops.append(loop.flattened(self.style.width / _PATCH_STEPS))
        return loops

    @cached_property
    def outline_curves(self) -> Curves:
        """Curves whose non-zero fill is the stroke."""
        style, curves = self.style, self.chains.as_curves()
        sides = skia.stroke_to_fill(
            curves, style.width, style.cap, style.join, style.miter_limit, style.dashes
        )
        radius, tolerance = style.width / 2, style.width / _PATCH_STEPS
        patches = [_round_outline(loop, radius, tolerance) for loop in self.tight_loops]
        return Curves.of([sides.clockwise(), *(patch.as_curves().clockwise() for patch in patches)])

    @property
    def _point_count(self) -> float:
        return self.chains.points.size

    def _flatten(self, tolerance: float) -> Edges:
        if self.style.cap == self.style.join == "round" and not self.style.dashes:
            return edges_of(_round_outline(self.chains.flattened(tolerance), self.style.width / 2, tolerance))
        return edges_of(self.outline_curves.flattened(tolerance)) if len(self.outline_curves) else NO_EDGES


def _round_outline(lines: Lines, radius: float, tolerance: float) -> Lines:
    """Return loops around everything within `radius` of the lines, with round ends and corners.

    Each line is walked there and back, keeping to one side, so its ends are simply the sharpest corners.
    """
    points, counts = _there_and_back(lines)
    ahead = next_in_loop(counts)
    step = points.take(ahead) - points
    length = np.abs(step)
    leaving = np.where(length > 0, step, 1) / np.where(length > 0, length, 1)
    arriving, before = np.empty_like(leaving), np.empty_like(length)
    arriving[ahead], before[ahead] = leaving, length
    turn = np.angle(leaving * arriving.conj())
    turn[turn < 1e-9 - np.pi] = np.pi
    turn[length == 0] = 2 * np.pi  # A single point: a dot.

    # Outside a corner the outline is an arc. Inside it is one point, where the two sides cross,
    # unless they are too short to cross: then it passes through the corner itself, so that no hole opens.
    arc_step = 2 * np.arccos(max(1 - tolerance / radius, 0.7))
    half = np.abs(turn) / 2
    sharp = (turn < 0) & (radius * np.tan(half) * 2 > np.minimum(length, before))
    single = (turn < arc_step) & ~sharp
    repeats = np.minimum(turn / arc_step, MAX_PIECES).astype(np.intp) + 2
    repeats[single] = 1
    repeats[sharp] = 3
    place = concat_ranges(repeats)
    start = np.where(single, turn / 2, 0).repeat(repeats)
    angle = start + place * (turn / np.maximum(repeats - 1, 1)).repeat(repeats)
    sideways = arriving * np.where(single, radius / np.cos(half), radius) * -1j
    offset = sideways.repeat(repeats) * np.exp(1j * angle)
    offset[sharp.repeat(repeats) & (place == 1)] = 0
    outline = points.repeat(repeats) + offset
    return Lines(outline, np.add.reduceat(repeats, counts.cumsum() - counts), np.ones(len(counts), bool))


def _there_and_back(lines: Lines) -> tuple[Points, Indices]:
    """Turn lines into loops without repeated points: one for an open line, and one each way for a closed one."""
    loops: list[Points] = []
    for line, closed in lines:
        loops += [line, line[::-1]] if closed else [np.concatenate([line, line[::-1]])]
    points, counts = np.concatenate(loops), np.array([len(loop) for loop in loops])
    moves = np.abs(points.take(next_in_loop(counts)) - points) > 1e-9
    starts = counts.cumsum() - counts
    moves[starts] |= ~np.logical_or.reduceat(moves, starts)
    return points.compress(moves), np.add.reduceat(moves.astype(np.intp), starts)
