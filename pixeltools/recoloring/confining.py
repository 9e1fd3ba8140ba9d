"""Where a plan's layers may act: within the allowed area, under their points, and off what is spared."""

import numpy as np

from ..arrays import Bytes, Pixels
from .compositing import Confined, shares_of
from .layers import Layer, Plan
from .recipe import Recipe
from .scope import parts_at, parts_at_border


def confining_weights(
    recipe: Recipe, pixels: Pixels, plan: Plan, weights: Bytes | None, threads: int | None
) -> Bytes | None:
    """The allowed area, less what is spared and what is not under the points."""
    for layer in plan.spared:
        spared = shares_of(pixels, [under_its_points(pixels, layer, None, threads)], threads)
        if layer.points and not recipe.takes_any_color:
            spared = (spared > 0) * np.uint8(255)  # A soft edge changes only by its share of this thing.
        weights = ~spared if weights is None else np.minimum(weights, ~spared)
    if plan.is_cut_out or not (recipe.at or recipe.outside):
        return weights
    limit = weights if recipe.at else None
    found = shares_of(pixels, [Confined(layer, limit) for layer in plan.layers], threads)
    kept = parts_at(found, recipe.at) if recipe.at else parts_at_border(found, pixels)
    return kept * (np.uint8(255) if weights is None else weights)


def under_its_points(pixels: Pixels, layer: Layer, weights: Bytes | None, threads: int | None) -> Confined:
    if not layer.points:
        return Confined(layer, weights)
    kept = parts_at(shares_of(pixels, [Confined(layer, weights)], threads), layer.points)
    return Confined(layer, kept * (np.uint8(255) if weights is None else weights))
