"""A layer, which is a matte and a paint made from guides, and a `Plan` of layers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from pixeltools.arrays.grids import dilate, erode
from pixeltools.arrays.pixels import Mask
from pixeltools.color.inks import Color, Ink
from pixeltools.matting.drawn.matte import DrawnMatte
from pixeltools.matting.matte import Matte
from pixeltools.matting.photographed import photographed_matte
from pixeltools.recoloring.paint.choice import (
    Appearance,
    choose_area_paint,
    choose_paint,
    measure_appearance,
    measure_strokes,
    paint_color,
    prefer_given_color,
)
from pixeltools.recoloring.paint.paints import GradientPaint, HuePaint, RecolorPaint
from pixeltools.recoloring.paint.tones import TonePaint
from pixeltools.recoloring.select.analysis import is_photographed
from pixeltools.recoloring.select.gradients.extent import DrawnGradient
from pixeltools.recoloring.select.guides import GUIDES, NEVER, Guides, make_flat_guides
from pixeltools.recoloring.select.scene import Scene
from pixeltools.recoloring.select.sources import group_by_color
from pixeltools.recoloring.source import Source

Points = tuple[Sequence[float], ...]


@dataclass(frozen=True)
class RecolorLayer:
    """One change to a picture: a matte for where, and a paint for what."""

    matte: Matte
    paint: RecolorPaint
    look: Appearance | None = None
    source: Source | None = None
    points: Points = ()
    """If there are any, only the connected parts under them count."""
    paint_to: Callable[[Color], RecolorPaint] | None = None
    """The paint for another target."""
    label: str | None = None
    """The label of the source whose colour it changes."""

    @property
    def sample_count(self) -> int:
        """How many colours its look was measured on, which tells a large selection from a small one."""
        return self.look.samples.shape[1] if self.look else 0


@dataclass(frozen=True)
class Plan:
    """The layers that carry out a recipe on one picture."""

    layers: list[RecolorLayer]
    """The layers act at once, each on the picture as it was."""
    spared: list[RecolorLayer] = field(default_factory=list)
    """What is cut out of them at full size."""
    sources: list[Source] = field(default_factory=list)
    spared_people: bool = False
    """Whether skin or hair would have changed."""
    added: list[RecolorLayer] = field(default_factory=list)
    """Patches that were added to a colour. Where they overlap the other layers, they take their place."""
    removes_backdrop: bool = False
    """Whether it takes a plain backdrop away, and has itself seen to `outside` and `at`."""


def color_layer(
    scene: Scene, source: Source, sources: list[Source], guides: Guides, points: Points = ()
) -> RecolorLayer:
    """Make the layer for one of the `sources`. If there are `points`, it acts only under them."""
    proxy, recipe = scene.proxy, scene.recipe
    ink = source.ink.apart_from(proxy.flat_colors)
    changing = guides.chosen & scene.allowed
    if not ink.has_hue:
        changing &= proxy.read(ink).clear | ~proxy.flat
    if points or recipe.at:
        changing = scene.parts_under(changing, points or recipe.at)
    look = measure_appearance(proxy, changing)
    if look is not None:
        look = prefer_given_color(look, source)
    elif recipe.match:
        look = measure_strokes(scene.pixels, ink, scene.allowed, proxy.step)

    def paint_to(target: Color | None) -> RecolorPaint:
        return choose_paint(source._replace(target=target), look, recipe.match)

    paint = paint_to(source.target)
    if recipe.match and look and not look.shading:
        ink = ink.drawn_in(look.typical)
    rivals = [
        other.ink for other in sources if other is not source and (other.own_version is None or other.is_flat)
    ]
    matte = _color_matte(scene, ink, rivals, guides, _seed_cells(scene, source.ink, guides), paint)
    return RecolorLayer(matte, paint, look, source, points, paint_to, source.label)


def _color_matte(
    scene: Scene, ink: Ink, rivals: list[Ink], guides: Guides, seeds: Mask, paint: RecolorPaint
) -> Matte:
    """Make the matte of a colour's drawn objects, of its photographed ones, or of both."""
    proxy, glow = scene.proxy, guides.glow
    unmixes_neutrals = scene.recipe.needs_coverage or not isinstance(paint, HuePaint)
    drawn = DrawnMatte(ink, rivals, proxy.step, guides.floor, guides.sure_floor, seeds, unmixes_neutrals)
    if not guides.coverage.any():
        return drawn
    if isinstance(paint, TonePaint) or scene.recipe.needs_coverage:
        # A gradient map would dye a blend outright, so it gets only glare: bright, and wider than an edge.
        glow = glow & dilate(erode(glow & (proxy.colors.min(axis=0) > 160)), 2)
    coverage = guides.coverage | glow * np.uint8(255)
    return photographed_matte(proxy, coverage, guides.spared, ink.has_hue, drawn if seeds.any() else None)


