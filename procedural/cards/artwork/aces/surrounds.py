"""What an ace's pip stands in. Each leaves `PIP_RADIUS` for it, and keeps inside an oval 580 wide and 880 high."""

import numpy as np

from pixeltools import circle, ellipse, path, star, stroke
from pixeltools.arrays import Floats
from pixeltools.drawing import Path, Shape
from procedural.art.flourishes import (
    foil,
    fourfold,
    kite,
    lozenge,
    rosette,
    sparkle,
    spline,
    spoke,
    wavy_ring,
)
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.easel import Easel

from .crests import add_crests
from .house import house_surround
from .setting import PIP_RADIUS, AceSetting


def draw_surround(easel: Easel, setting: AceSetting) -> None:
    """Draw the surround that the seed chooses, with its crests."""
    if not setting.seed:
        house_surround(easel, setting)
        return
    surrounds = (
        _banknote,
        _garland,
        _sunburst,
        _cartouche,
        _lozenge,
        _scrollwork,
        _lotus,
        _tracery,
        _compass,
    )
    setting.pick("surround", *surrounds)(easel, setting)


def _draw_plate(easel: Easel, setting: AceSetting, shape: Shape, weight: float = 1.2) -> None:
    easel.shape(shape, setting.tint, weight, edge=setting.gold)


def _banknote(easel: Easel, setting: AceSetting) -> None:
    """Draw an engraved oval."""
    lobes, tall = setting.pick("weave", 16, 22, 12), 1.14
    strands = 2 if easel.small else 5
    easel.line(rosette(238, 24, lobes, strands).scaled(1, tall), setting.gold, 0.6)
    easel.line(wavy_ring(271, 3, 2 * lobes).scaled(1, tall), setting.gold, 1.3)
    _draw_plate(easel, setting, ellipse(0, 0, PIP_RADIUS + 3, (PIP_RADIUS + 3) * tall))
    add_crests(easel, setting, 316)


def _garland(easel: Easel, setting: AceSetting) -> None:
    """Draw a closed ring of leaves and berries, with flowers."""
    flowers = setting.pick("flowers", 6, 4, 8)
    sprigs = 24 // flowers
    turns = np.exp(2j * np.pi * (np.arange(1, sprigs) + 0.3) / 24)
    sprig = leaf(54, 20).rotated(-62) + leaf(50, 19).rotated(-128)
    easel.line(circle(0, 0, 244), setting.gold, 0.8)
    easel.fill(sprig.moved(0, -244).at([0], turns).around(flowers), setting.gold)
    berries = circle(-38, -241, 5.5)
    easel.fill(berries.at([0], turns).around(flowers), setting.accent)
    _draw_plate(easel, setting, foil(5, 33, 21).moved(0, -244).around(flowers))
    easel.fill(circle(0, -244, 9).around(flowers), setting.accent)
    add_crests(easel, setting, 290)


def _sunburst(easel: Easel, setting: AceSetting) -> None:
    count = 24 if easel.small else setting.pick("rays", 48, 40, 56)
    angles = 2 * np.pi * np.arange(count) / count
    height = 330 if setting.is_spades else 390
    # The tips lie on an oval that is drawn out to a point.
    reach = 272 + (height - 272) * np.abs(np.cos(angles)) ** 3
    reach_between = (reach + np.roll(reach, -1)) * 0.27 + 104
    easel.fill(_rays(angles, reach, 300 / count), setting.gold)
    easel.fill(_rays(angles + np.pi / count, reach_between, 130 / count), setting.gold)
    _draw_plate(easel, setting, circle(0, 0, PIP_RADIUS + 9), 1.5)
    easel.fill(circle(0, 1 - PIP_RADIUS, 3).around(count), setting.gold)
    if setting.is_spades:
        add_crests(easel, setting, 326)


def _rays(angles: Floats, lengths: Floats, half_width: float) -> Shape:
    return Path.of(
        kite(224, 232, length, half_width).rotated(np.degrees(angle))
        for angle, length in zip(angles, lengths, strict=True)
    )


def _curl(radius: float) -> Shape:
    """Return a spiral that starts below the origin, and winds in toward it."""
    share = np.linspace(0, 1, 20)
    return spline(1j * radius * (1 - 0.86 * share) * np.exp(-3.2j * np.pi * share), closed=False)


def _cartouche(easel: Easel, setting: AceSetting) -> None:
    shield = setting.pick(
        "shield",
        symmetric("M 0 -282 C 60 -236 140 -232 204 -250 C 214 -180 232 -90 232 0 C 232 160 110 232 0 296"),
        symmetric(
            "M 0 -290 C 40 -244 130 -290 150 -216 C 214 -214 204 -150 204 -120 C 250 -70 250 70 204 120"
            "C 204 150 214 214 150 216 C 130 290 40 244 0 290"
        ),
        symmetric("M 0 -284 H 120 A 104 104 0 0 0 224 -180 V 180 A 104 104 0 0 0 120 284 H 0"),
    )
    _draw_plate(easel, setting, shield, 2.4)
    easel.detail(shield.scaled(0.935, 0.945), setting.gold, 0.7)
    beads = 40 if easel.small else 84
    easel.fill(shield.scaled(1.075, 1.06).strung(circle(0, 0, 4.4), beads), setting.gold)
    add_crests(easel, setting, 312)


