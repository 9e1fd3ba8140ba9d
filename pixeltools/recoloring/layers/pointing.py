"""Layers for what points and boxes name. Flat art is outlined by its own pixels, and a photo by the model."""

from collections.abc import Sequence

import numpy as np

from pixeltools.arrays.grids import dilate, parts_touching
from pixeltools.arrays.pixels import Mask, checked_point
from pixeltools.color.inks import Color
from pixeltools.matting.matte import Matte
from pixeltools.matting.proxy import Proxy
from pixeltools.matting.things import thing_matte
from pixeltools.recoloring.select.analysis import Analysis, is_photographed
from pixeltools.recoloring.select.scene import Scene
from pixeltools.recoloring.select.things.corrections import find_patch, find_things
from pixeltools.recoloring.select.things.photo import Bounds, Photo, encode_photo
from pixeltools.recoloring.select.things.prompts import Extent, select_point

from .flat_boxes import points_for_box
from .layer import Points, RecolorLayer, area_layer, drawn_thing_layers, with_tones_of

_PERSON_SHARE = 0.05  # of a thing that is, or holds, skin or hair
_RINGING = 16  # pixels, which is JPEG's block
_MAX_GRAIN = 0.005  # of the cells that are not flat
_FLAT_SHARE = 0.7  # of a segment that is drawn


def object_layers(
    scene: Scene, analysis: Analysis, target: Color | None
) -> tuple[list[RecolorLayer], list[RecolorLayer]]:
    """Make the layers that paint the objects, and the drawn things to cut out of them."""
    drawn, things = _find_objects(scene, analysis)
    layers = drawn_thing_layers(scene, drawn, target)
    layers += [_thing_layer(scene, cells, target) for cells in things]
    spared = _split_points(scene, analysis, scene.recipe.spared_things)[0] if drawn else ()
    return layers, drawn_thing_layers(scene, spared, None)


def spared_layers(scene: Scene, analysis: Analysis) -> tuple[list[RecolorLayer], Mask]:
    """Make the layers of the things to cut out of an area, and find the cells of those that are photographed."""
    drawn, photographed = _split_points(scene, analysis, scene.recipe.spared_things)
    cells = _cells_at(scene, photographed, Extent.WHOLE)
    layers = [_thing_layer(scene, cells, None)] if photographed else []
    return drawn_thing_layers(scene, drawn, None) + layers, cells


def find_limits(scene: Scene, analysis: Analysis) -> tuple[list[RecolorLayer], Mask, Points]:
    """Find the drawn things to cut out, the cells that must stay, and the points whose parts alone may change."""
    drawn, photographed = _split_points(scene, analysis, scene.recipe.spared_things)
    cut_outs = drawn_thing_layers(scene, drawn, None)
    if not scene.recipe.has_objects:
        return cut_outs, _cells_at(scene, photographed, Extent.MATERIAL), ()
    points, things = _find_objects(scene, analysis)
    if points and not things:
        return cut_outs, _union(scene, []), points
    segments = analysis.segments
    is_drawn = segments.under(map(scene.cell, points))
    return cut_outs, ~dilate(_union(scene, things) | segments.on_grid(is_drawn)), ()


def added_layers(scene: Scene, analysis: Analysis, colors: list[RecolorLayer]) -> list[RecolorLayer]:
    """Make layers for the patches that a colour's layers missed. They take the tone mapping of the largest one."""
    color = max(colors, key=lambda layer: layer.sample_count)
    target = color.source.target if color.source else None
    drawn, photographed = _split_points(scene, analysis, scene.recipe.added)
    layers = drawn_thing_layers(scene, drawn, target)
    if not photographed:
        return layers
    spared = [scene.cell(point) for point in scene.recipe.spared_things]
    patches = [find_patch(encode_photo(scene), scene.cell(point), spared) for point in photographed]
    patch = _thing_layer(scene, _union(scene, patches), target)
    return [*layers, with_tones_of(color, patch, target)]


