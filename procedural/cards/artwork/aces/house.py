"""The surround of seed 0's aces, other than spades: a rosette."""

from pixeltools import circle
from procedural.art.flourishes import rosette
from procedural.cards.artwork.easel import Easel
from procedural.seeds import random_source

from .crests import finial
from .setting import AceSetting


def house_surround(easel: Easel, setting: AceSetting) -> None:
    gold = setting.gold
    lobes = 2 * int(random_source(setting.seed, f"ace of {setting.suit}").integers(6, 12))
    easel.line(rosette(240, 17, lobes, 1 if easel.small else 3), gold, 0.75)
    easel.line(circle(0, 0, 214), gold)
    easel.fill(circle(0, -272, 4.5).around(2 * lobes), gold)
    easel.add_two_way(finial(easel.blank(), setting).moved(0, -296))
