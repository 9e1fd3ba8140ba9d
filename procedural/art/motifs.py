"""The patterns' motifs. Each gives its ink as antialiased coverage for pixels, and as shapes for a vector file."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from pixeltools import Region, circle, polygon, rect, union
from pixeltools.arrays import Floats
from pixeltools.drawing import Motif, Path, Shape, boundary
from pixeltools.geometry import Bounds, direction
from procedural.seeds import random_source

from .ornaments import polyline

_NOISE_SIDE = 256  # of the random values that noise is made from
_NOISE_MASK = _NOISE_SIDE**2 - 1  # wraps an index, faster than %


def _band_coverage(along: Floats, weight: float, grain: Floats | float) -> Floats:
    """Return the exact share of a stretch `grain` long that falls in the first `weight` of each cell."""

    def ink_before(end: Floats) -> Floats:
        whole = np.floor(end)
        total: Floats = whole * weight + np.minimum(end - whole, weight)
        return total

    return (ink_before(along + grain / 2) - ink_before(along - grain / 2)) / grain


def _from_middle(along: Floats) -> Floats:
    """Return each place's offset from the middle of its cell: −0.5 to 0.5."""
    offset: Floats = along - np.floor(along) - 0.5
    return offset


def _fade_to_mean(share: Floats, mean: float, grain: float) -> Floats:
    """Fade a motif to its average as it shrinks from four pixels to two, where it would alias."""
    fade = min(max(4 * grain - 1, 0), 1)
    return share + (mean - share) * fade if fade else share


def _cell_range(start: float, end: float) -> range:
    return range(math.floor(start) - 1, math.ceil(end) + 1)


def _tile(cell: Shape, bounds: Bounds) -> list[Shape]:
    """Repeat one cell's ink over the bounds. The rows are copies of one, which a vector file holds once."""
    left, top, right, bottom = bounds
    row = cell.at(_cell_range(left, right))
    return [row.moved(0, y) for y in _cell_range(top, bottom)]


@dataclass(frozen=True)
class Stripes(Motif):
    weight: float

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        return _fade_to_mean(_band_coverage(x, self.weight, grain), self.weight, grain / 2)

    def ink(self, bounds: Bounds) -> list[Shape]:
        left, top, right, bottom = bounds
        return [rect(0, top - 1, self.weight, bottom - top + 2).at(_cell_range(left, right))]


@dataclass(frozen=True)
class Checks(Motif):
    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        across, down = _band_coverage(x, 0.5, grain), _band_coverage(y, 0.5, grain)
        return _fade_to_mean(across * down + (1 - across) * (1 - down), 0.5, grain / 2)

    def ink(self, bounds: Bounds) -> list[Shape]:
        return _tile(rect(0, 0, 0.5, 0.5).at([0, 0.5 + 0.5j]), bounds)


@dataclass(frozen=True)
class PolkaDots(Motif):
    weight: float

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        distance = np.sqrt(np.square(_from_middle(x)) + np.square(_from_middle(y)))
        inked = ((self.weight / 2 - distance) / grain + 0.5).clip(0, min(1, (self.weight / grain) ** 2))
        return _fade_to_mean(inked, math.pi * self.weight**2 / 4, grain)

    def ink(self, bounds: Bounds) -> list[Shape]:
        return _tile(circle(0.5, 0.5, self.weight / 2), bounds)


@dataclass(frozen=True)
class Chevrons(Motif):
    weight: float

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        along = 2 * (y + np.abs(_from_middle(x)))
        return _fade_to_mean(_band_coverage(along, self.weight, 2 * math.sqrt(2) * grain), self.weight, grain)

    def ink(self, bounds: Bounds) -> list[Shape]:
        left, top, right, bottom = bounds
        x = np.array(_cell_range(2 * left, 2 * right)) / 2
        zigzag = x - 1j * np.abs(_from_middle(x))
        band = polyline(np.concatenate([zigzag, zigzag[::-1] + 0.5j * self.weight]))
        return [band.moved(0, y / 2) for y in _cell_range(2 * top, 2 * bottom + 1)]


@dataclass(frozen=True)
class Lattice(Motif):
    weight: float

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        paper = (1 - _band_coverage(x, self.weight, grain)) * (1 - _band_coverage(y, self.weight, grain))
        return _fade_to_mean(1 - paper, 1 - (1 - self.weight) ** 2, grain)

    def ink(self, bounds: Bounds) -> list[Shape]:
        weight = self.weight
        corner = polygon([(0, 0), (1, 0), (1, weight), (weight, weight), (weight, 1), (0, 1)])
        return _tile(corner, bounds)


