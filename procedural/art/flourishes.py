"""Engraver's ornaments: waves, rosettes, curls and lilies."""

import numpy as np

from pixeltools import path, rect
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Curves, Points

from .ornaments import polyline, symmetric


def spline(points: Points, *, closed: bool = True) -> Shape:
    """Return a Catmull-Rom spline through complex points."""
    if closed:
        points = np.append(points, points[0])
    slopes = np.gradient(points)
    if closed:
        slopes[[0, -1]] = (points[1] - points[-2]) / 2
    curves = np.column_stack(
        [points[:-1], points[:-1] + slopes[:-1] / 3, points[1:] - slopes[1:] / 3, points[1:]]
    )
    controls = np.concatenate([curves, np.full((1, 4), points[-1])])
    return Path(Curves(controls, np.array([len(controls)]), np.array([closed])))


def _wave(radius: float, depth: float, lobes: int, points_per_lobe: int) -> Points:
    """Return the points of a wave around a circle, with one crest straight up."""
    angle = np.linspace(0, 2 * np.pi, points_per_lobe * lobes, endpoint=False)
    points: Points = (radius + depth * np.cos(lobes * angle)) * np.exp(1j * angle) * -1j
    return points


def wavy_ring(radius: float, depth: float, lobes: int) -> Shape:
    """Return a wave around a circle, with one crest straight up."""
    return spline(_wave(radius, depth, lobes, 8))


def interlaced(ring: Shape, lobes: int, strands: int) -> Shape:
    """Repeat a wavy ring, turned so that the copies' crests are evenly spaced."""
    return ring.at([0], np.exp(2j * np.pi * np.arange(strands) / strands / lobes))


def rosette(radius: float, depth: float, lobes: int, strands: int) -> Shape:
    """Return interlaced waves around a circle, as on a banknote."""
    return interlaced(polyline(_wave(radius, depth, lobes, 16)), lobes, strands)


def foil(lobes: int, reach: float, cusp: float) -> Shape:
    """Return round lobes that meet in cusps, as in tracery. Their tips are `reach` from the centre, one straight up."""
    cusps = -1j * cusp * np.exp(2j * np.pi * (np.arange(lobes + 1) - 0.5) / lobes)
    rise, half_chord = reach + cusps[0].imag, abs(cusps[0].real)
    radius = (rise**2 + half_chord**2) / (2 * rise)
    arc = f"A {radius:.3f} {radius:.3f} 0 {int(rise > half_chord)} 1"
    corners = [f"{point.real:.3f} {point.imag:.3f}" for point in cusps]
    return path(f"M {f' {arc} '.join(corners)} Z")


def lozenge(across: float, down: float) -> Shape:
    """Return a diamond whose tips are `across` and `down` from the origin."""
    return polyline(np.array([-1j * down, across, 1j * down, -across]))


def kite(start: float, widest: float, end: float, half_width: float) -> Shape:
    """Return a kite that points up, between two distances from the origin."""
    return polyline(np.array([-1j * start, -half_width - 1j * widest, -1j * end, half_width - 1j * widest]))


def spoke(start: float, end: float) -> Shape:
    """Return a line straight up, between two distances from the origin."""
    return polyline(np.array([-1j * start, -1j * end]), closed=False)


def fourfold(shape: Shape) -> Shape:
    """Add a shape's mirror images in both axes."""
    return shape.paired().around(2)


def sparkle(radius: float) -> Shape:
    return _SPARKLE.scaled(radius)


def lily(height: float) -> Shape:
    """Return a fleur-de-lis, centred on the origin."""
    return _LILY.scaled(height / 100)


_SPARKLE = symmetric("M 0 -1 Q .14 -.14 1 0 Q .14 .14 0 1")
_LILY_SIDE = path(
    "M 7 10 C 9 -14 22 -26 34 -22 C 48 -17 46 4 33 6 C 37 -2 32 -9 26 -7 C 19 -5 16 3 15 10 Z"
    "M 7 22 H 14 C 15 28 20 31 26 29 C 22 42 8 38 7 22 Z"
)
_LILY = (
    symmetric("M 0 -52 C 18 -32 13 -16 4 10 H 0")
    + _LILY_SIDE.paired()
    + rect(-18, 12.5, 36, 7, 3)
    + symmetric("M 0 22 H 4 C 8 34 6 42 0 50")
)
