"""Runs a recipe over an image: one plan, then its mattes and paints strip by strip."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .. import oklab
from ..arrays import Array, Bytes, Floats, Indices, full_scale, with_alpha
from ..parallel import in_threads
from .exact import exact_plan
from .inks import Conversion
from .layers import Layer, Plan
from .matte.blends import as_colors, samples_at
from .plan import plan_by_color, plan_by_place
from .recipe import Recipe
from .remarks import Remarks, remarks_on
from .resolve import color_in, stated_sources
from .scene import make_scene
from .scope import allowed_area, blend, objects_at

_STRIP_PIXELS = 800_000
_CHUNK_PIXELS = 32_000  # Stays in the processor's cache.


@dataclass(frozen=True)
class Outcome:
    pixels: Array
    changed: int


class Change(NamedTuple):
    places: Indices
    before: Array
    """Every channel, at the image's own depth."""
    delta: Floats
    """As `repaint` describes."""


class Confined(NamedTuple):
    """A layer, and the weights of the area that it may change."""

    layer: Layer
    weights: Bytes | None


class Recolorer:
    """A recipe with its picked colours read from one picture, ready for each of its frames."""

    def __init__(self, recipe: Recipe, first: Array, from_srgb: Conversion | None = None) -> None:
        self.recipe = recipe
        self._sources = stated_sources(recipe, first, from_srgb)
        self._target = color_in(first, recipe.target, from_srgb)
        self._first_plan: Plan | None = None
        self._steady_plan: Plan | None = None
        targets = [source.target for source in self._sources if not source.spares]
        self.removes = None in (targets if recipe.swaps else [self._target])

    @property
    def remarks(self) -> Remarks:
        """On the first picture that was recoloured."""
        return Remarks() if self._first_plan is None else remarks_on(self._first_plan, self.recipe)

    def apply(self, pixels: Array, *, threads: int | None = None, rows: int | None = None) -> Outcome:
        pixels = np.ascontiguousarray(pixels)
        return self._painted(pixels, self._confined_layers(pixels, threads), threads, rows)

    def shares(self, pixels: Array) -> Bytes:
        """How much of each pixel is chosen."""
        pixels = np.ascontiguousarray(pixels)
        return _shares(pixels, self._confined_layers(pixels, None), None)

    def everywhere(self, pixels: Array) -> Array:
        """The result without the recipe's mask, box or point, in the same colours from one call to the next."""
        pixels = np.ascontiguousarray(pixels)
        plan = self._plan(pixels, None, None, self._steady_plan)
        if self._steady_plan is not None:
            pairs = zip(self._steady_plan.layers, plan.layers, strict=True)
            layers = [
                new if old.look is None else replace(new, paint=old.paint, look=old.look)
                for old, new in pairs
            ]
            plan = replace(plan, layers=layers)
        self._steady_plan = plan
        return self._painted(pixels, [Confined(layer, None) for layer in plan.layers], None, None).pixels

    def confined(self, before: Array, after: Array) -> Array:
        """A result from `everywhere`, cut back to the mask, box or point."""
        before = np.ascontiguousarray(before)
        weights = allowed_area(self.recipe, before)
        if self.recipe.at:
            weights = self._weights(
                before, self._plan(before, weights, None, self._steady_plan), weights, None
            )
        return after if weights is None else blend(before, after, weights)

    def _plan(
        self, pixels: Array, allowed: Bytes | None, threads: int | None, like: Plan | None = None
    ) -> Plan:
        if self.recipe.exact:
            return exact_plan(self.recipe, pixels, self._sources, self._target)
        scene = make_scene(self.recipe, pixels, allowed)
        sources = self._sources if like is None else like.sources
        if self.recipe.swaps:
            plan = plan_by_color(scene, sources, resolve=like is None, threads=threads)
        else:
            plan = plan_by_place(scene, sources, self._target, threads)
        self._first_plan = self._first_plan or plan
        return plan

    def _confined_layers(self, pixels: Array, threads: int | None) -> list[Confined]:
        allowed = allowed_area(self.recipe, pixels)
        plan = self._plan(pixels, allowed, threads)
        weights = self._weights(pixels, plan, allowed, threads)
        return [_under_its_points(pixels, layer, weights, threads) for layer in plan.layers]

    def _weights(self, pixels: Array, plan: Plan, weights: Bytes | None, threads: int | None) -> Bytes | None:
        """The allowed area, less what is spared and what is not under the points."""
        for layer in plan.spared:
            spared = _shares(pixels, [_under_its_points(pixels, layer, None, threads)], threads)
            if layer.points and not self.recipe.takes_any_color:
                spared = (spared > 0) * np.uint8(255)  # A soft edge changes only by its share of this thing.
            weights = ~spared if weights is None else np.minimum(weights, ~spared)
        if not self.recipe.at:
            return weights
        found = _shares(pixels, [Confined(layer, weights) for layer in plan.layers], threads)
        return objects_at(found, self.recipe.at) * (np.uint8(255) if weights is None else weights)

    def _painted(
        self, pixels: Array, layers: list[Confined], threads: int | None, rows: int | None
    ) -> Outcome:
        height, width, channels = pixels.shape
        result = np.empty((height, width, 4 if self.removes else channels), pixels.dtype)

        def work(strip: range) -> int:
            part = pixels[strip.start : strip.stop]
            result[strip.start : strip.stop] = with_alpha(part) if self.removes else part
            changes = (change for layer in layers for change in self._changes(pixels, layer, strip))
            if len(layers) > 1:
                return self._write(_combined(list(changes)), result)
            return sum(self._write(change, result) for change in changes)

        return Outcome(result, sum(in_threads(work, _strips(pixels, rows), threads)))

    def _changes(self, pixels: Array, confined: Confined, strip: range) -> Iterator[Change]:
        (layer, weights), channels = confined, pixels.shape[2]
        if weights is not None and not weights[strip.start : strip.stop].any():
            return
        solid, blends = layer.selection.matte(pixels, strip.start, strip.stop)
        for start in range(0, len(solid), _CHUNK_PIXELS):
            places = solid[start : start + _CHUNK_PIXELS]
            before = samples_at(pixels, places, channels)
            yield self._finished(Change(places, before, layer.paint.change(as_colors(before))), weights)
        for start in range(0, len(blends.places), _CHUNK_PIXELS):
            part = blends.part(start, start + _CHUNK_PIXELS)
            before = samples_at(pixels, part.places, channels)
            yield self._finished(
                Change(part.places, before, layer.paint.change_of_blends(as_colors(before), part)), weights
            )

    def _finished(self, change: Change, weights: Bytes | None) -> Change:
        places, before, delta = change
        if self.recipe.keep_lightness and len(delta) == 3:
            painted = (np.abs(delta).max(axis=0) > 0.01).nonzero()[0]
            old = as_colors(before)[:, painted]
            delta[:, painted] = oklab.with_lightness_of((old + delta[:, painted]).clip(0, 255), old) - old
        if weights is not None:
            delta *= weights.take(places) / np.float32(255)
        if self.removes and len(delta) == 3:
            delta = np.vstack([delta, np.zeros_like(delta[:1])])
        return Change(places, before, delta)

    def _write(self, change: Change | None, result: Array) -> int:
        """Store the new samples, and count the pixels that differ."""
        if change is None:
            return 0
        before, after = change.before, _after(change.before, change.delta)
        samples, starts = result.reshape(-1), change.places * result.shape[2]
        for channel, values in enumerate(after):
            samples[channel:][starts] = values
        changed = (after[:3] != before[:3]).any(axis=0)
        if len(after) == 4:
            changed |= after[3] != (before[3] if len(before) == 4 else full_scale(before.dtype))
        return int(np.count_nonzero(changed))


