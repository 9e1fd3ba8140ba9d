"""Woven checks, and a clan's buckled belt."""

import math
from typing import NamedTuple

import numpy as np

from pixeltools import circle, ellipse, path, rect, star, stroke
from pixeltools.color import parse_color, to_hex
from procedural.art.flourishes import kite, lozenge, spoke
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.art.patterns import stripes
from procedural.cards.artwork.backs.field import INNER_RADIUS, Field
from procedural.cards.artwork.easel import Easel
from procedural.cards.themes.colors import contrast, mix_colors


class _Stripe(NamedTuple):
    place: float
    """In the repeat, which is mirrored about 0 and 0.5."""
    share: float
    thread: str


def draw(easel: Easel, field: Field) -> None:
    field.pick("cloth", _clan, _bias, _argyle, _dress, _gingham)(easel, field)


def _dark_thread(field: Field) -> str:
    """Return the colour of the broad stripes, which must show on the ground."""
    if field.is_pale:
        return field.metal
    return max(mix_colors(field.deep, "black", 0.45), field.deep, key=lambda one: contrast(one, field.ground))


def _clan(easel: Easel, field: Field) -> None:
    repeat = field.random.uniform(190, 260)
    broad, offset = field.random.uniform(0.3, 0.42), field.random.uniform(0.06, 0.11)
    sett = [
        _Stripe(0.5, broad, _dark_thread(field)),
        _Stripe(0, 0.26, field.deep if field.is_pale else field.soft),
        _Stripe(offset, 0.03 * field.zoom, field.accent),
        _Stripe(0.5, 0.022 * field.zoom, field.light),
    ]
    _weave(easel, field, sett, repeat)


def _bias(easel: Easel, field: Field) -> None:
    sett = [
        _Stripe(0.17, 0.2, _dark_thread(field)),
        _Stripe(0.5, 0.05, field.accent),
        _Stripe(0.41, 0.02 * field.zoom, field.soft),
        _Stripe(0, 0.025 * field.zoom, field.light),
    ]
    _weave(easel, field, sett, field.random.uniform(170, 230), 45)


def _dress(easel: Easel, field: Field) -> None:
    """Draw three bold bars, and a fine line between."""
    sett = [
        _Stripe(0, 0.42, field.deep if field.is_pale else field.accent),
        _Stripe(0.17, 0.085, _dark_thread(field)),
        _Stripe(0, 0.085, _dark_thread(field)),
        _Stripe(0.5, 0.02 * field.zoom, field.light),
    ]
    _weave(easel, field, sett, field.random.uniform(250, 320))


def _gingham(easel: Easel, field: Field) -> None:
    sett = [_Stripe(0, 0.5, _dark_thread(field)), _Stripe(0.5, 0.06 * field.zoom, field.accent)]
    _weave(easel, field, sett, field.random.uniform(84, 110) * field.zoom)


def _weave(easel: Easel, field: Field, sett: list[_Stripe], repeat: float, degrees: float = 0) -> None:
    reach = math.hypot(field.right, field.bottom)
    repeats = np.arange(-int(reach / repeat) - 1, int(reach / repeat) + 2)
    for place, share, thread in sett:
        centres = np.unique([repeats + place, repeats - place]) * repeat
        warp = rect(-share * repeat / 2, -reach, share * repeat, 2 * reach).at(centres).rotated(degrees)
        # In a twill, warp and weft each show on every other diagonal.
        for bands, phase in ((warp, -2.25), (warp.rotated(90), 2.25)):
            twill = stripes(9, thread, "transparent").moved(phase, 0).rotated(45 + degrees)
            easel.fill(bands & field.area, _translucent(thread) if easel.small else twill)


def _translucent(thread: str) -> str:
    """Return a colour at 60% opacity, which stands in for a twill that would be too fine to see."""
    return f"{to_hex(parse_color(thread))}99"


def _argyle(easel: Easel, field: Field) -> None:
    across = field.random.uniform(120, 156) * field.zoom**0.5
    down = 1.55 * across
    places, diamond = field.grid(across, down), lozenge(across / 2, down / 2)
    is_odd = (places.real / across + places.imag / down).round() % 2 == 1
    easel.fill(diamond.at(places[is_odd]), _dark_thread(field))
    easel.fill(diamond.at(places[~is_odd]), field.deep if field.is_pale else field.soft)
    stitches = 2 if easel.small else 8
    stitch = path("M -.3 -.3 L .3 .3").scaled(across / stitches, down / stitches)
    seam = stitch.at(((np.arange(stitches) + 0.5) / stitches - 0.5) * complex(across, down))
    easel.line(seam.paired().at(places), field.light, 0.7)


def medallion(easel: Easel, field: Field) -> None:
    easel.fill(circle(0, 0, 175), field.deep)
    field.pick("badge", _belt, _brooch, _targe)(easel, field)