def part_layers(scene: Scene, analysis: Analysis, point: Sequence[float], part: str) -> list[RecolorLayer]:
    """Make the layers of the "patch" under a point, or of what the model takes for the "detail", "part" or "whole"."""
    if drawn := _split_points(scene, analysis, [point])[0]:
        return drawn_thing_layers(scene, drawn, None)
    photo, cell = encode_photo(scene), scene.cell(point)
    cells = find_patch(photo, cell, []) if part == "patch" else getattr(photo.predict_at(cell), part).cells
    if part == "whole":
        cells = cells | photo.cached(select_point, cell, Extent.WHOLE).cells
    else:
        cells = parts_touching(cells | photo.mask_at(cell), photo.mask_at(cell))
    return [_thing_layer(scene, cells, None)]


def _find_objects(scene: Scene, analysis: Analysis) -> tuple[Points, list[Mask]]:
    """Find the points on drawn objects, and the cells of each photographed one."""
    recipe = scene.recipe
    drawn, photographed = _split_points(scene, analysis, recipe.objects)
    boxes = []
    for box in recipe.object_boxes:
        if _is_flat_art(scene.proxy, scene.cell_box(box)):
            drawn += points_for_box(scene.pixels, box, whole=recipe.takes_whole_things)
        else:
            boxes.append(scene.cell_box(box))
    spared = {checked_point(point, scene.pixels) for point in recipe.spared_things}
    inside = [scene.cell(point) for point in photographed if checked_point(point, scene.pixels) not in spared]
    outside = [scene.cell(point) for point in recipe.spared_things]
    extent = Extent.MATERIAL_AND_SKIN if recipe.include_skin else Extent.MATERIAL
    extent = Extent.WHOLE if recipe.takes_whole_things else extent
    return drawn, find_things(encode_photo(scene), boxes, inside, outside, extent) if inside or boxes else []


def _is_flat_art(proxy: Proxy, box: Bounds | None = None) -> bool:
    """Return whether a picture, or a box in it, is drawn. Resampling and JPEG give that grain only along edges."""
    left, top, right, bottom = box or (0, 0, *proxy.shape[::-1])
    area = np.s_[top:bottom, left:right]
    far_from_flat = np.count_nonzero(~dilate(proxy.flat, _RINGING // proxy.step + 3)[area])
    is_flat = bool(far_from_flat <= _MAX_GRAIN * np.count_nonzero(~proxy.flat[area]))
    return is_flat or not is_photographed(proxy)


def _split_points(
    scene: Scene, analysis: Analysis, points: Sequence[Sequence[float]]
) -> tuple[Points, Points]:
    """Split the points into those on flat colour and the rest. A white shirt can share a segment with its backdrop."""
    if _is_flat_art(scene.proxy):
        return tuple(points), ()
    is_drawn = analysis.segments.on_grid(analysis.flatness > _FLAT_SHARE) & dilate(scene.proxy.flat, 2)
    drawn = tuple(point for point in points if is_drawn[scene.cell(point)])
    return drawn, tuple(point for point in points if not is_drawn[scene.cell(point)])


def _cells_at(scene: Scene, points: Points, extent: Extent) -> Mask:
    things = [encode_photo(scene).cached(select_point, scene.cell(point), extent) for point in points]
    return _union(scene, [thing.cells for thing in things])


def _thing_layer(scene: Scene, cells: Mask, target: Color | None) -> RecolorLayer:
    return area_layer(scene, encode_photo(scene).cached(_matte_of, cells.tobytes()), cells, target)


def _matte_of(photo: Photo, mask_bytes: bytes) -> Matte:
    """Make the matte of a thing. Its cells come as bytes, which can be a cache's key."""
    cells = np.frombuffer(mask_bytes, bool).reshape(photo.proxy.shape)
    is_person = np.count_nonzero((photo.skin | photo.hair) & cells) > _PERSON_SHARE * np.count_nonzero(cells)
    skin = photo.analysis.people & ~photo.hair & (not is_person)
    return thing_matte(photo.proxy, cells, photo.hair, skin)


def _union(scene: Scene, masks: list[Mask]) -> Mask:
    union: Mask = np.any([np.zeros(scene.proxy.shape, bool), *masks], axis=0)
    return union
