"""One ace: its surround, its pip, and the engraving on that."""

import numpy as np

from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.indices import corner, suit_color
from procedural.cards.artwork.numbers import paint_pip
from procedural.cards.playing_cards import PlayingCard
from procedural.cards.themes.colors import contrast, mix_colors
from procedural.cards.themes.oklch import Oklch, oklch

from . import house_spade
from .engravings import PIP_HEIGHT, Pip, engrave
from .setting import ROOM, AceSetting
from .surrounds import draw_surround

_WIDEST_BESIDE_INDEX = 256  # that a surround reaches, at the height of a jumbo index's foot
_JUMBO_SCALE = 0.72
# How far down a standard pip goes, to look centred.
_DROP = {"spades": -12, "hearts": 14, "diamonds": 0, "clubs": -12}


def draw_ace(easel: Easel, design: Design, card: PlayingCard) -> None:
    theme, color, art = design.theme, suit_color(design, card), easel.blank()
    setting = AceSetting(design.seed, card.suit, theme.gold, color, _tint(design, color), theme.paper)
    is_house_spade = setting.is_grand and not design.seed
    if is_house_spade:
        house_spade.draw_surround(art, setting, is_narrow=design.is_jumbo)
    else:
        draw_surround(art, setting)

    pip, sign = _pip(design, setting), easel.blank()
    if is_house_spade and pip.is_standard and not design.small:
        house_spade.draw_rays(art, setting)
    paint_pip(sign, design, pip.shape, color)
    if is_house_spade and pip.is_standard:
        house_spade.draw_filigree(sign, setting, pip.cut)
    elif not design.small:
        engrave(sign, setting, pip)
    art.add(sign.moved(0, _DROP[card.suit] if pip.is_standard else 0))
    easel.add(art.scaled(_jumbo_scale(design)) if design.is_jumbo else art)


def _tint(design: Design, color: str) -> str:
    """Of the plate. Dark paper gets a lighter shade of itself, as gold would muddy it."""
    theme = design.theme
    lightness, chroma, hue = Oklch.of(theme.paper)
    if lightness < 0.5:
        tint = oklch(lightness + 0.09, 1.7 * chroma, hue)
    else:
        tint = design.washed(mix_colors(theme.paper, theme.gold, 0.17))
    return tint if contrast(tint, color) >= 3 else theme.paper


def _jumbo_scale(design: Design) -> float:
    """On a small card the corners come nearer."""
    return min(_JUMBO_SCALE, -corner(design).right / _WIDEST_BESIDE_INDEX)


def _pip(design: Design, setting: AceSetting) -> Pip:
    height: float = PIP_HEIGHT
    if setting.is_grand:
        height = 326 if design.seed else house_spade.HEIGHT
    if is_own := design.has_own_pip(setting.suit):
        reach = float(np.abs(design.pip(setting.suit, height).curves.flattened(1).points).max())
        height *= min(1, (ROOM - 18) / reach)
    cut = setting.jewel if design.theme.wash else setting.paper
    return Pip(design.pip(setting.suit, height), height, not is_own, cut)
