"""A palette from a picture: each of its colours is given the role in the deck that suits its hue."""

import os
from typing import NamedTuple

from .colors import contrast
from .oklch import Oklch, hue_gap, oklch
from .palettes import Palette, theme_values
from .picture_colors import GREY, PictureColors, Tone, find_picture_colors

# Hues, in degrees. Reds run from magenta to orange, and golds from there to lemon.
_RED_HUE, _RED_REACH = 15, 42
_GOLD_HUE, _GOLD_REACH = 85, 30
_MIN_COOL_GAP = 70  # from the red
_CREAM_HUE = 82
_SILVER = "#b3b8bf"
_MIN_WIDE_SHARE = 0.04  # A colour that covers less tints nothing large.


class _Roles(NamedTuple):
    """The picture's colour for each role, if it has one."""

    main: Tone | None
    red: Tone | None
    gold: Tone | None
    cool: Tone | None


def values_from_picture(path: str | os.PathLike[str], seed: int) -> dict[str, str]:
    """Return a theme's fields in the colours of a photo or a logo."""
    found = find_picture_colors(path)
    roles = _assign_roles(found.tones)
    if found.is_logo:
        return theme_values(_logo_palette(found, roles), ("sans-bold", "slab", "round"), seed)
    return theme_values(_photo_palette(found, roles), ("serif", "slab"), seed)


def _assign_roles(tones: list[Tone]) -> _Roles:
    colored = [tone for tone in tones if tone.chroma >= GREY]
    reds = [tone for tone in colored if hue_gap(tone.hue, _RED_HUE) <= _RED_REACH]
    golds = [tone for tone in colored if _is_golden(tone) and tone not in reds]
    # A strong red makes a better suit than a large brown.
    red = max(reds, key=lambda tone: tone.chroma**3 * tone.share**0.5, default=None)
    cools = [tone for tone in colored if tone not in reds + golds]
    cools = [tone for tone in cools if not red or hue_gap(tone.hue, red.hue) >= _MIN_COOL_GAP]
    return _Roles(_first(colored), red, _first(golds), _first(cools))


def _is_golden(tone: Tone) -> bool:
    is_olive = tone.hue > 100 and tone.lightness < 0.7
    return hue_gap(tone.hue, _GOLD_HUE) <= _GOLD_REACH and not is_olive


def _first(tones: list[Tone]) -> Tone | None:
    return tones[0] if tones else None


def _clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def _shade(tone: Tone | None, lightness: float, most_chroma: float) -> str:
    return oklch(lightness, min(tone.chroma, most_chroma), tone.hue) if tone else oklch(lightness, 0, 0)


def _tint(tone: Tone | None, lightness: float, most_chroma: float) -> str:
    """Return a pale version of a tone. Its hue shifts where brown or scarlet would turn pink, or blue lilac."""
    if tone and 15 < tone.hue < _CREAM_HUE:
        tone = tone._replace(hue=_CREAM_HUE)
    elif tone and 250 < tone.hue < 285:
        tone = tone._replace(hue=tone.hue - 14)
    return _shade(tone, lightness, most_chroma)


def _red_color(roles: _Roles, lightness: float) -> str:
    """Return the picture's red, made strong enough to be called red, or else one that goes with its colours."""
    if red := roles.red:
        hue = _clamp((red.hue + 180) % 360 - 180, -20, 40)
        return oklch(_clamp(red.lightness, lightness - 0.02, lightness + 0.06), max(red.chroma, 0.155), hue)
    if roles.cool:  # Lighter, so that the cool colour need not change to be told from it.
        return oklch(max(lightness, 0.645), _clamp(roles.cool.chroma + 0.06, 0.17, 0.2), 32)
    return oklch(lightness, 0.18, 30 if roles.gold else 25)


def _metal_color(roles: _Roles) -> str:
    if gold := roles.gold:
        hue = _clamp(gold.hue, 70, 96)
        return oklch(_clamp(gold.lightness, 0.75, 0.8), max(gold.chroma, 0.1), hue)
    return oklch(0.78, 0.095, 80) if roles.main else _SILVER


def _robe_color(roles: _Roles) -> str:
    if cool := roles.cool:
        return oklch(_clamp(cool.lightness, 0.47, 0.66), _clamp(cool.chroma * 1.15, 0.05, 0.17), cool.hue)
    return oklch(0.42, 0.012 if roles.main else 0, 250)


