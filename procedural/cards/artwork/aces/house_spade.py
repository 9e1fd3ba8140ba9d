"""Seed 0's ace of spades: a spade of filigree in an engine-turned oval, with a crown, laurels and a ribbon."""

import numpy as np

from pixeltools import circle, ellipse, path, star, stroke
from pixeltools.drawing import Path, Shape
from procedural.art.flourishes import kite, lily, lozenge, rosette, sparkle, spoke
from procedural.art.ornaments import leaf, scalloped, symmetric
from procedural.cards.artwork.easel import Easel
from procedural.cards.themes.colors import contrast, mix_colors

from .scrolls import foliage, scroll, swelling
from .setting import AceSetting

HEIGHT = 420
"""Of the pip, which the filigree is drawn to fit."""
_STRETCH = 1.16  # The oval is a circle, stretched by this much.
_PLATE, _RIM = 224, 262


def _gild(easel: Easel, setting: AceSetting, shape: Shape) -> None:
    """Draw a shape in gold, with the fine dark contour of an engraving."""
    easel.detail(shape, _darker_color(setting), 0.9)
    easel.fill(shape, setting.gold)


def _darker_color(setting: AceSetting) -> str:
    return min(setting.accent, setting.paper, key=lambda color: contrast(color, "black"))


def draw_surround(easel: Easel, setting: AceSetting, *, is_narrow: bool) -> None:
    """Draw all that surrounds the pip. A jumbo index leaves no room for the laurels."""
    if not is_narrow:
        _laurels(easel, setting)
    _oval(easel, setting)
    _ribbon(easel, setting)
    easel.add(_crown(easel.blank(), setting).moved(0, -306))


def _oval(easel: Easel, setting: AceSetting) -> None:
    def ring(radius: float) -> Shape:
        return ellipse(0, 0, radius, radius * _STRETCH)

    easel.fill(ring(_RIM), setting.paper)
    easel.fill(ring(_PLATE), setting.tint)
    if not easel.small:
        easel.line(rosette((_PLATE + _RIM) / 2, 14, 20, 4).scaled(1, _STRETCH), setting.accent, 0.32)
    easel.line(ring(_PLATE) + ring(_RIM), setting.gold, 1.9)
    easel.detail(Path.of(map(ring, (_PLATE - 4, _RIM + 4))), setting.accent, 0.4)
    easel.fill(ring(_RIM + 12).strung(circle(0, 0, 3.6), 48 if easel.small else 128), setting.gold)


def draw_rays(easel: Easel, setting: AceSetting) -> None:
    """Draw rays behind a standard spade. They would show through the holes in another shape."""
    is_dark = _darker_color(setting) == setting.paper  # There, fine gold lines would blur to a muddy grey.
    color = mix_colors(setting.tint, setting.accent, 0.2) if is_dark else setting.gold
    easel.fill(kite(60, _PLATE - 14, _PLATE - 12, 1.7).around(120).scaled(1, _STRETCH), color)


def _laurels(easel: Easel, setting: AceSetting) -> None:
    branch = path("M 110 330 C 250 270 306 130 302 0 C 300 -70 284 -130 262 -170")
    places, headings = branch.along(15)
    sizes = headings * np.linspace(1.1, 0.72, len(places))
    turns = (52, 116)
    for turn in turns:
        _gild(easel, setting, leaf(50, 19).rotated(turn).at(places, sizes).paired())
    veins = Path.of(spoke(6, 36).rotated(turn) for turn in turns)
    easel.detail(veins.at(places, sizes).paired(), _darker_color(setting), 0.3)
    _gild(
        easel, setting, (swelling(branch, 5) + leaf(72, 22).rotated(84).at(places[-1:], sizes[-1:])).paired()
    )


def _ribbon(easel: Easel, setting: AceSetting) -> None:
    flourish = "M 0 404 C 30 452 110 456 150 420 C 172 398 150 378 134 392 C 126 400 132 410 140 408"
    leaves = foliage("M 24 429 C 50 448 90 450 122 437", 5, 44, 32, side=-1)
    _gild(easel, setting, (scroll(flourish, 8) + leaves).paired())
    _gild(easel, setting, lily(74).rotated(180).moved(0, 440))
    tail = path(
        "M 120 322 C 156 308 180 338 222 312 L 208 342 L 230 360 C 190 392 160 356 124 372 Z"
    ).paired()
    _gild(easel, setting, tail)
    easel.detail(
        path("M 160 332 C 174 336 186 336 198 333").at([0, 2 + 11j, 4 + 22j]).paired(),
        _darker_color(setting),
        0.3,
    )
    front = symmetric("M 0 340 Q 84 340 146 300 L 166 348 Q 94 394 0 394")
    easel.detail(front, _darker_color(setting), 2.5)
    easel.shape(front, setting.paper, 1.6, edge=setting.gold)
    easel.detail(symmetric("M 0 347 Q 84 347 143 310 L 157 345 Q 92 387 0 387"), setting.accent, 0.35)
    stars = star(0, 0, 15, 6.4).at(
        [44 + 364j, 84 + 355j, 121 + 340j], [0.86 - 0.1j, 0.72 - 0.2j, 0.56 - 0.25j]
    )
    easel.fill(star(0, 368, 16, 7) + stars.paired(), setting.accent)


