"""What stands behind a figure, in a tint of its suit's colour."""

from collections.abc import Callable
from typing import NamedTuple

from pixeltools import circle, path, rect, star
from procedural.art.ornaments import leaf, leaf_pair, scalloped, symmetric
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.themes.colors import mix_colors
from procedural.cards.themes.oklch import Oklch, oklch

from .inks import Inks, has_dark_panel

_CENTRE = -12


class Tints(NamedTuple):
    ground: str
    ornament: str
    rim: str


Backdrop = Callable[[Easel, Tints], None]


def tints_for(design: Design, inks: Inks) -> Tints:
    theme, is_dark = design.theme, has_dark_panel(design)
    if is_dark:
        mixed = mix_colors(inks.main, theme.light, 0.5)
    else:
        mixed = mix_colors(inks.main, mix_colors(theme.panel, theme.light, 0.25), 0.68)
    # The mixture gives only the lightness, as blue and cream make grey.
    _, chroma, hue = Oklch.of(inks.main)
    ground = oklch(Oklch.of(mixed).lightness, min(0.5 * chroma, 0.07), hue)
    rim = inks.unwashed if theme.wash > 0.5 and not is_dark else theme.gold
    return Tints(ground, mix_colors(ground, theme.light, 0.45), rim)


def halo(easel: Easel, tints: Tints) -> None:
    disc = circle(0, _CENTRE, 191)
    easel.shape(disc, tints.ground, 1.6, edge=tints.rim)
    if not easel.small:
        easel.fill(path("M 0 -60 L 8 -182 H -8 Z").around(32).moved(0, _CENTRE), tints.ornament)
        easel.fill(circle(0, -203, 3.4).around(72).moved(0, _CENTRE), tints.rim)


def niche(easel: Easel, tints: Tints) -> None:
    arch = symmetric("M 0 -216 C 50 -182 188 -166 188 -10 V 220 L 60 300 H 0")
    easel.shape(arch, tints.ground, 2.4, edge=tints.rim)
    easel.detail(arch.scaled(0.91, 0.9), tints.ornament, 1.4)
    if not easel.small:
        edge = path("M 44 -158 C 90 -138 150 -108 150 -4 V 120")
        easel.fill(edge.strung(star(0, 0, 10, 4, 4), 9).paired(), tints.ornament)


def rosette(easel: Easel, tints: Tints) -> None:
    rim = scalloped(circle(0, _CENTRE, 184), 16, 0.42)
    easel.shape(rim, tints.ground, 1.6, edge=tints.rim)
    if not easel.small:
        easel.fill(leaf(110, 34).moved(0, -78).rotated(11.25).around(16).moved(0, _CENTRE), tints.ornament)


def starburst(easel: Easel, tints: Tints) -> None:
    burst = star(0, _CENTRE, 214, 172, 16)
    easel.shape(burst, tints.ground, 1.4, edge=tints.rim)
    easel.detail(circle(0, _CENTRE, 158) + circle(0, _CENTRE, 132), tints.ornament, 1.4)
    if not easel.small:
        easel.fill(circle(0, -145, 5).around(40).moved(0, _CENTRE), tints.ornament)


def quatrefoil(easel: Easel, tints: Tints) -> None:
    lobes = path(
        "M -104 -104 A 106 106 0 0 1 104 -104 A 106 106 0 0 1 104 104 H -104 A 106 106 0 0 1 -104 -104 Z"
    )
    lobes, square = lobes.moved(0, _CENTRE), rect(-138, _CENTRE - 138, 276, 276)
    easel.line(lobes + square, tints.rim, 3.2)
    easel.fill(lobes | square, tints.ground)
    easel.detail(lobes.scaled(0.92, about=(0, _CENTRE)), tints.ornament, 1.6)
    easel.fill(circle(120, 120, 7).around(4).moved(0, _CENTRE), tints.ornament)


def hanging(easel: Easel, tints: Tints) -> None:
    """Draw a cloth of honour, as hangs behind a throne."""
    cloth = symmetric("M 0 -300 H 146 V 260 H 0")
    easel.fill(cloth, tints.ground)
    if not easel.small:
        places = [complex(x + 28 * (row % 2), 44 * row) for row in range(-6, 4) for x in range(-140, 140, 56)]
        easel.fill(
            star(0, 0, 13, 5, 4).at([place for place in places if abs(place.real) < 120]), tints.ornament
        )
    easel.line(cloth, tints.rim, 2.6)
    easel.detail(cloth.scaled(0.93, 1), tints.ornament, 1.2)


def laurel(easel: Easel, tints: Tints) -> None:
    easel.fill(circle(0, _CENTRE, 176), tints.ground)
    easel.detail(circle(0, _CENTRE, 160), tints.ornament, 1.4)
    branch = path("M 140 106 C 230 0 190 -170 50 -192")
    places, headings = branch.along(12)
    sprig = leaf_pair(42, 19, 54)
    easel.line(branch.paired(), tints.rim)
    easel.fill(sprig.at(places, headings).paired(), tints.rim)


BACKDROPS: tuple[Backdrop, ...] = (halo, niche, rosette, starburst, quatrefoil, hanging, laurel)
