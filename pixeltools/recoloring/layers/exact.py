"""The plan for `exact`: flat replacement, which needs no analysis and knows no edges."""

from collections.abc import Iterable

from pixeltools.arrays.pixels import Pixels
from pixeltools.color.inks import Color, Ink
from pixeltools.matting.plain import ExactMatte, FullMatte
from pixeltools.recoloring.options.recipe import Recipe
from pixeltools.recoloring.paint.paints import FlatPaint
from pixeltools.recoloring.select.sources import group_by_color
from pixeltools.recoloring.source import Source

from .flat_boxes import points_for_box
from .layer import Plan, Points, RecolorLayer


def plan_exact(recipe: Recipe, pixels: Pixels, sources: list[Source], target: Color | None) -> Plan:
    objects = recipe.objects
    for box in recipe.object_boxes:
        objects += points_for_box(pixels, box, whole=recipe.takes_whole_things)
    if recipe.has_objects and not objects:
        return Plan([])

    def make_matte(ink: Ink, inks: Iterable[Ink]) -> ExactMatte:
        return ExactMatte(ink.color, [other.color for other in inks if other is not ink], recipe.tolerance)

    def source_layer(source: Source) -> RecolorLayer:
        matte, points = make_matte(source.ink, [one.ink for one in sources]), () if source.spares else objects
        return RecolorLayer(matte, FlatPaint(source.target), points=points, label=source.label)

    def point_layers(points: Points, paint: FlatPaint) -> list[RecolorLayer]:
        groups = group_by_color(pixels, points, recipe)
        return [RecolorLayer(make_matte(ink, groups), paint, points=own) for ink, own in groups.items()]

    spared = point_layers(recipe.spared_things, FlatPaint(None))
    if recipe.swaps:
        return Plan([source_layer(source) for source in sources if not source.spares], spared, sources)
    layers = point_layers(objects, FlatPaint(target)) or [RecolorLayer(FullMatte(), FlatPaint(target))]
    return Plan(layers, [*spared, *map(source_layer, sources)], sources)
