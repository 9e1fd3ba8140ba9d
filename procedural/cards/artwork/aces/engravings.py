"""What is cut into an ace's pip. None parts it in two, so that it still reads as one."""

from typing import NamedTuple

import numpy as np

from pixeltools import Region, circle, path, rect, star, stroke
from pixeltools.drawing import Shape
from procedural.art.flourishes import kite, lily, sparkle
from procedural.art.ornaments import leaf
from procedural.cards.artwork.easel import Easel

from .setting import AceSetting

PIP_HEIGHT = 296
"""Of a plain ace's pip, which the motifs are drawn to fit."""
_SCROLL = path("M 0 34 C 8 6 26 -18 50 -16 C 76 -14 80 22 56 26 C 40 28 36 8 50 6")
# Where a standard pip is widest, which is where a motif goes, and how much room it has there.
_WIDEST = {"spades": (4, 1.0), "hearts": (-22, 1.0), "diamonds": (0, 0.74), "clubs": (20, 0.86)}
# From there, where a round motif of radius 60 goes, and its scale.
_ROUND_MOTIF = {"spades": (-20, 0.92), "hearts": (23, 0.86), "diamonds": (0, 1.35), "clubs": (-30, 0.8)}
_RIM = 13  # of a pip, which shading leaves whole


class Pip(NamedTuple):
    shape: Shape
    """Centred on the origin."""
    height: float
    is_standard: bool
    cut_color: str


def engrave(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    """Engrave the pip as the seed chooses. Motifs fit only the standard pips, so any other shape is shaded."""
    engraving = setting.pick("engraving", _sprig, _hatching, _flower, _rays, _lily, _quilting, _star)
    is_shading = engraving in (_hatching, _rays, _quilting)
    if is_shading:
        engraving(easel, setting, pip)
    elif pip.is_standard:
        level, room = _WIDEST[setting.suit]
        motif = easel.blank()
        engraving(motif, setting, pip)
        easel.add(motif.scaled(room * pip.height / PIP_HEIGHT).moved(0, level))
    else:
        _hatching(easel, setting, pip)


def _inside(pip: Pip) -> Region:
    return pip.shape - stroke(pip.shape, 2 * _RIM)


def _hatching(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    """Draw level lines on one side, as if light fell on it."""
    lines = rect(0, -1.3, 220, 2.6).at(10j * np.arange(-20, 21))
    easel.fill(lines & _inside(pip), pip.cut_color)


def _rays(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    rays = kite(34, 220, 221, 4.4).around(32) + sparkle(22)
    easel.fill(rays & _inside(pip), pip.cut_color)


def _quilting(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    places = 40 * np.add.outer(1j * np.arange(-5, 6), np.arange(-5, 6)).ravel()
    easel.fill(sparkle(12).at(places) & _inside(pip), pip.cut_color)
    easel.fill(circle(20, 20, 3.4).at(places) & _inside(pip), setting.gold)


def _sprig(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    """Draw a sprig between two scrolls, growing toward the pip's point."""
    if setting.suit == "diamonds":
        easel.fill(
            leaf(120, 34).moved(0, -26).around(2) + leaf(72, 30).moved(0, -26).rotated(90).around(2),
            pip.cut_color,
        )
        easel.fill(leaf(42, 18).moved(0, -26).rotated(45).around(4), setting.gold)
        easel.fill(star(0, 0, 22, 11, 8), setting.gold)
        return
    sprig = easel.blank()
    sprig.line(_SCROLL.moved(14, 0).scaled(1.15, 1).paired(), pip.cut_color, 1.3)
    sprig.fill(leaf(100, 30).moved(0, -4) + leaf(48, 18).rotated(34).moved(12, -14).paired(), pip.cut_color)
    sprig.fill(circle(0, 12, 9) + circle(0, -116, 5.5), setting.gold)
    easel.add(sprig.mirrored(y=2) if setting.suit == "hearts" else sprig)


def _centred(motif: Easel, suit: str) -> Easel:
    lift, scale = _ROUND_MOTIF[suit]
    return motif.scaled(scale).moved(0, lift)


def _flower(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    flower = easel.blank()
    flower.fill(leaf(46, 19).moved(0, -15).around(8), pip.cut_color)
    flower.fill(circle(0, 0, 9) + circle(0, -54, 4).rotated(22.5).around(8), setting.gold)
    easel.add(_centred(flower, setting.suit))


def _lily(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    flower = easel.blank()
    flower.fill(lily(122).moved(0, -2), setting.gold)
    easel.add(_centred(flower, setting.suit))


def _star(easel: Easel, setting: AceSetting, pip: Pip) -> None:
    compass = easel.blank()
    compass.fill(kite(12, 24, 50, 7).rotated(45).around(4) + circle(0, 0, 6), setting.gold)
    compass.fill(kite(9, 22, 64, 8.5).around(4), pip.cut_color)
    easel.add(_centred(compass, setting.suit))
