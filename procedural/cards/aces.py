"""The aces: one large engraved pip in a rosette, with a wreath for the ace of spades."""

import numpy as np

from pixeltools import circle, path, star
from pixeltools.regions.paths import Shape

from ..art.ornaments import leaf, through
from .easel import Design, Easel
from .indices import suit_color
from .numbers import paint_pip
from .pips import pip
from .playing_cards import PlayingCard

_SCROLL = path("M 0 34 C 8 6 26 -18 50 -16 C 76 -14 80 22 56 26 C 40 28 36 8 50 6")
_FINIAL = path("M 0 0 C 12 -26 40 -34 62 -24 C 84 -14 78 12 60 8 C 48 4 52 -10 62 -8")
# Where a pip is widest, which is where its engraving goes, and how much room it has there.
_BELLY = {"spades": (4, 1.0), "hearts": (-22, 1.0), "diamonds": (0, 0.74), "clubs": (20, 0.86)}


def rosette(radius: float, depth: float, lobes: int, strands: int) -> Shape:
    """Interlaced waves around a circle, as on a banknote."""
    angle = np.linspace(0, 2 * np.pi, 16 * lobes, endpoint=False)
    wave = through((radius + depth * np.cos(lobes * angle)) * np.exp(1j * angle) * -1j)
    return wave.at([0], np.exp(2j * np.pi * np.arange(strands) / strands / lobes))


def draw_ace(easel: Easel, design: Design, card: PlayingCard) -> None:
    theme, color, art = design.theme, suit_color(design, card), easel.blank()
    lobes = 2 * int(design.random(f"ace of {card.suit}").integers(6, 12))
    if card.suit == "spades":
        _wreath(art, theme.gold, lobes // 2 + 5)
    else:
        art.line(rosette(240, 17, lobes, 1 if design.small else 3), theme.gold, 0.75)
        art.line(circle(0, 0, 214), theme.gold)
        art.fill(circle(0, -272, 4.5).around(2 * lobes), theme.gold)
    for turn in (0, 180):
        art.add(_finial(art.blank(), theme.gold).moved(0, -296).rotated(turn))

    height = 350 if card.suit == "spades" else 296
    lift = {"hearts": 14, "diamonds": 0}.get(card.suit, -12)
    paint_pip(art, design, pip(card.suit, height).moved(0, lift), color)
    if not design.small:
        level, room = _BELLY[card.suit]
        engraving = _engraving(art.blank(), color if theme.wash else theme.paper, theme.gold, card.suit)
        art.add(engraving.scaled(room * height / 296).moved(0, lift + level))
    easel.add(art.scaled(0.72) if design.is_jumbo else art)


def _wreath(easel: Easel, color: str, pairs: int) -> None:
    branch = path("M 0 262 C 140 262 256 150 256 0 C 256 -110 190 -206 92 -240")
    places, headings = branch.along(pairs)
    sprig = leaf(62, 26).rotated(58) + leaf(62, 26).rotated(122)
    easel.line(branch.paired(), color)
    easel.fill(
        (
            sprig.at(places[1:], headings[1:]) + leaf(60, 26).rotated(90).at(places[-1:], headings[-1:])
        ).paired(),
        color,
    )


def _finial(easel: Easel, color: str) -> Easel:
    easel.line(_FINIAL.paired(), color, 1.2)
    easel.fill(leaf(92, 30).moved(0, -16) + leaf(46, 18).rotated(38).moved(6, -34).paired(), color)
    easel.fill(circle(0, -124, 7) + circle(98, 4, 6).paired(), color)
    return easel


def _engraving(easel: Easel, color: str, gold: str, suit: str) -> Easel:
    """A sprig between two scrolls, which grows toward the pip's point."""
    if suit == "diamonds":
        easel.fill(
            leaf(120, 34).moved(0, -26).around(2) + leaf(72, 30).moved(0, -26).rotated(90).around(2), color
        )
        easel.fill(leaf(42, 18).moved(0, -26).rotated(45).around(4), gold)
        easel.fill(star(0, 0, 22, 11, 8), gold)
        return easel
    easel.line(_SCROLL.moved(14, 0).scaled(1.15, 1).paired(), color, 1.3)
    easel.fill(leaf(100, 30).moved(0, -4) + leaf(48, 18).rotated(34).moved(12, -14).paired(), color)
    easel.fill(circle(0, 12, 9) + circle(0, -116, 5.5), gold)
    return easel.mirrored(y=2) if suit == "hearts" else easel