def _scale_distances(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Return each point's distance from the centres above and below it, in overlapping rows of discs."""
    row = np.floor(2 * y)
    down, across = y - row / 2, np.abs(_from_middle(x + row / 2))
    return np.sqrt(across * across + down * down), np.sqrt(np.square(0.5 - across) + np.square(0.5 - down))


def _scale_radius(x: Floats, y: Floats) -> Floats:
    """Return each point's distance from the centre of the disc on top: 0 to 0.5."""
    upper, lower = _scale_distances(x, y)
    return np.where(upper < 0.5, upper, lower)


def _disc_coverage(radius: float, distance: Floats, grain: float) -> Floats:
    """Return the share of a pixel that lies in a disc, at some distance from its centre."""
    share: Floats = ((radius - distance) / grain + 0.5).clip(0, 1)
    return share


def _one_scale(ink: Region) -> Shape:
    """Clip ink around the origin to what shows of one scale, under the two above it."""
    showing = (ink & circle(0, 0, 0.5)) - circle(-0.5, -0.5, 0.5) - circle(0.5, -0.5, 0.5)
    return Path(boundary(showing, (-1, -1, 1, 1)))


@dataclass(frozen=True)
class Scales(Motif):
    weight: float

    @cached_property
    def _mean(self) -> float:
        return float(np.mean(_scale_radius(*np.mgrid[0.01:1:0.02, 0.01:1:0.02]) > (1 - self.weight) / 2))

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        # The outline belongs to the scale above, so softening it takes both neighbours.
        upper, lower = _scale_distances(x, y)
        inner = (1 - self.weight) / 2
        covered = _disc_coverage(0.5, upper, grain)
        upper_rim = covered - _disc_coverage(inner, upper, grain)
        lower_rim = 1 - _disc_coverage(inner, lower, grain)
        return _fade_to_mean(upper_rim + (1 - covered) * lower_rim, self._mean, grain)

    def ink(self, bounds: Bounds) -> list[Shape]:
        rim = _one_scale(rect(-1, -1, 2, 2) - circle(0, 0, (1 - self.weight) / 2))
        return _tile(rim.at([0.5, 0.5j]), bounds)


@dataclass(frozen=True)
class Fans(Motif):
    """Scales of `rings` arcs each, which open away from y = 0."""

    rings: int
    weight: float

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        along = 2 * self.rings * _scale_radius(x, np.abs(y)) + self.weight / 2
        return _band_coverage(along, self.weight, 2 * self.rings * grain)

    def ink(self, bounds: Bounds) -> list[Shape]:
        left, top, right, bottom = bounds
        half_width, columns = self.weight / 4 / self.rings, _cell_range(left, right)
        arcs = union(
            circle(0, 0, radius + half_width) - circle(0, 0, max(radius - half_width, 0))
            for radius in np.linspace(0, 0.5, self.rings + 1)
        )
        row = _one_scale(arcs).at(columns)
        below = [_one_scale(arcs & rect(-1, 0, 2, 1)).at(columns).moved(0.5, 0)]
        below += [row.moved((1 - y % 2) / 2, y / 2) for y in range(1, math.ceil(2 * max(bottom, -top)) + 2)]
        return [*below, *(piece.mirrored(y=0) for piece in below)]


@dataclass(frozen=True)
class Rays(Motif):
    count: int
    weight: float
    repeats = False

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        per_radian = self.count / math.tau
        width = grain * per_radian / np.maximum(np.sqrt(x * x + y * y), grain / 2)
        along = np.arctan2(x, -y) * per_radian + self.weight / 2
        return _band_coverage(along, self.weight, np.maximum(width, 1e-9))

    def ink(self, bounds: Bounds) -> list[Shape]:
        reach, half_angle = 3 * max(map(abs, bounds)), 180 * self.weight / self.count
        tips = [reach * direction(half_angle * step / 2 - 90) for step in range(-2, 3)]
        return [polygon([(0, 0), *((tip.real, tip.imag) for tip in tips)]).around(self.count)]


def _smoothstep(share: Floats) -> Floats:
    share = share.astype(np.float32)
    return share * share * (3 - 2 * share)


@lru_cache(maxsize=16)
def _noise_values(seed: int) -> Floats:
    return random_source(seed).uniform(-0.5, 0.5, (_NOISE_SIDE, _NOISE_SIDE)).astype(np.float32)


@dataclass(frozen=True)
class Noise(Motif):
    seed: int
    octaves: int

    def share(self, x: Floats, y: Floats, grain: float) -> Floats:
        total = np.zeros(len(x), np.float32)
        for octave in range(self.octaves):
            if (strength := min(2 - 4 * grain * 2**octave, 1)) > 0:
                # Each octave is turned, which hides the lattice.
                cos, sin = 2**octave * math.cos(octave + 0.5), 2**octave * math.sin(octave + 0.5)
                cloud = self._value_noise(x * cos - y * sin + 31 * octave, x * sin + y * cos)
                total += cloud * (strength * 0.5**octave)
        return 0.5 + 0.8 * total

    def _value_noise(self, x: Floats, y: Floats) -> Floats:
        column, row = np.floor(x), np.floor(y)
        across, down = _smoothstep(x - column), _smoothstep(y - row)
        corner = row.astype(np.intp) * _NOISE_SIDE + column.astype(np.intp)
        values = _noise_values(self.seed)

        def along_row(start: int) -> Floats:
            left = values.take((corner + start) & _NOISE_MASK)
            right = values.take((corner + (start + 1)) & _NOISE_MASK)
            between: Floats = left + (right - left) * across
            return between

        top, bottom = along_row(0), along_row(_NOISE_SIDE)
        value: Floats = top + (bottom - top) * down
        return value

    def ink(self, bounds: Bounds) -> None:
        return None