def _lozenge(easel: Easel, setting: AceSetting) -> None:
    """Draw a stepped lozenge behind a disc."""
    down = 318 if setting.is_spades else 372
    inner = lozenge(272, down * 272 / 292)
    easel.line(lozenge(292, down), setting.gold, 1.8)
    easel.line(inner, setting.gold, 0.7)
    if not easel.small:
        rays = stroke(spoke(PIP_RADIUS, down).around(72), 0.6 * easel.weight)
        easel.fill(rays & inner, setting.gold)
    easel.shape(circle(0, 0, PIP_RADIUS + 38), setting.paper, 0.7, edge=setting.gold)
    easel.fill(lozenge(12, 8).moved(0, -PIP_RADIUS - 21).around(24 if easel.small else 44), setting.gold)
    _draw_plate(easel, setting, circle(0, 0, PIP_RADIUS + 4), 1.8)
    tips = [292, -292] if setting.is_spades else [292, -292, 1j * down, -1j * down]
    easel.fill(circle(0, 0, 9).at(tips), setting.accent)
    if setting.is_spades:
        add_crests(easel, setting, 322)


def _scrollwork(easel: Easel, setting: AceSetting) -> None:
    """Draw a ring as of wrought iron, with curls that grow smaller toward its sides."""
    _draw_plate(easel, setting, circle(0, 0, PIP_RADIUS + 4), 1.6)
    curls, eyes, leaves = [], [], []
    for degrees, radius in ((12, 46), (34, 35), (53, 28), (69, 24), (83.5, 21)):
        middle = -PIP_RADIUS - 4 - radius
        curls.append(_curl(radius).moved(0, middle).rotated(degrees))
        eyes.append(circle(0, middle, radius * 0.13 + 1.5).rotated(degrees))
        bud = leaf(radius * 0.9, radius * 0.4).moved(0, middle - 0.25 * radius)
        leaves.append(bud.rotated(degrees + radius * 0.28))
    easel.line(fourfold(Path.of(curls)), setting.gold, 1.3)
    easel.fill(fourfold(Path.of(leaves)), setting.gold)
    easel.fill(fourfold(Path.of(eyes)), setting.accent)
    add_crests(easel, setting, 300)


def _lotus(easel: Easel, setting: AceSetting) -> None:
    count = setting.pick("petals", 16, 20, 12)
    half = 640 / count
    petal = symmetric(f"M 0 -282 C {0.3 * half} -258 {1.25 * half} -256 {half} -200 H 0")
    easel.fill(petal.scaled(0.98).rotated(180 / count).around(count), setting.gold)
    _draw_plate(easel, setting, petal.around(count), 1)
    easel.fill(leaf(34, 14).moved(0, -222).around(count), setting.accent)
    easel.shape(circle(0, 0, PIP_RADIUS + 9), setting.paper, 1.6, edge=setting.gold)
    easel.detail(scalloped(circle(0, 0, PIP_RADIUS - 5), 4 * count), setting.gold)
    add_crests(easel, setting, 292)


def _tracery(easel: Easel, setting: AceSetting) -> None:
    """Draw a window of round lobes, with a barb between each two."""
    lobes, cusp = setting.pick("lobes", (4, 226), (6, 230), (8, 238))
    window = foil(lobes, 284, cusp)
    easel.fill(star(0, 0, 288, 170, lobes).rotated(180 / lobes), setting.gold)
    easel.line(window, setting.paper, 5)
    _draw_plate(easel, setting, window, 2.2)
    easel.detail(window.scaled(0.945), setting.gold, 0.7)
    sprig = leaf(38, 16) + leaf(30, 13).rotated(56).paired()
    easel.fill(sprig.moved(0, -218).around(lobes), setting.gold)
    easel.fill(circle(0, -212, 5).around(lobes), setting.accent)
    add_crests(easel, setting, 296)


def _compass(easel: Easel, setting: AceSetting) -> None:
    """Draw a compass rose, with half of each point in gold."""
    upright = 322 if setting.is_spades else 410
    points = [(0, upright, 76), (90, 296, 84), (45, 286, 76), (135, 286, 76)]
    easel.line(circle(0, 0, 246), setting.gold, 0.8)
    easel.detail(spoke(232, 246).around(96), setting.gold, 0.5)
    easel.fill(sparkle(13).moved(0, -268).rotated(22.5).around(8), setting.accent)
    whole = Path.of(kite(0, 150, tip, half).rotated(turn) for turn, tip, half in points).around(2)
    bright = Path.of(path(f"M 0 0 V {-tip} L {half} -150 Z").rotated(turn) for turn, tip, half in points)
    easel.fill(whole, setting.paper)
    easel.fill(bright.around(2), setting.gold)
    easel.line(whole, setting.gold, 0.9)
    _draw_plate(easel, setting, circle(0, 0, PIP_RADIUS + 6), 2)
    if setting.is_spades:
        add_crests(easel, setting, 320)
