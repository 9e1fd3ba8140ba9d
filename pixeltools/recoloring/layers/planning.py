"""The deciding stages in their order: analysis, own versions, selection and guides. They end in layers."""

from dataclasses import replace

import numpy as np

from pixeltools.arrays.grids import dilate
from pixeltools.arrays.pixels import Mask
from pixeltools.color.inks import NEAR_DISTANCE, Color, HueInk
from pixeltools.matting.plain import FullMatte
from pixeltools.recoloring.options.recipe import Pick
from pixeltools.recoloring.select.analysis import (
    Analysis,
    analyze,
    could_take_people,
    has_ambiguous_colors,
    is_photographed,
)
from pixeltools.recoloring.select.gradients.extent import MATTE_REACH, DrawnGradient, find_gradient
from pixeltools.recoloring.select.guides import Guides, make_flat_guides, make_guides
from pixeltools.recoloring.select.names import MISLEADING
from pixeltools.recoloring.select.own_versions import add_own_versions
from pixeltools.recoloring.select.scene import Scene
from pixeltools.recoloring.select.selection import select_segments
from pixeltools.recoloring.source import Source

from .layer import Plan, Points, RecolorLayer, area_layer, color_layer, gradient_layer


def plan_by_color(scene: Scene, sources: list[Source], *, resolve: bool) -> Plan:
    """Plan a layer for each source colour. Without `resolve`, names get no own versions."""
    if not _needs_analysis(scene, sources):
        return Plan(_source_layers(scene, sources, _flat_guides(scene, sources)), sources=sources)

    scene.find_peaks([source.ink for source in sources])
    analysis = analyze_scene(scene, sources)
    gradient = _find_gradient(scene, sources)
    if resolve and not gradient:
        sources = resolve_names(scene, analysis, sources)

    if scene.recipe.points_at_things:
        plan = _plan_with_points(scene, analysis, sources)
    elif gradient:  # It gets a layer of its own, which the colour's other shapes keep clear of.
        guides = _select(analysis, sources, analysis.people | dilate(gradient.cells, MATTE_REACH))
        plan = Plan([*_source_layers(scene, sources, guides), gradient_layer(scene, sources[0], gradient)])
    else:
        plan = Plan(_source_layers(scene, sources, _select(analysis, sources, analysis.people)))

    inks = [source.ink for source in sources if not source.spares]
    spared_people = any((analysis.read(ink).clear & analysis.is_person).any() for ink in inks)
    return replace(plan, sources=sources, spared_people=spared_people)


def _plan_with_points(scene: Scene, analysis: Analysis, sources: list[Source]) -> Plan:
    """Plan the colours' layers within the objects and off the spared things, and the patches that were added."""
    from . import pointing  # It imports the model's code, which the plain command does without.

    spared_layers, spared, points = pointing.find_limits(scene, analysis)
    if not scene.recipe.added:
        spared_layers = [layer for layer in spared_layers if _could_change(layer, sources)]
    guides = _select(analysis, sources, spared | analysis.people)
    layers = _source_layers(_exclude_drawn(scene, spared_layers), sources, guides, points)
    added = pointing.added_layers(scene, analysis, layers) if scene.recipe.added and layers else []
    return Plan(layers, spared_layers, added=added)


def plan_by_place(scene: Scene, excepted: list[Source], target: Color | None) -> Plan:
    """Plan layers for the things under points, or else for all of the mask and the box."""
    analysis = analyze_scene(scene, excepted) if _needs_analysis(scene, excepted) else None
    if analysis is None:
        guides = _flat_guides(scene, excepted)
    else:
        excepted = resolve_names(scene, analysis, excepted)
        guides = _select(analysis, excepted, np.zeros(scene.proxy.shape, bool))
    spared_layers = [
        color_layer(scene, one, excepted, own) for one, own in zip(excepted, guides, strict=True)
    ]
    for own in guides:
        scene = scene.without(own.chosen)
    if analysis is None or not scene.recipe.points_at_things:
        return Plan([area_layer(scene, FullMatte(), scene.allowed, target)], spared_layers, excepted)

    from . import pointing

    if scene.recipe.has_objects:
        layers, things = pointing.object_layers(scene, analysis, target)
    else:
        things, cells = pointing.spared_layers(scene, analysis)
        layers = [area_layer(_exclude_drawn(scene, things), FullMatte(), ~cells, target)]
    return Plan(layers, [*things, *spared_layers], excepted)


