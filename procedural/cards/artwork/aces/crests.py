"""What stands above an ace's surround, and what hangs below it. Each starts at the origin."""

from pixeltools import circle, path, rect, star
from procedural.art.flourishes import lily, lozenge, sparkle
from procedural.art.ornaments import leaf, leaf_pair, symmetric
from procedural.cards.artwork.easel import Easel

from .setting import AceSetting

_CURL = path("M 0 0 C 12 -26 40 -34 62 -24 C 84 -14 78 12 60 8 C 48 4 52 -10 62 -8")


def add_crests(easel: Easel, setting: AceSetting, height: float) -> None:
    """Add crests `height` above and below the centre. The ace of spades has a crown, and a foot of its own."""
    if setting.is_spades:
        easel.add(_crown(easel.blank(), setting).moved(0, -height))
        foot = setting.pick("foot", _ribbon, _crossed_sprigs, _swash)(easel.blank(), setting)
        easel.add(foot.scaled(0.88).moved(0, height))
        return
    crest = setting.pick("crest", finial, _lily, _palmette, _stars)(easel.blank(), setting)
    easel.add_two_way(crest.scaled(0.85).moved(0, -height - 8))


def finial(easel: Easel, setting: AceSetting) -> Easel:
    easel.line(_CURL.paired(), setting.gold, 1.2)
    easel.fill(leaf(92, 30).moved(0, -16) + leaf(46, 18).rotated(38).moved(6, -34).paired(), setting.gold)
    easel.fill(circle(0, -124, 7) + circle(98, 4, 6).paired(), setting.gold)
    return easel


def _lily(easel: Easel, setting: AceSetting) -> Easel:
    easel.fill(lily(112).moved(0, -56), setting.gold)
    easel.fill(circle(66, -14, 6).paired(), setting.accent)
    return easel


def _palmette(easel: Easel, setting: AceSetting) -> Easel:
    fronds = leaf(86, 20).moved(0, -20) + leaf(66, 18).moved(0, -20).around(2, 56)
    easel.fill((fronds + leaf(48, 16).moved(0, -20).around(2, 116)).moved(0, -10), setting.gold)
    easel.fill(circle(0, -10, 10), setting.accent)
    return easel


def _stars(easel: Easel, setting: AceSetting) -> Easel:
    easel.fill(sparkle(50).moved(0, -56) + sparkle(21).moved(66, -22).paired(), setting.gold)
    easel.fill(sparkle(15).moved(0, -56), setting.accent)
    return easel


def _crown(easel: Easel, setting: AceSetting) -> Easel:
    setting.pick("crown", _coronet, _arched_crown, _rayed_crown)(easel, setting)
    easel.fill(rect(-64, -22, 128, 20, 6), setting.gold)
    easel.fill(lozenge(9, 6).at([-42 - 12j, -12j, 42 - 12j]) + circle(21, -12, 3).paired(), setting.accent)
    return easel


def _coronet(easel: Easel, setting: AceSetting) -> None:
    points = symmetric("M 0 -104 Q 8 -56 24 -54 Q 38 -56 44 -88 Q 46 -54 60 -52 Q 72 -54 84 -76 L 60 -27 H 0")
    easel.fill(points, setting.gold)
    easel.fill(circle(0, -113, 9) + (circle(45, -96, 7.5) + circle(88, -82, 7)).paired(), setting.accent)


def _arched_crown(easel: Easel, setting: AceSetting) -> None:
    arch = path("M 56 -30 C 92 -72 66 -108 4 -84")
    easel.line((arch + path("M 28 -30 C 44 -62 34 -88 4 -84")).paired(), setting.gold, 1.9)
    pearls = path("M 72 -36 C 104 -82 68 -120 18 -100").strung(circle(0, 0, 4.6), 9)
    easel.fill(pearls.paired() + lily(58).moved(0, -52) + sparkle(17).moved(0, -120), setting.gold)
    easel.fill(circle(0, -96, 9), setting.accent)


def _rayed_crown(easel: Easel, setting: AceSetting) -> None:
    easel.fill(symmetric("M 0 -112 L 14 -48 L 39 -108 L 40 -44 L 77 -98 L 60 -27 H 0"), setting.gold)
    easel.fill(circle(0, -220, 6).around(5, 42).moved(0, 102), setting.accent)


def _ribbon(easel: Easel, setting: AceSetting) -> Easel:
    tail = path("M 104 10 Q 160 8 206 -22 L 196 10 L 226 22 Q 176 56 104 54 Z").paired()
    front = symmetric("M 0 36 Q 76 36 142 14 L 152 62 Q 80 86 0 86")
    easel.fill(tail, setting.gold)
    easel.shape(front, setting.tint, 1.2, edge=setting.gold)
    easel.fill(star(0, 62, 16, 7) + (star(52, 59, 11, 5) + star(100, 51, 8, 3.6)).paired(), setting.accent)
    return easel


def _crossed_sprigs(easel: Easel, setting: AceSetting) -> Easel:
    stem = path("M -46 84 C 20 36 110 62 176 6")
    places, headings = stem.along(9)
    pair = leaf_pair(40, 15, 54)
    leaves = pair.at(places[3:], headings[3:]) + leaf(44, 15).rotated(90).at(places[-1:], headings[-1:])
    easel.line(stem.paired(), setting.gold, 1.2)
    easel.fill(leaves.paired(), setting.gold)
    easel.fill(circle(0, 61, 9), setting.accent)
    return easel


def _swash(easel: Easel, setting: AceSetting) -> Easel:
    stroke = path("M 0 40 C 40 90 110 84 150 44 C 176 16 150 -8 130 6 C 114 18 128 38 142 28")
    inner = path("M 0 40 C 20 14 62 14 70 36 C 74 52 52 58 48 44")
    easel.line((stroke + inner).paired(), setting.gold, 1.5)
    easel.fill(
        leaf(64, 22).rotated(180).moved(0, 58) + leaf(52, 17).rotated(84).moved(150, 52).paired(),
        setting.gold,
    )
    easel.fill(circle(0, 40, 9), setting.accent)
    return easel
