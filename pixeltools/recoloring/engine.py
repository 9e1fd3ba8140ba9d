"""Applying a recipe to a picture: the stages in their order, and a cache of what frames share."""

from dataclasses import replace

import numpy as np

from pixeltools.arrays.pixel_art import could_have_few_colors
from pixeltools.arrays.pixels import Bytes, Pixels, checked_point, contiguous
from pixeltools.color.inks import Conversion
from pixeltools.matting.matte import CachedMatte

from .color_maps import unify_pixel_art
from .layers.compositing import MaskedLayer, Outcome, blend, composite, render_mask
from .layers.confining import (
    add_patches,
    confine_weights,
    mask_to_points,
    multiply_weights,
    pin_points,
    subtract_spared,
)
from .layers.exact import plan_exact
from .layers.inverting import invert_layers
from .layers.layer import Plan
from .layers.planning import plan_by_color, plan_by_place
from .layers.whole_picture import change_whole_picture
from .options.recipe import Pick, Recipe
from .remarks import make_remarks
from .report import Remarks
from .select.scene import Scene, make_scene
from .select.scope import allowed_area, fitting_weights, restrict
from .select.sources import make_sources, resolve_color, resolve_ink


class Recolorer:
    """A recipe with its picked colours read from one picture, ready for each of its frames."""

    def __init__(
        self,
        recipe: Recipe,
        first: Pixels,
        from_srgb: Conversion | None = None,
        shared: list[MaskedLayer] | None = None,
    ) -> None:
        """Resolve the colours. Recipes that differ only in their target can pass one `shared` list, to select once."""
        self._first, self._shared = first, shared
        self.recipe, self._from_srgb = recipe, from_srgb
        for point in (*recipe.objects, *recipe.added, *recipe.spared_things):
            resolve_ink(first, Pick(*checked_point(point, first)), recipe)  # Refuses a transparent pixel.
        self._sources = make_sources(recipe, first, from_srgb)
        self._target = resolve_color(first, recipe.target, from_srgb)
        targets = [source.target for source in self._sources if not source.spares]
        self.removes = None in (targets if recipe.swaps else [self._target])
        self._first_plan: Plan | None = None
        self._steady_plan: Plan | None = None
        self.matched: set[str] = set()
        """The labels of the sources that have chosen a pixel so far."""

    @property
    def remarks(self) -> Remarks:
        """The remarks on the first picture that was recoloured."""
        return Remarks() if self._first_plan is None else make_remarks(self._first_plan, self.recipe)

    def apply(self, pixels: Pixels, *, threads: int | None = None, in_place: bool = False) -> Outcome:
        """Recolour a picture. With `in_place`, `pixels` may be overwritten."""
        is_first, pixels = pixels is self._first, contiguous(pixels)
        if self.recipe.selects_nothing:
            return change_whole_picture(self.recipe, pixels, self._target, self._from_srgb)
        if is_first and self._shared is not None and not self.recipe.exact:
            layers = self._shared_layers(pixels, self._shared, threads)
        else:
            layers = self._masked_layers(pixels, threads)
        if self.recipe.exact or self.recipe.is_local or not could_have_few_colors(pixels):
            return self._composite(pixels, layers, threads, in_place)
        return unify_pixel_art(pixels, self._composite(pixels, layers, threads))

    def select(self, pixels: Pixels, threads: int | None = None) -> Bytes:
        """Return how much of each pixel is chosen."""
        pixels = contiguous(pixels)
        if self.recipe.selects_nothing:
            return np.zeros(pixels.shape[:2], np.uint8)
        return render_mask(pixels, self._masked_layers(pixels, threads), threads)

    def apply_everywhere(self, pixels: Pixels) -> Pixels:
        """Recolour a frame without confining it. Later calls keep the first one's colours, so nothing flickers."""
        pixels = contiguous(pixels)
        plan = self._plan(pixels, allowed_area(self.recipe, pixels), None, self._steady_plan, confined=False)
        if self._steady_plan is not None:
            steady = [
                layer if earlier.look is None else replace(layer, paint=earlier.paint, look=earlier.look)
                for layer, earlier in zip(plan.layers, self._steady_plan.layers, strict=False)
            ]
            plan = replace(plan, layers=steady + plan.layers[len(steady) :])
        self._steady_plan = plan
        return self._composite(pixels, [MaskedLayer(layer) for layer in plan.layers]).pixels

    def confine(self, before: Pixels, after: Pixels) -> Pixels:
        """Cut a result from `apply_everywhere` back to the mask, box or point."""
        before = contiguous(before)
        weights = allowed_area(self.recipe, before)
        if self.recipe.at or self.recipe.outside or self.recipe.spared_colors:
            plan = self._plan(before, weights, None, self._steady_plan)
            weights = confine_weights(self.recipe, before, plan, weights, None)
            if plan.removes_backdrop:
                touched = render_mask(before, [MaskedLayer(plan.layers[0])]) > 0
                weights = restrict(weights, touched)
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
        """Plan the layers. With `like`, names mean what they meant in that plan."""
        if self.recipe.exact:
            return plan_exact(self.recipe, pixels, self._sources, self._target)
        scene = make_scene(self.recipe, pixels, allowed, threads)
        if self.recipe.swaps:
            sources = self._sources if like is None else like.sources
            plan = self._plan_backdrop(scene, confined) or plan_by_color(scene, sources, resolve=like is None)
        else:
            plan = plan_by_place(scene, self._sources, self._target)
        self._first_plan = self._first_plan or plan
        return plan

    def _plan_backdrop(self, scene: Scene, confined: bool) -> Plan | None:
        if not self.removes or len(self._sources) > 1 or self.recipe.points_at_things or self.recipe.invert:
            return None

        from .layers.backdrops import plan_backdrop  # Slow to import, and only removals need it.

        return plan_backdrop(scene, self._sources[0], confined=confined)

    def _masked_layers(self, pixels: Pixels, threads: int | None) -> list[MaskedLayer]:
        allowed = allowed_area(self.recipe, pixels)
        plan = self._plan(pixels, allowed, threads)
        weights = confine_weights(self.recipe, pixels, plan, allowed, threads)
        layers = [mask_to_points(pixels, layer, weights, threads) for layer in plan.layers]
        if plan.added:
            unspared = subtract_spared(self.recipe, pixels, plan, allowed, threads)
            layers = add_patches(pixels, layers, plan.added, unspared, threads)
        layers = pin_points(self.recipe, pixels, layers, allowed)
        if self.recipe.add_mask is not None:
            from .layers.added_areas import add_area  # It imports code that the plain command does without.

            added = multiply_weights(allowed, fitting_weights(self.recipe.add_mask, pixels))
            layers = add_area(make_scene(self.recipe, pixels, None, threads), layers, added, self._target)
        if self.recipe.invert:
            layers = [invert_layers(make_scene(self.recipe, pixels, None, threads), layers, self._target)]
        return layers

    def _shared_layers(
        self, pixels: Pixels, shared: list[MaskedLayer], threads: int | None
    ) -> list[MaskedLayer]:
        if not shared:
            for layer, weights in self._masked_layers(pixels, threads):
                shared.append(MaskedLayer(replace(layer, matte=CachedMatte(layer.matte)), weights))
        retargeted = []
        for layer, weights in shared:
            assert layer.paint_to is not None and self._target is not None
            retargeted.append(MaskedLayer(replace(layer, paint=layer.paint_to(self._target)), weights))
        return retargeted

    def _composite(
        self,
        pixels: Pixels,
        layers: list[MaskedLayer],
        threads: int | None = None,
        in_place: bool = False,
    ) -> Outcome:
        outcome = composite(
            pixels,
            layers,
            removes=self.removes,
            keep_lightness=self.recipe.keep_lightness,
            threads=threads,
            in_place=in_place,
        )
        self.matched |= outcome.matched
        return outcome

    def apply_to_swatches(self, swatches: Pixels) -> Pixels:
        """Recolour colours that the picture does not show, as `apply_everywhere` would. They count as no match."""
        matched, result = set(self.matched), self.apply_everywhere(swatches)
        self.matched = matched
        return result

    @property
    def labels(self) -> list[str]:
        """The labels of the sources that paint layers of their own."""
        return [] if self.recipe.invert else [source.label for source in self._sources if source.label]