def _crown(easel: Easel, setting: AceSetting) -> Easel:
    mantling = "M 60 -6 C 110 -54 196 -44 212 8 C 220 44 184 56 174 32 C 168 18 182 10 190 20"
    leaves = foliage("M 76 -18 C 126 -48 186 -34 208 -2", 7, 56, 34)
    _gild(easel, setting, (scroll(mantling, 9) + leaves).paired())
    cap = symmetric("M 0 -96 C 60 -122 104 -84 62 -22 H 0")
    easel.fill(cap, setting.tint)
    if not easel.small:
        easel.fill(stroke(path("M -90 0 H 90").at(-5j * np.arange(4, 23)), 1.7) & cap, setting.accent)
    arch = path("M 62 -24 C 106 -84 62 -124 2 -96")
    arches = swelling(arch, 13) + swelling(path("M 30 -24 C 54 -70 40 -104 2 -96"), 9)
    _gild(easel, setting, arches.paired())
    pearls = path("M 84 -42 C 112 -96 66 -132 20 -114").strung(circle(0, 0, 5), 10)
    _gild(easel, setting, pearls.paired() + circle(0, -110, 12) + lily(50).moved(0, -146))
    _gild(easel, setting, lily(66).moved(0, -50))
    _gild(easel, setting, symmetric("M 0 -28 Q 40 -28 72 -22 L 68 4 Q 40 -2 0 -2"))
    jewels = lozenge(10, 7).at([-15j, 44 - 13j, -44 - 13j]) + circle(22, -14.5, 3.4).paired()
    easel.fill(jewels, _darker_color(setting))
    return easel


def draw_filigree(easel: Easel, setting: AceSetting, cut: str) -> None:
    """Draw filigree on a standard spade. Its border is open at the stem, so that the pip stays one piece."""
    border = path("M 0 -192 C 54 -104 176 -46 176 46 C 176 92 144 121 105 121 C 72 121 44 104 28 76")
    easel.line(border.paired(), setting.gold, 0.9)
    if easel.small:
        easel.fill(lily(170).moved(0, -6), setting.gold)
        return
    beads = path("M 8 -160 C 62 -90 166 -40 166 46 C 166 86 138 111 105 111 C 78 111 54 98 40 76")
    easel.fill(beads.strung(circle(0, 0, 2), 44).paired(), cut)
    volute = (
        "M 8 20 C 20 -14 66 -26 104 -10 C 160 14 160 88 112 95 C 74 100 58 60 78 36"
        "C 94 18 126 30 122 56 C 119 74 96 72 98 56"
    )
    shoot = "M 3 10 C 0 -40 14 -84 42 -82 C 66 -78 68 -46 48 -44 C 36 -44 34 -58 44 -60"
    tendrils = scroll("M 20 36 C 26 10 58 2 64 20 C 66 32 54 36 50 28", 3.6) + scroll(
        "M 18 44 C 34 40 54 48 52 64 C 50 74 40 72 40 64", 3.4
    )
    easel.fill((scroll(volute, 6.5) + scroll(shoot, 5.5) + tendrils).paired(), cut)
    plumes = foliage(
        "M 30 -6 C 52 -20 80 -20 104 -10 C 130 2 145 26 145 52 C 145 66 140 78 132 85", 10, 36, 17
    )
    easel.fill(foliage("M 56 -17 C 100 -20 130 4 140 30", 5, 34, 24, side=-1).paired(), cut)
    easel.fill(plumes.paired(), cut)
    palmette = leaf(40, 11).around(2, 50) + leaf(28, 10).around(2, 116)
    easel.fill(palmette.moved(0, -94), cut)
    stem = leaf(66, 15).rotated(180).moved(0, 96) + scroll("M 2 150 C 6 180 20 198 40 200", 4).paired()
    easel.fill(
        stem + leaf(62, 14).moved(0, -96) + circle(0, -88, 4.5) + sparkle(11).moved(0, 190), setting.gold
    )
    flower = scalloped(circle(0, 26, 24), 10)
    easel.fill(flower, setting.gold)
    easel.fill(star(0, 26, 21, 8, 10), _darker_color(setting))
    easel.fill(circle(0, 26, 5), setting.gold)
