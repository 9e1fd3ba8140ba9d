"""The colours of one figure, and its suit's pip."""

from functools import lru_cache
from typing import NamedTuple

from pixeltools.drawing import Shape
from procedural.cards.artwork.easel import Design
from procedural.cards.artwork.indices import drawn_suit, suit_color
from procedural.cards.playing_cards import PlayingCard
from procedural.cards.themes.colors import contrast, mix_colors
from procedural.cards.themes.oklch import Oklch, nearest_shade, oklch
from procedural.cards.themes.palettes import apart_from, shows_on

SKINS = {"fair": "#fbdfc6", "light": "#f2c9a2", "olive": "#dfae7e", "brown": "#bd8254", "dark": "#96623f"}
_HAIR = {
    "white": "#f4f1ea",
    "grey": "#c3c5cc",
    "golden": "#eac263",
    "ginger": "#d98436",
    "auburn": "#a9542b",
    "chestnut": "#6e4028",
    "black": "#26242e",
}
_IRISES = {"golden": "#4a86b8", "ginger": "#4f8a58", "auburn": "#5f8250"}
_BROWN_IRIS = "#74451f"


class Inks(NamedTuple):
    """Every large area takes a colour of the suit's own family, so that red and black are never confused."""

    line: str
    gold: str
    light: str
    main: str
    deep: str
    unwashed: str
    """The main colour in full, also in a theme that saves ink."""
    pale: str
    jewel: str
    """The other family's colour, for small things only."""
    skin: str
    shade: str
    blush: str
    lips: str
    hair: str
    strand: str
    brow: str
    iris: str
    pip_shape: Shape
    """100 high."""

    def pip(self, height: float) -> Shape:
        return self.pip_shape.scaled(height / 100)


def _flat_skin(skin: str) -> str:
    """Mix a photo's skin colour with the nearest of `SKINS`. As a flat colour, its own would look ashen."""
    return mix_colors(skin, min(SKINS.values(), key=lambda ours: contrast(ours, skin)), 0.55)


@lru_cache(maxsize=32)
def _cool_colors(cool: str, warm: str, line: str) -> tuple[str, str]:
    """Return the robe colours of spades and clubs. One is the theme's, and spades are the bluer or darker."""
    lightness, chroma, hue = Oklch.of(cool)
    is_green = 60 < hue < 225 and chroma > 0.03
    if chroma <= 0.03:
        other = oklch(lightness + 0.14, chroma, hue)
    elif is_green:
        other = oklch(lightness - 0.04, 1.25 * chroma, min(max(hue + 54, 250), 266))
    else:
        other = oklch(lightness + 0.03, min(chroma, 0.1), min(hue - 70, 190) if hue > 60 else 190)
    other = nearest_shade(other, shows_on(line, 2), apart_from(warm, 0.1))
    return (other, cool) if is_green else (cool, other)


def has_dark_panel(design: Design) -> bool:
    return contrast(design.theme.panel, "black") < 5


def inks_for(design: Design, card: PlayingCard, skin: str, hair: str) -> Inks:
    """Return a figure's colours. `skin` is a key of `SKINS` or a colour, and `hair` a key of `_HAIR`."""
    theme, washed, is_red = design.theme, design.washed, card.color == "red"
    spades, clubs = _cool_colors(theme.cool, theme.warm, theme.line)
    if theme.by_suit:
        main = mix_colors(suit_color(design, card), theme.light, 0.1)
        jewel = mix_colors(main, theme.light, 0.4)
    elif is_red:
        main, jewel = theme.warm, theme.cool
    else:
        main, jewel = (clubs if card.suit == "clubs" else spades), theme.warm
    is_dark = has_dark_panel(design)
    tone = mix_colors(SKINS.get(skin) or _flat_skin(skin), theme.paper, theme.wash * 0.7)
    hair_color = washed(_HAIR[hair])
    strand = (
        mix_colors(hair_color, theme.light, 0.3)
        if hair == "black"
        else mix_colors(hair_color, theme.line, 0.55)
    )
    return Inks(
        line=theme.line,
        gold=washed(theme.gold),
        light=theme.light,
        main=washed(main),
        deep=washed(mix_colors(main, theme.line, 0.36 if is_red or theme.by_suit or is_dark else 0.66)),
        unwashed=main,
        pale=washed(mix_colors(main, theme.light, 0.62)),
        jewel=washed(jewel),
        skin=tone,
        shade=mix_colors(tone, "#7a3424", 0.2 - 0.1 * theme.wash),
        blush=mix_colors(tone, "#e0484c", 0.22),
        lips=mix_colors(tone, "#b81f34", 0.8),
        hair=hair_color,
        strand=strand,
        brow=mix_colors(hair_color, theme.line, 0.78),
        iris=_IRISES.get(hair, _BROWN_IRIS),
        pip_shape=design.pip(drawn_suit(card), 100),
    )
