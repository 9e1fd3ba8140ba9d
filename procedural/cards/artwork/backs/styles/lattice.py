"""A trellis with a flower in each opening, and a medallion of tracery."""

import numpy as np

from pixeltools import circle, path, star
from procedural.art.flourishes import foil, lily, lozenge, sparkle
from procedural.art.ornaments import leaf, symmetric
from procedural.cards.artwork.backs.field import INNER_RADIUS, Field
from procedural.cards.artwork.easel import Easel

_PETAL = symmetric("M 0 -.86 C .2 -1.12 .62 -.96 .5 -.62 C .42 -.4 .16 -.2 0 0")


def draw(easel: Easel, field: Field) -> None:
    across = field.random.uniform(104, 136) * field.zoom
    field.pick("trellis", _ogees, _lilies, _rings, _quatrefoils, _vines)(easel, field, across)


def _ogees(easel: Easel, field: Field, across: float) -> None:
    down = 1.45 * across
    ogee = path("M 0 -.5 C 0 -.22 .5 -.28 .5 0 C .5 .28 0 .22 0 .5").scaled(across, down).paired()
    openings, others = field.grid(across, down), field.grid(across, down, between=True)
    field.inlay(easel, ogee.at(openings))
    flower = leaf(0.3, 0.13).around(2) + leaf(0.22, 0.12).rotated(90).around(2)
    easel.fill(flower.scaled(across).at(openings), field.accent)
    easel.fill(circle(0, -across * 0.13, across * 0.04).around(6).at(others), field.soft)


def _lilies(easel: Easel, field: Field, across: float) -> None:
    down = 1.4 * across
    openings, others = field.grid(across, down, between=True), field.grid(across, down)
    field.inlay(easel, lozenge(across / 2, down / 2).at(openings), weight=0.8)
    easel.fill(lily(across * 0.62).at(openings, -np.sign(openings.imag)), field.accent)
    easel.fill(sparkle(across * 0.16).at(others), field.soft)
    easel.fill(circle(across / 2, 0, across * 0.045).around(2).at(openings), field.light)
    easel.fill(circle(0, down / 2, across * 0.045).around(2).at(openings), field.light)


def _rings(easel: Easel, field: Field, across: float) -> None:
    """Draw circles that overlap in petals."""
    across *= 1.15
    places = field.staggered(across, across)
    petal = path("M 0 0 A .5 .5 0 0 1 .5 .5 A .5 .5 0 0 1 0 0 Z").scaled(across)
    knots = field.grid(across)
    field.inlay(easel, petal.around(4).at(knots), weight=0.9)
    easel.fill(petal.scaled(0.44).moved(across * 0.14, across * 0.14).around(4).at(knots), field.soft)
    easel.fill(
        sparkle(across * 0.15).at(np.concatenate([knots + across / 2, knots + 0.5j * across])), field.accent
    )
    easel.fill(circle(0, 0, across * 0.045).at(places), field.light)


def _quatrefoils(easel: Easel, field: Field, across: float) -> None:
    across *= 1.15
    openings, others = field.grid(across), field.grid(across, between=True)
    window = foil(4, 50, 33).scaled(across / 100)
    field.inlay(easel, window.at(openings), weight=1.2)
    easel.detail(window.scaled(0.84).at(openings), field.soft)
    flower = leaf(0.28, 0.13).moved(0, -0.05).around(4) + circle(0, -0.17, 0.03).rotated(45).around(4)
    easel.fill(flower.scaled(across).at(openings), field.accent)
    easel.fill(leaf(0.17, 0.08).scaled(across).rotated(45).around(4).at(others), field.light)


def _vines(easel: Easel, field: Field, across: float) -> None:
    """Draw stripes, with a winding stem on every other one."""
    across *= 1.3
    down = 0.9 * across
    places = field.grid(across, down)
    stripe = path("M -.31 -.5 H .31 V .5 H -.31 Z").scaled(across, 2 * field.bottom + 20)
    field.inlay(easel, stripe.at(np.unique(places.real)), weight=0.7)
    stem = path("M 0 0 C .12 .16 .12 .29 0 .45").scaled(across).around(2)
    leaves = leaf(0.28, 0.15).rotated(-118).moved(0.08, 0.2) + leaf(0.17, 0.1).rotated(150).moved(0.08, 0.17)
    easel.line(stem.at(places), field.accent, 0.9)
    easel.fill(leaves.scaled(across).around(2).at(places), field.accent)
    easel.fill(circle(0.19, 0.07, 0.032).scaled(across).around(2).at(places), field.light)
    easel.fill(lozenge(0.06, 0.12).scaled(across).at(field.grid(across, down / 2, between=True)), field.soft)


def medallion(easel: Easel, field: Field) -> None:
    """Draw round lobes, with a barb between each two."""
    lobes, cusp = field.pick("tracery", (4, 136), (6, 143), (8, 148))
    window = foil(lobes, 178, cusp)
    barbs = star(0, 0, 180, 110, lobes).rotated(180 / lobes)
    easel.fill(window.scaled(1.05), field.deep)
    field.inlay(easel, barbs, field.ground, 1.2)
    field.gild(easel, window)
    field.inlay(easel, window.scaled(0.93), field.ground, 0.5)
    sprig = leaf(38, 17) + leaf(30, 14).rotated(58).paired()
    easel.fill(sprig.moved(0, -INNER_RADIUS - 6).around(lobes), field.light)
    field.inlay(easel, circle(0, 0, INNER_RADIUS), weight=1.2)


def emblem(easel: Easel, field: Field) -> None:
    field.pick("flower", _lily_cross, _rose, _daisy)(easel, field)


def _lily_cross(easel: Easel, field: Field) -> None:
    easel.fill(lily(84).moved(0, -62).around(4), field.accent)
    easel.fill(leaf(50, 15).moved(0, -54).rotated(45).around(4), field.soft)
    easel.fill(circle(0, 0, 12), field.light)


def _rose(easel: Easel, field: Field) -> None:
    easel.fill(leaf(108, 44).rotated(30).around(6), field.soft)
    for size, turn, color in ((96, 0, field.metal), (60, 30, field.ground if field.is_pale else field.light)):
        petals = _PETAL.scaled(0.8 * size, size).rotated(turn).around(6)
        easel.shape(petals, color, 0.8, edge=field.on_metal)
    field.inlay(easel, circle(0, 0, 19), field.soft)


def _daisy(easel: Easel, field: Field) -> None:
    easel.fill(leaf(62, 26).moved(0, -46).rotated(15).around(12), field.soft)
    easel.fill(leaf(80, 28).moved(0, -26).around(12), field.accent)
    easel.detail(path("M 0 -36 V -84").around(12), field.deep)
    easel.fill(circle(0, 0, 31), field.deep)
    easel.fill(star(0, 0, 25, 12, 8), field.light)