def _belt(easel: Easel, field: Field) -> None:
    """Draw a garter, with a buckle at either end."""
    field.gild(easel, circle(0, 0, 167))
    field.inlay(easel, circle(0, 0, INNER_RADIUS), weight=0.5)
    if not easel.small:
        stitches = path("M -3.5 -159 H 3.5").around(76) + path("M -3.5 -124 H 3.5").around(60)
        easel.line(stitches, field.on_metal, 0.5)
    easel.fill(circle(0, -141, 5.5).around(4, 42).rotated(17).around(2), field.on_metal)
    tip = path("M -8 -166 Q 16 -160 30 -139 Q 12 -120 -8 -117").rotated(53)
    keeper = rect(-8, -171, 16, 59, 4).rotated(-25)
    easel.line(tip.around(2), field.on_metal, 0.9)
    field.inlay(easel, keeper.around(2), field.ground, 0.8)
    buckle = (rect(-26, -173, 48, 56, 16) + path("M -26 -145 H 6")).rotated(-45).around(2)
    easel.fill(stroke(buckle, 15), field.deep)
    easel.fill(stroke(buckle, 8), field.light)


def _brooch(easel: Easel, field: Field) -> None:
    """Draw a plaid brooch, set with stones."""
    field.gild(easel, scalloped(circle(0, 0, 163), 40, 0.45))
    easel.detail(circle(0, 0, 158) + circle(0, 0, 124), field.on_metal)
    easel.fill(lozenge(20, 8).moved(0, -141).rotated(22.5).around(8), field.on_metal)
    stones = circle(0, -143, 21).around(8)
    easel.shape(stones, field.deep, 0.6, edge=field.on_metal)
    field.inlay(easel, circle(0, -143, 14).around(8), field.ground, 0.7)
    easel.fill(circle(0, -143, 5).around(8), field.light)
    field.inlay(easel, circle(0, 0, INNER_RADIUS), weight=0.5)


def _targe(easel: Easel, field: Field) -> None:
    """Draw a studded shield, with the hilts of two crossed swords behind it."""
    hilt = rect(-6, -216, 12, 60) + circle(0, -220, 12) + rect(-38, -188, 76, 11, 5)
    hilts = hilt.rotated(36).paired().around(2)
    easel.fill(stroke(hilts, 12), field.deep)
    easel.fill(hilts, field.accent)
    field.inlay(easel, circle(0, 0, 166), field.ground, 1.8)
    easel.line(star(0, 0, 160, 122, 16), field.accent, 0.7)
    easel.fill(circle(0, -149, 6).rotated(11.25).around(16), field.light)
    field.inlay(easel, circle(0, 0, INNER_RADIUS), weight=1.8)


def emblem(easel: Easel, field: Field) -> None:
    field.pick("crest", _thistles, _heather, _oak_leaves)(easel, field)


def _thistles(easel: Easel, field: Field) -> None:
    spiny = symmetric("M 0 -92 L 7 -72 L 16 -74 L 11 -56 L 22 -56 L 12 -38 L 21 -35 L 0 -4")
    easel.fill(spiny.scaled(1.05, 1.12).rotated(62).paired().around(2), field.soft)
    easel.line(spoke(0, 30).around(2), field.accent, 1.8)
    easel.fill(kite(0, 40, 46, 3.6).around(7, 76).moved(0, -62).around(2), field.light)
    easel.fill((ellipse(0, -46, 23, 21) + rect(-12, -72, 24, 10, 3)).around(2), field.accent)
    scales = path("M -20 -56 L 8 -26 M -8 -65 L 20 -36").paired()
    easel.detail(scales.around(2), field.deep, 0.5)
    easel.fill(circle(0, 0, 9), field.accent)


def _heather(easel: Easel, field: Field) -> None:
    bells = leaf(22, 12).rotated(48).paired().at([-36j, -53j, -70j]) + leaf(24, 12).moved(0, -84)
    easel.line(spoke(0, 86).around(6), field.accent, 0.8)
    easel.fill(bells.around(6), field.accent)
    easel.fill(circle(0, -92, 6).rotated(30).around(6) + star(0, 0, 24, 13, 6), field.light)


def _oak_leaves(easel: Easel, field: Field) -> None:
    blade = symmetric(
        "M 0 -108 C 14 -108 14 -92 10 -86 C 30 -94 32 -70 14 -62 C 34 -64 28 -42 10 -38 Q 16 -24 0 -12"
    )
    easel.fill(blade.around(4), field.accent)
    easel.detail(spoke(20, 92).around(4), field.deep)
    easel.fill(ellipse(0, -80, 11, 16).rotated(45).around(4), field.light)
    cup = symmetric("M 0 -76 H 15 Q 14 -58 2 -56 V -20 H 0")
    easel.fill(cup.rotated(45).around(4), field.soft)
