"""The surround of the house aces: a rosette, and a wreath for the ace of spades."""

from pixeltools import circle, path
from procedural.art.flourishes import rosette
from procedural.art.ornaments import leaf
from procedural.cards.artwork.easel import Easel
from procedural.seeds import random_source

from .crests import finial
from .setting import AceSetting


def house_surround(easel: Easel, setting: AceSetting) -> None:
    gold = setting.gold
    lobes = 2 * int(random_source(setting.seed, f"ace of {setting.suit}").integers(6, 12))
    if setting.is_grand:
        _wreath(easel, gold, lobes // 2 + 5)
    else:
        easel.line(rosette(240, 17, lobes, 1 if easel.small else 3), gold, 0.75)
        easel.line(circle(0, 0, 214), gold)
        easel.fill(circle(0, -272, 4.5).around(2 * lobes), gold)
    for turn in (0, 180):
        easel.add(finial(easel.blank(), setting).moved(0, -296).rotated(turn))


def _wreath(easel: Easel, color: str, pairs: int) -> None:
    branch = path("M 0 262 C 140 262 256 150 256 0 C 256 -110 190 -206 92 -240")
    places, headings = branch.along(pairs)
    sprig = leaf(62, 26).rotated(58) + leaf(62, 26).rotated(122)
    tip = leaf(60, 26).rotated(90).at(places[-1:], headings[-1:])
    easel.line(branch.paired(), color)
    easel.fill((sprig.at(places[1:], headings[1:]) + tip).paired(), color)