def _after(before: Array, delta: Floats) -> Array:
    """The new samples, `(3, N)`, or `(4, N)` when alpha changes."""
    white = full_scale(before.dtype)
    if white != 255:
        delta[np.abs(delta) < 1e-4] = 0  # Rounding noise, which a float image would keep.
        delta[:3] *= white / 255
    after: Array = delta[:3] + before[:3]
    if len(delta) == 4:
        left = (1 + delta[3]).clip(0, 1)
        after = np.where(left > 0.002, after / np.maximum(left, 0.002), before[:3])
        after = np.vstack([after, left * (before[3] if len(before) == 4 else white)])
    after.clip(0, white, out=after)
    return (after if white == 1 else np.rint(after, out=after)).astype(before.dtype)


def _combined(changes: list[Change]) -> Change | None:
    """Layers act at once: a pixel between two changed colours takes its share of each change."""
    if not changes:
        return None
    places, before, deltas = (np.concatenate(fields, axis=-1) for fields in zip(*changes, strict=True))
    distinct, first, slots = np.unique(places, return_index=True, return_inverse=True)
    delta = np.stack([np.bincount(slots, row) for row in deltas]).astype(np.float32)
    return Change(distinct, before.take(first, axis=1), delta)


def _under_its_points(pixels: Array, layer: Layer, weights: Bytes | None, threads: int | None) -> Confined:
    if not layer.points:
        return Confined(layer, weights)
    kept = objects_at(_shares(pixels, [Confined(layer, weights)], threads), layer.points)
    return Confined(layer, kept * (np.uint8(255) if weights is None else weights))


def _shares(pixels: Array, layers: list[Confined], threads: int | None) -> Bytes:
    width = pixels.shape[1]

    def work(strip: range) -> Bytes:
        total = np.zeros(len(strip) * width, np.float32)
        for layer, weights in layers:
            solid, blends = layer.selection.matte(pixels, strip.start, strip.stop)
            for places, share in ((solid, 1), (blends.places, blends.share)):
                total[places - strip.start * width] += share * (
                    255 if weights is None else weights.take(places)
                )
        return np.rint(np.minimum(total, 255)).astype(np.uint8)

    return np.concatenate(list(in_threads(work, _strips(pixels, None), threads))).reshape(pixels.shape[:2])


def _strips(pixels: Array, rows: int | None) -> list[range]:
    """Large strips waste little on margins, and an even number of them keeps two cores busy to the end."""
    height, width = pixels.shape[:2]
    if rows is None:
        pairs = -(-height * width // (2 * _STRIP_PIXELS))
        rows = height if height * width < _STRIP_PIXELS // 2 else max(-(-height // (2 * pairs)), 64)
    return [range(top, min(top + rows, height)) for top in range(0, height, rows)]
