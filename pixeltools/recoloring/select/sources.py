"""Turning the colours and points that were typed into inks in the picture's own space."""

import math
from collections.abc import Sequence
from dataclasses import replace

from pixeltools.arrays.pixels import Pixels, checked_point, full_scale, with_alpha
from pixeltools.color.inks import DEFAULT_TOLERANCE, Color, Conversion, Ink, ink_for
from pixeltools.color.parsing import RGBA
from pixeltools.errors import PixeltoolsError
from pixeltools.recoloring.options.recipe import Pick, Recipe
from pixeltools.recoloring.source import Source

from .names import MISLEADING

_MISLEADING_SHARE = 0.1  # of the tolerance, so that such a name takes little but its CSS colour itself
_NOISE = 24  # levels, by which JPEG makes two points on one flat colour differ


def resolve_color(pixels: Pixels, color: RGBA | Pick, from_srgb: Conversion | None = None) -> Color | None:
    """Return a colour from 0 to 255 in the picture's own space, or None for transparent."""
    if isinstance(color, Pick):
        x, y = checked_point(color, pixels)
        white = full_scale(pixels.dtype)
        red, green, blue, alpha = (float(one) * 255 / white for one in with_alpha(pixels[y, x]))
        return (red, green, blue) if alpha else None
    if not color[3]:
        return None
    return from_srgb(color[:3]) if from_srgb else color[:3]


def resolve_ink(
    pixels: Pixels,
    color: RGBA | Pick,
    recipe: Recipe,
    from_srgb: Conversion | None = None,
    name: str | None = None,
) -> Ink:
    """Return the ink of a colour, or of the pixel under a point, with the recipe's tolerance."""
    found = resolve_color(pixels, color)
    if found is None:
        raise PixeltoolsError(f"the pixel at {color[0]},{color[1]} is transparent. Pick a visible one.")
    tolerance = DEFAULT_TOLERANCE if recipe.exact else recipe.tolerance
    if name in MISLEADING:
        tolerance *= _MISLEADING_SHARE
    return ink_for(found, tolerance, None if isinstance(color, Pick) else from_srgb)


def group_by_color(
    pixels: Pixels, points: Sequence[Sequence[float]], recipe: Recipe
) -> dict[Ink, tuple[Pick, ...]]:
    """Group the points by the ink under them. A thing under two points must have one layer, or be painted twice."""
    groups: dict[Color, list[Pick]] = {}
    for point in points:
        pick = Pick(*checked_point(point, pixels))
        color = resolve_ink(pixels, pick, recipe).color
        if color not in groups and not recipe.exact:
            color = next((other for other in groups if math.dist(color, other) < _NOISE), color)
        groups.setdefault(color, []).append(pick)
    return {resolve_ink(pixels, picks[0], recipe): tuple(picks) for picks in groups.values()}


def make_sources(recipe: Recipe, pixels: Pixels, from_srgb: Conversion | None) -> list[Source]:
    """Make a source for each of the recipe's colours. Of two that are the same, the spared or earlier one counts."""
    sources: dict[Color, Source] = {}
    by_default = replace(recipe, tolerance=DEFAULT_TOLERANCE)

    def default_ink(color: RGBA | Pick, name: str | None) -> Ink | None:
        return resolve_ink(pixels, color, by_default, from_srgb, name) if name else None

    for color, name in recipe.spared_colors:
        ink = resolve_ink(pixels, color, recipe, from_srgb, name)
        sources.setdefault(ink.color, Source(ink, None, name, default_ink(color, name), spares=True))
    for swap in recipe.swaps:
        ink = resolve_ink(pixels, swap.source, recipe, from_srgb, swap.name)
        target = resolve_color(pixels, swap.target, from_srgb)
        source = Source(ink, target, swap.name, default_ink(swap.source, swap.name), label=swap.label)
        sources.setdefault(ink.color, source)
    return list(sources.values())