def _seed_cells(scene: Scene, ink: Ink, guides: Guides) -> Mask:
    """Find where the matte of drawn objects could start."""
    if not guides.floor.any() and not is_photographed(scene.proxy):
        return np.ones(scene.proxy.shape, bool)  # In flat art, looking first would cost more than it saves.
    seeds = guides.sure_floor < NEVER
    if guides.floor.min() < NEVER:
        seeds |= scene.cells_above(ink, guides.floor)
    return np.zeros_like(seeds) if _are_stray_specks(scene, ink, guides, seeds) else seeds


def _are_stray_specks(scene: Scene, ink: Ink, guides: Guides, seeds: Mask) -> bool:
    """Return whether a photo has nothing of the colour but a few dull specks: grain, fringes and shadows."""
    if scene.recipe.is_local or guides.coverage.any() or not ink.has_hue or not is_photographed(scene.proxy):
        return False
    if not 0 < np.count_nonzero(seeds) <= GUIDES.max_specks:
        return False
    is_page = scene.proxy.flat | (scene.proxy.colors.min(axis=0) > GUIDES.paper_level)
    if dilate(is_page, 2)[seeds].mean() > 0.5:
        return False
    return not scene.cells_above(
        ink, np.maximum(guides.floor, round(GUIDES.vivid_speck * ink.full_amount))
    ).any()


def gradient_layer(scene: Scene, source: Source, gradient: DrawnGradient) -> RecolorLayer:
    """Make a gradient's layer. Its colour varies along its edge, so it takes a photographed thing's matte."""
    stops, shapes = gradient.stops, gradient.larger_shapes
    larger = None if shapes is None else measure_appearance(scene.proxy, shapes)
    typical = larger.typical if larger else stops.own
    look = Appearance(typical, 0, np.array(typical, np.float32)[:, None])

    def paint_to(target: Color | None) -> RecolorPaint:
        paint = choose_paint(source._replace(target=target), look, scene.recipe.match)
        return GradientPaint(paint, stops.own, stops.ends)

    nothing = np.zeros_like(gradient.cells)
    matte = photographed_matte(scene.proxy, gradient.cells * np.uint8(255), nothing, follows_hue=False)
    return RecolorLayer(matte, paint_to(source.target), paint_to=paint_to, label=source.label)


def area_layer(scene: Scene, matte: Matte, cells: Mask, target: Color | None) -> RecolorLayer:
    """Make a layer that changes every colour in its matte. The typical colour of `cells` lands on the target."""
    look = measure_appearance(scene.proxy, cells & scene.allowed, thin=True)
    paint_to = partial(choose_area_paint, look=look)
    return RecolorLayer(matte, paint_to(target), look, paint_to=paint_to)


def with_tones_of(model: RecolorLayer, layer: RecolorLayer, target: Color | None) -> RecolorLayer:
    """Give a layer the tone mapping of another, if that has one."""
    if target is None or model.look is None or model.paint_to is None:
        return layer
    look, model_paint_to = model.look, model.paint_to

    def paint_to(target: Color) -> RecolorPaint:
        return TonePaint(look.typical, look.tones, paint_color(model_paint_to(target), look.typical), None)

    return replace(layer, paint=paint_to(target), paint_to=paint_to)


def drawn_thing_layers(scene: Scene, points: Points, target: Color | None) -> list[RecolorLayer]:
    """Make layers for the colour under each point, as far as it is connected. That colour lands on the target."""
    groups = group_by_color(scene.pixels, points, scene.recipe)
    sources = [Source(ink, target) for ink in groups]
    unmatched = replace(scene, recipe=replace(scene.recipe, match=False))
    return [
        color_layer(unmatched, source, sources, make_flat_guides(scene.proxy, source.ink), own_points)
        for source, own_points in zip(sources, groups.values(), strict=True)
    ]
