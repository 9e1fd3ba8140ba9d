"""Where a plan's layers may act: within the allowed area, under their points, and off what is spared."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from pixeltools.arrays.pixels import Bytes, Pixels, checked_point
from pixeltools.matting.plain import PinnedMatte
from pixeltools.recoloring.options.recipe import Recipe
from pixeltools.recoloring.select.scope import parts_at, parts_at_border, restrict

from .compositing import MaskedLayer, render_mask
from .layer import Plan, RecolorLayer


def subtract_spared(
    recipe: Recipe, pixels: Pixels, plan: Plan, weights: Bytes | None, threads: int | None
) -> Bytes | None:
    """Take what is spared out of the allowed area's `weights`."""
    for layer in plan.spared:
        spared = render_mask(pixels, [mask_to_points(pixels, layer, None, threads)], threads)
        if layer.points and not recipe.takes_any_color:
            spared = (spared > 0) * np.uint8(255)  # A soft edge changes only by its share of this thing.
        weights = ~spared if weights is None else np.minimum(weights, ~spared)
    return weights


def confine_weights(
    recipe: Recipe, pixels: Pixels, plan: Plan, weights: Bytes | None, threads: int | None
) -> Bytes | None:
    """Cut the allowed area's `weights` down to what is not spared, and is connected as `at` or `outside` asks."""
    weights = subtract_spared(recipe, pixels, plan, weights, threads)
    if plan.removes_backdrop or not (recipe.at or recipe.outside):
        return weights
    limit = weights if recipe.at else None
    found = render_mask(pixels, [MaskedLayer(layer, limit) for layer in plan.layers], threads)
    kept = parts_at(found, recipe.at) if recipe.at else parts_at_border(found, pixels)
    return restrict(weights, kept)


def mask_to_points(
    pixels: Pixels, layer: RecolorLayer, weights: Bytes | None, threads: int | None
) -> MaskedLayer:
    """Mask a layer by the `weights`, and to the connected parts under its points if it has any."""
    if not layer.points:
        return MaskedLayer(layer, weights)
    kept = parts_at(render_mask(pixels, [MaskedLayer(layer, weights)], threads), layer.points)
    return MaskedLayer(layer, restrict(weights, kept))


def add_patches(
    pixels: Pixels,
    layers: list[MaskedLayer],
    added: list[RecolorLayer],
    allowed: Bytes | None,
    threads: int | None,
) -> list[MaskedLayer]:
    """Add the patches, and mask the layers to what they choose beyond those, so that no pixel is painted twice."""
    patches = [mask_to_points(pixels, layer, allowed, threads) for layer in added]
    own, theirs = render_mask(pixels, layers, threads), render_mask(pixels, patches, threads)
    left = divide_weights(subtract_weights(own, theirs), own)
    return [*patches, *(MaskedLayer(layer, multiply_weights(weights, left)) for layer, weights in layers)]


def multiply_weights(weights: Bytes | None, others: Bytes) -> Bytes:
    return others if weights is None else (weights * others.astype(np.uint16) // 255).astype(np.uint8)


def subtract_weights(weights: Bytes, others: Bytes) -> Bytes:
    """Subtract, but not below 0."""
    left: Bytes = weights - np.minimum(weights, others)
    return left


def divide_weights(part: Bytes, whole: Bytes) -> Bytes:
    """Return the share that `part` is of `whole`, from 0 to 255."""
    ratio: Bytes = (part * np.uint16(255) // np.maximum(whole, 1)).astype(np.uint8)
    return ratio


def pin_points(
    recipe: Recipe, pixels: Pixels, layers: list[MaskedLayer], allowed: Bytes | None
) -> list[MaskedLayer]:
    """Put the very pixel under each point on its own side, even on a soft edge or beside a contrary point."""

    def places(points: Iterable[Sequence[float]]) -> set[int]:
        return {y * pixels.shape[1] + x for x, y in (checked_point(point, pixels) for point in points)}

    spared = places(recipe.spared_things)
    taken = places(recipe.added if recipe.swaps else recipe.objects) - spared
    if not (spared or taken):
        return layers
    owners = {place: _nearest_layer(pixels, layers, place) for place in taken}
    pinned = []
    for number, (layer, weights) in enumerate(layers):
        own = sorted(place for place, owner in owners.items() if owner == number)
        if own and weights is not None:
            weights = weights.copy()
            weights.put(own, 255 if allowed is None else allowed.take(own))
        matte = PinnedMatte(layer.matte, own, sorted(spared | taken))
        pinned.append(MaskedLayer(replace(layer, matte=matte), weights))
    return pinned


def _nearest_layer(pixels: Pixels, layers: list[MaskedLayer], place: int) -> int:
    """Return the number of the layer that chooses most of this pixel's row nearby."""
    row = place // pixels.shape[1]

    def nearness(number: int) -> float:
        layer, weights = layers[number]
        solid, blends = layer.matte.coverage(pixels, row, row + 1)
        places = np.concatenate([solid, blends.places[blends.share > 0.5]])
        is_allowed = weights is None or weights.take(place)
        return -float(np.abs(places - place).min()) if len(places) and is_allowed else -np.inf

    return max(range(len(layers)), key=nearness) if len(layers) > 1 else 0
