"""The layer for everything that other layers leave."""

from dataclasses import dataclass

import numpy as np

from pixeltools.arrays.pixels import Pixels
from pixeltools.color.inks import Color
from pixeltools.matting.matte import Blends, Coverage, as_colors, samples_at
from pixeltools.matting.plain import visible_places
from pixeltools.recoloring.select.scene import Scene

from .compositing import MaskedLayer, render_mask, sum_mattes
from .layer import area_layer


def invert_layers(scene: Scene, layers: list[MaskedLayer], target: Color | None) -> MaskedLayer:
    """Make one layer in place of these, which paints all that they do not choose."""
    chosen = scene.proxy.sample(render_mask(scene.pixels, layers, scene.threads)) > 0
    return MaskedLayer(area_layer(scene, _InvertedMatte(layers), ~chosen, target))


@dataclass(frozen=True)
class _InvertedMatte:
    """What the layers leave. On a soft edge the sides change places, so a cut-out keeps no old background."""

    layers: list[MaskedLayer]

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        first, rows = top * pixels.shape[1], range(top, bottom)
        mattes = [layer.matte.coverage(pixels, top, bottom) for layer, _ in self.layers]
        visible = visible_places(pixels, top, bottom)
        chosen = sum_mattes(pixels, self.layers, mattes, rows).take(visible - first)
        is_blend = (chosen > 0) & (chosen < 255)
        places = visible[is_blend]
        colors = as_colors(samples_at(pixels, places))
        kept, rest = colors.copy(), colors.copy()
        for _, blends in mattes:
            known = blends.where(np.isin(blends.places, places))
            slots = np.searchsorted(places, known.places)
            kept[:, slots], rest[:, slots] = known.foreground, known.background
        share = 1 - chosen[is_blend] / np.float32(255)
        residual = colors - kept - share * (rest - kept)
        return Coverage(visible[chosen == 0], Blends(places, share, rest, kept, residual))
