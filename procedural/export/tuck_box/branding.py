"""What a box takes from its deck: colours, a pattern, a title and a few cards to show."""

import colorsys
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pixeltools import PixeltoolsError, palette
from pixeltools.arrays import flatten_alpha
from pixeltools.errors import counted
from procedural.cards.artwork.backs.back import BackDesign
from procedural.cards.artwork.easel import Design
from procedural.cards.card import Card, Drawing
from procedural.cards.deck import Deck
from procedural.cards.playing_cards import PACK
from procedural.cards.themes.colors import contrast, mix_colors
from procedural.cards.themes.theme import Theme, check_theme_font
from procedural.typography.families import font_names, last_resort
from procedural.typography.font_files import FONT_SUFFIXES

_LONGEST_TITLE = 60
_STANDARD_HAND = ("Ace of spades", "King of clubs", "Queen of hearts")
_STYLE_FOR_PICTURES = "lattice"
_SAMPLE_WIDTH = 300  # pixels
_TEXT_CONTRAST = 4.5  # WCAG's bar for text
_ACCENT_CONTRAST = 3.5
_GROUND_CONTRAST = 7.5  # with white. No accent can then be the darker of the two.


class Branding(NamedTuple):
    style: BackDesign
    """The deck's own back, or a pattern in that back's colours."""
    back: Card
    hand: list[Card]
    title: str
    contents: str
    """What the box holds, as in "54 cards"."""
    has_suits: bool

    @property
    def ink(self) -> str:
        """A colour for words that is legible on the deep colour."""
        colors = self.style.colors()
        if contrast(colors.light, colors.deep) >= _TEXT_CONTRAST:
            return colors.light
        darker = mix_colors(colors.light, "black", 0.5)
        dark = darker if contrast(darker, colors.deep) >= _TEXT_CONTRAST else "black"
        return max(("white", dark), key=lambda color: contrast(color, colors.deep))


def branding_of(deck: Deck, title: str | None) -> Branding:
    style = _with_fonts_of(deck, _style_of(deck.back))
    contents = counted(sum(card.count for card in deck), "card")
    is_standard = {card.name for card in deck} >= {card.name for card in PACK[:52]}
    if title is None:
        title = style.design.theme.back_text.strip() or ("Playing cards" if is_standard else contents)
    _check_title(title, style.design.theme)
    hand = _standard_hand(deck) if is_standard else _sample_hand(deck)
    return Branding(style, deck.back, hand, title.strip(), contents, is_standard)


def _check_title(title: object, theme: Theme) -> None:
    if not isinstance(title, str):
        raise PixeltoolsError(f"the title is text, not {type(title).__name__}. Use str().")
    if len(title.strip()) > _LONGEST_TITLE:
        raise PixeltoolsError(f"the title is too long for a box. Use at most {_LONGEST_TITLE} characters.")
    check_theme_font(" ".join(title.split()), theme)


def _standard_hand(deck: Deck) -> list[Card]:
    """Choose three cards to show. Any with the user's photos replace the usual ones, and come last, to lie on top."""
    usual = [deck[name] for name in _STANDARD_HAND]
    others = [card for card in deck if card not in usual and _has_photo(card)]
    return sorted([*others, *usual], key=_has_photo)[-len(usual) :]


def _has_photo(card: Card) -> bool:
    return isinstance(card.face, Drawing) and bool(card.face.sources)


def _sample_hand(deck: Deck) -> list[Card]:
    """Choose up to three cards from all over the deck. The first comes last, to lie on top."""
    places = {len(deck) * third // 3 for third in range(3)}
    return [deck[place] for place in sorted(places, reverse=True)]


def _style_of(back: Card) -> BackDesign:
    own = back.face.draw if isinstance(back.face, Drawing) else None
    if isinstance(own, BackDesign) and not own.art:
        return own
    design = own.design if isinstance(own, BackDesign) else Design(Theme.load(), back.size)
    ground, accent = _pick_colors(back)
    theme = replace(design.theme, back_style=_STYLE_FOR_PICTURES, back_color=ground, back_accent=accent)
    return BackDesign(design._replace(theme=theme))


def _with_fonts_of(deck: Deck, style: BackDesign) -> BackDesign:
    """Let the deck's font files fill in for the title's font, since a back of its own does not know the theme."""
    files = sorted(path for path in deck.sources if path.suffix.lower() in FONT_SUFFIXES and path.is_file())
    theme = style.design.theme
    theme = replace(theme, title_font=(*font_names(theme.title_font), *last_resort(files)))
    return replace(style, design=style.design._replace(theme=theme))


def _pick_colors(back: Card) -> tuple[str, str]:
    """Pick a ground that is common in the picture, and an accent that shows on it. Vivid colours count for more."""
    swatches = palette(flatten_alpha(back.render(_SAMPLE_WIDTH), (255, 255, 255)), 8)
    weights = {one.hex: one.share * (float(np.ptp(one.color)) + 30) for one in swatches}
    main = max(swatches, key=lambda one: weights[one.hex])
    if _is_pale(main.color):
        ground, fallback = main.hex, mix_colors(main.hex, "black", 0.6)
    else:
        ground, fallback = _darken(main.color), mix_colors(main.hex, "ivory", 0.7)
    showing = [color for color in weights if contrast(color, ground) >= _ACCENT_CONTRAST]
    return ground, max(showing, key=weights.__getitem__, default=fallback)


def _is_pale(color: tuple[int, int, int]) -> bool:
    return min(color) > 200


def _darken(color: tuple[int, int, int]) -> str:
    """Darken a colour enough to carry pale words. A photo's middle tones would also look muddy on a whole box."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in color))
    while True:
        shade = "#" + bytes(round(255 * one) for one in colorsys.hsv_to_rgb(hue, saturation, value)).hex()
        if contrast(shade, "white") >= _GROUND_CONTRAST:
            return shade
        saturation, value = min(1.06 * saturation, 1), 0.95 * value
