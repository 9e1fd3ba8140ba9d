"""Interlaced waves as engraved on a banknote, and an engraved oval."""

import math

import numpy as np

from pixeltools import circle, ellipse
from pixeltools.drawing import Path, Shape
from procedural.art.flourishes import interlaced, rosette, sparkle, spline, wavy_ring
from procedural.cards.artwork.backs.field import INNER_RADIUS, Field
from procedural.cards.artwork.easel import Easel


def draw(easel: Easel, field: Field) -> None:
    field.pick("engraving", _ripples, _braids, _whirl, _roses)(easel, field)


def _ripples(easel: Easel, field: Field) -> None:
    """Draw bands of woven waves, one around the other."""
    step = field.random.uniform(104, 124)
    strands = 2 if easel.small else 4
    radii = np.arange(step * 0.3, math.hypot(field.right, field.bottom) + step / 2, step)

    def band(radius: float) -> Shape:
        lobes = 2 * round(radius / 36) + 2
        return interlaced(wavy_ring(radius, min(step * 0.4, radius * 0.7), lobes), lobes, strands)

    for first, color in ((0, field.accent), (1, field.soft)):
        if waves := [band(radius) for radius in radii[first::2]]:
            easel.line(Path.of(waves), color, 0.6)
    easel.line(Path.of(circle(0, 0, radius + step / 2) for radius in radii), field.accent, 0.9)


def _braids(easel: Easel, field: Field) -> None:
    """Draw upright skeins that swell and narrow."""
    across = field.random.uniform(120, 150) * field.zoom
    down = 1.7 * across
    eighths = int(8 * field.bottom / down) + 2
    y = np.arange(-eighths, eighths + 1) * down / 8
    swell = np.cos(2 * np.pi * y / down)
    shares = np.linspace(-1, 1, 4 if easel.small else 8)
    columns = np.unique(field.grid(across).real)
    for sign, shift, color in ((1, 0, field.accent), (-1, across / 2, field.soft)):
        half_width = across * (0.235 + 0.2 * sign * swell)
        skein = Path.of(spline(share * half_width + 1j * y, closed=False) for share in shares)
        easel.line(skein.at(np.append(columns, columns[0] - across) + shift), color, 0.55)
    easel.fill(sparkle(across * 0.1).at(field.grid(across, down)), field.light)


def _whirl(easel: Easel, field: Field) -> None:
    """Draw spirals that cross, as on an engine-turned watch."""
    count = 2 * round(field.random.uniform(22, 30) / field.zoom)
    radius = np.geomspace(12, math.hypot(field.right, field.bottom) + 20, 24)
    arm = radius * np.exp(1j * (0.75 * np.log(radius)))
    blade = spline(arm, closed=False).joined(spline(arm * np.exp(1j * np.pi / count), closed=False))
    easel.fill(blade.around(count), field.deep)
    easel.line(spline(arm, closed=False).around(count).paired(), field.accent, 0.55)


def _roses(easel: Easel, field: Field) -> None:
    pitch = field.random.uniform(150, 190) * field.zoom
    places, gaps = field.grid(pitch), field.grid(pitch, between=True)
    strands = 2 if easel.small else 3
    rose = interlaced(wavy_ring(0.3, 0.15, 6), 6, strands)
    field.inlay(easel, circle(0, 0, pitch * 0.49).at(places), weight=0.8)
    easel.line(rose.scaled(pitch).at(places), field.accent, 0.55)
    easel.fill(sparkle(pitch * 0.13).at(gaps) + circle(0, 0, pitch * 0.05).at(places), field.light)


def medallion(easel: Easel, field: Field) -> None:
    """Draw a woven band around an oval."""
    lobes, tall = field.pick("weave", 18, 12, 24), 1.2
    edge = field.pick("oval", circle(0, 0, 176), wavy_ring(173, 4, 2 * lobes), wavy_ring(171, 8, lobes))
    easel.fill(edge.scaled(1.04, 1.04 * tall), field.deep)
    easel.line(edge.scaled(1, tall), field.accent, 1.4)
    easel.line(rosette(145, 20, lobes, 2 if easel.small else 4).scaled(1, tall), field.light, 0.5)
    field.gild(easel, ellipse(0, 0, INNER_RADIUS + 7, (INNER_RADIUS + 7) * tall))
    field.inlay(easel, ellipse(0, 0, INNER_RADIUS, INNER_RADIUS * tall + 1), weight=0.5)
    easel.fill(sparkle(9).moved(0, 126).around(2), field.accent)


def emblem(easel: Easel, field: Field) -> None:
    petals = field.pick("rose", 8, 6, 10)
    easel.line(rosette(76, 30, petals, 2 if easel.small else 5), field.accent, 0.55)
    easel.fill(sparkle(38) + sparkle(24).rotated(45), field.light)
