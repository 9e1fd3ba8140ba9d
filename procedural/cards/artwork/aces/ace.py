"""One ace: its surround, its pip, and the engraving on that."""

import numpy as np

from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.indices import corner, suit_color
from procedural.cards.artwork.numbers import paint_pip
from procedural.cards.playing_cards import PlayingCard
from procedural.cards.themes.colors import contrast, mix_colors

from .engravings import PIP_HEIGHT, Pip, engrave
from .setting import ROOM, AceSetting
from .surrounds import draw_surround

_WIDEST_BESIDE_INDEX = 256  # that a surround reaches, at the height of a jumbo index's foot
_JUMBO_SCALE = 0.72
# How far down a standard pip goes, to look centred.
_DROP = {"spades": -12, "hearts": 14, "diamonds": 0, "clubs": -12}


def draw_ace(easel: Easel, design: Design, card: PlayingCard) -> None:
    theme, color, art = design.theme, suit_color(design, card), easel.blank()
    tint = design.washed(mix_colors(theme.paper, theme.gold, 0.17))
    if contrast(tint, color) < 3:
        tint = theme.paper
    setting = AceSetting(design.seed, card.suit, theme.gold, color, tint, theme.paper)
    draw_surround(art, setting)

    pip, sign = _pip(design, setting), easel.blank()
    paint_pip(sign, design, pip.shape, color)
    if not design.small:
        engrave(sign, setting, pip)
    art.add(sign.moved(0, _DROP[card.suit] if pip.is_standard else 0))
    easel.add(art.scaled(_jumbo_scale(design)) if design.is_jumbo else art)


def _jumbo_scale(design: Design) -> float:
    """On a small card the corners come nearer, and only the house surround is narrow enough as it is."""
    if not design.seed:
        return _JUMBO_SCALE
    return min(_JUMBO_SCALE, -corner(design).right / _WIDEST_BESIDE_INDEX)


def _pip(design: Design, setting: AceSetting) -> Pip:
    height: float = PIP_HEIGHT
    if setting.is_grand:
        height = 326 if design.seed else 350  # The house wreath is open, and has more room.
    if is_own := design.has_own_pip(setting.suit):
        reach = float(np.abs(design.pip(setting.suit, height).curves.flattened(1).points).max())
        height *= min(1, (ROOM - 18) / reach)
    cut = setting.jewel if design.theme.wash else setting.paper
    return Pip(design.pip(setting.suit, height), height, not is_own, cut)
