"""The deciding stages in their order: evidence, resolve, regions. They end in layers that are ready to paint."""

import numpy as np

from ...arrays import Mask
from ...grids import spread
from ...inks import NEAR, Color, HueInk
from ...matting.plain import Everything
from ..options.recipe import Pick
from ..select import selection
from ..select.evidence import Evidence, could_take_people, gather_evidence, is_photographed, leaves_doubt
from ..select.gradients.extent import MATTE_REACH, Gradient, gradient_from
from ..select.guides import Verdicts, verdicts_on, verdicts_without_doubt
from ..select.names import own_version
from ..select.scene import Scene
from ..source import Source
from .layer import Layer, Plan, Points, color_layer, gradient_layer, painted_whole


def plan_by_color(scene: Scene, sources: list[Source], *, resolve: bool) -> Plan:
    """Without `resolve`, the sources are taken as they are."""
    if not _needs_evidence(scene, sources):
        verdicts = [verdicts_without_doubt(scene.proxy, source.ink) for source in sources]
        return Plan(_changing_layers(scene, sources, verdicts), [], sources)

    scene.find_peaks([source.ink for source in sources])
    evidence = evidence_for(scene, sources)
    if resolve:
        sources = resolved(scene, evidence, sources)
    cut_outs: list[Layer] = []
    spared, points = np.zeros(scene.proxy.shape, bool), scene.recipe.objects
    if scene.recipe.points_at_things:
        from . import pointing  # The plain command starts quicker without it.

        cut_outs, spared, points = pointing.limits_of_colors(scene, evidence)
        cut_outs = [layer for layer in cut_outs if scene.recipe.added or _could_change(layer, sources)]
    if gradient := _gradient_in(scene, sources):
        spared = spared | spread(gradient.cells, MATTE_REACH)
    verdicts = verdicts_for(evidence, sources, spared | evidence.people)

    layers = _changing_layers(_without_drawn(scene, cut_outs), sources, verdicts, points)
    if gradient:
        layers.append(gradient_layer(scene, sources[0], gradient))
    inks = [source.ink for source in sources if not source.spares]
    spared_people = any((evidence.read(ink).clear & evidence.is_person).any() for ink in inks)
    added = pointing.added_layers(scene, evidence, layers) if scene.recipe.added and layers else []
    return Plan(layers, cut_outs, sources, spared_people, added)


def plan_by_place(scene: Scene, excepted: list[Source], target: Color | None) -> Plan:
    """For the things under points, or else for all of the mask and the box."""
    evidence = evidence_for(scene, excepted) if _needs_evidence(scene, excepted) else None
    cut_outs: list[Layer] = []
    spared = np.zeros(scene.proxy.shape, bool)
    if evidence is None:
        verdicts = [verdicts_without_doubt(scene.proxy, source.ink) for source in excepted]
    else:
        excepted = resolved(scene, evidence, excepted)
        verdicts = verdicts_for(evidence, excepted, spared)
    for source, verdict in zip(excepted, verdicts, strict=True):
        cut_outs.append(color_layer(scene, source, excepted, verdict))
        spared = spared | verdict.chosen
    scene = scene.without(spared)
    if evidence is None or not scene.recipe.points_at_things:
        return Plan([painted_whole(scene, Everything(), scene.allowed, target)], cut_outs, excepted)

    from . import pointing

    if scene.recipe.has_objects:
        layers, things = pointing.object_layers(scene, evidence, target)
    else:
        things, cells = pointing.spared_layers(scene, evidence)
        layers = [painted_whole(_without_drawn(scene, things), Everything(), ~cells, target)]
    return Plan(layers, [*things, *cut_outs], excepted)


def _gradient_in(scene: Scene, sources: list[Source]) -> Gradient | None:
    """Only when one colour is to change wherever it is."""
    (source, *others), recipe = sources, scene.recipe
    if others or source.target is None or recipe.points_at_things or recipe.at:
        return None
    return gradient_from(scene.proxy, source.ink) if isinstance(source.ink, HueInk) else None


def _needs_evidence(scene: Scene, sources: list[Source]) -> bool:
    return scene.recipe.points_at_things or any(leaves_doubt(scene.proxy, source.ink) for source in sources)


def evidence_for(scene: Scene, sources: list[Source]) -> Evidence:
    recipe, proxy = scene.recipe, scene.proxy
    people_matter = recipe.points_at_things or any(could_take_people(proxy, source.ink) for source in sources)
    evidence = gather_evidence(
        proxy, people_matter and not recipe.include_skin and is_photographed(proxy), scene.threads
    )
    picks = [swap.source for swap in recipe.swaps if isinstance(swap.source, Pick)]
    height, width = scene.pixels.shape[:2]
    picks = [pick for pick in picks if pick.x < width and pick.y < height]  # A later page may be smaller.
    if any(evidence.people[scene.cell(pick)] for pick in picks):
        return evidence.without_people()
    for cell in map(scene.cell, recipe.at):
        if evidence.people[cell]:
            evidence = evidence.without_people_like(cell)
    return evidence


def resolved(scene: Scene, evidence: Evidence, sources: list[Source]) -> list[Source]:
    """The sources, and after them the picture's own versions of those that are names."""
    if not sources or not scene.recipe.resolves_names:
        return sources
    surfaces = evidence.surfaces
    areas = surfaces.mean(scene.allowed & ~evidence.people) * surfaces.sizes
    if points := (*scene.recipe.at, *scene.recipe.objects):
        areas *= np.isin(np.arange(len(areas)), [surfaces.at(scene.cell(point)) for point in points])
    taken = np.any([selection.matching(evidence, source) for source in sources], axis=0)
    versions = []
    for source in sources:
        if source.name is None:
            continue
        # A spared name may claim what another source matches. That is what it is for.
        barred = selection.matching(evidence, source) if source.spares else taken
        if version := own_version(
            source, source.name, evidence, areas, selection.vote(evidence, source), barred
        ):
            versions.append(version)
            taken = taken | selection.matching(evidence, version)
    return [*sources, *versions]


def verdicts_for(evidence: Evidence, sources: list[Source], spared: Mask) -> list[Verdicts]:
    chosen = selection.choose(evidence, sources) if sources else []
    return [
        verdicts_on(evidence, source, surfaces, spared)
        for source, surfaces in zip(sources, chosen, strict=True)
    ]


def _changing_layers(
    scene: Scene, sources: list[Source], verdicts: list[Verdicts], points: Points = ()
) -> list[Layer]:
    """A colour that is spared needs no layer: being the others' rival is enough."""
    pairs = zip(sources, verdicts, strict=True)
    return [
        color_layer(scene, source, sources, verdict, points) for source, verdict in pairs if not source.spares
    ]


def _without_drawn(scene: Scene, cut_outs: list[Layer]) -> Scene:
    """A drawn thing that is cut out later must not count toward the typical colour."""
    for layer in cut_outs:
        if layer.source and layer.points:
            scene = scene.without(
                scene.parts_under(layer.source.ink.read(scene.proxy.colors).clear, layer.points)
            )
    return scene


def _could_change(drawn_thing: Layer, sources: list[Source]) -> bool:
    """Cutting out a thing of another colour would only spoil the soft edges beside it."""
    assert drawn_thing.source is not None
    color = np.rint(drawn_thing.source.ink.color).astype(np.uint8)[:, None]
    return any(source.ink.read(color).distance[0] < NEAR for source in sources)
