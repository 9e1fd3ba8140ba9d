"""Applies a recipe to a picture: it runs the stages in order, and remembers what frames share."""

from dataclasses import replace

import numpy as np

from pixeltools.arrays.pixel_art import could_have_few_colors
from pixeltools.arrays.pixels import Bytes, Pixels, checked_point, contiguous
from pixeltools.color.inks import Conversion
from pixeltools.matting.matte import CachedMatte

from .color_maps import kept_few
from .layers.compositing import Confined, Outcome, painted, shares_of
from .layers.confining import (
    confining_weights,
    obeying_points,
    under_its_points,
    unspared_weights,
    with_added,
)
from .layers.exact import exact_plan
from .layers.inverting import inverted
from .layers.layer import Layer, Plan
from .layers.plan import plan_by_color, plan_by_place
from .options.recipe import Pick, Recipe
from .remarks import remarks_on
from .report import Remarks
from .select.scene import Scene, make_scene
from .select.scope import allowed_area, blend
from .select.sources import color_in, ink_in, stated_sources


class Recolorer:
    """A recipe with its picked colours read from one picture, ready for each of its frames."""

    def __init__(
        self,
        recipe: Recipe,
        first: Pixels,
        from_srgb: Conversion | None = None,
        shared: list[Confined] | None = None,
    ) -> None:
        """Recipes that differ only in their one target can pass the same `shared` list, and select `first` once."""
        self._first, self._shared = first, shared
        self.recipe, self._from_srgb = recipe, from_srgb
        for point in (*recipe.objects, *recipe.added, *recipe.spared_things):
            ink_in(first, Pick(*checked_point(point, first)), recipe)  # Refuses a point where nothing is.
        self._sources = stated_sources(recipe, first, from_srgb)
        self._target = color_in(first, recipe.target, from_srgb)
        targets = [source.target for source in self._sources if not source.spares]
        self.removes = None in (targets if recipe.swaps else [self._target])
        self._first_plan: Plan | None = None
        self._steady_plan: Plan | None = None
        self.matched: set[str] = set()
        """The labels of the sources that have chosen a pixel so far."""

    @property
    def remarks(self) -> Remarks:
        """On the first picture that was recoloured."""
        return Remarks() if self._first_plan is None else remarks_on(self._first_plan, self.recipe)

    def apply(
        self, pixels: Pixels, *, threads: int | None = None, rows: int | None = None, in_place: bool = False
    ) -> Outcome:
        """With `in_place`, `pixels` may be overwritten."""
        is_first, pixels = pixels is self._first, contiguous(pixels)
        if self.recipe.selects_nothing:
            from .layers.whole import changed_whole

            return changed_whole(self.recipe, pixels, self._target, self._from_srgb)
        if is_first and self._shared is not None and not self.recipe.exact:
            layers = self._shared_layers(pixels, self._shared, threads)
        else:
            layers = self._confined_layers(pixels, threads)
        if self.recipe.exact or self.recipe.is_local or not could_have_few_colors(pixels):
            return self._painted(pixels, layers, threads, rows, in_place)
        return kept_few(pixels, self._painted(pixels, layers, threads, rows))

    def shares(self, pixels: Pixels, threads: int | None = None) -> Bytes:
        """How much of each pixel is chosen."""
        pixels = contiguous(pixels)
        if self.recipe.selects_nothing:
            return np.zeros(pixels.shape[:2], np.uint8)
        return shares_of(pixels, self._confined_layers(pixels, threads), threads)

    def everywhere(self, pixels: Pixels) -> Pixels:
        """The result before it is `confined`. Later calls keep the first one's colours, so that nothing flickers."""
        pixels = contiguous(pixels)
        plan = self._plan(pixels, allowed_area(self.recipe, pixels), None, self._steady_plan, confined=False)
        if self._steady_plan is not None:
            steady = list(map(_with_earlier_paint, plan.layers, self._steady_plan.layers))
            plan = replace(plan, layers=steady + plan.layers[len(steady) :])
        self._steady_plan = plan
        return self._painted(pixels, [Confined(layer, None) for layer in plan.layers], None, None).pixels

    def confined(self, before: Pixels, after: Pixels) -> Pixels:
        """A result from `everywhere`, cut back to the mask, box or point."""
        before = contiguous(before)
        weights = allowed_area(self.recipe, before)
        if self.recipe.at or self.recipe.outside or self.recipe.spared_colors:
            plan = self._plan(before, weights, None, self._steady_plan)
            weights = confining_weights(self.recipe, before, plan, weights, None)
            if plan.is_cut_out:
                touched = shares_of(before, [Confined(plan.layers[0], None)], None) > 0
                weights = touched * (np.uint8(255) if weights is None else weights)
        return after if weights is None else blend(before, after, weights)

    def _plan(
        self,
        pixels: Pixels,
        allowed: Bytes | None,
        threads: int | None,
        like: Plan | None = None,
        *,
        confined: bool = True,
    ) -> Plan:
        """With `like`, names mean what they meant in that plan."""
        if self.recipe.exact:
            return exact_plan(self.recipe, pixels, self._sources, self._target)
        scene = make_scene(self.recipe, pixels, allowed, threads)
        if self.recipe.swaps:
            sources = self._sources if like is None else like.sources
            plan = self._cut_out(scene, confined) or plan_by_color(scene, sources, resolve=like is None)
        else:
            plan = plan_by_place(scene, self._sources, self._target)
        self._first_plan = self._first_plan or plan
        return plan

    def _cut_out(self, scene: Scene, confined: bool) -> Plan | None:
        if not self.removes or len(self._sources) > 1 or self.recipe.points_at_things or self.recipe.invert:
            return None

        from .layers.backdrops import backdrop_plan

        return backdrop_plan(scene, self._sources[0], confined=confined)

    def _confined_layers(self, pixels: Pixels, threads: int | None) -> list[Confined]:
        allowed = allowed_area(self.recipe, pixels)
        plan = self._plan(pixels, allowed, threads)
        weights = confining_weights(self.recipe, pixels, plan, allowed, threads)
        layers = [under_its_points(pixels, layer, weights, threads) for layer in plan.layers]
        if plan.added:
            unspared = unspared_weights(self.recipe, pixels, plan, allowed, threads)
            layers = with_added(pixels, layers, plan.added, unspared, threads)
        layers = obeying_points(self.recipe, pixels, layers, allowed)
        if self.recipe.invert:
            layers = [inverted(make_scene(self.recipe, pixels, None, threads), layers, self._target)]
        return layers

    def _shared_layers(self, pixels: Pixels, shared: list[Confined], threads: int | None) -> list[Confined]:
        if not shared:
            for layer, weights in self._confined_layers(pixels, threads):
                shared.append(Confined(replace(layer, matte=CachedMatte(layer.matte)), weights))
        retargeted = []
        for layer, weights in shared:
            assert layer.paint_to is not None and self._target is not None
            retargeted.append(Confined(replace(layer, paint=layer.paint_to(self._target)), weights))
        return retargeted

    def _painted(
        self,
        pixels: Pixels,
        layers: list[Confined],
        threads: int | None,
        rows: int | None,
        in_place: bool = False,
    ) -> Outcome:
        outcome = painted(
            pixels,
            layers,
            removes=self.removes,
            keep_lightness=self.recipe.keep_lightness,
            threads=threads,
            rows=rows,
            in_place=in_place,
        )
        self.matched |= outcome.matched
        return outcome

    def of_swatches(self, swatches: Pixels) -> Pixels:
        """As `everywhere`, for colours that the picture does not show. So they count as no match."""
        matched, result = set(self.matched), self.everywhere(swatches)
        self.matched = matched
        return result

    @property
    def labels(self) -> list[str]:
        """Of the sources that paint layers of their own."""
        return [] if self.recipe.invert else [source.label for source in self._sources if source.label]


def _with_earlier_paint(layer: Layer, earlier: Layer) -> Layer:
    return layer if earlier.look is None else replace(layer, paint=earlier.paint, look=earlier.look)