def _find_gradient(scene: Scene, sources: list[Source]) -> DrawnGradient | None:
    """Find a drawn gradient from the source, if just one colour is to change wherever it is."""
    (source, *others), recipe = sources, scene.recipe
    if others or source.target is None or recipe.points_at_things or recipe.at:
        return None
    return find_gradient(scene.proxy, source.ink) if isinstance(source.ink, HueInk) else None


def _needs_analysis(scene: Scene, sources: list[Source]) -> bool:
    return scene.recipe.points_at_things or any(
        source.name in MISLEADING or has_ambiguous_colors(scene.proxy, source.ink) for source in sources
    )


def analyze_scene(scene: Scene, sources: list[Source]) -> Analysis:
    """Analyse the picture. Skin and hair are looked for if a source could take them, and spared unless pointed at."""
    recipe, proxy = scene.recipe, scene.proxy
    people_matter = recipe.points_at_things or any(
        source.name in MISLEADING or could_take_people(proxy, source.ink) for source in sources
    )
    with_people = people_matter and not recipe.include_skin and is_photographed(proxy)
    analysis = analyze(proxy, with_people, scene.threads)
    picks = [swap.source for swap in recipe.swaps if isinstance(swap.source, Pick)]
    height, width = scene.pixels.shape[:2]
    picks = [pick for pick in picks if pick.x < width and pick.y < height]  # A later page may be smaller.
    if any(analysis.people[scene.cell(pick)] for pick in picks):
        return analysis.without_people()
    for cell in map(scene.cell, recipe.at):
        if analysis.people[cell]:
            analysis = analysis.without_people_like(cell)
    return analysis


def resolve_names(scene: Scene, analysis: Analysis, sources: list[Source]) -> list[Source]:
    """Return the sources, and after them the picture's own versions of those that are names."""
    if not sources or not scene.proxy.visible.any():
        return sources
    segments = analysis.segments
    areas = segments.mean(scene.allowed & ~analysis.people) * segments.sizes
    if points := (*scene.recipe.at, *scene.recipe.objects):
        areas *= segments.under(map(scene.cell, points))
    return add_own_versions(analysis, sources, areas, scene.recipe.tolerance)


def _select(analysis: Analysis, sources: list[Source], spared: Mask) -> list[Guides]:
    """Select each source's segments, less the `spared` cells, and return them as guides for its matte."""
    chosen = select_segments(analysis, sources) if sources else []
    return [make_guides(analysis, source, own, spared) for source, own in zip(sources, chosen, strict=True)]


def _flat_guides(scene: Scene, sources: list[Source]) -> list[Guides]:
    return [make_flat_guides(scene.proxy, source.ink) for source in sources]


def _source_layers(
    scene: Scene, sources: list[Source], guides: list[Guides], points: Points = ()
) -> list[RecolorLayer]:
    """Make a layer for each source that changes. A spared one only takes pixels away from the others."""
    pairs = zip(sources, guides, strict=True)
    return [color_layer(scene, source, sources, own, points) for source, own in pairs if not source.spares]


def _exclude_drawn(scene: Scene, spared_layers: list[RecolorLayer]) -> Scene:
    """Take the spared drawn things out of the scene, so that they do not sway the typical colour."""
    for layer in spared_layers:
        if layer.source and layer.points:
            scene = scene.without(scene.parts_under(scene.proxy.read(layer.source.ink).clear, layer.points))
    return scene


def _could_change(drawn_thing: RecolorLayer, sources: list[Source]) -> bool:
    """Return whether a source could take the thing. If not, cutting it out would only spoil the soft edges nearby."""
    assert drawn_thing.source is not None
    color = np.rint(drawn_thing.source.ink.color).astype(np.uint8)[:, None]
    return any(source.ink.read(color).distance[0] < NEAR_DISTANCE for source in sources)
