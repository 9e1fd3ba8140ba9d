"""One picture together with what is asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..arrays import Array, Bytes, Mask, checked_point
from .proxy import Cell, Proxy, make_proxy
from .recipe import Recipe


@dataclass(frozen=True)
class Scene:
    recipe: Recipe
    pixels: Array
    proxy: Proxy
    allowed: Mask
    """The visible cells within the mask and the box."""

    def cell(self, point: Sequence[float]) -> Cell:
        x, y = checked_point(point, self.pixels)
        return y // self.proxy.step, x // self.proxy.step


def make_scene(recipe: Recipe, pixels: Array, allowed: Bytes | None = None) -> Scene:
    """`allowed` holds the weights of the mask and the box, at full size."""
    proxy = make_proxy(pixels)
    if allowed is None:
        return Scene(recipe, pixels, proxy, proxy.visible)
    weights = proxy.sampled(allowed)
    return Scene(recipe, pixels, proxy, proxy.visible & (weights > weights.max() // 2))
