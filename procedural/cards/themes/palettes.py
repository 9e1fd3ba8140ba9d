"""Adjusts a palette until it reads well. A colour is changed only if it has to be."""

from collections.abc import Callable
from typing import NamedTuple

from procedural.seeds import random_source

from .colors import contrast
from .oklch import Oklch, nearest_shade, worst_case_distance

Rule = Callable[[str], float]
_BACK_STYLES = ("stars", "fans", "guilloche", "lattice", "mosaic", "tartan", "truchet")


class Palette(NamedTuple):
    """A theme's colours, with one for the red suits and one for the black."""

    paper: str
    red: str
    black: str
    line: str
    panel: str
    frame: str
    gold: str
    warm: str
    cool: str
    light: str
    back_color: str
    back_accent: str


def shows_on(ground: str, least_contrast: float) -> Rule:
    """Return a rule that asks for a contrast with the ground."""
    return lambda color: contrast(color, ground) / least_contrast


def apart_from(other: str, least_distance: float) -> Rule:
    """Return a rule that asks for a distance from another colour, also for the colour-blind."""
    return lambda color: worst_case_distance(color, other) / least_distance


def _lightness_within(least: float, most: float) -> Rule:
    return lambda color: min((lightness := Oklch.of(color).lightness) / least, most / max(lightness, 0.01))


def make_legible(wanted: Palette) -> Palette:
    """Adjust each colour in turn until it stands out from those before it. The paper and `light` stay."""
    paper, is_dark = wanted.paper, Oklch.of(wanted.paper).lightness < 0.5
    looks_red = _lightness_within(0.56, 0.72) if is_dark else _lightness_within(0.47, 1)
    red = nearest_shade(wanted.red, shows_on(paper, 3.1), looks_red)
    black = nearest_shade(wanted.black, shows_on(paper, 4.5), apart_from(red, 0.21))
    line = nearest_shade(
        wanted.line, shows_on(red, 2.3), apart_from(red, 0.21), _lightness_within(0.01, 0.36)
    )
    shade = Oklch.of(red).lightness
    warm = nearest_shade(wanted.warm, shows_on(line, 2.3), _lightness_within(shade - 0.08, shade + 0.08))
    gold = nearest_shade(wanted.gold, shows_on(line, 4.5), shows_on(paper, 1.3), apart_from(warm, 0.1))
    panel = nearest_shade(wanted.panel, shows_on(gold, 1.5), shows_on(line, 1.4), apart_from(warm, 0.1))
    cool = nearest_shade(
        wanted.cool, shows_on(line, 2), *(apart_from(other, 0.1) for other in (red, warm, panel))
    )
    frame = nearest_shade(wanted.frame, shows_on(paper, 2))
    accent = nearest_shade(wanted.back_accent, shows_on(wanted.back_color, 3))
    return Palette(
        paper, red, black, line, panel, frame, gold, warm, cool, wanted.light, wanted.back_color, accent
    )


def theme_values(wanted: Palette, fonts: tuple[str, ...], seed: int) -> dict[str, str]:
    """Return a theme's fields for a palette. The seed chooses among the fonts, and the back's style."""
    colors = make_legible(wanted)._asdict()
    red, black = colors.pop("red"), colors.pop("black")
    random = random_source(seed, "theme's font and back")
    font, style = str(random.choice(fonts)), str(random.choice(_BACK_STYLES))
    suits = {"hearts": red, "diamonds": red, "spades": black, "clubs": black}
    return colors | suits | {"index_font": font, "title_font": font, "back_style": style}
