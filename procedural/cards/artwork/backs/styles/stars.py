"""Stars as in tilework, and a tile rosette."""

import math

from pixeltools import circle, star
from procedural.art.flourishes import kite, lozenge, sparkle, spoke
from procedural.art.ornaments import leaf
from procedural.cards.artwork.backs.field import INNER_RADIUS, Field
from procedural.cards.artwork.easel import Easel


def draw(easel: Easel, field: Field) -> None:
    pitch = field.span / field.random.uniform(4.0, 5.4) * field.zoom
    field.pick("tiling", _stars_and_crosses, _hexagrams, _compasses, _twelve_points)(easel, field, pitch)


def _stars_and_crosses(easel: Easel, field: Field, pitch: float) -> None:
    stars, crosses = field.grid(pitch), field.grid(pitch, between=True)
    tile = star(0, 0, pitch / 2, pitch * 0.383, 8)
    field.inlay(easel, tile.at(stars), weight=1.1)
    easel.detail(tile.scaled(0.8).at(stars), field.soft)
    easel.fill(leaf(pitch * 0.24, pitch * 0.1).moved(0, -pitch * 0.06).around(8).at(stars), field.accent)
    easel.fill(
        leaf(pitch * 0.19, pitch * 0.09).rotated(45).around(4).at(crosses)
        + circle(0, 0, pitch * 0.035).at(stars),
        field.light,
    )


def _hexagrams(easel: Easel, field: Field, pitch: float) -> None:
    """Draw six-pointed stars of rhombs, tip to tip."""
    pitch *= 1.05
    places = field.staggered(pitch * math.sqrt(3), pitch)
    field.inlay(easel, star(0, 0, pitch / 2, pitch * 0.289, 6).at(places))
    rhomb = kite(0.1, 0.23, 0.38, 0.062).scaled(pitch)
    easel.fill(rhomb.around(6).at(places), field.accent)
    easel.fill(circle(0, 0, pitch * 0.055).at(places), field.light)
    easel.fill(circle(pitch * 0.577, 0, pitch * 0.05).paired().at(places), field.soft)


def _compasses(easel: Easel, field: Field, pitch: float) -> None:
    """Draw octagons and small squares, with a compass rose in each octagon."""
    pitch *= 1.1
    places, squares = field.grid(pitch), field.grid(pitch, between=True)
    field.inlay(easel, lozenge(pitch * 0.293, pitch * 0.293).at(squares))
    easel.line(star(0, 0, pitch * 0.541, pitch * 0.541, 4).rotated(22.5).at(places), field.accent)
    easel.fill(star(0, 0, pitch * 0.33, pitch * 0.1, 4).rotated(45).at(places), field.soft)
    easel.fill(star(0, 0, pitch * 0.45, pitch * 0.1, 4).at(places), field.accent)
    easel.fill(sparkle(pitch * 0.15).at(squares), field.light)
    easel.fill(circle(0, 0, pitch * 0.04).at(places), field.deep)


def _twelve_points(easel: Easel, field: Field, pitch: float) -> None:
    pitch *= 1.4
    places = field.staggered(pitch, pitch * math.sqrt(3))
    field.inlay(easel, star(0, 0, pitch / 2, pitch * 0.41, 12).at(places))
    petal = kite(0.17, 0.33, 0.42, 0.062).scaled(pitch)
    easel.fill(petal.around(6).at(places), field.accent)
    easel.fill(petal.rotated(30).around(6).at(places), field.soft)
    easel.fill(star(0, 0, pitch * 0.16, pitch * 0.09, 12).rotated(15).at(places), field.light)
    easel.fill(circle(0, pitch * 0.577, pitch * 0.035).around(2).at(places), field.light)


def _points(field: Field) -> int:
    return field.pick("rosette", 8, 12, 16, 10)


def medallion(easel: Easel, field: Field) -> None:
    """Draw a star within a star, set with tiles."""
    points = _points(field)
    notch = 140 + points / 2
    outer = star(0, 0, 180, notch, points)
    easel.fill(outer.scaled(1.07), field.deep)
    field.inlay(easel, outer.rotated(180 / points).scaled(0.97), field.ground)
    field.gild(easel, outer)
    easel.fill(kite(128, 143, 165, 100 / points).around(points), field.on_metal)
    easel.fill(circle(0, -131, 4.2).rotated(180 / points).around(points), field.on_metal)
    field.inlay(easel, circle(0, 0, INNER_RADIUS + 4))
    easel.detail(circle(0, 0, INNER_RADIUS - 2), field.accent, 0.4)


def emblem(easel: Easel, field: Field) -> None:
    points = _points(field)
    half_step = 180 / points
    easel.fill(kite(72, 98, 108, 110 / points).rotated(half_step).around(points), field.soft)
    easel.fill(kite(30, 72, 108, 176 / points).around(points), field.accent)
    easel.detail(spoke(52, 88).around(points), field.deep)
    easel.fill(star(0, 0, 56, 36, points).rotated(half_step), field.deep)
    easel.fill(star(0, 0, 43, 25, points).rotated(half_step), field.light)
    easel.fill(circle(0, 0, 11), field.ground)
