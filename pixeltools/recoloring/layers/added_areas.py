"""Layers for an area that a mask adds to the selection."""

from dataclasses import replace

import numpy as np

from pixeltools.arrays.grids import dilate, label_components
from pixeltools.arrays.pixels import Bytes, Indices, Mask
from pixeltools.color.inks import Color
from pixeltools.matting.plain import AreaMatte
from pixeltools.recoloring.paint.paints import FlatPaint
from pixeltools.recoloring.select.analysis import is_photographed
from pixeltools.recoloring.select.scene import Scene
from pixeltools.recoloring.select.segmentation import features_of
from pixeltools.recoloring.select.things.material import Material

from .compositing import MaskedLayer
from .confining import multiply_weights
from .layer import RecolorLayer, area_layer, with_tones_of

_OWNER_REACH = 2  # cells. A piece's soft rim lies outside its own cells.


def add_area(
    scene: Scene, layers: list[MaskedLayer], added: Bytes, target: Color | None
) -> list[MaskedLayer]:
    """Paint `added` over the layers. A piece that could be a layer's material takes its tones, so no seam shows."""
    models = sorted(
        (layer for layer, _ in layers if layer.look), key=lambda one: one.sample_count, reverse=True
    )
    cells = scene.proxy.sample(added) > added.max() // 2
    owners = _owners(scene, cells, models)
    step, (height, width) = scene.proxy.step, added.shape
    spread = dilate(owners, _OWNER_REACH).astype(np.uint16).repeat(step, 0).repeat(step, 1)[:height, :width]
    result = [MaskedLayer(layer, multiply_weights(weights, ~added)) for layer, weights in layers]
    for number, model in enumerate([*models, None]):
        if not (area := (spread == number) & (added > 0)).any():
            continue
        layer = area_layer(scene, AreaMatte(area), cells & (owners == number), target)
        own_target, look = model.source.target if model and model.source else target, (model or layer).look
        if scene.recipe.exact or not (is_photographed(scene.proxy) or (look and look.shading)):
            # In flat art, tones would draw the edge between two old colours as a seam.
            layer = replace(layer, paint=FlatPaint(own_target), paint_to=FlatPaint)
        elif model:
            layer = with_tones_of(model, layer, own_target)
        result.append(MaskedLayer(layer, added))
    return result


def _owners(scene: Scene, cells: Mask, models: list[RecolorLayer]) -> Indices:
    """Give each connected piece of the cells the number of the first model that it could be, or else one more."""
    pieces = label_components(cells, diagonal=True)
    sizes = np.maximum(np.bincount(pieces.ravel()), 1)
    colors = features_of(
        np.stack([np.bincount(pieces.ravel(), one.ravel()) / sizes for one in scene.proxy.colors])
    )
    owners = np.full(len(sizes), len(models))
    for number, model in reversed(list(enumerate(models))):
        assert model.look is not None
        owners[Material(features_of(np.array(model.look.typical))).could_be(colors)] = number
    owners[0] = 0  # What is thinner than a cell goes with the largest.
    return owners.take(pieces)
