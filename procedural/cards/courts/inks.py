"""The colours of one figure."""

from typing import NamedTuple

from ..easel import Design
from ..theme import mixed

SKINS = {"fair": "#fbdfc6", "light": "#f2c9a2", "olive": "#dfae7e", "brown": "#bd8254", "dark": "#93603f"}
_HAIR = {"white": "#f4f1ea", "grey": "#c3c5cc", "auburn": "#b4532a", "chestnut": "#6e4028"}


class Inks(NamedTuple):
    line: str
    dark: str
    gold: str
    light: str
    main: str
    """The robe."""
    second: str
    warm: str
    cool: str
    skin: str
    shade: str
    blush: str
    lips: str
    hair: str
    strand: str


def inks_for(design: Design, suit_color: str, is_warm: bool, skin: str, hair: str) -> Inks:
    theme, washed = design.theme, design.washed
    main, second = (theme.warm, theme.cool) if is_warm else (theme.cool, theme.warm)
    if theme.by_suit:
        main, second = mixed(suit_color, theme.light, 0.08), mixed(suit_color, theme.light, 0.55)
    tone = mixed(SKINS[skin], theme.paper, theme.wash * 0.7)
    locks = washed(
        {"black": mixed(theme.line, theme.cool, 0.1), "golden": mixed(theme.gold, "#ffe9a8", 0.3)}.get(hair)
        or _HAIR[hair]
    )
    return Inks(
        line=theme.line,
        dark=washed(theme.line),
        gold=washed(theme.gold),
        light=theme.light,
        main=washed(main),
        second=washed(second),
        warm=washed(main if theme.by_suit else theme.warm),
        cool=washed(second if theme.by_suit else theme.cool),
        skin=tone,
        shade=mixed(tone, "#7a3424", 0.2 - 0.1 * theme.wash),
        blush=mixed(tone, "#e0484c", 0.24),
        lips=mixed(tone, "#b81f34", 0.8),
        hair=locks,
        strand=mixed(theme.line, theme.light, 0.36) if hair == "black" else mixed(locks, theme.line, 0.6),
    )
