"""Layers: a matte and a paint, made from verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Mask, checked_point
from ..grids import label, shrunk, spread
from .inks import Color, GreyInk, HueInk
from .matte.blends import Selection
from .matte.combined import AllObjects
from .matte.drawn import DrawnObjects
from .matte.photographed import PhotographedObjects
from .matte.plain import Everything
from .recipe import Pick
from .repaint.choice import Appearance, appearance_of, appearance_of_strokes, paint_for, paint_for_anything
from .repaint.paints import HuePaint, Paint
from .repaint.tones import TonePaint
from .resolve import Source, ink_in
from .scene import Scene
from .verdicts import NEVER, Verdicts, feathered, verdicts_without_doubt


@dataclass(frozen=True)
class Layer:
    selection: Selection
    paint: Paint
    look: Appearance | None = None
    source: Source | None = None
    points: tuple[Sequence[float], ...] = ()
    """If there are any, only the connected parts under them count."""


@dataclass(frozen=True)
class Plan:
    layers: list[Layer]
    """They act at once, each on the picture as it was."""
    spared: list[Layer] = field(default_factory=list)
    """What is cut out of them at full size."""
    sources: list[Source] = field(default_factory=list)
    spared_people: bool = False
    """Whether skin or hair would have changed."""


def color_layer(scene: Scene, source: Source, sources: list[Source], verdicts: Verdicts) -> Layer:
    """For one of the `sources`."""
    proxy, ink, match = scene.proxy, source.ink, scene.recipe.match
    look = appearance_of(proxy, _in_scope(scene, verdicts.chosen))
    if look is None and match:
        look = appearance_of_strokes(scene.pixels, ink)
    paint = paint_for(source, look, match)

    if isinstance(ink, GreyInk):
        ink = ink.apart_from(proxy.colors[:, proxy.flat & proxy.visible])
    elif match and look and not look.shading:
        ink = ink.drawn_in(look.typical)
    rivals = [other.ink for other in sources if other is not source and (other.own is None or other.is_flat)]
    unmixes_neutrals = not isinstance(paint, HuePaint)
    drawn = DrawnObjects(ink, rivals, proxy.step, verdicts.floor, verdicts.sure_floor, unmixes_neutrals)
    if not verdicts.coverage.any():
        return Layer(drawn, paint, look, source)
    # A gradient map needs the true share of an edge pixel, so it gets only glow that is wider than an edge.
    glow = verdicts.glow & spread(shrunk(verdicts.glow), 2) if isinstance(paint, TonePaint) else verdicts.glow
    coverage = verdicts.coverage | glow * np.uint8(255)
    photographed = PhotographedObjects(proxy, coverage, verdicts.spared, isinstance(ink, HueInk))
    has_details = min(verdicts.floor.min(), verdicts.sure_floor.min()) < NEVER
    return Layer(AllObjects(photographed, drawn) if has_details else photographed, paint, look, source)


def area_layer(scene: Scene, target: Color | None, spared: Mask) -> Layer:
    """For everything within the mask and the box."""
    look = appearance_of(scene.proxy, scene.allowed & ~spared, thin=True)
    return Layer(Everything(), paint_for_anything(target, look), look)


def photographed_thing_layer(scene: Scene, thing: Mask, target: Color | None, spared: Mask) -> Layer:
    spared = spared & ~thing
    selection = PhotographedObjects(
        scene.proxy, feathered(scene.proxy, thing, spared), spared, follows_hue=False
    )
    look = appearance_of(scene.proxy, thing, thin=True)
    return Layer(selection, paint_for_anything(target, look), look)


def drawn_thing_layer(scene: Scene, point: Sequence[float], target: Color | None) -> Layer:
    """The colour under the point, as far as it is connected. That colour itself lands on the target."""
    source = Source(ink_in(scene.pixels, Pick(*checked_point(point, scene.pixels)), scene.recipe), target)
    unmatched = replace(scene, recipe=replace(scene.recipe, match=False))
    layer = color_layer(unmatched, source, [], verdicts_without_doubt(scene.proxy, source.ink))
    return replace(layer, points=(point,))


def _in_scope(scene: Scene, chosen: Mask) -> Mask:
    """The chosen cells that the mask, the box and the points leave."""
    chosen = chosen & scene.allowed
    if not scene.recipe.at:
        return chosen
    parts = label(chosen, diagonal=True)
    result: Mask = chosen & np.isin(parts, [parts[scene.cell(point)] for point in scene.recipe.at])
    return result
