"""The plan for `exact`: flat replacement, which needs no analysis and knows no edges."""

from pixeltools.arrays.pixels import Pixels
from pixeltools.color.inks import Color
from pixeltools.matting.plain import ExactMatte, FullMatte
from pixeltools.recoloring.options.recipe import Recipe
from pixeltools.recoloring.paint.paints import FlatPaint
from pixeltools.recoloring.select.sources import group_by_color
from pixeltools.recoloring.source import Source

from .flat_boxes import points_for_box
from .layer import Plan, Points, RecolorLayer


def plan_exact(recipe: Recipe, pixels: Pixels, sources: list[Source], target: Color | None) -> Plan:
    tolerance, objects = recipe.tolerance or 0, recipe.objects
    for box in recipe.object_boxes:
        objects += points_for_box(pixels, box, whole=recipe.takes_whole_things)
    if recipe.has_objects and not objects:
        return Plan([])

    def of_color(source: Source) -> RecolorLayer:
        rivals = [other.ink.color for other in sources if other is not source]
        selection = ExactMatte(source.ink.color, rivals, tolerance)
        return RecolorLayer(
            selection, FlatPaint(source.target), points=() if source.spares else objects, label=source.label
        )

    def under(points: Points, paint: FlatPaint) -> list[RecolorLayer]:
        groups = group_by_color(pixels, points, recipe)
        return [
            RecolorLayer(
                ExactMatte(ink.color, [other.color for other in groups if other is not ink], tolerance),
                paint,
                points=own,
            )
            for ink, own in groups.items()
        ]

    spared = under(recipe.spared_things, FlatPaint(None))
    if recipe.swaps:
        return Plan([of_color(source) for source in sources if not source.spares], spared, sources)
    layers = under(objects, FlatPaint(target)) or [RecolorLayer(FullMatte(), FlatPaint(target))]
    return Plan(layers, [*spared, *map(of_color, sources)], sources)