def _photo_palette(found: PictureColors, roles: _Roles) -> Palette:
    """Make a palette of a photo's hues, each at a lightness and chroma that suit its role."""
    main, _, gold, cool = roles
    wide = cool if cool and cool.share >= _MIN_WIDE_SHARE else main
    red, metal, back = _red_color(roles, 0.56), _metal_color(roles), _back_from_photo(found, main)
    line = _shade(wide, 0.2, 0.035 if wide is cool else 0.015)
    by_day = Palette(
        paper=_tint(gold or main, 0.978, 0.011),
        red=red,
        black=_shade(cool, 0.29, 0.07) if cool and wide is cool else line,
        line=line,
        panel=_tint(wide, 0.925, 0.04),
        frame=line,
        gold=metal,
        warm=red,
        cool=_robe_color(roles),
        light=_tint(gold or main, 0.985, 0.008),
        back_color=back,
        back_accent=_accent_from_photo(found.tones, main, back),
    )
    if not found.is_dark:
        return by_day
    return by_day._replace(
        paper=_shade(cool, 0.2, 0.025),
        red=_red_color(roles, 0.66),
        black=_tint(cool, 0.94, 0.02),
        line=_shade(cool, 0.14, 0.025),
        panel=_shade(cool, 0.31, 0.045),
        frame=metal,
        warm=_red_color(roles, 0.62),
    )


def _back_from_photo(found: PictureColors, main: Tone | None) -> str:
    if not main or main.share < _MIN_WIDE_SHARE:
        return _shade(main, 0.3, 0.025)
    if 45 < main.hue < 125 and main.lightness > 0.66 and main.chroma > 0.12:
        return main.color  # A darker orange or yellow would be mud.
    lightness = _clamp(main.lightness, 0.34, 0.4 if found.is_dark or _is_golden(main) else 0.52)
    return oklch(lightness, max(main.chroma, 0.05), main.hue)


def _accent_from_photo(tones: list[Tone], main: Tone | None, back: str) -> str:
    others = [tone for tone in tones if main and tone.chroma >= GREY and hue_gap(tone.hue, main.hue) > 35]
    other = _first([tone for tone in others if tone.share >= _MIN_WIDE_SHARE])
    if Oklch.of(back).lightness > 0.65:
        return _shade(other or main, 0.36, 0.1)
    return _tint(other, 0.87, 0.11) if other else _tint(main, 0.88, 0.07)


def _logo_palette(found: PictureColors, roles: _Roles) -> Palette:
    """Make a palette as for a photo, but on plain paper, and with the logo's exact colours wherever they work."""
    palette, (main, red, gold, cool) = _photo_palette(found, roles), roles
    wide = cool if cool and cool.share >= _MIN_WIDE_SHARE else None
    darkest = min(found.tones, key=lambda tone: tone.lightness)
    is_inky = darkest.lightness < 0.34 and (darkest.chroma < GREY or darkest not in (red, gold))
    if not found.is_dark:
        palette = palette._replace(paper="#ffffff", panel=_tint(wide or main, 0.95, 0.022))
    if is_inky and found.is_dark:
        palette = palette._replace(paper=darkest.color)
    elif is_inky:
        palette = palette._replace(black=darkest.color, line=darkest.color, frame=darkest.color)
    elif cool and cool.lightness < 0.5 and not found.is_dark:
        palette = palette._replace(black=cool.color)

    if red and red.chroma > 0.1 and 0.36 < red.lightness < 0.76:
        palette = palette._replace(red=red.color, warm=red.color)
    if cool and cool.lightness > 0.36:
        palette = palette._replace(cool=cool.color, frame=cool.color)
    if gold and gold.lightness > 0.62 and gold.chroma > 0.06:
        palette = palette._replace(gold=gold.color)
    elif not gold:
        palette = palette._replace(gold=_SILVER)  # It adds no colour of its own.
    if contrast(palette.gold, palette.panel) < 1.45:  # A bright yellow needs a dark ground.
        palette = palette._replace(panel=_shade(wide, 0.33, 0.08))
    back, accent = _back_from_logo(found.tones, main or darkest)
    return palette._replace(light="#ffffff", back_color=back, back_accent=accent)


def _back_from_logo(tones: list[Tone], main: Tone) -> tuple[str, str]:
    """Choose the back's ground and accent: two of the logo's colours, the darker below, or one and a shade of it."""
    if main.chroma < GREY:
        return main.color if main.lightness < 0.4 else oklch(0.3, 0, 0), oklch(0.9, 0, 0)
    for tone in tones:
        suits_a_back = tone.chroma >= GREY or (tone.lightness < 0.4 and main.lightness > 0.66)
        if suits_a_back and contrast(tone.color, main.color) >= 3:
            darker, lighter = sorted((main, tone), key=lambda one: one.lightness)
            return darker.color, lighter.color
    if contrast(main.color, "white") > 3.3:
        return main.color, _tint(main, 0.97, 0.012)
    return main.color, _shade(main, 0.32, 0.07)
