"""The plan for `exact`: flat replacement, which needs no evidence and knows no edges."""

from collections.abc import Sequence

from ..arrays import Array, checked_point
from .inks import Color
from .layers import Layer, Plan
from .matte.plain import Everything, ExactColor
from .recipe import Pick, Recipe
from .repaint.paints import FlatPaint
from .resolve import Source, ink_in


def exact_plan(recipe: Recipe, pixels: Array, sources: list[Source], target: Color | None) -> Plan:
    tolerance = recipe.tolerance or 0

    def of_color(source: Source) -> Layer:
        rivals = [other.ink.color for other in sources if other is not source]
        selection = ExactColor(source.ink.color, rivals, tolerance)
        return Layer(selection, FlatPaint(source.target), points=() if source.spares else recipe.objects)

    def under(point: Sequence[float], target: Color | None) -> Layer:
        color = ink_in(pixels, Pick(*checked_point(point, pixels)), recipe).color
        return Layer(ExactColor(color, [], tolerance), FlatPaint(target), points=(point,))

    spared = [under(point, None) for point in recipe.spared_things]
    if recipe.swaps:
        return Plan([of_color(source) for source in sources if not source.spares], spared, sources)
    layers = [under(point, target) for point in recipe.objects] or [Layer(Everything(), FlatPaint(target))]
    return Plan(layers, [*spared, *map(of_color, sources)], sources)
