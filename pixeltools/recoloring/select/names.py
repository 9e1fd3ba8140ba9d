"""From what was typed to the colours that the picture has: a point's colour, or its own version of a name."""

import colorsys
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Bytes, Floats, Mask, Pixels, checked_point, full_scale, with_alpha
from ...color import RGBA, parse_color, to_hex
from ...errors import PixeltoolsError
from ...inks import DEFAULT_TOLERANCE, LEAST_CHROMA, Color, Conversion, GreyInk, Ink, ink_for
from ..options.recipe import Pick, Recipe
from ..source import Source
from .evidence import Evidence
from .segmentation import color_distance, features_of

_LEAST_SHARE = 0.006  # Of the picture, for a colour to count as large.
_LARGE_SHARE = 0.02  # The same, for one surface of a common colour.
_NOISE = 24  # levels, by which JPEG makes two points on one flat colour differ
_LEAST_OUTLINE = 0.06  # `color_distance`
_LITTLE_SHARE = 0.003  # Of the picture: a name that matches less has found nothing to speak of.
_FILLING_SHARE = 0.8  # Of the picture: a colour with this much needs no outline.
_SAME_COLOR = 0.2  # `color_distance`


class Family(NamedTuple):
    """Colours that people call by one name, as ranges of HSV."""

    hue: tuple[float, float]
    saturation: tuple[float, float]
    value: tuple[float, float]

    def holds(self, colors: Floats) -> Mask:
        red, green, blue = colors
        top = colors.max(axis=0)
        hue = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))
        saturation, value = np.ptp(colors, axis=0) / np.maximum(top, 1), top / 255
        result: Mask = (hue - self.hue[0]) % 360 <= self.hue[1] - self.hue[0]
        result &= (self.saturation[0] <= saturation) & (saturation <= self.saturation[1])
        result &= (self.value[0] <= value) & (value <= self.value[1])
        return result


_ANY_HUE = (0, 360)
_PASTEL_WARM = Family((-45, 45), (0, 0.55), (0, 1))  # Pink, beige and skin, which have names of their own.
_EARTHY = Family((-5, 36), (0, 1), (0, 1))  # Wood, brick and skin, which most pictures have a lot of.
_NAVY = [Family((195, 265), (0.2, 1), (0.1, 0.55))]
_GREY = [Family(_ANY_HUE, (0, 0.15), (0.28, 0.8))]
_FAMILIES = {
    # Toward orange lie skin, wood and brick walls, so there only a deep colour is red.
    "red": [
        Family((-25, 3), (0.33, 1), (0.25, 1)),
        Family((-25, 0), (0.24, 1), (0.85, 1)),
        Family((3, 14), (0.75, 1), (0.4, 1)),
    ],
    "pink": [Family((-55, 5), (0.18, 0.95), (0.5, 1))],
    "orange": [Family((11, 42), (0.6, 1), (0.6, 1))],
    "yellow": [Family((38, 70), (0.35, 1), (0.5, 1))],
    "green": [Family((65, 172), (0.2, 1), (0.15, 1))],
    "blue": [Family((188, 262), (0.25, 1), (0.2, 1))],
    "purple": [Family((255, 325), (0.2, 1), (0.15, 1))],
    "brown": [Family((8, 42), (0.35, 1), (0.15, 0.65))],
    "navy": _NAVY,
    "navyblue": _NAVY,
    "black": [Family(_ANY_HUE, (0, 0.3), (0, 0.27))],
    "white": [Family(_ANY_HUE, (0, 0.14), (0.66, 1))],
    "gray": _GREY,
    "grey": _GREY,
}


def color_in(pixels: Pixels, color: RGBA | Pick, from_srgb: Conversion | None = None) -> Color | None:
    """A colour from 0 to 255 in the picture's own space, or None for transparent."""
    if isinstance(color, Pick):
        x, y = checked_point(color, pixels)
        red, green, blue, alpha = (
            float(one) * 255 / full_scale(pixels.dtype) for one in with_alpha(pixels[y, x])
        )
        return (red, green, blue) if alpha else None
    if not color[3]:
        return None
    return from_srgb(color[:3]) if from_srgb else color[:3]


def ink_in(pixels: Pixels, color: RGBA | Pick, recipe: Recipe, from_srgb: Conversion | None = None) -> Ink:
    found = color_in(pixels, color)
    if found is None:
        raise PixeltoolsError(f"the pixel at {color[0]},{color[1]} is transparent. Pick a visible one.")
    tolerance = DEFAULT_TOLERANCE if recipe.tolerance is None or recipe.exact else recipe.tolerance
    return ink_for(found, tolerance, None if isinstance(color, Pick) else from_srgb)


def points_by_color(
    pixels: Pixels, points: Sequence[Sequence[float]], recipe: Recipe
) -> dict[Ink, tuple[Pick, ...]]:
    """Points on one colour must share a layer, or a thing under two of them would be painted twice."""
    groups: dict[Color, list[Pick]] = {}
    for point in points:
        pick = Pick(*checked_point(point, pixels))
        color = ink_in(pixels, pick, recipe).color
        if color not in groups and not recipe.exact:
            color = next((other for other in groups if math.dist(color, other) < _NOISE), color)
        groups.setdefault(color, []).append(pick)
    return {ink_in(pixels, picks[0], recipe): tuple(picks) for picks in groups.values()}


