"""A palette from a seed: a red, a cool hue that sets it off, and a mood that says how both are used."""

from collections.abc import Callable
from typing import NamedTuple

from procedural.seeds import random_source

from .oklch import hue_gap, oklch
from .palettes import Palette, theme_values

_REDS = {"fuchsia": 356, "raspberry": 8, "cherry": 16, "crimson": 22, "scarlet": 27, "vermilion": 34}
# Each with the chroma at which it looks rich, since teal never gets as strong as blue.
_COOLS = {
    "moss": (140, 0.07),
    "forest": (158, 0.095),
    "jade": (178, 0.09),
    "teal": (200, 0.085),
    "petrol": (225, 0.09),
    "azure": (248, 0.12),
    "cobalt": (264, 0.14),
    "indigo": (280, 0.13),
    "violet": (300, 0.13),
    "slate": (250, 0.04),
}
_MIN_HUE_GAP = 78  # degrees


class _Hues(NamedTuple):
    """The hues that a seed chose. The methods give each as hex, at a lightness and a strength."""

    red_hue: float
    cool_hue: float
    cool_chroma: float
    gold_hue: float
    has_red_back: bool

    def red(self, lightness: float, chroma: float) -> str:
        return oklch(lightness, chroma, self.red_hue)

    def cool(self, lightness: float, richness: float) -> str:
        return oklch(lightness, self.cool_chroma * richness, self.cool_hue)

    def gold(self, lightness: float, chroma: float) -> str:
        return oklch(lightness, chroma, self.gold_hue)


def _heritage(hues: _Hues) -> Palette:
    """Deep inks on ivory."""
    red, ink = hues.red(0.56, 0.19), hues.cool(0.25, 0.45)
    return Palette(
        paper=hues.gold(0.975, 0.016),
        red=red,
        black=ink,
        line=ink,
        panel=hues.gold(0.925, 0.042),
        frame=ink,
        gold=hues.gold(0.76, 0.13),
        warm=red,
        cool=hues.cool(0.47, 0.95),
        light=hues.gold(0.99, 0.008),
        back_color=hues.red(0.42, 0.145) if hues.has_red_back else hues.cool(0.37, 0.85),
        back_accent=hues.gold(0.83, 0.11),
    )


def _poster(hues: _Hues) -> Palette:
    """Bright and flat, on white."""
    red, ink = hues.red(0.61, 0.215), hues.cool(0.25, 0.6)
    return Palette(
        paper="#ffffff",
        red=red,
        black=hues.cool(0.3, 0.8),
        line=ink,
        panel=hues.cool(0.955, 0.25),
        frame=hues.cool(0.54, 1.3),
        gold=hues.gold(0.82, 0.16),
        warm=red,
        cool=hues.cool(0.54, 1.3),
        light="#ffffff",
        back_color=hues.red(0.56, 0.2) if hues.has_red_back else hues.cool(0.48, 1.3),
        back_accent=hues.gold(0.93, 0.07) if hues.has_red_back else hues.cool(0.92, 0.55),
    )


def _pastel(hues: _Hues) -> Palette:
    """Soft cloth on blushing paper."""
    return Palette(
        paper=hues.red(0.982, 0.009),
        red=hues.red(0.62, 0.17),
        black=hues.cool(0.36, 0.7),
        line=hues.cool(0.32, 0.4),
        panel=hues.red(0.945, 0.03) if hues.has_red_back else hues.cool(0.945, 0.3),
        frame=hues.cool(0.68, 0.7),
        gold=hues.gold(0.81, 0.115),
        warm=hues.red(0.68, 0.15),
        cool=hues.cool(0.7, 0.85),
        light="#ffffff",
        back_color=hues.red(0.57, 0.14) if hues.has_red_back else hues.cool(0.53, 0.9),
        back_accent=hues.gold(0.94, 0.05),
    )


def _antique(hues: _Hues) -> Palette:
    """Faded dyes and sepia, on parchment."""
    red, sepia = hues.red(0.55, 0.155), oklch(0.24, 0.025, 60)
    return Palette(
        paper=oklch(0.925, 0.038, 86),
        red=red,
        black=hues.cool(0.26, 0.3),
        line=sepia,
        panel=oklch(0.865, 0.055, 84),
        frame=sepia,
        gold=hues.gold(0.7, 0.115),
        warm=red,
        cool=hues.cool(0.47, 0.7),
        light=hues.gold(0.96, 0.025),
        back_color=hues.red(0.38, 0.1) if hues.has_red_back else hues.cool(0.36, 0.55),
        back_accent=hues.gold(0.8, 0.085),
    )


def _jewel(hues: _Hues) -> Palette:
    """Rich figures on a dark panel."""
    red, gold = hues.red(0.57, 0.2), hues.gold(0.8, 0.13)
    return Palette(
        paper=hues.gold(0.98, 0.009),
        red=red,
        black=hues.cool(0.27, 0.65),
        line=hues.cool(0.17, 0.3),
        panel=hues.cool(0.33, 0.65),
        frame=hues.gold(0.68, 0.12),
        gold=gold,
        warm=red,
        cool=hues.cool(0.58, 1.1),
        light=hues.gold(0.985, 0.012),
        back_color=hues.red(0.35, 0.125) if hues.has_red_back else hues.cool(0.31, 0.8),
        back_accent=gold,
    )


def _night(hues: _Hues) -> Palette:
    """Pale suits and gold, on dark paper."""
    gold = hues.gold(0.81, 0.11)
    return Palette(
        paper=hues.cool(0.22, 0.35),
        red=hues.red(0.68, 0.19),
        black=hues.cool(0.94, 0.18),
        line=hues.cool(0.15, 0.25),
        panel=hues.cool(0.32, 0.5),
        frame=gold,
        gold=gold,
        warm=hues.red(0.61, 0.19),
        cool=hues.cool(0.55, 1.05),
        light=hues.cool(0.96, 0.1),
        back_color=hues.red(0.34, 0.11) if hues.has_red_back else hues.cool(0.33, 0.7),
        back_accent=gold,
    )


_MOODS: tuple[tuple[Callable[[_Hues], Palette], tuple[str, ...]], ...] = (
    (_heritage, ("slab", "serif")),
    (_poster, ("sans-bold", "round", "slab")),
    (_pastel, ("round", "serif")),
    (_antique, ("serif", "slab")),
    (_jewel, ("serif", "slab")),
    (_night, ("serif", "slab", "round")),
)


def values_from_seed(seed: int) -> dict[str, str]:
    """Return a random theme's fields."""
    random = random_source(seed, "theme")
    red_hue = random.choice(list(_REDS.values())) + random.uniform(-3, 3)
    cools = [cool for cool in _COOLS.values() if hue_gap(cool[0], red_hue) >= _MIN_HUE_GAP]
    cool_hue, cool_chroma = cools[random.integers(len(cools))]
    hues = _Hues(
        red_hue, cool_hue + random.uniform(-6, 6), cool_chroma, random.uniform(78, 90), random.random() < 0.35
    )
    # Seeds are tried in a row, so each run of six has every mood once.
    run, place = divmod(int(seed), len(_MOODS))
    mood, fonts = _MOODS[random_source(run, "theme's mood").permutation(len(_MOODS))[place]]
    return theme_values(mood(hues), fonts, seed)
