"""Ribbons that wander through randomly turned tiles, and a plaited ring."""

import numpy as np

from pixeltools import circle, path, stroke
from pixeltools.drawing import Path, Shape
from pixeltools.geometry import Points
from procedural.art.flourishes import sparkle, spline, wavy_ring
from procedural.cards.artwork.backs.field import INNER_RADIUS, Field
from procedural.cards.artwork.easel import Easel


def draw(easel: Easel, field: Field) -> None:
    field.pick("tiles", _ribbons, _islands, _weave, _grooves, _quilt)(easel, field, 66 * field.zoom)


def _turns(field: Field, count: int) -> Points:
    """Choose a quarter turn or none for each tile. The second half repeats the first, backward."""
    turns = field.random.choice(np.array([1, 1j]), count // 2)
    return np.concatenate([turns, turns[::-1]])


def _arcs(radius: float) -> Shape:
    """Return arcs around two opposite corners of a unit tile."""
    return path(f"M -.5 {radius - 0.5} A {radius} {radius} 0 0 0 {radius - 0.5} -.5").around(2)


def _ribbons(easel: Easel, field: Field, pitch: float) -> None:
    places = field.grid(pitch, between=True)
    ribbons = _arcs(0.5).scaled(pitch).at(places, _turns(field, len(places)))
    easel.fill(stroke(ribbons, pitch * 0.38), field.accent)
    easel.fill(stroke(ribbons, pitch * 0.38 - 2 * easel.weight), field.deep)
    easel.detail(ribbons, field.light, 0.7)
    easel.fill(circle(0, 0, pitch * 0.09).at(field.grid(pitch)), field.soft)


def _islands(easel: Easel, field: Field, pitch: float) -> None:
    """Draw the tiles' arcs as shores between dark islands and the ground."""
    pitch *= 0.8
    places = field.grid(pitch, between=True)
    turns = _turns(field, len(places))
    corners = field.grid(pitch)
    is_land = ((corners.real + corners.imag) / pitch).round() % 2 == 0
    # A tile is a bridge where its arcs cut off the two corners that are sea.
    is_bridge = (((places.real + places.imag) / pitch).round() % 2 == 0) == (turns == 1)
    bridge = path("M -.5 0 A .5 .5 0 0 0 0 -.5 H .5 V 0 A .5 .5 0 0 0 0 .5 H -.5 Z").scaled(pitch)
    easel.fill(circle(0, 0, pitch / 2).at(corners[is_land]), field.deep)
    easel.fill(bridge.at(places[is_bridge], turns[is_bridge]), field.deep)
    easel.line(_arcs(0.5).scaled(pitch).at(places, turns), field.accent, 1.1)
    easel.fill(sparkle(pitch * 0.26).at(corners[is_land]), field.accent)
    easel.fill(circle(0, 0, pitch * 0.08).at(corners[~is_land]), field.light)


def _weave(easel: Easel, field: Field, pitch: float) -> None:
    """Draw slanting bands that pass over and under each other."""
    pitch *= 1.3
    over, under = field.grid(pitch), field.grid(pitch, between=True)
    slat = path("M -.375 -.375 L .375 .375").scaled(pitch)
    slats = slat.at(over) + slat.mirrored().at(under)
    easel.fill(stroke(slats, pitch * 0.35, cap="butt"), field.accent)
    easel.fill(stroke(slats, pitch * 0.35 - 2 * easel.weight, cap="butt"), field.deep)
    easel.line(slat.scaled(0.8).at(over), field.light, 0.8)
    easel.line(slat.scaled(0.8).mirrored().at(under), field.soft, 1.6)


def _grooves(easel: Easel, field: Field, pitch: float) -> None:
    pitch *= 1.5
    places = field.grid(pitch, between=True)
    turns = _turns(field, len(places))

    def grooves(*radii: float) -> Shape:
        return Path.of(map(_arcs, radii)).scaled(pitch).at(places, turns)

    easel.fill(stroke(grooves(0.5), pitch * 0.32), field.deep)
    easel.line(grooves(0.34, 0.66), field.accent, 1.1)
    easel.detail(grooves(0.45, 0.55), field.soft, 0.9)
    easel.fill(sparkle(pitch * 0.17).at(field.grid(pitch)), field.light)


def _quilt(easel: Easel, field: Field, pitch: float) -> None:
    """Draw Truchet's own tiles, cut along a diagonal, in a block that is mirrored from one to the next."""
    pitch, side = pitch * 0.56, 3
    block = field.random.choice(np.array([1, 1j, -1, -1j]), (side, side))
    # Mirrored about its own diagonal too, the block makes stars and lozenges.
    block = np.where(np.tri(side, k=-1, dtype=bool), block.T.conj(), block)
    np.fill_diagonal(block, field.random.choice([1, -1], side))
    cells = np.add.outer(1j * np.arange(side), np.arange(side)) + 0.5 + 0.5j
    halves = path("M -.5 -.5 H .5 L -.5 .5 Z").at(cells.ravel(), block.ravel())
    patches = halves.scaled(pitch).around(4).at(field.grid(2 * side * pitch))
    easel.fill(field.area, field.deep)
    easel.shape(patches, field.soft, 0.6, edge=field.accent)


def _plait(easel: Easel, field: Field, radius: float, depth: float, lobes: int, width: float) -> None:
    """Draw two cords twisted around a circle. Each passes over the other on its way outward."""

    def outward(reach: float) -> Shape:
        phase = np.linspace(-reach, reach, 7) - np.pi / 2
        points = (radius + depth * np.cos(phase)) * np.exp(1j * phase / lobes) * -1j
        return spline(points, closed=False).around(2 * lobes)

    cords = wavy_ring(radius, depth, lobes)
    cords += cords.rotated(180 / lobes)
    edge = field.accent if field.is_pale else field.deep
    for outline, core in ((cords, cords), (outward(0.9), outward(1.0))):
        easel.fill(stroke(outline, width + (4.5 if field.is_pale else 8), cap="butt"), edge)
        easel.fill(stroke(core, width, cap="butt"), field.metal)


def medallion(easel: Easel, field: Field) -> None:
    lobes = field.pick("plait", 8, 6, 10)
    edge = field.pick("plait's edge", circle(0, 0, 177), wavy_ring(176, 5, 2 * lobes))
    easel.fill(edge.scaled(1.04), field.deep)
    field.inlay(easel, edge, field.ground)
    field.inlay(easel, circle(0, 0, INNER_RADIUS))
    _plait(easel, field, 146, 17, lobes, 11)
    easel.fill(circle(0, -146, 4).around(2 * lobes), field.light)


def emblem(easel: Easel, field: Field) -> None:
    lobes, radius, depth, width = field.pick("knot", (3, 72, 27, 13), (2, 68, 30, 15), (4, 78, 22, 11))
    _plait(easel, field, radius, depth, lobes, width)
    easel.fill(sparkle(22), field.light)