def stated_sources(recipe: Recipe, pixels: Pixels, from_srgb: Conversion | None) -> list[Source]:
    """The recipe's colours as they were typed. Of two that are the same, the spared or earlier one counts."""
    spared = [
        Source(ink_in(pixels, color, recipe, from_srgb), None, name, spares=True)
        for color, name in recipe.spared_colors
    ]
    changed = [
        Source(ink_in(pixels, source, recipe, from_srgb), color_in(pixels, target, from_srgb), name)
        for source, target, name in recipe.swaps
    ]
    distinct: dict[Color, Source] = {}
    for source in (*spared, *changed):
        distinct.setdefault(source.ink.color, source)
    return list(distinct.values())


def own_version(
    source: Source, name: str, evidence: Evidence, areas: Floats, matched: Mask, taken: Mask
) -> Source | None:
    """The large colour of the name's family, if the name itself matches little of the picture.

    Each array has a value for each surface: its area that may change, whether this source matches it, and
    whether any does.
    """
    colors = evidence.colors
    family = in_family(name, colors)
    is_flat = evidence.is_flat
    candidates = family & ~taken & (areas > 0)
    if areas[matched].any() or isinstance(source.ink, GreyInk):
        candidates &= ~is_flat  # Flat colours were chosen on purpose, so a near one is another colour.
    candidates &= ~((evidence.flatness > 0.3) & _PASTEL_WARM.holds(colors))
    if not candidates.any():
        return None

    largest = np.argmax(np.where(candidates, areas, 0))
    is_same = is_like(colors, colors[:, largest])
    alike = candidates & is_same
    # Most pictures have a lot of reddish brown, so there it takes more to count: a red hat before a brick wall.
    is_common = name == "red" or _is_earthy_or_grey(colors[:, largest])
    shares = areas / areas.sum()
    found = shares[matched & family & ~is_same].sum()
    if is_common and (found > _LITTLE_SHARE or shares[largest] < _LARGE_SHARE):
        return None
    if shares[alike].sum() < max(found, _LEAST_SHARE) or not _has_an_outline(evidence, is_same):
        return None
    mean = np.average(colors[:, alike], axis=1, weights=areas[alike])
    return _as_version(source, np.rint(mean), is_flat=bool(is_flat[largest]))


def flat_version(source: Source, colors: Bytes, areas: Floats, taken: Mask) -> Source | None:
    """The same for a list of flat colours, which need one only if the name matches none of them."""
    if source.name is None or isinstance(source.ink, GreyInk) or source.ink.read(colors).clear.any():
        return None
    exact = colors.astype(np.float32)
    candidates = in_family(source.name, exact) & ~taken & ~_PASTEL_WARM.holds(exact)
    if not candidates.any():
        return None
    largest = np.argmax(np.where(candidates, areas, -1))
    return _as_version(source, exact[:, largest], is_flat=True)


def _as_version(source: Source, color: Floats, *, is_flat: bool) -> Source:
    red, green, blue = color.tolist()
    own = (red, green, blue)
    return source._replace(ink=_ink_like(source.ink, own), own=own, is_flat=is_flat)


def versions_taken(sources: list[Source]) -> dict[str, str]:
    """The picture's own version of each name that needed one, as hex."""
    return {source.name: hex_of(source.own) for source in sources if source.name and source.own}


def hex_of(color: Color) -> str:
    return to_hex([round(channel) for channel in color])


def _has_an_outline(evidence: Evidence, members: Mask) -> bool:
    """An object ends at an edge, or fills the picture. A sunset only fades into other colours."""
    first, second, length, contrast = evidence.surfaces.borders
    outline = members[first] != members[second]
    fills = evidence.surfaces.sizes[members].sum() > _FILLING_SHARE * evidence.surfaces.sizes.sum()
    return bool(fills or contrast[outline].sum() >= _LEAST_OUTLINE * length[outline].sum())


def is_like(colors: Floats, color: Sequence[float] | Floats) -> Mask:
    result: Mask = color_distance(features_of(colors), features_of(np.array(color)[:, None])) < _SAME_COLOR
    return result


def in_family(name: str, colors: Floats) -> Mask:
    families = _FAMILIES.get(name) or [_around(name)]
    result: Mask = np.any([family.holds(colors) for family in families], axis=0)
    return result


def _around(name: str) -> Family:
    """The family of a name that is more exact than the basic ones."""
    color = parse_color(name)[:3]
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in color))
    if max(color) - min(color) < LEAST_CHROMA:
        return Family(hue=_ANY_HUE, saturation=(0, saturation + 0.12), value=(value - 0.15, value + 0.15))
    # Real things are duller and darker than their swatch, so the ranges reach further down than up.
    return Family(
        hue=(360 * hue - 20, 360 * hue + 20),
        saturation=(0.45 * saturation, saturation + 0.3),
        value=(value - 0.28, value + 0.2),
    )


def _is_earthy_or_grey(color: Floats) -> bool:
    return bool(np.ptp(color) < LEAST_CHROMA or _EARTHY.holds(color[:, None])[0])


def _ink_like(named: Ink, own: Color) -> Ink:
    """The own colour at the name's brightness, so that a dark version of the name is still a dark target."""
    if isinstance(named, GreyInk):
        return GreyInk(own, DEFAULT_TOLERANCE)
    scale = max(max(named.color) / max(own), 1)
    return ink_for((own[0] * scale, own[1] * scale, own[2] * scale), DEFAULT_TOLERANCE)
