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
from .setting import PIP_RADIUS, AceSetting
from .surrounds import draw_surround

_WIDEST_BESIDE_INDEX = 256  # that a surround reaches, at the height of a jumbo index's foot
_JUMBO_SCALE = 0.72
# How far down a standard pip goes, to look centred.
_DROP = {"spades": -12, "hearts": 14, "diamonds": 0, "clubs": -12}


def draw_ace(easel: Easel, design: Design, card: PlayingCard) -> None:
    """Draw an ace's surround and its engraved pip. Seed 0 has an ace of spades of its own."""
    theme, color, art = design.theme, suit_color(design, card), easel.blank()
    setting = AceSetting(design.seed, card.suit, theme.gold, color, _tint(design, color), theme.paper)
    is_house_spade = setting.is_spades and not design.seed
    if is_house_spade:
        house_spade.draw_surround(art, setting, is_narrow=design.is_jumbo)
    else:
        draw_surround(art, setting)

    pip, engraved = _pip(design, setting), easel.blank()
    if is_house_spade and pip.is_standard and not design.small:
        house_spade.draw_rays(art, setting)
    paint_pip(engraved, design, pip.shape, color)
    if is_house_spade and pip.is_standard:
        house_spade.draw_filigree(engraved, setting, pip.cut_color)
    elif not design.small:
        engrave(engraved, setting, pip)
    art.add(engraved.moved(0, _DROP[card.suit] if pip.is_standard else 0))
    easel.add(art.scaled(_jumbo_scale(design)) if design.is_jumbo else art)


def _tint(design: Design, color: str) -> str:
    """Return the colour of the plate behind the pip. Dark paper gets a lighter shade, as gold would muddy it."""
    theme = design.theme
    lightness, chroma, hue = Oklch.of(theme.paper)
    if lightness < 0.5:
        tint = oklch(lightness + 0.09, 1.7 * chroma, hue)
    else:
        tint = design.washed(mix_colors(theme.paper, theme.gold, 0.17))
    return tint if contrast(tint, color) >= 3 else theme.paper


def _jumbo_scale(design: Design) -> float:
    """Return the scale at which an ace clears its jumbo indices, which come nearer on a small card."""
    return min(_JUMBO_SCALE, -corner(design).right / _WIDEST_BESIDE_INDEX)


def _pip(design: Design, setting: AceSetting) -> Pip:
    """Return the ace's pip. A theme's own shape is shrunk until it fits inside the surround."""
    height: float = PIP_HEIGHT
    if setting.is_spades:
        height = 326 if design.seed else house_spade.HEIGHT
    if is_own := design.has_own_pip(setting.suit):
        reach = float(np.abs(design.pip(setting.suit, height).curves.flattened(1).points).max())
        height *= min(1, (PIP_RADIUS - 18) / reach)
    cut = setting.accent if design.theme.wash else setting.paper
    return Pip(design.pip(setting.suit, height), height, not is_own, cut)
